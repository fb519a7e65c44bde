//! Brings a body to rest at a point of its span, by leaning the stick.

use rust_platformer_core::{Easing, State, Tuning, Vec2};
use serde::{Deserialize, Serialize};

use crate::keys::Keys;
use crate::map::Footing;
use crate::player::Character;

/// This close to the point, in pixels, the body is there.
const NEAR: f32 = 0.04;
/// The same, for the start of a jump that has little slack.
const VERY_NEAR: f32 = 0.002;
/// Once it has crept within a pixel of the point for this many seconds, it settles for less.
const LONGEST_CREEP: f32 = 0.5;
/// After this many, it no longer waits for the last of its speed to go.
const LONGEST_STOP: f32 = 1.0;
/// The distance that it settles for then grows by its own size in this many seconds.
const SETTLING_TIME: f32 = 0.1;
/// The end of a conveyor can keep the body from a point that is up to this many pixels past it.
const SEAM_REACH: f32 = 8.0;
/// As `NEAR`, on a deck, whose place is known only to within a part of a tick.
const NEAR_ON_DECK: f32 = 0.5;
/// It is at rest when a tick moves it less than this.
const STILL: f32 = 0.02;
/// The most, in pixels, by which speed that is left over at the point may move a run from there.
const HEAD_START: f32 = 0.01;
/// The share of its brakes that it plans with.
const CAUTION: f32 = 0.7;
/// Seconds without headway after which it ducks, and after which it gives up.
const DUCK_AFTER: f32 = 0.05;
const BLOCKED_AFTER: f32 = 0.15;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Steering {
    Hold(Keys),
    Arrived,
    /// At rest, short of the point.
    Blocked,
    LostFooting,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Steer {
    pub aim: Vec2,
    footing: Footing,
    /// The least traction on the way.
    grip: f32,
    /// Whether it goes sideways on a ladder, where it would otherwise be drawn to the middle.
    keeps_line: bool,
    near: f32,
    /// Positions are measured from a point of a floor that moves.
    is_carried: bool,
    /// Where the body was on the last tick.
    pub last: Option<Vec2>,
    stalled: f32,
    crept: f32,
    /// Where it began to hold down, to get under something.
    ducked_at: Option<f32>,
}

impl Steer {
    pub fn to(aim: Vec2, footing: Footing, grip: f32) -> Self {
        let (last, stalled, ducked_at) = (None, 0.0, None);
        Self {
            aim,
            footing,
            grip,
            keeps_line: true,
            near: NEAR,
            is_carried: false,
            last,
            stalled,
            crept: 0.0,
            ducked_at,
        }
    }

    /// To the middle of a deck, from which its positions are then measured.
    pub fn on_deck() -> Self {
        Self { is_carried: true, near: NEAR_ON_DECK, ..Self::to(Vec2::ZERO, Footing::Floor, 1.0) }
    }

    /// Starts afresh, with another aim.
    pub fn toward(self, aim: Vec2) -> Self {
        Self { aim, last: None, stalled: 0.0, crept: 0.0, ducked_at: None, ..self }
    }

    pub fn is_on_floor(&self) -> bool {
        self.footing == Footing::Floor
    }

    /// How far ahead of a target that goes at `speed` its aim must be, for the body to keep up with it.
    pub fn lead_for(speed: f32, tuning: &Tuning, delta: f32) -> f32 {
        let rate = tuning.run.acceleration.max(1.0) * CAUTION;
        ((speed.abs() + rate * delta).powi(2) / (2.0 * rate))
            .max(2.0 * speed.abs() * delta)
            .copysign(speed)
    }

    /// It takes a few ticks more. On a round corner, a fiftieth of a pixel can decide a jump.
    pub fn exactly(self) -> Self {
        Self { near: VERY_NEAR, ..self }
    }

    /// For a body that has only just come to `position`.
    pub fn to_stay(position: Vec2, footing: Footing, grip: f32) -> Self {
        Self { keeps_line: false, ..Self::to(position, footing, grip) }
    }

    pub fn next(&mut self, position: Vec2, state: &State, tuning: &Tuning, delta: f32) -> Steering {
        if Footing::of(state) != Some(self.footing) {
            return Steering::LostFooting;
        }
        // A float cannot hold a finer position far from the origin.
        let grain = position.abs().max_element() * f32::EPSILON * 4.0;
        let is_still = self.last.replace(position).is_some_and(|last| {
            if self.is_carried {
                return state.own_velocity().x.abs() < STILL * 60.0;
            }
            let moved = position - last;
            moved.x.abs().max(if self.footing == Footing::Floor { 0.0 } else { moved.y.abs() })
                < (STILL * delta * 60.0).max(grain)
        });
        let left = (self.aim - position)
            * match self.footing {
                Footing::Floor => Vec2::X,
                Footing::Ladder if self.keeps_line => Vec2::ONE,
                Footing::Ladder => Vec2::Y,
                _ => Vec2::ZERO,
            };
        // On ice it may swing round the very point for ever, so it tries for that only so long.
        let is_swept_on = self.drift(state) * left.x > 0.0 && left.length() < SEAM_REACH;
        self.crept += if left.length() < 1.0 || is_swept_on { delta } else { 0.0 };
        if self.crept > LONGEST_CREEP && (self.near..1.0).contains(&left.length()) {
            self.near = (self.near * (1.0 + delta / SETTLING_TIME)).min(1.0);
        }
        // On ice, the first ticks from rest gain next to nothing.
        self.stalled = if is_still { self.stalled + delta * self.grip.min(1.0) } else { 0.0 };
        let is_stalled = self.stalled > BLOCKED_AFTER;
        // On a slope the engine's margin shakes the body, so it may never get any nearer.
        let is_there = left.length() < if is_stalled { 1.0 } else { self.near }.max(grain);
        let is_blocked = is_stalled && !is_there;
        let was_ducking = self.ducked_at.is_some();
        let may_duck = tuning.crouch.crouch_enabled && self.footing == Footing::Floor;
        if is_there || is_blocked || self.ducked_at.is_some_and(|x| (position.x - x).abs() > 2.0) {
            self.ducked_at = None;
        } else if may_duck && self.stalled > DUCK_AFTER && left.length() > 1.0 {
            self.ducked_at.get_or_insert(position.x);
        }
        let has_arrived =
            is_there && (self.crept > LONGEST_STOP || self.has_stopped(state, tuning));
        if is_still && state.is_ready() && !was_ducking && (has_arrived || is_blocked) {
            return if is_there { Steering::Arrived } else { Steering::Blocked };
        }
        let movement = match self.footing {
            Footing::Floor => {
                let lean = self.lean(if is_there { 0.0 } else { left.x }, state, tuning, delta);
                Vec2::new(lean, if self.ducked_at.is_some() { -1.0 } else { 0.0 })
            }
            _ if is_there => Vec2::ZERO,
            _ => (left / (tuning.climb.climb_speed.max(1.0) * delta)).clamp_length_max(1.0),
        };
        Steering::Hold(Keys { movement, buttons: 0 })
    }

    /// Speed that is left over moves a run-up on for as long as that takes to reach its top speed.
    fn has_stopped(&self, state: &State, tuning: &Tuning) -> bool {
        let speed = state.velocity().x + state.floor_velocity().x + state.wind().x;
        let head_start = speed.abs() * tuning.run.speed / tuning.run.acceleration.max(1.0);
        self.is_carried || !self.is_on_floor() || head_start < HEAD_START
    }

    /// The speed that the floor and the wind add to its own.
    fn drift(&self, state: &State) -> f32 {
        state.floor_velocity().x * f32::from(!self.is_carried) + state.wind().x
    }

    fn lean(&self, left: f32, state: &State, tuning: &Tuning, delta: f32) -> f32 {
        let run = &tuning.run;
        let top = if state.is_crouched() { tuning.crouch.crouch_speed } else { run.speed }.max(1.0);
        let rate = (run.acceleration * self.grip).max(1.0);
        // A body that leans against a conveyor walks back onto it each time that it is carried off, and
        // never starts up a slope at its end.
        let is_held_up = self.crept > LONGEST_STOP || self.stalled > DUCK_AFTER / 2.0;
        let lets_drift = is_held_up && left.abs() > 0.5 && self.drift(state) * left > 0.0;
        let drift = self.drift(state) * f32::from(!lets_drift);
        let (own, distance) = (state.velocity().x, left.abs());
        let is_instant = run.easing == Easing::Instant && self.grip >= 1.0;
        let braking_speed = (2.0 * rate * CAUTION * distance).sqrt() - rate * delta * CAUTION;
        let creep = (distance / delta / 2.0).min(rate * delta * CAUTION);
        let safe = if is_instant { distance / delta } else { braking_speed.max(creep) };
        let safe = safe.min(distance / delta / if is_instant { 1.0 } else { 2.0 });
        // The speed that it makes against a conveyor stays with it on the ice beyond.
        let most = if self.grip < 1.0 { safe.max(drift.abs() * 1.25) } else { f32::MAX };
        let wanted = (safe.copysign(left) - drift).clamp(-most, most);
        let is_too_fast = own.abs() - (wanted * own.signum()).max(0.0) > 2.0 * rate * delta;
        let target = match run.easing {
            Easing::Exponential => own + (wanted - own) / -(-rate / top * delta).exp_m1(),
            _ if is_too_fast && !is_instant => {
                let turning = run.acceleration * run.turn_multiplier;
                if run.friction >= turning { 0.0 } else { -own.signum() * top }
            }
            // With the stick at rest, friction alone would have to stop it.
            _ if wanted == 0.0 && own != 0.0 && run.friction * self.grip * delta < own.abs() => {
                own.signum() * f32::EPSILON
            }
            _ => wanted,
        };
        (target / top).clamp(-1.0, 1.0)
    }
}

/// How hard a body in the air slows down with the stick at rest, and with it held the other way.
fn air_brakes(character: &Character) -> [f32; 2] {
    let run = character.tuning.run;
    [run.friction * run.air_friction_scale, run.acceleration * run.turn_multiplier]
        .map(|rate| rate * run.air_control)
}

/// How far a body in the air goes on at `speed` before it can stop.
pub fn stopping_distance(character: &Character, speed: f32) -> f32 {
    let [coasting, turning] = air_brakes(character);
    speed * speed.abs() / (2.0 * coasting.max(turning).max(1.0)) + speed * character.delta
}

/// The key that brings a body in the air to a stop `left` pixels on, as soon as it can.
pub fn lean_toward(character: &Character, left: f32, speed: f32) -> f32 {
    let ([coasting, turning], delta) = (air_brakes(character), character.delta);
    let stop = stopping_distance(character, speed);
    let slack = 0.25 * character.top_speed() * delta;
    match left - stop {
        beyond if beyond.abs() < slack => 0.0,
        beyond if beyond * speed >= 0.0 || turning > coasting => beyond.signum(),
        _ => 0.0,
    }
}
