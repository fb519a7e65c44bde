//! Proves a way among movers, and measures how exactly it must be timed.

use rust_platformer_core::{Snapshot, Vec2};

use super::play::{Goal, Plan, Station};
use crate::keys::{Inputs, Keys};
use crate::map::{AMPLE_SLACK, Edge, Footing, SpanId, Way};
use crate::mover::{Cue, Mover};
use crate::pilot::Fate;
use crate::search::proof::START_ERROR;
use crate::search::state::Search;
use crate::steer::{Steer, Steering};

/// A way must work on this many ticks in a row, since a game's clocks may be a tick off.
const LEAST_WINDOW: u32 = 3;
/// Seconds that the body may come down later than it did, and that it may take to stop on a deck.
const OVERTIME: f32 = 0.25;
const LONGEST_STOP: f32 = 3.0;

/// A station, with the body at rest on it unless it is a deck.
type Start<'a> = (&'a Station, Option<&'a Snapshot>);

/// What a replay ended on.
#[derive(Clone, Copy, PartialEq)]
enum Footfall {
    /// With the span from which the ride goes on.
    Deck(SpanId),
    Still,
}

/// One way, to be played at several moments.
struct Trial<'a> {
    start: Start<'a>,
    inputs: Inputs,
    goal: Goal,
}

/// A way that has been weighed by forecast, and not yet proved.
pub struct TimedWay<'a> {
    trial: Trial<'a>,
    /// The middle of the ticks in a row on which it can start, and how many it has to spare.
    tick: u32,
    pub window: u32,
}

impl Search<'_> {
    pub(super) async fn attempt_at<'w>(
        &mut self,
        start: Start<'w>,
        tick: u32,
        plan: Plan,
    ) -> Option<TimedWay<'w>> {
        self.pilot.set_timed(true);
        let moment = self.moment_at(start, tick, false);
        let way = match moment.and_then(|(_, moment)| self.play_plan(&moment, plan)) {
            Some(inputs) => self.weigh(Trial { start, inputs, goal: plan.goal }, tick).await,
            None => None,
        };
        self.pilot.set_timed(false);
        way
    }

    /// The edge, with the span that it leaves.
    pub(super) async fn prove_timed(&mut self, way: TimedWay<'_>) -> Option<(SpanId, Edge)> {
        self.pilot.set_timed(true);
        let edge = self.play_in_engine(way).await;
        self.pilot.set_timed(false);
        edge
    }

    fn moment_at(
        &mut self,
        (station, rest): Start,
        tick: u32,
        is_exact: bool,
    ) -> Option<(SpanId, Snapshot)> {
        let ride = match *station {
            Station::Still(id, _) => {
                let mut moment = rest?.clone();
                moment.state.set_tick(tick);
                return Some((id, moment));
            }
            Station::Riding(ride) => ride,
        };
        let deck = self.timetable.deck_of(ride);
        let phase = self.mover_of(deck).phase(tick);
        let part = self.timetable.part_at(deck, phase)?;
        let (span, waited, mut moment) = (part.span, phase - part.phases[0], part.moment.clone());
        moment.state.set_tick(tick.checked_sub(waited)?);
        self.pilot.go_to(&moment);
        (0..waited).all(|_| self.stays_on(deck, is_exact)).then(|| (span, self.pilot.moment()))
    }

    async fn weigh<'w>(&mut self, trial: Trial<'w>, tick: u32) -> Option<TimedWay<'w>> {
        let ample = self.pilot.character.ticks_in(AMPLE_SLACK) as u32;
        let mut shifts = [0, 0];
        for (side, sign) in [1, -1].into_iter().enumerate() {
            self.pilot.yield_if_over_budget().await;
            let most = if side == 0 { ample - 1 } else { ample - 1 - shifts[0] };
            let works = |shift: u32| {
                let tick = tick.checked_add_signed(sign * shift as i32);
                tick.and_then(|tick| self.replay(&trial, tick, (0.0, false))).is_some()
            };
            shifts[side] = furthest(most, works);
        }
        let window = shifts[0] + shifts[1] + 1;
        (window >= LEAST_WINDOW.min(ample)).then_some(())?;
        let tick = tick - shifts[1] + window / 2;
        let window = window.min(self.press_window(&trial, tick, ample).await);
        Some(TimedWay { trial, tick, window })
    }

    async fn play_in_engine(&mut self, way: TimedWay<'_>) -> Option<(SpanId, Edge)> {
        let TimedWay { trial, tick, window } = way;
        let is_ample = window as usize >= self.pilot.character.ticks_in(AMPLE_SLACK);
        for (early_or_late, aside) in [(tick - 1, -START_ERROR), (tick + 1, START_ERROR)] {
            self.pilot.yield_if_over_budget().await;
            self.replay(&trial, early_or_late, (aside, !is_ample))?;
        }
        let (from, path, footfall) = self.replay(&trial, tick, (0.0, true))?;
        let to = match footfall {
            Footfall::Deck(span) => span,
            Footfall::Still => {
                self.pilot.set_timed(false);
                self.settle().await?
            }
        };
        let movers = (0..).zip(self.pilot.terrain.movers());
        let near = movers.filter(|(_, it)| self.comes_near(it, &path));
        let cues = near.map(|(mover, it)| Cue { mover, phase: it.phase(tick) }).collect();
        let slack = if is_ample { AMPLE_SLACK } else { window as f32 * self.map.delta };
        Some((from, Edge { to, path, way: Way::Cued { inputs: trial.inputs, slack, cues } }))
    }

    /// Whether `mover` is ever where the body is on `path`, or under its feet.
    fn comes_near(&self, mover: &Mover, path: &[Vec2]) -> bool {
        let sweeps = mover.sweeps();
        let bodies = path.iter().map(|&at| self.map.body.moved(at).grown(2.0));
        bodies.into_iter().any(|body| sweeps.iter().any(|(_, area)| area.overlaps(body)))
    }

    /// On how many ticks in a row the first press works, unless the way starts with it.
    async fn press_window(&mut self, trial: &Trial<'_>, tick: u32, ample: u32) -> u32 {
        let keys: Vec<_> = trial.inputs.iter().collect();
        let Some(&press) = trial.inputs.presses().first().filter(|&&it| it > 0 && !self.is_quick)
        else {
            return ample;
        };
        let mut window = 1;
        for way in [-1, 1] {
            self.pilot.yield_if_over_budget().await;
            let works = |shift: u32| {
                let Some(length) = press.checked_add_signed(way * shift as isize) else {
                    return false;
                };
                let lead =
                    keys[..press].iter().chain(std::iter::repeat(&keys[press - 1])).take(length);
                let inputs = lead.chain(&keys[press..]).copied().collect();
                self.replay(&Trial { inputs, ..*trial }, tick, (0.0, false)).is_some()
            };
            window += furthest(ample - window, works);
        }
        window
    }

    /// Plays the trial from `aside` of its start, and stops the body. With `is_exact`, the engine plays
    /// every tick. Returns the span that it left, and its path until it came down.
    fn replay(
        &mut self,
        trial: &Trial,
        tick: u32,
        (aside, is_exact): (f32, bool),
    ) -> Option<(SpanId, Vec<Vec2>, Footfall)> {
        let (from, mut moment) = self.moment_at(trial.start, tick, is_exact)?;
        moment.pose.global_position.x += aside;
        self.pilot.go_to(&moment);
        let mut path = vec![moment.pose.global_position];
        // A navigator holds nothing once the inputs are over.
        let late = std::iter::repeat_n(Keys::default(), self.pilot.character.ticks_in(OVERTIME));
        for keys in trial.inputs.iter().chain(late) {
            if path.len() > trial.inputs.ticks() && self.pilot.footing().is_some() {
                break;
            }
            let fate = self.pilot.play(keys, is_exact);
            (fate == Fate::Alive).then_some(())?;
            match is_exact {
                true => self.extend_path(&mut path),
                false => path.push(self.pilot.position()),
            }
        }
        let deck = self.deck_under().filter(|_| !matches!(trial.goal, Goal::Ground(..)));
        let is_there = match trial.goal {
            Goal::Ground(_, area) => area.grown(3.0).contains(self.pilot.position()),
            Goal::Touch(_, area) => path.iter().any(|&at| area.contains(at)),
            Goal::Ride(ride) => deck == Some(self.timetable.deck_of(ride)),
        };
        is_there.then_some(())?;
        let Some(deck) = deck else {
            let is_safe = self.stop()?.0 == Footing::Floor && self.is_clear_of_movers();
            return is_safe.then_some((from, path, Footfall::Still));
        };
        self.stop_on_deck(deck)?;
        let to = self.ride_to_part(deck, is_exact)?;
        // A hop that comes down too soon is still on the ride that it started from.
        let is_of = |ride: usize| self.timetable.spans_from(ride).any(|span| span == to);
        let is_past = self.own_ride(trial.start.0, trial.goal).is_none_or(is_of);
        is_past.then_some((from, path, Footfall::Deck(to)))
    }

    fn stop_on_deck(&mut self, deck: usize) -> Option<()> {
        let (character, mut steer) = (self.pilot.character, Steer::on_deck());
        for _ in 0..character.ticks_in(LONGEST_STOP) {
            (self.deck_under() == Some(deck)).then_some(())?;
            let phase = self.mover_of(deck).phase(self.pilot.state().tick());
            let offset = self.pilot.position() - self.map.remarks.decks[deck].at(phase as f32);
            match steer.next(offset, self.pilot.state(), &character.tuning, character.delta) {
                Steering::Hold(keys) if self.pilot.step(keys) == Fate::Alive => {}
                Steering::Arrived => return Some(()),
                _ => return None,
            }
        }
        None
    }
}

/// The greatest number up to `most` for which `works` holds. It is taken to hold for all below that.
fn furthest(most: u32, mut works: impl FnMut(u32) -> bool) -> u32 {
    let (mut good, mut bad, mut next) = (0, most + 1, most);
    while bad - good > 1 {
        *(if works(next) { &mut good } else { &mut bad }) = next;
        next = good.midpoint(bad);
    }
    good
}
