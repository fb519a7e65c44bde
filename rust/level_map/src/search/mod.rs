//! The order of a bake. Each span is walked, and tried with the jumps that a player would try. Then
//! lifts are ridden, the air is searched a cell at a time, and moves are timed to pass what moves.
//! Last, jumps are aimed at whatever is in range and still not reached.

mod aim;
mod attempt;
mod claims;
mod enclosure;
mod exhaustive;
mod flight;
mod hands;
mod job;
mod landings;
mod limits;
mod links;
mod misses;
mod momentum;
mod openings;
mod outcome;
mod practice;
mod proof;
mod reuse;
mod run_ups;
mod scatter;
mod schedule;
mod scripted;
mod simple;
mod slack;
mod spans;
mod state;
mod sufficiency;
mod takeoff;
mod targets;
mod timed;
mod timetable;
mod touches;
mod variation;

use std::collections::VecDeque;

use rust_platformer_core::{Snapshot, Vec2};

use crate::dormancy::Dormancy;
use crate::fingerprint::fingerprint;
use crate::geometry::Aabb;
use crate::ground::{Ground, Stretch};
use crate::map::{Limit, Map};
use crate::pilot::Pilot;
use crate::player::{Character, Player};
use crate::route::FLIGHT_ERROR;
use crate::setting::Setting;
use crate::terrain::Terrain;
use claims::Claims;
pub use job::Job;
pub use limits::{FURTHEST_CELLS, MOST_PLACES};
pub use links::Link;
pub use schedule::Progress;
pub use state::MOST_TICKS;
use state::Search;

pub struct Baked {
    pub map: Map,
    /// Tops with room to stand on, to which no span belongs.
    pub unreached: Vec<Stretch>,
}

/// Pauses whenever `player` says that it must.
pub async fn bake(player: &mut dyn Player, job: Job<'_>, progress: &Progress) -> Baked {
    let Some(ground) = limits::ground_of(&job, player).await else {
        return Baked { map: Map::refused(), unreached: Vec::new() };
    };
    let mut dormancy = Dormancy::default();
    let blank = Snapshot { own_moves: player.own_moves(), ..Snapshot::default() };
    loop {
        let mut search = new_search(player, &job, &ground, (&blank, dormancy));
        search.map_level(&job, progress).await;
        if search.pilot.dormancy.was_wrong {
            dormancy = search.pilot.dormancy;
            continue;
        }
        let mut unreached = Vec::new();
        for parts in ground.parts().chunks(256) {
            search.pilot.yield_if_over_budget().await;
            unreached.extend(parts.iter().filter(|&&part| search.map.span_on(part).is_none()));
        }
        search.map.remarks.setting = Some(Setting::of(&job.character, job.terrain));
        return Baked { map: search.map, unreached };
    }
}

/// Whether the job's goal can be reached from its first origin. It stops at the first proof.
pub async fn can_reach(player: &mut dyn Player, job: Job<'_>) -> Result<bool, Limit> {
    let ground = limits::ground_of(&job, player).await.ok_or(Limit::Work)?;
    let mut dormancy = Dormancy::default();
    let blank = Snapshot { own_moves: player.own_moves(), ..Snapshot::default() };
    let is_reached = loop {
        let mut search = new_search(player, &job, &ground, (&blank, dormancy));
        (search.is_quick, search.targets) = (true, Vec::from_iter(job.goal));
        let answer = search.prove_goal(&job).await;
        if answer == Ok(true) || !search.pilot.dormancy.was_wrong {
            break answer;
        }
        dormancy = search.pilot.dormancy;
    }?;
    // Among plain boxes its few jumps find what a bake does. Elsewhere only a bake can say no.
    let Some(goal) = job.goal.filter(|_| !is_reached && !job.terrain.is_plain()) else {
        return Ok(is_reached);
    };
    let map = bake(player, job, &Progress::default()).await.map;
    (map.limit != Some(Limit::Work)).then_some(()).ok_or(Limit::Work)?;
    let reached = map.reached_from_start();
    Ok(map.endings(goal).iter().any(|ending| reached[ending.span as usize]))
}

fn empty_map(job: &Job) -> Map {
    let Character { body, delta, tuning, .. } = job.character;
    Map {
        body,
        delta,
        bounds: limits::bounds_of(job),
        cell: job.cell,
        terrain: job.terrain.fingerprint(),
        links: fingerprint(&job.links),
        pieces: job.terrain.prints().to_vec(),
        speeds: Vec2::new(tuning.run.speed, tuning.climb.climb_speed),
        ..Map::default()
    }
}

fn new_search<'a>(
    player: &'a mut dyn Player,
    job: &Job<'a>,
    ground: &'a Ground,
    (blank, mut dormancy): (&Snapshot, Dormancy),
) -> Search<'a> {
    let map = empty_map(job);
    let mut pilot = Pilot::new(player, job.character, job.terrain, map.bounds);
    dormancy.was_wrong = false;
    pilot.dormancy = dormancy;
    Search {
        pilot,
        ground,
        map,
        claims: Claims::default(),
        blank: blank.clone(),
        min_slack: job.min_slack,
        is_quick: false,
        is_stage: job.is_stage,
        targets: job.targets().collect(),
        keys: job.keys.iter().map(|key| key.origins(job.character.body, FLIGHT_ERROR)).collect(),
        to_try: VecDeque::new(),
        to_search: VecDeque::new(),
        to_aim: VecDeque::new(),
        fastest_runs: Default::default(),
        nearest_openings: Default::default(),
        idle_inputs: Default::default(),
        spans_found: 0,
        timetable: Default::default(),
    }
}

impl Search<'_> {
    async fn map_level(&mut self, job: &Job<'_>, progress: &Progress) {
        let mut kept = match job.previous {
            Some(previous) => self.keep_what_holds(previous).await,
            None => Vec::new(),
        };
        self.lay_out_decks().await;
        for (index, &origin) in job.origins.iter().enumerate() {
            let rest = match job.in_flight.filter(|_| index == 0) {
                Some(moment) => Some(self.start_in_flight(moment)),
                None => self.start_from(origin).await,
            };
            self.map.remarks.origins.push((origin, rest));
        }
        self.map.start = self.map.remarks.origins.first().and_then(|(_, rest)| *rest);
        let mut links: Vec<_> = job.links.iter().collect();
        // Each of the later steps can find new ground, which starts the round again.
        while !self.is_spent() {
            while self.do_next_task(None).await.is_some() {
                self.report(progress);
            }
            self.join_links(&mut links).await;
            self.redo_the_cut_off(&mut kept).await;
            if self.to_try.is_empty() && self.ride_movers().await {
                continue;
            }
            if self.to_try.is_empty() {
                self.attain_targets(job).await;
            }
            if self.to_try.is_empty() && (self.is_stage || !self.explain_misses().await) {
                break;
            }
        }
        self.map.keep_only_reached();
        self.note_falls().await;
        self.note_loose_links(&links);
        self.map.limit = if self.is_spent() { Some(Limit::Work) } else { self.map.find_limit() };
    }

    async fn prove_goal(&mut self, job: &Job<'_>) -> Result<bool, Limit> {
        let (Some(goal), Some(&origin)) = (job.goal, job.origins.first()) else {
            return Ok(false);
        };
        self.lay_out_decks().await;
        let start = self.start_from(origin).await.ok_or(Limit::NoFloor)?;
        (self.map.start, self.map.remarks.origins) = (Some(start), vec![(origin, Some(start))]);
        let mut links: Vec<_> = job.links.iter().collect();
        let mut aimed_from = Vec::new();
        loop {
            self.join_links(&mut links).await;
            if self.is_attained(goal).await {
                return Ok(true);
            }
            if self.do_next_task(Some(goal.area.middle())).await.is_none()
                && !self.aim_at_target(goal, &mut aimed_from).await
            {
                return if self.is_spent() { Err(Limit::Work) } else { Ok(false) };
            }
        }
    }
}

impl Map {
    /// Whether both were baked from the same level, character, start and targets.
    pub fn answers_alike(&self, other: &Self) -> bool {
        let source = |map: &Self| (map.settings, map.terrain, map.links, map.start);
        source(self) == source(other)
            && (self.spans.len(), &self.remarks) == (other.spans.len(), &other.remarks)
    }

    /// The empty map of a level that is too large.
    pub fn refused() -> Self {
        Self { limit: Some(Limit::Work), ..Self::default() }
    }

    /// Whether it was baked from pieces that are where those of `terrain` are.
    pub fn has_same_boxes(&self, terrain: &Terrain) -> bool {
        let place = |(_, bounds): &(u64, Aabb)| {
            [bounds.low, bounds.high].map(|corner| (corner * 8.0).round().as_ivec2())
        };
        let [own, other]: [rustc_hash::FxHashSet<_>; 2] =
            [&self.pieces[..], terrain.prints()].map(|pieces| pieces.iter().map(place).collect());
        own == other
    }

    pub fn has_links(&self, links: &[Link]) -> bool {
        self.links == fingerprint(&links)
    }
}
