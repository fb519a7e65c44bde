//! Reaching and leaving the floor, and meeting a ceiling.

use crate::events::Event;
use crate::state::{Flight, State};
use crate::tick::Plan;
use crate::world::Contacts;

/// A ceiling or a crush is reported once, however long it lasts.
pub fn report_squeeze(
    state: &mut State,
    plan: &Plan,
    contacts: &Contacts,
    top_down: bool,
    emit: &mut dyn FnMut(Event),
) {
    let bumped = contacts.ceiling && plan.travel.y > 0.0 && !top_down;
    if !std::mem::replace(&mut state.touch.under_ceiling, bumped) && bumped {
        emit(Event::HitCeiling);
    }
    if !std::mem::replace(&mut state.touch.crushed, contacts.crushed) && contacts.crushed {
        emit(Event::Crushed);
    }
}

/// Returns the speed of the impact, if the move was a landing.
pub fn follow_floor(
    state: &mut State,
    plan: &Plan,
    end_speed: f32,
    contacts: &Contacts,
    delta: f32,
) -> Option<f32> {
    state.touch.grounded = contacts.floor.is_some();
    let floor = contacts.floor?;
    state.velocity.y = 0.0;
    state.fall = Default::default();
    state.flight = Flight::Plain;
    state.drop.passing = 0.0;
    state.refill_air_moves();
    // The slip that brings the hands to a ledge is no fall.
    let travel = if state.is_gripping() { end_speed } else { plan.travel.y };
    let at_contact =
        || speed_at_contact(plan.start_velocity.y, travel, end_speed, contacts.moved.y, delta);
    (!state.touch.reported_grounded).then(|| (floor.velocity.y - at_contact()).max(0.0))
}

pub fn report(state: &mut State, impact: Option<f32>, emit: &mut dyn FnMut(Event)) {
    match impact {
        Some(impact_speed) => emit(Event::Landed { impact_speed }),
        None if state.touch.reported_grounded && !state.is_grounded() => emit(Event::LeftFloor),
        None => {}
    }
    state.touch.reported_grounded = state.is_grounded();
}

/// The floor comes part of the way through a tick. The speed at its end would depend on the tick
/// rate.
fn speed_at_contact(start: f32, travel: f32, end: f32, moved: f32, delta: f32) -> f32 {
    // The last tick of a dash ends slower than it moves.
    let end = end.min(travel).min(start);
    if start > 0.0 || end >= start {
        return end;
    }
    let share = (moved / (travel * delta)).clamp(0.0, 1.0);
    -(start * start + (end * end - start * start) * share).sqrt()
}
