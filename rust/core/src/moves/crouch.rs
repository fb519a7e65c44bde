//! Crouching. It is a posture, not a mode, so a crouched body still runs, dashes and falls.

use glam::Vec2;

use crate::data::crouch::Memory;
use crate::tick::Tick;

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
