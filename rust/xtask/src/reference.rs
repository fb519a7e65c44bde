//! `docs/reference.md`: the comments that become the editor's help, beside the signatures and
//! defaults that the engine reported into the API listing.

use std::fmt::Write;
use std::fs;
use std::path::PathBuf;

use anyhow::Result;

use crate::paths::{root, sample};

const CLASSES: [(&str, &[&str]); 4] = [
    ("RustPlatformer", &["platformer/mod.rs", "platformer/api.rs"]),
    ("RustPlatformerAnimator", &["animator/mod.rs"]),
    ("RustPlatformerPreview", &["preview/mod.rs"]),
    ("RustPlatformerDebug", &["debug/mod.rs"]),
];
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
    let mut page = String::from(
        "# Reference\n\nThe editor shows the same text under F1. `cargo xtask docs` writes this page.\n",
    );
    for (class, files) in CLASSES {
        let mut items = Vec::new();
        for file in files {
            items.extend(documented_items(&fs::read_to_string(
                root().join("rust/extension/src").join(file),
            )?));
        }
        for (_, help) in items.iter().filter(|(name, _)| name == class) {
            let parent = listing
                .lines()
                .find_map(|line| line.strip_prefix(&format!("{class} extends ")))
                .unwrap_or_default();
            writeln!(page, "\n## {class}\n\nInherits {parent}. {help}")?;
        }
        for (title, before, after) in SECTIONS {
            let rows: String = (items.iter())
                .filter_map(|(name, help)| {
                    let rest = listing.lines().find_map(|line| {
                        line.strip_prefix(&format!("{class}{before}{name}{after}"))
                    })?;
                    let rest = rest.trim_end_matches(" stored").trim_end_matches(" -> Nil");
                    Some(format!("| `{name}{after}{rest}` | {help} |\n"))
                })
                .collect();
            if !rows.is_empty() {
                write!(page, "\n### {title}\n\n| Name | Meaning |\n|---|---|\n{rows}")?;
            }
        }
    }
    Ok(page)
}

/// Each name with the doc comment above it.
fn documented_items(source: &str) -> Vec<(String, String)> {
    let mut items = Vec::new();
    let mut help = String::new();
    for line in source.lines().map(str::trim).filter(|line| !line.starts_with('#')) {
        if let Some(text) = line.strip_prefix("///") {
            help += if text.is_empty() { "\n\n" } else { text };
        } else if !help.is_empty() {
            let mut words = line.split(|c: char| !c.is_alphanumeric() && c != '_');
            let name = words
                .find(|word| !["pub", "fn", "const", "struct"].contains(word))
                .unwrap_or_default();
            items.push((name.to_owned(), std::mem::take(&mut help).trim().replace("\n ", "\n")));
        }
    }
    items
}
