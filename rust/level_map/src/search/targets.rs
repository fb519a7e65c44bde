//! Makes sure of the goal and the pickups: each leap to one is played by the engine, and one that
//! has no leap is aimed at.

use rust_platformer_core::{Snapshot, Vec2};

use super::attempt::Aim;
use super::flight::Destination;
use super::job::Job;
use super::practice::Aimed;
use super::proof::{START_ERROR, moved_aside};
use super::state::Search;
use crate::geometry::Aabb;
use crate::keys::Inputs;
use crate::map::{AMPLE_SLACK, Attainment, SpanId};
use crate::pilot::Fate;
use crate::route::{Ending, FLIGHT_ERROR, Finish, TRAIL_ERROR};
use crate::target::Target;

/// How many spans one target is aimed at from.
const MOST_SOURCES: usize = 8;

/// The spans from which a target is got to, each with the seconds of slack of the leap.
type Ways = Vec<(SpanId, f32)>;

impl Search<'_> {
    pub(super) async fn attain_targets(&mut self, job: &Job<'_>) {
        let mut found = Vec::new();
        let slacks = self.map.slack_from(self.starts());
        let ends = job.goal.iter().chain(job.exits).map(|it| (*it, true));
        let all = ends.chain(job.pickups.iter().chain(job.keys).map(|it| (*it, false)));
        for (target, is_goal) in all {
            let mut ways = self.prove_ways(target).await;
            let mut tried = Vec::new();
            // The goal is also wanted from where it could only be a soft lock otherwise.
            while let Some(from) = (is_goal || !self.is_easy(best_slack(&slacks, &ways)))
                .then(|| self.next_source(target, (&ways, &slacks), &mut tried))
                .flatten()
            {
                ways.extend(self.aim_at_touch(from, target).await.map(|slack| (from, slack)));
            }
            let reached = best_slack(&slacks, &ways).map(|slack| Attainment::Reached { slack });
            found.push((target, reached.unwrap_or(Attainment::Missed(None))));
        }
        self.map.remarks.targets = found;
        for &key in job.keys {
            self.land_after(key).await;
        }
    }

    /// The spans from which the targets are wanted.
    fn starts(&self) -> Vec<SpanId> {
        let count = if self.is_stage { usize::MAX } else { 1 };
        self.map.remarks.origins.iter().take(count).filter_map(|it| Some(it.1?.0)).collect()
    }

    pub(super) async fn is_attained(&mut self, target: Target) -> bool {
        let ways = self.prove_ways(target).await;
        let reached = (!ways.is_empty()).then(|| self.map.reached_from_start());
        reached.is_some_and(|reached| ways.iter().any(|&(span, _)| reached[span as usize]))
    }

    /// Aims from one more span. False when none is left.
    pub(super) async fn aim_at_target(&mut self, target: Target, tried: &mut Vec<SpanId>) -> bool {
        let from = self.next_source(
            target,
            (&Ways::new(), &self.map.slack_from(self.map.start.map(|it| it.0))),
            tried,
        );
        if let Some(from) = from {
            self.aim_at_touch(from, target).await;
        }
        from.is_some()
    }

    pub(super) fn aim_of(&self, target: Target) -> Aim {
        Aim::Touch(target.origins(self.map.body, FLIGHT_ERROR))
    }

    /// Keeps a flight if the engine too takes it into `area`, and returns its slack.
    pub(super) async fn keep_leap(
        &mut self,
        home: SpanId,
        rest: &Snapshot,
        inputs: &Inputs,
        area: Aabb,
    ) -> Option<f32> {
        let ticks = self.ticks_to_touch(rest, inputs, area).await?;
        let (inputs, position) = (inputs.first(ticks), self.pilot.position());
        self.keep_touches(home, rest, &inputs, vec![(position, ticks)]);
        Some(self.slack_of_leap(home, rest, &inputs, area).await)
    }

    fn is_easy(&self, slack: Option<f32>) -> bool {
        slack.is_some_and(|slack| slack >= self.min_slack)
    }

    /// The nearest span in range that is reached, and that has no way to the target with enough slack.
    fn next_source(
        &self,
        target: Target,
        (ways, slacks): (&Ways, &[Option<f32>]),
        tried: &mut Vec<SpanId>,
    ) -> Option<SpanId> {
        (tried.len() < MOST_SOURCES && !self.is_spent()).then_some(())?;
        let easy = ways.iter().filter(|way| way.1 >= self.min_slack).map(|way| way.0);
        let leads_there = self.map.leading_with_slack(easy, self.min_slack);
        let aim = self.aim_of(target);
        let is_reached = |id: SpanId| slacks.get(id as usize).is_some_and(Option::is_some);
        let is_source = |&id: &SpanId| {
            (is_reached(id) && !leads_there[id as usize] && !tried.contains(&id))
                && !self.map.span(id).is_deck()
                && self.is_in_range(id, aim)
        };
        let sources = (0..self.map.spans.len() as SpanId).filter(is_source);
        let sources = sources.map(|id| (id, self.nearest_approach(id, aim)));
        let (nearest, _) = sources.min_by(|a, b| a.1.total_cmp(&b.1))?;
        tried.push(nearest);
        Some(nearest)
    }

    /// How near the span itself, or a flight that is kept with it, comes to `aim`.
    pub(super) fn nearest_approach(&self, id: SpanId, aim: Aim) -> f32 {
        let span = self.map.span(id);
        let standing = span.point_by(aim.bounds().middle());
        let places = span.touches.iter().map(|touch| touch.position).chain([standing]);
        places.map(|place| aim.distance(place)).fold(f32::MAX, f32::min)
    }

    async fn aim_at_touch(&mut self, from: SpanId, target: Target) -> Option<f32> {
        self.take_up(from);
        let slack = self.leap_to(from, target).await;
        self.put_down(from);
        slack
    }

    /// Aims from the span in hand, and returns the slack of the leap.
    pub(super) async fn leap_to(&mut self, from: SpanId, target: Target) -> Option<f32> {
        self.pilot.wanted = Some(target.area);
        let aimed = self.aim(from, self.aim_of(target), 1).await;
        self.pilot.wanted = None;
        if let Aimed::Hit(slack) = aimed { Some(slack) } else { None }
    }

    /// A leap that the engine does not bear out is forgotten, so that no route ends with it.
    async fn prove_ways(&mut self, target: Target) -> Ways {
        let area = self.aim_of(target).bounds();
        let (mut ways, mut open) = (Ways::new(), self.map.endings(target));
        while let Some(Ending { span, rest, finish }) = open.pop() {
            self.pilot.yield_if_over_budget().await;
            let Finish::Leap(leap) = finish else {
                let by =
                    if let Finish::Passing(index) = finish { Some((span, index)) } else { None };
                ways.push((span, by.map_or(AMPLE_SLACK, |edge| self.map.edge(edge).slack())));
                continue;
            };
            let seed = Snapshot::decode(&self.map.span(span).seed).unwrap_or_default();
            if let Some(rest) = self.rest_at(span, &seed, rest)
                && self.ticks_to_touch(&rest, &leap, area).await.is_some()
            {
                ways.push((span, self.slack_of_leap(span, &rest, &leap, area).await));
                continue;
            }
            let touches = &mut self.map.span_mut(span).touches;
            touches.retain(|it| !area.contains(it.position) || it.ticks as usize != leap.ticks());
            open.extend(self.map.ending_from(span, target));
        }
        ways
    }

    /// As an edge must, the leap has to work from a hair to either side too. It leaves the body at the touch.
    pub(super) async fn ticks_to_touch(
        &mut self,
        rest: &Snapshot,
        leap: &Inputs,
        area: Aabb,
    ) -> Option<usize> {
        for aside in [-START_ERROR, START_ERROR] {
            self.pilot.yield_if_over_budget().await;
            self.pilot.go_to(&moved_aside(rest, Vec2::X * aside));
            let touches = |keys| {
                self.pilot.play(keys, self.pilot.character.has_own_moves);
                area.grown(TRAIL_ERROR - FLIGHT_ERROR).contains(self.pilot.position())
            };
            leap.iter().any(touches).then_some(())?;
        }
        self.pilot.go_to(rest);
        for (keys, ticks) in leap.iter().zip(1..) {
            self.pilot.yield_if_over_budget().await;
            let fate = self.pilot.tick(keys);
            if area.contains(self.pilot.position()) {
                return Some(ticks);
            }
            (fate != Fate::Hurt).then_some(())?;
        }
        None
    }

    /// It is measured only where some slack is asked for.
    async fn slack_of_leap(
        &mut self,
        home: SpanId,
        rest: &Snapshot,
        leap: &Inputs,
        to: Aabb,
    ) -> f32 {
        match self.min_slack > 0.0 {
            true => self.slack(home, rest, leap, Destination::Touch(to)).await,
            false => AMPLE_SLACK,
        }
    }
}

/// `slacks` is that of the easiest way from the start to each span.
fn best_slack(slacks: &[Option<f32>], ways: &Ways) -> Option<f32> {
    let whole = |&(span, leap): &(SpanId, f32)| Some((*slacks.get(span as usize)?)?.min(leap));
    ways.iter().filter_map(whole).reduce(f32::max)
}
