//! Standing on a separation ray.

use std::iter::once;

use godot::prelude::*;
use rust_platformer_core::Vec2;

use crate::motor::engine_move::Outcome;
use crate::motor::posture::Foot;
use crate::motor::slide::Slide;
use crate::motor::{Body, footing};

/// A sweep frees a body of about nine tenths of an overlap, so this many leave none to see.
const RECOVERIES: usize = 4;

impl Slide<'_> {
    /// A separation ray lifts the body onto whatever it reaches, with no regard for the head. Where
    /// that ends inside something, this makes the move again without its sideways part.
    ///
    /// Tested by `tight_places: test_a_ray_does_not_lift_the_head_into_an_overhang`.
    pub(in crate::motor) fn keep_ray_from_lifting(
        &self,
        body: &mut Body,
        start: Vector2,
        outcome: &mut Outcome,
    ) {
        if self.foot != Foot::Ray {
            return;
        }
        let sweeper = self.sweeper(body);
        let back = self.carry() - self.moved_from(body, start);
        let is_lifted = -back.y > self.motion().y.max(0.0) + sweeper.skin();
        let is_free = |way: Vec2| way.length() <= sweeper.skin();
        if !(is_lifted && outcome.on_ceiling) && sweeper.way_out(Vec2::ZERO, 1).is_some_and(is_free)
        {
            return;
        }
        let is_sunk = |offset| sweeper.way_out(offset, RECOVERIES).is_none();
        if self.plan.travel.x != 0.0
            && ((is_lifted && outcome.on_ceiling) || is_sunk(Vec2::ZERO))
            && !is_sunk(back)
        {
            footing::translate(body, self.frame.to_world(back));
            let mut upright = Self { carried: true, ..*self };
            upright.plan.travel.x = 0.0;
            *outcome = upright.move_as_planned(body);
            upright.rest_on_ray(body, outcome);
        }
        self.leave_ray_wedge(body, outcome);
    }

    /// The ray pushes straight up, so the engine never frees a body that it holds against a ceiling.
    ///
    /// Tested by `wild_soak: test_levels_with_rare_contacts`.
    fn leave_ray_wedge(&self, body: &mut Body, outcome: &mut Outcome) {
        let (sweeper, back) = (self.sweeper(body), Vec2::NEG_X * self.plan.travel.x.signum());
        let shifts =
            [0.25, 0.5, 1.0, 2.0, 4.0].into_iter().flat_map(|far| [back * far, -back * far]);
        let way_out = |shift| Some(shift + sweeper.way_out(shift, RECOVERIES)?);
        if sweeper.way_out(Vec2::ZERO, 1).is_none()
            && let Some(way) = once(Vec2::ZERO).chain(shifts).find_map(way_out)
        {
            footing::translate(body, self.frame.to_world(way));
            if way.x * outcome.velocity.x < 0.0 {
                outcome.velocity.x = 0.0;
            }
        }
    }

    /// A separation ray stops no motion: the engine lets it sink in, finds the floor a tick late,
    /// and then pushes it out bit by bit.
    ///
    /// Tested by `tight_places: test_lands_flush_on_any_foot`.
    pub(in crate::motor) fn rest_on_ray(&self, body: &mut Body, outcome: &mut Outcome) {
        if self.foot != Foot::Ray || self.plan.travel.y >= 0.0 {
            return;
        }
        for _ in 0..RECOVERIES {
            let lift = self.sweeper(body).travel(Vec2::ZERO).y;
            if lift <= 0.0 {
                break;
            }
            footing::translate(body, self.frame.up * lift);
            footing::snap(body, 0.0);
            outcome.on_floor = body.is_on_floor();
        }
    }
}
