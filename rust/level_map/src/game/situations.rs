//! The situations that a player can get into, and which lead to which.

use rustc_hash::FxHashMap;

use super::plan::Held;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Situation {
    pub board: u32,
    pub place: u32,
    pub held: Held,
}

/// All that can come of a game's start. The situations are in the order of how soon they can.
#[derive(Clone, Default)]
pub struct Reach {
    pub situations: Vec<Situation>,
    /// For each, the one that it first came from, and the exit that was taken.
    pub sources: Vec<(u32, Option<u16>)>,
    /// From one situation to another.
    pub changes: Vec<[u32; 2]>,
    /// The same for moves that have not been played, and so lead nowhere for sure.
    pub(super) guesses: Vec<[u32; 2]>,
    /// Those from which the goal is touched.
    pub finishes: Vec<u32>,
    /// Those from which a move runs into the goal on its way.
    pub last_moves: Vec<u32>,
    pub touched_keys: u64,
    numbers: FxHashMap<Situation, u32>,
    /// How many of the situations have been gone on from.
    pub(super) done: u32,
    /// Each is a situation, and a move from it that touches a new key which could be dodged.
    pub(super) dodges: Vec<(u32, usize)>,
}

impl Reach {
    pub(super) fn add(&mut self, from: Option<u32>, situation: Situation, exit: Option<u16>) {
        let number = self.number_of(from, situation, exit);
        self.changes.extend(from.filter(|&from| from != number).map(|from| [from, number]));
    }

    pub(super) fn number_of(
        &mut self,
        from: Option<u32>,
        situation: Situation,
        exit: Option<u16>,
    ) -> u32 {
        let new = self.situations.len() as u32;
        let number = *self.numbers.entry(situation).or_insert(new);
        if number == new {
            self.situations.push(situation);
            self.sources.push((from.unwrap_or(new), exit));
        }
        number
    }

    /// For each situation, whether one of `starts` leads to it, or with `is_backward`, it to one of them.
    pub fn flood(&self, starts: &[u32], is_backward: bool) -> Vec<bool> {
        let mut changes = self.changes.clone();
        changes.iter_mut().filter(|_| is_backward).for_each(|change| change.reverse());
        self.flood_by(changes, starts)
    }

    /// For each situation, whether a player can get into it before the game has ended.
    pub fn before_the_end(&self) -> Vec<bool> {
        self.flood_by([&self.changes[..], &self.guesses].concat(), &[0])
    }

    fn flood_by(&self, mut changes: Vec<[u32; 2]>, starts: &[u32]) -> Vec<bool> {
        changes.sort_unstable();
        let (mut found, mut open) = (vec![false; self.situations.len()], starts.to_vec());
        while let Some(at) = open.pop() {
            if !std::mem::replace(&mut found[at as usize], true) {
                let onward = &changes[changes.partition_point(|change| change[0] < at)..];
                open.extend(
                    onward.iter().take_while(|change| change[0] == at).map(|change| change[1]),
                );
            }
        }
        found
    }
}
