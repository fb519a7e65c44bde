//! The mode of a move of the game's own.

use crate::mode::Mode;
use crate::move_state::MoveState;

pub const OWN: Mode = Mode::shown_as(MoveState::Custom);
