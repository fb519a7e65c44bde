//! Calling a move's script, and keeping its variables.

use godot::global::{bytes_to_var, var_to_bytes};
use godot::prelude::*;
use rust_platformer_core::MoveRecord;

use super::RustPlatformerMove;
use crate::support::awaiting::is_coroutine;
use crate::support::complaints::describe;
use crate::support::script_errors::{errors_so_far, last_error_was_in};
use crate::support::scripts::Scripts;
use crate::support::watched::Watched;
use crate::world::plain::values::holds_object;

pub const SAID_NO: &str = "_can_start() said no";

#[derive(Clone, Copy)]
pub enum Hook {
    CanStart,
    Start,
    Tick(f32),
    End(i32),
}

/// Returns whether the script said true.
pub fn call_hook(
    scripts: Scripts,
    node: Watched<RustPlatformerMove>,
    hook: Hook,
    names: &[StringName; 4],
) -> bool {
    let (name, argument) = match hook {
        Hook::CanStart => (&names[0], None),
        Hook::Start => (&names[1], None),
        Hook::Tick(delta) => (&names[2], Some(delta.to_variant())),
        Hook::End(reason) => (&names[3], Some(reason.to_variant())),
    };
    let Some(mut script) = node.get() else {
        return false;
    };
    if !script.has_method(name) {
        if matches!(hook, Hook::Tick(_)) && !script.bind().keeps_gravity {
            let advice = "Its script has no _tick(delta), so the character drifts until finish() is called. Add that function.";
            script.bind_mut().complain("tick", advice.into());
        }
        return false;
    }
    let errors = errors_so_far();
    let answer = scripts.call(&mut script, name, argument.as_slice());
    let has_failed = |node: &Gd<RustPlatformerMove>| {
        errors_so_far() != errors && last_error_was_in(node.get_script())
    };
    if let Some(mut failed) = node.get().filter(|node| answer.is_err() || has_failed(node)) {
        failed.bind_mut().switch_off();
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
    let answer = answer.unwrap_or_default();
    let waits = answer.get_type() == VariantType::OBJECT
        && answer.try_to::<Gd<Object>>().is_ok_and(|object| is_coroutine(&object));
    if let Some(mut node) = waits.then(|| node.get()).flatten() {
        node.bind_mut().history.has_awaited = true;
        if matches!(hook, Hook::CanStart) {
            let advice = "Its _can_start() awaits, so the move does not start. Return true or false at once.";
            node.bind_mut().complain("await", advice.into());
        }
    }
    answer.booleanize() && !waits
}

impl Hook {
    pub fn names() -> [StringName; 4] {
        ["_can_start", "_start", "_tick", "_end"].map(StringName::from)
    }
}

impl RustPlatformerMove {
    /// None when there is nothing to remember. A variable's getter is a script too.
    pub fn record(scripts: Scripts, node: Watched<Self>, in_progress: bool) -> Option<MoveRecord> {
        let names = node.get()?.bind().remembered.clone();
        let mut values = VarDictionary::new();
        let mut unfit = Vec::new();
        for name in names.as_slice() {
            let value = scripts.get(&*node.get()?, &StringName::from(name));
            let is_unfit =
                holds_object(&value) || (value.is_nil() && !has_variable(&node.get()?, name));
            if is_unfit {
                unfit.push(name.to_string());
            }
            values.set(name, &if is_unfit { Variant::nil() } else { value });
        }
        if !unfit.is_empty() {
            let advice = format!(
                "\"{}\" cannot be remembered. List only the script's variables, and keep a node as its NodePath.",
                unfit.join("\", \"")
            );
            node.get()?.bind_mut().complain("remembered", advice);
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
        (record != MoveRecord::default()).then(|| MoveRecord { name: Self::key(&node), ..record })
    }

    /// What a snapshot knows the move by. A name that the engine made up differs from node to node.
    pub fn key(node: &Gd<Self>) -> String {
        let name = node.get_name().to_string();
        if name.starts_with('@') { format!("@{}", node.get_index()) } else { name }
    }

    /// Why `_can_start()` may have said no.
    pub fn explain_refusal(node: &Gd<Self>) -> &'static str {
        match node.bind() {
            _ if !node.has_method("_can_start") => "its script has no _can_start()",
            this if this.action.is_empty() => "said no, and has no action",
            _ => SAID_NO,
        }
    }

    pub fn restore(scripts: Scripts, node: Watched<Self>, record: &MoveRecord) -> Option<()> {
        let names = {
            let mut node = node.get()?;
            let mut this = node.bind_mut();
            (this.press.was_down, this.press.age) = (record.was_down, record.press);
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

fn has_variable(node: &Gd<RustPlatformerMove>, name: &GString) -> bool {
    node.get_property_list()
        .iter_shared()
        .any(|property| property.get_or_nil("name").stringify() == *name)
}
