//! Rides each deck once round, and makes its spans.

use rust_platformer_core::Vec2;

use crate::geometry::Aabb;
use crate::keys::Keys;
use crate::map::{Edge, Footing, Span, SpanId, Way};
use crate::mover::{Deck, Mover};
use crate::pilot::Fate;
use crate::search::state::Search;
use crate::search::timetable::Part;

/// A loop is cut into at most this many spans, each of at least `SHORTEST_PART` seconds.
const MOST_PARTS: u32 = 24;
const SHORTEST_PART: f32 = 0.1;
/// A body that is put on a deck has this many ticks to settle.
const SETTLING: u32 = 4;
/// A ride that comes to an end is searched in this many pieces, since time on it runs one way.
const PIECES_OF_RIDE: usize = 4;
/// Seconds that a body may fall from the start onto a deck.
const LONGEST_DROP: f32 = 3.0;
/// A hop on a deck starts and ends within this many seconds of the ride that it leads to.
pub const LONGEST_HOP: f32 = 2.0;

impl<'a> Search<'a> {
    /// The ticks from `tick` until a ride next starts.
    pub(super) fn ticks_until(&self, ride: usize, tick: u32) -> u32 {
        let first = &self.timetable.parts[self.timetable.rides[ride][0]];
        let mover = self.mover_of(first.deck);
        (first.phases[0] + mover.period() - mover.phase(tick)) % mover.period()
    }

    /// The first part that the body, which has settled on `deck`, is in time for. Past a hazard on
    /// the deck's way there may be none for a while, so it rides on until there is.
    pub(super) fn ride_to_part(&mut self, deck: usize, is_exact: bool) -> Option<SpanId> {
        let mover = self.mover_of(deck);
        let phase = |search: &Self| mover.phase(search.pilot.state().tick());
        if let Some(span) = self.timetable.next_part(deck, phase(self), mover.period()) {
            return Some(span);
        }
        for _ in 0..self.pilot.character.ticks_in(LONGEST_HOP) {
            self.stays_on(deck, is_exact).then_some(())?;
            let part = self.timetable.part_at(deck, phase(self));
            if let Some(part) = part.filter(|part| part.phases[0] == phase(self)) {
                return Some(part.span);
            }
        }
        None
    }

    pub(super) fn mover_of(&self, deck: usize) -> &'a Mover {
        &self.pilot.terrain.movers()[usize::from(self.map.remarks.decks[deck].mover)]
    }

    /// The deck that the body stands on.
    pub(super) fn deck_under(&self) -> Option<usize> {
        let (position, tick) = (self.pilot.position(), self.pilot.state().tick());
        (self.pilot.footing() == Some(Footing::Floor)).then_some(())?;
        let holds = |(index, deck): &(usize, &Deck)| {
            deck.holds(position, self.mover_of(*index).phase(tick) as f32, self.map.body)
        };
        self.map.remarks.decks.iter().enumerate().find(holds).map(|(index, _)| index)
    }

    pub(in crate::search) async fn lay_out_decks(&mut self) {
        let (movers, character) = (self.pilot.terrain.movers(), self.pilot.character);
        self.map.remarks.movers = movers.iter().map(|it| (it.name.clone(), it.period())).collect();
        let decks = (0..).zip(movers).flat_map(|(index, mover)| {
            mover.decks(index, self.map.feet(), character.steepest_floor)
        });
        self.map.remarks.decks = decks.collect();
        self.pilot.set_timed(true);
        for deck in 0..self.map.remarks.decks.len() {
            let first = self.timetable.parts.len();
            let paths = self.ride_round(deck).await;
            self.join_parts(first, paths);
        }
        self.pilot.set_timed(false);
    }

    /// As `drop_in`, at the level's start. A body that stands where a deck passes is taken to be on that.
    pub(in crate::search) async fn drop_among_movers(
        &mut self,
        position: Vec2,
    ) -> Option<(SpanId, Vec2)> {
        let mut moment = self.blank.clone();
        moment.pose.global_position = position;
        self.pilot.set_timed(true);
        self.pilot.go_to(&moment);
        let mut ticks = 0..self.pilot.character.ticks_in(LONGEST_DROP);
        _ = ticks.find(|_| {
            self.pilot.step(Keys::default()) != Fate::Alive || self.pilot.footing().is_some()
        });
        let (deck, tick) = (self.deck_under(), self.pilot.state().tick());
        self.pilot.set_timed(false);
        let mut passing = self.timetable.parts.iter().filter(|part| {
            let deck = &self.map.remarks.decks[part.deck];
            (part.phases[0]..part.phases[1])
                .any(|it| deck.holds(position, it as f32, self.map.body))
        });
        let aboard = deck.map(|deck| (deck, self.mover_of(deck).phase(tick)));
        let Some((deck, phase)) =
            aboard.or_else(|| passing.next().map(|it| (it.deck, it.phases[0])))
        else {
            let id = self.settle().await?;
            return Some((id, self.map.span(id).point_by(position)));
        };
        let span = self.timetable.next_part(deck, phase, self.mover_of(deck).period())?;
        Some((span, self.map.span(span).trail[0]))
    }

    /// Makes the parts of a deck, and returns the body's path over each.
    async fn ride_round(&mut self, deck: usize) -> Vec<Vec<Vec2>> {
        let mover = self.mover_of(deck);
        let shortest = self.pilot.character.ticks_in(SHORTEST_PART) as u32;
        let count = (mover.period() / shortest).clamp(1, MOST_PARTS);
        let (mut paths, mut is_aboard) = (Vec::new(), false);
        for index in 0..count {
            self.pilot.yield_if_over_budget().await;
            let phases = [index, index + 1].map(|it| it * mover.period() / count);
            if !(is_aboard || self.put_on_deck(deck, phases[0])) {
                continue;
            }
            let (moment, mut path) = (self.pilot.moment(), vec![self.pilot.position()]);
            is_aboard = (phases[0]..phases[1]).all(|_| {
                let is_on = self.stays_on(deck, true);
                path.push(self.pilot.position());
                is_on
            });
            let (span, trail) = (self.map.spans.len() as SpanId, vec![path[0]]);
            self.map.spans.push(Span {
                footing: Footing::Deck { deck: deck as u16, from: phases[0], until: phases[1] },
                trail,
                grip: 1.0,
                searched: Aabb::around(path.iter().copied()),
                ..Span::default()
            });
            self.timetable.parts.push(Part { span, deck, phases, moment, goes_on: is_aboard });
            paths.push(path);
        }
        paths
    }

    fn put_on_deck(&mut self, deck: usize, phase: u32) -> bool {
        let (mover, mut moment) = (self.mover_of(deck), self.blank.clone());
        let tick = mover.tick_of(phase) + mover.period() * SETTLING - SETTLING;
        let track = &self.map.remarks.decks[deck];
        let [now, next] = [0, 1].map(|later| track.at(mover.phase(tick + later) as f32));
        // It must not be left behind by a deck that sinks, or start inside one that rises.
        moment.pose.global_position = next.with_y(now.y.max(next.y) + 0.05);
        moment.state.set_tick(tick);
        moment
            .state
            .set_own_velocity(Vec2::NEG_Y * ((now.y - next.y).max(0.0) + 1.0) / self.map.delta);
        self.pilot.go_to(&moment);
        (0..SETTLING).all(|_| self.pilot.tick(Keys::default()) == Fate::Alive)
            && self.deck_under() == Some(deck)
    }

    pub(super) fn stays_on(&mut self, deck: usize, is_exact: bool) -> bool {
        self.pilot.play(Keys::default(), is_exact) == Fate::Alive && self.deck_under() == Some(deck)
    }

    fn join_parts(&mut self, first: usize, paths: Vec<Vec<Vec2>>) {
        let mut rides = vec![Vec::new()];
        for (index, path) in (first..).zip(paths) {
            let Part { span, deck, phases, .. } = self.timetable.parts[index];
            let next = self.timetable.next_part(deck, phases[0], self.mover_of(deck).period());
            self.map.span_mut(span).edges.extend(next.map(|to| Edge { to, path, way: Way::Ride }));
            rides.last_mut().into_iter().for_each(|ride| ride.push(index));
            rides.extend(next.is_none().then(Vec::new));
        }
        let is_ring = rides.len() == 1;
        for ride in rides.into_iter().filter(|ride| !ride.is_empty()) {
            let length = if is_ring { ride.len() } else { ride.len().div_ceil(PIECES_OF_RIDE) };
            self.timetable.rides.extend(ride.chunks(length).map(<[_]>::to_vec));
        }
    }
}
