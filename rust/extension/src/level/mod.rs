//! What a level's nodes and tiles say of themselves, through metadata and custom data.

mod index;
pub mod marks;
pub mod surface;
pub mod zones;

pub use index::LevelIndex;
