//! The settings and memory of running.

use serde::{Deserialize, Serialize};

use crate::setting::{choice, settings};
use crate::side::Side;

choice!(Easing { Linear = "Linear", Exponential = "Exponential", Instant = "Instant" });

settings! {
    /// Top running speed.
    speed: f32 = 300.0, Top, range(0.0, 1000.0, 1.0, "px/s"), in_both_views();
    /// How quickly the character gains speed while a direction is held.
    acceleration: f32 = 1500.0, Top, range(0.0, 6000.0, 1.0, "px/s²"), in_both_views();
    /// How quickly the character stops when no direction is held.
    friction: f32 = 1800.0, Top, range(0.0, 6000.0, 1.0, "px/s²"), in_both_views();
    /// How speed changes; an `EASING_*` constant.
    easing: Easing = Easing::Linear, Run, in_both_views();
    /// Scales `acceleration` while pushing against the motion.
    turn_multiplier: f32 = 1.0, Run, range(0.0, 5.0, 0.01, "×"), in_both_views();
    /// Scales `acceleration` and `friction` in the air.
    air_control: f32 = 1.0, Run, range(0.0, 2.0, 0.01, "×");
    /// Scales `friction` in the air, on top of `air_control`. At 0, a jump keeps its speed when no
    /// direction is held.
    air_friction_scale: f32 = 1.0, Run, range(0.0, 2.0, 0.01, "×");
    /// Scales how quickly the character slows down to its top speed after a knock or a jump out of
    /// a dash, while the player holds that direction. At 0 it keeps the extra speed.
    overspeed_decay_scale: f32 = 1.0, Run, range(0.0, 5.0, 0.01, "×"), in_both_views();
    /// Top speed while the run action is held. 0 turns the run button off.
    run_button_speed: f32 = 0.0, Run, range(0.0, 1000.0, 1.0, "px/s"), in_both_views();
}

impl Settings {
    pub(crate) fn fastest(&self) -> f32 {
        self.speed.max(self.run_button_speed)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Memory {
    /// The sideways speed came from outside, so even instant easing must let it run out.
    pub knocked: bool,
    /// Something has stopped the body since it started to run this way.
    pub held_up: Option<Side>,
    /// Seconds for which a body that stalls or creeps still counts as running.
    pub stalling: f32,
    /// Pixels gained since it last counted as making way.
    pub gained: f32,
    /// How long the stick has leant slightly against `facing`.
    pub slight_lean: f32,
}
