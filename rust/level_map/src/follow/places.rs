//! Where on a map a follower is, and where it can go.

use rust_platformer_core::Vec2;

use super::walker::Walker;
use crate::geometry::Aabb;
use crate::map::{Footing, Map, SpanId};
use crate::target::Target;

pub fn reach_of(map: &Map) -> Vec2 {
    Vec2::new(map.cell.max(map.body.size().x), map.cell / 2.0)
}

/// A deck counts where it carries the body, or where there is no other ground.
pub fn span_under(map: &Map, walker: &Walker) -> Option<SpanId> {
    let still = map.locate(walker.position, reach_of(map), Some(Footing::of(walker.state)?));
    let is_on_still = still.is_some_and(|(_, point)| point.distance(walker.position) < 1.0);
    let is_carried = !is_on_still || walker.state.floor_velocity() != Vec2::ZERO;
    let deck = is_carried.then(|| map.span_ahead_on(map.deck_under(walker)?.0, walker)).flatten();
    deck.or(still.map(|(span, _)| span))
}

impl Map {
    /// Of the places that the body can get to from where it stands, the nearest to `point`.
    pub fn nearest_reachable(&self, walker: &Walker, point: Vec2) -> Option<Vec2> {
        let reached = self.reached_from([span_under(self, walker)?]);
        let floors =
            (0..).zip(reached).filter(|&(id, is)| is && self.span(id).footing == Footing::Floor);
        let places = floors.map(|(id, _)| {
            self.safe_place(id, point, self.span(id).point_by(self.span(id).bounds().middle()))
        });
        places.min_by(|a, b| a.distance(point).total_cmp(&b.distance(point)))
    }

    /// The point of a span by `wanted`, but no nearer to a brink than half the body or than `known` is.
    pub fn safe_place(&self, id: SpanId, wanted: Vec2, known: Vec2) -> Vec2 {
        let (span, inset) = (self.span(id), self.body.size().x / 2.0);
        let Aabb { low, high } = span.bounds();
        let x = wanted.x.max(known.x.min(low.x + inset)).min(known.x.max(high.x - inset));
        span.point_by(wanted.with_x(x))
    }

    /// False for a body that is not on the map, of which that cannot be told.
    pub fn has_no_way(&self, walker: &Walker, target: Target) -> bool {
        let start = span_under(self, walker).map(|span| (span, walker.position));
        start.is_some_and(|start| self.route(start, target, &Default::default()).is_none())
    }

    /// Tells one bake from another, for what keeps the numbers of its edges.
    pub fn edition(&self) -> u64 {
        (self.settings ^ self.terrain ^ self.links).wrapping_add(self.spans.len() as u64)
    }
}
