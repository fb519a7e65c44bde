//! How the map's node starts its work, and spends a frame on it.

use std::rc::Rc;
use std::sync::Arc;

use godot::init::{is_editor_hint, is_main_thread};
use godot::prelude::*;
use rust_platformer_level_map::{Limit, Map, fingerprint};

use super::RustPlatformerLevelMap;
use super::bake::{Baked, Order};
use super::clocks::Clocks;
use super::data::RustPlatformerLevelMapData;
use super::findings;
use super::mapped_character::MappedCharacter;
use super::source::Settings;
use super::task::{Deadline, Task};
use super::work::{Baking, Request};
use crate::character::motor::clock::Clock;
use crate::character::node::RustPlatformer;
use crate::physics::body::{is_top_down, standing_height};
use crate::support::awaiting::resume_later;
use crate::support::scripts::unborrowed;
use crate::support::watched::Watched;

/// Besides its start, a map is kept from this many places that were asked about.
const MOST_ORIGINS: usize = 64;

impl RustPlatformerLevelMap {
    pub(super) fn set_up_problem(&self) -> Option<&'static str> {
        let Some(body) = self.find_character().filter(|body| body.is_inside_tree()).map(Gd::upcast)
        else {
            return Some("No character was found. Set Character to a RustPlatformer in the scene.");
        };
        if is_top_down(&body) {
            Some("A top-down character is not mapped. Use the engine's NavigationRegion2D for it.")
        } else if self.find_character().is_some_and(|it| it.bind().has_planet()) {
            Some(
                "A character on a planet is not mapped. Clear its own_gravity_center, or remove this node.",
            )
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

    pub(super) fn settings(&mut self) -> Option<Settings> {
        Some(Settings {
            character: Watched::new(&self.usable_character()?),
            host: Watched::new(&self.base()),
            cell_size: self.cell_size,
            bounds: self.bounds,
            min_slack_ms: self.min_slack_ms,
        })
    }

    /// An order for the map of the level from where the character is.
    pub(super) fn order(&mut self) -> Option<Order> {
        let settings = self.settings()?;
        let here = self.frame().to_local(settings.character.get()?.get_global_position());
        let (goal, pickups) = self.named_targets()?;
        Some(Order {
            settings,
            without: Vec::new(),
            given: None,
            keys: self.keys()?,
            exits: Vec::new(),
            in_flight: None,
            is_stage: false,
            origins: vec![here],
            last_start: None,
            goal: goal.map(|(_, target)| target),
            pickups: pickups.into_iter().map(|(_, target)| target).collect(),
            previous: self.work.map.clone(),
            spares: self.work.spares.clone(),
        })
    }

    /// Reads the level now, unless nodes above this one have yet to run their `_ready()`.
    pub(super) fn start_bake(&mut self, request: Request) {
        if self.settings().is_none() {
            return;
        }
        self.drop_tasks();
        self.work.progress = Rc::default();
        let mut above =
            std::iter::successors(Some(self.base().clone().upcast::<Node>()), |it| it.get_parent());
        if above.all(|node| node.is_node_ready()) {
            self.start_bake_now(request);
        } else {
            self.work.waiting = Some(request);
        }
    }

    fn start_bake_now(&mut self, request: Request) -> Option<()> {
        self.work.waiting = None;
        let mut order = self.order().filter(|_| self.work.spares.has_one()).or_else(|| {
            self.work.waiting = self.set_up_problem().is_none().then_some(request);
            None
        })?;
        let known = &self.work.origins;
        order.last_start = known.first().copied().filter(|_| request == Request::ByGame);
        if let (false, Some(&start)) = (request == Request::ByGame, known.first()) {
            order.origins = vec![start];
        }
        order.origins.extend(known.iter().skip(known.len().saturating_sub(MOST_ORIGINS).max(1)));
        if let Request::AlsoFrom(place) = request {
            order.origins.push(place);
        }
        let asked = order.asked();
        let (deadline, progress) = (Deadline::default(), self.work.progress.clone());
        let started = unborrowed(self, |scripts| order.start(scripts, deadline.clone()))?;
        let (source, order) = (started.hash, fingerprint(&(started.hash, asked)));
        self.work.clocks = Clocks::of(started.movers());
        let is_done = self.work.last_order == Some(order) && started.has_previous();
        let mut task = Some(Task::with(deadline, started.bake(progress)));
        unborrowed(self, |_| drop(task.take_if(|_| is_done)));
        self.work.bake = Some(Baking { task, request, source, order });
        Some(())
    }

    pub(super) fn drop_tasks(&mut self) {
        self.work.waiting = None;
        let tasks =
            (self.work.bake.take(), self.work.lesser_bake.take(), self.work.checks.running.take());
        unborrowed(self, |_| drop(tasks));
    }

    /// No body can be moved before the first frame, or while time stands still.
    pub(super) fn can_play(&self) -> bool {
        self.base().is_inside_tree() && Clock::for_step(&self.base(), 1.0).is_running()
    }

    pub(super) fn run_bake(&mut self, end: Option<u64>) {
        if let Some(request) = self.work.waiting.filter(|_| self.can_play()) {
            self.start_bake_now(request);
        }
        let Some(mut baking) = self.can_play().then(|| self.work.bake.take()).flatten() else {
            return;
        };
        let outcome =
            baking.task.as_mut().map(|task| unborrowed(self, |it| task.run_until(it, end)));
        match outcome {
            Some(None) => return self.work.bake = Some(baking),
            Some(Some(baked)) => baked.into_iter().for_each(|baked| self.accept(baked, &baking)),
            None => {}
        }
        unborrowed(self, |_| drop(baking));
        resume_later(&mut self.base().clone(), "baked", &[]);
        self.signals().baked().emit();
    }

    fn accept(&mut self, Baked { map, unreached, origins }: Baked, baking: &Baking) {
        if !is_editor_hint() {
            self.limit_to_tell(&map)
                .into_iter()
                .for_each(|message| self.complain("limit", message));
        }
        let is_refused = map.limit == Some(Limit::Work) && map.spans.is_empty();
        self.work.refused = is_refused.then_some(baking.source);
        if is_refused && self.work.confirmed.is_some() {
            return;
        }
        self.work.adopt(map.clone());
        (self.work.unreached, self.work.origins) = (unreached, origins);
        self.work.confirm(baking.source);
        self.work.last_order = Some(baking.order);
        self.store(map);
    }

    /// In a game, a resource that a scene has saved is shared by every instance of that scene. So it is
    /// left as it is, and this node gets one of its own. In the editor, one would be saved unasked.
    fn store(&mut self, map: Arc<Map>) {
        let is_own = |data: &Gd<RustPlatformerLevelMapData>| {
            let is_new = data.get_path().is_empty() && data.bind().map.is_none();
            is_new || self.work.own_data == Some(data.instance_id())
        };
        if !is_editor_hint() && !self.data.as_ref().is_some_and(is_own) {
            self.data = Some(RustPlatformerLevelMapData::new_gd());
        }
        if let Some(mut data) = self.data.clone() {
            self.work.own_data = Some(data.instance_id());
            data.bind_mut().fill(map);
            unborrowed(self, |_| data.emit_changed());
        }
    }

    /// The map that is left with the move `name` off.
    pub(super) fn bake_without(&mut self, name: &str, end: Option<u64>) -> Option<Arc<Map>> {
        if !self.work.without.contains_key(name) && self.can_play() {
            let in_hand = self.work.lesser_bake.take_if(|(lacking, _)| lacking == name);
            let mut task = in_hand.map(|(_, task)| task).or_else(|| self.start_without(name))?;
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

    fn start_without(&mut self, name: &str) -> Option<Task<Option<Baked>>> {
        let order = Order {
            without: vec![name.into()],
            keys: Vec::new(),
            origins: vec![*self.work.origins.first()?],
            pickups: Vec::new(),
            previous: self.work.outdated.get(name).cloned(),
            ..self.order().filter(|_| self.work.spares.has_one())?
        };
        let deadline = Deadline::default();
        let started = unborrowed(self, |scripts| order.start(scripts, deadline.clone()))?;
        Some(Task::with(deadline, started.bake(Rc::default())))
    }

    /// The moves whose lesser maps the overlay still waits for.
    pub(super) fn moves_to_weigh(&self) -> Vec<String> {
        let character =
            self.find_character().filter(|_| self.work.confirmed.is_some() && !self.work.is_game);
        let names = character.map(|mut node| MappedCharacter::of(&mut node, &[]).move_names());
        names.into_iter().flatten().filter(|name| !self.work.without.contains_key(name)).collect()
    }

    pub(super) fn spend_frame(&mut self) {
        let is_shown = self.is_shown();
        if !is_shown && !self.is_baking() {
            return;
        }
        let end = Deadline::in_microseconds(self.frame_budget_ms.clamp(1, 1000) as u64 * 1000);
        if is_shown && self.is_time_to_look() && self.set_up_problem().is_none() {
            self.follow_edits();
        }
        if self.is_baking() {
            self.run_bake(end);
        } else if self.work.is_game {
            if std::mem::take(&mut self.work.has_new_questions) {
                self.start_game_check();
            } else if self.work.checks.running.is_none() {
                return;
            }
            self.run_game_check(end);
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

    /// Edits to a level send no notification, so a map that is shown looks for them. In the editor, it
    /// also follows the character's place and the targets, and drops a bake that an edit has outdated.
    fn follow_edits(&mut self) {
        // In a running game the overlay shows the level as it is, with the doors that are open now.
        let marks = self.game_marks().filter(|_| is_editor_hint());
        self.work.is_game = marks.is_some();
        let asked = fingerprint(&(
            self.questions().map(|questions| questions.fingerprint()),
            marks,
            self.goal.to_string(),
        ));
        self.work.has_new_questions |= std::mem::replace(&mut self.work.last_asked, asked) != asked;
        if !is_editor_hint() {
            return self
                .work
                .map
                .clone()
                .into_iter()
                .for_each(|_| self.renew_if_stale(Request::Renewal));
        }
        let Some(((is_fresh, source), order)) = self.look().zip(self.order()) else {
            return;
        };
        let seen = fingerprint(&(source, order.origins, order.goal, order.pickups));
        let is_edited = self.last_seen.replace(seen) != Some(seen);
        if is_edited || !(is_fresh || self.is_baking() || self.work.refused == Some(source)) {
            self.start_bake(Request::ByGame);
        }
    }
}
