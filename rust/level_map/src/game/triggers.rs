//! What in a room changes the game as the body passes: its keys, its bodies of one use and the goal.

use rust_platformer_core::Vec2;

use super::key_zone::KeyZone;
use super::plan::{Game, Stage, bits};
use crate::geometry::Aabb;
use crate::keys::{Inputs, Keys};
use crate::map::{Edge, Footing, Map, Span, Way};
use crate::mover::Deck;

pub struct Triggers {
    /// Each piece of a bridge that stands, with where the body's origin is on it.
    tops: Vec<(usize, Aabb)>,
    /// Each bridge that is a lift, with one of its decks.
    decks: Vec<(usize, u16)>,
    pub keys: Vec<KeyZone>,
    /// It is met as a key is.
    pub goal: Option<KeyZone>,
}

impl Triggers {
    pub fn of(game: &Game, stage: &Stage, map: &Map) -> Self {
        let (mut tops, mut decks) = (Vec::new(), Vec::new());
        let pieces_of = |bit: usize| game.bridges[bit].1.iter().map(move |&piece| (bit, piece));
        for (bit, piece) in bits(game.bridges_in(stage.room) & !stage.gone).flat_map(pieces_of) {
            let (top, count) = (top_of(piece, map.body), decks.len());
            // A lift was read at some point of its loop, so its deck passes just there.
            let middle = top.middle().with_y(top.high.y);
            let is_own = |deck: &Deck| {
                let reach = 1.0 + deck.longest_step();
                deck.track.iter().any(|at| at.distance(middle) < reach)
            };
            let own = (0..).zip(&map.remarks.decks).filter(|(_, deck)| is_own(deck));
            decks.extend(own.map(|(deck, _)| (bit, deck)));
            tops.extend((decks.len() == count).then_some((bit, top)));
        }
        let goal = game.goal.as_ref().filter(|goal| goal.room == stage.room);
        let goal = goal.map(|goal| KeyZone::of(0, goal.target, map));
        Self { tops, decks, keys: KeyZone::all_in(game, stage.room, map), goal }
    }

    pub fn bridges_under(&self, span: &Span, point: Vec2) -> u64 {
        let Footing::Deck { deck, .. } = span.footing else {
            return self.bridges_at(point);
        };
        self.decks.iter().filter(|it| it.1 == deck).fold(0, |all, (bit, _)| all | 1 << bit)
    }

    pub fn bridges_at(&self, point: Vec2) -> u64 {
        self.tops
            .iter()
            .filter(|(_, top)| top.contains(point))
            .fold(0, |all, (bit, _)| all | 1 << bit)
    }

    /// Whether `edge` comes down on a bridge that it has left, which would be gone by then.
    pub fn returns_to_bridge(&self, map: &Map, from: &Span, edge: &Edge) -> bool {
        let (mut left, mut on) = (0, self.bridges_under(from, edge.start()));
        if from.is_deck() && edge.way != Way::Ride {
            left = on;
        }
        for pair in edge.path.windows(2) {
            // A body that rises through a one-way bridge has not stood on it.
            let now = self.bridges_at(pair[1]) & if pair[1].y > pair[0].y { on } else { u64::MAX };
            if now & left != 0 {
                return true;
            }
            (left, on) = (left | (on & !now & self.bridges_at(pair[0])), now);
        }
        // A hop on a slope may stay within the box round that.
        let played = edge.inputs().into_iter().flat_map(Inputs::iter).zip(&edge.path);
        let jumps = played.filter(|(keys, _)| keys.holds(Keys::JUMP)).take(1);
        left = jumps.fold(left, |left, (_, &at)| left | self.bridges_at(at));
        self.bridges_under(map.span(edge.to), edge.landing()) & left != 0
    }

    pub fn keys_where(&self, counts: impl Fn(&KeyZone) -> bool) -> u64 {
        KeyZone::bits_where(&self.keys, counts)
    }

    /// The x of each place where a walk along `span` comes to one or leaves it, in order.
    pub fn cuts_of(&self, span: &Span) -> Vec<f32> {
        let ends = span.bounds();
        let is_touched = |area: &Aabb| area.overlaps(ends) && span.footing == Footing::Floor;
        let sides = |area: Aabb| [area.low.x, area.high.x];
        let mut cuts: Vec<_> = self
            .keys
            .iter()
            .chain(&self.goal)
            .map(|it| it.origins)
            .filter(is_touched)
            .flat_map(sides)
            .collect();
        let tops: Vec<_> = self.tops.iter().filter(|(_, top)| is_touched(top)).collect();
        for &&(bit, top) in &tops {
            // Where two pieces of one bridge join, the walk stays on it.
            let is_within =
                |x: &f32| tops.iter().any(|it| it.0 == bit && it.1.low.x < *x && *x < it.1.high.x);
            cuts.extend(sides(top).into_iter().filter(|x| !is_within(x)));
        }
        cuts.retain(|&x| ends.low.x < x && x < ends.high.x);
        cuts.sort_by(f32::total_cmp);
        cuts
    }
}

/// Where the body's origin is while it stands on something with this box.
fn top_of(bridge: Aabb, body: Aabb) -> Aabb {
    let beside = bridge.touched_by(body);
    // A round foot sinks at an edge, and the top of a slope goes down to the bottom of its box.
    let depth = (body.size().x / 2.0).max(bridge.size().y - 0.5);
    let low = Vec2::new(beside.low.x + 0.5, beside.high.y - depth);
    Aabb { low, high: beside.high + Vec2::new(-0.5, 0.5) }
}
