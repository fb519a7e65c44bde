//! All that a character remembers from one tick to the next.

mod changes;
mod fields;
mod queries;

pub(crate) use fields::Flight;
pub use fields::State;
