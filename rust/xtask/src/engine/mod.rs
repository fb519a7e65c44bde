//! Finding a Godot that is new enough, or fetching one.

mod debian;
mod official;
mod templates;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::process;
pub use templates::Template;

const OLDEST: (u32, u32) = (4, 3);

#[derive(Clone)]
pub struct Engine {
    program: PathBuf,
    /// As in release names: `4.3` or `4.6.3`.
    version: String,
}

impl Engine {
    pub fn find() -> Result<Self> {
        if let Some(program) = std::env::var_os("GODOT").filter(|program| !program.is_empty()) {
            let found = which::which(&program)
                .with_context(|| format!("{} is not a program", program.display()));
            return found.and_then(Self::at).context(
                "GODOT must name a Godot 4 binary. Correct it, or unset it to have one fetched",
            );
        }
        for program in ["godot", "godot4"].into_iter().filter_map(|name| which::which(name).ok()) {
            match Self::at(program) {
                Ok(engine) => return Ok(engine),
                Err(error) => eprintln!("Not using the Godot on PATH: {error}"),
            }
        }
        let fetched = if debian::is_host() { debian::editor() } else { official::editor() };
        Self::at(fetched.context(
            "could not fetch Godot. Try again, or install Godot 4 and name its binary in GODOT",
        )?)
    }

    fn at(program: PathBuf) -> Result<Self> {
        let printed = process::read(Command::new(&program).arg("--version"))?;
        let version = supported_version(&program, &printed)?;
        Ok(Self { program, version })
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.env("GODOT_SILENCE_ROOT_WARNING", "1");
        // With it on, the checked library records a backtrace at each borrow, and runs at a third.
        command.env_remove("RUST_BACKTRACE");
        if debian::editor_path().is_ok_and(|fetched| fetched == self.program) {
            // Its software renderer crashes the editor on shaders that the game has cached.
            command.env("MESA_SHADER_CACHE_DISABLE", "true");
        }
        command
    }

    pub fn template(&self, template: Template) -> Result<PathBuf> {
        template.find(&self.program, &self.version)
    }
}

fn supported_version(program: &Path, printed: &str) -> Result<String> {
    let printed = printed.trim().lines().last().unwrap_or_default();
    let numbers: Vec<u32> = printed.split('.').map_while(|part| part.parse().ok()).collect();
    let program = program.display();
    ensure!(numbers.len() >= 2, "{program} is not Godot: its version reads \"{printed}\"");
    let version = numbers.iter().map(u32::to_string).collect::<Vec<_>>().join(".");
    ensure!(
        (numbers[0], numbers[1]) >= OLDEST,
        "{program} is Godot {version}, and {}.{} or newer is needed",
        OLDEST.0,
        OLDEST.1
    );
    Ok(version)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_release_names() {
        let read = |printed| supported_version(Path::new("godot"), printed).ok();
        assert_eq!(read("4.3.stable.official.77dcf97d8\n").as_deref(), Some("4.3"));
        assert_eq!(read("a notice\n4.10.1.stable.mono\n").as_deref(), Some("4.10.1"));
    }

    #[test]
    fn refuses_an_old_engine_by_name() {
        for (printed, cause) in [
            ("4.2.2.stable", "is Godot 4.2.2"),
            ("3.6.stable", "is Godot 3.6"),
            ("bash 5", "is not Godot"),
        ] {
            let error =
                supported_version(Path::new("old/godot"), printed).expect_err(printed).to_string();
            assert!(error.starts_with(&format!("old/godot {cause}")), "{error}");
        }
    }
}
