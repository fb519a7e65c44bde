//! A move of the game's own, whose script sets the velocity.

use glam::{BVec2, Vec2};

use crate::moves::{crouch, fall, run, top_down};
use crate::tick::Tick;

pub fn try_start(tick: &mut Tick) -> Option<()> {
    tick.own = tick.scripts.try_start(tick.state, &tick.intent)?;
    find_root(tick);
    if tick.root.is_some() {
        hold_still(tick);
    }
    Some(())
}

pub fn find_root(tick: &mut Tick) {
    let is_on_foot = tick.state.is_free() && (tick.state.is_grounded() || tick.top_down);
    tick.root = is_on_foot.then(|| tick.scripts.root()).flatten();
}

/// A character that was knocked goes on sliding, since that speed is not its own.
fn hold_still(tick: &mut Tick) {
    let across = BVec2::new(true, tick.top_down);
    tick.intent.movement = Vec2::select(across, Vec2::ZERO, tick.intent.movement);
    tick.plan.steering = 0.0;
    let state = &mut *tick.state;
    if !state.run.knocked {
        state.velocity = Vec2::select(across, state.platform.carry, state.velocity);
    }
}

pub fn advance(tick: &mut Tick) -> Option<()> {
    if tick.state.is_in_own_move() {
        run::turn(tick);
        tick.own = tick.scripts.advance(tick.state)?;
        follow_script(tick);
    }
    Some(())
}

fn follow_script(tick: &mut Tick) {
    if tick.state.velocity.y > 0.0 {
        tick.state.lose_footing();
    }
    if !tick.state.is_in_own_move() {
        // Or a move that ends with down held would show one tick of running before the crouch.
        return crouch::update(tick);
    }
    tick.plan.start_velocity = tick.state.velocity;
    tick.plan.travel = tick.state.velocity;
    if tick.own.keeps_gravity && !tick.top_down {
        tick.plan.travel.y = 0.0;
        fall::advance(tick);
    }
    match tick.own.keeps_steering {
        true if tick.top_down => top_down::advance(tick),
        true => run::advance(tick),
        false => {}
    }
}
