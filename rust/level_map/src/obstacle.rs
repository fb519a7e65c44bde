//! Something in a level that a body may meet.

use rust_platformer_core::Vec2;

use crate::geometry::Aabb;
use crate::kind::Kind;

/// One piece, or a row of boxes of one kind.
#[derive(Clone, Copy, Debug)]
pub struct Obstacle {
    pub bounds: Aabb,
    pub kind: Kind,
    /// How far it has moved on the tick in question.
    pub step: Vec2,
    /// The number of its outline. It has none when it is just its `bounds`.
    pub outline: Option<u32>,
}

impl Obstacle {
    pub fn moving(bounds: Aabb, kind: Kind, step: Vec2) -> Self {
        Self { bounds, kind, step, outline: None }
    }

    pub fn is_box(&self) -> bool {
        self.outline.is_none()
    }
}
