//! Answers from a baked map.

use std::sync::Arc;

use godot::prelude::*;
use rust_platformer_core::{Snapshot, Vec2};
use rust_platformer_level_map::{Follower, Keys, Map, Player, Route, Step, Target, Way};

use super::RustPlatformerLevelMap;
use super::findings::{self, Questions};
use super::survey::level_of;
use super::targets;
use super::task::{Deadline, Task};
use super::twin::Twin;
use crate::character::node::twin_play::OwnButtons;
use crate::physics::body::Body;
use crate::support::frame::Frame;
use crate::support::scripts::unborrowed;

/// Seconds of a route that are played for its inputs.
const LONGEST_ROUTE: f32 = 3600.0;

impl RustPlatformerLevelMap {
    pub fn map(&self) -> Option<Arc<Map>> {
        self.work.map.clone()
    }

    pub fn is_baking(&self) -> bool {
        self.work.bake.is_some()
    }

    /// Maps, over frames, the level round a character that is somewhere new to the map.
    pub fn map_from(&mut self, origin: Vec2) {
        self.start_bake(Some(origin));
    }

    pub(super) fn baked_map(&mut self) -> Option<(Arc<Map>, Body)> {
        let body = self.usable_character()?.upcast();
        if self.work.map.is_none() {
            let advice = match self.is_baking() {
                true => "The map is still being baked. Wait for its baked signal.",
                false => "The map has not been baked. Call bake() first, or give it saved data.",
            };
            self.complain("unbaked", advice.into());
        }
        Some((self.map()?, body))
    }

    pub(super) fn find_route(
        &mut self,
        from: Vector2,
        to: Vector2,
    ) -> Option<(Arc<Map>, Route, Target)> {
        let (mut map, body) = self.baked_map()?;
        if !(from.is_finite() && to.is_finite()) {
            self.complain(
                "points",
                format!("A route from {from} to {to} was asked for. Keep both finite."),
            );
            return None;
        }
        let mut start = targets::start_at(&map, &body, from);
        let place = start.is_none().then(|| targets::standing_place(&body, from)).flatten();
        let is_new =
            |place: &Vec2| self.work.origins.iter().all(|known| known.distance(*place) > 1.0);
        if let Some(place) = place.filter(|place| is_new(place) && !self.is_baking()) {
            self.start_bake(Some(place));
            self.run_bake(None);
            let body;
            (map, body) = self.baked_map()?;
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
                Way::Walk => return None,
                Way::Play { slack, .. } => leg.set("slack_ms", (slack * 1e3).round()),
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
        let order = self.order(None).filter(|_| self.can_play())?;
        let mut character = order.mapped.node.get()?;
        let own_buttons = character.bind_mut().own_buttons();
        let mut moment = character.bind_mut().take_snapshot();
        if character.get_global_position() != from {
            moment = Snapshot::default();
        }
        moment.pose = Default::default();
        moment.modifiers = Default::default();
        moment.pose.global_position = order.mapped.frame.to_local(from);
        let mut task = Task::new(async move |deadline: Deadline| {
            let left_out = order.survey(&deadline).await.left_out;
            let mut twin = Twin::new(&mut order.host.get()?, &order.mapped, &left_out, deadline)?;
            twin.restore(&moment);
            let (mut follower, mut inputs) = (Follower::default(), Array::new());
            for _ in 0..(LONGEST_ROUTE / map.delta) as usize {
                let body = (moment.pose.global_position, &moment.state);
                match follower.next(&map, target, body, &order.mapped.character.tuning) {
                    Step::Hold(keys) => {
                        inputs.push(&describe_keys(keys, &own_buttons));
                        twin.tick(keys, false, &mut moment);
                    }
                    Step::Arrived | Step::Link { .. } => return Some(inputs),
                    Step::NoWay | Step::OffMap => break,
                }
            }
            None
        });
        unborrowed(self, |scripts| task.run_until(scripts, None)).flatten()
    }

    pub(super) fn questions(&self) -> Option<Questions> {
        let (body, level): (Body, _) = (self.find_character()?.upcast(), level_of(&self.base())?);
        let ask = |node: Gd<Node2D>| {
            let top = self.base().get_owner().filter(|top| top.is_ancestor_of(&node));
            let name = top.as_ref().unwrap_or(&level).get_path_to(&node).to_string();
            (name, targets::of_node(&body, &node))
        };
        let named = |path: &NodePath| self.base().try_get_node_as::<Node2D>(path).map(ask);
        let group = self.base().get_tree().get_nodes_in_group(&self.pickup_group);
        let pickups = group.iter_shared().filter(|node| level.is_ancestor_of(node));
        Some(Questions {
            map: self.map()?,
            without: self.work.without.clone(),
            goal: named(&self.goal),
            goal_needs: self.goal_needs.as_slice().iter().map(GString::to_string).collect(),
            route_to: named(&self.route_to).map(|(_, target)| target),
            pickups: pickups.filter_map(|node| node.try_cast().ok()).map(ask).collect(),
        })
    }

    pub(super) fn list_problems(&mut self) -> Option<Array<VarDictionary>> {
        let (map, body) = self.baked_map()?;
        let (frame, mapped) = (self.frame(), self.order(None)?.mapped);
        let mut faults = Vec::from_iter(self.limit_to_tell(&map));
        if !self.goal.is_empty() && self.base().try_get_node_as::<Node2D>(&self.goal).is_none() {
            faults.push(format!(
                "The goal \"{}\" is no Node2D in the scene. Choose it again.",
                self.goal
            ));
        }
        for name in self.goal_needs.to_vec().iter().map(GString::to_string) {
            if mapped.is_move_name(&name) {
                self.bake_without(&name, None);
            } else {
                let known = mapped.move_names().join(", ");
                faults.push(format!(
                    "goal_needs names \"{name}\", which is no move. These are on: {known}."
                ));
            }
        }
        let questions = self.questions()?;
        let mut task = Task::new(|deadline| findings::gather(questions, deadline));
        let found = unborrowed(self, |scripts| task.run_until(scripts, None))?;
        let here = self.find_character().map_or(Vector2::ZERO, |_| body.get_global_position());
        let placed = found.problems.into_iter().map(|it| (it.message, frame.to_world(it.position)));
        let all = faults.into_iter().map(|message| (message, here)).chain(placed);
        Some(
            all.map(|(message, position)| vdict! { "message" => message, "position" => position })
                .collect(),
        )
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
