//! Which of its contacts the body stands on.

use godot::prelude::*;
use rust_platformer_core::Vec2;

use crate::physics::contacts::{Contact, anything, nearest_of};
use crate::physics::nearby::{Nearby, Source};
use crate::physics::sweep::is_sloped;
use crate::world::surface::Spot;

/// Floors whose heights differ by less than this many pixels are level with each other.
const LEVEL: f32 = 0.1;

/// The floor that a move ended on. It is plain data, and outlives the contact set.
#[derive(Clone, Copy)]
pub struct Floor {
    pub source: Source,
    pub spot: Spot,
    pub stretch: Option<Stretch>,
}

/// A straight stretch of fixed floor. While the body stays on it, a tick need gather nothing.
#[derive(Clone, Copy)]
pub struct Stretch {
    pub normal: Vec2,
    /// A global position at which the body stood on it, and the gap that it had there.
    pub origin: Vector2,
    gap: f32,
    /// How far the body can go from there each way.
    low: f32,
    high: f32,
    margin: f32,
}

impl Floor {
    pub fn at(nearby: &Nearby, contact: &Contact) -> Self {
        let (source, normal, here) = (contact.piece.source, contact.normal, nearby.here());
        let is_fixed = !source.can_move && source.velocity == Vector2::ZERO && source.spin == 0.0;
        let stretch = (is_fixed && contact.is_floor).then(|| {
            let face = contact.piece.outline.face(normal, 0.02);
            let middle = (here + nearby.bounds.middle()).dot(normal.perp());
            // Near the end of a slope, a corner of the body may be on the next piece.
            let inset = if is_sloped(normal) { nearby.bounds.size.length() / 2.0 } else { 0.0 };
            let (low, high) = (face.low - middle + inset, face.high - middle - inset);
            let origin = nearby.sweeper().body.get_global_position();
            Stretch {
                normal,
                origin,
                gap: contact.gap * normal.y,
                low,
                high,
                margin: nearby.margin,
            }
        });
        Self { source, spot: nearby.spot_of(contact), stretch }
    }
}

impl Stretch {
    /// Whether a body that is `offset` from `origin` rests on it.
    #[inline]
    pub fn holds(&self, offset: Vec2) -> bool {
        let gap = self.gap + offset.dot(self.normal);
        offset == Vec2::ZERO
            || ((self.low..self.high).contains(&offset.dot(self.normal.perp()))
                && (-self.margin..2.0 * self.margin).contains(&gap))
    }
}

/// The floor that the body would come down on within `reach`, unless something steep comes first.
pub fn floor_below<'a>(nearby: &'a Nearby, at: Vec2, reach: f32) -> Option<Contact<'a>> {
    highest_floors(nearby, at, reach).into_iter().next()
}

/// What keeps the body from coming down by `reach`: a floor, or one of two walls that it is wedged
/// between.
pub fn support<'a>(nearby: &'a Nearby, at: Vec2, reach: f32) -> Option<Contact<'a>> {
    floor_below(nearby, at, reach).or_else(|| {
        let slid = nearby.slide(at, Vec2::NEG_Y * 4.0 * reach, anything, |it| it.is_floor);
        let is_held = slid.is_stopped && at.y - slid.end.y < reach;
        slid.met.into_iter().max_by(|a, b| a.normal.y.total_cmp(&b.normal.y)).filter(|_| is_held)
    })
}

/// Of several floors, the one that the body rides. `is_moving` is the engine's choice between one
/// that moves and one that does not. After that, the one under the body's middle wins. Between a
/// conveyor and plain ground only the middle counts, since the engine goes by the order of its bodies.
pub fn floor_ridden<'a>(nearby: &'a Nearby, is_moving: bool) -> Option<Contact<'a>> {
    let (here, skin) = (nearby.here(), nearby.skin());
    let floors = highest_floors(nearby, here, skin);
    let has_mover = floors.iter().any(|it| it.piece.source.can_move || it.piece.source.is_moved);
    let unfitness = |it: &Contact| {
        let Source { velocity, spin, .. } = it.piece.source;
        let is_other_kind = has_mover && (velocity != Vector2::ZERO || spin != 0.0) != is_moving;
        nearby.off_middle(it) + f32::from(is_other_kind) * nearby.bounds.size.x
    };
    (floors.into_iter().min_by(|a, b| unfitness(a).total_cmp(&unfitness(b))))
        .or_else(|| support(nearby, here, 1.0))
        .or_else(|| nearest_of(nearby.touching(here, skin).filter(|it| it.is_floor)))
}

fn highest_floors<'a>(nearby: &'a Nearby, at: Vec2, reach: f32) -> Vec<Contact<'a>> {
    let mut below: Vec<_> = nearby.ahead(at, Vec2::NEG_Y, reach).collect();
    below.sort_by(|a, b| a.gap.total_cmp(&b.gap));
    let highest = below.first().map_or(0.0, |first| first.gap);
    below.retain(|contact| contact.is_floor && contact.gap < highest + LEVEL);
    below
}
