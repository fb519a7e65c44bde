//! The engine's memory of the floor, which has no setter and so must be acted out.

use godot::classes::physics_server_2d::BodyMode;
use godot::prelude::*;
use rust_platformer_core::Vec2;

use super::body::{Body, put, translate};
use super::borrow;
use crate::support::frame::Frame;
use crate::support::threads::physics_server;
use crate::world::shapes;

/// How far a floor may have sunk since the last tick and still be found, in pixels.
pub const FLOOR_REACH: f32 = 32.0;
/// Any surface that is flatter than a wall, in radians.
const ANY_SLOPE: f32 = 1.55;
/// A body that is this many pixels smaller is clear of what it was pressed against.
const SHRINKAGE: f32 = 1.0;

/// Makes a move of no length that can touch nothing.
pub fn forget_contacts(body: &mut Body) {
    let _borrowed = (
        borrow::place(body),
        borrow::velocity(body, Vector2::ZERO),
        borrow::collision_mask(body, 0),
        borrow::no_floor_carry(body),
        borrow::no_wall_carry(body),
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

/// Makes `is_on_floor()` true on whatever is within `reach` under the body, and leaves the body where
/// it is. That may be one side of a wedge, which the engine calls a wall.
pub fn remember_floor(body: &mut Body, frame: Frame, reach: f32) {
    if body.is_on_floor() {
        return;
    }
    let _borrowed = (
        borrow::place(body),
        borrow::floor_max_angle(body, body.get_floor_max_angle().max(ANY_SLOPE)),
    );
    snap(body, reach);
    if body.is_on_floor() {
        return;
    }
    // A snap sees only the deepest contact, which may be a ceiling or a wall. A smaller body that
    // starts a little higher touches neither, and is above a one-way floor that has risen.
    let bounds = shapes::bounds(body, frame);
    let share = (SHRINKAGE / bounds.size.min_element()).min(0.5);
    let lift = Vec2::Y * share * bounds.size.y / 2.0;
    let start = body.get_global_position() + frame.to_world(bounds.feet * share + lift);
    let _smaller = borrow::scale(body, Vector2::splat(1.0 - share));
    // Right on a seam between two pieces of floor, the engine's normal can point anywhere.
    for aside in [0.0, 0.25, -0.25, 0.5, -0.5] {
        put(body, start + frame.right() * aside * SHRINKAGE);
        snap(body, reach + lift.y + aside.abs() * SHRINKAGE);
        if body.is_on_floor() {
            return;
        }
    }
}

/// Makes `is_on_floor()` true whatever is round the body, with a floor that exists only for that. After
/// a rewind, the real one may have moved on, and another body may be in the way.
pub fn pretend_floor(body: &mut Body, frame: Frame) {
    const LAYER: u32 = 1 << 31;
    if body.is_on_floor() {
        return;
    }
    let (mut server, bounds) = (physics_server(), shapes::bounds(body, frame));
    let (floor, shape) = (server.body_create(), server.rectangle_shape_create());
    let half = bounds.size.max_element();
    let middle = body.get_global_position() + frame.to_world(bounds.feet - Vec2::Y * (half + 0.5));
    server.shape_set_data(shape, &Vector2::splat(half).to_variant());
    server.body_set_mode(floor, BodyMode::STATIC);
    server.body_set_collision_layer(floor, LAYER);
    let place = Transform2D::from_cols(frame.right(), -frame.up, middle);
    server.body_add_shape_ex(floor, shape).transform(place).done();
    let space = server.body_get_space(body.get_rid());
    server.body_set_space(floor, space);
    let _borrowed = (borrow::place(body), borrow::collision_mask(body, LAYER));
    snap(body, FLOOR_REACH);
    server.free_rid(floor);
    server.free_rid(shape);
}

/// Moves the body off whatever it touched.
pub fn shift(body: &mut Body, offset: Vector2) {
    translate(body, offset);
    forget_contacts(body);
}
