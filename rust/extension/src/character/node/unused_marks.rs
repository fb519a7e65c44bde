//! Warns of a mark in the level that does nothing, because its switch on the character is off.

use godot::classes::TileMapLayer;
use godot::prelude::*;

use super::RustPlatformer;
use crate::world::gates::{self, GRANTS};
use crate::world::marks::{self, Mark, Marked};

/// Each mark, its switch, and the name by which a pickup can grant that later.
const SWITCHES: [(&str, &str, &str); 4] = [
    (marks::CLIMBABLE, "climb_enabled", "climb"),
    (marks::WIND, "zones_enabled", ""),
    (marks::LAUNCH_HEIGHT, "zones_enabled", ""),
    (marks::HAZARD, "zones_enabled", ""),
];

impl RustPlatformer {
    /// Only a character that a player steers is warned, since an enemy often has no use for a mark.
    pub(super) fn unused_marks(&self) -> Vec<String> {
        let scene = self.base().get_owner().filter(|_| self.input_source != Self::INPUT_MANUAL);
        let nodes = scene.map(|scene| scene.find_children_ex("*").owned(false).done());
        let nodes: Vec<_> = nodes.unwrap_or_default().iter_shared().collect();
        let is_granted = |name: &str| {
            let mut granted = nodes.iter().flat_map(|node| gates::names_on(node, GRANTS)).flatten();
            granted.any(|(known, _)| known == name)
        };
        let values = self.values();
        let off = SWITCHES.into_iter().filter(|(_, switch, _)| values.get(switch) == Some(0.0));
        off.filter_map(|(name, switch, granted_as)| {
            let mark = Mark::new(name);
            let node = nodes.iter().find(|node| is_marked(node, &mark)).filter(|_| !is_granted(granted_as))?;
            Some(format!(
                "\"{}\" is marked {name}, which does nothing for this character while {switch} is off. Turn that on.",
                node.get_name()
            ))
        })
        .collect()
    }
}

fn is_marked(node: &Gd<Node>, mark: &Mark) -> bool {
    let is_set = |tile| mark.is_set_on(&Marked { node: node.clone(), tile });
    let in_tiles = |layer: Gd<TileMapLayer>| {
        layer.get_used_cells().iter_shared().any(|cell| is_set(layer.get_cell_tile_data(cell)))
    };
    mark.may_be_on(node) && (is_set(None) || node.clone().try_cast().is_ok_and(in_tiles))
}
