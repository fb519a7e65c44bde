//! Tries out the physics server, which a game may have replaced with another.

use std::sync::LazyLock;

use godot::classes::physics_server_2d::{BodyMode, BodyState};
use godot::classes::{PhysicsTestMotionParameters2D, PhysicsTestMotionResult2D};
use godot::prelude::*;

use crate::support::threads::{physics_server, wait_for_physics};

/// Whether a sweep finds what lies along its way. Some servers look only where it ends, and so let a
/// fast or small body through the ground without a sign.
#[inline]
pub fn sweeps_see_whole_way() -> bool {
    static ANSWER: LazyLock<bool> = LazyLock::new(sweep_past_a_box);
    *ANSWER
}

fn sweep_past_a_box() -> bool {
    let mut server = physics_server();
    let (space, square) = (server.space_create(), server.rectangle_shape_create());
    server.shape_set_data(square, &Vector2::splat(4.0).to_variant());
    let [mover, obstacle] = [Vector2::ZERO, Vector2::DOWN * 20.0].map(|place| {
        let body = server.body_create();
        server.body_set_mode(body, BodyMode::STATIC);
        server.body_add_shape(body, square);
        server.body_set_state(
            body,
            BodyState::TRANSFORM,
            &Transform2D::IDENTITY.translated(place).to_variant(),
        );
        server.body_set_space(body, space);
        body
    });
    wait_for_physics(mover);
    let mut question = PhysicsTestMotionParameters2D::new_gd();
    question.set_motion(Vector2::DOWN * 60.0);
    let is_hit = server
        .body_test_motion_ex(mover, &question)
        .result(&PhysicsTestMotionResult2D::new_gd())
        .done();
    for rid in [mover, obstacle, square, space] {
        server.free_rid(rid);
    }
    is_hit
}
