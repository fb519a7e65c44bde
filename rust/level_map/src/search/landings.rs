//! Plays on from a leap to a key or a switch, since the player must come down somewhere with it.

use rust_platformer_core::{Snapshot, Vec2};

use super::flight::{Destination, FlightStatus};
use super::state::Search;
use crate::geometry::Aabb;
use crate::keys::{Inputs, Keys};
use crate::map::{Catch, Edge, SpanId, Way};
use crate::range::LONGEST_FLIGHT;
use crate::route::{Ending, Finish};
use crate::steer::lean_toward;
use crate::target::Target;

impl Search<'_> {
    pub(super) async fn land_after(&mut self, target: Target) {
        for Ending { span, rest, finish } in self.map.endings(target) {
            let Finish::Leap(leap) = finish else {
                continue;
            };
            let seed = Snapshot::decode(&self.map.span(span).seed).unwrap_or_default();
            let Some(start) = self.rest_at(span, &seed, rest) else {
                continue;
            };
            // Back to where it came from if it can, and else on.
            let mut edge = None;
            for aim in [Some(rest.x), None, Some(f32::MAX), Some(f32::MIN)] {
                if edge.is_none() {
                    edge = self.fly_on((span, &start), &leap, aim, target).await;
                }
            }
            match edge {
                Some(edge) => self.map.span_mut(span).edges.push(edge),
                None => self.keep_fatal_catch(&start, &leap, target).await,
            }
        }
    }

    /// Adds the body's place to a path that the engine is playing, and keeps the moment of a key's touch.
    pub(super) fn extend_path(&mut self, path: &mut Vec<Vec2>) {
        let (now, before) = (self.pilot.position(), path.last().copied());
        let is_entered =
            |key: &Aabb| key.contains(now) && !before.is_some_and(|it| key.contains(it));
        if self.keys.iter().any(is_entered) {
            self.map.catches.push(Catch { moment: self.pilot.moment(), fatal_from: None });
        }
        path.push(now);
    }

    /// The key may itself save the body, as an air jump or a switch for a bridge does.
    async fn keep_fatal_catch(&mut self, start: &Snapshot, leap: &Inputs, target: Target) {
        if self.ticks_to_touch(start, leap, self.aim_of(target).bounds()).await.is_some() {
            let fatal_from = Some(start.pose.global_position);
            self.map.catches.push(Catch { moment: self.pilot.moment(), fatal_from });
        }
    }

    async fn fly_on(
        &mut self,
        (home, start): (SpanId, &Snapshot),
        leap: &Inputs,
        aim: Option<f32>,
        target: Target,
    ) -> Option<Edge> {
        let (character, mut inputs) = (self.pilot.character, leap.clone());
        self.pilot.go_to(start);
        leap.iter().for_each(|keys| _ = self.pilot.step(keys));
        for _ in 0..character.ticks_in(LONGEST_FLIGHT) {
            let (x, speed) = (self.pilot.position().x, self.pilot.state().velocity().x);
            let lean =
                aim.map_or(0.0, |aim| lean_toward(&character, (aim - x).clamp(-1e6, 1e6), speed));
            let keys = Keys::new(lean, 0.0, leap.last().buttons & (Keys::JUMP | Keys::RUN));
            inputs.push(keys, 1);
            match self.fly(keys) {
                FlightStatus::Airborne => self.pilot.yield_if_over_budget().await,
                FlightStatus::Lost => return None,
                _ => break,
            }
        }
        let (mut edge, area) = (self.prove(start, &inputs).await?, self.aim_of(target).bounds());
        let slack = self.slack(home, start, leap, Destination::Touch(area)).await;
        let Way::Play { inputs, .. } = edge.way else {
            return None;
        };
        edge.way = Way::Cued { inputs, slack, cues: Vec::new() };
        edge.path.iter().any(|&at| area.contains(at)).then_some(edge)
    }
}
