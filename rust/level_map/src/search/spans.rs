//! Finds how far a span goes by walking it, out and back a cell at a time.

use rust_platformer_core::{Snapshot, Vec2};

use super::state::Search;
use crate::geometry::Aabb;
use crate::keys::Keys;
use crate::map::{Edge, Footing, Span, SpanId, Way};
use crate::pilot::Fate;
use crate::steer::{Steer, Steering};

/// Ground that goes on for `LONGEST` cells is cut at `CUT`, so that a change to a long floor spoils
/// only a part of the map, and what is cut off has room for a run-up.
const LONGEST: usize = 56;
const CUT: usize = 32;
/// An end is found to within this many pixels.
const FINEST_STEP: f32 = 0.4;
/// Seconds that it may take to come to rest.
const LONGEST_STOP: f32 = 8.0;

/// The keys of each tick, with where they led.
pub type Steps = Vec<(Keys, Vec2)>;

/// The places on one side of a span's seed, outward, each with the way to it.
#[derive(Default)]
struct Side {
    hops: Vec<(Snapshot, Vec<Vec2>)>,
    joins: Option<SpanId>,
    ends_at_brink: bool,
    /// Where the ground goes on, past a cut.
    goes_on: Option<Snapshot>,
}

impl Search<'_> {
    /// Steers until the body is at rest, and returns the keys of each tick with where they led.
    pub(super) fn steer(&mut self, mut steer: Steer) -> Option<Steps> {
        let character = self.pilot.character;
        let mut way = Vec::new();
        for _ in 0..character.ticks_in(LONGEST_STOP) {
            let (position, state) = (self.pilot.position(), self.pilot.state());
            match steer.next(position, state, &character.tuning, character.delta) {
                Steering::Hold(keys) if self.pilot.step(keys) == Fate::Alive => {
                    way.push((keys, self.pilot.position()))
                }
                Steering::Arrived | Steering::Blocked => return Some(way),
                _ => return None,
            }
        }
        None
    }

    /// Brings a body that has just found footing to rest.
    pub(super) fn stop(&mut self) -> Option<(Footing, Steps)> {
        let (footing, position) = (self.pilot.footing()?, self.pilot.position());
        let known = self.map.span_at(footing, position, None);
        let steer = match known {
            Some(id) => Steer::to(self.safe_place(id, position), footing, self.map.span(id).grip),
            None => Steer::to_stay(position, footing, self.pilot.surface().traction),
        };
        Some((footing, self.steer(steer)?))
    }

    /// The point of the span by `place`. On the very brink, whether the body is held up turns on how it
    /// came there, so the point is a little short of each end.
    pub(super) fn safe_place(&self, id: SpanId, place: Vec2) -> Vec2 {
        // A foot that is not square stands on the corner itself for a good part of its width.
        let share = if self.pilot.character.corner_radius == Some(0.0) { 0.15 } else { 0.4 };
        let (span, bounds) = (self.map.span(id), self.map.span(id).bounds());
        let inset = (self.map.body.size().x * share).min(bounds.size().x / 2.0);
        let inset = Vec2::X * inset * f32::from(span.footing == Footing::Floor);
        span.point_by(Aabb { low: bounds.low + inset, high: bounds.high - inset }.nearest_to(place))
    }

    /// Stops the body, and says on which span. New ground is walked.
    pub(super) async fn settle(&mut self) -> Option<SpanId> {
        Some(self.settle_by().await?.0)
    }

    /// As `settle`, with the steps of the stop.
    pub(super) async fn settle_by(&mut self) -> Option<(SpanId, Steps)> {
        let (footing, steps) = self.stop()?;
        if let Some(id) = self.map.span_at(footing, self.pilot.position(), None) {
            return Some((id, steps));
        }
        if self.pilot.character.has_own_moves {
            // A move may refill on the floor, and has to see it for that.
            self.pilot.tick(Keys::default());
        }
        let (seed, visited) = (self.pilot.moment(), self.pilot.visited);
        let id = self.map.spans.len() as SpanId;
        self.walk(id, seed).await;
        self.pilot.visited = visited;
        Some((id, steps))
    }

    /// Makes span `id` from the ground round `seed`, and more spans from what is cut off it.
    pub(super) async fn walk(&mut self, id: SpanId, seed: Snapshot) {
        let mut cut_off = self.walk_one(id, seed).await;
        while let Some(seed) = cut_off.pop().filter(|_| !self.is_spent()) {
            let is_new = |footing| self.map.span_at(footing, seed.pose.global_position, None);
            if Footing::of(&seed.state).and_then(is_new).is_none() {
                cut_off.extend(self.walk_one(self.map.spans.len() as SpanId, seed).await);
            }
        }
    }

    async fn walk_one(&mut self, id: SpanId, seed: Snapshot) -> Vec<Snapshot> {
        let footing = Footing::of(&seed.state).unwrap_or_default();
        let mut span = Span { footing, grip: 1.0, seed: seed.encode(), ..Span::default() };
        self.pilot.visited = Aabb::at(seed.pose.global_position);
        let back = self.walk_side(id, &mut span, &seed, -1.0).await;
        let forth = self.walk_side(id, &mut span, &seed, 1.0).await;

        let way_back = back.hops.iter().flat_map(|(_, way)| way).rev();
        let way_forth = forth.hops.iter().flat_map(|(_, way)| way);
        let points = way_back.chain([&seed.pose.global_position]).chain(way_forth);
        span.trail = simplified(points.copied(), footing.axis());
        span.searched = self.pilot.visited;
        let ends = [span.trail[0], span.trail[span.trail.len() - 1]];
        self.map.index.insert(span.bounds(), id);
        match self.map.spans.get_mut(id as usize) {
            Some(old) => *old = span,
            None => self.map.spans.push(span),
        }
        for (other, end) in [back.joins, forth.joins].into_iter().zip(ends) {
            for (from, to) in other.into_iter().flat_map(|other| [(id, other), (other, id)]) {
                let edges = &mut self.map.span_mut(from).edges;
                edges.retain(|edge| edge.to != to || edge.way != Way::Walk);
                edges.push(Edge { to, path: vec![end], way: Way::Walk });
            }
        }

        let moments = |hops: Vec<(Snapshot, _)>| hops.into_iter().map(|(moment, _)| moment);
        let mut places: Vec<_> =
            moments(back.hops).rev().chain([seed]).chain(moments(forth.hops)).collect();
        for (is_brink, end, way) in
            [(back.ends_at_brink, ends[0], -1.0), (forth.ends_at_brink, ends[1], 1.0)]
        {
            if is_brink {
                self.step_back(id, &mut places, end, way);
            }
        }
        self.spans_found += 1;
        self.to_try.push_back((id, places));
        back.goes_on.into_iter().chain(forth.goes_on).collect()
    }

    /// Makes the last of `places` toward `way` a safe one.
    fn step_back(&mut self, id: SpanId, places: &mut Vec<Snapshot>, end: Vec2, way: f32) {
        let (span, safe) = (self.map.span(id), self.safe_place(id, end));
        let outermost = |places: &[Snapshot]| if way < 0.0 { 0 } else { places.len() - 1 };
        self.pilot.go_to(&places[outermost(places)]);
        // The way back from a corner may lead onto a one-way platform beside it, which is other ground.
        let is_on_trail = |search: &Self| (search.pilot.position().y - safe.y).abs() < 1.0;
        if self.steer(Steer::to(safe, Footing::Floor, span.grip)).is_some() && is_on_trail(self) {
            places.retain(|place| (safe - place.pose.global_position).x * way > 1.0);
            places.insert(if way < 0.0 { 0 } else { places.len() }, self.pilot.moment());
        }
    }

    async fn walk_side(&mut self, id: SpanId, span: &mut Span, seed: &Snapshot, way: f32) -> Side {
        let mut side = Side::default();
        let (mut step, mut is_near_end) = (self.map.cell, false);
        while span.footing != Footing::Ledge && step >= FINEST_STEP {
            self.pilot.yield_if_over_budget().await;
            let from = side.hops.last().map_or(seed, |(moment, _)| moment);
            let Some((moment, path)) = self.hop(span, from, span.footing.axis() * way * step)
            else {
                (step, is_near_end) = (step / 2.0, true);
                continue;
            };
            let position = moment.pose.global_position;
            let gain = (position - from.pose.global_position).dot(span.footing.axis()) * way;
            if gain < FINEST_STEP / 2.0 {
                break;
            }
            // The small steps that find an end make one place, not several.
            match side.hops.last_mut() {
                Some(last) if is_near_end && last.1[0].distance(position) < self.map.cell => {
                    last.0 = moment;
                    last.1.extend(path);
                }
                _ => side.hops.push((moment, path)),
            }
            side.joins = self.map.span_at(span.footing, position, Some(id));
            if side.joins.is_some() || gain < step - 1.0 {
                break;
            }
            if side.hops.len() >= LONGEST {
                side.goes_on = side.hops.drain(CUT..).next().map(|(moment, _)| moment);
                break;
            }
            step = if is_near_end { step / 2.0 } else { step };
        }
        side.ends_at_brink = is_near_end && span.footing == Footing::Floor && side.joins.is_none();
        side
    }

    /// Goes up to `offset` from `from`, if the body can also come back.
    fn hop(
        &mut self,
        span: &mut Span,
        from: &Snapshot,
        offset: Vec2,
    ) -> Option<(Snapshot, Vec<Vec2>)> {
        let start = from.pose.global_position;
        if !self.pilot.bounds.grown(-1.0).contains(start + offset) {
            return None;
        }
        self.pilot.go_to(from);
        self.feel_floor(span);
        let steps = self.steer(Steer::to(start + offset, span.footing, span.grip))?;
        let path = std::iter::once(start).chain(steps.into_iter().map(|(_, at)| at)).collect();
        let moment = self.pilot.moment();
        self.feel_floor(span);
        self.steer(Steer::to(start, span.footing, span.grip))?;
        let is_back = self.pilot.position().distance(start) < 1.0;
        is_back.then_some((moment, path))
    }

    fn feel_floor(&mut self, span: &mut Span) {
        if span.footing == Footing::Floor {
            let surface = self.pilot.surface();
            span.grip = span.grip.min(surface.traction);
            span.bounces |= surface.bounce > 0.0;
        }
    }
}

/// In order along `axis`, without the points that a straight line passes anyway.
fn simplified(points: impl Iterator<Item = Vec2>, axis: Vec2) -> Vec<Vec2> {
    const STRAIGHT: f32 = 0.2;
    let mut trail: Vec<Vec2> = Vec::new();
    let mut passed: Vec<Vec2> = Vec::new();
    for point in points {
        match trail[..] {
            [.., last] if (point - last).dot(axis) < 0.01 => continue,
            [.., corner, last] => {
                passed.push(last);
                let line = (point - corner).normalize();
                if passed.iter().all(|&at| line.perp_dot(at - corner).abs() < STRAIGHT) {
                    trail.pop();
                } else {
                    passed.clear();
                }
            }
            _ => {}
        }
        trail.push(point);
    }
    trail
}
