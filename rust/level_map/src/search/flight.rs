//! Ticks between one footing and the next, and the proof of an edge.

use rust_platformer_core::{Snapshot, Vec2};

use super::state::Search;
use crate::air::{AirTick, CLEARANCE};
use crate::geometry::Aabb;
use crate::keys::{Inputs, Keys};
use crate::map::{Edge, Footing, SpanId, Way};
use crate::pilot::Fate;
use crate::terrain::Kind;

/// Seconds for which the last keys of some inputs are held, if the body has not come down by then.
pub const OVERTIME: f32 = 1.0;
/// Seconds that a body may fall from where it is put.
const LONGEST_DROP: f32 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FlightStatus {
    Airborne,
    /// Or about to be. Only [`Search::prove`] makes sure.
    On(SpanId),
    OnNewGround,
    Lost,
}

impl Search<'_> {
    pub(super) fn fly(&mut self, keys: Keys) -> FlightStatus {
        let foreseen = self.pilot.foresee(keys);
        if let Some(id) = foreseen.as_ref().and_then(|tick| self.floor_met(tick)) {
            return FlightStatus::On(id);
        }
        if self.pilot.fly(keys, foreseen) == Fate::Lost {
            return FlightStatus::Lost;
        }
        self.pilot.footing().map_or(FlightStatus::Airborne, |footing| {
            let known = self.map.span_at(footing, self.pilot.position(), None);
            known.map_or(FlightStatus::OnNewGround, FlightStatus::On)
        })
    }

    /// Most flights end on ground that is mapped already, and need no engine to say so.
    fn floor_met(&self, tick: &AirTick) -> Option<SpanId> {
        if tick.is_clear || tick.motion.y >= 0.0 || tick.state.is_busy() {
            return None;
        }
        let from = self.pilot.position();
        let to = from + tick.motion;
        let mut met = None;
        self.map.index.any(Aabb::at(from).swept(tick.motion).grown(CLEARANCE), |id| {
            let span = self.map.span(id);
            let is_met = || {
                let (under_from, under_to) = (span.point_by(from), span.point_by(to));
                (under_to.x - to.x).abs().max((under_from.x - from.x).abs()) < 0.01
                    && from.y > under_from.y
                    && to.y <= under_to.y + CLEARANCE
            };
            met = (span.footing == Footing::Floor && !span.bounces && is_met()).then_some(id);
            met.is_some()
        });
        let acts = |kind| matches!(kind, Kind::Hazard | Kind::Force);
        met.filter(|_| !self.pilot.terrain.has(self.pilot.body().swept(tick.motion), acts))
    }

    /// Plays `inputs` from `rest` with the engine on every tick, and then stops the body.
    pub(super) async fn prove(&mut self, rest: &Snapshot, inputs: &Inputs) -> Option<Edge> {
        let overtime = std::iter::repeat_n(inputs.last(), self.pilot.character.ticks_in(OVERTIME));
        let (mut path, mut played) = (vec![rest.pose.global_position], Inputs::default());
        let length = inputs.ticks();
        self.pilot.go_to(rest);
        for keys in inputs.iter().chain(overtime) {
            self.pilot.yield_if_over_budget().await;
            if self.pilot.tick(keys) == Fate::Lost {
                return None;
            }
            path.push(self.pilot.position());
            played.push(keys, 1);
            if path.len() > length && self.pilot.footing().is_some() {
                break;
            }
        }
        let to = self.settle().await?;
        Some(Edge { to, path, way: Way::Play { inputs: played, slack: 0.0 } })
    }

    /// Lets the body fall from `position`, and says where it comes to rest.
    pub(super) async fn drop_in(&mut self, position: Vec2) -> Option<(SpanId, Vec2)> {
        let mut moment = self.blank.clone();
        moment.pose.global_position = position;
        self.pilot.go_to(&moment);
        for _ in 0..self.pilot.character.ticks_in(LONGEST_DROP) {
            self.pilot.yield_if_over_budget().await;
            if self.pilot.tick(Keys::default()) == Fate::Lost {
                return None;
            }
            if self.pilot.footing().is_some() {
                let landing = self.pilot.position();
                let id = self.settle().await?;
                return Some((id, self.map.span(id).point_by(landing)));
            }
        }
        None
    }
}
