//! Outside forces: launches, teleports, and a velocity that the game wrote.

use glam::Vec2;

use crate::events::Event;
use crate::moves::{climb, dash, jump};
use crate::state::{Flight, Mode, MoveState, State};
use crate::step::{SPEED_SLACK, report_move_state};
use crate::tuning::Tuning;

/// Replaces the velocity and ends the move in progress.
pub fn launch(state: &mut State, velocity: Vec2, emit: &mut dyn FnMut(Event)) {
    end_move(state);
    state.knocked = true;
    if velocity.x != state.velocity.x {
        state.platform.carry.x = 0.0;
        state.platform.given.x = 0.0;
    }
    state.velocity = velocity;
    if velocity.y > SPEED_SLACK {
        send_up(state);
    }
    emit(Event::Launched);
}

/// Launches straight up to `height`, keeping the sideways speed. `gravity` is the unscaled pull.
pub fn launch_to_height(
    state: &mut State,
    tuning: &Tuning,
    velocity: Vec2,
    height: f32,
    gravity: f32,
    emit: &mut dyn FnMut(Event),
) {
    let dashing = matches!(state.mode, Mode::Dash { .. });
    let sideways = if dashing { velocity.x.clamp(-tuning.speed, tuning.speed) } else { velocity.x };
    launch(state, Vec2::new(sideways, tuning.speed_to_reach(height, gravity)), emit);
}

/// Forgets all motion, timers and moves. A crouch lasts until a tick finds headroom.
pub fn teleport(state: &mut State, top_down: bool, emit: &mut dyn FnMut(Event)) {
    *state = State {
        tick: state.tick,
        move_state: state.move_state,
        facing: state.facing,
        reported_grounded: state.reported_grounded,
        crouched: state.crouched,
        jump: jump::Memory { was_down: state.jump.was_down, ..Default::default() },
        dash: dash::Memory { was_down: state.dash.was_down, ..Default::default() },
        ..State::default()
    };
    let at_rest = if top_down || state.reported_grounded || state.move_state == MoveState::Idle {
        MoveState::Idle
    } else {
        MoveState::Fall
    };
    report_move_state(state, at_rest, emit);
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
    let change = velocity - state.velocity;
    let strong = change.abs().cmpgt(Vec2::splat(tick_of_gravity + SPEED_SLACK));
    let sent_up = strong.y && change.y > 0.0 && velocity.y > 0.0 && when != Written::OnTakeOff;
    if sent_up || (strong.any() && when == Written::BetweenTicks && state.mode != Mode::Free) {
        end_move(state);
    }
    if sent_up {
        send_up(state);
    }
    state.knocked |= strong.any();
    if strong.x {
        state.platform.carry.x = 0.0;
    }
    if change.y.abs() <= SPEED_SLACK || (state.grounded && !strong.y) {
        velocity.y = state.velocity.y;
    } else {
        state.owed_fall = 0.0;
    }
    state.velocity = velocity;
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Written {
    BetweenTicks,
    /// By a handler, which may be steering the move in progress.
    BeforeMove,
    /// By a handler on the tick of a jump, which is reshaping that jump.
    OnTakeOff,
}

fn end_move(state: &mut State) {
    match state.mode {
        Mode::Climb { .. } | Mode::Hang | Mode::PullUp { .. } => climb::let_go(state),
        Mode::Free | Mode::Dash { .. } => state.enter(Mode::Free),
    }
}

fn send_up(state: &mut State) {
    state.flight = Flight::Launched;
    state.platform.carry.y = 0.0;
    state.platform.given.y = 0.0;
    state.dropping = 0.0;
    state.lose_footing();
}
