//! Letting a dropping body through one-way platforms that its feet are already below.

use godot::classes::PhysicsServer2D;
use godot::prelude::*;
use rust_platformer_core::Vec2;

use super::sweep::Sweeper;
use super::{shapes, surface};

/// The most platforms that are passed at once.
const MOST: usize = 4;

/// Collision exceptions that last until this is dropped. Without them a round foot would catch on
/// the next platform along, and a deep margin or a fast lift would push the body back up.
pub struct Passing {
    body: Rid,
    platforms: Vec<Rid>,
}

impl Passing {
    pub fn platforms_above_feet(sweeper: Sweeper, from: Vec2, motion: Vec2) -> Self {
        let body = sweeper.body.get_rid();
        let feet = from.y
            + shapes::bounds(sweeper.body, sweeper.frame).feet.y
            + sweeper.body.get_safe_margin();
        let pass_next = || {
            let hit = sweeper.touch(from, motion)?;
            let platform = (sweeper.height_of(&hit) > feet
                && surface::is_wholly_one_way(&hit.collision))
            .then(|| hit.collision.get_collider_rid())?;
            PhysicsServer2D::singleton().body_add_collision_exception(body, platform);
            Some(platform)
        };
        Self { body, platforms: std::iter::from_fn(pass_next).take(MOST).collect() }
    }
}

impl Drop for Passing {
    fn drop(&mut self) {
        for &platform in &self.platforms {
            PhysicsServer2D::singleton().body_remove_collision_exception(self.body, platform);
        }
    }
}
