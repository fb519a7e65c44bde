//! Work that can stop when a frame's share of time is used up, and go on in the next.

use std::cell::Cell;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use godot::classes::Time;
use godot::prelude::*;
use rust_platformer_level_map::yield_if;

use crate::support::scripts::Scripts;

/// When the work in hand has to stop, by the engine's clock. None is never.
#[derive(Clone, Default)]
pub struct Deadline(Rc<Cell<Option<u64>>>);

impl Deadline {
    pub fn in_microseconds(time: u64) -> Option<u64> {
        Some(Time::singleton().get_ticks_usec() + time)
    }

    pub fn has_passed(&self) -> bool {
        self.0.get().is_some_and(|end| Time::singleton().get_ticks_usec() >= end)
    }

    pub async fn yield_if_over_budget(&self) {
        yield_if(self.has_passed()).await;
    }
}

pub struct Task<T> {
    future: Pin<Box<dyn Future<Output = T>>>,
    deadline: Deadline,
}

impl<T> Task<T> {
    pub fn new<F: Future<Output = T> + 'static>(work: impl FnOnce(Deadline) -> F) -> Self {
        let deadline = Deadline::default();
        Self::with(deadline.clone(), work(deadline))
    }

    /// For `work` that already goes by `deadline`.
    pub fn with(deadline: Deadline, work: impl Future<Output = T> + 'static) -> Self {
        Self { future: Box::pin(work), deadline }
    }

    /// With no `end`, it runs to its own. A task adds children and runs scripts, which may call back.
    pub fn run_until(&mut self, _: Scripts, end: Option<u64>) -> Option<T> {
        self.deadline.0.set(end);
        match self.future.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(result) => Some(result),
            Poll::Pending => None,
        }
    }
}
