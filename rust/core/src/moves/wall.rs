//! Sliding down walls and jumping off them.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::state::{Mode, Side, State, TIME_SLACK};
use crate::step::Tick;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Memory {
    /// The wall last touched in the air, and the time since the move that touched it.
    pub last: Option<(Side, f32)>,
    /// The wall that the last move ended on.
    touching: Option<Side>,
    /// While this runs, a wall jump keeps its push whatever is held.
    pub steering_lock: f32,
}

impl Memory {
    pub fn touching(&self) -> Option<Side> {
        self.touching
    }
}

pub fn remember(state: &mut State, wall: Option<Side>) {
    if state.grounded {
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
    tick.state
        .wall
        .touching
        .filter(|&side| tick.state.velocity.y <= 0.0 && tick.intent.toward(side))
}

pub fn slide(tick: &mut Tick) {
    tick.plan.wall_sliding = tick.tuning.wall_slide_enabled && pressed_against(tick).is_some();
}

/// Gives a wall jump its sideways push, if a wall is in reach or was a moment ago.
pub fn try_push_off(tick: &mut Tick) -> bool {
    let Tick { state, tuning, world, delta, .. } = tick;
    if !tuning.wall_jump_enabled || state.mode != Mode::Free {
        return false;
    }
    // As with the floor, the tick right after the touch is not yet part of the window.
    let recent =
        state.wall.last.filter(|(_, age)| age - *delta <= tuning.wall_coyote_time + TIME_SLACK);
    let in_reach = [state.facing, state.facing.opposite()]
        .into_iter()
        .find(|&side| world.wall_within(side, tuning.wall_jump_reach));
    let Some(side) = in_reach.or(recent.map(|(side, _)| side)) else {
        return false;
    };
    state.velocity.x = -side.sign() * tuning.wall_jump_push;
    state.platform.carry = Vec2::ZERO;
    state.knocked = true;
    state.wall = Memory { steering_lock: tuning.wall_jump_lock_time, ..Memory::default() };
    tick.face(side.opposite());
    true
}
