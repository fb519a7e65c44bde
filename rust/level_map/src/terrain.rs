//! Where in the level there is anything at all. It proves nothing: it says where the engine need
//! not be asked, what has changed since a bake, and which ground there is to draw.

use rust_platformer_core::{Side, Vec2};

use crate::format::fingerprint;
use crate::geometry::{Aabb, Grid};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Solid,
    OneWay,
    /// Over a solid piece that has a traction or a bounce, or is slick.
    Surface,
    Hazard,
    Ladder,
    /// Wind or a spring.
    Force,
    /// Any other zone, which only a game's own move reads.
    Named,
}

#[derive(Clone, Debug)]
pub struct Piece {
    pub kind: Kind,
    /// Convex, or a segment.
    pub outline: Vec<Vec2>,
    /// Of what else decides how it acts.
    pub traits: u64,
}

#[derive(Default)]
pub struct Terrain {
    pieces: Vec<(Aabb, Piece)>,
    grid: Grid,
    /// Round the pieces that have an end.
    extent: Aabb,
    /// Each piece's own, with its box.
    prints: Vec<(u64, Aabb)>,
    fingerprint: u64,
}

impl Terrain {
    /// A piece at least this large, in pixels, counts as endless.
    pub const ENDLESS: f32 = 1e7;

    pub fn add(&mut self, piece: Piece) {
        if piece.outline.is_empty() || !piece.outline.iter().all(|point| point.is_finite()) {
            return;
        }
        let bounds = Aabb::around(piece.outline.iter().copied());
        // Rounded, since a parent's transform does not round alike on every platform.
        let corners: Vec<_> = piece.outline.iter().map(|&at| (at * 64.0).round() + 0.0).collect();
        let print = fingerprint(&(piece.kind as u8, piece.traits, corners));
        self.prints.push((print, bounds));
        self.fingerprint = self.fingerprint.wrapping_add(print);
        if bounds.size().max_element() < Self::ENDLESS {
            self.extent = self.extent.join(bounds);
        }
        self.grid.insert(bounds, self.pieces.len() as u32);
        self.pieces.push((bounds, piece));
    }

    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    pub fn len(&self) -> usize {
        self.pieces.len()
    }

    pub fn is_empty(&self) -> bool {
        self.pieces.is_empty()
    }

    pub(crate) fn extent(&self) -> Aabb {
        self.extent
    }

    pub(crate) fn prints(&self) -> &[(u64, Aabb)] {
        &self.prints
    }

    pub(crate) fn has(&self, area: Aabb, counts: impl Fn(Kind) -> bool) -> bool {
        self.grid.any(area, |id| {
            let (bounds, piece) = &self.pieces[id as usize];
            bounds.overlaps(area) && counts(piece.kind)
        })
    }

    /// The side and distance of a plain upright wall from `body`, if one crosses the whole height
    /// of `area` and nothing else in that acts on a body in the air.
    pub(crate) fn wall_in(&self, area: Aabb, body: Aabb) -> Option<(Side, f32)> {
        const FLUSH: f32 = 0.01;
        let (mut wall, mut parts) = (None::<(Side, f32)>, Vec::new());
        let has_other = self.grid.any(area, |id| {
            let (bounds, Piece { kind, outline, .. }) = &self.pieces[id as usize];
            if !bounds.overlaps(area) || matches!(kind, Kind::Ladder | Kind::Named) {
                return false;
            }
            let (side, face, gap) = match bounds.low.x >= body.high.x {
                true => (Side::Right, bounds.low.x, bounds.low.x - body.high.x),
                false => (Side::Left, bounds.high.x, body.low.x - bounds.high.x),
            };
            let is_face = |(a, b): (Vec2, Vec2)| {
                (a.x - face).abs().max((b.x - face).abs()) < FLUSH
                    && (a.y - b.y).abs() > bounds.size().y - FLUSH
            };
            let (first_side, nearest) = *wall.get_or_insert((side, gap));
            parts.push((bounds.low.y, bounds.high.y));
            let is_same = side == first_side && (gap - nearest).abs() < FLUSH;
            !(*kind == Kind::Solid && gap >= 0.0 && is_same && sides(outline).any(is_face))
        });
        parts.sort_by(|a, b| a.0.total_cmp(&b.0));
        let extend = |top: f32, &(low, high): &(f32, f32)| {
            if low <= top + FLUSH { top.max(high) } else { top }
        };
        wall.filter(|_| !has_other && parts.iter().fold(area.low.y, extend) >= area.high.y)
    }

    /// The top of piece `index`, in parts of at most `length`, where `height` is free above it.
    pub fn ground_of(&self, index: usize, length: f32, height: f32) -> Vec<[Vec2; 2]> {
        const STEEPEST: f32 = 1.05;
        const MOST_PARTS: f32 = 1024.0;
        let (_, Piece { kind, outline, .. }) = &self.pieces[index];
        if !matches!(kind, Kind::Solid | Kind::OneWay) {
            return Vec::new();
        }
        let is_top = |&(a, b): &(Vec2, Vec2)| {
            let is_level = a.x != b.x && (b.y - a.y).abs() <= (b.x - a.x).abs() * STEEPEST;
            is_level && outline.iter().all(|&at| (b - a).perp_dot(at - a) * (b.x - a.x) <= 1e-3)
        };
        let parts = sides(outline).filter(is_top).flat_map(|(a, b)| {
            let count = (a.distance(b) / length).ceil();
            let kept = if count > MOST_PARTS { 0 } else { count as usize };
            (0..kept).map(move |part| [part, part + 1].map(|end| a.lerp(b, end as f32 / count)))
        });
        let has_room = |&[a, b]: &[Vec2; 2]| {
            let above = |share: f32| a.midpoint(b) + Vec2::Y * (height * share).max(1.0);
            ![0.0, 0.5, 0.95].into_iter().any(|share| self.is_filled(above(share)))
        };
        parts.filter(has_room).collect()
    }

    fn is_filled(&self, point: Vec2) -> bool {
        self.grid.any(Aabb::at(point), |id| {
            let (bounds, Piece { kind, outline, .. }) = &self.pieces[id as usize];
            let turns = || sides(outline).map(|(a, b)| (b - a).perp_dot(point - a));
            matches!(kind, Kind::Solid | Kind::Hazard)
                && bounds.contains(point)
                && (turns().all(|turn| turn >= 0.0) || turns().all(|turn| turn <= 0.0))
        })
    }
}

fn sides(outline: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> + '_ {
    outline.iter().copied().zip(outline.iter().copied().cycle().skip(1))
}
