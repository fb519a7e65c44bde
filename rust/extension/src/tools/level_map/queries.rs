//! Answers from a baked map.

use std::rc::Rc;
use std::sync::Arc;

use godot::prelude::*;
use rust_platformer_core::{Snapshot, Vec2};
use rust_platformer_level_map::{Follower, Keys, Map, Player, Route, Step, Target, Walker, Way};

use super::findings::Questions;
use super::source::{Given, Source};
use super::task::{Deadline, Task};
use super::twin::Twin;
use super::work::Request;
use super::{RustPlatformerLevelMap, targets, wording};
use crate::character::node::twin_play::OwnButtons;
use crate::physics::body::Body;
use crate::support::frame::Frame;
use crate::support::scripts::unborrowed;
use crate::support::watched::Watched;
use crate::world::gates;
use crate::world::loops::Drivers;
use crate::world::plain::level::{Scope, level_of};
use crate::world::stillness::moves_by_nature;

/// Seconds of a route that are played for its inputs.
const LONGEST_ROUTE: f32 = 3600.0;

pub type NamedTarget = (String, Target);

impl RustPlatformerLevelMap {
    pub fn is_baking(&self) -> bool {
        self.work.bake.is_some() || self.work.waiting.is_some()
    }

    /// Maps, over frames, the level round a character that is somewhere new to the map. False if that
    /// place has been tried already.
    pub fn map_from(&mut self, origin: Vec2) -> bool {
        let is_new = self.is_new_origin(origin) && self.work.refused.is_none();
        if is_new {
            self.start_bake(Request::AlsoFrom(origin));
        }
        is_new
    }

    /// Whether `node` moves, and so is no ground to the map.
    pub fn leaves_out(&self, node: &Gd<Node2D>) -> bool {
        moves_by_nature(node)
            || self.work.clocks.has(node)
            || self.work.left_out.contains(&Watched::new(&node.clone().upcast()))
    }

    fn is_new_origin(&self, place: Vec2) -> bool {
        self.work.origins.iter().all(|known| known.distance(place) > 1.0)
    }

    /// As `map_to_answer`, with one message if there is no map.
    pub(super) fn baked_map(&mut self, may_wait: bool) -> Option<(Arc<Map>, Body)> {
        self.usable_character()?;
        if self.work.map.is_none() {
            let advice = match self.is_baking() {
                true => "The map is still being baked. Wait for its baked signal.",
                false => "The map has not been baked. Call bake() first, or give it saved data.",
            };
            self.complain("unbaked", advice.into());
            return None;
        }
        Some((self.map_to_answer(may_wait)?, self.find_character()?.upcast()))
    }

    pub(super) fn find_route(
        &mut self,
        from: Vector2,
        to: Vector2,
    ) -> Option<(Arc<Map>, Route, Target)> {
        let (mut map, body) = self.baked_map(true)?;
        if !(from.is_finite() && to.is_finite()) {
            self.complain(
                "points",
                format!("A route from {from} to {to} was asked for. Keep both finite."),
            );
            return None;
        }
        let mut start = targets::start_at(&map, &body, from);
        let place = start.is_none().then(|| targets::standing_place(&body, from)).flatten();
        if let Some(place) = place.filter(|&place| self.is_new_origin(place) && !self.is_baking()) {
            self.start_bake(Request::AlsoFrom(place));
            self.run_bake(None);
            let body;
            (map, body) = self.baked_map(true)?;
            start = targets::start_at(&map, &body, from);
        }
        let target = targets::of_point(&self.find_character()?.upcast(), to);
        let route = map.route(start?, target, &Default::default())?;
        Some((map, route, target))
    }

    pub(super) fn frame(&self) -> Frame {
        self.find_character()
            .map_or_else(Frame::default, |body| Frame { up: body.get_up_direction() })
    }

    pub(super) fn describe_route(&self, map: &Map, route: &Route) -> Array<VarDictionary> {
        let frame = self.frame();
        let describe = |&id| {
            let edge = map.edge(id);
            let points: PackedVector2Array =
                edge.path.iter().map(|&at| frame.to_world(at)).collect();
            let mut leg = vdict! { "points" => &points };
            match &edge.way {
                Way::Walk | Way::Ride => return None,
                Way::Play { slack, .. } | Way::Cued { slack, .. } => {
                    leg.set("slack_ms", (slack * 1e3).round())
                }
                Way::Link(path) => {
                    leg.set("link", &self.base().get_node_or_null(path).to_variant())
                }
            }
            Some(leg)
        };
        route.edges.iter().filter_map(describe).collect()
    }

    /// Plays the route with a twin, since what is held along the ground depends on where it starts.
    pub(super) fn play_route(
        &mut self,
        from: Vector2,
        to: Vector2,
    ) -> Option<Array<VarDictionary>> {
        let (map, _, target) = self.find_route(from, to)?;
        let order = self.order().filter(|_| self.can_play() && self.work.spares.has_one())?;
        let mut character = order.settings.character.get()?;
        let own_buttons = character.bind_mut().own_buttons();
        let mut moment = character.bind_mut().take_snapshot();
        if character.get_global_position() != from {
            moment = Snapshot::default();
        }
        moment.pose = Default::default();
        (moment.modifiers, moment.plan, moment.stance) = Default::default();
        // The twin's moves list more variables than the character's do, and start as copies of those.
        moment.own_moves.iter_mut().for_each(|record| record.variables.clear());
        moment.pose.global_position = self.frame().to_local(from);
        let mut stage =
            unborrowed(self, |scripts| order.start(scripts, Deadline::default()))?.into_stage();
        let follow = async move |twin: &mut Twin, source: &Source| {
            twin.restore(&moment);
            let (mut follower, mut inputs) = (Follower::default(), Array::new());
            for _ in 0..(LONGEST_ROUTE / map.delta) as usize {
                let tuning = &source.mapped.character.tuning;
                let walker =
                    Walker::at(moment.pose.global_position, &moment.state, tuning, map.delta);
                match follower.next(&map, target, &walker) {
                    _ if follower.is_waiting_for_mover() => return Some(inputs),
                    Step::Hold(keys) => {
                        inputs.push(&describe_keys(keys, &own_buttons));
                        twin.tick(keys, Default::default(), &mut moment);
                    }
                    Step::Arrived | Step::Link { .. } => return Some(inputs),
                    Step::NoWay | Step::OffMap => break,
                }
            }
            None
        };
        let mut task = Task::new(async move |_| {
            stage.build().await?;
            stage.play(follow).await
        });
        unborrowed(self, |scripts| task.run_until(scripts, None)).flatten()
    }

    pub(super) fn search_for_goal(&mut self) -> Option<bool> {
        if self.game_marks().is_some() {
            return Some(!self.check_game()?.verdict.order.is_empty());
        }
        let order = self.order()?;
        let problem = if order.goal.is_none() {
            Some("can_reach_goal() needs a goal. Set Goal to the node that ends the level.")
        } else if !(self.can_play() && self.work.spares.has_one()) {
            Some(
                "can_reach_goal() cannot move a body before the first frame, or while time stands still. Await get_tree().physics_frame first.",
            )
        } else {
            None
        };
        if let Some(problem) = problem {
            self.complain("goal", problem.into());
            return None;
        }
        let (answer, unplayed) = unborrowed(self, |scripts| {
            let started = order.start(scripts, Deadline::default())?;
            Task::new(|_| started.can_reach_goal()).run_until(scripts, None)?
        })?;
        let is_lacking = answer == Ok(false) && !unplayed.is_empty();
        let limit = answer.err().map(|limit| wording::of_limit(limit, 0.0));
        let message = limit.or(is_lacking.then(|| wording::of_unplayed(&unplayed[0])));
        message.into_iter().for_each(|message| self.complain("goal", message));
        answer.ok().map(|is_reached| is_reached && self.blame_obstacles().is_none())
    }

    /// What to say if the goal is out of reach while the bodies that a script may move stay put.
    pub(super) fn blame_obstacles(&mut self) -> Option<String> {
        let mut order = self.order().filter(|_| self.can_play() && self.work.spares.has_one())?;
        unborrowed(self, |scripts| {
            let Source { level, links, .. } = Source::read(scripts, order.settings, &[], None)?;
            level.obstacles.first()?;
            let message = wording::of_obstacles(level.obstacles.iter().map(|(name, _)| name));
            order.given =
                Some(Rc::new(Given { level: level.with_obstacles(), links, moves: Vec::new() }));
            let started = order.start(scripts, Deadline::default())?;
            let (answer, _) =
                Task::new(|_| started.can_reach_goal()).run_until(scripts, None)??;
            (answer == Ok(false)).then_some(message)
        })
    }

    fn name_target(&self, node: Gd<Node2D>, drivers: &Drivers) -> Option<NamedTarget> {
        let top = self.base().get_owner().filter(|top| top.is_ancestor_of(&node));
        let name = top.or_else(|| level_of(&self.base()))?.get_path_to(&node).to_string();
        Some((name, targets::over_time(&self.find_character()?.upcast(), &node, drivers)))
    }

    pub(super) fn target_at(&self, path: &NodePath) -> Option<NamedTarget> {
        self.name_target(self.base().try_get_node_as(path)?, &Scope::round(&self.base()).drivers())
    }

    /// The goal, and the pickups.
    pub(super) fn named_targets(&self) -> Option<(Option<NamedTarget>, Vec<NamedTarget>)> {
        let level = level_of(&self.base())?;
        let group = self.base().get_tree().get_nodes_in_group(&self.pickup_group);
        let pickups = group.iter_shared().filter(|node| level.is_ancestor_of(node));
        let drivers = Scope::round(&self.base()).drivers();
        let pickups = pickups.filter_map(|node| self.name_target(node.try_cast().ok()?, &drivers));
        let goal = self.base().try_get_node_as(&self.goal).filter(|_| self.goal_scene.is_empty());
        let goal = goal.and_then(|node| self.name_target(node, &drivers));
        Some((goal, pickups.collect()))
    }

    /// The targets that grant something.
    pub(super) fn keys(&self) -> Option<Vec<Target>> {
        let (body, grants) = (self.find_character()?.upcast(), StringName::from(gates::GRANTS));
        let scope = Scope::round(&self.base());
        let (all, drivers) = (scope.all::<Node2D>().into_iter(), scope.drivers());
        Some(
            all.filter(|it| it.has_meta(&grants))
                .map(|it| targets::over_time(&body, &it, &drivers))
                .collect(),
        )
    }

    pub(super) fn questions(&self) -> Option<Questions> {
        let (goal, pickups) = self.named_targets()?;
        Some(Questions {
            map: self.work.confirmed.and(self.work.map.clone())?,
            without: self.work.without.clone(),
            goal,
            goal_needs: self.goal_needs.as_slice().iter().map(GString::to_string).collect(),
            route_to: self.target_at(&self.route_to).map(|(_, target)| target),
            pickups,
            min_slack_ms: self.min_slack_ms,
            frame: self.frame(),
        })
    }
}

fn describe_keys(keys: Keys, own_buttons: &OwnButtons) -> VarDictionary {
    let held = own_buttons.iter().filter(|(_, bit)| keys.holds(*bit));
    let names: PackedStringArray =
        held.filter_map(|(own, _)| Some(GString::from(&own.get()?.get_name()))).collect();
    vdict! {
        "input_move" => Vector2::new(keys.movement.x, 0.0 - keys.movement.y),
        "input_jump" => keys.holds(Keys::JUMP),
        "input_dash" => keys.holds(Keys::DASH),
        "input_run" => keys.holds(Keys::RUN),
        "held_moves" => &names,
    }
}
