//! Every kind of jump, with coyote time, the buffer, the cut, and why a press did nothing.

use serde::{Deserialize, Serialize};

use crate::events::{Event, JumpKind, MissReason};
use crate::moves::{climb, fall, wall};
use crate::state::{Flight, Mode, TIME_SLACK};
use crate::step::Tick;
use crate::tuning::Tuning;

/// A press this close to a window, in seconds, was meant for it.
const NEAR_MISS: f32 = 0.25;
/// This close to landing, in pixels, a press waits for the floor and saves the air jump. Any
/// further, and a last-moment air jump over spikes would be refused.
const LANDING_SOON: f32 = 12.0;
/// A slope ahead may rise at this share of the jump's speed. Any faster would swallow the jump.
const UPHILL_SHARE: f32 = 0.75;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Memory {
    pub was_down: bool,
    pub tap_queued: bool,
    /// The age of a press that has neither jumped nor been explained.
    pub press: Option<f32>,
    /// Time since the last tick on the floor; None once a jump or a launch has spent it.
    pub since_floor: Option<f32>,
    pub air_jumps_used: u8,
}

impl Memory {
    pub fn is_wanted(&self, tuning: &Tuning) -> bool {
        self.press.is_some_and(|age| age <= tuning.jump_buffer_time + TIME_SLACK)
    }

    pub fn floor_is_recent(&self, tuning: &Tuning) -> bool {
        self.since_floor.is_some_and(|time| time <= tuning.coyote_time + TIME_SLACK)
    }

    /// How long after coyote time the press came, if that was a near miss.
    fn lateness(&self, tuning: &Tuning) -> Option<f32> {
        let late = self.since_floor? - self.press? - tuning.coyote_time;
        (late > 0.0 && late <= NEAR_MISS).then_some(late)
    }
}

pub fn follow_button(tick: &mut Tick) {
    let Tick { state, tuning, delta, .. } = tick;
    // A press during a dash or a pull-up waits for its end, and keeps the floor it was made on.
    let busy = matches!(state.mode, Mode::Dash { .. } | Mode::PullUp { .. });
    if !(busy && state.jump.is_wanted(tuning)) {
        for age in [&mut state.jump.press, &mut state.jump.since_floor].into_iter().flatten() {
            *age += *delta;
        }
    }
    if let Some((_, age)) = &mut state.wall.last {
        *age += *delta;
    }
    if state.grounded {
        state.jump.since_floor = Some(0.0);
    }
    if state.grounded && state.velocity.y > 0.0 {
        state.grounded = false;
        tick.took_off = true;
    }

    // A press from before a lock must not jump during it.
    let cancelled = tick.intent.blocked && tick.state.jump.press.take().is_some();
    if tick.intent.pressed_while_locked || (cancelled && tick.state.lock > 0.0) {
        miss(tick, MissReason::Locked, tick.state.lock + tick.delta);
    } else if tick.intent.jump_pressed {
        if tick.state.jump.press.is_some() {
            miss_in_air(tick);
        }
        tick.state.jump.press = Some(0.0);
    }
}

pub fn try_jump(tick: &mut Tick) {
    if !tick.state.jump.is_wanted(tick.tuning) || tick.state.flight == Flight::Launched {
        return;
    }
    let speed = fall::take_off_speed(tick.tuning);
    let kind = match tick.state.mode {
        Mode::Dash { .. } | Mode::PullUp { .. } => return,
        Mode::Climb { .. } | Mode::Hang => {
            climb::let_go(tick.state);
            if tick.intent.down() {
                tick.state.jump.press = None;
                return;
            }
            JumpKind::Climb
        }
        Mode::Free if tick.state.grounded => {
            clear_slope_ahead(tick, speed);
            JumpKind::Floor
        }
        Mode::Free if tick.state.jump.floor_is_recent(tick.tuning) => JumpKind::Coyote,
        Mode::Free => {
            if wall::try_push_off(tick) {
                JumpKind::Wall
            } else if tick.state.air_jumps_left(tick.tuning) > 0 && !lands_within_buffer(tick) {
                tick.state.jump.air_jumps_used += 1;
                JumpKind::Air
            } else {
                return;
            }
        }
    };
    let state = &mut *tick.state;
    // Rising in coyote time, the body is on a bounce or a lift's throw, which the cut must not shorten.
    let rising = if kind == JumpKind::Coyote { state.velocity.y.max(0.0) } else { 0.0 };
    let from_lift = if kind == JumpKind::Coyote { state.platform.carry.y.max(0.0) } else { 0.0 };
    state.velocity.y = (speed + from_lift).max(rising);
    state.platform.carry.y = from_lift.max(rising);
    state.flight = Flight::HeldJump;
    state.owed_fall = 0.0;
    state.dropping = 0.0;
    state.jump.press = None;
    state.lose_footing();
    tick.took_off = true;
    tick.plan.jumped = true;
    (tick.emit)(Event::Jumped(kind));
}

pub fn cut(tick: &mut Tick) {
    // A new press in mid-jump means that the button came up since the last tick.
    let released = !tick.intent.jump_held || (tick.intent.jump_pressed && !tick.took_off);
    let state = &mut *tick.state;
    if state.flight == Flight::HeldJump && released {
        state.flight = Flight::Plain;
        let from_lift = state.platform.carry.y.max(0.0);
        if state.velocity.y > from_lift {
            state.velocity.y = from_lift + (state.velocity.y - from_lift) * tick.tuning.jump_cut;
        }
    }
}

/// Once the buffer has run out, says why. A press may have to wait for the landing to be judged.
pub fn explain_missed_press(tick: &mut Tick) {
    let memory = tick.state.jump;
    let Some(age) = memory.press.filter(|_| !memory.is_wanted(tick.tuning)) else {
        return;
    };
    let early = age - tick.tuning.jump_buffer_time;
    if tick.state.grounded {
        miss(tick, MissReason::TooEarly, early);
    } else if early > NEAR_MISS || memory.lateness(tick.tuning).is_some() {
        miss_in_air(tick);
    } else {
        return;
    }
    tick.state.jump.press = None;
}

fn miss_in_air(tick: &mut Tick) {
    match tick.state.jump.lateness(tick.tuning) {
        Some(late) => miss(tick, MissReason::TooLate, late),
        None => miss(tick, MissReason::InAir, 0.0),
    }
}

fn miss(tick: &mut Tick, reason: MissReason, by_seconds: f32) {
    (tick.emit)(Event::JumpMissed { reason, by_seconds });
}

fn lands_within_buffer(tick: &Tick) -> bool {
    let time_left = tick.tuning.jump_buffer_time - tick.state.jump.press.unwrap_or(0.0);
    let fall = -tick.state.velocity.y * time_left;
    time_left + TIME_SLACK >= tick.delta
        && fall >= 0.0
        && tick.world.floor_within(fall.clamp(0.1, LANDING_SOON))
}

fn clear_slope_ahead(tick: &mut Tick, jump_speed: f32) {
    if tick.state.velocity.x == 0.0 {
        return;
    }
    let climb_rate = tick.state.velocity.x * tick.world.floor_slope();
    if climb_rate > jump_speed * UPHILL_SHARE {
        tick.state.velocity.x *= jump_speed * UPHILL_SHARE / climb_rate;
    }
}
