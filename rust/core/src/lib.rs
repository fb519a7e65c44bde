//! The movement rules of RustPlatformer, free of any engine.
//!
//! A tick is [`decide`], then the host moves the body by the [`Plan`], then [`digest`]. All memory
//! is in one [`State`]. Vectors are in the character's own frame: x is right and y is up.

#![forbid(unsafe_code)]

mod events;
mod input;
mod mode;
mod modifiers;
mod moves;
pub mod setting;
mod snapshot;
mod state;
mod step;
mod tuning;
mod world;

pub use events::{Event, JumpKind, MissReason};
pub use glam::Vec2;
pub use input::{Action, Button, Buttons, Input, Intent};
pub use modifiers::{ModifierError, Modifiers};
pub use moves::dash::DashDirections;
pub use moves::drop::{DropInput, drop_through};
pub use moves::jump::force_jump;
pub use moves::launch::{Launch, cancel_move, launch, launch_to_height, teleport};
pub use moves::own::{NoScripts, OwnMove, Scripts};
pub use moves::run::Easing;
pub use snapshot::{LastMove, MoveRecord, Pose, Snapshot, SnapshotError};
pub use state::{MoveState, Side, State};
pub use step::{Conditions, Plan, amend, decide, decide_with_scripts, digest};
pub use tuning::{BadNumber, LARGEST_NUMBER, Tuning, Values};
pub use world::{Contacts, Floor, Ledge, OpenSpace, Surroundings, Zones};
