//! Bouncing off a floor, never higher than the body fell from.
//!
//! A fall is faster than the rise that it came from, by `fall_multiplier` and fast fall. Throwing
//! that speed back would gain height with each bounce.

use crate::events::Event;
use crate::mode::Mode;
use crate::moves::launch;
use crate::numbers::LARGEST_NUMBER;
use crate::state::State;
use crate::tick::{Conditions, Plan};
use crate::tuning::Tuning;
use crate::world::{Contacts, Surroundings};

/// A slower rebound than this, in px/s, comes to rest.
const SLOWEST_BOUNCE: f32 = 60.0;
/// A host may lift a body this far off the floor that it touched, in pixels.
const SKIN: f32 = 0.1;

pub fn follow_fall(
    state: &mut State,
    tuning: &Tuning,
    conditions: Conditions,
    plan: &Plan,
    contacts: &Contacts,
) {
    if state.is_free() {
        state
            .bounce
            .earn(2.0 * conditions.gravity.y * tuning.fall.gravity_scale * contacts.moved.y);
        if plan.wall_sliding {
            // What the wall took is gone.
            state.bounce.earned = state.bounce.earned.min(state.velocity.y.powi(2));
        }
    } else {
        state.bounce.earned = plan.travel.y.min(plan.start_velocity.y).min(0.0).powi(2);
    }
}

/// `impact` is that of a landing on this tick.
pub fn rebound(
    state: &mut State,
    tuning: &Tuning,
    conditions: Conditions,
    impact: Option<f32>,
    world: &dyn Surroundings,
    emit: &mut dyn FnMut(Event),
) {
    if !state.is_grounded() {
        return;
    }
    let gravity = conditions.gravity.y * tuning.fall.gravity_scale;
    let earned = (std::mem::take(&mut state.bounce.earned) + 2.0 * gravity * SKIN).max(0.0).sqrt();
    let Some(impact) = impact else {
        return;
    };
    let mut fair = earned + state.floor_velocity().y.max(0.0);
    if !tuning.fall.exact_arcs {
        // The classic controller leaves out the first tick's gravity.
        fair += gravity * conditions.delta;
    }
    let rebound = (impact.min(fair) * world.bounce()).min(LARGEST_NUMBER);
    if rebound < SLOWEST_BOUNCE {
        return;
    }
    state.enter(&Mode::FREE);
    state.velocity.y = rebound;
    // A jump may replace a weaker bounce, but must not shorten a stronger one.
    if rebound > tuning.jump_speed() {
        launch::protect_rise(state, rebound);
    }
    emit(Event::Launched);
}
