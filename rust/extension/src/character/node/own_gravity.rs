//! Which way is up for one character, and gravity that follows it.

use godot::prelude::*;
use rust_platformer_core::{Tuning, Vec2};

use super::RustPlatformer;
use crate::character::motor::probe;
use crate::physics::body::{Body, is_top_down};
use crate::support::complaints::describe;
use crate::support::frame::Frame;
use crate::world::gravity::world_gravity;
use crate::world::shapes;

const NO_PULL: &str = "Gravity does not pull against up_direction, so the character cannot land or jump. \
    Turn on own_gravity_enabled, or point the gravity round it the other way.";
/// A game may turn a character a little before or after it enters a gravity area, by this many seconds.
const GRACE: f32 = 0.5;

impl RustPlatformer {
    /// -1 while the character is upside down as a mirror image, so that its right is its frame's left.
    pub fn handedness(&self) -> f32 {
        if self.runtime.motor.is_mirrored { -1.0 } else { 1.0 }
    }

    pub fn has_planet(&self) -> bool {
        self.own_gravity_enabled && !self.own_gravity_center.is_empty()
    }

    /// Takes in a change of `up_direction`.
    pub(super) fn follow_up_direction(&mut self, body: &mut Body) {
        let (up, old) = (body.get_up_direction(), self.runtime.motor.frame.up);
        self.runtime.motor.gravity.follows_up = self.own_gravity_enabled;
        if up == old {
            return;
        }
        if !up.is_normalized() {
            let message = format!("up_direction is {up}, and was put back. Keep it finite.");
            self.complain("up_direction", message);
            body.set_up_direction(old);
        } else if self.own_gravity_enabled || self.runtime.motor.is_turned {
            // The engine normalises what it is given. A rewind needs a value which that leaves alone.
            (0..3).for_each(|_| body.clone().set_up_direction(body.get_up_direction()));
            self.turn_to(body, body.get_up_direction());
        } else {
            self.runtime.motor.set_up(body, up);
        }
    }

    pub(super) fn turn_to_planet(&mut self, body: &mut Body) {
        if !self.has_planet() || self.state().is_frozen() {
            return;
        }
        let Some(planet) = body.try_get_node_as::<Node2D>(&self.own_gravity_center) else {
            let advice = "own_gravity_center names no Node2D. Set it to the planet, or clear it.";
            return self.complain("planet", advice.into());
        };
        let frame = self.frame();
        let mut away = body.get_global_position() - planet.get_global_position();
        if !self.runtime.motor.was_placed(body) {
            away += frame.to_world(shapes::bounds(body, frame).middle());
        }
        // Less than this is rounding, which would keep a character at rest trembling.
        let is_new = |up: &Vector2| up.is_finite() && up.distance_to(frame.up) > 1e-4;
        if let Some(up) = away.try_normalized().filter(is_new) {
            body.set_up_direction(up);
            self.follow_up_direction(body);
        }
    }

    /// Turns the body and its motion.
    fn turn_to(&mut self, body: &mut Body, up: Vector2) {
        let (old, new) = (self.frame(), Frame { up });
        let is_sudden = old.up.dot(up) < body.get_floor_max_angle().cos();
        let (may_mirror, was_mirrored) = (!self.has_planet(), self.runtime.motor.is_mirrored);
        let motor = &mut self.runtime.motor;
        let was_placed = motor.was_placed(body);
        motor.is_turned = up != Vector2::UP;
        if is_sudden {
            let is_written = body.get_velocity() != old.to_world(motor.state.velocity());
            motor.is_mirrored = may_mirror && up.y > up.x.abs();
            motor.state.turn_over(|vector| new.to_local(old.to_world(vector)));
            motor.forget_floor();
            motor.frame = new;
            if !is_written {
                motor.write_velocity(body);
            }
        } else {
            let velocity = motor.velocity(body);
            motor.set_up(body, up);
            velocity.into_iter().for_each(|velocity| body.set_velocity(new.to_world(velocity)));
        }
        let mirrors = was_mirrored != self.runtime.motor.is_mirrored;
        let turn = |before: Transform2D| {
            // A game that turns its character round by the scale keeps that.
            let flips = (before.determinant() < 0.0) != mirrors;
            let right = new.right() * before.a.length() * if flips { -1.0 } else { 1.0 };
            Transform2D::from_cols(right, -up * before.b.length(), before.origin)
        };
        if !body.is_inside_tree() {
            return self.base_mut().set_transform(turn(body.get_transform()));
        }
        let before = body.get_global_transform();
        let middle = before.origin + old.to_world(shapes::bounds(body, old).middle());
        let mut turned = turn(before);
        // A game places a character by its origin, for the way up that it is to have.
        if !(was_placed && self.fits_at(body, turned)) {
            // A turn about the collider's middle leaves it clear of the ground wherever its origin is.
            turned.origin = middle - turned.basis_xform(before.affine_inverse() * middle);
            self.base_mut().set_global_transform(turned);
        }
        if is_sudden {
            self.base_mut().reset_physics_interpolation();
        }
    }

    /// Puts the body there, and returns whether it is clear of the ground.
    fn fits_at(&mut self, body: &Body, place: Transform2D) -> bool {
        self.base_mut().set_global_transform(place);
        !self.is_in_space()
            || probe::look(&mut self.runtime.motor, body, |it, _| it.is_buried()) != Some(true)
    }

    /// Empty for a flip, and None while the character has no gravity of its own.
    pub(super) fn save_own_gravity(&self) -> Option<String> {
        self.own_gravity_enabled.then(|| self.own_gravity_center.to_string())
    }

    pub(super) fn restore_own_gravity(&mut self, center: Option<&str>) {
        self.own_gravity_enabled = center.is_some();
        self.runtime.motor.gravity.follows_up = center.is_some();
        // A snapshot may be carried into another room, which has planets of its own.
        let is_here = |path: &NodePath| {
            let body = self.base();
            path.is_empty() || !body.is_inside_tree() || body.has_node(path)
        };
        if let Some(center) = center.map(NodePath::from).filter(is_here) {
            self.own_gravity_center = center;
        }
    }

    /// Says once that the character was turned and its gravity was not.
    #[inline]
    pub(super) fn check_up_direction(&mut self, body: &Body, tuning: &Tuning, delta: f32) {
        let motor = &self.runtime.motor;
        if motor.frame.up == Vector2::UP || self.runtime.adrift > GRACE {
            return;
        }
        let is_no_pull = |gravity: Vec2| gravity.y > -0.01 * gravity.length();
        // An area that blows the character up for a while is meant to.
        let is_adrift = is_no_pull(motor.local_gravity(body, true) * tuning.fall.gravity_scale)
            && is_no_pull(motor.frame.to_local(world_gravity(body)))
            && !is_top_down(body);
        self.runtime.adrift = if is_adrift { self.runtime.adrift + delta } else { 0.0 };
        if self.runtime.adrift > GRACE {
            godot_warn!("{}: {NO_PULL}", describe(body));
        }
    }
}
