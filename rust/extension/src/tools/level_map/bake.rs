//! One bake, or one search for the goal, from the plain data to the answer.

use std::rc::Rc;
use std::sync::Arc;

use rust_platformer_core::{Snapshot, Vec2};
use rust_platformer_level_map::{
    Job, Limit, Map, Progress, Target, Terrain, bake, can_reach, fingerprint,
};

use super::fidelity::{Unplayable, variables_of};
use super::source::{Given, Settings, Source};
use super::stage::Stage;
use super::task::Deadline;
use crate::physics::private_world::SpareWorlds;
use crate::support::scripts::Scripts;
use crate::world::plain::mover::PlainMover;

/// What is asked for.
#[derive(Clone)]
pub struct Order {
    pub settings: Settings,
    /// Moves to switch off.
    pub without: Vec<String>,
    pub given: Option<Rc<Given>>,
    pub origins: Vec<Vec2>,
    /// Where to start if there is no ground under the first origin.
    pub last_start: Option<Vec2>,
    pub goal: Option<Target>,
    pub pickups: Vec<Target>,
    /// These are as in [`Job`].
    pub in_flight: Option<Snapshot>,
    pub keys: Vec<Target>,
    pub exits: Vec<Target>,
    pub is_stage: bool,
    pub previous: Option<Arc<Map>>,
    pub spares: SpareWorlds,
}

/// An order, with the level as it was when that was given.
pub struct Started {
    order: Order,
    stage: Stage,
    /// The fingerprint of the source with every move on.
    pub hash: u64,
    variables: Vec<(String, u64)>,
    unplayed: Vec<Unplayable>,
}

pub struct Baked {
    pub map: Arc<Map>,
    /// Tops with room to stand on, to which no span belongs.
    pub unreached: Vec<[Vec2; 2]>,
    pub origins: Vec<Vec2>,
}

impl Order {
    /// The fingerprint of what it asks of a level.
    pub fn asked(&self) -> u64 {
        fingerprint(&(
            &self.origins,
            self.in_flight.as_ref().map(Snapshot::encode),
            self.goal,
            &self.pickups,
            &self.keys,
            &self.exits,
            self.is_stage,
        ))
    }

    fn read(&self, scripts: Scripts, without: &[String]) -> Option<Source> {
        Source::read(scripts, self.settings, without, self.given.as_deref())
    }

    /// None if the character or the map's node has gone.
    pub fn start(self, scripts: Scripts, deadline: Deadline) -> Option<Started> {
        let source = self.read(scripts, &self.without)?;
        // What a map found of the moves holds for as long as they are the same.
        let is_alike = |map: &&Map| {
            map.settings
                == settings_hash(
                    source.settings_hash,
                    &map.remarks.variables,
                    &map.remarks.unplayed,
                )
                && source.has_variables_of(scripts, map)
        };
        let previous = self.previous.as_deref().filter(is_alike);
        let unplayed =
            previous.map_or(&source.mapped.unplayed, |map| &map.remarks.unplayed).clone();
        let order = Self { previous: previous.and(self.previous.clone()), ..self };
        order.start_from(scripts, source, unplayed, deadline)
    }

    fn start_from(
        self,
        scripts: Scripts,
        whole: Source,
        unplayed: Vec<Unplayable>,
        deadline: Deadline,
    ) -> Option<Started> {
        let variables = variables_of(scripts, &whole.mapped, true).into_iter().collect();
        let (hash, settings_hash) = (whole.hash, whole.settings_hash);
        let off: Vec<_> =
            unplayed.iter().map(|it| it.0.clone()).chain(self.without.clone()).collect();
        let source = match unplayed == whole.mapped.unplayed {
            true => whole,
            false => Source { settings_hash, ..self.read(scripts, &off)? },
        };
        let stage =
            Stage::open(scripts, self.settings.host.get()?, (source, &self.spares), deadline)?;
        Some(Started { order: self, stage, hash, variables, unplayed })
    }
}

impl Started {
    /// Whether the order's previous map is of the same character, with the same variables.
    pub fn has_previous(&self) -> bool {
        self.order.previous.is_some()
    }

    pub fn movers(&self) -> &[PlainMover] {
        &self.stage.source.level.movers
    }

    pub fn into_stage(self) -> Stage {
        self.stage
    }

    /// None if the map's node has gone, or if the character has and a move had to be left out.
    pub async fn bake(mut self, progress: Rc<Progress>) -> Option<Baked> {
        loop {
            let Some(terrain) = self.stage.build().await else {
                let map = Arc::new(Map::refused());
                return Some(Baked { map, unreached: Vec::new(), origins: Vec::new() });
            };
            let mut baked = self.bake_once(&terrain, &progress).await;
            // A player who is over a pit just now has not moved the level's start.
            if let Some(start) = self.order.last_start.filter(|_| baked.map.start.is_none()) {
                self.order.origins.splice(..1, [start]);
                baked = self.bake_once(&terrain, &progress).await;
            }
            let fidelity = self.stage.twin.fidelity.clone();
            if let Some(fault) = fidelity.fault.take() {
                self = self.again_without(fault)?;
                continue;
            }
            let remarks = &mut baked.map.remarks;
            remarks.variables = match &self.order.previous {
                Some(previous) => previous.remarks.variables.clone(),
                None => fidelity.depended_on(self.variables),
            };
            (remarks.source, remarks.unplayed) = (Some(self.hash), self.unplayed);
            baked.map.settings = settings_hash(
                self.stage.source.settings_hash,
                &remarks.variables,
                &remarks.unplayed,
            );
            let (map, origins) = (Arc::new(baked.map), self.order.origins);
            return Some(Baked { map, unreached: baked.unreached, origins });
        }
    }

    /// With the answer come the moves that could not be played.
    pub async fn can_reach_goal(mut self) -> Option<(Result<bool, Limit>, Vec<Unplayable>)> {
        loop {
            let Some(terrain) = self.stage.build().await else {
                return Some((Err(Limit::Work), self.unplayed));
            };
            let order = &self.order;
            let answer = self
                .stage
                .play(async |twin, source| can_reach(twin, job(order, source, &terrain)).await)
                .await;
            match self.stage.twin.fidelity.fault.take() {
                Some(fault) => self = self.again_without(fault)?,
                None => return Some((answer, self.unplayed)),
            }
        }
    }

    async fn bake_once(
        &mut self,
        terrain: &Terrain,
        progress: &Progress,
    ) -> rust_platformer_level_map::Baked {
        let order = &self.order;
        self.stage
            .play(async |twin, source| bake(twin, job(order, source, terrain), progress).await)
            .await
    }

    fn again_without(self, fault: Unplayable) -> Option<Self> {
        let Self { mut order, stage, mut unplayed, .. } = self;
        let (scripts, deadline) = (Scripts::vouched_for(), stage.deadline.clone());
        drop(stage);
        unplayed.push(fault);
        order.previous = None;
        let whole = order.read(scripts, &order.without)?;
        order.start_from(scripts, whole, unplayed, deadline)
    }
}

fn job<'a>(order: &'a Order, source: &'a Source, terrain: &'a Terrain) -> Job<'a> {
    Job {
        character: source.mapped.character,
        terrain,
        links: &source.links,
        origins: &order.origins,
        in_flight: order.in_flight.as_ref(),
        goal: order.goal,
        pickups: &order.pickups,
        keys: &order.keys,
        exits: &order.exits,
        is_stage: order.is_stage,
        cell: source.cell,
        bounds: source.bounds,
        min_slack: source.min_slack,
        previous: order.previous.as_deref(),
    }
}

/// A map can be a start for the next only while this is the same.
fn settings_hash(of_source: u64, variables: &[(String, u64)], unplayed: &[Unplayable]) -> u64 {
    fingerprint(&(of_source, variables, unplayed))
}
