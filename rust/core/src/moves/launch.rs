//! Outside forces: launches, teleports, and a velocity that the game wrote.

use glam::Vec2;

use crate::data::launch::Memory;
use crate::data::{input, landing};
use crate::events::Event;
use crate::mode::Mode;
use crate::move_state::MoveState;
use crate::moves::climb;
use crate::numbers::SPEED_SLACK;
use crate::state::{Flight, State};
use crate::tick::Tick;
use crate::tuning::Tuning;

/// A launch wears off as if gravity were at least this, in px/s², so that it ends under any.
const WEAKEST_PULL: f32 = 100.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Launch {
    /// No jump or grab may change the rise.
    Protected,
    Interruptible,
}

/// Replaces the velocity and ends the move in progress.
pub fn launch(state: &mut State, velocity: Vec2, kind: Launch, emit: &mut dyn FnMut(Event)) {
    interrupt(state);
    state.run.knocked = true;
    if velocity.x != state.velocity.x {
        state.platform.carry.x = 0.0;
        state.platform.given.x = 0.0;
    }
    state.bounce = Default::default();
    state.bounce.count_push(0.0, velocity.y);
    state.velocity = velocity;
    if velocity.y > SPEED_SLACK {
        leave_floor(state);
        if kind == Launch::Protected {
            protect_rise(state, velocity.y);
        }
    }
    emit(Event::Launched);
}

/// Launches straight up to `height`, keeping the sideways speed. `gravity` is the unscaled pull.
pub fn launch_to_height(
    state: &mut State,
    tuning: &Tuning,
    velocity: Vec2,
    (height, gravity): (f32, f32),
    kind: Launch,
    emit: &mut dyn FnMut(Event),
) {
    let sideways = state.without_burst(tuning, velocity).x;
    launch(state, Vec2::new(sideways, tuning.speed_to_reach(height, gravity)), kind, emit);
}

/// Ends the move in progress, and a launch's hold on the jump button.
pub fn cancel_move(state: &mut State, tuning: &Tuning, velocity: Vec2) {
    state.velocity = state.without_burst(tuning, velocity);
    if !state.is_free() || state.flight == Flight::Launched {
        interrupt(state);
    }
}

/// Ends the move in progress from outside.
fn interrupt(state: &mut State) {
    if state.mode().grips { climb::let_go(state) } else { state.enter(&Mode::FREE) }
}

/// Forgets all motion, timers and moves. A crouch lasts until a tick finds headroom.
pub fn teleport(state: &mut State, top_down: bool, emit: &mut dyn FnMut(Event)) {
    let reported_grounded = state.touch.reported_grounded;
    *state = State {
        tick: state.tick,
        move_state: state.move_state,
        facing: state.facing,
        crouch: state.crouch,
        touch: landing::Memory { reported_grounded, ..Default::default() },
        input: input::Memory { down: state.input.down, ..Default::default() },
        ..State::default()
    };
    let at_rest = if top_down || reported_grounded || state.move_state == MoveState::Idle {
        MoveState::Idle
    } else {
        MoveState::Fall
    };
    state.report_move_state(at_rest, emit);
}

/// Takes in a velocity that the game wrote. A change of less than a tick's gravity is a steady
/// force such as wind: it leaves a jump a jump, a move in progress, and the feet on the floor.
pub fn accept_written_velocity(
    state: &mut State,
    mut velocity: Vec2,
    tick_of_gravity: f32,
    when: Written,
) {
    if velocity == state.velocity {
        return;
    }
    if state.is_in_own_move() {
        return state.set_own_velocity(velocity);
    }
    let change = velocity - state.velocity;
    let strong = change.abs().cmpgt(Vec2::splat(tick_of_gravity + SPEED_SLACK));
    let sent_up = strong.y && change.y > 0.0 && velocity.y > 0.0 && when != Written::OnTakeOff;
    if sent_up || (strong.any() && when == Written::BetweenTicks && !state.is_free()) {
        interrupt(state);
    }
    if sent_up {
        leave_floor(state);
        protect_rise(state, velocity.y);
    }
    state.run.knocked |= strong.any();
    if strong.x {
        state.platform.carry.x = 0.0;
    }
    if change.y.abs() <= SPEED_SLACK || (state.is_grounded() && !strong.y) {
        velocity.y = state.velocity.y;
    } else {
        state.fall = Default::default();
        state.bounce.count_push(state.velocity.y, velocity.y);
    }
    state.velocity = velocity;
}

/// Takes in a velocity that a script wrote while the tick was being decided.
pub fn push(state: &mut State, velocity: Vec2) {
    accept_written_velocity(state, velocity, 0.0, Written::BeforeMove);
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Written {
    BetweenTicks,
    /// By a handler, which may be steering the move in progress.
    BeforeMove,
    /// By a handler on the tick of a jump, which is reshaping that jump.
    OnTakeOff,
}

pub fn leave_floor(state: &mut State) {
    state.platform.carry.y = 0.0;
    state.platform.given.y = 0.0;
    state.drop.passing = 0.0;
    state.lose_footing();
}

pub fn protect_rise(state: &mut State, speed: f32) {
    state.flight = Flight::Launched;
    state.launch.speed_left = speed;
}

/// Without gravity, or under a script that keeps writing it, a rise has no apex to end at.
pub fn wear_off(tick: &mut Tick) {
    let state = &mut *tick.state;
    if state.flight == Flight::Launched && (tick.gravity.y >= 0.0 || state.launch.speed_left < 0.0)
    {
        state.flight = Flight::Plain;
    }
    state.launch.speed_left -= (-tick.gravity.y).max(WEAKEST_PULL) * tick.delta;
}

pub fn end_at_apex(state: &mut State) {
    if state.flight == Flight::Launched && state.velocity.y <= 0.0 {
        state.flight = Flight::Plain;
    }
    if state.flight != Flight::Launched {
        state.launch = Memory::default();
    }
}
