//! What is held on a tick, and over many.

use rust_platformer_core::{Action, Input, Vec2};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Keys {
    pub movement: Vec2,
    pub buttons: u16,
}

impl Keys {
    pub const JUMP: u16 = Self::bit_of(Action::Jump);
    pub const DASH: u16 = Self::bit_of(Action::Dash);
    pub const RUN: u16 = Self::bit_of(Action::Run);
    pub const MOST_OWN_BUTTONS: usize = u16::BITS as usize - Action::ALL.len();

    pub const fn bit_of(action: Action) -> u16 {
        1 << action as u16
    }

    /// The bit of a button that only a game's own moves read.
    pub const fn own(index: usize) -> u16 {
        1 << (Action::ALL.len() + index)
    }

    pub fn new(x: f32, y: f32, buttons: u16) -> Self {
        Self { movement: Vec2::new(x, y), buttons }
    }

    pub fn holds(self, button: u16) -> bool {
        self.buttons & button != 0
    }

    pub fn input(self) -> Input {
        let steering = Input { movement: self.movement, ..Input::default() };
        let press = |input: Input, action| input.with(action, self.holds(Self::bit_of(action)));
        Action::ALL.into_iter().fold(steering, press)
    }
}

/// Keys tick by tick, stored as runs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Inputs(Vec<(Keys, u16)>);

impl Inputs {
    pub fn push(&mut self, keys: Keys, ticks: u16) {
        match self.0.last_mut() {
            Some((last, count)) if *last == keys && *count <= u16::MAX - ticks => *count += ticks,
            _ if ticks > 0 => self.0.push((keys, ticks)),
            _ => {}
        }
    }

    pub fn ticks(&self) -> usize {
        self.0.iter().map(|&(_, count)| usize::from(count)).sum()
    }

    pub fn iter(&self) -> impl Iterator<Item = Keys> + '_ {
        self.0.iter().flat_map(|&(keys, count)| std::iter::repeat_n(keys, count.into()))
    }

    /// Each input, with the number of ticks for which it is held.
    pub(crate) fn runs(&self) -> &[(Keys, u16)] {
        &self.0
    }

    pub(crate) fn first(&self, mut ticks: usize) -> Self {
        let mut first = Self::default();
        for &(keys, count) in &self.0 {
            first.push(keys, ticks.min(count.into()) as u16);
            ticks = ticks.saturating_sub(count.into());
        }
        first
    }

    /// Takes a tick out before the first press. False if there is none to take.
    pub(crate) fn hasten_first_press(&mut self) -> bool {
        let first = self.0.iter().position(|(keys, _)| keys.holds(!Keys::RUN));
        let before = first.and_then(|first| self.0.get_mut(first.checked_sub(1)?));
        before.filter(|(_, ticks)| *ticks > 1).map(|(_, ticks)| *ticks -= 1).is_some()
    }

    /// With what is held before `tick` held for one tick more.
    pub(crate) fn delayed_at(&self, tick: usize) -> Self {
        let before = self.iter().take(tick);
        before.chain(self.iter().skip(tick.saturating_sub(1))).collect()
    }

    pub fn last(&self) -> Keys {
        self.0.last().map(|&(keys, _)| keys).unwrap_or_default()
    }

    /// The ticks on which a button other than run goes down.
    pub fn presses(&self) -> Vec<usize> {
        let before = std::iter::once(Keys::default()).chain(self.iter());
        let is_press = |now: Keys, before: Keys| now.holds(!before.buttons & !Keys::RUN);
        let pairs = self.iter().zip(before).enumerate();
        pairs.filter(|&(_, (now, before))| is_press(now, before)).map(|(tick, _)| tick).collect()
    }
}

impl FromIterator<Keys> for Inputs {
    fn from_iter<I: IntoIterator<Item = Keys>>(ticks: I) -> Self {
        let mut inputs = Self::default();
        ticks.into_iter().for_each(|keys| inputs.push(keys, 1));
        inputs
    }
}
