//! Finding marked areas and tiles at a point or round a body. They are found by query, not by
//! signal, so they answer the same under `step()` and after a rewind.

use std::cell::{Cell, LazyCell, OnceCell};

use godot::classes::{
    Area2D, PhysicsBody2D, PhysicsPointQueryParameters2D, PhysicsShapeQueryParameters2D,
    RectangleShape2D, TileData, TileMapLayer,
};
use godot::prelude::*;

use super::index::LevelIndex;
use super::marks::{self, Mark, Marked};
use super::{shapes, tiles};
use crate::support::threads::{physics_server, wait_for_physics};

/// A body rests this close to what it touches, in pixels. So a solid tile counts from this far
/// off, and anything else only from this deep.
const TOUCH: f32 = 0.25;
/// A point is asked for as a box this wide, since the engine's point query sees one canvas layer.
const POINT_SIZE: f32 = 0.002;
/// The most areas that are read at once.
const MOST_AREAS: i32 = 32;
/// The most cells that are read of one layer, each way.
const MOST_CELLS: i32 = 64;

/// A box in the world: it is `size` large, and `place` puts its middle and turns it.
#[derive(Clone, Copy)]
pub struct Region {
    pub place: Transform2D,
    pub size: Vector2,
}

impl Region {
    pub fn point(point: Vector2) -> Self {
        Self { place: Transform2D::IDENTITY.translated(point), size: Vector2::ZERO }
    }

    /// `place` is from -1 to 1 on each axis.
    pub fn point_at(self, place: Vector2) -> Vector2 {
        self.place * (place * self.size / 2.0)
    }

    fn grown(self, by: f32) -> Vector2 {
        let size = if self.size == Vector2::ZERO {
            self.size
        } else {
            self.size + Vector2::splat(2.0 * by)
        };
        size.coord_max(Vector2::splat(POINT_SIZE))
    }
}

/// Keeps the engine's objects for a query, which cost more to make than to use.
#[derive(Default)]
pub struct ZoneFinder {
    query: OnceCell<(Gd<PhysicsShapeQueryParameters2D>, Gd<RectangleShape2D>)>,
    body_query: OnceCell<(Gd<PhysicsShapeQueryParameters2D>, Gd<RectangleShape2D>)>,
    point_query: OnceCell<Gd<PhysicsPointQueryParameters2D>>,
    /// The engine's own tick is running, and not a `step()`.
    pub is_in_own_tick: Cell<bool>,
}

impl ZoneFinder {
    /// Every area in `region`, its tiles in the layers that may have one of `marks`, and the bodies that
    /// it touches if those are hazards.
    pub fn find(
        &self,
        body: Rid,
        index: &LevelIndex,
        region: Region,
        marks: &[&Mark],
    ) -> Vec<Marked> {
        let mut found = self.areas(body, index, region);
        let hazard = marks.iter().find(|mark| mark.text() == marks::HAZARD);
        if let Some(hazard) = hazard.filter(|_| index.may_have().hazardous_bodies) {
            found.extend(self.bodies(body, index, region).filter(|it| hazard.is_set_on(it)));
        }
        let size = region.grown(TOUCH);
        let is_unchanged = self.is_in_own_tick.get() || index.is_private;
        let near = is_unchanged.then(|| region.place * Rect2::new(size / -2.0, size));
        for layer in index.layers_with(marks, near) {
            add_tiles(&layer, index.overhangs.of(&layer), region, &mut found);
        }
        // The order of the tree is the only one that is the same however the level was built.
        found.sort_by(|a, b| {
            let is_later =
                |a: &Marked, b: &Marked| a.node != b.node && a.node.is_greater_than(&b.node);
            (a.tile.is_some(), is_later(a, b)).cmp(&(b.tile.is_some(), is_later(b, a)))
        });
        found
    }

    fn bodies(&self, own: Rid, index: &LevelIndex, region: Region) -> impl Iterator<Item = Marked> {
        let for_bodies = || {
            let (mut query, shape) = new_query();
            query.set_collide_with_areas(false);
            query.set_collide_with_bodies(true);
            query.set_exclude(&array![own]);
            (query, shape)
        };
        let (mut query, mut shape) = self.body_query.get_or_init(for_bodies).clone();
        if shape.get_size() != region.grown(TOUCH) {
            shape.set_size(region.grown(TOUCH));
            wait_for_physics(own);
        }
        query.set_transform(region.place);
        let hits = index
            .space()
            .map(|mut it| it.intersect_shape_ex(&query).max_results(MOST_AREAS).done());
        let hits: Vec<_> = hits.unwrap_or_default().iter_shared().collect();
        let bodies = hits.into_iter().filter_map(|hit| hit.get("collider")?.try_to().ok());
        bodies.map(|body: Gd<PhysicsBody2D>| Marked { node: body.upcast(), tile: None })
    }

    fn areas(&self, body: Rid, index: &LevelIndex, region: Region) -> Vec<Marked> {
        let (mut query, mut shape) = (self.query.get_or_init(new_query)).clone();
        if shape.get_size() != region.grown(-TOUCH) {
            shape.set_size(region.grown(-TOUCH));
            wait_for_physics(body);
        }
        let whole = |node| Marked { node, tile: None };
        let Some(mut space) = index.space() else {
            let is_found = |area: &Gd<Area2D>| {
                area.get_collision_layer() != 0
                    && shapes::overlaps(area, &shape.clone().upcast(), region.place)
            };
            return index
                .areas()
                .into_iter()
                .filter(is_found)
                .map(|area| whole(area.upcast()))
                .collect();
        };
        let is_point = region.size == Vector2::ZERO;
        // The world of a bake has one canvas layer, so there a point needs no box.
        let hits = match is_point && index.is_private {
            true => space.intersect_point(&self.point_query(region.place.origin, 0)),
            false => {
                query.set_transform(region.place);
                space.intersect_shape_ex(&query).max_results(MOST_AREAS).done()
            }
        };
        let mut is_inside = |area: Rid| {
            let canvas = physics_server().area_get_canvas_instance_id(area);
            space
                .intersect_point(&self.point_query(region.place.origin, canvas))
                .iter_shared()
                .any(|hit| hit.get("rid") == Some(area.to_variant()))
        };
        // A point on the very edge of an area touches it, and is not inside.
        let mut nodes: Vec<Gd<Node>> = (hits.iter_shared())
            .filter(|hit| !is_point || index.is_private || is_inside(hit.get_or_nil("rid").to()))
            .filter_map(|hit| hit.get("collider")?.try_to().ok())
            .filter(|node: &Gd<Node>| node.is_inside_tree())
            .collect();
        // An area is listed once for each of its shapes.
        nodes.sort_by_key(Gd::instance_id);
        nodes.dedup();
        nodes.into_iter().map(whole).collect()
    }

    fn point_query(&self, position: Vector2, canvas: u64) -> Gd<PhysicsPointQueryParameters2D> {
        let for_areas = || {
            let mut query = PhysicsPointQueryParameters2D::new_gd();
            query.set_collide_with_areas(true);
            query.set_collide_with_bodies(false);
            query
        };
        let mut query = self.point_query.get_or_init(for_areas).clone();
        query.set_position(position);
        query.set_canvas_instance_id(canvas);
        query
    }
}

fn new_query() -> (Gd<PhysicsShapeQueryParameters2D>, Gd<RectangleShape2D>) {
    let (mut query, shape) = (PhysicsShapeQueryParameters2D::new_gd(), RectangleShape2D::new_gd());
    query.set_shape(&shape);
    query.set_collide_with_areas(true);
    query.set_collide_with_bodies(false);
    (query, shape)
}

/// `overhang` is how many cells a tile's polygon may reach beyond its own.
fn add_tiles(layer: &Gd<TileMapLayer>, overhang: i32, region: Region, found: &mut Vec<Marked>) {
    let to_layer = layer.get_global_transform().affine_inverse() * region.place;
    let rect = |by: f32| to_layer * Rect2::new(region.grown(by) / -2.0, region.grown(by));
    let cells = |by: f32| {
        let (first, last) =
            (layer.local_to_map(rect(by).position), layer.local_to_map(rect(by).end()));
        let size = (last - first).abs().coord_min(Vector2i::splat(MOST_CELLS));
        Rect2i::new(first.coord_min(last), size + Vector2i::ONE)
    };
    let (touched, entered) = (cells(TOUCH), LazyCell::new(|| cells(-TOUCH)));
    for cell in tiles::cells_in(touched.grow(overhang)) {
        let counts = |tile: &Gd<TileData>| match touched.contains_point(cell) {
            true => entered.contains_point(cell) || tiles::is_solid(layer, tile),
            false => tiles::reaches_into(layer, cell, rect(TOUCH)),
        };
        if let Some(tile) = layer.get_cell_tile_data(cell).filter(counts) {
            found.push(Marked { node: layer.clone().upcast(), tile: Some(tile) });
        }
    }
}
