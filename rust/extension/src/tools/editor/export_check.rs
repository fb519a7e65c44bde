//! Fails an export that would give a game without this library. Godot itself only warns.

use godot::classes::file_access::ModeFlags;
use godot::classes::{
    ConfigFile, EditorExportPlugin, Engine, FileAccess, GDExtensionManager, IEditorExportPlugin, Os,
};
use godot::prelude::*;

use super::leftovers::Leftovers;

const MANIFEST: &str = "rust_platformer.gdextension";
const SYSTEMS: [&str; 6] = ["linux", "windows", "macos", "web", "android", "ios"];
const ARCHITECTURES: [&str; 8] =
    ["x86_64", "x86_32", "arm64", "arm32", "wasm32", "rv64", "ppc64", "loongarch64"];
/// EditorExportPlatform.EXPORT_MESSAGE_ERROR, which Godot 4.3 lacks.
const ERROR_MESSAGE: i32 = 3;

#[derive(GodotClass)]
#[class(init, tool, internal, base = EditorExportPlugin)]
pub struct RustPlatformerExportCheck {
    /// It is there only during an export that has failed.
    failed: Option<Leftovers>,
    base: Base<EditorExportPlugin>,
}

#[godot_api]
impl IEditorExportPlugin for RustPlatformerExportCheck {
    fn get_name(&self) -> GString {
        "RustPlatformer".into()
    }

    fn export_begin(&mut self, features: PackedStringArray, _: bool, path: GString, _: u32) {
        let features: Vec<_> = features.as_slice().iter().map(GString::to_string).collect();
        let features: Vec<_> = features.iter().map(String::as_str).collect();
        let problem = self.extensions_are_off(&features).or_else(|| missing_library(&features));
        self.failed = problem.as_ref().map(|_| Leftovers::before_export_to(&path));
        let Some(problem) = problem else {
            return;
        };
        let mut plugin = self.base().clone();
        #[expect(clippy::disallowed_methods, reason = "Godot 4.3 lacks these engine methods")]
        if plugin.has_method("get_export_platform") {
            let mut platform = plugin.call("get_export_platform", &[]).to::<Gd<Object>>();
            platform.call("add_message", vslice![ERROR_MESSAGE, "RustPlatformer", problem]);
        } else {
            godot_error!("RustPlatformer: {problem}");
        }
    }

    /// A plugin cannot stop an export. It can take away what was written, and change the exit code.
    fn export_end(&mut self) {
        let Some(leftovers) = self.failed.take() else {
            return;
        };
        leftovers.remove();
        let arguments = Os::singleton().get_cmdline_args();
        let unattended = arguments.as_slice().iter().any(|word| word.begins_with("--export-"));
        if let Some(mut tree) = Engine::singleton().get_main_loop().filter(|_| unattended) {
            tree.call_deferred("quit", vslice![1]);
        }
    }

    // gdext demands these, and the engine calls them only for a plugin that asks to customise.
    fn customize_resource(&mut self, _: Gd<Resource>, _: GString) -> Option<Gd<Resource>> {
        None
    }

    fn customize_scene(&mut self, _: Gd<Node>, _: GString) -> Option<Gd<Node>> {
        None
    }

    fn get_customization_configuration_hash(&self) -> u64 {
        0
    }
}

impl RustPlatformerExportCheck {
    fn extensions_are_off(&self, features: &[&str]) -> Option<String> {
        let is_on = || self.base().get_option("variant/extensions_support").booleanize();
        (features.contains(&"web") && !is_on()).then(|| {
            "The exported game cannot load the addon. Turn on Extensions Support under Variant in \
             the Web preset, and export again."
                .into()
        })
    }
}

fn missing_library(features: &[&str]) -> Option<String> {
    let loaded = GDExtensionManager::singleton().get_loaded_extensions();
    let path = loaded.as_slice().iter().find(|path| path.ends_with(MANIFEST))?;
    let mut manifest = ConfigFile::new_gd();
    manifest.load(path);
    let system = SYSTEMS.into_iter().find(|name| features.contains(name)).unwrap_or("such");

    ARCHITECTURES.into_iter().filter(|name| features.contains(name)).find_map(|architecture| {
        let applies =
            |tag: &str| tag == architecture || (features.contains(&tag) && !ARCHITECTURES.contains(&tag));
        // As the engine chooses: the key with the most tags, all of which apply.
        let key = (manifest.get_section_keys("libraries").as_slice().iter())
            .map(GString::to_string)
            .filter(|key| key.split('.').all(applies))
            .max_by_key(|key| key.split('.').count());
        let remedy = match key.map(|key| manifest.get_value("libraries", &key).stringify()) {
            None => "Choose another architecture in the preset".to_owned(),
            Some(file) if holds(&resolve(path, file.clone()), architecture) => return None,
            Some(file) => format!(
                "Install a zip that has {file} whole, as `cargo xtask package --platforms {system}` writes"
            ),
        };
        Some(format!(
            "The addon has no {system} library for {architecture}, so the exported game would lack \
             its nodes. {remedy}, and export again."
        ))
    })
}

fn resolve(manifest: &GString, file: GString) -> GString {
    if file.is_relative_path() { manifest.get_base_dir().path_join(&file) } else { file }
}

/// A Mac's development build is for its own processor alone, under the universal one's name.
fn holds(library: &GString, architecture: &str) -> bool {
    const THIN_MACH_O: u32 = 0xfeed_facf;
    const MACH_ARM64: u32 = 0x0100_000c;
    FileAccess::open(library, ModeFlags::READ).is_some_and(|mut file| {
        file.get_32() != THIN_MACH_O || (file.get_32() == MACH_ARM64) == (architecture == "arm64")
    })
}
