//! Compiling the extension, for this machine or another.

mod engine_api;
mod inspect;
pub mod targets;
pub mod toolchain;

use std::env::consts::OS;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::{paths, process};
use engine_api::Methods;
pub use inspect::check;
pub use targets::{Library, Platform, Role};

/// The library that this machine's editor loads from the sample.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Build {
    Debug,
    /// One that is shipped. A game's runs in the editor's program too, for tests and benchmarks.
    Release(Role),
}

pub fn install_in_sample(build: Build) -> Result<()> {
    let [for_editor, for_games] = match build {
        Build::Debug => {
            let built = compile_debug()?;
            [built.clone(), built]
        }
        Build::Release(role) => {
            [compile(Library::of_host(role), false)?, compile(Library::of_host(Role::Game), false)?]
        }
    };
    // Both, so that an export never runs older code than the editor does.
    install(&for_editor, Library::of_host(Role::Editor))?;
    install(&for_games, Library::of_host(Role::Game))
}

/// `lean` makes a game's library bind each engine method at its first use, not at the start. gdext
/// cannot do that and also support other threads.
pub fn compile(library: Library, lean: bool) -> Result<PathBuf> {
    if OS == "macos" && library.target.platform == Platform::Macos && !library.native {
        return compile_universal(library, lean);
    }
    compile_one(library, lean)
}

/// On a Mac, whose own tools build for one processor at a time and then join the two.
fn compile_universal(library: Library, lean: bool) -> Result<PathBuf> {
    let joined = target_folder()?.join(library.file_name());
    let mut lipo = Command::new("lipo");
    lipo.args(["-create", "-output"]).arg(&joined);
    for triple in ["x86_64-apple-darwin", "aarch64-apple-darwin"] {
        let target = targets::Target { triple, ..library.target };
        lipo.arg(compile_one(Library { target, ..library }, lean)?);
    }
    process::run_quietly(&mut lipo)?;
    Ok(joined)
}

fn compile_one(library: Library, lean: bool) -> Result<PathBuf> {
    let web = library.target.platform == Platform::Web;
    let (profile, features) = match library.role {
        Role::Editor => ("editor", "editor"),
        Role::ThreadedGame => ("threads", "web,unchecked,threads"),
        // With one thread, binding late costs nothing in safety and makes the download smaller.
        Role::Game if web => ("release", "web-nothreads,unchecked,lean"),
        Role::Game if lean => ("release", "unchecked,lean"),
        Role::Game => ("release", "unchecked,threads"),
    };
    eprintln!("Building {}", library.file_name());
    let mut cargo = toolchain::cargo_for(library)?;
    // Cargo lets only one build at a time use a folder.
    let inner =
        if library.native { String::new() } else { format!("cross/{}", library.target.triple) };
    let folder = target_folder()?.join(inner);
    cargo.args(["--quiet", "--profile", profile]).arg("--target-dir").arg(&folder);
    process::run_quietly(for_extension(&mut cargo, features, Methods::Called)?)?;
    let triple = if library.native { "" } else { library.target.triple };
    Ok(folder.join(triple).join(profile).join(cargos_name(library)))
}

fn compile_debug() -> Result<PathBuf> {
    let library = Library::of_host(Role::Editor);
    eprintln!("Building {}. The first time, that takes a few minutes.", library.file_name());
    process::run(for_extension(&mut toolchain::cargo_for(library)?, "editor", Methods::All)?)?;
    Ok(target_folder()?.join("debug").join(cargos_name(library)))
}

/// Runs clippy on the whole workspace, against the same API as the builds.
pub fn lint() -> Result<()> {
    let mut cargo = process::cargo();
    cargo.args(["clippy", "--workspace", "--all-targets"]);
    process::run(for_extension(&mut cargo, "editor", Methods::All)?.args(["--", "-Dwarnings"]))
}

fn for_extension<'a>(
    cargo: &'a mut Command,
    features: &str,
    methods: Methods,
) -> Result<&'a mut Command> {
    Ok(cargo
        .args(["--locked", "--package", "rust_platformer", "--no-default-features"])
        .arg(format!("--features=trimmed-api,{features}"))
        .env("GDRUST_GODOT_API_JSON", engine_api::write(methods)?))
}

pub fn target_folder() -> Result<PathBuf> {
    let metadata = process::cargo_metadata()?;
    Ok(metadata["target_directory"].as_str().context("cargo named no target folder")?.into())
}

fn cargos_name(library: Library) -> String {
    let prefix = if matches!(library.extension(), "dll" | "wasm") { "" } else { "lib" };
    format!("{prefix}rust_platformer.{}", library.extension())
}

/// By renaming, since writing over a library that an open editor has mapped would crash it.
fn install(built: &Path, library: Library) -> Result<()> {
    let folder = paths::addon().join("bin");
    let path = folder.join(library.file_name());
    if fs::read(&path).ok() == Some(fs::read(built)?) {
        return Ok(());
    }
    let staged = path.with_extension("new");
    fs::create_dir_all(folder)?;
    fs::copy(built, &staged)?;
    fs::rename(staged, &path)
        .with_context(|| format!("could not replace {}; close the running game", path.display()))
}
