//! Puts a kinematic body in its place at once.
//!
//! The physics server takes such a body's new place only at its next step. A game that runs several
//! ticks in one frame would so meet every body where it was when the frame began.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use godot::classes::physics_server_2d::{BodyMode, BodyState};
use godot::classes::{Engine, PhysicsBody2D};
use godot::prelude::*;

use crate::support::threads::{physics_is_readable, physics_server, wait_for_physics};
use crate::support::watched::Watched;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Speed {
    pub velocity: Vector2,
    pub spin: f32,
}

impl Speed {
    /// As the engine works it out for a body that it moves.
    pub fn between(from: Transform2D, to: Transform2D, delta: f32) -> Self {
        Self { velocity: (to.origin - from.origin) / delta, spin: from.a.angle_to(to.a) / delta }
    }
}

/// False inside a signal of the physics server, such as `body_entered`, where it refuses the change.
pub fn can_place(node: &Node) -> bool {
    let engine = Engine::singleton();
    // The engine counts a frame before it sends those signals, and the tree counts it after them.
    !engine.is_in_physics_frame()
        || node.get_tree().get_frame() as u64 >= engine.get_physics_frames()
}

/// A body that has just become kinematic takes its first place at once. It goes by way of being rigid,
/// since a static body would leave the areas that it is in.
pub fn place(body: Rid, pose: Transform2D) {
    let mut server = physics_server();
    server.body_set_mode(body, BodyMode::RIGID);
    server.body_set_mode(body, BodyMode::KINEMATIC);
    server.body_set_state(body, BodyState::TRANSFORM, &pose.to_variant());
}

/// The engine adds this to the speed of the body's own moves, until it is set again.
pub fn set_lasting_speed(body: Rid, Speed { velocity, spin }: Speed) {
    let mut server = physics_server();
    server.body_set_state(body, BodyState::LINEAR_VELOCITY, &velocity.to_variant());
    server.body_set_state(body, BodyState::ANGULAR_VELOCITY, &spin.to_variant());
    wait_for_physics(body);
}

/// This holds until the engine's next step.
pub fn set_speed_for_frame(body: Rid, Speed { velocity, spin }: Speed) {
    let state = physics_is_readable().then(|| physics_server().body_get_direct_state(body));
    if let Some(mut state) = state.flatten() {
        state.set_linear_velocity(velocity);
        state.set_angular_velocity(spin);
    }
}

/// What the other characters of a world know of one that the game steps or rewinds.
pub struct Presence {
    body: Watched<PhysicsBody2D>,
    velocity: Cell<Vector2>,
    is_waiting: Cell<bool>,
    has_lasting_speed: Cell<bool>,
}

/// The characters that have moved since they were last placed. One is placed only when another
/// could meet it, so a crowd that passes through itself pays nothing.
#[derive(Default)]
pub struct Unplaced {
    waiting: RefCell<Vec<Rc<Presence>>>,
    /// All of their collision layers.
    layers: Cell<u32>,
}

impl Presence {
    pub fn of(body: &Gd<PhysicsBody2D>) -> Rc<Self> {
        Rc::new(Self {
            body: Watched::new(body),
            velocity: Cell::default(),
            is_waiting: Cell::new(false),
            has_lasting_speed: Cell::new(false),
        })
    }

    /// Call before the engine's own tick moves the body. The engine keeps its place from then on.
    #[inline]
    pub fn hand_to_engine(&self) {
        if self.is_waiting.get() || self.has_lasting_speed.get() {
            self.place_now();
            let Some(body) = self.body.get().filter(|_| self.has_lasting_speed.take()) else {
                return;
            };
            set_lasting_speed(body.get_rid(), Speed::default());
            set_speed_for_frame(body.get_rid(), Speed { velocity: self.velocity.get(), spin: 0.0 });
        }
    }

    fn place_now(&self) {
        let body = self.body.get().filter(|body| self.is_waiting.take() && body.is_inside_tree());
        if let Some(body) = body {
            place(body.get_rid(), body.get_global_transform());
            set_lasting_speed(body.get_rid(), Speed { velocity: self.velocity.get(), spin: 0.0 });
            self.has_lasting_speed.set(true);
        }
    }
}

impl Unplaced {
    /// `velocity` is that of the last move of the character, which is `body`.
    #[inline]
    pub fn note_moved(&self, presence: &Rc<Presence>, body: &PhysicsBody2D, velocity: Vector2) {
        if presence.has_lasting_speed.take() {
            set_lasting_speed(body.get_rid(), Speed::default());
        }
        let layer = body.get_collision_layer();
        presence.velocity.set(velocity);
        self.layers.update(|layers| layers | layer);
        if layer != 0 && !presence.is_waiting.replace(true) {
            self.waiting.borrow_mut().push(presence.clone());
        }
    }

    /// Places all that `body` could meet, and says whether there were any. `own` is its own presence.
    #[inline]
    pub fn place_for(&self, body: &PhysicsBody2D, own: &Rc<Presence>) -> bool {
        let layers = self.layers.get();
        let is_due = layers != 0 && layers & body.get_collision_mask() != 0 && can_place(body);
        is_due && self.place_others(body, own)
    }

    fn place_others(&self, body: &PhysicsBody2D, own: &Rc<Presence>) -> bool {
        let mut waiting = self.waiting.borrow_mut();
        let others = waiting.extract_if(.., |other| !Rc::ptr_eq(other, own));
        let count = others.map(|other| other.place_now()).count();
        self.layers.set(if own.is_waiting.get() { body.get_collision_layer() } else { 0 });
        count > 0
    }

    /// Call once in a frame, to drop those that have gone or have been placed.
    pub fn tidy(&self) {
        self.waiting.borrow_mut().retain(|it| it.is_waiting.get() && Rc::strong_count(it) > 1);
    }
}
