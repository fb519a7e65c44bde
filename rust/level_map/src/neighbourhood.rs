//! The terrain round the body, kept from tick to tick since looking it up costs more than a tick.

use rust_platformer_core::Vec2;

use crate::geometry::{Aabb, Cell, cell_of};
use crate::mover::Mover;
use crate::terrain::{Kind, Obstacle, Terrain};

/// The body's origin is in a cell of this size, and may look this many pixels past the body.
const CELL: f32 = 32.0;
const REACH: f32 = 24.0;
/// This many cells are kept each way, so the memory does not grow with the level.
const KEPT: i32 = 32;

pub struct Neighbourhoods<'a> {
    terrain: &'a Terrain,
    body: Aabb,
    kept: Vec<(Option<Cell>, Vec<Obstacle>)>,
    /// Those of one cell, and then the movers' of one tick.
    with_movers: Vec<Obstacle>,
}

#[derive(Clone, Copy)]
pub struct Neighbourhood<'a> {
    terrain: &'a Terrain,
    /// Every obstacle in this is listed.
    pub known: Aabb,
    obstacles: &'a [Obstacle],
    /// Some of them move.
    pub has_movers: bool,
}

impl<'a> Neighbourhoods<'a> {
    pub fn new(terrain: &'a Terrain, body: Aabb) -> Self {
        let kept = vec![(None, Vec::new()); (KEPT * KEPT) as usize];
        Self { terrain, body, kept, with_movers: Vec::new() }
    }

    #[inline]
    pub fn round(&mut self, position: Vec2) -> Neighbourhood<'_> {
        let cell = cell_of(position, Vec2::splat(CELL));
        let corner = Vec2::new(cell.0 as f32, cell.1 as f32) * CELL;
        let known = self.body.moved(corner).swept(Vec2::splat(CELL)).grown(REACH);
        let slot = cell.0.rem_euclid(KEPT) * KEPT + cell.1.rem_euclid(KEPT);
        let (held, obstacles) = &mut self.kept[slot as usize];
        if held.replace(cell) != Some(cell) {
            obstacles.clear();
            obstacles.extend(self.terrain.near(known));
        }
        Neighbourhood::of(self.terrain, known, obstacles)
    }

    /// As `round`, with `movers` as they are on `tick`. None if one of those is not plain.
    pub fn among<'m>(
        &mut self,
        position: Vec2,
        movers: impl Iterator<Item = &'m Mover>,
        tick: u32,
    ) -> Option<Neighbourhood<'_>> {
        let mut all = std::mem::take(&mut self.with_movers);
        let Neighbourhood { known, obstacles, .. } = self.round(position);
        obstacles.clone_into(&mut all);
        self.with_movers = all;
        for mover in movers {
            self.with_movers.extend(mover.obstacles_at(tick)?);
        }
        let obstacles = &self.with_movers;
        Some(Neighbourhood { terrain: self.terrain, known, obstacles, has_movers: true })
    }
}

impl<'a> Neighbourhood<'a> {
    pub fn of(terrain: &'a Terrain, known: Aabb, obstacles: &'a [Obstacle]) -> Self {
        Self { terrain, known, obstacles, has_movers: false }
    }

    pub fn all(self) -> impl Iterator<Item = &'a Obstacle> {
        self.obstacles.iter()
    }

    pub fn is_empty(self) -> bool {
        self.obstacles.is_empty()
    }

    /// They are all there only if `area` is within what is `known`.
    #[inline]
    pub fn within(self, area: Aabb) -> impl Iterator<Item = &'a Obstacle> + Clone {
        self.obstacles.iter().filter(move |obstacle| self.terrain.overlaps(obstacle, area))
    }

    #[inline]
    pub fn has(self, area: Aabb, counts: impl Fn(Kind) -> bool) -> bool {
        let is_there = |it: &Obstacle| counts(it.kind) && self.terrain.overlaps(it, area);
        match self.known.encloses(area) {
            true => self.obstacles.iter().any(is_there),
            false => self.terrain.has(area, &counts),
        }
    }
}
