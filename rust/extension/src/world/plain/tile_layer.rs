//! A TileMapLayer as plain data: its cells, and of each kind of tile what acts on a character.

use std::collections::HashMap;

use godot::classes::{PlaceholderTexture2D, TileData, TileMapLayer, TileSet, TileSetAtlasSource};
use godot::prelude::*;
use rust_platformer_level_map::fingerprint;

use super::values::{Digest, Metadata, Properties, plain_copy};
use crate::support::scripts::{Scripts, runnable_script};
use crate::world::gates::Gate;

/// In `tile_map_data` a version comes first. Each cell then has six 16-bit numbers: two for where it
/// is, three for which tile it holds, and one for that tile's alternative and flips.
const HEADER: usize = 2;
const CELL: usize = 12;
const FLIPS: u16 = 0x7000;
/// The engine joins the tiles of a square of cells into one body. This is its usual size.
const QUADRANT_BITS: u32 = 4;

#[derive(Clone)]
pub struct PlainLayer {
    pub gate: Gate,
    place: Transform2D,
    properties: Properties,
    grid: Properties,
    /// The collision layer of each physics layer. It is 0 for one that does not count.
    physics_layers: Vec<u32>,
    data_layers: Vec<(GString, VariantType)>,
    marks: Metadata,
    tiles: Vec<PlainTile>,
    cells: Vec<Cell>,
}

#[derive(Clone, Copy)]
pub struct Cell {
    pub at: Vector2i,
    /// Its number among the layer's kinds of tile.
    pub tile: u32,
    pub flips: u16,
}

#[derive(Clone)]
struct PlainTile {
    bodies: Vec<TileBody>,
    data: Vec<Variant>,
}

/// What a tile has on one physics layer.
#[derive(Clone, Default)]
struct TileBody {
    belt: (Vector2, f32),
    /// Each has its margin if it is one-way.
    polygons: Vec<(PackedVector2Array, Option<f32>)>,
}

impl PlainLayer {
    /// It keeps the tiles that are solid to `mask`, or that have a mark which `is_zone`. None when there
    /// are none.
    pub fn of(
        scripts: Scripts,
        (layer, gate): (&Gd<TileMapLayer>, Gate),
        mask: u32,
        is_zone: &dyn Fn(&str) -> bool,
    ) -> Option<Self> {
        let is_to_come = !gate.appears_with.is_empty();
        let set = layer.get_tile_set().filter(|_| is_to_come || layer.is_enabled())?;
        let mask = if is_to_come || layer.is_collision_enabled() { mask } else { 0 };
        let mut plain = Self {
            gate,
            place: layer.get_global_transform(),
            properties: Properties::of(layer, &["physics_quadrant_size"]),
            grid: Properties::of(
                &set,
                &["tile_shape", "tile_layout", "tile_offset_axis", "tile_size"],
            ),
            physics_layers: (0..set.get_physics_layers_count())
                .map(|index| set.get_physics_layer_collision_layer(index) & mask)
                .collect(),
            data_layers: (0..set.get_custom_data_layers_count())
                .map(|at| (set.get_custom_data_layer_name(at), set.get_custom_data_layer_type(at)))
                .collect(),
            marks: Metadata::of(layer),
            tiles: Vec::new(),
            cells: Vec::new(),
        };
        let zones: Vec<_> = plain.data_layers.iter().map(|it| is_zone(&it.0.to_string())).collect();
        let is_all_zone = plain.marks.has(is_zone);
        let may_act =
            is_all_zone || zones.contains(&true) || plain.physics_layers.iter().any(|&it| it != 0);
        may_act.then_some(())?;
        plain.read_cells(layer);
        if runnable_script(layer).is_some() && layer.has_method("_tile_data_runtime_update") {
            plain.apply_script(scripts, layer.clone(), &set);
        }
        let acts = |tile: &PlainTile| {
            is_all_zone
                || tile.bodies.iter().any(|body| !body.polygons.is_empty())
                || tile
                    .data
                    .iter()
                    .zip(&zones)
                    .any(|(value, &is_zone)| is_zone && value.booleanize())
        };
        let acting: Vec<_> = plain.tiles.iter().map(acts).collect();
        plain.cells.retain(|cell| acting[cell.tile as usize]);
        (!plain.cells.is_empty()).then_some(plain)
    }

    fn read_cells(&mut self, layer: &TileMapLayer) {
        let bytes = layer.get_tile_map_data_as_array();
        let (mut known, mut last) = (HashMap::<[u16; 4], Option<u32>>::new(), None);
        for cell in bytes.as_slice().get(HEADER..).unwrap_or_default().chunks_exact(CELL) {
            let [x, y, source, column, row, variant] =
                std::array::from_fn(|at| u16::from_le_bytes([cell[2 * at], cell[2 * at + 1]]));
            let at = Vector2i::new((x as i16).into(), (y as i16).into());
            let key = [source, column, row, variant & !FLIPS];
            // Most cells hold the same tile as the one before.
            let tile = last.filter(|&(before, _)| before == key).map(|(_, tile)| tile);
            let tile = tile.unwrap_or_else(|| {
                *known
                    .entry(key)
                    .or_insert_with(|| Some(self.keep(&*layer.get_cell_tile_data(at)?)))
            });
            last = Some((key, tile));
            self.cells.extend(tile.map(|tile| Cell { at, tile, flips: variant & FLIPS }));
        }
    }

    /// A layer's script may change the tile of any cell as the engine makes its body. It is given a
    /// copy to change here, as the engine gives it one.
    fn apply_script(&mut self, scripts: Scripts, mut layer: Gd<TileMapLayer>, original: &TileSet) {
        let mut set = self.empty_tile_set();
        (0..original.get_navigation_layers_count()).for_each(|_| set.add_navigation_layer());
        (0..original.get_occlusion_layers_count()).for_each(|_| set.add_occlusion_layer());
        let names =
            ["_use_tile_data_runtime_update", "_tile_data_runtime_update"].map(StringName::from);
        let (mut copy, mut known) = (add_tile(&mut set, 0), HashMap::new());
        for index in 0..self.cells.len() {
            let Cell { at, tile, .. } = self.cells[index];
            let is_changed = scripts.call(&mut layer, &names[0], vslice![at]);
            if let Some(copy) = copy.as_mut().filter(|_| is_changed.is_ok_and(|it| it.booleanize()))
            {
                self.tiles[tile as usize].give_to(copy);
                _ = scripts.call(&mut layer, &names[1], vslice![at, *copy]);
                let changed = self.keep(copy);
                let first = *known.entry(self.tiles[changed as usize].hash()).or_insert(changed);
                self.tiles.truncate(changed as usize + usize::from(first == changed));
                self.cells[index].tile = first;
            }
        }
    }

    fn keep(&mut self, tile: &TileData) -> u32 {
        let read_body = |(physics, &layer): (i32, &u32)| {
            let polygon = |index| {
                let is_one_way = tile.is_collision_polygon_one_way(physics, index);
                let margin = tile.get_collision_polygon_one_way_margin(physics, index);
                (tile.get_collision_polygon_points(physics, index), is_one_way.then_some(margin))
            };
            let count = if layer == 0 { 0 } else { tile.get_collision_polygons_count(physics) };
            let spin = tile.get_constant_angular_velocity(physics);
            TileBody {
                belt: (tile.get_constant_linear_velocity(physics), spin),
                polygons: (0..count).map(polygon).filter(|(points, _)| points.len() > 2).collect(),
            }
        };
        let value =
            |index| plain_copy(&tile.get_custom_data_by_layer_id(index)).unwrap_or_default();
        self.tiles.push(PlainTile {
            bodies: (0..).zip(&self.physics_layers).map(read_body).collect(),
            data: (0..self.data_layers.len() as i32).map(value).collect(),
        });
        self.tiles.len() as u32 - 1
    }

    pub fn cell_count(&self) -> usize {
        self.cells.len()
    }

    /// It does not depend on the order in which the cells were painted.
    pub fn hash(&self) -> u64 {
        let mut digest = Digest::default();
        digest.add_place(self.place);
        self.grid.feed(&mut digest);
        self.properties.feed(&mut digest);
        self.marks.feed(&mut digest);
        self.data_layers.iter().for_each(|(name, _)| digest.add(name.clone()));
        let tiles: Vec<_> = self.tiles.iter().map(PlainTile::hash).collect();
        let of_cell = |Cell { at, tile, flips }: &Cell| {
            fingerprint(&(at.to_array(), flips, tiles[*tile as usize]))
        };
        let cells = self.cells.iter().map(of_cell).fold(0, u64::wrapping_add);
        fingerprint(&(digest.finish(), &self.physics_layers, cells))
    }

    /// A layer with its tile set and no cells. Each tile is the one tile of the source of its number.
    pub fn build_empty(&self) -> Gd<TileMapLayer> {
        let (mut layer, mut set) = (TileMapLayer::new_alloc(), self.empty_tile_set());
        for (number, tile) in (0..).zip(&self.tiles) {
            add_tile(&mut set, number).iter_mut().for_each(|data| tile.give_to(data));
        }
        layer.set_tile_set(&set);
        layer.set_transform(self.place);
        self.properties.give_to(&layer);
        self.marks.give_to(&mut layer);
        layer
    }

    /// Those whose middle `counts`, in such an order that the engine makes each of its bodies once.
    pub fn cells_in(&self, layer: &TileMapLayer, counts: &dyn Fn(Vector2) -> bool) -> Vec<Cell> {
        let mut cells = self.cells.clone();
        cells.retain(|cell| counts(self.place * layer.map_to_local(cell.at)));
        cells.sort_unstable_by_key(|Cell { at, .. }| {
            [at.y >> QUADRANT_BITS, at.x >> QUADRANT_BITS, at.y, at.x]
        });
        cells
    }

    fn empty_tile_set(&self) -> Gd<TileSet> {
        let mut set = TileSet::new_gd();
        self.grid.give_to(&set);
        for (index, &layer) in (0..).zip(&self.physics_layers) {
            set.add_physics_layer();
            set.set_physics_layer_collision_layer(index, layer);
        }
        for (index, (name, kind)) in (0..).zip(&self.data_layers) {
            set.add_custom_data_layer();
            set.set_custom_data_layer_name(index, name);
            set.set_custom_data_layer_type(index, *kind);
        }
        set
    }
}

impl Cell {
    pub fn paint(self, layer: &mut TileMapLayer) {
        let cell = layer.set_cell_ex(self.at).source_id(self.tile as i32);
        cell.atlas_coords(Vector2i::ZERO).alternative_tile(self.flips.into()).done();
    }
}

impl PlainTile {
    fn give_to(&self, tile: &mut TileData) {
        for (physics, TileBody { belt, polygons }) in (0..).zip(&self.bodies) {
            tile.set_constant_linear_velocity(physics, belt.0);
            tile.set_constant_angular_velocity(physics, belt.1);
            tile.set_collision_polygons_count(physics, polygons.len() as i32);
            for (index, (points, margin)) in (0..).zip(polygons) {
                tile.set_collision_polygon_points(physics, index, points);
                tile.set_collision_polygon_one_way(physics, index, margin.is_some());
                tile.set_collision_polygon_one_way_margin(physics, index, margin.unwrap_or(1.0));
            }
        }
        (0..)
            .zip(&self.data)
            .for_each(|(index, value)| tile.set_custom_data_by_layer_id(index, value));
    }

    fn hash(&self) -> u64 {
        let mut digest = Digest::default();
        for TileBody { belt, polygons } in &self.bodies {
            digest.add(Vector3::new(belt.0.x, belt.0.y, belt.1));
            for (points, margin) in polygons {
                digest.add(points.clone());
                digest.add(margin.unwrap_or(-1.0));
            }
        }
        self.data.iter().for_each(|value| digest.add(value.clone()));
        digest.finish()
    }
}

fn add_tile(set: &mut Gd<TileSet>, number: i32) -> Option<Gd<TileData>> {
    // A source has no room for a tile without a texture.
    let (mut source, mut texture) = (TileSetAtlasSource::new_gd(), PlaceholderTexture2D::new_gd());
    texture.set_size(source.get_texture_region_size().to_vector2());
    source.set_use_texture_padding(false);
    source.set_texture(&texture);
    set.add_source_ex(&source).atlas_source_id_override(number).done();
    source.create_tile(Vector2i::ZERO);
    source.get_tile_data(Vector2i::ZERO, 0)
}
