//! Does what a user without Rust does: unzips the addon into a project, plays it and exports it.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use zip::ZipArchive;

use crate::engine::{Engine, Template};
use crate::export::export;
use crate::libraries::Library;
use crate::paths::{self, ADDON, files_under};
use crate::project::{HEADLESS, Project};
use crate::{log_check, package, process};

/// Any sentence of the help.
const HELP_TEXT: &[u8] = b"Top running speed.";

pub fn run() -> Result<()> {
    let engine = Engine::find()?;
    let scratch = tempfile::tempdir()?;
    let zip = scratch.path().join("addon.zip");
    package::write(&package::build(&Library::of_platforms(&[]), false)?, &zip)?;
    check_contents(&zip)?;
    play_new_project(&engine, &zip)?;
    export_sample(&engine, &zip)?;
    open_without_library(&engine, &zip)?;
    check_all_is_committed()
}

fn check_contents(zip: &Path) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    ZipArchive::new(File::open(zip)?)?.extract(scratch.path())?;
    let files = files_under(scratch.path())?;
    ensure!(
        files.iter().any(|(name, _)| name == package::NOTE_NAME),
        "the zip has one entry at its top"
    );
    for (name, path) in files.iter().filter(|(name, _)| name != package::NOTE_NAME) {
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

fn new_project(engine: &Engine, zip: &Path) -> Result<Project> {
    Project::scratch(engine, &paths::sample().join("tests/new_project"), |_| true, Some(zip))
}

fn play_new_project(engine: &Engine, zip: &Path) -> Result<()> {
    let game = new_project(engine, zip)?;
    log_check::run_tests(game.command().args(HEADLESS))?;
    let exported = tempfile::tempdir()?;
    let program = export(&game, Template::of_host(), exported.path())?;
    log_check::run_tests(Command::new(program).args(HEADLESS))
}

fn export_sample(engine: &Engine, zip: &Path) -> Result<()> {
    let exported = tempfile::tempdir()?;
    let program =
        export(&Project::sample_game(engine, zip)?, Template::of_host(), exported.path())?;
    let levels = files_under(&paths::sample().join("demo"))?.into_iter().map(|(name, _)| name);
    for scene in levels
        .filter(|name| name.starts_with("levels/") && name.ends_with(".tscn"))
        .chain(["menu.tscn".into()])
    {
        fs::write(
            program.with_file_name("override.cfg"),
            format!("[application]\nrun/main_scene=\"res://demo/{scene}\"\n"),
        )?;
        log_check::run_quietly(
            Command::new(&program).args(HEADLESS).args(["--quit-after", "120"]),
        )?;
        println!("ok the exported sample plays {scene}");
    }
    Ok(())
}

/// As a teammate on another platform would.
fn open_without_library(engine: &Engine, zip: &Path) -> Result<()> {
    let game = new_project(engine, zip)?;
    fs::remove_dir_all(game.folder.join(ADDON).join("bin"))?;
    let output = game.command().args(["--headless", "--editor", "--quit-after", "600"]).output()?;
    let log = String::from_utf8_lossy(&output.stderr);
    ensure!(log.matches("Do not save").count() == 1, "no warning of a missing library:\n{log}");
    println!("ok the editor warns of a missing library");
    Ok(())
}

/// Or a clone would pack another addon than the one that was tested here.
fn check_all_is_committed() -> Result<()> {
    let mut git = Command::new("git");
    let tracked = process::read(git.arg("ls-files").current_dir(paths::addon()))?;
    for (name, _) in files_under(&paths::addon())? {
        let is_known = name.starts_with("bin/") || tracked.lines().any(|line| line == name);
        ensure!(is_known, "{ADDON}/{name} is in the zip, and not in git");
    }
    println!("ok every file of the addon is in git");
    Ok(())
}
