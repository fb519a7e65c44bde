//! Help past corners, steps and crates. The host does these around its move, so only their
//! settings are here.

use crate::setting::settings;

settings! {
    /// A jump that clips a ceiling's corner by up to this much slips round it, but never against
    /// its motion. 0 turns this off.
    corner_correction: f32 = 0.0, Terrain, range(0.0, 16.0, 0.1, "px"), at_most(256.0);
    /// The character walks up and down steps of up to this height. 0 turns this off.
    step_height: f32 = 0.0, Terrain, range(0.0, 32.0, 0.1, "px");
    /// The force with which the character pushes a RigidBody2D. A crate needs about its mass times
    /// gravity to slide. 0 turns this off.
    push_force: f32 = 0.0, Terrain, range(0.0, 20000.0, 1.0, "kg·px/s²"), in_both_views();
}
