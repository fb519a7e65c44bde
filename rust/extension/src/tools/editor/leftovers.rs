//! Takes away what a failed export wrote, so that no broken game is shipped by mistake.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use godot::classes::ProjectSettings;
use godot::prelude::*;

pub struct Leftovers {
    game: PathBuf,
    /// What was beside it before the export, and when each was last written.
    before: Vec<(PathBuf, Option<SystemTime>)>,
}

impl Leftovers {
    pub fn before_export_to(path: &GString) -> Self {
        let on_disk =
            |path: &GString| ProjectSettings::singleton().globalize_path(path).to_string();
        let game = Path::new(&on_disk(&"res://".into())).join(on_disk(path));
        Self { before: files_of(&game), game }
    }

    /// A file that the export did not write stays, whatever its name.
    pub fn remove(self) {
        let written = files_of(&self.game).into_iter().filter(|file| !self.before.contains(file));
        for (path, _) in written {
            // The only folder that is a game is a Mac's bundle.
            let removed = match path.is_dir() {
                true if path == self.game => fs::remove_dir_all(&path),
                true => Ok(()),
                false => fs::remove_file(&path),
            };
            if let Err(error) = removed {
                godot_error!(
                    "RustPlatformer: {} is from a failed export, and could not be removed ({error}). Delete it.",
                    path.display()
                );
            }
        }
    }
}

/// The files that may belong to `game`: those with its name, and the addon's libraries.
fn files_of(game: &Path) -> Vec<(PathBuf, Option<SystemTime>)> {
    let stem = game.file_stem().unwrap_or_default().to_string_lossy();
    let belongs = |entry: &fs::DirEntry| {
        let name = entry.file_name().to_string_lossy().into_owned();
        name == stem || name.starts_with(&format!("{stem}.")) || name.contains("rust_platformer.")
    };
    let entries = game.parent().and_then(|folder| fs::read_dir(folder).ok());
    let dated =
        |entry: fs::DirEntry| (entry.path(), entry.metadata().and_then(|it| it.modified()).ok());
    entries.into_iter().flatten().flatten().filter(belongs).map(dated).collect()
}
