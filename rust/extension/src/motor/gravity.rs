//! The body's gravity, which the engine does not know until its first physics step.

use std::cell::Cell;

use godot::classes::physics_server_2d::AreaParameter;
use godot::classes::{Engine, PhysicsServer2D, ProjectSettings};
use godot::prelude::*;
use rust_platformer_core::LARGEST_NUMBER;

use super::Body;
use crate::threads::physics_is_readable;

#[derive(Default)]
pub struct Gravity {
    /// None for a body that the engine never steps.
    entered_on_frame: Option<u64>,
    /// For when a threaded server cannot be asked.
    last_read: Cell<Option<Vector2>>,
    is_fixed: bool,
}

impl Gravity {
    /// For a body that is played far faster than the engine steps it into and out of areas.
    pub fn fixed(gravity: Vector2) -> Self {
        Self { entered_on_frame: None, last_read: Cell::new(Some(gravity)), is_fixed: true }
    }

    pub fn enter_tree(&mut self) {
        self.entered_on_frame = Some(Engine::singleton().get_physics_frames());
    }

    /// With `from_first_tick` off, this is zero on the first tick, as it is for the classic controller.
    pub fn on(&self, body: &Body, from_first_tick: bool) -> Vector2 {
        if !self.is_fixed && physics_is_readable() {
            self.last_read.set(Some(self.read(body, from_first_tick)));
        }
        self.last_read.get().unwrap_or_else(|| of_world(body))
    }

    fn read(&self, body: &Body, from_first_tick: bool) -> Vector2 {
        let gravity = body.get_gravity();
        if gravity != Vector2::ZERO {
            return if gravity.is_finite() {
                gravity.limit_length(Some(LARGEST_NUMBER))
            } else {
                Vector2::ZERO
            };
        }
        let unknown = self.entered_on_frame.is_none_or(|entered| {
            from_first_tick && Engine::singleton().get_physics_frames() <= entered + 1
        });
        if unknown { of_world(body) } else { Vector2::ZERO }
    }
}

pub fn of_world(body: &Body) -> Vector2 {
    let Some(world) = body.get_world_2d().filter(|_| !Engine::singleton().is_editor_hint()) else {
        return project_gravity();
    };
    let setting =
        |parameter| PhysicsServer2D::singleton().area_get_param(world.get_space(), parameter);
    setting(AreaParameter::GRAVITY_VECTOR).to::<Vector2>()
        * setting(AreaParameter::GRAVITY).to::<f32>()
}

pub fn project_gravity() -> Vector2 {
    let setting = |name: &str| ProjectSettings::singleton().get_setting(name);
    let direction =
        setting("physics/2d/default_gravity_vector").try_to::<Vector2>().unwrap_or_default();
    direction * setting("physics/2d/default_gravity").try_to_relaxed::<f32>().unwrap_or_default()
}
