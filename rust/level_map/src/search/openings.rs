//! The first attempts at a place: those that its position and the corners round it suggest.

use std::f32::consts::FRAC_1_SQRT_2;

use rust_platformer_core::{DashDirections, Vec2};

use super::attempt::{Aim, Attempt, Leaving, Style};
use super::state::Search;
use crate::geometry::Aabb;
use crate::keys::{Inputs, Keys};
use crate::map::{Footing, Span, SpanId, Touch};
use crate::steer::stopping_distance;
use crate::terrain::Kind;

/// How many ways round corners, and how many flights that came near, are tried.
const MOST_DETOURS: usize = 4;
const MOST_FLIGHTS: usize = 3;
/// Take-offs are tried this many seconds apart along a run, and this many of them.
const TAKEOFFS_EVERY: f32 = 0.04;
const MOST_TAKEOFFS: u8 = 16;
/// A detour passes this many pixels from a corner.
const BERTH: f32 = 0.75;

pub struct Openings {
    pub first: Vec<Attempt>,
    /// These are tried only if the first show some promise.
    pub later: Vec<Attempt>,
    /// The places between solid things through which a way may lead.
    pub gaps: Vec<f32>,
}

impl Search<'_> {
    pub(super) fn openings(&self, home: SpanId, aim: Aim) -> Openings {
        let (span, character) = (self.map.span(home), &self.pilot.character);
        let (from, to, tuning) = (span.bounds(), aim.bounds(), &character.tuning);
        let near = aim.nearest_to(from.nearest_to(to.middle()));
        let inside = (to.middle().x - near.x).clamp(-self.map.cell, self.map.cell);
        let goes_up =
            character.air_dashes() > 0 && tuning.dash.dash_directions == DashDirections::EightWay;
        let plain = Style {
            hold: u16::MAX,
            landing: near.x + inside,
            air_moves: character.air_moves(),
            dashes_up: goes_up && near.y > from.high.y,
            jumps_off_walls: tuning.wall.wall_jump_enabled,
            ..Style::default()
        };
        let run_up = self.run_up_length(span) + self.map.cell;
        let leap = |takeoff: f32, back: f32, style: Style| Attempt {
            rest: Vec2::new(takeoff.clamp(from.low.x, from.high.x) - back, near.y),
            opening: Inputs::default(),
            style: Style { takeoff, ..style },
        };
        let coyote = character.coyote_ticks();
        let to_apex = character.top_speed() * character.rising_time();
        let to_stop = stopping_distance(character, character.top_speed());
        // Each tick or two of the last part of a run, for a jump that must pass between things.
        let along_run = |brink: f32, way: f32, style: Style| {
            let step = way * character.top_speed() * TAKEOFFS_EVERY;
            let last = brink + way * character.top_speed() * tuning.jump.coyote_time;
            let places = (0..MOST_TAKEOFFS).map(move |index| last - step * f32::from(index));
            let on_run = places.filter(move |x| (x - (from.middle().x * 2.0 - brink)) * way > 0.0);
            on_run.map(move |x| leap(x, way * run_up * 2.0, Style { lateness: coyote, ..style }))
        };
        let (mut all, mut later) = (Vec::new(), Vec::new());
        let ways = [(1.0, to.high.x > from.low.x), (-1.0, to.low.x < from.high.x)];
        for (way, _) in ways.into_iter().filter(|&(_, leads_there)| leads_there) {
            let (brink, face) =
                if way > 0.0 { (from.high.x, to.low.x) } else { (from.low.x, to.high.x) };
            let last_step = brink - way * character.top_speed() * character.delta;
            for lead in [0.3, 1.0, 1.7].map(|share| face - way * share * to_apex) {
                let is_on_span = (from.low.x..from.high.x).contains(&lead);
                all.extend(is_on_span.then(|| leap(lead, way * run_up, plain)));
            }
            let (late, past) = (Style { lateness: coyote, ..plain }, brink + way * to_apex * 4.0);
            all.push(leap(last_step, way * run_up, plain));
            later.extend(along_run(brink, way, plain));
            all.extend((coyote > 0).then(|| leap(past, way * run_up, late)));
            // A body with weak brakes gets there only if it lands while it is still slowing down.
            for share in [0.15, 0.3, 0.5].into_iter().filter(|_| to_stop > 2.0 * self.map.cell) {
                let landing = plain.landing + way * share * to_stop;
                later.push(leap(last_step, way * run_up, Style { landing, ..plain }));
                later.push(leap(past, way * run_up, Style { landing, ..late }));
            }
            if plain.air_moves > 0 {
                // A flight is longest when each of its arcs falls as far as the others.
                let height = tuning.jump_height(-character.gravity.y).min(1e4);
                let arcs = 1.0 + f32::from(plain.air_moves);
                let falls =
                    height * (1.0 + f32::from(tuning.jump.max_air_jumps)) + from.low.y - near.y;
                for dashes_up in [false, true].into_iter().filter(|&up| !up || goes_up) {
                    let waits = [(falls / arcs).max(0.0); 2];
                    let furthest = Style { waits, dashes_up, ..late };
                    all.push(leap(
                        if coyote > 0 { past } else { last_step },
                        way * run_up,
                        furthest,
                    ));
                }
                // The highest flight clears what stands between, even where the aim is lower.
                let highest = Style { dashes_up: true, ..late };
                for takeoff in [past, last_step].into_iter().filter(|_| goes_up && !plain.dashes_up)
                {
                    all.push(leap(takeoff, way * run_up, highest));
                }
                later
                    .extend(along_run(brink, way, highest).filter(|_| goes_up && !plain.dashes_up));
                all.push(leap(last_step, way * run_up, Style { air_moves: 0, ..plain }));
            }
            let is_down = to.low.y < from.low.y;
            let walk = Style { leaving: Leaving::Walk, air_moves: 0, ..plain };
            all.extend(is_down.then(|| leap(past, way * run_up, walk)));
            for falls_with in character.each_own_button().chain([Keys::JUMP]) {
                let with_own = Style { falls_with, ..plain };
                all.extend(
                    character.has_own_moves.then(|| leap(last_step, way * run_up, with_own)),
                );
            }
        }
        let under = near.x + inside;
        all.push(leap(under.clamp(from.low.x, from.high.x), 0.0, plain));
        let floor = self.map.body.moved(span.point_by(near)).grown(1.0);
        if to.low.y < from.low.y && self.pilot.terrain.has(floor, |kind| kind == Kind::OneWay) {
            let drop = Style { leaving: Leaving::Drop, air_moves: 0, ..plain };
            all.push(leap(under.clamp(from.low.x, from.high.x), 0.0, drop));
        }
        // Over a tall hazard close by, the body has to rise first and only then go on.
        let start = span.point_by(near);
        if let Some(top) = self.hazard_between(start, near) {
            let way = (near.x - start.x).signum();
            for (lead, share) in [(0.3, 0.9), (0.6, 0.75), (0.9, 0.6), (1.2, 0.4)] {
                let x = top.x - way * (self.map.body.size().x + lead * to_apex);
                let detour = Some(Vec2::new(x, start.y + (top.y - start.y) * share));
                all.push(leap(x.clamp(from.low.x, from.high.x), 0.0, Style { detour, ..plain }));
            }
        }
        let gaps = self.gaps_between(span.point_by(near), near);
        for &x in &gaps {
            let is_up = near.y > from.low.y;
            let height = if is_up { near.y } else { near.y + self.map.body.size().y };
            let style = Style { detour: Some(Vec2::new(x, height)), ..plain };
            let takeoff = x.clamp(from.low.x + 1.0, from.high.x.max(from.low.x + 1.0));
            let way = (x - takeoff).signum() * f32::from((x - takeoff).abs() > self.map.cell);
            all.push(leap(takeoff - way * 4.0, way * run_up, style));
            for lateness in [0, coyote / 2, coyote].into_iter().filter(|_| way != 0.0) {
                // Braking for the gap costs height, so it is also overshot.
                for past in [0.0, way * 2.0 * self.map.cell] {
                    let detour = Some(Vec2::new(
                        x + past,
                        height - past.abs().min(self.map.body.size().y / 2.0) * f32::from(is_up),
                    ));
                    later.push(leap(x, way * run_up, Style { lateness, detour, ..style }));
                }
            }
            if way != 0.0 && is_up {
                let brink = if way > 0.0 { from.high.x } else { from.low.x };
                let detour =
                    Some(Vec2::new(x + way * self.map.cell, height - self.map.body.size().y / 2.0));
                later.extend(along_run(brink, way, Style { detour, ..style }).take(8));
                // A body that turns slowly in the air has to start back well under the edge.
                for share in [0.4, 0.55, 0.7] {
                    let turn = from.high.y + (height - from.high.y) * share;
                    let detour = Some(Vec2::new(x + way * (self.map.cell + to_stop), turn));
                    later.extend(along_run(brink, way, Style { detour, ..style }).take(4));
                }
            }
            // The side of a gap overhead is a wall to jump off, for a body that leans on it.
            for side in [-1.0, 1.0].into_iter().filter(|_| is_up && plain.jumps_off_walls) {
                let detour = Some(Vec2::new(x + side * self.map.cell / 4.0, height));
                later.push(leap(takeoff - side * 2.0, 0.0, Style { detour, ..style }));
            }
            let walk = Style { leaving: Leaving::Walk, air_moves: 0, ..style };
            let outward = (x - from.middle().x).signum();
            all.extend((!is_up).then(|| leap(x, outward * self.map.cell / 2.0, walk)));
            // A move in the air can take it back under the ground that it has left.
            for share in [0.4, 0.7].into_iter().filter(|_| !is_up && plain.air_moves > 0) {
                let drop = (from.low.y - near.y) * share;
                let detour = Some(Vec2::new(x, from.low.y - self.map.cell));
                let back = Style { air_moves: plain.air_moves, waits: [drop; 2], detour, ..walk };
                all.push(leap(x, outward * self.map.cell / 2.0, back));
                // A dash has a fixed length, so where it ends depends on how far out it starts.
                let far_out = Style {
                    detour: Some(Vec2::new(x + outward * to_apex, from.low.y - drop / 2.0)),
                    ..back
                };
                later.extend(
                    [0.2, 0.5, 1.0].map(|share| leap(x, outward * share * run_up, far_out)),
                );
                // One that goes up aslant starts from below, and leaves time to brake.
                let below = share * tuning.dash.dash_distance * FRAC_1_SQRT_2;
                let waits = [from.low.y - near.y + below; 2];
                let from_below = Style { waits, dashes_up: true, ..far_out };
                let starts = [0.2, 0.5, 1.0].into_iter().filter(|_| goes_up);
                later.extend(starts.map(|share| leap(x, outward * share * run_up, from_below)));
            }
        }
        if span.footing != Footing::Floor {
            all.iter_mut().for_each(|attempt| attempt.rest.y = near.y + self.map.cell);
        }
        all.extend(nearest_flights(span, aim, self.map.cell).map(|(rest, opening)| Attempt {
            rest,
            opening,
            style: Style { takeoff: rest.x, ..plain },
        }));
        later.retain(|_| span.footing == Footing::Floor);
        Openings { first: all, later, gaps }
    }

    /// Where the body just clears the sides of what is solid between two places, nearest first.
    pub(super) fn gaps_between(&self, from: Vec2, to: Vec2) -> Vec<f32> {
        let (body, terrain) = (self.map.body, self.pilot.terrain);
        let across = Vec2::X * 4.0 * self.map.cell;
        let feet = Aabb::around([from, to]).moved(self.map.feet()).swept(across).swept(-across);
        let between = Aabb { low: feet.low + Vec2::Y, high: feet.high + Vec2::Y * 0.5 };
        let solids = terrain.near(between).filter(|it| it.kind == Kind::Solid);
        let sides = solids.flat_map(|it| {
            let blocked = it.bounds.touched_by(body).grown(BERTH);
            [blocked.low.x, blocked.high.x].map(|x| Vec2::new(x, blocked.middle().y))
        });
        let is_open = |&place: &Vec2| !terrain.has(body.moved(place), |kind| kind == Kind::Solid);
        let mut gaps: Vec<_> = sides.filter(is_open).map(|place| place.x).collect();
        let length = |x: f32| (x - from.x).abs() + (x - to.x).abs();
        gaps.sort_by(|&a, &b| length(a).total_cmp(&length(b)).then(a.total_cmp(&b)));
        gaps.dedup();
        gaps.truncate(MOST_DETOURS);
        gaps
    }
}

/// The starts and the inputs of the span's flights that came within a few cells of the aim.
fn nearest_flights(span: &Span, aim: Aim, cell: f32) -> impl Iterator<Item = (Vec2, Inputs)> {
    let distance = |touch: &Touch| aim.distance(touch.position);
    let mut near: Vec<_> = span.touches.iter().filter(|it| distance(it) < 6.0 * cell).collect();
    near.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    near.dedup_by_key(|touch| touch.flight);
    near.into_iter().take(MOST_FLIGHTS).map(|touch| {
        let flight = &span.flights[touch.flight as usize];
        (flight.start, flight.inputs.first(touch.ticks as usize))
    })
}
