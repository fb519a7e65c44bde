//! The RustPlatformer nodes: glue between Godot and the rules in `rust_platformer_core`.

// Before the modules, which use its macros.
include!(concat!(env!("OUT_DIR"), "/settings.rs"));

mod character;
mod physics;
mod support;
mod tools;
mod world;

use godot::prelude::*;

struct Library;

#[gdextension(entry_symbol = rust_platformer_init)]
unsafe impl ExtensionLibrary for Library {}
