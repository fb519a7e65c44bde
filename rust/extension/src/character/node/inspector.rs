//! What the editor shows: only the settings that matter, and warnings that say how to fix.

use godot::classes::{ClassDb, ProjectSettings, Script};
use godot::init::is_editor_hint;
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};

use rust_platformer_core::setting::{Kind, Setting, View};
use rust_platformer_core::{Action, Tuning, Values};

use super::RustPlatformer;
use crate::character::input::bindings::advice_on_missing;
use crate::character::tuning;
use crate::physics::body::{is_top_down, standing_height};
use crate::world::gravity::project_gravity;

fn setting(name: &str) -> Option<&'static Setting> {
    // These two stand for the jump's velocity.
    let name = if matches!(name, "jump_height" | "time_to_apex") { "jump_velocity" } else { name };
    Tuning::settings().find(|setting| setting.name == name)
}

pub fn hide(property: &mut PropertyInfo) {
    property.usage =
        PropertyUsageFlags::from_ord(property.usage.ord() & !PropertyUsageFlags::EDITOR.ord());
}

impl RustPlatformer {
    pub(super) fn hide_if_unused(&self, property: &mut PropertyInfo) {
        // A script's own exports pass through here too, and may share a prefix.
        let name = &property.property_name;
        if !self.uses(&name.to_string())
            && ClassDb::singleton().class_has_method("RustPlatformer", &format!("get_{name}"))
        {
            hide(property);
        }
    }

    fn uses(&self, name: &str) -> bool {
        let (values, top_down) = (self.values(), is_top_down(&self.base()));
        if let Some(setting) = setting(name) {
            return setting.needs.is_none_or(|switch| values.get(switch) != Some(0.0))
                && setting.view != if top_down { View::Side } else { View::TopDown }
                && !(setting.is_feel && self.shared_tuning.is_some());
        }
        if name.starts_with("own_gravity_") {
            return !top_down && (self.own_gravity_enabled || name == "own_gravity_enabled");
        }
        let is_unused = |action: Action| {
            name.eq_ignore_ascii_case(&format!("action_{action:?}"))
                && !action.is_used(&self.tuning(), top_down)
        };
        let reads_devices = name.starts_with("action_") || name == "stick_sets_speed";
        !(reads_devices && self.input_source == Self::INPUT_MANUAL
            || Action::ALL.into_iter().any(is_unused))
    }

    /// In an instanced scene, the revert arrow leads to that scene's value, and the editor cannot
    /// look up one that is not stored.
    pub(super) fn derived_revert_value(&self, name: &str) -> Option<f32> {
        let derive = match name {
            "jump_height" => tuning::jump_height,
            "time_to_apex" => tuning::time_to_apex,
            _ => return None,
        };
        let node = self.base();
        let path = Some(node.get_scene_file_path()).filter(|path| !path.is_empty())?;
        let own_scene = try_load::<PackedScene>(&path).ok()?.get_state();
        // The root of the open scene reverts to what it inherits, not to what was last saved.
        let scenes: Vec<_> =
            std::iter::successors(own_scene, |scene| scene.get_node_instance(0)?.get_state())
                .skip(usize::from(node.get_owner().is_none()))
                .collect();
        let stored = |property: &str| {
            scenes.iter().find_map(|scene| {
                let index = (0..scene.get_node_property_count(0))
                    .find(|&index| scene.get_node_property_name(0, index) == property)?;
                scene.get_node_property_value(0, index).try_to_relaxed::<f32>().ok()
            })
        };
        let mut values = Values::default();
        for name in tuning::REWRITTEN {
            if let Some(number) = stored(name) {
                *values.get_mut(name)? = number;
            }
        }
        Some(derive(&values))
    }

    /// Deferred, since the property is about to be set and has not been yet.
    pub(super) fn refresh_inspector_after(&mut self, name: &str) {
        if !self.base().is_inside_tree() {
            return;
        }
        let hides_others = ["motion_mode", "input_source", "shared_tuning", "own_gravity_enabled"].contains(&name)
            || setting(name).is_some_and(|setting| matches!(setting.kind, Kind::Switch | Kind::Count))
            // Not on every change, which would end the drag of its slider.
            || (name == "run_button_speed" && self.values().get(name) == Some(0.0));
        let mut node = self.base_mut();
        if hides_others {
            node.call_deferred("notify_property_list_changed", &[]);
        }
        node.call_deferred("update_configuration_warnings", &[]);
    }

    /// So that the warning about missing actions goes as soon as they are added.
    pub(super) fn watch_project_settings(&mut self) {
        if !is_editor_hint() {
            return;
        }
        let update = self.base().callable("update_configuration_warnings");
        let mut settings = ProjectSettings::singleton();
        if !settings.is_connected("settings_changed", &update) {
            settings.connect("settings_changed", &update);
        }
    }

    pub(super) fn warnings(&self) -> Vec<String> {
        let body = self.base();
        let top_down = is_top_down(&body);
        let mut warnings = Vec::new();
        let tuning = self.values().checked(|bad| warnings.push(bad.to_string()));

        // The editor's own InputMap holds the editor's shortcuts, not the game's actions.
        let mut missing = action_names!(self).demanded(&tuning, top_down);
        missing.retain(|name| {
            self.input_source != Self::INPUT_MANUAL
                && !ProjectSettings::singleton().has_setting(&format!("input/{name}"))
        });
        if !missing.is_empty() {
            warnings.push(advice_on_missing(&missing));
        }
        if body.get_collision_mask() == 0 {
            warnings.push("The collision mask is empty, so this falls through everything. Under Collision > Mask, tick the layer of the ground.".into());
        }
        let pull = match self.own_gravity_enabled {
            true => project_gravity().length(),
            false => -project_gravity().dot(body.get_up_direction()),
        };
        if !top_down && pull * tuning.fall.gravity_scale <= 0.0 {
            warnings.push(
                "The project's gravity does not pull against up_direction, so outside a gravity area this never lands. \
                 Check gravity_scale and up_direction, turn on own_gravity_enabled, or set motion_mode to Floating for a top-down game."
                    .into(),
            );
        }
        let height = standing_height(&body);
        if !top_down
            && tuning.crouch.crouch_enabled
            && height > 0.0
            && tuning.crouch.crouch_height >= height
        {
            warnings.push(format!("Crouching does not shrink the collider. Set crouch_height below its height of {height:.0} px."));
        }
        if self.auto_step && body.get_script().is_some_and(moves_the_body) {
            warnings.push(
                "The script calls move_and_slide(), which this node already does, so it would move twice. \
                 Remove the call, and change velocity in a before_move handler or a RustPlatformerMove instead."
                    .into(),
            );
        }
        warnings.extend(self.unused_marks());
        warnings
    }
}

fn moves_the_body(script: Gd<Script>) -> bool {
    let source = script.get_source_code().to_string();
    source
        .lines()
        .any(|line| line.split('#').next().is_some_and(|code| code.contains("move_and_slide(")))
}
