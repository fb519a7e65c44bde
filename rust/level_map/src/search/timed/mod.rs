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
use crate::target::Target;
use goals::Station;

impl Search<'_> {
    /// Searches from each span that has been reached since the last call. False if there was none.
    pub(super) async fn pass_movers(&mut self, targets: &[Target], origins: &[SpanId]) -> bool {
        if self.pilot.terrain.movers().is_empty() {
            return false;
        }
        let reached = self.map.reached_from(origins.iter().copied());
        let mut has_searched = false;
        // The last part of a ride comes first, since the earlier ones can wait for its ways.
        for id in (0..reached.len() as SpanId).rev().filter(|&id| reached[id as usize]) {
            if self.is_spent() || !self.timetable.searched.insert(id) {
                continue;
            }
            has_searched = true;
            let station = match self.map.span(id).footing {
                Footing::Deck { .. } => self.timetable.station_of(id).map(Station::Riding),
                Footing::Ladder | Footing::Ledge => None,
                _ => Snapshot::decode(&self.map.span(id).seed)
                    .ok()
                    .map(|it| Station::Still(id, it.into())),
            };
            if let Some(station) = station {
                self.search_from(&station, targets).await;
            }
        }
        has_searched
    }
}
