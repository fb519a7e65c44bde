//! The speed that a moving floor gives to a body that leaves it.

use crate::data::platform::Memory;
use crate::state::State;
use crate::tick::Tick;
use crate::world::Floor;

/// A floor that gains more speed than this in one tick, in px/s, may have been put somewhere else.
const SUDDEN_GAIN: f32 = 150.0;
/// The same for a floor that was only just touched, whose last speed is unknown.
const SUDDEN_ON_LANDING: f32 = 1500.0;

pub fn follow(state: &mut State, floor: Option<Floor>, hit_wall: bool) {
    let is_free = state.is_free();
    let memory = &mut state.platform;
    if hit_wall && is_free {
        memory.carry.x = 0.0;
    }
    let Some(floor) = floor else {
        if is_free {
            state.velocity += memory.given;
            memory.carry += memory.given;
        }
        *memory = Memory { carry: memory.carry, ..Memory::default() };
        return;
    };

    // Landing on a floor that moves the same way hands the carry back. Any rest becomes a skid.
    let carry = std::mem::take(&mut memory.carry).x;
    state.velocity.x -= floor.velocity.x.clamp(carry.min(0.0), carry.max(0.0));

    // A platform that is put somewhere else has a huge speed for one tick, which must not fling.
    let believable = if state.touch.reported_grounded {
        memory.floor_velocity.length() + SUDDEN_GAIN
    } else {
        SUDDEN_ON_LANDING
    };
    if floor.velocity.length() <= believable {
        memory.given = floor.given_on_leaving;
    }
    memory.floor_velocity = floor.velocity;
}

/// The floor still carries the body on the tick of a jump, which would take that much off its height.
pub fn outrun_sinking_floor(tick: &mut Tick) {
    let memory = tick.state.platform;
    let sinking = memory.given.y - memory.floor_velocity.y;
    if tick.plan.travel.y > 0.0 && memory.floor_velocity.y < 0.0 && sinking < SUDDEN_ON_LANDING {
        tick.plan.travel.y += sinking;
    }
}
