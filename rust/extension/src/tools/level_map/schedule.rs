//! How the map's node starts its work, and spends a frame on it.

use std::rc::Rc;
use std::sync::Arc;

use godot::init::{is_editor_hint, is_main_thread};
use godot::prelude::*;
use rust_platformer_core::Vec2;
use rust_platformer_level_map::{Aabb, Map, fingerprint};

use super::RustPlatformerLevelMap;
use super::bake::{Baked, Order};
use super::data::RustPlatformerLevelMapData;
use super::findings;
use super::mapped_character::MappedCharacter;
use super::task::{Deadline, Task};
use crate::character::motor::clock::Clock;
use crate::character::node::RustPlatformer;
use crate::physics::body::{is_top_down, standing_height};
use crate::support::scripts::unborrowed;
use crate::support::watched::Watched;
use crate::world::shapes::corners;

/// Edits to a level send no notification, so the editor looks again after this many seconds.
const LOOK_AFTER: f64 = 0.4;

impl RustPlatformerLevelMap {
    pub(super) fn leave_level(&mut self) {
        self.drop_tasks();
        (self.work.look, self.work.last_seen) = (None, None);
    }

    pub(super) fn set_up_problem(&self) -> Option<&'static str> {
        let Some(body) = self.find_character().filter(|body| body.is_inside_tree()).map(Gd::upcast)
        else {
            return Some("No character was found. Set Character to a RustPlatformer in the scene.");
        };
        if is_top_down(&body) {
            Some("A top-down character is not mapped. Use the engine's NavigationRegion2D for it.")
        } else if standing_height(&body) == 0.0 {
            Some(
                "The character has no shape to stand with. Give it a CollisionShape2D with a shape.",
            )
        } else {
            None
        }
    }

    /// The character, or one message on why there is none to use.
    pub(super) fn usable_character(&mut self) -> Option<Gd<RustPlatformer>> {
        let problem = if !is_main_thread() {
            Some(
                "Only the main thread can move a body. Call the map from there, and use bake_over_frames().",
            )
        } else if !self.base().is_inside_tree() {
            Some("It is outside the scene tree. Add it to the level first.")
        } else {
            self.set_up_problem()
        };
        match problem {
            Some(problem) => self.complain("set-up", problem.into()),
            None => return self.find_character(),
        }
        None
    }

    pub(super) fn order(&mut self, without: Option<&str>) -> Option<Order> {
        let mapped = MappedCharacter::of(&mut self.usable_character()?, without);
        let fitting = mapped.character.fitting_cell();
        let cell = if self.cell_size >= 1.0 { self.cell_size.min(1024.0) } else { fitting };
        let place = self.base().get_global_transform();
        let in_frame = |corner| mapped.frame.to_local(place * corner);
        let bounds = (self.bounds.is_finite() && self.bounds.has_area())
            .then(|| Aabb::around(corners(self.bounds).into_iter().map(in_frame)));
        let previous = match without {
            Some(name) => self.work.outdated.get(name).cloned(),
            None => self.work.map.clone(),
        };
        let settings = unborrowed(self, |scripts| mapped.settings_hash(scripts));
        Some(Order {
            host: Watched::new(&self.base()),
            recipe: fingerprint(&(settings, cell, bounds)),
            origins: self.work.origins.clone(),
            mapped,
            cell,
            bounds,
            previous,
        })
    }

    /// Starts from where the character is now, or with `origin` as one more place to map from.
    pub(super) fn start_bake(&mut self, origin: Option<Vec2>) {
        let Some(mut order) = self.order(None) else {
            return;
        };
        let here = order
            .mapped
            .node
            .get()
            .map(|body| order.mapped.frame.to_local(body.get_global_position()));
        let origins = &mut self.work.origins;
        if origin.is_none() || origins.is_empty() {
            origins.splice(..origins.len().min(1), here);
        }
        origins.extend(origin);
        order.origins.clone_from(origins);
        self.drop_tasks();
        self.work.progress = Rc::default();
        let progress = self.work.progress.clone();
        self.work.bake = Some(Task::new(|deadline| order.bake(progress, deadline)));
        self.base_mut().set_process_internal(true);
    }

    pub(super) fn drop_tasks(&mut self) {
        let tasks = (self.work.bake.take(), self.work.lesser_bake.take());
        unborrowed(self, |_| drop(tasks));
    }

    /// No body can be moved before the first frame, or while time stands still.
    pub(super) fn can_play(&self) -> bool {
        self.find_character().is_some_and(|body| Clock::for_step(&body.upcast(), 1.0).is_running())
    }

    pub(super) fn run_bake(&mut self, end: Option<u64>) {
        let Some(mut task) = self.can_play().then(|| self.work.bake.take()).flatten() else {
            return;
        };
        match unborrowed(self, |scripts| task.run_until(scripts, end)) {
            None => self.work.bake = Some(task),
            Some(baked) => baked.into_iter().for_each(|baked| self.accept(baked)),
        }
    }

    fn accept(&mut self, Baked { map, unreached, left_out }: Baked) {
        if let Some(message) = self.limit_to_tell(&map).filter(|_| !is_editor_hint()) {
            self.complain("limit", message);
        }
        self.work.adopt(map.clone());
        (self.work.unreached, self.work.left_out) = (unreached, left_out);
        // In the editor a resource would be saved into the scene unasked.
        if self.data.is_none() && !is_editor_hint() {
            self.data = Some(RustPlatformerLevelMapData::new_gd());
        }
        if let Some(mut data) = self.data.clone() {
            data.bind_mut().fill(map);
            unborrowed(self, |_| data.emit_changed());
        }
        self.signals().baked().emit();
    }

    /// The map that is left with the move `name` off.
    pub(super) fn bake_without(&mut self, name: &str, end: Option<u64>) -> Option<Arc<Map>> {
        if !self.work.without.contains_key(name) && self.can_play() {
            let in_hand = self.work.lesser_bake.take_if(|(lacking, _)| lacking == name);
            let mut task = in_hand.map(|(_, task)| task).or_else(|| {
                let mut order = self.order(Some(name))?;
                order.origins.truncate(1);
                Some(Task::new(|deadline| order.bake(Rc::default(), deadline)))
            })?;
            match unborrowed(self, |scripts| task.run_until(scripts, end)) {
                None => self.work.lesser_bake = Some((name.into(), task)),
                Some(baked) => {
                    self.work.without.insert(name.into(), baked?.map);
                    self.work.has_new_questions = true;
                }
            }
        }
        self.work.without.get(name).cloned()
    }

    /// The moves whose lesser maps the overlay still waits for.
    pub(super) fn moves_to_weigh(&self) -> Vec<String> {
        let character = self.find_character().filter(|_| self.work.map.is_some());
        let names = character.map(|mut node| MappedCharacter::of(&mut node, None).move_names());
        names.into_iter().flatten().filter(|name| !self.work.without.contains_key(name)).collect()
    }

    pub(super) fn spend_frame(&mut self) {
        let end = Deadline::in_microseconds(self.frame_budget_ms.clamp(1, 1000) as u64 * 1000);
        let is_shown = self.is_shown();
        if is_shown && self.set_up_problem().is_none() {
            self.follow_edits(end);
        }
        if self.work.bake.is_some() {
            self.run_bake(end);
        } else if !is_shown {
            self.base_mut().set_process_internal(is_editor_hint());
        } else if self.work.gathering.is_some() || self.work.has_new_questions {
            self.gather(end);
        } else if let Some(name) = self.moves_to_weigh().first() {
            self.bake_without(name, end);
        } else {
            return;
        }
        self.base_mut().queue_redraw();
    }

    fn gather(&mut self, end: Option<u64>) {
        if std::mem::take(&mut self.work.has_new_questions) {
            let gather = |questions| Task::new(|deadline| findings::gather(questions, deadline));
            self.work.gathering = self.questions().map(gather);
        }
        let Some(mut task) = self.work.gathering.take() else {
            return;
        };
        match unborrowed(self, |scripts| task.run_until(scripts, end)) {
            None => self.work.gathering = Some(task),
            findings => self.work.findings = findings,
        }
    }

    /// Bakes again when the level, the character or its place has changed. A game says when itself.
    fn follow_edits(&mut self, end: Option<u64>) {
        self.work.since_look += self.base().get_process_delta_time();
        if self.work.look.is_none() && self.work.since_look > LOOK_AFTER {
            let asked = self.questions().map_or(0, |questions| questions.fingerprint());
            self.work.has_new_questions |=
                std::mem::replace(&mut self.work.last_asked, asked) != asked;
            self.work.since_look = 0.0;
            self.work.look = is_editor_hint().then(|| self.order(None)).flatten().map(|order| {
                let place =
                    order.mapped.node.get().map(|body| body.get_global_position().to_array());
                Task::new(async move |deadline| {
                    let survey = order.survey(&deadline).await;
                    fingerprint(&(order.recipe, survey.terrain.fingerprint(), survey.links, place))
                })
            });
        }
        let Some(mut look) = self.work.look.take() else {
            return;
        };
        match unborrowed(self, |scripts| look.run_until(scripts, end)) {
            None => self.work.look = Some(look),
            Some(seen) if self.work.last_seen.replace(seen) != Some(seen) => self.start_bake(None),
            Some(_) => {}
        }
    }
}
