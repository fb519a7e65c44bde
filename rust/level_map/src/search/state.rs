//! What every part of a bake shares. Each part adds its own methods to [`Search`].

use std::collections::VecDeque;

use rust_platformer_core::Snapshot;
use rustc_hash::FxHashMap;

use super::claims::Claims;
use super::takeoff::Takeoff;
use super::timetable::Timetable;
use crate::dormancy::IdleInputs;
use crate::geometry::{Aabb, Cell};
use crate::ground::Ground;
use crate::map::{Map, SpanId};
use crate::pilot::Pilot;
use crate::target::Target;

/// A search that runs away, as a move that flies for ever can make it, stops after this many ticks
/// in the engine.
pub const MOST_TICKS: u64 = 20_000_000;
/// This many ticks that are forecast cost about one in the engine.
const FORECAST_TICKS_EACH: u64 = 16;

pub struct Search<'a> {
    pub pilot: Pilot<'a>,
    pub ground: &'a Ground,
    pub map: Map,
    pub claims: Claims,
    /// The body in the air, with its own moves as they were at first.
    pub blank: Snapshot,
    /// A way with fewer seconds of slack does not end the search for a better one.
    pub min_slack: f32,
    /// Only what can be reached is asked, so one way to each span will do, whatever its slack.
    pub is_quick: bool,
    /// The map is of one stage of a game, which asks only for the ground and the targets.
    pub is_stage: bool,
    pub targets: Vec<Target>,
    /// Where the body's origin touches each key.
    pub keys: Vec<Aabb>,
    /// Spans that wait for the simple moves, each with its moments at rest.
    pub to_try: VecDeque<(SpanId, Vec<Snapshot>)>,
    /// Spans that have had the simple moves, each with its takeoffs.
    pub to_search: VecDeque<(SpanId, Vec<Takeoff>)>,
    /// Spans that have been searched, and from which nothing has been aimed at yet.
    pub to_aim: VecDeque<SpanId>,
    /// For each brink and direction, the fastest that a body has run off it, and from which span.
    pub fastest_runs: FxHashMap<(Cell, bool), (f32, SpanId)>,
    /// For each aim, the least that its first attempts have missed by, and from which span.
    pub nearest_openings: FxHashMap<[Cell; 2], (f32, SpanId)>,
    pub idle_inputs: IdleInputs,
    pub spans_found: usize,
    pub timetable: Timetable,
}

impl Search<'_> {
    pub fn is_spent(&self) -> bool {
        self.pilot.engine_ticks + self.pilot.forecast_ticks / FORECAST_TICKS_EACH > MOST_TICKS
            || self.pilot.is_spoilt()
    }

    /// Makes `home` the span that flights start from.
    pub fn take_up(&mut self, home: SpanId) {
        match self.is_quick {
            true => self.claims.take_up_as_one(&self.map, home),
            false => self.claims.take_up(&self.map, home, self.min_slack),
        }
        self.pilot.visited = self.map.span(home).searched;
    }

    /// Records what the search from `home` has depended on since it was taken up.
    pub fn put_down(&mut self, home: SpanId) {
        let span = self.map.span_mut(home);
        span.searched = span.searched.join(self.pilot.visited);
        span.relies_on.extend(self.claims.relied_on());
        span.relies_on.sort_unstable();
        span.relies_on.dedup();
    }
}
