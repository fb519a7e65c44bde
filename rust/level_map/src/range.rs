//! How far a flight can go through open air. It errs on the far side.

use rust_platformer_core::{DashDirections, Vec2};

use crate::geometry::Aabb;
use crate::player::Character;

/// Seconds that a flight may last, unless one of the game's own moves is in progress.
pub const LONGEST_FLIGHT: f32 = 30.0;

#[derive(Clone, Copy)]
pub struct Range {
    /// How high all of the moves together lift the feet, and those that are made in the air.
    pub rise: f32,
    pub rise_in_air: f32,
    /// How much higher one wall may take them.
    pub rise_by_wall: f32,
    /// The seconds that are spent before the last fall, and the distance that dashes add.
    aloft: f32,
    dashed: f32,
    speed: f32,
    falling: f32,
    fastest_fall: f32,
}

/// The hands of a small body catch a ledge up to this many pixels over its head.
const OVERHEAD_REACH: f32 = 4.0;

impl Range {
    pub fn of(character: &Character) -> Self {
        let Character { tuning, gravity, body, .. } = character;
        let (jump, dash, fall) = (tuning.jump, tuning.dash, tuning.fall);
        let pull = (-gravity.y * fall.gravity_scale).max(1.0);
        let first = tuning.jump_height(-gravity.y).min(1e5) + jump.running_jump_bonus;
        let later = first.max(jump.midair_jump_height) * f32::from(jump.max_air_jumps);
        let dashes = f32::from(character.air_dashes());
        let goes_up = f32::from(dash.dash_directions == DashDirections::EightWay);
        let speed = character.top_speed();
        let by_dash = dashes * goes_up * (dash.dash_distance + speed * speed / (2.0 * pull));
        let by_hands =
            f32::from(tuning.ledge.ledge_grab_enabled) * (body.size().y + OVERHEAD_REACH);
        let jumps = 1.0 + f32::from(jump.max_air_jumps);
        let hang = 0.8 + 0.4 / fall.apex_gravity_multiplier;
        let to_apex = (2.0 * first.max(jump.midair_jump_height) / pull).sqrt() * hang;
        let keeps_dash = dash.dash_enabled && dash.dash_jump_keeps_speed;
        let rise = first + later + by_dash + by_hands + tuning.assist.step_height;
        Self {
            rise,
            rise_by_wall: rise * f32::from(tuning.wall.help_to_rise()),
            rise_in_air: later + by_dash + by_hands,
            aloft: jump.coyote_time + to_apex * (2.0 * jumps - 1.0 + 2.0 * dashes),
            dashed: (dashes + f32::from(dash.dash_enabled)) * dash.dash_distance,
            speed: speed.max(f32::from(keeps_dash) * dash.dash_distance / dash.dash_duration),
            falling: (pull * fall.fall_multiplier).max(1.0),
            fastest_fall: fall.max_fall_speed.max(1.0),
        }
    }

    /// How far to the side the body can be when it comes down to `height` above its start.
    pub fn across(&self, height: f32) -> f32 {
        let drop = (self.rise - height).max(0.0);
        let falls_for = (2.0 * drop / self.falling).sqrt() + drop / self.fastest_fall;
        self.speed * (self.aloft + falls_for).min(LONGEST_FLIGHT) + self.dashed
    }

    /// Whether a flight from `from` could come within `allowance` of `to`.
    pub fn covers(&self, from: Aabb, to: Aabb, allowance: f32) -> bool {
        let height = to.low.y - from.high.y - allowance;
        let aside = (to.low.x - from.high.x).max(from.low.x - to.high.x) - allowance;
        height <= self.rise
            && from.low.y - to.high.y < self.fastest_fall * LONGEST_FLIGHT
            && aside <= self.across(height)
    }

    /// Round all that a flight from `from` could come to, down to the height `lowest`.
    pub fn round(&self, from: Aabb, lowest: f32) -> Aabb {
        let lowest = lowest.max(from.low.y - self.fastest_fall * LONGEST_FLIGHT);
        let across = self.across(lowest - from.high.y);
        Aabb {
            low: Vec2::new(from.low.x - across, lowest),
            high: from.high + Vec2::new(across, self.rise),
        }
    }
}
