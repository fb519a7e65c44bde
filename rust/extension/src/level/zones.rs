//! Finding marked areas and tiles at a point or round a body. They are found by query, not by
//! signal, so they answer the same under `step()` and after a rewind.

use std::cell::{Cell, LazyCell, OnceCell};

use godot::classes::{
    Area2D, PhysicsDirectSpaceState2D, PhysicsPointQueryParameters2D, PhysicsServer2D,
    PhysicsShapeQueryParameters2D, RectangleShape2D, TileMapLayer,
};
use godot::prelude::*;

use super::LevelIndex;
use super::marks::{Mark, Marked, is_solid};
use crate::motor::shapes;
use crate::threads::physics_is_readable;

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
    /// The engine's own tick is running, and not a `step()`.
    pub is_in_own_tick: Cell<bool>,
}

impl ZoneFinder {
    /// Every area in `region`, and its tiles in the layers that may have one of `marks`.
    pub fn find(
        &self,
        body: &Node2D,
        index: &LevelIndex,
        region: Region,
        marks: &[&Mark],
    ) -> Vec<Marked> {
        let mut found = self.areas(body, index, region);
        let size = region.grown(TOUCH);
        let near = self.is_in_own_tick.get().then(|| region.place * Rect2::new(size / -2.0, size));
        for layer in index.layers_with(marks, near) {
            add_tiles(&layer, region, &mut found);
        }
        found
    }

    fn areas(&self, body: &Node2D, index: &LevelIndex, region: Region) -> Vec<Marked> {
        let (mut query, mut shape) = (self.query.get_or_init(new_query)).clone();
        if shape.get_size() != region.grown(-TOUCH) {
            shape.set_size(region.grown(-TOUCH));
        }
        let whole = |node| Marked { node, tile: None };
        let space = physics_is_readable().then(|| body.get_world_2d()?.get_direct_space_state());
        let Some(mut space): Option<Gd<PhysicsDirectSpaceState2D>> = space.flatten() else {
            let overlaps = |area: &Gd<Area2D>| {
                shapes::of(area).into_iter().filter(|own| own.enabled).any(|mut own| {
                    own.shape.collide(
                        area.get_global_transform() * own.transform,
                        &shape,
                        region.place,
                    )
                })
            };
            let areas = index.areas().into_iter().filter(|area| area.get_collision_layer() != 0);
            return areas.filter(overlaps).map(|area| whole(area.upcast())).collect();
        };
        query.set_transform(region.place);
        let hits = space.intersect_shape_ex(&query).max_results(MOST_AREAS).done();
        let mut is_inside = |area: Rid| {
            let mut point = PhysicsPointQueryParameters2D::new_gd();
            point.set_position(region.place.origin);
            point.set_collide_with_areas(true);
            point.set_collide_with_bodies(false);
            point.set_canvas_instance_id(
                PhysicsServer2D::singleton().area_get_canvas_instance_id(area),
            );
            space
                .intersect_point(&point)
                .iter_shared()
                .any(|hit| hit.get("rid") == Some(area.to_variant()))
        };
        // A point on the very edge of an area touches it, and is not inside.
        let mut nodes: Vec<Gd<Node>> = (hits.iter_shared())
            .filter(|hit| region.size != Vector2::ZERO || is_inside(hit.get_or_nil("rid").to()))
            .filter_map(|hit| hit.get("collider")?.try_to().ok())
            .collect();
        // An area is listed once for each of its shapes, and in an order that changes.
        nodes.sort_by_key(Gd::instance_id);
        nodes.dedup();
        nodes.into_iter().map(whole).collect()
    }
}

fn new_query() -> (Gd<PhysicsShapeQueryParameters2D>, Gd<RectangleShape2D>) {
    let (mut query, shape) = (PhysicsShapeQueryParameters2D::new_gd(), RectangleShape2D::new_gd());
    query.set_shape(&shape);
    query.set_collide_with_areas(true);
    query.set_collide_with_bodies(false);
    (query, shape)
}

fn add_tiles(layer: &Gd<TileMapLayer>, region: Region, found: &mut Vec<Marked>) {
    let to_layer = layer.get_global_transform().affine_inverse() * region.place;
    let cells = |by: f32| {
        let size = region.grown(by);
        let rect = to_layer * Rect2::new(size / -2.0, size);
        let (first, last) = (layer.local_to_map(rect.position), layer.local_to_map(rect.end()));
        let (first, last) = (first.coord_min(last), first.coord_max(last));
        (
            first.x..=last.x.min(first.x.saturating_add(MOST_CELLS)),
            first.y..=last.y.min(first.y.saturating_add(MOST_CELLS)),
        )
    };
    let (touched, entered) = (cells(TOUCH), LazyCell::new(|| cells(-TOUCH)));
    for (x, y) in touched.0.flat_map(|x| touched.1.clone().map(move |y| (x, y))) {
        let is_entered = || entered.0.contains(&x) && entered.1.contains(&y);
        let tile = layer.get_cell_tile_data(Vector2i::new(x, y));
        if let Some(tile) = tile.filter(|tile| is_entered() || is_solid(layer, tile)) {
            found.push(Marked { node: layer.clone().upcast(), tile: Some(tile) });
        }
    }
}
