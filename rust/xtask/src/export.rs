//! Exporting a project, as its developer would.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::engine::Template;
use crate::log_check;
use crate::paths::{architecture, files_under};
use crate::project::Project;

/// Exports into `folder`, and returns the program or the page.
pub fn export(game: &Project, template: Template, folder: &Path) -> Result<PathBuf> {
    log_check::run_quietly(&mut command(game, template, "", folder)?)?;
    if template == Template::MacOs {
        let programs = files_under(&folder.join("game.app/Contents/MacOS"))?;
        return Ok(programs.into_iter().next().context("the bundle holds no program")?.1);
    }
    Ok(folder.join(names(template).1))
}

/// `options` are lines of the preset, which replace the usual ones.
pub fn command(
    game: &Project,
    template: Template,
    options: &str,
    folder: &Path,
) -> Result<Command> {
    let (platform, file) = names(template);
    let path = game.engine.template(template)?.to_string_lossy().replace('\\', "/");
    let architecture = if template == Template::MacOs { "universal" } else { architecture() };
    let preset = format!(
        r#"[preset.0]
name="game"
platform="{platform}"
runnable=true
export_filter="all_resources"
include_filter="*.txt"
exclude_filter=""
[preset.0.options]
custom_template/release="{path}"
binary_format/architecture="{architecture}"
application/modify_resources=false
application/bundle_identifier="test.rust-platformer.game"
codesign/entitlements/disable_library_validation=true
variant/extensions_support=true
variant/thread_support=false
vram_texture_compression/for_desktop=false
{options}
"#
    );
    fs::write(game.folder.join("export_presets.cfg"), preset)?;
    fs::create_dir_all(folder)?;
    let mut command = game.command();
    command.args(["--headless", "--export-release", "game"]).arg(folder.join(file));
    Ok(command)
}

/// The preset's platform, and the file that it writes.
fn names(template: Template) -> (&'static str, &'static str) {
    match template {
        Template::Linux => ("Linux", "game"),
        Template::Windows => ("Windows Desktop", "game.exe"),
        Template::MacOs => ("macOS", "game.app"),
        Template::Web => ("Web", "index.html"),
    }
}
