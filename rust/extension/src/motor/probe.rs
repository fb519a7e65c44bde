//! Answers the core's questions about the level.

use std::cell::{Cell, OnceCell};

use godot::prelude::*;
use rust_platformer_core::{Ledge, Side, State, Surroundings, Vec2, Zones};

use super::footing::{FLOOR_REACH, carrying_velocity};
use super::posture::Foot;
use super::shapes::{self, Bounds};
use super::sweep::{Hit, Sweep, Sweeper, is_upright};
use super::{Body, Clock, Motor, Tools, passing};
use crate::level::marks::{Mark, Marked};
use crate::level::surface;
use crate::level::zones::Region;
use crate::watched::Watched;

/// Enough for a one-way margin of 16 px.
const DEEPEST_DROP: f32 = 16.5;
/// Seconds between looks for a traction that a script gave to a node already in the tree.
const TRACTION_CHECK: f32 = 0.5;
/// A ladder that goes further than this in one tick, in pixels, was put somewhere else.
const FURTHEST_LADDER: f32 = 48.0;

/// The ladder that the body is on, and where it was on the last tick.
#[derive(Clone, Copy)]
pub struct Ladder(Watched<Node2D>, Transform2D);

pub struct Probe<'a> {
    sweeper: Sweeper<'a>,
    tools: &'a Tools,
    /// While crouched: the standing body's box, and how much narrower and lower it is now.
    crouch: Option<(Bounds, Vec2)>,
    foot: Foot,
    floor_velocity: Vec2,
    floor_normal: Option<Vector2>,
    /// How much of its floor's motion the body has yet to follow, in seconds.
    carry_time: f32,
    delta: f32,
    tick: u32,
    spares_traction: bool,
    is_on_plain_terrain: bool,
    last_ladder: Option<Ladder>,
    found_ladder: Cell<Option<Watched<Node2D>>>,
    bounds: OnceCell<Bounds>,
}

impl Motor {
    pub(super) fn probe<'a>(&self, body: &'a Body, tools: &'a Tools, carry_time: f32) -> Probe<'a> {
        Probe {
            sweeper: self.sweeper(body, tools),
            tools,
            crouch: self.posture.crouch(),
            foot: self.posture.foot(),
            floor_velocity: self.state.floor_velocity(),
            floor_normal: self.floor_normal(),
            carry_time,
            delta: 0.0,
            tick: self.state.tick(),
            spares_traction: false,
            is_on_plain_terrain: self.is_on_plain_terrain,
            last_ladder: self.ladder,
            found_ladder: Cell::new(None),
            bounds: OnceCell::new(),
        }
    }
}

impl Probe<'_> {
    pub(super) fn during(self, clock: Clock) -> Self {
        Self { delta: clock.delta, spares_traction: clock.automatic, ..self }
    }

    /// A script may call before or after the tick, so a moving floor may or may not be a tick ahead.
    pub(super) fn between_ticks(mut self) -> Self {
        let margin = self.sweeper.body.get_safe_margin();
        let touches = || {
            self.sweeper
                .floor_below(Vec2::ZERO, 1.0)
                .is_some_and(|floor| floor.travel.y.abs() < 2.0 * margin)
        };
        if self.floor_velocity.y != 0.0 && !touches() {
            self.carry_time = self.sweeper.body.get_physics_process_delta_time() as f32;
        }
        self
    }

    pub(super) fn ladder_to_follow(&self, state: &State) -> Option<Ladder> {
        let ladder = self.found_ladder.get().filter(|_| state.is_gripping())?;
        Some(Ladder(ladder, ladder.get()?.get_global_transform()))
    }

    /// The first area or tile layer that has `mark` where the body is, or else at `point`.
    pub fn zone(&self, mark: &Mark, point: Option<Vector2>) -> Option<Gd<Node>> {
        let region = point.map_or_else(|| self.region(), Region::point);
        let found =
            self.marked_in(region, &[mark]).into_iter().find(|marked| mark.is_set_on(marked));
        found.map(|marked| marked.node)
    }

    /// A round body that crouches gets between walls where it could not stand.
    fn is_in_shaft(&self) -> bool {
        let growth = self.crouch.map_or(0.0, |(_, shrinkage)| shrinkage.x) - self.sweeper.skin();
        let room = |side: f32| {
            let wall = self.sweeper.hit(Vec2::ZERO, Vec2::X * side * growth);
            wall.filter(|wall| is_upright(wall.normal)).map_or(growth, |wall| wall.travel.x * side)
        };
        growth > 0.0 && room(1.0) + room(-1.0) < growth
    }

    /// What the head is against. Its middle decides, and else the side that is further under.
    pub fn overhead(&self) -> Option<Hit> {
        let Sweeper { body, frame, .. } = self.sweeper;
        let (place, bounds) = (body.get_global_transform(), self.bounds());
        let thin = self.sweeper.own_scale(Vec2::new(0.01, 1.0));
        let above = |share: f32| {
            let aside = frame.right() * (bounds.feet.x + bounds.size.x * share);
            let from = place.scaled_local(thin).translated(aside);
            let sweep =
                Sweep { from, motion: frame.up, touching_counts: true, rays_collide: false };
            self.sweeper
                .run(sweep)
                .then(|| self.sweeper.last_hit())
                .filter(|hit| hit.normal.y < 0.0)
        };
        [0.0, -0.17, 0.17, -0.33, 0.33, -0.49, 0.49]
            .into_iter()
            .find_map(above)
            .or_else(|| self.sweeper.last_move_hits().find(|hit| hit.normal.y < 0.0))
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

    fn zone_marks(&self) -> &[Mark; 4] {
        let names = ["wind", "launch_height", "hazard", "climbable"];
        self.tools.zone_marks.get_or_init(|| names.map(Mark::new))
    }

    fn marked_in(&self, region: Region, marks: &[&Mark]) -> Vec<Marked> {
        let find = |index| self.tools.zones.find(self.sweeper.body, index, region, marks);
        self.tools.index.as_deref().map(find).unwrap_or_default()
    }

    fn floor(&self) -> Option<Hit> {
        self.sweeper.floor(if self.floor_velocity.y < 0.0 { FLOOR_REACH } else { 1.0 })
    }

    fn wall(&self, side: Side, distance: f32) -> Option<Hit> {
        let reach = distance + self.sweeper.body.get_safe_margin() * 2.0;
        self.sweeper
            .past_squeeze(Vec2::ZERO, Vec2::X * side.sign() * reach, false)
            .filter(|wall| is_upright(wall.normal))
    }
}

impl Surroundings for Probe<'_> {
    fn size(&self) -> Vec2 {
        self.bounds().size
    }

    fn traction(&self) -> f32 {
        let index = self.tools.index.as_ref();
        let is_due = || {
            let ticks = self.tick.wrapping_sub(self.tools.traction_checked.get());
            ticks as f32 * self.delta >= TRACTION_CHECK
        };
        let is_unmarked = || !index.is_some_and(|index| index.may_have_traction()) && !is_due();
        if self.is_on_plain_terrain || (self.spares_traction && is_unmarked()) {
            return 1.0;
        }
        self.tools.traction_checked.set(self.tick);
        let traction = self.floor().and_then(|floor| surface::traction(&floor));
        traction.inspect(|_| index.iter().for_each(|index| index.note_traction())).unwrap_or(1.0)
    }

    fn bounce(&self) -> f32 {
        let floor = (!self.is_on_plain_terrain).then(|| self.floor()).flatten();
        floor.and_then(|floor| surface::bounce(&floor)).unwrap_or(0.0)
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
        self.wall(side, distance).is_some_and(|wall| !surface::is_slick(&wall))
    }

    /// A one-way platform stops pushing back once the feet are deeper than its margin. Solid
    /// ground never does, so no layers or tile data need be known.
    fn way_down(&self) -> Option<Vec2> {
        let floor = self.floor()?;
        if surface::is_known_solid(&floor) {
            return None;
        }
        let carry = carrying_velocity(self.sweeper, &floor).unwrap_or_default() * self.carry_time;
        let carry = self
            .sweeper
            .hit(Vec2::ZERO, carry.with_y(0.0))
            .map_or(carry, |wall| carry.with_x(wall.travel.x));
        // A lift's margin grows by its rise in a tick. Past its own height the body would leave a thin solid floor.
        let lift = self.floor_velocity.y.max(0.0)
            * self.sweeper.body.get_physics_process_delta_time() as f32;
        let deepest = (DEEPEST_DROP + lift).min(self.height() - 0.5);
        (1..)
            .map(|pixels| pixels as f32 + 0.5)
            .take_while(|&depth| depth <= deepest)
            .map(|depth| carry + Vec2::NEG_Y * depth)
            .find(|&shift| {
                let _across = (self.foot != Foot::Plain)
                    .then(|| passing::platforms_across_body(self.sweeper, shift));
                let _passing = passing::platforms_above_feet(self.sweeper, shift, Vec2::ZERO);
                self.sweeper.can_fall_from(shift)
            })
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
        let [.., climbable] = self.zone_marks();
        let ladder = self.zone(climbable, Some(point));
        let ladder = ladder.and_then(|ladder| ladder.try_cast::<Node2D>().ok());
        ladder.inspect(|ladder| self.found_ladder.set(Some(Watched::new(ladder)))).is_some()
    }

    /// An area has no velocity of its own, so this is told from where it was.
    fn ladder_velocity(&self) -> Vec2 {
        let carried = |Ladder(ladder, before): Ladder| {
            let now = ladder.get()?.get_global_transform();
            let position = self.sweeper.body.get_global_position();
            let turned = now.a != before.a || now.b != before.b;
            let motion = if turned {
                now * (before.affine_inverse() * position) - position
            } else {
                now.origin - before.origin
            };
            (motion.length() <= FURTHEST_LADDER)
                .then(|| self.sweeper.frame.to_local(motion) / self.delta)
        };
        self.last_ladder.and_then(carried).unwrap_or_default()
    }

    fn ledge(&self, side: Side, lowest: f32, highest: f32) -> Option<Ledge> {
        let raised = Vec2::Y * highest;
        let across = Vec2::X * side.sign() * self.size().x * 0.75;
        if !self.sweeper.is_clear(raised, across) {
            return None;
        }
        let top = self.sweeper.floor_below(raised + across, highest - lowest)?;
        let height = highest + top.travel.y;
        (self.sweeper.is_clear(Vec2::ZERO, Vec2::Y * height) && !surface::is_slick(&top))
            .then_some(Ledge { height, velocity: top.velocity })
    }

    fn zones(&self) -> Zones {
        if self.is_on_plain_terrain {
            return Zones::default();
        }
        let [wind, spring, hazard, _] = self.zone_marks();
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
