//! Finds marks that would have the map prove what the running game cannot do.

use godot::classes::{Area2D, CollisionObject2D};
use godot::prelude::*;

use crate::physics::body::Body;
use crate::world::shapes;

/// What is wrong with a node that `grants` something or that `waits` for something, with the remedy.
pub fn of(node: &Gd<Node2D>, character: &Body, grants: bool, waits: bool) -> Option<&'static str> {
    let is_shape = node.is_class("CollisionShape2D") || node.is_class("CollisionPolygon2D");
    if is_shape && (grants || waits) {
        return Some("is a shape, on which a mark does nothing. Put the mark on its parent.");
    } else if grants && waits {
        return Some(
            "both grants a name and waits for one, which the map cannot follow. Put grants on a node of its own, inside or behind a body that has opens_with.",
        );
    }
    let object = node.clone().try_cast::<CollisionObject2D>().ok().filter(|_| grants)?;
    if !shapes::of(&object).iter().any(|shape| shape.enabled) {
        return Some("has no collision shape that is on, so it cannot be touched. Give it one.");
    }
    let area = object.try_cast::<Area2D>().ok()?;
    let notices =
        area.is_monitoring() && area.get_collision_mask() & character.get_collision_layer() != 0;
    let sensors = character.find_children_ex("*").type_("Area2D").owned(false).done();
    let meets = |sensor: Gd<Area2D>| {
        (area.is_monitorable() && sensor.get_collision_mask() & area.get_collision_layer() != 0)
            || (area.is_monitoring()
                && area.get_collision_mask() & sensor.get_collision_layer() != 0)
    };
    let is_sensed = sensors.iter_shared().filter_map(|node| node.try_cast().ok()).any(meets);
    (!notices && !is_sensed).then_some("never notices the character. Turn on its Monitoring, and put the character's collision layer in its mask.")
}
