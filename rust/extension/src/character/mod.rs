//! The character: its node, its input, its own moves, and the motor that moves its body.

mod input;
pub mod motor;
pub mod node;
mod tuning;
