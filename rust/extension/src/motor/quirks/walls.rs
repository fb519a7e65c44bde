//! Meeting walls, and the gaps between them.

use godot::prelude::*;
use rust_platformer_core::Vec2;

use crate::motor::engine_move::Outcome;
use crate::motor::slide::Slide;
use crate::motor::sweep::{FLAT, Hit, Sweep, is_upright};
use crate::motor::{Body, borrow, footing, shapes};

/// Two normals whose product is above this belong to one surface.
const SAME_SURFACE: f32 = 0.99;
/// A surface whose normal has less than this along a motion is only grazed by it.
const GRAZING: f32 = 0.35;
/// A move that got less than this share of its way was stopped.
const STOPPED_SHARE: f32 = 0.25;
/// In a tight gap the body is this many collision margins thinner.
const SQUEEZE_MARGINS: f32 = 4.5;
/// A gap must go on for this many pixels, or end in a wall, to be told from a wedge.
const LEAST_GAP: f32 = 4.0;
/// A wall that is slower than this, in px/s, only trembles.
const SLOWEST_WALL: f32 = 2.0;
/// Speeds under this, in px/s, are left over from rounding.
const ROUNDING: f32 = 0.01;
/// Another character pushes a body at most this far off its wall in a tick, in pixels.
const JOSTLE: f32 = 2.0;

fn is_character(hit: &Hit) -> bool {
    hit.collider().is_some_and(|other| other.is_class("CharacterBody2D"))
}

impl Slide<'_> {
    /// The engine reports one contact for a sweep, and none for a wall that a slow body is just short
    /// of. So a body that pushes into a wall would lose it for a tick, as it lands or slides.
    ///
    /// Tested by `tight_places: test_lands_beside_a_wall_with_no_speed_into_it`.
    pub(in crate::motor) fn feel_for_wall(&self, body: &Body, outcome: &mut Outcome) {
        let motion = self.motion().x;
        if outcome.wall_normal.is_some()
            || !self.plan.beside_wall
            || motion * self.plan.steering <= 0.0
        {
            return;
        }
        let on_floor = outcome.on_floor;
        let wall_within = |margins: f32| {
            let reach = margins * body.get_safe_margin();
            let may_be_missed = on_floor || (self.uses_walls && motion.abs() < reach);
            may_be_missed.then(|| self.wall_ahead(body, reach))?
        };
        // It can push a body that slides a few margins off a turned wall, or off another character.
        // Tested by `wild_soak: test_levels_with_rare_contacts`.
        let pushes_off =
            |wall: &Hit| (self.frame.up.x * self.frame.up.y).abs() > FLAT || is_character(wall);
        let further = || self.plan.wall_sliding.then(|| wall_within(6.0))?.filter(pushes_off);
        if let Some(wall) = wall_within(2.0).or_else(further) {
            (outcome.wall_normal, outcome.velocity.x) = (Some(wall.normal), 0.0);
        }
    }

    /// Two characters that touch push each other apart by turns. A body that slides down one would
    /// lose it for a tick, and one that slides with another at its back would be told of that one.
    ///
    /// Tested by `wild_soak: test_levels_with_rare_contacts`.
    pub(in crate::motor) fn keep_jostled_slide(&self, body: &Body, outcome: &mut Outcome) {
        if !self.plan.wall_sliding
            || outcome.on_floor
            || outcome.wall_normal.is_some_and(|normal| self.steers_into(normal))
        {
            return;
        }
        let sweeper = self.sweeper(body);
        let is_jostled = |wall: &Hit| {
            is_character(wall) || sweeper.last_move_hits().any(|hit| is_character(&hit))
        };
        if let Some(wall) = self.wall_ahead(body, JOSTLE).filter(is_jostled) {
            (outcome.wall_normal, outcome.velocity.x) = (Some(wall.normal), 0.0);
        }
    }

    /// A wall within `reach` on the side that the body steers to.
    fn wall_ahead(&self, body: &Body, reach: f32) -> Option<Hit> {
        let ahead = Vec2::X * reach.copysign(self.plan.steering);
        self.sweeper(body).hit(Vec2::ZERO, ahead).filter(|wall| self.steers_into(wall.normal))
    }

    fn steers_into(&self, normal: Vec2) -> bool {
        is_upright(normal) && normal.x * self.plan.steering < 0.0
    }

    /// The engine keeps the speed into a wall when it met a floor or a slope first, or only brushed
    /// the wall, and under a ceiling that comes down to meet the floor.
    ///
    /// Tested by `slopes: test_stops_where_a_ceiling_slopes_down_to_the_floor`.
    pub(in crate::motor) fn stop_at_wall(
        &self,
        body: &Body,
        start: Vector2,
        outcome: &mut Outcome,
    ) {
        let is_classic = self.slope.is_none() && !self.tuning.fall.exact_arcs;
        if is_classic || !outcome.collided || !(self.plan.on_floor || outcome.on_floor) {
            return;
        }
        let motion = self.motion().x;
        let floor = if self.plan.on_floor {
            self.floor_normal()
        } else {
            self.frame.to_local(body.get_floor_normal())
        };
        // A slope of just the floor angle is now and then reported as a wall too, through rounding.
        let blocks = |wall: Vec2| wall.x * motion < 0.0 && wall.dot(floor) < SAME_SURFACE;
        let is_pinched = || {
            let closes_in = |normal: Vec2| (normal.x + floor.x) * motion.signum() < -FLAT;
            self.moved_from(body, start).x.abs() < motion.abs() * STOPPED_SHARE
                && self
                    .sweeper(body)
                    .last_move_hits()
                    .any(|hit| hit.normal.y < 0.0 && closes_in(hit.normal))
        };
        if outcome.wall_normal.is_some_and(blocks) || (outcome.on_ceiling && is_pinched()) {
            outcome.velocity.x = 0.0;
        }
    }

    /// In top-down motion the engine keeps the speed into a wall, which would have to be braked
    /// before leaving it.
    ///
    /// Tested by `top_down: test_slides_along_a_wall_and_leaves_it_at_once`.
    pub(in crate::motor) fn stop_pressing_walls(&self, body: &Body, outcome: &mut Outcome) {
        let mut velocity = self.plan.travel;
        if outcome.wall_normal.is_some() {
            for hit in self.sweeper(body).last_move_hits() {
                velocity -= hit.normal * velocity.dot(hit.normal).min(0.0);
            }
            velocity =
                Vec2::select(velocity.abs().cmplt(Vec2::splat(ROUNDING)), Vec2::ZERO, velocity);
        }
        outcome.velocity = velocity;
    }

    /// The engine stops a body dead at a wall that is moving away, so it would stop and start.
    ///
    /// Tested by `riding: test_keeps_the_pace_of_a_wall_that_recedes`.
    pub(in crate::motor) fn keep_pace_with_wall(&self, body: &Body, outcome: &mut Outcome) {
        let lost = self.plan.travel - outcome.velocity;
        let lost = if self.conditions.top_down { lost } else { lost * Vec2::X };
        let Some(way) = lost.try_normalize() else {
            return;
        };
        let in_the_way =
            self.sweeper(body).last_move_hits().filter(|hit| hit.normal.dot(way) < -0.5);
        let pace =
            in_the_way.map(|hit| (hit.velocity - self.floor_velocity).dot(way)).reduce(f32::min);
        if let Some(pace) = pace.filter(|&pace| pace > SLOWEST_WALL) {
            outcome.velocity += way * pace.min(lost.length());
        }
    }

    /// The engine keeps a margin all round the body, so it stops at a gap of just its size, and
    /// sticks under whatever rests on its head. This makes the move again, a little thinner.
    ///
    /// Tested by `tight_places: test_fits_a_tunnel_of_just_its_height`.
    pub(in crate::motor) fn squeeze_through(
        &self,
        body: &mut Body,
        start: Vector2,
        moved: Vec2,
        outcome: &mut Outcome,
    ) {
        let motion = self.motion();
        let missing = motion + self.carry() - moved;
        let is_short = ((missing * motion.signum()).cmpgt(motion.abs() * STOPPED_SHARE)
            | outcome.velocity.cmpne(self.plan.travel))
            & motion.cmpne(Vec2::ZERO);
        let has_landed = outcome.on_floor && motion.y < 0.0;
        for (way, is_short) in [(Vec2::X, is_short.x), (Vec2::Y, is_short.y || has_landed)] {
            let Some((scale, offset)) = is_short.then(|| self.thinner(body, way)) else {
                continue;
            };
            let sweep = Sweep {
                from: body.get_global_transform().scaled_local(scale).translated(offset),
                motion: self.frame.to_world(way * motion.signum() * LEAST_GAP),
                touching_counts: false,
                rays_collide: true,
            };
            let (sweeper, ahead) = (self.sweeper(body), way * motion.signum());
            let thin_hit = {
                let _exact = borrow::exact_one_ways(body, LEAST_GAP);
                sweeper.run(sweep).then(|| sweeper.last_hit())
            };
            let leads_on = |hit: Hit| {
                -hit.normal.dot(ahead) > SAME_SURFACE && hit.travel.dot(ahead) > sweeper.skin()
            };
            let is_stuck_by = |hit: Hit| {
                // The engine gives a thinned round body wrong normals: a wedge can pass for a dead end.
                let is_slanted = (GRAZING..SAME_SURFACE).contains(&hit.normal.dot(ahead).abs());
                hit.travel.dot(ahead) < 2.0 * body.get_safe_margin()
                    && !(is_slanted && thin_hit.is_some())
            };
            if thin_hit.is_none_or(leads_on)
                && sweeper.hit(Vec2::ZERO, ahead).is_some_and(is_stuck_by)
            {
                footing::put(body, start + self.frame.to_world(self.carry()) + offset);
                let thin = borrow::scale(body, scale);
                if self.plan.on_floor && !body.is_on_floor() {
                    footing::snap(body, 1.0);
                }
                *outcome = Self { carried: true, ..*self }.move_as_planned(body);
                drop(thin);
                return footing::translate(body, -offset);
            }
        }
    }

    /// The scale that thins the body across `way`, and the offset that keeps its middle in place,
    /// or its feet while it stands.
    fn thinner(&self, body: &Body, way: Vec2) -> (Vector2, Vector2) {
        let (bounds, across) = (shapes::bounds(body, self.frame), Vec2::ONE - way);
        let share = (SQUEEZE_MARGINS * body.get_safe_margin() / bounds.size.dot(across)).min(0.5);
        let kept = if self.plan.on_floor { bounds.feet } else { bounds.middle() };
        (
            self.sweeper(body).own_scale(Vec2::ONE - across * share),
            self.frame.to_world(kept * across * share),
        )
    }
}
