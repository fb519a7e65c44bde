//! Every library that the addon can hold.

use std::env::consts::OS;

use clap::ValueEnum;

use crate::paths::architecture;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Platform {
    /// linux, windows, macos and web
    All,
    /// x86-64 and arm64
    Linux,
    /// x86-64
    Windows,
    WindowsArm64,
    /// Universal
    Macos,
    /// With and without threads
    Web,
    /// Needs ANDROID_NDK_HOME
    Android,
    /// Needs a Mac
    Ios,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Editor,
    Game,
    /// A web game's, when the export has thread support.
    ThreadedGame,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    pub platform: Platform,
    /// As Godot's feature tags have them.
    pub system: &'static str,
    pub architecture: &'static str,
    pub triple: &'static str,
}

const fn target(
    platform: Platform,
    system: &'static str,
    architecture: &'static str,
    triple: &'static str,
) -> Target {
    Target { platform, system, architecture, triple }
}

pub const LINUX: Target = target(Platform::Linux, "linux", "x86_64", "x86_64-unknown-linux-gnu");
pub const WINDOWS: Target =
    target(Platform::Windows, "windows", "x86_64", "x86_64-pc-windows-gnullvm");
pub const WEB: Target = target(Platform::Web, "web", "wasm32", "wasm32-unknown-emscripten");
const TARGETS: [Target; 10] = [
    LINUX,
    target(Platform::Linux, "linux", "arm64", "aarch64-unknown-linux-gnu"),
    WINDOWS,
    target(Platform::WindowsArm64, "windows", "arm64", "aarch64-pc-windows-gnullvm"),
    target(Platform::Macos, "macos", "universal", "universal2-apple-darwin"),
    WEB,
    target(Platform::Android, "android", "arm64", "aarch64-linux-android"),
    target(Platform::Android, "android", "arm32", "armv7-linux-androideabi"),
    target(Platform::Android, "android", "x86_64", "x86_64-linux-android"),
    target(Platform::Ios, "ios", "arm64", "aarch64-apple-ios"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Library {
    pub target: Target,
    pub role: Role,
    /// Built by this machine's own toolchain, for this machine.
    pub native: bool,
}

impl Library {
    pub fn of_host(role: Role) -> Self {
        let is_host = |target: &Target| {
            target.system == OS && [architecture(), "universal"].contains(&target.architecture)
        };
        let target = TARGETS.into_iter().find(is_host).unwrap_or(LINUX);
        Self { target, role, native: true }
    }

    pub fn cross(target: Target, role: Role) -> Self {
        Self { target, role, native: false }
    }

    /// With no platform, this machine's.
    pub fn of_platforms(platforms: &[Platform]) -> Vec<Self> {
        use Platform::{All, Linux, Macos, Web, Windows};
        if platforms.is_empty() {
            // Godot exports a Mac's game for both processors.
            let packed = |role| Self { native: OS != "macos", ..Self::of_host(role) };
            return [Role::Editor, Role::Game].map(packed).into();
        }
        let is_wanted = |platform| {
            platforms.contains(&platform)
                || (platforms.contains(&All) && matches!(platform, Linux | Windows | Macos | Web))
        };
        // Only Linux has the tools to build every desktop's library, its own among them.
        let with_tools = |library: Self| {
            let is_own = library.target == Self::of_host(library.role).target;
            Self { native: is_own && OS == "windows", ..library }
        };
        Self::all().filter(|library| is_wanted(library.target.platform)).map(with_tools).collect()
    }

    pub fn all() -> impl Iterator<Item = Self> {
        TARGETS.into_iter().flat_map(|target| {
            let roles: &[Role] = match target.platform {
                Platform::Web => &[Role::Game, Role::ThreadedGame],
                Platform::Android | Platform::Ios => &[Role::Game],
                _ => &[Role::Editor, Role::Game],
            };
            roles.iter().map(move |&role| Self::cross(target, role))
        })
    }

    pub fn file_name(self) -> String {
        let Target { system, architecture, .. } = self.target;
        let role = match self.role {
            Role::Editor => ".editor",
            Role::Game => "",
            Role::ThreadedGame => ".threads",
        };
        // Android installs only libraries whose names start so.
        let prefix = if system == "android" { "lib" } else { "" };
        format!("{prefix}rust_platformer.{system}.{architecture}{role}.{}", self.extension())
    }

    pub fn extension(self) -> &'static str {
        match self.target.system {
            "windows" => "dll",
            "macos" | "ios" => "dylib",
            "web" => "wasm",
            _ => "so",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Library;

    #[test]
    fn the_manifest_lists_every_library_and_no_other() -> anyhow::Result<()> {
        let manifest = crate::paths::addon().join("rust_platformer.gdextension");
        let manifest = std::fs::read_to_string(manifest)?;
        let mut listed: Vec<_> =
            manifest.split('"').filter_map(|text| text.strip_prefix("bin/")).collect();
        let mut known: Vec<_> = Library::all().map(Library::file_name).collect();
        listed.sort();
        known.sort();
        assert_eq!(listed, known);
        Ok(())
    }
}
