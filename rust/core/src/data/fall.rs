//! The settings and memory of gravity.

use serde::{Deserialize, Serialize};

use crate::setting::settings;

settings! {
    /// Scales gravity while falling. Above 1, jumps feel less floaty.
    fall_multiplier: f32 = 1.5, Top, range(0.0, 5.0, 0.01, "×");
    /// Scales `get_gravity()`, so the project's gravity and Area2D overrides apply.
    gravity_scale: f32 = 1.0, Gravity, range(0.0, 5.0, 0.001, "×");
    /// The character never falls faster than this.
    max_fall_speed: f32 = 1000.0, Gravity, range(0.0, 3000.0, 1.0, "px/s");
    /// Scales gravity near the top of a jump while jump is held. The jump hangs longer and keeps
    /// its height. 1 turns this off.
    apex_gravity_multiplier: f32 = 1.0, Gravity, range(0.05, 1.0, 0.01, "×"), at_most(1.0);
    /// Scales gravity and `max_fall_speed` while falling with down held. 1 turns this off.
    fast_fall_multiplier: f32 = 1.0, Gravity, range(0.0, 4.0, 0.01, "×");
    /// Jumps follow the same arc at every tick rate. Turn it off to move exactly as the usual
    /// tutorial script does, for levels that were tuned to that.
    exact_arcs: bool = true, Gravity, in_both_views();
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Memory {
    /// Fall put off to the next tick, so that a tick ends exactly on the apex.
    pub owed: f32,
}
