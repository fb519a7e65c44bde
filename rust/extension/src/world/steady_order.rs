//! Keeps the order in which the engine lists the moving bodies of a world.
//!
//! The engine pushes a body out of its contacts one after another, so their order decides the last
//! bits of a move. It keeps moving bodies in one list with a box round it, and a body that leaves the
//! box goes to the end of the list. A rewind would so change the order. With a speck in each far corner
//! of the world, no body ever leaves the box.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use godot::classes::physics_server_2d::BodyMode;
use godot::prelude::*;

use crate::support::threads::physics_server;

/// In pixels from the origin, on each axis.
const FAR: f32 = 1e6;

/// The order holds for as long as this exists. It touches nothing.
pub struct SteadyOrder {
    body: Rid,
    shape: Rid,
}

/// The nodes that need it own it, so that it is freed before the engine shuts down.
#[derive(Default)]
pub struct SharedOrder(RefCell<Weak<SteadyOrder>>);

impl SharedOrder {
    /// Whether the game steps things that move beside each other, and so may rewind them.
    pub fn is_held(&self) -> bool {
        self.0.borrow().strong_count() > 0
    }

    /// For the world that `member` is in.
    pub fn hold(&self, member: Rid) -> Rc<SteadyOrder> {
        let shared =
            self.0.borrow().upgrade().unwrap_or_else(|| SteadyOrder::beside(member).into());
        self.0.replace(Rc::downgrade(&shared));
        shared
    }
}

impl SteadyOrder {
    fn beside(member: Rid) -> Self {
        let mut server = physics_server();
        let (body, shape) = (server.body_create(), server.circle_shape_create());
        server.shape_set_data(shape, &1.0.to_variant());
        server.body_set_mode(body, BodyMode::KINEMATIC);
        server.body_set_collision_layer(body, 0);
        server.body_set_collision_mask(body, 0);
        for corner in [-FAR, FAR] {
            let place = Transform2D::IDENTITY.translated(Vector2::splat(corner));
            server.body_add_shape_ex(body, shape).transform(place).done();
        }
        let space = server.body_get_space(member);
        server.body_set_space(body, space);
        Self { body, shape }
    }
}

impl Drop for SteadyOrder {
    fn drop(&mut self) {
        let mut server = physics_server();
        server.free_rid(self.body);
        server.free_rid(self.shape);
    }
}
