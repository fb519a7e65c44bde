//! Runs `tests/editor` as a plugin of the real editor, in a copy of the sample.

use anyhow::{Result, ensure};

use crate::project::Project;
use crate::{log_check, reference};

pub fn run(sample: &Project) -> Result<()> {
    let copy = Project::scratch(&sample.engine, &sample.folder, |_| true, None)?;
    copy.add_settings(
        "[editor_plugins]\nenabled=PackedStringArray(\"res://tests/editor/plugin.cfg\")",
    )?;
    log_check::run_tests(
        copy.command().args(["--headless", "--editor"]).env("REFERENCE_PAGE", reference::path()),
    )?;
    ensure!(
        std::fs::read_to_string(reference::path())? == reference::generate()?,
        "docs/reference.md differs from the editor's help; run `cargo xtask docs`"
    );
    Ok(())
}
