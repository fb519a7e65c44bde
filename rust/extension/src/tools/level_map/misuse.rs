//! Finds marks and targets that would have the map prove what the running game cannot do. Each message
//! ends a sentence that starts with the node's name.

use godot::classes::Area2D;
use godot::prelude::*;

use super::targets;
use crate::physics::body::Body;
use crate::world::plain::level::is_in_space;
use crate::world::shapes;

pub const ON_SHAPE: &str = "is a shape, on which a mark does nothing. Put the mark on its parent.";
pub const NO_BRIDGE: &str =
    "has the mark one_use, and nothing to stand on. Put the mark on a body or a tile layer.";

pub fn is_shape(node: &Node2D) -> bool {
    node.is_class("CollisionShape2D") || node.is_class("CollisionPolygon2D")
}

/// Why a key or the goal would not notice the character. One that `may_be_off` is switched on by the
/// game when its time comes.
pub fn of_target(node: &Gd<Node2D>, character: &Body, may_be_off: bool) -> Option<&'static str> {
    let object = targets::object_of(node).or_else(|| node.clone().try_cast().ok())?;
    if !may_be_off && !shapes::of(&object).iter().any(|shape| shape.enabled) {
        return Some("has no collision shape that is on, so it cannot be touched. Give it one.");
    } else if !may_be_off && !is_in_space(&object, object.is_class("Area2D")) {
        return Some("is disabled, so it cannot be touched. Set its Process Mode to Inherit.");
    }
    let area = object.try_cast::<Area2D>().ok()?;
    let [watches, shows] = [area.is_monitoring(), area.is_monitorable()].map(|it| it || may_be_off);
    let notices = |layer: u32| watches && area.get_collision_mask() & layer != 0;
    let sensors = character.find_children_ex("*").type_("Area2D").owned(false).done();
    let meets = |sensor: Gd<Area2D>| {
        notices(sensor.get_collision_layer())
            || (shows && sensor.get_collision_mask() & area.get_collision_layer() != 0)
    };
    let is_sensed = sensors.iter_shared().filter_map(|node| node.try_cast().ok()).any(meets);
    (!notices(character.get_collision_layer()) && !is_sensed).then_some("never notices the character. Turn on its Monitoring, and put the character's collision layer in its mask.")
}
