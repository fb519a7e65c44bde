//! The character's RustPlatformerMove children: which is in progress, and when each is called.

use std::rc::Rc;

use godot::prelude::*;
use rust_platformer_core::{Intent, MoveRecord, OwnMove};

use super::move_script::{Hook, SAID_NO, call_hook};
use super::runtime::MoveMemory;
use super::{RustPlatformer, RustPlatformerMove as Move};
use crate::character::motor::driver::Host;
use crate::support::scripts::unborrowed;
use crate::support::watched::{Kept, Watched};

/// Deeper than this, moves are starting each other for ever.
const DEEPEST: u8 = 8;

impl RustPlatformer {
    pub fn own_moves(&mut self) -> Vec<Watched<Move>> {
        self.kept_moves().iter().map(Kept::watched).collect()
    }

    /// A script may add or remove moves, which leaves this list as it is.
    #[inline]
    pub(super) fn kept_moves(&mut self) -> Rc<[Kept<Move>]> {
        if std::mem::take(&mut self.runtime.moves.is_stale) {
            let children = self.base().get_children();
            let moves = children.iter_shared().filter_map(|child| child.try_cast::<Move>().ok());
            // A handle keeps what its first `bind()` has looked up.
            self.runtime.moves.all =
                moves.inspect(|node| drop(node.bind())).map(Kept::new).collect();
        }
        self.runtime.moves.all.clone()
    }

    pub fn is_in_progress(&self, node: Watched<Move>) -> bool {
        self.runtime.moves.current == Some(node) || self.runtime.moves.alongside.contains(&node)
    }

    pub fn start_move(&mut self, node: &Gd<Move>) {
        let watched = Watched::new(node);
        if !node.bind().enabled || self.is_in_progress(watched) {
            return;
        }
        if node.bind().runs_alongside {
            return self.begin_alongside(watched);
        }
        self.adopt_velocity();
        self.begin(watched);
        self.finish_command();
    }

    pub fn end_move(&mut self, node: &Gd<Move>, reason: i32) {
        if self.runtime.moves.current == Some(Watched::new(node)) {
            self.adopt_velocity();
            self.end_own_move(reason);
        } else {
            self.end_alongside(Watched::new(node), reason);
        }
    }

    /// Tells the move in progress, if the rules have ended it.
    pub(super) fn settle_own_move(&mut self, reason: i32) {
        if self.runtime.moves.current.is_some() && !self.state().is_in_own_move() {
            self.end_own_move(reason);
        }
    }

    /// Hands the tick's input to each move. During a hit-stop `delta` is 0, so that no press ages.
    pub(super) fn follow_buttons(&mut self, intent: &Intent, delta: f32) {
        for mut node in self.runtime.moves.all.iter().filter_map(|node| node.get()) {
            node.bind_mut().follow_button(intent, delta);
        }
    }

    pub(super) fn offer_start(&mut self, intent: &Intent, delta: f32) -> OwnMove {
        self.write_velocity();
        self.settle_own_move(Move::END_INTERRUPTED);
        self.drop_lost_moves();
        self.follow_buttons(intent, delta);
        self.finish_timed_moves(delta);
        let mut has_started = false;
        for candidate in self.runtime.moves.all.clone().iter() {
            let why_not = self.obstacle_to(candidate, has_started).unwrap_or_else(|| {
                let starts = self.run_hook_of(candidate.get(), Hook::CanStart)
                    && !self.runtime.motor.displaced;
                if starts {
                    has_started |= self.start_asked(candidate.watched(), delta);
                }
                if starts { "" } else { SAID_NO }
            });
            if let Some(mut node) = candidate.get() {
                node.bind_mut().why_not = why_not;
            }
        }
        self.drop_lost_moves();
        self.current_rules()
    }

    /// Starts a move that has said that it can, and returns whether that one took over the body.
    fn start_asked(&mut self, node: Watched<Move>, delta: f32) -> bool {
        self.spend_press_of(node);
        let takes_over = !node.get().is_some_and(|node| node.bind().runs_alongside);
        if takes_over {
            self.begin(node);
        } else if !self.is_in_progress(node) {
            self.begin_alongside(node);
            self.accept_push();
        }
        node.get().into_iter().for_each(|mut node| _ = node.bind_mut().runs_out(delta));
        takes_over
    }

    fn finish_timed_moves(&mut self, delta: f32) {
        let moves = &self.runtime.moves;
        if moves.current.is_none() && moves.alongside.is_empty() {
            return;
        }
        let all = moves.current.iter().chain(&moves.alongside).copied();
        let is_over =
            |node: &Watched<Move>| node.get().is_some_and(|mut it| it.bind_mut().runs_out(delta));
        for node in all.filter(is_over).collect::<Vec<_>>().into_iter().filter_map(Watched::get) {
            self.end_move(&node, Move::END_FINISHED);
            self.accept_push();
        }
    }

    pub(super) fn run_own_move(&mut self, delta: f32) -> OwnMove {
        if let Some(current) = self.runtime.moves.current {
            self.write_velocity();
            self.run_hook(current, Hook::Tick(delta));
            let is_broken = !self.base().get_velocity().is_finite();
            self.adopt_velocity();
            // Its variables hold the same bad number, and would keep the character from moving for ever.
            if is_broken {
                self.end_own_move(Move::END_CANCELLED);
            }
        }
        self.drop_lost_moves();
        self.current_rules()
    }

    pub(super) fn remember_own_moves(&mut self) -> Vec<MoveMemory<Move>> {
        if !self.has_own_moves() && !self.runtime.moves.is_stale {
            return Vec::new();
        }
        let remember = |node: &Kept<Move>, this: &mut Self| {
            let in_progress = this.is_in_progress(node.watched());
            unborrowed(this, |scripts| Move::remember(scripts, node, in_progress))
        };
        self.kept_moves().iter().filter_map(|node| remember(node, self)).collect()
    }

    pub fn record_own_moves(&mut self) -> Vec<MoveRecord> {
        self.remember_own_moves().iter().filter_map(Move::encode).collect()
    }

    pub(super) fn restore_own_moves(&mut self, records: &[MoveRecord]) {
        self.runtime.moves.current = None;
        self.runtime.moves.alongside.clear();
        let nothing = MoveRecord::default();
        for node in self.own_moves() {
            let name = node.get().map(|node| Move::key(&node));
            let record = records
                .iter()
                .find(|record| Some(&record.name) == name.as_ref())
                .unwrap_or(&nothing);
            if record.in_progress && node.get().is_some_and(|node| node.bind().runs_alongside) {
                self.runtime.moves.alongside.push(node);
            } else if record.in_progress && self.state().is_in_own_move() {
                self.runtime.moves.current = Some(node);
            }
            unborrowed(self, |scripts| Move::restore(scripts, node, record));
        }
    }

    fn obstacle_to(&self, candidate: &Kept<Move>, one_has_started: bool) -> Option<&'static str> {
        let Some(node) = candidate.get() else {
            return Some("it was freed");
        };
        let current = self.runtime.moves.current;
        let holds_on = || {
            let current = current.and_then(Watched::get);
            current.is_some_and(|current| !current.bind().yields_to(Move::INTERRUPT_MOVES))
        };
        let node = node.bind();
        let takes_over = !node.runs_alongside;
        [
            (self.is_in_progress(candidate.watched()), ""),
            (node.has_failed && !node.enabled, "its script failed"),
            (!node.enabled, "it is not enabled"),
            (self.runtime.motor.displaced, "the character was put elsewhere"),
            (!takes_over && self.would_interrupt(&node), "waits for what interrupts it to end"),
            (takes_over && one_has_started, "an earlier move started"),
            (takes_over && self.state().is_busy(), "waits for a dash or pull-up"),
            (takes_over && holds_on(), "another move does not yield"),
        ]
        .into_iter()
        .find_map(|(applies, reason)| applies.then_some(reason))
    }

    fn spend_press_of(&mut self, node: Watched<Move>) {
        let _it_may_call = self.base_mut();
        if let Some(mut node) = node.get().filter(|node| node.bind().press.was_asked_about.get()) {
            node.bind_mut().take_press();
        }
    }

    fn begin(&mut self, node: Watched<Move>) {
        let was_displaced = self.runtime.motor.displaced;
        self.end_own_move(Move::END_INTERRUPTED);
        // That move's `_end()` has the last word, if it started one or put the character elsewhere.
        if self.runtime.moves.current.is_some() || self.runtime.motor.displaced != was_displaced {
            return;
        }
        let keeps_gravity = node.get().is_some_and(|node| node.bind().keeps_gravity);
        let tuning = self.tuning();
        self.runtime.motor.state.start_own_move(&tuning, keeps_gravity);
        self.runtime.moves.current = Some(node);
        self.note_start(node);
        self.write_velocity();
        self.end_alongside_if(Move::END_INTERRUPTED, |node| node.yields_to(Move::INTERRUPT_MOVES));
        self.run_hook(node, Hook::Start);
        self.adopt_velocity();
    }

    pub(super) fn note_start(&mut self, node: Watched<Move>) {
        self.runtime.moves.starts += 1;
        if let Some(mut node) = node.get() {
            let mut node = node.bind_mut();
            (node.history.starts, node.elapsed) = (node.history.starts + 1, 0.0);
            node.history.last_start = self.runtime.moves.starts;
        }
    }

    fn end_own_move(&mut self, reason: i32) {
        self.runtime.motor.state.end_own_move();
        if let Some(ended) = self.runtime.moves.current.take() {
            self.write_velocity();
            self.tell_of_end(ended, reason);
            self.adopt_velocity();
        }
    }

    pub(super) fn tell_of_end(&mut self, ended: Watched<Move>, reason: i32) {
        let tell = |character| {
            ended.get().into_iter().for_each(|mut node| node.bind_mut().leaving = character)
        };
        if let Some(mut node) = ended.get().filter(|_| reason == Move::END_FINISHED) {
            node.bind_mut().history.has_finished = true;
        }
        tell(Some(Watched::new(&self.to_gd())));
        self.run_hook(ended, Hook::End(reason));
        tell(None);
    }

    /// Cancels each move that was freed, taken away, switched off or broken, or that a snapshot named
    /// and this character lacks.
    fn drop_lost_moves(&mut self) {
        if !self.runtime.moves.current.is_some_and(|current| self.is_usable(current)) {
            self.end_own_move(Move::END_CANCELLED);
        }
        for node in self.runtime.moves.alongside.clone() {
            if !self.is_usable(node) {
                self.end_alongside(node, Move::END_CANCELLED);
            }
        }
    }

    fn is_usable(&mut self, node: Watched<Move>) -> bool {
        node.get().is_some_and(|node| node.bind().enabled && !node.is_queued_for_deletion())
            && self.kept_moves().iter().any(|kept| kept.watched() == node)
    }

    fn current_rules(&self) -> OwnMove {
        self.runtime
            .moves
            .current
            .and_then(Watched::get)
            .map(|node| node.bind().rules())
            .unwrap_or_default()
    }

    pub(super) fn run_hook(&mut self, node: Watched<Move>, hook: Hook) -> bool {
        self.run_hook_of(node.get(), hook)
    }

    fn run_hook_of(&mut self, node: Option<Gd<Move>>, hook: Hook) -> bool {
        let Some(node) = node else {
            return false;
        };
        if self.runtime.moves.depth >= DEEPEST {
            let advice = "Its moves keep starting and ending each other. Do not call start() from _start() or _end() without a condition.";
            self.complain("moves", advice.into());
            return false;
        }
        let names =
            self.runtime.moves.hook_names.get_or_insert_with(|| Hook::names().into()).clone();
        self.runtime.moves.depth += 1;
        let answer = unborrowed(self, |scripts| call_hook(scripts, node, hook, &names));
        self.runtime.moves.depth -= 1;
        answer
    }

    /// Takes the velocity that a move's script wrote, as it stands.
    fn adopt_velocity(&mut self) {
        let body = self.base().clone();
        let velocity = self.checked_velocity(&body);
        self.runtime.motor.state.set_own_velocity(velocity);
    }
}
