//! Plays ticks, and leaves the engine out of those in empty air, where the rules alone decide.

use std::cell::Cell;

use rust_platformer_core::{
    Conditions, Contacts, LastMove, OpenSpace, Side, Snapshot, State, Surroundings, Vec2, decide,
    digest,
};

use crate::geometry::Aabb;
use crate::keys::Keys;
use crate::map::Footing;
use crate::player::{Character, Player, Surface, breathe};
use crate::terrain::{Kind, Terrain};

/// Air counts as empty when nothing is within this many pixels of the body.
pub const CLEARANCE: f32 = 1.25;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Alive,
    /// In a hazard, or fallen out of the level.
    Lost,
}

pub struct Pilot<'a> {
    pub character: Character,
    /// Round every position since it was last cleared.
    pub visited: Aabb,
    pub engine_ticks: u64,
    pub air_ticks: u64,
    pub bounds: Aabb,
    pub terrain: &'a Terrain,
    player: &'a mut dyn Player,
    now: Snapshot,
    player_is_here: bool,
    own_moves_are_stale: bool,
}

/// A tick through empty air that has been worked out, and not yet taken.
pub struct AirTick {
    pub state: State,
    pub motion: Vec2,
    pub is_clear: bool,
}

impl<'a> Pilot<'a> {
    pub fn new(
        player: &'a mut dyn Player,
        character: Character,
        terrain: &'a Terrain,
        bounds: Aabb,
    ) -> Self {
        Self {
            character,
            visited: Aabb::EMPTY,
            engine_ticks: 0,
            air_ticks: 0,
            bounds,
            terrain,
            player,
            now: Snapshot::default(),
            player_is_here: false,
            own_moves_are_stale: false,
        }
    }

    pub fn position(&self) -> Vec2 {
        self.now.pose.global_position
    }

    pub fn state(&self) -> &State {
        &self.now.state
    }

    pub fn footing(&self) -> Option<Footing> {
        Footing::of(self.state())
    }

    pub fn body(&self) -> Aabb {
        self.character.body.moved(self.position())
    }

    pub fn go_to(&mut self, moment: &Snapshot) {
        self.now.clone_from(moment);
        (self.player_is_here, self.own_moves_are_stale) = (false, false);
    }

    pub fn moment(&mut self) -> Snapshot {
        if std::mem::take(&mut self.own_moves_are_stale) {
            self.now.own_moves = self.player.own_moves();
        }
        self.now.clone()
    }

    pub fn surface(&mut self) -> Surface {
        self.fetch_player();
        self.player.surface()
    }

    pub async fn breathe(&self) {
        breathe(self.player.must_pause()).await;
    }

    /// Plays a tick in the engine, wherever the body is.
    pub fn tick(&mut self, keys: Keys) -> Fate {
        self.fetch_player();
        self.player.tick(keys, &mut self.now);
        self.own_moves_are_stale = self.character.has_own_moves;
        self.engine_ticks += 1;
        let is_near_hazard = self.terrain.has(self.body().grown(1.0), |kind| kind == Kind::Hazard);
        if is_near_hazard && self.player.is_in_hazard() { Fate::Lost } else { self.fate() }
    }

    /// What the rules make of the next tick, if they can tell without the engine.
    pub fn foresee(&self, keys: Keys) -> Option<AirTick> {
        let Character { ref tuning, gravity, delta, has_own_moves, .. } = self.character;
        let mut state = self.now.state;
        let touches = state.is_grounded() || state.was_last_on_floor() || state.is_gripping();
        if has_own_moves || touches || state.is_crouched() {
            return None;
        }
        let conditions = Conditions { delta, gravity, top_down: false };
        let air = Air { terrain: self.terrain, body: self.body(), in_doubt: Cell::new(false) };
        let velocity = state.velocity();
        let plan = decide(&mut state, tuning, conditions, keys.input(), velocity, &air, &mut drop);
        if air.in_doubt.get() || (plan.at_apex && plan.beside_wall) {
            return None;
        }
        let motion = plan.travel * delta;
        let contacts = Contacts { velocity: plan.travel, moved: motion, ..Contacts::default() };
        digest(&mut state, tuning, conditions, &plan, contacts, &OpenSpace, &mut drop);
        let acts = |kind| !matches!(kind, Kind::Ladder | Kind::Named);
        let is_clear = !self.terrain.has(air.body.swept(motion).grown(CLEARANCE), acts);
        Some(AirTick { state, motion, is_clear })
    }

    /// Plays a tick as cheaply as it can be. `foreseen` is the answer of [`Self::foresee`].
    pub fn fly(&mut self, keys: Keys, foreseen: Option<AirTick>) -> Fate {
        let Some(AirTick { state, motion, .. }) = foreseen.filter(|tick| tick.is_clear) else {
            return self.tick(keys);
        };
        self.now.pose.global_position += motion;
        (self.now.state, self.now.last_move) = (state, LastMove::default());
        self.player_is_here = false;
        self.air_ticks += 1;
        self.fate()
    }

    fn fetch_player(&mut self) {
        if !std::mem::replace(&mut self.player_is_here, true) {
            self.player.restore(&self.now);
        }
    }

    fn fate(&mut self) -> Fate {
        self.visited = self.visited.join(Aabb::at(self.position()));
        if self.bounds.contains(self.position()) { Fate::Alive } else { Fate::Lost }
    }
}

/// Answers as open space, and notes when the level might answer otherwise.
struct Air<'a> {
    terrain: &'a Terrain,
    body: Aabb,
    in_doubt: Cell<bool>,
}

impl Air<'_> {
    fn doubt(&self, area: Aabb, kinds: &[Kind]) {
        if self.terrain.has(area.grown(CLEARANCE), |kind| kinds.contains(&kind)) {
            self.in_doubt.set(true);
        }
    }
}

impl Surroundings for Air<'_> {
    fn size(&self) -> Vec2 {
        self.body.size()
    }

    fn floor_within(&self, distance: f32) -> bool {
        self.doubt(self.body.swept(Vec2::NEG_Y * distance), &[Kind::Solid, Kind::OneWay]);
        false
    }

    fn wall_within(&self, side: Side, distance: f32) -> bool {
        self.doubt(self.body.swept(Vec2::X * side.sign() * distance), &[Kind::Solid, Kind::OneWay]);
        false
    }

    fn ladder_at(&self, point: Vec2) -> bool {
        let feet = Vec2::new(self.body.middle().x, self.body.low.y);
        self.doubt(Aabb::at(feet + point), &[Kind::Ladder]);
        false
    }

    fn ledge(&self, _: Side, _: f32, _: f32) -> Option<rust_platformer_core::Ledge> {
        self.in_doubt.set(true);
        None
    }
}
