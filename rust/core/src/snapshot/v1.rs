//! Format 1, which had no sections: these types in postcard, field by field. They never change.

use glam::Vec2;
use serde::Deserialize;

use super::contents::{Pose, Snapshot};
use super::error::SnapshotError;
use crate::modifiers::Modifiers;
use crate::move_state::MoveState;
use crate::side::Side;
use crate::state::{self, Flight};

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
    let pose =
        Pose { global_position, local_position, basis, written_velocity, standing_box: None };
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

#[cfg(test)]
mod tests {
    use super::*;

    /// A snapshot as format 1 wrote it, in which no number stands twice.
    fn stored(
        mode: impl serde::Serialize,
        flight: Flight,
        rise: f32,
        switches: [bool; 9],
    ) -> state::State {
        let [a, b, c, d, e, f, jump_down, tap, dash_down] = switches;
        let pose = (Vec2::ONE, [None::<Vec2>; 3]);
        let motion = (17u32, Vec2::new(2.0, rise), mode, flight, MoveState::Fall, Side::Left);
        let jump = (jump_down, tap, Some(7f32), Some(8f32), 9u8);
        let wall = (Some((Side::Right, 10f32)), Some(Side::Left), 11f32);
        let platform = [14.0, 15.0, 16.0].map(Vec2::splat);
        let state = (
            motion,
            [a, b, c, d, e, f],
            [3f32, 4.0, 5.0, 6.0],
            jump,
            wall,
            (dash_down, 12f32, 13u8),
            platform,
        );
        let mut modifiers = Modifiers::default();
        assert_eq!(modifiers.insert("mud".into(), [("speed".into(), 0.5)].into()), Ok(()));
        let bytes =
            postcard::to_allocvec(&(*b"RPs\x01", pose, state, &modifiers)).expect("plain values");
        let snapshot = Snapshot::decode(&bytes).expect("a sound snapshot");
        assert_eq!((snapshot.pose.global_position, snapshot.modifiers), (Vec2::ONE, modifiers));
        snapshot.state
    }

    #[test]
    fn every_number_keeps_its_meaning() {
        let new = stored(0u8, Flight::Launched, 30.0, [false; 9]);
        assert_eq!(
            (new.tick, new.velocity, new.flight),
            (17, Vec2::new(2.0, 30.0), Flight::Launched)
        );
        assert_eq!((new.owner, new.move_state, new.facing), (None, MoveState::Fall, Side::Left));
        assert_eq!(
            [new.fall.owed, new.input.lock, new.drop.passing, new.climb.grab_wait],
            [3.0, 4.0, 5.0, 6.0]
        );
        assert_eq!(
            (new.jump.press, new.jump.since_floor, new.jump.air_jumps_used),
            (Some(7.0), Some(8.0), 9)
        );
        assert_eq!(
            (new.wall.last, new.wall.touching, new.wall.steering_lock),
            (Some((Side::Right, 10.0)), Some(Side::Left), 11.0)
        );
        assert_eq!((new.dash.cooldown, new.dash.air_dashes_used), (12.0, 13));
        assert_eq!(
            [new.platform.floor_velocity, new.platform.given, new.platform.carry],
            [14.0, 15.0, 16.0].map(Vec2::splat)
        );
        assert_eq!((new.launch.speed_left, new.bounce.earned), (30.0, 0.0));
        let falling = stored(0u8, Flight::Plain, -30.0, [false; 9]);
        assert_eq!((falling.launch.speed_left, falling.bounce.earned), (0.0, 900.0));
    }

    #[test]
    fn every_switch_keeps_its_meaning() {
        for on in 0..9 {
            let switches = std::array::from_fn(|index| index == on);
            let state::State { touch, crouch, drop, run, input, jump, .. } =
                stored(0u8, Flight::Plain, 0.0, switches);
            let found = [
                touch.grounded,
                touch.reported_grounded,
                touch.under_ceiling,
                crouch.crouched,
                drop.queued,
                run.knocked,
                input.down == 1,
                jump.tap_queued,
                input.down == 2,
            ];
            assert_eq!(found, switches);
        }
    }

    #[test]
    fn every_move_in_progress_goes_on() {
        let (plain, off) = (Flight::Plain, [false; 9]);
        let new = stored((1u8, Vec2::Y, 0.5f32), plain, 0.0, off);
        assert_eq!(
            (new.owner, new.dash.direction, new.dash.time_left),
            (Some(MoveState::Dash), Vec2::Y, 0.5)
        );
        let new = stored((2u8, 0.5f32), plain, 0.0, off);
        assert_eq!((new.owner, new.climb.to_centre), (Some(MoveState::Climb), 0.5));
        assert_eq!(stored(3u8, plain, 0.0, off).owner, Some(MoveState::LedgeHang));
        let new = stored((4u8, Vec2::Y, 0.5f32), plain, 0.0, off);
        assert_eq!(
            (new.owner, new.ledge.path_left, new.ledge.speed),
            (Some(MoveState::LedgeClimb), Vec2::Y, 0.5)
        );
    }
}
