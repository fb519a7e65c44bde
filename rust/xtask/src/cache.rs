//! Folders in the user's cache that are either whole or absent.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

pub fn folder(name: &str) -> Result<PathBuf> {
    Ok(dirs::cache_dir()
        .context("this user has no cache folder")?
        .join("rust_platformer")
        .join(name))
}

/// Unless `folder` exists, has `fill` write into a staging folder, which is then renamed to it.
pub fn fill_once(folder: &Path, fill: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
    fs::create_dir_all(folder.parent().context("the cache folder has no parent")?)?;
    let lock = File::create(folder.with_added_extension("lock"))?;
    lock.lock()?;
    if folder.exists() {
        return Ok(());
    }
    let staging = folder.with_added_extension("partial");
    if staging.exists() {
        fs::remove_dir_all(&staging)?;
    }
    fs::create_dir(&staging)?;
    fill(&staging)?;
    Ok(fs::rename(staging, folder)?)
}

/// As `fill_once`, for tools that record where they were installed and so cannot be renamed.
pub fn install_once(folder: &Path, install: impl FnOnce() -> Result<()>) -> Result<()> {
    fill_once(&folder.with_added_extension("installed"), |_| {
        if folder.exists() {
            fs::remove_dir_all(folder)?;
        }
        install()
    })
}
