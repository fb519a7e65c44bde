//! From a game's points and nodes to the map's places and targets.

use godot::classes::{CollisionObject2D, KinematicCollision2D, PhysicsBody2D, TileMapLayer};
use godot::prelude::*;
use rust_platformer_core::Vec2;
use rust_platformer_level_map::{Aabb, Map, SpanId, Target};

use crate::physics::body::Body;
use crate::support::frame::Frame;
use crate::world::loops::Drivers;
use crate::world::shapes::{self, corners};
use crate::world::tiles;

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
    let area = object_of(node).map(|it| area_of(body, &it, it.get_global_transform()));
    area.map_or_else(|| of_point(body, node.get_global_position()), Target::touching)
}

/// As `of_node`, whatever the moment. A player can wait for a thing that moves in a loop, so one that
/// goes straight up or across counts along all its way. Any other counts where its loop starts.
pub fn over_time(body: &Body, node: &Gd<Node2D>, drivers: &Drivers) -> Target {
    const SAMPLES: u8 = 32;
    let looping = || {
        let object = object_of(node)?;
        let moved = object.clone().upcast();
        let clock = drivers.clock_of(&moved, &|_| false)?;
        let area_at = |index| {
            let place = drivers.place_at(&moved, clock, f64::from(index) / f64::from(SAMPLES))?;
            let Aabb { low, high } = area_of(body, &object, place);
            // Rounded, so that it is the same whenever it is read.
            Some(Aabb::around([low, high].map(|corner| (corner * 8.0).round() / 8.0)))
        };
        let first = area_at(0)?;
        let all = (1..SAMPLES).filter_map(area_at).fold(first, Aabb::join);
        Some(if (all.size() - first.size()).min_element() < 0.5 { all } else { first })
    };
    looping().map_or_else(|| of_node(body, node), Target::touching)
}

pub fn object_of(node: &Gd<Node2D>) -> Option<Gd<CollisionObject2D>> {
    let children = node.get_children();
    (std::iter::once(node.clone().upcast()).chain(children.iter_shared()))
        .filter_map(|node: Gd<Node>| node.try_cast::<CollisionObject2D>().ok())
        .find(|object| !shapes::of(object).is_empty())
}

fn area_of(body: &Body, object: &Gd<CollisionObject2D>, place: Transform2D) -> Aabb {
    let frame = Frame { up: body.get_up_direction() };
    let points = shapes::of(object).into_iter().flat_map(|own| {
        corners(own.rect).into_iter().map(move |it| frame.to_local(place * own.transform * it))
    });
    Aabb::around(points)
}

/// The box of each shape and tile, of `node` and of the nodes under it, that `body` can stand on.
pub fn solid_pieces(body: &Body, node: &Gd<Node2D>) -> Vec<Aabb> {
    let frame = Frame { up: body.get_up_direction() };
    let round = |place: Transform2D, points: Vec<Vector2>| {
        Aabb::around(points.into_iter().map(|point| frame.to_local(place * point)))
    };
    let (below, mut pieces) = (node.find_children_ex("*").owned(false).done(), Vec::new());
    for node in std::iter::once(node.clone().upcast()).chain(below.iter_shared()) {
        if let Ok(solid) = node.clone().try_cast::<PhysicsBody2D>() {
            let place = solid.get_global_transform();
            let shapes = shapes::of(&solid).into_iter();
            pieces.extend(shapes.map(|own| round(place * own.transform, corners(own.rect))));
        } else if let Ok(layer) = node.try_cast::<TileMapLayer>() {
            for cell in layer.get_used_cells().iter_shared() {
                let place = layer.get_global_transform().translated_local(layer.map_to_local(cell));
                let polygons = tiles::polygons_at(&layer, cell).into_iter();
                pieces.extend(polygons.map(|polygon| round(place, polygon.points)));
            }
        }
    }
    pieces
}

/// The place on the map of a body at `point`: where it is, or where it would fall to.
pub fn start_at(map: &Map, body: &Body, point: Vector2) -> Option<(SpanId, Vec2)> {
    let position = Frame { up: body.get_up_direction() }.to_local(point);
    if standing_place(body, point).is_some() {
        return map.locate(position, Vec2::new(map.cell / 2.0, HOVERING + 1.0), None);
    }
    map.locate(position, map.body.size() / 2.0 + 1.0, None).or_else(|| map.floor_below(position))
}
