//! The RustPlatformer nodes: glue between Godot and the rules in `rust_platformer_core`.

// Before the modules, which use its macros.
include!(concat!(env!("OUT_DIR"), "/settings.rs"));

mod animator;
mod complaints;
mod debug;
#[cfg(feature = "editor")]
mod editor;
mod frame;
mod input;
mod level;
mod level_map;
mod motor;
mod navigator;
mod own_move;
mod platformer;
mod preview;
mod threads;
mod tuning;
mod watched;

use godot::prelude::*;

struct Library;

#[gdextension(entry_symbol = rust_platformer_init)]
unsafe impl ExtensionLibrary for Library {}
