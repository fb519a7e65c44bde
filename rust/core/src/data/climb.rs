//! The settings, memory and mode of climbing a ladder.

use serde::{Deserialize, Serialize};

use crate::mode::Mode;
use crate::move_state::MoveState;
use crate::setting::settings;

settings! {
    /// Up and down climb an Area2D whose `climbable` metadata is true, or tiles whose `climbable`
    /// custom data is.
    climb_enabled: bool = false, Climbing, unlocks();
    /// Speed on a ladder.
    climb_speed: f32 = 120.0, Climbing, range(0.0, 500.0, 1.0, "px/s"), needs("climb_enabled");
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Memory {
    /// Seconds until a ladder or a ledge can be grabbed again.
    pub grab_wait: f32,
    /// How far the body has yet to be drawn toward the ladder's middle.
    pub to_centre: f32,
}

impl Memory {
    pub fn is_ready(&self) -> bool {
        self.grab_wait == 0.0
    }
}

pub const CLIMB: Mode = Mode {
    steers: true,
    grips: true,
    allows_jump: true,
    allows_dash: true,
    ..Mode::shown_as(MoveState::Climb)
};
