//! Release export templates.

use std::env::consts::OS;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::official;
use crate::paths::architecture;
use crate::{cache, process};

/// Names a folder of templates to use in place of the official download.
const SETTING: &str = "GODOT_TEMPLATES";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Template {
    Linux,
    Windows,
    MacOs,
    Web,
}

impl Template {
    pub fn of_host() -> Self {
        match OS {
            "windows" => Self::Windows,
            "macos" => Self::MacOs,
            _ => Self::Linux,
        }
    }

    /// As in the official archive.
    fn file_name(self) -> String {
        match self {
            Self::Linux => format!("linux_release.{}", architecture()),
            Self::Windows => format!("windows_release_{}.exe", architecture()),
            Self::MacOs => "macos.zip".into(),
            Self::Web => "web_dlink_nothreads_release.zip".into(),
        }
    }

    pub(super) fn find(self, editor: &Path, version: &str) -> Result<PathBuf> {
        let debians = editor.with_file_name("godot-template-release");
        if self == Self::of_host() && debians.exists() {
            return Ok(debians);
        }
        let name = self.file_name();
        let Some(folder) = std::env::var_os(SETTING).filter(|folder| !folder.is_empty()) else {
            let folder = official::templates(version).with_context(|| {
                format!("could not fetch the export templates. Try again, or name a folder that holds {name} in {SETTING}")
            })?;
            return Ok(folder.join(name));
        };
        let path = std::path::absolute(folder)?.join(&name);
        if path.exists() {
            return Ok(path);
        }
        let packed = File::open(path.with_added_extension("xz")).with_context(|| {
            format!("{} is missing. Add it, or unset {SETTING} to download it", path.display())
        })?;
        let folder = cache::folder("unpacked-templates")?;
        std::fs::create_dir_all(&folder)?;
        let unpacked = File::create(folder.join(&name))?;
        process::run(Command::new("xz").arg("--decompress").stdin(packed).stdout(unpacked))?;
        Ok(folder.join(name))
    }
}
