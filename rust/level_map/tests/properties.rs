//! What holds of the map of any row of platforms.

mod support;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rust_platformer_core::Vec2;
use rust_platformer_level_map::*;
use support::*;

/// Some of its gaps and rises are too large for the body.
fn level() -> impl Strategy<Value = Vec<Aabb>> {
    prop::collection::vec((20..220_u16, -110..100_i16, 24..140_u16), 1..6)
        .prop_map(|steps| platforms(&steps))
}

fn route_to(map: &Map, platform: &Aabb) -> Option<Route> {
    map.route(map.start?, on_top_of(platform), &Default::default())
}

fn reached(map: &Map, boxes: &[Aabb]) -> Vec<bool> {
    boxes.iter().map(|platform| route_to(map, platform).is_some()).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: RngSeed::Fixed(14),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_follower_arrives_wherever_there_is_a_route(boxes in level(), air_jumps in 0..2_u8) {
        let map = Game::new(&boxes, air_jumps).bake(None);
        for (platform, is_reached) in boxes.iter().zip(reached(&map, &boxes)) {
            let mut game = Game::new(&boxes, air_jumps);
            prop_assert_eq!(game.follow(&map, on_top_of(platform)), is_reached);
            let distance = game.now.pose.global_position.distance(on_top_of(platform).area.middle());
            prop_assert_eq!(distance < 1.0, is_reached);
        }
    }

    #[test]
    fn random_play_stands_nowhere_that_the_map_lacks(
        boxes in level(),
        runs in prop::collection::vec((20..120_usize, 1..30_usize), 60),
    ) {
        let map = Game::new(&boxes, 0).bake(None);
        let is_reached = reached(&map, &boxes);
        for (index, platform) in boxes.iter().enumerate().filter(|&(index, _)| is_reached[index]) {
            for &(press, hold) in &runs {
                let mut game = Game::new(&boxes, 0);
                game.now.pose.global_position = platform.low.with_y(platform.high.y + MARGIN);
                for tick in 0..200 {
                    let jump = Keys::JUMP * u16::from((press / 2..press / 2 + hold).contains(&tick));
                    game.play(Keys::new(1.0, 0.0, jump));
                    let feet = BODY.moved(game.now.pose.global_position - Vec2::Y);
                    let under = boxes.iter().position(|other| other.overlaps(feet));
                    if let Some(next) = under.filter(|&next| next != index && game.now.state.is_grounded()) {
                        prop_assert!(is_reached[next], "platform {next}, from {index}");
                        break;
                    }
                }
            }
        }
    }

    #[test]
    fn a_route_is_a_chain_from_the_start(boxes in level()) {
        let map = Game::new(&boxes, 1).bake(None);
        for route in boxes.iter().filter_map(|platform| route_to(&map, platform)) {
            let mut at = map.start.map(|(span, _)| span);
            for &id in &route.edges {
                prop_assert_eq!(at.replace(map.edge(id).to), Some(id.0));
            }
            prop_assert_eq!(at, Some(route.ending.span));
        }
    }

    #[test]
    fn another_move_loses_no_place(boxes in level()) {
        let [fewer, more] = [0, 1].map(|jumps| reached(&Game::new(&boxes, jumps).bake(None), &boxes));
        prop_assert!(fewer.iter().zip(&more).all(|(fewer, more)| fewer <= more));
    }

    #[test]
    fn a_stage_has_every_way_between_platforms_that_a_whole_map_has(boxes in level(), air_jumps in 0..2_u8) {
        let ways = |is_stage| {
            let map = Game { is_stage, ..Game::new(&boxes, air_jumps) }.bake(None);
            let from = |platform| {
                let start = map.locate(on_top_of(platform).area.middle(), Vec2::ONE, None)?;
                let route_to = |other| map.route(start, on_top_of(other), &Default::default());
                Some(boxes.iter().map(|other| route_to(other).is_some()).collect::<Vec<_>>())
            };
            boxes.iter().map(from).collect::<Vec<_>>()
        };
        prop_assert_eq!(ways(true), ways(false));
    }

    #[test]
    fn pauses_change_nothing(boxes in level(), pauses_after in 1..50_u64) {
        let paused = Game { pauses_after, ..Game::new(&boxes, 0) }.bake(None);
        prop_assert!(paused.encode() == Game::new(&boxes, 0).bake(None).encode());
    }

    #[test]
    fn a_bake_after_an_edit_agrees_with_a_fresh_one(
        mut boxes in level(),
        which: prop::sample::Index,
        lift in -60..60_i8,
    ) {
        let before = Game::new(&boxes, 0).bake(None);
        let edited = which.get_mut(&mut boxes[1..]);
        *edited = edited.moved(Vec2::Y * f32::from(lift));
        let [again, fresh] = [Some(&before), None].map(|old| Game::new(&boxes, 0).bake(old));
        prop_assert_eq!(reached(&again, &boxes), reached(&fresh, &boxes));
    }

    #[test]
    fn a_stored_map_comes_back_whole_or_not_at_all(boxes in level(), at: prop::sample::Index, flip in 1..=255_u8) {
        let map = Game::new(&boxes, 0).bake(None);
        let mut bytes = map.encode();
        let back = Map::decode(&bytes).map(|back| (back.encode(), reached(&back, &boxes)));
        prop_assert!(back.ok() == Some((bytes.clone(), reached(&map, &boxes))));
        prop_assert!(Map::decode(&bytes[..at.index(bytes.len())]).is_err());
        *at.get_mut(&mut bytes) ^= flip;
        prop_assert!(Map::decode(&bytes).is_err());
    }
}

#[test]
fn ten_times_the_level_takes_at_most_twelve_times_the_ticks_and_memory() {
    let [short, long] = [10, 100].map(|repeats| {
        let boxes = platforms(&[(60, 30, 100), (90, -30, 60)].repeat(repeats));
        let mut game = Game::new(&boxes, 1);
        let memory = allocation_counter::measure(|| {
            assert!(reached(&game.bake(None), &boxes).iter().all(|&is_reached| is_reached));
        });
        (game.ticks, memory.bytes_max)
    });
    assert!(long.0 <= 12 * short.0 && long.1 <= 12 * short.1, "{long:?} against {short:?}");
}

#[test]
fn an_edit_at_one_end_of_a_long_level_costs_a_small_part_of_a_bake() {
    let mut boxes = platforms(&[(60, 30, 100), (90, -30, 60)].repeat(30));
    let mut whole = Game::new(&boxes, 0);
    let before = whole.bake(None);
    boxes[58] = boxes[58].moved(Vec2::Y * 5.0);
    let mut part = Game::new(&boxes, 0);
    assert!(reached(&part.bake(Some(&before)), &boxes).iter().all(|&is_reached| is_reached));
    assert!(part.ticks * 4 < whole.ticks, "{} ticks against {}", part.ticks, whole.ticks);
}
