//! What a check of a whole game has found.

use rust_platformer_core::Vec2;

use super::plan::Held;
use super::view::View;
use crate::map::Miss;

/// Something that changes the game. Each number is that of a key, a bridge, or an exit of the room.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Deed {
    Take(usize),
    Cross(usize),
    Leave(usize),
    Finish,
}

#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub deed: Deed,
    pub room: usize,
    /// Where the body's origin is afterwards, or was as it left the room.
    pub rest: Vec2,
    pub held: Held,
}

/// Something in a room that the player should be able to touch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Thing {
    Goal,
    Key(usize),
    Exit(usize),
    Pickup(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flaw {
    Unreached(Thing, Option<Miss>),
    /// The goal is touched, and something that it needs is never held then.
    GoalShut,
    /// This key is reached only with this name, which it gives.
    BehindOwnDoor {
        key: usize,
        name: usize,
    },
    NeededTwice(usize),
    SoftLock,
    /// The goal is reached without this name.
    SequenceBreak(usize),
    TooTight,
    /// The character finds nowhere to stand from this entrance.
    NoFloor(usize),
}

pub struct Fault {
    pub flaw: Flaw,
    pub room: usize,
    pub position: Vec2,
    /// What leads there.
    pub steps: Vec<Step>,
}

/// What is open to a player who holds some keys.
pub struct Milestone {
    pub held: Held,
    pub first_room: View,
    /// Each room that can be entered with no other key.
    pub rooms: Vec<usize>,
}

#[derive(Default)]
pub struct Verdict {
    /// It is empty when the game cannot be finished.
    pub order: Vec<Step>,
    pub faults: Vec<Fault>,
    /// The names that open something, and without which the game can be finished all the same.
    pub needless: Vec<usize>,
    /// Each room that is entered, with the most that is ever held there.
    pub rooms: Vec<View>,
    /// The game at the start, and after each key of the order.
    pub stages: Vec<Milestone>,
}
