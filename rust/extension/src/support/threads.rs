//! What the engine's threads forbid.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use godot::classes::node::ProcessThreadGroup;
use godot::classes::{Engine, ProjectSettings};
use godot::init::{is_editor_hint, is_main_thread};
use godot::prelude::*;

use crate::support::complaints::describe;

/// Only the main thread may move a body. Elsewhere this says so, and has `node` processed on the
/// main thread from the next frame on.
pub fn leaves_sub_thread<T: Inherits<Node>>(node: &Gd<T>, warned: &mut bool) -> bool {
    if is_main_thread() {
        return false;
    }
    let mut node = node.clone().upcast::<Node>();
    if !std::mem::replace(warned, true) {
        godot_warn!(
            "{}: It cannot run in a sub-thread process group, and goes on from the main thread. \
             Set its Process > Thread Group to Main Thread.",
            describe(&node)
        );
    }
    node.set_deferred("process_thread_group", &ProcessThreadGroup::MAIN_THREAD.to_variant());
    true
}

pub fn physics_is_threaded() -> bool {
    static THREADED: LazyLock<bool> = LazyLock::new(|| {
        let setting = "physics/2d/run_on_separate_thread";
        !is_editor_hint()
            && ProjectSettings::singleton().get_setting_with_override(setting).booleanize()
    });
    *THREADED
}

/// The physics server. Always get it here, since it may not be safe to ask yet.
#[inline]
#[expect(clippy::disallowed_types, reason = "this is the one place that may name it")]
pub fn physics_server() -> Gd<godot::classes::PhysicsServer2D> {
    if physics_is_threaded() {
        let_physics_thread_park();
    }
    godot::classes::PhysicsServer2D::singleton()
}

/// A physics frame begins while the server's thread is still on its way to sleep. A getter that is
/// called just then can wait for that thread for ever (Godot's issue 120941). Nothing tells when the
/// thread is asleep, so the frame's first use of the server gives it a moment.
#[cold]
fn let_physics_thread_park() {
    const MOMENT: Duration = Duration::from_micros(100);
    static LAST_FRAME: AtomicU64 = AtomicU64::new(u64::MAX);
    let engine = Engine::singleton();
    let frame = engine.get_physics_frames();
    if is_main_thread()
        && engine.is_in_physics_frame()
        && LAST_FRAME.swap(frame, Ordering::Relaxed) != frame
    {
        std::thread::sleep(MOMENT);
    }
}

/// Whether the direct state of a body or a space may be read now.
pub fn physics_is_readable() -> bool {
    !physics_is_threaded() || Engine::singleton().is_in_physics_frame()
}

/// A threaded server queues its setters, and a sweep does not wait for them or for the step in
/// progress. A getter does.
pub fn wait_for_physics(body: Rid) {
    if physics_is_threaded() {
        physics_server().body_get_space(body);
    }
}
