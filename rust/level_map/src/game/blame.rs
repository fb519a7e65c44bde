//! Finds out why something in a game cannot be reached.

use rustc_hash::FxHashSet;

use super::explore::{Baker, Explorer, Refusal, Start};
use super::plan::{WhatIf, bits};
use super::situations::{Reach, Situation};
use super::verdict::{Fault, Flaw, Thing};
use crate::geometry::Aabb;
use crate::map::{Attainment, Miss};
use crate::target::Target;

/// Each of these costs a bake or a search, so only this many of a kind are made.
const MOST_TRIALS: usize = 16;
const MOST_MISSES: usize = 4;
/// A jump that misses by under this many pixels was probably meant to work.
const NEAR_MISS: f32 = 48.0;

impl<B: Baker> Explorer<'_, B> {
    /// For a game whose goal is out of reach. The causes come first.
    pub(super) async fn blame(&mut self, reach: &Reach) -> Result<Vec<Fault>, Refusal> {
        let (game, mut faults) = (self.game, Vec::new());
        let Some(goal) = &game.goal else {
            return Ok(faults);
        };
        let untouched: Vec<_> =
            (0..game.keys.len()).filter(|key| reach.touched_keys >> key & 1 == 0).collect();
        let mut names: Vec<_> =
            untouched.iter().flat_map(|&key| game.keys[key].gives.clone()).collect();
        names.sort_unstable();
        names.dedup();
        // Those in rooms that have been entered come first, since they are the likely ones.
        let is_entered = |room| reach.situations.iter().any(|it| self.room_of(*it) == room);
        names.sort_by_cached_key(|name| {
            !game.keys.iter().any(|it| it.gives.contains(name) && is_entered(it.room))
        });
        for name in names.into_iter().take(MOST_TRIALS) {
            let gives = untouched.iter().filter(|&&key| game.keys[key].gives.contains(&name));
            let keys: u64 = gives.map(|key| 1 << key).sum();
            let what_if = WhatIf { free: Some(name), ..WhatIf::default() };
            let opened = self.explore(what_if, |it| it.touched_keys & keys != 0).await?;
            if let Some(key) = bits(opened.touched_keys & keys).next() {
                let (room, target) = (game.keys[key].room, game.keys[key].target);
                faults.push(self.fault_at(reach, Flaw::BehindOwnDoor { key, name }, room, target));
            }
        }
        let used = reach.situations.iter().fold(0, |all, it| all | it.held.gone);
        for bridge in bits(used).take(MOST_TRIALS) {
            let what_if = WhatIf { lasting: 1 << bridge, ..WhatIf::default() };
            if !self.explore(what_if, |it| !it.finishes.is_empty()).await?.finishes.is_empty() {
                let (room, ref pieces) = game.bridges[bridge];
                let area = pieces.iter().copied().fold(Aabb::EMPTY, Aabb::join);
                faults.push(self.fault_at(
                    reach,
                    Flaw::NeededTwice(bridge),
                    room,
                    Target::touching(area),
                ));
            }
        }
        let is_by_goal =
            |it: &Situation| self.boards[it.board as usize].places[it.place as usize].has_goal;
        let is_shut = reach.situations.iter().any(is_by_goal);
        let has_cause = !faults.is_empty();
        let keys = untouched
            .iter()
            .map(|&key| (Thing::Key(key), game.keys[key].room, game.keys[key].target));
        let mut things: Vec<_> = keys.chain(self.unused_exits(reach, is_shut)).collect();
        things.retain(|&(_, room, _)| self.richest(reach, |it| self.room_of(it) == room).is_some());
        for (thing, room, target) in things.into_iter().take(MOST_MISSES) {
            let fault = self.explain(reach, thing, room, target).await?;
            // A key may seem to be behind its own door only because a jump on the way falls just short.
            let is_near = |miss: Miss| !miss.is_blocked && miss.shortfall.length() < NEAR_MISS;
            let is_news = matches!(fault.flaw, Flaw::Unreached(_, Some(miss)) if is_near(miss));
            faults.extend((is_news || !has_cause).then_some(fault));
        }
        faults.push(match (is_shut, faults.is_empty()) {
            (true, _) => self.fault_at(reach, Flaw::GoalShut, goal.room, goal.target),
            (_, true) => self.explain(reach, Thing::Goal, goal.room, goal.target).await?,
            _ => self.fault_at(reach, Flaw::Unreached(Thing::Goal, None), goal.room, goal.target),
        });
        Ok(faults)
    }

    /// The exits that are never touched. Without `counts_ways_back`, only those to a room which is never
    /// entered count.
    fn unused_exits(&self, reach: &Reach, counts_ways_back: bool) -> Vec<(Thing, usize, Target)> {
        let mut is_entered = vec![false; self.game.rooms.len()];
        let mut touched = FxHashSet::default();
        for situation in &reach.situations {
            let board = &self.boards[situation.board as usize];
            is_entered[board.stage.room] = true;
            touched.extend(
                board.places[situation.place as usize]
                    .exits
                    .iter()
                    .map(|&it| (board.stage.room, it)),
            );
        }
        let rooms = self.game.rooms.iter().enumerate();
        let exits =
            rooms.flat_map(|(room, it)| it.exits.iter().enumerate().map(move |exit| (room, exit)));
        let unused = exits.filter(|&(room, (index, exit))| {
            (counts_ways_back || !is_entered[exit.to.0]) && !touched.contains(&(room, index))
        });
        unused.map(|(room, (index, exit))| (Thing::Exit(index), room, exit.target)).collect()
    }

    /// For each pickup of each room, whether it is touched.
    pub(super) fn touched_pickups(&self, reach: &Reach) -> Vec<Vec<bool>> {
        let mut touched: Vec<_> =
            self.game.rooms.iter().map(|it| vec![false; it.pickups.len()]).collect();
        for situation in &reach.situations {
            let board = &self.boards[situation.board as usize];
            board.places[situation.place as usize]
                .pickups
                .iter()
                .for_each(|&it| touched[board.stage.room][it] = true);
        }
        touched
    }

    pub(super) async fn unreached_pickups(&mut self, reach: &Reach) -> Result<Vec<Fault>, Refusal> {
        let mut faults = Vec::new();
        for (room, touched) in self.touched_pickups(reach).iter().enumerate() {
            for index in (0..touched.len()).filter(|&index| !touched[index]) {
                let target = self.game.rooms[room].pickups[index];
                faults.push(self.explain(reach, Thing::Pickup(index), room, target).await?);
            }
        }
        Ok(faults)
    }

    pub(super) fn floorless_entrances(&self, reach: &Reach) -> Vec<Fault> {
        let mut faults = Vec::new();
        for (room, entrances) in self.game.rooms.iter().map(|room| &room.entrances).enumerate() {
            for (index, &position) in entrances.iter().enumerate() {
                let boards = self.boards.iter().filter(|board| board.stage.room == room);
                if boards.filter_map(|board| board.find(position)).map(|it| it.is_some()).max()
                    == Some(false)
                {
                    faults.push(self.fault_at(
                        reach,
                        Flaw::NoFloor(index),
                        room,
                        Target::standing(position),
                    ));
                }
            }
        }
        faults
    }

    /// With the nearest miss of a player who has brought the most to that room.
    async fn explain(
        &mut self,
        reach: &Reach,
        thing: Thing,
        room: usize,
        target: Target,
    ) -> Result<Fault, Refusal> {
        let mut miss = None;
        if let Some(at) = self.richest(reach, |it| self.room_of(it) == room) {
            let stage = self.boards[reach.situations[at as usize].board as usize].stage.clone();
            let map = self
                .baker
                .bake(&stage, &[self.spot(reach, at).1], Start::Explained)
                .await
                .ok_or(Refusal::Unbaked)?;
            if let Some((_, Attainment::Missed(found))) =
                map.remarks.targets.iter().find(|it| it.0 == target)
            {
                miss = *found;
            }
        }
        Ok(self.fault_at(reach, Flaw::Unreached(thing, miss), room, target))
    }

    /// Its steps are those that bring the most to that room, or else to any.
    fn fault_at(&self, reach: &Reach, flaw: Flaw, room: usize, target: Target) -> Fault {
        let in_room = self.richest(reach, |it| self.room_of(it) == room);
        let steps =
            in_room.or_else(|| self.richest(reach, |_| true)).map(|at| self.steps_to(reach, at));
        Fault { flaw, room, position: target.area.middle(), steps: steps.unwrap_or_default() }
    }
}
