//! What a move remembers of its button.

use godot::prelude::*;
use rust_platformer_core::{Action, Button};

use crate::character::input::ActionReader;

#[derive(Default)]
pub struct Press {
    /// Of a press that has not been used.
    pub age: Option<f32>,
    pub was_down: bool,
    pub is_held: bool,
    pub steering: Vector2,
    /// On this tick.
    pub was_asked_about: std::cell::Cell<bool>,
    /// What the device said for this tick, with any press made while time stood still.
    pub button: Button,
    pub reader: ActionReader,
    /// The character's own button that `action` names, and the name that this was worked out from.
    pub shared: (Option<Action>, StringName),
}

impl Press {
    pub fn shares_jump(&self) -> bool {
        self.shared.0 == Some(Action::Jump)
    }
}
