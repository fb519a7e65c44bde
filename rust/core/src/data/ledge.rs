//! The settings, memory and modes of hanging from a ledge and pulling up.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::mode::Mode;
use crate::move_state::MoveState;
use crate::setting::settings;

settings! {
    /// Falling past a ledge while pushing toward it grabs it. Up pulls the character up, jump
    /// jumps, and down or away lets go.
    ledge_grab_enabled: bool = false, Climbing, unlocks();
    /// How long a pull-up takes.
    ledge_climb_time: f32 = 0.3, Climbing, range(0.001, 2.0, 0.001, "s"), needs("ledge_grab_enabled");
}

/// Of a pull-up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Memory {
    pub path_left: Vec2,
    pub speed: f32,
}

pub const HANG: Mode = Mode {
    grips: true,
    allows_jump: true,
    allows_dash: true,
    ..Mode::shown_as(MoveState::LedgeHang)
};

pub const PULL_UP: Mode = Mode { busy: true, grips: true, ..Mode::shown_as(MoveState::LedgeClimb) };
