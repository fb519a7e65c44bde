//! The length of a tick.

use godot::classes::Engine;
use godot::prelude::*;

/// No tick is shorter than this, in seconds, so that a distance divided by it stays finite.
pub const SHORTEST_TICK: f32 = 1e-6;

#[derive(Clone, Copy)]
pub struct Clock {
    pub delta: f32,
    /// The length that `move_and_slide()` uses instead.
    pub engine_delta: f32,
    /// This is the engine's own tick, and not a call of `step()`.
    pub automatic: bool,
}

impl Clock {
    pub fn for_step(body: &Node, delta: f32) -> Self {
        let engine_delta = if Engine::singleton().is_in_physics_frame() {
            body.get_physics_process_delta_time()
        } else {
            body.get_process_delta_time()
        };
        Self { delta, engine_delta: engine_delta as f32, automatic: false }
    }

    pub fn is_running(self) -> bool {
        self.delta.min(self.engine_delta) >= SHORTEST_TICK
    }
}
