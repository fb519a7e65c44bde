//! Reads the level: its shapes, zones and links, and the bodies that move.

use std::collections::HashMap;

use godot::classes::{
    AnimatableBody2D, Area2D, CollisionObject2D, PhysicsBody2D, StaticBody2D, TileMapLayer,
    Viewport,
};
use godot::init::is_editor_hint;
use godot::prelude::*;
use rust_platformer_level_map::{Kind, Link, Piece, Terrain};

use super::link::RustPlatformerLink;
use super::mapped_character::{MappedCharacter, print_of};
use super::task::Deadline;
use crate::support::scripts::engine_property;
use crate::support::watched::Watched;
use crate::world::gravity::changes_gravity;
use crate::world::marks::{self, Mark, Marked};
use crate::world::shapes::{self, Outline, corners};
use crate::world::tiles;

/// In `tile_map_data` a version comes first. Each cell then has six 16-bit numbers, of which the first
/// two say where it is and the rest which tile it holds.
const HEADER: usize = 2;
const CELL: usize = 12;
const CELLS_AT_ONCE: usize = 128;

/// The pieces of a tile, measured from its middle.
type TileParts = Vec<(Kind, Vec<Vector2>, u64)>;

#[derive(Default)]
pub struct Survey {
    pub terrain: Terrain,
    pub links: Vec<Link>,
    /// Bodies that move, and areas that change gravity.
    pub left_out: Vec<Watched<Node>>,
}

/// The level that `host` is in.
pub fn level_of(host: &Node) -> Option<Gd<Node>> {
    match is_editor_hint() {
        true => host.get_tree_or_null()?.get_edited_scene_root(),
        false => host.get_viewport().map(Gd::upcast),
    }
}

pub async fn survey(
    host: Watched<Node2D>,
    mapped: &MappedCharacter,
    deadline: &Deadline,
) -> Survey {
    let mut survey = Survey::default();
    let root = host.get().and_then(|host| level_of(&host));
    let mut open = Vec::from_iter(root.map(|root| (Watched::new(&root), false)));
    while let Some((watched, is_carried)) = open.pop() {
        deadline.yield_if_over_budget().await;
        let (Some(node), Some(host)) = (watched.get(), host.get()) else {
            continue;
        };
        let world = node.clone().try_cast::<Viewport>().ok().map(|view| view.find_world_2d());
        if world.is_some_and(|world| world != host.get_world_2d()) || !node.is_inside_tree() {
            continue;
        }
        let moves = is_carried || is_moving_body(&node);
        let children = node.get_children_ex().include_internal(true).done();
        open.extend(children.iter_shared().map(|child| (Watched::new(&child), moves)));
        if let Ok(object) = node.clone().try_cast::<CollisionObject2D>() {
            survey.add_object(object, mapped, moves);
        } else if let Ok(link) = node.clone().try_cast::<RustPlatformerLink>() {
            survey.links.extend(link.bind().ways(host.get_path_to(&link), mapped.frame));
        } else if let Ok(layer) = node.try_cast::<TileMapLayer>() {
            survey.add_layer(layer, mapped, deadline).await;
        }
    }
    survey.links.sort_by(|a, b| a.name.cmp(&b.name));
    survey
}

pub fn is_moving_body(node: &Gd<Node>) -> bool {
    let is_static = node.clone().try_cast::<StaticBody2D>().is_ok();
    node.clone().try_cast::<PhysicsBody2D>().is_ok()
        && (!is_static || node.clone().try_cast::<AnimatableBody2D>().is_ok())
}

impl Survey {
    fn add_object(
        &mut self,
        mut object: Gd<CollisionObject2D>,
        mapped: &MappedCharacter,
        moves: bool,
    ) {
        let node: Gd<Node> = object.clone().upcast();
        let area = object.clone().try_cast::<Area2D>().ok();
        let layers = if area.is_some() { u32::MAX } else { mapped.mask };
        let is_met = object.get_collision_layer() & layers != 0;
        let is_the_character =
            mapped.node.get().is_some_and(|own| own.instance_id() == node.instance_id());
        if area.as_ref().map_or(is_met && moves && !is_the_character, |area| changes_gravity(area))
        {
            self.left_out.push(Watched::new(&node));
        }
        if !is_met || moves {
            return;
        }
        let whole = Marked { node: node.clone(), tile: None };
        let is_conveyor = ["constant_linear_velocity", "constant_angular_velocity"]
            .map(|name| engine_property(&object.clone().upcast(), name))
            .iter()
            .any(Variant::booleanize);
        let marks = match area {
            Some(_) => zone_kinds(&whole, mapped),
            None => Vec::from_iter((is_conveyor || has_surface(&whole)).then_some(Kind::Surface)),
        };
        // The physics server hears of a move only at the end of the frame.
        object.force_update_transform();
        let mut traits = marks_of(&node);
        traits.push(&engine_property(&object.clone().upcast(), "constant_linear_velocity"));
        for owner in shapes::owners_of(&object) {
            let is_one_way = object.is_shape_owner_one_way_collision_enabled(owner);
            let solid =
                area.is_none().then_some(if is_one_way { Kind::OneWay } else { Kind::Solid });
            let kinds: Vec<_> = marks.iter().copied().chain(solid).collect();
            if object.is_shape_owner_disabled(owner) || kinds.is_empty() {
                continue;
            }
            let place = object.get_global_transform() * object.shape_owner_get_transform(owner);
            let shapes = (0..object.shape_owner_get_shape_count(owner))
                .filter_map(|index| object.shape_owner_get_shape(owner, index));
            for outline in shapes.flat_map(|shape| outlines(shape.get_rid())) {
                let outline: Vec<_> =
                    outline.into_iter().map(|point| mapped.frame.to_local(place * point)).collect();
                for &kind in &kinds {
                    self.terrain.add(Piece {
                        kind,
                        outline: outline.clone(),
                        traits: print_of(&traits),
                    });
                }
            }
        }
    }

    async fn add_layer(
        &mut self,
        mut layer: Gd<TileMapLayer>,
        mapped: &MappedCharacter,
        deadline: &Deadline,
    ) {
        if !layer.is_enabled() {
            return;
        }
        let watched = Watched::new(&layer);
        layer.force_update_transform();
        // Painted tiles get their bodies only at the end of the frame. Scene tiles may run scripts.
        layer.update_internals();
        let data =
            watched.get().map(|layer| layer.get_tile_map_data_as_array()).unwrap_or_default();
        let mut known = HashMap::<&[u8], TileParts>::new();
        for cells in data.as_slice().get(HEADER..).unwrap_or_default().chunks(CELL * CELLS_AT_ONCE)
        {
            deadline.yield_if_over_budget().await;
            let Some(layer) = watched.get().filter(|layer| layer.is_inside_tree()) else {
                return;
            };
            let place = layer.get_global_transform();
            for bytes in cells.chunks_exact(CELL) {
                let number = |at: usize| i32::from(i16::from_le_bytes([bytes[at], bytes[at + 1]]));
                let cell = Vector2i::new(number(0), number(2));
                let parts = known
                    .entry(&bytes[4..])
                    .or_insert_with(|| tile_parts(&layer, cell, mapped).unwrap_or_default());
                for (kind, outline, traits) in parts.iter() {
                    let middle = layer.map_to_local(cell);
                    let in_frame =
                        |&point: &Vector2| mapped.frame.to_local(place * (middle + point));
                    let outline = outline.iter().map(in_frame).collect();
                    self.terrain.add(Piece { kind: *kind, outline, traits: *traits });
                }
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
    let mut traits = marks_of(&node);
    traits.extend_array(&tiles::custom_data(&node, &tile));
    let (polygons, mut parts) = (tiles::polygons_at(layer, cell), TileParts::new());
    let is_met = |&physics: &i32| {
        layer.is_collision_enabled()
            && set.get_physics_layer_collision_layer(physics) & mapped.mask != 0
    };
    for physics in (0..set.get_physics_layers_count()).filter(is_met) {
        traits.push(&tile.get_constant_linear_velocity(physics).to_variant());
        for polygon in polygons.iter().filter(|polygon| polygon.physics_layer == physics) {
            let kind = if polygon.is_one_way { Kind::OneWay } else { Kind::Solid };
            parts.push((kind, polygon.points.clone(), print_of(&traits)));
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
        parts.extend(outlines.iter().map(|outline| (kind, outline.clone(), print_of(&traits))));
    }
    Some(parts)
}

/// The ways in which an area or a tile acts on this character.
fn zone_kinds(zone: &Marked, mapped: &MappedCharacter) -> Vec<Kind> {
    let tuning = &mapped.character.tuning;
    let has = |name: &str| Mark::new(name).is_set_on(zone);
    let is_named = || {
        let by_tile = zone.tile.as_ref().map(|tile| tiles::custom_data(&zone.node, tile));
        marks_of(&zone.node)
            .iter_shared()
            .chain(by_tile.iter().flat_map(|data| data.iter_shared()))
            .any(|value| value.booleanize())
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

/// The names and values of its metadata, but for the editor's own and objects.
fn marks_of(node: &Gd<Node>) -> VarArray {
    let names = node.get_meta_list();
    let names = names.iter_shared().filter(|name| !name.begins_with("_"));
    let pairs = names.map(|name| [name.to_variant(), node.get_meta(&name)]);
    pairs.filter(|[_, value]| value.get_type() != VariantType::OBJECT).flatten().collect()
}

/// A round shape is given as the box round it.
fn outlines(shape: Rid) -> Vec<Vec<Vector2>> {
    match shapes::outline_of(shape) {
        Some(Outline::Convex(points, 0.0)) => vec![points],
        Some(Outline::Convex(points, radius)) => {
            let boxes =
                points.into_iter().map(|point| Rect2::new(point, Vector2::ZERO).grow(radius));
            Vec::from_iter(boxes.reduce(Rect2::merge).map(corners))
        }
        Some(Outline::Segments(ends)) => ends.as_slice().chunks(2).map(<[_]>::to_vec).collect(),
        Some(Outline::HalfPlane(normal, distance)) => {
            vec![shapes::part_of_half_plane(normal, normal * distance, Terrain::ENDLESS)]
        }
        Some(Outline::Ray { length, .. }) => vec![vec![Vector2::ZERO, Vector2::DOWN * length]],
        None => Vec::new(),
    }
}
