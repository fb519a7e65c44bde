//! The memory of a fall, which limits the bounce after it.

use serde::{Deserialize, Serialize};

use crate::numbers::LARGEST_NUMBER;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Memory {
    /// The square of the speed that the fall so far would have under a rise's gravity.
    pub earned: f32,
}

impl Memory {
    /// A push from outside, such as a slam, is the game's own energy and is thrown back too.
    pub fn count_push(&mut self, old_speed: f32, new_speed: f32) {
        self.earn(new_speed.min(0.0).powi(2) - old_speed.min(0.0).powi(2));
    }

    pub fn earn(&mut self, gain: f32) {
        self.earned = (self.earned + gain).clamp(0.0, LARGEST_NUMBER.powi(2));
    }
}
