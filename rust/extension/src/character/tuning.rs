//! The `RustPlatformerTuning` resource.

use godot::prelude::*;
use rust_platformer_core::{Tuning, Values};

use crate::world::gravity::project_gravity;

with_feel_settings! {
    /// How a character feels, as a resource that several can share and a game can swap.
    ///
    /// Put it in a character's `shared_tuning`. Each property here then wins over the character's
    /// own of the same name. Which moves it has, and its input, stay on the character.
    #[derive(GodotClass)]
    #[class(init, tool, base = Resource)]
    pub struct RustPlatformerTuning {
        /// The height of a full jump under the project's gravity. Setting it rewrites
        /// `jump_velocity`; it is not stored itself.
        #[export(range = (0.0, 400.0, 0.1, or_greater, suffix = "px"))]
        #[var(get, set, usage_flags = [EDITOR])]
        jump_height: PhantomVar<f32>,
        /// How long a full jump rises. Setting it rewrites `jump_velocity` and `gravity_scale` and
        /// keeps the height; it is not stored itself.
        #[export(range = (0.0, 2.0, 0.001, or_greater, suffix = "s"))]
        #[var(get, set, usage_flags = [EDITOR])]
        time_to_apex: PhantomVar<f32>,
    } then {
        values: Values,
        /// Counts the edits, so that a character can tell when to read the values again.
        edition: u32,
        base: Base<Resource>,
    }
}

with_feel_accessors!(
    #[godot_api]
    impl RustPlatformerTuning {
        #[func]
        fn get_jump_height(&self) -> f32 {
            jump_height(&self.values)
        }

        #[func]
        fn set_jump_height(&mut self, pixels: f32) {
            self.reshape(with_jump_height(self.values, pixels));
        }

        #[func]
        fn get_time_to_apex(&self) -> f32 {
            time_to_apex(&self.values)
        }

        #[func]
        fn set_time_to_apex(&mut self, seconds: f32) {
            self.reshape(with_time_to_apex(self.values, seconds));
        }

        #[func]
        fn _get_linked_undo_properties(
            &self,
            property: GString,
            _value: Variant,
        ) -> PackedStringArray {
            rewritten_by(&property)
        }
    }
);

impl RustPlatformerTuning {
    pub fn values(&self) -> &Values {
        &self.values
    }

    pub fn edition(&self) -> u32 {
        self.edition
    }

    fn value(&self, index: usize) -> f32 {
        self.values.0[index]
    }

    fn set_value(&mut self, index: usize, number: f32) {
        self.values.0[index] = number;
        self.edition = self.edition.wrapping_add(1);
        self.base_mut().emit_changed();
    }

    fn reshape(&mut self, shaped: Result<Values, String>) {
        match shaped {
            Ok(values) => {
                self.values = values;
                self.set_value(0, values.0[0]);
            }
            Err(message) => godot_error!("RustPlatformerTuning: {message}"),
        }
    }
}

pub fn jump_height(values: &Values) -> f32 {
    values.checked(|_| {}).jump_height(project_gravity().length())
}

pub fn time_to_apex(values: &Values) -> f32 {
    values.checked(|_| {}).time_to_apex(project_gravity().length())
}

pub fn with_jump_height(values: Values, pixels: f32) -> Result<Values, String> {
    crate::support::complaints::check_amount("jump_height", pixels)?;
    with_jump(values, values.checked(|_| {}), pixels)
}

pub fn with_time_to_apex(values: Values, seconds: f32) -> Result<Values, String> {
    if !(seconds > 0.0 && seconds.is_finite()) {
        return Err(format!("time_to_apex is {seconds}, and is ignored. Use a number above 0."));
    }
    let (height, mut tuning) = (jump_height(&values), values.checked(|_| {}));
    let scale = 2.0 * height / (seconds * seconds * project_gravity().length());
    tuning.fall.gravity_scale = tidy(scale, 1e5);
    with_jump(values, tuning, height)
}

/// The Inspector asks for these, so that undo puts back the stored values exactly.
pub fn rewritten_by(property: &GString) -> PackedStringArray {
    let linked = *property == "jump_height" || *property == "time_to_apex";
    REWRITTEN.into_iter().filter(|_| linked).map(GString::from).collect()
}

pub const REWRITTEN: [&str; 2] = ["jump_velocity", "gravity_scale"];

fn with_jump(mut values: Values, tuning: Tuning, height: f32) -> Result<Values, String> {
    let gravity = project_gravity().length();
    if !(gravity * tuning.fall.gravity_scale).is_normal() {
        return Err("jump_height and time_to_apex need gravity and a jump. Make the project's gravity, gravity_scale \
                    and jump_velocity non-zero first, or set jump_velocity alone.".into());
    }
    let numbers = [-tidy(tuning.speed_to_reach(height, gravity), 1e3), tuning.fall.gravity_scale];
    for (name, number) in REWRITTEN.into_iter().zip(numbers) {
        values.get_mut(name).into_iter().for_each(|value| *value = number);
    }
    Ok(values)
}

/// Rounds, so that going back to a default height gives exactly the default velocity.
fn tidy(value: f32, steps: f64) -> f32 {
    ((f64::from(value) * steps).round() / steps) as f32
}
