//! A room as the player finds it with some keys.

use std::sync::Arc;

use rust_platformer_core::Vec2;

use crate::map::{Map, SpanId};

pub struct View {
    pub room: usize,
    pub map: Arc<Map>,
    /// For each span that is reached, whether the goal still can be from there.
    pub spans: Vec<Option<bool>>,
}

/// How much of a span is newly reached.
#[derive(Debug, PartialEq)]
pub enum Opening {
    Whole,
    /// The two ends of each part, if there is any. A door that opens joins the floors on its two sides
    /// into one span, of which only the far side is new.
    Parts(Vec<[Vec2; 2]>),
}

impl View {
    pub fn opening_of(&self, id: SpanId, before: &Self) -> Opening {
        let (span, step) = (self.map.span(id), self.map.cell / 2.0);
        let (first, last) = (span.trail[0], span.trail[span.trail.len() - 1]);
        let count = (first.distance(last) / step).ceil().max(1.0);
        let look_at = |index: u32| {
            let point = span.point_by(first.lerp(last, index as f32 / count));
            let old = before.map.locate(point, Vec2::splat(step), Some(span.footing));
            (point, old.is_none_or(|(id, _)| before.spans[id as usize].is_none()))
        };
        let points: Vec<_> = (0..=count as u32).map(look_at).collect();
        if points.iter().all(|&(_, is_new)| is_new) {
            return Opening::Whole;
        }
        let parts = points.chunk_by(|a, b| a.1 == b.1).filter(|part| part[0].1);
        Opening::Parts(parts.map(|part| [part[0].0, part[part.len() - 1].0]).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::map::Span;

    /// Each floor is its two ends, and whether it is reached.
    fn view_of(floors: &[(f32, f32, bool)]) -> View {
        let mut map = Map { cell: 20.0, ..Map::default() };
        for (id, &(left, right, _)) in (0..).zip(floors) {
            let span = Span { trail: vec![Vec2::X * left, Vec2::X * right], ..Span::default() };
            map.index.insert(span.bounds(), id);
            map.spans.push(span);
        }
        let spans = floors.iter().map(|floor| floor.2.then_some(true)).collect();
        View { room: 0, map: Arc::new(map), spans }
    }

    #[test]
    fn a_door_opens_only_the_floor_behind_it() {
        let after = view_of(&[(0.0, 320.0, true)]);
        let opening = |before: &[(f32, f32, bool)]| after.opening_of(0, &view_of(before));
        let parts = |all: &[[f32; 2]]| {
            Opening::Parts(all.iter().map(|part| part.map(|x| Vec2::X * x)).collect())
        };
        assert_eq!(opening(&[(0.0, 195.0, true), (230.0, 320.0, false)]), parts(&[[210.0, 320.0]]));
        assert_eq!(opening(&[(105.0, 195.0, true)]), parts(&[[0.0, 90.0], [210.0, 320.0]]));
        assert_eq!(opening(&[(0.0, 320.0, true)]), parts(&[]));
        assert_eq!(opening(&[]), Opening::Whole);
    }
}
