//! Has `move_and_slide()` make the planned move, at an even pace over slopes.

use godot::prelude::*;
use rust_platformer_core::{Conditions, Plan, State, Tuning, Vec2};

use super::clock::Clock;
use crate::physics::body::{Body, put, translate};
use crate::physics::sweep::{FLAT, Kit, Sweep, Sweeper, is_sloped};
use crate::physics::{borrow, footing};
use crate::support::frame::Frame;

/// The engine's default `floor_snap_length`. It is stretched to suit the speed; any other value is kept.
const AUTOMATIC_SNAP: f32 = 1.0;
/// The snap is stretched for no steeper a slope than this, in radians.
const STEEPEST_SNAP: f32 = 1.4;
/// With `floor_stop_on_slope` off, the body slides at the speed of this many seconds of falling.
const SLIDE_TIME: f32 = 1.0 / 60.0;

/// What one move is made with.
#[derive(Clone, Copy)]
pub struct Slide<'a> {
    pub frame: Frame,
    pub kit: &'a Kit,
    pub tuning: &'a Tuning,
    pub state: &'a State,
    pub clock: Clock,
    pub conditions: Conditions,
    pub plan: Plan,
    /// The normal of the floor on the last tick, in the engine's coordinates, if that was sloped.
    pub slope: Option<Vector2>,
}

/// What a move ran into.
#[derive(Clone, Copy, Default)]
pub struct Outcome {
    /// What is left of the planned velocity.
    pub velocity: Vec2,
    pub collided: bool,
    pub on_floor: bool,
    pub on_ceiling: bool,
    pub wall_normal: Option<Vec2>,
    /// The body was put somewhere without a move, so the engine has only its floor to tell of.
    pub placed: bool,
}

impl Slide<'_> {
    #[inline]
    pub fn run(&self, body: &mut Body) -> Outcome {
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

    pub fn moved_from(&self, body: &Body, start: Vector2) -> Vec2 {
        self.frame.to_local(body.get_global_position() - start)
    }

    pub fn floor_normal(&self) -> Vec2 {
        self.slope.map_or(Vec2::Y, |normal| self.frame.to_local(normal))
    }

    /// The engine snaps by one pixel, so at any real speed it flies off a slope on the way down. This
    /// is how far the snap must reach instead, unless the game has set a length of its own.
    pub fn snap_reach(&self, body: &Body) -> Option<f32> {
        // Over a crest the body first climbs on along the old slope, then must drop to the new one.
        let steepness = body.get_floor_max_angle().min(STEEPEST_SNAP).tan() + 1.0;
        let speed = self.plan.travel.x.abs() * steepness + self.state.floor_velocity().y.abs();
        (body.get_floor_snap_length() == AUTOMATIC_SNAP)
            .then_some(AUTOMATIC_SNAP + speed * self.clock.delta)
    }

    /// Moves at `velocity` for the whole tick.
    pub fn move_at(&self, body: &mut Body, velocity: Vec2) -> Outcome {
        let given = match self.frame.to_world(velocity) {
            given if self.clock.delta == self.clock.engine_delta => given,
            given => self.velocity_for_motion(body, given * self.clock.delta),
        };
        self.move_as_given(body, velocity, given)
    }

    /// The engine turns what is left of a fall along the slope that it lands on, which takes a body
    /// that steers uphill backward. This goes back to the touch, and runs on from there.
    pub fn land_without_sliding(&self, body: &mut Body, start: Vector2, outcome: &mut Outcome) {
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
        put(body, start + self.frame.to_world(touch.travel));
        let mut rest = Self { slope: Some(touch.spot.normal), ..*self };
        (rest.plan.travel, rest.plan.on_floor) = (Vec2::X * self.plan.travel.x * share_left, true);
        *outcome =
            Outcome { velocity: outcome.velocity, collided: true, ..rest.follow_floor(body) };
    }

    /// `given` is the engine's velocity for what the tick takes to be `velocity`.
    fn move_as_given(&self, body: &mut Body, velocity: Vec2, given: Vector2) -> Outcome {
        body.set_velocity(given);
        let collided = {
            let _carried = body.is_on_floor().then(|| borrow::no_floor_carry(body));
            let _other_tick =
                (self.clock.delta != self.clock.engine_delta).then(|| borrow::no_wall_carry(body));
            let _exact = (velocity.y < 0.0 || self.conditions.top_down)
                .then(|| borrow::exact_one_ways(body, velocity.length() * self.clock.delta));
            let _quiet = borrow::quiet_server();
            body.move_and_slide()
        };

        let on_floor = (collided || self.plan.on_floor) && body.is_on_floor();
        let on_ceiling = collided && body.is_on_ceiling();
        let wall_normal =
            (collided && body.is_on_wall()).then(|| self.frame.to_local(body.get_wall_normal()));
        let mut left = velocity;
        if wall_normal.is_some() || (on_ceiling && (!self.plan.on_floor || velocity.x != 0.0)) {
            let after = self.frame.to_local(body.get_velocity());
            let changed = (after - self.frame.to_local(given))
                .abs()
                .cmpgt(Vec2::splat(given.length() * 1e-5));
            let scale = self.clock.engine_delta / self.clock.delta;
            left = Vec2::select(changed, after * scale, velocity);
        }
        Outcome { velocity: left, collided, on_floor, on_ceiling, wall_normal, placed: false }
    }

    /// The engine multiplies by its own delta, which differs from frame to frame outside physics.
    /// Where no speed gives just that motion, aiming at a position that a float can hold keeps the
    /// rounding out of the result.
    fn velocity_for_motion(&self, body: &Body, motion: Vector2) -> Vector2 {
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

    fn follow_floor(&self, body: &mut Body) -> Outcome {
        let velocity = self.plan.travel + self.drift_down_slope(body);
        let mut outcome = match self.slope {
            Some(normal) => {
                let _far = (self.snap_reach(body)).map(|reach| {
                    (borrow::snap_length(body, reach), borrow::exact_one_ways(body, reach))
                });
                self.go_downhill(body, velocity, normal)
                    .unwrap_or_else(|| self.move_at(body, velocity))
            }
            None => {
                // On the flat, constant speed changes nothing and costs up to two more sweeps.
                let _spared = borrow::no_constant_speed(body);
                self.move_at(body, velocity)
            }
        };
        let is_uphill = self.floor_normal().x * velocity.x < -FLAT * velocity.x.abs();
        if is_uphill || !outcome.on_floor {
            self.come_down(body, &mut outcome);
        }
        if outcome.velocity.x == velocity.x {
            outcome.velocity.x = self.plan.travel.x;
        }
        outcome
    }

    /// The engine slides a body down a slope only under gravity, which a tick on the floor leaves out.
    fn drift_down_slope(&self, body: &Body) -> Vec2 {
        if self.slope.is_none() || body.is_floor_stop_on_slope_enabled() {
            return Vec2::ZERO;
        }
        let pull = self.conditions.gravity.y * self.tuning.fall.gravity_scale;
        Vec2::NEG_X * (self.floor_normal().x * pull * SLIDE_TIME)
    }

    /// For constant speed downhill, the engine turns the motion by the last floor's normal, which it
    /// keeps where no rewind can put it back. This makes that same move from the stored normal.
    fn go_downhill(&self, body: &mut Body, velocity: Vec2, normal: Vector2) -> Option<Outcome> {
        if velocity.x == 0.0 || !body.is_floor_constant_speed_enabled() {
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
        // Far from the world's origin, the engine's normal for the same slope may be too steep.
        let is_floor =
            |found: Vec2| sweeper.is_floor(found) || found.dot(self.floor_normal()) > 0.98;
        if sweeper.run(ahead) || !sweeper.run(below) || !is_floor(sweeper.last_hit().normal) {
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

    /// The engine does not snap a move that touched a slope and then shot over its crest. Nor does its
    /// short snap reach a slope from the flat, where a long one would pull the body down steps.
    fn come_down(&self, body: &mut Body, outcome: &mut Outcome) {
        let Some(reach) = self.snap_reach(body) else {
            return;
        };
        let Some(floor) = self.sweeper(body).floor_below(Vec2::ZERO, reach) else {
            return;
        };
        // Level ground is followed only as far as a lift's own motion can have parted the body from it.
        let by_lift = self.state.floor_velocity().y.abs() * self.clock.delta;
        let is_left_by_lift = by_lift > 0.0 && -floor.travel.y <= AUTOMATIC_SNAP + 2.0 * by_lift;
        if outcome.on_floor && -floor.travel.y > body.get_safe_margin() {
            translate(body, self.frame.up * floor.travel.y);
        } else if !outcome.on_floor && (is_sloped(floor.normal) || is_left_by_lift) {
            footing::snap(body, reach);
            outcome.on_floor = body.is_on_floor();
        }
    }
}
