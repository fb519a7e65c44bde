//! Finishing a move that the engine stopped although the way was open.

use rust_platformer_core::Vec2;

use super::review::{OPEN_WAY, Review, STOPPED_SHARE};
use crate::character::motor::floor::{floor_below, support};
use crate::character::motor::slide::Slide;
use crate::physics::contacts::{Contact, anything};
use crate::physics::nearby::Piece;
use crate::physics::sweep::{Hit, is_upright};

impl Review<'_, '_> {
    /// Goes on from where the engine stopped at nothing: at the mouth of a gap of just the body's size,
    /// at the end of a turned one-way platform, or at a surface whose slope it misread.
    pub fn finish_move(&mut self) {
        let (nearby, Slide { plan, .. }, outcome) = (self.nearby, self.slide, self.outcome);
        let (here, motion) = (nearby.here(), self.slide.motion());
        let is_stopped = (here * motion.signum()).cmplt(motion.abs() * STOPPED_SHARE);
        let is_cut_short =
            (is_stopped | outcome.velocity.cmpne(plan.travel)) & motion.cmpne(Vec2::ZERO);
        if !outcome.collided {
            return;
        }
        if plan.on_floor {
            if is_cut_short.x
                || (motion.x != 0.0 && (outcome.wall_normal.is_some() || outcome.on_ceiling))
            {
                self.walk_on();
            }
            return;
        }
        let is_open = |way: Vec2, is_no_wall: &dyn Fn(&Contact) -> bool| {
            nearby.ahead(here, way, OPEN_WAY).all(|it| is_no_wall(&it))
                && (nearby.sweeper().hit(Vec2::ZERO, way))
                    .is_some_and(|hit| hit.travel.dot(way) < 2.0 * nearby.margin)
        };
        // The engine lifts a falling body onto a one-way platform whose margin it is in.
        let is_lifted = |piece: &Piece| {
            piece.is_passed.get() && self.hits.iter().any(|hit| hit.rid == piece.source.rid)
        };
        let has_landed = outcome.on_floor && motion.y < 0.0;
        if has_landed && nearby.pieces.iter().any(is_lifted) {
            return;
        }
        let is_too_steep = has_landed && support(nearby, here, OPEN_WAY).is_none();
        let goes_across = is_cut_short.x && is_open(Vec2::X * motion.signum(), &|_| false);
        let goes_along =
            (is_cut_short.y || has_landed) && is_open(Vec2::Y * motion.signum(), &|_| is_too_steep);
        let open = Vec2::new(goes_across.into(), goes_along.into());
        if open == Vec2::ZERO {
            return;
        }
        self.outcome.velocity = Vec2::select(open.cmpgt(Vec2::ZERO), plan.travel, outcome.velocity);
        self.outcome.wall_normal.take_if(|_| goes_across);
        self.outcome.on_floor &= !goes_along;
        self.outcome.on_ceiling &= !goes_along;
        let left = (motion - here).clamp(motion.min(Vec2::ZERO), motion.max(Vec2::ZERO));
        let slid =
            nearby.slide(here, Vec2::select(is_cut_short, left, left * open), anything, |it| {
                it.is_floor
            });
        self.go_to(slid.end, &slid.met);
    }

    /// Walks the rest of the way along the floor, unless a wall is really there.
    fn walk_on(&mut self) {
        let (nearby, side) = (self.nearby, self.slide.motion().x.signum());
        let mut at = nearby.here();
        let floor = floor_below(nearby, at, nearby.skin());
        let is_open = |way: &Vec2| nearby.ahead(at, *way, OPEN_WAY).all(|it| it.is_floor);
        // At the very top of a slope the way on is level, and a ceiling may leave no other.
        let ways =
            [floor.map_or(Vec2::Y, |it| it.normal), Vec2::Y].map(|normal| -normal.perp() * side);
        let is_clear = !self.hits.iter().any(|hit| self.is_real_wall(hit));
        let Some(mut way) = ways.into_iter().find(is_open).filter(|_| is_clear) else {
            return;
        };
        let (mut distance, mut wall) = ((self.slide.motion().x.abs() - at.dot(way)).max(0.0), None);
        for _ in 0..3 {
            let ahead = nearby.first_ahead(at, way, distance);
            let free = ahead.map_or(distance, |it| nearby.free_way(&it, way));
            (at, distance, wall) =
                (at + way * free, distance - free, ahead.filter(|it| !it.is_floor));
            let Some(slope) = ahead.filter(|it| it.is_floor) else { break };
            way = -slope.normal.perp() * side;
        }
        self.outcome.velocity.x = self.slide.plan.travel.x;
        self.outcome.wall_normal.take_if(|normal| normal.x * side < 0.0);
        self.go_to(at, wall.as_slice());
    }

    /// Something that moves is believed to be a wall, since it may be elsewhere by now.
    fn is_real_wall(&self, hit: &Hit) -> bool {
        hit.velocity != Vec2::ZERO
            && is_upright(hit.normal)
            && hit.normal.x * self.slide.motion().x < 0.0
    }
}
