//! Reading the Input Map, which may lack an action, or gain or lose one while the game runs.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use godot::classes::{
    Control, Engine, Input as Devices, InputEventJoypadButton, InputEventJoypadMotion, InputMap,
    LineEdit, TextEdit,
};
use godot::prelude::*;
use rust_platformer_core::{Button, DropInput, Input, Tuning, Vec2};

use crate::complaints::describe;

pub const LEFT: usize = 0;
pub const RIGHT: usize = 1;
pub const JUMP: usize = 2;
pub const DOWN: usize = 3;
pub const UP: usize = 4;
pub const DASH: usize = 5;
pub const DEFAULT_NAMES: [&str; 6] =
    ["move_left", "move_right", "jump", "move_down", "move_up", "dash"];
/// Godot's own actions, used while one with a default name is missing.
const STAND_INS: [&str; 6] = ["ui_left", "ui_right", "ui_accept", "ui_down", "ui_up", ""];

/// The six action names, then the suffix.
pub type Names<'a> = [&'a StringName; 7];

/// Which actions the moves that are on need.
pub fn needed(tuning: &Tuning, top_down: bool) -> [bool; 6] {
    let eight_way = tuning.dash_enabled
        && tuning.dash_directions == rust_platformer_core::DashDirections::EightWay;
    let up = top_down || eight_way || tuning.climb_enabled || tuning.ledge_grab_enabled;
    let down = up || tuning.crouch_enabled || tuning.fast_fall_multiplier != 1.0;
    [true, true, !top_down, down, up, tuning.dash_enabled]
}

/// Dropping through is on by default, so it reads the down action but demands only a renamed one.
pub fn demanded(names: Names, tuning: &Tuning, top_down: bool) -> [bool; 6] {
    let mut demanded = needed(tuning, top_down);
    demanded[DOWN] |=
        tuning.drop_through_input != DropInput::None && *names[DOWN] != DEFAULT_NAMES[DOWN];
    std::array::from_fn(|slot| demanded[slot] && !names[slot].is_empty())
}

pub fn full_name(names: Names, slot: usize) -> String {
    format!("{}{}", names[slot], names[6])
}

pub fn advice_on_missing(missing: &[String]) -> String {
    let stand_ins: Vec<_> = (DEFAULT_NAMES.iter().zip(STAND_INS))
        .filter(|(name, stand_in)| {
            !stand_in.is_empty() && missing.iter().any(|missing| missing == *name)
        })
        .map(|(_, stand_in)| stand_in)
        .collect();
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

/// What the devices say of one action.
#[derive(Clone, Copy, Default)]
struct Reading {
    strength: f32,
    pressed: bool,
    just_pressed: bool,
    just_released: bool,
}

impl Reading {
    fn of(action: &StringName, is_button: bool) -> Self {
        let devices = Devices::singleton();
        if !is_button {
            return Self { strength: devices.get_action_strength(action), ..Self::default() };
        }
        Self {
            strength: 0.0,
            pressed: devices.is_action_pressed(action),
            just_pressed: devices.is_action_just_pressed(action),
            just_released: devices.is_action_just_released(action),
        }
    }
}

/// Shared by all characters with the same names, so a crowd asks the engine and warns only once.
struct ActionSet {
    names: [StringName; 7],
    /// For each slot, the name with its suffix and the stand-in.
    candidates: [[Option<StringName>; 2]; 6],
    /// For each slot, the candidate that the Input Map has.
    found: Cell<[Option<u8>; 6]>,
    readings: Cell<[Option<Reading>; 6]>,
    checked_on_frame: Cell<Option<u64>>,
    warned: Cell<[bool; 6]>,
}

thread_local! {
    static SETS: RefCell<Vec<Weak<ActionSet>>> = const { RefCell::new(Vec::new()) };
}

impl ActionSet {
    fn shared(names: Names) -> Rc<Self> {
        SETS.with_borrow_mut(|sets| {
            sets.retain(|set| set.strong_count() > 0);
            sets.iter().filter_map(Weak::upgrade).find(|set| set.has_names(names)).unwrap_or_else(
                || {
                    let set = Rc::new(Self::new(names));
                    sets.push(Rc::downgrade(&set));
                    set
                },
            )
        })
    }

    fn new(names: Names) -> Self {
        let candidates = std::array::from_fn(|slot| {
            let name = full_name(names, slot);
            let has_stand_in = name == DEFAULT_NAMES[slot] && !STAND_INS[slot].is_empty();
            [
                (!names[slot].is_empty()).then(|| StringName::from(&name)),
                has_stand_in.then(|| STAND_INS[slot].into()),
            ]
        });
        Self {
            names: names.map(StringName::clone),
            candidates,
            found: Cell::default(),
            readings: Cell::default(),
            checked_on_frame: Cell::default(),
            warned: Cell::default(),
        }
    }

    fn has_names(&self, names: Names) -> bool {
        // Compares addresses, where `==` would call the engine.
        self.names
            .iter()
            .zip(names)
            .all(|(own, other)| own.transient_ord() == other.transient_ord())
    }

    fn check_map(&self) {
        let map = InputMap::singleton();
        let exists =
            |name: &Option<StringName>| name.as_ref().is_some_and(|name| map.has_action(name));
        self.found.set(
            self.candidates
                .each_ref()
                .map(|pair| pair.iter().position(exists).map(|index| index as u8)),
        );
    }

    fn read(&self, slot: usize) -> Reading {
        let cached = &self.readings.as_array_of_cells()[slot];
        let fresh = || {
            self.action(slot).map_or_else(Reading::default, |action| {
                Reading::of(action, slot == JUMP || slot == DASH)
            })
        };
        let reading = cached.get().unwrap_or_else(fresh);
        cached.set(Some(reading));
        reading
    }

    fn action(&self, slot: usize) -> Option<&StringName> {
        self.candidates[slot][usize::from(self.found.get()[slot]?)].as_ref()
    }

    fn warn_of_missing(&self, node: &Node, needed: [bool; 6], tuning: &Tuning, top_down: bool) {
        let (found, mut warned) = (self.found.get(), self.warned.get());
        let is_news = |slot: usize| {
            found[slot] != Some(0) && !warned[slot] && self.candidates[slot][0].is_some()
        };
        if !(0..6).any(|slot| needed[slot] && is_news(slot)) {
            return;
        }
        let names = self.names.each_ref();
        let demanded = demanded(names, tuning, top_down);
        let missing: Vec<_> = (0..6).filter(|&slot| demanded[slot] && is_news(slot)).collect();
        if !missing.is_empty() {
            missing.iter().for_each(|&slot| warned[slot] = true);
            self.warned.set(warned);
            let missing: Vec<_> = missing.into_iter().map(|slot| full_name(names, slot)).collect();
            godot_warn!("{}: {}", describe(node), advice_on_missing(&missing));
        }
    }
}

#[derive(Default)]
pub struct ActionReader {
    set: Option<Rc<ActionSet>>,
    /// What the devices said on the last tick, for jump and dash.
    was_pressed: [bool; 2],
    last: Input,
    typing: bool,
    resumed: bool,
}

impl ActionReader {
    /// The key that ended a pause is not meant for the character.
    pub fn resume(&mut self) {
        self.resumed = true;
    }

    /// `every_frame` says that this is called once in each physics frame, as the engine's own
    /// record of presses assumes.
    pub fn read(
        &mut self,
        node: &Node,
        names: Names,
        tuning: &Tuning,
        top_down: bool,
        every_frame: bool,
    ) -> Input {
        self.set.take_if(|set| !set.has_names(names));
        let set = &**self.set.get_or_insert_with(|| ActionSet::shared(names));
        let frame = Some(Engine::singleton().get_physics_frames());
        if set.checked_on_frame.replace(frame) != frame || !every_frame {
            set.check_map();
            set.readings.take();
        }
        let mut needed = needed(tuning, top_down);
        needed[DOWN] |= tuning.drop_through_input != DropInput::None;
        set.warn_of_missing(node, needed, tuning, top_down);

        let read = |slot: usize| if needed[slot] { set.read(slot) } else { Reading::default() };
        let mut strengths = std::array::from_fn(|slot| read(slot).strength);
        let mut buttons = [(JUMP, 0), (DASH, 1)]
            .map(|(slot, index)| button(read(slot), &mut self.was_pressed[index], every_frame));
        let gather = |strengths: [f32; 6], [jump, dash]: [Button; 2]| Input {
            movement: Vec2::new(
                strengths[RIGHT] - strengths[LEFT],
                strengths[UP] - strengths[DOWN],
            ),
            jump,
            dash,
            ignored: false,
        };

        // Focus matters only when a key changes, which spares most ticks the look-up.
        let raw = gather(strengths, buttons);
        if std::mem::replace(&mut self.last, raw) != raw || self.typing {
            self.typing = is_typing(node);
        }
        let resumed = std::mem::take(&mut self.resumed);
        if !self.typing && !resumed {
            return raw;
        }
        let typed = |slot: usize| self.typing && !set.action(slot).is_some_and(is_on_gamepad);
        for slot in [LEFT, RIGHT, DOWN, UP].into_iter().filter(|&slot| typed(slot)) {
            strengths[slot] = 0.0;
        }
        for (button, slot) in buttons.iter_mut().zip([JUMP, DASH]) {
            if resumed || typed(slot) {
                *button = if read(slot).pressed { Button::Stale } else { Button::Up };
            }
        }
        gather(strengths, buttons)
    }
}

fn button(reading: Reading, was_pressed: &mut bool, every_frame: bool) -> Button {
    let Reading { pressed, just_pressed, just_released, .. } = reading;
    let was_pressed = std::mem::replace(was_pressed, pressed);
    if !every_frame {
        return Button::from(pressed || just_pressed);
    }
    // The engine dates an edge made during a physics frame to the next one. Both edges follow its
    // dating, or an action that a script presses would count twice.
    match (pressed, just_pressed) {
        (true, true) => Button::Pressed,
        (false, true) => Button::Tapped,
        (true, false) if was_pressed => Button::Stale,
        (false, false) if was_pressed && !just_released => Button::Stale,
        _ => Button::Up,
    }
}

fn is_typing(node: &Node) -> bool {
    let viewports = [node.get_viewport(), node.get_window().map(Gd::upcast)];
    viewports
        .into_iter()
        .flatten()
        .filter_map(|viewport| viewport.gui_get_focus_owner())
        .any(takes_text)
}

fn takes_text(control: Gd<Control>) -> bool {
    match control.try_cast::<LineEdit>() {
        // Since Godot 4.4, a LineEdit keeps the focus after Enter but takes no more text.
        Ok(mut line) => {
            line.is_editable()
                && (!line.has_method("is_editing") || line.call("is_editing", &[]).booleanize())
        }
        Err(control) => control.try_cast::<TextEdit>().is_ok_and(|text| text.is_editable()),
    }
}

/// A text field takes the keyboard, but leaves a gamepad player in control.
fn is_on_gamepad(action: &StringName) -> bool {
    let devices = Devices::singleton();
    InputMap::singleton().action_get_events(action).iter_shared().any(|event| {
        let any_device = std::iter::once(0).chain(
            devices.get_connected_joypads().iter_shared().map(|id| id as i32).collect::<Vec<_>>(),
        );
        let mut pads =
            any_device.filter(|&pad| event.get_device() < 0 || event.get_device() == pad);
        match event.clone().try_cast::<InputEventJoypadButton>() {
            Ok(button) => {
                pads.any(|pad| devices.is_joy_button_pressed(pad, button.get_button_index()))
            }
            Err(other) => other.try_cast::<InputEventJoypadMotion>().is_ok_and(|stick| {
                let deadzone = InputMap::singleton().action_get_deadzone(action);
                pads.any(|pad| {
                    devices.get_joy_axis(pad, stick.get_axis()) * stick.get_axis_value() > deadzone
                })
            }),
        }
    })
}
