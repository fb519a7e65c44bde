//! Where a navigator makes for: a point, or the place where it will meet a node that moves.

use godot::classes::{CharacterBody2D, RigidBody2D};
use godot::prelude::*;
use rust_platformer_core::Vec2;
use rust_platformer_level_map::{Footing, Map, Steer, Target, Walker};

use super::trip::{Sighting, Trip};
use crate::physics::body::Body;
use crate::support::frame::Frame;
use crate::tools::level_map::targets;
use crate::world::gates;

/// It aims at where the target will be in at most this many seconds.
const FORESIGHT: f32 = 0.5;
/// It looks this many times within its reaction time.
const LOOKS: f32 = 8.0;
/// A node that goes faster than this, in px/s, was put somewhere else.
const FASTEST: f32 = 3000.0;

pub struct Aim {
    pub target: Target,
    /// To be at the target is to be at the thing itself.
    pub is_there: bool,
}

/// Looks at `node`, and returns what it saw `reaction_time` ago.
pub fn look(
    trip: &mut Trip,
    node: &Gd<Node2D>,
    frame: Frame,
    (delta, reaction_time): (f32, f32),
) -> Option<Sighting> {
    trip.sightings.iter_mut().for_each(|it| it.age += delta);
    let last = trip.sightings.last().copied();
    let is_due = last.is_none_or(|last| last.age >= reaction_time / LOOKS);
    trip.sightings.extend(is_due.then_some(()).and_then(|()| {
        let position =
            Some(frame.to_local(node.get_global_position())).filter(|it| it.is_finite())?;
        let (velocity, is_in_air) = match node.clone().try_cast::<CharacterBody2D>() {
            Ok(body) => (Some(body.get_velocity()), !body.is_on_floor()),
            Err(node) => (
                node.try_cast().ok().map(|body: Gd<RigidBody2D>| body.get_linear_velocity()),
                false,
            ),
        };
        let measured = || last.map(|last| (position - last.position) / last.age.max(1e-6));
        let velocity = velocity.map(|it| frame.to_local(it)).or_else(measured);
        let velocity = velocity.filter(|it| it.length() < FASTEST).unwrap_or_default();
        Some(Sighting { position, velocity, is_in_air, age: 0.0 })
    }));
    let newest_known = trip.sightings.iter().rposition(|it| it.age >= reaction_time);
    trip.sightings.drain(..newest_known.unwrap_or(0));
    trip.sightings.first().copied()
}

/// A point takes a sweep to place, so the answer is kept for as long as it is the same.
pub fn at_point(trip: &mut Trip, body: &Body, frame: Frame, point: Vec2) -> Aim {
    let known = trip.target.filter(|(known, _)| *known == point).map(|(_, target)| target);
    let target = known.unwrap_or_else(|| targets::of_point(body, frame.to_world(point)));
    trip.target = Some((point, target));
    Aim { target, is_there: true }
}

pub fn at_node(
    trip: &mut Trip,
    (map, walker): (&Map, &Walker),
    (body, frame): (&Body, Frame),
    node: &Gd<Node2D>,
    seen: Sighting,
) -> Aim {
    let Sighting { position, velocity, is_in_air, .. } = seen;
    if velocity == Vec2::ZERO && !is_in_air {
        // The map has a way to a key's shapes, and back down to the ground.
        if trip.target.is_none_or(|(known, _)| known != position) && node.has_meta(gates::GRANTS) {
            trip.target = Some((position, targets::of_node(body, node)));
        }
        return at_point(trip, body, frame, position);
    }
    let on_ladder =
        is_in_air.then(|| map.locate(position, map.body.size(), Some(Footing::Ladder))).flatten();
    let under = || {
        map.floor_below(
            position - map.feet().min(Vec2::ZERO) * f32::from(is_in_air)
                + Vec2::Y * map.body.size().y / 2.0,
        )
    };
    let ground = on_ladder
        .or_else(under)
        .filter(|(_, place)| is_in_air || place.distance(position) < map.body.size().y);
    let Some((span, place)) = ground else {
        let stay = trip.target.map_or(Target::standing(walker.position), |(_, target)| target);
        return if is_in_air {
            Aim { target: stay, is_there: false }
        } else {
            at_point(trip, body, frame, position)
        };
    };
    let seconds =
        (place.distance(walker.position) / walker.tuning.run.speed.max(1.0)).min(FORESIGHT);
    let is_fleeing = (place.x - walker.position.x) * velocity.x > 0.0;
    // It meets one that comes toward it in any case, and must not turn back for that.
    let lead = Steer::lead_for(velocity.x, walker.tuning, walker.delta) + velocity.x * seconds;
    let ahead = place + Vec2::X * lead * f32::from(is_fleeing && on_ladder.is_none());
    let target = Target::standing(map.safe_place(span, ahead, place));
    trip.target = Some((Vec2::MAX, target));
    Aim { target, is_there: false }
}
