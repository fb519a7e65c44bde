//! Letting a body through one-way platforms that its feet are already below.

use rust_platformer_core::Vec2;

use super::sweep::{Sweep, Sweeper, is_sloped};
use super::{borrow, shapes};
use crate::level::surface;

/// The most platforms that are passed at once.
const MOST: usize = 4;

/// Collision exceptions that last until they are dropped. Without them a round foot would catch on
/// the next platform along, and a deep margin or a fast lift would push the body back up.
#[must_use]
pub fn platforms_above_feet(sweeper: Sweeper, from: Vec2, motion: Vec2) -> Vec<impl Drop + use<>> {
    let body = sweeper.body;
    let feet = from.y + shapes::bounds(body, sweeper.frame).feet.y + body.get_safe_margin();
    let pass_next = || {
        let hit = sweeper.touch(from, motion)?;
        (sweeper.height_of(&hit) > feet && surface::is_wholly_one_way(&hit))
            .then(|| borrow::exception(body.get_rid(), hit.rid))
    };
    std::iter::from_fn(pass_next).take(MOST).collect()
}

/// The same for each platform whose top is between the head and the feet. The engine would let an
/// upper shape land on one, and to a separation ray nothing is one-way.
#[must_use]
pub fn platforms_across_body(sweeper: Sweeper, from: Vec2) -> Vec<impl Drop + use<>> {
    platforms_across(sweeper, from, true)
}

/// The same where a sideways `motion` ends, if that takes the body's middle past where its side is.
/// A slope there is left solid, since the feet may be about to land on it.
///
/// Tested by `tight_places: test_no_shape_lifts_the_body_onto_a_plank_that_it_flies_into`.
#[must_use]
pub fn platforms_ahead(sweeper: Sweeper, motion: f32) -> Vec<impl Drop + use<>> {
    if motion.abs() < shapes::bounds(sweeper.body, sweeper.frame).size.x / 2.0 {
        return Vec::new();
    }
    platforms_across(sweeper, Vec2::X * motion, false)
}

fn platforms_across(sweeper: Sweeper, from: Vec2, with_slopes: bool) -> Vec<impl Drop + use<>> {
    const FLATTENED: f32 = 0.01;
    let Sweeper { body, frame, .. } = sweeper;
    let bounds = shapes::bounds(body, frame);
    let clear = 4.0 * body.get_safe_margin();
    let head = from + Vec2::Y * (bounds.feet.y + bounds.size.y - clear);
    let flat =
        body.get_global_transform().scaled_local(sweeper.own_scale(Vec2::new(1.0, FLATTENED)));
    let sweep = Sweep {
        from: flat.translated(frame.to_world(head)),
        motion: frame.up * (2.0 * clear - bounds.size.y),
        touching_counts: false,
        rays_collide: false,
    };
    let _exact = borrow::exact_one_ways(body, bounds.size.y);
    let pass_next = || {
        let hit = sweeper.run(sweep).then(|| sweeper.last_hit())?;
        ((with_slopes || !is_sloped(hit.normal)) && surface::is_wholly_one_way(&hit))
            .then(|| borrow::exception(body.get_rid(), hit.rid))
    };
    std::iter::from_fn(pass_next).take(MOST).collect()
}
