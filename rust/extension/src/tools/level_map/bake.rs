//! One bake, from the survey to the map.

use std::rc::Rc;
use std::sync::Arc;

use godot::prelude::*;
use rust_platformer_core::Vec2;
use rust_platformer_level_map::{Aabb, Footing, Job, Map, Progress, bake};

use super::mapped_character::MappedCharacter;
use super::survey::{Survey, survey};
use super::task::Deadline;
use super::twin::Twin;
use crate::support::watched::Watched;

const MOST_NAMED: usize = 3;

pub struct Order {
    pub host: Watched<Node2D>,
    pub mapped: MappedCharacter,
    pub origins: Vec<Vec2>,
    pub cell: f32,
    pub bounds: Option<Aabb>,
    pub recipe: u64,
    pub previous: Option<Arc<Map>>,
}

pub struct Baked {
    pub map: Arc<Map>,
    /// Tops with room to stand on, to which no span belongs.
    pub unreached: Vec<[Vec2; 2]>,
    pub left_out: String,
}

impl Order {
    pub async fn survey(&self, deadline: &Deadline) -> Survey {
        survey(self.host, &self.mapped, deadline).await
    }

    /// None if the character or the map's node has gone.
    pub async fn bake(self, progress: Rc<Progress>, deadline: Deadline) -> Option<Baked> {
        let Survey { terrain, links, left_out } = self.survey(&deadline).await;
        let mut twin = Twin::new(&mut self.host.get()?, &self.mapped, &left_out, deadline.clone())?;
        let job = Job {
            character: self.mapped.character,
            terrain: &terrain,
            links: &links,
            origins: &self.origins,
            cell: self.cell,
            bounds: self.bounds,
            recipe: self.recipe,
            previous: self.previous.as_deref(),
        };
        let map = bake(&mut twin, job, &progress).await;

        let (feet, size) = (map.feet(), map.body.size());
        let reach = Vec2::new(size.x / 2.0 + 1.0, size.x.max(size.y / 2.0));
        let is_reached = |&[a, b]: &[Vec2; 2]| {
            map.locate(a.midpoint(b) - feet, reach, Some(Footing::Floor)).is_some()
        };
        let mut unreached = Vec::new();
        for piece in 0..terrain.len() {
            deadline.yield_if_over_budget().await;
            let ground = terrain.ground_of(piece, map.cell, size.y);
            unreached.extend(ground.into_iter().filter(|part| !is_reached(part)));
        }
        let mut names: Vec<_> =
            left_out.iter().filter_map(|node| Some(node.get()?.get_name().to_string())).collect();
        if names.len() > MOST_NAMED {
            let more = format!("and {} more", names.len() - MOST_NAMED);
            names.splice(MOST_NAMED.., [more]);
        }
        Some(Baked { map: Arc::new(map), unreached, left_out: names.join(", ") })
    }
}
