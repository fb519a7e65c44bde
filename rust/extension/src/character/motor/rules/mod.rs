//! The rules that check the engine's move against the contact set.
//!
//! The engine's answer stands wherever it is right to within a touch. A rule steps in only where the
//! exact contacts show that it is wrong.

mod floors;
mod open_way;
mod passing;
pub mod review;
mod solids;
mod walls;
