//! Answers the core's questions about the level.

use std::cell::{Cell, OnceCell};

use godot::classes::physics_server_2d::BodyMode;
use godot::prelude::*;
use rust_platformer_core::{Ledge, Side, State, Surroundings, Vec2, Zones};

use super::clock::Clock;
use super::floor::floor_ridden;
use super::memory::{Hold, Marks, Motor, Tools};
use crate::physics::body::Body;
use crate::physics::contacts::{Contact, nearest_of};
use crate::physics::nearby::{Nearby, Piece};
use crate::physics::sweep::{FLAT, Hit, Sweeper, is_sloped, is_upright};
use crate::support::threads::{physics_server, wait_for_physics};
use crate::support::watched::Watched;
use crate::world::marks::{Mark, Marked};
use crate::world::movers::with_parents;
use crate::world::shapes::{self, Bounds};
use crate::world::surface::Spot;
use crate::world::zones::Region;

/// A drop puts the feet this many pixels into a one-way floor.
const DROP_DEPTH: f32 = 1.5;
/// A ladder or ledge that goes further than this in one tick, in pixels, was put somewhere else.
const FURTHEST_HOLD: f32 = 48.0;
/// A wall that moves away is followed for at most this many pixels in a tick.
const FURTHEST_WALL: f32 = 12.0;

pub struct Probe<'a> {
    sweeper: Sweeper<'a>,
    tools: &'a Tools,
    clock: Clock,
    /// While crouched: the standing body's box, and how much narrower and lower it is now.
    crouch: Option<(Bounds, Vec2)>,
    is_grounded: bool,
    floor: Option<Spot>,
    floor_normal: Option<Vector2>,
    /// How far the floor has moved since the last tick, when asked between ticks.
    unfollowed: Vec2,
    is_on_plain_terrain: bool,
    last_hold: Option<Hold>,
    found_hold: Cell<Option<Watched<Node2D>>>,
    bounds: OnceCell<Bounds>,
}

/// Asks about the level between two ticks. None for a body that is in no world.
pub fn look<T>(
    motor: &mut Motor,
    body: &Body,
    ask: impl FnOnce(&Probe, &mut State) -> T,
) -> Option<T> {
    wait_for_physics(body.get_rid());
    let (tools, delta) = (motor.tools(body)?, motor.last_move.delta);
    let mut probe =
        Probe::new(motor, body, &tools, Clock { delta, engine_delta: delta, automatic: false });
    if motor.state.is_grounded() {
        probe.unfollowed = motor.ride.unfollowed(probe.sweeper);
    }
    Some(ask(&probe, &mut motor.state))
}

impl<'a> Probe<'a> {
    #[inline]
    pub(super) fn new(motor: &Motor, body: &'a Body, tools: &'a Tools, clock: Clock) -> Self {
        Self {
            sweeper: Sweeper { body, frame: motor.frame, kit: &tools.kit },
            tools,
            clock,
            crouch: motor.posture.crouch(),
            is_grounded: motor.state.is_grounded(),
            floor: motor.ride.floor().map(|floor| floor.spot),
            floor_normal: motor.floor_normal(),
            unfollowed: Vec2::ZERO,
            is_on_plain_terrain: motor.is_on_plain_terrain,
            last_hold: motor.hold,
            found_hold: Cell::new(None),
            bounds: OnceCell::new(),
        }
    }

    pub(super) fn hold_to_follow(&self, state: &State) -> Option<Hold> {
        let held = self.found_hold.get().filter(|_| state.is_gripping())?;
        let (node, place) = (held.get()?, held.get()?.get_global_transform());
        let has_moved = self.last_hold.is_some_and(|last| last.is_of(held) && last.place != place);
        let may_move = has_moved || with_parents(node).any(|it| it.is_class("AnimatableBody2D"));
        Some(Hold { node: Some(held), place, may_move })
    }

    /// The ladder that was at `place` on the last tick, after a rewind.
    fn ladder_from(&self, place: Transform2D) -> Option<Gd<Node2D>> {
        let (mark, region) = (&self.tools.marks().climbable, self.region());
        let around = Region { size: region.size + Vector2::splat(2.0 * FURTHEST_HOLD), ..region };
        let ladders = self.marked_in(around, &[mark]).into_iter().filter(|it| mark.is_set_on(it));
        let distance = |node: &Gd<Node2D>| node.get_global_position().distance_to(place.origin);
        (ladders.filter_map(|ladder| ladder.node.try_cast().ok()))
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// An area or a static body has no velocity of its own, so this is told from where it was.
    fn velocity_of(&self, held: &Gd<Node2D>, before: Transform2D) -> Option<Vec2> {
        let now = held.get_global_transform();
        let position = self.sweeper.body.get_global_position();
        let turned = now.a != before.a || now.b != before.b;
        let motion = if turned {
            now * (before.affine_inverse() * position) - position
        } else {
            now.origin - before.origin
        };
        (motion.length() <= FURTHEST_HOLD)
            .then(|| self.sweeper.frame.to_local(motion) / self.clock.delta)
    }

    fn ledge_velocity(&self, top: Hit) -> Vec2 {
        let is_static = physics_server().body_get_mode(top.rid) == BodyMode::STATIC;
        let node = top.spot.collider.get::<Node2D>().filter(|_| is_static);
        self.found_hold.set(node.as_ref().map(Watched::new));
        let last = node.zip(self.last_hold).filter(|(node, last)| last.is_of(Watched::new(node)));
        let own = last.and_then(|(node, last)| self.velocity_of(&node, last.place));
        top.velocity + own.unwrap_or_default()
    }

    /// The first area or tile layer that has `mark` where the body is, or else at `point`.
    pub fn zone(&self, mark: &Mark, point: Option<Vector2>) -> Option<Gd<Node>> {
        let region = point.map_or_else(|| self.region(), Region::point);
        let found =
            self.marked_in(region, &[mark]).into_iter().find(|marked| mark.is_set_on(marked));
        found.map(|marked| marked.node)
    }

    /// A round body that crouches gets narrower, and so gets in where it could not stand. On the floor
    /// only walls count, since standing up between two slopes just lifts it.
    fn is_in_shaft(&self) -> bool {
        let growth = self.crouch.map_or(0.0, |(_, shrinkage)| shrinkage.x) / 2.0;
        if growth <= self.sweeper.skin() {
            return false;
        }
        let nearby = self.nearby(Vec2::ZERO, 3.0 * growth);
        let at = if self.is_grounded { Vec2::ZERO } else { Vec2::Y * growth };
        let walls: Vec<_> = nearby
            .touching(at, 2.0 * growth)
            .filter(|it| !self.is_grounded || is_upright(it.normal))
            .collect();
        let room = |side: f32| {
            nearest_of(walls.iter().copied().filter(|it| it.normal.x * side > FLAT))
                .map(|it| it.gap)
        };
        room(1.0)
            .zip(room(-1.0))
            .is_some_and(|(left, right)| left + right < 2.0 * growth - nearby.skin())
    }

    /// What the head is against, and its cell if that is a tile. The one nearest the middle counts.
    pub fn overhead(&self) -> Option<(Gd<Node>, Vector2i)> {
        let nearby = self.nearby(Vec2::ZERO, 2.0);
        let above = nearby.ahead(Vec2::ZERO, Vec2::Y, 1.0);
        let ceiling = above.min_by(|a, b| nearby.off_middle(a).total_cmp(&nearby.off_middle(b)));
        let brushed = || self.sweeper.last_move_hits().find(|hit| hit.normal.y < 0.0);
        let spot = ceiling.map(|it| nearby.spot_of(&it)).or_else(|| Some(brushed()?.spot))?;
        Some((spot.collider.get()?, spot.cell(&self.tools.kit.index).unwrap_or_default()))
    }

    /// What the middle of the body stands on, and its cell if that is a tile.
    pub fn underfoot(&self) -> Option<(Gd<Node>, Option<Vector2i>)> {
        let nearby = self.nearby(self.unfollowed, 2.0);
        let spot = floor_ridden(&nearby, false).map(|it| nearby.spot_of(&it)).or(self.floor)?;
        Some((spot.collider.get()?, spot.cell(&self.tools.kit.index)))
    }

    /// Whether a line straight down, `ahead` of the body's front, meets nothing that the body could walk
    /// down to by a slope or by a `step`.
    pub fn is_at_edge(&self, side: Side, ahead: f32, step: f32) -> bool {
        let (Bounds { feet, size }, body) = (self.bounds(), self.sweeper.body);
        let across = size.x / 2.0 + ahead + self.sweeper.skin();
        // A box on a slope stands on its rear corner.
        let slope = (across + size.x / 2.0) * body.get_floor_max_angle().min(1.2).tan();
        let allowed = step.max(body.get_floor_snap_length()) + 1.0;
        let front = Vec2::X * side.sign() * across;
        let nearby = self.nearby(self.unfollowed + front, slope + allowed);
        let from = feet + Vec2::Y * slope;
        let below = |piece: &Piece, from| {
            piece.outline.sweep(from, Vec2::NEG_Y, 2.0 * slope + allowed, 0.0)
        };
        let is_slope_under = |piece| below(piece, from - front).is_some_and(|hit| is_sloped(hit.1));
        let is_on_slope = self.floor_slope() != 0.0 || nearby.pieces.iter().any(is_slope_under);
        let holds = |piece: &&Piece| {
            let is_near = |(distance, normal): (f32, Vec2)| {
                is_on_slope || is_sloped(normal) || distance - slope <= allowed
            };
            piece.outline.nearest(feet).gap <= 0.0 || below(piece, from).is_some_and(is_near)
        };
        let is_ground = |piece: &Piece| nearby.collides_with(piece, Vec2::Y);
        !nearby.pieces.iter().filter(holds).any(is_ground)
    }

    /// Whether the body is deeper in solid ground than a careless placing by hand would leave it.
    pub fn is_buried(&self) -> bool {
        let nearby = self.nearby(Vec2::ZERO, 1.0);
        nearby.touching(Vec2::ZERO, -self.size().min_element() / 4.0).next().is_some()
    }

    pub fn bounds(&self) -> Bounds {
        let whole = || shapes::bounds(self.sweeper.body, self.sweeper.frame);
        *self.bounds.get_or_init(|| self.crouch.map_or_else(whole, |(standing, _)| standing))
    }

    fn height(&self) -> f32 {
        self.size().y - self.crouch.map_or(0.0, |(_, shrinkage)| shrinkage.y)
    }

    pub fn region(&self) -> Region {
        let Sweeper { body, frame, .. } = self.sweeper;
        let middle = self.bounds().feet + Vec2::Y * self.height() / 2.0;
        let origin = body.get_global_position() + frame.to_world(middle);
        Region {
            place: Transform2D::from_cols(frame.right(), -frame.up, origin),
            size: Vector2::new(self.size().x, self.height()),
        }
    }

    fn marked_in(&self, region: Region, marks: &[&Mark]) -> Vec<Marked> {
        self.tools.zones.find(self.sweeper.body.get_rid(), &self.tools.kit.index, region, marks)
    }

    fn nearby(&self, offset: Vec2, reach: f32) -> Nearby<'a> {
        let Sweeper { body, frame, kit } = self.sweeper;
        let origin = body.get_global_position() + frame.to_world(offset);
        let nearby = Nearby::gather(body, frame, kit, origin, Vec2::ZERO, reach);
        nearby.pass_one_ways(self.clock.delta);
        nearby
    }

    /// None unless a wall that can be gripped is within `distance`.
    fn grippable_wall_velocity(&self, side: Side, distance: f32) -> Option<Vec2> {
        let (way, nearby) =
            (Vec2::X * side.sign(), self.nearby(Vec2::ZERO, distance + FURTHEST_WALL));
        // A wall that moves away was that much nearer when the body last pressed on it.
        let is_in_reach = |wall: &Contact| {
            let receded = nearby.velocity_of(wall).dot(way).max(0.0)
                * self.clock.delta.max(self.sweeper.body.get_physics_process_delta_time() as f32);
            wall.gap < distance + 2.0 * nearby.margin + receded
        };
        let wall = nearest_of(
            nearby
                .ahead(Vec2::ZERO, way, distance + FURTHEST_WALL)
                .filter(|it| is_upright(it.normal)),
        );
        wall.filter(is_in_reach)
            .filter(|wall| !nearby.spot_of(wall).is_slick(&self.tools.kit.index))
            .map(|wall| nearby.velocity_of(&wall))
    }

    /// Where the feet are on the floor.
    fn floor(&self) -> Option<Spot> {
        let Sweeper { frame, .. } = self.sweeper;
        let is_floor = |normal| self.sweeper.is_floor(frame.to_local(normal));
        let landed_on = || {
            self.sweeper.last_move_hits().map(|hit| hit.spot).rfind(|spot| is_floor(spot.normal))
        };
        let exact = || {
            let nearby = self.nearby(Vec2::ZERO, 2.0);
            floor_ridden(&nearby, false).map(|contact| nearby.spot_of(&contact))
        };
        let by_engine = (landed_on().filter(|spot| spot.collider.get::<Node>().is_some()))
            .or_else(|| Some(self.sweeper.floor_below(Vec2::ZERO, 1.0)?.spot));
        // Of two floors, the engine names the one that comes first in its order of bodies.
        let is_ridden = |spot: &Spot| self.floor.is_some_and(|it| it.collider == spot.collider);
        by_engine.filter(is_ridden).or_else(|| {
            let ridden = exact();
            by_engine.filter(|spot| ridden.is_none_or(|it| it.collider == spot.collider)).or(ridden)
        })
    }
}

impl Surroundings for Probe<'_> {
    fn size(&self) -> Vec2 {
        self.bounds().size
    }

    fn traction(&self) -> f32 {
        let index = &self.tools.kit.index;
        let is_marked = |floor: Spot| {
            let has_mark = |node: Gd<Node>| self.tools.marks().traction.may_be_on(&node);
            let look = || floor.collider.get().is_some_and(has_mark);
            if self.clock.automatic { index.has_traction(floor.collider.0, look) } else { look() }
        };
        if self.is_on_plain_terrain
            || !(index.may_have().traction || self.floor.is_none_or(is_marked))
        {
            return 1.0;
        }
        let traction = self.floor().and_then(|floor| floor.traction(index));
        traction.inspect(|_| index.note_traction()).unwrap_or(1.0)
    }

    fn bounce(&self) -> f32 {
        let floor = (!self.is_on_plain_terrain).then(|| self.floor()).flatten();
        floor.and_then(|floor| floor.bounce(&self.tools.kit.index)).unwrap_or(0.0)
    }

    fn floor_slope(&self) -> f32 {
        let normal =
            self.floor_normal.map_or(Vec2::Y, |normal| self.sweeper.frame.to_local(normal));
        if normal.y > 0.0 { -normal.x / normal.y } else { 0.0 }
    }

    fn floor_within(&self, distance: f32) -> bool {
        self.sweeper.floor_below(Vec2::ZERO, distance).is_some()
    }

    fn wall_within(&self, side: Side, distance: f32) -> bool {
        self.grippable_wall_velocity(side, distance).is_some()
    }

    fn wall_velocity(&self, side: Side) -> Vec2 {
        let wall = (!self.is_on_plain_terrain).then(|| self.grippable_wall_velocity(side, 1.0));
        wall.flatten().unwrap_or_default()
    }

    fn way_down(&self) -> Option<Vec2> {
        let nearby = self.nearby(self.unfollowed, 2.0 * DROP_DEPTH);
        let under: Vec<_> =
            nearby.ahead(Vec2::ZERO, Vec2::NEG_Y, DROP_DEPTH + nearby.margin).collect();
        let is_open = !under.is_empty() && under.iter().all(|it| it.piece.one_way.is_some());
        is_open.then_some(Vec2::NEG_Y * DROP_DEPTH)
    }

    fn has_headroom(&self) -> bool {
        // Less the margins, so that a body stands up where it just fits.
        let growth = self.size().y - self.height() - 2.0 * self.sweeper.body.get_safe_margin();
        growth <= 0.0
            || (self.sweeper.is_clear(Vec2::ZERO, Vec2::Y * growth) && !self.is_in_shaft())
    }

    fn ladder_at(&self, point: Vec2) -> bool {
        let Sweeper { body, frame, .. } = self.sweeper;
        let point = body.get_global_position() + frame.to_world(self.bounds().feet + point);
        let ladder = self.zone(&self.tools.marks().climbable, Some(point));
        let ladder = ladder.and_then(|ladder| ladder.try_cast::<Node2D>().ok());
        ladder.inspect(|ladder| self.found_hold.set(Some(Watched::new(ladder)))).is_some()
    }

    fn ladder_velocity(&self) -> Vec2 {
        let velocity = |Hold { node, place, .. }| {
            self.velocity_of(&node.map_or_else(|| self.ladder_from(place), Watched::get)?, place)
        };
        self.last_hold.and_then(velocity).unwrap_or_default()
    }

    fn ledge(&self, side: Side, lowest: f32, highest: f32) -> Option<Ledge> {
        let raised = Vec2::Y * highest;
        let across = Vec2::X * side.sign() * self.size().x * 0.75;
        if !self.sweeper.is_clear(raised, across) {
            return None;
        }
        let top = self.sweeper.floor_below(raised + across, highest - lowest)?;
        let height = highest + top.travel.y;
        (self.sweeper.is_clear(Vec2::ZERO, Vec2::Y * height)
            && !top.spot.is_slick(&self.tools.kit.index))
        .then(|| Ledge { height, velocity: self.ledge_velocity(top) })
    }

    fn zones(&self) -> Zones {
        if self.is_on_plain_terrain
            || (self.clock.automatic && !self.tools.kit.index.may_have_zones())
        {
            return Zones::default();
        }
        let Marks { wind, spring, hazard, .. } = self.tools.marks();
        let found = self.marked_in(self.region(), &[wind, spring, hazard]);
        // Each area counts once, and so does each layer, however many of its tiles the body is in.
        let mut winds: Vec<_> =
            found.iter().filter_map(|zone| Some((&zone.node, wind.vector_on(zone)?))).collect();
        winds.dedup_by_key(|(node, _)| *node);
        Zones {
            wind: self.sweeper.frame.to_local(winds.iter().map(|(_, wind)| *wind).sum()),
            launch_height: found
                .iter()
                .filter_map(|zone| spring.number_on(zone))
                .fold(0.0, f32::max),
            hazard: found.iter().any(|zone| hazard.is_set_on(zone)),
        }
    }
}
