//! Does what a user without Rust does: unzips the addon into a project, plays it and exports it.

use std::env::consts::OS;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use zip::ZipArchive;

use super::copy_files;
use crate::engine::Engine;
use crate::project::{self, ADDON, Project, files_under};
use crate::{build, log_check, package, process};

const HEADLESS: [&str; 3] = ["--headless", "--fixed-fps", "60"];
/// Any sentence of the help.
const HELP_TEXT: &[u8] = b"Top running speed.";

pub fn run() -> Result<()> {
    let engine = Engine::find()?;
    let zip = package::write(None)?;
    check_contents(&zip)?;
    play_new_project(&engine, &zip)?;
    export_sample(&engine, &zip)?;

    let clone = tempfile::tempdir()?;
    play_new_project(&engine, &package_from_clone(clone.path())?)
}

fn check_contents(zip: &Path) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    ZipArchive::new(File::open(zip)?)?.extract(scratch.path())?;
    let files = files_under(scratch.path())?;
    for (name, path) in &files {
        let inner =
            name.strip_prefix(ADDON).with_context(|| format!("{name} is outside the addon"))?;
        let bytes = fs::read(path)?;
        let holds = |text: &[u8]| bytes.windows(text.len()).any(|window| window == text);
        ensure!(
            !holds(b"res://demo") && !holds(b"res://tests"),
            "{name} refers to the sample or the tests"
        );
        ensure!(
            holds(HELP_TEXT) == inner.contains(".editor."),
            "only the editor's library may hold the help: {name}"
        );
    }
    for wanted in [
        "/LICENSE",
        "LICENSE-gdext.txt",
        "THIRD_PARTY.txt",
        ".gdextension",
        ".svg",
        "classic.tscn",
        "character.gd",
    ] {
        ensure!(files.iter().any(|(name, _)| name.ends_with(wanted)), "the zip lacks {wanted}");
    }
    Ok(())
}

fn play_new_project(engine: &Engine, zip: &Path) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    copy_files(&project::sample().join("tests/new_project"), scratch.path(), |name| {
        name != ".gdignore"
    })?;
    // Named otherwise in the sample, whose editor warns of a project within a project.
    fs::rename(scratch.path().join("settings.cfg"), scratch.path().join("project.godot"))?;
    let game = install(engine, zip, scratch.path())?;
    log_check::run_tests(game.command().args(HEADLESS))?;
    let exported = tempfile::tempdir()?;
    log_check::run_tests(Command::new(export(&game, exported.path())?).args(HEADLESS))
}

fn export_sample(engine: &Engine, zip: &Path) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let is_the_game =
        |name: &str| !["addons/", "tests/", "bench/"].iter().any(|folder| name.starts_with(folder));
    copy_files(&project::sample(), scratch.path(), is_the_game)?;
    let exported = tempfile::tempdir()?;
    let program = export(&install(engine, zip, scratch.path())?, exported.path())?;
    for scene in
        ["menu", "levels/course", "levels/feel_lab", "levels/two_players", "levels/top_down"]
    {
        fs::write(
            program.with_file_name("override.cfg"),
            format!("[application]\nrun/main_scene=\"res://demo/{scene}.tscn\"\n"),
        )?;
        log_check::run_quietly(
            Command::new(&program).args(HEADLESS).args(["--quit-after", "120"]),
        )?;
        println!("ok the exported sample plays {scene}");
    }
    Ok(())
}

fn package_from_clone(folder: &Path) -> Result<PathBuf> {
    let url = format!("file://{}", project::root().display());
    process::run(Command::new("git").args(["clone", "--quiet", &url]).arg(folder))?;
    // A target folder of its own, kept between runs so that the dependencies are built once.
    let target = project::root().join("target/clone");
    process::run(
        process::cargo()
            .current_dir(folder)
            .env("CARGO_TARGET_DIR", target)
            .args(["xtask", "package"]),
    )?;
    Ok(files_under(&folder.join("dist"))?.pop().context("the clone wrote no zip")?.1)
}

fn install(engine: &Engine, zip: &Path, folder: &Path) -> Result<Project> {
    ZipArchive::new(File::open(zip)?)?.extract(folder)?;
    Project::open(engine.clone(), folder.to_owned())
}

/// Returns the exported program.
fn export(game: &Project, folder: &Path) -> Result<PathBuf> {
    let (platform, architecture, name) = match OS {
        "windows" => ("Windows Desktop", build::architecture(), "game.exe"),
        "macos" => ("macOS", "universal", "game.app"),
        _ => ("Linux", build::architecture(), "game"),
    };
    let template = game.engine.release_template()?.to_string_lossy().replace('\\', "/");
    let preset = format!(
        "[preset.0]\nname=\"game\"\nplatform=\"{platform}\"\nrunnable=true\nexport_filter=\"all_resources\"\n\
         include_filter=\"\"\nexclude_filter=\"\"\n\
         [preset.0.options]\ncustom_template/release=\"{template}\"\nbinary_format/architecture=\"{architecture}\"\n\
         application/modify_resources=false\napplication/bundle_identifier=\"test.rust-platformer.game\"\n\
         codesign/entitlements/disable_library_validation=true\n"
    );
    fs::write(game.folder.join("export_presets.cfg"), preset)?;
    log_check::run_quietly(
        game.command().args(["--headless", "--export-release", "game"]).arg(folder.join(name)),
    )?;
    if OS == "macos" {
        return Ok(files_under(&folder.join("game.app/Contents/MacOS"))?
            .pop()
            .context("the bundle holds no program")?
            .1);
    }
    Ok(folder.join(name))
}
