//! What a snapshot holds.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::modifiers::Modifiers;
use crate::state::State;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Snapshot {
    pub pose: Pose,
    /// None in a snapshot that does not say, which leaves the character turned as it is.
    pub stance: Option<Stance>,
    pub last_move: LastMove,
    pub state: State,
    pub modifiers: Modifiers,
    pub own_moves: Vec<MoveRecord>,
    /// That of whatever steers the character, as the host encodes it.
    pub plan: Vec<u8>,
    /// Some while the character has gravity of its own, with the host's name for its planet, if any.
    pub own_gravity: Option<String>,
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
    /// Stored when a game has shrunk the body's shapes during a crouch.
    pub standing_box: Option<StandingBox>,
}

/// Which way is up for the character, in the host's coordinates. Each part is None while it is as in a
/// new character.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stance {
    pub basis: Option<[Vec2; 2]>,
    /// A snapshot has a section of its own for this, which is then often all that it needs.
    #[serde(skip)]
    pub up: Option<Vec2>,
    /// Stored when a game has changed the up direction since the last tick.
    pub next_up: Option<Vec2>,
    pub is_mirrored: bool,
    /// It was the character's own gravity that turned the body.
    pub is_turned: bool,
}

/// The box that a crouching body had while it stood, in the character's frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StandingBox {
    pub feet: Vec2,
    pub size: Vec2,
    /// For how many more ticks the feet are kept in place, once the body has stood up.
    pub ticks_left: u8,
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
    /// Stored when the floor can move.
    pub floor: Option<FloorRecord>,
    /// The axes and the origin of a ladder or a ledge that is held and can move.
    pub hold: Option<[Vec2; 3]>,
}

/// A floor as it was on the last tick. The next tick carries the body by how far it has moved since.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FloorRecord {
    pub origin: Vec2,
    /// The direction of its y axis.
    pub axis: Vec2,
    /// The seconds between its last two moves, or 0 while it is at rest.
    pub interval: f32,
    /// The seconds since the last of them.
    pub waited: f32,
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
    /// The seconds that a move with a time limit has run. A snapshot has a section of its own for this.
    #[serde(skip)]
    pub elapsed: f32,
}
