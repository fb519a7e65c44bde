//! A level of boxes, moved through by arithmetic, for testing the search and the graph alone.

use std::pin::pin;
use std::task::{Context, Poll, Waker};

use rust_platformer_core::*;
use rust_platformer_level_map::*;

pub const BODY: Aabb = Aabb { low: Vec2::new(-8.0, 0.0), high: Vec2::new(8.0, 32.0) };
pub const START: Vec2 = Vec2::new(32.0, MARGIN);
/// As in the engine, the body rests this far from what it touches.
pub const MARGIN: f32 = 0.075;
const CONDITIONS: Conditions =
    Conditions { delta: 1.0 / 60.0, gravity: Vec2::new(0.0, -980.0), top_down: false };

/// Platforms in a row, each a gap, a height and a width from the last. The first is under `START`.
pub fn platforms(steps: &[(u16, i16, u16)]) -> Vec<Aabb> {
    let first = Aabb { low: Vec2::new(0.0, -16.0), high: Vec2::new(96.0, 0.0) };
    let rest = steps.iter().scan(first, |last, &(gap, rise, width)| {
        let corner = last.high + Vec2::new(gap.into(), rise.into());
        *last = Aabb { low: corner - Vec2::Y * 16.0, high: corner + Vec2::X * f32::from(width) };
        Some(*last)
    });
    [first].into_iter().chain(rest).collect()
}

pub fn on_top_of(platform: &Aabb) -> Target {
    Target::standing(platform.middle().with_y(platform.high.y + MARGIN))
}

pub struct Game {
    pub boxes: Vec<Aabb>,
    pub tuning: Tuning,
    pub now: Snapshot,
    /// It asks for a pause after every this many ticks.
    pub pauses_after: u64,
    pub ticks: u64,
    pub is_stage: bool,
}

impl Game {
    pub fn new(boxes: &[Aabb], air_jumps: u8) -> Self {
        let mut tuning = Tuning::default();
        (tuning.run.speed, tuning.jump.max_air_jumps) = (200.0, air_jumps);
        let mut now = Snapshot::default();
        now.pose.global_position = START;
        Self {
            boxes: boxes.to_vec(),
            tuning,
            now,
            pauses_after: u64::MAX,
            ticks: 0,
            is_stage: false,
        }
    }

    pub fn bake(&mut self, previous: Option<&Map>) -> Map {
        let mut terrain = Terrain::default();
        for &Aabb { low, high } in &self.boxes {
            let outline = vec![low, low.with_x(high.x), high, low.with_y(high.y)];
            terrain.add(Piece { kind: Kind::Solid, outline, is_as_outlined: true, traits: 0 });
        }
        let Conditions { delta, gravity, .. } = CONDITIONS;
        let (tuning, body) = (self.tuning, BODY);
        let character = Character {
            tuning,
            gravity,
            delta,
            body,
            corner_radius: Some(0.0),
            kept_floor_speed: Aabb::at(Vec2::ZERO),
            margin: 0.08,
            steepest_floor: 1.0,
            has_own_moves: false,
            own_buttons: 0,
        };
        let job = Job {
            character,
            terrain: &terrain,
            links: &[],
            origins: &[START],
            in_flight: None,
            goal: None,
            pickups: &[],
            keys: &[],
            exits: &[],
            is_stage: self.is_stage,
            cell: character.fitting_cell(),
            bounds: None,
            min_slack: 0.0,
            previous,
        };
        let progress = Progress::default();
        let mut baking = pin!(bake(self, job, &progress));
        loop {
            if let Poll::Ready(baked) =
                baking.as_mut().poll(&mut Context::from_waker(Waker::noop()))
            {
                return baked.map;
            }
        }
    }

    /// Plays a navigator's trip from where the body is, and says whether it arrived.
    pub fn follow(&mut self, map: &Map, target: Target) -> bool {
        let mut follower = Follower::default();
        for _ in 0..60 * 120 {
            let position = self.now.pose.global_position;
            let walker = Walker::at(position, &self.now.state, &self.tuning, map.delta);
            match follower.next(map, target, &walker) {
                Step::Hold(keys) => self.play(keys),
                step => return step == Step::Arrived,
            }
        }
        false
    }

    pub fn play(&mut self, keys: Keys) {
        let mut state = self.now.state;
        let (start, velocity) = (self.now.pose.global_position, state.velocity());
        let plan = decide(
            &mut state,
            &self.tuning,
            CONDITIONS,
            keys.input(),
            velocity,
            &OpenSpace,
            &mut drop,
        );
        let mut contacts = Contacts { velocity: plan.travel, ..Contacts::default() };
        let motion = plan.travel * CONDITIONS.delta;
        if self.slide(0, motion.x) {
            (contacts.wall, contacts.velocity.x) = (Side::of(motion.x), 0.0);
        }
        if self.slide(1, motion.y) {
            (contacts.ceiling, contacts.velocity.y) = (motion.y > 0.0, 0.0);
        }
        let under = BODY.moved(self.now.pose.global_position - Vec2::Y * 2.0 * MARGIN);
        let stands = motion.y <= 0.0 && self.boxes.iter().any(|solid| solid.overlaps(under));
        contacts.floor = stands.then(Floor::default);
        contacts.moved = self.now.pose.global_position - start;
        digest(&mut state, &self.tuning, CONDITIONS, &plan, contacts, &OpenSpace, &mut drop);
        (self.now.state, self.ticks) = (state, self.ticks + 1);
    }

    /// Returns whether something was in the way.
    fn slide(&mut self, axis: usize, distance: f32) -> bool {
        let position = &mut self.now.pose.global_position;
        let swept =
            BODY.moved(*position).swept(Vec2::AXES[axis] * (distance + MARGIN.copysign(distance)));
        let room = |solid: &Aabb| match distance > 0.0 {
            true => solid.low[axis] - BODY.high[axis] - position[axis] - MARGIN,
            false => position[axis] + BODY.low[axis] - solid.high[axis] - MARGIN,
        };
        let in_the_way = self.boxes.iter().filter(|solid| distance != 0.0 && solid.overlaps(swept));
        let nearest = in_the_way.map(room).reduce(f32::min);
        position[axis] += nearest.map_or(distance, |room| room * distance.signum());
        nearest.is_some()
    }
}

impl Player for Game {
    fn restore(&mut self, moment: &Snapshot) {
        self.now.clone_from(moment);
    }

    fn tick(&mut self, keys: Keys, _: Foreknowledge, moment: &mut Snapshot) {
        self.play(keys);
        moment.clone_from(&self.now);
    }

    fn surface(&mut self) -> Surface {
        Surface { traction: 1.0, bounce: 0.0 }
    }

    fn is_in_hazard(&mut self) -> bool {
        false
    }

    fn must_pause(&self) -> bool {
        self.ticks.is_multiple_of(self.pauses_after)
    }
}
