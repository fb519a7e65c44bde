//! Which actions a character reads, and what it says when the Input Map lacks one.

use godot::prelude::*;
use rust_platformer_core::{Action, DashDirections, DropInput, Tuning};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Binding {
    Left,
    Right,
    Down,
    Up,
    Button(Action),
}

/// Each binding, its default name, and Godot's own action that is used while that one is missing.
pub const BINDINGS: [(Binding, &str, &str); 7] = [
    (Binding::Left, "move_left", "ui_left"),
    (Binding::Right, "move_right", "ui_right"),
    (Binding::Button(Action::Jump), "jump", "ui_accept"),
    (Binding::Down, "move_down", "ui_down"),
    (Binding::Up, "move_up", "ui_up"),
    (Binding::Button(Action::Dash), "dash", ""),
    (Binding::Button(Action::Run), "run", ""),
];

/// A character's action names.
#[derive(Clone, Copy)]
pub struct Names<'a> {
    /// In the order of `BINDINGS`.
    pub actions: [&'a StringName; BINDINGS.len()],
    pub suffix: &'a StringName,
}

impl Binding {
    pub fn default_name(self) -> &'static str {
        BINDINGS[self.index()].1
    }

    pub fn index(self) -> usize {
        BINDINGS.iter().position(|row| row.0 == self).unwrap_or_default()
    }

    /// Whether the moves that are on cannot do without it.
    pub fn is_demanded(self, name: &StringName, tuning: &Tuning, top_down: bool) -> bool {
        let eight_way =
            tuning.dash.dash_enabled && tuning.dash.dash_directions == DashDirections::EightWay;
        let up =
            top_down || eight_way || tuning.climb.climb_enabled || tuning.ledge.ledge_grab_enabled;
        let is_used = match self {
            Self::Left | Self::Right => true,
            Self::Up => up,
            // Dropping through is on by default, so it demands only an action that was renamed.
            Self::Down => {
                up || tuning.crouch.crouch_enabled
                    || tuning.fall.fast_fall_multiplier != 1.0
                    || (tuning.drop.drop_through_input != DropInput::None
                        && *name != self.default_name())
            }
            Self::Button(action) => action.is_used(tuning, top_down),
        };
        is_used && !name.is_empty()
    }
}

impl Names<'_> {
    /// The full names of the actions that the character cannot do without.
    pub fn demanded(self, tuning: &Tuning, top_down: bool) -> Vec<String> {
        (BINDINGS.iter().zip(self.actions))
            .filter(|(row, name)| row.0.is_demanded(name, tuning, top_down))
            .map(|(_, name)| format!("{name}{}", self.suffix))
            .collect()
    }
}

pub fn stand_in_for(name: &str) -> Option<&'static str> {
    BINDINGS.iter().find(|row| row.1 == name && !row.2.is_empty()).map(|row| row.2)
}

pub fn advice_on_missing(missing: &[String]) -> String {
    let stand_ins: Vec<_> = missing.iter().filter_map(|name| stand_in_for(name)).collect();
    let meanwhile = if stand_ins.is_empty() {
        String::new()
    } else {
        format!(" Until then it uses {}.", stand_ins.join(", "))
    };
    format!(
        "The Input Map has no action named \"{}\". Add what is missing in Project > Project Settings > Input Map, \
         or change the names in this node's Input group.{meanwhile}",
        missing.join("\", \"")
    )
}
