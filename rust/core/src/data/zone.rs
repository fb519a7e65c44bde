//! The settings and memory of wind, springs and hazards.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::setting::settings;

settings! {
    /// Areas and tiles marked `wind`, `launch_height` or `hazard` act on the character. It costs a
    /// query on each tick.
    zones_enabled: bool = false, Terrain, in_both_views(), unlocks();
}

/// Of the zones in which the last move ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Memory {
    pub in_hazard: bool,
    pub on_spring: bool,
    pub wind: Vec2,
}

impl Memory {
    pub fn is_calm(&self) -> bool {
        self.wind == Vec2::ZERO && !self.on_spring
    }
}
