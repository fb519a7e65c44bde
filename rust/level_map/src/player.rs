//! Who is mapped, and what plays its ticks.

use std::future::poll_fn;
use std::task::Poll;

use rust_platformer_core::{MoveRecord, Snapshot, Tuning, Vec2};

use crate::geometry::Aabb;
use crate::keys::Keys;
use crate::mover::Place;

#[derive(Clone, Copy, Debug)]
pub struct Character {
    pub tuning: Tuning,
    pub gravity: Vec2,
    /// The length of a tick.
    pub delta: f32,
    /// Round the standing body, from its origin.
    pub body: Aabb,
    /// It is 0 for a box, the radius of a capsule or a circle, and None for any other shape.
    pub corner_radius: Option<f32>,
    /// The engine's collision margin.
    pub margin: f32,
    /// The most that a floor rises for each pixel across.
    pub steepest_floor: f32,
    /// A floor's velocity is held to this, for the speed that a body keeps when it leaves.
    pub kept_floor_speed: Aabb,
    pub has_own_moves: bool,
    /// The bits, in [`Keys`], of the buttons that those read, but for jump.
    pub own_buttons: u16,
}

impl Character {
    pub fn air_dashes(&self) -> u8 {
        self.tuning.dash.max_air_dashes * u8::from(self.tuning.dash.dash_enabled)
    }

    /// How many jumps and dashes it has in one flight, once it has left the ground.
    pub fn air_moves(&self) -> u8 {
        self.tuning.jump.max_air_jumps.saturating_add(self.air_dashes())
    }

    /// For how many ticks after an edge it can still jump.
    pub fn coyote_ticks(&self) -> u16 {
        (self.tuning.jump.coyote_time / self.delta + 0.01) as u16
    }

    /// The seconds that a jump rises for, as far as a search plans for that.
    pub fn rising_time(&self) -> f32 {
        self.tuning.time_to_apex(-self.gravity.y).min(2.0)
    }

    /// The size of a search cell that suits this body and its jump.
    pub fn fitting_cell(&self) -> f32 {
        const SHARE_OF_BODY: f32 = 0.75;
        const SHARE_OF_JUMP: f32 = 0.3;
        let by_body = self.body.size().y * SHARE_OF_BODY;
        let by_jump = self.tuning.jump_height(-self.gravity.y) * SHARE_OF_JUMP;
        let between = (by_body * by_jump).sqrt();
        if between.is_normal() { between } else { by_body }.clamp(6.0, 96.0).round()
    }

    pub(crate) fn top_speed(&self) -> f32 {
        self.tuning.run.speed.max(self.tuning.run.run_button_speed)
    }

    /// How far it goes on at `speed`, on ground with this `grip`, before it can stop.
    pub(crate) fn skid_from(&self, speed: f32, grip: f32) -> f32 {
        let run = self.tuning.run;
        let brakes = run.friction.max(run.acceleration * run.turn_multiplier) * grip;
        speed * speed.abs() / (2.0 * brakes.max(1.0))
    }

    /// The button that is held for the top speed, or 0.
    pub(crate) fn run_button(&self) -> u16 {
        if self.top_speed() > self.tuning.run.speed { Keys::RUN } else { 0 }
    }

    pub(crate) fn each_own_button(&self) -> impl Iterator<Item = u16> + use<> {
        let all = self.own_buttons;
        (0..u16::BITS).map(|place| 1 << place).filter(move |bit| all & bit != 0)
    }

    pub(crate) fn ticks_in(&self, seconds: f32) -> usize {
        ((seconds / self.delta).round() as usize).max(1)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Surface {
    pub traction: f32,
    pub bounce: f32,
}

impl Surface {
    pub const PLAIN: Self = Self { traction: 1.0, bounce: 0.0 };
}

/// What the terrain tells of a tick beforehand, which spares the engine work.
#[derive(Clone, Copy, Debug, Default)]
pub struct Foreknowledge {
    /// No wind, spring or marked surface is near, so none need be looked for.
    pub is_plain: bool,
    /// The body can go this many pixels on each axis and meet nothing. It is 0 for a tick of a proof.
    pub free_way: f32,
}

/// A body in the level. In its snapshots, the position is in the character's frame.
pub trait Player {
    fn restore(&mut self, moment: &Snapshot);

    /// Plays a tick, and writes the position, the state and the last move into `moment`.
    fn tick(&mut self, keys: Keys, known: Foreknowledge, moment: &mut Snapshot);

    /// Puts a mover where it is after `step`, which has the place that it came from first. None takes it
    /// out of the level, which is how each starts.
    fn place_mover(&mut self, _index: usize, _step: Option<[Place; 2]>) {}

    fn own_moves(&mut self) -> Vec<MoveRecord> {
        Vec::new()
    }

    /// Whether one of the game's own moves started on the last tick.
    fn has_started_own_move(&self) -> bool {
        false
    }

    /// Whether it has turned out not to play as the real character does.
    fn has_failed(&self) -> bool {
        false
    }

    /// Of the floor that it stands on.
    fn surface(&mut self) -> Surface;

    fn is_in_hazard(&mut self) -> bool;

    /// Whether the frame's share of time is used up.
    fn must_pause(&self) -> bool {
        false
    }
}

/// Hands control back to whoever polls, once, if `must_pause`.
pub async fn yield_if(mut must_pause: bool) {
    poll_fn(|_| if std::mem::take(&mut must_pause) { Poll::Pending } else { Poll::Ready(()) }).await
}
