//! All that a character remembers from one tick to the next.
//!
//! Snapshots store these types field by field, so any change here needs a new format version.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::moves::{dash, jump, platform, wall};
use crate::tuning::Tuning;

/// Covers the rounding in a sum of tick lengths, so that a window ends on the tick it should.
pub(crate) const TIME_SLACK: f32 = 1e-4;

/// The discriminants are the node's `STATE_*` constants.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum MoveState {
    #[default]
    Idle = 0,
    Run = 1,
    Jump = 2,
    Fall = 3,
    WallSlide = 4,
    Dash = 5,
    Crouch = 6,
    Climb = 7,
    LedgeHang = 8,
    LedgeClimb = 9,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    Left = -1,
    #[default]
    Right = 1,
}

impl Side {
    pub fn of(x: f32) -> Option<Self> {
        (x != 0.0).then_some(if x < 0.0 { Self::Left } else { Self::Right })
    }

    pub fn sign(self) -> f32 {
        f32::from(self as i8)
    }

    pub fn opposite(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }
}

/// The move that owns the velocity. There is only ever one, so moves cannot fight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Mode {
    #[default]
    Free,
    Dash {
        direction: Vec2,
        time_left: f32,
    },
    Climb {
        to_centre: f32,
    },
    Hang,
    PullUp {
        path_left: Vec2,
        speed: f32,
    },
}

/// Why the body is in the air, which decides what the jump button may do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Flight {
    #[default]
    Plain,
    /// A jump whose button is still down: it can be cut, and hangs at the apex.
    HeldJump,
    /// Still rising from an outside force, which no jump input may change.
    Launched,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub(crate) tick: u32,
    pub(crate) velocity: Vec2,
    pub(crate) mode: Mode,
    pub(crate) flight: Flight,
    pub(crate) move_state: MoveState,
    pub(crate) facing: Side,
    pub(crate) grounded: bool,
    /// What the last `Landed` or `LeftFloor` said, so that the two always alternate.
    pub(crate) reported_grounded: bool,
    pub(crate) under_ceiling: bool,
    pub(crate) crouched: bool,
    pub(crate) drop_queued: bool,
    /// The sideways speed came from outside, so even instant easing must let it run out.
    pub(crate) knocked: bool,
    /// Fall put off to the next tick, so that a tick ends exactly on the apex.
    pub(crate) owed_fall: f32,
    pub(crate) lock: f32,
    pub(crate) dropping: f32,
    pub(crate) grab_wait: f32,
    pub(crate) jump: jump::Memory,
    pub(crate) wall: wall::Memory,
    pub(crate) dash: dash::Memory,
    pub(crate) platform: platform::Memory,
}

impl State {
    /// At rest on a floor. The default state is in the air.
    pub fn standing() -> Self {
        Self { grounded: true, reported_grounded: true, ..Self::default() }
    }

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

    pub fn facing(&self) -> Side {
        self.facing
    }

    pub fn is_grounded(&self) -> bool {
        self.grounded
    }

    pub fn is_crouched(&self) -> bool {
        self.crouched
    }

    /// Whether the feet may still be inside the one-way platform that they dropped through.
    pub fn is_dropping(&self) -> bool {
        self.dropping > 0.0
    }

    /// The velocity of the floor on the last tick.
    pub fn floor_velocity(&self) -> Vec2 {
        self.platform.floor_velocity
    }

    /// Whether a tick without input would change nothing.
    pub fn is_at_rest(&self) -> bool {
        self.grounded
            && self.move_state == MoveState::Idle
            && self.velocity == Vec2::ZERO
            && self.floor_velocity() == Vec2::ZERO
            && self.lock + self.dash.cooldown + self.grab_wait == 0.0
            && !(self.jump.was_down
                || self.dash.was_down
                || self.jump.tap_queued
                || self.drop_queued)
            && self.jump.press.is_none()
    }

    /// Whether a jump now would be a coyote jump.
    pub fn in_coyote_time(&self, tuning: &Tuning) -> bool {
        !self.grounded && self.jump.floor_is_recent(tuning)
    }

    /// Whether a press is waiting for a chance to jump.
    pub fn has_buffered_jump(&self, tuning: &Tuning) -> bool {
        self.jump.is_wanted(tuning)
    }

    /// Seconds since a press of jump that has neither jumped nor been reported as missed.
    pub fn jump_press_age(&self) -> Option<f32> {
        self.jump.press
    }

    pub fn air_jumps_left(&self, tuning: &Tuning) -> u8 {
        tuning.max_air_jumps.saturating_sub(self.jump.air_jumps_used)
    }

    pub fn set_air_jumps_left(&mut self, tuning: &Tuning, count: u8) {
        self.jump.air_jumps_used = tuning.max_air_jumps.saturating_sub(count);
    }

    pub fn air_dashes_left(&self, tuning: &Tuning) -> u8 {
        tuning.max_air_dashes.saturating_sub(self.dash.air_dashes_used)
    }

    pub fn set_air_dashes_left(&mut self, tuning: &Tuning, count: u8) {
        self.dash.air_dashes_used = tuning.max_air_dashes.saturating_sub(count);
    }

    /// Holds jump for the next tick alone.
    pub fn press_jump(&mut self) {
        self.jump.tap_queued = true;
    }

    /// Ignores input for `seconds`, or for as long as an earlier lock still has to run.
    pub fn lock_controls(&mut self, seconds: f32) {
        self.lock = self.lock.max(seconds);
    }

    /// Takes the floor away, coyote time included.
    pub fn lose_footing(&mut self) {
        self.grounded = false;
        self.jump.since_floor = None;
    }

    pub(crate) fn refill_air_moves(&mut self) {
        self.jump.air_jumps_used = 0;
        self.dash.air_dashes_used = 0;
    }

    /// Ends whatever owned the velocity or shaped the arc.
    pub(crate) fn enter(&mut self, mode: Mode) {
        self.mode = mode;
        self.flight = Flight::Plain;
        self.owed_fall = 0.0;
        self.wall = wall::Memory::default();
    }

    /// Every number, for checking a decoded state.
    pub(crate) fn numbers(&self) -> impl Iterator<Item = f32> {
        let (vector, scalar) = match self.mode {
            Mode::Free | Mode::Hang => (Vec2::ZERO, 0.0),
            Mode::Dash { direction, time_left } => (direction, time_left),
            Mode::Climb { to_centre } => (Vec2::ZERO, to_centre),
            Mode::PullUp { path_left, speed } => (path_left, speed),
        };
        let platform = self.platform;
        let vectors =
            [self.velocity, vector, platform.floor_velocity, platform.given, platform.carry];
        let timers =
            [self.lock, self.dropping, self.grab_wait, self.dash.cooldown, self.wall.steering_lock];
        (vectors.into_iter().flat_map(|vector| vector.to_array()))
            .chain(timers)
            .chain([scalar, self.owed_fall])
            .chain(self.jump.since_floor)
            .chain(self.jump.press)
            .chain(self.wall.last.map(|(_, age)| age))
    }
}

pub(crate) fn count_down(timer: &mut f32, delta: f32) {
    *timer = if *timer > delta + TIME_SLACK { *timer - delta } else { 0.0 };
}
