//! Being pressed into the level by something that moves.

use godot::classes::PhysicsServer2D;
use godot::classes::physics_server_2d::BodyMode;
use godot::prelude::*;
use rust_platformer_core::Vec2;

use crate::motor::engine_move::Outcome;
use crate::motor::slide::Slide;
use crate::motor::{Body, borrow, footing};

/// A body this deep in something, in pixels, with no way out, is crushed.
const CRUSH_DEPTH: f32 = 0.75;
/// A body that goes this many pixels into its floor is not just rounded there.
const SINKING: f32 = 0.01;
/// The most bodies that are looked at in one crush.
const MOST_BODIES: usize = 6;

impl Slide<'_> {
    /// The engine shares an overlap between both sides of a crush, and so pushes a body into the
    /// level and at last through it. This keeps the body out of whatever stands still, and leaves
    /// it inside what moves. Returns whether it is crushed.
    ///
    /// Tested by `crushes: test_is_never_pressed_into_the_level`.
    pub(in crate::motor) fn resist_crush(
        &self,
        body: &mut Body,
        start: Vector2,
        outcome: &mut Outcome,
    ) -> bool {
        let moved = self.moved_from(body, start);
        let is_crushed = outcome.collided && self.has_no_way_out(body, moved, outcome);
        let is_shoved = (moved - self.carry()).length() > self.motion().length() + CRUSH_DEPTH
            && (self.sweeper(body).way_out(-moved, 1)).is_none_or(|way| way.length() > CRUSH_DEPTH);
        if !(is_crushed || is_shoved || self.was_crushed) {
            return false;
        }
        self.refresh_turning_bodies(body);
        let presses = self.pass_moving_bodies(body, -moved);
        if presses.is_empty() {
            return is_crushed;
        }
        let slide = |from: Vec2| from + self.sweeper(body).slide(from, -from, |_| false);
        // The straight way may cross a crest that the body went round, so it gets a second try.
        let short_by = slide(slide(-moved));
        if !is_crushed && short_by.length() <= CRUSH_DEPTH {
            return false;
        }
        footing::translate(body, self.frame.to_world(short_by));
        if !self.conditions.top_down && self.plan.travel.y <= 0.0 && !outcome.on_floor {
            footing::snap(body, 0.0);
            outcome.on_floor = body.is_on_floor();
        }
        true
    }

    /// Whether the body is left deep in something, and is pushed back as much as it is pushed out.
    fn has_no_way_out(&self, body: &Body, moved: Vec2, outcome: &Outcome) -> bool {
        // The engine reports only the deepest contact, which may be the floor.
        let is_sinking = || (moved - self.carry()).dot(self.floor_normal()) < -SINKING;
        if !(outcome.on_ceiling || outcome.wall_normal.is_some() || is_sinking()) {
            return false;
        }
        let sweeper = self.sweeper(body);
        let is_deep = |depth: f32| depth > CRUSH_DEPTH + body.get_safe_margin();
        sweeper.last_move_hits().any(|hit| is_deep(hit.depth))
            && (sweeper.touch(Vec2::ZERO, Vec2::ZERO))
                .is_some_and(|hit| is_deep(hit.depth) && hit.travel.length() < hit.depth)
    }

    /// Collision exceptions for each body that can move and is touched here or on the way `back`.
    fn pass_moving_bodies(&self, body: &Body, back: Vec2) -> Vec<impl Drop + use<>> {
        // A sweep tells of one body, so those that stand still are passed too until all are found.
        let pass_next = || {
            let touch = |motion| self.sweeper(body).touch(Vec2::ZERO, motion);
            let other = touch(back).or_else(|| touch(Vec2::ZERO))?.rid;
            let can_move = PhysicsServer2D::singleton().body_get_mode(other) != BodyMode::STATIC;
            Some((can_move, borrow::exception(body.get_rid(), other)))
        };
        let touched: Vec<_> = std::iter::from_fn(pass_next).take(MOST_BODIES).collect();
        touched.into_iter().filter_map(|(can_move, passed)| can_move.then_some(passed)).collect()
    }
}
