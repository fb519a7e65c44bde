//! What a move that owns the velocity answers to the others. There is only ever one such move, so
//! moves cannot fight, and none needs to know another by name.

use glam::BVec2;

use crate::moves::{self, with_moves};
use crate::state::{MoveState, State};
use crate::step::{Plan, Tick};
use crate::tuning::Tuning;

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
    /// False ends it at once.
    pub is_on: fn(&Tick) -> bool,
    pub advance: fn(&mut Tick),
    /// After the body has moved. The vector says which axes were blocked.
    pub finish: fn(&mut State, &Tuning, &Plan, BVec2),
    /// Clears what it remembered, however it ended.
    pub leave: fn(&mut State),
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
        is_on: |_| true,
        advance: |_| {},
        finish: |_, _, _, _| {},
        leave: |_| {},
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

    pub fn of(shown_as: Option<MoveState>) -> &'static Self {
        MODES.iter().find(|mode| mode.shown_as == shown_as).unwrap_or(&Self::FREE)
    }
}

macro_rules! define_modes {
    ($($name:ident $settings:tt $memory:tt [$($mode:ident)*])+) => {
        static MODES: &[Mode] = &[Mode::FREE, $($(moves::$name::$mode,)*)+];
    };
}
with_moves!(define_modes);
