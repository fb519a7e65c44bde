//! Format 1, which had no sections: these types in postcard, field by field. They never change.

use glam::Vec2;
use serde::Deserialize;

use super::{Pose, Snapshot, SnapshotError};
use crate::modifiers::Modifiers;
use crate::state::{self, Flight, MoveState, Side};

#[derive(Deserialize)]
struct Stored {
    global_position: Vec2,
    local_position: Option<Vec2>,
    basis: Option<[Vec2; 2]>,
    written_velocity: Option<Vec2>,
    state: State,
    modifiers: Modifiers,
}

#[derive(Deserialize)]
enum Mode {
    Free,
    Dash { direction: Vec2, time_left: f32 },
    Climb { to_centre: f32 },
    Hang,
    PullUp { path_left: Vec2, speed: f32 },
}

#[derive(Deserialize)]
struct State {
    tick: u32,
    velocity: Vec2,
    mode: Mode,
    flight: Flight,
    move_state: MoveState,
    facing: Side,
    grounded: bool,
    reported_grounded: bool,
    under_ceiling: bool,
    crouched: bool,
    drop_queued: bool,
    knocked: bool,
    owed_fall: f32,
    lock: f32,
    dropping: f32,
    grab_wait: f32,
    jump_was_down: bool,
    tap_queued: bool,
    press: Option<f32>,
    since_floor: Option<f32>,
    air_jumps_used: u8,
    last_wall: Option<(Side, f32)>,
    wall_touched: Option<Side>,
    steering_lock: f32,
    dash_was_down: bool,
    dash_cooldown: f32,
    air_dashes_used: u8,
    floor_velocity: Vec2,
    given: Vec2,
    carry: Vec2,
}

pub fn decode(bytes: &[u8]) -> Result<Snapshot, SnapshotError> {
    let Ok((stored, [])) = postcard::take_from_bytes::<Stored>(bytes) else {
        return Err(SnapshotError::Damaged);
    };
    let Stored { global_position, local_position, basis, written_velocity, state, modifiers } =
        stored;
    let pose = Pose { global_position, local_position, basis, written_velocity };
    Ok(Snapshot { pose, state: migrate(state), modifiers, ..Snapshot::default() })
}

fn migrate(old: State) -> state::State {
    let State { tick, velocity, flight, move_state, facing, .. } = old;
    let mut new =
        state::State { tick, velocity, flight, move_state, facing, ..state::State::default() };
    new.owner = match old.mode {
        Mode::Free => None,
        Mode::Dash { direction, time_left } => {
            (new.dash.direction, new.dash.time_left) = (direction, time_left);
            Some(MoveState::Dash)
        }
        Mode::Climb { to_centre } => {
            new.climb.to_centre = to_centre;
            Some(MoveState::Climb)
        }
        Mode::Hang => Some(MoveState::LedgeHang),
        Mode::PullUp { path_left, speed } => {
            (new.ledge.path_left, new.ledge.speed) = (path_left, speed);
            Some(MoveState::LedgeClimb)
        }
    };
    new.touch.grounded = old.grounded;
    new.touch.reported_grounded = old.reported_grounded;
    new.touch.under_ceiling = old.under_ceiling;
    new.input.down = u8::from(old.jump_was_down) | u8::from(old.dash_was_down) << 1;
    new.input.lock = old.lock;
    new.run.knocked = old.knocked;
    new.jump.tap_queued = old.tap_queued;
    new.jump.press = old.press;
    new.jump.since_floor = old.since_floor;
    new.jump.air_jumps_used = old.air_jumps_used;
    new.fall.owed = old.owed_fall;
    new.drop.queued = old.drop_queued;
    new.drop.passing = old.dropping;
    new.wall.last = old.last_wall;
    new.wall.touching = old.wall_touched;
    new.wall.steering_lock = old.steering_lock;
    new.dash.cooldown = old.dash_cooldown;
    new.dash.air_dashes_used = old.air_dashes_used;
    new.crouch.crouched = old.crouched;
    new.climb.grab_wait = old.grab_wait;
    new.platform.floor_velocity = old.floor_velocity;
    new.platform.given = old.given;
    new.platform.carry = old.carry;
    new.launch.speed_left = if flight == Flight::Launched { velocity.y } else { 0.0 };
    new.bounce.earned = velocity.y.min(0.0).powi(2);
    new
}
