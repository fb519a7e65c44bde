//! `cargo xtask bench`: exports the benchmark as a game, since that is what players run.

use std::process::Command;

use anyhow::Result;

use crate::engine::{Engine, Template};
use crate::libraries::{Library, Role};
use crate::project::{HEADLESS, Project};
use crate::{export, log_check, package, paths};

pub fn run(arguments: &[String]) -> Result<()> {
    let (engine, folder) = (Engine::find()?, tempfile::tempdir()?);
    let zip = folder.path().join("addon.zip");
    let libraries = [Role::Editor, Role::Game].map(Library::of_host);
    package::write(&package::build(&libraries, false)?, &zip)?;
    let is_needed = |name: &str| {
        name.starts_with("tests/support/")
            || !["addons/", "tests/"].iter().any(|folder| name.starts_with(folder))
    };
    let game = Project::scratch(&engine, &paths::sample(), is_needed, Some(&zip))?;
    game.add_settings(
        "[application]\nrun/main_scene=\"res://bench/bench.tscn\"\nrun/flush_stdout_on_print=true",
    )?;
    let program = export::export(&game, Template::of_host(), folder.path())?;
    log_check::run(Command::new(program).args(HEADLESS).arg("--").args(arguments))
}
