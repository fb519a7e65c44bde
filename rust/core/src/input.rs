//! What the player holds, and what the rules make of it.

use std::ops::{Index, IndexMut};

use glam::Vec2;

use crate::data::input::Memory;
use crate::numbers::count_down;
use crate::side::Side;
use crate::state::State;
use crate::tuning::Tuning;

/// A stick must lean this far to count as up, down, or toward a wall.
pub(crate) const LEAN: f32 = 0.5;
/// What a lean has started goes on down to this, so that a stick that trembles does not stop it.
const KEPT_LEAN: f32 = 0.4;

/// What a button is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Jump,
    Dash,
    Run,
}

impl Action {
    pub const ALL: [Self; 3] = [Self::Jump, Self::Dash, Self::Run];

    fn bit(self) -> u8 {
        1 << self as u8
    }

    /// Whether a move that is on reads it.
    pub fn is_used(self, tuning: &Tuning, top_down: bool) -> bool {
        match self {
            Self::Jump => !top_down,
            Self::Dash => tuning.dash.dash_enabled,
            Self::Run => tuning.run.run_button_speed > 0.0,
        }
    }
}

/// One value for each button.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Buttons<T>([T; Action::ALL.len()]);

impl<T> Buttons<T> {
    pub fn from_fn(value: impl FnMut(Action) -> T) -> Self {
        Self(Action::ALL.map(value))
    }
}

impl<T> Index<Action> for Buttons<T> {
    type Output = T;

    fn index(&self, action: Action) -> &T {
        &self.0[action as usize]
    }
}

impl<T> IndexMut<Action> for Buttons<T> {
    fn index_mut(&mut self, action: Action) -> &mut T {
        &mut self.0[action as usize]
    }
}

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

    /// This, with a press in `missed` that no tick has seen.
    pub fn after(self, missed: Self) -> Self {
        match missed {
            Self::Pressed | Self::Tapped if self.is_down() => Self::Pressed,
            Self::Pressed | Self::Tapped => Self::Tapped,
            _ => self,
        }
    }

    pub fn is_press(self, was_down: bool) -> bool {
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
    pub buttons: Buttons<Button>,
    /// Nothing acts, but buttons are still followed, so that one held throughout is no new press.
    pub ignored: bool,
}

impl Input {
    pub fn with(mut self, action: Action, button: impl Into<Button>) -> Self {
        self.buttons[action] = button.into();
        self
    }

    pub fn is_idle(&self) -> bool {
        self.movement == Vec2::ZERO && self.buttons == Buttons::default()
    }
}

/// The input of one tick, with edges found and locks applied.
#[derive(Clone, Copy, Debug, Default)]
pub struct Intent {
    pub movement: Vec2,
    pub held: Buttons<bool>,
    pub pressed: Buttons<bool>,
    pub blocked: bool,
    pub(crate) jump_pressed_while_locked: bool,
}

impl Intent {
    pub(crate) fn read(state: &mut State, input: Input, exact_arcs: bool, delta: f32) -> Self {
        let memory = &mut state.input;
        let presses = follow_buttons(memory, input) | std::mem::take(&mut memory.kept);
        let mut pressed = Buttons::from_fn(|action| presses & action.bit() != 0);
        let mut held = Buttons::from_fn(|action| input.buttons[action].is_down());

        let queued = std::mem::take(&mut state.jump.tap_queued);
        pressed[Action::Jump] |= queued;
        // A tap lasts one tick, as it does when replayed from a recording of what was held. The
        // classic controller cuts it at once.
        held[Action::Jump] = match input.buttons[Action::Jump] {
            Button::Tapped => exact_arcs,
            button => button.is_down() || queued,
        };

        let blocked = input.ignored || memory.lock > 0.0;
        count_down(&mut memory.lock, delta);
        if blocked {
            let jump_pressed_while_locked = pressed[Action::Jump] && !input.ignored;
            return Self { blocked, jump_pressed_while_locked, ..Self::default() };
        }
        let movement = input.movement.clamp(Vec2::NEG_ONE, Vec2::ONE);
        Self { movement, held, pressed, ..Self::default() }
    }

    /// Counts a hit-stop down. The first tick after it gets the presses that were made meanwhile.
    pub(crate) fn keep_for_later(state: &mut State, input: Input, delta: f32) {
        let memory = &mut state.input;
        let presses = follow_buttons(memory, input);
        memory.kept |= if input.ignored { 0 } else { presses };
        count_down(&mut memory.frozen, delta);
    }

    pub(crate) fn up(&self) -> bool {
        self.movement.y >= LEAN
    }

    pub(crate) fn down(&self) -> bool {
        self.movement.y <= -LEAN
    }

    pub(crate) fn keeps_to(&self, way: Vec2) -> bool {
        self.movement.dot(way) >= KEPT_LEAN
    }

    pub(crate) fn toward(&self, side: Side) -> bool {
        self.movement.x * side.sign() >= LEAN
    }
}

/// Remembers which buttons are down, and returns a bit for each that has just been pressed.
fn follow_buttons(memory: &mut Memory, input: Input) -> u8 {
    let bits = |applies: &dyn Fn(Action) -> bool| {
        Action::ALL.into_iter().filter(|&action| applies(action)).map(Action::bit).sum()
    };
    let presses = bits(&|action| input.buttons[action].is_press(memory.down & action.bit() != 0));
    memory.down = bits(&|action| input.buttons[action].is_down());
    presses
}
