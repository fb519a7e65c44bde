//! Runs the rules' tick on any CharacterBody2D. `driver.rs` is the order of a tick, and
//! `movement.rs` is that of its move.

mod assists;
pub mod clock;
pub mod driver;
mod floor;
pub mod memory;
mod movement;
mod pose;
mod posture;
pub mod probe;
mod push;
mod ride;
mod rules;
mod sleep;
mod slide;
mod speedometer;
