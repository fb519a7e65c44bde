//! What a level's nodes and tiles say of themselves, through metadata and custom data.

mod index;
mod layers;
pub mod marks;
pub mod surface;
pub mod zones;

pub use index::LevelIndex;
