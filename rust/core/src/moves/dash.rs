//! A burst of a set distance in a set time, during which nothing else acts.

use glam::{BVec2, Vec2};

use crate::data::dash::{DASH, DashDirections, Memory};
use crate::events::Event;
use crate::input::Action;
use crate::mode::Mode;
use crate::numbers::count_down;
use crate::side::Side;
use crate::state::State;
use crate::tick::{Hooks, Plan, Tick};
use crate::tuning::Tuning;

/// tan(22.5°): an axis below this share of the other is outside the diagonal's eighth of the circle.
const DIAGONAL_EDGE: f32 = 0.414;

pub const DASH_HOOKS: Hooks =
    Hooks { is_on: |tick| tick.tuning.dash.dash_enabled, advance, finish };

pub fn try_start(tick: &mut Tick) {
    let is_ready = tick.state.can_dash(tick.tuning, tick.top_down);
    count_down(&mut tick.state.dash.cooldown, tick.delta);
    if is_ready && tick.intent.pressed[Action::Dash] && tick.mode().allows_dash {
        start(tick);
    }
    if tick.tuning.dash.dash_jump_keeps_speed && tick.state.owner == DASH.shown_as {
        give_way_to_jump(tick);
    }
}

fn start(tick: &mut Tick) {
    if !tick.state.is_grounded() && !tick.top_down {
        tick.state.dash.air_dashes_used += 1;
    }
    let direction = aim(tick);
    if direction.y > 0.0 {
        tick.state.lose_footing();
    }
    tick.state.enter(&DASH);
    tick.state.dash.direction = direction;
    tick.state.dash.time_left = tick.tuning.dash.dash_duration;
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
    let sideways = tick.tuning.dash.dash_directions == DashDirections::Sideways && !tick.top_down;
    if sideways || (tick.state.is_grounded() && held.y < 0.0) {
        held.y = 0.0;
    }
    let counts = held.abs().cmpgt(Vec2::splat(held.abs().max_element() * DIAGONAL_EDGE));
    Vec2::select(counts, held.signum(), Vec2::ZERO).normalize_or(Vec2::X * tick.state.facing.sign())
}

fn give_way_to_jump(Tick { state, tuning, .. }: &mut Tick) {
    if state.has_buffered_jump(tuning) && state.jump.floor_is_recent(&tuning.jump) {
        state.velocity = Vec2::X * velocity(state, tuning).x;
        state.run.knocked = true;
        end(state, tuning);
    }
}

fn velocity(state: &State, tuning: &Tuning) -> Vec2 {
    state.dash.direction * (tuning.dash.dash_distance / tuning.dash.dash_duration)
}

fn advance(tick: &mut Tick) {
    let Memory { direction, time_left, .. } = tick.state.dash;
    tick.hold_velocity(velocity(tick.state, tick.tuning));
    tick.plan.start_velocity = tick.state.velocity;
    tick.plan.travel *= (time_left / tick.delta).min(1.0);
    count_down(&mut tick.state.dash.time_left, tick.delta);
    if tick.state.dash.time_left == 0.0 {
        // Only running carries on, so a dash alone covers its distance and no more.
        let held = if tick.top_down {
            tick.intent.movement.clamp_length_max(1.0)
        } else {
            tick.intent.movement * Vec2::X
        };
        tick.state.velocity =
            if held.dot(direction) > 0.0 { held * tick.tuning.run.speed } else { Vec2::ZERO };
    }
}

/// Ends a dash that has run its time, or that has nowhere left to go.
fn finish(state: &mut State, tuning: &Tuning, _: &Plan, blocked: BVec2) {
    let stopped = (blocked | state.dash.direction.cmpeq(Vec2::ZERO)).all();
    if state.dash.time_left <= 0.0 || stopped {
        state.velocity = state.velocity.clamp_length_max(tuning.run.speed);
        end(state, tuning);
    }
}

fn end(state: &mut State, tuning: &Tuning) {
    state.hand_to(&Mode::FREE);
    state.dash.cooldown = tuning.dash.dash_cooldown;
}
