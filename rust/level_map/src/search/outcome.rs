//! Plays an attempt to its end, and measures by how much it misses.

use rust_platformer_core::{Snapshot, Vec2};

use super::attempt::{Aim, Attempt, Outcome};
use super::flight::FlightStatus;
use super::hands::Hands;
use super::state::Search;
use crate::geometry::Aabb;
use crate::keys::Inputs;
use crate::map::{Footing, SpanId};
use crate::player::Character;
use crate::range::LONGEST_FLIGHT;
use crate::steer::Steer;
use crate::terrain::Kind;

/// Seconds that it may take to leave the footing, and that a flight may go without coming nearer.
const LONGEST_APPROACH: f32 = 4.0;
const PATIENCE: f32 = 1.5;
/// Besides its moves in the air, it may rise this often and come no nearer, as it would on a spring.
const IDLE_RISES: u8 = 2;
/// A run-up is given up when a wall has stopped it for this many ticks.
const STALLED_TICKS: u8 = 4;

impl Search<'_> {
    /// Plays until the body has footing elsewhere, has touched the aim, or has no chance left.
    pub(super) fn play_attempt(
        &mut self,
        (home, seed): (SpanId, &Snapshot),
        attempt: &Attempt,
        (aim, gaps): (Aim, &[f32]),
    ) -> Option<Outcome> {
        let rest = self.rest_at(home, seed, attempt.rest)?;
        let (character, start) = (self.pilot.character, self.pilot.position());
        let mut hands = Hands {
            style: attempt.style,
            aim,
            start,
            has_left: false,
            ticks_off_ground: 0,
            ticks_held: 0,
            apex: start.y,
        };
        let mut outcome = Outcome {
            rest,
            inputs: Inputs::default(),
            status: FlightStatus::Lost,
            left_from: start,
            miss: f32::MAX,
            nearest: start,
            ticks_to_nearest: 0,
            crossing: None,
            speed: 0.0,
        };
        let (mut opening, length) = (attempt.opening.iter(), attempt.opening.ticks());
        let (mut last_gain, mut least_in_arc) = (length, f32::MAX);
        let (mut idle_rises, mut was_rising, mut stalled) = (0, false, 0);
        for tick in 1..length + character.ticks_in(LONGEST_FLIGHT) {
            let (before, last_keys) = (self.pilot.position(), outcome.inputs.last());
            let was_on_footing = self.pilot.footing().is_some();
            let keys = opening.next().unwrap_or_else(|| self.steer_attempt(&mut hands, last_keys));
            outcome.inputs.push(keys, 1);
            outcome.status = self.fly(keys);
            let (now, is_rising) = (self.pilot.position(), self.pilot.state().velocity().y > 0.0);
            let is_airborne = outcome.status == FlightStatus::Airborne;
            if was_on_footing && is_airborne {
                outcome.left_from = before;
            }
            hands.has_left |= tick <= length && is_airborne;
            hands.has_left &= tick > length || is_airborne;
            hands.apex = if is_rising || !is_airborne { now.y } else { hands.apex.max(now.y) };
            hands.ticks_off_ground = (hands.ticks_off_ground + 1) * u16::from(is_airborne);

            let mut point = now;
            if let Aim::Ground(_) = aim {
                let height = aim.nearest_to(now).y;
                if before.y >= height && now.y < height {
                    point = before.lerp(now, (before.y - height) / (before.y - now.y));
                    outcome.crossing = Some(point);
                }
            }
            let distance = aim.distance(point);
            let counts = !is_rising || outcome.status == FlightStatus::Lost;
            let by_corner = self.distance_to_corner(aim, now);
            if distance.min(by_corner) < outcome.miss && (counts || !matches!(aim, Aim::Ground(_)))
            {
                let miss = self.way_round(point, aim, gaps).min(by_corner);
                if miss < outcome.miss {
                    idle_rises *= u8::from(miss > outcome.miss - 0.5);
                    (outcome.miss, outcome.nearest, outcome.ticks_to_nearest) = (miss, point, tick);
                }
            }
            if distance < least_in_arc || is_rising {
                (least_in_arc, last_gain) = (distance, tick.max(length));
            }
            idle_rises += u8::from(is_rising && !was_rising && tick > length);
            was_rising = is_rising;
            let state = self.pilot.state();
            let is_stopped = state.is_grounded() && state.own_velocity().x == 0.0;
            stalled = (stalled + 1) * u8::from(tick > length && is_stopped);
            let is_over = match outcome.status {
                _ if stalled >= STALLED_TICKS => true,
                _ if idle_rises > IDLE_RISES.saturating_add(attempt.style.air_moves.min(16)) => {
                    true
                }
                _ if outcome.miss == 0.0 && matches!(aim, Aim::Touch(_)) => true,
                FlightStatus::Lost => true,
                // Its steering is not made for a swim or a swing, which it has not chosen.
                FlightStatus::Airborne
                    if self.pilot.state().is_in_own_move() && hands.style.falls_with == 0 =>
                {
                    tick > length + character.ticks_in(0.1)
                }
                // Until it has left, a body that falls still has its jump.
                FlightStatus::Airborne => {
                    hands.has_left && tick > length && self.has_fallen_past(aim)
                }
                FlightStatus::On(id) if id != home && !self.claims.is_reached(id) => true,
                FlightStatus::On(_) if tick < length => false,
                FlightStatus::On(_) if !was_on_footing => true,
                FlightStatus::On(_) => tick > length + character.ticks_in(LONGEST_APPROACH),
                FlightStatus::OnNewGround => true,
            };
            if is_over || (hands.has_left && tick > last_gain + character.ticks_in(PATIENCE)) {
                break;
            }
        }
        Some(Outcome { speed: self.pilot.state().velocity().x, ..outcome })
    }

    /// A round foot that is a little too low for a top can still land on its corner, and roll up. This
    /// is how far `point` is from there, if it is close.
    fn distance_to_corner(&self, aim: Aim, point: Vec2) -> f32 {
        let radius = self.pilot.character.corner_radius.filter(|&radius| radius > 0.0);
        let (Aim::Ground([left, right]), Some(radius)) = (aim, radius) else {
            return f32::MAX;
        };
        // The aim reaches half a radius past each end already. The foot must come from just outside.
        let lower = Vec2::new(0.4, -0.25) * radius;
        let distance =
            point.distance(left + lower * Vec2::new(-1.0, 1.0)).min(point.distance(right + lower));
        if distance < radius / 3.0 { distance + 0.5 } else { f32::MAX }
    }

    /// The distance to `aim`. To be just under a floor is not to be near its top, so with something
    /// solid between, the way is through one of `gaps`.
    fn way_round(&self, from: Vec2, aim: Aim, gaps: &[f32]) -> f32 {
        let to = aim.nearest_to(from);
        if let Some(top) = self.hazard_between(from, to) {
            return from.distance(top) + aim.distance(top) + self.map.cell / 2.0;
        }
        let middle = self.map.feet() + Vec2::Y * 2.0 + from.midpoint(to);
        let is_crossed = |axis: Vec2| {
            let half = (to - from).abs() * axis / 2.0;
            let line = Aabb { low: middle - half, high: middle + half };
            self.pilot.terrain.has(line, |kind| kind == Kind::Solid)
        };
        if from.distance(to) < 2.0 || !Vec2::AXES.into_iter().any(is_crossed) {
            return from.distance(to);
        }
        let through = |&x: &f32| from.distance(to.with_x(x)) + aim.distance(to.with_x(x));
        gaps.iter().map(through).reduce(f32::min).unwrap_or(0.0).max(from.distance(to))
            + self.map.cell / 2.0
    }

    /// Where the body clears the top of the highest hazard that bars the straight way.
    pub(super) fn hazard_between(&self, from: Vec2, to: Vec2) -> Option<Vec2> {
        let (body, terrain) = (self.map.body, self.pilot.terrain);
        let ahead = Aabb::around([from, to.with_y(from.y)]);
        let is_barred = |at: Vec2| terrain.has(body.moved(at), |kind| kind == Kind::Hazard);
        let hazards = terrain.near(body.moved(ahead.low).swept(ahead.size()));
        let nearest = (hazards.filter(|it| it.kind == Kind::Hazard))
            .map(|it| it.bounds.touched_by(body).middle().with_y(from.y))
            .filter(|at| (ahead.low.x..ahead.high.x).contains(&at.x))
            .min_by(|a, b| a.distance(from).total_cmp(&b.distance(from)))?;
        // A hazard of tiles is many pieces, one above another.
        let column = body.moved(nearest).swept(Vec2::Y * self.pilot.range.rise * 4.0);
        let tops = terrain.near(column).filter(|it| it.kind == Kind::Hazard);
        let tops = tops.map(|it| nearest.with_y(it.bounds.touched_by(body).high.y + 0.5));
        tops.filter(|&top| !is_barred(top)).min_by(|a, b| a.y.total_cmp(&b.y))
    }

    /// Puts the body at rest on the span, as near to `place` as is safe.
    pub(super) fn rest_at(&mut self, id: SpanId, seed: &Snapshot, place: Vec2) -> Option<Snapshot> {
        let (span, mut moment) = (self.map.span(id), seed.clone());
        let footing = span.footing;
        if matches!(footing, Footing::Floor | Footing::Ladder) {
            let point = self.safe_place(id, place);
            (moment.pose.global_position, moment.last_move) = (point, Default::default());
            self.pilot.go_to(&moment);
            self.steer(Steer::to(point, footing, span.grip))?;
            return Some(self.pilot.moment());
        }
        self.pilot.go_to(&moment);
        Some(moment)
    }

    fn has_fallen_past(&self, aim: Aim) -> bool {
        let (state, Character { tuning, .. }) = (self.pilot.state(), &self.pilot.character);
        let can_rise = state.air_jumps_left(tuning) > 0 || state.can_dash(tuning, false);
        let hands = f32::from(tuning.ledge.ledge_grab_enabled) * self.map.body.size().y;
        let rise = if can_rise { self.pilot.range.rise_in_air } else { hands };
        state.velocity().y < 0.0
            && !(tuning.wall.help_to_rise() || tuning.zone.zones_enabled)
            && self.pilot.position().y + rise + self.map.cell < aim.bounds().low.y
    }
}
