//! Speeding up, turning and braking, integrated exactly so that no tick rate runs further.

use glam::{BVec2, Vec2};

use crate::data::run::{Easing, Settings};
use crate::input::{Action, LEAN};
use crate::numbers::count_down;
use crate::side::Side;
use crate::state::State;
use crate::tick::{Conditions, Plan, Tick};

/// Pushing along with a knock brakes at this share of the gentler of the two rates.
const RIDING_A_KNOCK: f32 = 0.5;
/// Exponential easing never arrives, so it is finished from this close, in px/s.
pub const NEAR_ENOUGH: f32 = 0.5;

/// A lean short of `LEAN` must last this long, in seconds, to turn the body. A released stick
/// springs past the centre for less.
const SLIGHT_LEAN_TIME: f32 = 0.06;
/// Behind something that recedes, the body counts as running until it has stood for this long.
const STALL_TIME: f32 = 0.25;
/// A stick at the edge of its deadzone leans less than this, and at less than that many px/s, on and
/// off. Such a creep also counts as running through gaps of this many seconds.
const FAINT_LEAN: f32 = 0.1;
const CREEP_SPEED: f32 = 30.0;
const CREEP_GAP: f32 = 0.15;
/// A body that is held up trembles by less than this, in pixels.
const LEAST_HEADWAY: f32 = 0.5;

pub fn turn(tick: &mut Tick) {
    if !tick.mode().steers || tick.state.wall.steering_lock > 0.0 {
        return;
    }
    let held = tick.intent.movement;
    let leant = std::mem::take(&mut tick.state.run.slight_lean) + tick.delta;
    match Side::of(held.x).filter(|&side| side != tick.state.facing) {
        Some(side) if held.length() >= LEAN || leant > SLIGHT_LEAN_TIME => tick.face(side),
        Some(_) => tick.state.run.slight_lean = leant,
        None => {}
    }
}

/// Keeps one state behind something that gives way in fits, where the body stops and starts.
pub fn follow_obstacle(
    state: &mut State,
    plan: &Plan,
    moved: Vec2,
    blocked: BVec2,
    conditions: Conditions,
) {
    let on_foot = state.is_free() && (state.is_grounded() || conditions.top_down);
    let way = Side::of(plan.steering).filter(|_| on_foot);
    let is_stopped = blocked.x && state.velocity.x == 0.0;
    let is_away = !blocked.x && state.velocity.x * plan.steering < 0.0;
    let memory = &mut state.run;
    count_down(&mut memory.stalling, conditions.delta);
    if memory.held_up != way || way.is_none() || is_away {
        let is_creeping = way.is_some()
            && plan.steering.abs() < FAINT_LEAN
            && (f32::MIN_POSITIVE..CREEP_SPEED).contains(&state.velocity.x.abs());
        if is_stopped || memory.held_up.is_some() || !on_foot {
            memory.stalling = 0.0;
        } else if is_creeping {
            memory.stalling = CREEP_GAP;
        }
        (memory.held_up, memory.gained) = (way.filter(|_| is_stopped), 0.0);
        return;
    }
    memory.gained = (memory.gained + moved.x * plan.steering.signum()).max(-LEAST_HEADWAY);
    if memory.gained > LEAST_HEADWAY {
        (memory.stalling, memory.gained) = (STALL_TIME, 0.0);
    }
}

pub fn is_running(state: &State, top_down: bool) -> bool {
    let across =
        state.run.stalling > 0.0 || (state.run.held_up.is_none() && state.velocity.x != 0.0);
    across || (top_down && state.velocity.y != 0.0)
}

/// Without a crouch.
pub fn top_speed(tick: &Tick) -> f32 {
    let Settings { speed, run_button_speed, .. } = tick.tuning.run;
    if run_button_speed > 0.0 && tick.intent.held[Action::Run] { run_button_speed } else { speed }
}

pub fn advance(tick: &mut Tick) {
    let upright_speed = top_speed(tick);
    let Tick { state, tuning, delta, .. } = tick;
    let carry = state.platform.carry.x;
    let crawls = state.is_crouched() && state.is_grounded();
    let target =
        tick.intent.movement.x * if crawls { tuning.crouch.crouch_speed } else { upright_speed };
    let mut own = state.velocity.x - carry;
    if !state.touch.grounded {
        own += tick.gravity.x * *delta;
    }

    let coasting = state.wall.steering_lock.min(*delta);
    count_down(&mut state.wall.steering_lock, *delta);
    let mut run = Stretch { speed: own, distance: own * coasting, time_left: *delta - coasting };
    if own != target {
        let mut rates = Settings { speed: upright_speed, ..tuning.run };
        let grip = if state.is_grounded() { tick.world.traction() } else { rates.air_control };
        let braking =
            if state.is_grounded() || target != 0.0 { 1.0 } else { rates.air_friction_scale };
        rates.friction *= braking;
        rates.easing = easing_with_grip(rates.easing, grip.min(braking), state.run.knocked);
        run.approach(target, &rates, grip);
    }
    run.distance += run.speed * run.time_left;
    state.run.knocked &= run.speed != target && run.speed * own > 0.0;

    state.velocity.x = run.speed + carry;
    let steady = run.speed == own || !tuning.fall.exact_arcs;
    tick.plan.travel.x = if steady { run.speed } else { run.distance / *delta } + carry;
}

/// Instant easing would cancel ice, weak air control and knockback, so those get a ramp.
pub fn easing_with_grip(easing: Easing, grip: f32, knocked: bool) -> Easing {
    if easing == Easing::Instant && (knocked || grip < 1.0) { Easing::Linear } else { easing }
}

/// The deceleration above top speed. `along` is positive when the input pushes with the motion.
pub fn overspeed_rate(rates: &Settings, along: f32) -> f32 {
    if along > 0.0 {
        rates.acceleration.min(rates.friction) * RIDING_A_KNOCK * rates.overspeed_decay_scale
    } else if along < 0.0 {
        rates.friction + rates.acceleration * rates.turn_multiplier
    } else {
        rates.friction
    }
}

/// Part of a tick, consumed one rate at a time.
pub struct Stretch {
    pub speed: f32,
    pub distance: f32,
    pub time_left: f32,
}

impl Stretch {
    fn approach(&mut self, target: f32, rates: &Settings, grip: f32) {
        if self.time_left <= 0.0 {
            return;
        }
        let easing = rates.easing;
        if easing == Easing::Instant {
            self.speed = target;
            return;
        }
        if self.speed.abs() > rates.speed {
            let rate = overspeed_rate(rates, target * self.speed) * grip;
            self.ramp(rates.speed.copysign(self.speed), rate);
        }
        if self.speed * target < 0.0 {
            let rate = rates.acceleration * rates.turn_multiplier * grip;
            self.ease(0.0, target, rate, easing, rates.speed);
        }
        let rate = if target == 0.0 { rates.friction } else { rates.acceleration };
        self.ease(target, target, rate * grip, easing, rates.speed);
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
