//! What the scene tree holds that physics queries cannot find, or find only at a cost on every tick.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

use godot::classes::TileMapLayer;
use godot::prelude::*;

use super::Body;
use super::surface::TRACTION;

thread_local! {
    static WATCHING: Cell<bool> = const { Cell::new(false) };
    static TRACTION_SEEN: Cell<bool> = const { Cell::new(false) };
    static TILE_LAYERS: RefCell<BTreeSet<InstanceId>> = const { RefCell::new(BTreeSet::new()) };
}

/// Every TileMapLayer in the tree. Ladder tiles have no collision to be found by.
pub fn tile_layers(body: &Body) -> Vec<Gd<TileMapLayer>> {
    watch(body);
    TILE_LAYERS.with_borrow_mut(|layers| {
        layers.retain(|id| id.lookup_validity());
        let alive =
            layers.iter().filter_map(|&id| Gd::<TileMapLayer>::try_from_instance_id(id).ok());
        alive.filter(|layer| layer.is_inside_tree()).collect()
    })
}

/// Whether anything has had a traction so far. Until then, a game need not pay for looking it up.
pub fn has_traction(body: &Body) -> bool {
    watch(body);
    TRACTION_SEEN.get()
}

pub fn note_traction() {
    TRACTION_SEEN.set(true);
}

/// Searches the tree once, and hears of later nodes as they are added.
fn watch(body: &Body) {
    if WATCHING.replace(true) {
        return;
    }
    let tree = body.get_tree();
    tree.signals().node_added().connect(note);
    let nodes = tree.get_root().map(|root| root.find_children_ex("*").owned(false).done());
    nodes.unwrap_or_default().iter_shared().for_each(note);
}

fn note(node: Gd<Node>) {
    let mut has_traction = node.has_meta(TRACTION);
    if let Ok(layer) = node.try_cast::<TileMapLayer>() {
        has_traction |= layer
            .get_tile_set()
            .is_some_and(|tiles| tiles.get_custom_data_layer_by_name(TRACTION) >= 0);
        TILE_LAYERS.with_borrow_mut(|layers| layers.insert(layer.instance_id()));
    }
    if has_traction {
        note_traction();
    }
}
