//! The engine's memory of floors and platforms, which has no setter and so must be acted out.

use godot::classes::PhysicsServer2D;
use godot::prelude::*;
use rust_platformer_core::Vec2;

use super::sweep::{Hit, Sweeper};
use super::{Body, borrow};
use crate::threads::physics_is_readable;

/// How far a floor may have sunk since the last tick and still be found, in pixels.
pub const FLOOR_REACH: f32 = 32.0;
/// Any surface flatter than a wall, in radians.
const ANY_SLOPE: f32 = 1.55;

/// The velocity at which `floor` carries the body. None after a tick of no length, when the engine
/// gives every moving body a velocity of 0 / 0.
pub fn carrying_velocity(sweeper: Sweeper, floor: &Hit) -> Option<Vec2> {
    let (mut server, body) = (PhysicsServer2D::singleton(), sweeper.body);
    if server.body_get_collision_layer(floor.rid) & body.get_platform_floor_layers() == 0 {
        return Some(Vec2::ZERO);
    }
    let state = physics_is_readable().then(|| server.body_get_direct_state(floor.rid)).flatten();
    let now = state.map(|state| {
        state.get_velocity_at_local_position(
            body.get_global_position() - state.get_transform().origin,
        )
    });
    Some(now.map_or(floor.velocity, |now| sweeper.frame.to_local(now)))
        .filter(|now| now.is_finite())
}

/// A move of no length that can touch nothing.
pub fn forget_contacts(body: &mut Body) {
    let _borrowed = (
        borrow::place(body),
        borrow::velocity(body, Vector2::ZERO),
        borrow::no_collisions(body),
        borrow::no_platform_carry(body),
    );
    body.move_and_slide();
}

pub fn snap(body: &mut Body, reach: f32) {
    let _borrowed = (borrow::snap_length(body, reach), borrow::exact_one_ways(body, reach));
    snap_as_set(body);
}

pub fn snap_as_set(body: &mut Body) {
    let _quiet = borrow::quiet_server();
    body.apply_floor_snap();
}

/// Makes `is_on_floor` true on whatever holds the body up, even between two steep walls.
pub fn stand_on_any_slope(body: &mut Body, reach: f32) {
    let _any = borrow::floor_max_angle(body, body.get_floor_max_angle().max(ANY_SLOPE));
    snap(body, reach);
}

/// As above, for a body whose ceiling hides its floor. It takes the answer of `Sweeper::ducking`.
pub fn stand_ducked(body: &mut Body, (scale, offset): (Vector2, Vector2)) {
    let _here = borrow::place(body);
    translate(body, offset);
    let _ducked = borrow::scale(body, scale);
    stand_on_any_slope(body, 1.0);
}

/// Makes `is_on_floor` true and leaves the body where it is, though a moving floor may have sunk
/// away from it, or have risen past a one-way platform's margin by up to `rise`.
pub fn remember_floor(body: &mut Body, rise: Vector2) {
    let _here = borrow::place(body);
    stand_on_any_slope(body, FLOOR_REACH);
    if !body.is_on_floor() {
        translate(body, rise);
        stand_on_any_slope(body, FLOOR_REACH);
    }
}

/// Moves the body off whatever it touched.
pub fn shift(body: &mut Body, offset: Vector2) {
    translate(body, offset);
    forget_contacts(body);
}

pub fn translate(body: &mut Body, offset: Vector2) {
    put(body, body.get_global_position() + offset);
}

/// Setting the position instead would rebuild the basis from angles, and round it.
pub fn put(body: &mut Body, origin: Vector2) {
    let transform = Transform2D { origin, ..body.get_global_transform() };
    body.set_global_transform(transform);
}
