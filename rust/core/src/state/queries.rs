//! What the moves and the host can ask of a [`State`].

use glam::Vec2;

use super::fields::{Flight, State};
use crate::data::own::OWN;
use crate::data::{self, input, with_moves};
use crate::mode::Mode;
use crate::move_state::MoveState;
use crate::side::Side;
use crate::tuning::Tuning;

macro_rules! define_modes {
    ($($name:ident $settings:tt $memory:tt [$($mode:ident)*])+) => {
        static MODES: &[Mode] = &[Mode::FREE, $($(data::$name::$mode,)*)+];
    };
}
with_moves!(define_modes);

impl State {
    /// Ticks so far.
    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// The velocity that the last tick or command left.
    pub fn velocity(&self) -> Vec2 {
        self.velocity
    }

    pub fn move_state(&self) -> MoveState {
        self.move_state
    }

    /// The move that owns the velocity now. `move_state` follows it at the end of the tick.
    pub fn owner(&self) -> Option<MoveState> {
        self.owner
    }

    pub fn facing(&self) -> Side {
        self.facing
    }

    pub fn is_grounded(&self) -> bool {
        self.touch.grounded
    }

    /// Whether the last move ended on a floor, though a command may have taken that away since.
    pub fn was_last_on_floor(&self) -> bool {
        self.touch.reported_grounded
    }

    /// Whether the move in progress runs to its end before a game's own may start.
    pub fn is_busy(&self) -> bool {
        self.mode().busy
    }

    /// Whether the body holds on to a ladder or a ledge.
    pub fn is_gripping(&self) -> bool {
        self.mode().grips
    }

    /// Whether a tick without input would change nothing.
    pub fn is_at_rest(&self) -> bool {
        self.is_grounded()
            && self.move_state == MoveState::Idle
            && self.velocity == Vec2::ZERO
            && self.input == input::Memory::default()
            && self.floor_velocity() == Vec2::ZERO
            && self.zone.is_calm()
            && self.dash.is_ready()
            && self.climb.is_ready()
            && !self.drop.is_queued()
            && !self.jump.is_pending()
    }

    /// Whether no press, wait or move is left over to change what the next input does.
    pub fn is_ready(&self) -> bool {
        self.input == input::Memory::default()
            && self.dash.is_ready()
            && self.climb.is_ready()
            && !self.jump.is_pending()
    }

    pub fn is_locked(&self) -> bool {
        self.input.lock > 0.0
    }

    /// Whether a hit-stop will hold the character on the next tick.
    pub fn is_frozen(&self) -> bool {
        self.input.frozen > 0.0
    }

    pub fn is_crushed(&self) -> bool {
        self.touch.crushed
    }

    /// Whether a jump now would be a coyote jump.
    pub fn in_coyote_time(&self, tuning: &Tuning) -> bool {
        !self.is_grounded() && self.jump.floor_is_recent(&tuning.jump)
    }

    /// Whether a press is waiting for a chance to jump.
    pub fn has_buffered_jump(&self, tuning: &Tuning) -> bool {
        self.jump.is_wanted(&tuning.jump)
    }

    /// Seconds since a press of jump that has neither jumped nor been reported as missed.
    pub fn jump_press_age(&self) -> Option<f32> {
        self.jump.press
    }

    /// Whether letting go of jump now would cut the rise.
    pub fn is_in_held_jump(&self) -> bool {
        self.flight == Flight::HeldJump
    }

    pub fn air_jumps_used(&self) -> u8 {
        self.jump.air_jumps_used
    }

    pub fn air_jumps_left(&self, tuning: &Tuning) -> u8 {
        tuning.jump.max_air_jumps.saturating_sub(self.jump.air_jumps_used)
    }

    /// The wall that the body touches in the air.
    pub fn wall_touched(&self) -> Option<Side> {
        self.wall.touching
    }

    pub fn air_dashes_left(&self, tuning: &Tuning) -> u8 {
        tuning.dash.max_air_dashes.saturating_sub(self.dash.air_dashes_used)
    }

    /// Whether a press would start a dash now.
    pub fn can_dash(&self, tuning: &Tuning, top_down: bool) -> bool {
        tuning.dash.dash_enabled
            && self.dash.is_ready()
            && (self.is_grounded() || top_down || self.air_dashes_left(tuning) > 0)
    }

    pub fn is_crouched(&self) -> bool {
        self.crouch.crouched
    }

    /// The height of the collider, while it is shortened.
    pub fn crouched_height(&self, tuning: &Tuning) -> Option<f32> {
        self.is_crouched().then(|| self.crouch.own_height.unwrap_or(tuning.crouch.crouch_height))
    }

    /// Whether the feet may still be inside the one-way platform that they dropped through.
    pub fn is_dropping(&self) -> bool {
        self.drop.passing > 0.0
    }

    /// The velocity, less what a floor or a ladder gave.
    pub fn own_velocity(&self) -> Vec2 {
        self.velocity - self.platform.carry
    }

    /// The velocity of the floor on the last tick.
    pub fn floor_velocity(&self) -> Vec2 {
        self.platform.floor_velocity
    }

    pub fn is_in_hazard(&self) -> bool {
        self.zone.in_hazard
    }

    pub fn wind(&self) -> Vec2 {
        self.zone.wind
    }

    pub fn is_in_own_move(&self) -> bool {
        self.owner == OWN.shown_as
    }

    pub(crate) fn mode(&self) -> &'static Mode {
        MODES.iter().find(|mode| mode.shown_as == self.owner).unwrap_or(&Mode::FREE)
    }

    pub(crate) fn is_free(&self) -> bool {
        self.owner.is_none()
    }

    /// What is left of `velocity` when the move in progress is ended early.
    pub(crate) fn without_burst(&self, tuning: &Tuning, velocity: Vec2) -> Vec2 {
        let most = Vec2::splat(tuning.run.speed);
        if self.mode().bursts { velocity.clamp(-most, most) } else { velocity }
    }
}
