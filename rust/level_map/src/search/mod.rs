//! The order of a bake. Each span is walked, then tried with the jumps that a player would try,
//! and last searched exhaustively for whatever those missed.

mod claims;
mod exhaustive;
mod flight;
mod links;
mod reuse;
mod run_ups;
mod simple;
mod slack;
mod spans;
mod state;
mod takeoff;
mod touches;

use std::cell::Cell;
use std::collections::VecDeque;

use rust_platformer_core::{Snapshot, Vec2};

use crate::format::fingerprint;
use crate::geometry::Aabb;
use crate::map::{Limit, Map};
use crate::pilot::Pilot;
use crate::player::{Character, Player};
use crate::terrain::{Kind, Terrain};
use claims::Claims;
pub use links::Link;
use state::Search;
pub use state::{MOST_PLACES, MOST_TICKS};

/// A bake goes this many cells from the start, and this many past the last piece of the level.
pub const FURTHEST_CELLS: f32 = 4096.0;
const MARGIN_CELLS: f32 = 48.0;

pub struct Job<'a> {
    pub character: Character,
    pub terrain: &'a Terrain,
    pub links: &'a [Link],
    /// Where the body is put. The first is the map's start.
    pub origins: &'a [Vec2],
    pub cell: f32,
    pub bounds: Option<Aabb>,
    /// A fingerprint of all but the terrain and the links.
    pub recipe: u64,
    /// What still holds of this is kept.
    pub previous: Option<&'a Map>,
}

#[derive(Default)]
pub struct Progress {
    /// From 0 to 1.
    pub share: Cell<f32>,
    pub engine_ticks: Cell<u64>,
    pub air_ticks: Cell<u64>,
    pub spans_searched: Cell<usize>,
}

/// Pauses whenever `player` says that it must.
pub async fn bake(player: &mut dyn Player, job: Job<'_>, progress: &Progress) -> Map {
    let blank = Snapshot { own_moves: player.own_moves(), ..Snapshot::default() };
    let Character { body, delta, tuning, .. } = job.character;
    let bounds = bounds_of(&job);
    let map = Map {
        body,
        delta,
        bounds,
        cell: job.cell,
        recipe: job.recipe,
        terrain: job.terrain.fingerprint(),
        links: fingerprint(&job.links),
        pieces: job.terrain.prints().to_vec(),
        speeds: Vec2::new(tuning.run.speed, tuning.climb.climb_speed),
        ..Map::default()
    };
    let mut search = Search {
        pilot: Pilot::new(player, job.character, job.terrain, bounds),
        claims: Claims::default(),
        map,
        blank,
        to_try: VecDeque::new(),
        to_search: VecDeque::new(),
        places: 0,
        spans_found: 0,
    };
    let mut kept = Vec::new();
    if let Some(previous) = job.previous {
        kept = search.keep_what_holds(previous).await;
    }
    let mut origins = Vec::new();
    for &origin in job.origins {
        origins.push(search.drop_in(origin).await);
    }
    search.map.start = origins.first().copied().flatten();
    let mut links: Vec<_> = job.links.iter().collect();
    loop {
        search.work_through(progress).await;
        if search.is_spent() {
            search.map.limit = Some(Limit::Work);
            break;
        }
        search.join_links(&mut links).await;
        search.redo_the_cut_off(&mut kept).await;
        if search.to_try.is_empty() {
            break;
        }
    }
    search.pilot.yield_if_over_budget().await;
    let mut map = search.map;
    map.keep_only_reached(origins.into_iter().flatten().map(|(span, _)| span));
    if map.start.is_none() {
        map.limit = Some(Limit::NoFloor);
    }
    map
}

impl Map {
    /// Whether both were baked from the same level, character and start.
    pub fn answers_alike(&self, other: &Self) -> bool {
        let source = |map: &Self| (map.recipe, map.terrain, map.links, map.start, map.spans.len());
        source(self) == source(other)
    }

    /// Whether it was baked from these.
    pub fn is_of(&self, recipe: u64, terrain: &Terrain, links: &[Link]) -> bool {
        (self.recipe, self.terrain, self.links)
            == (recipe, terrain.fingerprint(), fingerprint(&links))
    }
}

impl Search<'_> {
    async fn work_through(&mut self, progress: &Progress) {
        while !self.is_spent() {
            self.pilot.visited = Aabb::EMPTY;
            let id = if let Some((id, places)) = self.to_try.pop_front() {
                let mut takeoffs = self.takeoffs_from(id, places).await;
                let caught = self.try_simple_moves(id, &takeoffs).await;
                takeoffs.extend(caught);
                self.to_search.push_back((id, takeoffs));
                id
            } else if let Some((id, takeoffs)) = self.to_search.pop_front() {
                self.search_exhaustively(id, &takeoffs).await;
                progress.spans_searched.update(|count| count + 1);
                id
            } else {
                return;
            };
            let searched = &mut self.map.spans[id as usize].searched;
            *searched = searched.join(self.pilot.visited);
            self.report(progress);
        }
    }

    fn report(&self, progress: &Progress) {
        // More spans turn up for as long as any is untried, so that part counts for little.
        const TRYING: f32 = 0.3;
        let found = self.spans_found as f32;
        let tried = found - self.to_try.len() as f32;
        let share = match progress.spans_searched.get() {
            0 => TRYING * tried / (found + 20.0),
            searched => TRYING + (1.0 - TRYING) * searched as f32 / (found + 1.0),
        };
        progress.share.update(|before| before.max(share));
        progress.engine_ticks.set(self.pilot.engine_ticks);
        progress.air_ticks.set(self.pilot.air_ticks);
    }
}

fn bounds_of(job: &Job) -> Aabb {
    let origins = Aabb::around(job.origins.iter().copied());
    let content = job.terrain.extent().touched_by(job.character.body);
    let content = if content.size().min_element() >= 0.0 { content.join(origins) } else { origins };
    let mut bounds = content.grown(MARGIN_CELLS * job.cell);
    let under = Aabb { high: bounds.high.with_y(content.low.y - 2.0 * job.cell), ..bounds };
    // With nothing down there, a fall is over as soon as it has passed the last piece.
    if !job.terrain.has(under.moved(job.character.body.low), |kind| kind == Kind::Solid) {
        bounds.low.y = under.high.y;
    }
    let furthest = origins.grown(FURTHEST_CELLS * job.cell);
    job.bounds.unwrap_or(bounds).within(furthest)
}
