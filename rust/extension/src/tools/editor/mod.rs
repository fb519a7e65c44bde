//! What the addon adds to the editor itself: the script template, the export check and a lift's handle.

mod export_check;
mod leftovers;
mod lift_handle;

use godot::classes::{DirAccess, EditorPlugin, IEditorPlugin, ProjectSettings};
use godot::prelude::*;

use export_check::RustPlatformerExportCheck;

const SEARCH_PATH: &str = "editor/script/templates_search_path";
const ADDON_TEMPLATES: &str = "res://addons/rust_platformer/script_templates";

#[derive(GodotClass)]
#[class(init, tool, internal, base = EditorPlugin)]
struct RustPlatformerEditor {
    export_check: Option<Gd<RustPlatformerExportCheck>>,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for RustPlatformerEditor {
    fn enter_tree(&mut self) {
        offer_script_template();
        let check = RustPlatformerExportCheck::new_gd();
        self.base_mut().add_export_plugin(&check);
        self.export_check = Some(check);
    }

    fn exit_tree(&mut self) {
        if let Some(check) = self.export_check.take() {
            self.base_mut().remove_export_plugin(&check);
        }
    }
}

/// Godot searches one folder. A project that has its own keeps it.
fn offer_script_template() {
    let mut settings = ProjectSettings::singleton();
    if !DirAccess::dir_exists_absolute(&settings.get_setting(SEARCH_PATH).stringify()) {
        // A value that equals the initial one is never saved to project.godot.
        settings.set_initial_value(SEARCH_PATH, &ADDON_TEMPLATES.to_variant());
        settings.set_setting(SEARCH_PATH, &ADDON_TEMPLATES.to_variant());
    }
}
