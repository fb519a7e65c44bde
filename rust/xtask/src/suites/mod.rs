//! `cargo xtask test`.

mod editor;
mod install;
mod platforms;

use anyhow::Result;
use clap::ValueEnum;

use crate::libraries::{Build, Role};
use crate::project::Project;
use crate::{log_check, process};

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
            Suite::Engine => engine(&Project::sample(build(Role::Game))?, only)?,
            Suite::Editor => editor::run(&Project::sample(build(Role::Editor))?)?,
            Suite::Package => install::run()?,
            Suite::Platforms => platforms::run()?,
        }
    }
    println!("All tests passed.");
    Ok(())
}

fn engine(sample: &Project, only: Option<&str>) -> Result<()> {
    let mut command = sample.script("res://tests/run.gd");
    // glibc then overwrites freed memory, so a use after free crashes even with gdext's checks off.
    command.env("MALLOC_PERTURB_", "165").env("GLIBC_TUNABLES", "glibc.malloc.tcache_count=0");
    log_check::run_tests(command.arg("--").args(only))
}
