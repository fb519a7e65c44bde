//! What a game does to the body from outside: launches, written velocities, teleports and zones.

use rust_platformer_core::*;

use crate::support::*;

fn dashing() -> Game {
    Game::new(EVERY_MOVE).play(keys("d"), 0.0).clone()
}

#[test]
fn a_written_rise_is_a_launch_that_no_button_changes() {
    for mut game in
        [Game::new(EVERY_MOVE), dashing(), Game::new(EVERY_MOVE).play(keys("j"), 0.0).clone()]
    {
        let (start, jumps) = (game.room.feet.y, game.jumps());
        game.written = Some(Vec2::Y * 490.0);
        game.play(keys(""), 0.1).play(keys("j"), 0.1).play(keys(""), 0.4);
        assert_near(game.highest - start, 122.5);
        assert_eq!(game.jumps(), jumps);
        assert_eq!(game.play(keys("j"), 0.0).jumps().last(), Some(&JumpKind::Air));
    }
}

#[test]
fn a_write_of_less_than_a_ticks_gravity_is_a_steady_force() {
    for (push, is_steady) in [(16.0, true), (17.0, false)] {
        let mut game = game_with(&[]);
        game.written = Some(Vec2::Y * push);
        assert_eq!(game.play(keys(""), 0.0).state.is_grounded(), is_steady);

        game = game_with(&[]);
        game.written = Some(game.play(keys("j"), 0.1).state.velocity() + Vec2::Y * push);
        assert_eq!(game.play(keys("j"), 0.0).state.is_in_held_jump(), is_steady);
        assert_near(game.state.velocity().y, 400.0 - GRAVITY * 7.0 / 60.0 + push);

        game = dashing();
        game.written = Some(game.state.velocity() - Vec2::X * push);
        assert_eq!(game.play(keys(""), 0.0).state.is_busy(), is_steady);
    }
}

#[test]
fn slowing_a_rise_or_a_fall_is_no_launch() {
    let mut game = Game::new(EVERY_MOVE);
    game.play(keys("j"), 0.1).written = Some(Vec2::Y * 100.0);
    assert!(game.play(keys("j"), 0.0).state.is_in_held_jump());
    game = in_the_air(game, 900.0);
    game.play(keys(""), 0.3).written = Some(Vec2::ZERO);
    assert_eq!(game.play(keys("j"), 0.0).jumps().last(), Some(&JumpKind::Air));
}

#[test]
fn a_knock_runs_out_under_instant_easing() {
    for top_down in [false, true] {
        let mut game = Game { top_down, ..game_with(&[("easing", 2.0)]) };
        game.written = Some(Vec2::X * 270.0);
        assert_near(game.play(keys(""), 0.1).state.velocity().x, 90.0);
        assert_near(game.play(keys(""), 0.1).play(keys("<"), 0.0).state.velocity().x, -300.0);
    }
}

#[test]
fn a_handler_moves_the_body_at_the_speed_that_it_wrote() {
    let mut game = in_the_air(game_with(&[("zones_enabled", 1.0)]), 500.0);
    game.room.zones.wind = Vec2::X * 30.0;
    let mut untouched = game.play(keys(""), 0.1).clone();
    let start = game.room.feet;
    game.tick_with(keys(""), &mut NoScripts, |state| state.velocity().with_x(90.0));
    assert_near(game.room.feet.x - start.x, 2.0);
    assert_eq!(game.room.feet.y, untouched.play(keys(""), 0.0).room.feet.y);
}

#[test]
fn a_handler_steers_a_dash_and_reshapes_a_jump_without_ending_them() {
    let mut game = dashing();
    game.tick_with(keys(""), &mut NoScripts, |state| state.velocity() / 2.0);
    assert_near(game.room.feet.x, 16.0);
    assert!(game.state.is_busy());
    game = game_with(&[]);
    game.tick_with(keys("j"), &mut NoScripts, |_| Vec2::Y * 600.0);
    assert_near(game.room.feet.y, 10.0);
    assert!(game.state.is_in_held_jump());
}

#[test]
fn a_launch_from_a_handler_reaches_its_height() {
    for held in ["", "j"] {
        for mut game in at_each_rate(&[("gravity_scale", 2.0)]) {
            let tuning = game.tuning;
            game.tick_with(keys(held), &mut NoScripts, |state| {
                launch_to_height(
                    state,
                    &tuning,
                    Vec2::ZERO,
                    (150.0, GRAVITY),
                    Launch::Protected,
                    &mut |_| {},
                );
                state.velocity()
            });
            assert_near(game.play(keys(""), 1.0).highest, 150.0);
        }
    }
}

#[test]
fn a_sideways_launch_leaves_the_feet_on_the_floor() {
    let mut game = game_with(&[]);
    launch(&mut game.state, Vec2::X * 200.0, Launch::Protected, &mut |_| {});
    assert_eq!(game.play(keys("j"), 0.0).jumps(), [JumpKind::Floor]);
}

#[test]
fn a_launch_wears_off_where_it_has_no_apex() {
    let mut game = Game::new(EVERY_MOVE);
    launch(&mut game.state, Vec2::Y * 490.0, Launch::Protected, &mut |_| {});
    let mut weightless = Game { gravity: Vec2::ZERO, ..game.clone() };
    assert_eq!(weightless.play(keys("j"), 0.0).jumps(), [JumpKind::Air]);

    let tap = keys("").with(Action::Jump, Button::Tapped);
    let is_refused = |_: &u32| {
        game.written = Some(game.state.velocity() + Vec2::Y * GRAVITY * game.delta);
        game.play(tap, 0.0).jumps().is_empty()
    };
    // Gravity takes half a second to use up that speed.
    assert!((30..=31).contains(&(0..100).take_while(is_refused).count()));
}

#[test]
fn cancelling_ends_a_dash_and_a_launchs_hold_but_not_a_jump() {
    let cancel = |game: &mut Game| {
        let velocity = game.state.velocity();
        cancel_move(&mut game.state, &game.tuning, velocity);
    };
    for (held, speed) in [(">d", 300.0), ("<d", -300.0)] {
        let mut game = Game::new(EVERY_MOVE);
        cancel(game.play(keys(held), 0.0));
        assert_eq!((game.state.is_busy(), game.state.velocity().x), (false, speed));
    }
    let mut game = Game::new(EVERY_MOVE);
    cancel(game.play(keys("j"), 0.1));
    assert!(game.state.is_in_held_jump());
    launch(&mut game.state, Vec2::Y * 900.0, Launch::Protected, &mut |_| {});
    cancel(game.play(keys(""), 0.0));
    assert_eq!(game.play(keys("j"), 0.0).jumps(), [JumpKind::Floor, JumpKind::Air]);
}

#[test]
fn a_teleport_keeps_the_count_the_facing_the_crouch_and_the_held_keys() {
    let mut game = Game::new(EVERY_MOVE);
    game.play(keys("<v").with(Action::Jump, Button::Stale), 0.1).events.clear();
    teleport(&mut game.state, false, &mut |event| game.events.push(event));
    let state = game.state;
    assert_eq!((state.tick(), state.facing(), state.is_crouched()), (6, Side::Left, true));
    assert!(state.was_last_on_floor() && !state.is_grounded());
    let stood_up = Event::StateChanged { from: MoveState::Crouch, to: MoveState::Idle };
    assert_eq!(game.play(keys("j"), 0.1).events, [stood_up]);
}

#[test]
fn a_teleport_in_the_air_shows_a_fall_unless_top_down() {
    for (top_down, shown) in [(false, MoveState::Fall), (true, MoveState::Idle)] {
        let mut state = game_with(&[]).play(keys("j"), 0.1).state;
        teleport(&mut state, top_down, &mut |_| {});
        assert_eq!(state.move_state(), shown);
    }
}

#[test]
fn only_an_updraft_faster_than_any_fall_lifts_the_body_off_the_floor() {
    for (updraft, lifts) in [(1000.0, false), (1100.0, true)] {
        let mut game = game_with(&[("zones_enabled", 1.0)]);
        game.room.zones.wind = Vec2::Y * updraft;
        assert_eq!(game.play(keys(""), 0.1).highest > 0.0, lifts);
        assert!(game.state.wind().y == updraft && !game.state.is_at_rest());
    }
}

#[test]
fn wind_does_not_pin_the_body_to_a_wall_or_blow_it_off_a_ladder() {
    let mut game = Game::new(tuned(EVERY_MOVE, &[("zones_enabled", 1.0)]));
    game.room.zones.wind = Vec2::X * 200.0;
    assert_eq!(game.clone().play(keys("^"), 0.5).room.feet.x.round(), 0.0);
    game.room.feet.x = WALL;
    assert_eq!(game.play(keys(">"), 0.3).state.velocity().x, 0.0);
    assert_near(game.play(keys("<"), 0.3).state.velocity().x, -300.0);
}

#[test]
fn a_spring_never_slows_a_rise_and_throws_once_for_each_fall() {
    let mut game = game_with(&[("zones_enabled", 1.0)]);
    game.room.zones = Zones { launch_height: 20.0, hazard: true, ..Zones::default() };
    let mut top_down = Game { top_down: true, ..game.clone() };
    assert_eq!(top_down.play(keys(""), 0.1).count(Event::Launched), 0);
    assert_eq!(game.clone().play(keys("j"), 0.3).count(Event::Launched), 0);
    assert_eq!(game.play(keys(""), 0.2).count(Event::Launched), 1);
    assert_eq!(game.play(keys(""), 0.1).count(Event::Launched), 2);
    assert!(game.state.is_in_hazard());
    game.tuning.zone.zones_enabled = false;
    assert!(!game.play(keys(""), 0.0).state.is_in_hazard());
}

#[test]
fn a_protected_launch_ends_at_a_ceiling() {
    let mut game = Game::new(EVERY_MOVE);
    game.room.ceiling = Some(60.0);
    launch(&mut game.state, Vec2::Y * 900.0, Launch::Protected, &mut |_| {});
    assert_eq!(game.play(keys(""), 0.1).play(keys("j"), 0.0).jumps(), [JumpKind::Air]);
    assert!(!game.state.was_last_on_floor());
}
