//! How a piece of a level acts on the body.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    Solid,
    OneWay,
    /// Over a solid piece that has a traction or a bounce, is slick, or is a conveyor.
    Surface,
    Hazard,
    Ladder,
    /// Wind or a spring.
    Force,
    /// Any other zone, which only a game's own move reads.
    Named,
}

impl Kind {
    pub fn is_ground(self) -> bool {
        matches!(self, Self::Solid | Self::OneWay)
    }

    /// Such a zone does nothing to a body that only passes through it.
    pub fn is_passive(self) -> bool {
        matches!(self, Self::Ladder | Self::Named)
    }
}
