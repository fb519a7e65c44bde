//! Calling a move's script, and keeping its variables.

use godot::global::{bytes_to_var, var_to_bytes};
use godot::prelude::*;
use rust_platformer_core::MoveRecord;

use super::RustPlatformerMove;
use super::script_errors::errors_so_far;
use crate::complaints::describe;
use crate::watched::Watched;

#[derive(Clone, Copy)]
pub enum Hook {
    CanStart,
    Start,
    Tick(f32),
    End(i32),
}

/// Nothing may be bound meanwhile, since the script can call anything. Returns whether it said true.
pub fn call_hook(node: Watched<RustPlatformerMove>, hook: Hook, names: &[StringName; 4]) -> bool {
    let (name, argument) = match hook {
        Hook::CanStart => (&names[0], None),
        Hook::Start => (&names[1], None),
        Hook::Tick(delta) => (&names[2], Some(delta.to_variant())),
        Hook::End(reason) => (&names[3], Some(reason.to_variant())),
    };
    let Some(script) = node.get().filter(|script| script.has_method(name)) else {
        return false;
    };
    let errors = errors_so_far();
    let answer = script.upcast::<Object>().try_call(name, argument.as_slice());
    if let Some(mut failed) = node.get().filter(|_| answer.is_err() || errors_so_far() != errors) {
        failed.bind_mut().is_broken = true;
        let cause = if answer.is_err() {
            "takes other arguments than it should"
        } else {
            "failed, as reported above"
        };
        godot_warn!(
            "{}: The move is switched off, because its {name}() {cause}. Correct the script and run again.",
            describe(failed.upcast_ref())
        );
        return false;
    }
    answer.is_ok_and(|answer| answer.booleanize())
}

impl Hook {
    pub fn names() -> [StringName; 4] {
        ["_can_start", "_start", "_tick", "_end"].map(StringName::from)
    }
}

impl RustPlatformerMove {
    /// None when there is nothing to remember. A getter is a script too, so nothing may be bound.
    pub fn record(node: Watched<Self>, in_progress: bool) -> Option<MoveRecord> {
        let names = node.get()?.bind().remembered.clone();
        let mut values = VarArray::new();
        for name in names.as_slice() {
            let value = node.get()?.get(&StringName::from(name));
            let is_object = value.get_type() == VariantType::OBJECT;
            if is_object || (value.is_nil() && !has_variable(&node.get()?, name)) {
                let advice = format!(
                    "\"{name}\" cannot be remembered. List only the script's variables, and keep a node as its NodePath."
                );
                node.get()?.bind_mut().complain("remembered", advice);
            }
            values.push(&if is_object { Variant::nil() } else { value });
        }
        let node = node.get()?;
        let press = &node.bind().press;
        let record = MoveRecord {
            name: String::new(),
            in_progress,
            was_down: press.was_down,
            press: press.age,
            variables: if values.is_empty() {
                Vec::new()
            } else {
                var_to_bytes(&values.to_variant()).to_vec()
            },
        };
        (record != MoveRecord::default())
            .then(|| MoveRecord { name: node.get_name().to_string(), ..record })
    }

    pub fn restore(node: Watched<Self>, record: &MoveRecord) -> Option<()> {
        let names = {
            let mut node = node.get()?;
            let mut this = node.bind_mut();
            (this.press.was_down, this.press.age) = (record.was_down, record.press);
            this.remembered.clone()
        };
        let stored = (!record.variables.is_empty())
            .then(|| bytes_to_var(&record.variables.as_slice().into()))?;
        for (name, value) in
            names.as_slice().iter().zip(stored.try_to::<VarArray>().ok()?.iter_shared())
        {
            let name = StringName::from(name);
            // A typed array keeps its own type, which the stored one may have lost.
            match node.get()?.get(&name) {
                array
                    if array.get_type() == VariantType::ARRAY
                        && value.get_type() == VariantType::ARRAY =>
                {
                    drop(array.call("assign", &[value]))
                }
                object if object.get_type() == VariantType::OBJECT => {}
                _ => node.get()?.set(&name, &value),
            }
        }
        Some(())
    }
}

fn has_variable(node: &Gd<RustPlatformerMove>, name: &GString) -> bool {
    node.get_property_list()
        .iter_shared()
        .any(|property| property.get_or_nil("name").stringify() == *name)
}
