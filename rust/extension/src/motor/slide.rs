//! Calling `move_and_slide`, and reading what it ran into.

use godot::classes::character_body_2d::PlatformOnLeave;
use godot::prelude::*;
use rust_platformer_core::{Conditions, Contacts, Floor, Plan, Side, Tuning, Vec2};

use super::footing::{self, FLOOR_REACH};
use super::passing::Passing;
use super::sweep::{FLAT, Sweeper, is_sloped, with_exact_one_ways};
use super::{Body, Clock, assists, push};
use crate::frame::Frame;

/// The engine's default `floor_snap_length`. It is stretched to suit the speed; any other value is kept.
const AUTOMATIC_SNAP: f32 = 1.0;
/// A surface is a wall to slide on or jump from while its normal has less than this upward.
pub const UPRIGHT: f32 = 0.3;
/// Two normals whose product is above this belong to one surface.
const SAME_SURFACE: f32 = 0.99;
/// With `floor_stop_on_slope` off, the body slides at the speed of this many seconds of falling.
const SLIDE_TIME: f32 = 1.0 / 60.0;

/// The move of one tick.
#[derive(Clone, Copy)]
pub struct Slide<'a> {
    pub frame: Frame,
    pub tuning: &'a Tuning,
    pub clock: Clock,
    pub conditions: Conditions,
    pub plan: Plan,
    /// Of the floor on the last tick.
    pub floor_velocity: Vec2,
    pub dropping: bool,
    /// The body has followed its floor already, so the engine must not carry it again.
    pub carried: bool,
}

/// What the engine says of a move.
#[derive(Clone, Copy)]
pub struct Outcome {
    pub velocity: Vec2,
    pub on_floor: bool,
    pub on_ceiling: bool,
    pub wall_normal: Option<Vec2>,
}

impl Slide<'_> {
    pub fn run(&self, body: &mut Body) -> Contacts {
        if let Some(offset) = self.plan.shift {
            footing::shift(body, self.frame.to_world(offset));
        }
        if self.conditions.top_down {
            return self.float(body);
        }
        let motion = self.plan.travel * self.clock.delta;
        let _passing = self
            .dropping
            .then(|| Passing::platforms_above_feet(self.sweeper(body), Vec2::ZERO, motion));
        let mut outcome = self.follow_floor(body);
        assists::correct(self, body, &mut outcome);
        self.verify_floor(body, &mut outcome);

        if outcome.wall_normal.is_some() && outcome.on_floor && self.tuning.push_force > 0.0 {
            push::crates(self, body, &mut outcome.velocity);
        }
        let upright = outcome.wall_normal.filter(|normal| normal.y.abs() < UPRIGHT);
        Contacts {
            velocity: outcome.velocity,
            floor: outcome.on_floor.then(|| self.read_floor(body)),
            wall: upright.and_then(|normal| Side::of(-normal.x)),
            ceiling: outcome.on_ceiling,
        }
    }

    pub fn sweeper<'a>(&self, body: &'a Body) -> Sweeper<'a> {
        Sweeper { body, frame: self.frame }
    }

    /// Moves at `velocity` for the tick.
    pub fn move_at(&self, body: &mut Body, velocity: Vec2) -> Outcome {
        let given = self.velocity_for_engine(body, velocity);
        body.set_velocity(given);
        let slide = |body: &mut Body| {
            if self.carried {
                footing::without_platform_carry(body, |body| body.move_and_slide())
            } else {
                body.move_and_slide()
            }
        };
        let collided = if velocity.y < 0.0 || self.conditions.top_down {
            with_exact_one_ways(&body.clone(), velocity.length() * self.clock.delta, || slide(body))
        } else {
            slide(body)
        };

        let on_floor = (collided || self.plan.on_floor) && body.is_on_floor();
        let on_ceiling =
            collided && (!self.plan.on_floor || velocity.x != 0.0) && body.is_on_ceiling();
        let wall_normal =
            (collided && body.is_on_wall()).then(|| self.frame.to_local(body.get_wall_normal()));
        let mut left = velocity;
        // Otherwise the engine's velocity is not read, since it holds the speed of a floor just left.
        if wall_normal.is_some() || (on_ceiling && self.floor_velocity == Vec2::ZERO) {
            let after = self.frame.to_local(body.get_velocity());
            let changed = (after - self.frame.to_local(given))
                .abs()
                .cmpgt(Vec2::splat(given.length() * 1e-5));
            left = Vec2::select(
                changed,
                after * (self.clock.engine_delta / self.clock.delta),
                velocity,
            );
        } else if on_ceiling {
            left.y = left.y.min(0.0);
        }
        Outcome { velocity: left, on_floor, on_ceiling, wall_normal }
    }

    /// The engine multiplies by its own delta, which differs from frame to frame outside physics.
    /// Aiming at a position that a float can hold keeps that rounding out of the result.
    fn velocity_for_engine(&self, body: &Body, velocity: Vec2) -> Vector2 {
        let velocity = self.frame.to_world(velocity);
        if !self.carried {
            return velocity;
        }
        let start = body.get_global_position();
        let motion = (start + velocity * self.clock.delta) - start;
        let engine_delta = self.clock.engine_delta;
        let divide = |motion: f32| {
            let speed = motion / engine_delta;
            [speed, speed.next_up(), speed.next_down()]
                .into_iter()
                .find(|speed| speed * engine_delta == motion)
                .unwrap_or(speed)
        };
        Vector2::new(divide(motion.x), divide(motion.y))
    }

    fn float(&self, body: &mut Body) -> Contacts {
        let mut velocity = self.plan.travel;
        if self.move_at(body, velocity).wall_normal.is_some() {
            // The engine keeps the speed into a wall, which would have to be braked before leaving it.
            for index in 0..body.get_slide_collision_count() {
                let normal = body
                    .get_slide_collision(index)
                    .map_or(Vec2::ZERO, |hit| self.frame.to_local(hit.get_normal()));
                velocity -= normal * velocity.dot(normal).min(0.0);
            }
            velocity = Vec2::select(velocity.abs().cmplt(Vec2::splat(0.01)), Vec2::ZERO, velocity);
            if self.tuning.push_force > 0.0 {
                push::crates(self, body, &mut velocity);
            }
        }
        if self.tuning.face_motion_enabled && velocity != Vec2::ZERO {
            let most = self.tuning.face_motion_speed.to_radians() * self.clock.delta;
            let transform = body.get_global_transform();
            let turn = transform.a.angle_to(self.frame.to_world(velocity)).clamp(-most, most);
            body.set_global_transform(Transform2D {
                origin: transform.origin,
                ..transform.rotated(turn)
            });
        }
        Contacts { velocity, ..Contacts::default() }
    }

    /// The planned move, kept on the floor where that slopes or sinks away.
    fn follow_floor(&self, body: &mut Body) -> Outcome {
        let mut velocity = self.plan.travel;
        if !self.plan.on_floor {
            return self.move_at(body, velocity);
        }
        let normal = self.frame.to_local(body.get_floor_normal());
        let on_slope = is_sloped(normal);
        if on_slope && !body.is_floor_stop_on_slope_enabled() {
            velocity.x -=
                normal.x * self.conditions.gravity.y * self.tuning.gravity_scale * SLIDE_TIME;
        }
        let automatic_reach = |body: &Body| {
            // Over a crest the body first climbs on along the old slope, then must drop to the new one.
            let steepness = body.get_floor_max_angle().min(1.4).tan() + 1.0;
            let reach = AUTOMATIC_SNAP
                + (velocity.x.abs() * steepness + self.floor_velocity.y.abs()) * self.clock.delta;
            (body.get_floor_snap_length() == AUTOMATIC_SNAP).then_some(reach)
        };

        let mut outcome = match on_slope.then(|| automatic_reach(body)).flatten() {
            Some(reach) => footing::with_snap_length(body, reach, |body| {
                with_exact_one_ways(&body.clone(), reach, || self.move_at(body, velocity))
            }),
            // On the flat, constant speed changes nothing and costs up to two more sweeps.
            None if !on_slope && velocity.x != 0.0 && body.is_floor_constant_speed_enabled() => {
                body.set_floor_constant_speed_enabled(false);
                let outcome = self.move_at(body, velocity);
                body.set_floor_constant_speed_enabled(true);
                outcome
            }
            None => self.move_at(body, velocity),
        };
        // The engine says "on floor" of a move that touched a slope and then shot over its crest.
        if outcome.on_floor
            && normal.x * velocity.x < -FLAT * velocity.x.abs()
            && let Some(reach) = automatic_reach(body)
            && let Some(floor) = self.sweeper(body).floor_below(Vec2::ZERO, reach)
            && -floor.travel.y > body.get_safe_margin()
        {
            footing::translate(body, self.frame.up * floor.travel.y);
        }
        // From flat ground, only a slope is followed down. A step is fallen from at any tick rate.
        if !outcome.on_floor
            && let Some(reach) = automatic_reach(body)
            && let Some(floor) = self.sweeper(body).floor_below(Vec2::ZERO, reach)
            && (is_sloped(floor.normal) || self.floor_velocity.y != 0.0)
        {
            footing::snap(body, reach);
            outcome.on_floor = body.is_on_floor();
        }
        // The engine keeps the speed into a wall when it met a slope first, or only brushed the wall.
        // A slope of just the floor angle is now and then reported as a wall too, through rounding.
        let blocks = |wall: Vec2| wall.x * velocity.x < 0.0 && wall.dot(normal) < SAME_SURFACE;
        let pinched = outcome.on_ceiling
            && self.frame.to_local(body.get_position_delta()).x.abs()
                < velocity.x.abs() * self.clock.delta / 4.0;
        if (on_slope || self.tuning.exact_arcs)
            && (pinched || outcome.wall_normal.is_some_and(blocks))
        {
            outcome.velocity.x = 0.0;
        } else if outcome.velocity.x == velocity.x {
            outcome.velocity.x = self.plan.travel.x;
        }
        outcome
    }

    /// Corrects `is_on_floor` where it does not say whether the body is held up.
    fn verify_floor(&self, body: &mut Body, outcome: &mut Outcome) {
        let travel = self.plan.travel;
        if self.plan.settle {
            footing::snap(body, 2.0);
            outcome.on_floor = body.is_on_floor();
        } else if travel.y > 0.0 && outcome.velocity.y > 0.0 {
            // Rising through a one-way platform touches it too. A landing moves into the floor.
            if outcome.on_floor {
                let lift = if self.floor_velocity == Vec2::ZERO {
                    self.platform_velocity(body)
                } else {
                    Vec2::ZERO
                };
                outcome.on_floor =
                    (travel - lift).dot(self.frame.to_local(body.get_floor_normal())) <= 0.0;
            }
        } else if outcome.on_floor {
            // Pushed against a wall, the engine takes that for a floor when the real one has gone.
            let on_a_wall =
                || !self.sweeper(body).is_floor(self.frame.to_local(body.get_floor_normal()));
            if outcome.wall_normal.is_some() && on_a_wall() && !self.is_held_up(body) {
                footing::forget_contacts(body);
                outcome.on_floor = false;
            }
        } else if (self.plan.on_floor
            || (outcome.wall_normal.is_some() && self.fall_was_stopped(body)))
            && self.is_held_up(body)
        {
            footing::stand_on_any_slope(body, 1.0);
            outcome.on_floor = true;
        }
    }

    fn fall_was_stopped(&self, body: &Body) -> bool {
        self.plan.travel.y < 0.0
            && self.frame.to_local(body.get_position_delta()).y
                > self.plan.travel.y * self.clock.delta / 4.0
    }

    /// Whether the body can neither fall nor slide down: on a floor, or wedged between steep walls.
    fn is_held_up(&self, body: &Body) -> bool {
        let sweeper = self.sweeper(body);
        let touching = body.get_safe_margin() * 4.0;
        let Some(first) =
            sweeper.hit(Vec2::ZERO, Vec2::NEG_Y).filter(|hit| -hit.travel.y < touching)
        else {
            return false;
        };
        sweeper.is_floor(first.normal)
            || sweeper
                .hit(first.travel, Vec2::NEG_Y.reject_from(first.normal).normalize_or_zero())
                .is_some_and(|second| {
                    let opposes =
                        second.normal.x * first.normal.x < 0.0 || sweeper.is_floor(second.normal);
                    opposes && -second.travel.y < touching
                })
    }

    fn platform_velocity(&self, body: &Body) -> Vec2 {
        let velocity = body.get_platform_velocity();
        if velocity.is_finite() { self.frame.to_local(velocity) } else { self.floor_velocity }
    }

    fn read_floor(&self, body: &Body) -> Floor {
        let velocity = self.platform_velocity(body);
        let is_excluded = || {
            let floor = || self.sweeper(body).floor(FLOOR_REACH);
            let carries = |floor: super::sweep::Hit| {
                footing::carrying_velocity(body, floor.collision.get_collider_rid())
                    != Vector2::ZERO
            };
            body.get_platform_floor_layers() != u32::MAX && !floor().is_some_and(carries)
        };
        if velocity == Vec2::ZERO || is_excluded() {
            return Floor::default();
        }
        let given_on_leaving = match body.get_platform_on_leave() {
            PlatformOnLeave::ADD_VELOCITY => velocity,
            PlatformOnLeave::ADD_UPWARD_VELOCITY => velocity.with_y(velocity.y.max(0.0)),
            _ => Vec2::ZERO,
        };
        Floor { velocity, given_on_leaving }
    }
}
