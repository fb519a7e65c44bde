//! A burst of a set distance in a set time, during which nothing else acts.

use glam::{BVec2, Vec2};
use serde::{Deserialize, Serialize};

use crate::events::Event;
use crate::state::{Mode, Side, State, count_down};
use crate::step::Tick;
use crate::tuning::{DashDirections, Tuning};

/// tan(22.5°): an axis below this share of the other is outside the diagonal's eighth of the circle.
const DIAGONAL_EDGE: f32 = 0.414;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Memory {
    pub was_down: bool,
    pub cooldown: f32,
    pub air_dashes_used: u8,
}

pub fn try_start(tick: &mut Tick) {
    let cooling = tick.state.dash.cooldown > 0.0;
    count_down(&mut tick.state.dash.cooldown, tick.delta);
    let busy = matches!(tick.state.mode, Mode::Dash { .. } | Mode::PullUp { .. });
    if !(tick.tuning.dash_enabled && tick.intent.dash_pressed) || cooling || busy {
        return;
    }
    if !tick.state.grounded && !tick.top_down {
        if tick.state.air_dashes_left(tick.tuning) == 0 {
            return;
        }
        tick.state.dash.air_dashes_used += 1;
    }
    let direction = aim(tick);
    if direction.y > 0.0 {
        tick.state.lose_footing();
    }
    tick.state.enter(Mode::Dash { direction, time_left: tick.tuning.dash_duration });
    tick.state.platform.carry = Vec2::ZERO;
    if let Some(side) = Side::of(direction.x) {
        tick.face(side);
    }
    (tick.emit)(Event::Dashed);
}

fn aim(tick: &Tick) -> Vec2 {
    let mut held = tick.intent.movement;
    if tick.top_down && held == Vec2::ZERO {
        held = tick.state.velocity;
    }
    let sideways = tick.tuning.dash_directions == DashDirections::Sideways && !tick.top_down;
    if sideways || (tick.state.grounded && held.y < 0.0) {
        held.y = 0.0;
    }
    let counts = held.abs().cmpgt(Vec2::splat(held.abs().max_element() * DIAGONAL_EDGE));
    Vec2::select(counts, held.signum(), Vec2::ZERO).normalize_or(Vec2::X * tick.state.facing.sign())
}

pub fn advance(tick: &mut Tick, direction: Vec2, mut time_left: f32) {
    let velocity = direction * (tick.tuning.dash_distance / tick.tuning.dash_duration);
    tick.hold_velocity(velocity);
    tick.plan.start_velocity = velocity;
    tick.plan.travel *= (time_left / tick.delta).min(1.0);
    count_down(&mut time_left, tick.delta);
    tick.state.mode = Mode::Dash { direction, time_left };
    if time_left == 0.0 {
        // Only running carries on, so a dash alone covers its distance and no more.
        let held = if tick.top_down {
            tick.intent.movement.clamp_length_max(1.0)
        } else {
            tick.intent.movement * Vec2::X
        };
        tick.state.velocity =
            if held.dot(direction) > 0.0 { held * tick.tuning.speed } else { Vec2::ZERO };
    }
}

/// Ends a dash that has run its time, or that has nowhere left to go.
pub fn finish(state: &mut State, tuning: &Tuning, blocked: BVec2) {
    let Mode::Dash { direction, time_left } = state.mode else {
        return;
    };
    let stopped = (blocked | direction.cmpeq(Vec2::ZERO)).all();
    if time_left <= 0.0 || stopped {
        state.mode = Mode::Free;
        state.velocity = state.velocity.clamp_length_max(tuning.speed);
        state.dash.cooldown = tuning.dash_cooldown;
    }
}
