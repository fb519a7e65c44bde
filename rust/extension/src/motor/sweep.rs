//! Trying a motion of the body without making it.

use godot::classes::{
    KinematicCollision2D, PhysicsServer2D, PhysicsTestMotionParameters2D, PhysicsTestMotionResult2D,
};
use godot::prelude::*;
use rust_platformer_core::Vec2;

use super::{Body, borrow, shapes};
use crate::frame::Frame;
use crate::threads::physics_is_readable;

/// The engine's own allowance on `floor_max_angle`, in radians.
const ANGLE_SLACK: f32 = 0.01;
/// A normal with less than this sideways is flat, but for rounding.
pub const FLAT: f32 = 0.01;
/// A surface is a wall to slide on or jump from while its normal has less than this upward.
const UPRIGHT: f32 = 0.3;
/// A body that is this many pixels smaller is clear of what it was pressed against.
const DUCK: f32 = 1.0;
/// A body this many collision margins from something, or in it, rests on it.
const RESTING_MARGINS: f32 = 4.0;
/// A floor and a wall may both turn a motion, and a third sweep goes on from there.
const SLIDES: usize = 3;

/// The engine's objects for a sweep, which cost more to make than to use.
#[derive(Clone)]
pub struct SweepKit {
    question: Gd<PhysicsTestMotionParameters2D>,
    answer: Gd<PhysicsTestMotionResult2D>,
}

impl Default for SweepKit {
    fn default() -> Self {
        Self {
            question: PhysicsTestMotionParameters2D::new_gd(),
            answer: PhysicsTestMotionResult2D::new_gd(),
        }
    }
}

/// All vectors are in the character's frame, and offsets are from where the body is.
#[derive(Clone, Copy)]
pub struct Sweeper<'a> {
    pub body: &'a Body,
    pub frame: Frame,
    pub kit: &'a SweepKit,
}

/// It holds no object, so it may outlive what was hit.
#[derive(Clone, Copy)]
pub struct Hit {
    pub normal: Vec2,
    pub travel: Vec2,
    pub depth: f32,
    pub world_normal: Vector2,
    pub point: Vector2,
    pub rid: Rid,
    /// Of the collider, at the point.
    pub velocity: Vec2,
    collider_id: u64,
}

impl Hit {
    fn of_slide(collision: &KinematicCollision2D, frame: Frame) -> Self {
        Self {
            normal: frame.to_local(collision.get_normal()),
            travel: frame.to_local(collision.get_travel()),
            depth: collision.get_depth(),
            world_normal: collision.get_normal(),
            point: collision.get_position(),
            rid: collision.get_collider_rid(),
            velocity: finite(frame, collision.get_collider_velocity()),
            collider_id: collision.get_collider_id(),
        }
    }

    /// A game may free a body or erase a tile between two moves. False where that cannot be told.
    ///
    /// Tested by `slopes: test_falls_silently_when_its_floor_is_removed`.
    fn still_exists(&self) -> bool {
        physics_is_readable()
            && PhysicsServer2D::singleton().body_get_direct_state(self.rid).is_some()
    }

    pub fn collider(&self) -> Option<Gd<Node>> {
        let id =
            InstanceId::try_from_i64(self.collider_id as i64).filter(|id| id.lookup_validity())?;
        Gd::try_from_instance_id(id).ok()
    }
}

/// After a tick of no length, the engine gives every moving body a velocity of 0 / 0.
fn finite(frame: Frame, velocity: Vector2) -> Vec2 {
    if velocity.is_finite() { frame.to_local(velocity) } else { Vec2::ZERO }
}

pub fn is_sloped(normal: Vec2) -> bool {
    normal.x.abs() > FLAT
}

pub fn is_upright(normal: Vec2) -> bool {
    normal.y.abs() < UPRIGHT
}

/// One sweep, in the engine's coordinates.
#[derive(Clone, Copy)]
pub struct Sweep {
    pub from: Transform2D,
    pub motion: Vector2,
    /// Something that the body already touches counts as a hit.
    pub touching_counts: bool,
    /// A separation ray stops the motion, as it does in a snap to the floor.
    pub rays_collide: bool,
}

impl Sweeper<'_> {
    pub fn hit(self, from: Vec2, motion: Vec2) -> Option<Hit> {
        self.test(from, motion, false).then(|| self.last_hit())
    }

    /// As `hit`, but something that the body already touches counts too.
    pub fn touch(self, from: Vec2, motion: Vec2) -> Option<Hit> {
        self.test(from, motion, true).then(|| self.last_hit())
    }

    /// As `hit` or `touch`. A sweep tells of its deepest contact alone, which for a body that is wedged
    /// may be the ceiling, or a wall that it slides along. Then this asks again with a smaller body.
    ///
    /// Tested by `tight_places: test_stands_still_when_wedged_under_a_ceiling`.
    pub fn past_squeeze(self, from: Vec2, motion: Vec2, touching_counts: bool) -> Option<Hit> {
        let first = self.test(from, motion, touching_counts).then(|| self.last_hit())?;
        let is_fall = motion.x == 0.0;
        if first.normal.y > if is_fall { FLAT } else { -UPRIGHT } {
            return Some(first);
        }
        let (scale, offset) = self.ducking(is_fall);
        let usual = self.sweep(from, motion, touching_counts);
        let _exact = borrow::exact_one_ways(self.body, motion.length());
        let from = usual.from.scaled_local(scale).translated(offset);
        let second = self.run(Sweep { from, ..usual }).then(|| self.last_hit())?;
        // A lower head gets about as much further under a slant. A wall beyond is out of reach.
        let is_as_near = is_fall || second.travel.distance(first.travel) < DUCK * 1.25;
        Some(if is_as_near { second } else { first })
    }

    /// The scale that lowers the head a little, and with `narrows` draws in the sides, and the offset
    /// that then keeps the feet in place.
    pub fn ducking(self, narrows: bool) -> (Vector2, Vector2) {
        let bounds = shapes::bounds(self.body, self.frame);
        let share = (Vec2::new(f32::from(narrows), 1.0) * DUCK / bounds.size).min(Vec2::splat(0.5));
        (self.own_scale(Vec2::ONE - share), self.frame.to_world(bounds.feet * share))
    }

    pub fn is_clear(self, from: Vec2, motion: Vec2) -> bool {
        !self.test(from, motion, false)
    }

    /// How far the body would get.
    pub fn travel(self, motion: Vec2) -> Vec2 {
        self.test(Vec2::ZERO, motion, false);
        self.last_travel()
    }

    /// Whether the body could be at `offset`, about to fall, without being pushed out.
    pub fn can_fall_from(self, offset: Vec2) -> bool {
        let fall = Vec2::NEG_Y * 0.1;
        !self.test(offset, fall, false)
            && (self.last_travel() - fall).length() <= self.body.get_safe_margin() * 1.5
    }

    /// A gap or an overlap of less than this is only a touch.
    pub fn skin(self) -> f32 {
        self.body.get_safe_margin() * RESTING_MARGINS
    }

    /// The way out of what the body would overlap at `from`, if so many sweeps find one.
    pub fn way_out(self, from: Vec2, sweeps: usize) -> Option<Vec2> {
        let mut way = Vec2::ZERO;
        for _ in 0..sweeps {
            let hit = self.touch(from + way, Vec2::ZERO);
            way += self.last_travel();
            if hit.is_none_or(|hit| hit.depth <= self.skin()) {
                return Some(way);
            }
        }
        None
    }

    /// How far the body would get if it slid along what it met, but for what `stops` it.
    pub fn slide(self, from: Vec2, motion: Vec2, stops: impl Fn(&Hit) -> bool) -> Vec2 {
        let (mut way, mut left) = (Vec2::ZERO, motion);
        for _ in 0..SLIDES {
            let hit = self.hit(from + way, left);
            way += self.last_travel();
            let Some(hit) = hit.filter(|hit| !stops(hit)) else { break };
            left = (left - hit.travel).reject_from_normalized(hit.normal);
        }
        way
    }

    pub fn is_floor(self, normal: Vec2) -> bool {
        normal.y >= (self.body.get_floor_max_angle() + ANGLE_SLACK).cos()
    }

    pub fn floor_below(self, from: Vec2, distance: f32) -> Option<Hit> {
        self.past_squeeze(from, Vec2::NEG_Y * distance, true)
            .filter(|hit| self.is_floor(hit.normal))
    }

    /// The floor that the body stands on, which may have sunk by up to `reach` since the last move.
    pub fn floor(self, reach: f32) -> Option<Hit> {
        // A floor found by snapping leaves no collision behind.
        (self.last_move_hits().rev())
            .find(|hit| self.is_floor(hit.normal) && hit.still_exists())
            .or_else(|| self.floor_below(Vec2::ZERO, reach))
    }

    pub fn last_move_hits(self) -> impl DoubleEndedIterator<Item = Hit> {
        (0..self.body.get_slide_collision_count())
            .filter_map(move |index| self.body.get_slide_collision(index))
            .map(move |collision| Hit::of_slide(&collision, self.frame))
    }

    /// A scale along the character's right and up, as one along the body's own nearest axes.
    pub fn own_scale(self, scale: Vec2) -> Vector2 {
        let own_x = self.frame.to_local(self.body.get_global_transform().a).abs();
        if own_x.x > own_x.y {
            Vector2::new(scale.x, scale.y)
        } else {
            Vector2::new(scale.y, scale.x)
        }
    }

    /// How far above the body's origin a contact is.
    pub fn height_of(self, hit: &Hit) -> f32 {
        self.frame.to_local(hit.point - self.body.get_global_position()).y
    }

    fn test(self, from: Vec2, motion: Vec2, touching_counts: bool) -> bool {
        let sweep = self.sweep(from, motion, touching_counts);
        let _exact = borrow::exact_one_ways(self.body, sweep.motion.length());
        self.run(sweep)
    }

    fn sweep(self, from: Vec2, motion: Vec2, touching_counts: bool) -> Sweep {
        Sweep {
            from: self.body.get_global_transform().translated(self.frame.to_world(from)),
            motion: self.frame.to_world(motion),
            touching_counts,
            rays_collide: motion.y < 0.0,
        }
    }

    /// Returns whether something was hit.
    pub fn run(self, sweep: Sweep) -> bool {
        let mut question = self.kit.question.clone();
        question.set_from(sweep.from);
        question.set_motion(sweep.motion);
        question.set_margin(self.body.get_safe_margin());
        question.set_recovery_as_collision_enabled(sweep.touching_counts);
        question.set_collide_separation_ray_enabled(sweep.rays_collide);
        let mut server = PhysicsServer2D::singleton();
        server.body_test_motion_ex(self.body.get_rid(), &question).result(&self.kit.answer).done()
    }

    pub fn last_world_travel(self) -> Vector2 {
        self.kit.answer.get_travel()
    }

    fn last_travel(self) -> Vec2 {
        self.frame.to_local(self.last_world_travel())
    }

    pub fn last_hit(self) -> Hit {
        let answer = &self.kit.answer;
        Hit {
            normal: self.frame.to_local(answer.get_collision_normal()),
            travel: self.last_travel(),
            depth: answer.get_collision_depth(),
            world_normal: answer.get_collision_normal(),
            point: answer.get_collision_point(),
            rid: answer.get_collider_rid(),
            velocity: finite(self.frame, answer.get_collider_velocity()),
            collider_id: answer.get_collider_id(),
        }
    }
}
