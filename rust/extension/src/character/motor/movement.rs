//! The order of one move: the engine makes it, and unless it was plain, the rules check it.

use godot::prelude::*;
use rust_platformer_core::Vec2;

use super::floor::{Floor, Stretch, floor_ridden};
use super::rules::review::Review;
use super::slide::{Outcome, Slide};
use super::{assists, push};
use crate::physics::body::{Body, put};
use crate::physics::nearby::{Nearby, Piece};
use crate::physics::server_trial::sweeps_see_whole_way;
use crate::physics::sweep::is_upright;
use crate::physics::{borrow, footing};

/// The contact set reaches this many pixels beyond the body's way.
const REACH: f32 = 8.0;
/// The engine's normal for a floor stands while its product with the exact one is above this.
const NEARLY_EXACT: f32 = 0.9994;

/// From this many pixels off the origin, a float is too coarse for some of the engine's contacts.
const FAR: f32 = 8192.0;

/// What the motor knows before the move.
pub struct Situation {
    /// The stretch of fixed floor that the body is on, or last was.
    pub stretch: Option<Stretch>,
    /// The one-way shapes that were under the feet on the last tick.
    pub were_underfoot: Vec<(Rid, i32)>,
    pub has_ray: bool,
    /// The body crouched or stood up on this tick.
    pub is_reshaped: bool,
    /// Something reads which wall is touched.
    pub uses_walls: bool,
    /// The host knows that no zone, marked surface or moving floor is near.
    pub is_on_plain_terrain: bool,
    /// A search knows that the body can go this far on each axis and meet nothing.
    pub free_way: f32,
    /// The tick is being played again, so what it did to the world is done already.
    pub is_replayed: bool,
}

#[derive(Default)]
pub struct Moved {
    pub outcome: Outcome,
    pub start: Vector2,
    pub end: Vector2,
    /// It is in the engine's coordinates.
    pub floor_normal: Option<Vector2>,
    /// It is None when the floor is the one that it was.
    pub floor: Option<Floor>,
    pub underfoot: Vec<(Rid, i32)>,
    pub wall_is_slick: bool,
    pub is_crushed: bool,
}

#[inline]
pub fn run(slide: &Slide, situation: &Situation, body: &mut Body) -> Moved {
    if let Some(offset) = slide.plan.shift {
        footing::shift(body, slide.frame.to_world(offset));
    }
    let start = body.get_global_position();
    if situation.free_way > 0.0 && is_within_free_way(slide, situation, body) {
        let end = start + slide.frame.to_world(slide.motion());
        put(body, end);
        let outcome = Outcome { velocity: slide.plan.travel, ..Outcome::default() };
        return Moved { outcome, start, end, ..Moved::default() };
    }
    let outcome = slide.run(body);
    let floor_normal = outcome.on_floor.then(|| body.get_floor_normal());
    let end = body.get_global_position();
    let plain = Moved { outcome, start, end, floor_normal, ..Moved::default() };
    let moved = if is_plain(slide, situation, body, &plain) {
        plain
    } else {
        check(slide, situation, body, start, outcome)
    };
    if slide.conditions.top_down {
        face_motion(slide, body, moved.outcome.velocity);
    }
    moved
}

/// The engine would only clear its contacts, and it has none.
#[cold]
fn is_within_free_way(slide: &Slide, situation: &Situation, body: &Body) -> bool {
    slide.motion().abs().max_element() < situation.free_way
        && !(slide.plan.on_floor || slide.plan.shift.is_some() || situation.is_reshaped)
        && !(body.is_on_floor() || body.is_on_wall() || body.is_on_ceiling())
}

/// Whether the move was through open air, or along the floor that the body knows. No rule would change
/// such a move, so it is not worth gathering its contacts.
#[inline]
fn is_plain(slide: &Slide, situation: &Situation, body: &Body, moved: &Moved) -> bool {
    let (Slide { plan, state, frame, .. }, outcome) = (slide, moved.outcome);
    let (motion, way) = (slide.motion(), frame.to_local(moved.end - moved.start));
    let world =
        if situation.is_on_plain_terrain { Default::default() } else { slide.kit.index.may_have() };
    let may_miss_ground = !sweeps_see_whole_way()
        || world.turned_segments
        || (world.segments && moved.end.length_squared() > FAR * FAR);
    if outcome.wall_normal.is_some()
        || outcome.on_ceiling
        || situation.has_ray
        || situation.is_reshaped
        || plan.settle
        || state.is_crushed()
        || (plan.beside_wall && (plan.steering != 0.0))
        || (may_miss_ground && motion != Vec2::ZERO)
    {
        return false;
    }
    let Some(normal) = moved.floor_normal.map(|normal| frame.to_local(normal)) else {
        let rounding = 0.01 + 4.0 * f32::EPSILON * (moved.end.x.abs() + moved.end.y.abs());
        return !(plan.on_floor || outcome.collided || world.moving_one_ways)
            && way.distance_squared(motion) < rounding * rounding;
    };
    let is_known = |stretch: Stretch| {
        stretch.holds(frame.to_local(moved.end - stretch.origin))
            && stretch.normal.dot(normal) > NEARLY_EXACT
    };
    plan.on_floor
        && way.x.abs() >= motion.x.abs() / 4.0
        && situation.stretch.is_some_and(is_known)
        && body.get_platform_velocity() == Vector2::ZERO
}

#[inline(never)]
fn check(
    slide: &Slide,
    situation: &Situation,
    body: &mut Body,
    start: Vector2,
    outcome: Outcome,
) -> Moved {
    let (plan, assist, frame) = (slide.plan, slide.tuning.assist, slide.frame);
    let way = slide.moved_from(body, start);
    let drop = if plan.on_floor {
        slide.snap_reach(body).unwrap_or(body.get_floor_snap_length())
    } else {
        0.0
    };
    let reach = REACH
        + drop
        + way.distance(slide.motion())
        + assist.step_height.max(2.0 * assist.corner_correction);
    let nearby = Nearby::gather(body, frame, slide.kit, start, way, reach);
    let hits = slide.sweeper(body).last_move_hits().map(|hit| nearby.with_velocity(hit)).collect();
    let mut review = Review { slide, nearby: &nearby, body, outcome, hits, is_corrected: false };
    review.hits.iter().for_each(|hit| nearby.trust(hit.rid));

    let passed = review.wrongly_solid(&situation.were_underfoot);
    let is_disturbed = outcome.collided || way.distance(slide.motion()) > nearby.skin() / 4.0;
    let exceptions: Vec<_> = (passed.into_iter().filter(|_| is_disturbed))
        .map(|other| borrow::exception(review.body.get_rid(), other))
        .collect();
    if !exceptions.is_empty() {
        move_again(&mut review);
    }
    let mut is_crushed = false;
    if !nearby.pieces.is_empty() {
        is_crushed = apply_rules(&mut review, situation, start);
    }
    let Review { mut outcome, hits, is_corrected, .. } = review;
    if assist.push_force > 0.0
        && outcome.wall_normal.is_some()
        && (outcome.on_floor || slide.conditions.top_down)
    {
        push::crates(slide, body, &hits, situation.is_replayed, &mut outcome.velocity);
    }
    let is_rising = plan.travel.y > 0.0 && !is_corrected;
    if (body.is_on_floor() && !outcome.on_floor && !is_rising)
        || (body.is_on_wall() && outcome.wall_normal.is_none())
    {
        footing::forget_contacts(body);
    }
    let (mut floor, mut floor_normal) = (None, None);
    if outcome.on_floor {
        footing::remember_floor(body, frame, 1.0);
        footing::pretend_floor(body, frame);
        let ridden = floor_ridden(&nearby, body.get_platform_velocity() != Vector2::ZERO);
        floor = ridden.map(|contact| Floor::at(&nearby, &contact));
        let told = body.get_floor_normal();
        let is_right = |normal: Vec2| normal.dot(frame.to_local(told)) > NEARLY_EXACT;
        let is_misread =
            !nearby.touching(nearby.here(), nearby.skin()).any(|it| is_right(it.normal));
        floor_normal =
            Some(ridden.filter(|_| is_misread).map_or(told, |it| frame.to_world(it.normal)));
    }
    let is_slick = |normal: Vec2| {
        let wall = nearby.first_ahead(nearby.here(), Vec2::X * -normal.x.signum(), REACH / 2.0);
        wall.is_some_and(|wall| nearby.spot_of(&wall).is_slick(&slide.kit.index))
    };
    let asks_for_wall = situation.uses_walls && !situation.is_on_plain_terrain && !outcome.on_floor;
    // A lift's velocity tells how far it has risen, and a snapshot could not name it.
    let is_underfoot = |piece: &&Piece| {
        piece.one_way.is_some()
            && !piece.source.moves_by_ticks
            && nearby.is_underfoot(piece, nearby.here(), nearby.skin())
    };
    Moved {
        outcome,
        start,
        end: body.get_global_position(),
        floor_normal,
        floor,
        underfoot: nearby
            .pieces
            .iter()
            .filter(is_underfoot)
            .map(|it| (it.source.rid, it.source.shape))
            .collect(),
        wall_is_slick: asks_for_wall
            && outcome.wall_normal.filter(|&it| is_upright(it)).is_some_and(is_slick),
        is_crushed,
    }
}

/// Returns whether the body is crushed.
fn apply_rules(review: &mut Review, situation: &Situation, start: Vector2) -> bool {
    let slide = review.slide;
    if slide.conditions.top_down {
        review.finish_move();
        review.keep_clear_of_characters();
        let is_crushed = review.keep_out_of_solids();
        review.keep_pace_with_walls();
        return is_crushed;
    }
    slide.land_without_sliding(review.body, start, &mut review.outcome);
    review.finish_move();
    let mut is_crushed = review.keep_out_of_solids();
    review.meet_walls(situation.uses_walls);
    if assists::correct(slide, review.nearby, review.body, &mut review.outcome) {
        is_crushed = review.keep_out_of_solids();
    }
    // A round body gets narrower as it crouches, which leaves it above a slope.
    review.keep_floor(if situation.is_reshaped { review.nearby.bounds.size.x } else { 0.0 });
    review.forget_buried_wall();
    review.keep_pace_with_walls();
    is_crushed
}

/// Has the engine make the move once more from its start, now that some bodies are passed.
fn move_again(review: &mut Review) {
    let (slide, body) = (review.slide, &mut *review.body);
    put(body, review.nearby.origin);
    if slide.plan.on_floor {
        footing::remember_floor(body, slide.frame, 1.0);
    } else if body.is_on_floor() {
        footing::forget_contacts(body);
    }
    review.outcome = slide.run(body);
    let hits = slide.sweeper(body).last_move_hits();
    review.hits = hits.map(|hit| review.nearby.with_velocity(hit)).collect();
}

fn face_motion(slide: &Slide, body: &mut Body, velocity: Vec2) {
    let settings = slide.tuning.top_down;
    if settings.face_motion_enabled && velocity != Vec2::ZERO {
        let most = settings.face_motion_speed.to_radians() * slide.clock.delta;
        let transform = body.get_global_transform();
        let turn = transform.a.angle_to(slide.frame.to_world(velocity)).clamp(-most, most);
        body.set_global_transform(Transform2D {
            origin: transform.origin,
            ..transform.rotated(turn)
        });
    }
}
