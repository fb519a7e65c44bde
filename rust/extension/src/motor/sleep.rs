//! Skipping the ticks of a character that has nothing to do.

use godot::classes::PhysicsServer2D;
use godot::classes::physics_server_2d::BodyMode;
use godot::prelude::*;

use super::Body;
use super::sweep::Sweeper;
use crate::frame::Frame;

/// A changed world is noticed within this many seconds.
const LONGEST_NAP: f32 = 0.1;

#[derive(Default)]
pub struct Sleep(Option<Nap>);

struct Nap {
    transform: Transform2D,
    time: f32,
    /// Of the last real tick.
    gravity: Vector2,
}

impl Sleep {
    pub fn wake(&mut self) {
        self.0 = None;
    }

    /// Call after a tick that left the character at rest.
    pub fn settle(&mut self, body: &Body, frame: Frame) {
        let transform = body.get_transform();
        let undisturbed = self.0.as_ref().is_some_and(|nap| nap.transform == transform);
        let on_static_ground = || {
            let floor = Sweeper { body, frame }.floor(1.0);
            floor.is_some_and(|floor| {
                PhysicsServer2D::singleton().body_get_mode(floor.collision.get_collider_rid())
                    == BodyMode::STATIC
            })
        };
        let asleep =
            undisturbed || (body.get_position_delta().length() < 0.001 && on_static_ground());
        self.0 = asleep.then(|| Nap { transform, time: 0.0, gravity: body.get_gravity() });
    }

    /// Whether this tick may be skipped.
    pub fn goes_on(&mut self, body: &Body, delta: f32) -> bool {
        let Some(nap) = &mut self.0 else {
            return false;
        };
        // The engine updates a body's gravity only in the step after it moves, so a change is read
        // one tick after the real one, and the nap is that much shorter.
        let gravity_changed = nap.time == 0.0 && body.get_gravity() != nap.gravity;
        nap.time += delta;
        nap.time + delta * 1.5 < LONGEST_NAP
            && !gravity_changed
            && body.get_velocity() == Vector2::ZERO
            && body.get_transform() == nap.transform
    }
}
