//! A tile layer's part of the terrain.

use std::collections::HashMap;

use godot::classes::{TileData, TileMapLayer, TileSetAtlasSource};
use godot::prelude::*;
use rust_platformer_level_map::{Kind, Piece, Terrain};

use super::subject::{Subject, print_of};
use super::survey::{corners, has_surface, marks_of, zone_kinds};
use super::task::Deadline;
use crate::level::marks::Marked;
use crate::watched::Watched;

/// In `tile_map_data`: a version, then for each cell six 16-bit numbers, of which the first two say
/// where it is and the rest which tile it holds.
const HEADER: usize = 2;
const CELL: usize = 12;
const CELLS_AT_ONCE: usize = 128;

/// A tile's pieces, round its middle.
type Parts = Vec<(Kind, Vec<Vector2>, u64)>;

pub async fn add_layer(
    terrain: &mut Terrain,
    mut layer: Gd<TileMapLayer>,
    subject: &Subject,
    deadline: &Deadline,
) {
    if !layer.is_enabled() {
        return;
    }
    let watched = Watched::new(&layer);
    layer.force_update_transform();
    // Painted tiles get their bodies only at the end of the frame. Scene tiles may run scripts.
    layer.update_internals();
    let data = watched.get().map(|layer| layer.get_tile_map_data_as_array()).unwrap_or_default();
    let mut known = HashMap::<&[u8], Parts>::new();
    for cells in data.as_slice().get(HEADER..).unwrap_or_default().chunks(CELL * CELLS_AT_ONCE) {
        deadline.breathe().await;
        let Some(layer) = watched.get().filter(|layer| layer.is_inside_tree()) else {
            return;
        };
        let place = layer.get_global_transform();
        for bytes in cells.chunks_exact(CELL) {
            let number = |at: usize| i32::from(i16::from_le_bytes([bytes[at], bytes[at + 1]]));
            let cell = Vector2i::new(number(0), number(2));
            let parts = known
                .entry(&bytes[4..])
                .or_insert_with(|| parts_of(&layer, cell, subject).unwrap_or_default());
            for (kind, outline, traits) in parts.iter() {
                let middle = layer.map_to_local(cell);
                let in_frame = |&point: &Vector2| subject.frame.to_local(place * (middle + point));
                let outline = outline.iter().map(in_frame).collect();
                terrain.add(Piece { kind: *kind, outline, traits: *traits });
            }
        }
    }
}

pub fn custom_data(layer: &Gd<Node>, tile: &TileData) -> VarArray {
    let set = layer.clone().try_cast::<TileMapLayer>().ok().and_then(|layer| layer.get_tile_set());
    let count = set.map_or(0, |set| set.get_custom_data_layers_count());
    let values = (0..count).map(|index| tile.get_custom_data_by_layer_id(index));
    values.filter(|value| value.get_type() != VariantType::OBJECT).collect()
}

fn parts_of(layer: &Gd<TileMapLayer>, cell: Vector2i, subject: &Subject) -> Option<Parts> {
    let (set, tile) = (layer.get_tile_set()?, layer.get_cell_tile_data(cell)?);
    let node: Gd<Node> = layer.clone().upcast();
    let mut traits = marks_of(&node);
    traits.extend_array(&custom_data(&node, &tile));
    let flags = layer.get_cell_alternative_tile(cell);
    let turn = |point: Vector2| {
        let has = |flag| flags & flag != 0;
        let sign = |flag| if has(flag) { -1.0 } else { 1.0 };
        let swapped = Vector2::new(point.y, point.x);
        let flips = Vector2::new(
            sign(TileSetAtlasSource::TRANSFORM_FLIP_H),
            sign(TileSetAtlasSource::TRANSFORM_FLIP_V),
        );
        flips * if has(TileSetAtlasSource::TRANSFORM_TRANSPOSE) { swapped } else { point }
    };

    let mut parts = Parts::new();
    let is_met = |&physics: &i32| {
        layer.is_collision_enabled()
            && set.get_physics_layer_collision_layer(physics) & subject.mask != 0
    };
    for physics in (0..set.get_physics_layers_count()).filter(is_met) {
        traits.push(&tile.get_constant_linear_velocity(physics).to_variant());
        for polygon in 0..tile.get_collision_polygons_count(physics) {
            let is_one_way = tile.is_collision_polygon_one_way(physics, polygon);
            let points = tile.get_collision_polygon_points(physics, polygon);
            let outline = points.as_slice().iter().copied().map(turn).collect();
            parts.push((
                if is_one_way { Kind::OneWay } else { Kind::Solid },
                outline,
                print_of(&traits),
            ));
        }
    }
    let is_conveyor = |physics| {
        tile.get_constant_linear_velocity(physics) != Vector2::ZERO
            || tile.get_constant_angular_velocity(physics) != 0.0
    };
    let is_conveyor = (0..set.get_physics_layers_count()).any(is_conveyor);
    let marked = Marked { node, tile: Some(tile) };
    if is_conveyor || has_surface(&marked) {
        parts.extend(
            parts.clone().into_iter().map(|(_, outline, traits)| (Kind::Surface, outline, traits)),
        );
    }
    let size = set.get_tile_size().to_vector2();
    for kind in zone_kinds(&marked, subject) {
        parts.push((kind, corners(Rect2::new(size / -2.0, size)), print_of(&traits)));
    }
    Some(parts)
}
