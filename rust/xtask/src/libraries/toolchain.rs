//! Pinned compilers and linkers for other platforms, installed into the cache.
//!
//! The standard library is compiled from source for each target, so one Rust serves them all.

use std::env::consts::OS;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::targets::{Library, Platform, Role};
use crate::{cache, process};

const RUST: [&str; 2] = ["rust=1.95.0", "rust-src=1.95.0"];
const EMSCRIPTEN: [&str; 1] = ["emscripten=4.0.9"];
const ZIG: [&str; 2] = ["cargo-zigbuild==0.24.1", "ziglang==0.17.1"];

/// The oldest systems that Godot 4.3 runs on.
pub const OLDEST_GLIBC: (u32, u32) = (2, 28);
pub const OLDEST_MACOS_INTEL: (u32, u32) = (10, 12);
pub const OLDEST_MACOS_ARM: (u32, u32) = (11, 0);
const ANDROID_API: u32 = 21;

/// A cargo command that builds `library`, lacking only the package, profile and features.
pub fn cargo_for(library: Library) -> Result<Command> {
    let triple = library.target.triple;
    let mut cargo = match library.target.platform {
        _ if library.native => return Ok(native()),
        Platform::Web => web(library.role)?,
        Platform::Android => android(triple)?,
        Platform::Ios => {
            ensure!(OS == "macos", "an iOS library needs a Mac with Xcode. Build it there");
            with_rustup_target(triple)?
        }
        Platform::Macos if OS == "macos" => with_rustup_target(triple)?,
        _ => zigbuild()?,
    };
    // Rust raises this to 11.0 for arm64.
    let (major, minor) = OLDEST_MACOS_INTEL;
    cargo.env("MACOSX_DEPLOYMENT_TARGET", format!("{major}.{minor}"));
    match library.target.platform {
        Platform::Linux => {
            cargo.arg(format!("--target={triple}.{}.{}", OLDEST_GLIBC.0, OLDEST_GLIBC.1))
        }
        _ => cargo.arg(format!("--target={triple}")),
    };
    Ok(cargo)
}

fn native() -> Command {
    let mut cargo = process::cargo();
    // So that Windows needs no Visual C++ runtime installed.
    let flags = r#"target.'cfg(target_env = "msvc")'.rustflags = ["-Ctarget-feature=+crt-static"]"#;
    cargo.args(["build", "--config", flags]);
    cargo
}

fn zigbuild() -> Result<Command> {
    ensure!(
        OS == "linux",
        "another desktop's library is built on Linux. Leave out --platforms for this machine's, or name web or android"
    );
    let zig = zig_folder()?;
    let mut cargo = pinned_cargo(&zig)?;
    cargo.args(["zigbuild", "-Zbuild-std=std,panic_unwind"]);
    cargo.env("CARGO_ZIGBUILD_PYTHON_PATH", zig.join("bin/python"));
    Ok(cargo)
}

fn web(role: Role) -> Result<Command> {
    let mut cargo = match OS {
        "linux" => pinned_cargo(&conda("emscripten-4.0.9", &EMSCRIPTEN)?)?,
        _ => with_users_emscripten()?,
    };
    cargo.args(["build", "-Zbuild-std=std,panic_abort"]);
    // Godot's web templates have no exception handling to unwind with.
    let mut flags = "-Clink-args=-sSIDE_MODULE=2 -Zdefault-visibility=hidden \
                     -Zlink-native-libraries=no -Zunstable-options -Cpanic=immediate-abort"
        .to_owned();
    if role == Role::ThreadedGame {
        flags += " -Clink-args=-pthread -Ctarget-feature=+atomics";
    }
    // This emscripten's optimiser cannot read Rust's output above -O1.
    cargo.env("CARGO_TARGET_WASM32_UNKNOWN_EMSCRIPTEN_RUSTFLAGS", flags).env("EMCC_CFLAGS", "-O1");
    Ok(cargo)
}

fn with_users_emscripten() -> Result<Command> {
    process::find("emcc", "Install and activate version 4.0.9 with Emscripten's emsdk.")?;
    process::run_quietly(Command::new("rustup").args(["component", "add", "rust-src"]))?;
    let mut cargo = process::cargo();
    cargo.env("RUSTC_BOOTSTRAP", "1");
    Ok(cargo)
}

fn android(triple: &str) -> Result<Command> {
    let ndk = std::env::var_os("ANDROID_NDK_HOME").context(
        "an Android library needs the NDK. Install it with Android Studio's SDK Manager, and name its folder in ANDROID_NDK_HOME",
    )?;
    // The NDK has these folder names on arm64 too.
    let (host, extension) = match OS {
        "windows" => ("windows-x86_64", ".cmd"),
        "macos" => ("darwin-x86_64", ""),
        _ => ("linux-x86_64", ""),
    };
    let clang = format!("{}{ANDROID_API}-clang{extension}", triple.replace("armv7", "armv7a"));
    let linker =
        Path::new(&ndk).join("toolchains/llvm/prebuilt").join(host).join("bin").join(clang);
    let setting = format!("CARGO_TARGET_{}", triple.to_uppercase().replace('-', "_"));
    let mut cargo = with_rustup_target(triple)?;
    cargo.env(format!("{setting}_LINKER"), linker);
    cargo.env(format!("{setting}_RUSTFLAGS"), "-Clink-arg=-Wl,-z,max-page-size=16384");
    Ok(cargo)
}

fn with_rustup_target(triple: &str) -> Result<Command> {
    process::run_quietly(Command::new("rustup").args(["target", "add", triple]))?;
    let mut cargo = process::cargo();
    cargo.arg("build");
    Ok(cargo)
}

fn pinned_cargo(tools: &Path) -> Result<Command> {
    let rust = conda("rust-1.95.0", &RUST)?.join("bin");
    let usual = std::env::var_os("PATH").unwrap_or_default();
    let path = [tools.join("bin"), rust.clone()].into_iter().chain(std::env::split_paths(&usual));
    let mut cargo = process::cargo_at(&rust.join("cargo"));
    cargo.env("PATH", std::env::join_paths(path)?).env("CARGO", rust.join("cargo"));
    cargo.env("RUSTC", rust.join("rustc")).env("RUSTC_BOOTSTRAP", "1");
    // rustup points this at its own compiler's libraries.
    cargo.env_remove("LD_LIBRARY_PATH");
    Ok(cargo)
}

/// `zig cc`, a C compiler for any target.
pub fn zig_cc() -> Result<Command> {
    let mut zig = Command::new(zig_folder()?.join("bin/python"));
    zig.args(["-m", "ziglang", "cc"]);
    Ok(zig)
}

fn zig_folder() -> Result<PathBuf> {
    let folder = cache::folder("zig-0.17.1")?;
    cache::install_once(&folder, || {
        let python = process::find("python3", "Install Python 3 with its venv module.")?;
        eprintln!("Fetching {} into {}", ZIG.join(" and "), folder.display());
        process::run_quietly(Command::new(python).args(["-m", "venv"]).arg(&folder))?;
        process::run_quietly(Command::new(folder.join("bin/pip")).arg("install").args(ZIG))
    })?;
    Ok(folder)
}

fn conda(name: &str, packages: &[&str]) -> Result<PathBuf> {
    let folder = cache::folder(name)?;
    cache::install_once(&folder, || {
        let micromamba = process::find(
            "micromamba",
            "It fetches the compilers for other platforms. Install it from https://mamba.readthedocs.io.",
        )?;
        eprintln!("Fetching {} into {}", packages.join(" and "), folder.display());
        let mut create = Command::new(micromamba);
        create.args(["create", "--yes", "--override-channels", "--channel", "conda-forge"]);
        process::run_quietly(create.arg("--prefix").arg(&folder).args(packages))
    })?;
    Ok(folder)
}
