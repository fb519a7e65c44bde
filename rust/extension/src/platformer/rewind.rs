//! Taking and restoring snapshots.

use godot::prelude::*;
use rust_platformer_core::{Pose, Snapshot, Vec2};

use super::RustPlatformer;
use crate::motor::is_top_down;

impl RustPlatformer {
    pub(super) fn take_snapshot(&self) -> Snapshot {
        let body = self.base();
        // The ticks that follow must be the same as those after a restore.
        self.runtime.motor.rewindable.set(true);
        let local = body.get_transform();
        let global_position =
            if body.is_inside_tree() { body.get_global_position() } else { local.origin };
        let velocity = self.runtime.motor.velocity(&body).unwrap_or(self.state().velocity());
        let pose = Pose {
            global_position: stored(global_position),
            local_position: (local.origin != global_position).then_some(stored(local.origin)),
            basis: (self.face_motion_enabled && is_top_down(&body))
                .then_some([local.a, local.b].map(stored)),
            written_velocity: (velocity != self.state().velocity()).then_some(velocity),
        };
        Snapshot { pose, state: *self.state(), modifiers: self.runtime.modifiers.clone() }
    }

    pub(super) fn restore(&mut self, Snapshot { pose, state, modifiers }: Snapshot) {
        let mut body = self.base().clone();
        self.follow_up_direction(&mut body);
        self.runtime.modifiers = modifiers;
        self.runtime.displaced = true;
        let tuning = self.checked_tuning();
        let motor = &mut self.runtime.motor;
        motor.state = state;
        motor.rewindable.set(true);
        body.set_velocity(motor.frame.to_world(pose.written_velocity.unwrap_or(state.velocity())));

        let global_position = restored(pose.global_position);
        let mut local = body.get_transform();
        local.origin = pose.local_position.map_or(global_position, restored);
        if let Some(basis) = pose.basis {
            [local.a, local.b] = basis.map(restored);
        }
        self.base_mut().set_transform(local);
        if !self.is_in_space() {
            return;
        }
        if body.get_global_position() != global_position {
            let global = Transform2D { origin: global_position, ..body.get_global_transform() };
            self.base_mut().set_global_transform(global);
        }
        let footing = self.runtime.motor.footing(&body, &tuning);
        footing.rebuild(&mut self.base_mut());
    }
}

fn stored(vector: Vector2) -> Vec2 {
    Vec2::new(vector.x, vector.y)
}

fn restored(vector: Vec2) -> Vector2 {
    Vector2::new(vector.x, vector.y)
}
