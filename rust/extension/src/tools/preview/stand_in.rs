//! A copy of a character's body that exists for the length of one trace.

use godot::classes::physics_server_2d::{BodyMode, BodyState};
use godot::classes::{AnimatableBody2D, CharacterBody2D};
use godot::prelude::*;
use rust_platformer_core::{Input, LastMove, Launch, State, Tuning, Vec2};

use crate::character::motor::clock::Clock;
use crate::character::motor::driver::{self, Host, Turn};
use crate::character::motor::memory::Motor;
use crate::physics::body::Body;
use crate::physics::body_copy;
use crate::support::frame::Frame;
use crate::support::threads::physics_server;
use crate::world::shapes;

pub struct StandIn {
    pub tuning: Tuning,
    pub clock: Clock,
    body: Body,
    motor: Motor,
}

/// A moment to return to.
#[derive(Clone, Copy)]
pub struct Bookmark(State, LastMove, Transform2D);

impl Host for StandIn {
    fn motor(&mut self) -> &mut Motor {
        &mut self.motor
    }

    fn with_body<T>(&mut self, action: impl FnOnce(&mut Body) -> T) -> T {
        action(&mut self.body)
    }
}

impl StandIn {
    /// None while the engine's clock stands still, when no body can be moved.
    pub fn new(
        preview: &Node2D,
        character: Body,
        (tuning, has_own_gravity): (Tuning, bool),
        position: Vector2,
    ) -> Option<Self> {
        let clock = Some(Clock::for_step(&character, body_copy::tick_length()))
            .filter(|clock| clock.is_running())?;
        // Outside the edited scene, so that neither the scene nor its dock ever sees it.
        let mut viewport = preview.get_viewport()?;

        let mut body = CharacterBody2D::new_alloc();
        body_copy::copy(&character, &mut body);
        body.set_transform(Transform2D { origin: position, ..character.get_global_transform() });
        viewport.add_child_ex(&body).internal(godot::classes::node::InternalMode::BACK).done();
        body.add_collision_exception_with(&character);
        if let Some(scene) = preview.get_tree().get_edited_scene_root() {
            place_moved_bodies(&scene);
        }

        let mut motor = Motor::default();
        motor.frame = Frame { up: body.get_up_direction() };
        motor.gravity.follows_up = has_own_gravity;
        Some(Self { tuning, clock, body, motor })
    }

    pub fn tick(&mut self, input: Input) {
        let (tuning, clock, mut body) = (self.tuning, self.clock, self.body.clone());
        driver::tick(self, &mut body, Turn { tuning: &tuning, clock, input, top_down: false });
        self.motor.events.clear();
    }

    pub fn state(&self) -> &State {
        &self.motor.state
    }

    pub fn position(&self) -> Vector2 {
        self.body.get_global_position()
    }

    pub fn frame(&self) -> Frame {
        self.motor.frame
    }

    pub fn bounds(&self) -> shapes::Bounds {
        shapes::bounds(&self.body, self.frame())
    }

    pub fn set_running(&mut self, speed: f32) {
        rust_platformer_core::launch(
            &mut self.motor.state,
            Vec2::X * speed,
            Launch::Protected,
            &mut |_| {},
        );
    }

    pub fn pretend_to_stand(&mut self) {
        self.motor.state = State::standing();
    }

    pub fn bookmark(&self) -> Bookmark {
        Bookmark(self.motor.state, self.motor.last_move, self.body.get_transform())
    }

    pub fn return_to(&mut self, Bookmark(state, last_move, transform): Bookmark) {
        self.motor.restore(state, last_move);
        self.body.set_transform(transform);
        let (body, tuning) = (self.body.clone(), self.tuning);
        driver::recall_contacts(self, &body, &tuning);
    }
}

impl Drop for StandIn {
    fn drop(&mut self) {
        self.body.clone().free();
    }
}

/// A kinematic body reaches its new place in the next physics step, and the editor runs none. It
/// goes there at once when its mode has just been set.
fn place_moved_bodies(scene: &Node) {
    let mut server = physics_server();
    let bodies = scene
        .find_children_ex("*")
        .type_(&AnimatableBody2D::class_id().to_gstring())
        .owned(false)
        .done();
    for body in bodies.iter_shared().filter_map(|body| body.try_cast::<AnimatableBody2D>().ok()) {
        server.body_set_mode(body.get_rid(), BodyMode::STATIC);
        server.body_set_state(
            body.get_rid(),
            BodyState::TRANSFORM,
            &body.get_global_transform().to_variant(),
        );
        server.body_set_mode(body.get_rid(), BodyMode::KINEMATIC);
    }
}
