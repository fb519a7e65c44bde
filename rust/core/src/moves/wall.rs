//! Sliding down walls and jumping off them.

use glam::Vec2;

use crate::data::wall::Memory;
use crate::move_state::MoveState;
use crate::numbers::TIME_SLACK;
use crate::side::Side;
use crate::state::State;
use crate::tick::Tick;
use crate::tuning::Tuning;

pub fn remember(state: &mut State, wall: Option<Side>) {
    if state.touch.grounded {
        state.wall = Memory::default();
        return;
    }
    state.wall.touching = wall;
    if let Some(side) = wall {
        state.wall.last = Some((side, 0.0));
        if side == state.facing {
            state.wall.steering_lock = 0.0;
        }
    }
}

/// The wall that the body is falling along and pushing into.
pub fn pressed_against(tick: &Tick) -> Option<Side> {
    let Tick { state, intent, .. } = tick;
    let is_sliding = state.move_state == MoveState::WallSlide;
    let pushes =
        |side: Side| intent.toward(side) || (is_sliding && intent.keeps_to(Vec2::X * side.sign()));
    state.wall.touching.filter(|&side| state.velocity.y <= 0.0 && pushes(side))
}

pub fn slide(tick: &mut Tick) {
    tick.plan.wall_sliding = tick.tuning.wall.wall_slide_enabled && pressed_against(tick).is_some();
    if !tick.plan.wall_sliding {
        return;
    }
    refill(tick.state, tick.tuning);
    let time_left = tick.tuning.wall.wall_cling_limit - tick.state.wall.clung;
    tick.plan.clinging = time_left > tick.delta / 2.0 && !tick.intent.down();
    if tick.plan.clinging {
        tick.state.wall.clung += tick.delta;
        tick.state.fall = Default::default();
    }
}

/// A wall that moves takes along a body that clings to it, or that a game's move presses on it.
pub fn go_along(tick: &mut Tick) {
    let Tick { state, plan, own, world, .. } = tick;
    let Some(side) = state.wall.touching else {
        return;
    };
    let is_pressed =
        state.is_in_own_move() && !own.keeps_gravity && plan.travel.x * side.sign() > 0.0;
    if plan.clinging || is_pressed {
        let wall = world.wall_velocity(side);
        plan.travel.y += wall.y;
        if wall.x * side.sign() > 0.0 {
            plan.travel.x += wall.x;
        }
    }
}

fn refill(state: &mut State, tuning: &Tuning) {
    if tuning.wall.wall_refills_air_jumps {
        state.jump.air_jumps_used = 0;
    }
    if tuning.wall.wall_refills_air_dashes {
        state.dash.air_dashes_used = 0;
    }
}

/// Gives a wall jump its sideways push, if a wall is in reach or was a moment ago.
pub fn try_push_off(tick: &mut Tick) -> bool {
    let Tick { state, tuning, world, delta, .. } = tick;
    if !tuning.wall.wall_jump_enabled {
        return false;
    }
    // As with the floor, the tick right after the touch is not yet part of the window.
    let recent = state
        .wall
        .last
        .filter(|(_, age)| age - *delta <= tuning.wall.wall_coyote_time + TIME_SLACK);
    let in_reach = [state.facing, state.facing.opposite()]
        .into_iter()
        .find(|&side| world.wall_within(side, tuning.wall.wall_jump_reach));
    let Some(side) = in_reach.or(recent.map(|(side, _)| side)) else {
        return false;
    };
    state.velocity.x = -side.sign() * tuning.wall.wall_jump_push;
    state.platform.carry = Vec2::ZERO;
    state.run.knocked = true;
    state.wall = Memory { steering_lock: tuning.wall.wall_jump_lock_time, ..Memory::default() };
    refill(state, tuning);
    tick.face(side.opposite());
    true
}
