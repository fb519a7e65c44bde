//! One file for each move. `step.rs` decides the order in which they act.

pub mod climb;
pub mod crouch;
pub mod dash;
pub mod drop;
pub mod fall;
pub mod jump;
pub mod landing;
pub mod launch;
pub mod ledge;
pub mod platform;
pub mod run;
pub mod top_down;
pub mod wall;
