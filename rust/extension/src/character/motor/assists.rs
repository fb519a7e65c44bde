//! Forgiving a move that was stopped by a corner or a small step. Both look only after a
//! collision, so they cost nothing on other ticks.

use rust_platformer_core::Vec2;

use super::floor::floor_below;
use super::slide::{Outcome, Slide};
use crate::physics::body::Body;
use crate::physics::footing;
use crate::physics::nearby::Nearby;
use crate::world::shapes;

/// A jump that peaks this close under a ledge, in pixels, gets onto it. The collision margin would
/// otherwise decide whether a jump of exactly the ledge's height does.
const LIP: f32 = 0.5;

/// Returns whether it has moved the body.
pub fn correct(slide: &Slide, nearby: &Nearby, body: &mut Body, outcome: &mut Outcome) -> bool {
    let (plan, assist, before) = (slide.plan, slide.tuning.assist, nearby.here());
    let rest = slide.motion() - before;
    if outcome.on_ceiling && plan.travel.y > 0.0 && assist.corner_correction > 0.0 {
        round_corner(slide, nearby, body, rest, outcome);
    } else if plan.on_floor
        && assist.step_height > 0.0
        && outcome.wall_normal.is_some_and(|wall| wall.x * plan.travel.x < 0.0)
    {
        // A round foot on the edge of one step is below that step, and the next is measured from it.
        let stood_on = floor_below(nearby, before, nearby.skin()).map(|it| nearby.point_of(&it));
        let sunk = stood_on.map_or(0.0, |point| point.y - before.y - nearby.bounds.feet.y);
        let height = assist.step_height + sunk.max(0.0);
        step_up(slide, body, rest.x, outcome, plan.travel.x.signum(), height);
    } else if plan.at_apex
        && (plan.beside_wall || outcome.wall_normal.is_some() || outcome.on_floor)
        && plan.steering != 0.0
    {
        step_up(slide, body, rest.x, outcome, plan.steering.signum(), LIP);
    }
    nearby.here() != before
}

fn round_corner(
    slide: &Slide,
    nearby: &Nearby,
    body: &mut Body,
    rest: Vec2,
    outcome: &mut Outcome,
) {
    let (most, here) = (slide.tuning.assist.corner_correction, nearby.here());
    // That is more than a sloped ceiling gives way over the same shift.
    let rise = rest.y.max(2.0 * most);
    let is_way_round = |&shift: &f32| {
        // The engine is stopped by a corner that the contact set would brush past.
        let short_of_it = here + Vec2::X * (shift - nearby.brush().copysign(shift));
        nearby.first_ahead(short_of_it, Vec2::Y, rise).is_none()
            && nearby.first_ahead(here, Vec2::X * shift.signum(), shift.abs()).is_none()
    };
    let way_round = (1..=most.ceil() as i32)
        .flat_map(|pixels| {
            [1.0, -1.0].map(|side| side * ((pixels as f32).min(most) + nearby.margin))
        })
        .filter(|shift| shift * slide.plan.travel.x >= 0.0)
        .find(is_way_round);
    if let Some(shift) = way_round {
        footing::shift(body, slide.frame.right() * shift);
        let rest = rest / slide.clock.delta;
        *outcome = slide.move_at(body, rest);
        outcome.velocity =
            Vec2::select(outcome.velocity.cmpeq(rest), slide.plan.travel, outcome.velocity);
    }
}

fn step_up(
    slide: &Slide,
    body: &mut Body,
    rest: f32,
    outcome: &mut Outcome,
    side: f32,
    height: f32,
) {
    let sweeper = slide.sweeper(body);
    let margin = body.get_safe_margin();
    let bounds = shapes::bounds(body, slide.frame);
    let wanted = Vec2::Y * (height + 2.0 * margin);
    let raised =
        sweeper.hit(Vec2::ZERO, wanted).map_or(wanted, |ceiling| Vec2::Y * ceiling.travel.y);
    // A round foot must go some way over the edge before the step is a floor to it.
    let least = rest.abs().max(4.0 * margin);
    let top = [0.0, 0.125, 0.25, 0.5]
        .map(|widths| Vec2::X * side * least.max(bounds.size.x * widths))
        .into_iter()
        .take_while(|&forward| sweeper.is_clear(raised, forward))
        .find_map(|forward| {
            let floor = sweeper.floor_below(raised + forward, raised.y + 2.0 * margin)?;
            let rise = slide.frame.to_local(floor.spot.point - body.get_global_position()).y
                - bounds.feet.y;
            // From the floor, something no higher than the feet is only that floor again.
            let is_step = rise <= height + margin && (rise > 0.0 || !slide.plan.on_floor);
            is_step.then_some(raised + forward + floor.travel)
        });
    if let Some(top) = top {
        footing::shift(body, slide.frame.to_world(top));
        footing::snap(body, 1.0);
        *outcome = Outcome {
            velocity: slide.plan.travel.with_y(0.0),
            on_floor: body.is_on_floor(),
            placed: true,
            ..Outcome::default()
        };
    }
}
