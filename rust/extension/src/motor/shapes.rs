//! The body's collision shapes as its scene defines them.

use godot::classes::{CollisionObject2D, SeparationRayShape2D, Shape2D};
use godot::prelude::*;
use rust_platformer_core::Vec2;

use super::Body;
use crate::frame::Frame;

#[derive(Clone, PartialEq)]
pub struct BodyShape {
    pub shape: Gd<Shape2D>,
    /// In the physics server.
    pub index: i32,
    pub transform: Transform2D,
    pub enabled: bool,
    /// Round the shape itself, which a game may resize in place.
    pub rect: Rect2,
}

/// The standing body's box, in its own frame and relative to its origin.
#[derive(Clone, Copy, Default)]
pub struct Bounds {
    /// The middle of the bottom edge.
    pub feet: Vec2,
    pub size: Vec2,
}

impl Bounds {
    pub fn middle(self) -> Vec2 {
        self.feet + Vec2::Y * self.size.y / 2.0
    }
}

pub fn of(body: &CollisionObject2D) -> Vec<BodyShape> {
    let mut shapes = Vec::new();
    for owner in body.get_shape_owners().as_slice().iter().map(|&owner| owner as u32) {
        for id in 0..body.shape_owner_get_shape_count(owner) {
            shapes.extend(body.shape_owner_get_shape(owner, id).map(|shape| BodyShape {
                rect: rect_of(&shape),
                shape,
                index: body.shape_owner_get_shape_index(owner, id),
                transform: body.shape_owner_get_transform(owner),
                enabled: !body.is_shape_owner_disabled(owner),
            }));
        }
    }
    shapes
}

/// A ray's own rectangle is that of its arrow in the editor.
pub fn rect_of(shape: &Gd<Shape2D>) -> Rect2 {
    match shape.clone().try_cast::<SeparationRayShape2D>() {
        Ok(ray) => Rect2::from_components(0.0, 0.0, 0.0, ray.get_length()),
        Err(shape) => shape.get_rect(),
    }
}

pub fn bounds(body: &Body, frame: Frame) -> Bounds {
    bounds_of(&of(body), body, frame)
}

pub fn bounds_of(shapes: &[BodyShape], body: &Body, frame: Frame) -> Bounds {
    let basis = body.get_global_transform();
    let corners = shapes.iter().filter(|shape| shape.enabled).flat_map(
        |&BodyShape { rect, transform, .. }| {
            let (start, end) = (rect.position, rect.end());
            [start, end, Vector2::new(start.x, end.y), Vector2::new(end.x, start.y)]
                .map(|corner| frame.to_local(basis.basis_xform(transform * corner)))
        },
    );
    corners.map(|corner| (corner, corner)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).map_or_else(
        Bounds::default,
        |(low, high)| Bounds { feet: Vec2::new(low.x.midpoint(high.x), low.y), size: high - low },
    )
}
