//! Where in a room a body takes each key, and whether a player could pass that key by.

use rust_platformer_core::Vec2;

use super::plan::Game;
use crate::geometry::Aabb;
use crate::kind::Kind;
use crate::map::{Map, Span};
use crate::range::Range;
use crate::route::FLIGHT_ERROR;
use crate::target::Target;

pub struct KeyZone {
    pub bit: usize,
    /// Where the body's origin is while it touches the key.
    pub origins: Aabb,
    /// It leaves no room to get past, as a trigger across a corridor or a shaft does.
    fills_passage: bool,
}

impl KeyZone {
    /// The set of those keys that `counts` accepts.
    pub fn bits_where(keys: &[Self], counts: impl Fn(&Self) -> bool) -> u64 {
        keys.iter().filter(|key| counts(key)).map(|key| 1 << key.bit).sum()
    }

    pub fn all_in(game: &Game, room: usize, map: &Map) -> Vec<Self> {
        let keys = game.keys.iter().enumerate().filter(|(_, key)| key.room == room);
        keys.map(|(bit, key)| Self::of(bit, key.target, map)).collect()
    }

    pub fn of(bit: usize, target: Target, map: &Map) -> Self {
        let origins = target.origins(map.body, FLIGHT_ERROR);
        Self { bit, origins, fills_passage: fills_passage(map, target.area) }
    }

    /// Whether a player who goes from one of these spans to the other could keep clear of it.
    pub fn can_be_dodged(&self, spans: [&Span; 2]) -> bool {
        let covers = |span: &&Span| !span.is_deck() && self.origins.encloses(span.bounds());
        !self.fills_passage && !spans.iter().any(covers)
    }
}

fn fills_passage(map: &Map, area: Aabb) -> bool {
    let Some(terrain) = map.terrain_to_follow() else {
        return false;
    };
    let is_shut = |way: Vec2| {
        let end = area.middle() + way * (area.size() / 2.0 + map.body.size() - 0.5);
        let stops = |kind| match kind {
            Kind::OneWay => way.y < 0.0,
            kind => matches!(kind, Kind::Solid | Kind::Hazard),
        };
        terrain.has(Aabb::around([area.middle(), end]), stops)
    };
    let over = area.middle().with_y(area.touched_by(map.body).high.y + 0.5);
    // The air over a deck is searched only where something is wanted there.
    let rise =
        map.remarks.setting.as_ref().map_or(0.0, |it| Range::of(&it.character(map.body)).rise);
    let flown = |span: &Span| span.searched.swept(Vec2::Y * rise * f32::from(span.is_deck()));
    let is_too_tall = !map.spans.iter().any(|span| flown(span).contains(over));
    (is_shut(Vec2::NEG_Y) && (is_too_tall || is_shut(Vec2::Y)))
        || (is_shut(Vec2::X) && is_shut(Vec2::NEG_X))
}
