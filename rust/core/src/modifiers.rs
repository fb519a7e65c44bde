//! Named multipliers on the tuning. They are applied afresh to the base, so they unwind exactly.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::tuning::{KNOBS, LARGEST_NUMBER, Tuning};

/// Not a stored number, but the one that a power-up means.
const JUMP_HEIGHT: &str = "jump_height";

/// Sorted by id and key, so the product does not depend on the order of adding.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Modifiers(BTreeMap<String, BTreeMap<String, f32>>);

#[derive(Clone, Debug, PartialEq)]
pub enum ModifierError {
    UnknownKey(String),
    BadFactor(String),
}

impl Modifiers {
    /// Adds or replaces the modifier `id`. An error changes nothing.
    pub fn insert(
        &mut self,
        id: String,
        factors: BTreeMap<String, f32>,
    ) -> Result<(), ModifierError> {
        check(&factors)?;
        self.0.insert(id, factors);
        Ok(())
    }

    pub fn remove(&mut self, id: &str) {
        self.0.remove(id);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn apply(&self, mut tuning: Tuning) -> Tuning {
        for (key, &factor) in self.0.values().flatten() {
            let (field, factor) = match KNOBS.iter().find(|knob| knob.name == key) {
                Some(knob) => ((knob.field)(&mut tuning), factor),
                None => (&mut tuning.jump_velocity, factor.sqrt()),
            };
            *field = (*field * factor).clamp(-f32::MAX, f32::MAX);
        }
        tuning.sanitised(|_| {})
    }

    pub(crate) fn are_valid(&self) -> bool {
        self.0.values().all(|factors| check(factors).is_ok())
    }
}

fn keys() -> impl Iterator<Item = &'static str> {
    KNOBS.iter().map(|knob| knob.name).chain([JUMP_HEIGHT])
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
