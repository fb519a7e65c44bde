//! Small helpers that every other folder may use.

pub mod awaiting;
pub mod complaints;
pub mod frame;
pub mod frames;
pub mod script_errors;
pub mod scripts;
pub mod threads;
pub mod watched;
