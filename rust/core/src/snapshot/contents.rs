//! What a snapshot holds.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::modifiers::Modifiers;
use crate::state::State;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Snapshot {
    pub pose: Pose,
    pub last_move: LastMove,
    pub state: State,
    pub modifiers: Modifiers,
    pub own_moves: Vec<MoveRecord>,
}

/// The host's part of a snapshot, in the host's coordinates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    pub global_position: Vec2,
    /// Stored when it differs, because converting between the two rounds.
    pub local_position: Option<Vec2>,
    /// Stored when the controller turns the body.
    pub basis: Option<[Vec2; 2]>,
    /// Stored when a game has written the velocity since the last tick.
    pub written_velocity: Option<Vec2>,
}

/// The host's last move of the body, which it makes again to get its contacts back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LastMove {
    /// In the host's coordinates. None when the body has touched nothing since it was placed.
    pub start: Option<Vec2>,
    pub velocity: Vec2,
    pub delta: f32,
    /// The host's own bits: how the move was made, and what it touched.
    pub flags: u8,
    /// Of the floor that the move ended on, unless that is straight up.
    pub floor_normal: Option<Vec2>,
}

/// One of a game's own moves.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MoveRecord {
    pub name: String,
    pub in_progress: bool,
    pub was_down: bool,
    /// The age of a press that has not been used.
    pub press: Option<f32>,
    /// The script's variables, as the host encodes them.
    pub variables: Vec<u8>,
}
