//! Floors that move, bounce, slope and let the body through.

use rust_platformer_core::*;

use crate::support::*;

fn on_belt(velocity: Vec2) -> Game {
    let mut game = Game::new(EVERY_MOVE);
    game.room.feet.x = -100.0;
    game.room.belt = Floor { velocity, given_on_leaving: velocity };
    game.play(keys(""), 0.1);
    game
}

fn impact(game: &Game) -> Option<f32> {
    game.events.iter().find_map(|event| match *event {
        Event::Landed { impact_speed } => Some(impact_speed),
        _ => None,
    })
}

/// Falls to the floor, so that `highest` is of the bounce alone.
fn land(game: &mut Game) {
    game.play_until(keys(""), |game| impact(game).is_some());
    game.highest = 0.0;
}

#[test]
fn a_jump_keeps_the_floors_speed_and_hands_it_back_on_landing() {
    for speed in [60.0, -40.0] {
        let mut game = on_belt(Vec2::X * speed);
        assert_eq!(game.state.floor_velocity().x, speed);
        game.play(keys("j"), 0.3);
        assert_eq!((game.state.velocity().x, game.state.own_velocity().x), (speed, 0.0));
        assert_eq!(game.state.floor_velocity(), Vec2::ZERO);
        game.play_until(keys("j"), |game| game.state.is_grounded());
        assert_eq!(game.state.velocity(), Vec2::ZERO);
    }
}

#[test]
fn steering_in_the_air_adds_to_the_floors_speed() {
    let mut game = on_belt(Vec2::X * 60.0);
    let start = game.play(keys("j"), 0.0).room.feet.x;
    assert_near(game.play(keys("j>"), 0.3).state.velocity().x, 360.0);
    assert_near(game.room.feet.x - start, 60.0 + 60.0 * 0.3);
}

#[test]
fn a_wall_or_a_knock_takes_the_floors_speed_away() {
    let stops: [fn(&mut Game); 3] = [
        |game| game.room.feet.x = WALL,
        |game| game.written = Some(game.state.velocity().with_x(-50.0)),
        |game| launch(&mut game.state, Vec2::new(-50.0, 300.0), Launch::Protected, &mut |_| {}),
    ];
    for stop in stops {
        let mut game = on_belt(Vec2::X * 60.0);
        stop(game.play(keys("j"), 0.1));
        game.play(keys("j"), 0.1);
        assert_eq!((game.state.velocity().x, game.state.own_velocity().x), (0.0, 0.0));
    }
}

#[test]
fn a_floor_that_is_put_somewhere_else_does_not_fling() {
    for (jolt, kept) in [(240.0, 240.0), (260.0, 100.0)] {
        let mut game = on_belt(Vec2::X * 100.0);
        game.room.belt = Floor { velocity: Vec2::X * jolt, given_on_leaving: Vec2::X * jolt };
        assert_eq!(game.play(keys(""), 0.0).play(keys("j"), 0.0).state.velocity().x, kept);
    }
}

#[test]
fn the_cut_leaves_a_lifts_throw_alone() {
    let mut game = on_belt(Vec2::Y * 100.0);
    let own = game.play(keys("j"), 0.0).state.own_velocity().y;
    assert_near(own, 400.0 - GRAVITY / 60.0);
    assert_near(game.play(keys(""), 0.0).state.velocity().y, 100.0 + own / 2.0 - GRAVITY / 60.0);
}

#[test]
fn a_coyote_jump_keeps_a_lifts_throw() {
    let mut game = on_belt(Vec2::Y * 100.0);
    game.room.feet.y = 500.0;
    game.play(keys(""), 0.05).play(keys("j"), 0.0);
    assert_eq!(game.jumps(), [JumpKind::Coyote]);
    assert_near(game.state.velocity().y, 500.0 - GRAVITY / 60.0);
}

#[test]
fn a_jump_makes_up_for_the_tick_on_which_a_lift_still_takes_it_down() {
    let first_rise = |mut game: Game| game.play(keys("j"), 0.0).room.feet.y;
    let mut sinking = on_belt(Vec2::ZERO);
    sinking.room.belt.velocity.y = -120.0;
    sinking.play(keys(""), 0.0);
    assert_near(first_rise(sinking) - first_rise(on_belt(Vec2::ZERO)), 2.0);
}

#[test]
fn an_impact_is_measured_against_the_floor() {
    let mut game = in_the_air(game_with(&[]), 100.0);
    game.room.belt.velocity.y = 50.0;
    assert_near(impact(game.play(keys(""), 1.0)).unwrap_or(0.0), 50.0 + 294_000f32.sqrt());
}

#[test]
fn a_bounce_returns_the_square_of_its_share_of_the_height() {
    for gravity_scale in [1.0, 2.0] {
        for game in at_each_rate(&[("gravity_scale", gravity_scale)]) {
            let mut game = in_the_air(game, 100.1);
            game.room.bounce = 0.5;
            land(&mut game);
            assert_near(game.play(keys(""), 3.0).highest, 25.0);
            assert!(game.state.is_at_rest());
        }
    }
}

#[test]
fn a_slam_is_thrown_back_too() {
    let slams: [fn(&mut Game); 2] = [
        |game| game.written = Some(Vec2::NEG_Y * 600.0),
        |game| launch(&mut game.state, Vec2::NEG_Y * 600.0, Launch::Protected, &mut |_| {}),
    ];
    for slam in slams {
        let mut game = in_the_air(game_with(&[]), 20.1);
        game.room.bounce = 1.0;
        slam(&mut game);
        assert_near(game.play(keys(""), 1.0).highest, 20.0 + 600.0 * 600.0 / (2.0 * GRAVITY));
    }
}

#[test]
fn a_jump_replaces_a_weaker_bounce_but_not_a_stronger() {
    for (fall, reached) in [(20.1, FULL_JUMP), (200.1, 200.0)] {
        let mut game = in_the_air(game_with(&[]), fall);
        game.room.bounce = 1.0;
        land(&mut game);
        assert_near(game.play(keys("j"), 0.7).highest, reached);
        assert_eq!(game.jumps().is_empty(), reached > FULL_JUMP);
    }
}

#[test]
fn a_jump_up_a_steep_slope_slows_so_that_it_clears_it() {
    for (slope, speed) in [(-2.0, 300.0), (0.5, 300.0), (2.0, 150.0)] {
        let mut game = game_with(&[("air_control", 0.0)]);
        game.play(keys(">"), 0.3).room.slope = slope;
        assert_near(game.play(keys(">j"), 0.1).state.velocity().x, speed);
    }
}

#[test]
fn each_drop_input_drops_on_its_own_keys() {
    for (choice, by_down, by_both) in [(0.0, 0, 1), (1.0, 1, 1), (2.0, 0, 0)] {
        for (held, drops) in [("v", by_down), ("vj", by_both), ("j", 0)] {
            let mut game = game_with(&[("drop_through_input", choice)]);
            game.room.one_way_floor = true;
            assert_eq!(game.play(keys(held), 0.1).count(Event::DroppedThrough), drops);
            assert_eq!(game.state.is_dropping(), drops == 1);
            assert!(!game.play(keys(""), 0.4).state.is_dropping());
        }
    }
}

#[test]
fn a_command_drops_on_the_next_tick_if_it_can() {
    let floors = [
        (Game::new(EVERY_MOVE), true),
        (in_the_air(Game::new(EVERY_MOVE), 50.0), false),
        (Game::new(EVERY_MOVE).play(keys("d"), 0.0).clone(), false),
    ];
    for (mut game, can) in floors {
        assert!(!drop_through(&mut game.state, &game.room));
        game.room.one_way_floor = true;
        assert_eq!(drop_through(&mut game.state, &game.room), can);
        assert!(!game.state.is_at_rest());
        assert_eq!(game.play(keys(""), 0.0).count(Event::DroppedThrough), usize::from(can));
    }
}

#[test]
fn a_drop_starts_as_fast_as_its_floor_falls_away() {
    let mut game = on_belt(Vec2::NEG_Y * 50.0);
    game.play(keys(">"), 0.3);
    (game.room.one_way_floor, game.room.slope) = (true, -0.5);
    assert_near(game.play(keys(">vj"), 0.0).state.velocity().y, -200.0 - 1470.0 / 60.0);
}

#[test]
fn a_ceiling_and_a_crush_are_reported_once() {
    let mut game = game_with(&[]);
    game.room.ceiling = Some(20.0);
    assert_eq!(game.play(keys("j"), 0.1).state.move_state(), MoveState::Fall);
    assert_eq!(game.play(keys("j"), 1.0).count(Event::HitCeiling), 1);
    for (crushes, reports) in [(false, 0), (true, 1), (false, 1), (true, 2)] {
        game.room.crushes = crushes;
        assert_eq!(game.play(keys(""), 0.1).count(Event::Crushed), reports);
        assert_eq!(game.state.is_crushed(), crushes);
    }
}

#[test]
fn a_bounce_gains_a_rising_floors_speed_and_a_slow_one_comes_to_rest() {
    for (fall, lift, rebound) in [(10.1, 40.0, 90.0), (10.1, 0.0, 70.0), (5.0, 0.0, 0.0)] {
        let mut game = in_the_air(game_with(&[]), fall);
        (game.room.bounce, game.room.belt.velocity.y) = (0.5, lift);
        land(&mut game);
        assert_near(game.state.velocity().y, rebound);
    }
}

#[test]
fn a_full_bounce_without_exact_arcs_comes_back_to_about_its_height() {
    let mut game = in_the_air(game_with(&[("exact_arcs", 0.0)]), 100.0);
    game.room.bounce = 1.0;
    land(&mut game);
    assert!((85.0..=100.0).contains(&game.play(keys(""), 0.6).highest));
}

#[test]
fn a_jump_clears_a_slope_that_rises_to_the_left_too() {
    let mut game = game_with(&[("air_control", 0.0), ("jump_velocity", 200.0)]);
    game.play(keys("<"), 0.3).room.slope = -1.0;
    assert_near(game.play(keys("<j"), 0.1).state.velocity().x, -150.0);
}

#[test]
fn a_fall_from_a_ceiling_starts_from_rest() {
    for mut game in at_each_rate(&[]) {
        game.room.ceiling = Some(FULL_JUMP - 0.001);
        game.play_until(keys("j"), |game| game.count(Event::HitCeiling) == 1);
        assert_near(game.play(keys("j"), 0.1).room.feet.y, FULL_JUMP - 7.35);
    }
}

#[test]
fn a_bounce_does_not_give_back_what_a_wall_slide_took() {
    let mut game = on_wall(80.0);
    game.room.bounce = 1.0;
    game.play_until(keys(">"), |game| game.room.feet.y < 20.0);
    let energy = game.room.feet.y + 80.0 * 80.0 / (2.0 * GRAVITY);
    land(&mut game);
    assert_near(game.play(keys(""), 0.5).highest, energy - 0.1);
}
