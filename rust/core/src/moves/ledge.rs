//! Hanging from a ledge and pulling up onto it.

use glam::Vec2;

use crate::moves::{climb, wall};
use crate::state::{Mode, State};
use crate::step::{Plan, Tick};

/// The hands are at this share of the body's height.
const HAND_HEIGHT: f32 = 0.9;
/// How far from the hands a ledge may be, in pixels.
const HAND_REACH: f32 = 4.0;
/// Keeps a hanging body against the wall, in px/s.
const CLING_SPEED: f32 = 30.0;
/// The feet pass this far over the ledge.
const CLEARANCE: f32 = 0.5;
/// A pull-up ends with this share of the body's width on the ledge.
const FOOTHOLD: f32 = 0.75;

pub fn try_grab(tick: &mut Tick) {
    if !tick.tuning.ledge_grab_enabled
        || !climb::can_grab(tick.state)
        || tick.intent.down()
        || tick.state.crouched
    {
        return;
    }
    let Some(side) = wall::pressed_against(tick) else {
        return;
    };
    let hands = tick.world.size().y * HAND_HEIGHT;
    let last_fall = -tick.state.velocity.y * tick.delta;
    if tick.world.ledge(side, hands - HAND_REACH, hands + HAND_REACH.max(last_fall)).is_some() {
        climb::grab(tick.state, Mode::Hang);
        tick.face(side);
    }
}

pub fn hang(tick: &mut Tick) {
    let side = tick.state.facing;
    let size = tick.world.size();
    let hands = size.y * HAND_HEIGHT;
    // The ledge is found afresh on each tick, so the body follows one that moves.
    let reach = 2.0 * HAND_REACH + tick.state.velocity.y.abs() * tick.delta;
    let holds_on = !tick.intent.down() && !tick.intent.toward(side.opposite());
    let Some(ledge) =
        holds_on.then(|| tick.world.ledge(side, hands - reach, hands + reach)).flatten()
    else {
        climb::let_go(tick.state);
        return;
    };
    tick.state.platform.carry = ledge.velocity;
    if tick.intent.up() {
        let path =
            Vec2::new(size.x * FOOTHOLD, ledge.height + CLEARANCE - ledge.velocity.y * tick.delta);
        return pull_up(tick, path, path.element_sum() / tick.tuning.ledge_climb_time);
    }
    tick.hold_velocity(ledge.velocity);
    tick.plan.travel.x += side.sign() * CLING_SPEED;
    let slip = ledge.height - hands;
    tick.plan.travel.y = if slip.abs() > CLEARANCE / 4.0 { slip / tick.delta } else { 0.0 };
}

/// Up first and then across, since a diagonal would cut the corner.
pub fn pull_up(tick: &mut Tick, path_left: Vec2, speed: f32) {
    let reach = speed * tick.delta;
    let up = path_left.y.min(reach);
    let across = if up > 0.0 { 0.0 } else { path_left.x.min(reach) };
    let path_left = path_left - Vec2::new(across, up);
    let carry = tick.state.platform.carry;
    tick.hold_velocity(carry);
    tick.plan.travel += Vec2::new(across * tick.state.facing.sign(), up) / tick.delta;
    tick.plan.settle = path_left.max_element() <= 0.0;
    tick.state.mode = Mode::PullUp { path_left, speed };
}

pub fn finish(state: &mut State, plan: &Plan) {
    match state.mode {
        Mode::PullUp { .. } if plan.settle => state.mode = Mode::Free,
        Mode::Hang if state.grounded => state.mode = Mode::Free,
        _ => {}
    }
}
