//! What a search is given.

use rust_platformer_core::{Snapshot, Vec2};

use super::links::Link;
use crate::geometry::Aabb;
use crate::map::Map;
use crate::player::Character;
use crate::target::Target;
use crate::terrain::Terrain;

pub struct Job<'a> {
    pub character: Character,
    pub terrain: &'a Terrain,
    pub links: &'a [Link],
    /// Where the body is put. The first is the map's start.
    pub origins: &'a [Vec2],
    /// The body is in the middle of a flight at the first of those.
    pub in_flight: Option<&'a Snapshot>,
    pub goal: Option<Target>,
    pub pickups: &'a [Target],
    /// Pickups that change the game, so that where the body comes down with one matters.
    pub keys: &'a [Target],
    /// The ways out to other rooms.
    pub exits: &'a [Target],
    /// It is one stage of a whole game. Every origin then counts as a start, and misses go unexplained.
    pub is_stage: bool,
    pub cell: f32,
    pub bounds: Option<Aabb>,
    /// In seconds. Where a way has less slack, the search goes on for a better one.
    pub min_slack: f32,
    /// What still holds of this is kept. It must be of the same character, `cell`, `bounds` and `min_slack`.
    pub previous: Option<&'a Map>,
}

impl Job<'_> {
    pub(super) fn targets(&self) -> impl Iterator<Item = Target> + '_ {
        self.goal.iter().chain(self.exits).chain(self.pickups).chain(self.keys).copied()
    }
}
