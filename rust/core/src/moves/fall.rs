//! Gravity, with the fall multiplier, the jump cut, the apex hang, fast fall and a top speed.

use crate::data::fall::Memory;
use crate::input::Action;
use crate::moves::run::Stretch;
use crate::state::{Flight, State};
use crate::tick::{Plan, Tick};
use crate::tuning::Tuning;

/// A held jump hangs while it is slower than this share of its take-off speed.
const HANG_SHARE: f32 = 0.2;

/// Gravity's pull in each band of vertical speed.
struct Pull {
    /// Positive pulls down.
    rising: f32,
    falling: f32,
    hang_speed: f32,
    hang_multiplier: f32,
    top_speed: f32,
}

pub fn advance(tick: &mut Tick) {
    let updraft = tick.gravity.y > 0.0;
    if tick.state.touch.grounded && !updraft {
        tick.state.velocity.y = 0.0;
        return;
    }
    tick.state.touch.grounded = false;

    let mut pull = Pull::new(
        tick.tuning,
        tick.gravity.y,
        tick.state.flight == Flight::HeldJump && tick.intent.held[Action::Jump],
    );
    if tick.plan.clinging {
        pull.top_speed = 0.0;
    } else if tick.plan.wall_sliding {
        pull.top_speed = pull.top_speed.min(tick.tuning.wall.wall_slide_speed);
    } else if tick.intent.down() {
        pull.falling *= tick.tuning.fall.fast_fall_multiplier;
        pull.top_speed *= tick.tuning.fall.fast_fall_multiplier;
    }

    if tick.tuning.fall.exact_arcs {
        cut_jump(tick);
        pull.follow_arc(tick.state, &mut tick.plan, tick.delta);
    } else {
        if !tick.took_off {
            pull.step_once(tick.state, tick.delta);
        }
        cut_jump(tick);
        tick.plan.travel.y = tick.state.velocity.y;
    }
}

/// Shortens a jump whose button was released. A key that bounces, up and down within one tick, has
/// not been released.
fn cut_jump(tick: &mut Tick) {
    let state = &mut *tick.state;
    if state.flight != Flight::HeldJump || tick.intent.held[Action::Jump] {
        return;
    }
    state.flight = Flight::Plain;
    let from_lift = state.platform.carry.y.max(0.0);
    let own = state.velocity.y - from_lift;
    let least = state.jump.spare.take().map_or(0.0, |spare| (own * own - spare).max(0.0).sqrt());
    if own > 0.0 {
        state.velocity.y = from_lift + (own * tick.tuning.jump.jump_cut).max(least);
    }
}

pub fn follow(state: &mut State, blocked: bool) {
    if blocked {
        state.fall = Memory::default();
    }
}

/// Gravity for a launch that came after the tick was decided.
pub fn rise_from_launch(
    state: &mut State,
    tuning: &Tuning,
    plan: &mut Plan,
    gravity: f32,
    delta: f32,
) {
    if tuning.fall.exact_arcs {
        Pull::new(tuning, gravity, false).follow_arc(state, plan, delta);
    }
}

/// Slower than `speed` by just what the apex hang would add to the height.
pub fn take_off_speed(tuning: &Tuning, speed: f32) -> f32 {
    let hanging = HANG_SHARE * (tuning.jump_speed() / speed).min(1.0 / HANG_SHARE);
    let slowing = 1.0 / tuning.fall.apex_gravity_multiplier;
    // A jump that is all hang rises as under the hang's gravity alone.
    speed * (1.0 - hanging.powi(2) * (slowing - 1.0)).max(hanging.powi(2).min(1.0 / slowing)).sqrt()
}

impl Pull {
    fn new(tuning: &Tuning, gravity: f32, hangs: bool) -> Self {
        Self {
            rising: -gravity,
            falling: -gravity * tuning.fall.fall_multiplier,
            hang_speed: if hangs { tuning.jump_speed() * HANG_SHARE } else { 0.0 },
            hang_multiplier: tuning.fall.apex_gravity_multiplier,
            top_speed: tuning.fall.max_fall_speed,
        }
    }

    /// The classic controller's integration.
    fn step_once(&self, state: &mut State, delta: f32) {
        let speed = state.velocity.y;
        let pull = if speed < 0.0 { self.falling } else { self.rising };
        let hang = if speed.abs() < self.hang_speed { self.hang_multiplier } else { 1.0 };
        state.velocity.y =
            (speed - pull * hang * delta).clamp(-self.top_speed, speed.max(self.top_speed));
    }

    /// Follows the true parabola through each band that the tick crosses.
    fn follow_arc(&self, state: &mut State, plan: &mut Plan, delta: f32) {
        let start = state.velocity.y.max(-self.top_speed);
        let mut arc = Stretch {
            speed: start,
            distance: -std::mem::take(&mut state.fall.owed),
            time_left: delta,
        };
        let mut apex = None;
        if self.rising > 0.0 {
            let fall_to = |arc: &mut Stretch, stop: f32, rate: f32| {
                if arc.speed > stop {
                    arc.ramp(stop, rate);
                }
            };
            fall_to(&mut arc, self.hang_speed, self.rising);
            fall_to(&mut arc, 0.0, self.rising * self.hang_multiplier);
            apex = (start > 0.0 && arc.speed == 0.0).then_some(arc.distance);
            fall_to(
                &mut arc,
                -self.hang_speed.min(self.top_speed),
                self.falling * self.hang_multiplier,
            );
            fall_to(&mut arc, -self.top_speed, self.falling);
        } else {
            arc.ramp(arc.speed.max(0.0), -self.falling);
            arc.ramp(arc.speed.max(self.top_speed), -self.rising);
        }
        let distance = arc.distance + arc.speed * arc.time_left;
        // Ticks would straddle the apex, and a slow tick rate would then miss a ledge.
        state.fall.owed = apex.map_or(0.0, |apex| apex - distance);
        state.velocity.y = arc.speed;
        plan.at_apex = apex.is_some();
        plan.travel.y = apex.unwrap_or(distance) / delta;
    }
}
