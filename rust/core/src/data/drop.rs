//! The settings and memory of dropping through one-way platforms.

use serde::{Deserialize, Serialize};

use crate::setting::{choice, settings};

choice!(DropInput { DownAndJump = "Down and Jump", Down = "Down", None = "None" });

settings! {
    /// What drops the character through a one-way platform; a `DROP_*` constant.
    drop_through_input: DropInput = DropInput::DownAndJump, Terrain, unlocks();
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Memory {
    pub queued: bool,
    /// Seconds for which the platform still may not catch the body again.
    pub passing: f32,
}

impl Memory {
    pub fn is_queued(&self) -> bool {
        self.queued
    }
}
