//! Reaching and leaving the floor, and bouncing off it.

use crate::events::Event;
use crate::state::{Flight, Mode, State};
use crate::step::Plan;
use crate::tuning::Tuning;
use crate::world::{Floor, Surroundings};

/// A slower rebound than this, in px/s, comes to rest.
const SLOWEST_BOUNCE: f32 = 60.0;

/// Returns the speed of the impact, if the move was a landing.
pub fn follow_floor(
    state: &mut State,
    plan: &Plan,
    end_speed: f32,
    floor: Option<Floor>,
    delta: f32,
    world: &dyn Surroundings,
) -> Option<f32> {
    state.grounded = floor.is_some();
    let floor = floor?;
    state.velocity.y = 0.0;
    state.owed_fall = 0.0;
    state.flight = Flight::Plain;
    state.dropping = 0.0;
    state.refill_air_moves();
    (!state.reported_grounded)
        .then(|| (floor.velocity.y - speed_at_contact(plan, end_speed, delta, world)).max(0.0))
}

pub fn report(state: &mut State, impact: Option<f32>, emit: &mut dyn FnMut(Event)) {
    match impact {
        Some(impact_speed) => emit(Event::Landed { impact_speed }),
        None if state.reported_grounded && !state.grounded => emit(Event::LeftFloor),
        None => {}
    }
    state.reported_grounded = state.grounded;
}

pub fn bounce(
    state: &mut State,
    tuning: &Tuning,
    impact: f32,
    world: &dyn Surroundings,
    emit: &mut dyn FnMut(Event),
) {
    let rebound = (impact * world.bounce()).min(crate::LARGEST_NUMBER);
    if rebound < SLOWEST_BOUNCE {
        return;
    }
    state.enter(Mode::Free);
    state.velocity.y = rebound;
    // A jump may replace a weaker bounce, but must not shorten a stronger one.
    if rebound > tuning.jump_speed() {
        state.flight = Flight::Launched;
    }
    emit(Event::Launched);
}

/// The floor comes part of the way through a tick. The speed at its end would depend on the tick
/// rate, and a perfect bounce would gain height.
fn speed_at_contact(plan: &Plan, end: f32, delta: f32, world: &dyn Surroundings) -> f32 {
    let start = plan.start_velocity.y;
    // The last tick of a dash ends slower than it moves.
    let end = end.min(plan.travel.y).min(start);
    let Some(travel) = world.last_travel().filter(|_| start <= 0.0 && end < start) else {
        return end;
    };
    let share = (travel.y / (plan.travel.y * delta)).clamp(0.0, 1.0);
    -(start * start + (end * end - start * start) * share).sqrt()
}
