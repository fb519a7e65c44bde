//! Exports `tests/everywhere` from one zip, and runs it on Linux, under Wine and in Chromium.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use anyhow::{Result, ensure};

use crate::engine::{Engine, Template};
use crate::libraries::targets::{LINUX, WEB, WINDOWS};
use crate::libraries::{self, Library, Role, toolchain};
use crate::paths::{self, ADDON};
use crate::project::{HEADLESS, Project};
use crate::{cache, export, log_check, package, process, web};

/// Rust's standard library imports this from a DLL that Windows has and Wine 8 lacks.
const RANDOM_BYTES_FOR_WINE: &str = "
unsigned char SystemFunction036(void *bytes, unsigned long count);
__declspec(dllexport) int ProcessPrng(void *bytes, unsigned long long count) {
    return SystemFunction036(bytes, count);
}";

pub fn libraries_needed() -> Vec<Library> {
    let for_games = [LINUX, WINDOWS, WEB].map(|target| Library::cross(target, Role::Game));
    [Library::of_host(Role::Editor)].into_iter().chain(for_games).collect()
}

pub fn run() -> Result<()> {
    let engine = Engine::find()?;
    let wine = process::find("wine", "Install your system's wine package.")?;
    let chromium = process::find("chromium", "Install your system's chromium package.")?;
    let scratch = tempfile::tempdir()?;
    let zip = scratch.path().join("addon.zip");
    let built = package::build(&libraries_needed(), false)?;
    package::write(&built, &zip)?;
    check_mislabelled_libraries(&built)?;

    let source = paths::sample().join("tests/everywhere");
    let game = Project::scratch(&engine, &source, |_| true, Some(&zip))?;
    let (mut paths, mut snapshots) = (BTreeSet::new(), String::new());
    // Linux goes again, to restore what the others took.
    for template in [Template::Linux, Template::Windows, Template::Web, Template::Linux] {
        println!("Playing on {template:?}");
        fs::write(game.folder.join("snapshots.txt"), &snapshots)?;
        let folder = tempfile::tempdir()?;
        let program = export::export(&game, template, folder.path())?;
        let lines = match template {
            Template::Web => log_check::read_page(&mut in_browser(&chromium, folder.path())?)?,
            Template::Windows => log_check::read_tests(
                under_wine(&wine)?.arg(program).args(HEADLESS).arg("--quit-after").arg("600"),
            )?,
            _ => log_check::read_tests(
                Command::new(program).args(HEADLESS).arg("--quit-after").arg("600"),
            )?,
        };
        let printed = |label| lines.iter().filter_map(move |line| line.strip_prefix(label));
        paths.insert(printed("PATH ").collect::<String>());
        snapshots.extend(printed("SNAPSHOT ").flat_map(|snapshot| [snapshot, "\n"]));
        ensure!(paths.len() == 1 && !paths.contains(""), "the path differs on {template:?}");
    }
    let distinct: BTreeSet<_> = snapshots.lines().collect();
    ensure!(distinct.len() == 1, "the platforms took different snapshots:\n{snapshots}");
    play_sample_by_touch(&engine, &zip, &chromium)?;
    check_refused_exports(&game)
}

/// On a phone's screen, upright and sideways.
fn play_sample_by_touch(engine: &Engine, zip: &Path, chromium: &Path) -> Result<()> {
    let is_needed = |name: &str| {
        name.starts_with("tests/browser/")
            || name == "tests/support/verdict.gd"
            || !["addons/", "tests/", "bench/"].iter().any(|folder| name.starts_with(folder))
    };
    let game = Project::scratch(engine, &paths::sample(), is_needed, Some(zip))?;
    game.add_settings("[autoload]\nPlayer=\"res://tests/browser/player.gd\"")?;
    let folder = tempfile::tempdir()?;
    export::export(&game, Template::Web, folder.path())?;
    for size in ["500,900", "900,500"] {
        println!("Playing the sample in a window of {size}");
        let mut browser = in_browser(chromium, folder.path())?;
        log_check::read_page(browser.arg(format!("--window-size={size}")))?;
        fs::remove_dir_all(folder.path().join("profile")).ok();
    }
    Ok(())
}

/// The packaging's own checks must notice a file that is not what its name says.
fn check_mislabelled_libraries(built: &[package::Built]) -> Result<()> {
    for (library, file) in built {
        let bytes = fs::read(file)?;
        let is_other =
            |other: &Library| other.target != library.target || other.role == Role::ThreadedGame;
        for other in Library::all().filter(is_other) {
            let passes = libraries::check(other, &bytes).is_ok();
            ensure!(!passes, "{} passes as {}", library.file_name(), other.file_name());
        }
    }
    println!("ok a mislabelled library is refused");
    Ok(())
}

fn check_refused_exports(game: &Project) -> Result<()> {
    let refuses = |template, options: &str, remedy: &str| {
        let folder = tempfile::tempdir()?;
        fs::write(folder.path().join("index.notes"), "A file of the user's own.")?;
        let output = export::command(game, template, options, folder.path())?.output()?;
        let left: Vec<_> = paths::files_under(folder.path())?.into_iter().map(|it| it.0).collect();
        ensure!(left == ["index.notes"], "a failed export left {left:?}");
        check_refusal(&output, remedy)
    };
    refuses(Template::Web, "variant/extensions_support=false", "Turn on Extensions Support")?;
    refuses(Template::Web, "variant/thread_support=true", "--platforms web")?;
    let bin = game.folder.join(ADDON).join("bin");
    fs::remove_file(bin.join(Library::cross(WEB, Role::Game).file_name()))?;
    refuses(Template::Web, "", "--platforms web")?;
    fs::remove_file(bin.join(Library::cross(WINDOWS, Role::Game).file_name()))?;
    refuses(Template::Windows, "", "--platforms windows")?;

    // A pack alone needs no template for its platform and architecture.
    let refuses_pack = |platform: &str, architecture: &str, remedy: &str| {
        let option = format!("binary_format/architecture=\"{architecture}\"");
        export::command(game, Template::Linux, &option, &game.folder)?;
        let presets = game.folder.join("export_presets.cfg");
        fs::write(&presets, fs::read_to_string(&presets)?.replace("\"Linux\"", platform))?;
        let output =
            game.command().args(["--headless", "--export-pack", "game", "game.pck"]).output()?;
        ensure!(!game.folder.join("game.pck").exists(), "a failed export left its pack");
        check_refusal(&output, remedy)
    };
    refuses_pack("\"Linux\"", "x86_32", "Choose another architecture")?;
    // The start of a library for arm64 alone, as a Mac builds for itself.
    let thin = [0xcf, 0xfa, 0xed, 0xfe, 0x0c, 0, 0, 1];
    fs::write(bin.join("rust_platformer.macos.universal.dylib"), thin)?;
    refuses_pack("\"macOS\"", "universal", "no macos library for x86_64")
}

fn check_refusal(output: &Output, remedy: &str) -> Result<()> {
    let log = String::from_utf8_lossy(&output.stderr);
    ensure!(
        !output.status.success() && log.contains(remedy),
        "an export did not fail with \"{remedy}\" ({}):\n{log}",
        output.status
    );
    println!("ok an export fails with \"{remedy}\"");
    Ok(())
}

fn under_wine(wine: &Path) -> Result<Command> {
    let prefix = cache::folder("wine")?;
    let command = || {
        let mut command = Command::new(wine);
        command.env("WINEPREFIX", &prefix).env("WINEDEBUG", "-all");
        command
    };
    cache::install_once(&prefix, || {
        process::run_quietly(command().args(["wineboot", "--init"]))?;
        let library = prefix.join("drive_c/windows/system32/bcryptprimitives.dll");
        if library.exists() {
            return Ok(());
        }
        let source = prefix.join("random_bytes.c");
        fs::write(&source, RANDOM_BYTES_FOR_WINE)?;
        let mut compiler = toolchain::zig_cc()?;
        compiler.args(["-target", "x86_64-windows-gnu", "-shared", "-ladvapi32", "-o"]);
        process::run_quietly(compiler.arg(library).arg(source))
    })?;
    Ok(command())
}

fn in_browser(chromium: &Path, folder: &Path) -> Result<Command> {
    let (address, _) = web::serve(folder)?;
    let mut browser = Command::new(chromium);
    browser.args(["--headless", "--enable-logging=stderr", "--no-first-run", "--disable-sync"]);
    browser.args(["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]);
    browser.args([
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-quic",
    ]);
    // The page needs no name looked up, so the browser reaches nothing else.
    browser.arg("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
    browser.arg("--autoplay-policy=no-user-gesture-required");
    // Chromium refuses to start its sandbox as root.
    if process::read(Command::new("id").arg("-u"))?.trim() == "0" {
        browser.arg("--no-sandbox");
    }
    browser.arg(format!("--user-data-dir={}", folder.join("profile").display())).arg(address);
    Ok(browser)
}
