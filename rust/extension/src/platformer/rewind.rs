//! Taking and restoring snapshots.

use godot::prelude::*;
use rust_platformer_core::{LastMove, Modifiers, MoveRecord, Pose, Snapshot, State, Vec2};

use super::RustPlatformer;
use super::own_moves::record_moves;
use crate::motor::{self, Body, is_top_down};

/// A step from further back than this many ticks is taken for a new game, not for a repeat.
const LONGEST_REWIND: u32 = 1 << 16;

#[derive(Default)]
pub struct Timeline {
    /// The latest tick that has been run; a step up to it is a repeat.
    newest_tick: u32,
    /// While a tick is half done, the character as it was before. Only whole ticks can be replayed.
    start_of_tick: Option<Start>,
}

struct Start {
    state: State,
    last_move: LastMove,
    local: Transform2D,
    velocity: Vector2,
    own_moves: Vec<MoveRecord>,
    /// Kept only once a handler changes them.
    modifiers: Option<Modifiers>,
}

impl Timeline {
    /// Returns whether the tick after `last` is a repeat.
    pub fn advance(&mut self, last: u32, automatic: bool) -> bool {
        let tick = last.wrapping_add(1);
        let is_repeat = !automatic && self.newest_tick.wrapping_sub(tick) < LONGEST_REWIND;
        if !is_repeat {
            self.newest_tick = tick;
        }
        is_repeat
    }

    /// Call before the modifiers change.
    pub fn keep_modifiers(&mut self, modifiers: &Modifiers) {
        if let Some(start) = &mut self.start_of_tick {
            start.modifiers.get_or_insert_with(|| modifiers.clone());
        }
    }

    pub fn end_move(&mut self) {
        self.start_of_tick = None;
    }
}

impl RustPlatformer {
    pub(super) fn keep_start_of_tick(&mut self, body: &Body) {
        let (moves, current) = (&self.runtime.moves.all, self.runtime.moves.current);
        let mut own_moves = Vec::new();
        if !moves.is_empty() {
            let moves = moves.clone();
            let _getters_may_call = self.base_mut();
            own_moves = record_moves(&moves, current);
        }
        self.runtime.timeline.start_of_tick = Some(self.present(body, own_moves));
    }

    fn present(&self, body: &Body, own_moves: Vec<MoveRecord>) -> Start {
        Start {
            own_moves,
            modifiers: None,
            state: *self.state(),
            last_move: self.runtime.motor.last_move,
            local: body.get_transform(),
            velocity: body.get_velocity(),
        }
    }

    pub fn take_snapshot(&self) -> Snapshot {
        let body = self.base().clone();
        let present =
            self.present(&body, record_moves(&self.find_own_moves(), self.runtime.moves.current));
        let is_midway = !self.runtime.motor.displaced;
        let start = self.runtime.timeline.start_of_tick.as_ref().filter(|_| is_midway);
        let Start { state, last_move, local, velocity, ref own_moves, ref modifiers } =
            *start.unwrap_or(&present);
        let global_position = match body.is_inside_tree() {
            true if local == present.local => body.get_global_position(),
            true => body.get_global_transform() * present.local.affine_inverse() * local.origin,
            false => local.origin,
        };
        let motor = &self.runtime.motor;
        let is_written = velocity != motor.frame.to_world(state.velocity());
        let pose = Pose {
            global_position: stored(global_position),
            local_position: (local.origin != global_position).then_some(stored(local.origin)),
            basis: (self.tuning().top_down.face_motion_enabled && is_top_down(&body))
                .then_some([local.a, local.b].map(stored)),
            written_velocity: motor
                .bounded(velocity)
                .filter(|&written| is_written && written != state.velocity()),
        };
        let modifiers = modifiers.as_ref().unwrap_or(self.runtime.settings.modifiers()).clone();
        Snapshot { pose, last_move, state, modifiers, own_moves: own_moves.clone() }
    }

    pub fn restore(&mut self, snapshot: &Snapshot) {
        let Snapshot { pose, last_move, state, .. } = *snapshot;
        let mut body = self.base().clone();
        self.follow_up_direction(&mut body);
        if *self.runtime.settings.modifiers() != snapshot.modifiers {
            *self.modifiers_mut() = snapshot.modifiers.clone();
        }
        let motor = &mut self.runtime.motor;
        motor.restore(state, last_move);
        body.set_velocity(motor.frame.to_world(pose.written_velocity.unwrap_or(state.velocity())));
        self.restore_own_moves(&snapshot.own_moves);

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
            motor::put(&mut self.base_mut(), global_position);
        }
        let tuning = self.checked_tuning();
        motor::recall_contacts(self, &body, &tuning);
    }
}

fn stored(vector: Vector2) -> Vec2 {
    Vec2::new(vector.x, vector.y)
}

fn restored(vector: Vec2) -> Vector2 {
    Vector2::new(vector.x, vector.y)
}
