//! Ticks between one footing and the next.

use rust_platformer_core::{Snapshot, Vec2};

use super::state::Search;
use crate::forecast::{CLEARANCE, Forecast};
use crate::geometry::Aabb;
use crate::keys::{Inputs, Keys};
use crate::map::{AMPLE_SLACK, Footing, Span, SpanId};
use crate::pilot::Fate;
use crate::terrain::Kind;

/// Seconds for which the last keys of some inputs are held, if the body has not come down by then.
pub const OVERTIME: f32 = 1.0;
/// A flight that fails its proof is tried again with its first press a tick sooner, up to this many
/// times in all.
const PROOFS: usize = 3;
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

#[derive(Clone, Copy, PartialEq)]
pub enum Destination {
    Span(SpanId),
    /// The body's origin is to pass through this.
    Touch(Aabb),
}

/// What has come of a flight that found footing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Arrival {
    /// There was a way to that span already.
    Known,
    New,
    /// The way has these seconds of slack, which are fewer than were asked for.
    Tight(f32),
    /// The body could not stop there, or the engine did not bear the flight out.
    Skid,
}

impl Search<'_> {
    pub(super) fn fly(&mut self, keys: Keys) -> FlightStatus {
        let forecast = self.pilot.forecast(keys);
        if let Some(id) = forecast.as_ref().and_then(|tick| self.floor_met(tick)) {
            return FlightStatus::On(id);
        }
        let fate = self.pilot.take(keys, forecast);
        self.status_after(fate)
    }

    /// As `fly`, for a caller that plays on from where the body comes down.
    pub(super) fn fly_to_ground(&mut self, keys: Keys) -> FlightStatus {
        let fate = self.pilot.step(keys);
        self.status_after(fate)
    }

    fn status_after(&self, fate: Fate) -> FlightStatus {
        if fate != Fate::Alive {
            return FlightStatus::Lost;
        }
        self.pilot.footing().map_or(FlightStatus::Airborne, |footing| {
            let known = self.map.span_at(footing, self.pilot.position(), None);
            known.map_or(FlightStatus::OnNewGround, FlightStatus::On)
        })
    }

    /// Most flights end on ground that is mapped already, and need no engine to say so.
    fn floor_met(&self, tick: &Forecast) -> Option<SpanId> {
        if tick.is_whole
            || self.pilot.state().is_grounded()
            || tick.motion.y >= 0.0
            || tick.state.is_busy()
        {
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
        let (terrain, passed) = (self.pilot.terrain, self.pilot.body().swept(tick.motion));
        met.filter(|_| !terrain.has(passed, acts) && !terrain.is_swept(passed, true))
    }

    /// Makes an edge of a flight that has just found footing, if that leads somewhere new.
    pub(super) async fn arrive(
        &mut self,
        home: SpanId,
        rest: &Snapshot,
        inputs: &Inputs,
        status: FlightStatus,
    ) -> Arrival {
        // A stop is cheaper than the whole proof, and fails more often.
        let stop = match status {
            FlightStatus::On(id) if self.claims.leaves_to(id) => return Arrival::Known,
            FlightStatus::On(id) if self.pilot.footing().is_none() => Some(id),
            _ => self.settle().await,
        };
        if stop.is_some_and(|id| self.claims.leaves_to(id)) {
            return Arrival::Known;
        }
        // A press on the very last tick that works fails from a hair further on, and an earlier one may not.
        // That is of no help to a swim or a glide, whose first press is long past by its end.
        let (mut edge, mut inputs, own_move_ticks) =
            (None, inputs.clone(), self.pilot.own_move_ticks);
        for _ in 0..PROOFS * usize::from(stop.is_some()) {
            edge = self.prove(rest, &inputs).await;
            let has_own_move = self.pilot.own_move_ticks > own_move_ticks;
            if edge.is_some() || has_own_move || !inputs.hasten_first_press() {
                break;
            }
        }
        let Some(edge) = edge.filter(|edge| !self.claims.leaves_to(edge.to)) else {
            return Arrival::Skid;
        };
        let to = edge.to;
        let slack = match self.is_quick {
            true => AMPLE_SLACK,
            false => self.slack(home, rest, &inputs, Destination::Span(to)).await,
        };
        let edges = &mut self.map.span_mut(home).edges;
        if !edges.iter().any(|other| other.to == to && other.slack() >= slack) {
            edges.push(edge.with_slack(slack));
        }
        if slack < self.min_slack {
            return Arrival::Tight(slack);
        }
        self.claims.reach(&self.map, to);
        Arrival::New
    }

    /// As `drop_in`. A body that one of its own moves takes hold of, as in water, starts from there.
    pub(super) async fn start_from(&mut self, position: Vec2) -> Option<(SpanId, Vec2)> {
        if let Some(id) = self.map.span_at(Footing::Adrift, position, None) {
            return Some((id, position));
        }
        let landing = self.drop_in(position).await;
        let (is_held, has_movers) =
            (self.pilot.state().is_in_own_move(), !self.pilot.terrain.movers().is_empty());
        // Where a mover passes, the body has no rest either.
        let is_swept = self.pilot.terrain.is_swept(self.pilot.body(), true);
        let landing = match landing {
            None if has_movers && !is_held => self.drop_among_movers(position).await,
            landing => landing,
        };
        if landing.is_some() || !(is_held || is_swept) {
            return landing;
        }
        let mut seed = self.blank.clone();
        seed.pose.global_position = position;
        Some(self.start_adrift(seed))
    }

    /// `moment` may be of a body that had other moves of the game's own.
    pub(super) fn start_in_flight(&mut self, moment: &Snapshot) -> (SpanId, Vec2) {
        let mut seed = moment.clone();
        if !seed.state.is_in_own_move() {
            seed.own_moves.clone_from(&self.blank.own_moves);
        }
        self.start_adrift(seed)
    }

    fn start_adrift(&mut self, seed: Snapshot) -> (SpanId, Vec2) {
        let (id, position) = (self.map.spans.len() as SpanId, seed.pose.global_position);
        let (footing, trail, searched) = (Footing::Adrift, vec![position], Aabb::at(position));
        let span =
            Span { footing, trail, searched, grip: 1.0, seed: seed.encode(), ..Span::default() };
        self.map.index.insert(searched, id);
        self.map.spans.push(span);
        self.spans_found += 1;
        self.to_try.push_back((id, vec![seed]));
        (id, position)
    }

    /// Lets the body fall from `position`, and says where it comes to rest.
    pub(super) async fn drop_in(&mut self, position: Vec2) -> Option<(SpanId, Vec2)> {
        let mut moment = self.blank.clone();
        moment.pose.global_position = position;
        self.pilot.go_to(&moment);
        for _ in 0..self.pilot.character.ticks_in(LONGEST_DROP) {
            self.pilot.yield_if_over_budget().await;
            if self.pilot.tick(Keys::default()) != Fate::Alive {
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
