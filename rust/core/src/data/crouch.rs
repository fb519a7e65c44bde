//! The settings and memory of crouching.

use serde::{Deserialize, Serialize};

use crate::setting::settings;

settings! {
    /// Down, on the floor, shrinks the collider. The character stands up again where there is room.
    crouch_enabled: bool = false, Crouch, unlocks();
    /// The height of the crouched collider.
    crouch_height: f32 = 15.0, Crouch, range(1.0, 128.0, 0.1, "px"), needs("crouch_enabled");
    /// Top speed while crouched.
    crouch_speed: f32 = 100.0, Crouch, range(0.0, 500.0, 1.0, "px/s"), needs("crouch_enabled");
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Memory {
    pub crouched: bool,
    /// The height that a game's own move asked for, kept until there is room to stand.
    pub own_height: Option<f32>,
}
