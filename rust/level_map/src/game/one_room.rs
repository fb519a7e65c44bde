//! The soft locks of a level that is no part of a larger game.

use std::sync::Arc;

use super::board::Board;
use super::plan::{Game, Goal, Room, WhatIf};
use crate::map::Map;
use crate::target::Target;

/// For each span, whether a player who has not yet touched `goal` can get there, and stay, with no way on
/// to it.
pub fn soft_locks_of(map: &Arc<Map>, goal: Target) -> Vec<bool> {
    let leads_there = map.leading_to(map.endings(goal).iter().map(|ending| ending.span));
    let game = Game {
        rooms: vec![Room::default()],
        goal: Some(Goal { room: 0, target: goal, needs: Vec::new() }),
        ..Game::default()
    };
    let board =
        Board::new(&game, game.stage(0, Default::default(), WhatIf::default()), map.clone());
    let (mut is_seen, mut is_trap) =
        (vec![false; board.places.len()], vec![false; map.spans.len()]);
    let mut open = Vec::from_iter(map.start.map(|(span, point)| board.place_at(span, point)));
    while let Some(index) = open.pop() {
        let place = &board.places[index];
        if !std::mem::replace(&mut is_seen[index], true) {
            let span = place.span;
            is_trap[span as usize] = !leads_there[span as usize] && !map.is_ride_ending(span);
            open.extend(place.moves.iter().filter(|step| !step.meets_goal).map(|step| step.to));
        }
    }
    is_trap
}
