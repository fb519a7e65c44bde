//! Noticing that a script has failed. To its caller, a failed call looks like any other.

use std::cell::RefCell;
use std::rc::{Rc, Weak};
use std::sync::atomic::{AtomicU32, Ordering};

use godot::classes::{ClassDb, Os, Script};
use godot::init::is_main_thread;
use godot::prelude::*;

/// Compiled here and not kept as a file, since Godot before 4.5 has no Logger to extend.
const LOGGER: &str = "extends Logger
var count: Callable
func _log_error(_function: String, _file: String, _line: int, _code: String, _reason: String,
		_notify: bool, type: int, _traces: Array[ScriptBacktrace]) -> void:
	if type == ERROR_TYPE_SCRIPT and OS.get_thread_caller_id() == OS.get_main_thread_id():
		count.call()
";

static ERRORS: AtomicU32 = AtomicU32::new(0);

thread_local! {
    static WATCH: RefCell<Weak<ErrorWatch>> = const { RefCell::new(Weak::new()) };
}

/// While one exists, `errors_so_far` counts.
pub struct ErrorWatch(Variant);

impl ErrorWatch {
    pub fn shared() -> Option<Rc<Self>> {
        WATCH.with_borrow_mut(|watch| {
            let shared = watch.upgrade().or_else(|| Self::start().map(Rc::new))?;
            *watch = Rc::downgrade(&shared);
            Some(shared)
        })
    }

    fn start() -> Option<Self> {
        let classes = ClassDb::singleton();
        if !(is_main_thread() && classes.class_exists("Logger") && classes.class_exists("GDScript"))
        {
            return None;
        }
        let mut script = classes.instantiate("GDScript").try_to::<Gd<Script>>().ok()?;
        script.set_source_code(LOGGER);
        script.reload();
        let mut logger = script.try_call("new", &[]).ok()?.try_to::<Gd<Object>>().ok()?;
        let count = Callable::from_fn("count", |_| ERRORS.fetch_add(1, Ordering::Relaxed));
        logger.set("count", &count.to_variant());
        Os::singleton().call("add_logger", vslice![logger]);
        Some(Self(logger.to_variant()))
    }
}

impl Drop for ErrorWatch {
    fn drop(&mut self) {
        Os::singleton().call("remove_logger", std::slice::from_ref(&self.0));
    }
}

pub fn errors_so_far() -> u32 {
    ERRORS.load(Ordering::Relaxed)
}
