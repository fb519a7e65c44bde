//! Where a floor is, and how it has moved between two ticks.

use godot::prelude::*;

use crate::physics::body::Body;
use crate::physics::nearby::Source;
use crate::support::watched::Watched;

#[derive(Clone, Copy, PartialEq)]
pub struct Pose {
    pub origin: Vector2,
    /// The y axis gives the turn, since a game flips a body by its x axis.
    pub axis: Vector2,
}

/// How a floor has moved since the last tick, in the engine's coordinates.
#[derive(Clone, Copy, Default)]
pub struct Motion {
    pub shift: Vector2,
    /// The sine of the turn, and its cosine less 1.
    pub turn: (f32, f32),
    pub pivot: Vector2,
}

impl Pose {
    /// Also returns the transform of the parent that it is measured in.
    pub fn of(source: &Source, parent: Option<Watched<Node2D>>) -> (Self, Transform2D) {
        let parent = parent.and_then(Watched::get).filter(|node| node.is_inside_tree());
        let parent = parent
            .map(|node| node.get_global_transform())
            .filter(|it| it.determinant().is_normal());
        let parent = parent.unwrap_or(Transform2D::IDENTITY);
        let pose = parent.affine_inverse() * source.pose;
        (Self { origin: pose.origin, axis: pose.b.normalized_or_zero() }, parent)
    }
}

impl Motion {
    pub fn since(
        last_pose: Option<Pose>,
        source: &Source,
        shared_parent: Option<Watched<Node2D>>,
    ) -> Self {
        let (now, parent) = Pose::of(source, shared_parent);
        let Some(then) = last_pose.filter(|&then| then != now) else {
            return Self::default();
        };
        let shift = parent.basis_xform(now.origin - then.origin);
        let sine = then.axis.cross(now.axis) * parent.determinant().signum();
        // Under a parent that moves, the two poses differ by rounding alone.
        let rounding = 4.0 * f32::EPSILON * (source.pose.origin.length() + now.origin.length());
        if parent != Transform2D::IDENTITY
            && shift.length() < rounding
            && sine.abs() < 4.0 * f32::EPSILON
        {
            return Self::default();
        }
        let turn = if sine == 0.0 { (0.0, 0.0) } else { (sine, then.axis.dot(now.axis) - 1.0) };
        Self { shift, turn, pivot: source.pose.origin - shift }
    }

    pub fn at(self, point: Vector2) -> Vector2 {
        let arm = point - self.pivot;
        self.shift - arm.orthogonal() * self.turn.0 + arm * self.turn.1
    }
}

/// The nearest node that moves both the floor and the body.
pub fn shared_parent(body: &Body, floor: &Source) -> Option<Watched<Node2D>> {
    let floor = floor.collider.get::<Node2D>()?;
    let parent_of = |node: &Gd<Node2D>| {
        node.get_parent().filter(|_| !node.is_set_as_top_level())?.try_cast::<Node2D>().ok()
    };
    let mut parents = std::iter::successors(parent_of(&body.clone().upcast()), parent_of);
    parents
        .find(|parent| *parent == floor || parent.is_ancestor_of(&floor))
        .as_ref()
        .map(Watched::new)
}
