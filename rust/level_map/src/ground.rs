//! The tops of the terrain that have room to stand on, whether or not they can be reached.

use rust_platformer_core::Vec2;

use crate::geometry::{Aabb, Grid, sides};
use crate::map::{Footing, Map, SpanId};
use crate::terrain::{Kind, Obstacle, Terrain};

/// Its left end and its right.
pub type Stretch = [Vec2; 2];

#[derive(Default)]
pub struct Ground {
    /// Each is at most a cell long.
    parts: Vec<Stretch>,
    grid: Grid,
}

/// What decides which tops count.
#[derive(Clone, Copy)]
pub struct Standing {
    pub cell: f32,
    pub height: f32,
    /// The most that a floor rises for each pixel across.
    pub steepest: f32,
    /// Tops outside this are left out.
    pub bounds: Aabb,
}

impl Ground {
    pub fn parts(&self) -> &[Stretch] {
        &self.parts
    }

    pub fn add(&mut self, terrain: &Terrain, obstacle: &Obstacle, standing: Standing) {
        if !obstacle.kind.is_ground() {
            return;
        }
        let Standing { cell, height, steepest, bounds } = standing;
        let outline = terrain.outline_of(obstacle);
        let is_top = |&(a, b): &(Vec2, Vec2)| {
            let is_level = a.x != b.x && (b.y - a.y).abs() <= (b.x - a.x).abs() * steepest;
            is_level && outline.iter().all(|&at| (b - a).perp_dot(at - a) * (b.x - a.x) <= 1e-3)
        };
        let mut tops: Vec<_> = sides(&outline).filter(is_top).collect();
        tops.dedup_by(|later, earlier| *later == (earlier.1, earlier.0));
        for (a, b) in tops {
            let at = |x: f32| Vec2::new(x, a.y + (x - a.x) * (b.y - a.y) / (b.x - a.x));
            let (left, right) = (a.x.min(b.x).max(bounds.low.x), a.x.max(b.x).min(bounds.high.x));
            // A part is short enough that a notch of one tile has one of its own.
            let count = ((right - left) / (cell / 2.0)).ceil();
            let end = |index: usize| at(left + (right - left) * index as f32 / count);
            for part in (0..count as usize).map(|index| [end(index), end(index + 1)]) {
                let middle = part[0].midpoint(part[1]);
                let room = Aabb { low: middle + Vec2::Y, high: middle + Vec2::Y * height * 0.95 };
                let is_filled = |kind| matches!(kind, Kind::Solid | Kind::Hazard);
                if bounds.contains(middle) && !terrain.has(room, is_filled) {
                    self.grid.insert(Aabb::around(part), self.parts.len() as u32);
                    self.parts.push(part);
                }
            }
        }
    }

    /// The straight stretches in `area` that are made of the parts which `counts`.
    pub fn stretches(&self, area: Aabb, mut counts: impl FnMut(Stretch) -> bool) -> Vec<Stretch> {
        let near = self.grid.near(area).into_iter().map(|id| self.parts[id as usize]);
        let mut parts: Vec<_> =
            near.filter(|&part| Aabb::around(part).overlaps(area) && counts(part)).collect();
        parts.sort_by(|a, b| a[0].x.total_cmp(&b[0].x).then(a[0].y.total_cmp(&b[0].y)));
        let mut stretches: Vec<Stretch> = Vec::new();
        for [start, end] in parts {
            let goes_on = |[a, b]: &&mut Stretch| {
                b.distance(start) < 0.5 && (*b - *a).normalize().perp_dot(end - *a).abs() < 0.5
            };
            match stretches.iter_mut().rev().find(goes_on) {
                Some(stretch) => stretch[1] = end,
                None => stretches.push([start, end]),
            }
        }
        stretches
    }
}

impl Map {
    /// The span along which the body stands on this part of the ground.
    pub(crate) fn span_on(&self, [a, b]: Stretch) -> Option<SpanId> {
        let width = self.body.size().x;
        let rise = width / 2.0 * ((b.y - a.y) / (b.x - a.x)).abs();
        // A round foot sinks at an edge, and a square one stands on the next step.
        let reach = Vec2::new(width / 2.0 + 1.0, (rise + width / 2.0).min(self.body.size().y));
        let place = a.midpoint(b) - self.feet() + Vec2::Y * rise / 2.0;
        self.locate(place, reach, Some(Footing::Floor)).map(|(span, _)| span)
    }
}
