//! Ladders.

use glam::Vec2;

use crate::data::climb::CLIMB;
use crate::mode::Mode;
use crate::moves::drop;
use crate::numbers::count_down;
use crate::state::{Flight, State};
use crate::tick::{Hooks, Tick};
use crate::world::Surroundings;

/// Seconds after letting go in which nothing is grabbed, or holding up would undo a jump.
const REGRAB_DELAY: f32 = 0.25;
/// How far above and below the feet a ladder is felt for, in pixels.
const FOOT_REACH: f32 = 2.0;
/// The climb ends this far over the top, so that a platform there is under the feet.
const TOP_CLEARANCE: f32 = 0.1;

pub const CLIMB_HOOKS: Hooks = Hooks {
    is_on: |tick| tick.tuning.climb.climb_enabled && !tick.top_down,
    advance,
    finish: |state, _, _, _| step_off(state),
};

pub fn wait_to_grab(tick: &mut Tick) {
    count_down(&mut tick.state.climb.grab_wait, tick.delta);
}

pub fn try_grab(tick: &mut Tick) {
    if !tick.tuning.climb.climb_enabled || !can_grab(tick) {
        return;
    }
    let Tick { state, world, intent, .. } = tick;
    if intent.up() && !state.is_crouched() {
        if !world.ladder_at(Vec2::Y * world.size().y / 2.0)
            && !world.ladder_at(Vec2::Y * FOOT_REACH)
        {
            return;
        }
    } else if intent.down()
        && (state.touch.grounded || tick.plan.shift.is_some())
        && world.ladder_at(Vec2::NEG_Y * FOOT_REACH)
    {
        tick.plan.shift = tick.plan.shift.or_else(|| drop::start(state, *world));
        if tick.plan.shift.is_none() {
            return;
        }
    } else {
        return;
    }
    grab(state, &CLIMB);
    state.climb.to_centre = distance_to_centre(*world);
}

pub fn can_grab(tick: &Tick) -> bool {
    tick.mode().allows_grab && tick.state.flight != Flight::Launched && tick.state.climb.is_ready()
}

pub fn grab(state: &mut State, mode: &Mode) {
    state.enter(mode);
    state.lose_footing();
    state.refill_air_moves();
    state.platform = Default::default();
}

pub fn let_go(state: &mut State) {
    state.enter(&Mode::FREE);
    state.climb.grab_wait = REGRAB_DELAY;
}

/// The velocity of the ladder, or None when the body is no longer on one.
pub fn follow_ladder(world: &dyn Surroundings, delta: f32) -> Option<Vec2> {
    let carry = world.ladder_velocity();
    let heights = [world.size().y / 2.0, -FOOT_REACH, FOOT_REACH];
    heights.into_iter().any(|y| world.ladder_at(Vec2::Y * y + carry * delta)).then_some(carry)
}

fn advance(tick: &mut Tick) {
    let world = tick.world;
    let Some(carry) = follow_ladder(world, tick.delta) else {
        return let_go(tick.state);
    };
    // Measured from where the ladder takes the body on this tick.
    let ladder_at = |point: Vec2| world.ladder_at(point + carry * tick.delta);
    let waist = Vec2::Y * world.size().y / 2.0;
    let speed = tick.tuning.climb.climb_speed;
    let mut velocity = tick.intent.movement.clamp_length_max(1.0) * speed;
    let mut travel = velocity;

    let to_centre = &mut tick.state.climb.to_centre;
    if tick.intent.movement.x == 0.0 {
        let drift = to_centre.clamp(-speed * tick.delta, speed * tick.delta);
        travel.x = drift / tick.delta;
        *to_centre -= drift;
    } else {
        *to_centre = 0.0;
    }

    let rise = Vec2::Y * travel.y * tick.delta;
    if rise.y > 0.0 && !ladder_at(waist + rise) && !ladder_at(rise) {
        let top = edge_between(&ladder_at, Vec2::NEG_Y * FOOT_REACH, rise).y + TOP_CLEARANCE;
        velocity.y = 0.0;
        travel.y = if top > TOP_CLEARANCE / 2.0 { top / tick.delta } else { 0.0 };
        tick.plan.settle = true;
    }
    tick.state.platform.carry = carry;
    tick.state.velocity = velocity + carry;
    tick.plan.travel = travel + carry;
}

/// Reaching a floor ends a climb or a hang.
pub fn step_off(state: &mut State) {
    if state.is_grounded() {
        state.hand_to(&Mode::FREE);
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
    let ladder_at = |point| world.ladder_at(point);
    outside.map(|point| edge_between(&ladder_at, inside, point).x).iter().sum::<f32>() / 2.0
}

fn edge_between(ladder_at: &dyn Fn(Vec2) -> bool, mut inside: Vec2, mut outside: Vec2) -> Vec2 {
    for _ in 0..9 {
        let middle = inside.midpoint(outside);
        *(if ladder_at(middle) { &mut inside } else { &mut outside }) = middle;
    }
    inside
}
