//! The body's gravity. The engine works it out in its own step, so it is unknown for a new body and
//! out of date for one that has just been put somewhere else.

use std::cell::Cell;

use godot::classes::Engine;
use godot::prelude::*;
use rust_platformer_core::LARGEST_NUMBER;

use super::body::Body;
use crate::support::threads::physics_is_readable;
use crate::world::gravity::{gravity_of_areas, world_gravity};
use crate::world::index::LevelIndex;

/// The engine needs this many physics frames to notice which areas a body has come into or left.
const FRAMES_BEHIND: u64 = 4;

#[derive(Default)]
pub struct Gravity {
    /// None for a body that the engine never steps.
    entered_on_frame: Option<u64>,
    put_elsewhere_on_frame: Cell<Option<u64>>,
    /// It stands in when a threaded server cannot be asked.
    last_read: Cell<Option<Vector2>>,
    is_fixed: bool,
    /// Only its strength counts, and it pulls against the body's `up_direction`.
    pub follows_up: bool,
}

impl Gravity {
    /// For a body that is played far faster than the engine steps it into and out of areas.
    pub fn fixed(gravity: Vector2) -> Self {
        Self { last_read: Cell::new(Some(gravity)), is_fixed: true, ..Self::default() }
    }

    pub fn enter_tree(&mut self) {
        self.entered_on_frame = Some(Engine::singleton().get_physics_frames());
    }

    pub fn note_put_elsewhere(&self) {
        self.put_elsewhere_on_frame.set(Some(Engine::singleton().get_physics_frames()));
    }

    /// With `from_first_tick` off, this is zero on the first tick, as it is for the classic controller.
    #[inline]
    pub fn on(&self, body: &Body, from_first_tick: bool) -> Vector2 {
        if let Some(gravity) = self.ahead_of_engine(body) {
            self.last_read.set(Some(gravity));
        } else if !self.is_fixed && physics_is_readable() {
            self.last_read.set(Some(self.read(body, from_first_tick)));
        }
        self.last_read.get().unwrap_or_else(|| world_gravity(body))
    }

    /// The gravity, at those times when the engine's own answer would be wrong.
    #[inline]
    pub fn ahead_of_engine(&self, body: &Body) -> Option<Vector2> {
        if self.is_fixed {
            return self.last_read.get();
        }
        let since = self.put_elsewhere_on_frame.get()?;
        if Engine::singleton().get_physics_frames() > since + FRAMES_BEHIND {
            self.put_elsewhere_on_frame.set(None);
            return None;
        }
        gravity_of_areas(body, &*LevelIndex::of(body)?).map(bounded)
    }

    fn read(&self, body: &Body, from_first_tick: bool) -> Vector2 {
        let gravity = body.get_gravity();
        if gravity != Vector2::ZERO {
            return bounded(gravity);
        }
        let unknown = self.entered_on_frame.is_none_or(|entered| {
            from_first_tick && Engine::singleton().get_physics_frames() <= entered + 1
        });
        if unknown { world_gravity(body) } else { Vector2::ZERO }
    }
}

fn bounded(gravity: Vector2) -> Vector2 {
    match gravity.length_squared() {
        square if square <= LARGEST_NUMBER * LARGEST_NUMBER => gravity,
        _ if gravity.is_finite() => gravity.limit_length(Some(LARGEST_NUMBER)),
        _ => Vector2::ZERO,
    }
}
