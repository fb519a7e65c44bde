//! The CharacterBody2D that the motor moves.

use godot::classes::CharacterBody2D;
use godot::classes::character_body_2d::{MotionMode, PlatformOnLeave};
use godot::prelude::*;

use crate::support::frame::Frame;
use crate::world::shapes;

pub type Body = Gd<CharacterBody2D>;

/// Changes those of the engine's defaults that are wrong for a platformer.
pub fn set_defaults(body: &mut Body) {
    body.set_floor_constant_speed_enabled(true);
    body.set_slide_on_ceiling_enabled(false);
    body.set_platform_on_leave(PlatformOnLeave::ADD_UPWARD_VELOCITY);
}

pub fn is_top_down(body: &Body) -> bool {
    body.get_motion_mode() == MotionMode::FLOATING
}

pub fn standing_height(body: &Body) -> f32 {
    shapes::bounds(body, Frame { up: body.get_up_direction() }).size.y
}

pub fn translate(body: &mut Body, offset: Vector2) {
    put(body, body.get_global_position() + offset);
}

/// Setting the position instead would rebuild the basis from angles, and round it.
pub fn put(body: &mut Body, origin: Vector2) {
    let transform = Transform2D { origin, ..body.get_global_transform() };
    body.set_global_transform(transform);
}
