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

/// Sorted by id and key, so the product does not depend on the order of adding.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Modifiers(BTreeMap<String, BTreeMap<String, f32>>);

#[derive(Clone, Debug, PartialEq)]
pub enum ModifierError {
    UnknownKey(String),
    BadFactor(String),
    TooMany,
}

impl Modifiers {
    /// Adds or replaces the modifier `id`. An error changes nothing.
    pub fn insert(
        &mut self,
        id: String,
        factors: BTreeMap<String, f32>,
    ) -> Result<(), ModifierError> {
        check(&factors)?;
        let others = self.0.iter().filter(|(other, _)| **other != id);
        if others.chain([(&id, &factors)]).map(stored_size).sum::<usize>() > MOST_BYTES {
            return Err(ModifierError::TooMany);
        }
        self.0.insert(id, factors);
        Ok(())
    }

    pub fn remove(&mut self, id: &str) {
        self.0.remove(id);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn apply(&self, tuning: Tuning) -> Tuning {
        if self.is_empty() {
            return tuning;
        }
        let mut values = Values::from(tuning);
        for (key, &factor) in self.0.values().flatten() {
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
        self.0.values().all(|factors| check(factors).is_ok())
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
