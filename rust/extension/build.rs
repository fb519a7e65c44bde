//! Turns the core's table of settings into Godot properties, so that each is declared only once.
//!
//! It writes two macros for each class. One puts the properties into its struct. The other puts
//! their accessors, which call its `value(index)` and `set_value(index, number)`, into its API.

use std::path::Path;

use rust_platformer_core::Tuning;
use rust_platformer_core::setting::{Group, Kind, Setting};

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let macros = class_macros("all", |_| true) + &class_macros("feel", |setting| setting.is_feel);
    let folder = std::env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    std::fs::write(Path::new(&folder).join("settings.rs"), macros)
}

fn class_macros(name: &str, includes: fn(&Setting) -> bool) -> String {
    let mut settings: Vec<_> =
        Tuning::settings().enumerate().filter(|(_, setting)| includes(setting)).collect();
    settings.sort_by_key(|(_, setting)| setting.group);
    let (mut fields, mut accessors, mut group) = (String::new(), String::new(), Group::Top);
    for (index, setting) in settings {
        fields.extend(setting.help.iter().map(|line| format!("///{line}\n")));
        if std::mem::replace(&mut group, setting.group) != group {
            fields += &format!("#[export_group(name = {:?})]\n", group.title());
        }
        let (name, (kind, read, written)) = (setting.name, conversions(setting.kind));
        fields +=
            &format!("#[export] #[var(get, set{})] {name}: PhantomVar<{kind}>,\n", hint(setting));
        accessors += &format!(
            "#[func] pub fn get_{name}(&self) -> {kind} {{ self.value({index}){read} }}
             #[func] pub fn set_{name}(&mut self, {name}: {kind}) {{ self.set_value({index}, {name}{written}); }}\n"
        );
    }
    format!(
        "macro_rules! with_{name}_settings {{
            ($(#[$($attribute:tt)*])* pub struct $class:ident {{ $($first:tt)* }} then {{ $($rest:tt)* }}) => {{
                $(#[$($attribute)*])*
                pub struct $class {{ $($first)* {fields} $($rest)* }}
            }};
        }}
        macro_rules! with_{name}_accessors {{
            (#[$api:ident] impl $class:ident {{ $($rest:tt)* }}) => {{
                #[$api] impl $class {{ {accessors} $($rest)* }}
            }};
        }}\n"
    )
}

/// The property's type, and what turns a number into that and back.
fn conversions(kind: Kind) -> (&'static str, &'static str, &'static str) {
    match kind {
        Kind::Number => ("f32", "", ""),
        Kind::Count | Kind::Choice(_) => ("i32", " as i32", " as f32"),
        Kind::Switch => ("bool", " != 0.0", ".into()"),
    }
}

fn hint(setting: &Setting) -> String {
    let Setting { slider: (start, end, step), unit, .. } = *setting;
    let (hint, text) = match setting.kind {
        Kind::Switch => return String::new(),
        Kind::Choice(labels) => ("ENUM", labels.join(",")),
        Kind::Number | Kind::Count => {
            let less = if setting.least < start { ",or_less" } else { "" };
            let more = if setting.most > end { ",or_greater" } else { "" };
            ("RANGE", format!("{start},{end},{step}{less}{more},suffix:{unit}"))
        }
    };
    format!(", hint = {hint}, hint_string = {text:?}")
}
