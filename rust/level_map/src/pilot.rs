//! Plays ticks, and leaves the engine out of those in empty air, where the rules alone decide.

use rust_platformer_core::{LastMove, Snapshot, State, Vec2};

use crate::air::{AirTick, foresee};
use crate::geometry::Aabb;
use crate::keys::Keys;
use crate::map::Footing;
use crate::player::{Character, Player, Surface, breathe};
use crate::terrain::{Kind, Terrain};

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

    pub async fn yield_if_over_budget(&self) {
        breathe(self.player.must_pause()).await;
    }

    /// Plays a tick in the engine, wherever the body is.
    pub fn tick(&mut self, keys: Keys) -> Fate {
        self.fetch_player();
        let reach = self.body().size().max_element()
            + self.state().velocity().length() * self.character.delta;
        let is_marked = |kind| matches!(kind, Kind::Force | Kind::Surface);
        let is_plain =
            !self.character.has_own_moves && !self.terrain.has(self.body().grown(reach), is_marked);
        self.player.tick(keys, is_plain, &mut self.now);
        self.own_moves_are_stale = self.character.has_own_moves;
        self.engine_ticks += 1;
        let is_near_hazard = self.terrain.has(self.body().grown(1.0), |kind| kind == Kind::Hazard);
        if is_near_hazard && self.player.is_in_hazard() { Fate::Lost } else { self.fate() }
    }

    /// What the rules make of the next tick, if they can tell without the engine.
    pub fn foresee(&self, keys: Keys) -> Option<AirTick> {
        foresee(&self.character, self.terrain, (self.position(), self.now.state), keys)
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
