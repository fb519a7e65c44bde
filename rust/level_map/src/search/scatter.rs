//! Attempts that are spread over all the ways to fly, for a place that the likely ones have missed.
//! Bettering a miss finds only what is like it, and the way round something may be like none of them.

use fastrand::Rng;
use rust_platformer_core::{DashDirections, Vec2};

use super::attempt::{Aim, Attempt, Leaving, Style};
use super::state::Search;
use crate::geometry::Aabb;
use crate::keys::Inputs;
use crate::map::SpanId;
use crate::player::Character;

/// How many there are for a body that only jumps, and for one that also has moves in the air.
const PLAIN_ATTEMPTS: usize = 60;
const ATTEMPTS_WITH_AIR_MOVES: usize = 1200;

struct Scatter {
    /// It has a fixed seed, so that a bake always gives the same map.
    random: Rng,
    character: Character,
    from: Aabb,
    to: Aabb,
    run_up: f32,
    /// The ticks that a jump rises for.
    rise: f32,
}

impl Search<'_> {
    pub(super) fn scattered(
        &self,
        home: SpanId,
        aim: Aim,
    ) -> impl Iterator<Item = Attempt> + use<> {
        let (span, character) = (self.map.span(home), self.pilot.character);
        let mut scatter = Scatter {
            random: Rng::with_seed(1),
            character,
            from: span.bounds(),
            to: aim.bounds(),
            run_up: self.run_up_length(span) + self.map.cell,
            rise: character.rising_time() / character.delta,
        };
        let count =
            if character.air_moves() > 0 { ATTEMPTS_WITH_AIR_MOVES } else { PLAIN_ATTEMPTS };
        std::iter::repeat_with(move || scatter.next()).take(count)
    }
}

impl Scatter {
    fn next(&mut self) -> Attempt {
        let (Character { tuning, delta, .. }, from) = (self.character, self.from);
        let (way, speed) = (self.way(), self.character.top_speed());
        let brink = if way > 0.0 { from.high.x } else { from.low.x };
        // Most jumps leave near the brink, or near the aim where that is over the span itself.
        let over = self.to.middle().x.clamp(from.low.x, from.high.x);
        let last =
            if self.chance(0.7) { brink + way * speed * tuning.jump.coyote_time } else { over };
        let back = self.random.f32().powi(2) * (2.0 * speed * self.rise * delta).min(from.size().x);
        let takeoff = last - way * back;
        let run = if self.chance(0.8) {
            self.run_up * 1.5
        } else {
            self.random.f32().powi(3) * self.run_up
        };
        let air_moves = self.character.air_moves();
        let goes_up = tuning.dash.dash_directions == DashDirections::EightWay;
        let style = Style {
            takeoff,
            lateness: self.character.coyote_ticks(),
            leaving: if self.chance(0.9) { Leaving::Jump } else { Leaving::Walk },
            hold: if self.chance(0.75) { u16::MAX } else { self.ticks_up_to(1.0) },
            first_lean: self.chance(0.5).then(|| (self.random.i8(-1..=1), self.ticks_up_to(1.5))),
            landing: self.to.low.x + self.random.f32() * self.to.size().x,
            air_moves,
            pauses: Some([self.ticks_up_to(2.5), self.ticks_up_to(2.5)]),
            dashes_first: self.chance(0.3),
            dashes_up: goes_up && self.chance(0.5),
            jumps_off_walls: tuning.wall.wall_jump_enabled,
            ..Style::default()
        };
        let rest = Vec2::new(takeoff.clamp(from.low.x, from.high.x) - way * run, from.middle().y);
        Attempt { rest, opening: Inputs::default(), style }
    }

    /// The direction of the run. With the aim over or under the span, either end may lead round to it.
    fn way(&mut self) -> f32 {
        let toward = (self.to.middle().x - self.from.middle().x).signum();
        let is_level = self.to.low.x < self.from.high.x && self.from.low.x < self.to.high.x;
        if self.chance(if is_level { 0.6 } else { 0.95 }) { toward } else { -toward }
    }

    fn chance(&mut self, share: f32) -> bool {
        self.random.f32() < share
    }

    /// Up to this many times as long as a jump rises.
    fn ticks_up_to(&mut self, rises: f32) -> u16 {
        2 + (self.random.f32() * rises * self.rise) as u16
    }
}
