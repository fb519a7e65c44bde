//! What a route leads to.

use rust_platformer_core::Vec2;
use serde::{Deserialize, Serialize};

use crate::geometry::Aabb;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Target {
    /// What the body has to touch.
    pub area: Aabb,
    /// For a place to stand: the height of the body's origin there. To brush it from below, as
    /// through a platform, is not to reach it.
    pub standing_at: Option<f32>,
}

impl Target {
    pub fn touching(area: Aabb) -> Self {
        Self { area, standing_at: None }
    }

    pub fn standing(position: Vec2) -> Self {
        Self { area: Aabb::at(position), standing_at: Some(position.y) }
    }

    /// Where the origin of `body` is while it is there.
    pub(crate) fn origins(&self, body: Aabb, error: f32) -> Aabb {
        let mut origins = self.area.touched_by(body).grown(error);
        origins.low.y = self.standing_at.map_or(origins.low.y, |height| height - error);
        origins
    }
}
