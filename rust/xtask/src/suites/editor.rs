//! Runs `tests/editor` as a plugin of the real editor, in a copy of the sample.

use std::fs::OpenOptions;
use std::io::Write;

use anyhow::Result;

use super::copy_files;
use crate::log_check;
use crate::project::Project;

pub fn run(sample: &Project) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    copy_files(&sample.folder, scratch.path(), |_| true)?;
    let copy = Project::open(sample.engine.clone(), scratch.path().to_owned())?;

    let mut settings = OpenOptions::new().append(true).open(copy.folder.join("project.godot"))?;
    writeln!(
        settings,
        "\n[editor_plugins]\nenabled=PackedStringArray(\"res://tests/editor/plugin.cfg\")"
    )?;
    log_check::run_tests(
        copy.command()
            .args(["--headless", "--editor"])
            .env("REFERENCE_PAGE", crate::reference::path()),
    )
}
