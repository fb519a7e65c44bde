//! Ticks that need no engine: in empty air, and among plain boxes that stand still or move without
//! turning. They take a hundredth of the time. They only guide the search, since each edge is then
//! played again with the engine on every tick.

mod boxes;
mod faces;
mod slide;

use rust_platformer_core::{Conditions, OpenSpace, State, Vec2, decide, digest};

use crate::keys::Keys;
use crate::neighbourhood::Neighbourhood;
use crate::player::Character;
use boxes::Boxes;
pub use faces::CLEARANCE;

/// A tick that has been worked out, and not yet taken.
pub struct Forecast {
    pub state: State,
    pub motion: Vec2,
    /// Otherwise the body meets something that only the engine can answer for.
    pub is_whole: bool,
}

/// What the rules make of the next tick, if they can tell.
pub fn forecast(
    character: &Character,
    near: Neighbourhood,
    (position, mut state): (Vec2, State),
    keys: Keys,
) -> Option<Forecast> {
    let is_special =
        |state: &State| state.is_gripping() || state.is_crouched() || state.is_in_own_move();
    if is_special(&state) {
        return None;
    }
    let Character { ref tuning, gravity, delta, body, .. } = *character;
    let conditions = Conditions { delta, gravity, top_down: false };
    let mut boxes = Boxes::new(character, near, body.moved(position));
    let carried = boxes.carry(&state)?;
    let (velocity, before) = (state.velocity(), state);
    let plan = decide(&mut state, tuning, conditions, keys.input(), velocity, &boxes, &mut drop);
    if boxes.is_in_doubt() || is_special(&state) || plan.settle {
        return None;
    }
    let Some(contacts) = boxes.slide(&plan, &before) else {
        return Some(Forecast { state, motion: carried + plan.travel * delta, is_whole: false });
    };
    digest(&mut state, tuning, conditions, &plan, contacts, &OpenSpace, &mut drop);
    Some(Forecast { state, motion: carried + contacts.moved, is_whole: true })
}
