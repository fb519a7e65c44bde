//! The memory of the floor and the ceiling that the body touches.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Memory {
    pub grounded: bool,
    /// What the last `Landed` or `LeftFloor` said, so that the two always alternate.
    pub reported_grounded: bool,
    pub under_ceiling: bool,
    pub crushed: bool,
}
