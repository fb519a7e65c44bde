//! Why bytes were refused as a snapshot.

use std::fmt;

/// The most bytes that a snapshot may have.
pub const MOST_BYTES: usize = 64_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SnapshotError {
    Foreign,
    Newer,
    TooLarge(usize),
    Damaged,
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
                MOST_BYTES
            ),
            Self::Damaged => {
                write!(f, "the snapshot is cut short or damaged. Store and send all of its bytes.")
            }
        }
    }
}

impl std::error::Error for SnapshotError {}
