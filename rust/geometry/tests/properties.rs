//! The answers are compared with a search over directions, which needs no hull and no edges.

use glam::Vec2;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rust_platformer_geometry::Convex;

type Shape = (Vec<Vec2>, f32);

fn point() -> impl Strategy<Value = Vec2> {
    // Whole numbers make the corners that coincide or line up, as those of tiles do.
    let number = || prop_oneof![-20.0f32..20.0, (-2..3).prop_map(|tiles| tiles as f32 * 8.0)];
    (number(), number()).prop_map(Vec2::from)
}

fn shape() -> impl Strategy<Value = Shape> {
    (prop::collection::vec(point(), 1..7), prop_oneof![Just(0.0), 0.5f32..10.0])
}

/// The room between the two shapes along `direction`, with the body moved to `offset`.
fn room_along(level: &Shape, body: &Shape, offset: Vec2, direction: Vec2) -> f32 {
    let reach = |(points, radius): &Shape, way: Vec2| {
        points.iter().map(|point| point.dot(way)).fold(f32::MIN, f32::max) + radius
    };
    offset.dot(direction) - reach(body, -direction) - reach(level, direction)
}

fn searched_gap(level: &Shape, body: &Shape, offset: Vec2) -> f32 {
    let directions = (0..6283).map(|step| Vec2::from_angle(step as f32 / 1000.0));
    directions.map(|way| room_along(level, body, offset, way)).fold(f32::MIN, f32::max)
}

fn blocking(level: &Shape, body: &Shape) -> Convex {
    let convex = |(points, radius): &Shape| Convex::around(points.clone(), *radius);
    let both = convex(level).zip(convex(body));
    both.and_then(|(level, body)| level.blocking(&body)).expect("both shapes have a point")
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(18),
        failure_persistence: None,
        ..ProptestConfig::with_cases(500)
    })]

    #[test]
    fn the_gap_and_its_normal_are_exact(level in shape(), body in shape(), offset in point()) {
        let found = blocking(&level, &body).nearest(offset * 2.0);
        prop_assert!((found.gap - searched_gap(&level, &body, offset * 2.0)).abs() < 0.07);
        let room = room_along(&level, &body, offset * 2.0, found.normal);
        prop_assert!(found.gap.abs() < 0.02 || (found.gap - room).abs() < 0.07);
    }

    #[test]
    fn a_sweep_stops_at_the_first_overlap(level in shape(), body in shape(), aim in point()) {
        let from = Vec2::new(-70.0, 45.0);
        let (direction, shape) = ((aim - from).normalize(), blocking(&level, &body));
        let hit = shape.sweep(from, direction, 200.0, 0.2).map(|(distance, _)| distance);
        let gap_at = |distance: f32| shape.nearest(from + direction * distance).gap;
        let free = (0..2000).map(|step| step as f32 / 10.0);
        prop_assert!(free.take_while(|&at| at < hit.unwrap_or(200.0)).all(|at| gap_at(at) > -0.25));
        prop_assert!(hit.is_none_or(|distance| (gap_at(distance) + 0.2).abs() < 0.01));
    }
}
