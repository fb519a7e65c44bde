//! Whether walls shut a place off, as a door does, so that no practice is spent on it.

use rust_platformer_core::Vec2;

use super::attempt::Aim;
use super::state::Search;
use crate::geometry::{Aabb, cell_of};
use crate::map::SpanId;
use crate::player::Character;
use crate::terrain::Kind;

/// The body is this many squares thick. Wherever it goes, it covers a whole square, even if it is round.
const SQUARES_IN_BODY: f32 = 4.0;
/// A larger area is not looked at.
const MOST_SQUARES: f32 = 250_000.0;

impl Search<'_> {
    /// It is true only if no flight from `home` can get to `aim`, whatever is pressed.
    pub(super) fn is_walled_off(&self, home: SpanId, aim: Aim) -> bool {
        let (span, range, body) = (self.map.span(home), self.pilot.range, self.map.body);
        let lowest = aim.bounds().low.y.min(span.bounds().low.y) - range.rise_in_air;
        let flown = range.round(span.bounds(), lowest).join(span.searched);
        let area = flown.join(aim.bounds()).moved(body.middle()).grown(body.size().max_element());
        let side = body.size().min_element() / SQUARES_IN_BODY;
        let Character { tuning, has_own_moves, .. } = &self.pilot.character;
        let may_squeeze = *has_own_moves || tuning.crouch.crouch_enabled;
        if may_squeeze || (area.size() / side).element_product() > MOST_SQUARES {
            return false;
        }
        let mut squares = Squares::over(area, side);
        let walls =
            self.pilot.terrain.near(area).filter(|it| it.kind == Kind::Solid && it.is_box());
        walls.for_each(|wall| squares.shut(wall.bounds));
        let wanted = aim.bounds().moved(body.middle()).grown(body.size().max_element() / 2.0);
        let start = span.point_by(span.bounds().middle()) + body.middle();
        !squares.lead(start, wanted, self.may_outdo_range(flown))
    }
}

struct Squares {
    area: Aabb,
    side: f32,
    size: (i32, i32),
    is_open: Vec<bool>,
}

impl Squares {
    fn over(area: Aabb, side: f32) -> Self {
        let size = cell_of(area.size() + side, Vec2::splat(side));
        Self { area, side, size, is_open: vec![true; (size.0 * size.1) as usize] }
    }

    fn at(&self, point: Vec2) -> (i32, i32) {
        cell_of(self.area.nearest_to(point) - self.area.low, Vec2::splat(self.side))
    }

    /// Shuts the square, and says whether it was open.
    fn take(&mut self, (x, y): (i32, i32)) -> bool {
        (0..self.size.0).contains(&x)
            && (0..self.size.1).contains(&y)
            && std::mem::take(&mut self.is_open[(y * self.size.0 + x) as usize])
    }

    fn shut(&mut self, wall: Aabb) {
        let (low, high) = (self.at(wall.low), self.at(wall.high));
        for y in low.1..=high.1 {
            (low.0..=high.0).for_each(|x| _ = self.take((x, y)));
        }
    }

    /// Whether open squares lead from `start` into `wanted`, or with `may_leave`, out of the area.
    fn lead(mut self, start: Vec2, wanted: Aabb, may_leave: bool) -> bool {
        let (low, high) = (self.at(wanted.low), self.at(wanted.high));
        let mut open = vec![self.at(start)];
        while let Some((x, y)) = open.pop() {
            let is_at_rim = [x, y, self.size.0 - 1 - x, self.size.1 - 1 - y].contains(&0);
            if (may_leave && is_at_rim)
                || ((low.0..=high.0).contains(&x) && (low.1..=high.1).contains(&y))
            {
                return true;
            }
            let beside = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)];
            open.extend(beside.into_iter().filter(|&square| self.take(square)));
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wall_shuts_the_way_unless_it_has_a_gap_that_a_body_fits() {
        let area = Aabb { low: Vec2::ZERO, high: Vec2::splat(100.0) };
        let leads = |gap: f32, from: f32| {
            let mut squares = Squares::over(area, 16.0 / SQUARES_IN_BODY);
            squares.shut(Aabb { low: Vec2::new(50.0, -9.0), high: Vec2::new(50.5, from) });
            squares.shut(Aabb { low: Vec2::new(50.0, from + gap), high: Vec2::new(50.5, 200.0) });
            squares.lead(Vec2::splat(10.0), Aabb::at(Vec2::splat(90.0)), false)
        };
        for from in (0..160).map(|half| half as f32 / 2.0) {
            assert!(leads(16.0, from) && !leads(1.0, from), "with a gap from {from}");
        }
    }
}
