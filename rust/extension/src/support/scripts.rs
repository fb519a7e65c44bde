//! Calls that can run a game's script.
//!
//! A script may call any method of any node, and one that is borrowed at that moment would panic. So
//! these calls need a [`Scripts`], which exists only while the calling node has let go of itself.
//! `clippy.toml` forbids making them any other way.

#![expect(clippy::disallowed_methods, reason = "this is the one place for them")]

use std::marker::PhantomData;

use godot::classes::{ClassDb, Script};
use godot::init::is_editor_hint;
use godot::meta::AsArg;
use godot::meta::error::CallError;
use godot::obj::WithBaseField;
use godot::prelude::*;

#[derive(Clone, Copy)]
pub struct Scripts<'a>(PhantomData<&'a ()>);

/// Runs `action` while `node` is not borrowed.
#[inline]
pub fn unborrowed<T: WithBaseField, R>(node: &mut T, action: impl FnOnce(Scripts) -> R) -> R {
    let _released = node.base_mut();
    action(Scripts(PhantomData))
}

/// Reads a property of the object's own class, which runs none of its script.
pub fn engine_property(object: &Gd<Object>, property: &str) -> Variant {
    ClassDb::singleton().class_get_property(object, property)
}

/// The object's script, unless that does not run here. In the editor only one with `@tool` does.
pub fn runnable_script(object: &Object) -> Option<Gd<Script>> {
    object.get_script().filter(|script| script.is_tool() || !is_editor_hint())
}

impl Scripts<'_> {
    /// For code that cannot be reached while its node is borrowed: a `gd_self` method, or a task that
    /// is only ever run with a `Scripts`.
    pub fn vouched_for() -> Self {
        Self(PhantomData)
    }

    pub fn get(self, object: &Object, property: impl AsArg<StringName>) -> Variant {
        object.get(property)
    }

    pub fn set(self, object: &mut Object, property: impl AsArg<StringName>, value: &Variant) {
        object.set(property, value);
    }

    pub fn call(
        self,
        object: &mut Object,
        method: &StringName,
        arguments: &[Variant],
    ) -> Result<Variant, CallError> {
        object.try_call(method, arguments)
    }
}
