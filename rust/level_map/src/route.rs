//! The best way over a map.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rust_platformer_core::Vec2;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::keys::Inputs;
use crate::map::{AMPLE_SLACK, Edge, Footing, Map, Span, SpanId, Way};
use crate::mover::common_period;
use crate::target::Target;

/// In seconds of detour: what a press with no slack is worth, a stop, and a leap that only touches.
const TIGHT_COST: f32 = 4.0;
const STOP_COST: f32 = 0.3;
const LEAP_COST: f32 = 1000.0;
/// How far a trail may be from the true ground, in pixels.
pub const TRAIL_ERROR: f32 = 1.0;
/// How far a flight may pass from what it touches.
pub const FLIGHT_ERROR: f32 = 0.25;

/// An edge, as its span and its place among that span's edges.
pub type EdgeId = (SpanId, u32);

/// How a route ends, on its last span.
#[derive(Clone, Debug, PartialEq)]
pub struct Ending {
    pub span: SpanId,
    /// Where the body comes to rest.
    pub rest: Vec2,
    pub finish: Finish,
}

/// How the target is touched from there.
#[derive(Clone, Debug, PartialEq)]
pub enum Finish {
    Standing,
    /// These inputs end at the touch, wherever the body then falls.
    Leap(Inputs),
    /// The edge of this number passes it.
    Passing(u32),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    pub edges: Vec<EdgeId>,
    pub ending: Ending,
}

impl Map {
    pub fn edge(&self, (span, index): EdgeId) -> &Edge {
        &self.span(span).edges[index as usize]
    }

    /// Each span from which `target` is reached without setting foot on another.
    pub fn endings(&self, target: Target) -> Vec<Ending> {
        (0..self.spans.len() as SpanId).filter_map(|id| self.ending_from(id, target)).collect()
    }

    pub(crate) fn ending_from(&self, id: SpanId, target: Target) -> Option<Ending> {
        let (span, on_trail) = (self.span(id), target.origins(self.body, TRAIL_ERROR));
        span.searched.overlaps(on_trail).then_some(())?;
        let in_air = target.origins(self.body, FLIGHT_ERROR);
        let middle = match target.standing_at {
            Some(_) => target.area.middle(),
            None => in_air.middle(),
        };
        let rest = span.point_by(middle);
        if on_trail.contains(rest) && !span.is_deck() {
            // A long floor is cut into spans, and a walk to a point must not stop at the cut before it.
            let is_nearer = |edge: &Edge| {
                let beyond = self.span(edge.to).point_by(middle);
                edge.way == Way::Walk && beyond.distance(middle) < rest.distance(middle) - 0.1
            };
            let walks_on = target.standing_at.is_some() && span.edges.iter().any(is_nearer);
            return (!walks_on).then_some(Ending { span: id, rest, finish: Finish::Standing });
        }
        let passes =
            |edge: &Edge| edge.is_timed() && edge.path.iter().any(|&at| in_air.contains(at));
        if let Some(index) = span.edges.iter().position(passes) {
            let (rest, finish) = (span.edges[index].start(), Finish::Passing(index as u32));
            return Some(Ending { span: id, rest, finish });
        }
        let touches = span.touches.iter().filter(|touch| in_air.contains(touch.position));
        let touch = touches.min_by_key(|touch| touch.ticks)?;
        let flight = &span.flights[touch.flight as usize];
        Some(Ending {
            span: id,
            rest: flight.start,
            finish: Finish::Leap(flight.inputs.first(touch.ticks as usize)),
        })
    }

    /// The quickest route, where a tight jump counts as slow. It takes no edge in `barred`.
    pub fn route(
        &self,
        (start, position): (SpanId, Vec2),
        target: Target,
        barred: &FxHashSet<EdgeId>,
    ) -> Option<Route> {
        let endings: FxHashMap<_, _> =
            self.endings(target).into_iter().map(|ending| (ending.span, ending)).collect();
        if endings.is_empty() {
            return None;
        }
        // The bits of a positive float sort as it does. An edge of None is the route's end.
        let mut open = BinaryHeap::<Reverse<(u32, Option<EdgeId>, Option<EdgeId>)>>::new();
        let mut came_by = FxHashMap::<EdgeId, Option<EdgeId>>::default();
        // A later arrival is of use only if it beats a walk from where the first one came down.
        let mut first_arrivals = vec![None::<(f32, Vec2)>; self.spans.len()];
        let (mut id, mut at, mut cost, mut last) = (start, position, 0.0, None);
        loop {
            let span = self.span(id);
            let first = first_arrivals[id as usize];
            if first.is_none_or(|(time, point)| cost < time + self.time_along(span, point, at)) {
                first_arrivals[id as usize].get_or_insert((cost, at));
                for (index, edge) in (0..).zip(&span.edges) {
                    if !barred.contains(&(id, index)) && !came_by.contains_key(&(id, index)) {
                        let total =
                            cost + self.time_along(span, at, edge.start()) + self.cost(edge);
                        open.push(Reverse((total.to_bits(), Some((id, index)), last)));
                    }
                }
                if let Some(Ending { rest, finish, .. }) = endings.get(&id) {
                    let leaping = if matches!(finish, Finish::Leap(_)) { LEAP_COST } else { 0.0 };
                    let total = cost + self.time_along(span, at, *rest) + leaping;
                    open.push(Reverse((total.to_bits(), None, last)));
                }
            }
            let is_new = |Reverse((_, edge, _)): &Reverse<(u32, Option<EdgeId>, _)>| {
                edge.is_none_or(|edge| !came_by.contains_key(&edge))
            };
            let Reverse((bits, edge, before)) = std::iter::from_fn(|| open.pop()).find(is_new)?;
            let Some(edge) = edge else {
                let mut edges: Vec<_> =
                    std::iter::successors(before, |edge| came_by[edge]).collect();
                edges.reverse();
                let end = before.map_or(start, |edge| self.edge(edge).to);
                return Some(Route { edges, ending: endings[&end].clone() });
            };
            came_by.insert(edge, before);
            (id, at) = (self.edge(edge).to, self.edge(edge).landing());
            (cost, last) = (f32::from_bits(bits), Some(edge));
        }
    }

    fn time_along(&self, span: &Span, from: Vec2, to: Vec2) -> f32 {
        let speed = if span.footing == Footing::Floor { self.speeds.x } else { self.speeds.y };
        from.distance(to) / speed.max(1.0)
    }

    fn usual_wait(&self, edge: &Edge) -> f32 {
        let Way::Cued { cues, .. } = &edge.way else {
            return 0.0;
        };
        common_period(self.periods_of(cues)) as f32 * self.delta / 4.0
    }

    fn cost(&self, edge: &Edge) -> f32 {
        let length = edge.start().distance(edge.landing()) / self.speeds.x.max(1.0);
        match &edge.way {
            Way::Walk => length,
            Way::Link(_) => STOP_COST + length,
            Way::Ride => edge.path.len() as f32 * self.delta,
            Way::Play { slack, .. } | Way::Cued { slack, .. } => {
                let tightness = (1.0 - slack / AMPLE_SLACK).max(0.0);
                let flight = edge.path.len() as f32 * self.delta;
                STOP_COST + self.usual_wait(edge) + flight + tightness.powi(2) * TIGHT_COST
            }
        }
    }
}
