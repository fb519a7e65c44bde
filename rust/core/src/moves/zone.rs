//! Wind, springs and hazards.

use glam::{BVec2, Vec2};

use crate::data::zone::Memory;
use crate::events::Event;
use crate::moves::launch::{self, Launch};
use crate::state::State;
use crate::tick::{Conditions, Plan, Tick};
use crate::tuning::Tuning;
use crate::world::{Surroundings, Zones};

pub fn blow(tick: &mut Tick) {
    let mut wind = tick.state.zone.wind;
    if wind == Vec2::ZERO || tick.state.mode().grips {
        return;
    }
    if tick.state.is_grounded() {
        // Gravity would soon outrun a weaker updraft, and the body would hop for ever.
        if wind.y > tick.tuning.fall.max_fall_speed {
            tick.state.lose_footing();
        } else {
            wind.y = 0.0;
        }
    }
    tick.plan.wind = wind;
    tick.plan.travel += wind;
}

/// The axes on which the wind alone drives the body, against its own velocity. What stops it there
/// must leave that velocity be, or the body could never get away from a wall.
pub fn only_blown(state: &State, plan: &Plan) -> BVec2 {
    plan.wind.cmpne(Vec2::ZERO) & (state.velocity * plan.travel).cmplt(Vec2::ZERO)
}

pub fn follow(
    state: &mut State,
    tuning: &Tuning,
    conditions: Conditions,
    world: &dyn Surroundings,
    emit: &mut dyn FnMut(Event),
) {
    let zones = if tuning.zone.zones_enabled { world.zones() } else { Zones::default() };
    let now =
        Memory { in_hazard: zones.hazard, on_spring: zones.launch_height > 0.0, wind: zones.wind };
    let before = std::mem::replace(&mut state.zone, now);
    if now.in_hazard && !before.in_hazard {
        emit(Event::TouchedHazard);
    }
    if !now.on_spring || conditions.top_down {
        return;
    }
    let gravity = -conditions.gravity.y;
    let is_due = !before.on_spring || state.velocity.y <= 0.0;
    if is_due && state.velocity.y.max(0.0) < tuning.speed_to_reach(zones.launch_height, gravity) {
        let height = (zones.launch_height, gravity);
        launch::launch_to_height(state, tuning, state.velocity, height, Launch::Protected, emit);
    }
}
