//! Engine settings that are changed for a moment. Each guard puts its setting back when it is
//! dropped, after a panic too.

use godot::classes::physics_server_2d::SpaceParameter;
use godot::classes::{CharacterBody2D, Engine};
use godot::prelude::*;
use scopeguard::guard;

use super::body::Body;
use crate::support::threads::{physics_is_readable, physics_server, wait_for_physics};

/// Has a property of the body hold `value`.
#[must_use]
#[inline]
fn property<T: Copy, G, S>(body: &Body, get: G, set: S, value: T) -> impl Drop + use<T, G, S>
where
    G: Fn(&CharacterBody2D) -> T,
    S: Fn(&mut CharacterBody2D, T),
{
    let mut body = body.clone();
    let usual = get(&body);
    set(&mut body, value);
    guard(body, move |mut body| set(&mut body, usual))
}

#[must_use]
pub fn snap_length(body: &Body, length: f32) -> impl Drop + use<> {
    property(
        body,
        CharacterBody2D::get_floor_snap_length,
        CharacterBody2D::set_floor_snap_length,
        length,
    )
}

#[must_use]
pub fn floor_max_angle(body: &Body, angle: f32) -> impl Drop + use<> {
    property(
        body,
        CharacterBody2D::get_floor_max_angle,
        CharacterBody2D::set_floor_max_angle,
        angle,
    )
}

#[must_use]
pub fn max_slides(body: &Body, count: i32) -> impl Drop + use<> {
    property(body, CharacterBody2D::get_max_slides, CharacterBody2D::set_max_slides, count)
}

#[must_use]
pub fn velocity(body: &Body, velocity: Vector2) -> impl Drop + use<> {
    property(body, CharacterBody2D::get_velocity, CharacterBody2D::set_velocity, velocity)
}

#[must_use]
pub fn no_constant_speed(body: &Body) -> impl Drop + use<> {
    property(
        body,
        CharacterBody2D::is_floor_constant_speed_enabled,
        CharacterBody2D::set_floor_constant_speed_enabled,
        false,
    )
}

#[must_use]
pub fn no_stop_on_slope(body: &Body) -> impl Drop + use<> {
    property(
        body,
        CharacterBody2D::is_floor_stop_on_slope_enabled,
        CharacterBody2D::set_floor_stop_on_slope_enabled,
        false,
    )
}

/// The motor carries the body itself, so the engine must not do it again.
#[must_use]
pub fn no_floor_carry(body: &Body) -> impl Drop + use<> {
    property(
        body,
        CharacterBody2D::get_platform_floor_layers,
        CharacterBody2D::set_platform_floor_layers,
        0,
    )
}

#[must_use]
pub fn no_wall_carry(body: &Body) -> impl Drop + use<> {
    property(
        body,
        CharacterBody2D::get_platform_wall_layers,
        CharacterBody2D::set_platform_wall_layers,
        0,
    )
}

#[must_use]
pub fn collision_mask(body: &Body, mask: u32) -> impl Drop + use<> {
    let set = |body: &mut CharacterBody2D, mask| {
        body.set_collision_mask(mask);
        wait_for_physics(body.get_rid());
    };
    property(body, |body| body.get_collision_mask(), set, mask)
}

/// Lets the body be moved anywhere. Putting it back notifies its script, as moving it does.
#[must_use]
pub fn place(body: &Body) -> impl Drop + use<> {
    guard((body.clone(), body.get_transform()), |(mut body, usual)| body.set_transform(usual))
}

/// Scales the body along its own axes about its origin, and leaves it wherever it then moves to.
#[must_use]
pub fn scale(body: &Body, scale: Vector2) -> impl Drop + use<> {
    let (mut body, usual) = (body.clone(), body.get_transform());
    body.set_transform(usual.scaled_local(scale));
    guard(body, move |mut body| {
        let origin = body.get_position();
        body.set_transform(Transform2D { origin, ..usual });
    })
}

/// Outside the physics frame, a threaded server logs an error for each floor or wall that the body
/// touches, as the engine asks it for that body's state. The move itself is sound.
#[must_use]
#[inline]
pub fn quiet_server() -> Option<impl Drop> {
    (!physics_is_readable()).then(|| {
        let mut engine = Engine::singleton();
        let usual = engine.is_printing_error_messages();
        engine.set_print_error_messages(false);
        guard(engine, move |mut engine| engine.set_print_error_messages(usual))
    })
}

/// Lets the body through another that it collides with. It would end an exception of the game's own.
#[must_use]
pub fn exception(body: Rid, other: Rid) -> impl Drop + use<> {
    physics_server().body_add_collision_exception(body, other);
    wait_for_physics(body);
    guard((), move |()| {
        physics_server().body_remove_collision_exception(body, other);
        wait_for_physics(body);
    })
}

/// The engine judges a one-way hit a further 30% along the motion (it reads a solver setting that
/// is in pixels as a fraction). That deep, a thin platform or a narrow foothold seems to be hit
/// from below or from the side, and the body falls through. This shortens the look-ahead.
///
/// Tested by `one_way: test_lands_again_on_a_narrow_foothold`.
#[must_use]
pub fn exact_one_ways(body: &Body, distance: f32) -> impl Drop + use<> {
    const LOOK_AHEAD: f32 = 0.03;
    const SETTING: SpaceParameter = SpaceParameter::CONTACT_MAX_ALLOWED_PENETRATION;

    let mut server = physics_server();
    let rid = body.get_rid();
    let space = server.body_get_space(rid);
    let usual = server.space_get_param(space, SETTING);
    server.space_set_param(space, SETTING, usual.min(LOOK_AHEAD / distance));
    wait_for_physics(rid);
    guard(server, move |mut server| {
        server.space_set_param(space, SETTING, usual);
        wait_for_physics(rid);
    })
}
