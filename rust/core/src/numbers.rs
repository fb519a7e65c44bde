//! The limits and tolerances that all the rules share.

/// No tuning or speed may exceed this, so that every product in a tick stays finite.
pub const LARGEST_NUMBER: f32 = 1e6;

/// Speeds that differ by less than this are the same but for rounding.
pub(crate) const SPEED_SLACK: f32 = 0.01;

/// Covers the rounding in a sum of tick lengths, so that a window ends on the tick it should.
pub(crate) const TIME_SLACK: f32 = 1e-4;

pub(crate) fn count_down(timer: &mut f32, delta: f32) {
    *timer = if *timer > delta + TIME_SLACK { *timer - delta } else { 0.0 };
}
