//! Godot from Debian testing, unpacked privately: no root, and no change to the host's packages.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::cache;
use crate::paths::files_under;
use crate::process::{read, run, run_quietly};

const FOLDER: &str = "godot-debian";
const SUITE: &str = "forky";
const KEYRING: &str = "/usr/share/keyrings/debian-archive-keyring.gpg";
/// The editor, the export template, OpenGL drivers built for the same glibc, and a tool used below.
const PACKAGES: [&str; 6] =
    ["godot", "godot-template-release", "libgl1", "libegl1", "libgl1-mesa-dri", "patchelf"];

pub fn is_host() -> bool {
    fs::read_to_string("/etc/os-release")
        .is_ok_and(|release| release.lines().any(|line| line == "ID=debian"))
}

pub fn editor() -> Result<PathBuf> {
    let folder = cache::folder(FOLDER)?;
    cache::fill_once(&folder, |staging| {
        eprintln!("Fetching Godot from Debian {SUITE} into {}", folder.display());
        let apt = staging.join("apt");
        download(&apt)?;
        eprintln!("Unpacking");
        for (_, package) in files_under(&apt.join("cache/archives"))?
            .iter()
            .filter(|(name, _)| name.ends_with(".deb"))
        {
            run(Command::new("dpkg-deb").arg("--extract").arg(package).arg(staging))?;
        }
        fs::remove_dir_all(apt)?;
        bind_to_own_libraries(staging, &folder)
    })?;
    editor_path()
}

pub fn editor_path() -> Result<PathBuf> {
    Ok(cache::folder(FOLDER)?.join("usr/bin/godot"))
}

fn download(apt: &Path) -> Result<()> {
    let sources = read(Command::new("apt-get").args([
        "indextargets",
        "--no-release-info",
        "--format",
        "$(REPO_URI)",
    ]))?;
    let mirror =
        (sources.lines().find(|uri| uri.ends_with("/debian/") || uri.ends_with("/debian.list/")))
            .context("this host's apt sources name no Debian mirror")?;
    for folder in ["lists/partial", "cache/archives/partial", "empty"] {
        fs::create_dir_all(apt.join(folder))?;
    }
    // With nothing marked as installed, apt fetches every dependency, down to glibc.
    fs::write(apt.join("status"), "")?;
    fs::write(
        apt.join("sources.list"),
        format!("deb [signed-by={KEYRING}] {mirror} {SUITE} main\n"),
    )?;

    let user = read(Command::new("id").arg("-un"))?;
    let apt_get = || {
        let mut command = Command::new("apt-get");
        for (setting, path) in [
            ("Etc::SourceList", "sources.list"),
            ("Etc::SourceParts", "empty"),
            ("State::Lists", "lists"),
            ("State::status", "status"),
            ("Cache", "cache"),
        ] {
            command.arg(format!("-oDir::{setting}={}", apt.join(path).display()));
        }
        command.arg(format!("-oAPT::Sandbox::User={}", user.trim()));
        command
    };
    run_quietly(apt_get().arg("update"))?;
    eprintln!("Downloading");
    run_quietly(
        apt_get()
            .args(["install", "--yes", "--download-only", "--no-install-recommends"])
            .args(PACKAGES),
    )
}

/// These builds need a newer glibc than the host's, so they get their own loader and search path.
fn bind_to_own_libraries(staging: &Path, destination: &Path) -> Result<()> {
    let files = files_under(staging)?;
    let (loader, _) = (files
        .iter()
        .find(|(name, _)| name.starts_with("usr/lib/") && name.contains("-gnu/ld-linux")))
    .context("the packages hold no loader")?;
    let libraries = Path::new(loader).parent().context("the loader is in no folder")?;
    let patchelf = || {
        let mut command = Command::new(staging.join(loader));
        command
            .arg("--library-path")
            .arg(staging.join(libraries))
            .arg(staging.join("usr/bin/patchelf"));
        command
    };

    let search_path = std::env::join_paths(
        ["", "pulseaudio"].map(|folder| destination.join(libraries).join(folder)),
    )?;
    for (name, path) in &files {
        if name.starts_with("usr/bin/godot") {
            run(patchelf().arg("--set-interpreter").arg(destination.join(loader)).arg(path))?;
            run(patchelf().args(["--force-rpath", "--set-rpath"]).arg(&search_path).arg(path))?;
        } else if Path::new(name).starts_with(libraries)
            && name.contains(".so")
            && !name.contains("/gconv/")
        {
            // A library's own search path would win over the program's, and lead back to the host.
            if !patchelf().arg("--print-rpath").arg(path).output()?.stdout.trim_ascii().is_empty() {
                run(patchelf().arg("--remove-rpath").arg(path))?;
            }
        }
    }
    Ok(())
}
