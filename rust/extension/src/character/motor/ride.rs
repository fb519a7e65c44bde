//! Carries the body with its floor.
//!
//! The engine carries by the floor's velocity, which is right only for a kinematic body that moves
//! once in each physics frame. This remembers the floor's pose instead, and moves the body by as much
//! as the point under its feet has moved since its own last tick.

use godot::classes::PhysicsDirectBodyState2D;
use godot::prelude::*;
use rust_platformer_core::{FloorRecord, LastMove, State, Vec2};

use super::clock::Clock;
use super::floor::Floor;
use super::pose::{Motion, Pose, shared_parent};
use super::speedometer::Speedometer;
use crate::physics::body::Body;
use crate::physics::contacts::{Contact, anything, nearest_of};
use crate::physics::nearby::{Nearby, Piece, Source};
use crate::physics::sweep::Sweeper;
use crate::support::frame::Frame;
use crate::support::threads::{physics_is_readable, physics_server};
use crate::support::watched::Watched;
use crate::world::index::drawn_time;
use crate::world::surface::Spot;

/// A floor whose speed changes by more than this in one tick, in px/s, was put somewhere else.
const TELEPORT_SPEED: f32 = 3000.0;
/// So was one that goes this many pixels further than on the last tick.
const TELEPORT_DISTANCE: f32 = 64.0;
/// A body that would end up this many pixels from its floor was taken off it by the game.
const OFF_THE_FLOOR: f32 = 4.0;
/// Of floors that fit alike, the one that has moved as expected is taken. This weighs that.
const TIE_BREAK: f32 = 0.05;
/// Two places of a floor that are nearer than this, in pixels, differ by rounding alone.
const SAME_PLACE: f32 = 0.05;
/// The speedometer takes a turn as the motion of a point this many pixels from the pivot.
const ARM: f32 = 128.0;

#[derive(Default)]
pub struct Ride {
    /// The floor that the body stands on, or last stood on.
    floor: Option<Floor>,
    /// The server frees this with the floor's body, so it also tells whether that still exists.
    floor_state: Option<Gd<PhysicsDirectBodyState2D>>,
    /// The nearest node that moves both the floor and the body. Its motion needs no carrying.
    shared_parent: Option<Watched<Node2D>>,
    /// Where the floor was on the last tick, in the coordinates of `shared_parent`.
    last_pose: Option<Pose>,
    speedometer: Speedometer,
    /// The drawn time at the last tick, and how much had passed between that tick and the one before.
    drawn: Option<(f64, f32)>,
    /// The floor must be looked for again, after a rewind.
    is_unknown: bool,
    /// The floor is known to move by ticks, and not by drawn frames.
    pub is_timed: bool,
}

impl Ride {
    pub fn floor(&self) -> Option<&Floor> {
        self.floor.as_ref()
    }

    pub fn forget_stretch(&mut self) {
        self.floor.iter_mut().for_each(|floor| floor.stretch = None);
    }

    /// Whether the floor is still there, where it was, and is no conveyor.
    #[inline]
    pub fn floor_is_unchanged(&self) -> bool {
        let (Some(floor), Some(state)) = (&self.floor, &self.floor_state) else {
            return false;
        };
        state.is_instance_valid()
            && state.get_transform() == floor.source.pose
            && state.get_velocity_at_local_position(Vector2::new(1.37, 0.73)) == Vector2::ZERO
    }

    /// Call at the start of a tick. Returns how far the floor takes the body, or None if the floor is
    /// no longer under it. In the air it goes on measuring a floor that moves, since the engine may not
    /// know that floor's speed when the body lands on it again.
    #[inline]
    pub fn follow(&mut self, sweeper: Sweeper, state: &State, clock: Clock) -> Option<Vec2> {
        let is_on_floor = state.was_last_on_floor();
        let is_still = self.speedometer.is_at_rest() && (!is_on_floor || self.floor_is_unchanged());
        if !self.is_unknown && (self.floor.is_none() || is_still) {
            return Some(Vec2::ZERO);
        }
        let known = self.floor.zip(self.floor_state.as_ref().filter(|it| it.is_instance_valid()));
        let Some(source) =
            known.map(|(floor, state)| Source { pose: state.get_transform(), ..floor.source })
        else {
            return self.find_again(sweeper, state, clock);
        };
        let motion = Motion::since(self.last_pose, &source, self.shared_parent);
        let position = sweeper.body.get_global_position();
        let feet = self.floor.map_or(position, |floor| floor.spot.point);
        if self.is_teleport(
            motion.at(if is_on_floor { position } else { feet }),
            state,
            sweeper,
            clock,
        ) {
            self.keep(source);
            return (!is_on_floor).then_some(Vec2::ZERO);
        }
        if !is_on_floor {
            self.measure(source, motion, sweeper.body, clock);
            return Some(Vec2::ZERO);
        }
        let expected = sweeper.frame.to_local(motion.at(position));
        let nearby = gather(sweeper, expected, state.floor_velocity().length() * clock.delta);
        let of_floor = nearby.pieces.iter().filter(|piece| piece.source.rid == source.rid);
        match nearest_of(of_floor.filter_map(|piece| contact_after(&nearby, piece, motion))) {
            Some(contact) => self.carry(&nearby, &contact, motion, clock),
            None => {
                self.measure(source, motion, sweeper.body, clock);
                None
            }
        }
    }

    /// Call after a move that ended on `floor`. Returns the velocity of that under the feet.
    pub fn stand_on(
        &mut self,
        floor: Floor,
        sweeper: Sweeper,
        state: &State,
        clock: Clock,
    ) -> Vec2 {
        let Floor { source, spot, .. } = floor;
        let is_same_body = self.floor.is_some_and(|old| old.source.rid == source.rid);
        let is_same_node =
            is_same_body || self.floor.is_some_and(|old| old.spot.collider == spot.collider);
        let by_engine = source.velocity_at(spot.point);
        let belt = conveyor_of(source, spot, sweeper);
        // A rewind into the air forgets the floor, so a landing on one that rewinds starts afresh.
        if !is_same_node || (self.is_timed && !state.was_last_on_floor()) {
            self.is_timed = source.moves_by_ticks;
            self.shared_parent = shared_parent(sweeper.body, &source);
            let (velocity, spin) = (source.velocity - belt.velocity, source.spin - belt.spin);
            let speed = Vector3::new(velocity.x, velocity.y, spin * ARM);
            let interval = if speed.is_zero_approx() { 0.0 } else { physics_delta(sweeper.body) };
            (self.speedometer, self.drawn) =
                (Speedometer::at(speed * f32::from(interval > 0.0), interval, 0.0), None);
        }
        if !is_same_body || self.floor_state.is_none() {
            self.floor_state = direct_state(source.rid);
        }
        (self.floor, self.is_unknown) = (Some(floor), false);
        self.keep(source);

        let speed = self.speedometer.speed();
        let moving =
            Source { velocity: Vector2::new(speed.x, speed.y), spin: speed.z / ARM, ..source };
        let measured = moving.velocity_at(spot.point) + belt.velocity_at(spot.point);
        // A rewind into the air forgets what was measured, so a landing takes the engine's word if it can.
        let agrees = measured.distance_to(by_engine) < 1.0 || self.speedometer.is_at_rest();
        let velocity = sweeper.frame.to_local(if agrees && !state.was_last_on_floor() {
            by_engine
        } else {
            measured
        });
        if !is_ridden(sweeper.body, source.rid) {
            return Vec2::ZERO;
        }
        let is_flung = state.was_last_on_floor() && is_sudden(velocity, state, clock.delta);
        if is_flung { state.floor_velocity() } else { velocity }
    }

    /// How far the floor has moved under the body since its last tick.
    pub fn unfollowed(&self, sweeper: Sweeper) -> Vec2 {
        let state = self.floor_state.as_ref().filter(|it| it.is_instance_valid());
        let moved = self.floor.zip(state).map(|(floor, state)| {
            let source = Source { pose: state.get_transform(), ..floor.source };
            Motion::since(self.last_pose, &source, self.shared_parent).at(floor.spot.point)
        });
        sweeper.frame.to_local(moved.unwrap_or_default())
    }

    /// What a snapshot needs to carry on. A fixed floor needs nothing.
    pub fn record(&self) -> Option<FloorRecord> {
        let Speedometer { interval, waited, .. } = self.speedometer;
        let may_move = self.floor?.source.can_move || !self.speedometer.is_at_rest();
        let [origin, axis] =
            self.last_pose.map(|it| [it.origin, it.axis])?.map(|it| Vec2::new(it.x, it.y));
        may_move.then_some(FloorRecord { origin, axis, interval, waited })
    }

    /// `velocity` is that of the floor on the last tick.
    pub fn restored(record: Option<FloorRecord>, velocity: Vector2) -> Self {
        let pose = |it: FloorRecord| {
            let [origin, axis] = [it.origin, it.axis].map(|it| Vector2::new(it.x, it.y));
            Pose { origin, axis }
        };
        let speed = Vector3::new(velocity.x, velocity.y, 0.0);
        let moving = record.filter(|it| it.interval > 0.0 && it.waited >= 0.0);
        Self {
            last_pose: record.map(pose),
            speedometer: moving
                .map(|it| Speedometer::at(speed, it.interval, it.waited))
                .unwrap_or_default(),
            is_unknown: record.is_some() || velocity != Vector2::ZERO,
            ..Self::default()
        }
    }

    /// A snapshot cannot name a body, and a tile layer makes its bodies anew when a cell changes. The
    /// floor is then the one that would still be under the feet if it had moved from the last pose.
    #[cold]
    fn find_again(&mut self, sweeper: Sweeper, state: &State, clock: Clock) -> Option<Vec2> {
        let is_remade = !self.is_unknown;
        (self.floor, self.floor_state, self.is_unknown) = (None, None, false);
        if !state.was_last_on_floor() {
            return Some(Vec2::ZERO);
        }
        // Only a sweep makes the engine take in shapes that were added since its last step.
        sweeper.is_clear(Vec2::ZERO, Vec2::ZERO);
        let nearby = gather(sweeper, state.floor_velocity() * clock.delta, TELEPORT_DISTANCE);
        let feet = nearby.to_global(nearby.bounds.feet);
        if let Some(source) = self.timed_floor(&nearby, clock) {
            let spot = Spot { collider: source.collider, point: feet, normal: sweeper.frame.up };
            self.take_up(Floor { source, spot, stretch: None }, sweeper.body);
            if self.floor_state.is_some() {
                return self.follow(sweeper, state, clock);
            }
        }
        let by_pose = |source: &Source| {
            let motion = Motion::since(self.last_pose, source, shared_parent(sweeper.body, source));
            Some(motion).filter(|_| self.last_pose.is_some())
        };
        let by_velocity = |source: &Source| {
            let shift = source.velocity_at(feet) * clock.delta * f32::from(source.can_move);
            Some(Motion { shift, ..Motion::default() })
        };
        let find = |motion_of: &dyn Fn(&Source) -> Option<Motion>| {
            let candidates = nearby.pieces.iter().filter_map(|piece| {
                let motion = motion_of(&piece.source)
                    .filter(|it| !self.is_teleport(it.at(feet), state, sweeper, clock))?;
                // Where each tile has a body, the next one along fits as well as the right one does.
                let expected = state.floor_velocity() * clock.delta;
                let leap = sweeper.frame.to_local(motion.at(feet)).distance(expected);
                (leap < OFF_THE_FLOOR || !is_remade).then_some(())?;
                let contact = contact_after(&nearby, piece, motion)?;
                let surprise = sweeper
                    .frame
                    .to_local(piece.source.velocity_at(feet))
                    .distance(state.floor_velocity());
                Some((
                    contact,
                    motion,
                    contact.gap.max(0.0) + surprise * clock.delta + leap * TIE_BREAK,
                ))
            });
            candidates.min_by(|a, b| a.2.total_cmp(&b.2))
        };
        let (contact, motion, _) = find(&by_pose).or_else(|| find(&by_velocity))?;
        let (source, spot) = (contact.piece.source, nearby.spot_of(&contact));
        self.take_up(Floor { source, spot, stretch: None }, sweeper.body);
        self.carry(&nearby, &contact, motion, clock)
    }

    /// A lift or a character tells by its velocity where it was on the last tick, so it is known for sure.
    fn timed_floor(&self, nearby: &Nearby, clock: Clock) -> Option<Source> {
        let body = nearby.sweeper().body;
        let error = |source: &Source| {
            let shift = Motion::since(self.last_pose, source, shared_parent(body, source)).shift;
            shift.length().min(shift.distance_to(source.velocity * clock.delta))
        };
        let sources = nearby.pieces.iter().map(|piece| piece.source);
        let timed = sources.filter(|source| self.last_pose.is_some() && source.moves_by_ticks);
        let (source, error) =
            timed.map(|it| (it, error(&it))).min_by(|a, b| a.1.total_cmp(&b.1))?;
        (error < SAME_PLACE).then_some(source)
    }

    fn take_up(&mut self, floor: Floor, body: &Body) {
        let source = &floor.source;
        (self.floor_state, self.shared_parent) =
            (direct_state(source.rid), shared_parent(body, source));
        (self.floor, self.is_timed) = (Some(floor), source.moves_by_ticks);
    }

    /// `contact` is the one with the floor at its new pose.
    fn carry(
        &mut self,
        nearby: &Nearby,
        contact: &Contact,
        motion: Motion,
        clock: Clock,
    ) -> Option<Vec2> {
        let (sweeper, source, spot) =
            (nearby.sweeper(), contact.piece.source, nearby.spot_of(contact));
        self.measure(source, motion, sweeper.body, clock);
        let belt = conveyor_of(source, spot, sweeper).velocity_at(nearby.origin);
        let way = motion.at(spot.point - motion.at(spot.point)) + belt * clock.delta;
        if way == Vector2::ZERO || !is_ridden(sweeper.body, source.rid) {
            return Some(Vec2::ZERO);
        }
        let way = sweeper.frame.to_local(way);
        let moves_along = |piece: &Piece| {
            let is_above =
                || nearby.nearest(piece, Vec2::ZERO).is_some_and(|it| it.normal.y < -0.5);
            piece.source.rid == source.rid
                || (piece.source.collider == source.collider && motion.shift != Vector2::ZERO)
                || (piece.source.is_character && is_above())
        };
        nearby.pass_one_ways(0.0);
        Some(nearby.slide(Vec2::ZERO, way, |piece| !moves_along(piece), |_| false).end)
    }

    fn measure(&mut self, source: Source, motion: Motion, body: &Body, clock: Clock) {
        let (now, step) = (drawn_time(), physics_delta(body));
        let passed = self.drawn.map(|(then, before)| ((now - then) as f32, before));
        self.drawn = Some((now, passed.map_or(0.0, |(passed, _)| passed)));
        // The server shows the move of a kinematic body one tick late.
        let drawn = passed.map(|(passed, before)| if source.can_move { before } else { passed });
        let moved = Vector3::new(motion.shift.x, motion.shift.y, motion.turn.0 * ARM);
        let stepped = Vector3::new(source.velocity.x, source.velocity.y, source.spin * ARM) * step;
        let least_interval =
            if moved.distance_to(stepped) < 0.05 * moved.length() { step } else { 0.0 };
        self.speedometer.measure(
            moved,
            clock.delta,
            least_interval,
            drawn.filter(|_| clock.delta == step && !self.is_timed),
        );
        self.keep(source);
    }

    fn keep(&mut self, source: Source) {
        self.last_pose = Some(Pose::of(&source, self.shared_parent).0);
        self.floor.iter_mut().for_each(|floor| {
            floor.stretch = floor
                .stretch
                .filter(|_| floor.source.pose == source.pose && source.velocity == Vector2::ZERO);
            floor.source = source;
        });
    }

    fn is_teleport(&self, moved: Vector2, state: &State, sweeper: Sweeper, clock: Clock) -> bool {
        let elapsed = self.speedometer.waited + clock.delta;
        is_sudden(sweeper.frame.to_local(moved) / elapsed, state, elapsed)
    }
}

/// Whether the body is where its last move could not have left it, so that the game must have put it there.
pub fn was_taken_away(body: &Body, frame: Frame, last: &LastMove) -> bool {
    let way = last.velocity * last.delta;
    last.start.is_some_and(|start| {
        let moved = body.get_global_position() - Vector2::new(start.x, start.y);
        frame.to_local(moved).distance(way) > way.length() + OFF_THE_FLOOR
    })
}

/// How far a body that has lost its floor gets when it goes on by `way`.
pub fn coast(sweeper: Sweeper, way: Vec2) -> Vec2 {
    if way == Vec2::ZERO {
        return way;
    }
    let nearby = gather(sweeper, way, 0.0);
    nearby.pass_one_ways(0.0);
    nearby.slide(Vec2::ZERO, way, anything, |_| false).end
}

fn gather<'a>(sweeper: Sweeper<'a>, motion: Vec2, reach: f32) -> Nearby<'a> {
    let Sweeper { body, frame, kit } = sweeper;
    Nearby::gather(
        body,
        frame,
        kit,
        body.get_global_position(),
        motion,
        reach + 2.0 * OFF_THE_FLOOR,
    )
}

/// The contact with `piece` if that is under the feet once they have followed `motion`.
fn contact_after<'a>(nearby: &'a Nearby, piece: &'a Piece, motion: Motion) -> Option<Contact<'a>> {
    let at = nearby.sweeper().frame.to_local(motion.at(nearby.to_global(nearby.bounds.feet)));
    let contact =
        nearby.nearest(piece, at).filter(|it| it.normal.y > 0.0 && it.gap.abs() < OFF_THE_FLOOR)?;
    nearby.collides_with(piece, contact.normal).then_some(contact)
}

/// The part of a floor's velocity that moves its surface and not the floor itself.
fn conveyor_of(source: Source, spot: Spot, sweeper: Sweeper) -> Source {
    let (velocity, spin) = match source.can_move || source.is_moved {
        true => spot.conveyor(&sweeper.kit.index),
        false => (source.velocity, source.spin),
    };
    Source { velocity, spin, ..source }
}

fn is_sudden(floor_velocity: Vec2, state: &State, elapsed: f32) -> bool {
    let gain = floor_velocity.distance(state.floor_velocity());
    gain > TELEPORT_SPEED || gain * elapsed > TELEPORT_DISTANCE
}

fn is_ridden(body: &Body, floor: Rid) -> bool {
    let layers = body.get_platform_floor_layers();
    layers == u32::MAX || physics_server().body_get_collision_layer(floor) & layers != 0
}

fn direct_state(floor: Rid) -> Option<Gd<PhysicsDirectBodyState2D>> {
    physics_is_readable().then(|| physics_server().body_get_direct_state(floor))?
}

fn physics_delta(body: &Body) -> f32 {
    body.get_physics_process_delta_time() as f32
}
