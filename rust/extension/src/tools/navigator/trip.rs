//! All that a navigator remembers. It goes into its character's snapshot.

use std::cell::RefCell;

use rust_platformer_core::Vec2;
use rust_platformer_level_map::{Follower, Keys, Step, Target};
use serde::{Deserialize, Serialize};

use crate::character::node::plan::Planner;

#[derive(Default, Serialize, Deserialize)]
pub struct Memory {
    pub trip: Option<Trip>,
    /// The global position that it is to go to.
    pub target_position: [f32; 2],
    /// How the last trip ended, and the seconds since `target_position` was set.
    pub outcome: Option<Step>,
    pub since_sent: f32,
    /// What it holds for the next tick.
    pub held: Keys,
    /// Where the rest of its pack takes it to be.
    pub place: Vec2,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Trip {
    pub follower: Follower,
    /// The fingerprint of the map that the follower has its edges from.
    pub map: u64,
    /// With the point that it was worked out from.
    pub target: Option<(Vec2, Target)>,
    /// Where it goes instead, since that is out of reach.
    pub stand_in: Option<Target>,
    /// Those that it has yet to react to, and before them the one that it goes by.
    pub sightings: Vec<Sighting>,
    /// The last outcome that a signal told of.
    pub told: Option<Step>,
    pub has_asked_for_map: bool,
    /// Seconds until it looks for a way again.
    pub resting: f32,
    /// Seconds on a body that the map leaves out.
    pub carried: f32,
}

/// The node that it follows, as it last saw that.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Sighting {
    pub position: Vec2,
    pub velocity: Vec2,
    pub is_in_air: bool,
    /// In seconds.
    pub age: f32,
}

impl Planner for RefCell<Memory> {
    fn save(&self) -> Vec<u8> {
        self.try_borrow()
            .ok()
            .and_then(|memory| postcard::to_allocvec(&*memory).ok())
            .unwrap_or_default()
    }

    /// A plan that cannot be read, as another release's may not, is made anew for the same target.
    fn load(&self, bytes: &[u8]) -> Option<Keys> {
        let mut memory = self.try_borrow_mut().ok()?;
        match postcard::from_bytes(bytes) {
            Ok(saved) => *memory = saved,
            Err(_) => memory.trip.iter_mut().for_each(|trip| trip.follower = Follower::default()),
        }
        memory.trip.is_some().then_some(memory.held)
    }
}
