//! The settings and memory of wall slides and wall jumps.

use serde::{Deserialize, Serialize};

use crate::setting::settings;
use crate::side::Side;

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
