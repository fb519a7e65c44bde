//! Sliding down walls and jumping off them.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::setting::settings;
use crate::state::{MoveState, Side, State, TIME_SLACK};
use crate::step::Tick;

settings! {
    /// Pushing into a wall slows the fall.
    wall_slide_enabled: bool = false, Walls, unlocks();
    /// Top speed of a wall slide.
    wall_slide_speed: f32 = 80.0, Walls, range(0.0, 500.0, 1.0, "px/s"), needs("wall_slide_enabled");
    /// Jump, in the air beside a wall, pushes off it.
    wall_jump_enabled: bool = false, Walls, unlocks();
    /// The speed away from the wall. The upward speed is that of any jump.
    wall_jump_push: f32 = 300.0, Walls, range(0.0, 1000.0, 1.0, "px/s"), needs("wall_jump_enabled");
    /// How far from a wall a wall jump still works.
    wall_jump_reach: f32 = 3.0, Walls, range(0.0, 16.0, 0.1, "px"), needs("wall_jump_enabled");
    /// How long after leaving a wall a wall jump still works.
    wall_coyote_time: f32 = 0.1, Walls, range(0.0, 0.5, 0.001, "s"), needs("wall_jump_enabled");
    /// How long a wall jump keeps its push, whatever direction is held.
    wall_jump_lock_time: f32 = 0.15, Walls, range(0.0, 1.0, 0.001, "s"), needs("wall_jump_enabled");
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Memory {
    /// The wall last touched in the air, and the time since the move that touched it.
    pub last: Option<(Side, f32)>,
    /// The wall that the last move ended on.
    pub touching: Option<Side>,
    /// While this runs, a wall jump keeps its push whatever is held.
    pub steering_lock: f32,
}

impl State {
    /// The wall that the body touches in the air.
    pub fn wall_touched(&self) -> Option<Side> {
        self.wall.touching
    }
}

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
    tick.face(side.opposite());
    true
}
