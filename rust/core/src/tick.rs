//! What the moves are given during a tick, and the plan that they make.

use glam::{BVec2, Vec2};

use crate::events::Event;
use crate::input::Intent;
use crate::mode::Mode;
use crate::scripts::{OwnMove, Scripts};
use crate::side::Side;
use crate::state::State;
use crate::tuning::Tuning;
use crate::world::Surroundings;

/// What holds for the whole of one tick.
#[derive(Clone, Copy, Debug)]
pub struct Conditions {
    /// Seconds; above zero.
    pub delta: f32,
    pub gravity: Vec2,
    pub top_down: bool,
}

/// How the host is to move the body.
#[derive(Clone, Copy, Debug, Default)]
pub struct Plan {
    /// The mean velocity over the tick: the body moves by `travel * delta`.
    pub travel: Vec2,
    /// Leave the floor by this much before moving, without colliding.
    pub shift: Option<Vec2>,
    /// The body should follow the floor down slopes.
    pub on_floor: bool,
    /// The move ends just over a floor: snap down to it.
    pub settle: bool,
    /// The move ends on the highest point of an arc.
    pub at_apex: bool,
    /// A wall has been touched since the body left the floor.
    pub beside_wall: bool,
    pub wall_sliding: bool,
    /// The sideways input.
    pub steering: f32,
    /// A hit-stop holds the body, so only its floor moves it.
    pub frozen: bool,
    pub(crate) clinging: bool,
    /// The part of `travel` that is not the body's own velocity.
    pub(crate) wind: Vec2,
    pub(crate) start_velocity: Vec2,
    pub(crate) jumped: bool,
}

/// What the moves share while a tick is decided.
pub(crate) struct Tick<'a> {
    pub state: &'a mut State,
    pub tuning: &'a Tuning,
    pub intent: Intent,
    pub delta: f32,
    /// With `gravity_scale` applied.
    pub gravity: Vec2,
    pub top_down: bool,
    pub world: &'a dyn Surroundings,
    pub scripts: &'a mut dyn Scripts,
    /// What the game's own move in progress leaves running.
    pub own: OwnMove,
    /// While a move alongside keeps the character from running, what that still allows.
    pub root: Option<OwnMove>,
    pub emit: &'a mut dyn FnMut(Event),
    pub plan: Plan,
    /// The vertical speed was set this tick by leaving the floor or jumping.
    pub took_off: bool,
}

impl Tick<'_> {
    /// The answers of the move that owns the velocity.
    pub fn mode(&self) -> Mode {
        match self.root {
            _ if self.state.is_in_own_move() => self.own.as_mode(),
            Some(root) if self.state.is_free() => Mode { steers: false, ..root.as_mode() },
            _ => *self.state.mode(),
        }
    }

    pub fn face(&mut self, side: Side) {
        self.state.face(side, self.emit);
    }

    /// Moves at one speed for the whole tick.
    pub fn hold_velocity(&mut self, velocity: Vec2) {
        self.state.velocity = velocity;
        self.plan.travel = velocity;
    }
}

/// What a move does while it owns the velocity.
pub(crate) struct Hooks {
    /// False ends the move at once.
    pub is_on: fn(&Tick) -> bool,
    pub advance: fn(&mut Tick),
    /// Runs after the body has moved. The vector says which axes were blocked.
    pub finish: fn(&mut State, &Tuning, &Plan, BVec2),
}

impl Hooks {
    pub const NONE: Self = Self { is_on: |_| true, advance: |_| {}, finish: |_, _, _, _| {} };
}
