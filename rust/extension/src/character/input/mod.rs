//! Reading the Input Map for one character.

mod action;
pub mod bindings;
mod stick;
mod typing;

use std::rc::Rc;

use godot::prelude::*;
use rust_platformer_core::{Action, Button, Buttons, Input, Tuning};

use crate::support::complaints::describe;
pub use action::Moment;
use action::{Reading, SharedAction};
use bindings::{BINDINGS, Binding, Names, advice_on_missing};
pub use stick::at_full_lean;

/// One action, as one character sees it.
#[derive(Default)]
pub struct ActionReader {
    action: Option<Rc<SharedAction>>,
    /// With the physics frame that it was read in.
    last: Option<(u64, Reading)>,
    is_typed: bool,
    /// The press that the next reading finds was meant for something else.
    is_disowned: bool,
}

impl ActionReader {
    /// Nothing, while the action comes from keys that a text field takes.
    #[inline]
    fn read(
        &mut self,
        node: &Node,
        name: &StringName,
        suffix: &StringName,
        moment: Moment,
    ) -> Reading {
        let action = SharedAction::in_slot(&mut self.action, name, suffix);
        let reading = action.read(moment);
        let last = self.last.replace((moment.physics_frame, reading));
        // Focus matters only when an action changes, which spares most ticks the look-up.
        let is_active = reading.raw_strength > 0.0 || reading.just_pressed;
        if !is_active {
            self.is_typed = false;
        } else if self.is_typed || last.is_none_or(|(_, last)| last != reading) {
            self.is_typed =
                typing::has_text_focus(node) && typing::comes_from_keyboard(action, reading);
        }
        if self.is_typed { Reading::default() } else { reading }
    }

    /// `resumed` says that a pause has just ended, by a key that is not meant for the character.
    #[inline]
    pub fn read_button(
        &mut self,
        node: &Node,
        (name, suffix): (&StringName, &StringName),
        moment: Moment,
        resumed: bool,
    ) -> Button {
        // A reader that is new, as after a change of scene, takes a key that is down as held.
        let was_pressed = (self.last.filter(|(frame, _)| frame + 1 >= moment.physics_frame))
            .map(|(_, last)| last.pressed);
        let Reading { pressed, just_pressed, just_released, .. } =
            self.read(node, name, suffix, moment);
        if std::mem::take(&mut self.is_disowned) || resumed || self.is_typed {
            let is_down = self.last.is_some_and(|(_, reading)| reading.pressed);
            return if is_down { Button::Stale } else { Button::Up };
        }
        if !moment.every_frame {
            return Button::from(pressed || just_pressed);
        }
        // The engine dates an edge made during a physics frame to the next one. Both edges follow
        // its dating, or an action that a script presses would count twice.
        match (pressed, just_pressed) {
            (true, true) => Button::Pressed,
            (false, true) => Button::Tapped,
            (true, false) if was_pressed != Some(false) => Button::Stale,
            (false, false) if was_pressed == Some(true) && !just_released => Button::Stale,
            _ => Button::Up,
        }
    }

    pub fn disown_press(&mut self) {
        self.is_disowned = self.action.as_ref().is_some_and(|action| action.is_active_now());
    }

    /// The action's name, the first time that anything finds it missing while `is_demanded`.
    pub fn report_missing(&self, is_demanded: impl FnOnce() -> bool) -> Option<String> {
        let action = self.action.as_ref().filter(|action| action.is_newly_missing())?;
        is_demanded().then(|| action.mark_reported())
    }
}

#[derive(Default)]
pub struct InputReader {
    actions: [ActionReader; BINDINGS.len()],
}

impl InputReader {
    pub fn disown_presses(&mut self) {
        self.actions.iter_mut().for_each(ActionReader::disown_press);
    }

    pub fn read(
        &mut self,
        node: &Node,
        names: Names,
        (tuning, top_down, used): (&Tuning, bool, Buttons<bool>),
        moment: Moment,
        resumed: bool,
    ) -> Input {
        let mut directions =
            [Binding::Left, Binding::Right, Binding::Down, Binding::Up].map(|binding| {
                let index = binding.index();
                self.actions[index].read(node, names.actions[index], names.suffix, moment)
            });
        // Up is only reported while no move uses it, and must not cancel down.
        let up_name = names.actions[Binding::Up.index()];
        if directions[2].strength > 0.0 && !Binding::Up.is_demanded(up_name, tuning, top_down) {
            directions[3].strength = 0.0;
            directions[3].raw_strength = 0.0;
        }
        let buttons = Buttons::from_fn(|action: Action| {
            if !used[action] {
                return Button::Up;
            }
            let index = Binding::Button(action).index();
            self.actions[index].read_button(
                node,
                (names.actions[index], names.suffix),
                moment,
                resumed,
            )
        });
        self.warn_of_missing(node, names, (tuning, top_down, used));
        Input { movement: stick::direction(directions, top_down), buttons, ignored: false }
    }

    fn warn_of_missing(
        &self,
        node: &Node,
        names: Names,
        (tuning, top_down, used): (&Tuning, bool, Buttons<bool>),
    ) {
        let missing: Vec<_> = (self.actions.iter().zip(BINDINGS).zip(names.actions))
            .filter_map(|((reader, (binding, ..)), name)| {
                reader.report_missing(|| match binding {
                    Binding::Button(action) => used[action],
                    direction => direction.is_demanded(name, tuning, top_down),
                })
            })
            .collect();
        if !missing.is_empty() {
            godot_warn!("{}: {}", describe(node), advice_on_missing(&missing));
        }
    }
}
