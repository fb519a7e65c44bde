//! Tells one frame of the engine from another.

use godot::classes::Engine;
use godot::prelude::*;

/// The numbers of the drawn frame and the physics frame.
pub fn frames() -> (u64, u64) {
    (Engine::singleton().get_process_frames(), Engine::singleton().get_physics_frames())
}
