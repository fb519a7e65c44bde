//! Keeps a lift's node, its physics body and what it carries at the place for its time.
//!
//! On the engine's own tick, the server is told the place for the next tick and moves the body there
//! itself, so crates and plain bodies ride as on any platform. At any other time it is placed at once.

use godot::classes::AnimatableBody2D;
use godot::classes::physics_server_2d::BodyState;
use godot::init::is_editor_hint;
use godot::prelude::*;

use super::RustPlatformerLift;
use crate::support::threads::physics_server;
use crate::support::watched::Watched;
use crate::world::index::LevelIndex;
use crate::world::movers::parent_place;
use crate::world::placing::{self, Speed};

/// A lift that goes further than this in one tick, in pixels, has started over, and has no speed.
const FURTHEST_STEP: f32 = 64.0;
/// A lift that has not been stepped for this many seconds has stopped.
const LONGEST_PAUSE: f64 = 0.25;

impl RustPlatformerLift {
    /// Where it is in its parent at `time`.
    pub fn local_place_at(&mut self, time: f64) -> Option<Transform2D> {
        let home = self.home();
        self.place_at(home, time).ok()
    }

    /// It moves only on its first tick, since a game often places a node just after adding it.
    pub(super) fn start(&mut self) {
        self.base_mut().set_sync_to_physics(false);
        let place = self.base().get_transform();
        self.drive.places.get_or_insert([place; 2]);
        self.look_for_hook();
    }

    pub(super) fn enter_world(&mut self) {
        (self.drive.index, self.drive.order, self.drive.cargo) = Default::default();
    }

    pub(super) fn pace(&self) -> f64 {
        if self.speed_scale.is_finite() { self.speed_scale } else { 0.0 }
    }

    pub(super) fn on_physics_frame(&mut self) {
        let delta = self.base().get_physics_process_delta_time();
        if !std::mem::replace(&mut self.drive.has_ticked, true) {
            self.jump_to_time();
            self.base_mut().reset_physics_interpolation();
        }
        if self.auto_step && delta > 0.0 {
            return self.tick(delta);
        }
        self.drive.coasting = self.drive.coasting.map(|time| time + delta);
        if self.drive.is_unplaced {
            self.jump_to_time();
        } else if self.drive.ahead.is_some() || self.drive.coasting > Some(LONGEST_PAUSE) {
            self.stand_still();
        }
    }

    pub(super) fn jump_to_time(&mut self) {
        if is_editor_hint() || self.drive.places.is_none() || !self.base().is_inside_tree() {
            return;
        }
        let delta = self.drive.tick_length.unwrap_or(self.base().get_physics_process_delta_time());
        let (home, before) = (self.home(), self.time - delta * self.pace());
        let places = self.usable_place(home, self.time).zip(self.usable_place(home, before));
        let Some((place, before)) = places else {
            return self.stand_still();
        };
        let parent = parent_place(&self.base().clone().upcast());
        self.show_at(place);
        if let (None, Some(index), false) = (&self.drive.order, &self.drive.index, self.auto_step) {
            self.drive.order = Some(index.order.hold(self.base().get_rid()));
        }
        self.place_body(speed_between(parent * before, parent * place, delta));
    }

    pub(super) fn stand_still(&mut self) {
        if self.drive.places.is_some() && self.base().is_inside_tree() {
            self.place_body(Speed::default());
            self.drive.coasting = None;
        }
    }

    fn tick(&mut self, delta: f64) {
        let (home, step) = (self.home(), delta * self.pace());
        let (before, ahead) = (self.base().get_global_transform(), self.drive.ahead.take());
        let mut lift: Gd<Node2D> = self.base().clone().upcast();
        (self.time, self.drive.tick_length) = (self.time + step, None);
        let foreseen = ahead.filter(|&(time, _)| time == self.time).map(|(_, place)| place);
        let Some(place) = foreseen.or_else(|| self.usable_place(home, self.time)) else {
            // Its clock waits too, so that it goes on from where it is.
            self.time -= step;
            return self.drive.coasting.into_iter().for_each(|_| self.stand_still());
        };
        self.show_at(place);
        let (mut server, rid) = (physics_server(), self.base().get_rid());
        let global = lift.get_global_transform();
        let is_there =
            server.body_get_state(rid, BodyState::TRANSFORM).try_to().ok() == Some(global);
        let speed = || speed_between(before, global, delta);
        if !is_there || self.drive.coasting.is_some() {
            self.place_body(speed());
            placing::set_lasting_speed(rid, self.with_belt(Speed::default()));
            placing::set_speed_for_frame(rid, self.with_belt(speed()));
            self.drive.coasting = None;
        } else if !self.drive.cargo.0.is_empty() {
            self.place_cargo(speed());
        }
        let next_time = self.time + step;
        self.drive.ahead = self.usable_place(home, next_time).map(|next| (next_time, next));
        if let Some((_, next)) = self.drive.ahead {
            // Most parents move nothing, which spares asking them.
            let next = if global == place { next } else { parent_place(&lift) * next };
            if !is_leap(global, next) {
                server.body_set_state(rid, BodyState::TRANSFORM, &next.to_variant());
            }
        }
        if is_leap(before, global) {
            let _released = self.base_mut();
            lift.reset_physics_interpolation();
        }
    }

    /// A game that moves the node moves its whole course.
    fn home(&mut self) -> Transform2D {
        let now = self.base().get_transform();
        let Some([home, last]) = &mut self.drive.places else {
            return now;
        };
        if now != *last && now.is_finite() && !self.drive.has_player {
            let origin = home.origin + (now.origin - last.origin);
            let is_turned = (now.a, now.b) != (last.a, last.b);
            *home = if is_turned { now * last.affine_inverse() * *home } else { *home };
            (home.origin, *last, self.drive.ahead) = (origin, now, None);
        }
        *home
    }

    fn usable_place(&mut self, home: Transform2D, time: f64) -> Option<Transform2D> {
        self.place_at(home, time).map_err(|message| self.complain("course", message)).ok()
    }

    fn show_at(&mut self, place: Transform2D) {
        let has_moved = self.drive.places.is_some_and(|[_, last]| last != place);
        if !std::mem::replace(&mut self.drive.was_moving, has_moved) && has_moved {
            // A crate that has fallen asleep on it would stay behind. This wakes all that touches it.
            let (rid, layer) = (self.base().get_rid(), self.base().get_collision_layer());
            physics_server().body_set_collision_layer(rid, layer);
        }
        self.drive.places.iter_mut().for_each(|[_, last]| *last = place);
        self.drive.has_player.then(|| self.stop_player());
        self.list_cargo();
        let mut lift = self.base_mut();
        lift.set_transform(place);
        // The engine would otherwise tell the server at the end of the frame, over what is told here.
        lift.force_update_transform();
    }

    fn place_body(&mut self, speed: Speed) {
        let lift = self.base().clone();
        (self.drive.is_unplaced, self.drive.ahead) = (!placing::can_place(&lift), None);
        if !self.drive.is_unplaced {
            placing::place(lift.get_rid(), lift.get_global_transform());
            placing::set_lasting_speed(lift.get_rid(), self.with_belt(speed));
            self.drive.coasting = Some(0.0);
            self.place_cargo(speed);
        }
    }

    fn with_belt(&self, Speed { velocity, spin }: Speed) -> Speed {
        Speed {
            velocity: velocity + self.base().get_constant_linear_velocity(),
            spin: spin + self.base().get_constant_angular_velocity(),
        }
    }

    /// An area, a static body or a tile layer is in its place as soon as it hears of the move.
    fn place_cargo(&mut self, speed: Speed) {
        let (cargo, pivot) = (self.drive.cargo.0.clone(), self.base().get_global_position());
        let _released = self.base_mut();
        for mut node in cargo.into_iter().filter_map(Watched::get).filter(|it| it.is_inside_tree())
        {
            node.force_update_transform();
            if let Ok(body) = node.try_cast::<AnimatableBody2D>() {
                let place = body.get_global_transform();
                let velocity = speed.velocity - (place.origin - pivot).orthogonal() * speed.spin;
                placing::place(body.get_rid(), place);
                placing::set_speed_for_frame(body.get_rid(), Speed { velocity, ..speed });
            }
        }
    }

    fn list_cargo(&mut self) {
        if self.drive.index.is_none() {
            self.drive.index = LevelIndex::of(&self.base());
        }
        let additions = self.drive.index.as_ref().map(|index| index.additions());
        if std::mem::replace(&mut self.drive.cargo.1, additions) == additions {
            return;
        }
        let lift = self.base().clone();
        let below = |class| lift.find_children_ex("*").type_(class).owned(false).done();
        let all = ["Area2D", "StaticBody2D", "TileMapLayer"].map(below);
        let nodes = all.iter().flat_map(Array::iter_shared).filter_map(|node| node.try_cast().ok());
        self.drive.cargo.0 = nodes.map(|node| Watched::new(&node)).collect();
    }
}

fn is_leap(from: Transform2D, to: Transform2D) -> bool {
    from.origin.distance_to(to.origin) > FURTHEST_STEP
}

fn speed_between(from: Transform2D, to: Transform2D, delta: f64) -> Speed {
    match is_leap(from, to) || delta <= 0.0 {
        true => Speed::default(),
        false => Speed::between(from, to, delta as f32),
    }
}
