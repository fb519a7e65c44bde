//! Calling a move's script.

use godot::prelude::*;

use super::RustPlatformerMove;
use crate::support::awaiting::is_coroutine;
use crate::support::complaints::describe;
use crate::support::script_errors::{errors_so_far, last_error_was_in};
use crate::support::scripts::Scripts;
use crate::support::watched::Watched;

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
    mut script: Gd<RustPlatformerMove>,
    hook: Hook,
    names: &[StringName; 4],
) -> bool {
    let (name, argument) = match hook {
        Hook::CanStart => (&names[0], None),
        Hook::Start => (&names[1], None),
        Hook::Tick(delta) => (&names[2], Some(delta.to_variant())),
        Hook::End(reason) => (&names[3], Some(reason.to_variant())),
    };
    let node = Watched::new(&script);
    if !script.has_method(name) {
        return script.bind_mut().stand_in_for(hook);
    }
    let errors = errors_so_far();
    let answer = scripts.call(&mut script, name, argument.as_slice());
    let has_failed =
        |node: &Gd<RustPlatformerMove>| answer.is_err() || last_error_was_in(node.get_script());
    let may_have_failed = answer.is_err() || errors_so_far() != errors;
    if let Some(mut failed) = may_have_failed.then(|| node.get()).flatten().filter(has_failed) {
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
    /// Answers for a function that the script lacks.
    fn stand_in_for(&mut self, hook: Hook) -> bool {
        let drifts = !(self.keeps_gravity || self.runs_alongside || self.finishes_after > 0.0);
        if matches!(hook, Hook::Tick(_)) && drifts {
            let advice = "Its script has no _tick(delta), so the character drifts until finish() is called. Add that function.";
            self.complain("tick", advice.into());
        }
        matches!(hook, Hook::CanStart) && self.runs_alongside && self.has_press()
    }

    /// Why `_can_start()` may have said no.
    pub fn explain_refusal(node: &Gd<Self>) -> &'static str {
        match node.bind() {
            this if !(node.has_method("_can_start") || this.runs_alongside) => {
                "its script has no _can_start()"
            }
            this if this.action.is_empty() => "said no, and has no action",
            _ => SAID_NO,
        }
    }
}
