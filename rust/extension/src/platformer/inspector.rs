//! What the editor shows: only the settings that matter, and warnings that say how to fix.

use godot::classes::{ClassDb, ProjectSettings, Script};
use godot::init::is_editor_hint;
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};

use rust_platformer_core::Tuning;

use super::RustPlatformer;
use crate::actions;
use crate::motor::{is_top_down, project_gravity};

/// Each switch, and the settings that mean nothing while it is off.
const SWITCHED: [(&str, &[&str]); 7] = [
    ("wall_slide_enabled", &["wall_slide_speed"]),
    (
        "wall_jump_enabled",
        &["wall_jump_push", "wall_jump_reach", "wall_coyote_time", "wall_jump_lock_time"],
    ),
    (
        "dash_enabled",
        &[
            "dash_directions",
            "dash_distance",
            "dash_duration",
            "dash_cooldown",
            "max_air_dashes",
            "action_dash",
        ],
    ),
    ("crouch_enabled", &["crouch_height", "crouch_speed"]),
    ("climb_enabled", &["climb_speed"]),
    ("ledge_grab_enabled", &["ledge_climb_time"]),
    ("face_motion_enabled", &["face_motion_speed"]),
];

/// Name prefixes of the settings that need gravity.
const SIDE_VIEW_ONLY: [&str; 21] = [
    "jump_",
    "coyote_",
    "fall_",
    "time_to_apex",
    "max_air_",
    "air_control",
    "gravity_scale",
    "max_fall_",
    "apex_",
    "fast_fall_",
    "drop_",
    "corner_",
    "step_height",
    "wall_slide_",
    "wall_jump_",
    "wall_coyote_",
    "crouch_",
    "climb_",
    "ledge_",
    "dash_directions",
    "action_jump",
];

impl RustPlatformer {
    pub(super) fn hide_if_unused(&self, property: &mut PropertyInfo) {
        // A script's own exports pass through here too, and may share a prefix.
        let name = &property.property_name;
        if !self.uses(&name.to_string())
            && ClassDb::singleton().class_has_method("RustPlatformer", &format!("get_{name}"))
        {
            property.usage = PropertyUsageFlags::from_ord(
                property.usage.ord() & !PropertyUsageFlags::EDITOR.ord(),
            );
        }
    }

    fn uses(&self, name: &str) -> bool {
        let switches = [
            self.wall_slide_enabled,
            self.wall_jump_enabled,
            self.dash_enabled,
            self.crouch_enabled,
            self.climb_enabled,
            self.ledge_grab_enabled,
            self.face_motion_enabled,
        ];
        let switched_off = SWITCHED
            .iter()
            .zip(switches)
            .any(|((_, settings), on)| !on && settings.contains(&name));
        let wrong_view = if is_top_down(&self.base()) {
            SIDE_VIEW_ONLY.iter().any(|prefix| name.starts_with(prefix))
        } else {
            name.starts_with("face_motion_")
        };
        let unread = name.starts_with("action_") && self.input_source == Self::INPUT_MANUAL;
        !(switched_off || wrong_view || unread)
    }

    /// In an instanced scene, the revert arrow leads to that scene's value, and the editor cannot
    /// look up one that is not stored.
    pub(super) fn derived_revert_value(&self, name: &str) -> Option<f32> {
        let derive = match name {
            "jump_height" => Tuning::jump_height,
            "time_to_apex" => Tuning::time_to_apex,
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
        let tuning = Tuning {
            jump_velocity: stored("jump_velocity").unwrap_or(Tuning::DEFAULT.jump_velocity),
            gravity_scale: stored("gravity_scale").unwrap_or(Tuning::DEFAULT.gravity_scale),
            ..Tuning::DEFAULT
        };
        Some(derive(&tuning, project_gravity().length()))
    }

    /// Deferred, since the property is about to be set and has not been yet.
    pub(super) fn refresh_inspector_after(&mut self, name: &str) {
        if !self.base().is_inside_tree() {
            return;
        }
        let hides_others = ["motion_mode", "input_source"].contains(&name)
            || SWITCHED.iter().any(|(switch, _)| *switch == name);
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
        let tuning = self.raw_tuning().sanitised(|bad| warnings.push(bad.to_string()));

        // The editor's own InputMap holds the editor's shortcuts, not the game's actions.
        let demanded = actions::demanded(self.action_names(), &tuning, top_down);
        let missing: Vec<_> = (0..demanded.len())
            .filter(|&slot| demanded[slot] && self.input_source != Self::INPUT_MANUAL)
            .map(|slot| actions::full_name(self.action_names(), slot))
            .filter(|name| !ProjectSettings::singleton().has_setting(&format!("input/{name}")))
            .collect();
        if !missing.is_empty() {
            warnings.push(actions::advice_on_missing(&missing));
        }
        if body.get_collision_mask() == 0 {
            warnings.push("The collision mask is empty, so this falls through everything. Under Collision > Mask, tick the layer of the ground.".into());
        }
        if !top_down && project_gravity().dot(body.get_up_direction()) * tuning.gravity_scale >= 0.0
        {
            warnings.push(
                "The project's gravity does not pull against up_direction, so outside a gravity area this never lands. \
                 Check gravity_scale and up_direction, or set motion_mode to Floating for a top-down game."
                    .into(),
            );
        }
        let height = crate::motor::standing_height(&body);
        if !top_down && tuning.crouch_enabled && height > 0.0 && tuning.crouch_height >= height {
            warnings.push(format!("Crouching does not shrink the collider. Set crouch_height below its height of {height:.0} px."));
        }
        if self.auto_step && body.get_script().is_some_and(moves_the_body) {
            warnings.push(
                "The script calls move_and_slide(), which this node already does, so it would move twice. \
                 Remove the call, and change velocity in a before_move handler instead."
                    .into(),
            );
        }
        warnings
    }
}

fn moves_the_body(script: Gd<Script>) -> bool {
    let source = script.get_source_code().to_string();
    source
        .lines()
        .any(|line| line.split('#').next().is_some_and(|code| code.contains("move_and_slide(")))
}
