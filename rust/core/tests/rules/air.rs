//! Gravity, and what a press of jump or dash does off the floor.

use rust_platformer_core::*;

use crate::support::*;

#[test]
fn without_exact_arcs_a_jump_is_the_tutorial_scripts() {
    for held_ticks in [1, 10, 60] {
        let mut game = game_with(&[("exact_arcs", 0.0), ("max_fall_speed", 350.0)]);
        let (mut height, mut speed) = (0.0, 400.0f32);
        for tick in 0..60 {
            if tick > 0 {
                speed = (speed - GRAVITY / 60.0 * if speed < 0.0 { 1.5 } else { 1.0 }).max(-350.0);
            }
            if tick == held_ticks {
                speed /= 2.0;
            }
            height = (height + speed / 60.0f32).max(0.0);
            assert_near(
                game.play(keys(if tick < held_ticks { "j" } else { "" }), 0.0).room.feet.y,
                height,
            );
        }
    }
}

#[test]
fn the_hang_weakens_gravity_on_both_sides_of_the_apex_while_jump_is_held() {
    for exact_arcs in [0.0, 1.0] {
        let mut game = game_with(&[("apex_gravity_multiplier", 0.5), ("exact_arcs", exact_arcs)]);
        game.play(keys("j"), 0.0);
        for (below, pull) in [(200.0, 980.0), (60.0, 490.0), (-20.0, 735.0), (-100.0, 1470.0)] {
            game.play_until(keys("j"), |game| game.state.velocity().y <= below);
            let before = game.state.velocity().y;
            let loss = |held| before - game.clone().play(keys(held), 0.0).state.velocity().y;
            assert_near(loss("j"), pull / 60.0);
            if below < 0.0 {
                assert_near(loss(""), 1470.0 / 60.0);
            }
        }
    }
}

#[test]
fn a_fall_covers_the_same_distance_at_any_rate() {
    for (held, pull, top) in [("", 1470.0, 300.0), ("v", 2940.0, 600.0)] {
        for game in at_each_rate(&[("max_fall_speed", 300.0), ("fast_fall_multiplier", 2.0)]) {
            let mut game = in_the_air(game, 900.0);
            assert_near(
                game.play(keys(held), 0.5).room.feet.y,
                900.0 - top * 0.5 + top * top / (2.0 * pull),
            );
        }
    }
}

#[test]
fn gravity_that_points_up_or_aside_pulls_that_way() {
    let mut game = Game { gravity: Vec2::new(200.0, 500.0), ..game_with(&[("air_control", 0.0)]) };
    assert!(game.play(keys(""), 0.2).state.velocity().abs_diff_eq(Vec2::new(40.0, 100.0), 0.01));
    game.written = Some(Vec2::NEG_Y * 75.0);
    assert_near(game.play(keys(""), 0.2).state.velocity().y, 50.0);
    assert_near(game.play(keys(""), 3.0).state.velocity().y, 1000.0);
}

#[test]
fn a_press_just_over_the_floor_saves_the_air_jump() {
    for (height, speed, kind) in [
        (8.0, 100.0, JumpKind::Floor),
        (11.0, 100.0, JumpKind::Air),
        (11.0, 600.0, JumpKind::Floor),
        (13.0, 600.0, JumpKind::Air),
        (0.05, -10.0, JumpKind::Air),
    ] {
        let mut game = in_the_air(Game::new(EVERY_MOVE), height);
        launch(&mut game.state, Vec2::NEG_Y * speed, Launch::Interruptible, &mut |_| {});
        assert_eq!(game.clone().play(keys("j"), 0.2).jumps(), [kind], "{height} px, {speed} px/s");
        game.tuning.jump.jump_buffer_time = 0.0;
        assert_eq!(game.play(keys("j"), 0.2).jumps(), [JumpKind::Air]);
    }
}

#[test]
fn the_state_tells_of_coyote_time_and_a_waiting_press() {
    let (mut game, tuning) = (game_with(&[]), &Tuning::DEFAULT);
    assert!(!game.play(keys(""), 0.0).state.in_coyote_time(tuning));
    game.room.feet.y = 900.0;
    assert!(game.play(keys(""), 0.1).state.in_coyote_time(tuning));
    assert!(!game.play(keys(""), 0.5).state.in_coyote_time(tuning));
    assert!(game.play(keys("j"), 0.1).state.has_buffered_jump(tuning));
    assert!(!game.play(keys(""), 0.1).state.has_buffered_jump(tuning));
    assert!(last_miss(&game).is_none() && !game.state.is_ready());
    assert_eq!(last_miss(game.play(keys(""), 0.2)), Some((MissReason::InAir, 0.0)));
}

#[test]
fn a_lock_cancels_a_waiting_press_and_says_how_long_it_lasts() {
    let mut game = in_the_air(game_with(&[]), 5.0);
    game.play(keys("j"), 0.0).state.lock_controls(0.5);
    let (reason, seconds) = last_miss(game.play(keys(""), 0.2)).expect("a miss");
    assert_eq!((reason, game.jumps(), game.state.is_locked()), (MissReason::Locked, vec![], true));
    assert_near(seconds * 60.0, 30.0);
    game.state.unlock_controls();
    assert!(!game.state.is_locked());
    assert_eq!(game.play(keys("j"), 0.0).jumps(), [JumpKind::Floor]);
}

#[test]
fn a_key_pressed_while_input_is_ignored_is_neither_a_jump_nor_a_miss() {
    let mut game = game_with(&[]);
    game.play(Input { ignored: true, ..keys("j>") }, 0.1).play(keys("j"), 0.1);
    assert_eq!(game.events, []);
}

#[test]
fn a_tap_and_a_command_hold_jump_for_one_tick() {
    let height = game_with(&[]).play(keys("j"), 0.0).play(keys(""), 1.0).highest;
    let tap = keys("").with(Action::Jump, Button::Tapped);
    assert_eq!(game_with(&[]).play(tap, 0.0).play(keys(""), 1.0).highest, height);
    let mut game = game_with(&[]);
    game.state.press_jump();
    assert!(!game.state.is_at_rest());
    assert_eq!(game.play(keys(""), 1.0).highest, height);
}

#[test]
fn a_press_between_ticks_is_not_lost() {
    for missed in [Button::Pressed, Button::Tapped] {
        assert_eq!(Button::Up.after(missed), Button::Tapped);
        assert_eq!(Button::Held.after(missed), Button::Pressed);
    }
    assert_eq!(Button::Held.after(Button::Stale), Button::Held);
}

#[test]
fn a_dash_goes_the_nearest_of_its_directions() {
    let diagonal = Vec2::ONE.normalize();
    for (directions, held, way) in [
        (1.0, Vec2::new(0.9, 0.3), Vec2::X),
        (1.0, Vec2::new(0.6, 0.3), diagonal),
        (1.0, Vec2::new(0.1, -0.4), Vec2::NEG_Y),
        (1.0, Vec2::ZERO, Vec2::X),
        (0.0, Vec2::new(-0.2, 0.9), Vec2::NEG_X),
    ] {
        for game in at_each_rate(&[("dash_enabled", 1.0), ("dash_directions", directions)]) {
            let mut game = in_the_air(game, 500.0);
            let start = game.room.feet;
            game.tick(Input { movement: held, ..keys("d") });
            game.play_until(keys(""), |game| !game.state.is_busy());
            assert!((game.room.feet - start).abs_diff_eq(way * 96.0, 0.02), "{held}");
            assert_eq!(game.state.velocity(), Vec2::ZERO);
        }
    }
}

#[test]
fn a_dash_from_the_floor_goes_along_it_or_up_and_costs_no_charge() {
    for (held, way) in [("v<d", Vec2::NEG_X), ("^d", Vec2::Y)] {
        let mut game = Game::new(EVERY_MOVE);
        game.room.feet.x = 50.0;
        assert!(game.play(keys(held), 0.0).state.velocity().abs_diff_eq(way * 640.0, 0.01));
        assert_eq!(game.state.air_dashes_left(&EVERY_MOVE), 1);
    }
}

#[test]
fn only_running_carries_on_after_a_dash() {
    for (held, speed) in [(">^", Vec2::X * 300.0), ("<", Vec2::ZERO)] {
        let mut game = in_the_air(Game::new(EVERY_MOVE), 500.0);
        game.play(keys("d"), 0.0).play(keys(held), 8.0 / 60.0);
        assert_eq!((game.state.velocity(), game.state.facing()), (speed, Side::Right));
        assert!(!game.state.is_busy() && !game.state.is_ready());
    }
}

#[test]
fn a_dash_is_not_restarted_and_ends_when_it_is_turned_off() {
    let mut game = Game::new(EVERY_MOVE);
    assert_eq!(
        game.play(keys("d"), 0.0).play(keys(""), 0.0).play(keys("d"), 0.0).count(Event::Dashed),
        1
    );
    game.tuning.dash.dash_enabled = false;
    assert_near(game.play(keys(">"), 0.0).state.velocity().x, 300.0);
}

#[test]
fn only_an_upward_dash_spends_coyote_time() {
    for (held, is_kept) in [("^d", false), (">d", true), ("vd", true)] {
        let mut game = Game::new(EVERY_MOVE);
        game.room.feet = Vec2::new(50.0, 900.0);
        assert_eq!(
            game.play(keys(""), 0.0).play(keys(held), 0.0).state.in_coyote_time(&EVERY_MOVE),
            is_kept
        );
    }
}

#[test]
fn a_dash_gives_way_only_to_a_jump_from_the_floor() {
    let game = game_with(&[("dash_enabled", 1.0), ("dash_jump_keeps_speed", 1.0)]);
    assert!(game.clone().play(keys("d"), 0.1).state.is_busy());
    assert!(in_the_air(game, 500.0).play(keys("d"), 0.0).play(keys("j"), 0.1).state.is_busy());
}

#[test]
fn the_apex_costs_the_fall_after_it_nothing() {
    for mut game in at_each_rate(&[]) {
        let falling = 0.6 - 400.0 / GRAVITY;
        assert_near(game.play(keys("j"), 0.6).room.feet.y, FULL_JUMP - 735.0 * falling * falling);
    }
}

#[test]
fn open_space_stops_nothing() {
    let conditions = Conditions { delta: 0.1, gravity: Vec2::NEG_Y * GRAVITY, top_down: false };
    let plan = |mut state: State, held| {
        decide(&mut state, &EVERY_MOVE, conditions, keys(held), Vec2::ZERO, &OpenSpace, &mut |_| {})
            .travel
    };
    assert_eq!(plan(State::standing(), "^>"), Vec2::X * 75.0);
    for state in [State::standing(), State::default()] {
        assert!(plan(state, "vj").abs_diff_eq(Vec2::Y * 351.0, 0.01));
    }
}
