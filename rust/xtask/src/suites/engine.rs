//! Runs `tests/cases` in headless Godot.

use std::num::NonZero;

use anyhow::{Result, anyhow, ensure};

use crate::log_check;
use crate::project::Project;

/// The tests that run again with `physics/2d/run_on_separate_thread` on: those in which the node
/// changes the server's state and then queries it, or steps outside the physics frame.
const ON_A_PHYSICS_THREAD: [&str; 11] = [
    "goes_round_hazards",
    "bakes_its_map",
    "threads:",
    "narrow_foothold",
    "thin_tiles",
    "drops_across_a_seam",
    "crouch:",
    "its_own_delta",
    "replays_outside_physics",
    "a_sleeper_is_pushed",
    "zones: test_is_in",
];

/// The tests that run again with a body for each tile, which is how Godot 4.3 and 4.4 build them.
const WITH_A_BODY_PER_TILE: [&str; 4] =
    ["one_way", "large_tiles_data", "moving_floors:", "slope_tiles"];

/// glibc then overwrites freed memory, so that a use after free crashes with gdext's checks off too.
const POISON: [(&str, &str); 2] =
    [("MALLOC_PERTURB_", "165"), ("GLIBC_TUNABLES", "glibc.malloc.tcache_count=0")];

/// `is_unchecked` says that the library is a game's, which has gdext's checks off.
pub fn run(sample: &Project, only: Option<&str>, is_unchecked: bool) -> Result<()> {
    let usual: &[_] = if is_unchecked { &POISON } else { &[] };
    let mut passed = run_on_every_core(sample, only.as_slice(), usual)?;
    if only.is_none() {
        super::check_command::run(sample)?;
        println!("With physics on a separate thread:");
        let copy = Project::scratch(&sample.engine, &sample.folder, |_| true, None)?;
        copy.add_settings("[physics]\n2d/run_on_separate_thread=true")?;
        passed += run_on_every_core(&copy, &ON_A_PHYSICS_THREAD, usual)?;
        println!("With a body for each tile:");
        let per_tile = [usual, &[("PHYSICS_QUADRANT_SIZE", "1")]].concat();
        passed += run_on_every_core(sample, &WITH_A_BODY_PER_TILE, &per_tile)?;
    }
    println!("engine: {passed} passed, 0 failed");
    Ok(())
}

/// Returns how many tests passed.
fn run_on_every_core(
    project: &Project,
    wanted: &[&str],
    variables: &[(&str, &str)],
) -> Result<usize> {
    let claims = tempfile::tempdir()?;
    let run = || {
        let mut command = project.script("res://tests/run.gd");
        command.envs(variables.iter().copied());
        log_check::count_tests(command.env("TEST_CLAIMS", claims.path()).arg("--").args(wanted))
    };
    let cores = std::thread::available_parallelism().map_or(1, NonZero::get).min(8);
    let passed = std::thread::scope(|scope| {
        let runs: Vec<_> = (0..cores).map(|_| scope.spawn(run)).collect();
        let counts =
            runs.into_iter().map(|run| run.join().map_err(|_| anyhow!("a run panicked"))?);
        counts.sum::<Result<usize>>()
    })?;
    ensure!(passed > 0, "no test has any of {wanted:?} in its file or name");
    Ok(passed)
}
