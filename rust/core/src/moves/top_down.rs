//! Eight-way movement without gravity, on the same rates as running.

use glam::Vec2;

use crate::data::run::Easing;
use crate::moves::run::{self, Stretch, easing_with_grip, overspeed_rate};
use crate::numbers::SPEED_SLACK;
use crate::state::Flight;
use crate::tick::Tick;

pub fn leave_platforming(tick: &mut Tick) {
    let state = &mut *tick.state;
    state.lose_footing();
    state.flight = Flight::Plain;
    state.jump.press = None;
    state.drop = Default::default();
    state.wall = Default::default();
    state.platform = Default::default();
}

pub fn advance(tick: &mut Tick) {
    let top_speed = run::top_speed(tick);
    let Tick { state, tuning, delta, .. } = tick;
    let start = state.velocity;
    let target = tick.intent.movement.clamp_length_max(1.0) * top_speed;
    let along = target.dot(start);
    let rate = if start.length() > top_speed + SPEED_SLACK {
        overspeed_rate(&tuning.run, along)
    } else if target == Vec2::ZERO {
        tuning.run.friction
    } else if along < 0.0 {
        tuning.run.acceleration * tuning.run.turn_multiplier
    } else {
        tuning.run.acceleration
    };

    // The velocity closes on its target along a straight line, so only the gap needs easing.
    let (away, gap) = (start - target).normalize_and_length();
    let mut gap = Stretch { speed: gap, distance: 0.0, time_left: *delta };
    match easing_with_grip(tuning.run.easing, 1.0, state.run.knocked) {
        Easing::Instant => gap.speed = 0.0,
        easing => gap.ease(0.0, 0.0, rate, easing, top_speed),
    }
    state.velocity = target + away * gap.speed;
    state.run.knocked &= gap.speed > 0.0 && state.velocity.dot(start) > 0.0;
    tick.plan.travel = if tuning.fall.exact_arcs {
        target + away * (gap.distance / *delta)
    } else {
        state.velocity
    };
}
