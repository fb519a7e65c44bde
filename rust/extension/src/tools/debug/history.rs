//! The last few seconds of a character, and the words for what became of a press.

use std::collections::VecDeque;

use godot::prelude::*;
use rust_platformer_core::{State, Tuning};

use crate::character::node::RustPlatformer as Character;

/// Seconds that the strip and the trail cover.
pub const SPAN: f32 = 2.5;

pub struct Sample {
    pub time: f64,
    pub delta: f32,
    pub position: Vector2,
    pub grounded: bool,
    pub coyote: bool,
    pub buffered: bool,
    pub press: Option<Verdict>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Waiting,
    Worked,
    Missed,
}

#[derive(Default)]
pub struct History {
    pub samples: VecDeque<Sample>,
    pub now: f64,
    /// The verdict on a press of the tick in progress, which has no sample yet.
    fresh_verdict: Option<Verdict>,
}

impl History {
    pub fn record(&mut self, delta: f32, position: Vector2, state: &State, tuning: &Tuning) {
        self.now += f64::from(delta);
        let waiting = state.jump_press_age().filter(|&age| age == 0.0 && !self.has_waiting_press());
        let press = self.fresh_verdict.take().or(waiting.map(|_| Verdict::Waiting));
        self.samples.push_back(Sample {
            time: self.now,
            delta,
            position,
            grounded: state.is_grounded(),
            coyote: state.in_coyote_time(tuning),
            buffered: state.has_buffered_jump(tuning),
            press,
        });
        while self.samples.front().is_some_and(|oldest| self.now - oldest.time > SPAN.into()) {
            self.samples.pop_front();
        }
    }

    pub fn judge_press(&mut self, worked: bool) {
        let waiting = self
            .samples
            .iter_mut()
            .map(|sample| &mut sample.press)
            .find(|press| **press == Some(Verdict::Waiting));
        *waiting.unwrap_or(&mut self.fresh_verdict) =
            Some(if worked { Verdict::Worked } else { Verdict::Missed });
    }

    fn has_waiting_press(&self) -> bool {
        self.samples.iter().any(|sample| sample.press == Some(Verdict::Waiting))
    }
}

pub fn describe_jump(kind: i32) -> String {
    match kind {
        Character::JUMP_COYOTE => "Jumped in coyote time",
        Character::JUMP_AIR => "Jumped in the air",
        Character::JUMP_WALL => "Jumped off a wall",
        Character::JUMP_CLIMB => "Jumped off a ladder or ledge",
        Character::JUMP_FORCED => "Jumped by force_jump()",
        _ => "Jumped from the floor",
    }
    .into()
}

pub fn describe_miss(reason: i32, by_seconds: f32) -> String {
    let ms = by_seconds * 1000.0;
    match reason {
        Character::MISSED_TOO_LATE => format!("No jump: {ms:.0} ms after coyote time ended"),
        Character::MISSED_TOO_EARLY => format!("No jump: {ms:.0} ms before the buffer began"),
        Character::MISSED_LOCKED => format!("No jump: controls locked for {ms:.0} ms more"),
        _ => "No jump: in the air, with none available".into(),
    }
}
