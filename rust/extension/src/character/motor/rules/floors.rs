//! Whether the body is on the floor, and keeping one that walks on it.

use rust_platformer_core::Vec2;

use super::review::{OPEN_WAY, Review, STOPPED_SHARE};
use crate::character::motor::floor::{floor_below, support};
use crate::character::motor::slide::Slide;
use crate::physics::contacts::{Contact, anything};
use crate::physics::footing;
use crate::physics::nearby::Piece;
use crate::physics::sweep::is_sloped;

/// A move that ends a climb stops at most this far over its floor, in pixels.
const SETTLE_REACH: f32 = 2.0;

impl<'a> Review<'a, '_> {
    /// Decides whether the body is on the floor, and brings one that was walking back down to it.
    /// `reach` is how far a change of the body's shape may have left it above the floor.
    pub fn keep_floor(&mut self, reach: f32) {
        let (nearby, Slide { plan, .. }, here) = (self.nearby, self.slide, self.nearby.here());
        let motion = self.slide.motion();
        if plan.settle {
            footing::snap(self.body, SETTLE_REACH + motion.y.max(0.0));
            self.outcome.on_floor = self.body.is_on_floor();
            return;
        }
        // To a ray every floor is flat, so a slope shows only in lifting the body faster than it rises.
        let is_lifted_by_ray = here.y > motion.y + nearby.skin()
            && floor_below(nearby, here, nearby.skin()).is_some_and(|it| it.is_by_ray);
        if plan.travel.y > 0.0 && is_lifted_by_ray && !self.slide.state.was_last_on_floor() {
            self.outcome.on_floor = true;
            return;
        }
        if plan.travel.y > 0.0 && self.outcome.velocity.y > 0.0 {
            self.outcome.on_floor =
                self.outcome.on_floor && !self.is_leaving_floor() && !self.is_floor_misread();
            return;
        }
        let is_landed_on = |piece: &&Piece| {
            piece.one_way.is_some() && nearby.is_underfoot(piece, here, nearby.skin())
        };
        nearby.pieces.iter().filter(is_landed_on).for_each(|piece| piece.is_passed.set(false));
        if let Some(held_by) = support(nearby, here, nearby.skin()) {
            let was_stopped = motion.y < 0.0 && here.y > motion.y * STOPPED_SHARE;
            let is_there = |wall: Vec2| {
                nearby
                    .touching(here, nearby.skin())
                    .any(|it| !it.is_floor && it.normal.dot(wall) > 0.9)
            };
            let is_floor = |wall: &mut Vec2| {
                held_by.is_floor && wall.dot(held_by.normal) > 0.9 && !is_there(*wall)
            };
            let was_misread = self.outcome.wall_normal.take_if(is_floor).is_some();
            self.outcome.on_floor |= plan.on_floor
                || self.is_corrected
                || was_misread
                || (self.outcome.collided && was_stopped);
        } else if let Some((end, bank)) = plan.on_floor.then(|| self.foot_of_bank()).flatten() {
            self.go_to(end, &[bank]);
            self.outcome.on_floor = true;
        } else if let Some(end) = plan.on_floor.then(|| self.way_back_to_floor(reach)).flatten() {
            self.go_to(end, &[]);
            self.outcome.on_floor = true;
        } else if plan.on_floor && reach > 0.0 && self.slide.slope.is_some() {
            // Over a hole, it goes so far down that it does not stand up and land again.
            self.go_to(nearby.slide(here, Vec2::NEG_Y * reach / 2.0, anything, |_| false).end, &[]);
            self.outcome.on_floor = false;
        } else if self.outcome.on_floor && self.is_floor_misread() {
            (self.outcome.on_floor, self.outcome.velocity.y) = (false, plan.travel.y);
        }
    }

    /// The engine lets a body run on up a bank that gets too steep, from where it would fall back. This
    /// finds the last place on its way that has a floor, and the bank that stops it there.
    fn foot_of_bank(&self) -> Option<(Vec2, Contact<'a>)> {
        let (nearby, here) = (self.nearby, self.nearby.here());
        let reach = here.length() + nearby.skin();
        let is_ahead = |it: &Contact| !it.is_floor && it.normal.x * self.slide.motion().x < 0.0;
        let bank = nearby.first_ahead(here, Vec2::NEG_Y, reach).filter(is_ahead)?;
        let on_floor = |at: Vec2| {
            floor_below(nearby, at, reach)
                .map(|it| at - Vec2::Y * nearby.free_way(&it, Vec2::NEG_Y))
        };
        let (mut last, mut share, mut step) = (on_floor(Vec2::ZERO)?, 0.0, 0.5);
        while step * reach > nearby.skin() {
            if let Some(further) = on_floor(here * (share + step)) {
                (last, share) = (further, share + step);
            }
            step /= 2.0;
        }
        // A change of shape can start the move inside the bank, and that is no place to go back to.
        let is_inside = nearby.touching(last, -nearby.skin()).any(|it| it.piece.one_way.is_none());
        (!is_inside).then_some((last, bank))
    }

    /// Where a body that was walking, and is now in the air, would be if it had kept to the floor.
    fn way_back_to_floor(&self, reach: f32) -> Option<Vec2> {
        let (nearby, slide, here) = (self.nearby, self.slide, self.nearby.here());
        let near = self.body.get_floor_snap_length().max(reach);
        let far = slide.snap_reach(self.body).unwrap_or(0.0).max(near);
        let fall = |from: Vec2, reach: f32| {
            // Sliding down something steep uses up more of the way than it descends.
            let slid = nearby.slide(from, Vec2::NEG_Y * 3.0 * reach, anything, |it| it.is_floor);
            (slid.is_stopped && from.y - slid.end.y <= reach + (from.x - slid.end.x).abs())
                .then_some(slid)
        };
        let on_slope = fall(here, far).filter(|slid| {
            let (first, drop) = (slid.met[0], here.y - slid.end.y);
            // To a ray every floor is flat.
            let is_followed = slide.slope.is_some() || is_sloped(first.normal) || nearby.has_ray();
            let is_behind = !first.is_floor && first.normal.x * slide.motion().x > 0.0;
            if is_behind { drop <= near.min(OPEN_WAY) } else { is_followed || drop <= near }
        });
        on_slope.map(|slid| slid.end).or_else(|| {
            // Stairs are gone down one at a time, so that the tick rate does not decide what is a step.
            let step = Some(slide.tuning.assist.step_height).filter(|&step| step > 0.0)?;
            let count = (here.x.abs() / step).ceil().clamp(1.0, 16.0);
            (1..=count as u8).try_fold(Vec2::new(0.0, here.y.max(0.0)), |at, part| {
                let across = nearby.slide(
                    at,
                    Vec2::X * (here.x * f32::from(part) / count - at.x),
                    anything,
                    |_| false,
                );
                Some(fall(across.end, step + nearby.skin())?.end)
            })
        })
    }

    /// The engine takes a wall for the floor when the real one has gone, and can misread a steep slope.
    fn is_floor_misread(&self) -> bool {
        let touched: Vec<_> =
            self.nearby.touching(self.nearby.here(), self.nearby.skin()).collect();
        is_sloped(self.slide.frame.to_local(self.body.get_floor_normal()))
            && !touched.is_empty()
            && !touched.iter().any(|it| it.is_floor)
    }

    /// The engine says "on floor" of any floor that the body brushes. A landing moves into it.
    fn is_leaving_floor(&self) -> bool {
        let (slide, body) = (self.slide, &self.body);
        let lift = match slide.state.floor_velocity() {
            Vec2::ZERO => self.hits.iter().rfind(|hit| hit.normal.y >= self.nearby.floor_limit),
            _ => None,
        };
        let own_speed = slide.plan.travel - lift.map_or(Vec2::ZERO, |hit| hit.velocity);
        own_speed.dot(slide.frame.to_local(body.get_floor_normal())) > 0.0
    }
}
