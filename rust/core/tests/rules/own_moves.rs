//! A move of the game's own, among the built-in ones.

use rust_platformer_core::*;

use crate::support::*;

/// Runs while the run button is held.
#[derive(Default)]
struct Script {
    keeps: OwnMove,
    velocity: Option<Vec2>,
    is_held: bool,
}

impl Scripts for Script {
    fn try_start(&mut self, state: &mut State, intent: &Intent) -> Option<OwnMove> {
        self.is_held = intent.held[Action::Run];
        if intent.pressed[Action::Run] {
            state.start_own_move(&EVERY_MOVE, false);
        }
        Some(self.keeps)
    }

    fn advance(&mut self, state: &mut State) -> Option<OwnMove> {
        if !self.is_held {
            state.end_own_move();
        } else if let Some(velocity) = self.velocity {
            state.set_own_velocity(velocity);
        }
        Some(self.keeps)
    }
}

impl Script {
    fn keeping(change: impl FnOnce(&mut OwnMove)) -> Self {
        let mut script = Self::default();
        change(&mut script.keeps);
        script
    }

    fn play(&mut self, game: &mut Game, held: &str, ticks: u32) -> State {
        (0..ticks).for_each(|_| game.tick_with(keys(held), self, |state| state.velocity()));
        game.state
    }
}

#[test]
fn it_owns_the_velocity_until_it_ends() {
    let mut game = Game::new(EVERY_MOVE);
    let mut script = Script { velocity: Some(Vec2::new(6.0, 120.0)), ..Script::default() };
    let state = script.play(&mut game, "r<^jd", 30);
    assert!(game.room.feet.abs_diff_eq(Vec2::new(3.0, 60.0), 0.01));
    assert_eq!((state.move_state(), state.is_in_own_move()), (MoveState::Custom, true));
    assert_near(script.play(&mut game, "", 6).velocity().y, 22.0);
}

#[test]
fn it_keeps_gravity_and_steering_only_if_it_asks() {
    for top_down in [false, true] {
        for (gravity, steering) in [(false, false), (true, false), (false, true), (true, true)] {
            let mut game = in_the_air(Game { top_down, ..Game::new(EVERY_MOVE) }, 500.0);
            let mut script = Script::keeping(|own| {
                (own.keeps_gravity, own.keeps_steering) = (gravity, steering)
            });
            let state = script.play(&mut game, "r<", 6);
            assert_near(state.velocity().y, if gravity && !top_down { -147.0 } else { 0.0 });
            assert_near(state.velocity().x, if steering { -150.0 } else { 0.0 });
            game.state.face(Side::Right, &mut |_| {});
            assert_eq!(script.play(&mut game, "r<", 1).facing() == Side::Left, steering);
        }
    }
}

#[test]
fn it_gives_way_to_the_moves_that_it_names() {
    let moves = [
        (Script::keeping(|own| own.keeps_jumping = true), "rj", MoveState::Jump),
        (Script::keeping(|own| own.yields_to_dash = true), "rd", MoveState::Dash),
        (Script::keeping(|own| own.yields_to_grabs = true), "r^", MoveState::Climb),
    ];
    for (mut script, its_keys, shown) in moves {
        for held in ["rj", "rd", "r^"] {
            let state = script.play(&mut Game::new(EVERY_MOVE), held, 2);
            assert_eq!(
                state.move_state(),
                if held == its_keys { shown } else { MoveState::Custom }
            );
        }
    }
}

#[test]
fn its_collider_lasts_until_there_is_room_to_stand() {
    let mut game = Game::new(EVERY_MOVE);
    assert!(!Script::default().play(&mut game.clone(), "rv", 2).is_crouched());
    let mut script = Script::keeping(|own| own.collider_height = 9.0);
    let mut height =
        |game: &mut Game, held| script.play(game, held, 1).crouched_height(&EVERY_MOVE);
    assert_eq!(height(&mut game, "v"), Some(15.0));
    assert_eq!(height(&mut game, "r"), Some(9.0));
    game.room.low_roof = true;
    assert_eq!(height(&mut game, ""), Some(9.0));
    game.room.low_roof = false;
    assert_eq!(height(&mut game, ""), None);
}

#[test]
fn it_takes_a_written_velocity_as_its_own_and_none_of_a_dashs() {
    let (mut game, mut script) = (Game::new(EVERY_MOVE), Script::default());
    game.play(keys("d"), 0.0);
    assert_eq!(script.play(&mut game, "r", 1).velocity(), Vec2::X * 300.0);
    game.written = Some(Vec2::Y * 500.0);
    let state = script.play(&mut game, "r", 1);
    assert_eq!((state.velocity().y, state.move_state()), (500.0, MoveState::Custom));
}

#[test]
fn it_ends_when_its_script_is_gone() {
    let mut game = Game::new(EVERY_MOVE);
    Script::default().play(&mut game, "r", 1);
    assert_eq!(game.play(keys("r>"), 0.0).state.move_state(), MoveState::Run);
}

#[test]
fn rising_spends_the_floor_and_the_speed_that_it_leaves_runs_out() {
    let mut game = game_with(&[("easing", 2.0)]);
    let mut script = Script { velocity: Some(Vec2::new(200.0, 600.0)), ..Script::default() };
    assert!(!script.play(&mut game, "r", 1).in_coyote_time(&Tuning::DEFAULT));
    assert_near(script.play(&mut game, "", 1).velocity().x, 170.0);
}

#[test]
fn from_above_it_steers_on_both_axes() {
    let mut game = Game { top_down: true, ..game_with(&[]) };
    assert_near(
        Script::keeping(|own| own.keeps_steering = true).play(&mut game, "r^", 6).velocity().y,
        150.0,
    );
}
