//! What the motor keeps from one tick to the next.

use std::cell::OnceCell;
use std::collections::VecDeque;
use std::rc::Rc;

use godot::prelude::*;
use rust_platformer_core::{Event, LARGEST_NUMBER, LastMove, State, Tuning, Vec2};

use super::posture::Posture;
use super::ride::{self, Ride};
use super::sleep::Sleep;
use crate::physics::body::Body;
use crate::physics::gravity::Gravity;
use crate::physics::sweep::{Kit, Sweeper};
use crate::support::frame::Frame;
use crate::support::watched::Watched;
use crate::world::index::LevelIndex;
use crate::world::marks::{self, Mark};
use crate::world::placing::Presence;
use crate::world::steady_order::SteadyOrder;
use crate::world::zones::ZoneFinder;

/// The bits of `LastMove::flags`, which are the engine's own before and after the move.
pub const FROM_FLOOR: u8 = 1;
pub const ON_FLOOR: u8 = 2;
pub const ON_WALL: u8 = 4;
pub const ON_CEILING: u8 = 8;
/// The body was put in its place, so making the move again would not lead there.
pub const PLACED: u8 = 16;

/// A body that is this many pixels from where its last tick left it was put there by the game.
const PUT_ELSEWHERE: f32 = 8.0;

/// What the queries of a body in one world need.
pub struct Tools {
    pub kit: Kit,
    pub zones: ZoneFinder,
    presence: Rc<Presence>,
    order: OnceCell<Rc<SteadyOrder>>,
    marks: OnceCell<Marks>,
}

/// They are kept, since a name costs more to make than to look up.
pub struct Marks {
    pub wind: Mark,
    pub spring: Mark,
    pub hazard: Mark,
    pub climbable: Mark,
    pub traction: Mark,
}

/// The ladder or ledge that the body holds on to, and where it was on the last tick.
#[derive(Clone, Copy)]
pub struct Hold {
    /// It is None after a rewind, since a snapshot cannot name a node.
    pub node: Option<Watched<Node2D>>,
    pub place: Transform2D,
    pub may_move: bool,
}

impl Hold {
    /// What a snapshot needs to carry on. One that is fixed needs nothing.
    pub fn record(self) -> Option<[Vec2; 3]> {
        let Transform2D { a, b, origin } = self.place;
        self.may_move.then_some([a, b, origin].map(|it| Vec2::new(it.x, it.y)))
    }

    pub fn is_of(self, node: Watched<Node2D>) -> bool {
        self.node.is_none_or(|own| own == node)
    }

    fn restored(record: [Vec2; 3]) -> Self {
        let [a, b, origin] = record.map(|it| Vector2::new(it.x, it.y));
        Self { node: None, place: Transform2D { a, b, origin }, may_move: true }
    }
}

#[derive(Default)]
pub struct Motor {
    pub state: State,
    pub last_move: LastMove,
    pub frame: Frame,
    /// The character is upside down as a mirror image of itself, so its right is the frame's left.
    pub is_mirrored: bool,
    /// Its own gravity has turned the body, which must turn back even once that is switched off.
    pub is_turned: bool,
    /// They wait here, so that those which a handler causes come after those already due.
    pub events: VecDeque<Event>,
    /// A script put the body somewhere else, so the rest of the tick no longer applies.
    pub displaced: bool,
    /// The engine's contact memory is lost or unsafe, and must be rebuilt once.
    pub contacts_stale: bool,
    /// The host knows that no zone, marked surface or moving floor is near.
    pub is_on_plain_terrain: bool,
    /// A search knows that the body can go this far on each axis and meet nothing.
    pub free_way: f32,
    /// The tick is being played again, so what it did to the world is done already.
    pub is_replayed: bool,
    /// Where the last tick left the body.
    pub end: Option<Vector2>,
    pub gravity: Gravity,
    pub sleep: Sleep,
    pub posture: Posture,
    pub(super) ride: Ride,
    /// The one-way shapes that were under the feet on the last tick.
    pub(super) underfoot: Vec<(Rid, i32)>,
    pub(super) hold: Option<Hold>,
    tools: Option<Rc<Tools>>,
}

impl Tools {
    /// Has the other characters be where their last step or restore left them.
    #[inline]
    pub fn meet_others(&self, body: &Body, is_automatic: bool) {
        if is_automatic {
            self.presence.hand_to_engine();
        }
        if self.kit.index.unplaced.place_for(body, &self.presence) {
            self.order.get_or_init(|| self.kit.index.order.hold(body.get_rid()));
        }
    }

    pub fn marks(&self) -> &Marks {
        self.marks.get_or_init(|| Marks {
            wind: Mark::new(marks::WIND),
            spring: Mark::new(marks::LAUNCH_HEIGHT),
            hazard: Mark::new(marks::HAZARD),
            climbable: Mark::new(marks::CLIMBABLE),
            traction: Mark::new(marks::TRACTION),
        })
    }
}

impl Motor {
    pub fn enter_world(&mut self) {
        self.gravity.enter_tree();
        self.sleep.get_up();
        // Entering the tree clears the engine's contacts, so a reparented body would fall.
        self.contacts_stale = self.state.is_grounded();
        (self.tools, self.hold) = (None, None);
        self.ride = Ride::restored(None, self.frame.to_world(self.state.floor_velocity()));
    }

    /// Follows a change of `up_direction`.
    pub fn set_up(&mut self, body: &mut Body, up: Vector2) {
        let old = std::mem::replace(&mut self.frame, Frame { up });
        if old.up == up || !self.state.is_grounded() {
            return;
        }
        self.last_move.floor_normal.get_or_insert(Vec2::new(old.up.x, old.up.y));
        self.ride.forget_stretch();
        if old.up.dot(up) < body.get_floor_max_angle().cos() {
            self.state.lose_footing();
        } else if body.get_velocity() == old.to_world(self.state.velocity()) {
            // Walking round a planet, a velocity that did not turn too would lift off.
            self.write_velocity(body);
        }
    }

    /// `from_first_tick` is as for [`Gravity::on`].
    #[inline]
    pub fn local_gravity(&self, body: &Body, from_first_tick: bool) -> Vec2 {
        let gravity = self.gravity.on(body, from_first_tick);
        match self.gravity.follows_up {
            true => Vec2::NEG_Y * gravity.length(),
            false => self.frame.to_local(gravity),
        }
    }

    /// The body's velocity in its own frame, or None when that is not finite.
    pub fn velocity(&self, body: &Body) -> Option<Vec2> {
        let velocity = body.get_velocity();
        if velocity == self.frame.to_world(self.state.velocity()) {
            // Converting back would round, and pass for a push.
            return Some(self.state.velocity());
        }
        self.bounded(velocity)
    }

    pub fn bounded(&self, velocity: Vector2) -> Option<Vec2> {
        let limit = Vector2::splat(LARGEST_NUMBER);
        let local =
            velocity.is_finite().then(|| self.frame.to_local(velocity.clamp(-limit, limit)))?;
        // In a turned level, rounding would give a level velocity a rise that leaves the floor.
        Some(Vec2::select(local.abs().cmplt(Vec2::splat(local.length() * 1e-6)), Vec2::ZERO, local))
    }

    pub fn write_velocity(&self, body: &mut Body) {
        body.set_velocity(self.frame.to_world(self.state.velocity()));
    }

    /// How far the last tick took the body, its floor's part included. None once it has been moved since.
    pub fn whole_move(&self, body: &Body) -> Option<Vector2> {
        let (start, end) = self.last_move.start.zip(self.end).filter(|_| body.is_inside_tree())?;
        let is_there = end == body.get_global_position() && self.last_move.delta > 0.0;
        is_there.then(|| end - Vector2::new(start.x, start.y))
    }

    /// Whether the game has put the body where it is, as opposed to its own last move.
    pub fn was_placed(&self, body: &Body) -> bool {
        self.last_move.start.is_none()
            || !body.is_inside_tree()
            || ride::was_taken_away(body, self.frame, &self.last_move)
    }

    #[inline]
    pub fn is_carried_by_ticks(&self) -> bool {
        self.ride.is_timed && self.state.floor_velocity() != Vec2::ZERO
    }

    /// Has the next character that moves meet this one where it is now.
    #[inline]
    pub fn show_to_others(&self, body: &Body) {
        if let Some(tools) = &self.tools {
            let LastMove { start, delta, .. } = self.last_move;
            let start = start.filter(|_| delta > 0.0).map(|it| Vector2::new(it.x, it.y));
            let velocity =
                start.zip(self.end).map_or(Vector2::ZERO, |(from, to)| (to - from) / delta);
            tools.kit.index.unplaced.note_moved(&tools.presence, body, velocity);
        }
    }

    /// Takes note that the body is at `position`, where the game may have put it.
    #[inline]
    pub(super) fn find_at(&mut self, position: Vector2) {
        let way = self.end.replace(position).map_or(Vector2::ZERO, |end| position - end);
        if way.length_squared() > PUT_ELSEWHERE * PUT_ELSEWHERE {
            self.gravity.note_put_elsewhere();
            self.underfoot.clear();
        }
    }

    /// Lists the tile layers and the areas now, while a level loads, so that no tick has to.
    pub fn survey(&mut self, body: &Body) {
        if let Some(tools) = self.tools(body) {
            drop((tools.kit.index.tile_layers(), tools.kit.index.areas()));
        }
    }

    /// The body was put somewhere else, and touches nothing that it did.
    pub fn forget_place(&mut self) {
        self.forget_floor();
        (self.displaced, self.contacts_stale) = (true, self.state.is_grounded());
        self.gravity.note_put_elsewhere();
    }

    pub fn forget_floor(&mut self) {
        (self.last_move, self.hold) = (LastMove::default(), None);
        (self.ride, self.underfoot) = Default::default();
        self.contacts_stale = true;
    }

    pub fn restore(&mut self, state: State, last_move: LastMove) {
        // A game that rewinds puts its ladders and floors back too, so their motion counts from then.
        if state.tick() != self.state.tick() || last_move != self.last_move {
            self.hold = last_move.hold.map(Hold::restored);
            self.ride =
                Ride::restored(last_move.floor, self.frame.to_world(state.floor_velocity()));
            self.underfoot.clear();
        }
        (self.state, self.last_move, self.displaced) = (state, last_move, true);
        self.sleep.wake();
    }

    /// Call after a tick that left the character at rest.
    pub fn settle_to_sleep(&mut self, body: &Body, needs_ticks: bool) {
        let on_fixed_floor = self.ride.floor().is_some_and(|floor| !floor.source.can_move);
        if let Some(tools) = self.tools(body) {
            let sweeper = Sweeper { body, frame: self.frame, kit: &tools.kit };
            self.sleep.settle(sweeper, on_fixed_floor, needs_ticks);
        }
    }

    #[inline]
    pub fn sleeps_on(
        &mut self,
        body: &Body,
        delta: f32,
        needs_ticks: impl FnOnce() -> bool,
    ) -> bool {
        let sweeper =
            self.tools.as_ref().map(|tools| Sweeper { body, frame: self.frame, kit: &tools.kit });
        self.state.is_at_rest()
            && sweeper.is_some_and(|it| self.sleep.goes_on(it, delta, needs_ticks))
    }

    /// None for a body that is in no world.
    #[inline]
    pub fn tools(&mut self, body: &Body) -> Option<Rc<Tools>> {
        if self.tools.is_none() {
            self.use_index(body, LevelIndex::of(body)?);
        }
        self.tools.clone()
    }

    pub fn may_have_traction(&self) -> bool {
        self.tools.as_ref().is_none_or(|tools| tools.kit.index.may_have().traction)
    }

    /// `index` is that of the world that the body is in.
    pub fn use_index(&mut self, body: &Body, index: Rc<LevelIndex>) {
        let (kit, presence) = (Kit::new(body, index), Presence::of(&body.clone().upcast()));
        self.tools = Some(Rc::new(Tools {
            kit,
            presence,
            order: OnceCell::new(),
            zones: ZoneFinder::default(),
            marks: OnceCell::new(),
        }));
    }

    pub(super) fn floor_normal(&self) -> Option<Vector2> {
        self.last_move.floor_normal.and_then(|normal| {
            let normal = Vector2::new(normal.x, normal.y);
            normal.is_normalized().then_some(normal)
        })
    }

    pub(super) fn apply_posture(&mut self, body: &Body, tuning: &Tuning) {
        self.posture.set_height(body, self.frame, self.state.crouched_height(tuning));
    }
}
