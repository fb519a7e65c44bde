//! The settings that only top-down motion has.

use crate::setting::settings;

settings! {
    /// With `motion_mode` set to Floating, turns the body's x axis to point along its motion.
    face_motion_enabled: bool = false, TopDown, top_down_only(), unlocks();
    /// How quickly the body turns to face its motion.
    face_motion_speed: f32 = 720.0, TopDown, range(0.0, 3600.0, 1.0, "°/s"), needs("face_motion_enabled"), top_down_only();
}
