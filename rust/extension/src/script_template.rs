//! Offers the addon's script template in the Attach Script dialog.

use godot::classes::{DirAccess, EditorPlugin, IEditorPlugin, ProjectSettings};
use godot::prelude::*;

const SEARCH_PATH: &str = "editor/script/templates_search_path";
const ADDON_TEMPLATES: &str = "res://addons/rust_platformer/script_templates";

#[derive(GodotClass)]
#[class(init, tool, internal, base = EditorPlugin)]
struct RustPlatformerScriptTemplate {
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for RustPlatformerScriptTemplate {
    /// Godot searches one folder. A project that has its own keeps it.
    fn enter_tree(&mut self) {
        let mut settings = ProjectSettings::singleton();
        if !DirAccess::dir_exists_absolute(&settings.get_setting(SEARCH_PATH).stringify()) {
            // A value that equals the initial one is never saved to project.godot.
            settings.set_initial_value(SEARCH_PATH, &ADDON_TEMPLATES.to_variant());
            settings.set_setting(SEARCH_PATH, &ADDON_TEMPLATES.to_variant());
        }
    }
}
