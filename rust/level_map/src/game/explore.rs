//! Goes breadth first through every situation that a player can get into.

use std::sync::Arc;

use rust_platformer_core::{Snapshot, Vec2};
use rustc_hash::FxHashMap;

use super::board::{Board, Move};
use super::plan::{Game, Held, Stage, WhatIf, bits};
use super::situations::{Reach, Situation};
use crate::map::{Footing, Map};

/// A check goes through at most this many situations, and bakes at most this many stages.
pub const MOST_SITUATIONS: usize = 2_000_000;
pub const MOST_STAGES: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Refusal {
    TooMany,
    /// The baker has given up, and knows why.
    Unbaked,
}

/// How a bake is to take the first of its origins.
#[derive(Clone, Copy)]
pub enum Start<'a> {
    /// The body is put there, as at the others.
    Put,
    /// The body is there in the middle of a flight.
    InFlight(&'a Snapshot),
    /// It is the only start, and a target that is out of reach gets its miss.
    Explained,
}

#[expect(async_fn_in_trait, reason = "a bake runs on one thread")]
pub trait Baker {
    async fn bake(&mut self, stage: &Stage, origins: &[Vec2], start: Start<'_>)
    -> Option<Arc<Map>>;

    async fn yield_if_over_budget(&self) {}
}

pub struct Explorer<'a, B> {
    pub game: &'a Game,
    pub baker: &'a mut B,
    pub boards: Vec<Board>,
    by_stage: FxHashMap<Stage, Vec<u32>>,
    /// For each name, the most of it that anything asks for.
    most_needed: Vec<u32>,
    /// The ways round keys are baked too, since the game has something that lies only that way.
    pub(super) plays_dodges: bool,
}

impl<'a, B: Baker> Explorer<'a, B> {
    pub fn new(game: &'a Game, baker: &'a mut B) -> Self {
        let mut most_needed = vec![0; game.names.len()];
        game.needs().for_each(|(name, count)| most_needed[name] = count.max(most_needed[name]));
        let (boards, by_stage) = Default::default();
        Self { game, baker, boards, by_stage, most_needed, plays_dodges: false }
    }

    /// It stops early once `is_done`.
    pub async fn explore(
        &mut self,
        what_if: WhatIf,
        is_done: impl Fn(&Reach) -> bool,
    ) -> Result<Reach, Refusal> {
        let (game, mut reach) = (self.game, Reach::default());
        let start = self.arrive((0, game.rooms[0].entrances[0]), Held::default(), what_if).await?;
        start.into_iter().for_each(|start| reach.add(None, start, None));
        self.go_on(&mut reach, what_if, is_done).await?;
        Ok(reach)
    }

    pub(super) async fn go_on(
        &mut self,
        reach: &mut Reach,
        what_if: WhatIf,
        is_done: impl Fn(&Reach) -> bool,
    ) -> Result<(), Refusal> {
        while let Some(&now) = reach.situations.get(reach.done as usize).filter(|_| !is_done(reach))
        {
            let at = reach.done;
            if at.is_multiple_of(1024) {
                self.baker.yield_if_over_budget().await;
                (reach.situations.len() <= MOST_SITUATIONS)
                    .then_some(())
                    .ok_or(Refusal::TooMany)?;
            }
            self.go_on_from((at, now), what_if, reach).await?;
            if self.plays_dodges {
                self.take_or_drop_care((at, now), what_if, reach).await?;
            }
            reach.done += 1;
        }
        Ok(())
    }

    async fn go_on_from(
        &mut self,
        (at, now): (u32, Situation),
        what_if: WhatIf,
        reach: &mut Reach,
    ) -> Result<(), Refusal> {
        let (game, (board, place)) = (self.game, (now.board as usize, now.place as usize));
        let room = self.boards[board].stage.room;
        let is_open = |needs| game.has(needs, now.held, what_if);
        let can_end = game.goal.as_ref().is_some_and(|it| is_open(&it.needs));
        let here = &self.boards[board].places[place];
        reach.finishes.extend((can_end && here.has_goal).then_some(at));
        // A player who is put down on a key has no way round it.
        let is_put = at == 0 || reach.sources[at as usize].1.is_some();
        let may_dodge = !is_put || self.with_keys(now.held, here.keys, what_if) == now.held;
        for index in 0..self.boards[board].places[place].moves.len() {
            let step = self.boards[board].places[place].moves[index];
            if step.bridges & now.held.gone != 0
                || (what_if.avoids_tight_moves && step.slack < game.min_slack)
            {
                continue;
            }
            reach.touched_keys |= game.ready_keys(step.keys, now.held, what_if);
            let is_dodged = self.with_keys(now.held, step.dodged, what_if) != now.held;
            let is_last = can_end && step.meets_goal;
            reach.dodges.extend((is_dodged && may_dodge && !is_last).then_some((at, index)));
            match self.after(now, step, what_if).await? {
                // What lies past the goal is gone through for its pickups, and is no part of the game.
                Some(next) if is_last => {
                    reach.last_moves.push(at);
                    reach.number_of(Some(at), next, None);
                }
                Some(next) => reach.add(Some(at), next, None),
                None => {}
            }
        }
        for index in self.boards[board].places[place].fatal_catches.clone() {
            let moment = self.boards[board].map.catches[index].moment.clone();
            let keys = self.boards[board].keys_at(moment.pose.global_position);
            let stage = game.stage(room, self.with_keys(now.held, keys, what_if), what_if);
            if stage != self.boards[board].stage
                && let Some(next) = self.fly_on(now, &moment, what_if).await?
            {
                reach.touched_keys |= game.ready_keys(keys, now.held, what_if);
                reach.add(Some(at), next, None);
            }
        }
        for index in self.boards[board].places[place].exits.clone() {
            let exit = &game.rooms[room].exits[index];
            if is_open(&exit.needs) {
                let entrance = (exit.to.0, game.rooms[exit.to.0].entrances[exit.to.1]);
                let next = self.arrive(entrance, now.held, what_if).await?;
                next.into_iter().for_each(|next| reach.add(Some(at), next, Some(index as u16)));
            }
        }
        Ok(())
    }

    pub(super) async fn after(
        &mut self,
        now: Situation,
        step: Move,
        what_if: WhatIf,
    ) -> Result<Option<Situation>, Refusal> {
        let (board, gone) = (now.board as usize, now.held.gone | (step.spent & !what_if.lasting));
        let (room, before) = (self.boards[board].stage.room, Held { gone, ..now.held });
        let held = self.with_keys(before, step.keys, what_if);
        let stage = (held != now.held).then(|| self.game.stage(room, held, what_if));
        let Some(stage) = stage.filter(|stage| *stage != self.boards[board].stage) else {
            return Ok(Some(Situation { place: step.to as u32, held, ..now }));
        };
        let landed = self.arrive((room, step.landing), held, what_if).await?;
        let changed = &self.boards[self.by_stage[&stage][0] as usize].map;
        match self.boards[board].cut_short(step, held.keys & !before.keys, changed).cloned() {
            Some(moment) => self.fly_on(Situation { held: before, ..now }, &moment, what_if).await,
            None => Ok(landed),
        }
    }

    /// Takes the keys that the body touches at `moment`, and goes on in the room as they leave it. None
    /// if the body comes down nowhere.
    async fn fly_on(
        &mut self,
        now: Situation,
        moment: &Snapshot,
        what_if: WhatIf,
    ) -> Result<Option<Situation>, Refusal> {
        let (board, point) = (&self.boards[now.board as usize], moment.pose.global_position);
        let (room, held) =
            (board.stage.room, self.with_keys(now.held, board.keys_at(point), what_if));
        let start =
            if Footing::of(&moment.state).is_some() { Start::Put } else { Start::InFlight(moment) };
        let next =
            self.arrive_in(self.game.stage(room, held, what_if), (point, start), held).await?;
        let goes_on = |next: &Situation| {
            let place = &self.boards[next.board as usize].places[next.place as usize];
            matches!(start, Start::Put)
                || place.has_goal
                || !(place.moves.is_empty() && place.exits.is_empty())
        };
        Ok(next.filter(goes_on))
    }

    /// A key that gives nothing new changes nothing, and so makes no new situation.
    pub(super) fn with_keys(&self, mut held: Held, keys: u64, what_if: WhatIf) -> Held {
        for key in bits(self.game.ready_keys(keys & !held.keys, held, what_if)) {
            let is_wanted = |&name: &usize| {
                what_if.withheld != Some(name)
                    && self.game.count(name, held) < self.most_needed[name]
            };
            held.keys |= u64::from(self.game.keys[key].gives.iter().any(is_wanted)) << key;
        }
        held
    }

    /// The situation of a body that is put at `point`. None if it finds nowhere to stand.
    async fn arrive(
        &mut self,
        (room, point): (usize, Vec2),
        held: Held,
        what_if: WhatIf,
    ) -> Result<Option<Situation>, Refusal> {
        self.arrive_in(self.game.stage(room, held, what_if), (point, Start::Put), held).await
    }

    pub(super) async fn arrive_in(
        &mut self,
        stage: Stage,
        (point, start): (Vec2, Start<'_>),
        held: Held,
    ) -> Result<Option<Situation>, Refusal> {
        let known = self.by_stage.get(&stage).cloned().unwrap_or_default();
        let found =
            known.iter().find_map(|&board| Some((board, self.boards[board as usize].find(point)?)));
        let (board, place) = match found {
            Some(found) => found,
            None => {
                (self.boards.len() < MOST_STAGES).then_some(()).ok_or(Refusal::TooMany)?;
                // With every entrance in it, one bake mostly does for the stage.
                let entrances = self.game.rooms[stage.room]
                    .entrances
                    .iter()
                    .filter(|&&it| known.is_empty() && it != point);
                let origins: Vec<_> = [point].into_iter().chain(entrances.copied()).collect();
                let map = self.baker.bake(&stage, &origins, start).await.ok_or(Refusal::Unbaked)?;
                let (number, board) =
                    (self.boards.len() as u32, Board::new(self.game, stage.clone(), map));
                let place = board.find(point).flatten();
                self.boards.push(board);
                self.by_stage.entry(stage).or_default().push(number);
                (number, place)
            }
        };
        Ok(place.map(|place| Situation { board, place: place as u32, held }))
    }
}
