//! Four actions as one direction.

use rust_platformer_core::Vec2;

use super::action::Reading;

/// tan(22.5°): a stick this near to one axis points along it.
const ALONG_AXIS: f32 = 0.414;

/// The engine takes the deadzone off each axis alone, which shortens a diagonal and bends a heading
/// toward an axis. This takes it off the stick's length, as `Input.get_vector` does.
pub fn direction([left, right, down, up]: [Reading; 4], top_down: bool) -> Vec2 {
    let plain = Vec2::new(right.strength - left.strength, up.strength - down.strength);
    let raw =
        Vec2::new(right.raw_strength - left.raw_strength, up.raw_strength - down.raw_strength);
    // Keys and scripts have no deadzone.
    if plain == raw {
        return plain;
    }
    let deadzone = left.deadzone.max(right.deadzone).max(down.deadzone).max(up.deadzone).min(0.99);
    let length = raw.length().min(1.0);
    if length <= deadzone || raw.x == 0.0 || raw.y == 0.0 {
        return plain;
    }
    let round = raw * ((length - deadzone) / (1.0 - deadzone) / length);
    if top_down {
        return round;
    }
    // Seen from the side, a thumb that is a little off straight down must not creep sideways.
    let is_stray = plain.cmpeq(Vec2::ZERO)
        & raw.abs().cmplt(Vec2::splat(raw.abs().max_element() * ALONG_AXIS));
    let Vec2 { x, y } = Vec2::select(is_stray, Vec2::ZERO, round);
    // Nor may it leap to a fifth of the speed as it passes the deadzone.
    let band = raw.y.abs() * ALONG_AXIS - deadzone;
    let share = if band > 0.0 { ((raw.x.abs() - deadzone) / band).clamp(0.0, 1.0) } else { 1.0 };
    Vec2::new(x * share, y)
}

/// For a character whose speed does not depend on how far the stick leans.
pub fn at_full_lean(direction: Vec2, top_down: bool) -> Vec2 {
    match direction {
        _ if top_down => direction.normalize_or_zero(),
        Vec2 { x: 0.0, .. } => direction.normalize_or_zero(),
        Vec2 { x, y } => Vec2::new(x.signum(), (y / x.abs()).clamp(-1.0, 1.0)),
    }
}
