//! All that a character remembers from one tick to the next.
//!
//! Snapshots store each field as a tagged section. A new memory, or a new last field of one whose
//! default is zero, leaves stored snapshots valid. So does a new last variant of an enum.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::input;
use crate::mode::Mode;
use crate::moves::{self, with_moves};
use crate::snapshot::{Reader, SnapshotError, Writer};

/// Covers the rounding in a sum of tick lengths, so that a window ends on the tick it should.
pub(crate) const TIME_SLACK: f32 = 1e-4;

/// The discriminants are the node's `STATE_*` constants.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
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
    Custom = 10,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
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

macro_rules! define_sections {
    ($($(#[$doc:meta])* $name:ident: $type:ty = $tag:literal,)+) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        pub struct State {
            $($(#[$doc])* pub(crate) $name: $type,)+
        }

        impl State {
            pub(crate) fn write_sections(&self, writer: &mut Writer) {
                $(writer.put($tag, &self.$name);)+
            }

            pub(crate) fn read_sections(reader: &mut Reader) -> Result<Self, SnapshotError> {
                Ok(Self { $($name: reader.take($tag)?,)+ })
            }
        }
    };
}

macro_rules! define_state {
    ($($name:ident $settings:tt [$($memory:ident = $tag:literal)?] $modes:tt)+) => {
        define_sections! {
            tick: u32 = 16,
            velocity: Vec2 = 17,
            /// The move that owns the velocity, if any.
            owner: Option<MoveState> = 18,
            flight: Flight = 19,
            move_state: MoveState = 20,
            facing: Side = 21,
            touch: moves::landing::Memory = 22,
            input: input::Memory = 23,
            $($($name: moves::$name::$memory = $tag,)?)+
        }
    };
}
with_moves!(define_state);

impl State {
    /// At rest on a floor. The default state is in the air.
    pub fn standing() -> Self {
        let mut state = Self::default();
        (state.touch.grounded, state.touch.reported_grounded) = (true, true);
        state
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

    /// Ignores input for `seconds`, or for as long as an earlier lock still has to run.
    pub fn lock_controls(&mut self, seconds: f32) {
        self.input.lock = self.input.lock.max(seconds);
    }

    pub fn unlock_controls(&mut self) {
        self.input.lock = 0.0;
    }

    pub fn is_locked(&self) -> bool {
        self.input.lock > 0.0
    }

    /// Takes the floor away, coyote time included.
    pub fn lose_footing(&mut self) {
        self.touch.grounded = false;
        self.jump.since_floor = None;
    }

    pub fn refill_air_moves(&mut self) {
        self.jump.air_jumps_used = 0;
        self.dash.air_dashes_used = 0;
    }

    pub(crate) fn mode(&self) -> &'static Mode {
        Mode::of(self.owner)
    }

    pub(crate) fn is_free(&self) -> bool {
        self.owner.is_none()
    }

    /// Hands the velocity over, and leaves the arc as it is.
    pub(crate) fn hand_to(&mut self, mode: &Mode) {
        (self.mode().leave)(self);
        self.owner = mode.shown_as;
    }

    /// Ends whatever owned the velocity or shaped the arc.
    pub(crate) fn enter(&mut self, mode: &Mode) {
        self.hand_to(mode);
        self.flight = Flight::Plain;
        self.fall = Default::default();
        self.wall = Default::default();
    }

    /// Ends the move in progress from outside.
    pub(crate) fn interrupt(&mut self) {
        if self.mode().grips { moves::climb::let_go(self) } else { self.enter(&Mode::FREE) }
    }
}

pub(crate) fn count_down(timer: &mut f32, delta: f32) {
    *timer = if *timer > delta + TIME_SLACK { *timer - delta } else { 0.0 };
}
