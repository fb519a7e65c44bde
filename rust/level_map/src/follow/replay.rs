//! Plays the inputs of an edge with ticks of any length.

use rust_platformer_core::Vec2;

use crate::keys::{Inputs, Keys};

/// Covers the rounding in a sum of tick lengths, in ticks.
const ROUNDING: f32 = 0.01;

/// What to hold from `done` of the recorded ticks until `length` more are. A press that falls in that
/// time comes at its start, since a jump from an edge may be early and may not be late.
pub fn keys_between(inputs: &Inputs, done: f32, length: f32, last: Keys) -> Option<Keys> {
    let first = (done + ROUNDING) as usize;
    let count = ((done + length - ROUNDING).ceil() as usize).saturating_sub(first).max(1);
    let mut covered = inputs.iter().skip(first).take(count);
    let mut keys = covered.next()?;
    let (mut sum, mut ticks, mut is_pressed_again) = (keys.movement, 1.0, 0);
    for (before, next) in inputs.iter().skip(first).zip(covered) {
        is_pressed_again |= next.buttons & !before.buttons & last.buttons;
        keys.buttons |= next.buttons;
        (sum, ticks) = (sum + next.movement, ticks + 1.0);
        if next.holds(Keys::DASH & !before.buttons) {
            return Some(Keys { movement: next.movement, ..keys });
        }
    }
    // A button has to come up before it can be pressed again.
    keys.buttons &= !(is_pressed_again * u16::from(length > 1.0 + ROUNDING));
    Some(Keys {
        movement: if keys.holds(Keys::DASH) { keys.movement } else { sum / ticks },
        ..keys
    })
}

/// Where the recorded body was after `done` ticks.
pub fn place_after(path: &[Vec2], done: f32) -> Option<Vec2> {
    let from = *path.get(done as usize)?;
    Some(path.get(done as usize + 1).map_or(from, |&to| from.lerp(to, done.fract())))
}
