//! Taking and restoring snapshots.

use godot::prelude::*;
use rust_platformer_core::{MoveRecord, Pose, Snapshot, Vec2};

use super::RustPlatformer;
use super::runtime::TickStart;
use crate::character::motor::driver;
use crate::physics::body::{Body, is_top_down, put};

impl RustPlatformer {
    pub(super) fn keep_start_of_tick(&mut self, body: &Body) {
        let own_moves = self.record_own_moves();
        self.runtime.timeline.start_of_tick = Some(self.present(body, own_moves));
    }

    fn present(&self, body: &Body, own_moves: Vec<MoveRecord>) -> TickStart {
        TickStart {
            own_moves,
            standing_box: self.runtime.motor.posture.record(body, self.runtime.motor.frame),
            modifiers: None,
            state: *self.state(),
            last_move: self.runtime.motor.last_move,
            local: body.get_transform(),
            velocity: body.get_velocity(),
        }
    }

    pub fn take_snapshot(&mut self) -> Snapshot {
        let body = self.base().clone();
        let own_moves = self.record_own_moves();
        let present = self.present(&body, own_moves);
        let is_midway = !self.runtime.motor.displaced;
        let start = self.runtime.timeline.start_of_tick.as_ref().filter(|_| is_midway);
        let TickStart {
            state,
            last_move,
            local,
            velocity,
            standing_box,
            ref own_moves,
            ref modifiers,
        } = *start.unwrap_or(&present);
        let global_position = match body.is_inside_tree() {
            true if local == present.local => body.get_global_position(),
            true => body.get_global_transform() * present.local.affine_inverse() * local.origin,
            false => local.origin,
        };
        let motor = &self.runtime.motor;
        let is_written = velocity != motor.frame.to_world(state.velocity());
        let pose = Pose {
            standing_box,
            global_position: stored(global_position),
            local_position: (local.origin != global_position).then_some(stored(local.origin)),
            basis: (self.tuning().top_down.face_motion_enabled && is_top_down(&body))
                .then_some([local.a, local.b].map(stored)),
            written_velocity: motor
                .bounded(velocity)
                .filter(|&written| is_written && written != state.velocity()),
        };
        let modifiers = modifiers.as_ref().unwrap_or(&self.runtime.settings.modifiers).clone();
        Snapshot {
            pose,
            last_move,
            state,
            modifiers,
            own_moves: own_moves.clone(),
            plan: self.save_plan(),
        }
    }

    pub fn restore(&mut self, snapshot: &Snapshot) {
        let Snapshot { pose, last_move, state, .. } = *snapshot;
        let mut body = self.base().clone();
        self.follow_up_direction(&mut body);
        self.runtime.timeline.note_restore();
        if self.runtime.settings.modifiers != snapshot.modifiers {
            *self.modifiers_mut() = snapshot.modifiers.clone();
        }
        let motor = &mut self.runtime.motor;
        motor.restore(state, last_move);
        body.set_velocity(motor.frame.to_world(pose.written_velocity.unwrap_or(state.velocity())));
        self.restore_own_moves(&snapshot.own_moves);
        self.restore_plan(&snapshot.plan);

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
            put(&mut self.base_mut(), global_position);
        }
        let tuning = self.checked_tuning();
        let motor = &mut self.runtime.motor;
        if let Some(standing_box) = pose.standing_box {
            motor.posture.restore(&body, motor.frame, standing_box);
        }
        driver::recall_contacts(self, &body, &tuning);
        self.runtime.motor.show_to_others(&body);
    }
}

fn stored(vector: Vector2) -> Vec2 {
    Vec2::new(vector.x, vector.y)
}

fn restored(vector: Vec2) -> Vector2 {
    Vector2::new(vector.x, vector.y)
}
