//! The settings, memory and mode of the dash.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::mode::Mode;
use crate::move_state::MoveState;
use crate::setting::{choice, settings};

choice!(DashDirections { Sideways = "Sideways", EightWay = "Eight Way" });

settings! {
    /// The dash action makes a burst of speed that ignores gravity.
    dash_enabled: bool = false, Dash, in_both_views(), unlocks();
    /// Where a dash may go; a `DASH_*` constant. In top-down motion it goes eight ways.
    dash_directions: DashDirections = DashDirections::Sideways, Dash, needs("dash_enabled"), unlocks();
    /// How far a dash goes.
    dash_distance: f32 = 96.0, Dash, range(0.0, 500.0, 1.0, "px"), needs("dash_enabled"), in_both_views();
    /// How long a dash takes.
    dash_duration: f32 = 0.15, Dash, range(0.001, 1.0, 0.001, "s"), needs("dash_enabled"), in_both_views();
    /// The wait from the end of one dash to the next.
    dash_cooldown: f32 = 0.3, Dash, range(0.0, 3.0, 0.001, "s"), needs("dash_enabled"), in_both_views();
    /// Dashes that can be started in the air. A floor, a ladder or a ledge refills them.
    max_air_dashes: u8 = 1, Dash, range(0.0, 5.0, 1.0, "dashes"), needs("dash_enabled"), unlocks();
    /// Jump, during a dash along the floor, jumps at once and keeps the dash's speed. When off, the
    /// jump waits for the dash's end.
    dash_jump_keeps_speed: bool = false, Dash, needs("dash_enabled"), unlocks();
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Memory {
    pub air_dashes_used: u8,
    pub cooldown: f32,
    pub time_left: f32,
    pub direction: Vec2,
}

impl Memory {
    pub fn is_ready(&self) -> bool {
        self.cooldown == 0.0
    }
}

pub const DASH: Mode = Mode { busy: true, bursts: true, ..Mode::shown_as(MoveState::Dash) };
