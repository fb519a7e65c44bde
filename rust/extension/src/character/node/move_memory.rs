//! A move's part of a snapshot: its button, its time and its script's variables.

use godot::global::{bytes_to_var, var_to_bytes};
use godot::prelude::*;
use rust_platformer_core::MoveRecord;

use super::RustPlatformerMove;
use super::runtime::MoveMemory;
use crate::support::scripts::Scripts;
use crate::support::watched::{Kept, Watched};
use crate::world::plain::values::{holds_object, plain_copy};

impl RustPlatformerMove {
    /// This runs on every tick, so it only copies. A variable's getter is a script too.
    pub fn remember(
        scripts: Scripts,
        node: &Kept<Self>,
        in_progress: bool,
    ) -> Option<MoveMemory<Self>> {
        let (record, names) = {
            let node = node.get()?;
            let this = node.bind();
            let (was_down, press) = (this.press.was_down, this.press.age);
            let elapsed = if in_progress { this.elapsed } else { 0.0 };
            let record =
                MoveRecord { in_progress, was_down, press, elapsed, ..MoveRecord::default() };
            (record, this.variable_names.clone())
        };
        let mut unfit = Vec::new();
        let read = |name: &StringName| {
            let value = scripts.get(&*node.get()?, name);
            let is_unfit =
                holds_object(&value) || (value.is_nil() && !has_variable(&node.get()?, name));
            unfit.extend(is_unfit.then(|| name.to_string()));
            // The script may change what is in an array or a dictionary after this.
            Some(if is_unfit { Variant::nil() } else { plain_copy(&value).unwrap_or(value) })
        };
        let values = names.iter().map(read).collect::<Option<_>>()?;
        if !unfit.is_empty() {
            let advice = format!(
                "\"{}\" cannot be remembered. List only the script's variables, and keep a node as its NodePath.",
                unfit.join("\", \"")
            );
            node.get()?.bind_mut().complain("remembered", advice);
        }
        Some(MoveMemory { node: node.watched(), record, names, values })
    }

    /// None when there is nothing to remember.
    pub fn encode(memory: &MoveMemory<Self>) -> Option<MoveRecord> {
        let mut record = memory.record.clone();
        if !memory.values.is_empty() {
            let mut values = VarDictionary::new();
            for (name, value) in memory.names.iter().zip(&memory.values) {
                values.set(&GString::from(name), value);
            }
            record.variables = var_to_bytes(&values.to_variant()).to_vec();
        }
        (record != MoveRecord::default()).then_some(())?;
        Some(MoveRecord { name: Self::key(&memory.node.get()?), ..record })
    }

    /// What a snapshot knows the move by. A name that the engine made up differs from node to node.
    pub fn key(node: &Gd<Self>) -> String {
        let name = node.get_name().to_string();
        if name.starts_with('@') { format!("@{}", node.get_index()) } else { name }
    }

    pub fn restore(scripts: Scripts, node: Watched<Self>, record: &MoveRecord) -> Option<()> {
        let names = {
            let mut node = node.get()?;
            let mut this = node.bind_mut();
            (this.press.was_down, this.press.age) = (record.was_down, record.press);
            this.elapsed = record.elapsed;
            this.remembered.clone()
        };
        let stored = (!record.variables.is_empty())
            .then(|| bytes_to_var(&record.variables.as_slice().into()))?;
        // An older snapshot holds the values alone, in the order of `remembered`.
        let by_name = stored.try_to::<VarDictionary>().ok();
        let in_order = stored.try_to::<VarArray>().unwrap_or_default();
        for (index, name) in names.as_slice().iter().enumerate() {
            let Some(value) = by_name.as_ref().map_or(in_order.get(index), |all| all.get(name))
            else {
                continue;
            };
            let name = StringName::from(name);
            let now = scripts.get(&*node.get()?, &name);
            if holds_object(&now) {
                continue;
            }
            // A typed array must keep its type, and may be shared with something else.
            let is_array = |value: &Variant| value.get_type() == VariantType::ARRAY;
            let value = if is_array(&now) && is_array(&value) {
                let typed = now.call("duplicate", &[]);
                typed.call("assign", &[value]);
                typed
            } else {
                value
            };
            scripts.set(&mut *node.get()?, &name, &value);
        }
        Some(())
    }
}

fn has_variable(node: &Gd<RustPlatformerMove>, name: &StringName) -> bool {
    node.get_property_list()
        .iter_shared()
        .any(|property| property.get_or_nil("name").stringify() == GString::from(name))
}
