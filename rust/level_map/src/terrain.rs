//! Where in the level there is anything at all. It proves nothing: it says where the engine need
//! not be asked, and what has changed since a bake.

use rust_platformer_core::Vec2;

use crate::fingerprint::fingerprint;
use crate::geometry::{self, Aabb, FLUSH, Grid, overlaps_outline};
pub use crate::kind::Kind;
use crate::mover::Mover;
pub(crate) use crate::obstacle::Obstacle;

#[derive(Clone, Debug)]
pub struct Piece {
    pub kind: Kind,
    /// It is convex, or a segment.
    pub outline: Vec<Vec2>,
    /// False for the box round a round shape, and for a one-way piece that does not face up.
    pub is_as_outlined: bool,
    /// A hash of what else decides how it acts.
    pub traits: u64,
}

#[derive(Default)]
pub struct Terrain {
    obstacles: Vec<Obstacle>,
    outlines: Vec<Vec<Vec2>>,
    grid: Grid,
    /// For each kind, the last box, which the next may lengthen.
    open_rows: [Option<u32>; Kind::Named as usize + 1],
    /// Round the pieces that have an end.
    extent: Aabb,
    /// The hash of each piece, with its box.
    prints: Vec<(u64, Aabb)>,
    fingerprint: u64,
    movers: Vec<Mover>,
    /// All that those pass through.
    sweeps: Vec<(Kind, Aabb)>,
    sweep_grid: Grid,
}

impl Terrain {
    /// A piece at least this large, in pixels, counts as endless.
    pub const ENDLESS: f32 = 1e7;

    /// Tiles that come row by row, from the left, are joined, which makes a bake faster.
    pub fn add(&mut self, piece: Piece) {
        let Piece { kind, outline, is_as_outlined, traits } = piece;
        if outline.is_empty() || !outline.iter().all(|point| point.is_finite()) {
            return;
        }
        let bounds = Aabb::around(outline.iter().copied());
        // Rounded, since a parent's transform does not round alike on every platform.
        let corners: Vec<_> = outline.iter().map(|&at| (at * 64.0).round() + 0.0).collect();
        let print = fingerprint(&(kind as u8, is_as_outlined, traits, corners));
        self.prints.push((print, bounds));
        self.fingerprint = self.fingerprint.wrapping_add(print);
        if bounds.size().max_element() < Self::ENDLESS {
            self.extent = self.extent.join(bounds);
        }
        let is_box = is_as_outlined && geometry::is_box(&outline);
        let goes_on = |&id: &u32| {
            let row = self.obstacles[id as usize].bounds;
            is_box
                && row.high.abs_diff_eq(bounds.high.with_x(bounds.low.x), FLUSH)
                && (row.low.y - bounds.low.y).abs() < FLUSH
        };
        if let Some(id) = self.open_rows[kind as usize].filter(goes_on) {
            self.obstacles[id as usize].bounds.high.x = bounds.high.x;
            return self.grid.insert(bounds, id);
        }
        let id = self.obstacles.len() as u32;
        let number = (!is_box).then_some(self.outlines.len() as u32);
        self.obstacles.push(Obstacle { bounds, kind, step: Vec2::ZERO, outline: number });
        self.grid.insert(bounds, id);
        match is_box {
            true => self.open_rows[kind as usize] = Some(id),
            false => self.outlines.push(outline),
        }
    }

    pub fn add_mover(&mut self, mover: Mover) {
        for (kind, area) in mover.sweeps() {
            let corners = [area.low, area.high].map(|at| (at * 8.0).round() + 0.0);
            let print = fingerprint(&(kind as u8, corners));
            self.prints.push((print, area));
            self.fingerprint = self.fingerprint.wrapping_add(print);
            self.sweep_grid.insert(area, self.sweeps.len() as u32);
            self.sweeps.push((kind, area));
        }
        self.extent = self.extent.join(mover.bounds);
        self.movers.push(mover);
    }

    pub fn movers(&self) -> &[Mover] {
        &self.movers
    }

    /// Whether a mover could meet `body` at some time. A one-way platform meets only feet that fall.
    #[inline]
    pub(crate) fn is_swept(&self, body: Aabb, is_falling: bool) -> bool {
        /// A lift may come this close, in pixels, as one that docks flush with the ground does.
        const FLUSH_FIT: f32 = 0.5;
        let meets = |id: u32| match self.sweeps[id as usize] {
            (Kind::Hazard, area) => area.overlaps(body),
            (Kind::Solid, area) => area.grown(-FLUSH_FIT).overlaps(body),
            (_, area) => {
                let feet =
                    Aabb { high: body.high.with_y(body.low.y + body.size().y / 2.0), ..body };
                is_falling && area.grown(-FLUSH_FIT).overlaps(feet)
            }
        };
        !self.sweeps.is_empty() && self.sweep_grid.any(body, meets)
    }

    pub(crate) fn sweeps(&self) -> &[(Kind, Aabb)] {
        &self.sweeps
    }

    /// Whether all its ground is boxes with no special surface, and nothing throws or blows the body.
    pub(crate) fn is_plain(&self) -> bool {
        self.obstacles.iter().all(|it| match it.kind {
            Kind::Solid | Kind::OneWay => it.is_box(),
            kind => !matches!(kind, Kind::Surface | Kind::Force),
        })
    }

    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    pub(crate) fn extent(&self) -> Aabb {
        self.extent
    }

    pub(crate) fn prints(&self) -> &[(u64, Aabb)] {
        &self.prints
    }

    pub(crate) fn obstacles(&self) -> &[Obstacle] {
        &self.obstacles
    }

    pub(crate) fn near(&self, area: Aabb) -> impl Iterator<Item = Obstacle> + '_ {
        let found = self.grid.near(area).into_iter().map(|id| self.obstacles[id as usize]);
        found.filter(move |obstacle| obstacle.bounds.overlaps(area))
    }

    pub(crate) fn has(&self, area: Aabb, counts: impl Fn(Kind) -> bool) -> bool {
        self.grid.any(area, |id| {
            let obstacle = &self.obstacles[id as usize];
            counts(obstacle.kind) && self.overlaps(obstacle, area)
        })
    }

    #[inline]
    pub(crate) fn overlaps(&self, obstacle: &Obstacle, area: Aabb) -> bool {
        obstacle.bounds.overlaps(area)
            && obstacle.outline.is_none_or(|id| overlaps_outline(&self.outlines[id as usize], area))
    }

    pub(crate) fn outline_of(&self, obstacle: &Obstacle) -> Vec<Vec2> {
        match obstacle.outline {
            Some(id) => self.outlines[id as usize].clone(),
            None => obstacle.bounds.corners().to_vec(),
        }
    }
}
