//! What the map's node has in hand.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use godot::prelude::*;
use rust_platformer_core::Vec2;
use rust_platformer_level_map::{Map, Progress};

use super::bake::Baked;
use super::clocks::Clocks;
use super::findings::{Findings, Without};
use super::game::Checks;
use super::task::Task;
use crate::physics::private_world::SpareWorlds;
use crate::support::watched::Watched;

#[derive(Default)]
pub struct Work {
    pub map: Option<Arc<Map>>,
    /// The fingerprint of a source that `map` is known to be of. Until there is one, it may be the map
    /// of another level.
    pub confirmed: Option<u64>,
    /// The fingerprint of a source that was too large to bake.
    pub refused: Option<u64>,
    pub unreached: Vec<[Vec2; 2]>,
    /// As of the last time that the level was read.
    pub left_out: Vec<Watched<Node>>,
    pub clocks: Clocks,
    /// The overlay shows a stage of a whole game.
    pub is_game: bool,
    /// `data` was set on another thread, and is read once the node is in the tree.
    pub has_unread_data: bool,
    /// The frame in which a navigator last compared its character with the map's.
    pub last_compared: Option<(u64, u64)>,
    pub checks: Checks,
    pub without: Without,
    /// Those of an earlier map, for a bake to start from.
    pub outdated: BTreeMap<String, Arc<Map>>,
    pub findings: Option<Findings>,
    /// Where the character stood for the bake, and then other places that were asked about.
    pub origins: Vec<Vec2>,
    /// A bake that was asked for while the level was still being set up.
    pub waiting: Option<Request>,
    pub bake: Option<Baking>,
    /// The fingerprint of all that the last bake was asked, so that the same is not done twice.
    pub last_order: Option<u64>,
    pub progress: Rc<Progress>,
    pub lesser_bake: Option<(String, Task<Option<Baked>>)>,
    pub gathering: Option<Task<Findings>>,
    pub has_new_questions: bool,
    pub last_asked: u64,
    pub last_look: Look,
    pub spares: SpareWorlds,
    /// The resource that a bake of this node has filled, which no other scene can hold yet.
    pub own_data: Option<InstanceId>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Request {
    /// The game asks, so it knows that the old map answers meanwhile. The map starts where the
    /// character is.
    ByGame,
    /// The node has noticed a change. The map starts where it did.
    Renewal,
    /// As a renewal, with one more place to map from.
    AlsoFrom(Vec2),
}

pub struct Baking {
    /// It is None when the map in hand is what the bake would give.
    pub task: Option<Task<Option<Baked>>>,
    pub request: Request,
    pub source: u64,
    pub order: u64,
}

/// When the level was last read.
#[derive(Clone, Copy, Default)]
pub struct Look {
    /// The numbers of the drawn frame and the physics frame.
    pub frames: Option<(u64, u64)>,
    /// How many shapes and tiles it had.
    pub size: usize,
    pub was_fresh: bool,
}

impl Work {
    pub fn adopt(&mut self, map: Arc<Map>) {
        if self.map.as_ref().is_some_and(|own| Arc::ptr_eq(own, &map)) {
            return;
        }
        self.outdated.append(&mut self.without);
        (self.confirmed, self.last_order, self.last_look) = (None, None, Look::default());
        (self.map, self.has_new_questions) = (Some(map), true);
        self.origins.clear();
    }

    /// Takes note that the map is of the source with this fingerprint.
    pub fn confirm(&mut self, source: u64) {
        self.confirmed = Some(source);
        if self.origins.is_empty() {
            self.origins
                .extend(self.map.as_ref().and_then(|map| map.start).map(|(_, point)| point));
        }
    }
}
