//! Spares the exhaustive search ticks of a game's own moves, each of which costs a hundred others.

use rust_platformer_core::Vec2;

use super::claims::{Key, air_moves_used, key_of};
use super::state::Search;
use crate::geometry::{Aabb, cell_of};
use crate::keys::Keys;
use crate::terrain::Kind;

/// In one of the game's own moves, cells and legs are this many times as long.
const OWN_MOVE_SCALE: u8 = 2;
/// A body goes straight while the product of the directions of two steps is above this.
const STRAIGHT: f32 = 0.99;

/// The keys of a leg, and what they have made of the body after a few ticks.
pub struct Beginning {
    keys: Keys,
    velocity: Vec2,
    own_move: Option<usize>,
}

impl Search<'_> {
    /// Whether an earlier leg from the same state held the same buttons and began the same. Otherwise
    /// this one is added to them.
    pub(super) fn begins_alike(&mut self, earlier: &mut Vec<Beginning>, keys: Keys) -> bool {
        if !self.pilot.state().is_in_own_move() {
            return false;
        }
        let velocity = self.pilot.state().velocity();
        let own_move = self.pilot.own_move();
        let is_alike = earlier.iter().any(|other| {
            (other.keys.buttons, other.keys.movement.x) == (keys.buttons, keys.movement.x)
                && other.own_move == own_move
                && other.velocity.distance(velocity) <= 0.01 * velocity.length()
        });
        earlier.extend((!is_alike).then_some(Beginning { keys, velocity, own_move }));
        is_alike
    }

    /// Each input is tried once in a square of a few cells.
    pub(super) fn claim_scripted_leg(&mut self, scale: u8, input: (Keys, u16)) -> bool {
        let scale = scale.max(self.own_move_scale());
        let key = key_of(&mut self.pilot, self.map.cell, scale);
        let key = self.scripted_key(key);
        let slack = self.map.cell * f32::from(key.scale) * 0.75;
        self.claims.claim_scripted_leg(key, input, self.pilot.position().y, slack)
    }

    /// `key` is of the body as it is now. All states that this leaves alike count as one.
    pub(super) fn scripted_key(&self, key: Key) -> Key {
        let is_immersed = self.is_immersed();
        let heading = (0, key.heading.1 * i8::from(!is_immersed));
        Key { is_immersed, heading, wall: 0, doing: key.doing & !1, ..key }
    }

    /// Whether an own move takes the body straight on, past nothing new, to a cell that is searched anyway.
    pub(super) fn heads_for_known_cell(&mut self, positions: &[Vec2], scale: u8) -> bool {
        let (&[.., first, second, now], true) = (positions, self.pilot.state().is_in_own_move())
        else {
            return false;
        };
        let (way, size) = ((now - second).normalize_or_zero(), self.map.cell * f32::from(scale));
        let cell = Vec2::splat(size);
        let ahead = (1..=6).map(|quarters| now + way * size * quarters as f32 / 4.0);
        let Some(end) = ahead.into_iter().find(|&at| cell_of(at, cell) != cell_of(now, cell))
        else {
            return false;
        };
        if way.dot((second - first).normalize_or_zero()) < STRAIGHT || !self.is_even(end - now) {
            return false;
        }
        let key = key_of(&mut self.pilot, self.map.cell, scale);
        let key = self.scripted_key(key);
        let used = air_moves_used(self.pilot.state(), &self.pilot.character.tuning);
        self.claims.is_claimed(Key { cell: cell_of(end, cell), ..key }, used, end.y, size)
    }

    /// Whether the body can go by `motion` with the same on each side and the same zones all the way.
    fn is_even(&self, motion: Vec2) -> bool {
        let (body, terrain) = (self.pilot.body(), self.pilot.terrain);
        // An opening that the body fits cannot lie between two of these.
        let count = (2.0 * motion.length() / body.size().min_element()).ceil().clamp(1.0, 32.0);
        let stays = |part: Aabb, is_zone: bool| {
            let has = |share: f32| {
                terrain.has(part.moved(motion * share), |kind| (kind == Kind::Named) == is_zone)
            };
            let first = has(0.0);
            (1..=count as u8).all(|step| has(f32::from(step) / count) == first)
        };
        let beside = |way: Vec2| Aabb::at(body.middle() + way * (body.size() / 2.0 + 1.0));
        !terrain.has(body.swept(motion).grown(-0.5), |kind| kind != Kind::Named)
            && [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].into_iter().all(|it| stays(beside(it), false))
            && [body, Aabb::at(body.middle()), head_of(body)].into_iter().all(|it| stays(it, true))
    }

    pub(super) fn is_immersed(&self) -> bool {
        self.pilot.state().is_in_own_move()
            && self.pilot.terrain.has(head_of(self.pilot.body()), |kind| kind == Kind::Named)
    }

    /// It is 1 where the body may have to find a narrow way.
    pub(super) fn own_move_scale(&self) -> u8 {
        let (body, cell) = (self.pilot.body().grown(-1.0), self.map.cell);
        let is_shut =
            |way: Vec2| self.pilot.terrain.has(body.swept(way * cell), |kind| kind == Kind::Solid);
        let is_narrow = Vec2::AXES.into_iter().any(|way| is_shut(way) && is_shut(-way));
        if is_narrow { 1 } else { OWN_MOVE_SCALE }
    }
}

fn head_of(body: Aabb) -> Aabb {
    Aabb::at(body.middle().with_y(body.high.y))
}
