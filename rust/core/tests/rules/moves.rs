//! Each move, and the places where two of them meet.

use rust_platformer_core::*;

use crate::support::*;

#[test]
fn the_apex_is_exact_at_any_tick_length_and_with_any_hang() {
    for rate in [7.0, 30.0, 61.3, 1000.0] {
        for apex_gravity_multiplier in [1.0, 0.5, 0.05] {
            let mut game = Game {
                delta: 1.0 / rate,
                ..game_with(&[("apex_gravity_multiplier", apex_gravity_multiplier)])
            };
            assert_near(game.play(keys("j"), 3.0).highest, FULL_JUMP);
        }
    }
}

#[test]
fn air_jumps_run_out_and_come_back() {
    let mut game = Game::new(EVERY_MOVE);
    for _ in 0..3 {
        game.play(keys("j"), 0.1).play(keys(""), 0.0);
    }
    game.play(keys(""), 2.0);
    assert_eq!(game.jumps(), [JumpKind::Floor, JumpKind::Air]);
    assert!(
        game.events.contains(&Event::JumpMissed { reason: MissReason::InAir, by_seconds: 0.0 })
    );
    assert_eq!(game.state.air_jumps_left(&game.tuning), 1);
}

#[test]
fn a_wall_slows_the_fall_and_throws_a_jump_away() {
    let mut game = on_wall(60.0);
    assert_eq!((game.state.move_state(), game.state.velocity().y), (MoveState::WallSlide, -80.0));
    game.play(keys(">j"), 0.1);
    assert_eq!((game.jumps(), game.state.velocity().x), (vec![JumpKind::Wall], -300.0));
}

#[test]
fn a_dash_covers_its_distance_then_lets_a_buffered_jump_go() {
    let mut game = Game::new(EVERY_MOVE);
    game.play(keys("d"), 0.0).play(keys("j"), 1.0);
    assert_near(game.room.feet.x, 96.0);
    assert_near(game.highest, FULL_JUMP);
}

#[test]
fn a_dash_ends_at_a_wall() {
    let mut game = Game::new(EVERY_MOVE);
    game.room.feet.x = WALL - 5.0;
    assert_eq!(game.play(keys("d"), 0.0).state.move_state(), MoveState::Idle);
}

#[test]
fn a_crouch_lasts_until_there_is_headroom() {
    let mut game = Game::new(EVERY_MOVE);
    game.play(keys("v>"), 0.2).room.low_roof = true;
    assert_eq!(game.play(keys(">"), 0.2).state.velocity().x, 100.0);
    game.room.low_roof = false;
    assert_eq!(game.play(keys(">"), 0.0).state.move_state(), MoveState::Run);
}

#[test]
fn down_and_jump_drops_only_through_a_one_way_floor() {
    for one_way_floor in [true, false] {
        let mut game = Game::new(EVERY_MOVE);
        game.room.one_way_floor = one_way_floor;
        game.play(keys("v"), 0.1).play(keys("vj"), 0.2);
        assert_eq!(game.events.contains(&Event::DroppedThrough), one_way_floor);
        assert_eq!(game.jumps().is_empty(), one_way_floor);
    }
}

#[test]
fn a_climb_stops_at_the_top_and_a_launch_ends_it() {
    let mut game = Game::new(EVERY_MOVE);
    game.play(keys("^"), 2.0);
    assert!(
        (game.room.feet.y - LADDER_TOP).abs() < 0.2 && game.state.move_state() == MoveState::Climb
    );
    let top = game.room.feet.y;
    launch(&mut game.state, Vec2::Y * 400.0, Launch::Protected, &mut |_| {});
    assert_near(game.play(keys("^j"), 0.5).highest - top, FULL_JUMP);
}

#[test]
fn a_ledge_is_grabbed_and_climbed() {
    let mut game = on_wall(110.0);
    assert_eq!(game.state.move_state(), MoveState::LedgeHang);
    game.play(keys("^"), 0.5);
    assert_eq!((game.state.move_state(), game.room.feet.y), (MoveState::Idle, WALL_TOP));
}

#[test]
fn a_teleport_ends_any_move() {
    for mut game in
        [on_wall(60.0), on_wall(110.0), Game::new(EVERY_MOVE).play(keys("d"), 0.0).clone()]
    {
        teleport(&mut game.state, false, &mut |_| {});
        game.room.feet = Vec2::new(50.0, 500.0);
        game.play(keys(""), 0.1);
        assert_eq!((game.state.move_state(), game.room.feet.x), (MoveState::Fall, 50.0));
        assert_near(game.state.velocity().y, -147.0);
    }
}

#[test]
fn fast_fall_raises_the_top_speed() {
    let mut game = game_with(&[("fast_fall_multiplier", 1.5)]);
    game.room.feet.y = 9000.0;
    assert_eq!(game.play(keys("v"), 2.0).state.velocity().y, -1500.0);
}

#[test]
fn surfaces_change_grip_and_throw_back() {
    let mut game = Game::new(Tuning::DEFAULT);
    game.room = Room { traction: Some(0.1), bounce: 0.5, ..Room::default() };
    assert_near(game.play(keys(">"), 0.2).state.velocity().x, 30.0);
    game.play(keys("j"), 0.8);
    assert!(game.events.contains(&Event::Launched) && game.state.velocity().y > 100.0);
}

#[test]
fn top_down_diagonals_are_no_faster() {
    let mut game = Game { top_down: true, ..Game::new(Tuning::DEFAULT) };
    assert_near(game.play(keys("^>"), 0.3).state.velocity().length(), 300.0);
}

#[test]
fn modifiers_do_not_depend_on_their_order() {
    let stack = |order: [(&str, f32); 3]| {
        let mut modifiers = Modifiers::default();
        for (id, factor) in order {
            assert_eq!(modifiers.insert(id.into(), [("speed".into(), factor)].into()), Ok(()));
        }
        modifiers.apply(Tuning::DEFAULT)
    };
    assert_eq!(
        stack([("a", 0.1), ("b", 0.7), ("c", 1.3)]),
        stack([("c", 1.3), ("a", 0.1), ("b", 0.7)])
    );
    assert_eq!(Modifiers::default().apply(EVERY_MOVE), EVERY_MOVE);
}
