//! The settings and memory of wall slides and wall jumps.

use serde::{Deserialize, Serialize};

use crate::setting::settings;
use crate::side::Side;

settings! {
    /// Pushing into a wall slows the fall.
    wall_slide_enabled: bool = false, Walls, unlocks();
    /// Top speed of a wall slide.
    wall_slide_speed: f32 = 80.0, Walls, range(0.0, 500.0, 1.0, "px/s"), needs("wall_slide_enabled");
    /// Pushing into a wall holds the character still for this long before it slides. The floor and a
    /// wall jump give the time back, and holding down lets it slide at once. 0 turns this off.
    wall_cling_limit: f32 = 0.0, Walls, range(0.0, 5.0, 0.01, "s"), needs("wall_slide_enabled");
    /// Jump, in the air beside a wall, pushes off it.
    wall_jump_enabled: bool = false, Walls, unlocks();
    /// The height of a full wall jump. 0 makes it as high as any other jump.
    wall_jump_rise: f32 = 0.0, Walls, range(0.0, 400.0, 0.1, "px"), needs("wall_jump_enabled");
    /// The speed at which a wall jump leaves the wall.
    wall_jump_push: f32 = 300.0, Walls, range(0.0, 1000.0, 1.0, "px/s"), needs("wall_jump_enabled");
    /// How far from a wall a wall jump still works.
    wall_jump_reach: f32 = 3.0, Walls, range(0.0, 16.0, 0.1, "px"), needs("wall_jump_enabled");
    /// How long after leaving a wall a wall jump still works.
    wall_coyote_time: f32 = 0.1, Walls, range(0.0, 0.5, 0.001, "s"), needs("wall_jump_enabled");
    /// How long a wall jump keeps its push, whatever direction is held.
    wall_jump_lock_time: f32 = 0.15, Walls, range(0.0, 1.0, 0.001, "s"), needs("wall_jump_enabled");
    /// A wall slide or a wall jump gives back the air jumps, as a landing does.
    wall_refills_air_jumps: bool = false, Walls, needs("max_air_jumps"), unlocks();
    /// A wall slide or a wall jump gives back the air dashes, as a landing does.
    wall_refills_air_dashes: bool = false, Walls, needs("dash_enabled"), unlocks();
}

impl Settings {
    /// Whether a wall lets the character get higher than its jumps alone would.
    pub fn help_to_rise(&self) -> bool {
        self.wall_jump_enabled
            || (self.wall_slide_enabled
                && (self.wall_refills_air_jumps || self.wall_refills_air_dashes))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Memory {
    /// The wall last touched in the air, and the time since the move that touched it.
    pub last: Option<(Side, f32)>,
    /// The wall that the last move ended on.
    pub touching: Option<Side>,
    /// While this runs, a wall jump keeps its push whatever is held.
    pub steering_lock: f32,
    /// How much of `wall_cling_limit` has been used.
    pub clung: f32,
}
