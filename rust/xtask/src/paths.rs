//! The repository's folders, and the files in a folder.

use std::env::consts::ARCH;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

pub const ADDON: &str = "addons/rust_platformer";

pub fn root() -> PathBuf {
    // Read when run, not when compiled, since checkouts may share a target folder.
    let xtask = std::env::var_os("CARGO_MANIFEST_DIR")
        .map_or(env!("CARGO_MANIFEST_DIR").into(), PathBuf::from);
    xtask.ancestors().nth(2).expect("xtask lies two folders deep").to_owned()
}

pub fn sample() -> PathBuf {
    root().join("godot_project")
}

pub fn addon() -> PathBuf {
    sample().join(ADDON)
}

/// This machine's processor, as Godot's file names have it.
pub fn architecture() -> &'static str {
    if ARCH == "aarch64" { "arm64" } else { ARCH }
}

/// Each file under `folder`, in a fixed order, with its path from there in `/` form.
pub fn files_under(folder: &Path) -> Result<Vec<(String, PathBuf)>> {
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(|entry| entry.file_name() != ".godot")
    {
        let entry = entry?;
        if entry.file_type().is_file() {
            files.push((
                entry.path().strip_prefix(folder)?.to_string_lossy().replace('\\', "/"),
                entry.into_path(),
            ));
        }
    }
    Ok(files)
}

/// Copies the files under `from` whose names `keep` accepts.
pub fn copy_files(from: &Path, to: &Path, keep: impl Fn(&str) -> bool) -> Result<()> {
    for (name, path) in files_under(from)?.into_iter().filter(|(name, _)| keep(name)) {
        let copy = to.join(name);
        fs::create_dir_all(copy.parent().unwrap_or(to))?;
        fs::copy(path, copy)?;
    }
    Ok(())
}
