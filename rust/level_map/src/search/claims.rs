//! Which span has been through each state already. Another that can reach that span need not
//! search on from there, so the air between platforms is searched once and not once for each.

use std::collections::VecDeque;

use rust_platformer_core::{Side, State, Tuning, Vec2};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::geometry::{Cell, cell_of};
use crate::keys::Keys;
use crate::map::{Map, SpanId};
use crate::pilot::Pilot;

/// How many spans round the one in hand are looked at, to know which it reaches.
const NEIGHBOURS: usize = 128;

/// All of a state that tells it from another, but for its air moves.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Key {
    pub cell: Cell,
    pub heading: (i8, i8),
    pub wall: i8,
    /// In one of the game's own moves, whether the head is in a zone. At the surface a swimmer's is not.
    pub is_immersed: bool,
    /// How many cells wide its cell is.
    pub scale: u8,
    /// Whether it is free, dashing or in which of its own moves, and whether on the ground.
    pub doing: u8,
}

#[derive(Clone, Copy)]
struct Claim {
    owner: SpanId,
    height: f32,
}

/// Kept in parts, so that none takes long to grow.
struct Table<K>(FxHashMap<Cell, FxHashMap<(Cell, K), Claim>>);

impl<K> Default for Table<K> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<K> Table<K> {
    fn part(&mut self, cell: Cell) -> &mut FxHashMap<(Cell, K), Claim> {
        self.0.entry((cell.0 >> 5, cell.1 >> 5)).or_default()
    }
}

#[derive(Default)]
pub struct Claims {
    states: Table<(Key, [u8; 2])>,
    touches: Table<()>,
    /// The inputs that have been tried with a game's own moves. Those ticks are dear.
    scripted_legs: Table<(Key, [i8; 2], [u16; 2])>,
    home: SpanId,
    min_slack: f32,
    reached: FxHashSet<SpanId>,
    relied_on: FxHashSet<SpanId>,
}

impl Claims {
    /// Makes `home` the span in hand. An edge with less than `min_slack` does not count as a way.
    pub fn take_up(&mut self, map: &Map, home: SpanId, min_slack: f32) {
        (self.home, self.min_slack) = (home, min_slack);
        self.reached = neighbours(map, home, NEIGHBOURS, min_slack);
        self.relied_on.clear();
    }

    /// As `take_up`, where all that the start leads to counts as reached from `home` too.
    pub fn take_up_as_one(&mut self, map: &Map, home: SpanId) {
        self.home = home;
        self.reached =
            (0..).zip(map.reached_from_start()).filter(|it| it.1).map(|it| it.0).collect();
        self.relied_on.clear();
    }

    pub fn reach(&mut self, map: &Map, span: SpanId) {
        self.reached.extend(neighbours(map, span, NEIGHBOURS, self.min_slack));
    }

    pub fn is_reached(&self, span: SpanId) -> bool {
        self.reached.contains(&span)
    }

    /// Whether `span` is known to be reached. The span in hand then relies on that.
    pub fn leaves_to(&mut self, span: SpanId) -> bool {
        let is_reached = span == self.home || self.reached.contains(&span);
        if is_reached && span != self.home {
            self.relied_on.insert(span);
        }
        is_reached
    }

    pub fn relied_on(&self) -> impl Iterator<Item = SpanId> {
        self.relied_on.iter().copied()
    }

    /// Claims a state, unless it `is_claimed`.
    pub fn claim(&mut self, key: Key, used: [u8; 2], height: f32, slack: f32) -> bool {
        let is_new = !self.is_claimed(key, used, height, slack);
        if is_new {
            let claim = Claim { owner: self.home, height };
            self.states.part(key.cell).insert((key.cell, (key, used)), claim);
        }
        is_new
    }

    /// Whether such a state, with no more air moves `used`, has got within `slack` as high.
    pub fn is_claimed(&mut self, key: Key, used: [u8; 2], height: f32, slack: f32) -> bool {
        let part = self.states.part(key.cell);
        let fewer =
            (0..=used[0]).flat_map(|jumps| (0..=used[1]).map(move |dashes| [jumps, dashes]));
        let better = (fewer.filter_map(|used| part.get(&(key.cell, (key, used)))))
            .find(|claim| claim.height + slack >= height && self.reached.contains(&claim.owner));
        better.copied().is_some_and(|claim| self.leaves_to(claim.owner))
    }

    /// Claims `keys`, of which some are `pressed` afresh, from any state like this one.
    pub fn claim_scripted_leg(
        &mut self,
        key: Key,
        (keys, pressed): (Keys, u16),
        height: f32,
        slack: f32,
    ) -> bool {
        let held = (key, keys.movement.to_array().map(|lean| lean as i8), [keys.buttons, pressed]);
        let part = self.scripted_legs.part(key.cell);
        let is_better =
            |claim: &Claim| claim.height + slack >= height && self.reached.contains(&claim.owner);
        match part.get(&(key.cell, held)).copied().filter(is_better) {
            Some(claim) => !self.leaves_to(claim.owner),
            None => {
                part.insert((key.cell, held), Claim { owner: self.home, height });
                true
            }
        }
    }

    pub fn claim_touch(&mut self, cell: Cell, height: f32, slack: f32) -> bool {
        let part = self.touches.part(cell);
        let is_better =
            |claim: &Claim| claim.height + slack >= height && self.reached.contains(&claim.owner);
        match part.get(&(cell, ())).copied().filter(is_better) {
            Some(claim) => !self.leaves_to(claim.owner),
            None => {
                part.insert((cell, ()), Claim { owner: self.home, height });
                true
            }
        }
    }
}

/// The nearest `most` spans that are reached from `home` by edges that are at hand, itself included.
pub fn neighbours(map: &Map, home: SpanId, most: usize, min_slack: f32) -> FxHashSet<SpanId> {
    let (mut found, mut open) = (FxHashSet::from_iter([home]), VecDeque::from([home]));
    while let Some(id) = open.pop_front().filter(|_| found.len() < most) {
        let played = map.span(id).edges.iter().filter(|edge| map.is_at_hand(edge));
        let easy = played.filter(|edge| edge.slack() >= min_slack);
        open.extend(easy.map(|edge| edge.to).filter(|&to| found.insert(to)));
    }
    found
}

pub fn key_of(pilot: &mut Pilot, cell: f32, scale: u8) -> Key {
    let (own_move, state) = (pilot.own_move(), pilot.state());
    let sign = |side: Option<Side>| side.map_or(0, |side| side as i8);
    let doing = own_move.map_or(u8::from(state.is_busy()), |index| (index as u8).wrapping_add(2));
    Key {
        cell: cell_of(pilot.position(), Vec2::splat(cell * f32::from(scale))),
        is_immersed: false,
        scale,
        heading: (sign(Side::of(state.velocity().x)), i8::from(state.velocity().y > 0.0)),
        wall: sign(state.wall_touched()),
        doing: doing << 1 | u8::from(state.is_grounded()),
    }
}

/// Its air jumps, and its air dashes.
pub fn air_moves_used(state: &State, tuning: &Tuning) -> [u8; 2] {
    let dashes = tuning.dash.max_air_dashes - state.air_dashes_left(tuning);
    [state.air_jumps_used().min(8), dashes.min(8)]
}
