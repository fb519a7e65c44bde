//! A burst of a set distance in a set time, during which nothing else acts.

use glam::{BVec2, Vec2};
use serde::{Deserialize, Serialize};

use crate::events::Event;
use crate::input::Action;
use crate::mode::Mode;
use crate::setting::{choice, settings};
use crate::state::{MoveState, Side, State, count_down};
use crate::step::{Plan, Tick};
use crate::tuning::Tuning;

/// tan(22.5°): an axis below this share of the other is outside the diagonal's eighth of the circle.
const DIAGONAL_EDGE: f32 = 0.414;

choice!(DashDirections { Sideways = "Sideways", EightWay = "Eight Way" });

settings! {
    /// The dash action makes a burst of speed that ignores gravity.
    dash_enabled: bool = false, Dash, in_both_views(), unlocks();
    /// Where a dash may go; a `DASH_*` constant. In top-down motion it goes eight ways.
    dash_directions: DashDirections = DashDirections::Sideways, Dash, needs("dash_enabled"), unlocks();
    /// How far a dash goes.
    dash_distance: f32 = 96.0, Dash, range(0.0, 500.0, 1.0, "px"), needs("dash_enabled"), in_both_views();
    /// How long a dash takes.
    dash_duration: f32 = 0.15, Dash, range(0.001, 1.0, 0.001, "s"), needs("dash_enabled"), in_both_views();
    /// The wait from the end of one dash to the next.
    dash_cooldown: f32 = 0.3, Dash, range(0.0, 3.0, 0.001, "s"), needs("dash_enabled"), in_both_views();
    /// Dashes that can be started in the air. A floor, a ladder or a ledge refills them.
    max_air_dashes: u8 = 1, Dash, range(0.0, 5.0, 1.0, "dashes"), needs("dash_enabled"), unlocks();
    /// Jump, during a dash along the floor, jumps at once and keeps the dash's speed. When off, the
    /// jump waits for the dash's end.
    dash_jump_keeps_speed: bool = false, Dash, needs("dash_enabled"), unlocks();
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Memory {
    pub air_dashes_used: u8,
    pub cooldown: f32,
    pub time_left: f32,
    pub direction: Vec2,
}

impl Memory {
    pub fn is_ready(&self) -> bool {
        self.cooldown == 0.0
    }
}

impl State {
    pub fn air_dashes_left(&self, tuning: &Tuning) -> u8 {
        tuning.dash.max_air_dashes.saturating_sub(self.dash.air_dashes_used)
    }

    pub fn set_air_dashes_left(&mut self, tuning: &Tuning, count: u8) {
        self.dash.air_dashes_used = tuning.dash.max_air_dashes.saturating_sub(count);
    }

    /// Whether a press would start a dash now.
    pub fn can_dash(&self, tuning: &Tuning, top_down: bool) -> bool {
        tuning.dash.dash_enabled
            && self.dash.is_ready()
            && (self.is_grounded() || top_down || self.air_dashes_left(tuning) > 0)
    }
}

pub const DASH: Mode = Mode {
    busy: true,
    bursts: true,
    is_on: |tick| tick.tuning.dash.dash_enabled,
    advance,
    finish,
    leave: |state| (state.dash.direction, state.dash.time_left) = (Vec2::ZERO, 0.0),
    ..Mode::shown_as(MoveState::Dash)
};

pub fn try_start(tick: &mut Tick) {
    let is_ready = tick.state.can_dash(tick.tuning, tick.top_down);
    count_down(&mut tick.state.dash.cooldown, tick.delta);
    if is_ready && tick.intent.pressed[Action::Dash] && tick.mode().allows_dash {
        start(tick);
    }
    if tick.tuning.dash.dash_jump_keeps_speed && tick.state.owner == DASH.shown_as {
        give_way_to_jump(tick);
    }
}

fn start(tick: &mut Tick) {
    if !tick.state.is_grounded() && !tick.top_down {
        tick.state.dash.air_dashes_used += 1;
    }
    let direction = aim(tick);
    if direction.y > 0.0 {
        tick.state.lose_footing();
    }
    tick.state.enter(&DASH);
    tick.state.dash.direction = direction;
    tick.state.dash.time_left = tick.tuning.dash.dash_duration;
    tick.state.platform.carry = Vec2::ZERO;
    if let Some(side) = Side::of(direction.x) {
        tick.face(side);
    }
    (tick.emit)(Event::Dashed);
}

fn aim(tick: &Tick) -> Vec2 {
    let mut held = tick.intent.movement;
    if tick.top_down && held == Vec2::ZERO {
        held = tick.state.velocity;
    }
    let sideways = tick.tuning.dash.dash_directions == DashDirections::Sideways && !tick.top_down;
    if sideways || (tick.state.is_grounded() && held.y < 0.0) {
        held.y = 0.0;
    }
    let counts = held.abs().cmpgt(Vec2::splat(held.abs().max_element() * DIAGONAL_EDGE));
    Vec2::select(counts, held.signum(), Vec2::ZERO).normalize_or(Vec2::X * tick.state.facing.sign())
}

fn give_way_to_jump(Tick { state, tuning, .. }: &mut Tick) {
    if state.has_buffered_jump(tuning) && state.jump.floor_is_recent(tuning) {
        state.velocity = Vec2::X * velocity(state, tuning).x;
        state.run.knocked = true;
        end(state, tuning);
    }
}

fn velocity(state: &State, tuning: &Tuning) -> Vec2 {
    state.dash.direction * (tuning.dash.dash_distance / tuning.dash.dash_duration)
}

fn advance(tick: &mut Tick) {
    let Memory { direction, time_left, .. } = tick.state.dash;
    tick.hold_velocity(velocity(tick.state, tick.tuning));
    tick.plan.start_velocity = tick.state.velocity;
    tick.plan.travel *= (time_left / tick.delta).min(1.0);
    count_down(&mut tick.state.dash.time_left, tick.delta);
    if tick.state.dash.time_left == 0.0 {
        // Only running carries on, so a dash alone covers its distance and no more.
        let held = if tick.top_down {
            tick.intent.movement.clamp_length_max(1.0)
        } else {
            tick.intent.movement * Vec2::X
        };
        tick.state.velocity =
            if held.dot(direction) > 0.0 { held * tick.tuning.run.speed } else { Vec2::ZERO };
    }
}

/// Ends a dash that has run its time, or that has nowhere left to go.
fn finish(state: &mut State, tuning: &Tuning, _: &Plan, blocked: BVec2) {
    let stopped = (blocked | state.dash.direction.cmpeq(Vec2::ZERO)).all();
    if state.dash.time_left <= 0.0 || stopped {
        state.velocity = state.velocity.clamp_length_max(tuning.run.speed);
        end(state, tuning);
    }
}

fn end(state: &mut State, tuning: &Tuning) {
    state.hand_to(&Mode::FREE);
    state.dash.cooldown = tuning.dash.dash_cooldown;
}
