//! Answers the core's questions about the level.

use std::cell::{Cell, OnceCell};

use rust_platformer_core::{Ledge, Side, Surroundings, Vec2};

use super::footing::{FLOOR_REACH, carrying_velocity};
use super::passing::Passing;
use super::shapes::{self, Bounds};
use super::slide::UPRIGHT;
use super::sweep::{Hit, Sweeper};
use super::{Body, ladders, level_index, surface};
use crate::frame::Frame;

/// Enough for a one-way margin of 16 px.
const DEEPEST_DROP: f32 = 16.5;

/// Seconds between looks for a traction that a script gave to a node already in the tree.
const TRACTION_CHECK: f32 = 0.5;

/// The time until the next such look.
#[derive(Default)]
pub struct TractionCheck(Cell<f32>);

impl TractionCheck {
    pub fn count_down(&mut self, delta: f32) {
        *self.0.get_mut() -= delta;
    }

    fn take_turn(&self) -> bool {
        let due = self.0.get() <= 0.0;
        if due {
            self.0.set(TRACTION_CHECK);
        }
        due
    }
}

pub struct Probe<'a> {
    sweeper: Sweeper<'a>,
    crouch_height: Option<f32>,
    floor_velocity: Vec2,
    /// How much of its floor's motion the body has yet to follow, in seconds.
    carry_time: f32,
    /// None looks on every tick.
    traction_due: Option<&'a TractionCheck>,
    bounds: OnceCell<Bounds>,
}

impl<'a> Probe<'a> {
    pub fn new(
        body: &'a Body,
        frame: Frame,
        crouch_height: Option<f32>,
        floor_velocity: Vec2,
        carry_time: f32,
    ) -> Self {
        Self {
            sweeper: Sweeper { body, frame },
            crouch_height,
            floor_velocity,
            carry_time,
            traction_due: None,
            bounds: OnceCell::new(),
        }
    }

    pub fn sparing_traction(self, check: Option<&'a TractionCheck>) -> Self {
        Self { traction_due: check, ..self }
    }

    /// A script may call before or after the tick, so a moving floor may or may not be a tick ahead.
    pub fn between_ticks(mut self) -> Self {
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

    fn bounds(&self) -> Bounds {
        *self.bounds.get_or_init(|| shapes::bounds(self.sweeper.body, self.sweeper.frame))
    }

    fn floor(&self) -> Option<Hit> {
        self.sweeper.floor(if self.floor_velocity.y < 0.0 { FLOOR_REACH } else { 1.0 })
    }
}

impl Surroundings for Probe<'_> {
    fn size(&self) -> Vec2 {
        self.bounds().size
    }

    fn traction(&self) -> f32 {
        if !self
            .traction_due
            .is_none_or(|due| due.take_turn() || level_index::has_traction(self.sweeper.body))
        {
            return 1.0;
        }
        let traction = self.floor().and_then(|floor| surface::traction(&floor.collision));
        traction.inspect(|_| level_index::note_traction()).unwrap_or(1.0)
    }

    fn bounce(&self) -> f32 {
        self.floor().and_then(|floor| surface::bounce(&floor.collision)).unwrap_or(0.0)
    }

    fn floor_slope(&self) -> f32 {
        let normal = self.sweeper.frame.to_local(self.sweeper.body.get_floor_normal());
        if normal.y > 0.0 { -normal.x / normal.y } else { 0.0 }
    }

    fn floor_within(&self, distance: f32) -> bool {
        self.sweeper.floor_below(Vec2::ZERO, distance).is_some()
    }

    fn wall_within(&self, side: Side, distance: f32) -> bool {
        let reach = distance + self.sweeper.body.get_safe_margin() * 2.0;
        self.sweeper
            .hit(Vec2::ZERO, Vec2::X * side.sign() * reach)
            .is_some_and(|wall| wall.normal.y.abs() < UPRIGHT)
    }

    /// A one-way platform stops pushing back once the feet are deeper than its margin. Solid
    /// ground never does, so no layers or tile data need be known.
    fn way_down(&self) -> Option<Vec2> {
        let Sweeper { body, frame } = self.sweeper;
        let floor = self.floor()?;
        if surface::is_known_solid(&floor.collision) {
            return None;
        }
        let carry = frame.to_local(carrying_velocity(body, floor.collision.get_collider_rid()))
            * self.carry_time;
        let carry = if carry.is_finite() { carry } else { Vec2::ZERO };
        let carry = self
            .sweeper
            .hit(Vec2::ZERO, carry.with_y(0.0))
            .map_or(carry, |wall| carry.with_x(wall.travel.x));
        // A lift's margin grows by its rise in a tick. Past its own height the body would leave a thin solid floor.
        let lift = self.floor_velocity.y.max(0.0) * body.get_physics_process_delta_time() as f32;
        let deepest = (DEEPEST_DROP + lift)
            .min(self.crouch_height.unwrap_or(f32::MAX).min(self.size().y) - 0.5);
        (1..)
            .map(|pixels| pixels as f32 + 0.5)
            .take_while(|&depth| depth <= deepest)
            .map(|depth| carry + Vec2::NEG_Y * depth)
            .find(|&shift| {
                let _passing = Passing::platforms_above_feet(self.sweeper, shift, Vec2::ZERO);
                self.sweeper.can_fall_from(shift)
            })
    }

    fn has_headroom(&self) -> bool {
        let growth = self.crouch_height.map_or(0.0, |height| self.size().y - height);
        growth <= 0.0 || self.sweeper.is_clear(Vec2::ZERO, Vec2::Y * growth)
    }

    fn ladder_at(&self, point: Vec2) -> bool {
        let Sweeper { body, frame } = self.sweeper;
        ladders::is_climbable(
            body,
            body.get_global_position() + frame.to_world(self.bounds().feet + point),
        )
    }

    fn ledge(&self, side: Side, lowest: f32, highest: f32) -> Option<Ledge> {
        let raised = Vec2::Y * highest;
        let across = Vec2::X * side.sign() * self.size().x * 0.75;
        if !self.sweeper.is_clear(raised, across) {
            return None;
        }
        let top = self.sweeper.floor_below(raised + across, highest - lowest)?;
        let height = highest + top.travel.y;
        let velocity = Some(top.collision.get_collider_velocity())
            .filter(|velocity| velocity.is_finite())
            .unwrap_or_default();
        self.sweeper
            .is_clear(Vec2::ZERO, Vec2::Y * height)
            .then(|| Ledge { height, velocity: self.sweeper.frame.to_local(velocity) })
    }

    fn last_travel(&self) -> Option<Vec2> {
        Some(self.sweeper.frame.to_local(self.sweeper.body.get_position_delta()))
    }
}
