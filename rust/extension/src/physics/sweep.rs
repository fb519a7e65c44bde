//! Having the engine try a motion of the body without making it.

use std::rc::Rc;

use godot::classes::{
    KinematicCollision2D, PhysicsShapeQueryParameters2D, PhysicsTestMotionParameters2D,
    PhysicsTestMotionResult2D, RectangleShape2D,
};
use godot::prelude::*;
use rust_platformer_core::Vec2;

use super::body::Body;
use super::borrow;
use crate::support::frame::Frame;
use crate::support::threads::physics_server;
use crate::world::index::LevelIndex;
use crate::world::surface::{Collider, Spot};

/// The engine's own allowance on `floor_max_angle`, in radians.
const ANGLE_SLACK: f32 = 0.01;
/// A normal with less than this sideways is flat, but for rounding.
pub const FLAT: f32 = 0.01;
/// A surface is a wall to slide on or jump from while its normal has less than this upward.
const UPRIGHT: f32 = 0.3;
/// A body that is within this many collision margins of something touches it.
const TOUCHING_MARGINS: f32 = 4.0;

/// What the queries of one body need. The engine's objects cost more to make than to use.
pub struct Kit {
    pub index: Rc<LevelIndex>,
    /// Its shape is a square of one pixel, which its transform stretches.
    pub box_query: Gd<PhysicsShapeQueryParameters2D>,
    question: Gd<PhysicsTestMotionParameters2D>,
    answer: Gd<PhysicsTestMotionResult2D>,
}

impl Kit {
    pub fn new(body: &Body, index: Rc<LevelIndex>) -> Self {
        let (mut box_query, mut square) =
            (PhysicsShapeQueryParameters2D::new_gd(), RectangleShape2D::new_gd());
        square.set_size(Vector2::ONE);
        box_query.set_shape(&square);
        box_query.set_exclude(&array![body.get_rid()]);
        Self {
            index,
            box_query,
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
    pub kit: &'a Kit,
}

/// What the engine says that a sweep or a move ran into.
#[derive(Clone, Copy)]
pub struct Hit {
    pub normal: Vec2,
    pub travel: Vec2,
    pub depth: f32,
    pub rid: Rid,
    /// That of the collider, at the point.
    pub velocity: Vec2,
    pub spot: Spot,
}

impl Hit {
    fn of_slide(collision: &KinematicCollision2D, frame: Frame) -> Self {
        let normal = collision.get_normal();
        Self {
            normal: frame.to_local(normal),
            travel: frame.to_local(collision.get_travel()),
            depth: collision.get_depth(),
            rid: collision.get_collider_rid(),
            velocity: frame.to_local(finite(collision.get_collider_velocity())),
            spot: Spot {
                collider: Collider(collision.get_collider_id()),
                point: collision.get_position(),
                normal,
            },
        }
    }
}

/// After a tick of no length, the engine gives every moving body a velocity of 0 / 0.
pub fn finite(velocity: Vector2) -> Vector2 {
    if velocity.is_finite() { velocity } else { Vector2::ZERO }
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

    pub fn is_clear(self, from: Vec2, motion: Vec2) -> bool {
        !self.test(from, motion, false)
    }

    pub fn floor_below(self, from: Vec2, distance: f32) -> Option<Hit> {
        let hit = self.test(from, Vec2::NEG_Y * distance, true).then(|| self.last_hit());
        hit.filter(|hit| self.is_floor(hit.normal))
    }

    /// Whether the engine finds `other` in the way of a motion from the global position `from`. A sweep
    /// tells of one body only, so the rest are passed through one by one.
    pub fn meets(self, other: Rid, from: Vector2, motion: Vec2) -> bool {
        const MOST_IN_THE_WAY: usize = 64;
        let _exact = borrow::exact_one_ways(self.body, motion.length());
        let touched = |motion: Vec2| {
            let sweep = self.sweep(Vec2::ZERO, motion, true);
            self.run(Sweep { from: Transform2D { origin: from, ..sweep.from }, ..sweep })
                .then(|| self.kit.answer.get_collider_rid())
        };
        let mut passed = Vec::new();
        loop {
            match touched(motion).or_else(|| (motion != Vec2::ZERO).then(|| touched(Vec2::ZERO))?) {
                Some(rid) if rid != other && passed.len() < MOST_IN_THE_WAY => {
                    passed.push(borrow::exception(self.body.get_rid(), rid))
                }
                // The engine may push the body clear and then tell of nothing.
                found => return found.is_some() || self.kit.answer.get_travel().length() > 1.0,
            }
        }
    }

    /// A gap or an overlap of less than this is only a touch.
    pub fn skin(self) -> f32 {
        self.body.get_safe_margin() * TOUCHING_MARGINS
    }

    /// A surface is a floor when its normal has at least this upward.
    pub fn floor_limit(self) -> f32 {
        (self.body.get_floor_max_angle() + ANGLE_SLACK).cos()
    }

    pub fn is_floor(self, normal: Vec2) -> bool {
        normal.y >= self.floor_limit()
    }

    pub fn last_move_hits(self) -> impl DoubleEndedIterator<Item = Hit> {
        (0..self.body.get_slide_collision_count())
            .filter_map(move |index| self.body.get_slide_collision(index))
            .map(move |collision| Hit::of_slide(&collision, self.frame))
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
        let mut server = physics_server();
        server.body_test_motion_ex(self.body.get_rid(), &question).result(&self.kit.answer).done()
    }

    pub fn last_hit(self) -> Hit {
        let answer = &self.kit.answer;
        let normal = answer.get_collision_normal();
        Hit {
            normal: self.frame.to_local(normal),
            travel: self.frame.to_local(answer.get_travel()),
            depth: answer.get_collision_depth(),
            rid: answer.get_collider_rid(),
            velocity: self.frame.to_local(finite(answer.get_collider_velocity())),
            spot: Spot {
                collider: Collider(answer.get_collider_id()),
                point: answer.get_collision_point(),
                normal,
            },
        }
    }
}
