//! Where `is_on_floor` does not say whether the body is held up.

use godot::prelude::*;
use rust_platformer_core::Vec2;

use crate::motor::engine_move::Outcome;
use crate::motor::slide::Slide;
use crate::motor::sweep::{FLAT, Hit};
use crate::motor::{Body, footing};

/// A move that ends a climb stops at most this far over its floor, in pixels.
const SETTLE_REACH: f32 = 2.0;
/// A fall that got less than this share of its way was stopped.
const STOPPED_SHARE: f32 = 0.25;

impl Slide<'_> {
    pub(in crate::motor) fn verify_floor(
        &self,
        body: &mut Body,
        start: Vector2,
        outcome: &mut Outcome,
    ) {
        if self.plan.settle {
            footing::snap(body, SETTLE_REACH + self.motion().y.max(0.0));
            outcome.on_floor = body.is_on_floor();
        } else if self.plan.travel.y > 0.0 && outcome.velocity.y > 0.0 {
            outcome.on_floor = outcome.on_floor && !self.is_rising_through_floor(body);
        } else if outcome.on_floor {
            if outcome.wall_normal.is_some() && self.takes_wall_for_floor(body) {
                footing::forget_contacts(body);
                outcome.on_floor = false;
            }
        } else if self.is_wedged(body, start, outcome) {
            footing::stand_on_any_slope(body, 1.0);
            if !body.is_on_floor() {
                footing::stand_ducked(body, self.sweeper(body).ducking(true));
            }
            outcome.on_floor = true;
        }
    }

    /// Rising through a one-way platform touches it too. A landing moves into the floor.
    ///
    /// Tested by `jumping: test_jump_height_gets_onto_that_ledge_and_no_higher`.
    fn is_rising_through_floor(&self, body: &Body) -> bool {
        let lift = if self.floor_velocity == Vec2::ZERO {
            self.platform_velocity(body)
        } else {
            Vec2::ZERO
        };
        (self.plan.travel - lift).dot(self.frame.to_local(body.get_floor_normal())) > 0.0
    }

    /// Pushed against a wall, the engine takes that for a floor when the real one has gone.
    ///
    /// Tested by `slopes: test_falls_when_the_floor_goes_while_pushing_a_wall`.
    fn takes_wall_for_floor(&self, body: &Body) -> bool {
        !self.sweeper(body).is_floor(self.frame.to_local(body.get_floor_normal()))
            && !self.is_held_up(body)
    }

    /// Between two steep walls the engine finds no floor, so the body would fall for ever in place.
    ///
    /// Tested by `slopes: test_rests_in_a_wedge_and_jumps_out`.
    fn is_wedged(&self, body: &Body, start: Vector2, outcome: &Outcome) -> bool {
        let fall = self.motion().y;
        let fall_was_stopped =
            || fall < 0.0 && self.moved_from(body, start).y > fall * STOPPED_SHARE;
        (self.plan.on_floor || (outcome.wall_normal.is_some() && fall_was_stopped()))
            && self.is_held_up(body)
    }

    /// Whether the body can neither fall nor slide down: on a floor, or wedged between steep walls.
    fn is_held_up(&self, body: &Body) -> bool {
        let sweeper = self.sweeper(body);
        let touching = sweeper.skin();
        let is_stopped = |hit: &Hit| -hit.travel.y < touching;
        let Some(mut first) = sweeper.hit(Vec2::ZERO, Vec2::NEG_Y).filter(is_stopped) else {
            return false;
        };
        if first.normal.y <= FLAT {
            let Some(under) = sweeper.past_squeeze(Vec2::ZERO, Vec2::NEG_Y, false) else {
                return false;
            };
            first.normal = under.normal;
        }
        sweeper.is_floor(first.normal)
            || sweeper
                .hit(first.travel, Vec2::NEG_Y.reject_from(first.normal).normalize_or_zero())
                .is_some_and(|second| {
                    let opposes =
                        second.normal.x * first.normal.x < 0.0 || sweeper.is_floor(second.normal);
                    opposes && -second.travel.y < touching
                })
    }
}
