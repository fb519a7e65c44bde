//! What a follower knows of its character on a tick.

use rust_platformer_core::{State, Tuning, Vec2};

#[derive(Clone, Copy)]
pub struct Walker<'a> {
    pub position: Vec2,
    pub state: &'a State,
    pub tuning: &'a Tuning,
    /// The length of its ticks, which need not be that of the map's.
    pub delta: f32,
    /// How many ticks of its loop each of the map's movers has done. It is NaN for one that has gone.
    pub phases: &'a [f32],
    /// It goes no further left or right than this for now, to keep its distance from another.
    pub room: [f32; 2],
    /// It may jump on the run. Otherwise it plays each edge from rest, just as that was proved.
    pub may_hurry: bool,
}

impl<'a> Walker<'a> {
    pub fn at(position: Vec2, state: &'a State, tuning: &'a Tuning, delta: f32) -> Self {
        let room = [f32::MIN, f32::MAX];
        Self { position, state, tuning, delta, phases: &[], room, may_hurry: false }
    }
}
