//! A level as plain data, which holds no object. Each part can be read from the game, hashed, and
//! built anew. What is built has nothing that the hash lacks.

pub mod level;
pub mod mover;
pub mod object;
pub mod tile_layer;
pub mod values;
