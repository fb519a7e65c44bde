//! The movement rules of RustPlatformer, free of any engine.
//!
//! A tick is [`decide`], then the host moves the body by the [`Plan`], then [`digest`]. All memory
//! is in one [`State`]. Vectors are in the character's own frame: x is right and y is up.

#![forbid(unsafe_code)]

mod events;
mod input;
mod modifiers;
mod moves;
mod snapshot;
mod state;
mod step;
mod tuning;
mod world;

pub use events::{Event, JumpKind, MissReason};
pub use glam::Vec2;
pub use input::{Button, Input};
pub use modifiers::{ModifierError, Modifiers};
pub use moves::drop::drop_through;
pub use moves::launch::{launch, launch_to_height, teleport};
pub use snapshot::{Pose, Snapshot, SnapshotError};
pub use state::{MoveState, Side, State};
pub use step::{Conditions, Plan, amend, decide, digest};
pub use tuning::{BadNumber, DashDirections, DropInput, Easing, LARGEST_NUMBER, Tuning};
pub use world::{Contacts, Floor, Ledge, OpenSpace, Surroundings};
