//! Telling keys that are typed into a text field from those meant for the character.

use godot::classes::{
    Control, Input as Devices, InputEvent, InputEventJoypadButton, InputEventJoypadMotion,
    InputEventKey, InputMap, LineEdit, TextEdit,
};
use godot::global::Key;
use godot::prelude::*;

use super::action::{Reading, SharedAction};
use crate::support::scripts::engine_property;

pub fn has_text_focus(node: &Node) -> bool {
    let viewports = [node.get_viewport(), node.get_window().map(Gd::upcast)];
    viewports
        .into_iter()
        .flatten()
        .filter_map(|viewport| viewport.gui_get_focus_owner())
        .any(takes_text)
}

/// A text field takes the keyboard, but leaves a gamepad, a touch screen or a script in control.
pub fn comes_from_keyboard(action: &SharedAction, reading: Reading) -> bool {
    let Some(name) = action.in_use() else {
        return false;
    };
    let events = InputMap::singleton().action_get_events(name);
    let mut keys = events.iter_shared().filter_map(|event| event.try_cast::<InputEventKey>().ok());
    // A key that is up again cannot be told from anything else, and quick typing is the likeliest.
    keys.any(|key| !reading.pressed || is_down(&key))
        && !events.iter_shared().any(|event| is_on_gamepad(event, reading.deadzone))
}

#[expect(clippy::disallowed_methods, reason = "a script cannot replace the engine's is_editing()")]
fn takes_text(control: Gd<Control>) -> bool {
    match control.try_cast::<LineEdit>() {
        // Since Godot 4.4, a LineEdit keeps the focus after Enter but takes no more text.
        Ok(mut line) => {
            engine_property(&line.clone().upcast(), "editable").booleanize()
                && (!line.has_method("is_editing") || line.call("is_editing", &[]).booleanize())
        }
        // By name, since a template built without advanced GUI has no such method to bind.
        Err(control) => {
            control.is_class(&TextEdit::class_id().to_gstring())
                && engine_property(&control.upcast(), "editable").booleanize()
        }
    }
}

fn is_down(key: &InputEventKey) -> bool {
    let devices = Devices::singleton();
    match (key.get_keycode(), key.get_physical_keycode()) {
        (Key::NONE, Key::NONE) => devices.is_key_label_pressed(key.get_key_label()),
        (Key::NONE, physical) => devices.is_physical_key_pressed(physical),
        (code, _) => devices.is_key_pressed(code),
    }
}

fn is_on_gamepad(event: Gd<InputEvent>, deadzone: f32) -> bool {
    let devices = Devices::singleton();
    let connected = devices.get_connected_joypads();
    let device = event.get_device();
    let mut pads = std::iter::once(0)
        .chain(connected.iter_shared().map(|id| id as i32))
        .filter(|&pad| device < 0 || device == pad);
    match event.try_cast::<InputEventJoypadButton>() {
        Ok(button) => pads.any(|pad| devices.is_joy_button_pressed(pad, button.get_button_index())),
        Err(other) => other.try_cast::<InputEventJoypadMotion>().is_ok_and(|stick| {
            pads.any(|pad| {
                devices.get_joy_axis(pad, stick.get_axis()) * stick.get_axis_value() > deadzone
            })
        }),
    }
}
