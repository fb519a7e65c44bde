//! The engine's memory of floors and platforms, which has no setter and so must be re-enacted.

use godot::classes::{PhysicsServer2D, PhysicsTestMotionParameters2D, PhysicsTestMotionResult2D};
use godot::prelude::*;
use rust_platformer_core::Vec2;

use super::Body;
use super::sweep::Sweeper;
use crate::frame::Frame;

/// How far a floor may have sunk since the last tick and still be found, in pixels.
pub const FLOOR_REACH: f32 = 32.0;
/// Any surface flatter than a wall, in radians.
const ANY_SLOPE: f32 = 1.55;

/// What the engine should remember of the floor.
#[derive(Clone, Copy)]
pub struct Footing {
    pub frame: Frame,
    pub grounded: bool,
    pub floor_velocity: Vec2,
}

impl Footing {
    /// Leaves the body where it is.
    pub fn rebuild(self, body: &mut Body) {
        forget_contacts(body);
        if self.grounded {
            let transform = body.get_transform();
            stand_on_any_slope(body, FLOOR_REACH);
            body.set_transform(transform);
        }
    }

    /// Also follows the floor for `delta`, where the engine would use its own tick length.
    pub fn rebuild_and_ride(self, body: &mut Body, delta: f32) {
        self.rebuild(body);
        if body.get_platform_velocity() == Vector2::ZERO {
            return;
        }
        let Some(floor) = (Sweeper { body, frame: self.frame }).floor(FLOOR_REACH) else {
            return;
        };
        let platform = floor.collision.get_collider_rid();
        // After a tick of no length, the engine gives every moving body a velocity of 0 / 0.
        let velocity =
            Some(carrying_velocity(body, platform)).filter(|velocity| velocity.is_finite());
        let velocity = velocity.unwrap_or(self.frame.to_world(self.floor_velocity));

        let mut ride = PhysicsTestMotionParameters2D::new_gd();
        ride.set_from(body.get_global_transform());
        ride.set_motion(velocity * delta);
        ride.set_margin(body.get_safe_margin());
        ride.set_exclude_bodies(&array![platform]);
        let result = PhysicsTestMotionResult2D::new_gd();
        PhysicsServer2D::singleton()
            .body_test_motion_ex(body.get_rid(), &ride)
            .result(&result)
            .done();
        translate(body, result.get_travel());
    }
}

/// The velocity at which `platform` carries the body.
pub fn carrying_velocity(body: &Body, platform: Rid) -> Vector2 {
    let mut server = PhysicsServer2D::singleton();
    match server.body_get_direct_state(platform) {
        Some(state)
            if server.body_get_collision_layer(platform) & body.get_platform_floor_layers()
                != 0 =>
        {
            state.get_velocity_at_local_position(
                body.get_global_position() - state.get_transform().origin,
            )
        }
        _ => Vector2::ZERO,
    }
}

/// A move of no length that can touch nothing.
pub fn forget_contacts(body: &mut Body) {
    let (transform, velocity, mask) =
        (body.get_transform(), body.get_velocity(), body.get_collision_mask());
    body.set_collision_mask(0);
    body.set_velocity(Vector2::ZERO);
    without_platform_carry(body, |body| body.move_and_slide());
    body.set_collision_mask(mask);
    body.set_velocity(velocity);
    body.set_transform(transform);
}

pub fn without_platform_carry<T>(body: &mut Body, action: impl FnOnce(&mut Body) -> T) -> T {
    let (floors, walls) = (body.get_platform_floor_layers(), body.get_platform_wall_layers());
    body.set_platform_floor_layers(0);
    body.set_platform_wall_layers(0);
    let result = action(body);
    body.set_platform_floor_layers(floors);
    body.set_platform_wall_layers(walls);
    result
}

pub fn with_snap_length<T>(body: &mut Body, length: f32, action: impl FnOnce(&mut Body) -> T) -> T {
    let usual = body.get_floor_snap_length();
    body.set_floor_snap_length(length);
    let result = action(body);
    body.set_floor_snap_length(usual);
    result
}

pub fn snap(body: &mut Body, reach: f32) {
    with_snap_length(body, reach, |body| {
        super::sweep::with_exact_one_ways(&body.clone(), reach, || body.apply_floor_snap());
    });
}

/// Makes `is_on_floor` true on whatever holds the body up, even between two steep walls.
pub fn stand_on_any_slope(body: &mut Body, reach: f32) {
    let usual = body.get_floor_max_angle();
    body.set_floor_max_angle(usual.max(ANY_SLOPE));
    snap(body, reach);
    body.set_floor_max_angle(usual);
}

/// Moves the body off whatever it touched.
pub fn shift(body: &mut Body, offset: Vector2) {
    translate(body, offset);
    forget_contacts(body);
}

/// Setting the position instead would rebuild the basis from angles, and round it.
pub fn translate(body: &mut Body, offset: Vector2) {
    let transform = body.get_global_transform().translated(offset);
    body.set_global_transform(transform);
}
