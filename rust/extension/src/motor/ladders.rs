//! Finding what is climbable: areas by their metadata, and tiles by their custom data.

use godot::classes::{PhysicsPointQueryParameters2D, TileMapLayer};
use godot::prelude::*;

use super::{Body, level_index};

const CLIMBABLE: &str = "climbable";

pub fn is_climbable(body: &Body, point: Vector2) -> bool {
    in_area(body, point) || on_tile(body, point)
}

fn in_area(body: &Body, point: Vector2) -> bool {
    let Some(mut space) = body.get_world_2d().and_then(|world| world.get_direct_space_state())
    else {
        return false;
    };
    let mut query = PhysicsPointQueryParameters2D::new_gd();
    query.set_position(point);
    query.set_collide_with_areas(true);
    query.set_collide_with_bodies(false);
    space.intersect_point(&query).iter_shared().any(|found| {
        let area = found.get("collider").and_then(|area| area.try_to::<Gd<Object>>().ok());
        area.is_some_and(|area| is_marked(&area))
    })
}

fn is_marked(object: &Gd<Object>) -> bool {
    object.has_meta(CLIMBABLE) && object.get_meta(CLIMBABLE).booleanize()
}

fn on_tile(body: &Body, point: Vector2) -> bool {
    (level_index::tile_layers(body).iter())
        .filter(|layer| layer.is_enabled() && layer.get_world_2d() == body.get_world_2d())
        .any(|layer| has_ladder(layer, point).unwrap_or(false))
}

fn has_ladder(layer: &Gd<TileMapLayer>, point: Vector2) -> Option<bool> {
    let data_layer = layer.get_tile_set()?.get_custom_data_layer_by_name(CLIMBABLE);
    let tile = layer.get_cell_tile_data(layer.local_to_map(layer.to_local(point)))?;
    Some(
        is_marked(&layer.clone().upcast())
            || (data_layer >= 0 && tile.get_custom_data_by_layer_id(data_layer).booleanize()),
    )
}
