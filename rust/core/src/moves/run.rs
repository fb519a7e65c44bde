//! Speeding up, turning and braking, integrated exactly so that no tick rate runs further.

use crate::state::count_down;
use crate::step::Tick;
use crate::tuning::{Easing, Tuning};

/// Pushing along with a knock brakes at this share of the gentler of the two rates.
const RIDING_A_KNOCK: f32 = 0.5;
/// Exponential easing never arrives, so it is finished from this close, in px/s.
pub const NEAR_ENOUGH: f32 = 0.5;

pub fn advance(tick: &mut Tick) {
    let Tick { state, tuning, delta, .. } = tick;
    let carry = state.platform.carry.x;
    let top_speed =
        if state.crouched && state.grounded { tuning.crouch_speed } else { tuning.speed };
    let target = tick.intent.movement.x * top_speed;
    let mut own = state.velocity.x - carry;
    if !state.grounded {
        own += tick.gravity.x * *delta;
    }

    let coasting = state.wall.steering_lock.min(*delta);
    count_down(&mut state.wall.steering_lock, *delta);
    let mut run = Stretch { speed: own, distance: own * coasting, time_left: *delta - coasting };
    if own != target {
        let traction = if state.grounded { tick.world.traction() } else { 1.0 };
        let grip = if state.grounded { traction } else { tuning.air_control };
        run.approach(target, tuning, easing_with_grip(tuning.easing, grip, state.knocked), grip);
    }
    run.distance += run.speed * run.time_left;
    state.knocked &= run.speed != target && run.speed * own > 0.0;

    state.velocity.x = run.speed + carry;
    let steady = run.speed == own || !tuning.exact_arcs;
    tick.plan.travel.x = if steady { run.speed } else { run.distance / *delta } + carry;
}

/// Instant easing would cancel ice, weak air control and knockback, so those get a ramp.
pub fn easing_with_grip(easing: Easing, grip: f32, knocked: bool) -> Easing {
    if easing == Easing::Instant && (knocked || grip < 1.0) { Easing::Linear } else { easing }
}

/// The deceleration above top speed. `along` is positive when the input pushes with the motion.
pub fn overspeed_rate(tuning: &Tuning, along: f32) -> f32 {
    if along > 0.0 {
        tuning.acceleration.min(tuning.friction) * RIDING_A_KNOCK
    } else if along < 0.0 {
        tuning.friction + tuning.acceleration * tuning.turn_multiplier
    } else {
        tuning.friction
    }
}

/// Part of a tick, consumed one rate at a time.
pub struct Stretch {
    pub speed: f32,
    pub distance: f32,
    pub time_left: f32,
}

impl Stretch {
    fn approach(&mut self, target: f32, tuning: &Tuning, easing: Easing, grip: f32) {
        if self.time_left <= 0.0 {
            return;
        }
        if easing == Easing::Instant {
            self.speed = target;
            return;
        }
        if self.speed.abs() > tuning.speed {
            let rate = overspeed_rate(tuning, target * self.speed) * grip;
            self.ramp(tuning.speed.copysign(self.speed), rate);
        }
        if self.speed * target < 0.0 {
            let rate = tuning.acceleration * tuning.turn_multiplier * grip;
            self.ease(0.0, target, rate, easing, tuning.speed);
        }
        let rate = if target == 0.0 { tuning.friction } else { tuning.acceleration };
        self.ease(target, target, rate * grip, easing, tuning.speed);
    }

    /// Heads for `target` at `rate`, but only as far as `stop`.
    pub fn ease(&mut self, stop: f32, target: f32, rate: f32, easing: Easing, top_speed: f32) {
        let per_second = rate / top_speed;
        if easing != Easing::Exponential || !per_second.is_normal() {
            return self.ramp(stop, rate);
        }
        let gap = self.speed - target;
        let final_gap = (stop - target).abs().max(NEAR_ENOUGH);
        let needed = (gap.abs() / final_gap).ln().max(0.0) / per_second;
        let time = needed.min(self.time_left);
        let closed = -gap * (-per_second * time).exp_m1();
        self.distance += target * time + closed / per_second;
        self.speed = if needed < self.time_left { stop } else { self.speed - closed };
        self.time_left -= time;
    }

    /// Changes speed toward `stop` at a constant `rate`.
    pub fn ramp(&mut self, stop: f32, rate: f32) {
        let gap = stop - self.speed;
        if gap == 0.0 {
            return;
        }
        let (time, end) = if gap.abs() <= rate * self.time_left {
            ((gap.abs() / rate).min(self.time_left), stop)
        } else {
            (self.time_left, self.speed + (rate * self.time_left).copysign(gap))
        };
        self.distance += (self.speed + end) / 2.0 * time;
        self.speed = end;
        self.time_left -= time;
    }
}
