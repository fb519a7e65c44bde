//! Exact distances and sweeps between convex shapes, free of any engine.
//!
//! A physics engine works out a normal from two points that nearly coincide, so it is a degree or
//! more off. Here a normal comes from the edge itself. Only square roots are used, so every
//! platform gets the same bits.

#![forbid(unsafe_code)]

use glam::Vec2;

/// A corner that is this close to the line between its neighbours, in pixels, is dropped.
const STRAIGHT: f32 = 0.01;
/// A sweep has arrived when it is this close to the depth that it looks for, in pixels.
const ARRIVED: f32 = 0.002;
/// A sweep that closes on a shape at less than this share of its speed runs along it.
const PARALLEL: f32 = 1e-4;
/// A sweep ends on a flat side in two steps, and on a round one in a few more.
const MOST_STEPS: usize = 16;

/// A convex polygon, grown by a radius. A circle has one corner and a capsule has two.
#[derive(Clone, Debug)]
pub struct Convex {
    edges: Vec<Edge>,
    radius: f32,
}

#[derive(Clone, Copy, Debug)]
struct Edge {
    start: Vec2,
    direction: Vec2,
    length: f32,
}

/// The surface that is nearest to a point.
#[derive(Clone, Copy, Debug)]
pub struct Nearest {
    /// It is negative for a point inside the shape.
    pub gap: f32,
    /// It points out of the shape.
    pub normal: Vec2,
}

/// The part of a shape that reaches furthest in some direction: a side, or a single point.
#[derive(Clone, Copy, Debug)]
pub struct Face {
    /// How far it is in that direction.
    pub height: f32,
    /// Where it starts and ends, measured along the direction's `perp()`.
    pub low: f32,
    pub high: f32,
}

impl Convex {
    /// The smallest convex shape round `points`, or None when there are none.
    pub fn around(points: impl IntoIterator<Item = Vec2>, radius: f32) -> Option<Self> {
        let corners = hull(points.into_iter().filter(|point| point.is_finite()).collect());
        let edge = |(&start, &end): (&Vec2, &Vec2)| {
            let (direction, length) = (end - start).normalize_and_length();
            Edge { start, direction, length }
        };
        let edges: Vec<_> = corners.iter().zip(corners.iter().cycle().skip(1)).map(edge).collect();
        (!edges.is_empty()).then_some(Self { edges, radius })
    }

    /// Every offset at which `body` would overlap this shape. A question about the body and this
    /// shape then becomes one about a point and the result.
    pub fn blocking(&self, body: &Self) -> Option<Self> {
        let offsets = self.corners().flat_map(|own| body.corners().map(move |other| own - other));
        Self::around(offsets, self.radius + body.radius)
    }

    /// A point inside it.
    pub fn middle(&self) -> Vec2 {
        self.corners().sum::<Vec2>() / self.edges.len() as f32
    }

    pub fn nearest(&self, point: Vec2) -> Nearest {
        let mut inside = Nearest { gap: f32::NEG_INFINITY, normal: Vec2::Y };
        let mut outside = Nearest { gap: f32::INFINITY, normal: Vec2::Y };
        for edge in &self.edges {
            let (normal, offset) = (-edge.direction.perp(), point - edge.start);
            let (height, along) = (offset.dot(normal), offset.dot(edge.direction));
            if height > inside.gap {
                inside = Nearest { gap: height, normal };
            }
            let beyond = along - along.clamp(0.0, edge.length);
            let found = if beyond != 0.0 || edge.length == 0.0 {
                let (normal, gap) =
                    (normal * height + edge.direction * beyond).normalize_and_length();
                Nearest { gap, normal }
            } else if height >= 0.0 {
                Nearest { gap: height, normal }
            } else {
                continue;
            };
            if found.gap < outside.gap {
                outside = found;
            }
        }
        let found = if self.edges.len() > 2 && inside.gap <= 0.0 { inside } else { outside };
        Nearest { gap: found.gap - self.radius, ..found }
    }

    /// How far a point can go from `from` before it is `depth` inside the shape, and the surface
    /// that it went in by. None when that is further than `reach`.
    pub fn sweep(
        &self,
        from: Vec2,
        direction: Vec2,
        reach: f32,
        depth: f32,
    ) -> Option<(f32, Vec2)> {
        let mut distance = 0.0;
        // The shape lies wholly behind its nearest surface, so no step can go past it.
        for _ in 0..MOST_STEPS {
            let Nearest { gap, normal } = self.nearest(from + direction * distance);
            let closing = -normal.dot(direction);
            if closing < PARALLEL {
                return None;
            }
            if gap + depth < ARRIVED {
                return Some((distance, normal));
            }
            distance += (gap + depth) / closing;
            if distance > reach {
                return None;
            }
        }
        None
    }

    /// The corners within `tolerance` of the furthest count as part of the face.
    pub fn face(&self, direction: Vec2, tolerance: f32) -> Face {
        let height = self.corners().map(|corner| corner.dot(direction)).fold(f32::MIN, f32::max);
        let (low, high) = (self.corners())
            .filter(|corner| corner.dot(direction) >= height - tolerance)
            .map(|corner| corner.dot(direction.perp()))
            .fold((f32::MAX, f32::MIN), |(low, high), at| (low.min(at), high.max(at)));
        Face { height: height + self.radius, low, high }
    }

    fn corners(&self) -> impl Iterator<Item = Vec2> + Clone {
        self.edges.iter().map(|edge| edge.start)
    }
}

impl Face {
    /// The point of the face that is nearest to `along`. `direction` is the one that it was found in.
    pub fn point_near(self, along: f32, direction: Vec2) -> Vec2 {
        direction * self.height + direction.perp() * along.clamp(self.low, self.high)
    }
}

/// The corners of the convex hull, anticlockwise, by the monotone chain.
fn hull(mut points: Vec<Vec2>) -> Vec<Vec2> {
    points.sort_unstable_by(|a, b| (a.x + 0.0).total_cmp(&(b.x + 0.0)).then(a.y.total_cmp(&b.y)));
    points.dedup();
    if points.len() < 3 {
        return points;
    }
    let mut corners: Vec<Vec2> = Vec::with_capacity(points.len() + 1);
    for _lower_then_upper in 0..2 {
        let first = corners.len();
        for &point in &points {
            while matches!(corners[first..], [.., a, b] if (b - a).perp_dot(point - b) <= 0.0) {
                corners.pop();
            }
            corners.push(point);
        }
        corners.pop();
        points.reverse();
    }
    drop_straight_corners(corners)
}

/// Rounding splits a straight side in two, and leaves tiny sides that point anywhere.
fn drop_straight_corners(mut corners: Vec<Vec2>) -> Vec<Vec2> {
    let mut index = 0;
    while index < corners.len() && corners.len() > 2 {
        let count = corners.len();
        let (before, after) = (corners[(index + count - 1) % count], corners[(index + 1) % count]);
        let (chord, offset) = (after - before, corners[index] - before);
        let on_chord = chord * (offset.dot(chord) / chord.length_squared()).clamp(0.0, 1.0);
        if offset.distance_squared(on_chord) < STRAIGHT * STRAIGHT {
            corners.remove(index);
        } else {
            index += 1;
        }
    }
    corners
}
