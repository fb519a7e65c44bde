//! What each move does. Its settings and memory are in `data/`, and `step.rs` decides the order in
//! which the moves act.

pub mod bounce;
pub mod climb;
pub mod crouch;
pub mod dash;
pub mod drop;
pub mod fall;
pub mod jump;
pub mod landing;
pub mod launch;
pub mod ledge;
pub mod own;
pub mod platform;
pub mod run;
pub mod top_down;
pub mod wall;
pub mod zone;
