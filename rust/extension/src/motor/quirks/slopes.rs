//! Staying on a floor that slopes.

use godot::prelude::*;
use rust_platformer_core::Vec2;

use crate::motor::engine_move::Outcome;
use crate::motor::posture::Foot;
use crate::motor::slide::Slide;
use crate::motor::sweep::{FLAT, Hit, Sweep, is_sloped};
use crate::motor::{Body, borrow, footing, shapes};

/// The engine's default `floor_snap_length`. It is stretched to suit the speed; any other value is kept.
const AUTOMATIC_SNAP: f32 = 1.0;
/// The snap is stretched for no steeper a slope than this, in radians.
const STEEPEST_SNAP: f32 = 1.4;
/// With `floor_stop_on_slope` off, the body slides at the speed of this many seconds of falling.
const SLIDE_TIME: f32 = 1.0 / 60.0;
/// In a wedge each sweep frees a body only a little, and it may take this many.
const WEDGED_RECOVERIES: usize = 32;

impl Slide<'_> {
    /// The planned move, kept on the floor where that slopes or sinks away.
    pub(in crate::motor) fn follow_floor(&self, body: &mut Body) -> Outcome {
        let velocity = self.plan.travel + self.slide_down_slope(body);
        let mut outcome = match self.slope {
            Some(normal) => self.move_along_slope(body, velocity, normal),
            None => self.move_on_the_flat(body, velocity),
        };
        if outcome.on_floor {
            self.come_down_from_crest(body, velocity);
        } else {
            outcome.on_floor = self.follow_slope_from_flat(body) || self.regain_moving_floor(body);
        }
        if outcome.velocity.x == velocity.x {
            outcome.velocity.x = self.plan.travel.x;
        }
        outcome
    }

    /// A round body gets narrower as it crouches, which leaves it over a slope, and then in it when
    /// it stands up.
    ///
    /// Tested by `crouch: test_a_round_body_stays_on_a_slope_and_out_of_it`.
    pub(in crate::motor) fn refit_to_slope(&self, body: &mut Body) {
        if !self.plan.on_floor || self.slope.is_none() {
            return;
        }
        let sweeper = self.sweeper(body);
        let width = shapes::bounds(body, self.frame).size.x;
        let out = sweeper.way_out(self.carry(), WEDGED_RECOVERIES).unwrap_or_default();
        let is_floor = |hit: &Hit| sweeper.is_floor(hit.normal);
        let fall = |reach| out + sweeper.slide(self.carry() + out, Vec2::NEG_Y * reach, is_floor);
        let mut way = fall(width);
        // Off an edge or into a hole, it goes just so far that it does not stand up and land again.
        if sweeper.is_clear(self.carry() + way, Vec2::NEG_Y) {
            way = fall(width / 2.0);
        }
        if way.length() > sweeper.skin() {
            footing::translate(body, self.frame.to_world(way));
        }
    }

    pub(in crate::motor) fn floor_normal(&self) -> Vec2 {
        self.slope.map_or(Vec2::Y, |normal| self.frame.to_local(normal))
    }

    /// The engine slides a body down a slope only under gravity, which a grounded tick leaves out.
    ///
    /// Tested by `slopes: test_the_bodys_own_settings_keep_their_meaning`.
    fn slide_down_slope(&self, body: &Body) -> Vec2 {
        if self.slope.is_none() || body.is_floor_stop_on_slope_enabled() {
            return Vec2::ZERO;
        }
        let pull = self.conditions.gravity.y * self.tuning.fall.gravity_scale;
        Vec2::NEG_X * (self.floor_normal().x * pull * SLIDE_TIME)
    }

    /// The engine snaps by one pixel, so at any real speed it flies off a slope on the way down.
    ///
    /// Tested by `slopes: test_never_leaves_the_ground_over_a_hill`.
    pub(in crate::motor) fn snap_reach(&self, body: &Body) -> Option<f32> {
        // Over a crest the body first climbs on along the old slope, then must drop to the new one.
        let steepness = body.get_floor_max_angle().min(STEEPEST_SNAP).tan() + 1.0;
        let speed = self.plan.travel.x.abs() * steepness + self.floor_velocity.y.abs();
        (body.get_floor_snap_length() == AUTOMATIC_SNAP)
            .then_some(AUTOMATIC_SNAP + speed * self.clock.delta)
    }

    /// On the flat, constant speed changes nothing and costs the engine up to two more sweeps.
    fn move_on_the_flat(&self, body: &mut Body, velocity: Vec2) -> Outcome {
        let _spared = borrow::no_constant_speed(body);
        self.move_at(body, velocity)
    }

    fn move_along_slope(&self, body: &mut Body, velocity: Vec2, normal: Vector2) -> Outcome {
        let _far = (self.snap_reach(body))
            .map(|reach| (borrow::snap_length(body, reach), borrow::exact_one_ways(body, reach)));
        self.go_downhill(body, velocity, normal).unwrap_or_else(|| self.move_at(body, velocity))
    }

    /// For constant speed downhill, the engine turns the motion by the last floor's normal, which
    /// it keeps where no rewind can put it back. This makes that same move from the stored normal.
    ///
    /// Tested by `rewind: test_ten_thousand_rewinds_replay_bit_for_bit`.
    fn go_downhill(&self, body: &mut Body, velocity: Vec2, normal: Vector2) -> Option<Outcome> {
        if velocity.x == 0.0
            || self.carry() != Vec2::ZERO
            || !body.is_floor_constant_speed_enabled()
        {
            return None;
        }
        let (sweeper, up) = (self.sweeper(body), self.frame.up);
        // In a turned level, rounding can make the engine take a level move for a rise.
        let level = Some(self.frame.to_world(velocity)).filter(|level| level.dot(up) <= 0.0)?;
        let motion = level * self.clock.delta;
        let from = body.get_global_transform();
        let ahead = Sweep { from, motion, touching_counts: true, rays_collide: false };
        let below = Sweep {
            from: from.translated(motion),
            motion: up * -body.get_floor_snap_length().max(body.get_safe_margin()),
            rays_collide: true,
            ..ahead
        };
        if sweeper.run(ahead) || !sweeper.run(below) || !sweeper.is_floor(sweeper.last_hit().normal)
        {
            return None;
        }
        let along = motion.slide(normal).try_normalized()? * motion.slide(up).length();
        let _as_the_engine_goes_on = (
            borrow::no_constant_speed(body),
            borrow::no_stop_on_slope(body),
            borrow::max_slides(body, (body.get_max_slides() - 1).max(1)),
        );
        let outcome = self.move_as_given(body, velocity, self.velocity_for_motion(body, along));
        footing::snap_as_set(body);
        Some(Outcome { velocity, on_floor: body.is_on_floor(), ..outcome })
    }

    /// The engine says "on floor" of a move that touched a slope and then shot over its crest.
    ///
    /// Tested by `slopes: test_does_not_shoot_over_a_crest`.
    fn come_down_from_crest(&self, body: &mut Body, velocity: Vec2) {
        if self.floor_normal().x * velocity.x < -FLAT * velocity.x.abs()
            && let Some(reach) = self.snap_reach(body)
            && let Some(floor) = self.sweeper(body).floor_below(Vec2::ZERO, reach)
            && -floor.travel.y > body.get_safe_margin()
        {
            footing::translate(body, self.frame.up * floor.travel.y);
        }
    }

    /// A long snap on the flat would pull the body down steps, by more at a slow tick rate. So
    /// from there, only a slope or a sinking floor is followed down. To a ray, every floor is flat.
    ///
    /// Tested by `slopes: test_never_leaves_the_ground_over_a_hill`.
    fn follow_slope_from_flat(&self, body: &mut Body) -> bool {
        if let Some(reach) = self.snap_reach(body)
            && let Some(floor) = self.sweeper(body).floor_below(Vec2::ZERO, reach)
            && (is_sloped(floor.normal) || self.floor_velocity.y != 0.0 || self.foot == Foot::Ray)
        {
            footing::snap(body, reach);
            return body.is_on_floor();
        }
        false
    }

    /// The engine turns what is left of a fall along the slope that it lands on, which takes a
    /// body that steers uphill backward. This goes back to the touch, and runs on from there.
    ///
    /// Tested by `tight_places: test_lands_on_a_slope_without_sliding_back`.
    pub(in crate::motor) fn land_without_sliding(
        &self,
        body: &mut Body,
        start: Vector2,
        outcome: &mut Outcome,
    ) {
        let motion = self.motion();
        if self.plan.on_floor || !outcome.on_floor || motion.y >= 0.0 || motion.x == 0.0 {
            return;
        }
        let sweeper = self.sweeper(body);
        let lost = (motion - self.moved_from(body, start)).x * motion.x.signum();
        let Some(touch) = sweeper.last_move_hits().next().filter(|touch| {
            sweeper.is_floor(touch.normal) && touch.normal.x * motion.x.signum() < -FLAT
        }) else {
            return;
        };
        let share_left = (1.0 - touch.travel.y / motion.y).clamp(0.0, 1.0);
        if lost <= motion.x.abs() * share_left || !body.is_floor_stop_on_slope_enabled() {
            return;
        }
        footing::put(body, start + self.frame.to_world(touch.travel));
        let mut rest = Self { slope: Some(touch.world_normal), carried: true, ..*self };
        (rest.plan.travel, rest.plan.on_floor) = (Vec2::X * self.plan.travel.x * share_left, true);
        let ran = rest.follow_floor(body);
        *outcome = Outcome { velocity: outcome.velocity, collided: true, ..ran };
    }
}
