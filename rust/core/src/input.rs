//! What the player holds, and what the rules make of it.

use glam::Vec2;

use crate::state::{Side, State};

/// A stick must lean this far to count as up, down, or toward a wall.
const LEAN: f32 = 0.5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Button {
    #[default]
    Up,
    /// Down; a press if it was up on the last tick.
    Held,
    /// Down, and a press even if it was down on the last tick.
    Pressed,
    /// Pressed and released again since the last tick.
    Tapped,
    /// Down, but never a press: the key that closed a menu.
    Stale,
}

impl Button {
    pub fn is_down(self) -> bool {
        self != Self::Up
    }

    fn is_press(self, was_down: bool) -> bool {
        matches!(self, Self::Pressed | Self::Tapped) || (self == Self::Held && !was_down)
    }
}

impl From<bool> for Button {
    fn from(held: bool) -> Self {
        if held { Self::Held } else { Self::Up }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Input {
    /// Each axis from -1 to 1; y is up.
    pub movement: Vec2,
    pub jump: Button,
    pub dash: Button,
    /// Nothing acts, but buttons are still followed, so that one held throughout is no new press.
    pub ignored: bool,
}

impl Input {
    pub fn is_idle(&self) -> bool {
        self.movement == Vec2::ZERO && !self.jump.is_down() && !self.dash.is_down()
    }
}

/// The input of one tick, with edges found and locks applied.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Intent {
    pub movement: Vec2,
    pub jump_held: bool,
    pub jump_pressed: bool,
    pub dash_pressed: bool,
    pub blocked: bool,
    pub pressed_while_locked: bool,
}

impl Intent {
    pub fn read(state: &mut State, input: Input, exact_arcs: bool) -> Self {
        let tapped = std::mem::take(&mut state.jump.tap_queued);
        let jump_pressed = tapped || input.jump.is_press(state.jump.was_down);
        let dash_pressed = input.dash.is_press(state.dash.was_down);
        state.jump.was_down = input.jump.is_down();
        state.dash.was_down = input.dash.is_down();
        if input.ignored || state.lock > 0.0 {
            return Self {
                blocked: true,
                pressed_while_locked: jump_pressed && !input.ignored,
                ..Self::default()
            };
        }
        // A tap lasts one tick, as it does when replayed from a recording of what was held. The
        // classic controller cuts it at once.
        let jump_held = match input.jump {
            Button::Tapped => exact_arcs,
            button => button.is_down() || tapped,
        };
        Self {
            movement: input.movement.clamp(Vec2::NEG_ONE, Vec2::ONE),
            jump_held,
            jump_pressed,
            dash_pressed,
            ..Self::default()
        }
    }

    pub fn up(&self) -> bool {
        self.movement.y >= LEAN
    }

    pub fn down(&self) -> bool {
        self.movement.y <= -LEAN
    }

    pub fn toward(&self, side: Side) -> bool {
        self.movement.x * side.sign() >= LEAN
    }
}
