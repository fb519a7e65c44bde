//! The whole order of a tick.

use glam::Vec2;

use crate::events::Event;
use crate::input::{Input, Intent};
use crate::moves::launch::Written;
use crate::moves::{
    climb, crouch, dash, drop, fall, jump, landing, launch, ledge, platform, run, top_down, wall,
};
use crate::state::{Flight, Mode, MoveState, Side, State, count_down};
use crate::tuning::Tuning;
use crate::world::{Contacts, Surroundings};

/// Speeds that differ by less than this are the same but for rounding.
pub(crate) const SPEED_SLACK: f32 = 0.01;

/// What holds for the whole of one tick.
#[derive(Clone, Copy, Debug)]
pub struct Conditions {
    /// Seconds; above zero.
    pub delta: f32,
    pub gravity: Vec2,
    pub top_down: bool,
}

/// How the host is to move the body.
#[derive(Clone, Copy, Debug, Default)]
pub struct Plan {
    /// The mean velocity over the tick: the body moves by `travel * delta`.
    pub travel: Vec2,
    /// Leave the floor by this much before moving, without colliding.
    pub shift: Option<Vec2>,
    /// The body should follow the floor down slopes.
    pub on_floor: bool,
    /// The move ends just over a floor: snap down to it.
    pub settle: bool,
    /// The move ends on the highest point of an arc.
    pub at_apex: bool,
    /// A wall has been touched since the body left the floor.
    pub beside_wall: bool,
    /// The sideways input.
    pub steering: f32,
    pub(crate) start_velocity: Vec2,
    pub(crate) wall_sliding: bool,
    pub(crate) jumped: bool,
}

/// What the moves share while a tick is decided.
pub(crate) struct Tick<'a> {
    pub state: &'a mut State,
    pub tuning: &'a Tuning,
    pub intent: Intent,
    pub delta: f32,
    /// With `gravity_scale` applied.
    pub gravity: Vec2,
    pub top_down: bool,
    pub world: &'a dyn Surroundings,
    pub emit: &'a mut dyn FnMut(Event),
    pub plan: Plan,
    /// The vertical speed was set this tick by leaving the floor or jumping.
    pub took_off: bool,
}

impl Tick<'_> {
    pub fn face(&mut self, side: Side) {
        if std::mem::replace(&mut self.state.facing, side) != side {
            (self.emit)(Event::FacingChanged(side));
        }
    }

    /// Moves at one speed for the whole tick.
    pub fn hold_velocity(&mut self, velocity: Vec2) {
        self.state.velocity = velocity;
        self.plan.travel = velocity;
    }
}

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
    let Conditions { delta, top_down, .. } = conditions;
    let gravity = conditions.gravity * tuning.gravity_scale;
    launch::accept_written_velocity(
        state,
        velocity,
        gravity.length() * delta,
        Written::BetweenTicks,
    );
    let intent = Intent::read(state, input, tuning.exact_arcs);
    state.tick = state.tick.wrapping_add(1);
    for timer in [&mut state.lock, &mut state.dropping, &mut state.grab_wait] {
        count_down(timer, delta);
    }
    let plan = Plan { steering: intent.movement.x, ..Plan::default() };
    let tick = &mut Tick {
        state,
        tuning,
        intent,
        delta,
        gravity,
        top_down,
        world,
        emit,
        plan,
        took_off: false,
    };

    end_disabled_move(tick);
    turn(tick);
    if top_down {
        top_down::leave_platforming(tick);
        dash::try_start(tick);
    } else {
        // Earlier lines win: each may spend the press, or take the body, that a later one wants.
        jump::follow_button(tick);
        dash::try_start(tick);
        drop::try_drop(tick);
        jump::try_jump(tick);
        climb::try_grab(tick);
        ledge::try_grab(tick);
        jump::explain_missed_press(tick);
    }
    crouch::update(tick);

    tick.plan.start_velocity = tick.state.velocity;
    match tick.state.mode {
        Mode::Free => {}
        Mode::Dash { direction, time_left } => dash::advance(tick, direction, time_left),
        Mode::Climb { to_centre } => climb::advance(tick, to_centre),
        Mode::Hang => ledge::hang(tick),
        Mode::PullUp { path_left, speed } => ledge::pull_up(tick, path_left, speed),
    }
    // Not an arm above, because a move that lets go falls on the same tick.
    match tick.state.mode {
        Mode::Free if top_down => top_down::advance(tick),
        Mode::Free => {
            wall::slide(tick);
            fall::advance(tick);
            run::advance(tick);
            platform::outrun_sinking_floor(tick);
        }
        _ => {}
    }
    tick.plan.on_floor = tick.state.grounded;
    tick.plan.beside_wall = tick.state.wall.last.is_some();
    tick.plan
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
    let gravity = conditions.gravity * tuning.gravity_scale;
    let launched = state.flight == Flight::Launched && state.velocity.y != planned.y;
    let when = if plan.jumped && state.flight != Flight::Launched {
        Written::OnTakeOff
    } else {
        Written::BeforeMove
    };
    launch::accept_written_velocity(state, velocity, gravity.length() * conditions.delta, when);
    let velocity = state.velocity;
    let written = (velocity - planned).abs().cmpgt(Vec2::splat(SPEED_SLACK));
    plan.travel = Vec2::select(written, velocity, plan.travel);
    plan.start_velocity = Vec2::select(written, velocity, plan.start_velocity);
    if launched && !conditions.top_down {
        fall::rise_from_launch(state, tuning, plan, gravity.y, conditions.delta);
    }
    plan.on_floor = state.grounded && plan.travel.y <= 0.0;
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
    let blocked = (contacts.velocity - plan.travel).abs().cmpgt(Vec2::splat(SPEED_SLACK));
    let unblocked_velocity = state.velocity;
    state.velocity = Vec2::select(blocked, contacts.velocity, state.velocity);
    if blocked.y {
        state.owed_fall = 0.0;
    }
    if !conditions.top_down {
        let rose = plan.travel.y > 0.0;
        if contacts.ceiling && rose && !state.under_ceiling {
            emit(Event::HitCeiling);
        }
        state.under_ceiling = contacts.ceiling && rose;
        platform::follow(state, contacts.floor, blocked.x);
        let impact = landing::follow_floor(
            state,
            plan,
            unblocked_velocity.y,
            contacts.floor,
            conditions.delta,
            world,
        );
        landing::report(state, impact, emit);
        if let Some(impact) = impact {
            landing::bounce(state, tuning, impact, world, emit);
        }
        wall::remember(state, contacts.wall);
        climb::step_off(state);
        ledge::finish(state, plan);
    }
    dash::finish(state, tuning, blocked);
    if state.flight == Flight::Launched && state.velocity.y <= 0.0 {
        state.flight = Flight::Plain;
    }
    report_move_state(state, classify(state, plan, conditions.top_down), emit);
}

fn end_disabled_move(tick: &mut Tick) {
    let enabled = match tick.state.mode {
        Mode::Free => true,
        Mode::Dash { .. } => tick.tuning.dash_enabled,
        Mode::Climb { .. } => tick.tuning.climb_enabled && !tick.top_down,
        Mode::Hang | Mode::PullUp { .. } => tick.tuning.ledge_grab_enabled && !tick.top_down,
    };
    if !enabled {
        tick.state.enter(Mode::Free);
        tick.state.velocity = tick.state.velocity.clamp_length_max(tick.tuning.speed);
    }
}

fn turn(tick: &mut Tick) {
    let steers = matches!(tick.state.mode, Mode::Free | Mode::Climb { .. })
        && tick.state.wall.steering_lock == 0.0;
    if let Some(side) = Side::of(tick.intent.movement.x).filter(|_| steers) {
        tick.face(side);
    }
}

fn classify(state: &State, plan: &Plan, top_down: bool) -> MoveState {
    match state.mode {
        Mode::Dash { .. } => MoveState::Dash,
        Mode::Climb { .. } => MoveState::Climb,
        Mode::Hang => MoveState::LedgeHang,
        Mode::PullUp { .. } => MoveState::LedgeClimb,
        Mode::Free if top_down && state.velocity == Vec2::ZERO => MoveState::Idle,
        Mode::Free if top_down => MoveState::Run,
        Mode::Free if state.grounded && state.crouched => MoveState::Crouch,
        Mode::Free if state.grounded && state.velocity.x == 0.0 => MoveState::Idle,
        Mode::Free if state.grounded => MoveState::Run,
        Mode::Free if plan.wall_sliding && state.wall.touching().is_some() => MoveState::WallSlide,
        Mode::Free if state.velocity.y > 0.0 => MoveState::Jump,
        Mode::Free => MoveState::Fall,
    }
}

pub(crate) fn report_move_state(state: &mut State, to: MoveState, emit: &mut dyn FnMut(Event)) {
    let from = std::mem::replace(&mut state.move_state, to);
    if from != to {
        emit(Event::StateChanged { from, to });
    }
}
