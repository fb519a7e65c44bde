//! What a character is shown to be doing.

use serde::{Deserialize, Serialize};

/// The discriminants are the node's `STATE_*` constants.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum MoveState {
    #[default]
    Idle = 0,
    Run = 1,
    Jump = 2,
    Fall = 3,
    WallSlide = 4,
    Dash = 5,
    Crouch = 6,
    Climb = 7,
    LedgeHang = 8,
    LedgeClimb = 9,
    Custom = 10,
}
