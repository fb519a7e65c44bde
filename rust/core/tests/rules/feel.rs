//! The settings and commands that shape a jump or a run, each against its arithmetic.

use rust_platformer_core::*;

use crate::support::*;

#[test]
fn a_tap_reaches_its_least_height() {
    for mut game in at_each_rate(&[("jump_cut", 0.0), ("tap_jump_height", 30.0)]) {
        assert_near(game.play(keys("j"), 0.0).play(keys(""), 1.0).highest, 30.0);
    }
}

#[test]
fn the_cut_scales_what_is_left_of_the_rise() {
    let mut game = game_with(&[]);
    game.play(keys("j"), 0.1).play(keys(""), 1.0);
    let speed: f32 = 400.0 - 98.0;
    assert_near(game.highest, 35.1 + (speed * 0.5).powi(2) / (2.0 * GRAVITY));
}

#[test]
fn an_air_jump_has_its_own_height_with_any_hang() {
    for hang in [1.0, 0.3] {
        for height in [5.0, 40.0, 150.0] {
            let changes = [
                ("max_air_jumps", 1.0),
                ("midair_jump_height", height),
                ("apex_gravity_multiplier", hang),
            ];
            for game in at_each_rate(&changes) {
                assert_near(in_the_air(game, 500.0).play(keys("j"), 1.5).highest, 500.0 + height);
            }
        }
    }
}

#[test]
fn speed_adds_height_in_proportion() {
    for (share, bonus) in [(0.0, 0.0), (0.5, 10.0), (1.0, 20.0)] {
        let mut game = game_with(&[("running_jump_bonus", 20.0)]);
        game.room.feet.x = -WALL;
        let held = lean(share);
        game.play(held, 0.3).play(held.with(Action::Jump, true), 0.6);
        assert_near(game.highest, FULL_JUMP + bonus);
    }
}

#[test]
fn the_run_button_raises_the_top_speed() {
    for top_down in [false, true] {
        let mut game =
            Game { top_down, ..game_with(&[("speed", 100.0), ("run_button_speed", 180.0)]) };
        assert_near(game.play(keys(">"), 0.2).state.velocity().x, 100.0);
        assert_near(game.play(keys(">r"), 0.2).state.velocity().x, 180.0);
        assert_near(game.play(keys(">"), 0.2).state.velocity().x, 100.0);
    }
}

#[test]
fn air_friction_is_apart_from_steering() {
    for easing in [0.0, 2.0] {
        let mut game =
            in_the_air(game_with(&[("air_friction_scale", 0.1), ("easing", easing)]), 900.0);
        assert_near(game.play(keys(">"), 0.2).state.velocity().x, 300.0);
        assert_near(game.play(keys(""), 0.2).state.velocity().x, 300.0 - 36.0);
    }
}

#[test]
fn speed_above_the_top_decays_as_set() {
    for (scale, held, rate) in [
        (0.0, ">", 0.0),
        (1.0, ">", 750.0),
        (2.0, ">", 1500.0),
        (0.0, "", 1800.0),
        (1.0, "<", 3300.0),
    ] {
        let mut game = game_with(&[("overspeed_decay_scale", scale)]);
        launch(&mut game.state, Vec2::X * 800.0, Launch::Protected, &mut |_| {});
        assert_near(game.play(keys(held), 0.1).state.velocity().x, 800.0 - rate * 0.1);
    }
}

#[test]
fn turning_and_exponential_easing_follow_their_rates() {
    let mut game = game_with(&[("turn_multiplier", 2.0)]);
    assert_near(game.play(keys(">"), 0.2).room.feet.x, 30.0);
    assert_near(game.play(keys("<"), 0.2).state.velocity().x, -150.0);
    for mut game in at_each_rate(&[("easing", 1.0)]) {
        let closed = 1.0 - (-1.0f32).exp();
        assert_near(game.play(keys(">"), 0.2).state.velocity().x, 300.0 * closed);
        assert_near(game.room.feet.x, 60.0 - 60.0 * closed);
    }
}

#[test]
fn a_jump_out_of_a_dash_keeps_its_speed() {
    let changes =
        [("dash_enabled", 1.0), ("dash_jump_keeps_speed", 1.0), ("overspeed_decay_scale", 0.0)];
    for mut game in at_each_rate(&changes) {
        game.room.feet.x = -WALL;
        game.play(keys(">d"), 0.0).play(keys(">j"), 0.42);
        assert_near(game.state.velocity().x, 640.0);
        assert_near(game.highest, FULL_JUMP);
    }
}

#[test]
fn a_dash_waits_for_its_cooldown_and_its_charge() {
    let dashes = |game: &Game| game.count(Event::Dashed);
    let mut game = Game::new(EVERY_MOVE);
    game.play(keys("d"), 0.3).play(keys(""), 0.1).play(keys("<d"), 0.0);
    assert_eq!(dashes(&game), 1);
    assert_eq!(dashes(game.play(keys(""), 0.1).play(keys("<d"), 0.0)), 2);
    let mut game = in_the_air(Game::new(EVERY_MOVE), 5000.0);
    assert_eq!(dashes(game.play(keys("^>d"), 0.6).play(keys(""), 0.1).play(keys("d"), 0.1)), 1);
}

#[test]
fn a_forced_jump_follows_the_button() {
    for (held, share) in [("j", 1.0), ("", 0.25)] {
        for height in [None, Some(30.0)] {
            let mut game = in_the_air(game_with(&[]), 200.0);
            let emit = &mut |event| game.events.push(event);
            force_jump(&mut game.state, &game.tuning, Vec2::NEG_Y * 500.0, (height, GRAVITY), emit);
            assert_near(
                game.play(keys(held), 0.5).highest,
                200.0 + height.unwrap_or(FULL_JUMP) * share,
            );
            assert_eq!(game.jumps(), [JumpKind::Forced]);
        }
    }
}

#[test]
fn only_an_interruptible_launch_can_be_jumped_out_of() {
    for (kind, jumps) in [(Launch::Protected, 0), (Launch::Interruptible, 1)] {
        let mut game = Game::new(EVERY_MOVE);
        launch_to_height(
            &mut game.state,
            &EVERY_MOVE,
            Vec2::ZERO,
            (300.0, GRAVITY),
            kind,
            &mut |_| {},
        );
        assert_eq!(game.play(keys(""), 0.5).play(keys("j"), 0.1).jumps().len(), jumps);
    }
}

#[test]
fn the_windows_end_on_their_tick_and_a_miss_says_by_how_much() {
    for (wait, jumps, miss) in [
        (5.0, vec![JumpKind::Coyote], None),
        (8.0, vec![], Some((MissReason::TooLate, 3.0))),
        (30.0, vec![], Some((MissReason::InAir, 0.0))),
    ] {
        let mut game = game_with(&[]);
        game.room.feet.y = 900.0;
        game.play(keys(""), (wait + 1.0) / 60.0).play(keys("j"), 0.4);
        assert_eq!(game.jumps(), jumps);
        assert_eq!(last_miss(&game).map(|(why, seconds)| (why, (seconds * 60.0).round())), miss);
    }
    // A fall of 0.2 s.
    let mut game = in_the_air(game_with(&[]), 29.0);
    let (reason, seconds) = last_miss(game.play(keys("j"), 0.3)).expect("a miss");
    assert_eq!((reason, (seconds * 60.0).round()), (MissReason::TooEarly, 6.0));
    let mut game = in_the_air(game_with(&[]), 29.0);
    assert_eq!(game.play(keys(""), 0.1).play(keys("j"), 0.3).jumps(), [JumpKind::Floor]);
}

#[test]
fn a_lock_ignores_input_until_it_ends() {
    let mut game = game_with(&[]);
    game.state.lock_controls(0.2);
    game.state.lock_controls(0.1);
    assert_eq!(game.play(keys(">j"), 0.2).room.feet, Vec2::ZERO);
    assert_eq!(last_miss(&game).map(|miss| miss.0), Some(MissReason::Locked));
    assert!(game.play(keys(">j"), 0.0).room.feet.x > 0.0 && game.jumps().is_empty());
}

#[test]
fn a_landing_reports_the_speed_at_the_touch() {
    for game in at_each_rate(&[]) {
        let mut game = in_the_air(game, 100.0);
        let Some(Event::Landed { impact_speed }) = game.play(keys(""), 1.0).events.get(1).copied()
        else {
            panic!("{:?}", game.events);
        };
        assert_near(impact_speed, (2.0 * 1470.0 * 100.0f32).sqrt());
    }
}

#[test]
fn wind_adds_to_the_motion_and_a_spring_and_a_hazard_act_once() {
    let mut game = game_with(&[("zones_enabled", 1.0)]);
    game.room.zones = Zones { wind: Vec2::new(60.0, 100.0), hazard: true, ..Zones::default() };
    game.play(keys(""), 0.0).play(keys(""), 1.0);
    assert_near(game.room.feet.x, 60.0);
    assert_eq!((game.events.as_slice(), game.highest), ([Event::TouchedHazard].as_slice(), 0.0));
    game.room.zones = Zones { launch_height: 120.0, ..Zones::default() };
    game.play(keys(""), 0.0).room.zones = Zones::default();
    assert_near(game.play(keys(""), 1.0).highest, 120.0);
}

#[test]
fn a_forced_tap_reaches_its_least_height_under_scaled_gravity() {
    let mut game =
        game_with(&[("jump_cut", 0.0), ("tap_jump_height", 20.0), ("gravity_scale", 2.0)]);
    force_jump(&mut game.state, &game.tuning, Vec2::ZERO, (None, GRAVITY), &mut |_| {});
    assert_near(game.play(keys(""), 1.0).highest, 20.0);
}
