//! Gravity, with the fall multiplier, the apex hang, fast fall and a top speed.

use crate::moves::jump;
use crate::moves::run::Stretch;
use crate::state::{Flight, State};
use crate::step::{Plan, Tick};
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
    if tick.state.grounded && !updraft {
        tick.state.velocity.y = 0.0;
        return;
    }
    tick.state.grounded = false;

    let mut pull = Pull::new(
        tick.tuning,
        tick.gravity.y,
        tick.state.flight == Flight::HeldJump && tick.intent.jump_held,
    );
    if tick.plan.wall_sliding {
        pull.top_speed = pull.top_speed.min(tick.tuning.wall_slide_speed);
    } else if tick.intent.down() {
        pull.falling *= tick.tuning.fast_fall_multiplier;
        pull.top_speed *= tick.tuning.fast_fall_multiplier;
    }

    if tick.tuning.exact_arcs {
        jump::cut(tick);
        pull.follow_arc(tick.state, &mut tick.plan, tick.delta);
    } else {
        if !tick.took_off {
            pull.step_once(tick.state, tick.delta);
        }
        jump::cut(tick);
        tick.plan.travel.y = tick.state.velocity.y;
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
    if tuning.exact_arcs {
        Pull::new(tuning, gravity, false).follow_arc(state, plan, delta);
    }
}

/// Slower than the jump velocity by just what the apex hang would add to the height.
pub fn take_off_speed(tuning: &Tuning) -> f32 {
    let gained = HANG_SHARE.powi(2) * (1.0 / tuning.apex_gravity_multiplier - 1.0);
    tuning.jump_speed() * (1.0 - gained).sqrt()
}

impl Pull {
    fn new(tuning: &Tuning, gravity: f32, hangs: bool) -> Self {
        Self {
            rising: -gravity,
            falling: -gravity * tuning.fall_multiplier,
            hang_speed: if hangs { tuning.jump_speed() * HANG_SHARE } else { 0.0 },
            hang_multiplier: tuning.apex_gravity_multiplier,
            top_speed: tuning.max_fall_speed,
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
            distance: -std::mem::take(&mut state.owed_fall),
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
        state.owed_fall = apex.map_or(0.0, |apex| apex - distance);
        state.velocity.y = arc.speed;
        plan.at_apex = apex.is_some();
        plan.travel.y = apex.unwrap_or(distance) / delta;
    }
}
