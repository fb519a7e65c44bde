//! The movement rules of RustPlatformer, free of any engine.
//!
//! A tick is [`decide`], then the host moves the body by the [`Plan`], then [`digest`]. All memory
//! is in one [`State`]. Vectors are in the character's own frame: x is right and y is up.
//!
//! Imports run downward only: `step`, then `moves`, then `tick`, then `state` and `tuning`, then
//! the `data` that those two are made from.

#![forbid(unsafe_code)]

mod data;
mod events;
mod input;
mod mode;
mod modifiers;
mod move_state;
mod moves;
mod numbers;
mod scripts;
pub mod setting;
mod side;
mod snapshot;
mod state;
mod step;
mod tick;
mod tuning;
mod world;

pub use data::dash::DashDirections;
pub use data::drop::DropInput;
pub use data::run::Easing;
pub use events::{Event, JumpKind, MissReason};
pub use glam::Vec2;
pub use input::{Action, Button, Buttons, Input, Intent};
pub use modifiers::{ModifierError, Modifiers};
pub use move_state::MoveState;
pub use moves::drop::drop_through;
pub use moves::jump::force_jump;
pub use moves::launch::{Launch, cancel_move, launch, launch_to_height, push, teleport};
pub use numbers::LARGEST_NUMBER;
pub use scripts::{NoScripts, OwnMove, Scripts};
pub use side::Side;
pub use snapshot::{
    FloorRecord, LastMove, MoveRecord, Pose, Snapshot, SnapshotError, Stance, StandingBox,
};
pub use state::State;
pub use step::{amend, decide, decide_with_scripts, digest};
pub use tick::{Conditions, Plan};
pub use tuning::{BadNumber, Tuning, Values};
pub use world::{Contacts, Floor, Ledge, OpenSpace, Surroundings, Zones};
