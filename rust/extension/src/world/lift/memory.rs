//! What a lift keeps from tick to tick.

use std::rc::Rc;

use godot::classes::AnimatableBody2D;
use godot::prelude::*;

use crate::support::watched::Watched;
use crate::world::index::LevelIndex;
use crate::world::steady_order::SteadyOrder;

/// Before the characters, whose priority is 0, so that they meet it where it is on this tick.
const PRIORITY: i32 = -100;

#[derive(Default)]
pub struct Drive {
    /// Where the lift was placed, and where it was last put. It is None until the lift is ready.
    pub places: Option<[Transform2D; 2]>,
    /// The place for the next tick of the engine, with its time.
    pub ahead: Option<(f64, Transform2D)>,
    /// That of the last `step()`.
    pub tick_length: Option<f64>,
    pub has_hook: bool,
    /// Which settings are not empty. They are kept here, since each tick would have to ask the engine.
    pub has_path: bool,
    pub has_player: bool,
    pub has_animation: bool,
    /// The seconds since the body was placed with a speed that lasts.
    pub coasting: Option<f64>,
    /// The server refused to place it.
    pub is_unplaced: bool,
    pub has_ticked: bool,
    pub was_moving: bool,
    /// The bodies, areas and tile layers below it, and how many the world had been given by then.
    pub cargo: (Vec<Watched<Node2D>>, Option<u64>),
    pub index: Option<Rc<LevelIndex>>,
    pub order: Option<Rc<SteadyOrder>>,
}

impl Drive {
    pub fn for_new(mut body: Gd<AnimatableBody2D>) -> Self {
        body.set_sync_to_physics(false);
        body.set_physics_process_priority(PRIORITY);
        body.set_physics_process(true);
        Self::default()
    }

    pub fn is_ready(&self) -> bool {
        self.places.is_some()
    }
}
