//! Signals after which a script is likely to free the node that sent them.

use godot::prelude::*;

/// Has every script that awaits `signal` go on at the end of the frame, and not inside the sending,
/// where freeing the sender would crash. Call it just before the signal is emitted.
pub fn resume_later(sender: &mut Object, signal: &str, arguments: &[Variant]) {
    for connection in sender.get_signal_connection_list(signal).iter_shared() {
        let callable = connection.get_or_nil("callable").try_to::<Callable>().ok();
        let awaits = |it: &Callable| it.object().is_some_and(|it| is_coroutine(&it));
        if let Some(callable) = callable.filter(awaits) {
            sender.disconnect(signal, &callable);
            callable.call_deferred(arguments);
        }
    }
}

/// Whether this is a GDScript function that has stopped at an `await`.
pub fn is_coroutine(object: &Object) -> bool {
    object.is_class("GDScriptFunctionState")
}
