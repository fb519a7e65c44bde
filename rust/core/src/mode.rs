//! What a move that owns the velocity answers to the others. There is only ever one such move, so
//! moves cannot fight, and none needs to know another by name.

use crate::move_state::MoveState;

#[derive(Clone, Copy)]
pub(crate) struct Mode {
    /// None while the body is free.
    pub shown_as: Option<MoveState>,
    /// It runs to its end. A press of jump waits for that, and a game's own move does too.
    pub busy: bool,
    /// The body turns to face the input.
    pub steers: bool,
    /// The body holds on to something, which a jump lets go of and wind does not move.
    pub grips: bool,
    /// Its speed is not kept by what ends it.
    pub bursts: bool,
    pub allows_jump: bool,
    pub allows_dash: bool,
    pub allows_grab: bool,
}

impl Mode {
    pub const FREE: Self = Self {
        shown_as: None,
        busy: false,
        steers: true,
        grips: false,
        bursts: false,
        allows_jump: true,
        allows_dash: true,
        allows_grab: true,
    };

    /// A mode that allows nothing, for a move to start from.
    pub const fn shown_as(state: MoveState) -> Self {
        Self {
            shown_as: Some(state),
            steers: false,
            allows_jump: false,
            allows_dash: false,
            allows_grab: false,
            ..Self::FREE
        }
    }
}
