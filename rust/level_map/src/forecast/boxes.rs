//! What a body among plain boxes touches, as the rules ask it.

use std::cell::Cell;

use rust_platformer_core::{Ledge, Side, Surroundings, Vec2};

use super::faces::{CLEARANCE, Face, TOO_CLOSE_TO_CALL, gap_to};
use crate::geometry::{Aabb, FLUSH};
use crate::neighbourhood::Neighbourhood;
use crate::player::Character;
use crate::terrain::{Kind, Obstacle};

/// Answers for a body among plain boxes, and notes when the level might answer otherwise.
pub struct Boxes<'a> {
    pub character: &'a Character,
    pub near: Neighbourhood<'a>,
    pub body: Aabb,
    in_doubt: Cell<bool>,
}

impl<'a> Boxes<'a> {
    pub fn new(character: &'a Character, near: Neighbourhood<'a>, body: Aabb) -> Self {
        Self { character, near, body, in_doubt: Cell::new(false) }
    }

    pub fn is_in_doubt(&self) -> bool {
        self.in_doubt.get()
    }

    /// Whether a side of `body` lies flat on boxes that have this face.
    pub fn is_borne(&self, body: Aabb, face: Face) -> bool {
        let Some(rounding) = self.character.corner_radius else {
            return self.is_covered(body, face, body);
        };
        let (along, flat) = (1 - face.axis, body.grown(-rounding - TOO_CLOSE_TO_CALL));
        let bears = |&Obstacle { bounds, .. }: &Obstacle| {
            let (low, high) = (flat.low[along], flat.high[along]);
            bounds.low[along] < high.max(low) && bounds.high[along] > low.min(high)
        };
        if flat.size()[along] < 0.0 {
            return self.is_covered(body, face, Aabb::at(body.middle()).grown(TOO_CLOSE_TO_CALL));
        }
        self.faces(body, face).any(bears)
    }

    /// Whether boxes that have this face reach along all of `stretch`, with no break.
    pub fn is_covered(&self, body: Aabb, face: Face, stretch: Aabb) -> bool {
        let along = 1 - face.axis;
        let mut reached = stretch.low[along];
        while reached < stretch.high[along] {
            let goes_on =
                |it: &Aabb| it.low[along] <= reached + FLUSH && it.high[along] > reached + FLUSH;
            match self.faces(body, face).map(|it| it.bounds).find(goes_on) {
                Some(bounds) => reached = bounds.high[along],
                None => return false,
            }
        }
        true
    }

    /// The boxes that have a side where `face` is, which is within a touch of `body`.
    pub fn faces(&self, body: Aabb, face: Face) -> impl Iterator<Item = &Obstacle> {
        let touch = 2.0 * self.character.margin;
        let has_face = move |it: &&Obstacle| {
            face.is_solid_on(it.kind) && gap_to(it.bounds, body, face.axis, face.way).abs() < touch
        };
        self.near.within(body.grown(CLEARANCE)).filter(has_face)
    }

    /// The gap to a plain wall on `side` that is within `distance` and as tall as `body`.
    fn wall_by(&self, body: Aabb, side: Side, distance: f32) -> Option<f32> {
        let area = body.swept(Vec2::X * side.sign() * (distance + CLEARANCE));
        let mut walls = self.near.within(area).filter(|it| !it.kind.is_passive());
        let is_plain = walls.clone().all(|it| it.is_box() && it.kind == Kind::Solid);
        let gap = gap_to(walls.next()?.bounds, body, 0, side.sign());
        let is_flat = walls.all(|it| (gap_to(it.bounds, body, 0, side.sign()) - gap).abs() < FLUSH);
        let against = body.moved(Vec2::X * side.sign() * gap);
        let face = Face { axis: 0, way: side.sign(), gap };
        (is_plain && is_flat && gap >= 0.0 && self.is_covered(against, face, body)).then_some(gap)
    }

    fn doubt_if(&self, is_in_doubt: bool) {
        self.in_doubt.set(self.in_doubt.get() || is_in_doubt);
    }
}

impl Surroundings for Boxes<'_> {
    fn size(&self) -> Vec2 {
        self.body.size()
    }

    fn floor_within(&self, distance: f32) -> bool {
        let below = self.body.swept(Vec2::NEG_Y * (distance + CLEARANCE));
        self.doubt_if(self.near.has(below, Kind::is_ground));
        false
    }

    fn wall_within(&self, side: Side, distance: f32) -> bool {
        let area = self.body.swept(Vec2::X * side.sign() * (distance + CLEARANCE));
        let wall = self.wall_by(self.body, side, distance);
        self.doubt_if(wall.is_none() && self.near.has(area, |kind| kind == Kind::Solid));
        wall.is_some_and(|gap| gap < distance + 2.0 * self.character.margin)
    }

    fn wall_velocity(&self, _: Side) -> Vec2 {
        self.doubt_if(self.near.within(self.body.grown(CLEARANCE)).any(|it| it.step != Vec2::ZERO));
        Vec2::ZERO
    }

    fn way_down(&self) -> Option<Vec2> {
        self.doubt_if(self.near.has(self.body.grown(CLEARANCE), |kind| kind == Kind::OneWay));
        None
    }

    fn ladder_at(&self, point: Vec2) -> bool {
        let feet = self.body.middle().with_y(self.body.low.y);
        let near = Aabb::at(feet + point).grown(CLEARANCE);
        self.doubt_if(self.near.has(near, |kind| kind == Kind::Ladder));
        false
    }

    fn ledge(&self, side: Side, _: f32, highest: f32) -> Option<Ledge> {
        let hands = Aabb::at(self.body.low + Vec2::Y * (highest + CLEARANCE));
        self.doubt_if(self.wall_by(self.body.join(hands), side, 0.0).is_none());
        None
    }
}
