//! From a game's points and nodes to the map's places and targets.

use godot::classes::{CollisionObject2D, KinematicCollision2D};
use godot::prelude::*;
use rust_platformer_core::Vec2;
use rust_platformer_level_map::{Aabb, Map, SpanId, Target};

use crate::physics::body::Body;
use crate::support::frame::Frame;
use crate::world::shapes::{self, corners};

/// A point stands when the ground is no further than this under the feet, in pixels, and no further
/// than `SUNK` above them.
const HOVERING: f32 = 3.0;
const SUNK: f32 = 1.5;

/// Where `body` would stand, if `point` is such a place.
pub fn standing_place(body: &Body, point: Vector2) -> Option<Vec2> {
    let frame = Frame { up: body.get_up_direction() };
    let from = Transform2D { origin: point + frame.up * SUNK, ..body.get_global_transform() };
    let hit = KinematicCollision2D::new_gd();
    let motion = frame.up * -(SUNK + HOVERING);
    let mut body = body.clone();
    let stands = body.test_move_ex(from, motion).collision(&hit).done()
        && hit.get_normal().dot(frame.up) >= body.get_floor_max_angle().cos() - 0.01
        && hit.get_travel().dot(frame.up) <= 0.1;
    stands.then(|| frame.to_local(from.origin + hit.get_travel()))
}

/// What `body` would stand on, `offset` from where it is.
pub fn floor_at(body: &Body, offset: Vector2) -> Option<Gd<Node2D>> {
    let (from, down) = (body.get_global_transform().translated(offset), -body.get_up_direction());
    let hit = KinematicCollision2D::new_gd();
    let touches = body.clone().test_move_ex(from, down * HOVERING).collision(&hit).done();
    touches.then(|| hit.get_collider()?.try_cast().ok())?
}

pub fn of_point(body: &Body, point: Vector2) -> Target {
    let in_frame = Frame { up: body.get_up_direction() }.to_local(point);
    // Under a low roof the test above pushes a standing body aside, so the point itself counts too.
    let standing = standing_place(body, point);
    let area = Aabb::around(standing.into_iter().chain([in_frame]));
    Target { area, standing_at: standing.map(|place| place.y.min(in_frame.y + SUNK)) }
}

/// Its collision shapes, or those of its first child that has any, or else its position.
pub fn of_node(body: &Body, node: &Gd<Node2D>) -> Target {
    let frame = Frame { up: body.get_up_direction() };
    let children = node.get_children();
    let mut objects = (std::iter::once(node.clone().upcast()).chain(children.iter_shared()))
        .filter_map(|node: Gd<Node>| node.try_cast::<CollisionObject2D>().ok());
    let area = objects.find_map(|object| {
        let points = shapes::of(&object).into_iter().flat_map(|own| {
            let place = object.get_global_transform() * own.transform;
            corners(own.rect).into_iter().map(move |corner| frame.to_local(place * corner))
        });
        Some(Aabb::around(points)).filter(|area| *area != Aabb::EMPTY)
    });
    area.map_or_else(|| of_point(body, node.get_global_position()), Target::touching)
}

/// The place on the map of a body at `point`: where it is, or where it would fall to.
pub fn start_at(map: &Map, body: &Body, point: Vector2) -> Option<(SpanId, Vec2)> {
    let position = Frame { up: body.get_up_direction() }.to_local(point);
    if standing_place(body, point).is_some() {
        return map.locate(position, Vec2::new(map.cell / 2.0, HOVERING + 1.0), None);
    }
    map.locate(position, map.body.size() / 2.0 + 1.0, None).or_else(|| map.floor_below(position))
}
