//! `cargo xtask`: builds, runs, tests and packages RustPlatformer.

mod build;
mod engine;
mod licences;
mod log_check;
mod package;
mod process;
mod project;
mod reference;
mod suites;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use build::Profile;
use engine::Engine;
use project::Project;
use suites::Suite;

/// The engine is the one named by GODOT, else the one on PATH, else one fetched into your cache.
#[derive(Parser)]
#[command(name = "cargo xtask", bin_name = "cargo xtask")]
enum Task {
    /// Build, and play the sample
    Run {
        #[arg(last = true)]
        godot_arguments: Vec<String>,
    },
    /// Build, and open the sample in the editor
    Editor {
        #[arg(last = true)]
        godot_arguments: Vec<String>,
    },
    /// Build the library into godot_project/addons/rust_platformer
    Build {
        #[arg(long)]
        release: bool,
    },
    /// Run every test, or only the given suites
    Test {
        suites: Vec<Suite>,
        /// Run only the engine tests whose file or name holds this text
        #[arg(long)]
        only: Option<String>,
        /// Test the optimised library
        #[arg(long)]
        release: bool,
    },
    /// Compare the cost with a GDScript controller's, on a release build
    Bench {
        #[arg(last = true)]
        bench_arguments: Vec<String>,
    },
    /// Write the addon's zip to dist/
    Package {
        /// Pack the libraries in this folder, from any platforms, instead of building this one's
        #[arg(long)]
        libraries: Option<PathBuf>,
    },
    /// Rewrite docs/reference.md from the editor's help, and add new names to the API listing
    Docs,
}

fn main() -> ExitCode {
    perform(Task::parse()).map_or_else(
        |error| {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn perform(task: Task) -> Result<()> {
    match task {
        Task::Run { godot_arguments } => play(&[], &godot_arguments),
        Task::Editor { godot_arguments } => play(&["--editor"], &godot_arguments),
        Task::Build { release: false } => build::for_editor(Profile::Debug),
        Task::Build { release: true } => build::for_release(),
        Task::Test { suites, only, release } => {
            suites::run(&suites, only.as_deref(), Profile::new(release))
        }
        Task::Bench { bench_arguments } => {
            let sample = open_sample(Profile::Release)?;
            log_check::run(sample.script("res://bench/bench.gd").arg("--").args(bench_arguments))
        }
        Task::Package { libraries } => {
            println!("Wrote {}", package::write(libraries.as_deref())?.display());
            Ok(())
        }
        Task::Docs => {
            let sample = open_sample(Profile::Debug)?;
            log_check::run(&mut sample.script("res://tests/promises/update_listing.gd"))?;
            Ok(std::fs::write(reference::path(), reference::generate()?)?)
        }
    }
}

fn play(own_arguments: &[&str], arguments: &[String]) -> Result<()> {
    process::run(open_sample(Profile::Debug)?.command().args(own_arguments).args(arguments))
}

/// The sample project, built and imported.
fn open_sample(profile: Profile) -> Result<Project> {
    // Before the build, so that a wrong engine is reported at once.
    let engine = Engine::find()?;
    build::for_editor(profile)?;
    Project::open(engine, project::sample())
}
