//! What the map's node has in hand.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use rust_platformer_core::Vec2;
use rust_platformer_level_map::{Map, Progress};

use super::bake::Baked;
use super::findings::{Findings, Without};
use super::task::Task;

#[derive(Default)]
pub struct Work {
    pub map: Option<Arc<Map>>,
    pub unreached: Vec<[Vec2; 2]>,
    /// Some of their names, for the overlay.
    pub left_out: String,
    pub without: Without,
    /// Those of an earlier map, for a bake to start from.
    pub outdated: BTreeMap<String, Arc<Map>>,
    pub findings: Option<Findings>,
    /// Where the character stood for the bake, and then other places that were asked about.
    pub origins: Vec<Vec2>,
    pub bake: Option<Task<Option<Baked>>>,
    pub progress: Rc<Progress>,
    pub lesser_bake: Option<(String, Task<Option<Baked>>)>,
    pub gathering: Option<Task<Findings>>,
    pub has_new_questions: bool,
    pub look: Option<Task<u64>>,
    pub last_seen: Option<u64>,
    pub last_asked: u64,
    pub since_look: f64,
}

impl Work {
    pub fn adopt(&mut self, map: Arc<Map>) {
        self.outdated.append(&mut self.without);
        if self.origins.is_empty() {
            self.origins.extend(map.start.map(|(_, point)| point));
        }
        (self.map, self.has_new_questions) = (Some(map), true);
    }
}
