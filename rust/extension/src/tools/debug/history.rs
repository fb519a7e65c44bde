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
    /// Each has the word that stands over the press on the strip.
    Worked(&'static str),
    Missed(&'static str),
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

    pub fn judge_press(&mut self, verdict: Verdict) {
        let waiting = self
            .samples
            .iter_mut()
            .map(|sample| &mut sample.press)
            .find(|press| **press == Some(Verdict::Waiting));
        *waiting.unwrap_or(&mut self.fresh_verdict) = Some(verdict);
    }

    /// The seconds since a press that has yet to be judged.
    pub fn wait_of_press(&self) -> Option<f32> {
        let waiting = self.samples.iter().find(|sample| sample.press == Some(Verdict::Waiting))?;
        Some((self.now - waiting.time) as f32 + waiting.delta)
    }

    fn has_waiting_press(&self) -> bool {
        self.samples.iter().any(|sample| sample.press == Some(Verdict::Waiting))
    }
}

/// `waited` is how long the jump buffer kept the press, if it had to.
pub fn describe_jump(kind: i32, waited: Option<f32>) -> (Verdict, String) {
    let (word, how) = match kind {
        Character::JUMP_COYOTE => ("coyote", "in coyote time"),
        Character::JUMP_AIR => ("air", "in the air"),
        Character::JUMP_WALL => ("wall", "off a wall"),
        Character::JUMP_CLIMB => ("", "off a ladder or ledge"),
        Character::JUMP_FORCED => return (Verdict::Worked(""), "Jumped by force_jump()".into()),
        _ => ("", "from the floor"),
    };
    match waited.map(|seconds| seconds * 1000.0) {
        Some(ms) => (Verdict::Worked("buffered"), format!("Jumped {how}: buffered for {ms:.0} ms")),
        None => (Verdict::Worked(word), format!("Jumped {how}")),
    }
}

pub fn describe_miss(reason: i32, by_seconds: f32) -> (Verdict, String) {
    let ms = by_seconds * 1000.0;
    let (word, why) = match reason {
        Character::MISSED_TOO_LATE => ("too late", format!("{ms:.0} ms after coyote time ended")),
        Character::MISSED_TOO_EARLY => ("too early", format!("{ms:.0} ms before the buffer began")),
        Character::MISSED_LOCKED => ("locked", format!("controls locked for {ms:.0} ms more")),
        _ => ("in the air", "in the air, with none available".into()),
    };
    (Verdict::Missed(word), format!("No jump: {why}"))
}
