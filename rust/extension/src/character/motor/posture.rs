//! Shrinking the collider for a crouch.
//!
//! The short shapes are swapped in at the physics server. The scene's nodes and resources stay as
//! they are, and areas do not see the body leave and enter again.

use godot::classes::physics_server_2d::ShapeType;
use godot::classes::{
    CapsuleShape2D, CircleShape2D, ConvexPolygonShape2D, RectangleShape2D, SeparationRayShape2D,
    Shape2D,
};
use godot::prelude::*;
use rust_platformer_core::{StandingBox, Vec2};

use crate::physics::body::Body;
use crate::support::frame::Frame;
use crate::support::threads::{physics_server, wait_for_physics};
use crate::world::shapes::{self, BodyShape, Bounds};

/// A game that shrinks the shapes for a crouch gets this many ticks to grow them back.
const PATIENCE: u8 = 30;

#[derive(Default)]
pub struct Posture {
    crouch: Option<Crouch>,
    /// For how many more ticks the feet are kept in place for such a game.
    ticks_left: u8,
    has_ray: bool,
}

struct Crouch {
    height: f32,
    /// The box of the standing body. A game may shrink the shapes too, and that must not move the
    /// feet or pass for headroom.
    standing: Bounds,
    shrinkage: Vec2,
    sources: Vec<BodyShape>,
    /// What the server is to have in place of each source. This keeps the shapes alive.
    short: Vec<BodyShape>,
}

impl Posture {
    /// The standing body's box, and how much narrower and lower it is now.
    pub fn crouch(&self) -> Option<(Bounds, Vec2)> {
        self.crouch.as_ref().map(|crouch| (crouch.standing, crouch.shrinkage))
    }

    pub fn has_ray(&self) -> bool {
        self.has_ray
    }

    /// What a snapshot needs, which is nothing unless the game has shrunk the shapes.
    #[inline]
    pub fn record(&self, body: &Body, frame: Frame) -> Option<StandingBox> {
        let standing = self.crouch.as_ref()?.standing;
        let Bounds { feet, size } = standing;
        is_shorter(shapes::bounds(body, frame), standing).then_some(StandingBox {
            feet,
            size,
            ticks_left: self.ticks_left,
        })
    }

    pub fn restore(&mut self, body: &Body, frame: Frame, record: StandingBox) {
        let standing = Bounds { feet: record.feet, size: record.size };
        let crouch = Crouch::new(body, frame, standing.size.y, shapes::of(body), Some(standing));
        // The old shapes must outlive their use by the server.
        give_to_server(body, &crouch.short);
        (self.crouch, self.ticks_left) = (Some(crouch), record.ticks_left.min(PATIENCE));
    }

    pub fn count_tick(&mut self) {
        self.ticks_left = self.ticks_left.saturating_sub(1);
    }

    pub fn look_at_foot(&mut self, body: &Body) {
        let (server, rid) = (physics_server(), body.get_rid());
        let count = server.body_get_shape_count(rid);
        let is_ray = |index| {
            server.shape_get_type(server.body_get_shape(rid, index)) == ShapeType::SEPARATION_RAY
        };
        self.has_ray = (0..count).any(is_ray);
    }

    #[inline]
    pub fn set_height(&mut self, body: &Body, frame: Frame, height: Option<f32>) {
        if let Some(height) = height {
            self.ticks_left = PATIENCE;
            self.shorten(body, frame, height);
        } else if let Some(standing) = self.crouch.as_ref().map(|crouch| crouch.standing) {
            self.rise(body, frame, standing);
        }
    }

    fn rise(&mut self, body: &Body, frame: Frame, standing: Bounds) {
        let now = shapes::bounds(body, frame);
        if self.ticks_left > 0 && is_shorter(now, standing) {
            self.shorten(body, frame, now.size.y);
        } else {
            give_to_server(body, &shapes::of(body));
            self.crouch = None;
        }
    }

    fn shorten(&mut self, body: &Body, frame: Frame, height: f32) {
        let sources = shapes::of(body);
        // Its shapes must outlive their use by the server.
        let mut old = self.crouch.take();
        let crouch = (old.take_if(|old| old.height == height && old.sources == sources))
            .unwrap_or_else(|| {
                Crouch::new(body, frame, height, sources, old.as_ref().map(|old| old.standing))
            });
        // On every tick, since much that a game does puts a shape's own size or place back.
        give_to_server(body, &crouch.short);
        self.crouch = Some(crouch);
    }
}

impl Crouch {
    fn new(
        body: &Body,
        frame: Frame,
        height: f32,
        sources: Vec<BodyShape>,
        standing: Option<Bounds>,
    ) -> Self {
        let now = shapes::bounds_of(&sources, body, frame);
        let standing = standing.filter(|&standing| is_shorter(now, standing)).unwrap_or(now);
        let ratio = (height / now.size.y).min(1.0);
        let basis = Transform2D { origin: Vector2::ZERO, ..body.get_global_transform() };
        let shorten = |source: &BodyShape| {
            let placed = basis * source.transform;
            let upright = placed.b.normalized_or_zero().dot(frame.up).abs() > 0.7;
            let scale = if upright { Vector2::new(1.0, ratio) } else { Vector2::new(ratio, 1.0) };
            let sink = (placed.origin.dot(frame.up) - now.feet.y) * (1.0 - ratio)
                + (now.feet.y - standing.feet.y);
            let mut short = source.clone();
            short.transform.origin -= basis.affine_inverse() * (frame.up * sink);
            if ratio < 1.0 {
                short.shape = shortened(short.shape, scale);
                short.rect = shapes::rect_of(&short.shape);
            }
            short
        };
        let short: Vec<_> = sources.iter().map(shorten).collect();
        let size = shapes::bounds_of(&short, body, frame).size.with_y(height);
        Self { height, standing, shrinkage: (standing.size - size).max(Vec2::ZERO), short, sources }
    }
}

fn is_shorter(this: Bounds, that: Bounds) -> bool {
    this.size.y + 0.01 < that.size.y
}

fn give_to_server(body: &Body, shapes: &[BodyShape]) {
    let (mut server, rid) = (physics_server(), body.get_rid());
    for BodyShape { shape, index, transform, .. } in shapes {
        if server.body_get_shape(rid, *index) != shape.get_rid() {
            server.body_set_shape(rid, *index, shape.get_rid());
        }
        if server.body_get_shape_transform(rid, *index) != *transform {
            server.body_set_shape_transform(rid, *index, *transform);
        }
    }
    wait_for_physics(rid);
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
        ray @ SeparationRayShape2D => {
            let mut short = SeparationRayShape2D::new_gd();
            short.set_length(ray.get_length() * scale.y);
            short.set_slide_on_slope(ray.get_slide_on_slope());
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
