//! The engine's memory of the floor, which has no setter and so must be acted out.

use godot::prelude::*;
use rust_platformer_core::Vec2;

use super::body::{Body, put, translate};
use super::borrow;
use crate::support::frame::Frame;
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
        borrow::no_collisions(body),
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

/// Moves the body off whatever it touched.
pub fn shift(body: &mut Body, offset: Vector2) {
    translate(body, offset);
    forget_contacts(body);
}
