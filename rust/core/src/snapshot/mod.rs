//! A character between two ticks, as bytes: the magic, a version byte, then tagged sections.

mod sections;
mod v1;

use std::fmt;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::modifiers::Modifiers;
use crate::state::State;
pub(crate) use sections::{Reader, Writer};

const MAGIC: [u8; 3] = *b"RPs";
const VERSION: u8 = 2;

// The state's own tags start at 16.
const POSE: u8 = 1;
const LAST_MOVE: u8 = 2;
const MODIFIERS: u8 = 3;
const OWN_MOVES: u8 = 4;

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SnapshotError {
    Foreign,
    Newer,
    TooLarge(usize),
    Damaged,
}

impl Snapshot {
    pub const LARGEST: usize = 64_000;

    pub fn encode(&self) -> Vec<u8> {
        let mut writer = Writer::new([MAGIC.as_slice(), &[VERSION]].concat());
        writer.put(POSE, &self.pose);
        writer.put(LAST_MOVE, &self.last_move);
        writer.put(MODIFIERS, &self.modifiers);
        writer.put(OWN_MOVES, &self.own_moves);
        self.state.write_sections(&mut writer);
        writer.finish()
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, SnapshotError> {
        let body = bytes.strip_prefix(&MAGIC).ok_or(SnapshotError::Foreign)?;
        if bytes.len() > Self::LARGEST {
            return Err(SnapshotError::TooLarge(bytes.len()));
        }
        match body {
            // Through today's format, whose reader checks every number.
            [1, body @ ..] => Self::decode(&v1::decode(body)?.encode()),
            [VERSION, body @ ..] => Self::read(Reader::new(body)?),
            [version, ..] if *version > VERSION => Err(SnapshotError::Newer),
            _ => Err(SnapshotError::Damaged),
        }
    }

    fn read(mut reader: Reader) -> Result<Self, SnapshotError> {
        let snapshot = Self {
            pose: reader.take(POSE)?,
            last_move: reader.take(LAST_MOVE)?,
            modifiers: reader.take_unchecked(MODIFIERS)?,
            own_moves: reader.take_unchecked(OWN_MOVES)?,
            state: State::read_sections(&mut reader)?,
        };
        reader.finish()?;
        let is_sound = snapshot.pose.basis.is_none_or(|[x, y]| x.perp_dot(y).is_normal())
            && snapshot.state.mode().shown_as == snapshot.state.owner
            && snapshot.own_moves.iter().all(|own| own.press.is_none_or(f32::is_finite))
            && snapshot.modifiers.are_valid();
        is_sound.then_some(snapshot).ok_or(SnapshotError::Damaged)
    }
}

impl fmt::Display for SnapshotError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Foreign => write!(
                f,
                "these bytes are not a snapshot. Write only what was read from `snapshot`."
            ),
            Self::Newer => write!(f, "a later version wrote the snapshot. Update the addon."),
            Self::TooLarge(size) => write!(
                f,
                "{size} bytes are more than the {} that a snapshot may have. Write only what was read from `snapshot`.",
                Snapshot::LARGEST
            ),
            Self::Damaged => {
                write!(f, "the snapshot is cut short or damaged. Store and send all of its bytes.")
            }
        }
    }
}

impl std::error::Error for SnapshotError {}
