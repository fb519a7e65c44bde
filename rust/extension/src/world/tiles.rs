//! A tile's polygons, and finding the tile that a point is in.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use godot::classes::object::ConnectFlags;
use godot::classes::{Geometry2D, TileData, TileMapLayer, TileSet, TileSetAtlasSource};
use godot::init::is_editor_hint;
use godot::prelude::*;

use super::shapes::corners;

/// A polygon that sticks out of its cell by less than this many pixels was only drawn carelessly.
pub const CARELESS: f32 = 0.5;
/// The most cells that a tile's polygon is looked for beyond its own.
const FURTHEST: i32 = 32;

pub struct Polygon {
    pub physics_layer: i32,
    pub is_one_way: bool,
    /// They are measured from the middle of the cell, and flipped as the cell is.
    pub points: Vec<Vector2>,
}

/// For each tile set, how many cells its largest polygon reaches beyond its own cell. Finding that
/// reads every tile, so it is kept until the tile set changes.
#[derive(Default)]
pub struct Overhangs(RefCell<BTreeMap<InstanceId, Rc<Cell<Option<i32>>>>>);

impl Overhangs {
    pub fn of(&self, layer: &TileMapLayer) -> i32 {
        let Some(mut set) = layer.get_tile_set() else {
            return 0;
        };
        let mut known = self.0.borrow_mut();
        if let Some(overhang) = known.get(&set.instance_id()).and_then(|slot| slot.get()) {
            return overhang;
        }
        let overhang = measure_overhang(&set);
        let slot = Rc::new(Cell::new(Some(overhang)));
        known.retain(|set, _| set.lookup_validity());
        known.insert(set.instance_id(), slot.clone());
        // A connection would not outlast a reload of the library. The editor keeps no index anyway.
        if !is_editor_hint() {
            let forget = Callable::from_fn("forget", move |_| slot.set(None));
            set.connect_flags("changed", &forget, ConnectFlags::ONE_SHOT);
        }
        overhang
    }
}

fn measure_overhang(set: &TileSet) -> i32 {
    let size = set.get_tile_size().to_vector2();
    let mut reach = Vector2::ZERO;
    let sources =
        (0..set.get_source_count()).filter_map(|at| set.get_source(set.get_source_id(at)));
    for atlas in sources.filter_map(|source| source.try_cast::<TileSetAtlasSource>().ok()) {
        for place in (0..atlas.get_tiles_count()).map(|index| atlas.get_tile_id(index)) {
            let tiles = (0..atlas.get_alternative_tiles_count(place)).filter_map(|at| {
                atlas.get_tile_data(place, atlas.get_alternative_tile_id(place, at))
            });
            let points = tiles.flat_map(|tile| polygons(set, &tile, 0)).flat_map(|it| it.points);
            reach = points.fold(reach, |reach, point| reach.coord_max(point.abs()));
        }
    }
    let beyond = (reach - size / 2.0 - Vector2::splat(CARELESS)) / size;
    (beyond.x.max(beyond.y).ceil() as i32).clamp(0, FURTHEST)
}

pub fn polygons_at(layer: &TileMapLayer, cell: Vector2i) -> Vec<Polygon> {
    let read = |(set, tile): (Gd<TileSet>, Gd<TileData>)| {
        polygons(&set, &tile, layer.get_cell_alternative_tile(cell))
    };
    layer.get_tile_set().zip(layer.get_cell_tile_data(cell)).map(read).unwrap_or_default()
}

/// `flips` holds the `TRANSFORM_*` flags of a cell.
fn polygons(set: &TileSet, tile: &TileData, flips: i32) -> Vec<Polygon> {
    let sign = |flag| if flips & flag != 0 { -1.0 } else { 1.0 };
    let mirror = Vector2::new(
        sign(TileSetAtlasSource::TRANSFORM_FLIP_H),
        sign(TileSetAtlasSource::TRANSFORM_FLIP_V),
    );
    let is_transposed = flips & TileSetAtlasSource::TRANSFORM_TRANSPOSE != 0;
    let flip = |&point: &Vector2| {
        mirror * if is_transposed { Vector2::new(point.y, point.x) } else { point }
    };
    let of_layer = |physics_layer| {
        (0..tile.get_collision_polygons_count(physics_layer)).map(move |index| Polygon {
            physics_layer,
            is_one_way: tile.is_collision_polygon_one_way(physics_layer, index),
            points: (tile.get_collision_polygon_points(physics_layer, index).as_slice().iter())
                .map(flip)
                .collect(),
        })
    };
    (0..set.get_physics_layers_count()).flat_map(of_layer).collect()
}

pub fn is_solid(layer: &TileMapLayer, tile: &TileData) -> bool {
    let physics_layers = layer.get_tile_set().map_or(0, |set| set.get_physics_layers_count());
    (0..physics_layers).any(|physics| tile.get_collision_polygons_count(physics) > 0)
}

/// Whether a polygon of the tile in `cell` overlaps `area`, which is in the layer's coordinates.
pub fn reaches_into(layer: &TileMapLayer, cell: Vector2i, area: Rect2) -> bool {
    let area = corners(Rect2::new(area.position - layer.map_to_local(cell), area.size)).into();
    let overlaps = |polygon: Polygon| {
        !Geometry2D::singleton().intersect_polygons(&polygon.points.into(), &area).is_empty()
    };
    polygons_at(layer, cell).into_iter().any(overlaps)
}

/// The cell whose tile is solid at the global `point`. A large tile reaches `overhang` cells beyond
/// its own.
pub fn solid_cell_at(layer: &TileMapLayer, overhang: i32, point: Vector2) -> Option<Vector2i> {
    let point = layer.to_local(point);
    let own = layer.local_to_map(point);
    let covers =
        |&cell: &Vector2i| reaches_into(layer, cell, Rect2::new(point, Vector2::ZERO).grow(0.05));
    let around = cells_in(Rect2i::new(own, Vector2i::ONE).grow(overhang));
    let covering =
        (overhang > 0).then(|| std::iter::once(own).chain(around).find(covers)).flatten();
    covering
        .or_else(|| layer.get_cell_tile_data(own).filter(|tile| is_solid(layer, tile)).map(|_| own))
}

/// Whether the tile that is solid at the global `point` is one-way. None when its data cannot tell: its
/// polygons differ, or the layer's script may change them.
pub fn is_one_way_at(layer: &TileMapLayer, overhang: i32, point: Vector2) -> Option<bool> {
    let is_scripted = layer.get_script().is_some() && layer.has_method("_tile_data_runtime_update");
    let cell = solid_cell_at(layer, overhang, point).filter(|_| !is_scripted)?;
    let (set, tile) = layer.get_tile_set().zip(layer.get_cell_tile_data(cell))?;
    let tile = &tile;
    let of_layer = |physics| {
        (0..tile.get_collision_polygons_count(physics))
            .map(move |at| tile.is_collision_polygon_one_way(physics, at))
    };
    let mut flags = (0..set.get_physics_layers_count()).flat_map(of_layer);
    flags.next().filter(|&first| flags.all(|flag| flag == first))
}

pub fn cells_in(cells: Rect2i) -> impl Iterator<Item = Vector2i> {
    let (first, end) = (cells.position, cells.position + cells.size);
    (first.x..end.x).flat_map(move |x| (first.y..end.y).map(move |y| Vector2i::new(x, y)))
}

/// The tile's values in every custom data layer, but for objects.
pub fn custom_data(layer: &Gd<Node>, tile: &TileData) -> VarArray {
    let set = layer.clone().try_cast::<TileMapLayer>().ok().and_then(|layer| layer.get_tile_set());
    let count = set.map_or(0, |set| set.get_custom_data_layers_count());
    let values = (0..count).map(|index| tile.get_custom_data_by_layer_id(index));
    values.filter(|value| value.get_type() != VariantType::OBJECT).collect()
}

/// The names of the custom data layers in which the tile has a value that is not zero.
pub fn marks_set(layer: &Gd<Node>, tile: &TileData) -> Vec<String> {
    let set = layer.clone().try_cast::<TileMapLayer>().ok().and_then(|layer| layer.get_tile_set());
    let of_set = |set: Gd<TileSet>| {
        let all = 0..set.get_custom_data_layers_count();
        let is_set = |&index: &i32| tile.get_custom_data_by_layer_id(index).booleanize();
        all.filter(is_set).map(|index| set.get_custom_data_layer_name(index).to_string()).collect()
    };
    set.map(of_set).unwrap_or_default()
}
