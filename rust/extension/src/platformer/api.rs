//! The node's signals, constants and methods. Their comments are the editor's help.

use godot::classes::PhysicsServer2D;
use godot::init::is_editor_hint;
use godot::prelude::*;
use rust_platformer_core::{self as rules, LARGEST_NUMBER, Snapshot};

// The glob brings the hidden items that gdext generates beside the struct.
use super::settings::count;
use super::*;
use crate::motor::{self, Clock, project_gravity};

#[godot_api]
impl RustPlatformer {
    /// Standing still.
    #[constant]
    pub const STATE_IDLE: i32 = 0;
    /// Moving along the floor, or moving at all in top-down motion.
    #[constant]
    pub const STATE_RUN: i32 = 1;
    /// Rising.
    #[constant]
    pub const STATE_JUMP: i32 = 2;
    /// Falling.
    #[constant]
    pub const STATE_FALL: i32 = 3;
    /// Sliding down a wall.
    #[constant]
    pub const STATE_WALL_SLIDE: i32 = 4;
    /// Dashing.
    #[constant]
    pub const STATE_DASH: i32 = 5;
    /// Crouching on the floor, still or crawling.
    #[constant]
    pub const STATE_CROUCH: i32 = 6;
    /// On a ladder.
    #[constant]
    pub const STATE_CLIMB: i32 = 7;
    /// Hanging from a ledge.
    #[constant]
    pub const STATE_LEDGE_HANG: i32 = 8;
    /// Pulling up onto a ledge.
    #[constant]
    pub const STATE_LEDGE_CLIMB: i32 = 9;

    /// A jump from the floor.
    #[constant]
    pub const JUMP_FLOOR: i32 = 0;
    /// A jump within `coyote_time` of leaving the floor.
    #[constant]
    pub const JUMP_COYOTE: i32 = 1;
    /// One of the `max_air_jumps`.
    #[constant]
    pub const JUMP_AIR: i32 = 2;
    /// A jump off a wall.
    #[constant]
    pub const JUMP_WALL: i32 = 3;
    /// A jump off a ladder or from a ledge.
    #[constant]
    pub const JUMP_CLIMB: i32 = 4;

    /// The press came just after coyote time ended.
    #[constant]
    pub const MISSED_TOO_LATE: i32 = 0;
    /// The press came just before the jump buffer would have kept it.
    #[constant]
    pub const MISSED_TOO_EARLY: i32 = 1;
    /// The press came in mid-air, with no jump left or during a launch.
    #[constant]
    pub const MISSED_IN_AIR: i32 = 2;
    /// The press came while `lock_controls()` or a launch had locked the controls.
    #[constant]
    pub const MISSED_LOCKED: i32 = 3;

    /// Speed changes at a constant rate.
    #[constant]
    pub const EASING_LINEAR: i32 = 0;
    /// The "lerp" feel: speed closes on its target at `acceleration / speed` (or `friction /
    /// speed`) per second.
    #[constant]
    pub const EASING_EXPONENTIAL: i32 = 1;
    /// No ramp, except on ice, with `air_control` below 1, and after a knock.
    #[constant]
    pub const EASING_INSTANT: i32 = 2;

    /// Jump, with down held, drops through.
    #[constant]
    pub const DROP_DOWN_AND_JUMP: i32 = 0;
    /// Down alone drops through.
    #[constant]
    pub const DROP_DOWN: i32 = 1;
    /// Only `drop_through()` drops through.
    #[constant]
    pub const DROP_NONE: i32 = 2;

    /// A dash goes left or right.
    #[constant]
    pub const DASH_SIDEWAYS: i32 = 0;
    /// A dash goes in the nearest of eight directions to the one held.
    #[constant]
    pub const DASH_EIGHT_WAY: i32 = 1;

    /// Input is read from the Input Map.
    #[constant]
    pub const INPUT_ACTIONS: i32 = 0;
    /// A script writes `input_move`, `input_jump` and `input_dash`: for AI, cutscenes, replays and
    /// networks.
    #[constant]
    pub const INPUT_MANUAL: i32 = 1;

    /// A jump started. `kind` is a `JUMP_*` constant.
    #[signal]
    pub fn jumped(kind: i32);

    /// The character reached a floor, closing on it at `impact_speed` px/s. Alternates with
    /// `left_floor`.
    #[signal]
    pub fn landed(impact_speed: f32);

    /// The character left the floor, for any reason.
    #[signal]
    pub fn left_floor();

    /// A ceiling stopped the character on its way up.
    #[signal]
    pub fn hit_ceiling();

    /// `launch()`, `launch_to_height()` or a bouncy floor threw the character.
    #[signal]
    pub fn launched();

    /// The character started to drop through a one-way platform.
    #[signal]
    pub fn dropped_through();

    /// A dash started.
    #[signal]
    pub fn dashed();

    /// `move_state` changed.
    #[signal]
    pub fn state_changed(from: i32, to: i32);

    /// `facing` changed.
    #[signal]
    pub fn facing_changed(facing: i32);

    /// A press of jump did nothing. `reason` is a `MISSED_*` constant, and `by_seconds` is how far
    /// outside its window the press was, or 0. It fires once the press can no longer lead to a
    /// jump.
    #[signal]
    pub fn jump_missed(reason: i32, by_seconds: f32);

    /// `velocity` is set for this tick, and the body is about to move. Change `velocity` here to
    /// add a move of your own.
    #[signal]
    pub fn before_move(delta: f64);

    /// The tick is over.
    #[signal]
    pub fn after_move(delta: f64);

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
        let body = self.base().clone();
        self.is_in_space() && self.runtime.motor.drop_through(&body)
    }

    /// Throws the character at `velocity`, for springs and knockback, and ignores input for
    /// `lock_time` seconds. It ends any move in progress. Neither jump input nor a moving floor
    /// changes the height reached.
    #[func]
    fn launch(&mut self, velocity: Vector2, #[opt(default = 0.0)] lock_time: f32) {
        let mut body = self.base().clone();
        self.follow_up_direction(&mut body);
        let Some(velocity) = self.runtime.motor.bounded(velocity) else {
            return self.complain(
                "launch",
                format!(
                    "launch() was given the velocity {velocity}, and did nothing. Keep it finite."
                ),
            );
        };
        if self.accepts("launch(): lock_time", lock_time) {
            self.runtime.motor.state.lock_controls(lock_time);
        }
        let runtime = &mut self.runtime;
        rules::launch(&mut runtime.motor.state, velocity, &mut |event| {
            runtime.events.push_back(event)
        });
        self.finish_command();
    }

    /// Throws the character up by `pixels` under its present gravity, and keeps its sideways speed.
    #[func]
    fn launch_to_height(&mut self, pixels: f32) {
        if !self.accepts("launch_to_height(): pixels", pixels) {
            return;
        }
        let mut body = self.base().clone();
        self.follow_up_direction(&mut body);
        let (tuning, velocity) = (self.checked_tuning(), self.checked_velocity(&body));
        let gravity = if self.is_in_space() {
            self.runtime.motor.gravity.on(&body, true)
        } else {
            project_gravity()
        };
        let pull = -self.runtime.motor.frame.to_local(gravity).y;
        if pull * tuning.gravity_scale <= 0.0 {
            return self.complain(
                "height",
                "launch_to_height() needs gravity that pulls down. Use launch() here.".into(),
            );
        }
        let runtime = &mut self.runtime;
        rules::launch_to_height(
            &mut runtime.motor.state,
            &tuning,
            velocity,
            pixels,
            pull,
            &mut |event| runtime.events.push_back(event),
        );
        self.finish_command();
    }

    /// Puts the character at `global_position`, at rest. It clears timers, earlier presses, the
    /// move in progress and physics interpolation, and keeps modifiers.
    #[func]
    fn teleport(&mut self, global_position: Vector2) {
        if !global_position.is_finite() {
            return self.complain("teleport", format!("teleport() was given the position {global_position}, and did nothing. Keep it finite."));
        }
        if self.base().is_inside_tree() {
            let transform =
                Transform2D { origin: global_position, ..self.base().get_global_transform() };
            self.base_mut().set_global_transform(transform);
        } else {
            self.base_mut().set_position(global_position);
        }
        if self.is_in_space() {
            motor::forget_contacts(&mut self.base_mut());
            self.base_mut().reset_physics_interpolation();
        }
        let top_down = motor::is_top_down(&self.base());
        let runtime = &mut self.runtime;
        runtime.displaced = true;
        runtime.frozen_presses = [false; 2];
        rules::teleport(&mut runtime.motor.state, top_down, &mut |event| {
            runtime.events.push_back(event)
        });
        self.finish_command();
    }

    /// Ignores input for `seconds`, or until an earlier lock ends if that is later.
    #[func]
    fn lock_controls(&mut self, seconds: f32) {
        if self.accepts("lock_controls(): seconds", seconds) {
            self.runtime.motor.state.lock_controls(seconds);
        }
    }

    /// Multiplies tuning by name until `remove_modifier(id)`: `{"speed": 1.5, "jump_height": 2}`.
    /// Modifiers stack, the same `id` replaces, and the properties themselves never change. A key
    /// is `jump_height` or any stored float property of this class.
    #[func]
    fn add_modifier(&mut self, id: GString, multipliers: AnyDictionary) {
        let factor = |value: Variant| match value.get_type() {
            VariantType::INT | VariantType::FLOAT => value.try_to_relaxed().unwrap_or(f32::NAN),
            _ => f32::NAN,
        };
        let factors = multipliers
            .iter_shared()
            .map(|(key, value)| (key.to_string(), factor(value)))
            .collect();
        match self.runtime.modifiers.insert(id.to_string(), factors) {
            Ok(()) => self.runtime.motor.sleep.wake(),
            Err(error) => self
                .complain("add_modifier", format!("The modifier \"{id}\" was not added: {error}")),
        }
    }

    /// Removes the modifier `id`, if there is one.
    #[func]
    fn remove_modifier(&mut self, id: GString) {
        self.runtime.modifiers.remove(&id.to_string());
        self.runtime.motor.sleep.wake();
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
        let refusal = if self.runtime.ticking {
            "it was called from one of this node's signals. Call it after the tick"
        } else if !self.is_in_space() {
            "the node is outside the scene tree, or disabled. Add it first"
        } else if clock.engine_delta <= 0.0 {
            "the engine cannot move a body before its first frame or at a time_scale of 0. Call it once time runs"
        } else {
            self.runtime.motor.rewindable.set(true);
            return self.tick(&mut body, clock, false);
        };
        self.complain("step", format!("step() did nothing, because {refusal}."));
    }

    #[func]
    pub fn get_jump_height(&self) -> f32 {
        self.raw_tuning().sanitised(|_| {}).jump_height(project_gravity().length())
    }

    #[func]
    pub fn set_jump_height(&mut self, pixels: f32) {
        if self.accepts("jump_height", pixels) {
            self.shape_jump(pixels, None);
        }
    }

    #[func]
    pub fn get_time_to_apex(&self) -> f32 {
        self.raw_tuning().sanitised(|_| {}).time_to_apex(project_gravity().length())
    }

    #[func]
    pub fn set_time_to_apex(&mut self, seconds: f32) {
        if seconds > 0.0 && seconds.is_finite() {
            self.shape_jump(self.get_jump_height(), Some(seconds));
        } else {
            self.complain(
                "time_to_apex",
                format!("time_to_apex is {seconds}, and is ignored. Use a number above 0."),
            );
        }
    }

    #[func]
    pub fn get_move_state(&self) -> i32 {
        self.state().move_state() as i32
    }

    #[func]
    pub fn get_facing(&self) -> i32 {
        self.state().facing() as i32
    }

    #[func]
    pub fn get_air_jumps_left(&self) -> i32 {
        self.state().air_jumps_left(&self.raw_tuning()).into()
    }

    #[func]
    pub fn set_air_jumps_left(&mut self, jumps: i32) {
        let tuning = self.raw_tuning();
        self.runtime.motor.state.set_air_jumps_left(&tuning, count(jumps));
    }

    #[func]
    pub fn get_air_dashes_left(&self) -> i32 {
        self.state().air_dashes_left(&self.raw_tuning()).into()
    }

    #[func]
    pub fn set_air_dashes_left(&mut self, dashes: i32) {
        let tuning = self.raw_tuning();
        self.runtime.motor.state.set_air_dashes_left(&tuning, count(dashes));
    }

    #[func]
    pub fn get_snapshot(&self) -> PackedByteArray {
        self.take_snapshot().encode().into()
    }

    #[func]
    pub fn set_snapshot(&mut self, bytes: PackedByteArray) {
        match Snapshot::decode(bytes.as_slice()) {
            Ok(snapshot) => self.restore(snapshot),
            Err(error) => {
                self.complain("snapshot", format!("Nothing was restored, because {error}"))
            }
        }
    }

    // The Inspector asks for these, so that undo puts back the stored values exactly.
    #[func]
    fn _get_linked_undo_properties(&self, property: GString, _value: Variant) -> PackedStringArray {
        let linked = property == "jump_height" || property == "time_to_apex";
        ["jump_velocity", "gravity_scale"]
            .into_iter()
            .filter(|_| linked)
            .map(GString::from)
            .collect()
    }
}

impl RustPlatformer {
    /// Whether the body can be moved and queried.
    pub(super) fn is_in_space(&self) -> bool {
        PhysicsServer2D::singleton().body_get_space(self.base().get_rid()).is_valid()
    }

    fn accepts(&mut self, name: &'static str, value: f32) -> bool {
        let valid = (0.0..=LARGEST_NUMBER).contains(&value);
        if !valid {
            self.complain(
                name,
                format!(
                    "{name} is {value}, and is ignored. Use a number from 0 to {LARGEST_NUMBER}."
                ),
            );
        }
        valid
    }

    fn finish_command(&mut self) {
        let mut body = self.base().clone();
        self.runtime.motor.write_velocity(&mut body);
        self.emit_events();
    }
}
