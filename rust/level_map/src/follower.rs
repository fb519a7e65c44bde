//! Takes a character to a target, tick by tick, by input alone.

use rust_platformer_core::{State, Tuning, Vec2};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::keys::{Inputs, Keys};
use crate::map::{AMPLE_SLACK, Footing, Map, Way};
use crate::route::{EdgeId, Route};
use crate::steer::{Steer, Steering};
use crate::target::Target;

/// An edge that fails this often is not tried again for this target.
const MOST_FAILURES: u8 = 2;
/// Seconds that it waits to come down somewhere on the map, and for a link to do its work.
const PATIENCE: f32 = 3.0;
const LINK_PATIENCE: f32 = 30.0;

#[derive(Clone, Debug, PartialEq)]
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

#[derive(Default)]
pub struct Follower {
    phase: Phase,
    planned_for: Option<Target>,
    failures: FxHashMap<Option<EdgeId>, u8>,
}

enum Phase {
    /// For this many seconds.
    Adrift(f32),
    /// To the start of an edge, or else to the route's end.
    Approach {
        steer: Steer,
        edge: Option<EdgeId>,
        leap: Inputs,
    },
    Play {
        edge: Option<EdgeId>,
        keys: Vec<Keys>,
        tick: usize,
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
    /// Whether it is in the middle of a jump, which a change of map would spoil.
    pub fn is_committed(&self) -> bool {
        matches!(self.phase, Phase::Play { .. } | Phase::Cross { .. })
    }

    /// What to hold on the next tick. The target may differ on each call; the map may not.
    pub fn next(
        &mut self,
        map: &Map,
        target: Target,
        (position, state): (Vec2, &State),
        tuning: &Tuning,
    ) -> Step {
        let moved_by = |old: Target| old.area.middle().distance(target.area.middle());
        if self.planned_for.is_some_and(|old| moved_by(old) > map.cell / 4.0) {
            self.planned_for = None;
            self.failures.clear();
        }
        if self.planned_for.is_none() && !self.is_committed() && Footing::of(state).is_some() {
            self.phase = Phase::default();
        }
        // A phase that ends hands the same tick to the next.
        const MOST_PHASES: usize = 4;
        (0..MOST_PHASES)
            .find_map(|_| self.advance(map, target, position, state, tuning))
            .unwrap_or(Step::Hold(Keys::default()))
    }

    fn advance(
        &mut self,
        map: &Map,
        target: Target,
        position: Vec2,
        state: &State,
        tuning: &Tuning,
    ) -> Option<Step> {
        let reach = Vec2::new(map.cell.max(map.body.size().x), map.cell / 2.0);
        let here = || map.locate(position, reach, Some(Footing::of(state)?));
        match std::mem::take(&mut self.phase) {
            Phase::Adrift(waited) => {
                let adrift = || map.locate(position, reach / 2.0, Some(Footing::Adrift));
                let Some((span, _)) = here().or_else(adrift) else {
                    self.phase = Phase::Adrift(waited + map.delta);
                    let is_lost = Footing::of(state).is_some() || waited > PATIENCE;
                    return Some(if is_lost { Step::OffMap } else { Step::Hold(Keys::default()) });
                };
                let is_spent = |edge| self.failures.get(&edge) >= Some(&MOST_FAILURES);
                let barred: FxHashSet<_> = self
                    .failures
                    .keys()
                    .copied()
                    .filter(|&edge| is_spent(edge))
                    .flatten()
                    .collect();
                let route =
                    map.route((span, position), target, &barred).filter(|_| !is_spent(None));
                self.planned_for = Some(target);
                let Some(route) = route else {
                    return Some(Step::NoWay);
                };
                if map.span(span).footing == Footing::Adrift {
                    return self.take_off(map, route.edges.first().copied(), &route.ending.leap);
                }
                self.phase = approach(map, position, route);
            }
            Phase::Approach { mut steer, edge, leap } => {
                // A body that was put elsewhere would walk on toward the old point.
                if steer.last.is_some_and(|last| last.distance(position) > 2.0 * map.cell) {
                    return None;
                }
                let outcome = steer.next(position, state, tuning, map.delta);
                let is_close = steer.aim.distance(position) < map.cell / 2.0;
                let is_link = edge.is_some_and(|edge| matches!(map.edge(edge).way, Way::Link(_)));
                match outcome {
                    Steering::Hold(keys) => {
                        self.phase = Phase::Approach { steer, edge, leap };
                        return Some(Step::Hold(keys));
                    }
                    // A scripted spring throws the body before it has come to the middle.
                    Steering::LostFooting
                        if is_link && steer.aim.distance(position) < 2.0 * reach.x =>
                    {
                        return self.take_off(map, edge, &leap);
                    }
                    Steering::LostFooting => {}
                    _ if !is_close => self.fail(edge),
                    _ => return self.take_off(map, edge, &leap),
                }
            }
            Phase::Play { edge, keys, tick } => {
                let planned = edge.and_then(|edge| map.edge(edge).path.get(tick));
                let is_off_course = planned.is_some_and(|at| at.distance(position) > map.cell);
                if edge.is_none() && target.origins(map.body, 1.0).contains(position) {
                    return Some(Step::Arrived);
                }
                // The keys are played just as they were proved, whatever tick the body leaves an edge on.
                if let Some(&held) = keys.get(tick).filter(|_| !is_off_course) {
                    self.phase = Phase::Play { edge, keys, tick: tick + 1 };
                    return Some(Step::Hold(held));
                }
                if edge.map(|edge| map.edge(edge).to) != here().map(|(span, _)| span)
                    || edge.is_none()
                {
                    self.fail(edge);
                }
            }
            Phase::Cross { edge, waited } => {
                let link = map.edge(edge);
                let has_left = |(span, _)| span == link.to || span != edge.0;
                if waited > LINK_PATIENCE {
                    self.fail(Some(edge));
                } else if let (Way::Link(name), false) = (&link.way, here().is_some_and(has_left)) {
                    self.phase = Phase::Cross { edge, waited: waited + map.delta };
                    let lean = ((link.landing().x - position.x) / map.cell).clamp(-1.0, 1.0);
                    let (name, toward_end) = (name.clone(), Keys::new(lean, 0.0, 0));
                    return Some(Step::Link { name, toward_end, is_new: waited == 0.0 });
                }
            }
        }
        None
    }

    fn take_off(&mut self, map: &Map, edge: Option<EdgeId>, leap: &Inputs) -> Option<Step> {
        self.phase = match edge.map(|edge| (edge, &map.edge(edge).way)) {
            None if leap.ticks() == 0 => return Some(Step::Arrived),
            None => Phase::Play { edge, keys: leap.iter().collect(), tick: 0 },
            Some((_, Way::Play { inputs, .. })) => {
                Phase::Play { edge, keys: inputs.iter().collect(), tick: 0 }
            }
            Some((_, Way::Walk)) => Phase::default(),
            Some((edge, _)) => Phase::Cross { edge, waited: 0.0 },
        };
        None
    }

    fn fail(&mut self, edge: Option<EdgeId>) {
        let count = self.failures.entry(edge).or_default();
        *count = count.saturating_add(1);
    }
}

impl Map {
    /// What to hold on a body that the map leaves out: off it where there is ground below, by
    /// choice toward `aim`, and else to its edge on that side. `is_floor_at` takes an offset.
    pub fn way_off_carrier(
        &self,
        position: Vec2,
        aim: Vec2,
        is_floor_at: impl Fn(Vec2) -> bool,
    ) -> Keys {
        let toward = (aim.x - position.x).signum();
        let is_safe = |way: &f32| {
            let ahead = |widths: f32| position + Vec2::X * *way * widths * self.body.size().x;
            [0.0, 1.0, 2.0].into_iter().all(|widths| self.floor_below(ahead(widths)).is_some())
                || (*way == toward && is_floor_at(ahead(1.0) - position))
        };
        // Slowly, so that it drops close by.
        Keys::new([toward, -toward].into_iter().find(is_safe).unwrap_or(0.0) * 0.4, 0.0, 0)
    }
}

/// It walks on from span to span without a stop, unless it has to turn round where two join.
fn approach(map: &Map, position: Vec2, Route { edges, ending }: Route) -> Phase {
    let all = edges.iter().take_while(|&&edge| map.edge(edge).way == Way::Walk).count();
    let place = |index: usize| edges.get(index).map_or(ending.rest, |&edge| map.edge(edge).start());
    let turns = |&index: &usize| {
        let [to_join, onward] = [place(index) - position, place(index + 1) - place(index)];
        to_join.x * onward.x < 0.0 && to_join.x.abs() > 0.5 && to_join.y.abs() > 0.25
    };
    let walks = (0..all).find(turns).unwrap_or(all);
    let edge = edges.get(walks).copied();
    let last = map.span(edge.map_or(ending.span, |(span, _)| span));
    let grip =
        edges[..walks].iter().map(|&(span, _)| map.span(span).grip).fold(last.grip, f32::min);
    let steer = Steer::to(place(walks), last.footing, grip);
    let is_tight = edge.is_some_and(|edge| map.edge(edge).slack() < AMPLE_SLACK / 2.0);
    let steer = if is_tight { steer.exactly() } else { steer };
    Phase::Approach { steer, edge, leap: ending.leap }
}
