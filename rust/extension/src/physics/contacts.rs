//! The contact set: all that the body touches or would meet among the nearby shapes, with exact
//! normals. Nothing here moves the body.

use rust_platformer_core::Vec2;

use super::nearby::{Nearby, Piece};
use super::sweep::is_upright;
use crate::world::surface::Spot;

/// The body brushes past a corner that it overlaps by less than this many collision margins. That
/// lets it over the seams between tiles, and into a gap of just its own size.
const BRUSH_MARGINS: f32 = 2.25;
/// The body is put this many collision margins from a surface, where the engine too would leave it.
const REST_MARGINS: f32 = 0.9;
/// No margin is taken to be smaller than this, in pixels, since rounding is not.
const LEAST_MARGIN: f32 = 0.03;
/// A one-way surface holds the body only if its normal has more than this toward the solid side.
const FACING: f32 = 0.02;
/// A side that is shorter than this, in pixels, counts as a corner.
const NARROWEST_FACE: f32 = 0.5;
/// A floor and a wall may both turn a motion, and it goes on from there.
const MOST_SLIDES: usize = 4;
const MOST_PUSHES: usize = 24;

#[derive(Clone, Copy)]
pub struct Contact<'a> {
    pub piece: &'a Piece,
    /// It points from the surface toward the body.
    pub normal: Vec2,
    /// How far the body is from touching. It is negative for an overlap.
    pub gap: f32,
    pub is_floor: bool,
    pub is_by_ray: bool,
    part: usize,
    /// Where the body is when it touches.
    touching_at: Vec2,
}

impl Contact<'_> {
    /// Whether it is with the end of a one-way piece, or with a corner of one.
    pub fn is_with_one_way_end(&self) -> bool {
        let is_corner = || {
            let face = self.piece.outline.face(self.normal, 0.05);
            face.high - face.low < NARROWEST_FACE
        };
        self.piece.one_way.is_some() && (!faces_solid_side(self) || is_corner())
    }
}

/// Where a slide ended, and what it met on the way.
pub struct Slid<'a> {
    pub end: Vec2,
    pub met: Vec<Contact<'a>>,
    /// It ended between two surfaces, or on one that it was to stop at.
    pub is_stopped: bool,
}

/// A filter that lets every piece count.
pub fn anything(_: &Piece) -> bool {
    true
}

impl Nearby<'_> {
    /// A gap or an overlap of less than this is only a touch.
    pub fn skin(&self) -> f32 {
        4.0 * self.margin.max(LEAST_MARGIN)
    }

    pub fn rest_gap(&self) -> f32 {
        REST_MARGINS * self.margin.max(LEAST_MARGIN)
    }

    pub fn brush(&self) -> f32 {
        BRUSH_MARGINS * self.margin.max(LEAST_MARGIN)
    }

    /// The nearest contact of the body at `at` with `piece`, whether or not that is solid now.
    pub fn nearest<'a>(&'a self, piece: &'a Piece, at: Vec2) -> Option<Contact<'a>> {
        let of_part = |part: usize| match self.parts[part].ray_length {
            Some(_) => self.sweep_part(piece, part, at, Vec2::NEG_Y, self.bounds.size.y),
            None => {
                let found = piece.blocking[part].nearest(at);
                Some(self.contact(
                    piece,
                    part,
                    found.normal,
                    found.gap,
                    at - found.normal * found.gap,
                ))
            }
        };
        nearest_of(self.parts_for(piece).filter_map(of_part))
    }

    /// Every solid contact of the body at `at` whose gap is under `within`.
    pub fn touching(&self, at: Vec2, within: f32) -> impl Iterator<Item = Contact<'_>> {
        let near = self.pieces.iter().filter_map(move |piece| self.nearest(piece, at));
        near.filter(move |contact| contact.gap < within && self.is_solid(contact))
    }

    /// Every solid contact that the body would make within `reach` of `at`, going in `direction`.
    /// Their gaps are measured along that direction.
    pub fn ahead(
        &self,
        at: Vec2,
        direction: Vec2,
        reach: f32,
    ) -> impl Iterator<Item = Contact<'_>> {
        let met = self.pieces.iter().filter_map(move |it| self.sweep(it, at, direction, reach));
        met.filter(|contact| self.is_solid(contact))
    }

    /// As `ahead`, for one piece, whether or not that is solid now.
    pub fn sweep<'a>(
        &self,
        piece: &'a Piece,
        at: Vec2,
        direction: Vec2,
        reach: f32,
    ) -> Option<Contact<'a>> {
        let of_part = |part| self.sweep_part(piece, part, at, direction, reach);
        nearest_of(self.parts_for(piece).filter_map(of_part))
    }

    pub fn first_ahead(&self, at: Vec2, direction: Vec2, reach: f32) -> Option<Contact<'_>> {
        nearest_of(self.ahead(at, direction, reach))
    }

    /// Takes the body from `at` by `motion`, along the pieces that `counts` accepts.
    pub fn slide(
        &self,
        at: Vec2,
        motion: Vec2,
        counts: impl Fn(&Piece) -> bool,
        stops: impl Fn(&Contact) -> bool,
    ) -> Slid<'_> {
        let (mut slid, mut left) = (Slid { end: at, met: Vec::new(), is_stopped: false }, motion);
        while !slid.is_stopped && slid.met.len() < MOST_SLIDES && left != Vec2::ZERO {
            let (direction, length) = left.normalize_and_length();
            let in_the_way = self.ahead(slid.end, direction, length).filter(|it| counts(it.piece));
            let Some(contact) = nearest_of(in_the_way) else {
                slid.end += left;
                break;
            };
            let free = self.free_way(&contact, direction);
            slid.end += direction * free;
            left = (direction * (length - free)).reject_from_normalized(contact.normal);
            let turns_back = |earlier: &Contact| left.dot(earlier.normal) < -0.001 * left.length();
            slid.is_stopped = stops(&contact) || slid.met.last().is_some_and(turns_back);
            slid.met.push(contact);
        }
        slid
    }

    /// How far the body can go in `direction` and then rest against `contact`, which is ahead of it.
    pub fn free_way(&self, contact: &Contact, direction: Vec2) -> f32 {
        (contact.gap + self.rest_gap() / contact.normal.dot(direction)).max(0.0)
    }

    /// The nearest place to `at` where the body is out of the pieces that `counts` accepts. None when
    /// there is no room between them, or no way out nearby.
    pub fn push_out(&self, mut at: Vec2, counts: impl Fn(&Piece) -> bool) -> Option<Vec2> {
        for push in 0..MOST_PUSHES {
            let is_deep =
                |it: &Contact| counts(it.piece) && (it.is_by_ray || it.gap < -self.brush());
            let Some(deepest) = nearest_of(self.touching(at, 0.0).filter(is_deep)) else {
                return Some(at).filter(|at| at.clamp(self.covered[0], self.covered[1]) == *at);
            };
            // A gap of just the body's size leaves no room for the margin.
            let room =
                if push < MOST_PUSHES / 4 || deepest.is_by_ray { self.rest_gap() } else { 0.0 };
            at += deepest.normal * (room - deepest.gap);
        }
        None
    }

    /// Whether a body that slid down from `contact` would come to rest in a gap that is too narrow for it.
    pub fn would_wedge(&self, contact: &Contact) -> bool {
        let down = Vec2::NEG_Y * self.bounds.size.x;
        let slid = self.slide(contact.touching_at, down, anything, |it| it.is_floor);
        slid.is_stopped && !slid.met.iter().any(|it| it.is_floor)
    }

    /// Whether a one-way `piece` is under the feet at `at`, which may have sunk `depth` into it.
    pub fn is_underfoot(&self, piece: &Piece, at: Vec2, depth: f32) -> bool {
        self.nearest(piece, at).is_some_and(|it| it.gap > -depth && faces_solid_side(&it))
    }

    /// Lets the body through each one-way piece that is not under its feet. One that rises is allowed
    /// what it has risen in the last `time` seconds.
    pub fn pass_one_ways(&self, time: f32) {
        let feet = self.to_global(self.bounds.feet);
        for piece in self.pieces.iter().filter(|piece| piece.one_way.is_some()) {
            let velocity = self.sweeper().frame.to_local(piece.source.velocity_at(feet));
            let speed = velocity.dot(piece.one_way.unwrap_or_default()).max(0.0)
                + piece.source.spin.abs() * self.bounds.size.x;
            let rise =
                if piece.source.can_move || piece.source.is_moved { speed * time } else { 0.0 };
            piece.is_passed.set(!self.is_underfoot(piece, Vec2::ZERO, self.skin() + rise));
        }
    }

    /// Where the contact is made. Of a whole side that touches, it gives the point that is nearest to
    /// the body's middle.
    pub fn point_of(&self, contact: &Contact) -> Vec2 {
        let Contact { piece, normal, part, touching_at, .. } = *contact;
        let (along, own) = (normal.perp(), self.parts[part].outline.face(-normal, 0.05));
        let middle =
            self.bounds.middle().dot(along).clamp(-own.high, -own.low) + touching_at.dot(along);
        match contact.is_by_ray {
            true => touching_at + own.point_near(0.0, -normal),
            false => piece.outline.face(normal, 0.05).point_near(middle, normal),
        }
    }

    pub fn spot_of(&self, contact: &Contact) -> Spot {
        Spot {
            collider: contact.piece.source.collider,
            point: self.to_global(self.point_of(contact)),
            normal: self.sweeper().frame.to_world(contact.normal),
        }
    }

    /// The velocity of the surface at the contact, as the engine has it.
    pub fn velocity_of(&self, contact: &Contact) -> Vec2 {
        let point = self.to_global(self.point_of(contact));
        self.sweeper().frame.to_local(contact.piece.source.velocity_at(point))
    }

    /// How far the contact is to either side of the body's middle.
    pub fn off_middle(&self, contact: &Contact) -> f32 {
        (self.point_of(contact) - contact.touching_at - self.bounds.middle()).x.abs()
    }

    fn is_solid(&self, contact: &Contact) -> bool {
        !contact.piece.is_passed.get()
            && faces_solid_side(contact)
            && !(is_upright(contact.normal) && contact.is_with_one_way_end())
            && self.collides_with(contact.piece, contact.normal)
    }

    fn parts_for(&self, piece: &Piece) -> impl Iterator<Item = usize> {
        let needs_foot = piece.one_way.is_some();
        (0..piece.blocking.len()).filter(move |&part| !needs_foot || self.parts[part].is_foot)
    }

    fn sweep_part<'a>(
        &self,
        piece: &'a Piece,
        part: usize,
        at: Vec2,
        direction: Vec2,
        reach: f32,
    ) -> Option<Contact<'a>> {
        let shape = &piece.blocking[part];
        let (gap, normal) = if let Some(length) = self.parts[part].ray_length {
            // A ray only holds the body up, and does not while it is wholly inside the ground.
            let root = Some(at + Vec2::Y * length).filter(|&root| shape.nearest(root).gap > 0.0)?;
            let (distance, _) = shape.sweep(root, Vec2::NEG_Y, length + reach, 0.0)?;
            (direction.x == 0.0 && direction.y < 0.0).then_some((distance - length, Vec2::Y))?
        } else {
            // A body that starts inside is stopped only by going deeper.
            let start = shape.nearest(at);
            let depth = self.brush().max(LEAST_MARGIN - start.gap);
            let (distance, normal) = shape.sweep(at, direction, reach + 6.0 * depth, depth)?;
            let on_flat = (distance + depth / normal.dot(direction), normal);
            let on_curve = shape.sweep(at, direction, distance, 0.0);
            let (gap, normal) = on_curve.filter(|hit| hit.1.dot(normal) > 0.9).unwrap_or(on_flat);
            (if gap > 0.0 { gap } else { start.gap.min(0.0) }, normal)
        };
        (gap <= reach).then(|| self.contact(piece, part, normal, gap, at + direction * gap))
    }

    fn contact<'a>(
        &self,
        piece: &'a Piece,
        part: usize,
        normal: Vec2,
        gap: f32,
        touching_at: Vec2,
    ) -> Contact<'a> {
        let (is_floor, is_by_ray) =
            (normal.y >= self.floor_limit, self.parts[part].ray_length.is_some());
        Contact { piece, normal, gap, is_floor, is_by_ray, part, touching_at }
    }
}

pub fn nearest_of<'a>(contacts: impl Iterator<Item = Contact<'a>>) -> Option<Contact<'a>> {
    contacts.min_by(|a, b| a.gap.total_cmp(&b.gap))
}

pub fn faces_solid_side(contact: &Contact) -> bool {
    contact.piece.one_way.is_none_or(|side| contact.normal.dot(side) > FACING)
}
