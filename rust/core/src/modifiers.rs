//! Named multipliers on the tuning. They are applied afresh to the base, so they unwind exactly.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::numbers::LARGEST_NUMBER;
use crate::setting::Kind;
use crate::tuning::{Tuning, Values};

/// Not a stored number, but the one that a power-up means.
const JUMP_HEIGHT: &str = "jump_height";

/// What the modifiers may take of a snapshot, in bytes. The rest is for the game's own moves.
const MOST_BYTES: usize = 48_000;
const MOST_TIMER_BYTES: usize = 4_000;

/// Sorted by id and key, so the product does not depend on the order of adding.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Modifiers {
    factors: BTreeMap<String, BTreeMap<String, f32>>,
    /// For those that end by themselves. A snapshot has a section of its own for this.
    #[serde(skip)]
    pub(crate) seconds_left: BTreeMap<String, f32>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ModifierError {
    UnknownKey(String),
    BadFactor(String),
    TooMany,
    TooManyTimed,
}

impl Modifiers {
    /// Adds or replaces the modifier `id`. An error changes nothing.
    pub fn insert(
        &mut self,
        id: String,
        factors: BTreeMap<String, f32>,
    ) -> Result<(), ModifierError> {
        check(&factors)?;
        let others = self.factors.iter().filter(|(other, _)| **other != id);
        if others.chain([(&id, &factors)]).map(stored_size).sum::<usize>() > MOST_BYTES {
            return Err(ModifierError::TooMany);
        }
        self.seconds_left.remove(&id);
        self.factors.insert(id, factors);
        Ok(())
    }

    pub fn remove(&mut self, id: &str) {
        self.factors.remove(id);
        self.seconds_left.remove(id);
    }

    /// As `insert`, for a modifier that ends after `seconds`, or never if that is 0.
    pub fn insert_timed(
        &mut self,
        id: String,
        factors: BTreeMap<String, f32>,
        seconds: f32,
    ) -> Result<(), ModifierError> {
        let others = self.seconds_left.keys().filter(|other| **other != id);
        let size: usize = others.chain([&id]).map(|id| id.len() + 7).sum();
        if seconds > 0.0 && size > MOST_TIMER_BYTES {
            return Err(ModifierError::TooManyTimed);
        }
        self.insert(id.clone(), factors)?;
        self.seconds_left.extend((seconds > 0.0).then_some((id, seconds)));
        Ok(())
    }

    pub fn has_timed(&self) -> bool {
        !self.seconds_left.is_empty()
    }

    /// Call after each tick. It returns whether a modifier has ended.
    pub fn wear_off(&mut self, delta: f32) -> bool {
        let before = self.factors.len();
        self.seconds_left.retain(|id, left| {
            *left -= delta;
            // Half a tick absorbs the rounding of a long count.
            *left > delta / 2.0 || self.factors.remove(id).is_none()
        });
        self.factors.len() < before
    }

    pub fn is_empty(&self) -> bool {
        self.factors.is_empty()
    }

    pub fn apply(&self, tuning: Tuning) -> Tuning {
        if self.is_empty() {
            return tuning;
        }
        let mut values = Values::from(tuning);
        for (key, &factor) in self.factors.values().flatten() {
            let (key, factor) = if key == JUMP_HEIGHT {
                ("jump_velocity", factor.sqrt())
            } else {
                (key.as_str(), factor)
            };
            if let Some(value) = values.get_mut(key) {
                *value = (*value * factor).clamp(-f32::MAX, f32::MAX);
            }
        }
        values.checked(|_| {})
    }

    pub(crate) fn are_valid(&self) -> bool {
        self.factors.values().all(|factors| check(factors).is_ok())
            && self
                .seconds_left
                .iter()
                .all(|(id, left)| self.factors.contains_key(id) && left.is_finite())
    }
}

fn keys() -> impl Iterator<Item = &'static str> {
    let numbers = Tuning::settings().filter(|setting| setting.kind == Kind::Number);
    numbers.map(|setting| setting.name).chain([JUMP_HEIGHT])
}

/// At least what postcard writes.
fn stored_size((id, factors): (&String, &BTreeMap<String, f32>)) -> usize {
    id.len() + 4 + factors.keys().map(|key| key.len() + 5).sum::<usize>()
}

fn check(factors: &BTreeMap<String, f32>) -> Result<(), ModifierError> {
    for (key, factor) in factors {
        if !keys().any(|known| known == key) {
            return Err(ModifierError::UnknownKey(key.clone()));
        }
        if !(0.0..=LARGEST_NUMBER).contains(factor) {
            return Err(ModifierError::BadFactor(key.clone()));
        }
    }
    Ok(())
}

impl fmt::Display for ModifierError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownKey(key) => {
                let known = keys().collect::<Vec<_>>().join(", ");
                write!(f, "\"{key}\" cannot be modified. Use one of: {known}.")
            }
            Self::TooMany => write!(
                f,
                "the modifiers would take more than {MOST_BYTES} bytes. Use an id again, or remove those that are over."
            ),
            Self::TooManyTimed => write!(
                f,
                "the ids of the timed modifiers would take more than {MOST_TIMER_BYTES} bytes. Use an id again."
            ),
            Self::BadFactor(key) => {
                write!(
                    f,
                    "the multiplier for \"{key}\" must be a number from 0 to {LARGEST_NUMBER}."
                )
            }
        }
    }
}

impl std::error::Error for ModifierError {}
