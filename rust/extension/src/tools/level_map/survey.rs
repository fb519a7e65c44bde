//! Outlines a private world for the search, as a [`Terrain`].

use std::collections::HashMap;

use godot::classes::{Area2D, CollisionObject2D, TileMapLayer};
use godot::prelude::*;
use rust_platformer_core::Vec2;
use rust_platformer_level_map::{Kind, Mover, Piece, Place, Terrain};

use super::mapped_character::MappedCharacter;
use super::task::Deadline;
use crate::physics::private_world::PrivateWorld;
use crate::support::scripts::engine_property;
use crate::world::marks::{self, Mark, Marked};
use crate::world::plain::mover::PlainMover;
use crate::world::plain::values::{Digest, Metadata};
use crate::world::shapes::{self, Outline, corners};
use crate::world::tiles;

const CELLS_AT_ONCE: usize = 128;

/// The pieces of a tile, measured from its middle.
type TileParts = Vec<(Kind, Vec<Vector2>, u64)>;

pub async fn survey(
    world: &PrivateWorld,
    (mapped, movers): (&MappedCharacter, &[PlainMover]),
    deadline: &Deadline,
) -> Terrain {
    let mut terrain = Terrain::default();
    for object in &world.objects {
        deadline.yield_if_over_budget().await;
        object.get().into_iter().for_each(|object| add_object(&mut terrain, &object, mapped));
    }
    for (layer, cells) in &world.layers {
        let mut known = HashMap::<(u32, u16), TileParts>::new();
        for cells in cells.chunks(CELLS_AT_ONCE) {
            deadline.yield_if_over_budget().await;
            let Some(layer) = layer.get() else {
                break;
            };
            let place = layer.get_global_transform();
            let faces_up = faces_up(place, mapped);
            for cell in cells {
                let parts = known
                    .entry((cell.tile, cell.flips))
                    .or_insert_with(|| tile_parts(&layer, cell.at, mapped).unwrap_or_default());
                let middle = layer.map_to_local(cell.at);
                for &(kind, ref outline, traits) in parts.iter() {
                    let in_frame =
                        |&point: &Vector2| mapped.frame.to_local(place * (middle + point));
                    let outline = outline.iter().map(in_frame).collect();
                    let is_as_outlined = kind != Kind::OneWay || faces_up;
                    terrain.add(Piece { kind, outline, is_as_outlined, traits });
                }
            }
        }
    }
    for (object, plain) in world.movers.iter().zip(movers) {
        deadline.yield_if_over_budget().await;
        object.get().into_iter().for_each(|it| terrain.add_mover(as_mover(&it, plain, mapped)));
    }
    terrain
}

fn as_mover(object: &Gd<CollisionObject2D>, plain: &PlainMover, mapped: &MappedCharacter) -> Mover {
    let is_hazard = plain.object.marks.has(|name| name == marks::HAZARD);
    let mut pieces = Vec::new();
    let mut is_plain = mapped.rides_all && !is_special_surface(object);
    for owner in shapes::owners_of(object) {
        let is_one_way = object.is_shape_owner_one_way_collision_enabled(owner);
        let solid = plain.is_solid.then_some(if is_one_way { Kind::OneWay } else { Kind::Solid });
        let place = object.shape_owner_get_transform(owner);
        let shapes = (0..object.shape_owner_get_shape_count(owner))
            .filter_map(|index| object.shape_owner_get_shape(owner, index));
        let shapes: Vec<_> = shapes.map(|shape| outlines(shape.get_rid())).collect();
        is_plain &= shapes.iter().all(|(_, is_exact)| *is_exact)
            && (!is_one_way || faces_up(plain.places[0] * place, mapped));
        for outline in shapes.into_iter().flat_map(|(outlines, _)| outlines) {
            let outline: Vec<_> =
                outline.iter().map(|&at| Vec2::from((place * at).to_array())).collect();
            let kinds = solid.into_iter().chain(is_hazard.then_some(Kind::Hazard));
            pieces.extend(kinds.map(|kind| (kind, outline.clone())));
        }
    }
    let in_frame = |(&Transform2D { a, b, origin }, &is_on): (&Transform2D, &bool)| Place {
        is_on,
        axes: [a, b].map(|axis| mapped.frame.to_local(axis)),
        origin: mapped.frame.to_local(origin),
    };
    Mover::new(
        plain.name.clone(),
        plain.places.iter().zip(&plain.is_on).map(in_frame).collect(),
        plain.offset,
        (pieces, is_plain),
    )
}

fn belt_of(object: &Gd<CollisionObject2D>) -> [Variant; 2] {
    ["constant_linear_velocity", "constant_angular_velocity"]
        .map(|name| engine_property(&object.clone().upcast(), name))
}

fn is_special_surface(object: &Gd<CollisionObject2D>) -> bool {
    belt_of(object).iter().any(Variant::booleanize)
        || has_surface(&Marked { node: object.clone().upcast(), tile: None })
}

/// Whether a one-way shape that has this place is solid from above.
fn faces_up(place: Transform2D, mapped: &MappedCharacter) -> bool {
    mapped.frame.to_local(place.b.normalized_or_zero()).y < -0.9999
}

fn add_object(terrain: &mut Terrain, object: &Gd<CollisionObject2D>, mapped: &MappedCharacter) {
    let whole = Marked { node: object.clone().upcast(), tile: None };
    let is_area = object.clone().try_cast::<Area2D>().is_ok();
    let is_met = !is_area && object.get_collision_layer() & mapped.mask != 0;
    let belt = belt_of(object);
    let mut kinds = zone_kinds(&whole, mapped);
    kinds.retain(|&kind| is_area || kind == Kind::Hazard);
    kinds.extend((is_met && is_special_surface(object)).then_some(Kind::Surface));
    // A script may feel for a body that the character passes through.
    kinds.extend((!is_area && !is_met && mapped.character.has_own_moves).then_some(Kind::Named));
    for owner in shapes::owners_of(object) {
        let place = object.get_global_transform() * object.shape_owner_get_transform(owner);
        let is_one_way = object.is_shape_owner_one_way_collision_enabled(owner);
        let solid = is_met.then_some(if is_one_way { Kind::OneWay } else { Kind::Solid });
        let shapes = (0..object.shape_owner_get_shape_count(owner))
            .filter_map(|index| object.shape_owner_get_shape(owner, index));
        for shape in shapes {
            let (outlines, is_exact) = outlines(shape.get_rid());
            let mut digest = Digest::default();
            Metadata::of(object).feed(&mut digest);
            belt.iter().for_each(|speed| digest.add(speed.clone()));
            digest.add(shape.get_class());
            digest.add(object.get_shape_owner_one_way_collision_margin(owner));
            digest.add(if is_one_way { place.b } else { Vector2::ZERO });
            let traits = digest.finish();
            for (outline, kind) in outlines
                .iter()
                .flat_map(|it| kinds.iter().chain(&solid).map(move |&kind| (it, kind)))
            {
                let outline = outline.iter().map(|&at| mapped.frame.to_local(place * at)).collect();
                let is_as_outlined = is_exact && (kind != Kind::OneWay || faces_up(place, mapped));
                terrain.add(Piece { kind, outline, is_as_outlined, traits });
            }
        }
    }
}

fn tile_parts(
    layer: &Gd<TileMapLayer>,
    cell: Vector2i,
    mapped: &MappedCharacter,
) -> Option<TileParts> {
    let (set, tile) = (layer.get_tile_set()?, layer.get_cell_tile_data(cell)?);
    let node: Gd<Node> = layer.clone().upcast();
    let mut digest = Digest::default();
    Metadata::of(&node).feed(&mut digest);
    digest.add(tiles::custom_data(&node, &tile));
    for physics in 0..set.get_physics_layers_count() {
        digest.add(tile.get_constant_linear_velocity(physics));
        digest.add(tile.get_constant_angular_velocity(physics));
    }
    let traits = digest.finish();
    let (polygons, mut parts) = (tiles::polygons_at(layer, cell), TileParts::new());
    let is_met = |&physics: &i32| set.get_physics_layer_collision_layer(physics) & mapped.mask != 0;
    for physics in (0..set.get_physics_layers_count()).filter(is_met) {
        for polygon in polygons.iter().filter(|polygon| polygon.physics_layer == physics) {
            let kind = if polygon.is_one_way { Kind::OneWay } else { Kind::Solid };
            parts.push((kind, polygon.points.clone(), traits));
        }
    }
    let is_conveyor = (0..set.get_physics_layers_count()).any(|physics| {
        tile.get_constant_linear_velocity(physics) != Vector2::ZERO
            || tile.get_constant_angular_velocity(physics) != 0.0
    });
    let marked = Marked { node, tile: Some(tile) };
    if is_conveyor || has_surface(&marked) {
        parts.extend(
            parts.clone().into_iter().map(|(_, outline, traits)| (Kind::Surface, outline, traits)),
        );
    }
    // A tile's data holds in its own cell, and wherever else its polygons reach.
    let size = set.get_tile_size().to_vector2();
    let own_cell = Rect2::new(size / -2.0, size);
    let is_outside = |point: &Vector2| !own_cell.grow(tiles::CARELESS).contains_point(*point);
    let beyond =
        polygons.into_iter().map(|it| it.points).filter(|points| points.iter().any(is_outside));
    let outlines: Vec<_> = std::iter::once(corners(own_cell)).chain(beyond).collect();
    for kind in zone_kinds(&marked, mapped) {
        parts.extend(outlines.iter().map(|outline| (kind, outline.clone(), traits)));
    }
    Some(parts)
}

/// The ways in which an area or a tile acts on this character.
fn zone_kinds(zone: &Marked, mapped: &MappedCharacter) -> Vec<Kind> {
    let tuning = &mapped.character.tuning;
    let has = |name: &str| Mark::new(name).is_set_on(zone);
    let is_unknown = |name: &str| !marks::SURFACES.contains(&name) && name != marks::HAZARD;
    let is_named = || {
        let by_tile = zone.tile.as_ref().map(|tile| tiles::marks_set(&zone.node, tile));
        Metadata::of(&zone.node).has(is_unknown)
            || by_tile.is_some_and(|names| names.iter().any(|it| is_unknown(it)))
    };
    let kinds = [
        (Kind::Hazard, has(marks::HAZARD)),
        (Kind::Ladder, tuning.climb.climb_enabled && has(marks::CLIMBABLE)),
        (Kind::Force, tuning.zone.zones_enabled && (has(marks::WIND) || has(marks::LAUNCH_HEIGHT))),
        (Kind::Named, mapped.character.has_own_moves && is_named()),
    ];
    kinds.into_iter().filter_map(|(kind, applies)| applies.then_some(kind)).collect()
}

fn has_surface(solid: &Marked) -> bool {
    marks::SURFACES.into_iter().any(|name| Mark::new(name).on(solid).is_some())
}

/// A round shape is given as the box round it. The flag is false for that, and for a shape that is
/// solid only along its lines.
fn outlines(shape: Rid) -> (Vec<Vec<Vector2>>, bool) {
    match shapes::outline_of(shape) {
        Some(Outline::Convex(points, 0.0)) => (vec![points.clone()], points.len() > 2),
        Some(Outline::Convex(points, radius)) => {
            let boxes =
                points.into_iter().map(|point| Rect2::new(point, Vector2::ZERO).grow(radius));
            (Vec::from_iter(boxes.reduce(Rect2::merge).map(corners)), false)
        }
        Some(Outline::Segments(ends)) => {
            (ends.as_slice().chunks(2).map(<[_]>::to_vec).collect(), false)
        }
        Some(Outline::HalfPlane(normal, distance)) => {
            (vec![shapes::part_of_half_plane(normal, normal * distance, Terrain::ENDLESS)], true)
        }
        Some(Outline::Ray { length, .. }) => {
            (vec![vec![Vector2::ZERO, Vector2::DOWN * length]], false)
        }
        None => (Vec::new(), false),
    }
}
