//! The settings and memory of jumping.

use serde::{Deserialize, Serialize};

use crate::numbers::TIME_SLACK;
use crate::setting::settings;

settings! {
    /// The speed at which a jump starts. Either sign jumps up. `jump_height` sets it in pixels.
    jump_velocity: f32 = -400.0, Top, range(-1200.0, 0.0, 0.1, "px/s"), either_sign();
    /// How long after running off an edge a jump still works. 0 turns this off.
    coyote_time: f32 = 0.1, Top, range(0.0, 0.5, 0.001, "s");
    /// How long before landing a press still jumps. 0 turns this off.
    jump_buffer_time: f32 = 0.1, Top, range(0.0, 0.5, 0.001, "s");
    /// When jump is released early, the upward speed is multiplied by this. 1 makes every jump a
    /// full one.
    jump_cut: f32 = 0.5, Top, range(0.0, 1.0, 0.01, "×"), at_most(1.0);
    /// The least height of a jump, however soon jump is released. 0 leaves that to `jump_cut`.
    tap_jump_height: f32 = 0.0, Jump, range(0.0, 200.0, 0.1, "px");
    /// The height that is added to a jump from the floor at top speed. A slower run adds less.
    running_jump_bonus: f32 = 0.0, Jump, range(0.0, 200.0, 0.1, "px");
    /// Jumps that can be made in the air; 1 is a double jump. A floor, a ladder or a ledge refills
    /// them.
    max_air_jumps: u8 = 0, Jump, range(0.0, 5.0, 1.0, "jumps"), unlocks();
    /// The height of a jump made in the air. 0 makes it as high as any other.
    midair_jump_height: f32 = 0.0, Jump, range(0.0, 400.0, 0.1, "px"), needs("max_air_jumps");
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Memory {
    /// Time since the last tick on the floor; None once a jump or a launch has spent it.
    pub since_floor: Option<f32>,
    /// The age of a press that has neither jumped nor been explained.
    pub press: Option<f32>,
    pub air_jumps_used: u8,
    pub tap_queued: bool,
    /// How far the cut may lower the square of the speed, and still reach `tap_jump_height`.
    pub spare: Option<f32>,
}

impl Memory {
    pub fn is_pending(&self) -> bool {
        self.tap_queued || self.press.is_some()
    }

    pub fn is_wanted(&self, settings: &Settings) -> bool {
        self.press.is_some_and(|age| age <= settings.jump_buffer_time + TIME_SLACK)
    }

    pub fn floor_is_recent(&self, settings: &Settings) -> bool {
        self.since_floor.is_some_and(|time| time <= settings.coyote_time + TIME_SLACK)
    }
}
