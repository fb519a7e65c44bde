//! Ladders, ledges and walls.

use rust_platformer_core::*;

use crate::support::*;

/// Where the feet are while the hands are on the ledge.
const HANGING: f32 = WALL_TOP - SIZE.y * 0.9;

fn on_ladder() -> Game {
    Game::new(EVERY_MOVE).play(keys("^"), 0.25).clone()
}

#[track_caller]
fn assert_within(actual: f32, expected: f32, slack: f32) {
    assert!((actual - expected).abs() <= slack, "{actual} is not within {slack} of {expected}");
}

#[test]
fn a_ladder_is_climbed_at_its_speed_and_left_at_the_floor_or_the_side() {
    let mut game = on_ladder();
    assert_near(game.play(keys(""), 0.2).room.feet.y, 30.0);
    assert_eq!(game.clone().play(keys("v"), 0.3).state.move_state(), MoveState::Crouch);
    assert_near(game.play(keys("^<"), 0.0).state.velocity().length(), 120.0);
    assert_eq!(game.state.facing(), Side::Left);
    assert_eq!(game.play(keys("<"), 0.1).state.move_state(), MoveState::Fall);
}

#[test]
fn a_ladder_draws_the_body_to_its_middle_unless_steered() {
    for side in [-1.0, 1.0] {
        let mut game = Game::new(EVERY_MOVE);
        game.room.feet.x = 6.0 * side;
        assert_near(game.play(keys("^"), 0.0).room.feet.x, 4.0 * side);
        assert_within(game.clone().play(keys("^"), 0.2).room.feet.x, 0.0, 0.07);
        assert_near(game.play(keys(">"), 0.0).play(keys(""), 0.2).room.feet.x, 4.0 * side + 2.0);
    }
}

#[test]
fn a_ladder_is_grabbed_by_the_waist_or_the_feet() {
    for (feet, grabs) in [(-17.0, false), (-15.0, true), (97.0, true), (99.0, false)] {
        let mut game = in_the_air(Game::new(EVERY_MOVE), feet);
        game.room.feet.x = 0.0;
        assert_eq!(game.play(keys("^"), 0.0).state.is_gripping(), grabs, "{feet}");
    }
}

#[test]
fn jump_leaves_a_ladder_which_is_not_grabbed_again_at_once() {
    let mut game = Game::new(EVERY_MOVE);
    assert!(!game.play(keys("^"), 0.1).play(keys("^j"), 0.25).state.is_gripping());
    assert_eq!(game.jumps(), [JumpKind::Climb]);
    assert!(game.play(keys("^j"), 0.0).state.is_gripping());
    game = on_ladder();
    assert_near(game.play(keys("vj"), 0.0).state.velocity().y, 120.0 - GRAVITY / 60.0);
    assert!(game.jumps().is_empty() && !game.state.is_gripping());
}

#[test]
fn a_grip_refills_air_moves_and_gives_way_to_a_dash() {
    let mut game = in_the_air(Game::new(EVERY_MOVE), 50.0);
    game.state.set_air_jumps_left(&EVERY_MOVE, 0);
    game.state.set_air_dashes_left(&EVERY_MOVE, 0);
    let left = |game: &Game| {
        (game.state.air_jumps_left(&EVERY_MOVE), game.state.air_dashes_left(&EVERY_MOVE))
    };
    assert_eq!((left(&game), game.state.air_jumps_used()), ((0, 0), 1));
    game.room.feet.x = 0.0;
    assert_eq!(left(game.play(keys("^"), 0.0)), (1, 1));
    for mut game in [game, on_wall(110.0)] {
        assert_eq!(game.play(keys("<d"), 0.0).state.move_state(), MoveState::Dash);
    }
}

#[test]
fn a_grip_ends_when_its_move_is_turned_off_or_the_view_changes() {
    for game in [on_ladder(), on_wall(110.0), on_wall(110.0).play(keys("^"), 0.1).clone()] {
        assert!(game.state.is_gripping());
        for mut game in
            [Game { tuning: Tuning::DEFAULT, ..game.clone() }, Game { top_down: true, ..game }]
        {
            assert!(!game.play(keys(""), 0.0).state.is_gripping());
        }
    }
}

#[test]
fn a_moving_ladder_carries_the_body_and_its_jump() {
    let mut game = on_ladder();
    game.room.drift = Vec2::new(600.0, 90.0);
    assert!(game.play(keys("^"), 0.25).room.feet.abs_diff_eq(Vec2::Y * 60.0, 0.07));
    assert_eq!(game.state.velocity(), Vec2::new(600.0, 210.0));
    assert_near(game.play(keys("j"), 0.0).state.velocity().y, 490.0 - GRAVITY / 60.0);
}

#[test]
fn a_ledge_is_caught_at_any_speed_with_the_hands_on_it() {
    for speed in [0.0, 1000.0] {
        for above in 1..20 {
            let mut game = in_the_air(Game::new(EVERY_MOVE), HANGING + above as f32);
            game.room.feet.x = WALL;
            game.written = Some(Vec2::NEG_Y * speed);
            assert_eq!(game.play(keys(">"), 0.4).state.move_state(), MoveState::LedgeHang);
            assert_within(game.room.feet.y, HANGING, 0.13);
        }
    }
    assert_eq!(on_wall(HANGING - 5.0).state.move_state(), MoveState::WallSlide);
}

#[test]
fn a_hang_lasts_until_down_away_or_jump() {
    for (held, shown) in [
        ("", MoveState::LedgeHang),
        (">v", MoveState::WallSlide),
        ("<", MoveState::Fall),
        ("j", MoveState::Jump),
    ] {
        assert_eq!(on_wall(110.0).play(keys(held), 0.1).state.move_state(), shown, "{held}");
    }
}

#[test]
fn a_pull_up_takes_its_time_and_goes_up_before_across() {
    let mut game = on_wall(110.0);
    game.delta = 0.001;
    game.play(keys("^"), 0.2);
    assert!(game.state.is_busy() && game.room.feet.x == WALL);
    assert!(game.play(keys("j"), 0.099).state.is_busy());
    assert!(!game.play(keys(""), 0.003).state.is_gripping());
    assert_within(game.room.feet.x, WALL + SIZE.x * 0.75, 0.1);
}

#[test]
fn a_hang_and_a_pull_up_follow_a_lift() {
    for speed in [-200.0, 200.0] {
        let mut game = on_wall(110.0);
        game.room.drift = Vec2::Y * speed;
        assert_within(game.play(keys(""), 0.2).room.feet.y, HANGING, 0.13);
        assert_eq!(game.state.velocity().y, speed);
        game.play(keys("^"), 0.0);
        game.play_until(keys(""), |game| !game.state.is_busy());
        assert!(game.state.is_grounded());
        assert_near(game.room.feet.x, WALL + SIZE.x * 0.75);
    }
}

#[test]
fn a_wall_jump_works_within_reach_or_just_after_a_touch() {
    for (gap, kind) in [(2.5, JumpKind::Wall), (3.5, JumpKind::Air)] {
        let mut game = in_the_air(Game::new(EVERY_MOVE), 60.0);
        game.room.feet.x = gap - WALL;
        assert_eq!(game.play(keys("j"), 0.0).jumps(), [kind]);
    }
    for (ticks, kind) in [(6.0, JumpKind::Wall), (7.0, JumpKind::Air)] {
        let mut game = on_wall(80.0);
        game.room.feet.x -= 20.0;
        assert_eq!(game.play(keys(""), ticks / 60.0).play(keys("j"), 0.0).jumps(), [kind]);
    }
}

#[test]
fn a_wall_jump_keeps_its_push_and_its_facing_for_the_lock() {
    for delta in [0.1, 0.05, 0.01] {
        let mut game = Game { delta, ..on_wall(60.0) };
        assert_eq!(game.play(keys(">j"), 0.1).state.facing(), Side::Left);
        assert_near(game.play(keys(">j"), 0.1).state.velocity().x, -225.0);
        assert_near(game.room.feet.x, WALL - 60.0 + 1.875);
    }
}

#[test]
fn a_slide_starts_on_a_firm_lean_and_goes_on_at_a_slighter_one() {
    let mut game = on_wall(80.0);
    assert_eq!(game.state.wall_touched(), Some(Side::Right));
    for (x, shown) in [
        (0.45, MoveState::WallSlide),
        (0.35, MoveState::Fall),
        (0.45, MoveState::Fall),
        (0.5, MoveState::WallSlide),
    ] {
        assert_eq!(game.play(lean(x), 0.05).state.move_state(), shown, "{x}");
    }
}

#[test]
fn nothing_is_grabbed_in_a_dash_or_with_its_move_off() {
    let mut game = in_the_air(Game::new(EVERY_MOVE), 50.0);
    game.room.feet.x = -30.0;
    assert!(game.play(keys(">d"), 0.0).play(keys("^"), 0.1).state.is_busy());
    let mut game = in_the_air(game_with(&[]), 110.0);
    game.room.feet.x = WALL;
    assert!(!game.play(keys(">"), 0.3).state.is_gripping());
}

#[test]
fn down_grabs_a_ladder_under_a_one_way_floor() {
    for (one_way_floor, grabs) in [(true, true), (false, false)] {
        let mut game = Game::new(EVERY_MOVE);
        game.room = Room { feet: Vec2::Y * (LADDER_TOP + 1.5), one_way_floor, ..Room::default() };
        assert_eq!(game.play(keys("v"), 0.0).state.is_gripping(), grabs);
    }
}

#[test]
fn a_climb_ends_with_the_feet_just_over_the_top() {
    for rate in [30.0, 60.0, 240.0] {
        let mut game = Game { delta: 1.0 / rate, ..Game::new(EVERY_MOVE) };
        assert_within(game.play(keys("^"), 2.0).highest, LADDER_TOP + 0.1, 0.03);
        assert_eq!((game.room.feet.y, game.state.velocity()), (game.highest, Vec2::ZERO));
    }
}

#[test]
fn a_pull_up_follows_a_lift_that_starts_or_stops() {
    for (before, after) in [(0.0, 200.0), (0.0, -200.0), (200.0, 0.0), (-200.0, 0.0)] {
        let mut game = on_wall(110.0);
        game.room.drift.y = before;
        game.play(keys(""), 0.1).play(keys("^"), 0.1).room.drift.y = after;
        game.play_until(keys(""), |game| !game.state.is_busy());
        assert!(game.state.is_grounded(), "{before} to {after}");
        assert_near(game.room.feet.x, WALL + SIZE.x * 0.75);
    }
}

#[test]
fn a_hanging_body_closes_on_the_wall() {
    let mut game = on_wall(110.0);
    game.room.feet.x -= 0.8;
    assert_near(game.play(keys(""), 0.0).room.feet.x, WALL - 0.3);
}

#[test]
fn a_wall_jump_may_steer_again_once_it_meets_the_other_wall() {
    let mut game = on_wall(60.0);
    game.play(keys("j"), 0.0).room.feet.x = -WALL;
    assert_eq!(game.play(keys("j"), 0.0).state.wall_touched(), Some(Side::Left));
    assert!(game.play(keys("j>"), 0.0).state.velocity().x > 0.0);
}

#[test]
fn slipping_into_a_hang_is_no_impact_on_a_floor_just_below() {
    let mut game = on_wall(110.0);
    (game.room.shelf, game.room.feet.y) = (HANGING + 1.0, HANGING + 4.0);
    game.events.clear();
    assert_eq!(game.play(keys(""), 0.0).events[0], Event::Landed { impact_speed: 0.0 });
}
