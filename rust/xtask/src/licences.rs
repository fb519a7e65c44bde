//! The notices of the crates that are linked into the library.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use crate::process::{cargo, cargo_metadata, read};

pub fn of_linked_crates() -> Result<String> {
    let linked = read(cargo().args([
        "tree",
        "--locked",
        "--package",
        "rust_platformer",
        "--edges",
        "normal,no-proc-macro",
        "--prefix",
        "none",
    ]))?;
    let metadata = cargo_metadata()?;

    let mut notices = String::from(
        "The libraries in bin/ contain Rust's standard library (MIT OR Apache-2.0) and these crates, unmodified.\n\
         The text of MPL-2.0, which covers gdext (the godot crates), is in LICENSE-gdext.txt.\n",
    );
    for package in metadata["packages"].as_array().context("cargo listed no packages")? {
        let field = |name: &str| package[name].as_str().unwrap_or_default();
        let title = format!("{} v{}", field("name"), field("version"));
        if package["source"].is_null()
            || !linked.lines().any(|line| line.trim_end_matches(" (*)") == title)
        {
            continue;
        }
        writeln!(
            notices,
            "\n==== {title} ({})\nSource: {}",
            field("license"),
            field("repository")
        )?;
        // Where a crate offers a choice of licences, this takes MIT.
        let texts = ["LICENSE-MIT", "LICENSE", "LICENSE.md"]
            .map(|name| Path::new(field("manifest_path")).with_file_name(name));
        if let Some(text) = texts.iter().find(|path| path.exists()) {
            writeln!(notices, "\n{}", fs::read_to_string(text)?.trim())?;
        }
    }
    Ok(notices)
}
