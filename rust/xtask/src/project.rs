//! A Godot project that is ready to run.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use tempfile::TempDir;
use zip::ZipArchive;

use crate::engine::Engine;
use crate::libraries::{self, Build};
use crate::log_check;
use crate::paths::{self, ADDON, copy_files};

pub const HEADLESS: [&str; 3] = ["--headless", "--fixed-fps", "60"];

pub struct Project {
    pub engine: Engine,
    pub folder: PathBuf,
    _scratch: Option<TempDir>,
}

impl Project {
    /// The sample, with `build` as the editor's library.
    pub fn sample(build: Build) -> Result<Self> {
        // Before the build, so that a wrong engine is reported at once.
        let engine = Engine::find()?;
        libraries::install_in_sample(build)?;
        Self { engine, folder: paths::sample(), _scratch: None }.imported()
    }

    /// A copy of the files under `source` that `keep` accepts, with the addon from `zip`. The copy
    /// lasts as long as this value.
    pub fn scratch(
        engine: &Engine,
        source: &Path,
        keep: impl Fn(&str) -> bool,
        zip: Option<&Path>,
    ) -> Result<Self> {
        let scratch = tempfile::tempdir()?;
        let folder = scratch.path().to_owned();
        copy_files(source, &folder, |name| name != ".gdignore" && keep(name))?;
        // Named otherwise in the sample, whose editor warns of a project within a project.
        if folder.join("settings.cfg").exists() {
            fs::rename(folder.join("settings.cfg"), folder.join("project.godot"))?;
        }
        if let Some(zip) = zip {
            ZipArchive::new(File::open(zip)?)?.extract(&folder)?;
        }
        Self { engine: engine.clone(), folder, _scratch: Some(scratch) }.imported()
    }

    /// The sample without its tests, as a user of `zip` would have it.
    pub fn sample_game(engine: &Engine, zip: &Path) -> Result<Self> {
        let is_the_game = |name: &str| {
            !["addons/", "tests/", "bench/"].iter().any(|folder| name.starts_with(folder))
        };
        Self::scratch(engine, &paths::sample(), is_the_game, Some(zip))
    }

    fn imported(self) -> Result<Self> {
        list_extension(&self.folder)?;
        eprintln!("Importing {}", self.folder.display());
        log_check::run_quietly(self.command().args(["--headless", "--import"]))?;
        Ok(self)
    }

    pub fn add_settings(&self, settings: &str) -> Result<()> {
        let mut file = File::options().append(true).open(self.folder.join("project.godot"))?;
        Ok(writeln!(file, "\n{settings}")?)
    }

    pub fn command(&self) -> Command {
        let mut command = self.engine.command();
        command.arg("--path").arg(&self.folder);
        command
    }

    /// Runs a main-loop script without a window, ticking as fast as it can.
    pub fn script(&self, path: &str) -> Command {
        let mut command = self.command();
        command.args(HEADLESS).args(["--script", path]);
        command
    }
}

/// Without this list a game does not load the extension, and a first headless import aborts.
pub fn list_extension(project: &Path) -> Result<()> {
    let list = project.join(".godot/extension_list.cfg");
    if !list.exists() {
        fs::create_dir_all(project.join(".godot"))?;
        fs::write(list, format!("res://{ADDON}/rust_platformer.gdextension\n"))?;
    }
    Ok(())
}
