//! Runs on over landings, for ground that is too short to get up to speed on or to stop on.

use std::rc::Rc;

use rust_platformer_core::{Snapshot, Vec2};

use super::flight::{Arrival, FlightStatus};
use super::state::Search;
use super::takeoff::{Stance, Takeoff};
use crate::geometry::cell_of;
use crate::ground::Stretch;
use crate::keys::{Inputs, Keys};
use crate::map::{Footing, Span, SpanId};
use crate::terrain::Kind;

/// Seconds that a run between two jumps may last, and that a jump may.
const LONGEST_RUN: f32 = 4.0;
const LONGEST_JUMP: f32 = 3.0;
/// Jumps are tried on each tick of this many seconds before the brink.
const LAST_STRETCH: f32 = 0.5;
/// A run off a brink is new when it is this many times as fast as the fastest before.
const FASTER: f32 = 1.02;

/// A body that is on the ground and holds one direction.
struct Run {
    rest: Rc<Snapshot>,
    inputs: Inputs,
    moment: Snapshot,
    keys: Keys,
    has_glanced: bool,
}

impl Search<'_> {
    /// Returns takeoffs from other ground, with more speed than a run-up there would give.
    pub(super) async fn run_on_over_landings(
        &mut self,
        home: SpanId,
        takeoffs: &[Takeoff],
    ) -> Vec<Takeoff> {
        let mut further_on = Vec::new();
        if !self.has_short_ground_near(home) {
            return further_on;
        }
        let at_brinks = takeoffs.iter().filter(|takeoff| takeoff.stance == Stance::AtBrink);
        let from_rest = |takeoff: &Takeoff| Run {
            rest: takeoff.rest.clone(),
            inputs: Inputs::default(),
            moment: Snapshot::clone(&takeoff.rest),
            keys: takeoff.run_up.last(),
            has_glanced: false,
        };
        let mut runs: Vec<_> = at_brinks.map(from_rest).collect();
        runs.dedup_by_key(|run| run.keys);
        while let Some(run) = runs.pop().filter(|_| !self.is_spent()) {
            let ticks = self.run_to_brink(&run);
            let is_first = run.inputs.ticks() == 0;
            if !ticks.last().is_some_and(|(_, brink)| self.is_fastest(home, brink) || is_first) {
                continue;
            }
            let mut landings = Vec::new();
            for (count, moment) in &ticks {
                let mut inputs = run.inputs.clone();
                inputs.push(run.keys, *count);
                for hold in [usize::MAX, self.pilot.character.ticks_in(0.1)] {
                    self.pilot.yield_if_over_budget().await;
                    self.pilot.go_to(moment);
                    landings.extend(self.jump_on(home, &run, inputs.clone(), hold).await);
                }
                if !is_first && count % 3 == 0 {
                    let (rest, moment) = (run.rest.clone(), Rc::new(moment.clone()));
                    further_on.push(Takeoff {
                        stance: Stance::Running,
                        rest,
                        run_up: inputs,
                        moment,
                        has_glanced: run.has_glanced,
                    });
                }
            }
            // The earliest landing on each ground leaves the most ticks to jump on from.
            let ahead = |run: &Run| run.moment.pose.global_position.x * run.keys.movement.x;
            landings.sort_by(|a, b| ahead(b).total_cmp(&ahead(a)));
            runs.extend(landings);
        }
        further_on
    }

    fn has_short_ground_near(&self, home: SpanId) -> bool {
        let (span, width) = (self.map.span(home), self.map.body.size().x);
        let area = span.searched.moved(self.map.feet()).grown(width);
        let is_short = |[a, b]: Stretch| match self.map.span_on([a, b]) {
            Some(id) => self.is_short(id),
            None => b.x - a.x + width < self.room_needed(span) && !self.is_in_own_zone([a, b]),
        };
        span.footing == Footing::Floor
            && self.ground.stretches(area, |_| true).into_iter().any(is_short)
    }

    /// Whether it is too short to get up to speed on or to stop on, and can be run off.
    fn is_short(&self, id: SpanId) -> bool {
        let span = self.map.span(id);
        let is_walled = |end: Vec2, way: f32| {
            let beside = self.map.body.moved(end + Vec2::X * way).grown(-0.5);
            self.pilot.terrain.has(beside, |kind| kind == Kind::Solid)
        };
        span.footing == Footing::Floor
            && span.bounds().size().x < self.room_needed(span)
            && !(is_walled(span.trail[0], -1.0) && is_walled(span.trail[span.trail.len() - 1], 1.0))
    }

    fn room_needed(&self, span: &Span) -> f32 {
        let character = &self.pilot.character;
        self.run_up_length(span).max(character.skid_from(character.top_speed(), span.grip))
            + self.map.body.size().x * 0.15
    }

    /// The last moments from which a jump still works, each with the ticks that lead to it.
    fn run_to_brink(&mut self, run: &Run) -> Vec<(u16, Snapshot)> {
        let character = self.pilot.character;
        let mut moments = Vec::new();
        self.pilot.go_to(&run.moment);
        for count in 0..character.ticks_in(LONGEST_RUN) as u16 {
            let (moment, was_grounded) = (self.pilot.moment(), self.pilot.state().is_grounded());
            let is_lost = self.fly(run.keys) == FlightStatus::Lost;
            let is_stuck = self.pilot.position() == moment.pose.global_position;
            if !(was_grounded || self.pilot.state().in_coyote_time(&character.tuning)) {
                break;
            }
            moments.push((count, moment));
            if is_lost || is_stuck || self.pilot.state().is_in_own_move() {
                break;
            }
        }
        moments.split_off(moments.len().saturating_sub(character.ticks_in(LAST_STRETCH)))
    }

    fn is_fastest(&mut self, home: SpanId, brink: &Snapshot) -> bool {
        let speed = brink.state.velocity().x;
        let behind = Vec2::X * speed * self.pilot.character.tuning.jump.coyote_time;
        let place = cell_of(brink.pose.global_position - behind, Vec2::splat(2.0 * self.map.cell));
        let known = self.fastest_runs.get(&(place, speed > 0.0)).copied();
        if known.is_some_and(|(best, by)| speed.abs() < best * FASTER && self.claims.leaves_to(by))
        {
            return false;
        }
        self.fastest_runs.insert((place, speed > 0.0), (speed.abs(), home));
        speed != 0.0
    }

    /// Jumps for `hold` ticks at most, and returns the run from where the body comes down.
    async fn jump_on(
        &mut self,
        home: SpanId,
        run: &Run,
        mut inputs: Inputs,
        hold: usize,
    ) -> Option<Run> {
        for tick in 0..self.pilot.character.ticks_in(LONGEST_JUMP) {
            let holds = tick == 0 || (tick < hold && self.pilot.state().velocity().y > 0.0);
            let keys =
                Keys { buttons: run.keys.buttons | (Keys::JUMP * u16::from(holds)), ..run.keys };
            inputs.push(keys, 1);
            match self.fly_to_ground(keys) {
                FlightStatus::Airborne if !self.pilot.state().is_in_own_move() => continue,
                FlightStatus::Airborne | FlightStatus::Lost => return None,
                FlightStatus::On(id) if id == home => return None,
                status => {
                    let moment = self.pilot.moment();
                    let has_glanced = run.has_glanced || self.pilot.has_glanced;
                    let is_tight = |arrival| matches!(arrival, Arrival::Tight(_));
                    let is_tight = is_tight(self.arrive(home, &run.rest, &inputs, status).await);
                    let is_long = matches!(status, FlightStatus::On(id) if !self.is_short(id));
                    let is_running = moment.state.velocity().x * run.keys.movement.x > 0.0;
                    let goes_on = moment.state.is_grounded() && is_running && !is_tight && !is_long;
                    let rest = run.rest.clone();
                    return goes_on.then_some(Run {
                        rest,
                        inputs,
                        moment,
                        keys: run.keys,
                        has_glanced,
                    });
                }
            }
        }
        None
    }
}
