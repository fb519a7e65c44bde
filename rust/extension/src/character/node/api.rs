//! The node's signals, whose comments are the editor's help, and its properties' accessors. gdext
//! needs both in the class's one main block.

use godot::prelude::*;
use rust_platformer_core::{Side, Snapshot, Values};

// The glob brings the hidden items that gdext generates beside the struct.
use super::*;
use crate::character::motor::memory::Motor;
use crate::character::tuning;

with_all_accessors!(
    #[godot_api]
    impl RustPlatformer {
        /// The gravity on the character, as in PhysicsBody2D. This version also follows
        /// `own_gravity_enabled`, and is right just after a teleport and during a level map's bake.
        #[func(rename = get_gravity)]
        fn gravity_for_scripts(&self) -> Vector2 {
            let body = self.base().clone();
            let around = self.runtime.motor.gravity.ahead_of_engine(&body);
            let around = around.unwrap_or_else(|| body.get_gravity());
            if self.own_gravity_enabled {
                body.get_up_direction() * -around.length()
            } else {
                around
            }
        }

        /// How far the last tick moved the character, as in CharacterBody2D. This version includes
        /// how far a moving floor carried it.
        #[func(rename = get_position_delta)]
        fn position_delta_for_scripts(&self) -> Vector2 {
            let body = self.base().clone();
            self.runtime.motor.whole_move(&body).unwrap_or_else(|| body.get_position_delta())
        }

        /// The character's real velocity, as in CharacterBody2D. This version includes the speed of
        /// a moving floor that carries it.
        #[func(rename = get_real_velocity)]
        fn real_velocity_for_scripts(&self) -> Vector2 {
            let (body, motor) = (self.base().clone(), &self.runtime.motor);
            motor
                .whole_move(&body)
                .map_or_else(|| body.get_real_velocity(), |way| way / motor.last_move.delta)
        }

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

        /// Fires right after `hit_ceiling`, with the node that the head hit. If that is a
        /// TileMapLayer, `cell` is the tile over the middle of the head.
        #[signal]
        pub fn head_bumped(collider: Gd<Node>, cell: Vector2i);

        /// Something pressed the character into something else, with no room between them.
        #[signal]
        pub fn crushed();

        /// With `zones_enabled`, the character came into an Area2D, or a tile of a TileMapLayer, that is
        /// marked `hazard`.
        #[signal]
        pub fn touched_hazard(source: Option<Gd<Node>>);

        /// `launch()`, `launch_to_height()`, a bouncy floor or a spring zone threw the character.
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
        /// add a force of your own.
        #[signal]
        pub fn before_move(delta: f64);

        /// The tick is over.
        #[signal]
        pub fn after_move(delta: f64);

        #[func]
        pub fn get_jump_height(&self) -> f32 {
            tuning::jump_height(&self.runtime.settings.own)
        }

        #[func]
        pub fn set_jump_height(&mut self, pixels: f32) {
            self.reshape(
                "jump_height",
                tuning::with_jump_height(self.runtime.settings.own, pixels),
            );
        }

        #[func]
        pub fn get_time_to_apex(&self) -> f32 {
            tuning::time_to_apex(&self.runtime.settings.own)
        }

        #[func]
        pub fn set_time_to_apex(&mut self, seconds: f32) {
            self.reshape(
                "time_to_apex",
                tuning::with_time_to_apex(self.runtime.settings.own, seconds),
            );
        }

        #[func]
        pub fn set_shared_tuning(&mut self, shared_tuning: Option<Gd<RustPlatformerTuning>>) {
            self.shared_tuning = shared_tuning;
            self.forget_tuning();
        }

        #[func]
        pub fn set_input_source(&mut self, input_source: i32) {
            if !(Self::INPUT_ACTIONS..=Self::INPUT_MANUAL).contains(&input_source) {
                let message = format!(
                    "input_source is {input_source}. Set it to INPUT_ACTIONS or INPUT_MANUAL; actions are read meanwhile."
                );
                self.complain("input_source", message);
            }
            if std::mem::replace(&mut self.input_source, input_source) != input_source {
                self.disown_presses();
            }
        }

        #[func]
        pub fn set_controls_enabled(&mut self, controls_enabled: bool) {
            if !std::mem::replace(&mut self.controls_enabled, controls_enabled) && controls_enabled
            {
                self.disown_presses();
            }
        }

        #[func]
        pub fn get_move_state(&self) -> i32 {
            self.state().move_state() as i32
        }

        #[func]
        pub fn get_current_move(&self) -> Option<Gd<RustPlatformerMove>> {
            self.runtime.moves.current?.get()
        }

        #[func]
        pub fn get_facing(&self) -> i32 {
            self.state().facing() as i32 * self.handedness() as i32
        }

        #[func]
        pub fn set_facing(&mut self, side: i32) {
            let side = Side::of(side as f32 * self.handedness());
            let Motor { state, events, .. } = &mut self.runtime.motor;
            if let Some(side) = side {
                state.face(side, &mut |event| events.push_back(event));
            }
            self.emit_events();
        }

        #[func]
        pub fn get_controls_locked(&self) -> bool {
            self.state().is_locked()
        }

        #[func]
        pub fn get_air_jumps_left(&self) -> i32 {
            self.state().air_jumps_left(&self.tuning()).into()
        }

        #[func]
        pub fn set_air_jumps_left(&mut self, jumps: i32) {
            let tuning = self.tuning();
            self.runtime.motor.state.set_air_jumps_left(&tuning, count(jumps));
        }

        #[func]
        pub fn get_air_dashes_left(&self) -> i32 {
            self.state().air_dashes_left(&self.tuning()).into()
        }

        #[func]
        pub fn set_air_dashes_left(&mut self, dashes: i32) {
            let tuning = self.tuning();
            self.runtime.motor.state.set_air_dashes_left(&tuning, count(dashes));
        }

        #[func]
        pub fn get_snapshot(&mut self) -> PackedByteArray {
            let bytes = self.take_snapshot().encode();
            if bytes.len() > Snapshot::LARGEST {
                let message = format!(
                    "The snapshot is over {} bytes, and cannot be restored. Have its moves remember less.",
                    Snapshot::LARGEST
                );
                self.complain("snapshot size", message);
            }
            bytes.into()
        }

        #[func]
        pub fn set_snapshot(&mut self, bytes: PackedByteArray) {
            match Snapshot::decode(bytes.as_slice()) {
                Ok(snapshot) => self.restore(&snapshot),
                Err(error) => {
                    self.complain("snapshot", format!("Nothing was restored, because {error}"))
                }
            }
        }

        #[func]
        fn _get_linked_undo_properties(
            &self,
            property: GString,
            _value: Variant,
        ) -> PackedStringArray {
            tuning::rewritten_by(&property)
        }
    }
);

// Reading `snapshot` runs the getters of the moves' variables, so it must be able to let go of the node,
// which takes `&mut self`. gdext accepts only a getter that takes `&self`. So it checks the type of a
// stand-in, and registers the real one by its name.
impl __godot_RustPlatformer_Funcs {
    #[expect(non_upper_case_globals, reason = "gdext looks for the getter's own name")]
    pub const snapshot_getter: &str = Self::get_snapshot;
}

impl RustPlatformer {
    pub(super) fn snapshot_getter(&self) -> PackedByteArray {
        unreachable!("the engine calls get_snapshot()")
    }

    fn reshape(&mut self, topic: &'static str, shaped: Result<Values, String>) {
        match shaped {
            Ok(values) => *self.own_values_mut() = values,
            Err(message) => self.complain(topic, message),
        }
    }
}

fn count(value: i32) -> u8 {
    value.clamp(0, u8::MAX.into()) as u8
}
