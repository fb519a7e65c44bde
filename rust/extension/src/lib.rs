//! The RustPlatformer nodes: glue between Godot and the rules in `rust_platformer_core`.

mod actions;
mod animator;
mod complaints;
mod debug;
#[cfg(feature = "editor")]
mod editor;
mod frame;
mod motor;
mod platformer;
mod preview;

use godot::prelude::*;

struct Library;

#[gdextension(entry_symbol = rust_platformer_init)]
unsafe impl ExtensionLibrary for Library {}
