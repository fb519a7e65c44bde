//! What a designer wants to know of a baked map.

use std::collections::BTreeMap;
use std::sync::Arc;

use rust_platformer_core::Vec2;
use rust_platformer_level_map::game::soft_locks_of;
use rust_platformer_level_map::{Attainment, Footing, Map, Miss, Route, SpanId, Target};

use super::task::Deadline;
use super::wording;
use crate::support::frame::Frame;

pub const CAN_FALL_OUT: &str = "The player can fall out of the level here.";

/// The maps that were baked with one move off, by its name.
pub type Without = BTreeMap<String, Arc<Map>>;

pub struct Questions {
    pub map: Arc<Map>,
    pub without: Without,
    pub goal: Option<(String, Target)>,
    pub goal_needs: Vec<String>,
    pub route_to: Option<Target>,
    pub pickups: Vec<(String, Target)>,
    pub min_slack_ms: i32,
    pub frame: Frame,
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

#[derive(Clone)]
pub struct Problem {
    pub position: Vec2,
    /// For the overlay.
    pub label: String,
    pub message: String,
    pub miss: Option<Miss>,
}

pub struct Findings {
    pub map: Arc<Map>,
    pub spans: Vec<Verdict>,
    /// The ends of each part of a floor that needs more than the rest of it, with what that is.
    pub opened_parts: Vec<(SpanId, [Vec2; 2], Vec<String>)>,
    pub touched_pickups: Vec<Vec2>,
    pub route: Option<Route>,
    pub problems: Vec<Problem>,
    /// What a designer may well have meant, each with its place.
    pub notes: Vec<(Vec2, &'static str)>,
}

/// A map, with the spans that its start leads to.
pub struct FromStart<'a>(&'a Map, Vec<bool>);

impl<'a> FromStart<'a> {
    pub fn new(map: &'a Map) -> Self {
        Self(map, map.reached_from_start())
    }

    pub fn reaches(&self, target: Target) -> bool {
        self.0.endings(target).iter().any(|ending| self.1[ending.span as usize])
    }

    fn has(&self, footing: Footing, point: Vec2) -> bool {
        let found = self.0.locate(point, Vec2::splat(self.0.cell / 2.0), Some(footing));
        found.is_some_and(|(span, _)| self.1[span as usize])
    }
}

pub fn middle_of(map: &Map, span: SpanId) -> Vec2 {
    let span = map.span(span);
    span.point_by(span.bounds().middle())
}

pub async fn gather(questions: Questions, deadline: Deadline) -> Findings {
    let Questions { map, without, goal, goal_needs, route_to, pickups, .. } = &questions;
    let whole = FromStart::new(map);
    let lacking: Vec<_> = without.iter().map(|(name, map)| (name, FromStart::new(map))).collect();
    let mut problems: Vec<_> = loose_links(map).collect();

    let mut is_trap = vec![false; map.spans.len()];
    if let Some((name, target)) = goal {
        let title = format!("The goal \"{name}\"");
        problems.extend(questions.judge(
            &whole,
            *target,
            &title,
            ["cannot be reached", "Goal out of reach"],
        ));
        if whole.reaches(*target) {
            is_trap = soft_locks_of(map, *target);
            let is_needless = |needed: &&String| {
                lacking.iter().any(|(name, map)| name == needed && map.reaches(*target))
            };
            for needed in goal_needs.iter().filter(is_needless) {
                let message = format!("{title} should need {needed}, and is reachable without it.");
                let label = format!("Reachable without {needed}");
                problems.push(Problem::new(target.area.middle(), &label, message));
            }
        }
    }

    let mut spans = Vec::new();
    for (id, span) in (0..).zip(&map.spans) {
        deadline.yield_if_over_budget().await;
        let lacks = |(_, other): &&(_, FromStart)| !other.has(span.footing, middle_of(map, id));
        spans.push(match (whole.1[id as usize], is_trap[id as usize]) {
            (false, _) => Verdict::Unreached,
            (true, true) => Verdict::SoftLock,
            _ => Verdict::Reached(
                lacking.iter().filter(lacks).map(|(name, _)| (*name).clone()).collect(),
            ),
        });
    }
    for place in traps(map, |id| spans[id] == Verdict::SoftLock, &deadline).await {
        let message =
            "A soft lock: this place can be entered, and the goal cannot be reached from it.";
        problems.push(Problem::new(place, "Soft lock", message.into()));
    }
    let falls = map.remarks.falls.iter();
    let mut notes: Vec<_> = falls.map(|&place| (place, CAN_FALL_OUT)).collect();
    if goal.is_none() {
        let leads_back = map.leading_to(map.start.map(|(span, _)| span));
        let pits = traps(map, |id| whole.1[id] && !leads_back[id], &deadline).await;
        notes.extend(
            pits.into_iter().map(|place| (place, "There is no way back to the start from here.")),
        );
    }

    let mut touched_pickups = Vec::new();
    for (name, target) in pickups {
        deadline.yield_if_over_budget().await;
        let title = format!("The pickup \"{name}\"");
        match questions.judge(&whole, *target, &title, ["cannot be touched", "Cannot be touched"]) {
            Some(problem) => problems.push(problem),
            None => touched_pickups.push(target.area.middle()),
        }
    }
    deadline.yield_if_over_budget().await;
    let ends = map.start.zip(route_to.or(goal.as_ref().map(|(_, target)| *target)));
    let route = ends.and_then(|(start, target)| map.route(start, target, &Default::default()));
    Findings {
        map: map.clone(),
        spans,
        opened_parts: Vec::new(),
        touched_pickups,
        route,
        problems,
        notes,
    }
}

pub fn loose_links(map: &Map) -> impl Iterator<Item = Problem> + '_ {
    map.remarks.loose_links.iter().map(|(name, end)| {
        let message = format!(
            "The link \"{name}\" leads nowhere, because this end of it is not on ground that the map has. Start it on the ground, and end it on or above the ground."
        );
        Problem::new(*end, "Link off the ground", message)
    })
}

/// One place for each trap, however many spans of it are `is_trapped`.
async fn traps(map: &Map, is_trapped: impl Fn(usize) -> bool, deadline: &Deadline) -> Vec<Vec2> {
    let (mut is_told, mut places) = (vec![false; map.spans.len()], Vec::new());
    for id in (0..map.spans.len()).filter(|&id| is_trapped(id)) {
        deadline.yield_if_over_budget().await;
        if !is_told[id] {
            let within = map.reached_from([id as SpanId]);
            is_told.iter_mut().zip(within).for_each(|(is_told, is_within)| *is_told |= is_within);
            places.push(middle_of(map, id as SpanId) + map.feet());
        }
    }
    places
}

impl Problem {
    pub fn new(position: Vec2, label: &str, message: String) -> Self {
        Self { position, label: label.into(), message, miss: None }
    }
}

impl Questions {
    /// What is wrong with the goal or a pickup, if anything.
    fn judge(
        &self,
        whole: &FromStart,
        target: Target,
        title: &str,
        [fault, label]: [&str; 2],
    ) -> Option<Problem> {
        let found = self.map.remarks.targets.iter().find(|(baked, _)| *baked == target);
        let place = target.area.middle();
        match (whole.reaches(target), found.map(|(_, attainment)| *attainment)) {
            (true, Some(Attainment::Reached { slack })) => {
                let (slack, least) = ((slack * 1e3).round() as i32, self.min_slack_ms.min(200));
                let message = format!(
                    "{title} needs a press within {slack} ms on every way that was found, and min_slack_ms is {least}."
                );
                (slack < least).then(|| {
                    Problem::new(place, &format!("Needs a press within {slack} ms"), message)
                })
            }
            (true, _) => None,
            (false, Some(Attainment::Missed(Some(miss)))) => {
                let message = format!("{title} {fault}. {}", wording::of_miss(&miss, self.frame));
                Some(Problem { miss: Some(miss), ..Problem::new(place, label, message) })
            }
            (false, _) => Some(Problem::new(place, label, format!("{title} {fault}."))),
        }
    }
}
