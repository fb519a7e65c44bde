//! The order of a tick in the engine, for any host: the node, the preview or a search.

use std::cell::RefCell;

use godot::classes::character_body_2d::PlatformOnLeave;
use godot::prelude::*;
use rust_platformer_core::{
    self as rules, Conditions, Contacts, Floor, Input, Intent, LastMove, NoScripts, OwnMove, Plan,
    Scripts, Side, State, Tuning, Vec2,
};

use super::clock::Clock;
use super::memory::{FROM_FLOOR, Hold, Motor, ON_CEILING, ON_FLOOR, ON_WALL, PLACED, Tools};
use super::movement::{self, Moved, Situation};
use super::probe::Probe;
use super::ride::{self, Ride};
use super::slide::Slide;
use crate::physics::body::{Body, is_top_down, put, translate};
use crate::physics::borrow;
use crate::physics::footing::{self, FLOOR_REACH};
use crate::physics::sweep::{Sweeper, finite, is_sloped, is_upright};
use crate::support::threads;

/// What owns a motor and its body.
///
/// Moving a body or emitting a signal can run a script, which may call back into the host. So the
/// driver keeps no borrow of the motor across any other method here.
pub trait Host {
    fn motor(&mut self) -> &mut Motor;

    /// Runs something that moves the body.
    fn with_body<T>(&mut self, action: impl FnOnce(&mut Body) -> T) -> T;

    /// The body's velocity, which a game may have written.
    fn velocity(&mut self, _body: &Body) -> Vec2 {
        self.motor().state.velocity()
    }

    /// The tick is decided, and the motor's events so far are due.
    fn before_move(&mut self, _delta: f32) {}

    fn has_own_moves(&self) -> bool {
        false
    }

    /// As [`Scripts::root`].
    fn root_of_own_moves(&self) -> Option<OwnMove> {
        None
    }

    /// As [`Scripts::try_start`], on the motor's state.
    fn start_own_move(&mut self, _intent: &Intent, _delta: f32) -> OwnMove {
        OwnMove::default()
    }

    /// As [`Scripts::advance`], on the motor's state.
    fn advance_own_move(&mut self, _delta: f32) -> OwnMove {
        OwnMove::default()
    }
}

/// What a tick is run with.
#[derive(Clone, Copy)]
pub struct Turn<'a> {
    pub tuning: &'a Tuning,
    pub clock: Clock,
    pub input: Input,
    pub top_down: bool,
}

/// Leaves the events of the move itself in the motor.
pub fn tick(host: &mut impl Host, body: &mut Body, turn: Turn) {
    let Turn { tuning, clock, top_down, .. } = turn;
    let motor = host.motor();
    motor.displaced = false;
    let Some(tools) = motor.tools(body) else {
        return;
    };
    tools.meet_others(body, clock.automatic);
    let before = body.get_global_position();
    motor.find_at(before);
    prepare(motor, body, tuning);
    let gravity = motor.local_gravity(body, tuning.fall.exact_arcs);
    let conditions = Conditions { delta: clock.delta, gravity, top_down };
    tools.zones.is_in_own_tick.set(clock.automatic);
    scopeguard::defer!(tools.zones.is_in_own_tick.set(false));
    let height = motor.state.crouched_height(tuning);

    let carried = if top_down { Vec2::ZERO } else { follow_floor(host, body, &tools, clock) };
    let Some(plan) = decide(host, body, &tools, turn, conditions) else {
        return;
    };

    let has_own_moves = host.has_own_moves();
    let motor = host.motor();
    // A rewind forgets the stretch. Beside things that move, a move that is checked can differ from one
    // that is not, so there every move is.
    let may_trust_floor = clock.automatic || !tools.kit.index.order.is_held();
    let situation = Situation {
        stretch: motor.ride.floor().and_then(|floor| floor.stretch).filter(|_| may_trust_floor),
        were_underfoot: std::mem::take(&mut motor.underfoot),
        has_ray: motor.posture.has_ray(),
        is_reshaped: motor.state.crouched_height(tuning) != height,
        uses_walls: has_own_moves
            || tuning.wall.wall_slide_enabled
            || tuning.wall.wall_jump_enabled
            || tuning.ledge.ledge_grab_enabled,
        is_on_plain_terrain: motor.is_on_plain_terrain,
        free_way: motor.free_way,
        is_replayed: motor.is_replayed,
    };
    let state = motor.state;
    let slide = new_slide(motor, &tools, tuning, &state, clock, conditions, plan);
    let moved = host.with_body(|body| movement::run(&slide, &situation, body));
    let motor = host.motor();
    if motor.displaced {
        return;
    }
    let start = if carried == Vec2::ZERO { moved.start } else { before };
    let contacts = remember(motor, body, &slide, start, moved);
    let probe = Probe::new(motor, body, &tools, clock);
    let Motor { state, events, .. } = motor;
    rules::digest(state, tuning, conditions, &plan, contacts, &probe, &mut |event| {
        events.push_back(event)
    });
    motor.write_velocity(body);
}

/// After the state was replaced, makes the body's shape and the engine's contacts what they were. The
/// engine has no setter for those, so this makes the last move again and then puts the body back.
pub fn recall_contacts(host: &mut impl Host, body: &Body, tuning: &Tuning) {
    let motor = host.motor();
    threads::wait_for_physics(body.get_rid());
    motor.find_at(body.get_global_position());
    motor.posture.look_at_foot(body);
    motor.apply_posture(body, tuning);
    let (last, state, Some(tools)) = (motor.last_move, motor.state, motor.tools(body)) else {
        return;
    };
    tools.meet_others(body, false);
    let (has, clock) = (|flag| last.flags & flag != 0, Clock::for_step(body, last.delta));
    let conditions =
        Conditions { delta: last.delta, gravity: Vec2::ZERO, top_down: is_top_down(body) };
    let mut plan = Plan::default();
    (plan.travel, plan.on_floor) = (last.velocity, has(FROM_FLOOR) && last.velocity.y <= 0.0);
    let slide = new_slide(motor, &tools, tuning, &state, clock, conditions, plan);
    motor.contacts_stale = false;
    host.with_body(|body| {
        let _borrowed = (borrow::place(body), borrow::velocity(body, Vector2::ZERO));
        let end = body.get_global_position();
        footing::forget_contacts(body);
        if let Some(start) = last.start.filter(|_| clock.is_running() && !has(PLACED)) {
            put(body, Vector2::new(start.x, start.y));
            if has(FROM_FLOOR) {
                footing::remember_floor(body, slide.frame, FLOOR_REACH);
            }
            let touched = slide.run(body);
            put(body, end);
            if (body.is_on_floor() && !has(ON_FLOOR))
                || (touched.wall_normal.is_some() && !has(ON_WALL))
                || (touched.on_ceiling && !has(ON_CEILING))
            {
                footing::forget_contacts(body);
            }
        }
        if state.is_grounded() {
            footing::remember_floor(body, slide.frame, FLOOR_REACH);
        }
        // The game may put the floor, or a body that is in the way, back only after the character.
        if state.is_grounded() && has(ON_FLOOR) {
            footing::pretend_floor(body, slide.frame);
        }
    });
}

/// Takes in what the game has done to the body since the last tick.
#[inline]
fn prepare(motor: &mut Motor, body: &Body, tuning: &Tuning) {
    if threads::physics_is_threaded() {
        threads::wait_for_physics(body.get_rid());
    }
    // A game may change the shapes at any time. A ray matters from the first tick in the air.
    if !motor.state.is_grounded()
        && (motor.last_move.start.is_none() || motor.last_move.flags & FROM_FLOOR != 0)
    {
        motor.posture.look_at_foot(body);
    }
    motor.posture.count_tick();
    motor.apply_posture(body, tuning);
}

/// Carries the body with its floor, and returns how far. It also makes the engine's memory of the floor
/// agree with the state, so that a tick depends on the state alone.
#[inline]
fn follow_floor(host: &mut impl Host, body: &Body, tools: &Tools, clock: Clock) -> Vec2 {
    let Motor { ride, state, frame, contacts_stale, last_move, .. } = host.motor();
    let (frame, is_grounded) = (*frame, state.is_grounded());
    let is_wrong = std::mem::take(contacts_stale)
        || (last_move.flags & ON_FLOOR != 0 && !state.was_last_on_floor());
    let sweeper = Sweeper { body, frame, kit: &tools.kit };
    let carried = ride.follow(sweeper, state, clock).unwrap_or_else(|| {
        if ride::was_taken_away(body, frame, last_move) {
            state.forget_floor_speed();
        }
        ride::coast(sweeper, state.floor_velocity() * clock.delta)
    });
    if is_wrong || carried != Vec2::ZERO {
        host.with_body(|body| {
            if is_wrong {
                footing::forget_contacts(body);
            }
            translate(body, frame.to_world(carried));
            if is_grounded {
                footing::remember_floor(body, frame, FLOOR_REACH);
            }
        });
    }
    carried
}

/// Runs the rules and the game's scripts up to the move. None when a script put the body elsewhere.
#[inline]
fn decide(
    host: &mut impl Host,
    body: &mut Body,
    tools: &Tools,
    turn: Turn,
    conditions: Conditions,
) -> Option<Plan> {
    let Turn { tuning, clock, input, .. } = turn;
    let velocity = host.velocity(body);
    let (mut plan, found_hold) = {
        let probe = Probe::new(host.motor(), body, tools, clock);
        let plan = if host.has_own_moves() {
            let mut state = host.motor().state;
            let shared = RefCell::new(&mut *host);
            let scripts = &mut HostScripts { host: &shared, delta: clock.delta };
            let emit = &mut |event| shared.borrow_mut().motor().events.push_back(event);
            let plan = rules::decide_with_scripts(
                &mut state,
                tuning,
                conditions,
                input,
                velocity,
                (&probe, scripts),
                emit,
            );
            host.motor().state = state;
            plan
        } else {
            let Motor { state, events, .. } = host.motor();
            let emit = &mut |event| events.push_back(event);
            rules::decide_with_scripts(
                state,
                tuning,
                conditions,
                input,
                velocity,
                (&probe, &mut NoScripts),
                emit,
            )
        };
        (plan, probe.hold_to_follow(&host.motor().state))
    };
    let motor = Some(host.motor()).filter(|motor| !motor.displaced)?;
    motor.hold = found_hold.or(motor.hold.filter(|_| plan.frozen));
    motor.apply_posture(body, tuning);
    motor.write_velocity(body);
    if plan.frozen {
        return Some(plan);
    }
    let planned = motor.state.velocity();

    host.before_move(clock.delta);
    (!host.motor().displaced).then_some(())?;
    let velocity = host.velocity(body);
    let motor = host.motor();
    motor.apply_posture(body, tuning);
    if velocity != planned || velocity != motor.state.velocity() {
        rules::amend(&mut motor.state, tuning, conditions, &mut plan, planned, velocity);
    }
    Some(plan)
}

fn new_slide<'a>(
    motor: &Motor,
    tools: &'a Tools,
    tuning: &'a Tuning,
    state: &'a State,
    clock: Clock,
    conditions: Conditions,
    plan: Plan,
) -> Slide<'a> {
    let slope = motor.floor_normal().filter(|&normal| is_sloped(motor.frame.to_local(normal)));
    Slide { frame: motor.frame, kit: &tools.kit, tuning, state, clock, conditions, plan, slope }
}

/// Keeps what the next tick and a snapshot need of the move, and returns what the rules need. `start`
/// is where the body was before its floor carried it.
#[inline]
fn remember(
    motor: &mut Motor,
    body: &Body,
    slide: &Slide,
    start: Vector2,
    moved: Moved,
) -> Contacts {
    let (Slide { frame, state, plan, clock, .. }, outcome) = (*slide, moved.outcome);
    let floor_velocity = match moved.floor {
        Some(floor) => motor.ride.stand_on(floor, slide.sweeper(body), state, clock),
        // A landing can touch a floor and end off its edge. The next tick then looks for it, as it
        // would after a rewind.
        None if outcome.on_floor && !state.was_last_on_floor() => {
            let velocity = finite(body.get_platform_velocity());
            motor.ride = Ride::restored(None, velocity);
            frame.to_local(velocity)
        }
        None => state.floor_velocity(),
    };
    let flag = |is_set, flag| if is_set { flag } else { 0 };
    // Brushing a slope on the way up, the engine says "on floor" where the outcome does not.
    let engine_on_floor = outcome.on_floor || (outcome.collided && body.is_on_floor());
    let stored = |vector: Vector2| Vec2::new(vector.x, vector.y);
    motor.last_move = LastMove {
        start: Some(stored(start)),
        // Adding zero turns -0 into 0, so that equal moves are stored as equal bytes.
        velocity: plan.travel + frame.to_local(moved.start - start) / clock.delta + Vec2::ZERO,
        delta: clock.delta,
        flags: flag(state.was_last_on_floor() && plan.shift.is_none(), FROM_FLOOR)
            | flag(outcome.placed, PLACED)
            | flag(engine_on_floor, ON_FLOOR)
            | flag(outcome.wall_normal.is_some(), ON_WALL)
            | flag(outcome.on_ceiling, ON_CEILING),
        floor_normal: moved.floor_normal.filter(|&normal| normal != frame.up).map(stored),
        floor: outcome.on_floor.then(|| motor.ride.record()).flatten(),
        hold: motor.hold.and_then(Hold::record),
    };
    (motor.end, motor.underfoot) = (Some(moved.end), moved.underfoot);
    let wall = outcome.wall_normal.filter(|&normal| is_upright(normal) && !moved.wall_is_slick);
    Contacts {
        velocity: outcome.velocity,
        moved: frame.to_local(moved.end - moved.start),
        floor: outcome.on_floor.then(|| floor_at(floor_velocity, body)),
        wall: wall.and_then(|normal| Side::of(-normal.x)),
        ceiling: outcome.on_ceiling,
        crushed: moved.is_crushed,
    }
}

fn floor_at(velocity: Vec2, body: &Body) -> Floor {
    if velocity == Vec2::ZERO {
        return Floor::default();
    }
    let given_on_leaving = match body.get_platform_on_leave() {
        PlatformOnLeave::ADD_VELOCITY => velocity,
        PlatformOnLeave::ADD_UPWARD_VELOCITY => velocity.with_y(velocity.y.max(0.0)),
        _ => Vec2::ZERO,
    };
    Floor { velocity, given_on_leaving }
}

/// The rules work on a copy of the state, and the host's scripts on the motor's own.
struct HostScripts<'a, 'b, H> {
    host: &'a RefCell<&'b mut H>,
    delta: f32,
}

impl<H: Host> HostScripts<'_, '_, H> {
    fn run(&self, state: &mut State, call: impl FnOnce(&mut H) -> OwnMove) -> Option<OwnMove> {
        let mut host = self.host.borrow_mut();
        host.motor().state = *state;
        let own = call(&mut host);
        *state = host.motor().state;
        (!host.motor().displaced).then_some(own)
    }
}

impl<H: Host> Scripts for HostScripts<'_, '_, H> {
    fn try_start(&mut self, state: &mut State, intent: &Intent) -> Option<OwnMove> {
        self.run(state, |host| host.start_own_move(intent, self.delta))
    }

    fn advance(&mut self, state: &mut State) -> Option<OwnMove> {
        self.run(state, |host| host.advance_own_move(self.delta))
    }

    fn root(&self) -> Option<OwnMove> {
        self.host.borrow().root_of_own_moves()
    }
}
