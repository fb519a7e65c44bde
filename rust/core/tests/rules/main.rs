//! The rules, played without an engine. One binary, so that it is linked once.

mod air;
mod allocation;
mod feel;
mod floors;
mod forces;
mod grips;
mod moves;
mod own_moves;
mod properties;
mod running;
mod settings;
mod snapshots;
mod support;
