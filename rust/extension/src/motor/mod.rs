//! Runs the core's tick on any CharacterBody2D: the node's own, or the preview's stand-in.
//!
//! Moving a body can notify scripts, which may call back in. So each phase that moves it is a
//! value of its own (`Footing`, `Slide`) that runs while nothing here is borrowed.

mod assists;
mod footing;
mod gravity;
mod ladders;
mod level_index;
mod passing;
mod posture;
mod probe;
mod push;
pub mod shapes;
mod sleep;
mod slide;
mod surface;
mod sweep;

use std::cell::Cell;

use godot::classes::CharacterBody2D;
use godot::classes::character_body_2d::{MotionMode, PlatformOnLeave};
use godot::prelude::*;
use rust_platformer_core::{
    self as rules, Conditions, Contacts, Event, Input, LARGEST_NUMBER, Plan, State, Tuning, Vec2,
};

use crate::frame::Frame;
pub use footing::{Footing, forget_contacts};
use gravity::Gravity;
pub use gravity::project_gravity;
use posture::Posture;
use probe::{Probe, TractionCheck};
use sleep::Sleep;
pub use slide::Slide;

pub type Body = Gd<CharacterBody2D>;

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
}

impl Clock {
    pub fn for_step(body: &Body, delta: f32) -> Self {
        let in_physics = godot::classes::Engine::singleton().is_in_physics_frame();
        let engine_delta = if in_physics {
            body.get_physics_process_delta_time()
        } else {
            body.get_process_delta_time()
        };
        Self { delta, engine_delta: engine_delta as f32 }
    }
}

/// One tick in progress.
#[derive(Clone, Copy)]
pub struct Pass {
    clock: Clock,
    conditions: Conditions,
    plan: Plan,
    planned_velocity: Vec2,
    rebuilt: bool,
}

#[derive(Default)]
pub struct Motor {
    pub state: State,
    pub frame: Frame,
    /// Rebuild the engine's contact memory before every tick, so that a tick depends on `state` alone.
    pub rewindable: Cell<bool>,
    /// The engine's contact memory is lost or unsafe, and must be rebuilt once.
    pub contacts_stale: bool,
    pub gravity: Gravity,
    pub sleep: Sleep,
    posture: Posture,
    traction_check: TractionCheck,
}

impl Motor {
    /// Follows a change of `up_direction`.
    pub fn set_up(&mut self, body: &mut Body, up: Vector2) {
        let old = std::mem::replace(&mut self.frame, Frame { up });
        if old.up == up || !self.state.is_grounded() {
            return;
        }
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

    /// What must be rebuilt before this tick, if anything.
    pub fn footing_to_rebuild(&mut self, body: &Body, tuning: &Tuning) -> Option<Footing> {
        (std::mem::take(&mut self.contacts_stale) || self.rewindable.get())
            .then(|| self.footing(body, tuning))
    }

    pub fn footing(&mut self, body: &Body, tuning: &Tuning) -> Footing {
        self.apply_posture(body, tuning);
        Footing {
            frame: self.frame,
            grounded: self.state.is_grounded(),
            floor_velocity: self.state.floor_velocity(),
        }
    }

    #[expect(clippy::too_many_arguments, reason = "a tick has this many inputs")]
    pub fn decide(
        &mut self,
        body: &mut Body,
        tuning: &Tuning,
        clock: Clock,
        top_down: bool,
        rebuilt: bool,
        input: Input,
        velocity: Vec2,
        emit: &mut dyn FnMut(Event),
    ) -> Pass {
        let gravity = self.frame.to_local(self.gravity.on(body, tuning.exact_arcs));
        let conditions = Conditions { delta: clock.delta, gravity, top_down };
        self.traction_check.count_down(clock.delta);
        let probe = self.probe(body, if rebuilt { 0.0 } else { clock.delta });
        let probe = probe.sparing_traction((!rebuilt).then_some(&self.traction_check));
        let plan =
            rules::decide(&mut self.state, tuning, conditions, input, velocity, &probe, emit);
        self.apply_posture(body, tuning);
        self.write_velocity(body);
        Pass { clock, conditions, plan, planned_velocity: self.state.velocity(), rebuilt }
    }

    /// Takes in what handlers did since `decide`.
    pub fn amend(&mut self, body: &Body, tuning: &Tuning, pass: &mut Pass, velocity: Vec2) {
        self.apply_posture(body, tuning);
        if velocity != pass.planned_velocity || velocity != self.state.velocity() {
            rules::amend(
                &mut self.state,
                tuning,
                pass.conditions,
                &mut pass.plan,
                pass.planned_velocity,
                velocity,
            );
        }
    }

    pub fn slide<'a>(&self, tuning: &'a Tuning, pass: &Pass) -> Slide<'a> {
        Slide {
            frame: self.frame,
            tuning,
            clock: pass.clock,
            conditions: pass.conditions,
            plan: pass.plan,
            floor_velocity: self.state.floor_velocity(),
            dropping: self.state.is_dropping(),
            carried: pass.rebuilt,
        }
    }

    pub fn digest(
        &mut self,
        body: &mut Body,
        tuning: &Tuning,
        pass: &Pass,
        contacts: Contacts,
        emit: &mut dyn FnMut(Event),
    ) {
        let probe = self.probe(body, 0.0);
        rules::digest(&mut self.state, tuning, pass.conditions, &pass.plan, contacts, &probe, emit);
        self.write_velocity(body);
    }

    /// A whole tick, for a body that no script can see.
    pub fn tick(
        &mut self,
        body: &mut Body,
        tuning: &Tuning,
        clock: Clock,
        input: Input,
        emit: &mut dyn FnMut(Event),
    ) {
        self.footing(body, tuning).rebuild_and_ride(body, clock.delta);
        let pass = self.decide(
            body,
            tuning,
            clock,
            is_top_down(body),
            true,
            input,
            self.state.velocity(),
            emit,
        );
        let contacts = self.slide(tuning, &pass).run(body);
        self.digest(body, tuning, &pass, contacts, emit);
    }

    pub fn drop_through(&mut self, body: &Body) -> bool {
        let probe = self.probe(body, 0.0).between_ticks();
        rules::drop_through(&mut self.state, &probe)
    }

    /// `carry_time` is how much of its floor's motion the body has yet to follow.
    fn probe<'a>(&self, body: &'a Body, carry_time: f32) -> Probe<'a> {
        Probe::new(body, self.frame, self.posture.height(), self.state.floor_velocity(), carry_time)
    }

    fn apply_posture(&mut self, body: &Body, tuning: &Tuning) {
        self.posture.set_height(
            body,
            self.frame,
            self.state.is_crouched().then_some(tuning.crouch_height),
        );
    }
}

pub fn is_top_down(body: &Body) -> bool {
    body.get_motion_mode() == MotionMode::FLOATING
}

pub fn standing_height(body: &Body) -> f32 {
    shapes::bounds(body, Frame { up: body.get_up_direction() }).size.y
}
