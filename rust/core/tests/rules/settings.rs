//! Settings as a designer gives them: bad numbers, shared feel and modifiers.

use rust_platformer_core::*;

use crate::support::*;

fn with(name: &str, value: f32) -> Values {
    let mut values = Values::default();
    *values.get_mut(name).expect("the name of a setting") = value;
    values
}

#[test]
fn a_bad_number_is_replaced_and_reported_with_its_remedy() {
    for (name, given, used, range) in [
        ("speed", -5.0, 300.0, "number from 0 to 1000000"),
        ("speed", f32::INFINITY, 300.0, "number from 0 to 1000000"),
        ("jump_cut", 3.0, 1.0, "number from 0 to 1"),
        ("jump_velocity", 2e6, 1e6, "number from -1000000 to 1000000"),
        ("dash_duration", 0.0, 0.001, "number from 0.001 to 1000000"),
        ("max_air_dashes", -1.0, 0.0, "whole number from 0 to 255"),
        ("easing", 3.0, 0.0, "whole number from 0 to 2"),
    ] {
        let mut messages = Vec::new();
        let tuning = with(name, given).checked(|bad| messages.push(bad.to_string()));
        assert_eq!(Values::from(tuning), with(name, used));
        assert_eq!(
            messages,
            [format!("{name} is {given}. Set it to a {range}; {used} is used meanwhile.")]
        );
    }
}

#[test]
fn shared_feel_leaves_alone_which_moves_are_on() {
    let values = Values::from(EVERY_MOVE).with_feel_of(&with("dash_distance", 50.0));
    assert_eq!(values.checked(|_| {}), tuned(EVERY_MOVE, &[("dash_distance", 50.0)]));
    assert_eq!((values.get("dash_distance"), values.get("nothing")), (Some(50.0), None));
}

#[test]
fn the_stated_height_and_time_are_those_of_the_jump() {
    let mut game = game_with(&[("gravity_scale", 2.0), ("jump_velocity", 490.0)]);
    assert_near(game.tuning.time_to_apex(GRAVITY), 0.25);
    assert_near(game.play(keys("j"), 0.25).room.feet.y, game.tuning.jump_height(GRAVITY));
    assert_eq!(game.tuning.jump_height(0.0), 0.0);
}

#[test]
fn a_button_is_used_only_by_a_move_that_is_on() {
    let used = |tuning, top_down| Action::ALL.map(|action| action.is_used(&tuning, top_down));
    assert_eq!(used(Tuning::DEFAULT, false), [true, false, false]);
    assert_eq!(used(tuned(EVERY_MOVE, &[("run_button_speed", 400.0)]), true), [false, true, true]);
}

#[test]
fn modifiers_multiply_and_unwind() {
    let mut modifiers = Modifiers::default();
    let factors = [("speed".into(), 0.5), ("jump_height".into(), 4.0)];
    assert_eq!(modifiers.insert("mud".into(), factors.into()), Ok(()));
    assert_eq!(modifiers.insert("boots".into(), [("speed".into(), 3.0)].into()), Ok(()));
    let expected = tuned(Tuning::DEFAULT, &[("speed", 450.0), ("jump_velocity", -800.0)]);
    assert_eq!(modifiers.apply(Tuning::DEFAULT), expected);
    modifiers.remove("mud");
    modifiers.remove("boots");
    assert!(modifiers.is_empty());
}

#[test]
fn a_bad_modifier_is_refused_by_name_and_changes_nothing() {
    for (key, factor, remedy) in [
        ("sped", 1.0, "Use one of: speed,"),
        ("dash_enabled", 1.0, "Use one of"),
        ("speed", -1.0, "from 0 to"),
        ("speed", f32::NAN, "from 0 to"),
    ] {
        let mut modifiers = Modifiers::default();
        let message = modifiers
            .insert("id".into(), [(key.into(), factor)].into())
            .expect_err("a refusal")
            .to_string();
        assert!(message.contains(key) && message.contains(remedy), "{message}");
        assert!(modifiers.is_empty());
    }
}
