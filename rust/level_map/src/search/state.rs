//! What every part of a bake shares. Each part adds its own methods to [`Search`].

use std::collections::VecDeque;

use rust_platformer_core::Snapshot;

use super::claims::Claims;
use super::takeoff::Takeoff;
use crate::map::{Map, SpanId};
use crate::pilot::Pilot;

/// A bake stops at this many places, or after this many ticks in the engine.
pub const MOST_PLACES: usize = 20_000;
pub const MOST_TICKS: u64 = 6_000_000;
/// This many ticks through empty air cost about one in the engine.
const AIR_TICKS_EACH: u64 = 16;

pub struct Search<'a> {
    pub pilot: Pilot<'a>,
    pub map: Map,
    pub claims: Claims,
    /// The body in the air, with its own moves as they were at first.
    pub blank: Snapshot,
    /// Spans that wait for the simple moves, each with its moments at rest.
    pub to_try: VecDeque<(SpanId, Vec<Snapshot>)>,
    /// Spans that have had the simple moves, each with its takeoffs.
    pub to_search: VecDeque<(SpanId, Vec<Takeoff>)>,
    pub places: usize,
    pub spans_found: usize,
}

impl Search<'_> {
    pub fn is_spent(&self) -> bool {
        self.places > MOST_PLACES
            || self.pilot.engine_ticks + self.pilot.air_ticks / AIR_TICKS_EACH > MOST_TICKS
    }
}
