//! `docs/reference.md`: the comments that become the editor's help, beside the signatures and
//! defaults that the engine reported into the API listing.

use std::fmt::Write;
use std::fs;
use std::path::PathBuf;

use anyhow::Result;

use crate::paths::{files_under, root, sample};

/// Each class, and the files or folders under `rust/` that hold its help.
const CLASSES: [(&str, &[&str]); 11] = [
    (
        "RustPlatformer",
        &[
            SETTINGS,
            "extension/src/character/node/mod.rs",
            "extension/src/character/node/commands.rs",
            "extension/src/character/node/questions.rs",
            "extension/src/character/node/api.rs",
            "extension/src/character/node/constants.rs",
        ],
    ),
    (
        "RustPlatformerMove",
        &["extension/src/character/node/mod.rs", "extension/src/character/node/move_api.rs"],
    ),
    ("RustPlatformerTuning", &["extension/src/character/tuning.rs"]),
    ("RustPlatformerAnimator", &["extension/src/tools/animator/mod.rs"]),
    ("RustPlatformerPreview", &["extension/src/tools/preview/mod.rs"]),
    ("RustPlatformerLevelMap", &["extension/src/tools/level_map/mod.rs"]),
    ("RustPlatformerLevelMapData", &["extension/src/tools/level_map/data.rs"]),
    ("RustPlatformerLift", &["extension/src/world/lift/mod.rs"]),
    ("RustPlatformerLink", &["extension/src/tools/level_map/link.rs"]),
    ("RustPlatformerNavigator", &["extension/src/tools/navigator/mod.rs"]),
    ("RustPlatformerDebug", &["extension/src/tools/debug/mod.rs"]),
];
const INTRODUCTION: &str = "# Reference

The editor shows the same text under F1. `cargo xtask docs` writes this page.

Properties come in the Inspector's order, with their group there. A range is the slider's, and + means that more can be typed in.
";
const SETTINGS: &str = "core/src/data";
/// Each section, and what stands before and after a name of its kind in the listing.
const SECTIONS: [(&str, &str, &str); 4] = [
    ("Properties", ".", ": "),
    ("Methods", ".", "("),
    ("Signals", " signal ", "("),
    ("Constants", ".", " = "),
];

pub fn path() -> PathBuf {
    root().join("docs/reference.md")
}

pub fn generate() -> Result<String> {
    let listing = fs::read_to_string(sample().join("tests/promises/api.txt"))?;
    let hints = fs::read_to_string(sample().join("tests/promises/inspector.txt"))?;
    let mut page = String::from(INTRODUCTION);
    for (class, files) in CLASSES {
        let mut items = Vec::new();
        for place in files {
            for (_, file) in files_under(&root().join("rust").join(place))? {
                let source = fs::read_to_string(file)?;
                let table =
                    source.split_once("\nsettings! {").and_then(|(_, rest)| rest.split_once("\n}"));
                let text = if *place == SETTINGS { table.unwrap_or_default().0 } else { &source };
                items.extend(documented_items(text));
            }
        }
        for (_, help) in items.iter().filter(|(name, _)| name == class) {
            let parent = listing
                .lines()
                .find_map(|line| line.strip_prefix(&format!("{class} extends ")))
                .unwrap_or_default();
            writeln!(page, "\n## {class}\n\nInherits {parent}. {help}")?;
        }
        // Its place in the Inspector, and its group and range as two cells.
        let hint = |name: &str| {
            let start = format!("{class}.{name} | ");
            (0..).zip(hints.lines()).find_map(|(at, line)| Some((at, line.strip_prefix(&start)?)))
        };
        items.sort_by_key(|(name, _)| hint(name).map_or(u32::MAX, |(at, _)| at));
        for (title, before, after) in SECTIONS {
            let is_property = title == "Properties";
            let rows: String = (items.iter())
                .filter_map(|(name, help)| {
                    // Of a method that has gained arguments, the listing keeps each released form.
                    let start = format!("{class}{before}{name}{after}");
                    let rest = listing
                        .lines()
                        .filter_map(|line| line.strip_prefix(&start))
                        .max_by_key(|rest| rest.len())?;
                    let rest = rest.trim_end_matches(" stored").trim_end_matches(" -> Nil");
                    let cells = hint(name).map_or(" | ", |(_, cells)| cells);
                    let cells = if is_property { format!("{cells} | ") } else { String::new() };
                    Some(format!("| `{name}{after}{rest}` | {cells}{help} |\n"))
                })
                .collect();
            if !rows.is_empty() {
                let head = match is_property {
                    true => "| Name | Group | Range | Meaning |\n|---|---|---|---|",
                    false => "| Name | Meaning |\n|---|---|",
                };
                write!(page, "\n### {title}\n\n{head}\n{rows}")?;
            }
        }
    }
    Ok(page)
}

/// Each name with the doc comment above it.
fn documented_items(source: &str) -> Vec<(String, String)> {
    let mut items = Vec::new();
    let mut help = String::new();
    let (mut is_virtual, mut renamed) = (false, None);
    for line in source.lines().map(str::trim) {
        if line.starts_with('#') {
            is_virtual |= line.contains("virtual");
            let rename = line.strip_prefix("#[func(rename = ").and_then(|it| it.strip_suffix(")]"));
            renamed = renamed.or(rename);
        } else if let Some(text) = line.strip_prefix("///") {
            help += if text.is_empty() { "\n\n" } else { text };
        } else if !help.is_empty() {
            let mut words = line.split(|c: char| !c.is_alphanumeric() && c != '_');
            let name = (renamed.take())
                .or_else(|| words.find(|word| !["pub", "fn", "const", "struct"].contains(word)))
                .unwrap_or_default();
            let prefix = if std::mem::take(&mut is_virtual) { "_" } else { "" };
            items.push((
                format!("{prefix}{}", name.trim_start_matches("on_")),
                std::mem::take(&mut help).trim().replace("\n ", "\n"),
            ));
        }
    }
    items
}
