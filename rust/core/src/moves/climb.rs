//! Ladders.

use glam::Vec2;

use crate::moves::drop;
use crate::state::{Flight, Mode, State};
use crate::step::Tick;
use crate::world::Surroundings;

/// Seconds after letting go in which nothing is grabbed, or holding up would undo a jump.
const REGRAB_DELAY: f32 = 0.25;
/// How far above and below the feet a ladder is felt for, in pixels.
const FOOT_REACH: f32 = 2.0;
/// The climb ends this far over the top, so that a platform there is under the feet.
const TOP_CLEARANCE: f32 = 0.1;

pub fn try_grab(tick: &mut Tick) {
    let Tick { state, world, intent, .. } = tick;
    if !tick.tuning.climb_enabled || !can_grab(state) {
        return;
    }
    if intent.up() && !state.crouched {
        if !world.ladder_at(Vec2::Y * world.size().y / 2.0)
            && !world.ladder_at(Vec2::Y * FOOT_REACH)
        {
            return;
        }
    } else if intent.down()
        && (state.grounded || tick.plan.shift.is_some())
        && world.ladder_at(Vec2::NEG_Y * FOOT_REACH)
    {
        tick.plan.shift = tick.plan.shift.or_else(|| drop::start(state, *world));
        if tick.plan.shift.is_none() {
            return;
        }
    } else {
        return;
    }
    grab(state, Mode::Climb { to_centre: distance_to_centre(*world) });
}

pub fn can_grab(state: &State) -> bool {
    state.mode == Mode::Free && state.flight != Flight::Launched && state.grab_wait == 0.0
}

pub fn grab(state: &mut State, mode: Mode) {
    state.enter(mode);
    state.lose_footing();
    state.refill_air_moves();
    state.platform = Default::default();
}

pub fn let_go(state: &mut State) {
    state.enter(Mode::Free);
    state.grab_wait = REGRAB_DELAY;
}

pub fn advance(tick: &mut Tick, mut to_centre: f32) {
    let world = tick.world;
    let waist = Vec2::Y * world.size().y / 2.0;
    if !world.ladder_at(waist)
        && !world.ladder_at(Vec2::NEG_Y * FOOT_REACH)
        && !world.ladder_at(Vec2::Y * FOOT_REACH)
    {
        let_go(tick.state);
        return;
    }
    tick.hold_velocity(tick.intent.movement.clamp_length_max(1.0) * tick.tuning.climb_speed);

    let reach = tick.tuning.climb_speed * tick.delta;
    if tick.intent.movement.x == 0.0 {
        let drift = to_centre.clamp(-reach, reach);
        tick.plan.travel.x = drift / tick.delta;
        to_centre -= drift;
    } else {
        to_centre = 0.0;
    }
    tick.state.mode = Mode::Climb { to_centre };

    let rise = Vec2::Y * tick.plan.travel.y * tick.delta;
    if rise.y > 0.0 && !world.ladder_at(waist + rise) && !world.ladder_at(rise) {
        let top = edge_between(world, Vec2::NEG_Y * FOOT_REACH, rise).y + TOP_CLEARANCE;
        tick.state.velocity.y = 0.0;
        tick.plan.travel.y = if top > TOP_CLEARANCE / 2.0 { top / tick.delta } else { 0.0 };
        tick.plan.settle = true;
    }
}

/// Reaching a floor, at either end, ends the climb.
pub fn step_off(state: &mut State) {
    if state.grounded && matches!(state.mode, Mode::Climb { .. }) {
        state.mode = Mode::Free;
    }
}

/// Zero on something much wider than the body, such as a wall of vines.
fn distance_to_centre(world: &dyn Surroundings) -> f32 {
    let size = world.size();
    let on_ladder = [size.y / 2.0, FOOT_REACH, -FOOT_REACH]
        .map(|y| Vec2::Y * y)
        .into_iter()
        .find(|&p| world.ladder_at(p));
    let Some(inside) = on_ladder else {
        return 0.0;
    };
    let outside = [-2.0, 2.0].map(|widths| inside + Vec2::X * size.x * widths);
    if outside.iter().any(|&point| world.ladder_at(point)) {
        return 0.0;
    }
    outside.map(|point| edge_between(world, inside, point).x).iter().sum::<f32>() / 2.0
}

fn edge_between(world: &dyn Surroundings, mut inside: Vec2, mut outside: Vec2) -> Vec2 {
    for _ in 0..9 {
        let middle = inside.midpoint(outside);
        *(if world.ladder_at(middle) { &mut inside } else { &mut outside }) = middle;
    }
    inside
}
