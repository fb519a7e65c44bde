//! The problems and notes of a level or a game, as a script gets them.

use godot::prelude::*;
use rust_platformer_level_map::Limit;

use super::findings::{self, Findings, FromStart, Problem};
use super::game::{Outcome, Told};
use super::mapped_character::MappedCharacter;
use super::queries::NamedTarget;
use super::task::Task;
use super::whole_game::texts;
use super::work::Request;
use super::{RustPlatformerLevelMap, misuse, wording};
use crate::support::frame::Frame;
use crate::support::scripts::unborrowed;

const NO_MAP: &str = "There is no map to check. The error that was logged says why.";

impl RustPlatformerLevelMap {
    /// Makes sure first that the map is fresh, and that its bake has aimed at each target.
    fn find_all(&mut self) -> Option<Findings> {
        let (map, _) = self.baked_map(false)?;
        let (goal, pickups) = self.named_targets()?;
        let is_baked =
            |(_, target): &NamedTarget| map.remarks.targets.iter().any(|it| it.0 == *target);
        if !goal.iter().chain(&pickups).all(is_baked) && self.work.refused.is_none() {
            self.start_bake(Request::Renewal);
            self.run_bake(None);
        }
        let mapped = MappedCharacter::of(&mut self.find_character()?, &[]);
        for name in self.goal_needs.to_vec().iter().map(GString::to_string) {
            mapped.is_move_name(&name).then(|| self.bake_without(&name, None));
        }
        let questions = self.questions()?;
        let mut task = Task::new(|deadline| findings::gather(questions, deadline));
        unborrowed(self, |scripts| task.run_until(scripts, None))
    }

    pub(super) fn list_problems(&mut self) -> Option<Array<VarDictionary>> {
        if self.game_marks().is_some() {
            return self.list_problems_of_game();
        }
        let Some(found) = self.find_all() else {
            return Some(array![&describe_finding(NO_MAP, Vector2::ZERO)]);
        };
        let (frame, here) = (self.frame(), self.find_character()?.get_global_position());
        if self.work.refused.is_some() {
            return Some(array![&describe_finding(&wording::of_limit(Limit::Work, 0.0), here)]);
        }
        let mut faults = Vec::from_iter(self.limit_to_tell(&found.map));
        faults.extend(found.map.remarks.unplayed.iter().map(wording::of_unplayed));
        faults.extend(self.mistakes_in_settings(&[])?);
        faults.extend(self.misuse_of_goal());
        if self.named_targets()?.0.is_some_and(|(_, goal)| FromStart::new(&found.map).reaches(goal))
        {
            faults.extend(self.blame_obstacles());
        }
        let describe = |problem| describe_problem(problem, frame);
        let general = faults.iter().map(|message| describe_finding(message, here));
        Some(general.chain(found.problems.iter().map(describe)).collect())
    }

    fn list_problems_of_game(&mut self) -> Option<Array<VarDictionary>> {
        let Some(outcome) = self.check_game() else {
            return Some(array![&describe_finding(NO_MAP, Vector2::ZERO)]);
        };
        let start = *outcome.atlas.game.rooms.first()?.entrances.first()?;
        let mistakes = self.mistakes_in_settings(&outcome.atlas.game.names)?;
        let mistakes: Vec<_> =
            mistakes.into_iter().map(|it| Told::plain(0, start, "", it)).collect();
        Some(
            mistakes
                .iter()
                .chain(&outcome.problems)
                .map(|it| self.describe_told(&outcome, it))
                .collect(),
        )
    }

    fn describe_told(&self, outcome: &Outcome, told: &Told) -> VarDictionary {
        let mut entry = describe_problem(&told.problem, self.frame());
        entry.set("scene", outcome.atlas.rooms[told.room].scene.as_str());
        entry.set("holds", &texts(&told.holds));
        entry.set("steps", &texts(&told.steps));
        entry
    }

    fn misuse_of_goal(&self) -> Option<String> {
        let (goal, body) = (self.base().try_get_node_as(&self.goal)?, self.find_character()?);
        let fault = misuse::of_target(&goal, &body.upcast(), true)?;
        Some(format!("The goal \"{}\" {fault}", goal.get_name()))
    }

    /// `granted` are the names of the game's marks.
    fn mistakes_in_settings(&self, granted: &[String]) -> Option<Vec<String>> {
        let (mapped, mut faults) =
            (MappedCharacter::of(&mut self.find_character()?, &[]), Vec::new());
        if !self.goal.is_empty()
            && self.goal_scene.is_empty()
            && self.target_at(&self.goal).is_none()
        {
            faults.push(format!(
                "The goal \"{}\" is no Node2D in the scene. Choose it again.",
                self.goal
            ));
        }
        let needs = self.goal_needs.as_slice().iter().map(GString::to_string);
        let known = [mapped.every_move_name().0, granted.to_vec()].concat();
        let is_granted = |name: &str| granted.contains(&name.trim().to_lowercase());
        for name in needs.filter(|name| !mapped.is_move_name(name) && !is_granted(name)) {
            let nearest = wording::nearest_name(&name, &known)?;
            faults.push(format!(
                "goal_needs names \"{name}\", which is no move, and which nothing grants in the rooms that links lead to. The nearest name is \"{nearest}\"."
            ));
        }
        Some(faults)
    }

    pub(super) fn list_notes(&mut self) -> Option<Array<VarDictionary>> {
        if self.game_marks().is_some() {
            let outcome = self.check_game()?;
            return Some(outcome.notes.iter().map(|it| self.describe_told(&outcome, it)).collect());
        }
        let (notes, frame) = (self.find_all()?.notes, self.frame());
        Some(
            notes
                .into_iter()
                .map(|(at, note)| describe_finding(note, frame.to_world(at)))
                .collect(),
        )
    }
}

fn describe_problem(problem: &Problem, frame: Frame) -> VarDictionary {
    let mut entry = describe_finding(&problem.message, frame.to_world(problem.position));
    if let Some(miss) = problem.miss {
        entry.set("miss_from", frame.to_world(miss.from));
        entry.set("miss_position", frame.to_world(miss.place));
        let offset = frame.to_world(miss.shortfall) * f32::from(!miss.is_blocked);
        entry.set("miss_offset", offset + Vector2::ZERO);
    }
    entry
}

fn describe_finding(message: &str, position: Vector2) -> VarDictionary {
    vdict! { "message" => message, "position" => position }
}
