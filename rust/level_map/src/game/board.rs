//! The map of one stage, as places and the moves between them. A place is a span, or the part of one
//! that is on a bridge or between two.

use std::sync::Arc;

use rust_platformer_core::Vec2;

use super::plan::{Game, Stage, bits};
use crate::geometry::Aabb;
use crate::map::{Edge, Footing, Map, Span, SpanId};
use crate::route::{FLIGHT_ERROR, Finish};
use crate::target::Target;

pub struct Board {
    pub stage: Stage,
    pub map: Arc<Map>,
    pub places: Vec<Place>,
    /// For each span, its first place and the x at which each later one starts.
    cuts: Vec<(usize, Vec<f32>)>,
}

#[derive(Default)]
pub struct Place {
    pub span: SpanId,
    pub middle: Vec2,
    /// The bridges that the body stands on there.
    on: u64,
    pub moves: Vec<Move>,
    /// The numbers of those that can be touched from it.
    pub exits: Vec<usize>,
    pub pickups: Vec<usize>,
    pub has_goal: bool,
}

pub struct Move {
    pub to: usize,
    pub landing: Vec2,
    pub keys: u64,
    /// The bridges that it sets foot on, and those of them that it leaves.
    pub bridges: u64,
    pub spent: u64,
    pub slack: f32,
}

impl Board {
    pub fn new(game: &Game, stage: Stage, map: Arc<Map>) -> Self {
        let standing = bits(game.bridges_in(stage.room) & !stage.gone);
        let tops: Vec<_> =
            standing.map(|bit| (bit, top_of(game.bridges[bit].1, map.body))).collect();
        let on = |at: Vec2| {
            tops.iter().filter(|(_, top)| top.contains(at)).map(|(bit, _)| 1 << bit).sum()
        };
        let mut board = Self { stage, map: map.clone(), places: Vec::new(), cuts: Vec::new() };
        for (id, span) in (0..).zip(&map.spans) {
            let ends = span.bounds();
            let touched =
                tops.iter().filter(|(_, top)| top.overlaps(ends) && span.footing == Footing::Floor);
            let mut cuts: Vec<_> = touched.flat_map(|(_, top)| [top.low.x, top.high.x]).collect();
            cuts.retain(|&x| ends.low.x < x && x < ends.high.x);
            cuts.sort_by(f32::total_cmp);
            let (first, xs) =
                (board.places.len(), [&[ends.low.x], &cuts[..], &[ends.high.x]].concat());
            for pair in xs.windows(2) {
                let middle = span.point_by(ends.middle().with_x(pair[0].midpoint(pair[1])));
                board.places.push(Place { span: id, middle, on: on(middle), ..Place::default() });
            }
            for left in first..first + cuts.len() {
                for (from, to) in [(left, left + 1), (left + 1, left)] {
                    let landing = board.places[to].middle;
                    board.add_move(from, (to, landing), (0, 0), f32::MAX);
                }
            }
            board.cuts.push((first, cuts));
        }
        let keys: Vec<_> =
            (0..).zip(&game.keys).filter(|(_, key)| key.room == board.stage.room).collect();
        let touched_by = |edge: &Edge| {
            let passes = |area: Aabb| edge.path.iter().any(|&at| area.contains(at));
            let touched =
                keys.iter().filter(|(_, key)| passes(key.target.origins(map.body, FLIGHT_ERROR)));
            (
                touched.map(|(bit, _)| 1 << bit).sum(),
                edge.path.iter().fold(0, |all, &at| all | on(at)),
            )
        };
        for (id, edge) in
            (0..).zip(&map.spans).flat_map(|(id, span)| span.edges.iter().map(move |it| (id, it)))
        {
            let landing = map.span(edge.to).point_by(edge.landing());
            let to = board.place_at(edge.to, landing);
            board.add_move(
                board.place_at(id, edge.start()),
                (to, landing),
                touched_by(edge),
                edge.slack(),
            );
        }
        for &(bit, key) in &keys {
            for ending in map.endings(key.target).iter().filter(|it| it.finish == Finish::Standing)
            {
                let place = board.place_at(ending.span, ending.rest);
                board.add_move(place, (place, ending.rest), (1 << bit, 0), f32::MAX);
            }
        }
        board.note_targets(game);
        board
    }

    fn add_move(
        &mut self,
        from: usize,
        (to, landing): (usize, Vec2),
        (keys, passed): (u64, u64),
        slack: f32,
    ) {
        let bridges = passed | self.places[from].on | self.places[to].on;
        let spent = bridges & !self.places[to].on;
        self.places[from].moves.push(Move { to, landing, keys, bridges, spent, slack });
    }

    fn note_targets(&mut self, game: &Game) {
        let room = &game.rooms[self.stage.room];
        for (index, exit) in room.exits.iter().enumerate() {
            self.places_by(exit.target)
                .into_iter()
                .for_each(|it| self.places[it].exits.push(index));
        }
        for (index, &pickup) in room.pickups.iter().enumerate() {
            self.places_by(pickup).into_iter().for_each(|it| self.places[it].pickups.push(index));
        }
        if let Some(goal) = game.goal.as_ref().filter(|goal| goal.room == self.stage.room) {
            self.places_by(goal.target).into_iter().for_each(|it| self.places[it].has_goal = true);
        }
    }

    fn places_by(&self, target: Target) -> Vec<usize> {
        self.map
            .endings(target)
            .iter()
            .map(|ending| self.place_at(ending.span, ending.rest))
            .collect()
    }

    pub fn place_at(&self, span: SpanId, point: Vec2) -> usize {
        let (first, cuts) = &self.cuts[span as usize];
        first + cuts.partition_point(|&x| x < point.x)
    }

    /// Where a body comes to rest that is put at `point`. The inner None is for one that never does, and
    /// the outer for a point that this map does not know.
    pub fn find(&self, point: Vec2) -> Option<Option<usize>> {
        let map = &self.map;
        let origin = map.remarks.origins.iter().find(|(origin, _)| origin.distance(point) < 0.5);
        let on_deck = || {
            let is_there =
                |(_, span): &(SpanId, &Span)| span.is_deck() && span.trail[0].distance(point) < 0.2;
            (0..).zip(&map.spans).find(is_there).map(|(id, _)| (id, point))
        };
        let standing = || map.locate(point, Vec2::new(1.0, 2.0), None).or_else(on_deck).map(Some);
        let rest = origin.map(|(_, rest)| *rest).or_else(standing)?;
        Some(rest.map(|(span, point)| self.place_at(span, point)))
    }
}

/// Where the body's origin is while it stands on something with this box.
fn top_of(bridge: Aabb, body: Aabb) -> Aabb {
    let beside = bridge.touched_by(body);
    // A round foot sinks at an edge.
    let low = Vec2::new(beside.low.x + 0.5, beside.high.y - body.size().x / 2.0);
    Aabb { low, high: beside.high + Vec2::new(-0.5, 0.5) }
}
