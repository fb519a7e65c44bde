//! Noticing that a script has failed. To its caller, a failed call looks like any other.

#![expect(clippy::disallowed_methods, reason = "the only script that is called is our own")]

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use godot::classes::{ClassDb, Os, Script};
use godot::init::is_main_thread;
use godot::prelude::*;

use crate::support::watched::Watched;

/// Compiled here and not kept as a file, since Godot before 4.5 has no Logger to extend.
const LOGGER: &str = "extends Logger
var count: Callable
func _log_error(_function: String, file: String, _line: int, _code: String, _reason: String,
		_notify: bool, type: int, _traces: Array[ScriptBacktrace]) -> void:
	if type == ERROR_TYPE_SCRIPT and OS.get_thread_caller_id() == OS.get_main_thread_id():
		count.call(file)
";

thread_local! {
    /// How many errors there have been, and the file of the last.
    static ERRORS: RefCell<(u32, String)> = const { RefCell::new((0, String::new())) };
    /// The engine never frees a script that was compiled from text, so it is compiled only once.
    static SCRIPT: Cell<Option<Watched<Script>>> = const { Cell::new(None) };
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
        let mut script = SCRIPT.get().and_then(Watched::get).or_else(|| {
            let mut script = classes.instantiate("GDScript").try_to::<Gd<Script>>().ok()?;
            script.set_source_code(LOGGER);
            script.reload();
            SCRIPT.set(Some(Watched::new(&script)));
            Some(script)
        })?;
        let mut logger = script.try_call("new", &[]).ok()?.try_to::<Gd<Object>>().ok()?;
        let count = Callable::from_fn("count", |file| {
            ERRORS
                .with_borrow_mut(|errors| *errors = (errors.0.wrapping_add(1), file[0].to_string()))
        });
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
    ERRORS.with_borrow(|errors| errors.0)
}

/// Whether the last error was in `script` or one that it extends. An error ends only the function
/// that it is in, so a hook outlives one in a handler of its signals.
pub fn last_error_was_in(script: Option<Gd<Script>>) -> bool {
    // A class inside another file has no path to tell by.
    let is_there = |path: String| path.is_empty() || ERRORS.with_borrow(|errors| errors.1 == path);
    std::iter::successors(script, |script| script.get_base_script())
        .any(|script| is_there(script.get_path().to_string()))
}
