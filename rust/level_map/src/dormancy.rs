//! Learns when a game's own moves can start. Only the engine can run their scripts, and a tick in
//! which none of them starts can be forecast like any other.

use rust_platformer_core::{State, Tuning};
use rustc_hash::FxHashMap;

use crate::keys::Keys;

/// The scripts are run for the first ticks in each situation, and then for one in so many. Once that has
/// started nothing for long, they are run more seldom still.
const FIRST_TRIES: u32 = 6;
const THEN_EVERY: u32 = 97;
const LONG: u32 = 1000;
const AT_LAST_EVERY: u32 = 499;
/// An input is given up when it has made no difference this many times, and never any.
const IDLE_TRIES: u32 = 24;
/// A body counts as fast from this share of its top speed.
const FAST: f32 = 0.75;

/// What a move's script is likely to decide by.
#[derive(Clone, Copy)]
pub struct Situation(usize);

#[derive(Clone, Copy, Default)]
struct Record {
    ticks: u32,
    has_started_a_move: bool,
}

pub struct Dormancy {
    records: Vec<Record>,
    /// A move has started in a situation for which ticks were forecast, so those may be wrong.
    pub was_wrong: bool,
}

impl Situation {
    const FACTS: usize = 14;

    pub fn of(state: &State, keys: Keys, tuning: &Tuning) -> Self {
        let thirds = (3.0 * state.velocity().y.abs() / tuning.jump_speed()).min(3.0) as u8;
        let facts: [bool; Self::FACTS] = [
            state.is_grounded(),
            state.is_busy(),
            state.is_in_held_jump(),
            state.jump_press_age().is_some(),
            state.wall_touched().is_some(),
            state.velocity().y > 0.0,
            state.velocity().x.abs() > tuning.run.speed * FAST,
            thirds & 1 != 0,
            thirds & 2 != 0,
            keys.movement.x > 0.0,
            keys.movement.x < 0.0,
            keys.movement.y > 0.0,
            keys.movement.y < 0.0,
            keys.holds(Keys::JUMP),
        ];
        Self(facts.into_iter().fold(0, |bits, fact| bits << 1 | usize::from(fact)))
    }
}

impl Default for Dormancy {
    fn default() -> Self {
        Self { records: vec![Record::default(); 1 << Situation::FACTS], was_wrong: false }
    }
}

impl Dormancy {
    pub fn starts_moves(&self, situation: Situation) -> bool {
        self.records[situation.0].has_started_a_move
    }

    /// Counts a tick, and says whether the scripts are to be run on it.
    pub fn needs_scripts(&mut self, situation: Situation) -> bool {
        let record = &mut self.records[situation.0];
        record.ticks += u32::from(!record.has_started_a_move);
        record.has_started_a_move
            || record.ticks <= FIRST_TRIES
            || record.ticks.is_multiple_of(if record.ticks < LONG {
                THEN_EVERY
            } else {
                AT_LAST_EVERY
            })
    }

    pub fn note_start(&mut self, situation: Situation) {
        let record = &mut self.records[situation.0];
        let is_news = !std::mem::replace(&mut record.has_started_a_move, true);
        self.was_wrong |= is_news && record.ticks > FIRST_TRIES;
    }
}

/// Whether an input holds up or down, and the button that it presses.
pub type InputKind = (i8, u16);

/// Learns which inputs make no difference to one of the game's own moves, by that move's number.
#[derive(Default)]
pub struct IdleInputs(FxHashMap<(usize, InputKind), Option<u32>>);

impl IdleInputs {
    pub fn is_idle(&self, kind: (usize, InputKind)) -> bool {
        self.0.get(&kind).is_some_and(|&count| count > Some(IDLE_TRIES))
    }

    pub fn note(&mut self, kind: (usize, InputKind), was_idle: bool) {
        let count = self.0.entry(kind).or_insert(Some(0));
        *count = count.filter(|_| was_idle).map(|count| count + 1);
    }
}
