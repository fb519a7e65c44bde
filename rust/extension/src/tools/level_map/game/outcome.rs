//! Runs the check of a whole game, and holds what it found.

use std::collections::HashMap;

use rust_platformer_core::Vec2;
use rust_platformer_level_map::game::{
    self, MOST_SITUATIONS, MOST_STAGES, Milestone, Opening, Refusal, Verdict, View,
};
use rust_platformer_level_map::{Footing, Limit};

use super::super::bake::Order;
use super::super::findings::{self, Findings, Problem};
use super::super::task::Deadline;
use super::super::wording;
use super::atlas::Atlas;
use super::bakery::{Bakery, Shelf};
use super::telling::Told;
use crate::support::frame::Frame;

pub struct Outcome {
    pub atlas: Atlas,
    pub verdict: Verdict,
    pub problems: Vec<Told>,
    pub notes: Vec<Told>,
}

/// `goal_needs` are as the map's node has them. None if the character or that node has gone.
pub async fn check(
    mut atlas: Atlas,
    (order, shelf): (Order, Shelf),
    (goal_needs, frame): (Vec<String>, Frame),
    deadline: Deadline,
) -> Option<Outcome> {
    let (granted, others): (Vec<_>, Vec<_>) =
        goal_needs.iter().partition(|name| atlas.name_number(name).is_some());
    let should_need: Vec<_> =
        granted.into_iter().filter_map(|name| atlas.name_number(name)).collect();
    let (mut problems, mut verdict, mut refusal) = (Vec::new(), Verdict::default(), None);
    let mut bakery = Bakery {
        atlas: &atlas,
        order,
        frame,
        deadline,
        keeps_obstacles: false,
        shelf,
        used: HashMap::new(),
        latest: HashMap::new(),
    };
    if !atlas.is_refused {
        match game::check(&atlas.game, &mut bakery, &should_need).await {
            Ok(found) => verdict = found,
            Err(Refusal::Unbaked) => return None,
            Err(Refusal::TooMany) => {
                refusal = Some(format!(
                    "The game can be in over {MOST_SITUATIONS} situations, or needs over {MOST_STAGES} bakes. Each key that can be taken in any order doubles that, so check it in parts, or take the mark off such keys."
                ))
            }
        }
    }
    let obstacles = || {
        let rooms = atlas.rooms.iter().enumerate();
        rooms.flat_map(|(room, it)| it.level.obstacles.iter().map(move |(name, _)| (room, name)))
    };
    if let Some((room, _)) = obstacles().next().filter(|_| !verdict.order.is_empty()) {
        bakery.keeps_obstacles = true;
        if game::find_order(&atlas.game, &mut bakery).await.unwrap_or_default().is_empty() {
            let message = wording::of_obstacles(obstacles().map(|(_, name)| name));
            problems.push(Told::plain(
                room,
                atlas.game.rooms[room].entrances[0],
                "Blocked",
                message,
            ));
            verdict.order.clear();
        }
        bakery.keeps_obstacles = false;
    }
    // A move that the character has from the start is tried without.
    for name in others.into_iter().filter(|_| !verdict.order.is_empty()) {
        (bakery.order.without, bakery.latest) = (vec![name.clone()], HashMap::new());
        let lacking = game::find_order(&atlas.game, &mut bakery).await.unwrap_or_default();
        if let Some(finish) = lacking.last() {
            let path = atlas.spot_of(finish).map_or("", |spot| &spot.path);
            let message =
                format!("The goal \"{path}\" should need {name}, and is reachable without it.");
            problems.push(Told::plain(
                finish.room,
                finish.rest,
                &format!("Reachable without {name}"),
                message,
            ));
        }
    }
    bakery.shelf.replace(std::mem::take(&mut bakery.used));
    refusal.into_iter().for_each(|message| atlas.refuse(message));
    let mistakes = atlas
        .mistakes
        .iter()
        .map(|(room, at, message)| Told::plain(*room, *at, "Mistake", message.clone()));
    let faults = verdict.faults.iter().map(|fault| atlas.tell(fault, frame));
    let problems = mistakes
        .chain(faults)
        .chain(problems)
        .chain(verdict.rooms.iter().flat_map(faults_of_map))
        .collect();
    let notes = notes_on(&atlas, &verdict);
    Some(Outcome { atlas, verdict, problems, notes })
}

fn faults_of_map(View { room, map, .. }: &View) -> Vec<Told> {
    let start = map.remarks.origins.first().map_or(Vec2::ZERO, |it| it.0);
    let limit = map.limit.filter(|&it| it == Limit::Work).map(|it| wording::of_limit(it, map.cell));
    let unplayed = map.remarks.unplayed.iter().filter(|_| *room == 0).map(wording::of_unplayed);
    let general =
        limit.into_iter().chain(unplayed).map(|message| Problem::new(start, "Cut short", message));
    let told = |problem| Told { room: *room, problem, holds: Vec::new(), steps: Vec::new() };
    general.chain(findings::loose_links(map)).map(told).collect()
}

fn notes_on(atlas: &Atlas, verdict: &Verdict) -> Vec<Told> {
    let mut notes = Vec::new();
    for (&name, goal) in verdict.needless.iter().zip(atlas.game.goal.iter().cycle()) {
        let message = format!(
            "The goal can be reached without \"{}\". If it should not be, put that in goal_needs.",
            atlas.game.names[name]
        );
        notes.push(Told::plain(goal.room, goal.target.area.middle(), "", message));
    }
    for View { room, map, .. } in &verdict.rooms {
        notes.extend(
            map.remarks
                .falls
                .iter()
                .map(|&at| Told::plain(*room, at, "", findings::CAN_FALL_OUT.into())),
        );
        let left_out = atlas.rooms[*room].left_out.iter().filter(|_| *room > 0);
        let entrance = atlas.game.rooms[*room].entrances[0];
        notes.extend(left_out.map(|name| {
            Told::plain(*room, entrance, "", format!("Left out, since it cannot be played: {name}"))
        }));
    }
    notes
}

impl Outcome {
    /// The first room after this many keys of the order, for the overlay. What the last of them has
    /// opened needs that.
    pub fn findings_at(&self, stage: usize) -> Option<Findings> {
        let stages = &self.verdict.stages;
        let stage = stage.min(stages.len().checked_sub(1)?);
        let Milestone { held, first_room: view, .. } = &stages[stage];
        let before = stage.checked_sub(1).map(|it| &stages[it]);
        let old_names = before.map(|it| self.atlas.names_held(it.held)).unwrap_or_default();
        let gained: Vec<_> =
            self.atlas.names_held(*held).into_iter().filter(|it| !old_names.contains(it)).collect();
        let (mut spans, mut opened_parts) = (Vec::new(), Vec::new());
        for (id, is_hopeful) in (0..).zip(&view.spans) {
            let is_floor = view.map.span(id).footing == Footing::Floor;
            let opening = before.filter(|_| is_floor).map(|it| view.opening_of(id, &it.first_room));
            spans.push(match (is_hopeful, opening) {
                (None, _) => findings::Verdict::Unreached,
                (Some(false), _) => findings::Verdict::SoftLock,
                (_, Some(Opening::Whole)) => findings::Verdict::Reached(gained.clone()),
                (_, Some(Opening::Parts(parts))) => {
                    opened_parts.extend(parts.into_iter().map(|ends| (id, ends, gained.clone())));
                    findings::Verdict::Reached(Vec::new())
                }
                (_, None) => findings::Verdict::Reached(Vec::new()),
            });
        }
        Some(Findings {
            map: view.map.clone(),
            spans,
            opened_parts,
            touched_pickups: Vec::new(),
            route: None,
            problems: self
                .problems
                .iter()
                .filter(|it| it.room == 0)
                .map(|it| it.problem.clone())
                .collect(),
            notes: Vec::new(),
        })
    }

    /// The lines of the overlay's legend.
    pub fn summary(&self, stage: usize) -> Vec<String> {
        let last = self.verdict.stages.len().saturating_sub(1);
        let held =
            self.verdict.stages.get(stage.min(last)).map(|it| self.atlas.names_held(it.held));
        let held = held.filter(|it| !it.is_empty()).map_or("nothing".into(), |it| it.join(", "));
        let state = if self.verdict.order.is_empty() { "cannot" } else { "can" };
        let elsewhere = self.problems.iter().filter(|it| it.room > 0);
        let elsewhere = elsewhere
            .take(3)
            .map(|it| format!("In {}: {}", self.atlas.room_name(it.room), it.problem.label));
        let rooms = if self.atlas.rooms.len() > 1 {
            format!(", of {} rooms,", self.atlas.rooms.len())
        } else {
            String::new()
        };
        [
            format!("The game{rooms} {state} be finished"),
            format!("Stage {} of {last}: holding {held}", stage.min(last)),
        ]
        .into_iter()
        .chain(self.rooms_opened_at(stage.min(last)))
        .chain(elsewhere)
        .collect()
    }

    /// The overlay draws only the first room, so the others are named.
    fn rooms_opened_at(&self, stage: usize) -> Option<String> {
        const MOST_NAMED: usize = 4;
        let stages = &self.verdict.stages;
        let before = stage.checked_sub(1).map_or(&[0][..], |it| &stages[it].rooms);
        let opened = stages.get(stage)?.rooms.iter().filter(|room| !before.contains(room));
        let mut names: Vec<_> =
            opened.map(|&room| self.atlas.room_name(room).to_string()).collect();
        let more = names.split_off(names.len().min(MOST_NAMED)).len();
        names.extend((more > 0).then(|| format!("and {more} more")));
        (!names.is_empty()).then(|| format!("Newly open: {}", names.join(", ")))
    }
}
