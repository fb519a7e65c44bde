//! The map of one stage, as places and the moves between them. A place is a span, or the part of one
//! that is on a bridge, at a key, or between those.

use std::sync::Arc;

use rust_platformer_core::{Snapshot, Vec2};

use super::key_zone::KeyZone;
use super::plan::{Game, Stage};
use super::triggers::Triggers;
use crate::map::{Footing, Map, Span, SpanId};
use crate::route::{EdgeId, Finish};
use crate::target::Target;

pub struct Board {
    pub stage: Stage,
    pub map: Arc<Map>,
    pub places: Vec<Place>,
    keys: Vec<KeyZone>,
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
    pub keys: u64,
    pub moves: Vec<Move>,
    /// The number of each of the map's catches that is leapt to from here, and that has no landing.
    pub fatal_catches: Vec<usize>,
    /// The numbers of those that can be touched from it.
    pub exits: Vec<usize>,
    pub pickups: Vec<usize>,
    pub has_goal: bool,
}

#[derive(Clone, Copy)]
pub struct Move {
    pub to: usize,
    pub landing: Vec2,
    /// It is None for a walk.
    pub edge: Option<EdgeId>,
    /// The keys that it touches, and those of them that a player could keep clear of.
    pub keys: u64,
    pub dodged: u64,
    /// The bridges that it sets foot on, and those of them that it leaves.
    pub bridges: u64,
    pub spent: u64,
    /// It touches the goal, and no player could keep clear of that.
    pub meets_goal: bool,
    pub slack: f32,
}

impl Board {
    pub fn new(game: &Game, stage: Stage, map: Arc<Map>) -> Self {
        let triggers = Triggers::of(game, &stage, &map);
        let (places, keys, cuts) = Default::default();
        let mut board = Self { stage, map: map.clone(), places, keys, cuts };
        (0..).zip(&map.spans).for_each(|(id, span)| board.add_places(&triggers, id, span));
        for (id, span) in (0..).zip(&map.spans) {
            let edges = (0..).zip(&span.edges);
            for (index, edge) in edges.filter(|it| !triggers.returns_to_bridge(&map, span, it.1)) {
                let landing = map.span(edge.to).point_by(edge.landing());
                let ends = [board.place_at(id, edge.start()), board.place_at(edge.to, landing)];
                let step = board.add_move(&triggers, ends, (&edge.path, landing), edge.slack());
                step.edge = Some((id, index));
            }
        }
        for (index, catch) in map.catches.iter().enumerate() {
            let place = catch.fatal_from.and_then(|from| board.find(from)?);
            place.into_iter().for_each(|place| board.places[place].fatal_catches.push(index));
        }
        for &KeyZone { bit, .. } in &triggers.keys {
            let endings = map.endings(game.keys[bit].target);
            for ending in endings.iter().filter(|it| it.finish == Finish::Standing) {
                let place = board.place_at(ending.span, ending.rest);
                let taking = board.add_move(&triggers, [place; 2], (&[], ending.rest), f32::MAX);
                taking.keys |= 1 << bit;
            }
        }
        board.let_pass(triggers.keys_where(|key| game.keys[key.bit].comes_and_goes));
        board.note_targets(game);
        Self { keys: triggers.keys, ..board }
    }

    pub fn keys_at(&self, point: Vec2) -> u64 {
        KeyZone::bits_where(&self.keys, |key| key.origins.contains(point))
    }

    /// The moment at which `step` first touches one of `keys`, if the rest of it would go otherwise in
    /// the room that `after` is a map of.
    pub fn cut_short(&self, step: Move, keys: u64, after: &Map) -> Option<&Snapshot> {
        let path = &self.map.edge(step.edge?).path;
        let rest = &path[path.iter().position(|&at| self.keys_at(at) & keys != 0)?..];
        let mut moments = self.map.catches.iter().map(|catch| &catch.moment);
        let moment = moments.find(|moment| moment.pose.global_position == rest[0])?;
        self.map.differs_along(after, rest).then_some(moment)
    }

    fn add_places(&mut self, triggers: &Triggers, id: SpanId, span: &Span) {
        let (ends, cuts, first) = (span.bounds(), triggers.cuts_of(span), self.places.len());
        for pair in [&[ends.low.x], &cuts[..], &[ends.high.x]].concat().windows(2) {
            let middle = span.point_by(ends.middle().with_x(pair[0].midpoint(pair[1])));
            let is_at =
                |key: &KeyZone| span.footing == Footing::Floor && key.origins.contains(middle);
            let (on, keys) = (triggers.bridges_under(span, middle), triggers.keys_where(is_at));
            self.places.push(Place { span: id, middle, on, keys, ..Place::default() });
        }
        for (left, &cut) in (first..).zip(&cuts) {
            for ends in [[left, left + 1], [left + 1, left]] {
                // What the walk changes takes effect at once, and not further on.
                let middle = self.places[ends[1]].middle;
                let landing = span.point_by(middle.with_x(cut).move_towards(middle, 2.0));
                self.add_move(triggers, ends, (&[], landing), f32::MAX);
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
        let meets_goal = triggers.goal.as_ref().is_some_and(|goal| {
            let mut points = path.iter().chain([&start.middle, &end.middle]);
            !goal.can_be_dodged(spans) && points.any(|&at| goal.origins.contains(at))
        });
        let step = Move {
            meets_goal,
            to,
            landing,
            edge: None,
            keys,
            dodged,
            bridges,
            spent: bridges & !end.on,
            slack,
        };
        let (index, moves) = (start.moves.len(), &mut self.places[from].moves);
        moves.push(step);
        &mut moves[index]
    }

    /// Adds moves that leave these keys untaken. On a lift there is none, since the key may ride it too.
    fn let_pass(&mut self, keys: u64) {
        let is_still: Vec<_> =
            self.places.iter().map(|it| !self.map.span(it.span).is_deck()).collect();
        for (place, _) in self.places.iter_mut().zip(&is_still).filter(|(_, is_still)| **is_still) {
            let taking =
                place.moves.iter().filter(|step| step.keys & keys != 0 && is_still[step.to]);
            let passing: Vec<_> =
                taking.map(|&step| Move { keys: step.keys & !keys, ..step }).collect();
            place.moves.extend(passing);
        }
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
