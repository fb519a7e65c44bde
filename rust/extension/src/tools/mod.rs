//! The nodes that serve a character: they map, steer, preview, animate and explain it.

mod animator;
mod debug;
#[cfg(feature = "editor")]
mod editor;
mod level_map;
mod navigator;
mod preview;
