//! Whether a game of rooms, keys and abilities can be finished, and if not, why.
//!
//! A room is baked once for each [`Stage`] in which the player can find it. The check then goes through
//! every place that the player can be in with everything that can be held there.

mod blame;
mod board;
mod dodges;
mod explore;
mod key_zone;
mod one_room;
mod plan;
mod situations;
mod trail;
mod triggers;
mod verdict;
mod view;

use rust_platformer_core::Vec2;

use crate::map::Footing;
use explore::Explorer;
pub use explore::{Baker, MOST_SITUATIONS, MOST_STAGES, Refusal, Start};
pub use one_room::soft_locks_of;
use plan::WhatIf;
pub use plan::{Exit, Game, Goal, Held, Key, MOST_KEYS, Need, Room, Stage};
use situations::{Reach, Situation};
pub use verdict::{Deed, Fault, Flaw, Milestone, Step, Thing, Verdict};
pub use view::{Opening, View};

/// This many soft locks are told.
const MOST_SOFT_LOCKS: usize = 16;

/// `should_need` are the names without which the goal should be out of reach.
pub async fn check(
    game: &Game,
    baker: &mut impl Baker,
    should_need: &[usize],
) -> Result<Verdict, Refusal> {
    let mut explorer = Explorer::new(game, baker);
    let lacks = |explorer: &Explorer<_>, reach: &Reach| {
        let has_goal = game.goal.is_none() || !reach.finishes.is_empty();
        let pickups = explorer.touched_pickups(reach).concat();
        pickups.into_iter().chain([has_goal]).filter(|is_reached| !is_reached).count()
    };
    let mut reach = explorer.explore_with_care(|_| false, lacks).await?;
    let missed_pickups = match game.goal.is_none() || !reach.finishes.is_empty() {
        true => explorer.unreached_pickups(&reach).await?,
        false => Vec::new(),
    };
    if !reach.finishes.is_empty() {
        explorer.explore_dodges(&mut reach).await?;
    }
    let is_hopeful = match reach.finishes.is_empty() {
        true => vec![true; reach.situations.len()],
        false => {
            let leads_to_goal =
                reach.flood(&[&reach.finishes[..], &reach.last_moves].concat(), true);
            let pairs = leads_to_goal.into_iter().zip(reach.before_the_end());
            pairs.map(|(leads_to_goal, is_in_game)| leads_to_goal || !is_in_game).collect()
        }
    };
    let mut verdict =
        Verdict { rooms: explorer.richest_views(&reach, &is_hopeful), ..Verdict::default() };
    verdict.faults.extend(explorer.floorless_entrances(&reach));
    if let Some(&finish) = reach.finishes.first() {
        verdict.order = explorer.order(&reach, finish);
        verdict.faults.extend(explorer.soft_locks(&reach, &is_hopeful));
        explorer.weigh_order(&reach, should_need, &mut verdict).await?;
    } else if game.goal.is_some() && !reach.situations.is_empty() {
        verdict.faults.extend(explorer.blame(&reach).await?);
    }
    verdict.faults.extend(missed_pickups);
    let furthest = explorer.richest(&reach, |_| true).map(|at| explorer.steps_to(&reach, at));
    let steps =
        if verdict.order.is_empty() { furthest.unwrap_or_default() } else { verdict.order.clone() };
    verdict.stages = explorer.stages_along(&reach, &is_hopeful, &steps);
    Ok(verdict)
}

/// It is empty when the game cannot be finished.
pub async fn find_order(game: &Game, baker: &mut impl Baker) -> Result<Vec<Step>, Refusal> {
    let mut explorer = Explorer::new(game, baker);
    let is_finished = |reach: &Reach| !reach.finishes.is_empty();
    let reach = explorer.explore_with_care(is_finished, |_, it| (!is_finished(it)).into()).await?;
    Ok(reach.finishes.first().map(|&finish| explorer.order(&reach, finish)).unwrap_or_default())
}

impl<B: Baker> Explorer<'_, B> {
    /// Looks for an order with slack enough, and for one that skips something.
    async fn weigh_order(
        &mut self,
        reach: &Reach,
        should_need: &[usize],
        verdict: &mut Verdict,
    ) -> Result<(), Refusal> {
        let Some(goal) = &self.game.goal else {
            return Ok(());
        };
        let fault = |flaw, steps| Fault {
            flaw,
            room: goal.room,
            position: goal.target.area.middle(),
            steps,
        };
        let is_finished = |reach: &Reach| !reach.finishes.is_empty();
        if self.game.min_slack > 0.0 {
            let easy = self
                .explore(WhatIf { avoids_tight_moves: true, ..WhatIf::default() }, is_finished)
                .await?;
            match easy.finishes.first() {
                Some(&finish) => verdict.order = self.order(&easy, finish),
                None => verdict.faults.push(fault(Flaw::TooTight, verdict.order.clone())),
            }
        }
        for &name in should_need {
            let lacking = self
                .explore(WhatIf { withheld: Some(name), ..WhatIf::default() }, is_finished)
                .await?;
            let steps = lacking.finishes.first().map(|&finish| self.order(&lacking, finish));
            verdict.faults.extend(steps.map(|steps| fault(Flaw::SequenceBreak(name), steps)));
        }
        let is_skipped = |&name: &usize| {
            reach
                .finishes
                .iter()
                .any(|&at| self.game.count(name, reach.situations[at as usize].held) == 0)
        };
        let is_granted = |name: &usize| self.game.keys.iter().any(|key| key.gives.contains(name));
        let names = (0..self.game.names.len()).filter(|name| !should_need.contains(name));
        verdict.needless = names.filter(is_granted).filter(is_skipped).collect();
        Ok(())
    }

    /// One for each trap, however it is entered and whatever is held in it.
    fn soft_locks(&self, reach: &Reach, is_hopeful: &[bool]) -> Vec<Fault> {
        let (mut faults, mut told) = (Vec::new(), Vec::<(usize, Vec2)>::new());
        let is_same = |a: &(usize, Vec2), b: (usize, Vec2)| a.0 == b.0 && a.1.distance(b.1) < 8.0;
        // A body that has just taken a key in flight is in no trap until it has come down. Nor is one
        // whose ride is about to end.
        let is_passing = |at: u32| {
            let (Situation { board, place, .. }, (from, exit)) =
                (reach.situations[at as usize], reach.sources[at as usize]);
            let board = &self.boards[board as usize];
            let span = board.places[place as usize].span;
            let is_flying = board.map.span(span).footing == Footing::Adrift && exit.is_none();
            (is_flying || board.map.is_ride_ending(span)) && from != at
        };
        for at in (0..reach.situations.len() as u32).filter(|&at| !is_hopeful[at as usize]) {
            let (spot, mut came_from) = (self.spot(reach, at), reach.sources[at as usize].0);
            while is_passing(came_from) && !is_hopeful[came_from as usize] {
                came_from = reach.sources[came_from as usize].0;
            }
            if is_passing(at)
                || !is_hopeful[came_from as usize]
                || told.iter().any(|it| is_same(it, spot))
            {
                continue;
            }
            let within = (0..).zip(reach.flood(&[at], false)).filter(|(_, is_within)| *is_within);
            for spot in within.map(|(at, _)| self.spot(reach, at)) {
                told.extend((!told.iter().any(|it| is_same(it, spot))).then_some(spot));
            }
            let feet = self.boards[reach.situations[at as usize].board as usize].map.feet();
            faults.push(Fault {
                flaw: Flaw::SoftLock,
                room: spot.0,
                position: spot.1 + feet,
                steps: self.steps_to(reach, at),
            });
            if faults.len() == MOST_SOFT_LOCKS {
                break;
            }
        }
        faults
    }
}
