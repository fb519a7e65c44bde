//! Ground and hazards that move or blink in a loop. Their clock is the tick of the body's state.

use rust_platformer_core::Vec2;
use serde::{Deserialize, Serialize};

use crate::geometry::{Aabb, is_box, overlaps_outline, sides};
use crate::kind::Kind;
use crate::obstacle::Obstacle;

/// A mover that goes further than this in one tick, in pixels, has started over.
const FURTHEST_STEP: f32 = 64.0;
/// Loops that are out of step are watched, and waited for, for this many turns of the longest.
pub(crate) const MOST_TURNS: u64 = 4;
/// Its track is covered with boxes that each take in about this many pixels of travel.
const SWEEP_STEP: f32 = 6.0;

/// What takes a point of a mover to the level.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Place {
    pub axes: [Vec2; 2],
    pub origin: Vec2,
    /// Otherwise the mover is switched off, and nothing meets it.
    pub is_on: bool,
}

pub struct Mover {
    pub name: String,
    /// One for each tick of its loop.
    places: Vec<Place>,
    /// How many ticks of its loop are done at tick 0.
    offset: u32,
    /// Each outline is convex, and in the mover's own coordinates.
    pieces: Vec<(Kind, Vec<Vec2>)>,
    boxes: Vec<Aabb>,
    /// Where its ground is from its origin, if that is all plain boxes which never turn.
    blocks: Option<Vec<(Kind, Aabb)>>,
    /// Round all of its loop.
    pub(crate) bounds: Aabb,
}

/// A top of a mover that the body can ride.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Deck {
    /// Its number in [`crate::Remarks::movers`].
    pub mover: u16,
    /// Where the body's origin is while it stands in the middle, for each tick of the loop.
    pub track: Vec<Vec2>,
    pub half_width: f32,
}

/// A mover must be this far through its loop, in ticks, for a move to start.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cue {
    pub mover: u16,
    pub phase: u32,
}

impl Place {
    pub fn of(self, point: Vec2) -> Vec2 {
        self.origin + self.axes[0] * point.x + self.axes[1] * point.y
    }
}

impl Mover {
    /// `places` must not be empty. With `is_plain`, it is just as outlined and carries as usual.
    pub fn new(
        name: String,
        places: Vec<Place>,
        offset: u32,
        (pieces, is_plain): (Vec<(Kind, Vec<Vec2>)>, bool),
    ) -> Self {
        let points = || pieces.iter().flat_map(|(_, outline)| outline);
        let round = |place: &Place| {
            Aabb::around(points().filter(|_| place.is_on).map(|&point| place.of(point)))
        };
        let boxes: Vec<_> = places.iter().map(round).collect();
        let bounds = boxes.iter().copied().fold(Aabb::EMPTY, Aabb::join);
        let upright = Place { origin: Vec2::ZERO, ..places[0] };
        let block = |(kind, outline): &(Kind, Vec<Vec2>)| {
            let outline: Vec<_> = outline.iter().map(|&point| upright.of(point)).collect();
            is_box(&outline).then(|| (*kind, Aabb::around(outline)))
        };
        let blocks = (is_plain && places.iter().all(|place| place.axes == upright.axes))
            .then(|| pieces.iter().filter(|(kind, _)| kind.is_ground()).map(block).collect())
            .flatten();
        Self { name, places, offset, pieces, boxes, blocks, bounds }
    }

    /// Its ground as it is on `tick`. None if only the engine can play a body against that.
    pub(crate) fn obstacles_at(&self, tick: u32) -> Option<impl Iterator<Item = Obstacle>> {
        let [from, to] = self.step_to(tick).map(|place| place.origin);
        let blocks = self.blocks.as_ref()?.iter();
        Some(blocks.map(move |&(kind, bounds)| Obstacle::moving(bounds.moved(to), kind, to - from)))
    }

    pub fn period(&self) -> u32 {
        self.places.len() as u32
    }

    pub(crate) fn phase(&self, tick: u32) -> u32 {
        (tick % self.period() + self.offset) % self.period()
    }

    /// The first tick on which it has this phase.
    pub(crate) fn tick_of(&self, phase: u32) -> u32 {
        (phase + self.period() - self.offset % self.period()) % self.period()
    }

    /// Its place on `tick`, and the one that it has come from.
    pub fn step_to(&self, tick: u32) -> [Place; 2] {
        let [before, now] =
            [tick + self.period() - 1, tick].map(|it| self.places[self.phase(it) as usize]);
        [if before.origin.distance(now.origin) > FURTHEST_STEP { now } else { before }, now]
    }

    pub(crate) fn box_at(&self, tick: u32) -> Aabb {
        self.boxes[self.phase(tick) as usize]
    }

    /// Whether it is ground, and passes through `area` on its way to `tick`.
    pub(crate) fn is_ground_in(&self, area: Aabb, tick: u32) -> bool {
        self.bounds.overlaps(area)
            && self.places[self.phase(tick) as usize].is_on
            && self.box_at(tick).join(self.box_at(tick.wrapping_sub(1))).overlaps(area)
            && self.pieces.iter().any(|(kind, _)| kind.is_ground())
    }

    pub(crate) fn hurts(&self, tick: u32, area: Aabb) -> bool {
        let place = self.places[self.phase(tick) as usize];
        let touches = |(kind, outline): &(Kind, Vec<Vec2>)| {
            *kind == Kind::Hazard && {
                let outline: Vec<_> = outline.iter().map(|&point| place.of(point)).collect();
                Aabb::around(outline.iter().copied()).overlaps(area)
                    && overlaps_outline(&outline, area)
            }
        };
        self.box_at(tick).overlaps(area) && self.pieces.iter().any(touches)
    }

    /// Boxes that cover all that each piece passes through.
    pub(crate) fn sweeps(&self) -> Vec<(Kind, Aabb)> {
        let mut all = Vec::new();
        for (kind, outline) in &self.pieces {
            let round = |place: &Place| Aabb::around(outline.iter().map(|&point| place.of(point)));
            let mut boxes = self.places.iter().filter(|place| place.is_on).map(round);
            let Some(mut first) = boxes.next() else {
                continue;
            };
            let mut joined = first;
            for next in boxes {
                if (joined.join(next).size() - first.size()).max_element() > SWEEP_STEP {
                    all.push((*kind, joined));
                    (first, joined) = (next, next);
                }
                joined = joined.join(next);
            }
            all.push((*kind, joined));
        }
        all
    }

    /// `feet` leads from the body's origin to between its feet.
    pub(crate) fn decks(&self, mover: u16, feet: Vec2, steepest: f32) -> Vec<Deck> {
        let start = self.places[0];
        let mut tops: Vec<[Vec2; 2]> = Vec::new();
        for (_, outline) in self.pieces.iter().filter(|(kind, _)| kind.is_ground()) {
            let is_top = |ends: &[Vec2; 2]| {
                let [a, b] = ends.map(|end| start.of(end));
                let is_below = |&at: &Vec2| (b - a).perp_dot(start.of(at) - a) <= 1e-3;
                b.x > a.x
                    && (b.y - a.y).abs() <= (b.x - a.x) * steepest
                    && outline.iter().all(is_below)
            };
            let width = |[a, b]: &[Vec2; 2]| a.distance(*b);
            let both_ways = sides(outline).flat_map(|(a, b)| [[a, b], [b, a]]);
            tops.extend(both_ways.filter(is_top).max_by(|a, b| width(a).total_cmp(&width(b))));
        }
        let deck = |[a, b]: [Vec2; 2]| Deck {
            mover,
            track: self.places.iter().map(|place| place.of(a.midpoint(b)) - feet).collect(),
            half_width: (start.of(b).x - start.of(a).x) / 2.0,
        };
        tops.into_iter().map(deck).collect()
    }
}

impl Deck {
    /// `phase` is in ticks, and may be past the end of the loop.
    pub fn at(&self, phase: f32) -> Vec2 {
        let phase = phase.rem_euclid(self.track.len() as f32);
        let [from, to] = [0, 1].map(|next| self.track[(phase as usize + next) % self.track.len()]);
        if from.distance(to) > FURTHEST_STEP { from } else { from.lerp(to, phase.fract()) }
    }

    /// The furthest that it goes in a tick.
    pub(crate) fn longest_step(&self) -> f32 {
        let steps = self.track.windows(2).map(|pair| pair[0].distance(pair[1]));
        steps.filter(|&step| step <= FURTHEST_STEP).fold(0.0, f32::max)
    }

    /// Whether a body that is on a floor at `position` is on this. A deck may tilt.
    pub(crate) fn holds(&self, position: Vec2, phase: f32, body: Aabb) -> bool {
        let offset = (position - self.at(phase)).abs();
        let lag = self.at(phase).distance(self.at(phase - 1.0));
        offset.x < self.half_width + body.size().x / 2.0
            && offset.y < 1.0 + lag + (offset.x + body.size().x / 2.0) * 0.4
    }
}

/// The ticks after which all of these loops are in step again.
pub fn common_period(periods: impl IntoIterator<Item = u64>) -> u64 {
    periods.into_iter().fold(1, |all, one| (all / divisor(all, one)).saturating_mul(one))
}

/// The greatest that both have.
fn divisor(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { divisor(b, a % b) }
}

/// How far each loop is ahead of the others, from its period and its clock, both in ticks. The answer is
/// the same whenever the clocks are read, for as long as they all run.
pub fn offsets_between(loops: &[(u32, u32)]) -> Vec<u32> {
    let (mut all, mut time) = (1_u64, 0_u64);
    let offset_of = |&(period, clock): &(u32, u32)| {
        let (period, clock) = (u64::from(period), u64::from(clock % period));
        let shared = divisor(all, period);
        let offset = (clock + shared - time % shared) % shared;
        // Loops with no short common period come by in every order, so those need not be kept in step.
        if let Some(longer) = (all / shared).checked_mul(period).filter(|&it| it < 1 << 48) {
            let times = (0..period / shared).map(|turns| time + turns * all);
            time = times.into_iter().find(|it| (it + offset) % period == clock).unwrap_or(time);
            all = longer;
        }
        offset as u32
    };
    loops.iter().map(offset_of).collect()
}
