//! A move that the engine has made, as the rules see it and change it.

use rust_platformer_core::Vec2;

use crate::character::motor::slide::{Outcome, Slide};
use crate::physics::body::{Body, put};
use crate::physics::contacts::{Contact, nearest_of};
use crate::physics::nearby::Nearby;
use crate::physics::sweep::Hit;

/// A move that got less than this share of its way was stopped.
pub const STOPPED_SHARE: f32 = 0.25;
/// A way must be open for this many pixels before the engine is taken to be wrong about it.
pub const OPEN_WAY: f32 = 1.0;

/// A move that has been made. Its contact set is measured from where it started.
pub struct Review<'a, 'b> {
    pub slide: &'a Slide<'b>,
    pub nearby: &'a Nearby<'b>,
    pub body: &'a mut Body,
    pub outcome: Outcome,
    /// What the engine says that it hit.
    pub hits: Vec<Hit>,
    /// A rule has moved the body.
    pub is_corrected: bool,
}

impl Review<'_, '_> {
    /// Puts the body at `end`, and takes from its velocity what the surfaces that it `met` stop.
    pub(super) fn go_to(&mut self, end: Vec2, met: &[Contact]) {
        // A ray stops no slanted motion, so a slide may have taken it into the floor.
        let nearby = self.nearby;
        let sunk = nearby
            .has_ray()
            .then(|| nearest_of(nearby.ahead(end, Vec2::NEG_Y, 0.0).filter(|it| it.is_by_ray)));
        let lift = sunk.flatten().map(|ray| nearby.rest_gap() - ray.gap);
        let lift = lift.filter(|&lift| nearby.first_ahead(end, Vec2::Y, lift).is_none());
        put(self.body, nearby.to_global(end + Vec2::Y * lift.unwrap_or(0.0)));
        self.is_corrected = true;
        let (outcome, top_down) = (&mut self.outcome, self.slide.conditions.top_down);
        for contact in met.iter().filter(|it| top_down || !it.is_floor) {
            outcome.collided = true;
            if !top_down && -contact.normal.y >= self.nearby.floor_limit {
                (outcome.on_ceiling, outcome.velocity.y) = (true, outcome.velocity.y.min(0.0));
                continue;
            }
            outcome.wall_normal = Some(contact.normal);
            if outcome.velocity.x * contact.normal.x < 0.0 {
                outcome.velocity.x = 0.0;
            }
        }
    }
}
