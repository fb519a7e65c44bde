//! Taking and restoring snapshots.

use godot::prelude::*;
use rust_platformer_core::{Pose, Snapshot, Stance, Vec2};

use super::runtime::{MoveMemory, TickStart};
use super::{RustPlatformer, RustPlatformerMove as Move};
use crate::character::motor::driver;
use crate::physics::body::{Body, is_top_down, put};
use crate::support::frame::Frame;

impl RustPlatformer {
    pub(super) fn keep_start_of_tick(&mut self, body: &Body) {
        let own_moves = self.remember_own_moves();
        self.runtime.timeline.start_of_tick = Some(self.present(body, own_moves));
    }

    fn present(&self, body: &Body, own_moves: Vec<MoveMemory<Move>>) -> TickStart<Move> {
        TickStart {
            frame: self.frame(),
            is_mirrored: self.runtime.motor.is_mirrored,
            is_turned: self.runtime.motor.is_turned,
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
        let own_moves = self.remember_own_moves();
        let present = self.present(&body, own_moves);
        let is_midway = !self.runtime.motor.displaced;
        let start = self.runtime.timeline.start_of_tick.as_ref().filter(|_| is_midway);
        let TickStart {
            frame,
            is_mirrored,
            is_turned,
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
        let is_written = velocity != frame.to_world(state.velocity());
        let next_up = body.get_up_direction();
        let stance = Stance {
            basis: ([local.a, local.b] != [Vector2::RIGHT, Vector2::DOWN])
                .then_some([local.a, local.b].map(stored)),
            up: (frame.up != Vector2::UP).then_some(stored(frame.up)),
            next_up: (next_up != motor.frame.up && next_up.is_normalized())
                .then_some(stored(next_up)),
            is_mirrored,
            is_turned,
        };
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
            stance: Some(stance),
            last_move,
            state,
            modifiers,
            own_moves: own_moves.iter().filter_map(Move::encode).collect(),
            plan: self.save_plan(),
            own_gravity: self.save_own_gravity(),
        }
    }

    pub fn restore(&mut self, snapshot: &Snapshot) {
        let Snapshot { pose, last_move, state, .. } = *snapshot;
        let mut body = self.base().clone();
        let mut later = body.clone();
        let basis = match snapshot.stance {
            Some(stance) => {
                self.restore_own_gravity(snapshot.own_gravity.as_deref());
                self.take_stance(&mut body, stance)
            }
            None => {
                self.follow_up_direction(&mut body);
                None
            }
        };
        let next_up = snapshot.stance.and_then(|stance| stance.next_up);
        scopeguard::defer!(next_up.into_iter().for_each(|up| later.set_up_direction(restored(up))));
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
        if let Some(basis) = pose.basis.or(basis) {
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

    /// Returns the basis that the body is to have. While it stays upright that is the game's own affair,
    /// as for a squash or a turn by the scale.
    fn take_stance(&mut self, body: &mut Body, stance: Stance) -> Option<[Vec2; 2]> {
        let (up, motor) = (stance.up.map_or(Vector2::UP, restored), &mut self.runtime.motor);
        let is_upright = [up, motor.frame.up, body.get_up_direction()] == [Vector2::UP; 3];
        if body.get_up_direction() != up {
            body.set_up_direction(up);
        }
        // The engine normalises it again, which may round.
        motor.frame = Frame { up: body.get_up_direction() };
        (motor.is_mirrored, motor.is_turned) = (stance.is_mirrored, stance.is_turned);
        (!is_upright).then(|| stance.basis.unwrap_or([Vec2::X, Vec2::Y]))
    }
}

fn stored(vector: Vector2) -> Vec2 {
    Vec2::new(vector.x, vector.y)
}

fn restored(vector: Vec2) -> Vector2 {
    Vector2::new(vector.x, vector.y)
}
