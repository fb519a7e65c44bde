//! The memory of the buttons, and of a lock on the controls.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Memory {
    /// A bit for each button that was down on the last tick.
    pub down: u8,
    /// Seconds for which input is still ignored.
    pub lock: f32,
}
