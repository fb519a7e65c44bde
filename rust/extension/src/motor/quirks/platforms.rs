//! Riding a floor that moves.

use godot::classes::physics_server_2d::BodyState;
use godot::classes::{CircleShape2D, PhysicsServer2D, PhysicsShapeQueryParameters2D};
use godot::prelude::*;
use rust_platformer_core::Vec2;

use crate::motor::engine_move::Outcome;
use crate::motor::footing::{self, FLOOR_REACH};
use crate::motor::slide::Slide;
use crate::motor::{Body, Hit, borrow, shapes};
use crate::threads::{physics_is_readable, wait_for_physics};

/// A floor whose speed changes by more than this in one tick, in px/s, was put somewhere else.
const TELEPORT_SPEED: f32 = 3000.0;
/// So was one that goes this many pixels further than on the last tick.
const TELEPORT_DISTANCE: f32 = 64.0;
/// A moving floor may have risen this far past the feet, beyond what its speed accounts for.
const UNFORESEEN_RISE: f32 = 4.0;

impl Slide<'_> {
    pub(in crate::motor) fn is_teleport(&self, floor_velocity: Vec2) -> bool {
        let gain = floor_velocity.distance(self.floor_velocity);
        self.from_floor && (gain > TELEPORT_SPEED || gain * self.clock.delta > TELEPORT_DISTANCE)
    }

    /// How far above the feet a moving floor may be by now.
    pub(in crate::motor) fn floor_rise(&self) -> f32 {
        UNFORESEEN_RISE + 2.0 * self.floor_velocity.y.abs() * self.clock.delta
    }

    /// The engine carries a rider for its own tick length, whatever `step()` was given. This does
    /// it for the tick's.
    ///
    /// Tested by `riding: test_a_conveyor_carries_as_far_in_steps_of_any_length`.
    pub(in crate::motor) fn ride_floor(&self, body: &mut Body) {
        let sweeper = self.sweeper(body);
        let risen = || sweeper.floor_below(Vec2::Y * self.floor_rise(), self.floor_rise());
        let floor = sweeper.floor(FLOOR_REACH).or_else(risen);
        let velocity = floor.and_then(|floor| footing::carrying_velocity(sweeper, &floor));
        let velocity = velocity.unwrap_or(self.floor_velocity);
        if velocity == Vec2::ZERO || self.is_teleport(velocity) {
            return;
        }
        let travel = {
            let _through = floor.map(|floor| borrow::exception(body.get_rid(), floor.rid));
            sweeper.travel(velocity * self.clock.delta)
        };
        footing::translate(body, self.frame.to_world(travel));
    }

    /// A platform that is put somewhere else has a huge velocity for one tick, and the engine takes
    /// its rider along. Returns whether the move was made again without that.
    ///
    /// Tested by `riding: test_is_left_behind_by_a_platform_that_wraps`.
    pub(in crate::motor) fn refuse_teleporting_floor(
        &self,
        body: &mut Body,
        start: Vector2,
        moved: Vec2,
        outcome: &mut Outcome,
    ) -> bool {
        // Collisions only ever take away from the body's own motion.
        let beyond = (moved - self.carry()).length() - self.motion().length();
        if self.carried
            || beyond <= 0.0
            || !self.is_teleport(self.floor_velocity + Vec2::X * beyond / self.clock.delta)
        {
            return false;
        }
        footing::put(body, start);
        *outcome = Self { carried: true, ..*self }.move_as_planned(body);
        true
    }

    /// The engine's box round a turning body is a tick old, so a sweep misses the end that has swung
    /// out of it. Setting a shape's place to what it is has the box made anew.
    ///
    /// Tested by `riding: test_stays_on_a_rocking_one_way_platform`.
    pub(in crate::motor) fn refresh_turning_bodies(&self, body: &Body) {
        let space = physics_is_readable().then(|| body.get_world_2d()?.get_direct_space_state());
        let Some(mut space) = space.flatten() else {
            return;
        };
        let bounds = shapes::bounds(body, self.frame);
        let middle = body.get_global_position() + self.frame.to_world(bounds.middle());
        let (mut query, mut around) =
            (PhysicsShapeQueryParameters2D::new_gd(), CircleShape2D::new_gd());
        around.set_radius(bounds.size.x + bounds.size.y / 2.0 + self.floor_rise());
        query.set_shape(&around);
        query.set_transform(Transform2D::IDENTITY.translated(middle));
        query.set_collision_mask(body.get_collision_mask());
        let mut server = PhysicsServer2D::singleton();
        for found in space.intersect_shape(&query).iter_shared() {
            let (other, shape) = (found.get_or_nil("rid").to(), found.get_or_nil("shape").to());
            if server.body_get_state(other, BodyState::ANGULAR_VELOCITY).booleanize() {
                let place = server.body_get_shape_transform(other, shape);
                server.body_set_shape_transform(other, shape, place);
            }
        }
        wait_for_physics(body.get_rid());
    }

    /// A one-way floor is solid only within its margin, which the engine deepens for a platform that
    /// rises but not for one that turns. So the end that swings up passes through the feet.
    ///
    /// Tested by `riding: test_stays_on_a_rocking_one_way_platform`.
    pub(in crate::motor) fn regain_moving_floor(&self, body: &mut Body) -> bool {
        self.refresh_turning_bodies(body);
        let (sweeper, rise) = (self.sweeper(body), self.floor_rise());
        let is_carrier = |floor: &Hit| floor.velocity != Vec2::ZERO && floor.travel.y < 0.0;
        let Some(floor) = sweeper.floor_below(Vec2::Y * rise, 2.0 * rise).filter(is_carrier) else {
            return false;
        };
        let lift = Vec2::Y * (rise + floor.travel.y);
        // From ground that stood still, one that is well below the feet is another floor.
        if (lift.y < -1.0 && self.floor_velocity == Vec2::ZERO)
            || (lift.y > 0.0 && !sweeper.is_clear(Vec2::ZERO, lift))
        {
            return false;
        }
        footing::translate(body, self.frame.to_world(lift));
        footing::snap(body, 1.0);
        body.is_on_floor()
    }
}
