//! Every kind of jump, with coyote time, the buffer, and why a press did nothing.

use glam::Vec2;

use crate::data::jump::{Memory, Settings};
use crate::events::{Event, JumpKind, MissReason};
use crate::input::Action;
use crate::mode::Mode;
use crate::moves::{climb, fall, launch, wall};
use crate::numbers::{LARGEST_NUMBER, TIME_SLACK};
use crate::state::{Flight, State};
use crate::tick::Tick;
use crate::tuning::Tuning;

/// A press this close to a window, in seconds, was meant for it.
const NEAR_MISS: f32 = 0.25;
/// This close to landing, in pixels, a press waits for the floor and saves the air jump. Any
/// further, and a last-moment air jump over spikes would be refused.
const LANDING_SOON: f32 = 12.0;
/// A slope ahead may rise at this share of the jump's speed. Any faster would swallow the jump.
const UPHILL_SHARE: f32 = 0.75;

pub fn follow_button(tick: &mut Tick) {
    let Tick { state, tuning, delta, .. } = tick;
    // A press during a busy move waits for its end, and keeps the floor it was made on.
    if !(state.is_busy() && state.jump.is_wanted(&tuning.jump)) {
        for age in [&mut state.jump.press, &mut state.jump.since_floor].into_iter().flatten() {
            *age += *delta;
        }
    }
    if let Some((_, age)) = &mut state.wall.last {
        *age += *delta;
    }
    if state.touch.grounded {
        state.jump.since_floor = Some(0.0);
    }
    if state.touch.grounded && state.velocity.y > 0.0 {
        state.touch.grounded = false;
        tick.took_off = true;
    }

    // A press from before a lock must not jump during it.
    let cancelled = tick.intent.blocked && tick.state.jump.press.take().is_some();
    if tick.intent.jump_pressed_while_locked || (cancelled && tick.state.input.lock > 0.0) {
        miss(tick, MissReason::Locked, tick.state.input.lock + tick.delta);
    } else if tick.intent.pressed[Action::Jump] {
        if tick.state.jump.press.is_some() {
            miss_in_air(tick);
        }
        tick.state.jump.press = Some(0.0);
    }
}

pub fn try_jump(tick: &mut Tick) {
    let (tuning, mode) = (tick.tuning, tick.mode());
    if !tick.state.jump.is_wanted(&tuning.jump)
        || tick.state.flight == Flight::Launched
        || !mode.allows_jump
    {
        return;
    }
    let kind = if mode.grips {
        climb::let_go(tick.state);
        if tick.intent.down() {
            return tick.state.spend_jump_press();
        }
        JumpKind::Climb
    } else if tick.state.is_grounded() {
        JumpKind::Floor
    } else if tick.state.jump.floor_is_recent(&tuning.jump) {
        JumpKind::Coyote
    } else if wall::try_push_off(tick) {
        JumpKind::Wall
    } else if tick.state.air_jumps_left(tuning) > 0 && !lands_within_buffer(tick) {
        tick.state.jump.air_jumps_used += 1;
        JumpKind::Air
    } else {
        return;
    };
    let pull = -tick.gravity.y;
    let speed = fall::take_off_speed(tuning, full_speed(tick, kind, pull));
    if kind == JumpKind::Floor {
        clear_slope_ahead(tick, speed);
    }
    let state = &mut *tick.state;
    state.hand_to(&Mode::FREE);
    // Rising in coyote time, the body is on a bounce or a lift's throw, which the cut must not shorten.
    let rising = if kind == JumpKind::Coyote { state.velocity.y.max(0.0) } else { 0.0 };
    let is_carried = matches!(kind, JumpKind::Coyote | JumpKind::Climb);
    let from_lift = if is_carried { state.platform.carry.y.max(0.0) } else { 0.0 };
    take_off(state, tuning, speed, pull);
    state.velocity.y = (speed + from_lift).max(rising);
    state.platform.carry.y = from_lift.max(rising);
    tick.took_off = true;
    tick.plan.jumped = true;
    (tick.emit)(Event::Jumped(kind));
}

/// A jump from anywhere, to `height` or else the usual one. `gravity` is the unscaled pull.
pub fn force_jump(
    state: &mut State,
    tuning: &Tuning,
    velocity: Vec2,
    (height, gravity): (Option<f32>, f32),
    emit: &mut dyn FnMut(Event),
) {
    launch::cancel_move(state, tuning, velocity);
    let speed = height.map_or(tuning.jump_speed(), |height| tuning.speed_to_reach(height, gravity));
    // The apex hang adds its share only to a jump that is held.
    let speed = fall::take_off_speed(tuning, speed);
    launch::leave_floor(state);
    take_off(state, tuning, speed, gravity * tuning.fall.gravity_scale);
    emit(Event::Jumped(JumpKind::Forced));
}

fn full_speed(tick: &Tick, kind: JumpKind, pull: f32) -> f32 {
    let Settings { midair_jump_height, running_jump_bonus, .. } = tick.tuning.jump;
    let (usual, wall_rise) = (tick.tuning.jump_speed(), tick.tuning.wall.wall_jump_rise);
    let squared = match kind {
        _ if pull <= 0.0 => return usual,
        JumpKind::Air if midair_jump_height > 0.0 => 2.0 * pull * midair_jump_height,
        JumpKind::Wall if wall_rise > 0.0 => 2.0 * pull * wall_rise,
        JumpKind::Floor | JumpKind::Coyote if running_jump_bonus > 0.0 => {
            let own_speed = (tick.state.velocity.x - tick.state.platform.carry.x).abs();
            let share = (own_speed / tick.tuning.run.fastest()).min(1.0);
            usual * usual + 2.0 * pull * running_jump_bonus * share
        }
        _ => return usual,
    };
    squared.sqrt().min(LARGEST_NUMBER)
}

fn take_off(state: &mut State, tuning: &Tuning, speed: f32, pull: f32) {
    let least = 2.0 * pull * tuning.jump.tap_jump_height;
    state.jump.spare = (least > 0.0).then(|| (speed * speed - least).max(0.0));
    state.velocity.y = speed;
    state.flight = Flight::HeldJump;
    state.fall = Default::default();
    state.bounce = Default::default();
    state.drop.passing = 0.0;
    state.spend_jump_press();
    state.lose_footing();
}

/// Once the buffer has run out, says why. A press may have to wait for the landing to be judged.
pub fn explain_missed_press(tick: &mut Tick) {
    let memory = tick.state.jump;
    let Some(age) = memory.press.filter(|_| !memory.is_wanted(&tick.tuning.jump)) else {
        return;
    };
    let early = age - tick.tuning.jump.jump_buffer_time;
    if tick.state.touch.grounded {
        miss(tick, MissReason::TooEarly, early);
    } else if early > NEAR_MISS || lateness(&memory, tick.tuning).is_some() {
        miss_in_air(tick);
    } else {
        return;
    }
    tick.state.jump.press = None;
}

/// How long after coyote time the press came, if that was a near miss.
fn lateness(memory: &Memory, tuning: &Tuning) -> Option<f32> {
    let late = memory.since_floor? - memory.press? - tuning.jump.coyote_time;
    (late > 0.0 && late <= NEAR_MISS).then_some(late)
}

fn miss_in_air(tick: &mut Tick) {
    match lateness(&tick.state.jump, tick.tuning) {
        Some(late) => miss(tick, MissReason::TooLate, late),
        None => miss(tick, MissReason::InAir, 0.0),
    }
}

fn miss(tick: &mut Tick, reason: MissReason, by_seconds: f32) {
    (tick.emit)(Event::JumpMissed { reason, by_seconds });
}

fn lands_within_buffer(tick: &Tick) -> bool {
    let time_left = tick.tuning.jump.jump_buffer_time - tick.state.jump.press.unwrap_or(0.0);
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
