//! Which wall the body is on, and what that takes from its speed.

use rust_platformer_core::Vec2;

use super::review::{OPEN_WAY, Review, STOPPED_SHARE};
use crate::character::motor::floor::floor_below;
use crate::character::motor::slide::Slide;
use crate::physics::contacts::nearest_of;
use crate::physics::sweep::is_upright;

/// Something that moves may leave a body that slides down it this many pixels behind in a tick.
const JOSTLE: f32 = 2.0;
/// Two normals whose product is above this belong to one surface.
const SAME_SURFACE: f32 = 0.99;

impl Review<'_, '_> {
    /// The engine tells of one contact for a sweep, and of none for a wall that the body is just short
    /// of. So it loses a wall for a tick, or keeps the speed into one.
    pub fn meet_walls(&mut self, uses_walls: bool) {
        let (nearby, Slide { plan, tuning, slope, .. }) = (self.nearby, self.slide);
        let (here, motion, outcome) = (nearby.here(), self.slide.motion().x, &mut self.outcome);
        let is_steered_into = |normal: Vec2| is_upright(normal) && normal.x * plan.steering < 0.0;
        let is_sliding = plan.wall_sliding && !outcome.on_floor;
        let may_be_missed = outcome.on_floor || (uses_walls && motion.abs() < 2.0 * nearby.margin);
        if plan.beside_wall
            && !outcome.wall_normal.is_some_and(is_steered_into)
            && (is_sliding || (may_be_missed && motion * plan.steering > 0.0))
        {
            let is_jostled = nearby
                .touching(here, JOSTLE)
                .any(|it| it.piece.source.can_move || it.piece.source.is_moved);
            let reach = if !is_sliding {
                2.0 * nearby.margin
            } else if is_jostled {
                JOSTLE
            } else {
                6.0 * nearby.margin
            };
            let walls = nearby.ahead(here, Vec2::X * plan.steering.signum(), reach);
            if let Some(wall) = nearest_of(walls.filter(|it| is_steered_into(it.normal))) {
                outcome.wall_normal = Some(wall.normal);
                // It must keep its speed to catch up with a wall that has moved away.
                if !is_jostled || wall.gap < 2.0 * nearby.margin {
                    outcome.velocity.x = 0.0;
                }
            }
        }
        // With `exact_arcs` off, the flat is left just as the classic script has it.
        if (slope.is_none() && !tuning.fall.exact_arcs) || !(plan.on_floor || outcome.on_floor) {
            return;
        }
        let floor = floor_below(nearby, here, nearby.skin())
            .map_or(self.slide.floor_normal(), |it| it.normal);
        let blocks = |wall: Vec2| wall.x * motion < 0.0 && wall.dot(floor) < SAME_SURFACE;
        let is_pinched = || {
            let mut ahead = nearby.ahead(here, -floor.perp() * motion.signum(), OPEN_WAY);
            here.x.abs() < motion.abs() * STOPPED_SHARE && ahead.any(|it| it.normal.y < 0.0)
        };
        if outcome.wall_normal.is_some_and(blocks) || (outcome.on_ceiling && is_pinched()) {
            outcome.velocity.x = 0.0;
        }
    }

    /// At a seam between two pieces of floor, the engine can tell of a wall that is inside the ground.
    /// A body on the floor is on a wall only if it would meet one by walking that way.
    pub fn forget_buried_wall(&mut self) {
        let (nearby, here) = (self.nearby, self.nearby.here());
        let wall = self.outcome.wall_normal.filter(|_| self.outcome.on_floor);
        let Some((wall, floor)) = wall.zip(floor_below(nearby, here, OPEN_WAY)) else {
            return;
        };
        let way = floor.normal.perp() * wall.x.signum();
        let is_there = nearby.ahead(here, way, OPEN_WAY).any(|it| !it.is_floor)
            || self.hits.iter().any(|hit| nearby.can_move(hit.rid));
        self.outcome.wall_normal.take_if(|_| !is_there);
    }

    /// A wall that moves away would stop the body dead, so that it stopped and started. In top-down
    /// motion the engine keeps the speed into a wall instead, which would have to be braked.
    pub fn keep_pace_with_walls(&mut self) {
        /// A wall that is slower than this, in px/s, only trembles.
        const SLOWEST_WALL: f32 = 2.0;
        /// Speeds under this, in px/s, are left over from rounding.
        const ROUNDING: f32 = 0.01;
        let (Slide { plan, state, conditions, .. }, outcome) = (self.slide, &mut self.outcome);
        if conditions.top_down {
            let normals = self.hits.iter().map(|hit| hit.normal).chain(outcome.wall_normal);
            let normals = normals.filter(|_| outcome.wall_normal.is_some());
            let left =
                normals.fold(plan.travel, |left, normal| left - normal * left.dot(normal).min(0.0));
            outcome.velocity =
                Vec2::select(left.abs().cmplt(Vec2::splat(ROUNDING)), Vec2::ZERO, left);
        }
        let lost = (plan.travel - outcome.velocity)
            * if conditions.top_down { Vec2::ONE } else { Vec2::X };
        let Some(way) = lost.try_normalize().filter(|_| outcome.wall_normal.is_some()) else {
            return;
        };
        let in_the_way = self.hits.iter().filter(|hit| hit.normal.dot(way) < -0.5);
        let pace =
            in_the_way.map(|hit| (hit.velocity - state.floor_velocity()).dot(way)).reduce(f32::min);
        if let Some(pace) = pace.filter(|&pace| pace > SLOWEST_WALL) {
            outcome.velocity += way * pace.min(lost.length());
        }
    }
}
