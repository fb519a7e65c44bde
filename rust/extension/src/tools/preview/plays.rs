//! The jumps that the preview plays, as scripts of input.

use godot::prelude::*;
use rust_platformer_core::{Action, Button, Input, MoveState, Side, Vec2};

use super::stand_in::StandIn;
use crate::support::frame::Frame;
use crate::world::shapes::Bounds;

/// The longest that any wait or flight is followed, in seconds.
const PATIENCE: f32 = 4.0;
/// How long to run in search of an edge, in seconds.
const RUN_UP: f32 = 1.0;
/// Two heights that differ by less than this, in pixels, are one but for the collision margin.
const LEVEL: f32 = 0.2;
/// A path into a pit ends this many full jumps under its start.
const PIT_DEPTH: f32 = 2.5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Play {
    Tap,
    Full,
    Running,
    Coyote,
    AirJump,
    Dash,
}

impl Play {
    pub fn key(self) -> &'static str {
        ["tap", "full", "running", "coyote", "air_jump", "dash"][self as usize]
    }
}

pub struct Path {
    pub play: Play,
    /// The body's global position before the first tick and after each.
    pub points: Vec<Vector2>,
    pub landed: bool,
    pub frame: Frame,
    pub bounds: Bounds,
}

impl Path {
    /// The widest gap that this jump crosses, to ground as high as it left or else to where it ends.
    /// The body can leave with its heel on one edge and land with its toe on the other.
    pub fn widest_gap(&self) -> f32 {
        let local = |point: &Vector2| self.frame.to_local(*point - self.points[0]);
        let points: Vec<_> = self.points.iter().map(local).collect();
        // A landing cuts the last tick's fall short, so the tick before tells when that height came.
        let level_again = points
            .windows(3)
            .rfind(|three| three[1].y > LEVEL && three[2].y <= LEVEL)
            .map(|three| {
                let fall = (three[0].y - three[1].y).max(three[1].y - three[2].y);
                three[1].lerp(three[2], (three[1].y / fall).min(1.0))
            });
        let end = level_again.or(points.last().copied()).unwrap_or_default();
        end.x.abs() + self.bounds.size.x
    }
}

pub fn look_alike(these: &[Path], those: &[Path]) -> bool {
    let alike = |(a, b): (&Path, &Path)| {
        a.points.len() == b.points.len()
            && a.points.iter().zip(&b.points).all(|(a, b)| a.distance_to(*b) < 0.05)
    };
    these.len() == those.len() && these.iter().zip(those).all(alike)
}

pub fn trace_all(stand_in: &mut StandIn, side: Side) -> Vec<Path> {
    let in_the_air = stand_in.bookmark();
    let has_floor =
        run_until(stand_in, Input::default(), PATIENCE, |stand_in| stand_in.state().is_grounded());
    if !has_floor {
        // A character alone in its own scene still shows its arcs, from where it is.
        stand_in.return_to(in_the_air);
        stand_in.pretend_to_stand();
    }
    let start = stand_in.bookmark();
    let tuning = stand_in.tuning;
    let plays = [
        Some(Play::Tap),
        Some(Play::Full),
        Some(Play::Running),
        has_floor.then_some(Play::Coyote),
        (tuning.jump.max_air_jumps > 0).then_some(Play::AirJump),
        tuning.dash.dash_enabled.then_some(Play::Dash),
    ];
    let trace = |play| {
        stand_in.return_to(start);
        trace(stand_in, play, side, has_floor)
    };
    plays.into_iter().flatten().filter_map(trace).collect()
}

fn trace(stand_in: &mut StandIn, play: Play, side: Side, has_floor: bool) -> Option<Path> {
    let steering = if matches!(play, Play::Tap | Play::Full) { 0.0 } else { side.sign() };
    let mut input = Input { movement: Vec2::X * steering, ..Input::default() };
    stand_in.set_running(steering * stand_in.tuning.run.speed);
    let mut points = vec![stand_in.position()];
    if play == Play::Coyote {
        points = run_to_last_coyote_moment(stand_in, input)?;
    }

    let frame = stand_in.frame();
    let full_jump = stand_in.tuning.jump_height(crate::world::gravity::project_gravity().length());
    let lowest = points[0].dot(frame.up) - if has_floor { PIT_DEPTH * full_jump } else { 0.0 };
    let mut second_move_due = matches!(play, Play::AirJump | Play::Dash);
    input.buttons[Action::Jump] = Button::Pressed;
    for _ in 0..ticks_in(stand_in, PATIENCE) {
        stand_in.tick(input);
        points.push(stand_in.position());
        let state = stand_in.state();
        if state.is_grounded()
            || state.move_state() == MoveState::LedgeHang
            || stand_in.position().dot(frame.up) < lowest
        {
            break;
        }
        input = input.with(Action::Jump, play != Play::Tap).with(Action::Dash, false);
        if second_move_due && state.velocity().y <= 0.0 {
            second_move_due = false;
            input.buttons[if play == Play::Dash { Action::Dash } else { Action::Jump }] =
                Button::Pressed;
        }
    }
    let landed =
        stand_in.state().is_grounded() || stand_in.state().move_state() == MoveState::LedgeHang;
    Some(Path { play, points, landed, frame, bounds: stand_in.bounds() })
}

/// Returns the path from the edge on. None when there is no edge nearby.
fn run_to_last_coyote_moment(stand_in: &mut StandIn, input: Input) -> Option<Vec<Vector2>> {
    let mut edge = stand_in.position();
    let has_left = |stand_in: &StandIn| {
        if stand_in.state().is_grounded() {
            edge = stand_in.position();
        }
        !stand_in.state().is_grounded()
    };
    run_until(stand_in, input, RUN_UP, has_left).then_some(())?;
    let mut points = vec![edge];
    let mut last_chance = None;
    for _ in 0..ticks_in(stand_in, PATIENCE) {
        let (before, position) = (stand_in.bookmark(), stand_in.position());
        stand_in.tick(input);
        if !stand_in.state().in_coyote_time(&stand_in.tuning) {
            break;
        }
        points.push(position);
        last_chance = Some(before);
    }
    stand_in.return_to(last_chance?);
    Some(points)
}

fn run_until(
    stand_in: &mut StandIn,
    input: Input,
    seconds: f32,
    mut done: impl FnMut(&StandIn) -> bool,
) -> bool {
    (0..ticks_in(stand_in, seconds)).any(|_| {
        stand_in.tick(input);
        done(stand_in)
    })
}

fn ticks_in(stand_in: &StandIn, seconds: f32) -> u32 {
    (seconds / stand_in.clock.delta) as u32
}
