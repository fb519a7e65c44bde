//! A moment on a span from which moves are tried, and how the body gets to it.

use std::rc::Rc;

use rust_platformer_core::Snapshot;

use crate::keys::Inputs;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stance {
    /// `outward` is the way off the span at one of its ends, and else 0.
    Resting {
        outward: f32,
    },
    Running,
    /// On the last tick before the ground ends, or in coyote time after that.
    AtBrink,
    /// At the end of a leap from there, on a wall or in a game's own move.
    Caught,
}

pub struct Takeoff {
    pub stance: Stance,
    pub rest: Rc<Snapshot>,
    /// What leads from `rest` to `moment`.
    pub run_up: Inputs,
    pub moment: Rc<Snapshot>,
    /// The run-up has glanced off a corner.
    pub has_glanced: bool,
}
