//! Checks that a library will load on its platform, from its file alone.

use anyhow::{Context, Result, bail, ensure};
use goblin::elf::{self, Elf};
use goblin::mach::load_command::CommandVariant;
use goblin::mach::{Mach, MachO, SingleArch, cputype};
use goblin::pe::{self, PE};
use wasmparser::{Payload, TypeRef};

use super::targets::{Library, Role};
use super::toolchain::{OLDEST_GLIBC, OLDEST_MACOS_ARM, OLDEST_MACOS_INTEL};

const ENTRY: &str = "rust_platformer_init";
const LARGEST_PER_ARCHITECTURE: usize = 5_000_000;

/// The starts of the names of libraries that each system always has.
const IN_LINUX: [&str; 7] =
    ["libc.so", "libm.so", "libdl.so", "libpthread.so", "librt.so", "libgcc_s.so", "ld-linux"];
const IN_WINDOWS: [&str; 8] = [
    "api-ms-win-",
    "kernel32.",
    "ntdll.",
    "bcryptprimitives.",
    "advapi32.",
    "userenv.",
    "ws2_32.",
    "dbghelp.",
];
const IN_APPLE: [&str; 2] = ["/usr/lib/", "/System/Library/"];

/// Returns what the library needs, in words.
pub fn check(library: Library, bytes: &[u8]) -> Result<String> {
    let architectures = if library.target.architecture == "universal" { 2 } else { 1 };
    let checked = || {
        ensure!(
            bytes.len() < LARGEST_PER_ARCHITECTURE * architectures,
            "it has {} bytes; pack a release build",
            bytes.len()
        );
        match library.extension() {
            "dll" => check_windows(library, &PE::parse(bytes)?),
            "dylib" => check_apple(library, Mach::parse(bytes)?),
            "wasm" => check_web(library, bytes),
            _ => check_elf(library, &Elf::parse(bytes)?),
        }
    };
    checked().with_context(|| format!("{} is not fit to ship", library.file_name()))
}

fn check_elf(library: Library, elf: &Elf) -> Result<String> {
    let machine = match library.target.architecture {
        "x86_64" => elf::header::EM_X86_64,
        "arm64" => elf::header::EM_AARCH64,
        _ => elf::header::EM_ARM,
    };
    ensure!(elf.header.e_machine == machine, "it is for another processor");
    check_entry(elf.dynsyms.iter().filter_map(|symbol| elf.dynstrtab.get_at(symbol.st_name)))?;
    check_imports(&elf.libraries, &IN_LINUX)?;
    if library.target.system == "android" {
        let mut loaded = (elf.program_headers.iter())
            .filter(|segment| segment.p_type == elf::program_header::PT_LOAD);
        ensure!(
            loaded.all(|segment| segment.p_align >= 16384),
            "it is not aligned for 16 KB pages"
        );
        return Ok("16 KB pages".into());
    }
    let glibc = (elf.dynstrtab.to_vec()?.into_iter())
        .filter_map(|name| {
            let mut numbers = name.strip_prefix("GLIBC_")?.split('.').map(str::parse::<u32>);
            Some((numbers.next()?.ok()?, numbers.next()?.ok()?))
        })
        .max()
        .unwrap_or_default();
    check_oldest("glibc", glibc, OLDEST_GLIBC, library)
}

fn check_windows(library: Library, pe: &PE) -> Result<String> {
    let machine = match library.target.architecture {
        "x86_64" => pe::header::COFF_MACHINE_X86_64,
        _ => pe::header::COFF_MACHINE_ARM64,
    };
    ensure!(pe.header.coff_header.machine == machine, "it is for another processor");
    check_entry(pe.exports.iter().filter_map(|export| export.name))?;
    check_imports(&pe.libraries, &IN_WINDOWS)?;
    let header = pe.header.optional_header.context("it has no Windows header")?.windows_fields;
    ensure!(header.major_subsystem_version <= 10, "it needs a Windows newer than 10");
    Ok("Windows 10".into())
}

fn check_apple(library: Library, mach: Mach) -> Result<String> {
    let parts: Vec<MachO> = match mach {
        Mach::Binary(only) => vec![only],
        Mach::Fat(fat) => (fat.into_iter())
            .map(|part| match part? {
                SingleArch::MachO(part) => Ok(part),
                SingleArch::Archive(_) => bail!("it holds a static library"),
            })
            .collect::<Result<_>>()?,
    };
    let has = |processor| parts.iter().any(|part| part.header.cputype == processor);
    let needs_intel = library.target.architecture == "universal";
    ensure!(
        library.native
            || (has(cputype::CPU_TYPE_ARM64) && (has(cputype::CPU_TYPE_X86_64) || !needs_intel)),
        "it lacks an architecture"
    );
    let mut needs = Vec::new();
    for part in &parts {
        let exports = part.exports()?;
        check_entry(exports.iter().map(|export| export.name.trim_start_matches('_')))?;
        // The first is the library itself.
        check_imports(&part.libs[1..], &IN_APPLE)?;
        let commands = || part.load_commands.iter().map(|command| &command.command);
        let is_arm = part.header.cputype == cputype::CPU_TYPE_ARM64;
        let signed = commands().any(|command| matches!(command, CommandVariant::CodeSignature(_)));
        let version = commands()
            .find_map(|command| match command {
                CommandVariant::BuildVersion(build) => Some(build.minos),
                CommandVariant::VersionMinMacosx(least)
                | CommandVariant::VersionMinIphoneos(least) => Some(least.version),
                _ => None,
            })
            .context("it names no minimum system")?;
        let version = (version >> 16, (version >> 8) & 0xff);
        needs.push(if library.target.system == "ios" {
            check_oldest("iOS", version, (12, 0), library)?
        } else if is_arm {
            ensure!(signed, "its arm64 part has no signature, so macOS would not load it");
            check_oldest("arm64 macOS", version, OLDEST_MACOS_ARM, library)?
        } else {
            check_oldest("x86-64 macOS", version, OLDEST_MACOS_INTEL, library)?
        });
    }
    Ok(needs.join(" or "))
}

fn check_web(library: Library, bytes: &[u8]) -> Result<String> {
    let (mut is_side_module, mut shares_memory, mut exports) = (false, false, Vec::new());
    for payload in wasmparser::Parser::new(0).parse_all(bytes) {
        match payload? {
            Payload::CustomSection(section) => is_side_module |= section.name() == "dylink.0",
            Payload::ExportSection(section) => {
                exports = section.into_iter().collect::<Result<_, _>>()?;
            }
            Payload::ImportSection(section) => {
                for import in section.into_imports() {
                    let import = import?;
                    let throws = matches!(import.ty, TypeRef::Tag(_))
                        || ["invoke_", "__cxa_throw"].iter().any(|s| import.name.starts_with(s));
                    ensure!(!throws, "it imports {}, and Godot has no exceptions", import.name);
                    shares_memory |= matches!(import.ty, TypeRef::Memory(memory) if memory.shared);
                }
            }
            _ => {}
        }
    }
    ensure!(is_side_module, "it is not a side module");
    check_entry(exports.iter().map(|export| export.name))?;
    ensure!(
        shares_memory == (library.role == Role::ThreadedGame),
        "its thread support is not what its name says"
    );
    Ok(if shares_memory { "an export with threads" } else { "an export without threads" }.into())
}

fn check_entry<'a>(mut exports: impl Iterator<Item = &'a str>) -> Result<()> {
    ensure!(exports.any(|name| name == ENTRY), "it does not export {ENTRY}");
    Ok(())
}

fn check_imports(imports: &[&str], allowed: &[&str]) -> Result<()> {
    for import in imports {
        let is_allowed = |start: &&str| import.to_lowercase().starts_with(&start.to_lowercase());
        ensure!(allowed.iter().any(is_allowed), "it needs {import}, which players may not have");
    }
    Ok(())
}

/// A native build needs a system as new as the machine that built it, and is only described.
fn check_oldest(
    system: &str,
    needed: (u32, u32),
    oldest: (u32, u32),
    library: Library,
) -> Result<String> {
    let text = format!("{system} {}.{}", needed.0, needed.1);
    ensure!(
        library.native || needed <= oldest,
        "it needs {text}, and Godot runs on {}.{}",
        oldest.0,
        oldest.1
    );
    Ok(text)
}
