//! The memory of a launch.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Memory {
    /// What gravity has left of a protected launch.
    pub speed_left: f32,
}
