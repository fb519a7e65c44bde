//! Ways that depend on when they are taken: onto, off and past what moves in a loop.
//!
//! The rest of the search keeps out of all that a mover ever passes through. This part plays with the
//! movers in their places. A deck is a ring of spans, one for each part of its loop, so a ride is a
//! route like any other.

mod decks;
mod goals;
mod play;
mod proof;

use rust_platformer_core::Snapshot;

use super::state::Search;
use crate::map::{Footing, SpanId};
use play::{Goal, Station};

impl Search<'_> {
    /// Gets on and off decks, from each span that has been reached since the last call. False if there
    /// was none.
    pub(super) async fn ride_movers(&mut self) -> bool {
        if self.pilot.terrain.movers().is_empty() {
            return false;
        }
        let (reached, mut has_searched) = (self.map.reached_from_origins(), false);
        // The last part of a ride comes first, since the earlier ones can wait for its ways.
        for id in (0..reached.len() as SpanId).rev().filter(|&id| reached[id as usize]) {
            if self.is_spent() || !self.timetable.searched.insert(id) {
                continue;
            }
            has_searched = true;
            if let Some(ride) = self.timetable.station_of(id) {
                self.search_from(&Station::Riding(ride), |_| true).await;
            } else if let Some(station) = self.still_station(id) {
                self.search_from(&station, |goal| matches!(goal, Goal::Ride(_))).await;
                self.timetable.to_pass.push(id);
            }
        }
        has_searched
    }

    /// Times a way from a still span to what no ride and no untimed move leads to.
    pub(super) async fn pass_movers(&mut self, id: SpanId) {
        if let Some(station) = self.still_station(id) {
            self.search_from(&station, |goal| !matches!(goal, Goal::Ride(_))).await;
        }
    }

    fn still_station(&self, id: SpanId) -> Option<Station> {
        let span = self.map.span(id);
        matches!(span.footing, Footing::Floor | Footing::Adrift).then_some(())?;
        Some(Station::Still(id, Snapshot::decode(&span.seed).ok()?.into()))
    }
}
