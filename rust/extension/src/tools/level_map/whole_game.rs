//! The answers of the map's node about a whole game.

use std::rc::Rc;

use godot::prelude::*;

use super::RustPlatformerLevelMap;
use super::game::{self, Brief, Checks, Outcome};
use crate::support::scripts::{Scripts, unborrowed};

impl RustPlatformerLevelMap {
    /// The fingerprint of its marks, if it has something to check in a level that is a part of a game.
    pub(super) fn game_marks(&self) -> Option<u64> {
        let has_pickups = || self.base().get_tree().has_group(&self.pickup_group);
        (self.base().is_inside_tree() && (!self.goal.is_empty() || has_pickups())).then_some(())?;
        let elsewhere = (!self.goal_scene.is_empty()).then(|| self.goal_scene.hash_u32().into());
        [game::marks_round(&self.base()), elsewhere].into_iter().flatten().reduce(u64::wrapping_add)
    }

    pub(super) fn start_game_check(&mut self) -> Option<()> {
        let order = self.order().filter(|_| self.can_play() && self.work.spares.has_one())?;
        let brief = Brief {
            order,
            goal: self.goal.clone(),
            goal_scene: self.goal_scene.clone(),
            goal_needs: self.goal_needs.as_slice().iter().map(GString::to_string).collect(),
            pickup_group: self.pickup_group.clone(),
        };
        self.with_checks(|checks, scripts| checks.start(scripts, brief))
    }

    pub(super) fn run_game_check(&mut self, end: Option<u64>) {
        self.with_checks(|checks, scripts| checks.run(scripts, end));
        self.show_stage();
    }

    pub(super) fn show_stage(&mut self) {
        if let Some((_, outcome)) = self.work.checks.done.as_ref().filter(|_| self.work.is_game) {
            self.work.findings = outcome.findings_at(self.stage.max(0) as usize);
            self.base_mut().queue_redraw();
        }
    }

    fn with_checks<T>(&mut self, action: impl FnOnce(&mut Checks, Scripts) -> T) -> T {
        let mut checks = std::mem::take(&mut self.work.checks);
        let result = unborrowed(self, |scripts| action(&mut checks, scripts));
        self.work.checks = checks;
        result
    }

    /// Checks the game as it is now.
    pub(super) fn check_game(&mut self) -> Option<Rc<Outcome>> {
        self.usable_character()?;
        if self.start_game_check().is_none() {
            let advice = "A game cannot be checked before the first frame, or while time stands still. Await get_tree().physics_frame first.";
            self.complain("game", advice.into());
            return None;
        }
        self.run_game_check(None);
        self.work.checks.done.as_ref().map(|(_, outcome)| outcome.clone())
    }

    pub(super) fn list_order(&mut self) -> Option<Array<VarDictionary>> {
        let (outcome, frame) = (self.check_game()?, self.frame());
        let atlas = &outcome.atlas;
        let describe = |step| {
            Some(vdict! {
                "message" => atlas.tell_step(step).as_str(),
                "scene" => atlas.rooms[step.room].scene.as_str(),
                "node" => &NodePath::from(&atlas.spot_of(step)?.path),
                "position" => frame.to_world(step.rest),
                "holds" => &texts(&atlas.names_held(step.held)),
            })
        };
        Some(outcome.verdict.order.iter().filter_map(describe).collect())
    }
}

pub fn texts(all: &[String]) -> PackedStringArray {
    all.iter().map(GString::from).collect()
}
