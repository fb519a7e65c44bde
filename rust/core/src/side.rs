//! Left and right.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Side {
    Left = -1,
    #[default]
    Right = 1,
}

impl Side {
    pub fn of(x: f32) -> Option<Self> {
        (x != 0.0).then_some(if x < 0.0 { Self::Left } else { Self::Right })
    }

    pub fn sign(self) -> f32 {
        f32::from(self as i8)
    }

    pub fn opposite(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }
}
