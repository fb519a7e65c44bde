//! Compiling the extension into the addon's `bin` folder.

use std::env::consts::{ARCH, DLL_EXTENSION, OS};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::Value;

use crate::{process, project};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Profile {
    Debug,
    Release,
}

impl Profile {
    pub fn new(release: bool) -> Self {
        if release { Self::Release } else { Self::Debug }
    }
}

/// The processor's name in Godot.
pub fn architecture() -> &'static str {
    if ARCH == "aarch64" { "arm64" } else { ARCH }
}

/// This platform's libraries: the editor's, then the exported game's.
pub fn libraries() -> [PathBuf; 2] {
    [".editor", ""].map(|kind| {
        project::addon()
            .join(format!("bin/rust_platformer.{OS}.{}{kind}.{DLL_EXTENSION}", architecture()))
    })
}

/// Exports get the same library, so they never run older code than the editor does.
pub fn for_editor(profile: Profile) -> Result<()> {
    let built = compile(profile, &["--features", "editor-docs"])?;
    libraries().iter().try_for_each(|library| install(&built, library))?;
    project::list_extension(&project::sample())
}

pub fn for_release() -> Result<()> {
    for_editor(Profile::Release)?;
    let [_, for_games] = libraries();
    install(&compile(Profile::Release, &[])?, &for_games)
}

fn compile(profile: Profile, features: &[&str]) -> Result<PathBuf> {
    let mut cargo = process::cargo();
    cargo
        .args([
            "build",
            "--locked",
            "--package",
            "rust_platformer",
            "--message-format",
            "json-render-diagnostics",
        ])
        .args(features);
    cargo.args((profile == Profile::Release).then_some("--release"));
    let messages = process::read(&mut cargo)?;
    (messages.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok()))
        .filter(|message| message["target"]["name"] == "rust_platformer")
        .find_map(|message| message["filenames"][0].as_str().map(PathBuf::from))
        .context("cargo reported no library")
}

/// By renaming, since writing over a library that an open editor has mapped would crash it.
fn install(built: &Path, library: &Path) -> Result<()> {
    if fs::read(library).ok() == Some(fs::read(built)?) {
        return Ok(());
    }
    let staged = library.with_extension("new");
    fs::create_dir_all(project::addon().join("bin"))?;
    fs::copy(built, &staged)?;
    fs::rename(staged, library)
        .with_context(|| format!("could not replace {}; close the running game", library.display()))
}
