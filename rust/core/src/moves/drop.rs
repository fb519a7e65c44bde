//! Dropping through one-way platforms.

use glam::Vec2;

use crate::data::drop::DropInput;
use crate::events::Event;
use crate::numbers::count_down;
use crate::state::State;
use crate::tick::Tick;
use crate::world::Surroundings;

/// Seconds for which the platform may not catch the body again; enough for any round foot to pass.
const PASSING_TIME: f32 = 0.4;

pub fn try_drop(tick: &mut Tick) {
    count_down(&mut tick.state.drop.passing, tick.delta);
    let queued = std::mem::take(&mut tick.state.drop.queued);
    let asked = tick.intent.down()
        && tick.state.is_free()
        && tick.mode().allows_jump
        && match tick.tuning.drop.drop_through_input {
            DropInput::DownAndJump => tick.state.jump.is_wanted(&tick.tuning.jump),
            DropInput::Down => true,
            DropInput::None => false,
        };
    if (asked || queued)
        && let Some(shift) = start(tick.state, tick.world)
    {
        tick.plan.shift = Some(shift);
        (tick.emit)(Event::DroppedThrough);
    }
}

/// Starts a drop, and returns the shift that the host must give the body.
pub fn start(state: &mut State, world: &dyn Surroundings) -> Option<Vec2> {
    let shift = way_down(state, world)?;
    // A floor that sinks or slopes away faster than the fall would end up under the feet again.
    let downhill = (state.velocity.x * world.floor_slope()).min(0.0);
    state.velocity.y = downhill + state.platform.floor_velocity.y.min(0.0);
    state.platform.given.y = 0.0;
    state.jump.press = None;
    state.drop.passing = PASSING_TIME;
    state.lose_footing();
    Some(shift)
}

/// Drops on the next tick. False, and nothing happens, unless only one-way platforms hold the body.
pub fn drop_through(state: &mut State, world: &dyn Surroundings) -> bool {
    state.drop.queued = way_down(state, world).is_some();
    state.drop.queued
}

fn way_down(state: &State, world: &dyn Surroundings) -> Option<Vec2> {
    (state.touch.grounded && state.velocity.y <= 0.0 && !state.is_busy())
        .then(|| world.way_down())?
}
