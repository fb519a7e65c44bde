//! The map of one stage, as places and the moves between them. A place is a span, or the part of one
//! that is on a bridge, at a key, or between those.

use std::sync::Arc;

use rust_platformer_core::Vec2;

use super::key_zone::KeyZone;
use super::plan::{Game, Stage, bits};
use crate::geometry::Aabb;
use crate::map::{Footing, Map, Span, SpanId};
use crate::route::Finish;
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
    /// The keys that it touches there.
    keys: u64,
    pub moves: Vec<Move>,
    /// The numbers of those that can be touched from it.
    pub exits: Vec<usize>,
    pub pickups: Vec<usize>,
    pub has_goal: bool,
}

#[derive(Clone, Copy)]
pub struct Move {
    pub to: usize,
    pub landing: Vec2,
    /// The keys that it touches, and those of them that a player could keep clear of.
    pub keys: u64,
    pub dodged: u64,
    /// The bridges that it sets foot on, and those of them that it leaves.
    pub bridges: u64,
    pub spent: u64,
    pub slack: f32,
}

/// What in a room changes the game as the body passes.
struct Triggers {
    /// Each bridge that stands, with where the body's origin is on it.
    tops: Vec<(usize, Aabb)>,
    keys: Vec<KeyZone>,
}

impl Triggers {
    fn bridges_at(&self, point: Vec2) -> u64 {
        self.tops.iter().filter(|(_, top)| top.contains(point)).map(|(bit, _)| 1 << bit).sum()
    }

    fn keys_where(&self, counts: impl Fn(&KeyZone) -> bool) -> u64 {
        self.keys.iter().filter(|key| counts(key)).map(|key| 1 << key.bit).sum()
    }

    /// The x of each place where a walk along `span` comes to one or leaves it, in order.
    fn cuts_of(&self, span: &Span) -> Vec<f32> {
        let ends = span.bounds();
        let areas = self.tops.iter().map(|it| it.1).chain(self.keys.iter().map(|it| it.origins));
        let touched = areas.filter(|area| area.overlaps(ends) && span.footing == Footing::Floor);
        let mut cuts: Vec<_> = touched.flat_map(|area| [area.low.x, area.high.x]).collect();
        cuts.retain(|&x| ends.low.x < x && x < ends.high.x);
        cuts.sort_by(f32::total_cmp);
        cuts
    }
}

impl Board {
    pub fn new(game: &Game, stage: Stage, map: Arc<Map>) -> Self {
        let standing = bits(game.bridges_in(stage.room) & !stage.gone);
        let triggers = Triggers {
            tops: standing.map(|bit| (bit, top_of(game.bridges[bit].1, map.body))).collect(),
            keys: KeyZone::all_in(game, stage.room, &map),
        };
        let mut board = Self { stage, map: map.clone(), places: Vec::new(), cuts: Vec::new() };
        (0..).zip(&map.spans).for_each(|(id, span)| board.add_places(&triggers, id, span));
        for (id, edge) in
            (0..).zip(&map.spans).flat_map(|(id, span)| span.edges.iter().map(move |it| (id, it)))
        {
            let landing = map.span(edge.to).point_by(edge.landing());
            let ends = [board.place_at(id, edge.start()), board.place_at(edge.to, landing)];
            board.add_move(&triggers, ends, (&edge.path, landing), edge.slack());
        }
        for &KeyZone { bit, .. } in &triggers.keys {
            let endings = map.endings(game.keys[bit].target);
            for ending in endings.iter().filter(|it| it.finish == Finish::Standing) {
                let place = board.place_at(ending.span, ending.rest);
                let taking = board.add_move(&triggers, [place; 2], (&[], ending.rest), f32::MAX);
                taking.keys |= 1 << bit;
            }
        }
        board.note_targets(game);
        board
    }

    fn add_places(&mut self, triggers: &Triggers, id: SpanId, span: &Span) {
        let (ends, cuts, first) = (span.bounds(), triggers.cuts_of(span), self.places.len());
        for pair in [&[ends.low.x], &cuts[..], &[ends.high.x]].concat().windows(2) {
            let middle = span.point_by(ends.middle().with_x(pair[0].midpoint(pair[1])));
            let is_at =
                |key: &KeyZone| span.footing == Footing::Floor && key.origins.contains(middle);
            let (on, keys) = (triggers.bridges_at(middle), triggers.keys_where(is_at));
            self.places.push(Place { span: id, middle, on, keys, ..Place::default() });
        }
        for left in first..first + cuts.len() {
            for ends in [[left, left + 1], [left + 1, left]] {
                self.add_move(triggers, ends, (&[], self.places[ends[1]].middle), f32::MAX);
            }
        }
        self.cuts.push((first, cuts));
    }

    fn add_move(
        &mut self,
        triggers: &Triggers,
        [from, to]: [usize; 2],
        (path, landing): (&[Vec2], Vec2),
        slack: f32,
    ) -> &mut Move {
        let [start, end] = [&self.places[from], &self.places[to]];
        let bridges = path.iter().fold(start.on | end.on, |all, &at| all | triggers.bridges_at(at));
        let passed = triggers.keys_where(|key| path.iter().any(|&at| key.origins.contains(at)));
        let spans = [start.span, end.span].map(|id| self.map.span(id));
        let keys = passed | start.keys | end.keys;
        let dodged = keys & triggers.keys_where(|key| key.can_be_dodged(spans));
        let step = Move { to, landing, keys, dodged, bridges, spent: bridges & !end.on, slack };
        let (index, moves) = (start.moves.len(), &mut self.places[from].moves);
        moves.push(step);
        &mut moves[index]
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
