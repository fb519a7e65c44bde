//! The defaults that a move's script gives to the properties of RustPlatformerMove.
//!
//! Godot saves a property only when it differs from the class's default. A setting that the script
//! turns on and the designer turns off again would be lost, so the move stores the names of those.

use godot::classes::ClassDb;
use godot::prelude::*;

use super::RustPlatformerMove;
use crate::support::scripts::engine_property;

impl RustPlatformerMove {
    pub(super) fn use_default(&mut self, name: StringName, value: Variant) {
        if class_default(&name).is_nil() {
            let advice = format!(
                "use_defaults() was given \"{name}\". Name only properties of RustPlatformerMove."
            );
            return self.complain("defaults", advice);
        }
        let this = self.to_gd().upcast();
        let is_cleared = self.defaults.cleared.contains(&name);
        self.defaults.given.retain(|(known, _)| *known != name);
        self.defaults.given.push((name.clone(), value.clone()));
        let _the_engine_calls_back = self.base_mut();
        if !is_cleared && is_at_class_default(&this, &name) {
            ClassDb::singleton().class_set_property(&this, &name, &value);
        }
    }

    pub(super) fn script_default(&self, name: &StringName) -> Option<Variant> {
        self.defaults.given.iter().find(|(known, _)| known == name).map(|(_, value)| value.clone())
    }

    pub(super) fn cleared_defaults(&self) -> PackedStringArray {
        let this = self.to_gd().upcast();
        let given =
            self.defaults.given.iter().filter(|(name, value)| *value != class_default(name));
        let names = given.map(|(name, _)| name).chain(&self.defaults.cleared);
        let mut names: Vec<_> =
            names.filter(|name| is_at_class_default(&this, name)).map(GString::from).collect();
        names.sort();
        names.dedup();
        names.into()
    }

    /// A scene sets this before the script's `_init()` runs, and a copy of a node sets it after.
    pub(super) fn clear_defaults(&mut self, names: &PackedStringArray) {
        let names = names.as_slice().iter().map(StringName::from);
        let names: Vec<_> = names.filter(|name| !class_default(name).is_nil()).collect();
        self.defaults.cleared.clone_from(&names);
        let this = self.to_gd().upcast::<Object>();
        let _the_engine_calls_back = self.base_mut();
        for name in names {
            ClassDb::singleton().class_set_property(&this, &name, &class_default(&name));
        }
    }
}

/// Nil for a name that is no stored property of the class.
fn class_default(name: &StringName) -> Variant {
    ClassDb::singleton().class_get_property_default_value("RustPlatformerMove", name)
}

fn is_at_class_default(node: &Gd<Object>, name: &StringName) -> bool {
    engine_property(node, &name.to_string()) == class_default(name)
}
