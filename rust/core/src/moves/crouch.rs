//! Crouching. It is a posture, not a mode, so a crouched body still runs, dashes and falls.

use crate::step::Tick;

pub fn update(tick: &mut Tick) {
    let wanted = tick.tuning.crouch_enabled && tick.state.grounded && tick.intent.down();
    tick.state.crouched = wanted || (tick.state.crouched && !tick.world.has_headroom());
}
