//! What a collider's metadata, or its tile's custom data, says about a surface.

use godot::classes::{CollisionObject2D, TileData, TileMapLayer};
use godot::prelude::*;

use super::marks::{Mark, Marked, is_solid};
use crate::motor::Hit;

pub const TRACTION: &str = "traction";

pub fn traction(hit: &Hit) -> Option<f32> {
    Mark::new(TRACTION).number_on(&marked(hit)?)
}

pub fn bounce(hit: &Hit) -> Option<f32> {
    Mark::new("bounce").number_on(&marked(hit)?)
}

/// Whether a wall cannot be slid on, jumped from or grabbed.
pub fn is_slick(hit: &Hit) -> bool {
    marked(hit).is_some_and(|marked| Mark::new("slick").is_set_on(&marked))
}

/// False when in doubt.
pub fn is_known_solid(hit: &Hit) -> bool {
    one_way_flags(hit).is_some_and(|flags| !flags.contains(&true))
}

/// Whether ignoring the physics body that was hit lets nothing solid through. Tiles share a body
/// only with tiles that are one-way in the same way.
pub fn is_wholly_one_way(hit: &Hit) -> bool {
    one_way_flags(hit).is_some_and(|flags| !flags.contains(&false))
}

/// The cell that was hit, if the collider is a tile layer.
pub fn cell(hit: &Hit) -> Option<Vector2i> {
    Some(tiles_hit(&hit.collider()?.try_cast().ok()?, hit).next()?.0)
}

fn marked(hit: &Hit) -> Option<Marked> {
    let node = hit.collider()?;
    let layer = node.clone().try_cast::<TileMapLayer>().ok();
    let tile = layer.and_then(|layer| tiles_hit(&layer, hit).next());
    Some(Marked { node, tile: tile.map(|(_, tile)| tile) })
}

/// For each shape of the collider, or of every tile that may have been hit.
fn one_way_flags(hit: &Hit) -> Option<Vec<bool>> {
    match hit.collider()?.try_cast::<TileMapLayer>() {
        Ok(layer) => {
            let physics_layers = layer.get_tile_set()?.get_physics_layers_count();
            let mut flags = Vec::new();
            for (_, tile) in tiles_hit(&layer, hit) {
                for physics in 0..physics_layers {
                    let polygons = 0..tile.get_collision_polygons_count(physics);
                    flags.extend(
                        polygons.map(|index| tile.is_collision_polygon_one_way(physics, index)),
                    );
                }
            }
            (!flags.is_empty()).then_some(flags)
        }
        Err(collider) => {
            let body = collider.try_cast::<CollisionObject2D>().ok()?;
            let owners = body.get_shape_owners();
            let is_one_way =
                |&owner: &i32| body.is_shape_owner_one_way_collision_enabled(owner as u32);
            Some(owners.as_slice().iter().map(is_one_way).collect())
        }
    }
}

/// Found from the contact point, since one physics body stands for a whole chunk of tiles.
fn tiles_hit(
    layer: &Gd<TileMapLayer>,
    hit: &Hit,
) -> impl Iterator<Item = (Vector2i, Gd<TileData>)> {
    let normal = hit.world_normal;
    let inside = hit.point - normal * 0.25;
    // A contact on a tile's corner is as near to the cell beside it.
    ([0.0, 0.5, -0.5].into_iter())
        .map(move |aside| layer.local_to_map(layer.to_local(inside + normal.orthogonal() * aside)))
        .filter_map(|cell| Some((cell, layer.get_cell_tile_data(cell)?)))
        .filter(|(_, tile)| is_solid(layer, tile))
}
