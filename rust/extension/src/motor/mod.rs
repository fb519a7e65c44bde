//! Runs the core's tick on any CharacterBody2D. `driver.rs` is the order, and this is its memory.

mod assists;
mod borrow;
pub mod driver;
mod engine_move;
mod footing;
mod gravity;
pub mod likeness;
mod passing;
mod posture;
mod probe;
mod push;
mod quirks;
pub mod shapes;
mod sleep;
mod slide;
mod sweep;

use std::cell::{Cell, OnceCell};
use std::collections::VecDeque;
use std::rc::Rc;

use godot::classes::character_body_2d::{MotionMode, PlatformOnLeave};
use godot::classes::{CharacterBody2D, Engine};
use godot::prelude::*;
use rust_platformer_core::{
    Conditions, Event, LARGEST_NUMBER, LastMove, Plan, State, Tuning, Vec2,
};

use crate::frame::Frame;
use crate::level::LevelIndex;
use crate::level::marks::Mark;
use crate::level::zones::ZoneFinder;
use crate::threads;
use driver::Host;
pub use footing::{forget_contacts, put, remember_floor};
pub use gravity::{Gravity, of_world as world_gravity, project_gravity};
use posture::Posture;
use probe::Ladder;
pub use probe::Probe;
use sleep::Sleep;
use slide::Slide;
use sweep::SweepKit;
pub use sweep::{Hit, Sweeper};

pub type Body = Gd<CharacterBody2D>;

/// No tick is shorter than this, in seconds, so that a distance divided by it stays finite.
pub const SHORTEST_TICK: f32 = 1e-6;

/// Where the engine's defaults are wrong for a platformer.
pub fn set_body_defaults(body: &mut Body) {
    body.set_floor_constant_speed_enabled(true);
    body.set_slide_on_ceiling_enabled(false);
    body.set_platform_on_leave(PlatformOnLeave::ADD_UPWARD_VELOCITY);
}

/// The length of a tick, and the one that `move_and_slide` will use instead.
#[derive(Clone, Copy)]
pub struct Clock {
    pub delta: f32,
    pub engine_delta: f32,
    /// The engine's own tick, not a call of `step()`.
    pub automatic: bool,
}

impl Clock {
    pub fn for_step(body: &Body, delta: f32) -> Self {
        let engine_delta = if Engine::singleton().is_in_physics_frame() {
            body.get_physics_process_delta_time()
        } else {
            body.get_process_delta_time()
        };
        Self { delta, engine_delta: engine_delta as f32, automatic: false }
    }

    pub fn is_running(self) -> bool {
        self.delta.min(self.engine_delta) >= SHORTEST_TICK
    }
}

/// What the queries of a body in one world need.
pub struct Tools {
    kit: SweepKit,
    zones: ZoneFinder,
    /// Kept, since a name costs more to make than to look up.
    zone_marks: OnceCell<[Mark; 4]>,
    index: Option<Rc<LevelIndex>>,
    /// The tick on which traction was last looked up.
    traction_checked: Cell<u32>,
}

#[derive(Default)]
pub struct Motor {
    pub state: State,
    pub last_move: LastMove,
    pub frame: Frame,
    /// They wait here, so that those which a handler causes come after those already due.
    pub events: VecDeque<Event>,
    /// A script put the body somewhere else, so the rest of the tick no longer applies.
    pub displaced: bool,
    /// The engine's contact memory is lost or unsafe, and must be rebuilt once.
    pub contacts_stale: bool,
    /// The host knows that no zone, marked surface or moving floor is near.
    pub is_on_plain_terrain: bool,
    pub gravity: Gravity,
    pub sleep: Sleep,
    posture: Posture,
    ladder: Option<Ladder>,
    tools: Option<Rc<Tools>>,
}

impl Motor {
    pub fn enter_world(&mut self) {
        self.gravity.enter_tree();
        self.sleep.get_up();
        // Entering the tree clears the engine's contacts, so a reparented body would fall.
        self.contacts_stale = self.state.is_grounded();
        (self.tools, self.ladder) = (None, None);
    }

    /// Follows a change of `up_direction`.
    pub fn set_up(&mut self, body: &mut Body, up: Vector2) {
        let old = std::mem::replace(&mut self.frame, Frame { up });
        if old.up == up || !self.state.is_grounded() {
            return;
        }
        let normal = body.get_floor_normal();
        self.last_move.floor_normal = Some(Vec2::new(normal.x, normal.y));
        if old.up.dot(up) < body.get_floor_max_angle().cos() {
            self.state.lose_footing();
        } else if body.get_velocity() == old.to_world(self.state.velocity()) {
            // Walking round a planet, a velocity that did not turn too would lift off.
            self.write_velocity(body);
        }
    }

    /// The body's velocity in its own frame; None when it is not finite.
    pub fn velocity(&self, body: &Body) -> Option<Vec2> {
        let velocity = body.get_velocity();
        if velocity == self.frame.to_world(self.state.velocity()) {
            // Converting back would round, and pass for a push.
            return Some(self.state.velocity());
        }
        self.bounded(velocity)
    }

    pub fn bounded(&self, velocity: Vector2) -> Option<Vec2> {
        let limit = Vector2::splat(LARGEST_NUMBER);
        velocity.is_finite().then(|| self.frame.to_local(velocity.clamp(-limit, limit)))
    }

    pub fn write_velocity(&self, body: &mut Body) {
        body.set_velocity(self.frame.to_world(self.state.velocity()));
    }

    /// Asks about the level between two ticks.
    pub fn look<T>(&mut self, body: &Body, ask: impl FnOnce(&Probe, &mut State) -> T) -> T {
        threads::wait_for_physics(body.get_rid());
        let tools = self.tools(body);
        ask(&self.probe(body, &tools, 0.0).between_ticks(), &mut self.state)
    }

    /// Finds the tile layers now, while a level loads, so that no tick has to.
    pub fn survey(&mut self, body: &Body) {
        self.tools(body).index.iter().for_each(|index| drop(index.tile_layers()));
    }

    /// The body was put somewhere else, and touches nothing that it did.
    pub fn forget_place(&mut self) {
        (self.last_move, self.ladder) = (LastMove::default(), None);
        (self.displaced, self.contacts_stale) = (true, self.state.is_grounded());
    }

    pub fn restore(&mut self, state: State, last_move: LastMove) {
        // A game that rewinds may put its ladders back too, which is no motion of theirs.
        self.ladder = self.ladder.filter(|_| state.tick() == self.state.tick());
        (self.state, self.last_move, self.displaced) = (state, last_move, true);
        self.sleep.wake();
    }

    /// Call after a tick that left the character at rest.
    pub fn settle_to_sleep(&mut self, body: &Body, needs_ticks: bool) {
        let tools = self.tools(body);
        self.sleep.settle(self.sweeper(body, &tools), needs_ticks);
    }

    #[inline]
    pub fn sleeps_on(
        &mut self,
        body: &Body,
        delta: f32,
        needs_ticks: impl FnOnce() -> bool,
    ) -> bool {
        let sweeper =
            self.tools.as_ref().map(|tools| Sweeper { body, frame: self.frame, kit: &tools.kit });
        self.state.is_at_rest()
            && sweeper.is_some_and(|it| self.sleep.goes_on(it, delta, needs_ticks))
    }

    pub fn tools(&mut self, body: &Body) -> Rc<Tools> {
        let new = || Tools {
            kit: SweepKit::default(),
            zones: ZoneFinder::default(),
            zone_marks: OnceCell::new(),
            index: LevelIndex::of(body),
            traction_checked: Cell::new(u32::MAX / 2),
        };
        self.tools.get_or_insert_with(|| Rc::new(new())).clone()
    }

    pub fn sweeper<'a>(&self, body: &'a Body, tools: &'a Tools) -> Sweeper<'a> {
        Sweeper { body, frame: self.frame, kit: &tools.kit }
    }

    fn prepare(&mut self, body: &Body, tuning: &Tuning) {
        if threads::physics_is_threaded() {
            threads::wait_for_physics(body.get_rid());
        }
        // The foot matters from the first tick in the air, and a game may change shapes at any time.
        if !self.state.is_grounded()
            && (self.last_move.start.is_none()
                || self.last_move.flags & engine_move::FROM_FLOOR != 0)
        {
            self.posture.look_at_foot(body);
        }
        self.apply_posture(body, tuning);
    }

    fn slide<'a>(
        &self,
        tools: &'a Tools,
        tuning: &'a Tuning,
        clock: Clock,
        conditions: Conditions,
        plan: Plan,
    ) -> Slide<'a> {
        Slide {
            frame: self.frame,
            tuning,
            kit: &tools.kit,
            clock,
            conditions,
            plan,
            floor_velocity: self.state.floor_velocity(),
            slope: self
                .floor_normal()
                .filter(|&normal| sweep::is_sloped(self.frame.to_local(normal))),
            from_floor: self.state.was_last_on_floor(),
            was_crushed: self.state.is_crushed(),
            dropping: self.state.is_dropping(),
            foot: self.posture.foot(),
            is_reshaped: false,
            uses_walls: tuning.wall.wall_slide_enabled
                || tuning.wall.wall_jump_enabled
                || tuning.ledge.ledge_grab_enabled,
            is_on_plain_terrain: self.is_on_plain_terrain,
            carried: false,
            before_ride: None,
        }
    }

    fn floor_normal(&self) -> Option<Vector2> {
        self.last_move.floor_normal.and_then(|normal| {
            let normal = Vector2::new(normal.x, normal.y);
            normal.is_normalized().then_some(normal)
        })
    }

    fn apply_posture(&mut self, body: &Body, tuning: &Tuning) {
        self.posture.set_height(body, self.frame, self.state.crouched_height(tuning));
    }
}

/// After the state was replaced, makes the body's shape and the engine's contacts what they were.
pub fn recall_contacts(host: &mut impl Host, body: &Body, tuning: &Tuning) {
    let motor = host.motor();
    threads::wait_for_physics(body.get_rid());
    motor.posture.look_at_foot(body);
    motor.apply_posture(body, tuning);
    let (last, grounded, tools) = (motor.last_move, motor.state.is_grounded(), motor.tools(body));
    let conditions =
        Conditions { delta: last.delta, gravity: Vec2::ZERO, top_down: is_top_down(body) };
    let mut slide =
        motor.slide(&tools, tuning, Clock::for_step(body, last.delta), conditions, Plan::default());
    slide.from_floor = last.flags & engine_move::FROM_FLOOR != 0;
    host.with_body(|body| slide.replay(body, last, grounded));
    // A move can touch a floor and end off its edge, where the engine cannot be told of it again.
    host.motor().contacts_stale =
        grounded && slide.floor_velocity != Vec2::ZERO && !body.is_on_floor();
}

pub fn is_top_down(body: &Body) -> bool {
    body.get_motion_mode() == MotionMode::FLOATING
}

pub fn standing_height(body: &Body) -> f32 {
    shapes::bounds(body, Frame { up: body.get_up_direction() }).size.y
}
