//! Collision shapes, as a scene defines them and as the physics server holds them.

use godot::classes::physics_server_2d::ShapeType;
use godot::classes::{CollisionObject2D, SeparationRayShape2D, Shape2D};
use godot::prelude::*;
use rust_platformer_core::Vec2;

use crate::support::frame::Frame;
use crate::support::threads::physics_server;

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

/// A shape in its own coordinates.
pub enum Outline {
    /// A convex polygon that is grown by a radius. A circle has one point and a capsule has two.
    Convex(Vec<Vector2>, f32),
    /// The two ends of each segment, one after the other.
    Segments(PackedVector2Array),
    /// All that is behind a line, given by its normal and its distance from the origin.
    HalfPlane(Vector2, f32),
    /// A separation ray along the y axis.
    Ray { length: f32, slides_on_slopes: bool },
}

/// It asks the server, since tiles and crouching bodies have shapes that no node lists.
pub fn outline_of(shape: Rid) -> Option<Outline> {
    let server = physics_server();
    let data = server.shape_get_data(shape);
    Some(match server.shape_get_type(shape) {
        ShapeType::RECTANGLE => {
            let half = data.try_to::<Vector2>().ok()?;
            Outline::Convex(corners(Rect2::new(-half, half * 2.0)), 0.0)
        }
        ShapeType::CIRCLE => Outline::Convex(vec![Vector2::ZERO], data.try_to().ok()?),
        ShapeType::CAPSULE => {
            // Servers differ in which of the radius and the height comes first.
            let Vector2 { x, y } = data.try_to().ok()?;
            let end = Vector2::DOWN * (x.max(y) / 2.0 - x.min(y));
            Outline::Convex(vec![-end, end], x.min(y))
        }
        ShapeType::CONVEX_POLYGON => {
            Outline::Convex(data.try_to::<PackedVector2Array>().ok()?.to_vec(), 0.0)
        }
        ShapeType::SEGMENT => {
            let Rect2 { position: start, size: end } = data.try_to().ok()?;
            Outline::Convex(vec![start, end], 0.0)
        }
        ShapeType::CONCAVE_POLYGON => Outline::Segments(data.try_to().ok()?),
        ShapeType::WORLD_BOUNDARY => {
            let line = data.try_to::<AnyArray>().ok()?;
            Outline::HalfPlane(line.get(0)?.try_to().ok()?, line.get(1)?.try_to().ok()?)
        }
        ShapeType::SEPARATION_RAY => {
            let ray = data.try_to::<VarDictionary>().ok()?;
            Outline::Ray {
                length: ray.get("length")?.try_to().ok()?,
                slides_on_slopes: ray.get_or_nil("slide_on_slope").booleanize(),
            }
        }
        _ => return None,
    })
}

pub fn corners(rect: Rect2) -> Vec<Vector2> {
    let (start, end) = (rect.position, rect.end());
    vec![start, Vector2::new(end.x, start.y), end, Vector2::new(start.x, end.y)]
}

/// A square part of a half plane: it reaches `size` each way from `middle` on the line, and behind it.
pub fn part_of_half_plane(normal: Vector2, middle: Vector2, size: f32) -> Vec<Vector2> {
    let (along, down) = (normal.orthogonal() * size, -normal * size);
    [-along, along, along + down, down - along].map(|corner| middle + corner).to_vec()
}

/// An owner stands for one CollisionShape2D or CollisionPolygon2D.
pub fn owners_of(body: &CollisionObject2D) -> impl Iterator<Item = u32> + use<> {
    body.get_shape_owners().to_vec().into_iter().map(|owner| owner as u32)
}

pub fn of(body: &CollisionObject2D) -> Vec<BodyShape> {
    let mut shapes = Vec::new();
    for owner in owners_of(body) {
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

pub fn bounds(body: &CollisionObject2D, frame: Frame) -> Bounds {
    bounds_of(&of(body), body, frame)
}

pub fn bounds_of(shapes: &[BodyShape], body: &CollisionObject2D, frame: Frame) -> Bounds {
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

/// Whether `other`, put at `place`, overlaps the object. It needs no physics space.
pub fn overlaps(object: &CollisionObject2D, other: &Gd<Shape2D>, place: Transform2D) -> bool {
    of(object).into_iter().filter(|own| own.enabled).any(|mut own| {
        own.shape.collide(object.get_global_transform() * own.transform, other, place)
    })
}

/// The numbers by which the physics server knows the object's enabled shapes.
pub fn enabled_indices(object: &CollisionObject2D) -> impl Iterator<Item = i32> {
    let indices = move |owner| {
        let ids = 0..object.shape_owner_get_shape_count(owner);
        ids.map(move |id| object.shape_owner_get_shape_index(owner, id))
    };
    owners_of(object).filter(|&owner| !object.is_shape_owner_disabled(owner)).flat_map(indices)
}
