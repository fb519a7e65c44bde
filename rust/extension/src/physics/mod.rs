//! Asking the physics engine about a body, and getting round its faults.

pub mod body;
pub mod body_copy;
pub mod borrow;
pub mod contacts;
pub mod footing;
pub mod gravity;
pub mod nearby;
pub mod private_world;
pub mod server_trial;
pub mod sweep;
