//! The moves that a player would try first. They give most edges, and those with the most slack.

use std::collections::BTreeMap;

use rust_platformer_core::{DashDirections, DropInput, Vec2};

use super::flight::{Destination, FlightStatus};
use super::state::Search;
use super::takeoff::{Stance, Takeoff};
use crate::keys::{Inputs, Keys};
use crate::map::{AMPLE_SLACK, Footing, SpanId};
use crate::terrain::Kind;

/// Seconds that one of these may take in all, and to leave its own span.
const LONGEST_FLIGHT: f32 = 4.0;
const LONGEST_LEAVING: f32 = 0.3;
/// Two spans get an edge for each this many cells of the first.
const CELLS_PER_EDGE: f32 = 12.0;
/// How many ways to one span are weighed.
const MOST_WEIGHED: usize = 4;

/// When its direction is held.
#[derive(Clone, Copy, Default, PartialEq)]
enum Steers {
    #[default]
    Always,
    FromApex,
    ToApex,
}

#[derive(Clone, Copy, Default)]
struct Pattern {
    movement: Vec2,
    steers: Steers,
    jumps: bool,
    taps: bool,
    air_jumps: u8,
    dashes: u8,
    dashes_up: bool,
    /// Each air move waits until the body is back at the height of the last one, not for the apex.
    is_late: bool,
    /// The buttons that are held from the last apex on, for a game's own moves.
    falls_with: u16,
}

struct Candidate<'a> {
    takeoff: &'a Takeoff,
    inputs: Inputs,
}

impl Search<'_> {
    /// Returns where the longest leaps caught hold. A coarse search would fall short of those.
    pub(super) async fn try_simple_moves(
        &mut self,
        id: SpanId,
        takeoffs: &[Takeoff],
    ) -> Vec<Takeoff> {
        let mut caught = Vec::new();
        // By where they lead, the part of the span that they leave, and how plain they are.
        let mut found = BTreeMap::<(SpanId, i32), BTreeMap<(usize, u8), Vec<Candidate>>>::new();
        let (first, axis) = (self.map.span(id).trail[0], self.map.span(id).footing.axis());
        for takeoff in takeoffs {
            let part = (takeoff.moment.pose.global_position - first).dot(axis)
                / (CELLS_PER_EDGE * self.map.cell);
            for (rank, pattern) in self.patterns(takeoff).into_iter().enumerate() {
                self.pilot.yield_if_over_budget().await;
                if let Some((to, inputs)) =
                    self.play_pattern(id, takeoff, pattern, &mut caught).await
                {
                    // Such a way is dear to weigh, so it is kept only where there is no other.
                    if pattern.falls_with != 0
                        && (self.claims.is_reached(to) || found.keys().any(|it| it.0 == to))
                    {
                        continue;
                    }
                    let presses = inputs.presses().len();
                    let kind = rank as u8 * 2 + u8::from(takeoff.stance != Stance::AtBrink);
                    let ways = found.entry((to, part as i32)).or_default();
                    ways.entry((presses, kind)).or_default().push(Candidate { takeoff, inputs });
                }
            }
        }
        for ((to, _), ways) in found {
            let walks_there = self.map.walks_to(id, to);
            if to != id && !walks_there && !(self.is_quick && self.claims.is_reached(to)) {
                self.keep_best(id, to, ways.into_values()).await;
            }
        }
        caught
    }

    async fn keep_best(
        &mut self,
        id: SpanId,
        to: SpanId,
        ways: impl Iterator<Item = Vec<Candidate<'_>>>,
    ) {
        let mut weighed = Vec::new();
        for mut alike in ways.take(MOST_WEIGHED) {
            let candidate = alike.swap_remove(alike.len() / 2);
            let (rest, inputs) = (&candidate.takeoff.rest, &candidate.inputs);
            let slack = match self.is_quick {
                true => 0.0,
                false => self.slack(id, rest, inputs, Destination::Span(to)).await,
            };
            weighed.push((slack, candidate));
            if slack >= AMPLE_SLACK {
                break;
            }
        }
        weighed.sort_by(|a, b| b.0.total_cmp(&a.0));
        for (slack, Candidate { takeoff, inputs }) in weighed {
            if let Some(edge) =
                self.prove(&takeoff.rest, &inputs).await.filter(|edge| edge.to == to)
            {
                self.map.span_mut(id).edges.push(edge.with_slack(slack));
                if slack >= self.min_slack {
                    self.claims.reach(&self.map, to);
                }
                return;
            }
        }
    }

    fn patterns(&self, takeoff: &Takeoff) -> Vec<Pattern> {
        let tuning = &self.pilot.character.tuning;
        let air_jumps = tuning.jump.max_air_jumps.min(4);
        let dashes = self.pilot.character.air_dashes().min(4);
        let dashes_up = dashes > 0 && tuning.dash.dash_directions == DashDirections::EightWay;
        let hold = |x, y| Pattern { movement: Vec2::new(x, y), ..Pattern::default() };
        let jump = |x| Pattern { jumps: true, ..hold(x, 0.0) };
        let mut all = Vec::new();
        let mut add = |is_of_use: bool, patterns: &[Pattern]| {
            all.extend(patterns.iter().filter(|_| is_of_use));
        };
        let Stance::Resting { outward } = takeoff.stance else {
            let (way, at_brink) =
                (takeoff.run_up.last().movement.x, takeoff.stance == Stance::AtBrink);
            let (far, late) = (jump(way), Pattern { is_late: true, ..jump(way) });
            add(at_brink, &[hold(way, 0.0)]);
            add(true, &[far]);
            add(
                at_brink,
                &[Pattern { steers: Steers::ToApex, ..far }, Pattern { taps: true, ..far }],
            );
            add(at_brink && air_jumps > 0, &[far, late].map(|it| Pattern { air_jumps, ..it }));
            add(at_brink && dashes > 0, &[far, late].map(|it| Pattern { dashes, ..it }));
            let every = [far, late].map(|it| Pattern { air_jumps, dashes, ..it });
            add(at_brink && air_jumps > 0 && dashes > 0, &every);
            add(at_brink && dashes_up, &every.map(|it| Pattern { dashes_up, ..it }));
            for falls_with in self.pilot.character.each_own_button().chain([Keys::JUMP]) {
                let is_of_use = at_brink
                    && self.pilot.character.has_own_moves
                    && (!takeoff.moment.state.is_grounded()
                        || tuning.jump.coyote_time < self.pilot.character.delta);
                add(is_of_use, &[Pattern { falls_with, ..far }]);
            }
            return all;
        };

        let footing = Footing::of(&takeoff.moment.state).unwrap_or_default();
        let body = self.pilot.character.body.moved(takeoff.moment.pose.global_position).grown(3.0);
        let is_by = |wanted| self.pilot.terrain.has(body, |kind| kind == wanted);
        let is_floor = footing == Footing::Floor;
        let climbs = if is_floor { is_by(Kind::Ladder) } else { outward != 0.0 };
        add(climbs, &[hold(0.0, 1.0), hold(0.0, -1.0)]);
        add(is_floor && outward != 0.0, &[hold(outward, 0.0)]);
        add(
            is_floor && outward != 0.0,
            &[Pattern { steers: Steers::ToApex, ..hold(outward, 0.0) }],
        );
        let crawls = is_floor && outward != 0.0 && tuning.crouch.crouch_enabled;
        add(crawls && is_by(Kind::Hazard), &[hold(outward, -1.0)]);
        add(!is_floor, &[hold(-1.0, 0.0), hold(1.0, 0.0)]);
        let drops =
            Pattern { jumps: tuning.drop.drop_through_input != DropInput::Down, ..hold(0.0, -1.0) };
        add(is_floor && is_by(Kind::OneWay), &[drops]);
        let round = [-1.0, 1.0].map(|x| Pattern { steers: Steers::FromApex, ..jump(x) });
        let plain = [jump(-1.0), jump(1.0), jump(0.0), round[0], round[1]];
        add(true, &plain);
        add(outward != 0.0, &[Pattern { taps: true, ..jump(outward) }]);
        add(air_jumps > 0, &plain.map(|it| Pattern { air_jumps, ..it }));
        add(dashes_up, &round.map(|it| Pattern { air_jumps, dashes, dashes_up, ..it }));
        all
    }

    /// Whether the body is crouched, and would be hurt if it stood up there or a step back.
    fn is_under_hazard(&self) -> bool {
        let standing = self.pilot.body().grown(self.map.body.size().x / 2.0);
        self.pilot.state().is_crouched()
            && self.pilot.terrain.has(standing, |kind| kind == Kind::Hazard)
    }

    async fn play_pattern(
        &mut self,
        home: SpanId,
        takeoff: &Takeoff,
        mut pattern: Pattern,
        caught: &mut Vec<Takeoff>,
    ) -> Option<(SpanId, Inputs)> {
        let character = self.pilot.character;
        let mut inputs = takeoff.run_up.clone();
        let run = inputs.last().buttons & Keys::RUN;
        self.pilot.go_to(&takeoff.moment);
        let (mut has_left, mut is_past_apex) = (false, false);
        let mut may_catch = takeoff.stance == Stance::AtBrink;
        let mut level = self.pilot.position().y;
        for tick in 0..character.ticks_in(LONGEST_FLIGHT) {
            let (state, position) = (self.pilot.state(), self.pilot.position());
            let is_falling = has_left && state.velocity().y <= 0.0 && !state.is_busy();
            let is_due = is_falling && (!pattern.is_late || position.y <= level + 2.0);
            is_past_apex |= is_falling && pattern.air_jumps == 0 && pattern.dashes == 0;
            let steers = match pattern.steers {
                Steers::Always => true,
                Steers::FromApex => is_past_apex,
                Steers::ToApex => !is_past_apex,
            };
            let mut keys = Keys { movement: pattern.movement * f32::from(steers), buttons: run };
            if is_due && pattern.air_jumps > 0 {
                if !inputs.last().holds(Keys::JUMP) {
                    (keys.buttons, level) = (run | Keys::JUMP, position.y);
                    pattern.air_jumps -= 1;
                }
            } else if is_due && pattern.dashes > 0 && state.can_dash(&character.tuning, false) {
                keys.movement.y = f32::from(pattern.dashes_up);
                (keys.buttons, level) = (run | Keys::DASH, position.y);
                pattern.dashes -= 1;
            } else if pattern.jumps
                && (tick == 0 || (!pattern.taps && inputs.last().holds(Keys::JUMP)))
                // A game's own move may start from a jump that is held in a fall.
                && !(is_falling && character.has_own_moves)
            {
                keys.buttons |= Keys::JUMP;
            }
            if is_past_apex {
                keys.buttons |= pattern.falls_with;
            }
            let was_rising = state.velocity().y > 0.0;
            inputs.push(keys, 1);
            match self.fly(keys) {
                FlightStatus::Airborne => has_left = true,
                FlightStatus::On(_) | FlightStatus::OnNewGround if self.is_under_hazard() => {}
                FlightStatus::On(id) if id == home && !has_left => {
                    if tick > character.ticks_in(LONGEST_LEAVING) {
                        return None;
                    }
                }
                FlightStatus::On(id) => return Some((id, inputs)).filter(|_| id != home),
                FlightStatus::OnNewGround => return Some((self.settle().await?, inputs)),
                FlightStatus::Lost => return None,
            }
            let state = self.pilot.state();
            let is_on_wall = character.tuning.wall.help_to_rise() && state.wall_touched().is_some();
            if (is_on_wall || state.is_in_own_move()) && std::mem::take(&mut may_catch) {
                let (rest, moment) = (takeoff.rest.clone(), self.pilot.moment().into());
                caught.push(Takeoff {
                    stance: Stance::Caught,
                    rest,
                    run_up: inputs.clone(),
                    moment,
                    has_glanced: self.pilot.has_glanced,
                });
            }
            // What an own move can do from here is left to the exhaustive search.
            let state = self.pilot.state();
            let is_stopped = state.wall_touched().is_some() && state.velocity().y < 0.0;
            if (state.is_in_own_move() && (pattern.falls_with == 0 || is_stopped))
                || self.is_moved_by_zone()
            {
                return None;
            }
            if was_rising && self.pilot.state().velocity().y <= 0.0 {
                self.note_apex(home, &takeoff.rest, &inputs);
            }
        }
        None
    }
}
