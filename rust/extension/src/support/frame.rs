//! Between the engine's coordinates and the character's own, where x is right and y is up.

use godot::prelude::*;
use rust_platformer_core::Vec2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    pub up: Vector2,
}

impl Frame {
    pub fn right(self) -> Vector2 {
        Vector2::new(-self.up.y, self.up.x)
    }

    pub fn to_local(self, vector: Vector2) -> Vec2 {
        Vec2::new(vector.dot(self.right()), vector.dot(self.up))
    }

    pub fn to_world(self, vector: Vec2) -> Vector2 {
        // Adding zero turns -0 into 0, which scripts would otherwise print.
        self.right() * vector.x + self.up * vector.y + Vector2::ZERO
    }
}

impl Default for Frame {
    fn default() -> Self {
        Self { up: Vector2::UP }
    }
}
