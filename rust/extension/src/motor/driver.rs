//! The order of a tick in the engine, for any host: the node, the preview or a search.

use std::cell::RefCell;

use rust_platformer_core::{
    self as rules, Conditions, Input, Intent, NoScripts, OwnMove, Scripts, State, Tuning, Vec2,
};

use super::engine_move::ON_FLOOR;
use super::{Body, Clock, Motor, footing};
use crate::threads;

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
    motor.prepare(body, tuning);
    let gravity = motor.frame.to_local(motor.gravity.on(body, tuning.fall.exact_arcs));
    let conditions = Conditions { delta: clock.delta, gravity, top_down };
    let tools = motor.tools(body);
    tools.zones.is_in_own_tick.set(clock.automatic);
    scopeguard::defer!(tools.zones.is_in_own_tick.set(false));
    let height = motor.state.crouched_height(tuning);
    let has_own_moves = host.has_own_moves();

    let carried = clock.delta != clock.engine_delta
        || !threads::physics_is_readable()
        || host.motor().contacts_stale;
    let before_ride = carried.then(|| body.get_global_position());
    find_footing(host, body, turn, conditions, carried);

    let velocity = host.velocity(body);
    let probe = host.motor().probe(body, &tools, if carried { 0.0 } else { clock.delta });
    let probe = probe.during(clock);
    let mut plan = if has_own_moves {
        let mut state = host.motor().state;
        let shared = RefCell::new(&mut *host);
        let scripts = &mut HostScripts { host: &shared, delta: clock.delta };
        let emit = &mut |event| shared.borrow_mut().motor().events.push_back(event);
        let plan = rules::decide_with_scripts(
            &mut state,
            tuning,
            conditions,
            turn.input,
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
            turn.input,
            velocity,
            (&probe, &mut NoScripts),
            emit,
        )
    };
    let motor = host.motor();
    if motor.displaced {
        return;
    }
    motor.ladder = probe.ladder_to_follow(&motor.state);
    motor.apply_posture(body, tuning);
    motor.write_velocity(body);
    let planned = motor.state.velocity();

    host.before_move(clock.delta);
    if host.motor().displaced {
        return;
    }
    let velocity = host.velocity(body);
    let motor = host.motor();
    motor.apply_posture(body, tuning);
    if velocity != planned || velocity != motor.state.velocity() {
        rules::amend(&mut motor.state, tuning, conditions, &mut plan, planned, velocity);
    }

    let mut slide = motor.slide(&tools, tuning, clock, conditions, plan);
    slide.carried = carried;
    slide.is_reshaped = motor.state.crouched_height(tuning) != height;
    slide.before_ride = before_ride.filter(|_| slide.floor_velocity != Vec2::ZERO);
    slide.uses_walls |= has_own_moves;
    let (contacts, last_move) = host.with_body(|body| slide.run(body));
    let motor = host.motor();
    if motor.displaced {
        return;
    }
    motor.last_move = last_move;
    let probe = motor.probe(body, &tools, 0.0);
    let Motor { state, events, .. } = motor;
    rules::digest(state, tuning, conditions, &plan, contacts, &probe, &mut |event| {
        events.push_back(event)
    });
    motor.write_velocity(body);
}

/// Makes the engine's memory of the floor agree with the state, so that a tick depends on the state
/// alone. Where the engine cannot carry the body along with that floor, this does.
fn find_footing(
    host: &mut impl Host,
    body: &Body,
    turn: Turn,
    conditions: Conditions,
    carried: bool,
) {
    let motor = host.motor();
    let (grounded, last_move) = (motor.state.is_grounded(), motor.last_move);
    let is_stale = std::mem::take(&mut motor.contacts_stale);
    let false_floor = last_move.flags & ON_FLOOR != 0 && !motor.state.was_last_on_floor();
    if !(is_stale || false_floor || (carried && grounded)) {
        return;
    }
    let tools = motor.tools(body);
    let slide = motor.slide(&tools, turn.tuning, turn.clock, conditions, Default::default());
    host.with_body(|body| {
        if false_floor {
            footing::forget_contacts(body);
        } else if is_stale {
            slide.replay(body, Default::default(), grounded);
        }
        if carried && grounded && !slide.is_on_plain_terrain {
            slide.ride_floor(body);
        }
    });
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
}
