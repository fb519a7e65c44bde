//! What a designer wants to know of a baked map.

use std::collections::BTreeMap;
use std::sync::Arc;

use rust_platformer_core::Vec2;
use rust_platformer_level_map::{
    FURTHEST_CELLS, Footing, Limit, MOST_PLACES, MOST_TICKS, Map, Route, SpanId, Target,
};

use super::task::Deadline;

/// The maps that were baked with one move off, by its name.
pub type Without = BTreeMap<String, Arc<Map>>;

pub struct Questions {
    pub map: Arc<Map>,
    pub without: Without,
    pub goal: Option<(String, Target)>,
    pub goal_needs: Vec<String>,
    pub route_to: Option<Target>,
    pub pickups: Vec<(String, Target)>,
}

impl Questions {
    /// Of what is asked, whatever the maps.
    pub fn fingerprint(&self) -> u64 {
        let targets = self.goal.iter().chain(&self.pickups).map(|(_, target)| target);
        let areas: Vec<_> = targets.chain(&self.route_to).map(|target| target.area).collect();
        rust_platformer_level_map::fingerprint(&(areas, &self.goal_needs))
    }
}

#[derive(Clone, PartialEq)]
pub enum Verdict {
    /// With the moves that it cannot be reached without.
    Reached(Vec<String>),
    SoftLock,
    /// From the start. Something else was put there.
    Unreached,
}

pub struct Problem {
    pub position: Vec2,
    /// For the overlay.
    pub label: String,
    pub message: String,
}

pub struct Findings {
    pub map: Arc<Map>,
    pub spans: Vec<Verdict>,
    pub touched_pickups: Vec<Vec2>,
    pub route: Option<Route>,
    pub problems: Vec<Problem>,
}

/// A map, with the spans that its start leads to.
pub struct FromStart<'a>(&'a Map, Vec<bool>);

impl<'a> FromStart<'a> {
    pub fn new(map: &'a Map) -> Self {
        Self(map, map.reached_from(map.start.map(|(span, _)| span)))
    }

    pub fn reaches(&self, target: Target) -> bool {
        self.0.endings(target).iter().any(|ending| self.1[ending.span as usize])
    }

    fn has(&self, footing: Footing, point: Vec2) -> bool {
        let found = self.0.locate(point, Vec2::splat(self.0.cell / 2.0), Some(footing));
        found.is_some_and(|(span, _)| self.1[span as usize])
    }
}

pub fn explain(limit: Limit, map: &Map) -> String {
    match limit {
        Limit::NoFloor => "The character finds nowhere to stand under where it is, so the map is empty. Put it above ground that its collision_mask meets.".into(),
        Limit::Extent => format!(
            "The ground goes on past the edge of the map, which is the bounds or else 48 cells past the level's last shape, and at most {:.0} px from the start. Set bounds round the part that matters.",
            FURTHEST_CELLS * map.cell
        ),
        Limit::Work => format!(
            "The level is larger than one map, which stops at {MOST_PLACES} places or {} million ticks. Set bounds round a part of it, or raise cell_size.",
            MOST_TICKS / 1_000_000
        ),
    }
}

pub fn middle_of(map: &Map, span: SpanId) -> Vec2 {
    let span = map.span(span);
    span.point_by(span.bounds().middle())
}

pub async fn gather(questions: Questions, deadline: Deadline) -> Findings {
    let Questions { map, without, goal, goal_needs, route_to, pickups } = questions;
    let whole = FromStart::new(&map);
    let lacking: Vec<_> = without.iter().map(|(name, map)| (name, FromStart::new(map))).collect();
    let mut problems = Vec::new();
    let mut report = |position, label: &str, message| {
        problems.push(Problem { position, label: label.into(), message });
    };

    let mut leads_to_goal = vec![true; map.spans.len()];
    if let Some((name, target)) = &goal {
        let position = target.area.middle();
        if whole.reaches(*target) {
            leads_to_goal = map.leading_to(map.endings(*target).iter().map(|ending| ending.span));
            let is_needless = |needed: &&String| {
                lacking
                    .iter()
                    .find(|(name, _)| name == needed)
                    .is_some_and(|(_, map)| map.reaches(*target))
            };
            for needed in goal_needs.iter().filter(is_needless) {
                let message = format!(
                    "The goal \"{name}\" should need {needed}, and is reachable without it."
                );
                report(position, &format!("Reachable without {needed}"), message);
            }
        } else {
            report(
                position,
                "Goal out of reach",
                format!("The goal \"{name}\" cannot be reached."),
            );
        }
    }

    let mut spans = Vec::new();
    for (id, span) in (0..).zip(&map.spans) {
        deadline.yield_if_over_budget().await;
        let lacks = |(_, other): &&(_, FromStart)| !other.has(span.footing, middle_of(&map, id));
        spans.push(match (whole.1[id as usize], leads_to_goal[id as usize]) {
            (false, _) => Verdict::Unreached,
            (true, false) => Verdict::SoftLock,
            _ => Verdict::Reached(
                lacking.iter().filter(lacks).map(|(name, _)| (*name).clone()).collect(),
            ),
        });
    }
    // One report for a trap, however many places it has.
    let mut is_told = vec![false; spans.len()];
    for id in (0..spans.len()).filter(|&id| spans[id] == Verdict::SoftLock) {
        deadline.yield_if_over_budget().await;
        if !is_told[id] {
            let within = map.reached_from([id as SpanId]);
            is_told.iter_mut().zip(within).for_each(|(is_told, is_within)| *is_told |= is_within);
            let message =
                "A soft lock: this place can be entered, and the goal cannot be reached from it.";
            report(middle_of(&map, id as SpanId) + map.feet(), "Soft lock", message.into());
        }
    }

    let mut touched_pickups = Vec::new();
    for (name, target) in pickups {
        deadline.yield_if_over_budget().await;
        match whole.reaches(target) {
            true => touched_pickups.push(target.area.middle()),
            false => report(
                target.area.middle(),
                "Cannot be touched",
                format!("The pickup \"{name}\" cannot be touched."),
            ),
        }
    }
    deadline.yield_if_over_budget().await;
    let ends = map.start.zip(route_to.or(goal.map(|(_, target)| target)));
    let route = ends.and_then(|(start, target)| map.route(start, target, &Default::default()));
    Findings { map: map.clone(), spans, touched_pickups, route, problems }
}
