//! The zip that users install, in the Asset Library's layout.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::libraries::{self, Library};
use crate::licences;
use crate::paths::{self, ADDON, files_under};

/// A library, and the file that holds it.
pub type Built = (Library, PathBuf);

pub fn build(wanted: &[Library], lean: bool) -> Result<Vec<Built>> {
    wanted.iter().map(|&library| Ok((library, libraries::compile(library, lean)?))).collect()
}

pub fn prebuilt(folder: &Path) -> Result<Vec<Built>> {
    let identify = |(_, path): (String, PathBuf)| {
        let library = Library::all().find(|library| path.ends_with(library.file_name()));
        let unlisted = || format!("rust_platformer.gdextension does not list {}", path.display());
        Ok((library.with_context(unlisted)?, path))
    };
    files_under(folder)?.into_iter().map(identify).collect()
}

pub fn released_path() -> PathBuf {
    paths::root().join(format!("dist/rust_platformer-{}.zip", env!("CARGO_PKG_VERSION")))
}

pub fn write(built: &[Built], path: &Path) -> Result<()> {
    ensure!(!built.is_empty(), "there are no libraries to pack");
    let mut contents = vec![
        ("LICENSE".to_owned(), fs::read(paths::root().join("LICENSE"))?),
        ("THIRD_PARTY.txt".to_owned(), licences::of_linked_crates()?.into_bytes()),
    ];
    for (library, file) in built {
        let (name, bytes) = (format!("bin/{}", library.file_name()), fs::read(file)?);
        let needs = libraries::check(*library, &bytes)?;
        eprintln!("{name}: {:.1} MB, for {needs}", bytes.len() as f32 / 1e6);
        contents.push((name, bytes));
    }
    for (name, file) in
        files_under(&paths::addon())?.into_iter().filter(|(name, _)| !name.starts_with("bin/"))
    {
        contents.push((name, fs::read(file)?));
    }

    fs::create_dir_all(path.parent().context("the zip is in no folder")?)?;
    let mut zip = ZipWriter::new(File::create(path)?);
    for (name, bytes) in contents {
        zip.start_file(format!("{ADDON}/{name}"), SimpleFileOptions::default())?;
        zip.write_all(&bytes)?;
    }
    zip.finish()?;
    Ok(())
}
