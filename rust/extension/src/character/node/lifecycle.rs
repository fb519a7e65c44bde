//! The engine's calls into the node.
//!
//! All of it hangs on notifications, because a script's `_ready` or `_physics_process` would
//! silently replace a virtual method.

use godot::classes::ICharacterBody2D;
use godot::classes::notify::CanvasItemNotification as Notification;
use godot::init::is_editor_hint;
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use super::RustPlatformer;

#[godot_api]
impl ICharacterBody2D for RustPlatformer {
    fn on_notification(&mut self, what: Notification) {
        match what {
            Notification::PHYSICS_PROCESS if !is_editor_hint() => self.on_physics_frame(),
            Notification::ENTER_TREE => {
                self.runtime.motor.enter_world();
                self.watch_project_settings();
            }
            Notification::WORLD_2D_CHANGED => self.runtime.motor.enter_world(),
            Notification::READY if !is_editor_hint() => {
                let (body, tuning) = (self.base().clone(), self.tuning());
                // The world's index starts to look over the level now, before the first tick.
                self.runtime.motor.tools(&body);
                let has_moves = !self.own_moves().is_empty();
                if has_moves || tuning.climb.climb_enabled || tuning.zone.zones_enabled {
                    self.runtime.motor.survey(&body);
                }
            }
            // A mark that is added to the level sends no notification of its own.
            Notification::EDITOR_POST_SAVE => {
                self.base_mut().call_deferred("update_configuration_warnings", &[]);
            }
            Notification::CHILD_ORDER_CHANGED => self.runtime.moves.is_stale = true,
            Notification::EXIT_TREE | Notification::DISABLED => {
                self.runtime.motor.displaced = true;
                self.runtime.motor.sleep.get_up();
            }
            Notification::UNPAUSED => {
                self.runtime.resumed = true;
                // The pause may have hidden a freeze.
                self.runtime.motor.contacts_stale = true;
            }
            _ => {}
        }
    }

    fn on_set(&mut self, property: StringName, _value: Variant) -> bool {
        if is_editor_hint() {
            self.refresh_inspector_after(&property.to_string());
        }
        false
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        self.hide_if_unused(property);
    }

    fn on_property_get_revert(&self, property: StringName) -> Option<Variant> {
        self.derived_revert_value(&property.to_string()).map(|value| value.to_variant())
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.warnings().iter().map(GString::from).collect()
    }
}

/// The character that a helper node serves: the one it names, or else the nearest above it.
pub fn character_for(helper: &Node, named: &NodePath) -> Option<Gd<RustPlatformer>> {
    if !named.is_empty() {
        return helper.try_get_node_as(named);
    }
    std::iter::successors(helper.get_parent(), |node| node.get_parent())
        .find_map(|node| node.try_cast().ok())
}

pub const NO_CHARACTER: &str =
    "No character was found. Make this a child of a RustPlatformer, or set Character.";
