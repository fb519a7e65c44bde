//! Reads steps and pictures out of what has been explored.

use std::collections::BTreeSet;

use rust_platformer_core::Vec2;

use super::explore::{Baker, Explorer};
use super::plan::{Held, bits};
use super::situations::{Reach, Situation};
use super::verdict::{Deed, Milestone, Step};
use super::view::View;
use crate::target::Target;

impl<B: Baker> Explorer<'_, B> {
    pub(super) fn room_of(&self, situation: Situation) -> usize {
        self.boards[situation.board as usize].stage.room
    }

    /// The room of a situation, and the middle of its place.
    pub(super) fn spot(&self, reach: &Reach, at: u32) -> (usize, Vec2) {
        let situation = reach.situations[at as usize];
        let board = &self.boards[situation.board as usize];
        (board.stage.room, board.places[situation.place as usize].middle)
    }

    /// The point of a situation's span that is nearest to `target`.
    fn point_by(&self, reach: &Reach, at: u32, target: Target) -> Vec2 {
        let Situation { board, place, .. } = reach.situations[at as usize];
        let board = &self.boards[board as usize];
        board.map.span(board.places[place as usize].span).point_by(target.area.middle())
    }

    pub(super) fn steps_to(&self, reach: &Reach, last: u32) -> Vec<Step> {
        let before = |&at: &u32| Some(reach.sources[at as usize].0).filter(|&from| from != at);
        let mut trail: Vec<_> = std::iter::successors(Some(last), before).collect();
        trail.reverse();
        let steps_between = |pair: &[u32]| {
            let [from, to] = [pair[0], pair[1]].map(|at| reach.situations[at as usize].held);
            let exit = reach.sources[pair[1] as usize].1.map(|exit| Deed::Leave(exit.into()));
            let (room, rest) = self.spot(reach, pair[usize::from(exit.is_none())]);
            let deeds = bits(to.gone & !from.gone).map(Deed::Cross);
            let deeds = deeds.chain(bits(to.keys & !from.keys).map(Deed::Take)).chain(exit);
            let at = pair[1];
            deeds.map(move |deed| {
                let key =
                    if let Deed::Take(key) = deed { Some(&self.game.keys[key]) } else { None };
                let rest = key.map_or(rest, |key| self.point_by(reach, at, key.target));
                Step { deed, room, rest, held: to }
            })
        };
        trail.windows(2).flat_map(steps_between).collect()
    }

    pub(super) fn order(&self, reach: &Reach, finish: u32) -> Vec<Step> {
        let ((room, middle), held) =
            (self.spot(reach, finish), reach.situations[finish as usize].held);
        let rest =
            self.game.goal.as_ref().map_or(middle, |it| self.point_by(reach, finish, it.target));
        [self.steps_to(reach, finish), vec![Step { deed: Deed::Finish, room, rest, held }]].concat()
    }

    /// The first of the situations that `counts` in which the most keys are held.
    pub(super) fn richest(&self, reach: &Reach, counts: impl Fn(Situation) -> bool) -> Option<u32> {
        let all = (0..).zip(&reach.situations).filter(|(_, it)| counts(**it));
        all.min_by_key(|(_, it)| it.held.keys.count_zeros()).map(|(at, _)| at)
    }

    pub(super) fn richest_views(&self, reach: &Reach, is_hopeful: &[bool]) -> Vec<View> {
        let richest = |room| self.richest(reach, |it| self.room_of(it) == room);
        let situations = (0..self.game.rooms.len()).filter_map(richest);
        situations.map(|at| self.view(reach, is_hopeful, reach.situations[at as usize])).collect()
    }

    /// A stage in which the first room cannot be visited shows it as it last was.
    pub(super) fn stages_along(
        &self,
        reach: &Reach,
        is_hopeful: &[bool],
        steps: &[Step],
    ) -> Vec<Milestone> {
        let takings = steps.iter().filter(|step| matches!(step.deed, Deed::Take(_)));
        let mut last = None;
        let stage = |held: Held| {
            let mut visits = reach.situations.iter().copied();
            last = visits.find(|it| it.held.keys == held.keys && self.room_of(*it) == 0).or(last);
            let within = reach.situations.iter().filter(|it| it.held.keys & !held.keys == 0);
            let rooms = BTreeSet::from_iter(within.map(|&it| self.room_of(it)));
            let first_room = self.view(reach, is_hopeful, last?);
            Some(Milestone { held, first_room, rooms: Vec::from_iter(rooms) })
        };
        [Held::default()]
            .into_iter()
            .chain(takings.map(|step| step.held))
            .filter_map(stage)
            .collect()
    }

    fn view(&self, reach: &Reach, is_hopeful: &[bool], like: Situation) -> View {
        let board = &self.boards[like.board as usize];
        let mut spans = vec![None; board.map.spans.len()];
        for (situation, &is_hopeful) in reach.situations.iter().zip(is_hopeful) {
            if (situation.board, situation.held.keys) == (like.board, like.held.keys) {
                let span = &mut spans[board.places[situation.place as usize].span as usize];
                *span = Some(is_hopeful).max(*span);
            }
        }
        View { room: board.stage.room, map: board.map.clone(), spans }
    }
}
