//! What a map keeps of its level, so that a follower can try a jump out and a report can draw it.

use std::fmt;
use std::sync::{Arc, OnceLock};

use rust_platformer_core::Vec2;
use serde::{Deserialize, Serialize};

use crate::geometry::Aabb;
use crate::player::Character;
use crate::terrain::{Kind, Piece, Terrain};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setting {
    gravity: Vec2,
    corner_radius: Option<f32>,
    margin: f32,
    steepest_floor: f32,
    /// The outline of each piece, and whether it is exact.
    pub pieces: Vec<(Kind, Vec<Vec2>, bool)>,
    /// All that movers pass through.
    pub sweeps: Vec<(Kind, Aabb)>,
}

impl Setting {
    pub(crate) fn of(character: &Character, terrain: &Terrain) -> Self {
        let Character { gravity, corner_radius, margin, steepest_floor, .. } = *character;
        let piece = |it| (it, terrain.outline_of(it));
        let pieces = terrain
            .obstacles()
            .iter()
            .map(piece)
            .map(|(it, outline)| (it.kind, outline, it.is_box()));
        let sweeps = terrain.sweeps().to_vec();
        Self { gravity, corner_radius, margin, steepest_floor, pieces: pieces.collect(), sweeps }
    }

    /// The caller gives it its tuning and its length of tick.
    pub(crate) fn character(&self, body: Aabb) -> Character {
        let Self { gravity, corner_radius, margin, steepest_floor, .. } = *self;
        let (tuning, delta, has_own_moves, own_buttons) = Default::default();
        Character {
            tuning,
            gravity,
            delta,
            body,
            corner_radius,
            margin,
            steepest_floor,
            kept_floor_speed: Aabb::at(Vec2::ZERO),
            has_own_moves,
            own_buttons,
        }
    }

    /// A zone that a script reads, and the track of a mover, are to be kept out of as a hazard is.
    fn terrain(&self) -> Terrain {
        let mut terrain = Terrain::default();
        let sweeps = self
            .sweeps
            .iter()
            .map(|(_, area)| (Kind::Hazard, area.grown(-2.0).corners().to_vec(), true));
        for (kind, outline, is_as_outlined) in self.pieces.iter().cloned().chain(sweeps) {
            let kind = if kind == Kind::Named { Kind::Hazard } else { kind };
            terrain.add(Piece { kind, outline, is_as_outlined, traits: 0 });
        }
        terrain
    }
}

/// The terrain of a setting, made when it is first wanted.
#[derive(Clone, Default)]
pub(crate) struct FollowedTerrain(Arc<OnceLock<Terrain>>);

impl FollowedTerrain {
    pub fn of(&self, setting: &Setting) -> &Terrain {
        self.0.get_or_init(|| setting.terrain())
    }
}

impl fmt::Debug for FollowedTerrain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("FollowedTerrain")
    }
}
