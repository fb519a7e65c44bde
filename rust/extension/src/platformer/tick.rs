//! One tick of the node: input in, signals out, with handlers free to call back at any signal.

use std::collections::VecDeque;

use godot::prelude::*;
use rust_platformer_core::{Button, Event, Input, Modifiers, State, Tuning, Vec2};

use super::RustPlatformer;
use crate::actions::ActionReader;
use crate::complaints::Complaints;
use crate::motor::{Body, Clock, Motor, is_top_down, set_body_defaults};

/// What the node keeps besides its properties.
#[derive(Default)]
pub struct Runtime {
    pub motor: Motor,
    pub modifiers: Modifiers,
    pub actions: ActionReader,
    /// Signals wait here, so that those which a handler causes come after those already due.
    pub events: VecDeque<Event>,
    pub ticking: bool,
    /// A handler put the body somewhere else, so the move that was decided no longer applies.
    pub displaced: bool,
    /// The latest tick that has been run; a step up to it is a repeat.
    pub newest_tick: u32,
    /// Jump and dash were pressed while time stood still.
    pub frozen_presses: [bool; 2],
    tick_signals: [StringName; 2],
    emitting: bool,
    complaints: Complaints,
}

impl Runtime {
    /// Runs on construction, so that a scene's values and a script's `_ready` both win over it.
    pub fn for_new(mut body: Body) -> Self {
        set_body_defaults(&mut body);
        body.set_physics_process(!godot::init::is_editor_hint());
        Self {
            tick_signals: ["before_move", "after_move"].map(StringName::from),
            ..Self::default()
        }
    }
}

impl RustPlatformer {
    pub fn state(&self) -> &State {
        &self.runtime.motor.state
    }

    pub fn is_resimulating(&self) -> bool {
        self.resimulating
    }

    pub(super) fn tick_with_physics(&mut self) {
        let mut body = self.base().clone();
        let delta = body.get_physics_process_delta_time() as f32;
        self.tick(&mut body, Clock { delta, engine_delta: delta }, true);
    }

    pub(super) fn tick(&mut self, body: &mut Body, clock: Clock, automatic: bool) {
        let tuning = self.checked_tuning();
        let top_down = is_top_down(body);
        let input = self.read_input(body, &tuning, top_down, automatic);
        if clock.delta <= 0.0 {
            return self.wait_out_freeze(input);
        }
        let input = self.with_frozen_presses(input);
        let may_sleep = self.can_sleep && !self.runtime.motor.rewindable.get() && input.is_idle();
        if may_sleep
            && self.state().is_at_rest()
            && self.runtime.motor.sleep.goes_on(body, clock.delta)
        {
            return;
        }

        let tick = self.state().tick().wrapping_add(1);
        self.resimulating = !automatic && tick <= self.runtime.newest_tick;
        if !self.resimulating {
            self.runtime.newest_tick = tick;
        }
        self.runtime.ticking = true;
        self.decide_and_move(body, &tuning, clock, top_down, input);
        self.emit_events();
        self.emit_every_tick(1, clock.delta);
        self.runtime.ticking = false;

        let motor = &mut self.runtime.motor;
        if may_sleep && motor.state.is_at_rest() && body.is_inside_tree() {
            motor.sleep.settle(body, motor.frame);
        } else {
            motor.sleep.wake();
        }
    }

    fn decide_and_move(
        &mut self,
        body: &mut Body,
        tuning: &Tuning,
        clock: Clock,
        top_down: bool,
        input: Input,
    ) {
        self.follow_up_direction(body);
        let footing = self.runtime.motor.footing_to_rebuild(body, tuning);
        if let Some(footing) = footing {
            footing.rebuild_and_ride(&mut self.base_mut(), clock.delta);
        }
        let velocity = self.checked_velocity(body);
        let Runtime { motor, events, .. } = &mut self.runtime;
        let mut pass = motor.decide(
            body,
            tuning,
            clock,
            top_down,
            footing.is_some(),
            input,
            velocity,
            &mut |event| events.push_back(event),
        );

        self.runtime.displaced = false;
        self.emit_events();
        self.emit_every_tick(0, clock.delta);
        if self.runtime.displaced {
            return;
        }
        let velocity = self.checked_velocity(body);
        self.runtime.motor.amend(body, tuning, &mut pass, velocity);

        let slide = self.runtime.motor.slide(tuning, &pass);
        let contacts = slide.run(&mut self.base_mut());
        let Runtime { motor, events, .. } = &mut self.runtime;
        motor.digest(body, tuning, &pass, contacts, &mut |event| events.push_back(event));
    }

    fn read_input(
        &mut self,
        body: &Body,
        tuning: &Tuning,
        top_down: bool,
        automatic: bool,
    ) -> Input {
        let mut input = if self.input_source == Self::INPUT_MANUAL {
            if !self.input_move.is_finite() {
                self.complain(
                    "input_move",
                    format!("input_move is {}, and is ignored. Keep it finite.", self.input_move),
                );
                self.input_move = Vector2::ZERO;
            }
            let movement = Vec2::new(self.input_move.x, -self.input_move.y);
            Input {
                movement,
                jump: self.input_jump.into(),
                dash: self.input_dash.into(),
                ignored: false,
            }
        } else {
            let mut actions = std::mem::take(&mut self.runtime.actions);
            let input =
                actions.read(body.upcast_ref(), self.action_names(), tuning, top_down, automatic);
            self.runtime.actions = actions;
            self.input_move = Vector2::new(input.movement.x, 0.0 - input.movement.y);
            self.input_jump = input.jump.is_down();
            self.input_dash = input.dash.is_down();
            input
        };
        input.ignored = !self.controls_enabled;
        input
    }

    /// A hit-stop must not eat a press, and leaves the engine's platform velocities unusable.
    fn wait_out_freeze(&mut self, input: Input) {
        self.runtime.motor.contacts_stale = true;
        for (kept, button) in self.runtime.frozen_presses.iter_mut().zip([input.jump, input.dash]) {
            *kept |= matches!(button, Button::Pressed | Button::Tapped);
        }
    }

    fn with_frozen_presses(&mut self, mut input: Input) -> Input {
        for (kept, button) in std::mem::take(&mut self.runtime.frozen_presses)
            .into_iter()
            .zip([&mut input.jump, &mut input.dash])
        {
            if kept {
                *button = if button.is_down() { Button::Pressed } else { Button::Tapped };
            }
        }
        input
    }

    pub(super) fn follow_up_direction(&mut self, body: &mut Body) {
        let up = body.get_up_direction();
        if up.is_normalized() {
            self.runtime.motor.set_up(body, up);
        } else {
            self.complain(
                "up_direction",
                format!("up_direction is {up}, and was put back. Keep it finite."),
            );
            body.set_up_direction(self.runtime.motor.frame.up);
        }
    }

    pub(super) fn checked_velocity(&mut self, body: &Body) -> Vec2 {
        self.runtime.motor.velocity(body).unwrap_or_else(|| {
            let message = format!(
                "velocity is {}, and was put back. Look for a division by zero where it is set.",
                body.get_velocity()
            );
            self.complain("velocity", message);
            self.state().velocity()
        })
    }

    /// By a stored name, since the typed signals build theirs from text each time.
    fn emit_every_tick(&mut self, index: usize, delta: f32) {
        let name = self.runtime.tick_signals[index].clone();
        self.base_mut().emit_signal(&name, vslice![delta]);
    }

    /// Outside a tick, a command's signals are due at once.
    pub(super) fn emit_events(&mut self) {
        if self.runtime.events.is_empty() || std::mem::replace(&mut self.runtime.emitting, true) {
            return;
        }
        while let Some(event) = self.runtime.events.pop_front() {
            let mut signals = self.signals();
            match event {
                Event::Jumped(kind) => signals.jumped().emit(kind as i32),
                Event::Landed { impact_speed } => signals.landed().emit(impact_speed),
                Event::LeftFloor => signals.left_floor().emit(),
                Event::HitCeiling => signals.hit_ceiling().emit(),
                Event::Launched => signals.launched().emit(),
                Event::DroppedThrough => signals.dropped_through().emit(),
                Event::Dashed => signals.dashed().emit(),
                Event::StateChanged { from, to } => {
                    signals.state_changed().emit(from as i32, to as i32)
                }
                Event::FacingChanged(side) => signals.facing_changed().emit(side as i32),
                Event::JumpMissed { reason, by_seconds } => {
                    signals.jump_missed().emit(reason as i32, by_seconds)
                }
            }
        }
        self.runtime.emitting = false;
    }

    pub(super) fn complain(&mut self, topic: &'static str, message: String) {
        let node = self.base().clone();
        self.runtime.complaints.error(&node, topic, message);
    }
}
