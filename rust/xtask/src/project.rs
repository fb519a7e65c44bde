//! The repository's folders, and a Godot project that is ready to run.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::engine::Engine;
use crate::log_check;

pub const ADDON: &str = "addons/rust_platformer";

pub fn root() -> PathBuf {
    // Read when run, not when compiled, since checkouts may share a target folder.
    let xtask = std::env::var_os("CARGO_MANIFEST_DIR")
        .map_or(env!("CARGO_MANIFEST_DIR").into(), PathBuf::from);
    xtask.ancestors().nth(2).expect("xtask lies two folders deep").to_owned()
}

pub fn sample() -> PathBuf {
    root().join("godot_project")
}

pub fn addon() -> PathBuf {
    sample().join(ADDON)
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

pub struct Project {
    pub engine: Engine,
    pub folder: PathBuf,
}

impl Project {
    pub fn open(engine: Engine, folder: PathBuf) -> Result<Self> {
        list_extension(&folder)?;
        let project = Self { engine, folder };
        eprintln!("Importing {}", project.folder.display());
        log_check::run_quietly(project.command().args(["--headless", "--import"]))?;
        Ok(project)
    }

    pub fn command(&self) -> Command {
        let mut command = self.engine.command();
        command.arg("--path").arg(&self.folder);
        command
    }

    /// Runs a main-loop script without a window, ticking as fast as it can.
    pub fn script(&self, path: &str) -> Command {
        let mut command = self.command();
        command.args(["--headless", "--fixed-fps", "60", "--script", path]);
        command
    }
}

/// Each file under `folder`, in a fixed order, with its path from there in `/` form.
pub fn files_under(folder: &Path) -> Result<Vec<(String, PathBuf)>> {
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(|entry| entry.file_name() != ".godot")
    {
        let entry = entry?;
        if entry.file_type().is_file() {
            files.push((
                entry.path().strip_prefix(folder)?.to_string_lossy().replace('\\', "/"),
                entry.into_path(),
            ));
        }
    }
    Ok(files)
}
