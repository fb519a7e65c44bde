//! Tells navigators how far through its loop each mover of a level is.

use godot::prelude::*;
use rust_platformer_level_map::Map;

use crate::support::frames::frames;
use crate::support::watched::Watched;
use crate::world::plain::mover::{PlainMover, Timing};

#[derive(Default)]
pub struct Clocks {
    /// Each has its name, and its phase when that was last read.
    movers: Vec<(String, Timing, f32)>,
    read_in: Option<(u64, u64)>,
}

impl Clocks {
    pub fn of(movers: &[PlainMover]) -> Self {
        let movers = movers.iter().map(|it| (it.name.clone(), it.timing.clone(), f32::NAN));
        Self { movers: movers.collect(), read_in: None }
    }

    pub fn has(&self, node: &Gd<Node2D>) -> bool {
        self.movers.iter().any(|(_, timing, _)| timing.node == Watched::new(node))
    }

    /// They are in the order of the tree, as the map's are. A phase is NaN where the two differ.
    pub fn phases_for(&mut self, map: &Map) -> Vec<f32> {
        if map.remarks.movers.is_empty() {
            return Vec::new();
        }
        let is_new_frame = self.read_in.replace(frames()) != Some(frames());
        for (_, timing, phase) in &mut self.movers {
            if is_new_frame || !timing.is_by_frames() {
                *phase = timing.phase().unwrap_or(f32::NAN);
            }
        }
        let is_same_list = self.movers.len() == map.remarks.movers.len();
        let phase_of = |(index, (name, period)): (usize, &(String, u32))| {
            let by_name = || self.movers.iter().find(|it| it.0 == *name);
            let mover = if is_same_list { self.movers.get(index) } else { by_name() };
            mover.filter(|it| it.1.period == *period).map_or(f32::NAN, |it| it.2)
        };
        map.remarks.movers.iter().enumerate().map(phase_of).collect()
    }
}
