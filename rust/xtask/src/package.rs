//! The zip that users install, in the Asset Library's layout.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread::available_parallelism;

use anyhow::{Context, Result, anyhow, ensure};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::libraries::{self, Library};
use crate::licences;
use crate::paths::{self, ADDON, files_under};

pub const NOTE_NAME: &str = "RustPlatformer.txt";
const NOTE: &str =
    "The addons folder belongs beside your project.godot. You can delete this file.\n";
/// More builds at once could use up a laptop's memory.
const MOST_AT_ONCE: usize = 3;

/// A library, and the file that holds it.
pub type Built = (Library, PathBuf);

/// Several at a time, since most of a release build runs on one core.
pub fn build(wanted: &[Library], lean: bool) -> Result<Vec<Built>> {
    let (next, cores) = (AtomicUsize::new(0), available_parallelism()?.get());
    let build_some = || {
        std::iter::from_fn(|| wanted.get(next.fetch_add(1, Ordering::Relaxed)))
            .map(|&library| Ok((library, libraries::compile(library, lean)?)))
            .collect::<Result<Vec<_>>>()
    };
    std::thread::scope(|scope| {
        let builders: Vec<_> =
            (0..cores.min(MOST_AT_ONCE)).map(|_| scope.spawn(build_some)).collect();
        let mut built = Vec::new();
        for builder in builders {
            built.extend(builder.join().map_err(|_| anyhow!("a build panicked"))??);
        }
        built.sort_by_key(|(library, _)| library.file_name());
        Ok(built)
    })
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
    // The Asset Library strips a zip's top folder when that is its only entry.
    zip.start_file(NOTE_NAME, SimpleFileOptions::default())?;
    zip.write_all(NOTE.as_bytes())?;
    zip.finish()?;
    Ok(())
}
