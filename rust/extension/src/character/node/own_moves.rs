//! The character's RustPlatformerMove children: which is in progress, and when each is called.

use godot::prelude::*;
use rust_platformer_core::{Intent, MoveRecord, OwnMove};

use super::move_script::{Hook, SAID_NO, call_hook};
use super::{RustPlatformer, RustPlatformerMove as Move};
use crate::support::scripts::{Scripts, unborrowed};
use crate::support::watched::Watched;

/// Deeper than this, moves are starting each other for ever.
const DEEPEST: u8 = 8;

impl RustPlatformer {
    pub fn own_moves(&mut self) -> &[Watched<Move>] {
        if self.runtime.moves.is_stale {
            self.runtime.moves.all = self.find_own_moves();
            self.runtime.moves.is_stale = false;
        }
        &self.runtime.moves.all
    }

    fn find_own_moves(&self) -> Vec<Watched<Move>> {
        let children = self.base().get_children();
        let moves = children.iter_shared().filter_map(|child| child.try_cast::<Move>().ok());
        moves.map(|node| Watched::new(&node)).collect()
    }

    pub fn start_move(&mut self, node: &Gd<Move>) {
        if node.bind().enabled && self.runtime.moves.current != Some(Watched::new(node)) {
            self.adopt_velocity();
            self.begin(Watched::new(node));
            self.finish_command();
        }
    }

    pub fn end_move(&mut self, node: &Gd<Move>, reason: i32) {
        if self.runtime.moves.current == Some(Watched::new(node)) {
            self.adopt_velocity();
            self.end_own_move(reason);
        }
    }

    /// Tells the move in progress, if the rules have ended it.
    pub(super) fn settle_own_move(&mut self, reason: i32) {
        if self.runtime.moves.current.is_some() && !self.state().is_in_own_move() {
            self.end_own_move(reason);
        }
    }

    pub(super) fn offer_start(&mut self, intent: &Intent, delta: f32) -> OwnMove {
        self.write_velocity();
        self.settle_own_move(Move::END_INTERRUPTED);
        self.drop_lost_move();
        for mut node in self.runtime.moves.all.iter().filter_map(|node| node.get()) {
            node.bind_mut().follow_button(intent, delta);
        }
        let mut has_started = false;
        let mut index = 0;
        // By index, since a script may add or remove moves.
        while let Some(&candidate) = self.runtime.moves.all.get(index) {
            index += 1;
            let why_not = self.obstacle_to(candidate, has_started).unwrap_or_else(|| {
                has_started =
                    self.run_hook(candidate, Hook::CanStart) && !self.runtime.motor.displaced;
                if has_started {
                    self.spend_press_of(candidate);
                    self.begin(candidate);
                }
                if has_started { "" } else { SAID_NO }
            });
            if let Some(mut node) = candidate.get() {
                node.bind_mut().why_not = why_not;
            }
        }
        self.drop_lost_move();
        self.current_rules()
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
        self.drop_lost_move();
        self.current_rules()
    }

    pub fn record_own_moves(&mut self) -> Vec<MoveRecord> {
        let (all, current) = (self.own_moves().to_vec(), self.runtime.moves.current);
        if all.is_empty() {
            return Vec::new();
        }
        let record = |scripts: Scripts| {
            all.iter()
                .filter_map(|&node| Move::record(scripts, node, current == Some(node)))
                .collect()
        };
        unborrowed(self, record)
    }

    pub(super) fn restore_own_moves(&mut self, records: &[MoveRecord]) {
        self.runtime.moves.current = None;
        let nothing = MoveRecord::default();
        for node in self.own_moves().to_vec() {
            let name = node.get().map(|node| Move::key(&node));
            let record = records
                .iter()
                .find(|record| Some(&record.name) == name.as_ref())
                .unwrap_or(&nothing);
            if record.in_progress && self.state().is_in_own_move() {
                self.runtime.moves.current = Some(node);
            }
            unborrowed(self, |scripts| Move::restore(scripts, node, record));
        }
    }

    fn obstacle_to(&self, candidate: Watched<Move>, one_has_started: bool) -> Option<&'static str> {
        let Some(node) = candidate.get() else {
            return Some("it was freed");
        };
        let current = self.runtime.moves.current;
        let holds_on = || {
            current.and_then(Watched::get).is_some_and(|current| !current.bind().yields_to_moves())
        };
        let node = node.bind();
        [
            (current == Some(candidate), ""),
            (node.has_failed && !node.enabled, "its script failed"),
            (!node.enabled, "it is not enabled"),
            (self.runtime.motor.displaced, "the character was put elsewhere"),
            (one_has_started, "an earlier move started"),
            (self.state().is_busy(), "waits for a dash or pull-up"),
            (holds_on(), "another move does not yield"),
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
        let tuning = self.tuning();
        self.runtime.motor.state.start_own_move(&tuning);
        self.runtime.moves.current = Some(node);
        self.runtime.moves.starts += 1;
        node.get().into_iter().for_each(|mut node| node.bind_mut().history.has_started = true);
        self.write_velocity();
        self.run_hook(node, Hook::Start);
        self.adopt_velocity();
    }

    fn end_own_move(&mut self, reason: i32) {
        self.runtime.motor.state.end_own_move();
        if let Some(ended) = self.runtime.moves.current.take() {
            self.write_velocity();
            let tell = |character| {
                ended.get().into_iter().for_each(|mut node| node.bind_mut().leaving = character)
            };
            if let Some(mut node) = ended.get().filter(|_| reason == Move::END_FINISHED) {
                node.bind_mut().history.has_finished = true;
            }
            tell(Some(Watched::new(&self.to_gd())));
            self.run_hook(ended, Hook::End(reason));
            tell(None);
            self.adopt_velocity();
        }
    }

    /// Cancels a move that was freed, taken away, switched off or broken, or that a snapshot named
    /// and this character lacks.
    fn drop_lost_move(&mut self) {
        let current = self.runtime.moves.current;
        let is_usable = |current: Watched<Move>| {
            current.get().is_some_and(|node| node.bind().enabled && !node.is_queued_for_deletion())
        };
        if !current.is_some_and(|current| is_usable(current) && self.own_moves().contains(&current))
        {
            self.end_own_move(Move::END_CANCELLED);
        }
    }

    fn current_rules(&self) -> OwnMove {
        self.runtime
            .moves
            .current
            .and_then(Watched::get)
            .map(|node| node.bind().rules())
            .unwrap_or_default()
    }

    fn run_hook(&mut self, node: Watched<Move>, hook: Hook) -> bool {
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
