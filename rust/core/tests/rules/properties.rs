//! What must hold for any tuning, any set of moves, any input and any tick lengths.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use rust_platformer_core::setting::Kind;
use rust_platformer_core::*;

use crate::support::*;

type Run = Vec<(Input, f32, usize)>;

/// Every setting, each number scaled by one from `factor`.
fn tuning_from(factor: impl Strategy<Value = f32>) -> impl Strategy<Value = Tuning> {
    vec((factor, 0..6u8), Tuning::settings().count()).prop_map(|draws| {
        let mut values = Values::default();
        for ((setting, value), (factor, choice)) in Tuning::settings().zip(&mut values.0).zip(draws)
        {
            *value = match setting.kind {
                // A number that is off by default is turned on in half of the cases.
                Kind::Number if *value == 0.0 => {
                    f32::from(choice % 2) * setting.slider.1 / 10.0 * factor
                }
                Kind::Number => *value * factor,
                _ => f32::from(choice) % (setting.most.min(2.0) + 1.0),
            };
        }
        values.checked(|_| {})
    })
}

fn plausible_tuning() -> impl Strategy<Value = Tuning> {
    tuning_from(0.3f32..3.0)
}

fn wild_tuning() -> impl Strategy<Value = Tuning> {
    tuning_from(prop_oneof![3 => 0.3f32..3.0, 1 => Just(0.0), 1 => proptest::num::f32::ANY])
}

/// Stretches of one input and one tick length.
fn run() -> impl Strategy<Value = Run> {
    let axis = || prop_oneof![select(vec![-1.0, 0.0, 1.0]), -1.0f32..1.0];
    let button = || {
        select(vec![
            Button::Up,
            Button::Up,
            Button::Held,
            Button::Pressed,
            Button::Tapped,
            Button::Stale,
        ])
    };
    let input =
        (axis(), axis(), vec(button(), Action::ALL.len())).prop_map(|(x, y, buttons)| Input {
            movement: Vec2::new(x, y),
            buttons: Buttons::from_fn(|action| buttons[action as usize]),
            ignored: false,
        });
    vec((input, 0.0004f32..0.07, 1..20usize), 1..40)
}

fn ticks(run: &Run) -> impl Iterator<Item = (Input, f32)> {
    run.iter().flat_map(|&(input, delta, count)| std::iter::repeat_n((input, delta), count))
}

fn tick(game: &mut Game, (input, delta): (Input, f32)) {
    game.delta = delta;
    game.tick(input);
}

fn snapshot_of(game: &Game) -> Snapshot {
    Snapshot { state: game.state, ..Snapshot::default() }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 600, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn always_finite_and_always_storable(tuning in wild_tuning(), run in run(), top_down: bool) {
        let mut game = Game { top_down, ..Game::new(tuning) };
        for step in ticks(&run) {
            tick(&mut game, step);
            prop_assert!(game.room.feet.is_finite() && game.state.velocity().is_finite());
            prop_assert_eq!(Snapshot::decode(&snapshot_of(&game).encode()), Ok(snapshot_of(&game)));
        }
    }

    #[test]
    fn no_jump_without_a_press(tuning in wild_tuning(), run in run()) {
        let mut game = Game::new(tuning);
        for (input, delta) in ticks(&run) {
            let jump = if input.buttons[Action::Jump].is_down() { Button::Stale } else { Button::Up };
            tick(&mut game, (input.with(Action::Jump, jump), delta));
        }
        prop_assert_eq!(game.jumps(), []);
    }

    #[test]
    fn each_press_is_one_jump_or_one_miss(tuning in plausible_tuning(), run in run()) {
        let mut game = Game::new(tuning);
        let (mut presses, mut was_down) = (0, false);
        for (input, delta) in ticks(&run) {
            presses += usize::from(input.buttons[Action::Jump].is_press(was_down));
            was_down = input.buttons[Action::Jump].is_down();
            let before = game.state;
            tick(&mut game, (input, delta));
            // Down with jump lets go of a ladder or a ledge, and no event says so.
            let had_press = before.has_buffered_jump(&tuning) || input.buttons[Action::Jump].is_down();
            let answers = game.events.iter().filter(|event| matches!(event, Event::Jumped(_) | Event::JumpMissed { .. }));
            let waiting = usize::from(game.state.jump_press_age().is_some());
            let unanswered = presses.checked_sub(answers.count() + waiting);
            let let_go = before.is_gripping() && !game.state.is_gripping() && input.movement.y <= -0.5 && had_press;
            prop_assert!(unanswered == Some(0) || (let_go && unanswered == Some(1)), "{unanswered:?} presses vanished");
            presses -= unanswered.unwrap_or(0);
        }
    }

    #[test]
    fn a_longer_hold_never_jumps_lower(tuning in plausible_tuning(), delta in 0.002f32..0.07, hold in 0.0f32..1.0, more in 0.0f32..1.0) {
        let height = |hold| Game { delta, ..Game::new(tuning) }.play(keys("j"), hold).play(keys(""), 6.0).highest;
        prop_assert!(height(hold + more) >= height(hold) * 0.9999);
    }

    #[test]
    fn a_bounce_never_gains_height(tuning in plausible_tuning(), delta in 0.004f32..0.04, bounce in 0.5f32..=1.0, fast: bool) {
        let mut game = Game { delta, state: State::default(), ..Game::new(tuning) };
        game.room = Room { feet: Vec2::new(50.0, 80.0), bounce, ..Room::default() };
        let held = keys(if fast { "v" } else { "" });
        prop_assert!(game.play(held, 5.0).highest <= 80.0);
    }

    #[test]
    fn mirrored_input_gives_a_mirrored_path(tuning in plausible_tuning(), run in run(), top_down: bool) {
        let mut game = Game { top_down, ..Game::new(tuning) };
        let mut mirror = game.clone();
        game.tick(keys(">"));
        mirror.tick(keys("<"));
        let flip = Vec2::new(-1.0, 1.0);
        for (input, delta) in ticks(&run) {
            tick(&mut game, (input, delta));
            tick(&mut mirror, (Input { movement: input.movement * flip, ..input }, delta));
            prop_assert_eq!(game.room.feet, mirror.room.feet * flip);
        }
    }

    #[test]
    fn landing_and_leaving_alternate(tuning in wild_tuning(), run in run()) {
        let mut game = Game::new(tuning);
        ticks(&run).for_each(|step| tick(&mut game, step));
        let floor_events = game.events.iter().filter(|event| matches!(event, Event::Landed { .. } | Event::LeftFloor));
        prop_assert!(floor_events.enumerate().all(|(index, event)| (*event == Event::LeftFloor) == (index % 2 == 0)));
    }

    #[test]
    fn any_bytes_decode_or_are_refused(mut bytes in vec(any::<u8>(), 0..160), with_header: bool, version in 1..=2u8) {
        if with_header {
            bytes.splice(..0, [b'R', b'P', b's', version]);
        }
        let decoded = Snapshot::decode(&bytes);
        prop_assert!(with_header || decoded.is_err());
    }

    #[test]
    fn a_damaged_snapshot_is_refused_or_harmless(run in run(), damage in vec(any::<(prop::sample::Index, u8)>(), 1..4)) {
        let mut game = Game::new(EVERY_MOVE);
        ticks(&run).for_each(|step| tick(&mut game, step));
        let mut bytes = snapshot_of(&game).encode();
        prop_assert!((0..bytes.len()).all(|length| Snapshot::decode(&bytes[..length]).is_err()));
        damage.into_iter().for_each(|(index, byte)| *index.get_mut(&mut bytes) = byte);
        if let Ok(snapshot) = Snapshot::decode(&bytes) {
            game.state = snapshot.state;
            ticks(&run).for_each(|step| tick(&mut game, step));
            prop_assert!(game.room.feet.is_finite());
        }
    }
}
