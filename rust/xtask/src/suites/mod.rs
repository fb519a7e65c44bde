//! `cargo xtask test`.

mod editor;
mod install;

use anyhow::{Result, ensure};
use clap::ValueEnum;

use crate::build::Profile;
use crate::{log_check, open_sample, process, reference};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Suite {
    /// The rules and this tool, without an engine
    Unit,
    /// The nodes and the sample, in headless Godot
    Engine,
    /// The Inspector, the preview, reloading and the help, in the headless editor
    Editor,
    /// The zip: installed, played and exported, from this checkout and from a clone
    Package,
}

pub fn run(chosen: &[Suite], only: Option<&str>, profile: Profile) -> Result<()> {
    let by_default = |suite| chosen.is_empty() && (only.is_none() || suite == Suite::Engine);
    let wanted = |suite| chosen.contains(&suite) || by_default(suite);
    if wanted(Suite::Unit) {
        process::run(process::cargo().args([
            "test",
            "--locked",
            "--package",
            "rust_platformer_core",
            "--package",
            "xtask",
        ]))?;
    }
    if wanted(Suite::Engine) || wanted(Suite::Editor) {
        let sample = open_sample(profile)?;
        if wanted(Suite::Engine) {
            log_check::run_tests(sample.script("res://tests/run.gd").arg("--").args(only))?;
        }
        if wanted(Suite::Editor) {
            editor::run(&sample)?;
            let is_current = std::fs::read_to_string(reference::path())? == reference::generate()?;
            ensure!(
                is_current,
                "docs/reference.md differs from the editor's help; run `cargo xtask docs`"
            );
        }
    }
    if wanted(Suite::Package) {
        install::run()?;
    }
    println!("All tests passed.");
    Ok(())
}

/// Copies the files under `from` whose names `keep` accepts.
fn copy_files(
    from: &std::path::Path,
    to: &std::path::Path,
    keep: impl Fn(&str) -> bool,
) -> Result<()> {
    for (name, path) in
        crate::project::files_under(from)?.into_iter().filter(|(name, _)| keep(name))
    {
        let copy = to.join(name);
        std::fs::create_dir_all(copy.parent().unwrap_or(to))?;
        std::fs::copy(path, copy)?;
    }
    Ok(())
}
