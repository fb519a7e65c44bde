//! A character between two ticks, as bytes: the magic, a version byte, then `Snapshot` in postcard.

use std::fmt;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::modifiers::Modifiers;
use crate::state::State;

const MAGIC: [u8; 3] = *b"RPs";
const VERSION: u8 = 1;
/// Beyond any value that a tick produces, and small enough to multiply safely.
const LARGEST_STORED: f32 = 1e12;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    pub pose: Pose,
    pub state: State,
    pub modifiers: Modifiers,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SnapshotError {
    Foreign,
    Newer(u8),
    Damaged,
}

impl Snapshot {
    pub fn encode(&self) -> Vec<u8> {
        postcard::to_allocvec(&(MAGIC, VERSION, self))
            .expect("a snapshot holds only types that postcard writes")
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, SnapshotError> {
        let body = match bytes.strip_prefix(&MAGIC).ok_or(SnapshotError::Foreign)? {
            [VERSION, body @ ..] => body,
            [version, ..] if *version > VERSION => return Err(SnapshotError::Newer(*version)),
            _ => return Err(SnapshotError::Damaged),
        };
        match postcard::take_from_bytes::<Self>(body) {
            Ok((snapshot, [])) if snapshot.is_sound() => Ok(snapshot),
            _ => Err(SnapshotError::Damaged),
        }
    }

    fn is_sound(&self) -> bool {
        let Pose { global_position, local_position, basis, written_velocity } = self.pose;
        let vectors =
            [Some(global_position), local_position, written_velocity].into_iter().flatten();
        let pose = vectors.chain(basis.into_iter().flatten()).flat_map(|vector| vector.to_array());
        pose.chain(self.state.numbers()).all(|number| number.abs() <= LARGEST_STORED)
            && basis.is_none_or(|[x, y]| x.perp_dot(y).is_normal())
            && self.modifiers.are_valid()
    }
}

impl fmt::Display for SnapshotError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Foreign => write!(
                f,
                "these bytes are not a snapshot. Write only what was read from `snapshot`."
            ),
            Self::Newer(version) => write!(
                f,
                "the snapshot has format {version}, and this version reads up to {VERSION}. Update the addon."
            ),
            Self::Damaged => {
                write!(f, "the snapshot is cut short or damaged. Store and send all of its bytes.")
            }
        }
    }
}

impl std::error::Error for SnapshotError {}
