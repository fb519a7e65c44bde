//! The memory of a moving floor.

use glam::Vec2;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Memory {
    pub floor_velocity: Vec2,
    /// What leaving the floor now would add.
    pub given: Vec2,
    /// The part of the velocity that came from the floor. Friction and the jump cut leave it alone.
    pub carry: Vec2,
}
