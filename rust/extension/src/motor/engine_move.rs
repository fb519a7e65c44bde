//! One call of `move_and_slide`, and making it again after a rewind.

use godot::prelude::*;
use rust_platformer_core::{LastMove, Vec2};

use super::slide::Slide;
use super::{Body, borrow, footing};

/// The bits of `LastMove::flags`: the engine's own, before and after the move.
pub const FROM_FLOOR: u8 = 1;
pub const ON_FLOOR: u8 = 2;
pub const ON_WALL: u8 = 4;
pub const ON_CEILING: u8 = 8;

/// What the engine says of a move.
#[derive(Clone, Copy, Default)]
pub struct Outcome {
    pub velocity: Vec2,
    pub collided: bool,
    pub on_floor: bool,
    pub on_ceiling: bool,
    pub wall_normal: Option<Vec2>,
    /// The body was put somewhere without a move, so the engine has only its floor to tell of.
    pub placed: bool,
}

impl Slide<'_> {
    /// Moves at `velocity` for the tick.
    pub fn move_at(&self, body: &mut Body, velocity: Vec2) -> Outcome {
        let given = self.velocity_for_engine(body, self.frame.to_world(velocity));
        self.move_as_given(body, velocity, given)
    }

    /// `given` is the engine's velocity for what the tick takes to be `velocity`.
    pub fn move_as_given(&self, body: &mut Body, velocity: Vec2, given: Vector2) -> Outcome {
        body.set_velocity(given);
        let collided = {
            let _carried = self.carried.then(|| borrow::no_platform_carry(body));
            let _exact = (velocity.y < 0.0 || self.conditions.top_down)
                .then(|| borrow::exact_one_ways(body, velocity.length() * self.clock.delta));
            let _quiet = borrow::quiet_server();
            body.move_and_slide()
        };

        let on_floor = (collided || self.plan.on_floor) && body.is_on_floor();
        let on_ceiling = collided && body.is_on_ceiling();
        let wall_normal =
            (collided && body.is_on_wall()).then(|| self.frame.to_local(body.get_wall_normal()));
        let is_stopped_above = on_ceiling && (!self.plan.on_floor || velocity.x != 0.0);
        let mut left = velocity;
        // Otherwise the engine's velocity is not read, since it holds the speed of a floor just left.
        if wall_normal.is_some() || (is_stopped_above && self.floor_velocity == Vec2::ZERO) {
            let after = self.frame.to_local(body.get_velocity());
            let changed = (after - self.frame.to_local(given))
                .abs()
                .cmpgt(Vec2::splat(given.length() * 1e-5));
            let scale = self.clock.engine_delta / self.clock.delta;
            left = Vec2::select(changed, after * scale, velocity);
        } else if is_stopped_above {
            left.y = left.y.min(0.0);
        }
        Outcome { velocity: left, collided, on_floor, on_ceiling, wall_normal, placed: false }
    }

    pub fn velocity_for_engine(&self, body: &Body, velocity: Vector2) -> Vector2 {
        if self.clock.delta == self.clock.engine_delta {
            return velocity;
        }
        self.velocity_for_motion(body, velocity * self.clock.delta)
    }

    /// The engine multiplies by its own delta, which differs from frame to frame outside physics.
    /// Where no speed gives just that motion, aiming at a position that a float can hold keeps the
    /// rounding out of the result.
    pub fn velocity_for_motion(&self, body: &Body, motion: Vector2) -> Vector2 {
        let (start, engine_delta) = (body.get_global_position(), self.clock.engine_delta);
        let exact = |motion: f32| {
            let speed = motion / engine_delta;
            [speed, speed.next_up(), speed.next_down()]
                .into_iter()
                .find(|speed| speed * engine_delta == motion)
        };
        let speed = |start: f32, motion: f32| {
            let held = (start + motion) - start;
            exact(motion).or_else(|| exact(held)).unwrap_or(held / engine_delta)
        };
        Vector2::new(speed(start.x, motion.x), speed(start.y, motion.y))
    }

    /// Gives the engine back its memory of the last move, and leaves the body where it is.
    pub fn replay(&self, body: &mut Body, last: LastMove, grounded: bool) {
        let _borrowed = (borrow::place(body), borrow::velocity(body, Vector2::ZERO));
        let end = body.get_global_position();
        let rise = self.frame.up * self.floor_rise();
        footing::forget_contacts(body);
        if self.floor_velocity != Vec2::ZERO {
            self.refresh_turning_bodies(body);
        }
        if let Some(start) = last.start.filter(|_| self.clock.is_running()) {
            footing::put(body, Vector2::new(start.x, start.y));
            if last.flags & FROM_FLOOR != 0 {
                footing::remember_floor(body, rise);
            }
            let touched = self.move_again(body, last.velocity);
            footing::put(body, end);
            let has = |flag| last.flags & flag != 0;
            if (body.is_on_floor() && !has(ON_FLOOR))
                || (touched.wall_normal.is_some() && !has(ON_WALL))
                || (touched.on_ceiling && !has(ON_CEILING))
            {
                footing::forget_contacts(body);
            }
        }
        if grounded && !body.is_on_floor() {
            footing::remember_floor(body, rise);
        }
        if grounded && !body.is_on_floor() {
            footing::stand_ducked(body, self.sweeper(body).ducking(true));
        }
    }
}
