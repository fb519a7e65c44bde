//! What can come of passing a key by, such as a switch that shuts the way.

use super::board::Move;
use super::explore::{Baker, Explorer, Refusal, Start};
use super::plan::{Stage, WhatIf};
use super::situations::{Reach, Situation};
use crate::map::Footing;

impl<B: Baker> Explorer<'_, B> {
    /// As `explore`, for the game as it is. `lacks` counts what is wanted and not reached. A way round a
    /// key costs a bake of its own, so those are played only if they could make that fewer.
    pub(super) async fn explore_with_care(
        &mut self,
        is_done: impl Fn(&Reach) -> bool,
        lacks: impl Fn(&Self, &Reach) -> usize,
    ) -> Result<Reach, Refusal> {
        let reach = self.explore(WhatIf::default(), &is_done).await?;
        if lacks(self, &reach) == 0 {
            return Ok(reach);
        }
        let mut hoped = reach.clone();
        self.explore_dodges(&mut hoped).await?;
        self.plays_dodges = lacks(self, &hoped) < lacks(self, &reach);
        if self.plays_dodges { self.explore(WhatIf::default(), is_done).await } else { Ok(reach) }
    }

    /// Adds what can come of passing keys by. No such move has been played, so it may lead into a trap
    /// and never counts as a way out of one.
    pub(super) async fn explore_dodges(&mut self, reach: &mut Reach) -> Result<(), Refusal> {
        let what_if = WhatIf::default();
        while !reach.dodges.is_empty() {
            for (at, index) in std::mem::take(&mut reach.dodges) {
                let now = reach.situations[at as usize];
                let step = self.boards[now.board as usize].places[now.place as usize].moves[index];
                let step = Move { keys: step.keys & !step.dodged, ..step };
                if let Some(next) = self.after(now, step, what_if).await? {
                    let next = reach.number_of(Some(at), next, None);
                    reach.guesses.push([at, next]);
                }
            }
            self.go_on(reach, what_if, |_| false).await?;
        }
        Ok(())
    }

    /// From where it has footing, the player may go on in a room in which each key that is left is a hazard.
    /// At any place it may go back to the room as it is.
    pub(super) async fn take_or_drop_care(
        &mut self,
        (at, now): (u32, Situation),
        what_if: WhatIf,
        reach: &mut Reach,
    ) -> Result<(), Refusal> {
        let board = &self.boards[now.board as usize];
        let (place, stage) = (&board.places[now.place as usize], &board.stage);
        let is_left = |&key: &usize| {
            self.game.keys[key].room == stage.room
                && self.with_keys(now.held, 1 << key, what_if) != now.held
        };
        let left = (0..self.game.keys.len()).filter(is_left).map(|key| 1 << key).sum();
        let has_footing = board.map.span(place.span).footing != Footing::Adrift;
        let shunned = if has_footing && stage.shunned == 0 { left } else { 0 };
        if shunned != stage.shunned {
            let (stage, point) = (Stage { shunned, ..stage.clone() }, place.middle);
            let next = self.arrive_in(stage, (point, Start::Put), now.held).await?;
            next.into_iter().for_each(|next| reach.add(Some(at), next, None));
        }
        Ok(())
    }
}
