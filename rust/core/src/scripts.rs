//! How a tick reaches the moves of the game's own.

use crate::data::own::OWN;
use crate::input::Intent;
use crate::mode::Mode;
use crate::state::State;

/// The game's moves. A script may change anything, so each call is given the whole state. An answer
/// of None says that it put the body somewhere else, and the tick ends there.
pub trait Scripts {
    /// Lets one of them start. Returns what the one that is then in progress leaves running.
    fn try_start(&mut self, state: &mut State, intent: &Intent) -> Option<OwnMove>;

    /// Has the move in progress set the velocity, or finish.
    fn advance(&mut self, state: &mut State) -> Option<OwnMove>;

    /// If a move that runs alongside the others roots the character on the floor, what that allows.
    fn root(&self) -> Option<OwnMove> {
        None
    }
}

pub struct NoScripts;

impl Scripts for NoScripts {
    fn try_start(&mut self, state: &mut State, _: &Intent) -> Option<OwnMove> {
        state.end_own_move();
        Some(OwnMove::default())
    }

    fn advance(&mut self, _: &mut State) -> Option<OwnMove> {
        Some(OwnMove::default())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct OwnMove {
    pub keeps_gravity: bool,
    pub keeps_steering: bool,
    pub keeps_jumping: bool,
    pub yields_to_dash: bool,
    pub yields_to_grabs: bool,
    /// 0 leaves the collider as it is.
    pub collider_height: f32,
}

impl OwnMove {
    pub(crate) fn as_mode(self) -> Mode {
        Mode {
            steers: self.keeps_steering,
            allows_jump: self.keeps_jumping,
            allows_dash: self.yields_to_dash,
            allows_grab: self.yields_to_grabs,
            ..OWN
        }
    }
}
