//! A move of the game's own, whose script sets the velocity.

use glam::Vec2;

use crate::input::Intent;
use crate::mode::Mode;
use crate::moves::{crouch, fall, launch, run, top_down};
use crate::state::{MoveState, State};
use crate::step::Tick;
use crate::tuning::Tuning;

/// The game's moves. A script may change anything, so each call is given the whole state. An answer
/// of None says that it put the body somewhere else, and the tick ends there.
pub trait Scripts {
    /// Lets one of them start. Returns what the one that is then in progress leaves running.
    fn try_start(&mut self, state: &mut State, intent: &Intent) -> Option<OwnMove>;

    /// Has the move in progress set the velocity, or finish.
    fn advance(&mut self, state: &mut State) -> Option<OwnMove>;
}

pub struct NoScripts;

impl Scripts for NoScripts {
    fn try_start(&mut self, state: &mut State, _: &Intent) -> Option<OwnMove> {
        state.end_own_move();
        Some(OwnMove::default())
    }

    fn advance(&mut self, _: &mut State) -> Option<OwnMove> {
        Some(OwnMove::default())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct OwnMove {
    pub keeps_gravity: bool,
    pub keeps_steering: bool,
    pub keeps_jumping: bool,
    pub yields_to_dash: bool,
    pub yields_to_grabs: bool,
    /// 0 leaves the collider as it is.
    pub collider_height: f32,
}

pub const OWN: Mode = Mode {
    // Even instant easing lets the speed that it leaves run out.
    leave: |state| state.run.knocked = true,
    ..Mode::shown_as(MoveState::Custom)
};

impl OwnMove {
    pub(crate) fn as_mode(self) -> Mode {
        Mode {
            steers: self.keeps_steering,
            allows_jump: self.keeps_jumping,
            allows_dash: self.yields_to_dash,
            allows_grab: self.yields_to_grabs,
            ..OWN
        }
    }
}

impl State {
    pub fn is_in_own_move(&self) -> bool {
        self.owner == OWN.shown_as
    }

    pub fn start_own_move(&mut self, tuning: &Tuning) {
        self.velocity = launch::without_burst(self, tuning, self.velocity);
        self.enter(&OWN);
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
        self.velocity = velocity;
    }
}

pub fn try_start(tick: &mut Tick) -> Option<()> {
    tick.own = tick.scripts.try_start(tick.state, &tick.intent)?;
    Some(())
}

pub fn advance(tick: &mut Tick) -> Option<()> {
    if tick.state.is_in_own_move() {
        run::turn(tick);
        tick.own = tick.scripts.advance(tick.state)?;
        follow_script(tick);
    }
    Some(())
}

fn follow_script(tick: &mut Tick) {
    if tick.state.velocity.y > 0.0 {
        tick.state.lose_footing();
    }
    if !tick.state.is_in_own_move() {
        // Or a move that ends with down held would show one tick of running before the crouch.
        return crouch::update(tick);
    }
    tick.plan.start_velocity = tick.state.velocity;
    tick.plan.travel = tick.state.velocity;
    if tick.own.keeps_gravity && !tick.top_down {
        tick.plan.travel.y = 0.0;
        fall::advance(tick);
    }
    match tick.own.keeps_steering {
        true if tick.top_down => top_down::advance(tick),
        true => run::advance(tick),
        false => {}
    }
}
