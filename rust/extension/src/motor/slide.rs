//! The move of one tick: `move_and_slide`, with each correction that it needs in its place.

use godot::classes::character_body_2d::PlatformOnLeave;
use godot::prelude::*;
use rust_platformer_core::{Conditions, Contacts, Floor, LastMove, Plan, Side, Tuning, Vec2};

use super::engine_move::{FROM_FLOOR, ON_CEILING, ON_FLOOR, ON_WALL, Outcome};
use super::footing::{self, FLOOR_REACH};
use super::posture::Foot;
use super::sweep::{SweepKit, Sweeper, is_upright};
use super::{Body, Clock, assists, passing, push};
use crate::frame::Frame;
use crate::level::surface;
use crate::threads;

#[derive(Clone, Copy)]
pub struct Slide<'a> {
    pub frame: Frame,
    pub tuning: &'a Tuning,
    pub kit: &'a SweepKit,
    pub clock: Clock,
    pub conditions: Conditions,
    pub plan: Plan,
    /// Of the floor on the last tick.
    pub floor_velocity: Vec2,
    /// Of the floor on the last tick, in the engine's coordinates, if that was sloped.
    pub slope: Option<Vector2>,
    pub from_floor: bool,
    pub was_crushed: bool,
    pub dropping: bool,
    pub foot: Foot,
    /// The body crouched or stood up on this tick.
    pub is_reshaped: bool,
    /// Something reads `Contacts::wall`.
    pub uses_walls: bool,
    pub is_on_plain_terrain: bool,
    /// The body has followed its floor already, so the engine must not carry it again.
    pub carried: bool,
    /// Where it was before that.
    pub before_ride: Option<Vector2>,
}

impl Slide<'_> {
    pub fn run(&self, body: &mut Body) -> (Contacts, LastMove) {
        if let Some(offset) = self.plan.shift {
            footing::shift(body, self.frame.to_world(offset));
        }
        if self.is_reshaped {
            self.refit_to_slope(body);
        }
        let start = body.get_global_position();
        let _passing = (
            (self.foot != Foot::Plain && !self.plan.on_floor).then(|| {
                (
                    passing::platforms_across_body(self.sweeper(body), Vec2::ZERO),
                    passing::platforms_ahead(self.sweeper(body), self.motion().x),
                )
            }),
            self.dropping.then(|| {
                passing::platforms_above_feet(self.sweeper(body), Vec2::ZERO, self.motion())
            }),
        );
        let mut outcome = self.move_as_planned(body);
        let mut moved = self.moved_from(body, start);
        if self.refuse_teleporting_floor(body, start, moved, &mut outcome) {
            moved = self.moved_from(body, start);
        }
        if outcome.collided {
            self.squeeze_through(body, start, moved, &mut outcome);
        }
        if self.conditions.top_down {
            self.stop_pressing_walls(body, &mut outcome);
            self.face_motion(body, outcome.velocity);
        } else {
            self.land_without_sliding(body, start, &mut outcome);
            self.rest_on_ray(body, &mut outcome);
            self.keep_ray_from_lifting(body, start, &mut outcome);
            self.feel_for_wall(body, &mut outcome);
            self.keep_jostled_slide(body, &mut outcome);
            self.stop_at_wall(body, start, &mut outcome);
            assists::correct(self, body, start, &mut outcome);
            self.verify_floor(body, start, &mut outcome);
        }
        if outcome.wall_normal.is_some() {
            self.keep_pace_with_wall(body, &mut outcome);
            if self.tuning.assist.push_force > 0.0 && (outcome.on_floor || self.conditions.top_down)
            {
                push::crates(self, body, &mut outcome.velocity);
            }
        }
        let crushed = self.resist_crush(body, start, &mut outcome);
        (
            self.contacts(body, start, &outcome, crushed),
            self.record(body, self.before_ride.unwrap_or(start), &outcome),
        )
    }

    /// The last move once more, with its floor's motion as its own, since that may have moved on.
    pub fn move_again(&self, body: &mut Body, velocity: Vec2) -> Outcome {
        let mut again = Self { carried: true, ..*self };
        (again.plan.travel, again.plan.on_floor) = (velocity, self.from_floor && velocity.y <= 0.0);
        again.move_as_planned(body)
    }

    pub fn move_as_planned(&self, body: &mut Body) -> Outcome {
        if self.plan.on_floor {
            self.follow_floor(body)
        } else {
            self.move_at(body, self.plan.travel)
        }
    }

    pub fn sweeper<'a>(&'a self, body: &'a Body) -> Sweeper<'a> {
        Sweeper { body, frame: self.frame, kit: self.kit }
    }

    pub fn motion(&self) -> Vec2 {
        self.plan.travel * self.clock.delta
    }

    /// What the engine adds to the motion for the floor.
    pub fn carry(&self) -> Vec2 {
        if self.carried { Vec2::ZERO } else { self.floor_velocity * self.clock.delta }
    }

    pub fn moved_from(&self, body: &Body, start: Vector2) -> Vec2 {
        self.frame.to_local(body.get_global_position() - start)
    }

    fn face_motion(&self, body: &mut Body, velocity: Vec2) {
        let settings = self.tuning.top_down;
        if settings.face_motion_enabled && velocity != Vec2::ZERO {
            let most = settings.face_motion_speed.to_radians() * self.clock.delta;
            let transform = body.get_global_transform();
            let turn = transform.a.angle_to(self.frame.to_world(velocity)).clamp(-most, most);
            body.set_global_transform(Transform2D {
                origin: transform.origin,
                ..transform.rotated(turn)
            });
        }
    }

    fn contacts(&self, body: &Body, start: Vector2, outcome: &Outcome, crushed: bool) -> Contacts {
        let is_slick = || {
            let wall = self.sweeper(body).last_move_hits().rev().find(|hit| is_upright(hit.normal));
            wall.is_some_and(|wall| surface::is_slick(&wall))
        };
        let wall = (outcome.wall_normal.filter(|&normal| is_upright(normal))).filter(|_| {
            !self.uses_walls || self.is_on_plain_terrain || outcome.on_floor || !is_slick()
        });
        Contacts {
            velocity: outcome.velocity,
            moved: self.moved_from(body, start) - self.carry(),
            floor: outcome.on_floor.then(|| self.read_floor(body)),
            wall: wall.and_then(|normal| Side::of(-normal.x)),
            ceiling: outcome.on_ceiling,
            crushed,
        }
    }

    fn record(&self, body: &Body, start: Vector2, outcome: &Outcome) -> LastMove {
        let flag = |is_set, flag| if is_set { flag } else { 0 };
        // Rising through a one-way platform, the engine says "on floor" where the outcome does not.
        let engine_on_floor = outcome.on_floor || (outcome.collided && body.is_on_floor());
        let normal = outcome.on_floor.then(|| body.get_floor_normal());
        LastMove {
            start: (!outcome.placed).then_some(Vec2::new(start.x, start.y)),
            velocity: self.plan.travel + self.floor_velocity,
            delta: self.clock.delta,
            flags: flag(self.from_floor && self.plan.shift.is_none(), FROM_FLOOR)
                | flag(engine_on_floor, ON_FLOOR)
                | flag(outcome.wall_normal.is_some(), ON_WALL)
                | flag(outcome.on_ceiling, ON_CEILING),
            floor_normal: (normal.filter(|&normal| normal != self.frame.up))
                .map(|normal| Vec2::new(normal.x, normal.y)),
        }
    }

    pub fn platform_velocity(&self, body: &Body) -> Vec2 {
        let velocity = if threads::physics_is_readable() {
            self.frame.to_local(body.get_platform_velocity())
        } else {
            self.sweeper(body).floor(1.0).map_or(Vec2::ZERO, |floor| floor.velocity)
        };
        if velocity.is_finite() && !self.is_teleport(velocity) {
            velocity
        } else {
            self.floor_velocity
        }
    }

    fn read_floor(&self, body: &Body) -> Floor {
        let velocity = self.platform_velocity(body);
        let sweeper = self.sweeper(body);
        let is_excluded = || {
            let carries = |floor| footing::carrying_velocity(sweeper, &floor) != Some(Vec2::ZERO);
            body.get_platform_floor_layers() != u32::MAX
                && !sweeper.floor(FLOOR_REACH).is_some_and(carries)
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
