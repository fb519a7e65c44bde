//! Plays on from a leap to a key or a switch, since the player must come down somewhere with it.

use rust_platformer_core::Snapshot;

use super::flight::{Destination, FlightStatus};
use super::state::Search;
use crate::keys::{Inputs, Keys};
use crate::map::{Edge, SpanId, Way};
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
            for aim in [Some(rest.x), None, Some(f32::MAX), Some(f32::MIN)] {
                if let Some(edge) = self.fly_on((span, &start), &leap, aim, target).await {
                    self.map.span_mut(span).edges.push(edge);
                    break;
                }
            }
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
