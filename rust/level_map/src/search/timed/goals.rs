//! Chooses what to aim at from a station, and the moments and the ways in which to try.

use std::cmp::Reverse;
use std::rc::Rc;

use rust_platformer_core::{Snapshot, Vec2};

use super::decks::LONGEST_HOP;
use super::play::{FAST, Goal, LONGEST_TRY, Leaving, Plan, Station};
use super::proof::TimedWay;
use crate::geometry::Aabb;
use crate::map::{AMPLE_SLACK, Footing, SpanId};
use crate::mover::{Deck, MOST_TURNS, common_period};
use crate::route::FLIGHT_ERROR;
use crate::search::state::Search;

/// A move is tried at up to this many moments, which are at least `LEAST_STEP` seconds apart.
const MOST_MOMENTS: usize = 32;
const LEAST_STEP: f32 = 0.1;
/// How many goals one station has, and how many ways to one of them are weighed.
const MOST_GOALS: usize = 16;
const MOST_WEIGHED: usize = 5;

impl Search<'_> {
    pub(super) async fn search_from(&mut self, station: &Station, counts: fn(&Goal) -> bool) {
        for goal in self.goals_of(station).into_iter().filter(counts) {
            if !self.has_way_to(station, goal) {
                self.try_goal(station, goal).await;
            }
        }
    }

    fn spans_of(&self, station: &Station) -> Vec<SpanId> {
        match *station {
            Station::Still(id, _) => vec![id],
            Station::Riding(ride) => {
                self.timetable.rides[ride].iter().map(|&it| self.timetable.parts[it].span).collect()
            }
        }
    }

    fn bounds_of(&self, station: &Station) -> Aabb {
        let spans = self.spans_of(station).into_iter();
        spans.map(|id| self.map.span(id).bounds()).fold(Aabb::EMPTY, Aabb::join)
    }

    /// Nearest first. From still ground, only what has a mover on the way counts.
    fn goals_of(&self, station: &Station) -> Vec<Goal> {
        let (from, body, range) = (self.bounds_of(station), self.map.body, self.pilot.range);
        let (movers, targets) = (self.pilot.terrain.movers(), &self.targets);
        let flown = range.round(from, self.map.bounds.low.y);
        let passed = movers.iter().map(|it| it.bounds.touched_by(body).grown(self.map.cell));
        // A long way on foot may lead under a mover, or a row of them with no room to wait between.
        let walk_on = |walked: &Aabb| {
            let further =
                passed.clone().filter(|it| it.overlaps(*walked)).fold(*walked, Aabb::join);
            (further != *walked && matches!(station, Station::Still(..))).then_some(further)
        };
        let first = passed.clone().filter(|it| it.overlaps(from)).fold(from, Aabb::join);
        let walked = std::iter::successors(Some(first), walk_on).last().unwrap_or(first);
        let near: Vec<_> = passed.filter(|it| range.covers(from, *it, body.size().x)).collect();
        let area = flown.join(walked.grown(self.map.cell)).moved(self.map.feet());
        let grounds = self.ground.stretches(area, |part| !self.is_swept(part)).into_iter();
        let rides = (0..self.timetable.rides.len()).map(Goal::Ride);
        let touches =
            (0..targets.len()).map(|it| Goal::Touch(it, targets[it].origins(body, FLIGHT_ERROR)));
        let mut goals: Vec<_> = grounds
            .map(|it| Goal::Ground(it, self.aim_at_ground(it).bounds()))
            .chain(rides)
            .chain(touches)
            .collect();
        goals.retain(|&goal| {
            let to = self.area_of(goal);
            let start = from.nearest_to(to.middle());
            let between = Aabb::around([start, to.nearest_to(start)]).swept(Vec2::Y * range.rise);
            range.covers(walked, to, self.allowance(station))
                && (matches!(station, Station::Riding(_))
                    || near.iter().any(|it| it.overlaps(between)))
        });
        let distance = |goal: &Goal| gap_between(from, self.area_of(*goal));
        goals.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        goals.truncate(MOST_GOALS);
        goals
    }

    fn is_swept(&self, [a, b]: [Vec2; 2]) -> bool {
        self.pilot.terrain.is_swept(self.map.body.moved(a.midpoint(b) - self.map.feet()), false)
    }

    /// A jump from a deck goes further by the deck's own speed.
    fn allowance(&self, station: &Station) -> f32 {
        let half_width = self.deck_of(station).map_or(0.0, |deck| deck.half_width);
        half_width + self.map.body.size().x + self.speed_of(station) * 0.5
    }

    fn deck_of(&self, station: &Station) -> Option<&Deck> {
        let Station::Riding(ride) = *station else {
            return None;
        };
        Some(&self.map.remarks.decks[self.timetable.deck_of(ride)])
    }

    /// The ride that `goal` is, if that is on the station's own deck. The way there leads over or under
    /// whatever has ended the station's ride.
    pub(super) fn own_ride(&self, station: &Station, goal: Goal) -> Option<usize> {
        let (Station::Riding(from), Goal::Ride(to)) = (station, goal) else {
            return None;
        };
        (self.timetable.deck_of(*from) == self.timetable.deck_of(to)).then_some(to)
    }

    /// The fastest that it goes.
    fn speed_of(&self, station: &Station) -> f32 {
        self.deck_of(station).map_or(0.0, Deck::longest_step) / self.map.delta
    }

    fn area_of(&self, goal: Goal) -> Aabb {
        match goal {
            Goal::Ground(_, area) | Goal::Touch(_, area) => area,
            Goal::Ride(ride) => {
                let deck = self.timetable.deck_of(ride);
                let half = Vec2::X * self.map.remarks.decks[deck].half_width;
                self.bounds_of(&Station::Riding(ride)).swept(half).swept(-half)
            }
        }
    }

    /// Whether the last span of the station leads there with slack enough.
    fn has_way_to(&self, station: &Station, goal: Goal) -> bool {
        let ends = match goal {
            Goal::Ride(ride) => self.spans_of(&Station::Riding(ride))[..1].to_vec(),
            Goal::Touch(index, _) => {
                self.map.endings(self.targets[index]).iter().map(|it| it.span).collect()
            }
            Goal::Ground([a, b], _) => {
                Vec::from_iter(self.map.span_on([a.lerp(b, 0.49), a.lerp(b, 0.51)]))
            }
        };
        let leads = self.map.leading_by_play(ends, self.min_slack);
        self.spans_of(station).last().is_some_and(|&id| leads[id as usize])
    }

    async fn try_goal(&mut self, station: &Station, goal: Goal) {
        let plans = self.plans_for(station, goal);
        let mut moments = self.moments_for(station, goal).into_iter().peekable();
        while moments.peek().is_some() {
            for way in self.best_ways(station, &plans, &mut moments).await {
                if let Some((from, edge)) = self.prove_timed(way).await {
                    let span = self.map.span_mut(from);
                    span.searched = span.searched.join(Aabb::around(edge.path.iter().copied()));
                    return span.edges.push(edge);
                }
            }
        }
    }

    /// Takes `moments` until it has ways enough to choose from. The one with the most slack is first.
    async fn best_ways<'w>(
        &mut self,
        station: &'w Station,
        plans: &'w [(Option<Rc<Snapshot>>, Plan)],
        moments: impl Iterator<Item = u32>,
    ) -> Vec<TimedWay<'w>> {
        let (mut ways, ample) = (Vec::new(), self.pilot.character.ticks_in(AMPLE_SLACK) as u32);
        for tick in moments {
            for (rest, plan) in plans {
                self.pilot.yield_if_over_budget().await;
                if let Some(way) = self.attempt_at((station, rest.as_deref()), tick, *plan).await {
                    ways.push(way);
                    break;
                }
            }
            let is_enough = |way: &TimedWay| way.window >= ample || self.is_quick;
            if ways.len() >= MOST_WEIGHED || ways.last().is_some_and(is_enough) {
                break;
            }
        }
        ways.sort_by_key(|way| Reverse(way.window));
        ways
    }

    /// Those come first on which the goal is nearest.
    fn moments_for(&self, station: &Station, goal: Goal) -> Vec<u32> {
        let (range, body) = (self.pilot.range, self.map.body);
        let (from, to) = (self.bounds_of(station), self.area_of(goal));
        let start = Aabb::at(from.nearest_to(to.middle()));
        let between = start.join(Aabb::at(to.nearest_to(start.low))).swept(Vec2::Y * range.rise);
        let movers = self.pilot.terrain.movers().iter();
        let passed =
            movers.filter(|it| it.bounds.touched_by(body).grown(self.map.cell).overlaps(between));
        let periods: Vec<_> = passed.map(|it| u64::from(it.period())).collect();
        let longest = periods.iter().copied().max().unwrap_or(1);
        let horizon = common_period(periods).min(longest * MOST_TURNS) as u32;
        let usual_step = (horizon / (MOST_MOMENTS as u32 * 3))
            .max(self.pilot.character.ticks_in(LEAST_STEP) as u32);
        // A fast deck would be past a small place between one moment and the next.
        let to_pass = body.size().x / (self.speed_of(station) * self.map.delta);
        let step = usual_step.min((to_pass as u32).max(2));
        let flight = self.pilot.character.ticks_in(0.6) as u32;
        let place_in = |ride: usize, tick: u32| {
            let parts = self.timetable.rides[ride].iter().map(|&it| &self.timetable.parts[it]);
            let deck = self.timetable.deck_of(ride);
            let phase = self.mover_of(deck).phase(tick);
            let is_now = parts.into_iter().any(|it| (it.phases[0]..it.phases[1]).contains(&phase));
            let (deck, half) =
                (&self.map.remarks.decks[deck], Vec2::X * self.map.remarks.decks[deck].half_width);
            is_now.then(|| Aabb::at(deck.at(phase as f32)).swept(half).swept(-half))
        };
        let gap_at = |tick: u32| {
            let from =
                if let Station::Riding(ride) = *station { place_in(ride, tick)? } else { from };
            if let Some(ride) = self.own_ride(station, goal) {
                let wait = self.ticks_until(ride, tick);
                let ducks = self.pilot.character.tuning.crouch.crouch_enabled;
                let longest = if ducks { LONGEST_TRY } else { LONGEST_HOP };
                return (wait < self.pilot.character.ticks_in(longest) as u32)
                    .then_some((wait as f32, tick));
            }
            let to = if let Goal::Ride(ride) = goal { place_in(ride, tick + flight)? } else { to };
            let is_in_range =
                matches!(station, Station::Still(..)) && !matches!(goal, Goal::Ride(_));
            (is_in_range || range.covers(from, to, self.allowance(station)))
                .then(|| (gap_between(from, to) + (to.low.y - from.high.y).max(0.0), tick))
        };
        let mut moments: Vec<_> =
            (horizon..2 * horizon).step_by(step as usize).filter_map(gap_at).collect();
        moments.sort_by(|a, b| a.0.total_cmp(&b.0));
        // The nearest moments may all be barred alike, so the others are thinned out and not dropped.
        let thinning = moments.len().div_ceil(MOST_MOMENTS * (usual_step / step) as usize).max(1);
        moments.into_iter().step_by(thinning).map(|(_, tick)| tick).collect()
    }

    /// Each comes with the body at rest where it starts, unless that is on a deck.
    fn plans_for(&mut self, station: &Station, goal: Goal) -> Vec<(Option<Rc<Snapshot>>, Plan)> {
        let (to, tuning) = (self.area_of(goal), self.pilot.character.tuning);
        let has_air_moves = tuning.jump.max_air_jumps > 0 || tuning.dash.dash_enabled;
        let mut ways =
            vec![(Leaving::Walk, false), (Leaving::AtBrink, false), (Leaving::AtOnce, false)];
        ways.extend([0.15, 0.3].map(|lead| (Leaving::Before(lead), false)));
        ways.extend(
            [(Leaving::AtBrink, true), (Leaving::AtOnce, true)]
                .into_iter()
                .filter(|_| has_air_moves),
        );
        ways.extend((to.high.y < self.bounds_of(station).low.y).then_some((Leaving::Drop, false)));
        let is_fast = self.speed_of(station) > self.pilot.character.top_speed() * FAST;
        ways.extend(is_fast.then_some((Leaving::Backward, false)));
        let may_duck = tuning.crouch.crouch_enabled && self.own_ride(station, goal).is_some();
        ways.extend(may_duck.then_some((Leaving::Duck, false)));
        let plan = |(leaving, uses_air_moves)| Plan { goal, leaving, uses_air_moves };
        let Station::Still(id, seed) = station else {
            return ways.into_iter().map(|way| (None, plan(way))).collect();
        };
        let span = self.map.span(*id);
        let near = span.point_by(to.nearest_to(span.point_by(to.middle())));
        let run_up = Vec2::X
            * (to.middle().x - near.x).signum()
            * (self.run_up_length(span) + self.map.cell);
        let under = span.point_by(to.middle());
        let places = match span.footing {
            Footing::Floor => [near, near - run_up, under],
            _ => [near; 3],
        };
        let [near, back, under] = places.map(|place| self.rest_at(*id, seed, place).map(Rc::new));
        let mut plans = Vec::new();
        for way in ways {
            let rest = match way.0 {
                Leaving::Walk => &near,
                Leaving::AtOnce | Leaving::Drop => &under,
                _ => &back,
            };
            plans.extend(rest.clone().map(|rest| (Some(rest), plan(way))));
        }
        plans
    }
}

fn gap_between(a: Aabb, b: Aabb) -> f32 {
    (a.low - b.high).max(b.low - a.high).max(Vec2::ZERO).length()
}
