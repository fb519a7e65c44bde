//! What a level is: its shapes, its tiles, and what their metadata and custom data say. Each is
//! read here alone, for play and for the level map alike.

pub mod animated;
pub mod gates;
pub mod gravity;
pub mod index;
mod layers;
pub mod lift;
pub mod loops;
pub mod marks;
pub mod movers;
pub mod patrol;
pub mod placing;
pub mod plain;
pub mod shapes;
pub mod steady_order;
pub mod stillness;
pub mod surface;
pub mod tiles;
pub mod zones;
