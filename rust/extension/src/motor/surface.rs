//! What a collider's metadata, or its tile's custom data, says about a surface.

use std::cell::RefCell;
use std::collections::BTreeSet;

use godot::classes::{CollisionObject2D, KinematicCollision2D, TileData, TileMapLayer};
use godot::prelude::*;
use rust_platformer_core::LARGEST_NUMBER;

use crate::complaints::describe;

pub const TRACTION: &str = "traction";

type Collision = Gd<KinematicCollision2D>;

thread_local! {
    static WARNED: RefCell<BTreeSet<(InstanceId, String)>> = const { RefCell::new(BTreeSet::new()) };
}

pub fn traction(collision: &Collision) -> Option<f32> {
    number(collision, TRACTION.into())
}

pub fn bounce(collision: &Collision) -> Option<f32> {
    number(collision, "bounce".into())
}

/// False when in doubt.
pub fn is_known_solid(collision: &Collision) -> bool {
    one_way_flags(collision).is_some_and(|flags| !flags.contains(&true))
}

/// Whether ignoring the physics body that was hit lets nothing solid through. Tiles share a body
/// only with tiles that are one-way in the same way.
pub fn is_wholly_one_way(collision: &Collision) -> bool {
    one_way_flags(collision).is_some_and(|flags| !flags.contains(&false))
}

/// For each shape of the collider, or of every tile that may have been hit.
fn one_way_flags(collision: &Collision) -> Option<Vec<bool>> {
    match collision.get_collider()?.try_cast::<TileMapLayer>() {
        Ok(layer) => {
            let physics_layers = layer.get_tile_set()?.get_physics_layers_count();
            let mut flags = Vec::new();
            for tile in tiles_hit(&layer, collision) {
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
            Some(
                owners
                    .as_slice()
                    .iter()
                    .map(|&owner| body.is_shape_owner_one_way_collision_enabled(owner as u32))
                    .collect(),
            )
        }
    }
}

fn number(collision: &Collision, name: StringName) -> Option<f32> {
    let collider = collision.get_collider()?;
    let from_tile = collider.clone().try_cast::<TileMapLayer>().ok().and_then(|layer| {
        let data_layer = layer.get_tile_set()?.get_custom_data_layer_by_name(&GString::from(&name));
        let value = (data_layer >= 0)
            .then(|| tiles_hit(&layer, collision).next())??
            .get_custom_data_by_layer_id(data_layer);
        // Every tile that was not painted holds 0.
        value.booleanize().then_some(value)
    });
    let value = from_tile.or_else(|| collider.has_meta(&name).then(|| collider.get_meta(&name)))?;
    let number =
        value.try_to_relaxed::<f32>().ok().filter(|number| (0.0..=LARGEST_NUMBER).contains(number));
    if number.is_none()
        && WARNED
            .with_borrow_mut(|warned| warned.insert((collider.instance_id(), name.to_string())))
    {
        let owner = collider
            .try_cast::<Node>()
            .map_or_else(|object| object.to_string(), |node| describe(&node));
        godot_error!(
            "{owner}: {name} is {value}, and is ignored. Set it to a number of 0 or more."
        );
    }
    number
}

/// Found from the contact point, since one physics body stands for a whole chunk of tiles.
fn tiles_hit(
    layer: &Gd<TileMapLayer>,
    collision: &Collision,
) -> impl Iterator<Item = Gd<TileData>> {
    let normal = collision.get_normal();
    let inside = collision.get_position() - normal * 0.25;
    let physics_layers =
        layer.get_tile_set().map_or(0, |tile_set| tile_set.get_physics_layers_count());
    // A contact on a tile's corner is as near to the cell beside it.
    ([0.0, 0.5, -0.5].into_iter())
        .map(move |aside| layer.local_to_map(layer.to_local(inside + normal.orthogonal() * aside)))
        .filter_map(|cell| layer.get_cell_tile_data(cell))
        .filter(move |tile| {
            (0..physics_layers).any(|physics| tile.get_collision_polygons_count(physics) > 0)
        })
}
