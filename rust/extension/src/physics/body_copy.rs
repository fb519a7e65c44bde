//! Makes a body that moves as another does, and that nothing in the level can notice.

use godot::classes::node::ProcessMode;
use godot::classes::{ClassDb, Engine, ProjectSettings};
use godot::init::is_editor_hint;
use godot::prelude::*;

use super::body::Body;
use crate::support::scripts::engine_property;
use crate::world::shapes;

/// The settings of CharacterBody2D that change how it moves.
pub const BODY_SETTINGS: [&str; 13] = [
    "collision_mask",
    "up_direction",
    "slide_on_ceiling",
    "max_slides",
    "floor_stop_on_slope",
    "floor_constant_speed",
    "floor_block_on_wall",
    "floor_max_angle",
    "floor_snap_length",
    "platform_on_leave",
    "platform_floor_layers",
    "platform_wall_layers",
    "safe_margin",
];

pub fn copy(character: &Body, body: &mut Body) {
    for setting in BODY_SETTINGS {
        let value = engine_property(&character.clone().upcast(), setting);
        ClassDb::singleton().class_set_property(&*body, setting, &value);
    }
    body.set_collision_layer(0);
    // Under a disabled parent it would be taken out of the world.
    body.set_process_mode(ProcessMode::ALWAYS);
    for shape in shapes::of(character).into_iter().filter(|shape| shape.enabled) {
        let owner = body.clone().create_shape_owner(&*body);
        body.shape_owner_add_shape(owner, &shape.shape);
        body.shape_owner_set_transform(owner, shape.transform);
    }
}

/// The game's, even in the editor.
pub fn tick_length() -> f32 {
    let setting = "physics/common/physics_ticks_per_second";
    let of_project = || ProjectSettings::singleton().get_setting(setting).try_to_relaxed().ok();
    let of_engine = Engine::singleton().get_physics_ticks_per_second() as f32;
    1.0 / is_editor_hint().then(of_project).flatten().unwrap_or(of_engine)
}
