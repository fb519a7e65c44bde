//! One action of the Input Map, which may lack it, or gain or lose it while the game runs.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use godot::classes::{Input as Devices, InputMap};
use godot::prelude::*;

use super::bindings::stand_in_for;

/// When input is read.
#[derive(Clone, Copy)]
pub struct Moment {
    pub physics_frame: u64,
    /// It is read once in each physics frame, as the engine's own record of presses assumes.
    pub every_frame: bool,
}

/// What the devices say of an action.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Reading {
    pub strength: f32,
    /// Before the deadzone is taken off.
    pub raw_strength: f32,
    pub deadzone: f32,
    pub pressed: bool,
    pub just_pressed: bool,
    pub just_released: bool,
}

/// Shared by all that read the same name, so a crowd asks the engine and warns only once.
pub struct SharedAction {
    name: StringName,
    suffix: StringName,
    /// The name with its suffix, and Godot's own action that stands in for it.
    candidates: [Option<StringName>; 2],
    found: Cell<Option<usize>>,
    last: Cell<Option<(u64, Reading)>>,
    warned: Cell<bool>,
}

thread_local! {
    static ACTIONS: RefCell<Vec<Weak<SharedAction>>> = const { RefCell::new(Vec::new()) };
}

impl SharedAction {
    /// The action that `slot` holds, or a new one there when the name has changed.
    pub fn in_slot<'a>(
        slot: &'a mut Option<Rc<Self>>,
        name: &StringName,
        suffix: &StringName,
    ) -> &'a Self {
        slot.take_if(|action| !action.is_named(name, suffix));
        slot.get_or_insert_with(|| {
            ACTIONS.with_borrow_mut(|actions| {
                actions.retain(|action| action.strong_count() > 0);
                let known = actions
                    .iter()
                    .filter_map(Weak::upgrade)
                    .find(|action| action.is_named(name, suffix));
                known.unwrap_or_else(|| {
                    let action = Rc::new(Self::new(name, suffix));
                    actions.push(Rc::downgrade(&action));
                    action
                })
            })
        })
    }

    fn new(name: &StringName, suffix: &StringName) -> Self {
        let full = format!("{name}{suffix}");
        Self {
            name: name.clone(),
            suffix: suffix.clone(),
            candidates: [
                (!name.is_empty()).then(|| (&full).into()),
                stand_in_for(&full).map(StringName::from),
            ],
            found: Cell::default(),
            last: Cell::default(),
            warned: Cell::default(),
        }
    }

    fn is_named(&self, name: &StringName, suffix: &StringName) -> bool {
        // Compares addresses, where `==` would call the engine.
        self.name.transient_ord() == name.transient_ord()
            && self.suffix.transient_ord() == suffix.transient_ord()
    }

    #[inline]
    pub fn read(&self, moment: Moment) -> Reading {
        match self.last.get() {
            Some((frame, reading)) if frame == moment.physics_frame && moment.every_frame => {
                reading
            }
            Some((frame, reading)) if frame == moment.physics_frame && self.still_is(reading) => {
                reading
            }
            _ => self.read_afresh(moment),
        }
    }

    /// A script may press an action between two steps. This tells with half of the engine's answers.
    fn still_is(&self, reading: Reading) -> bool {
        let (Some(0), Some(action)) = (self.found.get(), self.in_use()) else {
            return false;
        };
        let devices = Devices::singleton();
        InputMap::singleton().has_action(action)
            && devices.get_action_raw_strength(action) == reading.raw_strength
            && devices.is_action_just_pressed(action) == reading.just_pressed
    }

    fn read_afresh(&self, moment: Moment) -> Reading {
        let (map, devices) = (InputMap::singleton(), Devices::singleton());
        let exists =
            |name: &Option<StringName>| name.as_ref().is_some_and(|name| map.has_action(name));
        self.found.set(self.candidates.iter().position(exists));
        let reading = self.in_use().map_or_else(Reading::default, |action| Reading {
            strength: devices.get_action_strength(action),
            raw_strength: devices.get_action_raw_strength(action),
            deadzone: InputMap::singleton().action_get_deadzone(action),
            pressed: devices.is_action_pressed(action),
            just_pressed: devices.is_action_just_pressed(action),
            just_released: devices.is_action_just_released(action),
        });
        self.last.set(Some((moment.physics_frame, reading)));
        reading
    }

    /// Asks the devices at this very moment, which may be between two frames.
    pub fn is_active_now(&self) -> bool {
        let devices = Devices::singleton();
        let name = self.in_use().filter(|&name| InputMap::singleton().has_action(name));
        name.is_some_and(|name| {
            devices.is_action_pressed(name) || devices.is_action_just_pressed(name)
        })
    }

    /// The name that the last reading found in the Input Map.
    pub fn in_use(&self) -> Option<&StringName> {
        self.candidates[self.found.get()?].as_ref()
    }

    /// Whether the last reading found it missing, and nobody has said so yet.
    pub fn is_newly_missing(&self) -> bool {
        self.found.get() != Some(0) && !self.warned.get() && self.candidates[0].is_some()
    }

    /// Returns the name to report.
    pub fn mark_reported(&self) -> String {
        self.warned.set(true);
        format!("{}{}", self.name, self.suffix)
    }
}
