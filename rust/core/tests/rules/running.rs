//! Running, facing and resting, from the side and from above.

use rust_platformer_core::*;

use crate::support::*;

#[test]
fn both_views_run_turn_and_brake_by_the_same_arithmetic() {
    for top_down in [false, true] {
        for game in at_each_rate(&[("turn_multiplier", 2.0), ("friction", 3000.0)]) {
            let mut game = Game { top_down, ..game };
            assert_near(game.play(keys(">"), 0.3).room.feet.x, 60.0);
            assert_eq!(game.state.move_state(), MoveState::Run);
            assert_near(game.clone().play(keys("<"), 0.1).room.feet.x, 75.0);
            assert_near(game.play(keys(""), 0.3).room.feet.x, 75.0);
            assert_eq!(game.state.move_state(), MoveState::Idle);
        }
    }
}

#[test]
fn a_knock_decays_from_above_as_it_does_from_the_side() {
    for (held, rate) in [("^", 750.0), ("", 1800.0), ("v", 3300.0)] {
        let mut game = Game { top_down: true, ..game_with(&[]) };
        game.written = Some(Vec2::Y * 800.0);
        assert_near(game.play(keys(held), 0.1).state.velocity().y, 800.0 - rate * 0.1);
        assert_eq!(game.state.move_state(), MoveState::Run);
    }
}

#[test]
fn a_dash_from_above_follows_the_motion_and_needs_no_charge() {
    let mut game =
        Game { top_down: true, ..game_with(&[("dash_enabled", 1.0), ("max_air_dashes", 0.0)]) };
    assert_near(game.play(keys("^"), 0.1).play(keys("d"), 0.0).state.velocity().y, 640.0);
    assert_near(game.play(keys("^"), 8.0 / 60.0).state.velocity().y, 300.0);
}

#[test]
fn ice_and_weak_air_control_ramp_even_under_instant_easing() {
    let mut game = game_with(&[("easing", 2.0), ("air_control", 0.5), ("turn_multiplier", 2.0)]);
    assert_eq!(game.clone().play(keys(">"), 0.0).state.velocity().x, 300.0);
    assert_near(in_the_air(game.clone(), 900.0).play(keys(">"), 0.1).state.velocity().x, 75.0);
    game.room.traction = Some(0.2);
    assert_near(game.play(keys(">"), 0.4).play(keys("<"), 0.1).state.velocity().x, 60.0);
    game.written = Some(Vec2::X * 500.0);
    assert_near(game.play(keys(">"), 0.1).state.velocity().x, 485.0);
}

#[test]
fn exponential_easing_turns_and_stops_alike_at_any_rate() {
    for mut game in at_each_rate(&[("easing", 1.0), ("turn_multiplier", 2.0)]) {
        game.written = Some(Vec2::X * 300.0);
        let after_turning = 0.2 - 2f32.ln() / 10.0;
        let speed = 300.0 * (-5.0 * after_turning).exp_m1();
        assert_near(game.play(keys("<"), 0.2).state.velocity().x, speed);
        let start = game.room.feet.x;
        assert_near(game.play(keys(""), 2.0).room.feet.x - start, (speed + 0.5) / 6.0);
        assert!(game.state.is_at_rest());
    }
}

#[test]
fn a_slight_lean_must_last_to_turn_the_body() {
    let turns =
        |x, seconds| game_with(&[]).play(lean(x), seconds).count(Event::FacingChanged(Side::Left));
    assert_eq!(
        [turns(-0.3, 0.05), turns(-0.3, 0.07), turns(-0.5, 0.0), turns(-1.0, 0.2)],
        [0, 1, 1, 1]
    );
}

#[test]
fn pushing_a_wall_is_idle_but_following_one_that_gives_way_is_a_run() {
    for side in [-1.0, 1.0] {
        let mut game = game_with(&[]);
        game.room.feet.x = (WALL - 10.0) * side;
        assert_eq!(game.play(lean(side), 0.3).state.move_state(), MoveState::Idle);
        assert_eq!(game.clone().play(lean(-side), 0.0).state.move_state(), MoveState::Run);
        game.events.clear();
        for _ in 0..5 {
            game.room.feet.x -= 2.0 * side;
            game.play(lean(side), 0.2);
        }
        assert_eq!(
            game.events,
            [Event::StateChanged { from: MoveState::Idle, to: MoveState::Run }]
        );
        assert_eq!(game.clone().play(keys(""), 0.0).state.move_state(), MoveState::Idle);
        assert_eq!(game.play(lean(side), 0.2).state.move_state(), MoveState::Idle);
    }
}

#[test]
fn a_stick_at_the_edge_of_its_deadzone_is_one_run() {
    for (x, changes) in [(0.05, 1), (-0.05, 1), (0.2, 10)] {
        let mut game = game_with(&[]);
        for _ in 0..5 {
            game.play(lean(x), 0.05).play(keys(""), 0.1);
        }
        let is_change = |event: &&Event| matches!(event, Event::StateChanged { .. });
        assert_eq!(game.events.iter().filter(is_change).count(), changes, "{x}");
        assert!(game.play(keys(""), 0.1).state.is_at_rest());
    }
}

#[test]
fn a_crouch_starts_on_a_firm_lean_and_goes_on_at_a_slighter_one() {
    let mut game = Game::new(EVERY_MOVE);
    for (down, crouches) in [(0.45, false), (0.5, true), (0.45, true), (0.35, false)] {
        game.tick(Input { movement: Vec2::NEG_Y * down, ..Input::default() });
        assert_eq!(game.state.move_state() == MoveState::Crouch, crouches, "{down}");
    }
    assert!(!game.play(keys("vj"), 0.1).state.is_crouched());
}

#[test]
fn a_body_rests_only_when_a_tick_would_change_nothing() {
    let after =
        |held, seconds| Game::new(EVERY_MOVE).play(keys(held), 0.1).play(keys(""), seconds).state;
    assert!(State::standing().is_at_rest() && !State::default().is_at_rest());
    for held in [">", "j", "d", "v"] {
        assert!(!Game::new(EVERY_MOVE).play(keys(held), 0.1).state.is_at_rest(), "{held}");
        assert!(after(held, 2.0).is_at_rest() && after(held, 2.0).is_ready(), "{held}");
    }
    let cooling = after("d", 0.2);
    assert!(cooling.move_state() == MoveState::Idle && !cooling.is_at_rest());
    let mut locked = State::standing();
    locked.lock_controls(1.0);
    assert!(!locked.is_at_rest() && !locked.is_ready());
    let mut carried = game_with(&[]);
    carried.room.belt.velocity.x = 10.0;
    assert!(!carried.play(keys(""), 0.1).state.is_at_rest());
    assert!(keys("").is_idle() && !keys("<").is_idle() && !keys("r").is_idle());
}

#[test]
fn turning_to_top_down_forgets_the_floor_and_a_waiting_press() {
    let mut game = in_the_air(game_with(&[]), 50.0);
    game.play(keys("j"), 0.0).top_down = true;
    assert_eq!(game.play(keys(""), 0.0).state.jump_press_age(), None);
    let mut game = Game { top_down: true, ..game_with(&[]) };
    assert!(!game.play(keys(""), 0.0).state.is_grounded());
}

#[test]
fn steering_takes_over_from_a_knock_once_it_has_turned_the_body() {
    for top_down in [false, true] {
        let mut game = Game { top_down, ..game_with(&[("easing", 2.0)]) };
        game.written = Some(Vec2::X * 110.0);
        assert_near(game.play(keys("<"), 0.1).state.velocity().x, -300.0);
    }
}
