//! From the node's properties to the core's tuning.

use rust_platformer_core::{DashDirections, DropInput, Easing, Tuning};

use super::RustPlatformer;
use crate::actions::Names;
use crate::motor::project_gravity;

const EASINGS: [Easing; 3] = [Easing::Linear, Easing::Exponential, Easing::Instant];
const DROP_INPUTS: [DropInput; 3] = [DropInput::DownAndJump, DropInput::Down, DropInput::None];
const DASH_DIRECTIONS: [DashDirections; 2] = [DashDirections::Sideways, DashDirections::EightWay];

impl RustPlatformer {
    /// The properties as they stand, bad numbers included.
    pub(super) fn raw_tuning(&self) -> Tuning {
        Tuning {
            speed: self.speed,
            acceleration: self.acceleration,
            friction: self.friction,
            turn_multiplier: self.turn_multiplier,
            air_control: self.air_control,
            jump_velocity: self.jump_velocity,
            jump_cut: self.jump_cut,
            coyote_time: self.coyote_time,
            jump_buffer_time: self.jump_buffer_time,
            gravity_scale: self.gravity_scale,
            fall_multiplier: self.fall_multiplier,
            max_fall_speed: self.max_fall_speed,
            apex_gravity_multiplier: self.apex_gravity_multiplier,
            fast_fall_multiplier: self.fast_fall_multiplier,
            corner_correction: self.corner_correction,
            step_height: self.step_height,
            wall_slide_speed: self.wall_slide_speed,
            wall_jump_push: self.wall_jump_push,
            wall_jump_reach: self.wall_jump_reach,
            wall_coyote_time: self.wall_coyote_time,
            wall_jump_lock_time: self.wall_jump_lock_time,
            dash_distance: self.dash_distance,
            dash_duration: self.dash_duration,
            dash_cooldown: self.dash_cooldown,
            crouch_height: self.crouch_height,
            crouch_speed: self.crouch_speed,
            climb_speed: self.climb_speed,
            ledge_climb_time: self.ledge_climb_time,
            push_force: self.push_force,
            face_motion_speed: self.face_motion_speed,
            max_air_jumps: count(self.max_air_jumps),
            max_air_dashes: count(self.max_air_dashes),
            easing: choice(&EASINGS, self.easing),
            drop_through_input: choice(&DROP_INPUTS, self.drop_through_input),
            dash_directions: choice(&DASH_DIRECTIONS, self.dash_directions),
            exact_arcs: self.exact_arcs,
            wall_slide_enabled: self.wall_slide_enabled,
            wall_jump_enabled: self.wall_jump_enabled,
            dash_enabled: self.dash_enabled,
            crouch_enabled: self.crouch_enabled,
            climb_enabled: self.climb_enabled,
            ledge_grab_enabled: self.ledge_grab_enabled,
            face_motion_enabled: self.face_motion_enabled,
        }
    }

    /// What a tick would use: made safe, and with the modifiers applied.
    pub fn tuning(&self) -> Tuning {
        self.runtime.modifiers.apply(self.raw_tuning().sanitised(|_| {}))
    }

    /// As `tuning`, and reports bad values. Checking on every tick is cheaper than keeping a copy.
    pub(super) fn checked_tuning(&mut self) -> Tuning {
        let mut tuning = self.raw_tuning();
        if !tuning.is_sound() {
            tuning = tuning.sanitised(|bad| self.complain(bad.name, bad.to_string()));
        }
        for (name, value, most) in self.whole_numbers() {
            if !(0..=most).contains(&value) {
                self.complain(
                    name,
                    format!("{name} is {value}. Set it to a whole number from 0 to {most}."),
                );
            }
        }
        if self.runtime.modifiers.is_empty() {
            tuning
        } else {
            self.runtime.modifiers.apply(tuning)
        }
    }

    /// Each integer property, with its largest valid value.
    fn whole_numbers(&self) -> [(&'static str, i32, i32); 6] {
        [
            ("max_air_jumps", self.max_air_jumps, u8::MAX.into()),
            ("max_air_dashes", self.max_air_dashes, u8::MAX.into()),
            ("easing", self.easing, Self::EASING_INSTANT),
            ("drop_through_input", self.drop_through_input, Self::DROP_NONE),
            ("dash_directions", self.dash_directions, Self::DASH_EIGHT_WAY),
            ("input_source", self.input_source, Self::INPUT_MANUAL),
        ]
    }

    pub(super) fn action_names(&self) -> Names<'_> {
        [
            &self.action_left,
            &self.action_right,
            &self.action_jump,
            &self.action_down,
            &self.action_up,
            &self.action_dash,
            &self.action_suffix,
        ]
    }

    /// Rewrites the stored properties so that a jump rises `height` in `time`, or under today's gravity.
    pub(super) fn shape_jump(&mut self, height: f32, time: Option<f32>) {
        let mut tuning = self.raw_tuning().sanitised(|_| {});
        let gravity = project_gravity().length();
        if let Some(time) = time {
            tuning.gravity_scale = tidy(2.0 * height / (time * time * gravity), 1e5);
        }
        if !(gravity * tuning.gravity_scale).is_normal() {
            let message = "jump_height and time_to_apex need gravity and a jump. Make the project's gravity, gravity_scale \
                           and jump_velocity non-zero first, or set jump_velocity alone.";
            return self.complain("jump shape", message.into());
        }
        self.gravity_scale = tuning.gravity_scale;
        self.jump_velocity = -tidy(tuning.speed_to_reach(height, gravity), 1e3);
    }
}

/// Rounds, so that going back to a default height gives exactly the default velocity.
fn tidy(value: f32, steps: f64) -> f32 {
    ((f64::from(value) * steps).round() / steps) as f32
}

pub fn count(value: i32) -> u8 {
    value.clamp(0, u8::MAX.into()) as u8
}

/// The first option is every default.
fn choice<T: Copy>(options: &[T], index: i32) -> T {
    *options.get(index as usize).unwrap_or(&options[0])
}
