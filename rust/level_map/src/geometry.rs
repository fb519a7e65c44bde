//! Boxes, and finding those near a place.

use rust_platformer_core::Vec2;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

/// Lines that are this many pixels apart, or less, are one line.
pub const FLUSH: f32 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Aabb {
    pub low: Vec2,
    pub high: Vec2,
}

impl Default for Aabb {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl Aabb {
    pub const EMPTY: Self = Self { low: Vec2::MAX, high: Vec2::MIN };

    pub fn at(point: Vec2) -> Self {
        Self { low: point, high: point }
    }

    pub fn around(points: impl IntoIterator<Item = Vec2>) -> Self {
        points.into_iter().map(Self::at).fold(Self::EMPTY, Self::join)
    }

    pub fn join(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn within(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    pub fn grown(self, by: f32) -> Self {
        Self { low: self.low - by, high: self.high + by }
    }

    pub fn moved(self, by: Vec2) -> Self {
        Self { low: self.low + by, high: self.high + by }
    }

    /// All that it covers while it moves by `motion`.
    pub fn swept(self, motion: Vec2) -> Self {
        self.join(self.moved(motion))
    }

    /// Where the origin of `body` is while that touches this.
    pub fn touched_by(self, body: Self) -> Self {
        Self { low: self.low - body.high, high: self.high - body.low }
    }

    pub fn size(self) -> Vec2 {
        self.high - self.low
    }

    pub fn middle(self) -> Vec2 {
        self.low.midpoint(self.high)
    }

    pub fn corners(self) -> [Vec2; 4] {
        [self.low, self.low.with_x(self.high.x), self.high, self.low.with_y(self.high.y)]
    }

    pub fn nearest_to(self, point: Vec2) -> Vec2 {
        point.max(self.low).min(self.high)
    }

    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.low.cmple(other.high).all() && other.low.cmple(self.high).all()
    }

    pub fn encloses(self, other: Self) -> bool {
        self.join(other) == self
    }

    pub fn contains(self, point: Vec2) -> bool {
        self.overlaps(Self::at(point))
    }
}

pub(crate) fn sides(outline: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> + '_ {
    outline.iter().copied().zip(outline.iter().copied().cycle().skip(1))
}

/// Whether a convex outline is an upright box.
pub(crate) fn is_box(outline: &[Vec2]) -> bool {
    let has = |corner: Vec2| outline.iter().any(|point| point.abs_diff_eq(corner, FLUSH));
    Aabb::around(outline.iter().copied()).corners().into_iter().all(has)
}

/// `outline` is convex.
#[inline]
pub(crate) fn overlaps_outline(outline: &[Vec2], area: Aabb) -> bool {
    let parts_them = |(a, b): (Vec2, Vec2)| {
        let across = (b - a).perp();
        let heights = outline.iter().map(|&point| across.dot(point - a));
        let (low, high) =
            heights.fold((0.0_f32, 0.0_f32), |(low, high), at| (low.min(at), high.max(at)));
        let (middle, half) = (across.dot(area.middle() - a), across.abs().dot(area.size()) / 2.0);
        middle + half < low || middle - half > high
    };
    !sides(outline).any(parts_them)
}

pub(crate) type Cell = (i32, i32);

pub(crate) fn cell_of(point: Vec2, size: Vec2) -> Cell {
    (point / size).floor().as_ivec2().into()
}

/// Numbers filed by the boxes that they stand for.
#[derive(Clone, Debug, Default)]
pub(crate) struct Grid {
    cells: FxHashMap<Cell, Vec<u32>>,
    /// Too large to file, so always near.
    huge: Vec<u32>,
}

impl Grid {
    const CELL: Vec2 = Vec2::splat(64.0);
    const MOST_CELLS: f32 = 2048.0;

    pub fn insert(&mut self, bounds: Aabb, id: u32) {
        if Self::is_huge(bounds) {
            return self.huge.push(id);
        }
        for cell in Self::cells(bounds) {
            let ids = self.cells.entry(cell).or_default();
            ids.extend((ids.last() != Some(&id)).then_some(id));
        }
    }

    /// Whether `test` holds for one that may be in `area`. It can be asked of one several times.
    pub fn any(&self, area: Aabb, mut test: impl FnMut(u32) -> bool) -> bool {
        let mut any_of = |ids: &Vec<u32>| ids.iter().any(|&id| test(id));
        any_of(&self.huge)
            || match Self::is_huge(area) {
                true => self.cells.values().any(any_of),
                false => Self::cells(area).filter_map(|cell| self.cells.get(&cell)).any(any_of),
            }
    }

    pub fn near(&self, area: Aabb) -> Vec<u32> {
        let mut found = Vec::new();
        self.any(area, |id| {
            found.push(id);
            false
        });
        found.sort_unstable();
        found.dedup();
        found
    }

    fn is_huge(bounds: Aabb) -> bool {
        (bounds.size().max(Vec2::ZERO) / Self::CELL + 1.0).element_product() > Self::MOST_CELLS
    }

    fn cells(bounds: Aabb) -> impl Iterator<Item = Cell> {
        let (low, high) = (cell_of(bounds.low, Self::CELL), cell_of(bounds.high, Self::CELL));
        (low.0..=high.0).flat_map(move |x| (low.1..=high.1).map(move |y| (x, y)))
    }
}
