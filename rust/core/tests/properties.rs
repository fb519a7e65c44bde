//! What must hold for any tuning, any set of moves, any input and any tick lengths.

mod support;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use rust_platformer_core::*;
use support::*;

type Run = Vec<(Input, f32, usize)>;

fn tuning_from(number: impl Strategy<Value = f32>) -> impl Strategy<Value = Tuning> {
    let easing = select(vec![Easing::Linear, Easing::Exponential, Easing::Instant]);
    (vec(number, 24), any::<[bool; 8]>(), easing, 0..3u8).prop_map(|(factors, on, easing, max_air_jumps)| {
        let mut t = Tuning {
            easing,
            max_air_jumps,
            exact_arcs: on[0],
            wall_slide_enabled: on[1],
            wall_jump_enabled: on[2],
            dash_enabled: on[3],
            crouch_enabled: on[4],
            climb_enabled: on[5],
            ledge_grab_enabled: on[6],
            dash_directions: if on[7] { DashDirections::EightWay } else { DashDirections::Sideways },
            ..Tuning::DEFAULT
        };
        #[rustfmt::skip]
        let numbers = [
            &mut t.speed, &mut t.acceleration, &mut t.friction, &mut t.turn_multiplier, &mut t.air_control,
            &mut t.jump_velocity, &mut t.jump_cut, &mut t.coyote_time, &mut t.jump_buffer_time,
            &mut t.gravity_scale, &mut t.fall_multiplier, &mut t.max_fall_speed, &mut t.apex_gravity_multiplier,
            &mut t.fast_fall_multiplier, &mut t.wall_slide_speed, &mut t.wall_jump_push, &mut t.wall_coyote_time,
            &mut t.wall_jump_lock_time, &mut t.dash_distance, &mut t.dash_duration, &mut t.dash_cooldown,
            &mut t.crouch_speed, &mut t.climb_speed, &mut t.ledge_climb_time,
        ];
        numbers.into_iter().zip(factors).for_each(|(number, factor)| *number *= factor);
        t.sanitised(|_| {})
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
    let input = (axis(), axis(), button(), button()).prop_map(|(x, y, jump, dash)| Input {
        movement: Vec2::new(x, y),
        jump,
        dash,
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
            let jump = if input.jump.is_down() { Button::Stale } else { Button::Up };
            tick(&mut game, (Input { jump, ..input }, delta));
        }
        prop_assert_eq!(game.jumps(), []);
    }

    #[test]
    fn each_press_is_at_most_one_jump_or_one_miss(tuning in wild_tuning(), run in run()) {
        let mut game = Game::new(tuning);
        let (mut presses, mut was_down) = (0, false);
        for (input, delta) in ticks(&run) {
            let fresh = matches!(input.jump, Button::Pressed | Button::Tapped);
            presses += usize::from(fresh || (input.jump == Button::Held && !was_down));
            was_down = input.jump.is_down();
            tick(&mut game, (input, delta));
            let answers = game.events.iter().filter(|event| matches!(event, Event::Jumped(_) | Event::JumpMissed { .. }));
            prop_assert!(answers.count() <= presses);
        }
    }

    #[test]
    fn a_longer_hold_never_jumps_lower(tuning in plausible_tuning(), delta in 0.002f32..0.07, hold in 0.0f32..1.0, more in 0.0f32..1.0) {
        let height = |hold| Game { delta, ..Game::new(tuning) }.play(keys("j"), hold).play(keys(""), 6.0).highest;
        prop_assert!(height(hold + more) >= height(hold) * 0.9999);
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
    fn any_bytes_decode_or_are_refused(mut bytes in vec(any::<u8>(), 0..160), with_header: bool) {
        if with_header {
            bytes.splice(..0, *b"RPs\x01");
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
