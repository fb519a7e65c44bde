//! What a game can tell the node to do. The comments are the editor's help.

use godot::init::{is_editor_hint, is_main_thread};
use godot::prelude::*;
use rust_platformer_core::{
    self as rules, Launch, ModifierError, Side, State, Surroundings, Tuning, Vec2,
};

// The glob brings the hidden items that gdext generates beside the struct.
use super::*;
use crate::character::motor::clock::{Clock, SHORTEST_TICK};
use crate::character::motor::memory::Motor;
use crate::character::motor::probe::{self, Probe};
use crate::physics::body::{is_top_down, put};
use crate::physics::footing;
use crate::support::complaints::check_amount;
use crate::support::threads::physics_server;
use crate::world::gravity::project_gravity;
use crate::world::marks::Mark;
use crate::world::placing;
use RustPlatformerMove as Move;

#[godot_api(secondary)]
impl RustPlatformer {
    /// Taps jump on the next tick, for AI and touch buttons. A tap is a short hop unless
    /// `jump_cut` is 1; hold `input_jump` for a full jump.
    #[func]
    fn press_jump(&mut self) {
        self.runtime.motor.state.press_jump();
    }

    /// Drops through the one-way platform underfoot on the next tick. Returns false, and does nothing,
    /// in the air or when solid ground holds the body.
    #[func]
    fn drop_through(&mut self) -> bool {
        self.look(|probe, state| rules::drop_through(state, probe)).unwrap_or(false)
    }

    /// Throws the character at `velocity`, for springs and knockback, and ignores input for
    /// `lock_time` seconds. It ends any move in progress. A moving floor adds nothing to it. No
    /// jump or grab can change the rise, unless `interruptible` is true.
    #[func]
    fn launch(
        &mut self,
        velocity: Vector2,
        #[opt(default = 0.0)] lock_time: f32,
        #[opt(default = false)] interruptible: bool,
    ) {
        self.follow_up_direction(&mut self.base().clone());
        let Some(velocity) = self.runtime.motor.bounded(velocity) else {
            let message = format!(
                "launch() was given the velocity {velocity}, and did nothing. Keep it finite."
            );
            return self.complain("launch", message);
        };
        if self.accepts("launch(): lock_time", lock_time) {
            self.runtime.motor.state.lock_controls(lock_time);
        }
        let Motor { state, events, .. } = &mut self.runtime.motor;
        rules::launch(state, velocity, launch_kind(interruptible), &mut |event| {
            events.push_back(event)
        });
        self.finish_command();
    }

    /// Throws the character up by `pixels` under its present gravity, and keeps its sideways speed.
    /// No jump or grab can change the rise, unless `interruptible` is true.
    #[func]
    fn launch_to_height(&mut self, pixels: f32, #[opt(default = false)] interruptible: bool) {
        if !self.accepts("launch_to_height(): pixels", pixels) {
            return;
        }
        let (tuning, velocity, pull) = self.before_throw();
        if pull * tuning.fall.gravity_scale <= 0.0 {
            return self.complain(
                "height",
                "launch_to_height() needs gravity that pulls down. Use launch() here.".into(),
            );
        }
        let Motor { state, events, .. } = &mut self.runtime.motor;
        let emit = &mut |event| events.push_back(event);
        rules::launch_to_height(
            state,
            &tuning,
            velocity,
            (pixels, pull),
            launch_kind(interruptible),
            emit,
        );
        self.finish_command();
    }

    /// Makes the character jump wherever it is, as for a stomp on an enemy. The jump ends any move
    /// in progress, is lower if the button is not held, and emits `jumped`. A `height` of 0 means
    /// `jump_height`.
    #[func]
    fn force_jump(&mut self, #[opt(default = 0.0)] height: f32) {
        if !self.accepts("force_jump(): height", height) {
            return;
        }
        let (tuning, velocity, pull) = self.before_throw();
        let height = (height * pull * tuning.fall.gravity_scale > 0.0).then_some(height);
        let Motor { state, events, .. } = &mut self.runtime.motor;
        rules::force_jump(state, &tuning, velocity, (height, pull), &mut |event| {
            events.push_back(event)
        });
        self.finish_command();
    }

    /// Gives back every air jump and air dash, as a landing does.
    #[func]
    fn refill_air_moves(&mut self) {
        self.runtime.motor.state.refill_air_moves();
    }

    /// Ends a dash, a climb, a hang and every RustPlatformerMove. After a launch, it lets the
    /// player jump again.
    #[func]
    fn cancel_move(&mut self) {
        let (tuning, velocity, _) = self.before_throw();
        rules::cancel_move(&mut self.runtime.motor.state, &tuning, velocity);
        self.write_velocity();
        self.settle_own_move(Move::END_CANCELLED);
        self.end_alongside_if(Move::END_CANCELLED, |_| true);
    }

    /// Puts the character at `global_position`, at rest, and resets physics interpolation. It clears
    /// timers, earlier presses and the move in progress, and keeps modifiers. With `keep_motion` it
    /// keeps the velocity and all of those, for room exits and portals.
    #[func]
    pub fn teleport(
        &mut self,
        global_position: Vector2,
        #[opt(default = false)] keep_motion: bool,
    ) {
        if !global_position.is_finite() {
            return self.complain("teleport", format!("teleport() was given the position {global_position}, and did nothing. Keep it finite."));
        }
        self.follow_up_direction(&mut self.base().clone());
        if self.base().is_inside_tree() {
            put(&mut self.base_mut(), global_position);
        } else {
            self.base_mut().set_position(global_position);
        }
        if self.is_in_space() {
            footing::forget_contacts(&mut self.base_mut());
            self.base_mut().reset_physics_interpolation();
        }
        let top_down = is_top_down(&self.base());
        self.runtime.motor.forget_place();
        if !self.auto_step {
            self.runtime.motor.show_to_others(&self.base());
        } else if self.is_in_space() && placing::can_place(&self.base()) {
            // Or an area that is added in this frame, as in a new room, meets it at its old place.
            placing::place(self.base().get_rid(), self.base().get_global_transform());
        }
        if keep_motion {
            return;
        }
        self.runtime.frozen = Default::default();
        let Motor { state, events, .. } = &mut self.runtime.motor;
        rules::teleport(state, top_down, &mut |event| events.push_back(event));
        for mut node in self.runtime.moves.all.iter().filter_map(|node| node.get()) {
            node.bind_mut().press.age = None;
        }
        self.write_velocity();
        self.settle_own_move(Move::END_CANCELLED);
        self.end_alongside_if(Move::END_CANCELLED, |_| true);
        self.finish_command();
    }

    /// Ignores input for `seconds`, or until an earlier lock ends if that is later.
    #[func]
    fn lock_controls(&mut self, seconds: f32) {
        if self.accepts("lock_controls(): seconds", seconds) {
            self.runtime.motor.state.lock_controls(seconds);
        }
    }

    /// Ends a lock from `lock_controls()` or `launch()`.
    #[func]
    fn unlock_controls(&mut self) {
        if self.state().is_locked() {
            self.disown_presses();
        }
        self.runtime.motor.state.unlock_controls();
    }

    /// Hit-stop for this character alone: it and its animation stand still for `seconds`, and then go
    /// on as they were. A button that is pressed meanwhile acts afterwards. What it stands on or holds
    /// still carries it, its timers wait, and `before_move` and `after_move` do not fire. A shorter stop
    /// does not cut a longer one short, and `teleport()` ends it.
    #[func]
    fn freeze_motion_for(&mut self, seconds: f32) {
        if self.accepts("freeze_motion_for(): seconds", seconds) {
            self.runtime.motor.state.freeze(seconds);
        }
    }

    /// Multiplies tuning by name until `remove_modifier(id)`: `{"speed": 1.5, "jump_height": 2}`.
    /// Modifiers stack, the same `id` replaces, and the properties themselves never change. A key
    /// is `jump_height` or any stored float property of this class. With a `duration`, it ends by itself
    /// after that many seconds of the character's ticks. The time left is a part of `snapshot`.
    #[func]
    fn add_modifier(
        &mut self,
        id: GString,
        multipliers: AnyDictionary,
        #[opt(default = 0.0)] duration: f32,
    ) {
        if !self.accepts("add_modifier(): duration", duration) {
            return;
        }
        let factor = |value: Variant| match value.get_type() {
            VariantType::INT | VariantType::FLOAT => value.try_to_relaxed().unwrap_or(f32::NAN),
            _ => f32::NAN,
        };
        let factors = multipliers
            .iter_shared()
            .map(|(key, value)| (key.to_string(), factor(value)))
            .collect();
        if let Err(error) = self.modifiers_mut().insert_timed(id.to_string(), factors, duration) {
            // Each new id would make this a new message.
            let which = if matches!(error, ModifierError::TooMany | ModifierError::TooManyTimed) {
                "A modifier".into()
            } else {
                format!("The modifier \"{id}\"")
            };
            self.complain("add_modifier", format!("{which} was not added: {error}"));
        }
    }

    /// Removes the modifier `id`, if there is one.
    #[func]
    fn remove_modifier(&mut self, id: GString) {
        self.modifiers_mut().remove(&id.to_string());
    }

    /// Call this after writing an old `snapshot` that play starts afresh from, as in a new round.
    /// The steps that follow then do not count as repeats, so `resimulating` is false.
    #[func]
    fn forget_later_ticks(&mut self) {
        let tick = self.state().tick();
        self.runtime.timeline.end_at(tick);
        self.resimulating = false;
    }

    /// Runs one tick of `delta` seconds. With `auto_step` off, call it as often as you like,
    /// inside or outside the physics frame.
    #[func]
    fn step(&mut self, delta: f32) {
        if is_editor_hint() || !self.accepts("step(): delta", delta) || delta == 0.0 {
            return;
        }
        let mut body = self.base().clone();
        let clock = Clock::for_step(&body, delta);
        let refusal = if !is_main_thread() {
            "only the main thread can move a body. Call it from there"
        } else if self.runtime.ticking {
            "it was called from one of this node's signals or moves. Call it after the tick"
        } else if !self.is_in_space() {
            "the node is outside the scene tree, or disabled. Add it first"
        } else if delta < SHORTEST_TICK {
            "its delta is under a microsecond. Pass the tick's length in seconds"
        } else if !clock.is_running() {
            "the engine cannot move a body before its first frame or at a time_scale of 0. Call it once time runs"
        } else {
            return self.tick(&mut body, clock);
        };
        self.complain("step", format!("step() did nothing, because {refusal}."));
    }
}

impl RustPlatformer {
    /// Whether the body can be moved and queried.
    pub fn is_in_space(&self) -> bool {
        is_main_thread() && physics_server().body_get_space(self.base().get_rid()).is_valid()
    }

    pub fn find_zone(&mut self, mark: &Mark, point: Option<Vector2>) -> Option<Gd<Node>> {
        self.look(|probe, _| probe.zone(mark, point))?
    }

    pub fn point_in_body(&mut self, place: Vector2) -> Option<Vector2> {
        self.look(|probe, _| probe.region().point_at(place))
    }

    pub fn is_beside_wall(&mut self, side: Side) -> bool {
        self.look(|probe, _| probe.wall_within(side, 1.0)).unwrap_or(false)
    }

    pub fn has_buffered_jump(&self) -> bool {
        self.state().has_buffered_jump(&self.tuning())
    }

    pub fn spend_jump_press(&mut self) {
        self.runtime.motor.state.spend_jump_press();
    }

    /// None where there is no level to ask about.
    pub(super) fn look<T>(&mut self, ask: impl FnOnce(&Probe, &mut State) -> T) -> Option<T> {
        let mut body = self.base().clone();
        self.follow_up_direction(&mut body);
        self.is_in_space().then(|| probe::look(&mut self.runtime.motor, &body, ask))?
    }

    pub(super) fn accepts(&mut self, name: &'static str, value: f32) -> bool {
        check_amount(name, value).map_err(|message| self.complain(name, message)).is_ok()
    }

    pub(super) fn finish_command(&mut self) {
        self.write_velocity();
        self.settle_own_move(Move::END_INTERRUPTED);
        self.emit_events();
    }

    /// The tuning, the velocity, and gravity's unscaled pull.
    fn before_throw(&mut self) -> (Tuning, Vec2, f32) {
        let mut body = self.base().clone();
        self.follow_up_direction(&mut body);
        let motor = &self.runtime.motor;
        let pull = match self.is_in_space() {
            true => -motor.local_gravity(&body, true).y,
            false if self.own_gravity_enabled => project_gravity().length(),
            false => -motor.frame.to_local(project_gravity()).y,
        };
        (self.checked_tuning(), self.checked_velocity(&body), pull)
    }
}

fn launch_kind(interruptible: bool) -> Launch {
    if interruptible { Launch::Interruptible } else { Launch::Protected }
}
