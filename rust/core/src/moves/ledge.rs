//! Hanging from a ledge and pulling up onto it.

use glam::Vec2;

use crate::data::ledge::{HANG, Memory, PULL_UP};
use crate::mode::Mode;
use crate::move_state::MoveState;
use crate::moves::{climb, wall};
use crate::state::State;
use crate::tick::{Hooks, Tick};
use crate::world::{Ledge, Surroundings};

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

pub const HANG_HOOKS: Hooks =
    Hooks { is_on, advance: hang, finish: |state, _, _, _| climb::step_off(state) };

pub const PULL_UP_HOOKS: Hooks = Hooks {
    is_on,
    advance: pull_up,
    finish: |state, _, plan, _| {
        if plan.settle {
            state.hand_to(&Mode::FREE);
        }
    },
};

fn is_on(tick: &Tick) -> bool {
    tick.tuning.ledge.ledge_grab_enabled && !tick.top_down
}

pub fn try_grab(tick: &mut Tick) {
    if !tick.tuning.ledge.ledge_grab_enabled
        || !climb::can_grab(tick)
        || tick.intent.down()
        || tick.state.is_crouched()
    {
        return;
    }
    let Some(side) = wall::pressed_against(tick) else {
        return;
    };
    let hands = tick.world.size().y * HAND_HEIGHT;
    let last_fall = -tick.state.velocity.y * tick.delta;
    if tick.world.ledge(side, hands - HAND_REACH, hands + HAND_REACH.max(last_fall)).is_some() {
        climb::grab(tick.state, &HANG);
        tick.face(side);
    }
}

/// The ledge is found afresh on each tick, so the body follows one that moves or changes its speed.
pub fn find_held(state: &State, world: &dyn Surroundings, delta: f32) -> Option<Ledge> {
    let height = match state.owner {
        Some(MoveState::LedgeClimb) => state.ledge.path_left.y,
        _ => world.size().y * HAND_HEIGHT,
    };
    let reach = 2.0 * HAND_REACH + state.velocity.y.abs() * delta;
    world.ledge(state.facing, height - reach, height + reach)
}

fn hang(tick: &mut Tick) {
    let side = tick.state.facing;
    let size = tick.world.size();
    let hands = size.y * HAND_HEIGHT;
    let holds_on = !tick.intent.down() && !tick.intent.toward(side.opposite());
    let Some(ledge) = holds_on.then(|| find_held(tick.state, tick.world, tick.delta)).flatten()
    else {
        climb::let_go(tick.state);
        return;
    };
    tick.state.platform.carry = ledge.velocity;
    if tick.intent.up() {
        let path = Vec2::new(size.x * FOOTHOLD, rise_to_clear(ledge, tick.delta));
        let speed = path.element_sum() / tick.tuning.ledge.ledge_climb_time;
        tick.state.hand_to(&PULL_UP);
        tick.state.ledge = Memory { path_left: path, speed };
        return pull_up(tick);
    }
    tick.hold_velocity(ledge.velocity);
    tick.plan.travel.x += side.sign() * CLING_SPEED;
    let slip = ledge.height - hands;
    tick.plan.travel.y = if slip.abs() > CLEARANCE / 4.0 { slip / tick.delta } else { 0.0 };
}

/// A lift has moved before the body does. So the feet must be a tick ahead of one that rises, and
/// one that sinks takes them down by itself.
fn rise_to_clear(ledge: Ledge, delta: f32) -> f32 {
    ledge.height + CLEARANCE - ledge.velocity.y.min(0.0) * delta
}

/// Up first and then across, since a diagonal would cut the corner.
fn pull_up(tick: &mut Tick) {
    let Memory { path_left, speed } = tick.state.ledge;
    let moving = find_held(tick.state, tick.world, tick.delta)
        .filter(|ledge| ledge.velocity != Vec2::ZERO || tick.state.platform.carry != Vec2::ZERO);
    let drift = moving.map_or(0.0, |ledge| {
        tick.state.platform.carry = ledge.velocity;
        rise_to_clear(ledge, tick.delta) - path_left.y
    });
    let reach = speed * tick.delta;
    let up = path_left.y.min(reach);
    let across = if up > 0.0 { 0.0 } else { path_left.x.min(reach) };
    let path_left = path_left - Vec2::new(across, up);
    let carry = tick.state.platform.carry;
    tick.hold_velocity(carry);
    tick.plan.travel += Vec2::new(across * tick.state.facing.sign(), up + drift) / tick.delta;
    tick.plan.settle = path_left.max_element() <= 0.0;
    tick.state.ledge.path_left = path_left;
}
