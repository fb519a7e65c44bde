//! The private world of one bake or one question, with the twin in it.

use std::future::poll_fn;
use std::pin::pin;

use godot::prelude::*;
use rust_platformer_level_map::{Aabb, Terrain};

use super::fidelity::GameMemory;
use super::source::Source;
use super::survey::survey;
use super::task::Deadline;
use super::twin::Twin;
use crate::physics::private_world::{PrivateWorld, SpareWorlds};
use crate::support::scripts::Scripts;

/// A level may have this many shapes and tiles within the map's bounds.
pub const MOST_PIECES: usize = 200_000;
/// Tiles up to this many pixels outside the bounds are built, since a large one may reach in.
const OVERHANG: f32 = 512.0;

pub struct Stage {
    // First, so that its scripts are taken off before its world is freed.
    pub twin: Twin,
    world: PrivateWorld,
    game: GameMemory,
    pub source: Source,
    pub deadline: Deadline,
}

impl Stage {
    /// Call at the moment that `source` was read, since the scripts' variables are copied now.
    pub fn open(
        scripts: Scripts,
        mut host: Gd<Node2D>,
        (mut source, spares): (Source, &SpareWorlds),
        deadline: Deadline,
    ) -> Option<Self> {
        source.level.sample_movers();
        let mapped = &source.mapped;
        let world =
            PrivateWorld::new(&mut host, spares, mapped.frame.to_world(mapped.character.gravity));
        let game = GameMemory::round(scripts, mapped);
        let twin = Twin::new(scripts, &world, (mapped, &game), deadline.clone())?;
        Some(Self { twin, world, game, source, deadline })
    }

    /// None for a level of more than `MOST_PIECES`.
    pub async fn build(&mut self) -> Option<Terrain> {
        let Source { mapped, level, bounds, .. } = &self.source;
        let area = bounds.map(|bounds| Aabb::grown(bounds, OVERHANG));
        let is_wanted = |place| area.is_none_or(|area| area.contains(mapped.frame.to_local(place)));
        let pause = async || self.deadline.yield_if_over_budget().await;
        self.world.fill(level, (&is_wanted, MOST_PIECES), pause).await?;
        self.twin.enter(&self.world)?;
        Some(survey(&self.world, (mapped, &level.movers), &self.deadline).await)
    }

    /// Has `action` play the twin. Whenever it pauses, the game's variables are put back as they were.
    pub async fn play<T>(&mut self, action: impl AsyncFnOnce(&mut Twin, &Source) -> T) -> T {
        let (fidelity, scripts) = (self.twin.fidelity.clone(), Scripts::vouched_for());
        let mut playing = pin!(action(&mut self.twin, &self.source));
        let guarded = poll_fn(|context| {
            let (progress, changed) = self.game.guard(scripts, || playing.as_mut().poll(context));
            fidelity.look_for_failures();
            changed.iter().for_each(|key| fidelity.blame_for(key));
            progress
        });
        let result = guarded.await;
        fidelity.look_for_endless_moves(scripts);
        result
    }
}
