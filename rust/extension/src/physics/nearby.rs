//! Reads the body's shapes, and those round it, from the physics server.
//!
//! A sweep of the engine tells of one contact only, with a normal that is a degree or more off. With
//! the shapes in hand, `contacts.rs` can tell of all of them exactly.

use std::cell::{Cell, OnceCell};

use godot::classes::physics_server_2d::{BodyMode, BodyState};
use godot::classes::{CharacterBody2D, CollisionObject2D, PhysicsDirectSpaceState2D, TileMapLayer};
use godot::prelude::*;
use rust_platformer_core::Vec2;
use rust_platformer_geometry::Convex;

use super::body::Body;
use super::sweep::{Hit, Kit, Sweeper, finite};
use crate::support::frame::Frame;
use crate::support::threads::{physics_server, wait_for_physics};
use crate::world::index::LevelIndex;
use crate::world::lift::RustPlatformerLift;
use crate::world::shapes::{self, Bounds, Outline};
use crate::world::surface::Collider;
use crate::world::tiles;

/// The most shapes that are read at once.
const MOST_SHAPES: i32 = 256;
/// A shape that ends within this many pixels of the lowest one is a foot too.
const FOOT_HEIGHT: f32 = 0.5;

/// All vectors are in the character's frame, and are measured from `origin`.
pub struct Nearby<'a> {
    pub origin: Vector2,
    /// The box of the body as the server has it, which is lower in a crouch.
    pub bounds: Bounds,
    pub parts: Vec<Part>,
    pub pieces: Vec<Piece>,
    /// The least and the greatest offset of the body for which all that it could touch was read.
    pub covered: [Vec2; 2],
    pub margin: f32,
    pub floor_limit: f32,
    body: Body,
    frame: Frame,
    kit: &'a Kit,
}

/// One of the body's own shapes.
pub struct Part {
    /// For a separation ray, this is its tip.
    pub outline: Convex,
    pub ray_length: Option<f32>,
    /// Only a foot can stand on a one-way platform.
    pub is_foot: bool,
}

/// One convex piece of the level.
pub struct Piece {
    pub source: Source,
    pub outline: Convex,
    /// For each part of the body, the offsets at which that would overlap this.
    pub blocking: Vec<Convex>,
    /// The side on which a one-way piece is solid.
    pub one_way: Option<Vec2>,
    /// The body goes through it for now.
    pub is_passed: Cell<bool>,
    /// The top right corner of its box, by which the pieces are sorted.
    corner: [f32; 2],
    /// Whether the engine collides with it, which a collision exception can prevent.
    collides: OnceCell<bool>,
}

/// The physics body, and the shape of it, that a piece comes from.
#[derive(Clone, Copy)]
pub struct Source {
    pub rid: Rid,
    pub shape: i32,
    pub collider: Collider,
    pub pose: Transform2D,
    pub is_character: bool,
    pub can_move: bool,
    /// It is a character or a lift, whose velocity is that of its last tick, after a rewind too.
    pub moves_by_ticks: bool,
    /// It is static, and something moves it all the same. `velocity` then has what was measured.
    pub is_moved: bool,
    pub velocity: Vector2,
    pub spin: f32,
}

impl Source {
    fn read(found: &VarDictionary, index: &LevelIndex, body: &Body) -> Option<Self> {
        let (server, rid) = (physics_server(), found.get("rid")?.try_to().ok()?);
        let collider = Collider(found.get("collider_id")?.try_to::<i64>().ok()? as u64);
        let can_move = server.body_get_mode(rid) != BodyMode::STATIC;
        let state = |state| server.body_get_state(rid, state);
        let spin = state(BodyState::ANGULAR_VELOCITY).try_to::<f32>().ok();
        let pose = state(BodyState::TRANSFORM).try_to::<Transform2D>().ok()?;
        let node = || collider.get().filter(|_| !can_move);
        let measured =
            index.measured_velocity(node, body.get_global_position(), &body.clone().upcast());
        let by_engine = finite(state(BodyState::LINEAR_VELOCITY).try_to().ok()?);
        let is_character = can_move && collider.get::<CharacterBody2D>().is_some();
        let is_lift = || index.is_private || collider.get::<RustPlatformerLift>().is_some();
        Some(Self {
            rid,
            shape: found.get("shape")?.try_to().ok()?,
            collider,
            pose,
            is_character,
            moves_by_ticks: is_character || (can_move && is_lift()),
            can_move,
            is_moved: measured.is_some(),
            velocity: by_engine + measured.unwrap_or_default(),
            spin: spin.filter(|spin| spin.is_finite()).unwrap_or(0.0),
        })
    }

    pub fn velocity_at(&self, point: Vector2) -> Vector2 {
        self.velocity - (point - self.pose.origin).orthogonal() * self.spin
    }
}

impl<'a> Nearby<'a> {
    /// Finds what the body could meet within `reach` of the way from `origin` by `motion`. It finds
    /// nothing in the rare case that a threaded server cannot be asked yet.
    pub fn gather(
        body: &Body,
        frame: Frame,
        kit: &'a Kit,
        origin: Vector2,
        motion: Vec2,
        reach: f32,
    ) -> Self {
        let (parts, bounds) = read_parts(body, frame);
        let mut nearby = Self {
            origin,
            bounds,
            parts,
            pieces: Vec::new(),
            covered: [motion.min(Vec2::ZERO) - reach, motion.max(Vec2::ZERO) + reach],
            margin: body.get_safe_margin(),
            floor_limit: Sweeper { body, frame, kit }.floor_limit(),
            body: body.clone(),
            frame,
            kit,
        };
        let (middle, size) =
            (bounds.middle() + motion / 2.0, bounds.size + motion.abs() + 2.0 * reach);
        let read = |found| Source::read(&found, &kit.index, body);
        for source in nearby.shapes_in(middle, size).iter_shared().filter_map(read) {
            nearby.add(source, middle, size / 2.0);
        }
        // The server's order changes from frame to frame, and a rewind must not depend on it.
        nearby
            .pieces
            .sort_by(|a, b| a.corner.partial_cmp(&b.corner).unwrap_or(std::cmp::Ordering::Equal));
        nearby
    }

    pub fn sweeper(&self) -> Sweeper<'_> {
        Sweeper { body: &self.body, frame: self.frame, kit: self.kit }
    }

    pub fn to_global(&self, offset: Vec2) -> Vector2 {
        self.origin + self.frame.to_world(offset)
    }

    pub fn has_ray(&self) -> bool {
        self.parts.iter().any(|part| part.ray_length.is_some())
    }

    /// Where the body is now.
    pub fn here(&self) -> Vec2 {
        self.frame.to_local(self.body.get_global_position() - self.origin)
    }

    pub fn can_move(&self, rid: Rid) -> bool {
        self.pieces.iter().any(|piece| piece.source.rid == rid && piece.source.can_move)
    }

    /// Gives a hit of a static body that is being moved the velocity which the engine does not know.
    pub fn with_velocity(&self, hit: Hit) -> Hit {
        let mut sources = self.pieces.iter().map(|piece| piece.source);
        let moved = sources.find(|source| source.rid == hit.rid && source.is_moved);
        Hit { velocity: moved.map_or(hit.velocity, |it| self.frame.to_local(it.velocity)), ..hit }
    }

    /// Tells that the engine has just collided with the body `rid`, which spares asking it.
    pub fn trust(&self, rid: Rid) {
        for piece in self.pieces.iter().filter(|piece| piece.source.rid == rid) {
            _ = piece.collides.set(true);
        }
    }

    /// The server has no way to read collision exceptions, so this tries a sweep. `side` is one on
    /// which the piece is solid.
    pub fn collides_with(&self, piece: &Piece, side: Vec2) -> bool {
        let Piece { source: Source { rid, .. }, blocking, one_way, .. } = piece;
        // The engine can miss the side of a segment, but not one that is in the middle of the body.
        let is_met_inside =
            |shape: &Convex| self.sweeper().meets(*rid, self.to_global(shape.middle()), Vec2::ZERO);
        let ask = || {
            self.is_stopped_by(*rid, blocking, one_way.unwrap_or(side))
                || (one_way.is_none() && blocking.iter().any(is_met_inside))
        };
        *piece.collides.get_or_init(ask)
    }

    /// Whether the engine stops the body as it comes from `side` at a piece of the body `rid`.
    fn is_stopped_by(&self, rid: Rid, blocking: &[Convex], side: Vec2) -> bool {
        let faces = blocking.iter().map(|shape| shape.face(side, 0.05));
        let Some(face) = faces.max_by(|a, b| a.height.total_cmp(&b.height)) else {
            return false;
        };
        let inset = ((face.high - face.low) / 2.0).min(self.bounds.size.min_element());
        let along = 0.0_f32.max(face.low + inset).min(face.high - inset);
        let meets = |gap: f32, way| {
            self.sweeper().meets(
                rid,
                self.to_global(face.point_near(along, side) + side * gap),
                way,
            )
        };
        // A sweep misses turned segments, though the engine does push a body out of them.
        meets(0.5, -side) || meets(-0.4, Vec2::ZERO)
    }

    fn shapes_in(&self, middle: Vec2, size: Vec2) -> Array<VarDictionary> {
        let (mut query, frame) = (self.kit.box_query.clone(), self.frame);
        query.set_collision_mask(self.body.get_collision_mask());
        query.set_transform(Transform2D::from_cols(
            frame.right() * size.x,
            frame.up * -size.y,
            self.to_global(middle),
        ));
        wait_for_physics(self.body.get_rid());
        let find = |mut space: Gd<PhysicsDirectSpaceState2D>| {
            space.intersect_shape_ex(&query).max_results(MOST_SHAPES).done()
        };
        self.kit.index.space().map(find).unwrap_or_default()
    }

    fn add(&mut self, source: Source, middle: Vec2, half: Vec2) {
        let (mut server, Source { rid, shape: index, .. }) = (physics_server(), source);
        let (shape, in_body) =
            (server.body_get_shape(rid, index), server.body_get_shape_transform(rid, index));
        if source.can_move && source.spin != 0.0 {
            // The engine's box round a turning body is a tick old, so its sweeps miss the end that
            // has swung out of it. Setting a shape's place to what it is has the box made anew.
            server.body_set_shape_transform(rid, index, in_body);
            wait_for_physics(rid);
        }
        let place = Placement::new(source.pose, in_body, self.origin, self.frame);
        let is_near = |ends: &[Vec2; 2]| {
            ends[0].min(ends[1]).cmple(middle + half).all()
                && ends[0].max(ends[1]).cmpge(middle - half).all()
        };
        let outlines: Vec<_> = match shapes::outline_of(shape) {
            Some(Outline::Convex(points, radius)) => Vec::from_iter(place.convex(&points, radius)),
            Some(Outline::Segments(ends)) => (ends.as_slice().chunks_exact(2))
                .map(|ends| [ends[0], ends[1]].map(|end| place.point(end)))
                .filter(is_near)
                .filter_map(|ends| Convex::around(ends, 0.0))
                .collect(),
            Some(Outline::HalfPlane(normal, distance)) => {
                let Some(pose) =
                    Some(source.pose * in_body).filter(|it| it.determinant().is_normal())
                else {
                    return;
                };
                let near = pose.affine_inverse() * self.to_global(middle);
                let foot = near - normal * (near.dot(normal) - distance);
                let size = 4.0 * half.length() + (near - foot).length() * 2.0;
                Vec::from_iter(place.convex(&shapes::part_of_half_plane(normal, foot, size), 0.0))
            }
            Some(Outline::Ray { .. }) | None => Vec::new(),
        };
        let top = -place.direction(Vector2::DOWN);
        let mut is_one_way = None;
        for outline in outlines {
            let blocking: Vec<_> =
                self.parts.iter().filter_map(|part| outline.blocking(&part.outline)).collect();
            let ask = || {
                self.is_one_way(source, &outline)
                    .unwrap_or_else(|| !self.is_stopped_by(rid, &blocking, -top))
            };
            let one_way = is_one_way.get_or_insert_with(ask).then_some(top);
            let (is_passed, collides) = (Cell::new(false), OnceCell::new());
            let corner = [Vec2::X, Vec2::Y].map(|way| outline.face(way, 0.0).height);
            self.pieces.push(Piece {
                source,
                outline,
                blocking,
                one_way,
                is_passed,
                corner,
                collides,
            });
        }
    }

    /// The server cannot say, so this asks the node or the tile. None where neither can say either.
    fn is_one_way(&self, source: Source, outline: &Convex) -> Option<bool> {
        if let Some(node) =
            source.collider.get::<CollisionObject2D>().filter(|it| it.get_rid() == source.rid)
        {
            return Some(
                node.is_shape_owner_one_way_collision_enabled(node.shape_find_owner(source.shape)),
            );
        }
        let layer = source.collider.get::<TileMapLayer>()?;
        tiles::is_one_way_at(
            &layer,
            self.kit.index.overhangs.of(&layer),
            self.to_global(outline.middle()),
        )
    }
}

fn read_parts(body: &Body, frame: Frame) -> (Vec<Part>, Bounds) {
    let (server, rid, pose) = (physics_server(), body.get_rid(), body.get_global_transform());
    let read = |index: i32| {
        let place =
            Placement::new(pose, server.body_get_shape_transform(rid, index), pose.origin, frame);
        let (outline, ray_length) = match shapes::outline_of(server.body_get_shape(rid, index))? {
            Outline::Convex(points, radius) => (place.convex(&points, radius)?, None),
            Outline::Ray { length, slides_on_slopes } => {
                let ends = [Vector2::DOWN * length, Vector2::ZERO];
                let [tip, root] = ends.map(|end| place.point(end));
                let is_leg = !slides_on_slopes && (root - tip).normalize_or_zero().y > 0.9;
                match is_leg {
                    true => (place.convex(&ends[..1], 0.0)?, Some(root.y - tip.y)),
                    false => (place.convex(&ends, 0.0)?, None),
                }
            }
            Outline::Segments(ends) => (place.convex(ends.as_slice(), 0.0)?, None),
            Outline::HalfPlane(..) => return None,
        };
        Some(Part { outline, ray_length, is_foot: false })
    };
    let mut parts: Vec<_> = shapes::enabled_indices(body).filter_map(read).collect();
    let reach =
        |way: Vec2| parts.iter().map(|part| part.outline.face(way, 0.0).height).reduce(f32::max);
    let [right, top, left, bottom] =
        [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|way| reach(way).unwrap_or(0.0));
    for part in &mut parts {
        part.is_foot = part.outline.face(Vec2::NEG_Y, 0.0).height > bottom - FOOT_HEIGHT;
    }
    let feet = Vec2::new((right - left) / 2.0, -bottom);
    (parts, Bounds { feet, size: Vec2::new(right + left, top + bottom) })
}

/// Takes a shape's points to the character's frame. It works in doubles, since far from the world's
/// origin a float is too coarse to tell a touch from a gap.
struct Placement {
    columns: [[f64; 2]; 3],
    frame: Frame,
}

impl Placement {
    fn new(pose: Transform2D, in_body: Transform2D, origin: Vector2, frame: Frame) -> Self {
        let turn = |v: Vector2, axis: usize| {
            let [a, b] = [pose.a, pose.b].map(|column| f64::from(column.to_array()[axis]));
            a * f64::from(v.x) + b * f64::from(v.y)
        };
        let shift = |axis: usize| {
            f64::from(pose.origin.to_array()[axis]) - f64::from(origin.to_array()[axis])
        };
        let [a, b] = [in_body.a, in_body.b].map(|column| [0, 1].map(|axis| turn(column, axis)));
        Self { columns: [a, b, [0, 1].map(|axis| turn(in_body.origin, axis) + shift(axis))], frame }
    }

    fn apply(&self, weights: [f32; 3]) -> Vec2 {
        let along = |axis: usize| {
            (0..3).map(|at| self.columns[at][axis] * f64::from(weights[at])).sum::<f64>()
        };
        self.frame.to_local(Vector2::new(along(0) as f32, along(1) as f32))
    }

    fn point(&self, point: Vector2) -> Vec2 {
        self.apply([point.x, point.y, 1.0])
    }

    fn direction(&self, way: Vector2) -> Vec2 {
        self.apply([way.x, way.y, 0.0]).normalize_or_zero()
    }

    fn convex(&self, points: &[Vector2], radius: f32) -> Option<Convex> {
        let [wide, tall] = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0]].map(|axis| self.apply(axis).length());
        if radius == 0.0 || (wide - tall).abs() < 0.001 * wide {
            return Convex::around(points.iter().map(|&point| self.point(point)), radius * wide);
        }
        // A round shape that is scaled unevenly is taken as a polygon, with a corner every 15°.
        let turn = |&arm: &Vec2| Some(arm.rotate(Vec2::new(0.965_925_8, 0.258_819_04)));
        let ring = std::iter::successors(Some(Vec2::X * radius), turn).take(24);
        let rim = ring
            .flat_map(|arm| points.iter().map(move |&point| point + Vector2::new(arm.x, arm.y)));
        Convex::around(rim.map(|point| self.point(point)), 0.0)
    }
}
