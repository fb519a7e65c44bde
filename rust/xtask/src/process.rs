//! Running other programs.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

pub fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| could_not_start(command))?;
    ensure!(status.success(), "{} failed ({status})", command.get_program().display());
    Ok(())
}

/// Returns what the command printed to its standard output.
pub fn read(command: &mut Command) -> Result<String> {
    let output =
        command.stderr(Stdio::inherit()).output().with_context(|| could_not_start(command))?;
    ensure!(
        output.status.success(),
        "{} failed ({})",
        command.get_program().display(),
        output.status
    );
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// Shows the output only on failure.
pub fn run_quietly(command: &mut Command) -> Result<()> {
    let output = command.output().with_context(|| could_not_start(command))?;
    ensure!(
        output.status.success(),
        "{} failed ({})\n{}{}",
        command.get_program().display(),
        output.status,
        String::from_utf8_lossy(&output.stdout),
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(())
}

/// A program that the user must provide. `remedy` says how.
pub fn find(program: &str, remedy: &str) -> Result<PathBuf> {
    which::which(program).ok().with_context(|| format!("{program} is not on PATH. {remedy}"))
}

pub fn could_not_start(command: &Command) -> String {
    format!("could not start {}", command.get_program().display())
}

pub fn cargo() -> Command {
    cargo_at(Path::new(env!("CARGO")))
}

pub fn cargo_at(program: &Path) -> Command {
    let mut cargo = Command::new(program);
    cargo.current_dir(crate::paths::root());
    // These describe xtask itself. Build scripts that watch them would rebuild on every run.
    for (name, _) in std::env::vars_os() {
        if name.to_string_lossy().starts_with("CARGO_PKG_")
            || name.to_string_lossy().starts_with("CARGO_MANIFEST_")
        {
            cargo.env_remove(name);
        }
    }
    cargo
}

pub fn cargo_metadata() -> Result<serde_json::Value> {
    let arguments = ["metadata", "--locked", "--format-version", "1"];
    Ok(serde_json::from_str(&read(cargo().args(arguments))?)?)
}
