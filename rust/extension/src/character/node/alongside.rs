//! The moves that run alongside whatever else the character does, such as an attack or a carry.
//!
//! They never own the body. A velocity that one of them writes is a push, as from any script.

use godot::prelude::*;
use rust_platformer_core::{self as rules, MoveState, OwnMove};

use super::move_script::Hook;
use super::{RustPlatformer, RustPlatformerMove as Move};
use crate::support::watched::Watched;

impl RustPlatformer {
    pub(super) fn begin_alongside(&mut self, node: Watched<Move>) {
        let order = self.own_moves();
        let alongside = &mut self.runtime.moves.alongside;
        alongside.push(node);
        alongside.sort_by_key(|node| order.iter().position(|other| other == node));
        self.note_start(node);
        self.run_hook(node, Hook::Start);
    }

    pub(super) fn end_alongside(&mut self, node: Watched<Move>, reason: i32) {
        let alongside = &mut self.runtime.moves.alongside;
        if let Some(index) = alongside.iter().position(|&other| other == node) {
            alongside.remove(index);
            self.tell_of_end(node, reason);
        }
    }

    pub(super) fn end_alongside_if(&mut self, reason: i32, applies: impl Fn(&Move) -> bool) {
        for node in self.runtime.moves.alongside.clone() {
            if node.get().is_none_or(|node| applies(&node.bind())) {
                self.end_alongside(node, reason);
            }
        }
    }

    /// Runs once the tick is decided, when it is known what else the character does.
    pub(super) fn tick_alongside(&mut self, delta: f32) {
        if self.runtime.moves.alongside.is_empty() {
            return;
        }
        let flag = match self.state().owner() {
            Some(MoveState::Dash) => Move::INTERRUPT_DASH,
            _ if self.state().is_gripping() => Move::INTERRUPT_GRABS,
            _ => 0,
        };
        self.end_alongside_if(Move::END_INTERRUPTED, |node| node.yields_to(flag));
        for node in self.runtime.moves.alongside.clone() {
            if self.runtime.moves.alongside.contains(&node) && !self.runtime.motor.displaced {
                self.run_hook(node, Hook::Tick(delta));
            }
        }
    }

    /// Whether what the character is doing would end `node` at once, so that it had better wait.
    pub(super) fn would_interrupt(&self, node: &Move) -> bool {
        let state = self.state();
        (state.owner() == Some(MoveState::Dash) && node.yields_to(Move::INTERRUPT_DASH))
            || (state.is_gripping() && node.yields_to(Move::INTERRUPT_GRABS))
            || (state.is_in_own_move() && node.yields_to(Move::INTERRUPT_MOVES))
    }

    /// What the first move that roots the character still allows.
    pub(super) fn root(&self) -> Option<OwnMove> {
        let mut moves = self.runtime.moves.alongside.iter().filter_map(|node| node.get());
        moves.find(|node| node.bind().roots_on_floor).map(|node| node.bind().rules())
    }

    /// Takes in a velocity that one of them wrote while the tick was being decided.
    pub(super) fn accept_push(&mut self) {
        let velocity = self.checked_velocity(&self.base().clone());
        rules::push(&mut self.runtime.motor.state, velocity);
        self.write_velocity();
    }

    /// The animation of the newest of them that names one, and a number for that start of it.
    pub fn animation_alongside(&self) -> Option<(StringName, u64)> {
        let moves = self.runtime.moves.alongside.iter().filter_map(|node| node.get());
        let named =
            |node: Gd<Move>| (node.bind().animation.clone(), node.bind().history.last_start);
        moves
            .map(named)
            .filter(|(animation, _)| !animation.is_empty())
            .max_by_key(|&(_, start)| start)
    }
}
