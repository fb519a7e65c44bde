//! Pushing rigid bodies.

use godot::classes::RigidBody2D;
use rust_platformer_core::Vec2;

use super::slide::Slide;
use crate::physics::body::Body;
use crate::physics::sweep::Hit;
use crate::world::shapes;

/// A crate is pushed this far from its middle toward its base, where it rocked least when measured.
const PUSH_DEPTH: f32 = 0.8;

/// Pushes what stopped the move, and lets `velocity` keep that body's pace. Stopping at each touch
/// and running up again is what makes pushing jitter. A crate does not rewind, so a tick that
/// `is_replayed` has pushed it already.
pub fn crates(slide: &Slide, body: &Body, hits: &[Hit], is_replayed: bool, velocity: &mut Vec2) {
    let mut pushed = None;
    for hit in hits {
        let Some(mut item) = hit.spot.collider.get::<RigidBody2D>() else {
            continue;
        };
        // On the ground the push is level, so a crate underfoot is never pressed into the floor.
        let direction = match slide.conditions.top_down {
            true => -hit.normal,
            false if slide.sweeper(body).is_floor(hit.normal.abs()) => continue,
            false => Vec2::X * -hit.normal.x.signum(),
        };
        let own_speed = slide.plan.travel.dot(direction);
        if own_speed <= 0.0
            || item.is_freeze_enabled()
            || pushed.replace(item.instance_id()) == Some(item.instance_id())
        {
            continue;
        }
        let its_speed = slide.frame.to_local(item.get_linear_velocity()).dot(direction);
        let gain = (own_speed - its_speed)
            .clamp(0.0, slide.tuning.assist.push_force / item.get_mass() * slide.clock.delta);
        let impulse = slide.frame.to_world(direction) * gain * item.get_mass();
        // Through the middle, friction at the base would roll a square crate over.
        let reach = slide.frame.to_local(item.get_global_position() - hit.spot.point).x.abs();
        let above_feet =
            slide.frame.to_local(item.get_global_position() - body.get_global_position()).y
                - shapes::bounds(body, slide.frame).feet.y;
        let drop =
            if slide.conditions.top_down { 0.0 } else { above_feet.clamp(0.0, reach) * PUSH_DEPTH };
        if !is_replayed {
            item.apply_impulse_ex(impulse).position(slide.frame.up * -drop).done();
        }
        *velocity +=
            direction * ((its_speed + gain).clamp(0.0, own_speed) - velocity.dot(direction));
    }
}
