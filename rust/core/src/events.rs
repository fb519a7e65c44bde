//! What happened in a tick. The discriminants are the node's public constants.

use crate::move_state::MoveState;
use crate::side::Side;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Jumped(JumpKind),
    Landed { impact_speed: f32 },
    LeftFloor,
    HitCeiling,
    Crushed,
    TouchedHazard,
    Launched,
    DroppedThrough,
    Dashed,
    StateChanged { from: MoveState, to: MoveState },
    FacingChanged(Side),
    JumpMissed { reason: MissReason, by_seconds: f32 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JumpKind {
    Floor = 0,
    Coyote = 1,
    Air = 2,
    Wall = 3,
    /// Off a ladder or a ledge.
    Climb = 4,
    Forced = 5,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MissReason {
    TooLate = 0,
    TooEarly = 1,
    InAir = 2,
    Locked = 3,
}
