//! The gravity of the project, of a world, and of the areas in it.

use std::cmp::Reverse;

use godot::classes::area_2d::SpaceOverride;
use godot::classes::physics_server_2d::AreaParameter;
use godot::classes::{Area2D, CollisionObject2D, ProjectSettings};
use godot::init::is_editor_hint;
use godot::prelude::*;

use super::index::LevelIndex;
use super::shapes;
use crate::support::threads::physics_server;

pub fn project_gravity() -> Vector2 {
    let setting = |name: &str| ProjectSettings::singleton().get_setting(name);
    let direction =
        setting("physics/2d/default_gravity_vector").try_to::<Vector2>().unwrap_or_default();
    direction * setting("physics/2d/default_gravity").try_to_relaxed::<f32>().unwrap_or_default()
}

pub fn world_gravity(body: &Node2D) -> Vector2 {
    let Some(world) = body.get_world_2d().filter(|_| !is_editor_hint()) else {
        return project_gravity();
    };
    let setting = |parameter| physics_server().area_get_param(world.get_space(), parameter);
    setting(AreaParameter::GRAVITY_VECTOR).to::<Vector2>()
        * setting(AreaParameter::GRAVITY).to::<f32>()
}

pub fn changes_gravity(area: &Area2D) -> bool {
    area.get_gravity_space_override_mode() != SpaceOverride::DISABLED
}

/// The gravity that the engine will give `body` once it has noticed where that is. None when no
/// area in the world changes gravity.
pub fn gravity_of_areas(body: &CollisionObject2D, index: &LevelIndex) -> Option<Vector2> {
    let mut areas = index.areas();
    areas.retain(|area| changes_gravity(area));
    areas.first()?;
    let (own_shapes, place) = (shapes::of(body), body.get_global_transform());
    areas.retain(|area| {
        let mut enabled = own_shapes.iter().filter(|own| own.enabled);
        area.get_collision_mask() & body.get_collision_layer() != 0
            && enabled.any(|own| shapes::overlaps(area, &own.shape, place * own.transform))
    });
    areas.sort_by_key(|area| Reverse(area.get_priority()));
    let mut gravity = Vector2::ZERO;
    for area in areas {
        let mode = area.get_gravity_space_override_mode();
        if [SpaceOverride::REPLACE, SpaceOverride::REPLACE_COMBINE].contains(&mode) {
            gravity = Vector2::ZERO;
        }
        gravity += pull_of(&area, place.origin);
        if [SpaceOverride::REPLACE, SpaceOverride::COMBINE_REPLACE].contains(&mode) {
            return Some(gravity);
        }
    }
    Some(gravity + world_gravity(body))
}

fn pull_of(area: &Area2D, position: Vector2) -> Vector2 {
    if !area.is_gravity_a_point() {
        return area.get_gravity_direction() * area.get_gravity();
    }
    let toward = area.to_global(area.get_gravity_point_center()) - position;
    let unit = area.get_gravity_point_unit_distance();
    let falloff = if unit > 0.0 { unit * unit / toward.length_squared() } else { 1.0 };
    toward.try_normalized().map_or(Vector2::ZERO, |way| way * area.get_gravity() * falloff)
}
