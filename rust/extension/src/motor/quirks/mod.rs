//! What `move_and_slide` gets wrong for a platformer, one function each. Each says what the engine
//! does, and names the engine test that fails without it.

mod crushes;
mod floors;
mod platforms;
mod rays;
mod slopes;
mod walls;
