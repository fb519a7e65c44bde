//! The fields of [`State`]: those that all moves share, then each move's memory.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::data::{self, with_moves};
use crate::move_state::MoveState;
use crate::side::Side;

/// Why the body is in the air, which decides what the jump button may do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Flight {
    #[default]
    Plain,
    /// A jump whose button is still down: it can be cut, and hangs at the apex.
    HeldJump,
    /// Still rising from an outside force, which no jump input may change.
    Launched,
}

macro_rules! define_state {
    ($($name:ident $settings:tt [$($memory:ident = $tag:literal)?] $modes:tt)+) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        pub struct State {
            pub(crate) tick: u32,
            pub(crate) velocity: Vec2,
            /// The move that owns the velocity, if any.
            pub(crate) owner: Option<MoveState>,
            pub(crate) flight: Flight,
            pub(crate) move_state: MoveState,
            pub(crate) facing: Side,
            pub(crate) touch: data::landing::Memory,
            pub(crate) input: data::input::Memory,
            $($(pub(crate) $name: data::$name::$memory,)?)+
        }
    };
}
with_moves!(define_state);

impl State {
    /// At rest on a floor. The default state is in the air.
    pub fn standing() -> Self {
        let mut state = Self::default();
        (state.touch.grounded, state.touch.reported_grounded) = (true, true);
        state
    }
}
