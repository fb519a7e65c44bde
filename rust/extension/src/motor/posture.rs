//! Shrinking the collider for a crouch.
//!
//! The short shapes are swapped in at the physics server. The scene's nodes and resources stay as
//! they are, and areas do not see the body leave and enter again.

use godot::classes::{
    CapsuleShape2D, CircleShape2D, ConvexPolygonShape2D, PhysicsServer2D, RectangleShape2D, Shape2D,
};
use godot::prelude::*;

use super::{Body, shapes};
use crate::frame::Frame;

#[derive(Default)]
pub struct Posture {
    /// None while standing.
    height: Option<f32>,
    sources: Vec<shapes::BodyShape>,
    /// Kept alive for as long as the server uses them.
    short_shapes: Vec<Gd<Shape2D>>,
}

impl Posture {
    pub fn height(&self) -> Option<f32> {
        self.height
    }

    pub fn set_height(&mut self, body: &Body, frame: Frame, height: Option<f32>) {
        let same_height = std::mem::replace(&mut self.height, height) == height;
        if same_height && height.is_none() {
            return;
        }
        // Moving or changing a shape's node puts its full size or place back in the server.
        let sources = shapes::of(body);
        if same_height && sources == self.sources {
            return;
        }
        let bounds = shapes::bounds(body, frame);
        let ratio = height.map(|height| height / bounds.size.y).filter(|&ratio| ratio < 1.0);
        let basis = Transform2D { origin: Vector2::ZERO, ..body.get_global_transform() };
        let mut server = PhysicsServer2D::singleton();
        let mut in_use = Vec::new();
        for shapes::BodyShape { mut shape, index, mut transform, .. } in sources.iter().cloned() {
            if let Some(ratio) = ratio {
                let placed = basis * transform;
                let upright = placed.b.normalized_or_zero().dot(frame.up).abs() > 0.7;
                shape = shortened(
                    shape,
                    if upright { Vector2::new(1.0, ratio) } else { Vector2::new(ratio, 1.0) },
                );
                let sink = (placed.origin.dot(frame.up) - bounds.feet.y) * (1.0 - ratio);
                transform.origin -= basis.affine_inverse() * (frame.up * sink);
                in_use.push(shape.clone());
            }
            server.body_set_shape(body.get_rid(), index, shape.get_rid());
            server.body_set_shape_transform(body.get_rid(), index, transform);
        }
        self.short_shapes = in_use;
        self.sources = sources;
    }
}

fn shortened(shape: Gd<Shape2D>, scale: Vector2) -> Gd<Shape2D> {
    let size = shape.get_rect().size * scale;
    match_class! { shape.clone(),
        _ @ RectangleShape2D => {
            let mut short = RectangleShape2D::new_gd();
            short.set_size(size);
            short.upcast()
        },
        _ @ CapsuleShape2D => round(size),
        _ @ CircleShape2D => round(Vector2::splat(size.x.min(size.y))),
        polygon @ ConvexPolygonShape2D => {
            let mut short = ConvexPolygonShape2D::new_gd();
            short.set_points(&polygon.get_points().as_slice().iter().map(|&point| point * scale).collect());
            short.upcast()
        },
        _ => shape,
    }
}

fn round(size: Vector2) -> Gd<Shape2D> {
    let mut capsule = CapsuleShape2D::new_gd();
    capsule.set_radius(size.x.min(size.y) / 2.0);
    capsule.set_height(size.y);
    capsule.upcast()
}
