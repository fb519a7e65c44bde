//! What the body passes through: one-way platforms, and a character that stands on its head.

use std::ptr;

use godot::classes::CharacterBody2D;
use godot::prelude::*;
use rust_platformer_core::Vec2;

use super::review::Review;
use crate::character::motor::slide::Slide;
use crate::physics::contacts::{Contact, faces_solid_side};
use crate::physics::nearby::Piece;
use crate::physics::sweep::{FLAT, Hit};

impl Review<'_, '_> {
    /// Lets the body through what should not have stopped it, and returns the bodies that the engine
    /// may have taken for solid all the same.
    ///
    /// A one-way platform holds only feet that come from above. The engine also lifts a body that is
    /// rising or dropping through, catches an upper shape, takes its end for a wall, and is wholly
    /// solid to a ray. A character that stands on the body's head goes where the body does, and so is in
    /// no one's way.
    pub fn wrongly_solid(&self, were_underfoot: &[(Rid, i32)]) -> Vec<Rid> {
        let (nearby, Slide { plan, state, clock, .. }) = (self.nearby, self.slide);
        nearby.pass_one_ways(clock.delta.max(self.body.get_physics_process_delta_time() as f32));
        let has_odd_feet = nearby.parts.len() > 1 || nearby.has_ray();
        let is_left = |it: Contact| {
            let lift = if state.was_last_on_floor() { Vec2::ZERO } else { nearby.velocity_of(&it) };
            let is_rising = plan.travel.y > 0.0 && (plan.travel - lift).dot(it.normal) > 0.0;
            // A round foot that drops would catch on the next platform along.
            let is_below = nearby.point_of(&it).y > nearby.bounds.feet.y + nearby.margin;
            let is_at_end = it.gap < nearby.margin
                && it.piece.one_way.is_some_and(|top| top.dot(it.normal).abs() < FLAT);
            is_at_end
                || (state.is_dropping() && is_below)
                || ((is_rising || state.is_dropping()) && it.gap < -nearby.rest_gap())
        };
        let is_rider = |piece: &Piece| {
            let is_lifted =
                |other: Gd<CharacterBody2D>| state.floor_velocity().y > 0.0 || other.is_on_floor();
            let is_on_head = |it: Contact| it.normal.y < -0.7 && it.gap < nearby.skin();
            nearby.nearest(piece, Vec2::ZERO).is_some_and(is_on_head)
                && piece.source.collider.get().is_some_and(is_lifted)
        };
        let mut bodies = Vec::new();
        for piece in &nearby.pieces {
            let is_wrong = if piece.one_way.is_some() {
                let nearest = nearby.nearest(piece, Vec2::ZERO);
                let is_left = nearest.is_some_and(is_left) || self.is_caught_by_end(piece, nearest);
                // One that was under the feet on the last tick holds them, however far it has risen.
                let has_risen = were_underfoot.contains(&(piece.source.rid, piece.source.shape))
                    && nearby.is_underfoot(piece, Vec2::ZERO, nearby.bounds.size.y / 2.0);
                piece.is_passed.set(is_left || (piece.is_passed.get() && !has_risen));
                piece.is_passed.get() && (is_left || has_odd_feet) && self.comes_near(piece)
            } else {
                piece.is_passed.set(piece.source.is_character && plan.on_floor && is_rider(piece));
                piece.is_passed.get()
            };
            if is_wrong
                && !bodies.contains(&piece.source.rid)
                && nearby.collides_with(piece, Vec2::NEG_Y)
            {
                bodies.push(piece.source.rid);
            }
        }
        bodies
    }

    /// Where the move starts once the body is lifted onto each one-way platform that has risen past its
    /// feet. One that would lift it into a ceiling passes through it instead.
    pub(super) fn onto_risen_one_ways(&self) -> Vec2 {
        let (nearby, mut at) = (self.nearby, Vec2::ZERO);
        for piece in
            nearby.pieces.iter().filter(|piece| piece.one_way.is_some() && !piece.is_passed.get())
        {
            let Some(contact) = nearby.nearest(piece, at).filter(|it| it.gap < -nearby.skin())
            else {
                continue;
            };
            let lift = nearby.rest_gap() - contact.gap;
            match nearby.ahead(at, contact.normal, lift).any(|it| !it.piece.source.is_character) {
                true => piece.is_passed.set(true),
                false => at += contact.normal * lift,
            }
        }
        at
    }

    /// Whether the engine has caught a round foot on the end of `piece`: as on a wall, or at a seam
    /// inside a platform that the body is passing through. `nearest` is from the start of the move.
    fn is_caught_by_end(&self, piece: &Piece, nearest: Option<Contact>) -> bool {
        let (nearby, (way, length)) = (self.nearby, self.slide.motion().normalize_and_length());
        let is_wall = |hit: &Hit| hit.rid == piece.source.rid && hit.normal.y < nearby.floor_limit;
        let is_passed = |it: &&Piece| it.one_way.is_some() && it.is_passed.get();
        let others = || nearby.pieces.iter().filter(is_passed).filter(|it| !ptr::eq(*it, piece));
        let was_walled = self.hits.iter().any(is_wall);
        if !was_walled && others().next().is_none() {
            return false;
        }
        let touched = nearest.filter(|it| it.gap < nearby.skin());
        let met = touched.or_else(|| nearby.sweep(piece, Vec2::ZERO, way, length + nearby.skin()));
        met.filter(Contact::is_with_one_way_end).is_some_and(|end| {
            let joins = |it: &Piece| it.outline.nearest(nearby.point_of(&end)).gap < nearby.skin();
            (faces_solid_side(&end) && others().any(joins))
                || (was_walled && !end.is_floor && !nearby.would_wedge(&end))
        })
    }

    /// Whether the body's box overlaps `piece` anywhere on its way.
    fn comes_near(&self, piece: &Piece) -> bool {
        let (bounds, motion) = (self.nearby.bounds, self.slide.motion());
        [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].into_iter().all(|way| {
            let own = bounds.middle().dot(way)
                + bounds.size.dot(way.abs()) / 2.0
                + motion.dot(way).max(0.0);
            own + piece.outline.face(-way, 0.0).height > 0.0
        })
    }
}
