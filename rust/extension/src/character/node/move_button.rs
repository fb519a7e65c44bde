//! A move's button, and its buffered press.

use godot::prelude::*;
use rust_platformer_core::{Action, Button, Intent};

use super::RustPlatformerMove;
use crate::character::input::Moment;
use crate::character::input::bindings::{Binding, advice_on_missing};
use crate::support::complaints::describe;

/// Covers the rounding in a sum of tick lengths.
const TIME_SLACK: f32 = 1e-4;

impl RustPlatformerMove {
    /// The character's own button that the move uses, if it uses one.
    pub fn shared_button(&mut self) -> Option<Action> {
        if self.press.shared.1.transient_ord() != self.action.transient_ord() {
            let is_named = |&action: &Action| self.action == Binding::Button(action).default_name();
            self.press.shared = (Action::ALL.into_iter().find(is_named), self.action.clone());
        }
        self.press.shared.0
    }

    pub fn has_own_button(&mut self) -> bool {
        self.shared_button().is_none()
            && self.action.transient_ord() != StringName::default().transient_ord()
    }

    /// `devices` is None under manual input.
    pub fn read_button(&mut self, devices: Option<(&StringName, Moment, bool)>) {
        if !self.has_own_button() {
            self.press.button = Button::Up;
            return;
        }
        let Some((suffix, moment, resumed)) = devices else {
            self.press.button = self.input_held.into();
            return;
        };
        let node = self.base().clone();
        let button = self.press.reader.read_button(&node, (&self.action, suffix), moment, resumed);
        if let Some(missing) = self.press.reader.report_missing(|| self.enabled) {
            godot_warn!("{}: {}", describe(&node), advice_on_missing(&[missing]));
        }
        self.input_held = button.is_down();
        self.press.button = button.after(self.press.button);
    }

    pub fn follow_button(&mut self, intent: &Intent, delta: f32) {
        let button = std::mem::take(&mut self.press.button);
        let (pressed, held) = match self.shared_button() {
            Some(action) => (intent.pressed[action], intent.held[action]),
            None => (button.is_press(self.press.was_down), button.is_down()),
        };
        let press = &mut self.press;
        press.was_asked_about.set(false);
        press.was_down = button.is_down();
        press.is_held = held && !intent.blocked;
        press.steering = Vector2::new(intent.movement.x, 0.0 - intent.movement.y);
        let waiting = (press.age.map(|age| age + delta))
            .filter(|&age| age <= self.press_buffer_time + TIME_SLACK);
        press.age =
            pressed.then_some(0.0).or(waiting).filter(|_| !intent.blocked && !press.shares_jump());
    }
}
