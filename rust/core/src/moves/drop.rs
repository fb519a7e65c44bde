//! Dropping through one-way platforms.

use glam::Vec2;

use crate::events::Event;
use crate::state::{Mode, State};
use crate::step::Tick;
use crate::tuning::DropInput;
use crate::world::Surroundings;

/// Seconds for which the platform may not catch the body again; enough for any round foot to pass.
const PASSING_TIME: f32 = 0.4;

pub fn try_drop(tick: &mut Tick) {
    let asked = tick.intent.down()
        && match tick.tuning.drop_through_input {
            DropInput::DownAndJump => tick.state.jump.is_wanted(tick.tuning),
            DropInput::Down => true,
            DropInput::None => false,
        };
    if asked && let Some(shift) = tick.state.drop_through(tick.world) {
        tick.plan.shift = Some(shift);
        (tick.emit)(Event::DroppedThrough);
    }
}

impl State {
    /// Starts a drop, and returns the shift that the host must give the body. None, and nothing
    /// happens, unless the body stands on one-way platforms alone.
    pub fn drop_through(&mut self, world: &dyn Surroundings) -> Option<Vec2> {
        if !self.grounded || self.mode != Mode::Free {
            return None;
        }
        let shift = world.way_down()?;
        // A floor that sinks or slopes away faster than the fall would end up under the feet again.
        let downhill = (self.velocity.x * world.floor_slope()).min(0.0);
        self.velocity.y = downhill + self.platform.floor_velocity.y.min(0.0);
        self.platform.given.y = 0.0;
        self.jump.press = None;
        self.dropping = PASSING_TIME;
        self.lose_footing();
        Some(shift)
    }
}
