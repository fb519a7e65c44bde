//! Says why a target is out of reach, and where the player can fall out of the level.

use std::collections::VecDeque;

use rust_platformer_core::{Snapshot, Vec2};

use super::attempt::{Aim, Outcome};
use super::practice::Aimed;
use super::state::Search;
use crate::geometry::Aabb;
use crate::keys::Keys;
use crate::map::{Attainment, Footing, Miss, SpanId, Way};
use crate::pilot::Fate;
use crate::range::LONGEST_FLIGHT;
use crate::target::Target;
use crate::terrain::Kind;

/// Ground within this many cells of a flight may be what blocks the way, and so many stretches of it
/// are looked beyond.
const NEAR_CELLS: f32 = 32.0;
const MOST_BLOCKERS: usize = 24;
/// How many stretches, from how many spans each, are aimed at to find the nearest miss of one target.
const MOST_MEASURED: usize = 3;
const MOST_SOURCES: usize = 3;
/// A miss is worth more attempts than a way is, since its size is told.
const EFFORT: usize = 4;

/// Ground that is not reached, and all that could be from there.
struct Blocker {
    aim: Aim,
    /// How near the coarse search came.
    approach: f32,
    beyond: Vec<bool>,
    /// It is None until it has been measured.
    miss: Option<Option<Miss>>,
}

impl Search<'_> {
    /// Returns whether that has turned up a way after all.
    pub(super) async fn explain_misses(&mut self) -> bool {
        let is_missed =
            |&index: &usize| self.map.remarks.targets[index].1 == Attainment::Missed(None);
        let missed: Vec<_> = (0..self.map.remarks.targets.len()).filter(is_missed).collect();
        if missed.is_empty() {
            return false;
        }
        let reached = self.map.reached_from_start();
        let sources: Vec<_> = (0..).zip(&reached).filter(|it| *it.1).map(|it| it.0).collect();
        let mut blockers = self.find_blockers(&sources).await;
        let mut is_touched = false;
        for index in missed {
            let target = self.map.remarks.targets[index].0;
            let miss = self.nearest_miss(target, &sources, &mut blockers).await;
            self.map.remarks.targets[index].1 = Attainment::Missed(miss);
            is_touched |= self.is_attained(target).await;
        }
        is_touched || self.map.reached_from_start().iter().filter(|it| **it).count() > sources.len()
    }

    /// Maps on from each stretch of ground that is near and not reached. The map drops all that later.
    async fn find_blockers(&mut self, sources: &[SpanId]) -> Vec<Blocker> {
        let flown =
            sources.iter().map(|&id| self.map.span(id).searched).fold(Aabb::EMPTY, Aabb::join);
        let area = flown.grown(NEAR_CELLS * self.map.cell);
        let is_unreached =
            |part| self.map.span_on(part).is_none_or(|id| sources.binary_search(&id).is_err());
        let mut near = Vec::new();
        for stretch in self.ground.stretches(area, is_unreached) {
            self.pilot.yield_if_over_budget().await;
            if !self.can_stand_on(stretch) {
                continue;
            }
            let aim = self.aim_at_ground(stretch);
            near.extend(self.nearest_sources(sources, aim).first().map(|it| (it.1, aim)));
        }
        near.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut landings = Vec::new();
        for (approach, aim) in near.into_iter().take(MOST_BLOCKERS) {
            let above = aim.bounds().middle() + Vec2::Y * 2.0;
            landings.extend(self.drop_in(above).await.map(|(span, _)| (approach, aim, span)));
        }
        // Aimed jumps are dear, and can wait until such ground turns out to be reached.
        let mut to_aim = VecDeque::new();
        while self.do_next_task(None).await.is_some() {
            to_aim.append(&mut self.to_aim);
        }
        self.to_aim = to_aim;
        let blocker = |(approach, aim, span)| Blocker {
            aim,
            approach,
            beyond: self.map.reached_from([span]),
            miss: None,
        };
        landings.into_iter().map(blocker).collect()
    }

    fn nearest_sources(&self, sources: &[SpanId], aim: Aim) -> Vec<(SpanId, f32)> {
        let area = aim.bounds().grown(NEAR_CELLS * self.map.cell);
        let near = sources.iter().filter(|&&id| {
            self.map.span(id).searched.overlaps(area) && !self.map.span(id).is_deck()
        });
        let mut near: Vec<_> = near.map(|&id| (id, self.nearest_approach(id, aim))).collect();
        near.sort_by(|a, b| a.1.total_cmp(&b.1));
        // The flights of the span that is itself the nearest may all be kept with others.
        let gap = |id: SpanId| aim.distance(self.map.span(id).point_by(aim.bounds().middle()));
        let closest = near.iter().copied().min_by(|a, b| gap(a.0).total_cmp(&gap(b.0)));
        near.truncate(MOST_SOURCES - 1);
        near.extend(closest.filter(|closest| !near.contains(closest)));
        near
    }

    async fn nearest_miss(
        &mut self,
        target: Target,
        sources: &[SpanId],
        blockers: &mut [Blocker],
    ) -> Option<Miss> {
        let aim = self.aim_of(target);
        let gaps: Vec<_> = (0..self.map.spans.len() as SpanId)
            .map(|id| match self.map.ending_from(id, target) {
                Some(_) => 0.0,
                None => aim.distance(self.map.span(id).searched.nearest_to(aim.bounds().middle())),
            })
            .collect();
        let gap_beyond = |blocker: &Blocker| {
            let beyond = gaps.iter().zip(&blocker.beyond).filter(|it| *it.1);
            beyond.map(|it| *it.0).fold(f32::MAX, f32::min)
        };
        let leads_there = |blocker: &Blocker| {
            let beyond = (0..).zip(&blocker.beyond).filter(|it| *it.1);
            beyond.into_iter().any(|(id, _)| self.map.ending_from(id, target).is_some())
        };
        // With two things in the way, no ground near leads there. The first is what leads furthest on.
        let here = sources.iter().map(|&id| gaps[id as usize]).fold(f32::MAX, f32::min);
        let furthest = blockers.iter().map(gap_beyond).fold(here - self.map.cell, f32::min);
        let is_sure = blockers.iter().any(leads_there);
        let helps = |blocker: &Blocker| match is_sure {
            true => leads_there(blocker),
            false => gap_beyond(blocker) <= furthest,
        };
        let mut helpful: Vec<_> = blockers.iter_mut().filter(|it| helps(it)).collect();
        helpful.sort_by(|a, b| a.approach.total_cmp(&b.approach));
        let mut misses = Vec::new();
        for blocker in helpful.into_iter().take(MOST_MEASURED) {
            if blocker.miss.is_none() {
                blocker.miss = Some(self.measure_miss(sources, blocker.aim).await);
            }
            // Ground that is shut off and leads nowhere, such as the outside of a roof, explains nothing.
            misses.extend(blocker.miss.flatten().filter(|miss| is_sure || !miss.is_blocked));
        }
        self.pilot.wanted = Some(target.area);
        misses.extend(
            self.measure_miss(sources, aim)
                .await
                .map(|miss| Miss { place: target.area.nearest_to(miss.place), ..miss }),
        );
        self.pilot.wanted = None;
        // A designer would sooner move the ground than take the goal off it.
        let allowance = self.map.body.size().length() + self.map.cell;
        let size = |it: &Miss| it.shortfall.length() - f32::from(it.is_of_ground) * allowance;
        misses.into_iter().min_by(|a, b| size(a).total_cmp(&size(b)))
    }

    async fn measure_miss(&mut self, sources: &[SpanId], aim: Aim) -> Option<Miss> {
        let mut misses = Vec::new();
        for (from, _) in self.nearest_sources(sources, aim) {
            self.take_up(from);
            match self.aim(from, aim, EFFORT).await {
                Aimed::Missed(outcome) => {
                    misses.extend(outcome.map(|it| self.describe(from, aim, &it)));
                }
                Aimed::Hit(_) => self.put_down(from),
            }
        }
        misses.into_iter().min_by(|a, b| a.shortfall.length().total_cmp(&b.shortfall.length()))
    }

    fn describe(&self, home: SpanId, aim: Aim, outcome: &Outcome) -> Miss {
        /// One distance is easier to act on than two, if it is at most this many times as long.
        const PLAINER: f32 = 3.0;
        /// A flight that only just gets there cannot stop there. This many pixels more are named.
        const TO_SPARE: f32 = 1.5;
        let is_as_good = |at: &Vec2| aim.distance(*at) < PLAINER * aim.distance(outcome.nearest);
        let reached = outcome.crossing.filter(is_as_good).unwrap_or(outcome.nearest);
        let (wanted, is_of_ground) = (aim.nearest_to(reached), matches!(aim, Aim::Ground(_)));
        let whole = |gap: f32, least: f32| match gap.abs() > least {
            true => (gap.abs() + TO_SPARE).ceil().copysign(gap),
            false => 0.0,
        };
        let gap = reached - wanted;
        // A body that slides up a wall is as near to its top as it can be.
        let is_beside = is_of_ground && gap.y.abs() > 0.05;
        let mut shortfall = Vec2::new(whole(gap.x, f32::from(is_beside)), whole(gap.y, 0.05));
        // After a run over a slope, the proof wants a tick to spare as well.
        if self.map.span(home).bounds().size().y > 1.0 && shortfall.x != 0.0 {
            let step = self.pilot.character.top_speed() * self.map.delta;
            shortfall.x += step.ceil().copysign(shortfall.x);
        }
        let (from, place) = (outcome.left_from + self.map.feet(), wanted + self.map.feet());
        // Where a hazard has ended the flight, to move the place there would not help.
        let round_body = self.map.body.moved(reached).grown(self.map.body.size().x / 2.0);
        // Nor would it where the body is high enough, and a wall has stopped it.
        let ahead = self.map.body.grown(-0.5).moved(reached).swept(Vec2::X * -gap.x.signum());
        let is_at_wall = is_of_ground
            && gap.y >= 0.0
            && self.pilot.terrain.has(ahead, |kind| kind == Kind::Solid);
        let is_blocked = self.is_walled_off(home, aim)
            || is_at_wall
            || outcome.miss > aim.distance(outcome.nearest)
            || self.pilot.terrain.has(round_body, |kind| kind == Kind::Hazard);
        Miss { from, place, shortfall, is_of_ground, is_blocked }
    }

    /// Steps off each end of the ground that is reached.
    pub(super) async fn note_falls(&mut self) {
        let reached = self.map.reached_from_start();
        for id in (0..self.map.spans.len() as SpanId).filter(|&id| reached[id as usize]) {
            let span = self.map.span(id);
            let is_joined = |end: Vec2| {
                span.edges.iter().any(|it| it.way == Way::Walk && it.start().distance(end) < 1.0)
            };
            let ends = [(span.trail[0], -1.0), (span.trail[span.trail.len() - 1], 1.0)];
            let is_open =
                |&(end, _): &(Vec2, f32)| span.footing == Footing::Floor && !is_joined(end);
            let seed = Snapshot::decode(&span.seed).unwrap_or_default();
            for (end, way) in ends.into_iter().filter(is_open).collect::<Vec<_>>() {
                self.pilot.yield_if_over_budget().await;
                if self.rest_at(id, &seed, end).is_some() && self.falls_out(way) {
                    self.map.remarks.falls.push(end + self.map.feet());
                }
            }
        }
    }

    fn falls_out(&mut self, way: f32) -> bool {
        let (start, character) = (self.pilot.position(), self.pilot.character);
        let mut has_left = false;
        for tick in 0..character.ticks_in(LONGEST_FLIGHT) {
            let fate = self.pilot.step(Keys::new(if has_left { 0.0 } else { way }, 0.0, 0));
            let is_held = self.pilot.footing().is_some() || self.pilot.state().is_in_own_move();
            if fate != Fate::Alive || (is_held && (has_left || tick > character.ticks_in(0.5))) {
                return fate == Fate::Lost && self.pilot.position().y < start.y - self.map.cell;
            }
            has_left |= !is_held;
        }
        false
    }
}
