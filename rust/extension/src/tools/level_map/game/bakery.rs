//! Bakes the stages of a game, and keeps their maps for the next check.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use godot::prelude::*;
use rust_platformer_core::Vec2;
use rust_platformer_level_map::game::{Baker, Stage, Start};
use rust_platformer_level_map::{Map, fingerprint};

use super::super::bake::Order;
use super::super::source::{Given, Source};
use super::super::task::Deadline;
use super::atlas::Atlas;
use crate::support::frame::Frame;
use crate::support::scripts::Scripts;
use crate::world::gates::{Gate, Names};
use crate::world::plain::object::PlainObject;

/// A way round a key keeps this many pixels from it.
const BERTH: f32 = 1.5;

/// By the fingerprint of all that each was baked from.
pub type Shelf = Rc<RefCell<HashMap<u64, Arc<Map>>>>;

pub struct Bakery<'a> {
    pub atlas: &'a Atlas,
    /// What every stage's order starts from.
    pub order: Order,
    pub frame: Frame,
    pub deadline: Deadline,
    /// What a script may move stays where it is.
    pub keeps_obstacles: bool,
    pub shelf: Shelf,
    /// The maps that this check has used.
    pub used: HashMap<u64, Arc<Map>>,
    /// The last map of each room with each set of moves, from which the next keeps what it can.
    pub latest: HashMap<(usize, Vec<bool>), Arc<Map>>,
}

impl Baker for Bakery<'_> {
    async fn bake(
        &mut self,
        stage: &Stage,
        origins: &[Vec2],
        start: Start<'_>,
    ) -> Option<Arc<Map>> {
        let (scripts, order) = (Scripts::vouched_for(), self.order_for(stage, origins, start));
        let source = Source::read(scripts, order.settings, &order.without, order.given.as_deref())?;
        let key = fingerprint(&(source.hash, order.asked()));
        let kept = self.shelf.borrow().get(&key).cloned();
        let map = match kept.filter(|map| source.has_variables_of(scripts, map)) {
            Some(map) => map,
            None => {
                let map =
                    order.start(scripts, self.deadline.clone())?.bake(Rc::default()).await?.map;
                self.shelf.borrow_mut().insert(key, map.clone());
                let scene = &self.atlas.rooms[stage.room].scene;
                self.order.settings.host.get()?.emit_signal("room_baked", vslice![scene.as_str()]);
                map
            }
        };
        self.used.insert(key, map.clone());
        self.latest.insert((stage.room, stage.moves.clone()), map.clone());
        Some(map)
    }

    async fn yield_if_over_budget(&self) {
        self.deadline.yield_if_over_budget().await;
    }
}

impl Bakery<'_> {
    fn order_for(&self, stage: &Stage, origins: &[Vec2], start: Start) -> Order {
        let explains = matches!(start, Start::Explained);
        let (atlas, game) = (self.atlas, &self.atlas.game);
        let (room, plan) = (&atlas.rooms[stage.room], &game.rooms[stage.room]);
        let is_met = |names: &Names| {
            let needs = atlas.numbered(names);
            plan.conditions.iter().position(|it| *it == needs).is_none_or(|index| stage.met[index])
        };
        let is_gone = |id| {
            atlas
                .bridges
                .iter()
                .position(|it| it.1 == id)
                .is_some_and(|bit| stage.gone >> bit & 1 != 0)
        };
        let is_there = |gate: &Gate| {
            (gate.opens_with.is_empty() || !is_met(&gate.opens_with))
                && is_met(&gate.appears_with)
                && !gate.one_use.is_some_and(is_gone)
        };
        let moves = |is_held: bool| {
            atlas
                .moves
                .iter()
                .zip(&stage.moves)
                .filter(move |it| *it.1 == is_held)
                .map(|it| it.0.clone())
        };
        let mut order = self.order.clone();
        order.without.extend(moves(false));
        // Bounds are drawn in the map's own room.
        order.settings.bounds =
            if stage.room == 0 { order.settings.bounds } else { Rect2::default() };
        let keys = game.keys.iter().enumerate().filter(|(_, key)| key.room == stage.room);
        let (shunned, keys): (Vec<_>, _) = keys.partition(|(bit, _)| stage.shunned >> bit & 1 != 0);
        let mut level = room.level.with_only(is_there);
        level.areas.extend(shunned.into_iter().map(|(_, key)| {
            let corners = key.target.area.grown(BERTH).corners();
            PlainObject::hazard(&corners.map(|corner| self.frame.to_world(corner)))
        }));
        let given = Given {
            level: if self.keeps_obstacles { level.with_obstacles() } else { level },
            links: room.links.iter().filter(|it| is_met(&it.1)).map(|it| it.0.clone()).collect(),
            moves: moves(true).collect(),
        };
        Order {
            given: Some(Rc::new(given)),
            origins: origins.to_vec(),
            in_flight: if let Start::InFlight(moment) = start {
                Some(moment.clone())
            } else {
                None
            },
            goal: game.goal.as_ref().filter(|goal| goal.room == stage.room).map(|goal| goal.target),
            pickups: plan.pickups.clone(),
            keys: keys.into_iter().map(|(_, key)| key.target).collect(),
            exits: plan.exits.iter().map(|exit| exit.target).collect(),
            is_stage: !explains,
            // A stage's map leaves out flights that a miss is measured by.
            previous: self
                .latest
                .get(&(stage.room, stage.moves.clone()))
                .filter(|_| !explains)
                .cloned(),
            ..order
        }
    }
}
