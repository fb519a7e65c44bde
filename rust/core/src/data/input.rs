//! The memory of the buttons, and of a lock on the controls.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Memory {
    /// A bit for each button that was down on the last tick.
    pub down: u8,
    /// Seconds for which input is still ignored.
    pub lock: f32,
    /// Seconds for which a hit-stop still holds the character.
    pub frozen: f32,
    /// A bit for each button that was pressed during the hit-stop.
    pub kept: u8,
}
