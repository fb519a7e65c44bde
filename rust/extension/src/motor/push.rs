//! Pushing rigid bodies.

use godot::classes::RigidBody2D;
use rust_platformer_core::Vec2;

use super::Body;
use super::slide::Slide;
use super::sweep::Hit;

/// Pushes what stopped the move, and lets `velocity` keep that body's pace. Stopping at each touch
/// and running up again is what makes pushing jitter.
pub fn crates(slide: &Slide, body: &mut Body, velocity: &mut Vec2) {
    let mut pushed = None;
    for index in 0..body.get_slide_collision_count() {
        let Some(hit) = body.get_slide_collision(index).map(|collision| Hit::new(collision, slide.frame)) else {
            continue;
        };
        let Some(mut item) = hit.collision.get_collider().and_then(|collider| collider.try_cast::<RigidBody2D>().ok()) else {
            continue;
        };
        // On the ground the push is level, so a crate underfoot is never pressed into the floor.
        let direction = match slide.conditions.top_down {
            true => -hit.normal,
            false if slide.sweeper(body).is_floor(hit.normal.abs()) => continue,
            false => Vec2::X * -hit.normal.x.signum(),
        };
        let own_speed = slide.plan.travel.dot(direction);
        if own_speed <= 0.0 || item.is_freeze_enabled() || pushed.replace(item.instance_id()) == Some(item.instance_id()) {
            continue;
        }
        let its_speed = slide.frame.to_local(item.get_linear_velocity()).dot(direction);
        let gain = (own_speed - its_speed).clamp(0.0, slide.tuning.push_force / item.get_mass() * slide.clock.delta);
        let impulse = slide.frame.to_world(direction) * gain * item.get_mass();
        item.apply_central_impulse_ex().impulse(impulse).done();
        *velocity += direction * ((its_speed + gain).clamp(0.0, own_speed) - velocity.dot(direction));
    }
}
