//! What a collider's metadata, or its tile's custom data, says about the place where it is touched.

use godot::classes::{StaticBody2D, TileMapLayer};
use godot::prelude::*;

use super::index::LevelIndex;
use super::marks::{self, Mark, Marked};
use super::tiles;

/// A place on the surface of a collider. It holds no object, so it may outlive the collider.
#[derive(Clone, Copy)]
pub struct Spot {
    pub collider: Collider,
    pub point: Vector2,
    pub normal: Vector2,
}

/// The instance id of the node that a physics body belongs to, or 0.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Collider(pub u64);

impl Collider {
    pub fn get<T: GodotClass>(self) -> Option<Gd<T>> {
        let id = InstanceId::try_from_i64(self.0 as i64).filter(|id| id.lookup_validity())?;
        Gd::try_from_instance_id(id).ok()
    }
}

impl Spot {
    pub fn traction(self, index: &LevelIndex) -> Option<f32> {
        Mark::new(marks::TRACTION).number_on(&self.marked(index)?)
    }

    pub fn bounce(self, index: &LevelIndex) -> Option<f32> {
        Mark::new(marks::BOUNCE).number_on(&self.marked(index)?)
    }

    /// Whether a wall cannot be slid on, jumped from or grabbed.
    pub fn is_slick(self, index: &LevelIndex) -> bool {
        self.marked(index).is_some_and(|marked| Mark::new(marks::SLICK).is_set_on(&marked))
    }

    /// The linear and angular velocity that the surface has as a conveyor.
    pub fn conveyor(self, index: &LevelIndex) -> (Vector2, f32) {
        let of_body = |body: Gd<StaticBody2D>| {
            (body.get_constant_linear_velocity(), body.get_constant_angular_velocity())
        };
        let of_tile = || {
            let layer = self.collider.get::<TileMapLayer>()?;
            let cell = self.cell(index)?;
            let physics = tiles::polygons_at(&layer, cell).first()?.physics_layer;
            let tile = layer.get_cell_tile_data(cell)?;
            Some((
                tile.get_constant_linear_velocity(physics),
                tile.get_constant_angular_velocity(physics),
            ))
        };
        self.collider.get().map(of_body).or_else(of_tile).unwrap_or_default()
    }

    /// The cell that is touched, if the collider is a tile layer. It is found from the point, since
    /// one physics body stands for many tiles.
    pub fn cell(self, index: &LevelIndex) -> Option<Vector2i> {
        let layer = self.collider.get::<TileMapLayer>()?;
        let (inside, overhang) = (self.point - self.normal * 0.25, index.overhangs.of(&layer));
        // A point on a tile's corner is as near to the cell beside it.
        [0.0, 0.5, -0.5].into_iter().find_map(|aside| {
            tiles::solid_cell_at(&layer, overhang, inside + self.normal.orthogonal() * aside)
        })
    }

    fn marked(self, index: &LevelIndex) -> Option<Marked> {
        let tile = |cell| self.collider.get::<TileMapLayer>()?.get_cell_tile_data(cell);
        Some(Marked { node: self.collider.get()?, tile: self.cell(index).and_then(tile) })
    }
}
