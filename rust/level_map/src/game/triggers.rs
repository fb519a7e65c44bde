//! What in a room changes the game as the body passes: its keys, and its bodies of one use.

use rust_platformer_core::Vec2;

use super::key_zone::KeyZone;
use super::plan::{Game, Stage, bits};
use crate::geometry::Aabb;
use crate::map::{Footing, Map, Span};
use crate::mover::Deck;

pub struct Triggers {
    /// Each bridge that stands, with where the body's origin is on it.
    tops: Vec<(usize, Aabb)>,
    /// Each bridge that is a lift, with one of its decks.
    decks: Vec<(usize, u16)>,
    pub keys: Vec<KeyZone>,
}

impl Triggers {
    pub fn of(game: &Game, stage: &Stage, map: &Map) -> Self {
        let (mut tops, mut decks) = (Vec::new(), Vec::new());
        for bit in bits(game.bridges_in(stage.room) & !stage.gone) {
            let (top, count) = (top_of(game.bridges[bit].1, map.body), decks.len());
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
        Self { tops, decks, keys: KeyZone::all_in(game, stage.room, map) }
    }

    pub fn bridges_under(&self, span: &Span, point: Vec2) -> u64 {
        let Footing::Deck { deck, .. } = span.footing else {
            return self.bridges_at(point);
        };
        self.decks.iter().filter(|it| it.1 == deck).map(|(bit, _)| 1 << bit).sum()
    }

    pub fn bridges_at(&self, point: Vec2) -> u64 {
        self.tops.iter().filter(|(_, top)| top.contains(point)).map(|(bit, _)| 1 << bit).sum()
    }

    pub fn keys_where(&self, counts: impl Fn(&KeyZone) -> bool) -> u64 {
        KeyZone::bits_where(&self.keys, counts)
    }

    /// The x of each place where a walk along `span` comes to one or leaves it, in order.
    pub fn cuts_of(&self, span: &Span) -> Vec<f32> {
        let ends = span.bounds();
        let areas = self.tops.iter().map(|it| it.1).chain(self.keys.iter().map(|it| it.origins));
        let touched = areas.filter(|area| area.overlaps(ends) && span.footing == Footing::Floor);
        let mut cuts: Vec<_> = touched.flat_map(|area| [area.low.x, area.high.x]).collect();
        cuts.retain(|&x| ends.low.x < x && x < ends.high.x);
        cuts.sort_by(f32::total_cmp);
        cuts
    }
}

/// Where the body's origin is while it stands on something with this box.
fn top_of(bridge: Aabb, body: Aabb) -> Aabb {
    let beside = bridge.touched_by(body);
    // A round foot sinks at an edge.
    let low = Vec2::new(beside.low.x + 0.5, beside.high.y - body.size().x / 2.0);
    Aabb { low, high: beside.high + Vec2::new(-0.5, 0.5) }
}
