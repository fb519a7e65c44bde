//! What the animator keeps from one frame to the next.

use godot::prelude::*;

use super::clips::{Clip, Flourishes};
use super::target::{Art, Target};
use crate::character::node::RustPlatformer;
use crate::support::watched::Watched;

#[derive(Default)]
pub struct Playback {
    /// None after a change that calls for a new search.
    pub cast: Option<Cast>,
    /// What was last started, so that an animation that ends is not started again.
    pub playing: Option<StringName>,
    pub overriding: bool,
    /// What `playing` was chosen for.
    pub shown: Option<(Clip, StringName)>,
    pub flourishes: Flourishes,
    pub last_target: Option<Target>,
    pub override_is_new: bool,
    /// Which start of a move that runs alongside is being shown.
    pub action_start: Option<u64>,
    pub is_frozen: bool,
    pub speed_before_freeze: f32,
    pub paused: bool,
    pub speed: Option<f32>,
}

/// The nodes that the animator works with. Searching for them costs more than the character's tick.
#[derive(Clone, Copy)]
pub struct Cast {
    pub character: Watched<RustPlatformer>,
    pub target: Target,
    pub art: Option<Art>,
    pub children: i32,
    pub frames_left: u8,
}
