//! The node as a host of the tick: input in, signals out, with handlers free to call back.

use godot::classes::Engine;
use godot::prelude::*;
use rust_platformer_core::{Action, Buttons, Event, Input, Intent, OwnMove, State, Tuning, Vec2};

use super::runtime::Runtime;
use super::{RustPlatformer, RustPlatformerMove as Move};
use crate::character::input::{Moment, at_full_lean};
use crate::character::motor::clock::Clock;
use crate::character::motor::driver::{self, Host, Turn};
use crate::character::motor::memory::Motor;
use crate::physics::body::{Body, is_top_down};
use crate::support::frame::Frame;
use crate::support::threads;
use crate::support::watched::Watched;
use crate::world::marks::{self, Mark};

impl Host for RustPlatformer {
    fn motor(&mut self) -> &mut Motor {
        &mut self.runtime.motor
    }

    fn with_body<T>(&mut self, action: impl FnOnce(&mut Body) -> T) -> T {
        action(&mut self.base_mut())
    }

    fn velocity(&mut self, body: &Body) -> Vec2 {
        self.checked_velocity(body)
    }

    fn before_move(&mut self, delta: f32) {
        self.settle_own_move(Move::END_INTERRUPTED);
        self.tick_alongside(delta);
        self.emit_events();
        let name = self.runtime.before_move.clone();
        self.base_mut().emit_signal(&name, vslice![delta]);
    }

    fn has_own_moves(&self) -> bool {
        let moves = &self.runtime.moves;
        !moves.all.is_empty() || moves.current.is_some() || !moves.alongside.is_empty()
    }

    fn root_of_own_moves(&self) -> Option<OwnMove> {
        self.root()
    }

    fn start_own_move(&mut self, intent: &Intent, delta: f32) -> OwnMove {
        self.offer_start(intent, delta)
    }

    fn advance_own_move(&mut self, delta: f32) -> OwnMove {
        self.run_own_move(delta)
    }
}

impl RustPlatformer {
    pub fn state(&self) -> &State {
        &self.runtime.motor.state
    }

    pub fn frame(&self) -> Frame {
        self.runtime.motor.frame
    }

    pub fn is_resimulating(&self) -> bool {
        self.resimulating
    }

    pub(super) fn on_physics_frame(&mut self) {
        let mut body = self.base().clone();
        if threads::leaves_sub_thread(&body, &mut self.runtime.warned_of_thread) {
            return;
        }
        if self.auto_step {
            let delta = body.get_physics_process_delta_time() as f32;
            self.tick(&mut body, Clock { delta, engine_delta: delta, automatic: true });
        } else if threads::physics_is_threaded() {
            // For a step outside the physics frame, when it cannot be read.
            self.runtime.motor.gravity.on(&body, true);
        }
    }

    pub(super) fn tick(&mut self, body: &mut Body, clock: Clock) {
        let tuning = self.checked_tuning();
        let top_down = is_top_down(body);
        self.follow_up_direction(body);
        let mut input = self.read_input(body, &tuning, top_down, clock.automatic);
        input.buttons =
            Buttons::from_fn(|action| input.buttons[action].after(self.runtime.frozen[action]));
        if !clock.is_running() {
            // A `time_scale` of 0 must not eat a press, and leaves the engine's platform velocities unusable.
            self.runtime.motor.contacts_stale = true;
            self.runtime.frozen = input.buttons;
            return;
        }
        self.runtime.frozen = Buttons::default();
        let has_timers = self.runtime.settings.modifiers.has_timed();
        let may_sleep = self.can_sleep
            && clock.automatic
            && input.is_idle()
            && !self.has_own_moves()
            && !has_timers
            && !self.own_gravity_enabled;
        let Runtime { motor, before_move, after_move, .. } = &mut self.runtime;
        let signals = [&*before_move, after_move];
        if may_sleep && motor.sleeps_on(body, clock.delta, || needs_ticks(body, &tuning, signals)) {
            return;
        }

        self.resimulating = self.runtime.timeline.advance(self.state().tick(), clock.automatic);
        self.runtime.motor.is_replayed = self.resimulating && self.runtime.timeline.is_replay();
        self.runtime.ticking = true;
        self.keep_start_of_tick(body);
        self.turn_to_planet(body);
        self.check_up_direction(body, &tuning, clock.delta);
        let is_frozen = self.state().is_frozen();
        if is_frozen {
            let mut intent = Intent::default();
            intent.blocked = input.ignored;
            self.follow_buttons(&intent, 0.0);
        }
        driver::tick(self, body, Turn { tuning: &tuning, clock, input, top_down });
        self.runtime.timeline.end_move();
        if has_timers && !is_frozen && self.runtime.settings.modifiers.wear_off(clock.delta) {
            self.forget_tuning();
        }
        // On a lift, those beside and above it would otherwise meet it a whole move behind.
        if !clock.automatic || self.runtime.motor.is_carried_by_ticks() {
            self.runtime.motor.show_to_others(body);
        }
        self.settle_own_move(Move::END_INTERRUPTED);
        self.emit_events();
        if !is_frozen {
            let name = self.runtime.after_move.clone();
            self.base_mut().emit_signal(&name, vslice![clock.delta]);
        }
        self.runtime.ticking = false;

        let Runtime { motor, before_move, after_move, .. } = &mut self.runtime;
        if may_sleep && motor.state.is_at_rest() && !motor.displaced && body.is_inside_tree() {
            motor.settle_to_sleep(body, needs_ticks(body, &tuning, [before_move, after_move]));
        } else {
            motor.sleep.get_up();
        }
    }

    pub(super) fn read_input(
        &mut self,
        body: &Body,
        tuning: &Tuning,
        top_down: bool,
        every_frame: bool,
    ) -> Input {
        let resumed = std::mem::take(&mut self.runtime.resumed);
        let moment = (self.input_source != Self::INPUT_MANUAL).then(|| Moment {
            physics_frame: Engine::singleton().get_physics_frames(),
            every_frame,
        });
        let mut shared = Buttons::<bool>::default();
        if self.runtime.moves.is_stale {
            self.kept_moves();
        }
        for mut node in self.runtime.moves.all.iter().filter_map(|node| node.get()) {
            let mut node = node.bind_mut();
            node.read_button(moment.map(|moment| (&self.action_suffix, moment, resumed)));
            node.shared_button().into_iter().for_each(|action| shared[action] = true);
        }
        let mut input = match moment {
            Some(moment) => {
                let used =
                    Buttons::from_fn(|action| shared[action] || action.is_used(tuning, top_down));
                let (names, reader) = (action_names!(self), &mut self.runtime.actions);
                let mut input = reader.read(
                    body.upcast_ref(),
                    names,
                    (tuning, top_down, used),
                    moment,
                    resumed,
                );
                if !self.stick_sets_speed {
                    input.movement = at_full_lean(input.movement, top_down);
                }
                self.input_move = Vector2::new(input.movement.x, 0.0 - input.movement.y);
                for action in Action::ALL {
                    *self.manual_button(action) = input.buttons[action].is_down();
                }
                input
            }
            None => self.manual_input(),
        };
        input.ignored = !self.controls_enabled;
        if self.runtime.motor.is_mirrored {
            input.movement.x = 0.0 - input.movement.x;
        }
        input
    }

    /// The controls have just come back, so a button that is already down was meant for something else.
    pub(super) fn disown_presses(&mut self) {
        self.runtime.actions.disown_presses();
        for mut node in self.own_moves().iter().filter_map(|node| node.get()) {
            node.bind_mut().press.reader.disown_press();
        }
    }

    fn manual_input(&mut self) -> Input {
        if !self.input_move.is_finite() {
            let message =
                format!("input_move is {}, and is ignored. Keep it finite.", self.input_move);
            self.complain("input_move", message);
            self.input_move = Vector2::ZERO;
        }
        Input {
            movement: Vec2::new(self.input_move.x, -self.input_move.y),
            buttons: Buttons::from_fn(|action| (*self.manual_button(action)).into()),
            ignored: false,
        }
    }

    pub fn manual_button(&mut self, action: Action) -> &mut bool {
        match action {
            Action::Jump => &mut self.input_jump,
            Action::Dash => &mut self.input_dash,
            Action::Run => &mut self.input_run,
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

    pub(super) fn write_velocity(&mut self) {
        self.runtime.motor.write_velocity(&mut self.base().clone());
    }

    /// Outside a tick, a command's signals are due at once.
    pub(super) fn emit_events(&mut self) {
        if self.runtime.motor.events.is_empty()
            || std::mem::replace(&mut self.runtime.emitting, true)
        {
            return;
        }
        while let Some(event) = self.runtime.motor.events.pop_front() {
            let handedness = self.handedness() as i32;
            let mut signals = self.signals();
            match event {
                Event::Jumped(kind) => signals.jumped().emit(kind as i32),
                Event::Landed { impact_speed } => signals.landed().emit(impact_speed),
                Event::LeftFloor => signals.left_floor().emit(),
                Event::HitCeiling => self.emit_head_bump(),
                Event::Crushed => signals.crushed().emit(),
                Event::TouchedHazard => {
                    let hazard = self.find_zone(&Mark::new(marks::HAZARD), None);
                    self.signals().touched_hazard().emit(hazard.as_ref());
                }
                Event::Launched => signals.launched().emit(),
                Event::DroppedThrough => signals.dropped_through().emit(),
                Event::Dashed => signals.dashed().emit(),
                Event::StateChanged { from, to } => {
                    signals.state_changed().emit(from as i32, to as i32)
                }
                Event::FacingChanged(side) => {
                    signals.facing_changed().emit(side as i32 * handedness)
                }
                Event::JumpMissed { reason, by_seconds } => {
                    signals.jump_missed().emit(reason as i32, by_seconds)
                }
            }
        }
        self.runtime.emitting = false;
    }

    fn emit_head_bump(&mut self) {
        let ceiling = self.look(|probe, _| probe.overhead()).flatten();
        let ceiling = ceiling.map(|(collider, cell)| (Watched::new(&collider), cell));
        self.signals().hit_ceiling().emit();
        if let Some((collider, cell)) =
            ceiling.and_then(|(collider, cell)| Some((collider.get()?, cell)))
        {
            self.signals().head_bumped().emit(&collider, cell);
        }
    }

    pub(super) fn complain(&self, topic: &'static str, message: String) {
        self.runtime.complaints.borrow_mut().error(&self.base(), topic, message);
    }
}

/// Whether a sleeper must tick now and then: to find zones, or since a script counts on `signals`.
fn needs_ticks(body: &Body, tuning: &Tuning, signals: [&StringName; 2]) -> bool {
    let is_heard = |name| !body.get_signal_connection_list(name).is_empty();
    tuning.zone.zones_enabled || signals.into_iter().any(is_heard)
}
