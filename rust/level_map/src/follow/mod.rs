//! Takes a character to a target, tick by tick, by input alone.

mod leap;
mod leg;
mod places;
mod replay;
mod riding;
mod walker;

use rust_platformer_core::Vec2;
use serde::{Deserialize, Serialize};

use crate::keys::Keys;
use crate::map::{Footing, Map, SpanId, Way};
use crate::player::Character;
use crate::route::EdgeId;
use crate::steer::{Steer, Steering};
use crate::target::Target;
use leap::{ALL_TRIED, LOOK_AHEAD, Leap, takeoff_of};
use leg::Leg;
use places::{reach_of, span_under};
pub use riding::ToRider;
pub use walker::Walker;

/// An edge that fails this often is not tried again for this target.
const MOST_FAILURES: usize = 2;
/// Seconds that it waits to come down somewhere on the map, and for a link to do its work.
const PATIENCE: f32 = 3.0;
const LINK_PATIENCE: f32 = 30.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Step {
    Hold(Keys),
    /// It stands at the start of this link, or is on its way across. The game takes it over.
    Link {
        name: String,
        toward_end: Keys,
        is_new: bool,
    },
    Arrived,
    NoWay,
    /// It is not on any span.
    OffMap,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Follower {
    phase: Phase,
    /// The target, and the span on which that stood.
    planned_for: Option<(Target, Option<SpanId>)>,
    /// An edge is here once for each failure. None is the route's end.
    failures: Vec<Option<EdgeId>>,
    /// The same for jumps on the run.
    stumbles: Vec<EdgeId>,
    last: Keys,
    /// It has just stepped onto a deck, and may still have a foot on the ground beside that.
    is_boarding: bool,
}

#[derive(Clone, Serialize, Deserialize)]
enum Phase {
    /// For this many seconds.
    Adrift(f32),
    /// To the start of a leg.
    Approach {
        leg: Leg,
        steer: Steer,
        /// How many leaps it has tried out in place of the leg.
        leaps_tried: u8,
    },
    /// At that start, for this many seconds, until the movers are in place.
    Wait {
        leg: Leg,
        waited: f32,
    },
    /// With the recorded ticks that are done, and whether it has touched the target.
    Play {
        leg: Leg,
        done: f32,
        has_touched: bool,
    },
    Leap {
        edge: EdgeId,
        leap: Leap,
        seconds: f32,
    },
    Cross {
        edge: EdgeId,
        waited: f32,
    },
}

impl Default for Phase {
    fn default() -> Self {
        Self::Adrift(0.0)
    }
}

impl Follower {
    /// Whether a change of map would spoil nothing. One run-up can follow another with no tick between.
    pub fn can_change_map(&self) -> bool {
        !self.is_committed() || matches!(self.phase, Phase::Leap { leap, .. } if !leap.has_left)
    }

    /// Whether it has begun a jump, or the run-up to one.
    pub fn is_committed(&self) -> bool {
        matches!(self.phase, Phase::Play { .. } | Phase::Leap { .. } | Phase::Cross { .. })
    }

    pub fn is_waiting_for_mover(&self) -> bool {
        matches!(self.phase, Phase::Wait { .. })
    }

    /// Whether every edge that it has in hand is one of `map`, as a stored one may not be.
    pub fn fits(&self, map: &Map) -> bool {
        let edge = match &self.phase {
            Phase::Adrift(_) => None,
            Phase::Approach { leg, .. } | Phase::Wait { leg, .. } | Phase::Play { leg, .. } => {
                leg.edge
            }
            Phase::Leap { edge, .. } | Phase::Cross { edge, .. } => Some(*edge),
        };
        let has = |(span, index): EdgeId| {
            map.spans.get(span as usize).is_some_and(|it| (index as usize) < it.edges.len())
        };
        edge.is_none_or(has)
    }

    /// What to hold on the next tick. The target may differ on each call; the map may not.
    pub fn next(&mut self, map: &Map, target: Target, walker: &Walker) -> Step {
        self.follow_target(map, target);
        if self.planned_for.is_none() && !self.is_committed() && Footing::of(walker.state).is_some()
        {
            self.phase = Phase::default();
        }
        // A phase that ends hands the same tick to the next.
        const MOST_PHASES: usize = 6;
        let step = (0..MOST_PHASES).find_map(|_| self.advance(map, target, walker));
        self.last = if let Some(Step::Hold(keys)) = step { keys } else { Keys::default() };
        step.unwrap_or(Step::Hold(self.last))
    }

    /// A target that only moves along its span needs no new route.
    fn follow_target(&mut self, map: &Map, target: Target) {
        let Some((old, span)) = self.planned_for.filter(|(old, _)| *old != target) else {
            return;
        };
        let place = target.area.middle();
        let span = span
            .and_then(|span| map.spans.get(span as usize))
            .filter(|_| target.standing_at.is_some());
        if span.is_some_and(|span| span.point_by(place).distance(place) < 2.0) {
            if let Phase::Approach { leg: Leg { edge: None, leap, .. }, steer, .. } =
                &mut self.phase
            {
                steer.aim = if leap.ticks() == 0 { place } else { steer.aim };
            }
        } else if old.area.middle().distance(place) > map.cell / 4.0 {
            (self.planned_for, self.failures, self.stumbles) = Default::default();
        }
    }

    fn advance(&mut self, map: &Map, target: Target, walker: &Walker) -> Option<Step> {
        let Walker { position, state, delta, .. } = *walker;
        let is_touching = || target.origins(map.body, 1.0).contains(position);
        match std::mem::take(&mut self.phase) {
            Phase::Adrift(waited) => return self.plan(map, target, walker, waited),
            Phase::Approach { leg, steer, leaps_tried } => {
                return self.approach(map, walker, (leg, steer), leaps_tried);
            }
            Phase::Wait { leg, waited } => {
                let (from, edge) = leg.edge.map(|edge| (map.span(edge.0), map.edge(edge)))?;
                let cues = if let Way::Cued { cues, .. } = &edge.way { &cues[..] } else { &[] };
                let is_in_place = match from.footing {
                    Footing::Deck { deck, .. } => {
                        map.deck_under(walker).is_some_and(|it| it.0 == deck)
                    }
                    _ => position.distance(edge.start()) < map.cell / 2.0,
                };
                let patience =
                    map.longest_wait(cues).max(LINK_PATIENCE * f32::from(cues.is_empty()));
                if edge.way == Way::Ride && is_touching() {
                    return Some(Step::Arrived);
                } else if is_in_place && edge.way != Way::Ride && map.is_due(cues, walker) {
                    self.phase = Phase::Play { leg, done: 0.0, has_touched: false };
                } else if waited > patience {
                    self.failures.push(leg.edge);
                } else if is_in_place && !map.has_missed(leg.edge?.0, cues, walker) {
                    self.phase = Phase::Wait { leg, waited: waited + delta };
                    return Some(Step::Hold(Keys::default()));
                }
            }
            Phase::Play { leg, done, has_touched } => {
                let planned =
                    leg.edge.and_then(|edge| replay::place_after(&map.edge(edge).path, done));
                let is_off_course = planned.is_some_and(|at| {
                    at.distance(position) > map.cell * (delta / map.delta).max(1.0)
                });
                let has_touched =
                    has_touched || ((leg.edge.is_none() || leg.is_last) && is_touching());
                if has_touched && leg.edge.is_none() {
                    return Some(Step::Arrived);
                }
                // The keys are played just as they were proved, whatever tick the body leaves an edge on.
                let length = delta / map.delta;
                let keys = replay::keys_between(leg.inputs(map), done, length, self.last);
                if let Some(keys) = keys.filter(|_| !is_off_course) {
                    self.phase = Phase::Play { leg, done: done + length, has_touched };
                    return Some(Step::Hold(keys));
                }
                if has_touched {
                    return Some(Step::Arrived);
                }
                self.is_boarding =
                    leg.edge.is_some_and(|edge| map.span(map.edge(edge).to).is_deck());
                let is_down = |edge: EdgeId| match map.span(map.edge(edge).to).footing {
                    Footing::Deck { .. } => !is_off_course,
                    _ => {
                        !is_off_course
                            && (span_under(map, walker).is_none_or(|it| it == map.edge(edge).to))
                    }
                };
                self.failures
                    .extend((leg.is_last || !leg.edge.is_some_and(is_down)).then_some(leg.edge));
            }
            Phase::Leap { edge, mut leap, seconds } => {
                let character = Character {
                    tuning: *walker.tuning,
                    delta,
                    ..map.remarks.setting.as_ref()?.character(map.body)
                };
                let is_over = leap.has_left && Footing::of(state).is_some();
                if !is_over && seconds < PATIENCE + LOOK_AHEAD && !state.is_locked() {
                    let keys = leap.keys(&character, position, state, self.last);
                    self.phase = Phase::Leap { edge, leap, seconds: seconds + delta };
                    return Some(Step::Hold(keys));
                }
                self.stumbles
                    .extend((span_under(map, walker) != Some(map.edge(edge).to)).then_some(edge));
            }
            Phase::Cross { edge, waited } => {
                let link = map.edge(edge);
                let has_left = |span| span == link.to || span != edge.0;
                if waited > LINK_PATIENCE {
                    self.failures.push(Some(edge));
                } else if let (Way::Link(name), false) =
                    (&link.way, span_under(map, walker).is_some_and(has_left))
                {
                    self.phase = Phase::Cross { edge, waited: waited + delta };
                    let lean = ((link.landing().x - position.x) / map.cell).clamp(-1.0, 1.0);
                    let (name, toward_end) = (name.clone(), Keys::new(lean, 0.0, 0));
                    return Some(Step::Link { name, toward_end, is_new: waited == 0.0 });
                }
            }
        }
        None
    }

    fn plan(&mut self, map: &Map, target: Target, walker: &Walker, waited: f32) -> Option<Step> {
        let position = walker.position;
        let adrift =
            || map.locate(position, reach_of(map) / 2.0, Some(Footing::Adrift)).map(|it| it.0);
        let boarded = || map.span_ahead_on(map.deck_under(walker)?.0, walker);
        let boarded = self.is_boarding.then(boarded).flatten();
        let Some(span) = boarded.or_else(|| span_under(map, walker)).or_else(adrift) else {
            self.phase = Phase::Adrift(waited + walker.delta);
            let is_lost = Footing::of(walker.state).is_some() || waited > PATIENCE;
            return Some(if is_lost { Step::OffMap } else { Step::Hold(Keys::default()) });
        };
        self.is_boarding = false;
        let is_spent =
            |edge| self.failures.iter().filter(|&&it| it == edge).count() >= MOST_FAILURES;
        let barred =
            self.failures.iter().copied().filter(|&edge| is_spent(edge)).flatten().collect();
        let route = map.route((span, position), target, &barred).filter(|_| !is_spent(None));
        self.planned_for = Some((target, route.as_ref().map(|route| route.ending.span)));
        let Some(route) = route else {
            return Some(Step::NoWay);
        };
        let (leg, steer) = Leg::first_of(map, position, route);
        if map.span(span).footing == Footing::Adrift {
            return self.take_off(map, leg);
        }
        self.phase = Phase::Approach { leg, steer, leaps_tried: 0 };
        None
    }

    fn approach(
        &mut self,
        map: &Map,
        walker: &Walker,
        (leg, mut steer): (Leg, Steer),
        mut leaps_tried: u8,
    ) -> Option<Step> {
        let Walker { mut position, state, tuning, delta, room: [least, most], .. } = *walker;
        let edge = leg.edge.map(|edge| (edge, map.edge(edge)));
        if let Some(Footing::Deck { deck, .. }) = edge.map(|((span, _), _)| map.span(span).footing)
        {
            position = map.deck_under(walker).filter(|it| it.0 == deck)?.1;
        } else if steer.is_on_floor() && !(least..=most).contains(&steer.aim.x) {
            let aim = Vec2::new(steer.aim.x.max(least).min(most), position.y);
            let aim = map.span(span_under(map, walker)?).point_by(aim);
            let aim = aim.move_towards(
                position,
                map.body.size().x / 2.0 * f32::from(aim.x < least || aim.x > most),
            );
            let outcome = steer.toward(aim).next(position, state, tuning, delta);
            self.phase = Phase::Approach { leg, steer: steer.toward(steer.aim), leaps_tried };
            return Some(Step::Hold(if let Steering::Hold(keys) = outcome {
                keys
            } else {
                Keys::default()
            }));
        }
        // A body that was put elsewhere would walk on toward the old point.
        if steer.last.is_some_and(|last| {
            last.distance(position) > 2.0 * map.cell * (delta / map.delta).max(1.0)
        }) {
            return None;
        }
        let mut has_leaps_to_try = false;
        if let Some((id, edge)) = edge.filter(|_| walker.may_hurry && state.is_grounded()) {
            let reach = tuning.run.speed.max(tuning.run.run_button_speed) * LOOK_AHEAD;
            let may_leap = leaps_tried != ALL_TRIED
                && [edge.start(), takeoff_of(edge)]
                    .iter()
                    .any(|at| (at.x - position.x).abs() < reach)
                && matches!(edge.way, Way::Play { .. })
                && self.stumbles.iter().filter(|&&it| it == id).count() <= MOST_FAILURES;
            let plan = || Leap::plan(map, walker, (id, leg.onward), &mut leaps_tried);
            if let Some(leap) = may_leap.then(plan).flatten() {
                self.phase = Phase::Leap { edge: id, leap, seconds: 0.0 };
                return None;
            }
            has_leaps_to_try = may_leap && leaps_tried != ALL_TRIED;
        }
        let outcome = steer.next(position, state, tuning, delta);
        let distance = (steer.aim - position).abs();
        let distance = if steer.is_on_floor() { distance.x } else { distance.length() };
        let is_link = edge.is_some_and(|(_, edge)| matches!(edge.way, Way::Link(_)));
        match outcome {
            Steering::Hold(mut keys) => {
                let is_far = walker.may_hurry
                    && keys.movement.x.abs() == 1.0
                    && distance > tuning.run.run_button_speed * LOOK_AHEAD / 2.0;
                keys.buttons |=
                    Keys::RUN * u16::from(is_far && tuning.run.run_button_speed > tuning.run.speed);
                self.phase = Phase::Approach { leg, steer, leaps_tried };
                return Some(Step::Hold(keys));
            }
            // The recorded keys were proved at one length of tick only, so they are the last resort.
            Steering::Arrived if has_leaps_to_try => {
                self.phase = Phase::Approach { leg, steer, leaps_tried };
                return Some(Step::Hold(Keys::default()));
            }
            // A scripted spring throws the body before it has come to the middle.
            Steering::LostFooting
                if is_link && steer.aim.distance(position) < 2.0 * reach_of(map).x =>
            {
                return self.take_off(map, leg);
            }
            Steering::LostFooting => {}
            _ if steer.aim.distance(position) >= map.cell / 2.0 => self.failures.push(leg.edge),
            _ => return self.take_off(map, leg),
        }
        None
    }

    fn take_off(&mut self, map: &Map, leg: Leg) -> Option<Step> {
        self.phase = match leg.edge.map(|edge| (edge, &map.edge(edge).way)) {
            None if leg.leap.ticks() == 0 => return Some(Step::Arrived),
            None | Some((_, Way::Play { .. })) => {
                Phase::Play { leg, done: 0.0, has_touched: false }
            }
            Some((_, Way::Cued { .. } | Way::Ride)) => Phase::Wait { leg, waited: 0.0 },
            Some((_, Way::Walk)) => Phase::default(),
            Some((edge, Way::Link(_))) => Phase::Cross { edge, waited: 0.0 },
        };
        None
    }
}
