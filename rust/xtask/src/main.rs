//! `cargo xtask`: builds, runs, tests and packages RustPlatformer.

mod bench;
mod cache;
mod engine;
mod export;
#[cfg(test)]
mod imports;
mod libraries;
mod licences;
mod log_check;
mod package;
mod paths;
mod process;
mod project;
mod reference;
mod suites;
mod web;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, anyhow};
use clap::Parser;

use engine::{Engine, Template};
use libraries::{Build, Library, Platform, Role};
use project::Project;
use suites::Suite;

/// The engine is the one named by GODOT, else the one on PATH, else one fetched into your cache.
/// Export templates come from the folder named by GODOT_TEMPLATES, else from the official download.
#[derive(Parser)]
#[command(name = "cargo xtask", bin_name = "cargo xtask")]
enum Task {
    /// Build, and play the sample
    Run {
        /// Export it for the web, and serve it on this machine
        #[arg(long, conflicts_with = "godot_arguments")]
        web: bool,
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
    /// Run the unit, engine and editor suites, or the given ones
    Test {
        suites: Vec<Suite>,
        /// Run only the engine tests whose file or name holds this text
        #[arg(long)]
        only: Option<String>,
        /// Test the libraries that are shipped: a game's in the engine suite, with freed memory poisoned
        #[arg(long)]
        release: bool,
    },
    /// Build the release libraries that the suites need, so that this can go on beside other work
    Prepare,
    /// Compare the cost with a GDScript controller's, in an exported game
    Bench {
        #[arg(last = true)]
        bench_arguments: Vec<String>,
    },
    /// Write the addon's zip to dist/
    Package {
        /// Build these instead of this machine's own platform. Other desktops need a Linux machine
        #[arg(long, value_delimiter = ',')]
        platforms: Vec<Platform>,
        /// Build games' libraries for export templates that were stripped of single classes
        #[arg(long)]
        lean: bool,
        /// Pack the libraries in this folder, from any platforms, instead of building
        #[arg(long, conflicts_with_all = ["platforms", "lean"])]
        libraries: Option<PathBuf>,
    },
    /// Export the sample for the web, to dist/web
    WebSample,
    /// Find or fetch the export templates that the platforms suite needs
    Templates,
    /// Run clippy
    Clippy,
    /// Rewrite docs/reference.md from the editor's help, and add new names to the API listing
    Docs,
    /// Bake the maps that the sample ships
    SampleMaps,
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
        Task::Run { web: false, godot_arguments } => play(&[], &godot_arguments),
        Task::Run { web: true, .. } => {
            let (address, server) = web::serve(&web::export_sample()?)?;
            println!("Open {address} in a browser. Ctrl+C stops serving it.");
            server.join().map_err(|_| anyhow!("the server stopped"))
        }
        Task::Editor { godot_arguments } => play(&["--editor"], &godot_arguments),
        Task::Build { release } => {
            let build = if release { Build::Release(Role::Editor) } else { Build::Debug };
            libraries::install_in_sample(build)?;
            project::list_extension(&paths::sample())
        }
        Task::Test { suites, only, release } => suites::run(&suites, only.as_deref(), release),
        Task::Prepare => suites::prepare(),
        Task::Bench { bench_arguments } => bench::run(&bench_arguments),
        Task::Package { platforms, lean, libraries } => {
            let built = match libraries {
                Some(folder) => package::prebuilt(&folder)?,
                None => package::build(&Library::of_platforms(&platforms), lean)?,
            };
            package::write(&built, &package::released_path())?;
            println!("Wrote {}", package::released_path().display());
            Ok(())
        }
        Task::WebSample => web::export_sample().map(|page| println!("Wrote {}", page.display())),
        Task::Templates => {
            let engine = Engine::find()?;
            for template in [Template::Linux, Template::Windows, Template::Web] {
                println!("{}", engine.template(template)?.display());
            }
            Ok(())
        }
        Task::Clippy => libraries::lint(),
        Task::SampleMaps => {
            log_check::run(&mut Project::sample(Build::Debug)?.script("res://tests/bake_sample.gd"))
        }
        Task::Docs => {
            let sample = Project::sample(Build::Debug)?;
            log_check::run(&mut sample.script("res://tests/promises/update_listing.gd"))?;
            Ok(std::fs::write(reference::path(), reference::generate()?)?)
        }
    }
}

fn play(own_arguments: &[&str], arguments: &[String]) -> Result<()> {
    process::run(Project::sample(Build::Debug)?.command().args(own_arguments).args(arguments))
}
