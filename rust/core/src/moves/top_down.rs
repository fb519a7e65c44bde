//! Eight-way movement without gravity, on the same rates as running.

use glam::Vec2;

use crate::moves::run::{Stretch, easing_with_grip, overspeed_rate};
use crate::state::Flight;
use crate::step::{SPEED_SLACK, Tick};
use crate::tuning::Easing;

pub fn leave_platforming(tick: &mut Tick) {
    let state = &mut *tick.state;
    state.lose_footing();
    state.flight = Flight::Plain;
    state.jump.press = None;
    state.wall = Default::default();
    state.platform = Default::default();
}

pub fn advance(tick: &mut Tick) {
    let Tick { state, tuning, delta, .. } = tick;
    let start = state.velocity;
    let target = tick.intent.movement.clamp_length_max(1.0) * tuning.speed;
    let along = target.dot(start);
    let rate = if start.length() > tuning.speed + SPEED_SLACK {
        overspeed_rate(tuning, along)
    } else if target == Vec2::ZERO {
        tuning.friction
    } else if along < 0.0 {
        tuning.acceleration * tuning.turn_multiplier
    } else {
        tuning.acceleration
    };

    // The velocity closes on its target along a straight line, so only the gap needs easing.
    let (away, gap) = (start - target).normalize_and_length();
    let mut gap = Stretch { speed: gap, distance: 0.0, time_left: *delta };
    match easing_with_grip(tuning.easing, 1.0, state.knocked) {
        Easing::Instant => gap.speed = 0.0,
        easing => gap.ease(0.0, 0.0, rate, easing, tuning.speed),
    }
    state.velocity = target + away * gap.speed;
    state.knocked &= gap.speed > 0.0 && state.velocity.dot(start) > 0.0;
    tick.plan.travel =
        if tuning.exact_arcs { target + away * (gap.distance / *delta) } else { state.velocity };
}
