//! The small changes that the moves and the host make to a [`State`].

use glam::Vec2;

use super::fields::{Flight, State};
use crate::data;
use crate::data::own::OWN;
use crate::events::Event;
use crate::mode::Mode;
use crate::move_state::MoveState;
use crate::numbers::SPEED_SLACK;
use crate::side::Side;
use crate::tuning::Tuning;

impl State {
    /// For a search, whose moving ground goes by this clock.
    pub fn set_tick(&mut self, tick: u32) {
        self.tick = tick;
    }

    /// Ignores input for `seconds`, or for as long as an earlier lock still has to run.
    pub fn lock_controls(&mut self, seconds: f32) {
        self.input.lock = self.input.lock.max(seconds);
    }

    pub fn unlock_controls(&mut self) {
        self.input.lock = 0.0;
    }

    /// Holds the character still for `seconds`, in place of any earlier hit-stop that is shorter.
    pub fn freeze(&mut self, seconds: f32) {
        self.input.frozen = self.input.frozen.max(seconds);
    }

    /// For a character whose up has swung round at once. `convert` takes a vector from its old frame
    /// to its new one, so that it goes on the same way through the world.
    pub fn turn_over(&mut self, convert: impl Fn(Vec2) -> Vec2) {
        if self.mode().grips {
            self.hand_to(&Mode::FREE);
        }
        (self.velocity, self.dash.direction) =
            (convert(self.velocity), convert(self.dash.direction));
        self.facing =
            Side::of(convert(Vec2::X * self.facing.sign()).x.round()).unwrap_or(self.facing);
        (self.flight, self.fall, self.wall) = Default::default();
        (self.platform, self.bounce) = Default::default();
        self.lose_footing();
    }

    /// Takes the floor away, coyote time included.
    pub fn lose_footing(&mut self) {
        self.touch.grounded = false;
        self.jump.since_floor = None;
    }

    /// For a body that a game has taken off its floor, which then gives it no speed.
    pub fn forget_floor_speed(&mut self) {
        self.platform = Default::default();
    }

    pub fn refill_air_moves(&mut self) {
        self.jump.air_jumps_used = 0;
        self.dash.air_dashes_used = 0;
    }

    pub fn face(&mut self, side: Side, emit: &mut dyn FnMut(Event)) {
        if std::mem::replace(&mut self.facing, side) != side {
            emit(Event::FacingChanged(side));
        }
    }

    /// For a move that used the press itself.
    pub fn spend_jump_press(&mut self) {
        self.jump.press = None;
    }

    pub fn set_air_jumps_left(&mut self, tuning: &Tuning, count: u8) {
        self.jump.air_jumps_used = tuning.jump.max_air_jumps.saturating_sub(count);
    }

    /// Holds jump for the next tick alone.
    pub fn press_jump(&mut self) {
        self.jump.tap_queued = true;
    }

    pub fn set_air_dashes_left(&mut self, tuning: &Tuning, count: u8) {
        self.dash.air_dashes_used = tuning.dash.max_air_dashes.saturating_sub(count);
    }

    /// Under a move that `keeps_gravity`, a jump goes on as it was, and can still be cut.
    pub fn start_own_move(&mut self, tuning: &Tuning, keeps_gravity: bool) {
        let jump = (keeps_gravity && self.flight == Flight::HeldJump).then_some(self.fall);
        self.velocity = self.without_burst(tuning, self.velocity);
        self.enter(&OWN);
        if let Some(fall) = jump {
            (self.flight, self.fall) = (Flight::HeldJump, fall);
        }
        self.platform.carry = Vec2::ZERO;
    }

    pub fn end_own_move(&mut self) {
        if self.is_in_own_move() {
            self.hand_to(&Mode::FREE);
        }
    }

    /// Takes a velocity from the script of the move in progress, as it stands.
    pub fn set_own_velocity(&mut self, velocity: Vec2) {
        if velocity.y != self.velocity.y {
            self.fall = Default::default();
        }
        if self.is_in_own_move() && (velocity.y - self.velocity.y).abs() > SPEED_SLACK {
            self.flight = Flight::Plain;
        }
        self.velocity = velocity;
    }

    /// Hands the velocity over, and leaves the arc as it is.
    pub(crate) fn hand_to(&mut self, mode: &Mode) {
        self.leave_mode();
        self.owner = mode.shown_as;
    }

    /// Ends whatever owned the velocity or shaped the arc.
    pub(crate) fn enter(&mut self, mode: &Mode) {
        self.hand_to(mode);
        self.flight = Flight::Plain;
        self.fall = Default::default();
        self.wall = data::wall::Memory { clung: self.wall.clung, ..Default::default() };
    }

    pub(crate) fn report_move_state(&mut self, to: MoveState, emit: &mut dyn FnMut(Event)) {
        let from = std::mem::replace(&mut self.move_state, to);
        if from != to {
            emit(Event::StateChanged { from, to });
        }
    }

    /// Clears what the move that owns the velocity remembered, however it ended.
    fn leave_mode(&mut self) {
        match self.owner {
            Some(MoveState::Dash) => (self.dash.direction, self.dash.time_left) = (Vec2::ZERO, 0.0),
            Some(MoveState::Climb) => self.climb.to_centre = 0.0,
            Some(MoveState::LedgeClimb) => self.ledge = Default::default(),
            // Even instant easing lets the speed that it leaves run out.
            Some(MoveState::Custom) => self.run.knocked = true,
            _ => {}
        }
    }
}
