//! Skipping the ticks of a character that has nothing to do.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use godot::classes::PhysicsServer2D;
use godot::classes::physics_server_2d::{AreaBodyStatus, BodyMode};
use godot::prelude::*;

use super::sweep::Sweeper;
use super::{Body, shapes};

/// A change that moves no body, such as a floor that is removed, is noticed within this many seconds.
const LONGEST_NAP: f32 = 0.1;
/// A body that can move keeps a sleeper awake from this many pixels off. The engine reports it a
/// tick late, so this is what it may travel in one.
const ALARM_REACH: f32 = 24.0;

#[derive(Default)]
pub struct Sleep {
    nap: Option<Nap>,
    alarm: Option<Alarm>,
}

struct Nap {
    time: f32,
    /// Of the last real tick.
    gravity: Vector2,
}

/// An area round the sleeper, in the physics server alone. The engine's own step keeps it up to
/// date, so it costs nothing while nothing moves.
struct Alarm {
    area: Rid,
    shape: Rid,
    transform: Transform2D,
    near: Arc<Near>,
}

#[derive(Default)]
struct Near {
    /// The shapes in the area that belong to bodies which can move.
    movers: std::sync::Mutex<Vec<(Rid, i32)>>,
    rings: AtomicBool,
}

impl Sleep {
    #[inline]
    pub fn wake(&mut self) {
        self.nap = None;
    }

    /// The character is moving, or is in another world.
    #[inline]
    pub fn get_up(&mut self) {
        (self.nap, self.alarm) = (None, None);
    }

    pub fn settle(&mut self, sweeper: Sweeper) {
        let body = sweeper.body;
        let transform = body.get_transform();
        self.alarm.take_if(|alarm| alarm.transform != transform);
        let on_static_ground = || {
            sweeper.floor(1.0).is_some_and(|floor| {
                PhysicsServer2D::singleton().body_get_mode(floor.rid) == BodyMode::STATIC
            })
        };
        if self.alarm.is_some() {
            self.nap = Some(Nap { time: 0.0, gravity: body.get_gravity() });
        } else {
            // The nap starts a tick later, when the area has had a step to find what is near.
            self.nap = None;
            self.alarm = (body.get_position_delta().length() < 0.001 && on_static_ground())
                .then(|| Alarm::new(sweeper));
        }
    }

    /// Whether this tick may be skipped.
    #[inline]
    pub fn goes_on(&mut self, body: &Body, delta: f32) -> bool {
        let (Some(nap), Some(alarm)) = (&mut self.nap, &self.alarm) else {
            return false;
        };
        // The engine updates a body's gravity only in the step after it moves, so a change is read
        // one tick after the real one, and the nap is that much shorter.
        let gravity_changed = nap.time == 0.0 && body.get_gravity() != nap.gravity;
        nap.time += delta;
        nap.time + delta * 1.5 < LONGEST_NAP
            && !gravity_changed
            && !alarm.near.rings.load(Ordering::Relaxed)
            && body.get_velocity() == Vector2::ZERO
            && body.get_transform() == alarm.transform
    }
}

impl Alarm {
    fn new(Sweeper { body, frame, .. }: Sweeper) -> Self {
        let mut server = PhysicsServer2D::singleton();
        let (area, shape, own) =
            (server.area_create(), server.rectangle_shape_create(), body.get_rid());
        let bounds = shapes::bounds(body, frame);
        let half = Vector2::new(bounds.size.x, bounds.size.y) / 2.0 + Vector2::splat(ALARM_REACH);
        let middle = body.get_global_position() + frame.to_world(bounds.middle());
        server.shape_set_data(shape, &half.to_variant());
        server.area_add_shape(area, shape);
        server.area_set_transform(area, Transform2D::from_cols(frame.right(), -frame.up, middle));
        server.area_set_collision_layer(area, 0);
        server.area_set_collision_mask(area, body.get_collision_mask());
        let near = Arc::<Near>::default();
        let listener = near.clone();
        let report = Callable::from_fn("report", move |report| {
            let (status, other) = (report[0].to::<AreaBodyStatus>(), report[1].to::<Rid>());
            if other != own {
                listener.note(status, (other, report[3].to()));
            }
        });
        server.area_set_monitor_callback(area, &report);
        let space = server.body_get_space(own);
        server.area_set_space(area, space);
        Self { area, shape, transform: body.get_transform(), near }
    }
}

impl Near {
    fn note(&self, status: AreaBodyStatus, shape: (Rid, i32)) {
        let Ok(mut movers) = self.movers.lock() else {
            return;
        };
        if status == AreaBodyStatus::REMOVED {
            movers.retain(|&known| known != shape);
        } else if PhysicsServer2D::singleton().body_get_mode(shape.0) != BodyMode::STATIC {
            movers.push(shape);
        }
        self.rings.store(!movers.is_empty(), Ordering::Relaxed);
    }
}

impl Drop for Alarm {
    fn drop(&mut self) {
        let mut server = PhysicsServer2D::singleton();
        server.free_rid(self.area);
        server.free_rid(self.shape);
    }
}
