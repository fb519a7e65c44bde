//! A body, a hazard or one shape of those that moves or blinks in a loop, as plain data.

use std::rc::Rc;

use godot::classes::Engine;
use godot::prelude::*;
use rust_platformer_level_map::{fingerprint, offsets_between};

use super::object::PlainObject;
use crate::support::watched::Watched;
use crate::world::loops::{Clock, Drivers};

/// A loop may take this many seconds.
const LONGEST_LOOP: f64 = 120.0;
/// A change to a loop is told from this many of its places.
const HASHED_PLACES: u32 = 13;

#[derive(Clone)]
pub struct PlainMover {
    pub name: String,
    /// It is at the origin.
    pub object: PlainObject,
    pub is_solid: bool,
    pub timing: Timing,
    /// How many ticks its loop is ahead of the others.
    pub offset: u32,
    /// One for each tick of the loop. It is empty until `sample` is called.
    pub places: Vec<Transform2D>,
    /// For each of those, whether it is switched on.
    pub is_on: Vec<bool>,
    course: u64,
}

/// What tells how far through its loop a mover is.
#[derive(Clone)]
pub struct Timing {
    pub node: Watched<Node2D>,
    /// In ticks.
    pub period: u32,
    /// A loop of no whole number of ticks drifts against the others.
    is_whole: bool,
    clock: Clock,
    drivers: Rc<Drivers>,
}

impl Timing {
    /// In ticks, as characters meet it now.
    pub fn phase(&self) -> Option<f32> {
        let period = f64::from(self.period);
        Some(
            (self.drivers.solid_share(&self.node.get()?, self.clock, 1.0 / period)? * period)
                as f32,
        )
    }

    /// An animation moves once in a frame, and a lift may be stepped at any time.
    pub fn is_by_frames(&self) -> bool {
        matches!(self.clock, Clock::Player(_))
    }

    fn places(&self, count: u32) -> Option<Vec<Transform2D>> {
        let (node, share) = (self.node.get()?, |index| f64::from(index) / f64::from(count));
        let place = |index| self.drivers.place_at(&node, self.clock, share(index));
        (0..count).map(|index| place(index).filter(Transform2D::is_finite)).collect()
    }
}

impl PlainMover {
    pub fn of(
        node: &Gd<Node2D>,
        (drivers, clock): (&Rc<Drivers>, Clock),
        mut object: PlainObject,
        is_solid: bool,
    ) -> Option<Self> {
        let seconds = drivers.period(clock).filter(|&seconds| seconds <= LONGEST_LOOP)?;
        let ticks = seconds * f64::from(Engine::singleton().get_physics_ticks_per_second());
        let (period, is_whole) =
            ((ticks.round() as u32).max(1), (ticks - ticks.round()).abs() < 0.001);
        let timing =
            Timing { node: Watched::new(node), period, is_whole, clock, drivers: drivers.clone() };
        // Coarsely, since what an animation leaves alone is read from a node that it has turned.
        let rounded = |Transform2D { a, b, origin }: Transform2D| {
            [a * 256.0, b * 256.0, origin * 8.0]
                .map(|it| [it.x.round() as i32, it.y.round() as i32])
        };
        let places: Vec<_> = timing.places(HASHED_PLACES)?.into_iter().map(rounded).collect();
        let switches = drivers.switch_keys(node, clock);
        let course =
            fingerprint(&places) ^ if switches.is_empty() { 0 } else { fingerprint(&switches) };
        object.place = Transform2D::IDENTITY;
        Some(Self {
            name: node.get_name().to_string(),
            object,
            is_solid,
            timing,
            offset: 0,
            places: Vec::new(),
            is_on: Vec::new(),
            course,
        })
    }

    pub fn named(self, node: &Node) -> Self {
        Self { name: node.get_name().to_string(), ..self }
    }

    pub fn sample(&mut self) {
        if self.places.is_empty() {
            self.places = self.timing.places(self.timing.period).unwrap_or(vec![self.object.place]);
            let (Timing { node, clock, drivers, .. }, count) = (&self.timing, self.places.len());
            let is_on = |index| {
                let share = index as f64 / count as f64;
                node.get().is_none_or(|node| drivers.is_on_at(&node, *clock, share))
            };
            self.is_on = (0..count).map(is_on).collect();
        }
    }

    pub fn hash(&self) -> u64 {
        fingerprint(&(
            self.object.hash(),
            self.is_solid,
            self.timing.period,
            self.offset,
            self.course,
        ))
    }
}

pub fn set_offsets(movers: &mut [PlainMover]) {
    let clock = |Timing { period, is_whole, clock, drivers, .. }: &Timing| {
        let done = drivers.share(*clock).unwrap_or(0.0) * f64::from(*period);
        if *is_whole { (*period, done.round() as u32) } else { (1, 0) }
    };
    let loops: Vec<_> = movers.iter().map(|mover| clock(&mover.timing)).collect();
    for (mover, offset) in movers.iter_mut().zip(offsets_between(&loops)) {
        // An animation starts a tick or two after a lift does, which is no phase that was meant.
        let from_step = offset.min(mover.timing.period - offset % mover.timing.period);
        mover.offset = if from_step <= 2 { 0 } else { offset };
    }
}
