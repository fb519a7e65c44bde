//! The parts of each deck's loop, and the rides that they make.

use rust_platformer_core::Snapshot;
use rustc_hash::FxHashSet;

use crate::map::SpanId;

#[derive(Default)]
pub struct Timetable {
    pub parts: Vec<Part>,
    /// Parts that follow one another, and are searched as one.
    pub rides: Vec<Vec<usize>>,
    /// The spans from which rides have been looked for.
    pub searched: FxHashSet<SpanId>,
    /// Still spans from which no way past a mover has been looked for yet.
    pub to_pass: Vec<SpanId>,
}

/// A span of a deck.
pub struct Part {
    pub span: SpanId,
    pub deck: usize,
    /// Its first phase, and the first of the next part.
    pub phases: [u32; 2],
    /// The body at rest in the middle of the deck, on that first phase.
    pub moment: Snapshot,
    /// Whether the body stays on, unhurt, until the next part.
    pub goes_on: bool,
}

impl Timetable {
    /// The ride that `span` is a part of. Its other parts count as searched too.
    pub fn station_of(&mut self, span: SpanId) -> Option<usize> {
        let has_span = |ride: &Vec<usize>| ride.iter().any(|&part| self.parts[part].span == span);
        let index = self.rides.iter().position(has_span)?;
        self.searched.extend(self.rides[index].iter().map(|&part| self.parts[part].span));
        Some(index)
    }

    pub fn deck_of(&self, ride: usize) -> usize {
        self.parts[self.rides[ride][0]].deck
    }

    /// The spans from the start of a ride until the body cannot stay on, or the loop starts over.
    pub fn spans_from(&self, ride: usize) -> impl Iterator<Item = SpanId> {
        let parts = &self.parts[self.rides[ride][0]..];
        let follows =
            |a: &Part, b: &Part| a.goes_on && (a.deck, a.phases[1]) == (b.deck, b.phases[0]);
        parts.chunk_by(follows).next().into_iter().flatten().map(|part| part.span)
    }

    pub fn part_at(&self, deck: usize, phase: u32) -> Option<&Part> {
        self.parts
            .iter()
            .find(|it| it.deck == deck && (it.phases[0]..it.phases[1]).contains(&phase))
    }

    /// The first part that a body which has settled on `deck` at `phase` is in time for.
    pub fn next_part(&self, deck: usize, phase: u32, period: u32) -> Option<SpanId> {
        let now = self.part_at(deck, phase).filter(|part| part.goes_on)?;
        Some(self.part_at(deck, now.phases[1] % period)?.span)
    }
}
