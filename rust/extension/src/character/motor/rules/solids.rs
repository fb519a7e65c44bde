//! Keeping the body out of solid things, and telling when it is crushed.

use rust_platformer_core::Vec2;

use super::review::Review;
use crate::physics::contacts::{Contact, anything};
use crate::physics::nearby::Piece;

/// A body this deep in something, in pixels, with no way out, is crushed.
const CRUSH_DEPTH: f32 = 0.75;

impl Review<'_, '_> {
    /// Takes the body out of what it is in, and back out of what it was taken through. The engine shares
    /// an overlap between both sides of a crush, and so would press a body through the level. Here
    /// whatever stands still wins, and a crusher passes through the body. Returns whether it is crushed.
    pub fn keep_out_of_solids(&mut self) -> bool {
        let (nearby, index) = (self.nearby, &self.slide.kit.index);
        let is_static = |piece: &Piece| piece.one_way.is_none() && !piece.source.can_move;
        let start = self.onto_risen_one_ways();
        self.go_as_far_as_possible(start, nearby.here(), &is_static);
        let is_deep = |it: &Contact| {
            let allowed = if it.piece.source.can_move { CRUSH_DEPTH } else { nearby.skin() };
            it.is_by_ray || (it.piece.one_way.is_none() && it.gap < -allowed)
        };
        let here = nearby.here();
        let overlaps: Vec<_> = nearby.touching(here, -0.01).filter(is_deep).collect();
        if overlaps.is_empty() {
            return false;
        }
        let back =
            || nearby.push_out(Vec2::ZERO, anything).filter(|way| way.length() < nearby.skin());
        let way_out = nearby
            .push_out(here, anything)
            .or_else(|| back().inspect(|_| self.outcome.velocity.x = 0.0));
        // The crusher may be a static body that a script moves.
        let has_moved =
            |piece: &Piece| piece.source.collider.get().is_some_and(|node| index.has_moved(&node));
        let is_fixed = |piece: &Piece| is_static(piece) && (way_out.is_some() || !has_moved(piece));
        let target = way_out.or_else(|| nearby.push_out(here, is_fixed)).unwrap_or(here);
        let pushed_by: Vec<_> = overlaps.into_iter().filter(|it| is_fixed(it.piece)).collect();
        self.go_to(target, &pushed_by);
        self.go_as_far_as_possible(start, target, &is_fixed);
        nearby
            .touching(nearby.here(), -CRUSH_DEPTH - nearby.margin)
            .any(|it| it.piece.one_way.is_none() && !it.is_by_ray)
    }

    /// In top-down motion, the engine has a body shrink back from whatever is within its margin. So one
    /// character would shove another along. This keeps the one that walks a margin off, and the one
    /// that stands in its place.
    pub fn keep_clear_of_characters(&mut self) {
        let nearby = self.nearby;
        let is_brushed = |it: &Contact| it.piece.source.is_character && it.gap > -nearby.margin;
        if self.slide.motion() == Vec2::ZERO {
            if nearby.here().length() < nearby.skin()
                && nearby.touching(Vec2::ZERO, nearby.margin).all(|it| is_brushed(&it))
            {
                self.go_to(Vec2::ZERO, &[]);
            }
        } else if let Some(other) = nearby.touching(nearby.here(), nearby.margin).find(is_brushed) {
            self.go_to(nearby.here() + other.normal * (1.1 * nearby.margin - other.gap), &[]);
        }
    }

    /// Stops the body short of `end` if the way there from `start` leads through a one-way floor, or
    /// through a piece that `is_fixed`.
    fn go_as_far_as_possible(&mut self, start: Vec2, end: Vec2, is_fixed: &dyn Fn(&Piece) -> bool) {
        let nearby = self.nearby;
        let was_outside = |piece: &Piece| {
            nearby.nearest(piece, start).is_none_or(|it| it.gap > -2.0 * CRUSH_DEPTH)
        };
        let confines =
            |piece: &Piece| (piece.one_way.is_some() || is_fixed(piece)) && was_outside(piece);
        let mut slid = nearby.slide(start, end - start, confines, |_| false);
        if !slid.met.is_empty() {
            // The straight way may cross a crest that the body went round, so it gets a second try.
            slid = nearby.slide(slid.end, end - slid.end, confines, |_| false);
        }
        if slid.end.distance(end) > nearby.skin() {
            self.go_to(nearby.push_out(slid.end, confines).unwrap_or(slid.end), &slid.met);
        }
    }
}
