//! The whole order of a tick.

use glam::Vec2;

use crate::events::Event;
use crate::input::{Input, Intent};
use crate::mode::Mode;
use crate::move_state::MoveState;
use crate::moves::launch::Written;
use crate::moves::{
    bounce, climb, crouch, dash, drop, fall, jump, landing, launch, ledge, own, platform, run,
    top_down, wall, zone,
};
use crate::numbers::SPEED_SLACK;
use crate::scripts::{NoScripts, OwnMove, Scripts};
use crate::state::State;
use crate::tick::{Conditions, Hooks, Plan, Tick};
use crate::tuning::Tuning;
use crate::world::{Contacts, Surroundings};

/// The first half of a tick. `velocity` is the body's, which a game may have written since.
pub fn decide(
    state: &mut State,
    tuning: &Tuning,
    conditions: Conditions,
    input: Input,
    velocity: Vec2,
    world: &dyn Surroundings,
    emit: &mut dyn FnMut(Event),
) -> Plan {
    decide_with_scripts(state, tuning, conditions, input, velocity, (world, &mut NoScripts), emit)
}

/// As [`decide`], for a character with moves of the game's own.
pub fn decide_with_scripts(
    state: &mut State,
    tuning: &Tuning,
    conditions: Conditions,
    input: Input,
    velocity: Vec2,
    (world, scripts): (&dyn Surroundings, &mut dyn Scripts),
    emit: &mut dyn FnMut(Event),
) -> Plan {
    let Conditions { delta, top_down, .. } = conditions;
    let gravity = conditions.gravity * tuning.fall.gravity_scale;
    let tick_of_gravity = gravity.length() * delta;
    launch::accept_written_velocity(state, velocity, tick_of_gravity, Written::BetweenTicks);
    state.tick = state.tick.wrapping_add(1);
    if state.is_frozen() {
        Intent::keep_for_later(state, input, delta);
        let (on_floor, travel) = (state.is_grounded(), velocity_of_hold(state, world, delta));
        return Plan { frozen: true, on_floor, travel, ..Plan::default() };
    }
    let intent = Intent::read(state, input, tuning.fall.exact_arcs, delta);
    let plan = Plan { steering: intent.movement.x, ..Plan::default() };
    let tick = &mut Tick {
        state,
        tuning,
        intent,
        delta,
        gravity,
        top_down,
        world,
        scripts,
        own: OwnMove::default(),
        root: None,
        emit,
        plan,
        took_off: false,
    };
    play_moves(tick);
    tick.plan
}

/// How fast the ladder, ledge or wall that the body holds is moving.
fn velocity_of_hold(state: &State, world: &dyn Surroundings, delta: f32) -> Vec2 {
    match state.move_state {
        MoveState::Climb => climb::follow_ladder(world, delta),
        MoveState::LedgeHang | MoveState::LedgeClimb => {
            ledge::find_held(state, world, delta).map(|ledge| ledge.velocity)
        }
        MoveState::WallSlide | MoveState::Custom => {
            state.wall.touching.map(|side| world.wall_velocity(side))
        }
        _ => None,
    }
    .unwrap_or_default()
}

fn play_moves(tick: &mut Tick) -> Option<()> {
    let top_down = tick.top_down;
    end_disabled_move(tick);
    launch::wear_off(tick);
    climb::wait_to_grab(tick);
    own::find_root(tick);
    run::turn(tick);
    if top_down {
        top_down::leave_platforming(tick);
        own::try_start(tick)?;
        dash::try_start(tick);
    } else {
        // Earlier lines win: each may spend the press, or take the body, that a later one wants.
        jump::follow_button(tick);
        own::try_start(tick)?;
        dash::try_start(tick);
        drop::try_drop(tick);
        jump::try_jump(tick);
        climb::try_grab(tick);
        ledge::try_grab(tick);
        jump::explain_missed_press(tick);
    }
    crouch::update(tick);

    tick.plan.start_velocity = tick.state.velocity;
    own::advance(tick)?;
    (owner_hooks(tick.state).advance)(tick);
    // Not an alternative to the above, because a move that lets go falls on the same tick.
    if tick.state.is_free() && top_down {
        top_down::advance(tick);
    } else if tick.state.is_free() {
        wall::slide(tick);
        fall::advance(tick);
        run::advance(tick);
        platform::outrun_sinking_floor(tick);
    }
    wall::go_along(tick);
    zone::blow(tick);
    tick.plan.on_floor = tick.state.is_grounded();
    tick.plan.beside_wall = tick.state.wall.last.is_some();
    Some(())
}

/// Takes in what a game did between [`decide`] and the move. `planned` is the velocity that
/// `decide` left, and `velocity` the body's now. An axis that was written is used as it stands.
pub fn amend(
    state: &mut State,
    tuning: &Tuning,
    conditions: Conditions,
    plan: &mut Plan,
    planned: Vec2,
    velocity: Vec2,
) {
    let gravity = conditions.gravity * tuning.fall.gravity_scale;
    // A command changes the state itself, where a written velocity has not reached it yet.
    let thrown = state.velocity.y != planned.y && state.velocity.y > 0.0;
    let when = if plan.jumped && !thrown { Written::OnTakeOff } else { Written::BeforeMove };
    launch::accept_written_velocity(state, velocity, gravity.length() * conditions.delta, when);
    let velocity = state.velocity;
    let written = (velocity - planned).abs().cmpgt(Vec2::splat(SPEED_SLACK));
    plan.travel = Vec2::select(written, velocity + plan.wind, plan.travel);
    plan.start_velocity = Vec2::select(written, velocity, plan.start_velocity);
    if thrown && !conditions.top_down {
        fall::rise_from_launch(state, tuning, plan, gravity.y, conditions.delta);
    }
    plan.on_floor = state.is_grounded() && plan.travel.y <= 0.0;
}

/// The second half of a tick: takes in what the move ran into.
pub fn digest(
    state: &mut State,
    tuning: &Tuning,
    conditions: Conditions,
    plan: &Plan,
    contacts: Contacts,
    world: &dyn Surroundings,
    emit: &mut dyn FnMut(Event),
) {
    if plan.frozen {
        return landing::report_squeeze(state, plan, &contacts, conditions.top_down, emit);
    }
    let blocked = (contacts.velocity - plan.travel).abs().cmpgt(Vec2::splat(SPEED_SLACK));
    let unblocked_velocity = state.velocity;
    let stopped = blocked & !zone::only_blown(state, plan);
    state.velocity = Vec2::select(stopped, contacts.velocity, state.velocity);
    fall::follow(state, blocked.y);
    landing::report_squeeze(state, plan, &contacts, conditions.top_down, emit);
    if !conditions.top_down {
        platform::follow(state, contacts.floor, blocked.x);
        bounce::follow_fall(state, tuning, conditions, plan, &contacts);
        let impact =
            landing::follow_floor(state, plan, unblocked_velocity.y, &contacts, conditions.delta);
        landing::report(state, impact, emit);
        bounce::rebound(state, tuning, conditions, impact, world, emit);
        wall::remember(state, contacts.wall);
    }
    run::follow_obstacle(state, plan, contacts.moved, blocked, conditions);
    (owner_hooks(state).finish)(state, tuning, plan, blocked);
    launch::end_at_apex(state);
    zone::follow(state, tuning, conditions, world, emit);
    state.report_move_state(classify(state, plan, conditions.top_down), emit);
}

/// Every state is listed, so that a new one does not compile until it has its place here.
fn owner_hooks(state: &State) -> &'static Hooks {
    use MoveState::*;
    match state.owner {
        Some(Dash) => &dash::DASH_HOOKS,
        Some(Climb) => &climb::CLIMB_HOOKS,
        Some(LedgeHang) => &ledge::HANG_HOOKS,
        Some(LedgeClimb) => &ledge::PULL_UP_HOOKS,
        // A script can end the tick, so a game's own move has its own lines in `play_moves`.
        Some(Custom) => &Hooks::NONE,
        Some(Idle | Run | Jump | Fall | WallSlide | Crouch) | None => &Hooks::NONE,
    }
}

fn end_disabled_move(tick: &mut Tick) {
    if !(owner_hooks(tick.state).is_on)(tick) {
        tick.state.enter(&Mode::FREE);
        tick.state.velocity = tick.state.velocity.clamp_length_max(tick.tuning.run.speed);
    }
}

fn classify(state: &State, plan: &Plan, top_down: bool) -> MoveState {
    let on_foot = if run::is_running(state, top_down) { MoveState::Run } else { MoveState::Idle };
    match state.owner {
        Some(owner) => owner,
        None if top_down => on_foot,
        None if state.is_grounded() && state.is_crouched() => MoveState::Crouch,
        None if state.is_grounded() => on_foot,
        None if plan.wall_sliding && state.wall_touched().is_some() => MoveState::WallSlide,
        None if state.velocity.y > 0.0 => MoveState::Jump,
        None => MoveState::Fall,
    }
}
