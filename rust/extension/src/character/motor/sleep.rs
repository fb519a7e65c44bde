//! Skipping the ticks of a character that has nothing to do.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use godot::classes::physics_server_2d::{AreaBodyStatus, BodyMode, BodyState};
use godot::prelude::*;
use rust_platformer_core::Vec2;

use crate::physics::body::is_top_down;
use crate::physics::sweep::{Hit, Sweep, Sweeper, is_sloped};
use crate::support::threads::physics_server;
use crate::world::shapes;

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
    /// Since it last looked at its floor, and since the engine last had cause to update its gravity.
    since_look: f32,
    since_stir: f32,
    /// Of the last real tick.
    gravity: Vector2,
    /// None where only a real tick can tell that all is as it was.
    view: Option<View>,
}

/// All that a tick at rest on level ground depends on, but for gravity.
#[derive(PartialEq)]
struct View {
    /// Of the body, as it looks.
    offset: Vec2,
    contact: (Rid, f32, Vec2),
    up: Vector2,
    position: Vector2,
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

    /// With `needs_ticks`, a real tick ends each nap. Otherwise a look at the floor prolongs it.
    pub fn settle(&mut self, sweeper: Sweeper, on_fixed_floor: bool, needs_ticks: bool) {
        let body = sweeper.body;
        let transform = body.get_transform();
        self.alarm.take_if(|alarm| alarm.transform != transform);
        if self.alarm.is_some() {
            let (gravity, view) =
                (body.get_gravity(), (!needs_ticks).then(|| View::first(sweeper)));
            self.nap =
                Some(Nap { since_look: 0.0, since_stir: 0.0, gravity, view: view.flatten() });
        } else {
            // The nap starts a tick later, when the area has had a step to find what is near.
            self.nap = None;
            self.alarm = (body.get_position_delta().length() < 0.001 && on_fixed_floor)
                .then(|| Alarm::new(sweeper));
        }
    }

    /// Whether this tick may be skipped.
    #[inline]
    pub fn goes_on(
        &mut self,
        sweeper: Sweeper,
        delta: f32,
        needs_ticks: impl FnOnce() -> bool,
    ) -> bool {
        let (Some(nap), Some(alarm), body) = (&mut self.nap, &self.alarm, sweeper.body) else {
            return false;
        };
        // The engine updates a body's gravity only in the step after it is put somewhere. So a
        // change is read one tick after that, and it is stirred that much sooner.
        if (nap.since_stir == 0.0 && body.get_gravity() != nap.gravity)
            || alarm.near.rings.load(Ordering::Relaxed)
            || body.get_velocity() != Vector2::ZERO
            || body.get_transform() != alarm.transform
        {
            return false;
        }
        nap.since_look += delta;
        nap.since_stir += delta;
        if nap.since_stir + delta * 1.5 >= LONGEST_NAP {
            if nap.view.is_none() {
                return false;
            }
            let place = body.get_global_transform().to_variant();
            physics_server().body_set_state(body.get_rid(), BodyState::TRANSFORM, &place);
            nap.since_stir = 0.0;
        }
        if nap.since_look + delta * 0.5 < LONGEST_NAP {
            return true;
        }
        nap.since_look = 0.0;
        !needs_ticks()
            && nap.view.as_ref().and_then(|view| View::from_offset(sweeper, view.offset))
                == nap.view
    }
}

impl View {
    fn first(sweeper: Sweeper) -> Option<Self> {
        const JUST_WITHIN: f32 = 0.97;
        let gap = -sweeper.floor_below(Vec2::ZERO, 1.0)?.travel.y;
        Self::from_offset(
            sweeper,
            Vec2::NEG_Y * (gap - sweeper.body.get_safe_margin() * JUST_WITHIN),
        )
    }

    /// From just within the margin of the floor, a sweep of no length finds it at a third of the cost.
    fn from_offset(sweeper: Sweeper, offset: Vec2) -> Option<Self> {
        let (body, is_level) =
            (sweeper.body, |floor: &Hit| floor.normal.y > 0.0 && !is_sloped(floor.normal));
        let from = body.get_global_transform().translated(sweeper.frame.to_world(offset));
        let sweep =
            Sweep { from, motion: Vector2::ZERO, touching_counts: true, rays_collide: true };
        let floor = sweeper.run(sweep).then(|| sweeper.last_hit()).filter(is_level)?;
        let contact = (floor.rid, floor.depth, floor.travel);
        (floor.velocity == Vec2::ZERO && !is_top_down(body)).then(|| Self {
            offset,
            contact,
            up: body.get_up_direction(),
            position: from.origin,
        })
    }
}

impl Alarm {
    fn new(Sweeper { body, frame, .. }: Sweeper) -> Self {
        let mut server = physics_server();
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
        } else if physics_server().body_get_mode(shape.0) != BodyMode::STATIC {
            movers.push(shape);
        }
        self.rings.store(!movers.is_empty(), Ordering::Relaxed);
    }
}

impl Drop for Alarm {
    fn drop(&mut self) {
        let mut server = physics_server();
        server.free_rid(self.area);
        server.free_rid(self.shape);
    }
}
