//! The zip that users install, in the Asset Library's layout.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::project::{self, ADDON, files_under};
use crate::{build, licences};

const LARGEST_LIBRARY: usize = 5_000_000;

/// Packs the libraries in `prebuilt`, or else builds this platform's.
pub fn write(prebuilt: Option<&Path>) -> Result<PathBuf> {
    let libraries = match prebuilt {
        Some(folder) => files_under(folder)?.into_iter().map(|(_, path)| path).collect(),
        None => build::for_release().map(|()| build::libraries().to_vec())?,
    };
    ensure!(!libraries.is_empty(), "there are no libraries to pack");

    let mut contents = vec![
        ("LICENSE".to_owned(), fs::read(project::root().join("LICENSE"))?),
        ("THIRD_PARTY.txt".to_owned(), licences::of_linked_crates()?.into_bytes()),
    ];
    let manifest = fs::read_to_string(project::addon().join("rust_platformer.gdextension"))?;
    for library in libraries {
        let name = format!("bin/{}", library.file_name().unwrap_or_default().display());
        let bytes = fs::read(&library)?;
        ensure!(
            manifest.contains(&format!("\"{name}\"")),
            "rust_platformer.gdextension does not list {name}"
        );
        ensure!(
            bytes.len() < LARGEST_LIBRARY,
            "{name} has {} bytes; pack a release build under 5 MB",
            bytes.len()
        );
        contents.push((name, bytes));
    }
    for (name, path) in
        files_under(&project::addon())?.into_iter().filter(|(name, _)| !name.starts_with("bin/"))
    {
        contents.push((name, fs::read(path)?));
    }

    let dist = project::root().join("dist");
    fs::create_dir_all(&dist)?;
    let path = dist.join(format!("rust_platformer-{}.zip", env!("CARGO_PKG_VERSION")));
    let mut zip = ZipWriter::new(File::create(&path)?);
    for (name, bytes) in contents {
        zip.start_file(format!("{ADDON}/{name}"), SimpleFileOptions::default())?;
        zip.write_all(&bytes)?;
    }
    zip.finish()?;
    Ok(path)
}
