//! A whole game as plain data: its rooms, and what opens what.

use rust_platformer_core::Vec2;
use serde::Serialize;

use crate::geometry::Aabb;
use crate::target::Target;

/// A name, by its number in [`Game::names`], and how many of it.
pub type Need = (usize, u32);

/// A game may have this many keys, and this many bodies of one use.
pub const MOST_KEYS: usize = u64::BITS as usize;
/// A room with up to this many bodies of one use is baked again without each. With more, the ways that
/// their going opens are not found.
const MOST_REBAKED: usize = 3;

#[derive(Clone, Default, Serialize)]
pub struct Game {
    pub names: Vec<String>,
    /// The names that are moves.
    pub moves: Vec<usize>,
    /// The game starts at the first entrance of the first.
    pub rooms: Vec<Room>,
    /// Each changes the game when it is touched.
    pub keys: Vec<Key>,
    /// Each body that is gone once the character has left it, as its room and the boxes of its pieces.
    pub bridges: Vec<(usize, Vec<Aabb>)>,
    pub goal: Option<Goal>,
    /// In seconds.
    pub min_slack: f32,
}

#[derive(Clone, Default, Serialize)]
pub struct Room {
    /// Where the body's origin is put.
    pub entrances: Vec<Vec2>,
    pub exits: Vec<Exit>,
    pub pickups: Vec<Target>,
    /// Each changes the room once all of it is held.
    pub conditions: Vec<Vec<Need>>,
}

#[derive(Clone, Serialize)]
pub struct Key {
    pub room: usize,
    pub target: Target,
    pub gives: Vec<usize>,
    /// It is not there, or stays shut, until these are held.
    pub needs: Vec<Need>,
    /// It moves to and fro within its target, so a player can as well let it go by.
    pub comes_and_goes: bool,
}

#[derive(Clone, Serialize)]
pub struct Exit {
    pub target: Target,
    pub needs: Vec<Need>,
    /// A room, and one of its entrances.
    pub to: (usize, usize),
}

#[derive(Clone, Serialize)]
pub struct Goal {
    pub room: usize,
    pub target: Target,
    pub needs: Vec<Need>,
}

/// A bit for each key that has been touched, and for each bridge that is gone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Held {
    pub keys: u64,
    pub gone: u64,
}

/// A room as it is at some point of the game. It is baked once.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Stage {
    pub room: usize,
    /// For each of the room's conditions, and for each of the game's moves: whether it is held.
    pub met: Vec<bool>,
    pub moves: Vec<bool>,
    pub gone: u64,
    /// The keys that count as hazards, so that each way in it keeps clear of them.
    pub shunned: u64,
}

/// A change to the game's rules, to find out what it is that blocks the way.
#[derive(Clone, Copy, Default)]
pub struct WhatIf {
    /// A name that is held from the start, and one that never is.
    pub free: Option<usize>,
    pub withheld: Option<usize>,
    /// The bridges that stay.
    pub lasting: u64,
    pub avoids_tight_moves: bool,
}

pub fn bits(mask: u64) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(mask), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}

impl Game {
    pub fn count(&self, name: usize, held: Held) -> u32 {
        bits(held.keys)
            .map(|key| self.keys[key].gives.iter().filter(|&&it| it == name).count() as u32)
            .sum()
    }

    pub(super) fn has(&self, needs: &[Need], held: Held, what_if: WhatIf) -> bool {
        needs.iter().all(|&(name, count)| {
            what_if.withheld != Some(name)
                && (what_if.free == Some(name) || self.count(name, held) >= count)
        })
    }

    /// Those of `keys` that wait for nothing more.
    pub(super) fn ready_keys(&self, keys: u64, held: Held, what_if: WhatIf) -> u64 {
        bits(keys)
            .filter(|&key| self.has(&self.keys[key].needs, held, what_if))
            .map(|key| 1 << key)
            .sum()
    }

    /// All that anything in the game asks for.
    pub fn needs(&self) -> impl Iterator<Item = Need> + '_ {
        let of_rooms = self.rooms.iter().flat_map(|room| {
            room.conditions.iter().chain(room.exits.iter().map(|exit| &exit.needs))
        });
        let of_keys = self.keys.iter().map(|key| &key.needs);
        let of_goal = self.goal.iter().map(|goal| &goal.needs);
        let all = of_rooms.chain(of_keys).chain(of_goal).flatten().copied();
        all.chain(self.moves.iter().map(|&name| (name, 1)))
    }

    pub(super) fn bridges_in(&self, room: usize) -> u64 {
        (0..).zip(&self.bridges).filter(|(_, it)| it.0 == room).map(|(bit, _)| 1 << bit).sum()
    }

    pub(super) fn stage(&self, room: usize, held: Held, what_if: WhatIf) -> Stage {
        let bridges = self.bridges_in(room);
        Stage {
            room,
            met: self.rooms[room].conditions.iter().map(|it| self.has(it, held, what_if)).collect(),
            moves: self.moves.iter().map(|&name| self.has(&[(name, 1)], held, what_if)).collect(),
            gone: if bridges.count_ones() as usize <= MOST_REBAKED {
                held.gone & bridges
            } else {
                0
            },
            shunned: 0,
        }
    }
}
