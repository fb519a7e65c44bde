//! Crouching. It is a posture, not a mode, so a crouched body still runs, dashes and falls.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::setting::settings;
use crate::state::State;
use crate::step::Tick;
use crate::tuning::Tuning;

settings! {
    /// Down, on the floor, shrinks the collider. The character stands up again where there is room.
    crouch_enabled: bool = false, Crouch, unlocks();
    /// The height of the crouched collider.
    crouch_height: f32 = 15.0, Crouch, range(1.0, 128.0, 0.1, "px"), needs("crouch_enabled");
    /// Top speed while crouched.
    crouch_speed: f32 = 100.0, Crouch, range(0.0, 500.0, 1.0, "px/s"), needs("crouch_enabled");
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Memory {
    pub crouched: bool,
    /// The height that a game's own move asked for, kept until there is room to stand.
    own_height: Option<f32>,
}

impl State {
    pub fn is_crouched(&self) -> bool {
        self.crouch.crouched
    }

    /// The height of the collider, while it is shortened.
    pub fn crouched_height(&self, tuning: &Tuning) -> Option<f32> {
        self.is_crouched().then(|| self.crouch.own_height.unwrap_or(tuning.crouch.crouch_height))
    }
}

pub fn update(tick: &mut Tick) {
    let Tick { state, own, .. } = tick;
    let in_own_move = state.is_in_own_move();
    if in_own_move && own.collider_height > 0.0 {
        state.crouch = Memory { crouched: true, own_height: Some(own.collider_height) };
    } else if tick.tuning.crouch.crouch_enabled
        && state.is_grounded()
        && (tick.intent.down() || (state.is_crouched() && tick.intent.keeps_to(Vec2::NEG_Y)))
        && !in_own_move
    {
        state.crouch.crouched = true;
    } else if state.is_crouched() && tick.world.has_headroom() {
        state.crouch = Memory::default();
    }
}
