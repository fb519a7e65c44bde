//! `cargo xtask test`.

mod check_command;
mod editor;
mod engine;
mod install;
mod platforms;

use anyhow::Result;
use clap::ValueEnum;

use crate::libraries::{Build, Library, Role};
use crate::project::Project;
use crate::{package, process};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Suite {
    /// The rules and this tool, without an engine
    Unit,
    /// The nodes and the sample, in headless Godot
    Engine,
    /// The Inspector, the preview, reloading and the help, in the headless editor
    Editor,
    /// The zip: installed, played and exported, from this checkout and from a clone (slow)
    Package,
    /// One game exported from the zip, and run on Linux, under Wine and in Chromium (slow)
    Platforms,
}

/// Builds the release libraries that the suites use, in the order in which `.ci/run` needs them.
pub fn prepare() -> Result<()> {
    let wanted = [vec![Library::of_host(Role::Game)], platforms::libraries_needed()].concat();
    package::build(&wanted, false).map(drop)
}

pub fn run(chosen: &[Suite], only: Option<&str>, release: bool) -> Result<()> {
    let build = |role| if release { Build::Release(role) } else { Build::Debug };
    let suites: &[Suite] = match chosen {
        [] if only.is_some() => &[Suite::Engine],
        [] => &[Suite::Unit, Suite::Engine, Suite::Editor],
        chosen => chosen,
    };
    for suite in suites {
        match suite {
            Suite::Unit => {
                let arguments = ["test", "--locked", "--workspace", "--exclude", "rust_platformer"];
                process::run(process::cargo().args(arguments))?;
            }
            Suite::Engine => engine::run(&Project::sample(build(Role::Game))?, only, release)?,
            Suite::Editor => editor::run(&Project::sample(build(Role::Editor))?)?,
            Suite::Package => install::run()?,
            Suite::Platforms => platforms::run()?,
        }
    }
    println!("All tests passed.");
    Ok(())
}
