//! Finding what is climbable: areas by their metadata, and tiles by their custom data.

use std::cell::RefCell;

use godot::classes::{PhysicsPointQueryParameters2D, TileMapLayer};
use godot::prelude::*;

use super::Body;

const CLIMBABLE: &str = "climbable";

thread_local! {
    /// Ladder tiles have no collision, so no physics query finds them. None until first needed.
    static TILE_LAYERS: RefCell<Option<Vec<InstanceId>>> = const { RefCell::new(None) };
}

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
    TILE_LAYERS.with_borrow_mut(|layers| {
        let layers = layers.get_or_insert_with(|| track_tile_layers(body));
        layers.retain(|id| id.lookup_validity());
        (layers.iter().filter_map(|&id| Gd::<TileMapLayer>::try_from_instance_id(id).ok()))
            .filter(|layer| {
                layer.is_inside_tree()
                    && layer.is_enabled()
                    && layer.get_world_2d() == body.get_world_2d()
            })
            .any(|layer| has_ladder(&layer, point).unwrap_or(false))
    })
}

fn has_ladder(layer: &Gd<TileMapLayer>, point: Vector2) -> Option<bool> {
    let data_layer = layer.get_tile_set()?.get_custom_data_layer_by_name(CLIMBABLE);
    let tile = layer.get_cell_tile_data(layer.local_to_map(layer.to_local(point)))?;
    Some(
        is_marked(&layer.clone().upcast())
            || (data_layer >= 0 && tile.get_custom_data_by_layer_id(data_layer).booleanize()),
    )
}

/// Searches the tree once, and hears of later layers as they are added.
fn track_tile_layers(body: &Body) -> Vec<InstanceId> {
    let tree = body.get_tree();
    tree.signals().node_added().connect(|node: Gd<Node>| {
        if let Ok(layer) = node.try_cast::<TileMapLayer>() {
            TILE_LAYERS.with_borrow_mut(|layers| {
                layers
                    .iter_mut()
                    .filter(|known| !known.contains(&layer.instance_id()))
                    .for_each(|known| known.push(layer.instance_id()));
            });
        }
    });
    let found = tree
        .get_root()
        .map(|root| root.find_children_ex("*").type_("TileMapLayer").owned(false).done());
    found.unwrap_or_default().iter_shared().map(|layer| layer.instance_id()).collect()
}
