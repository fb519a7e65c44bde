//! Decides a navigator's next step, and acts on it.

use std::sync::Arc;

use godot::init::is_editor_hint;
use godot::prelude::*;
use rust_platformer_core::Vec2;
use rust_platformer_level_map::{Follower, Footing, Keys, Map, Step, Target, ToRider, Walker};

use super::aim::{self, Aim};
use super::pack::{self, Member};
use super::trip::Trip;
use super::{NO_MAP, RustPlatformerNavigator};
use crate::character::node::RustPlatformer;
use crate::physics::body::Body;
use crate::support::awaiting::resume_later;
use crate::support::frame::Frame;
use crate::support::scripts::unborrowed;
use crate::tools::level_map::link::RustPlatformerLink;
use crate::tools::level_map::mapped_character::MappedCharacter;
use crate::tools::level_map::{RustPlatformerLevelMap, targets};

/// Seconds between two searches for a way to a node that is out of reach.
const RETRY_AFTER: f32 = 0.25;
/// Seconds that it waits for a lift to come by ground that is on the map.
const LONGEST_RIDE: f32 = 30.0;

/// What to do on the next tick, and what to tell the game if it is news.
#[derive(Default)]
struct Decision {
    step: Option<Step>,
    outcome: Option<Step>,
}

impl From<Step> for Decision {
    fn from(step: Step) -> Self {
        let outcome = matches!(step, Step::Arrived | Step::NoWay).then(|| step.clone());
        Self { step: Some(step), outcome }
    }
}

impl RustPlatformerNavigator {
    pub(super) fn steer_on(&mut self, delta: f32) {
        self.memory.borrow_mut().since_sent += delta;
        let Some(mut trip) = self.memory.borrow_mut().trip.take() else {
            return;
        };
        trip.resting -= delta;
        let decision = self.base().can_process().then(|| self.decide(&mut trip, delta)).flatten();
        let Decision { step, outcome } = decision.unwrap_or_default();
        let news = outcome.clone().filter(|_| trip.told != outcome);
        if outcome.is_some() || matches!(step, Some(Step::Hold(keys)) if keys != Keys::default()) {
            trip.told = outcome;
        }
        self.memory.borrow_mut().trip = Some(trip);
        self.act(step.unwrap_or(Step::Hold(Keys::default())), news);
    }

    /// None while it waits.
    fn decide(&mut self, trip: &mut Trip, delta: f32) -> Option<Decision> {
        let mut character = self.character()?;
        let Some(mut level_map) = self.find_map() else {
            self.complain(NO_MAP);
            return Some(Step::NoWay.into());
        };
        let newest = unborrowed(self, |_| level_map.bind_mut().map_to_follow());
        self.take_up(trip, newest);
        if !self.has_compared && self.map.is_some() && level_map.bind_mut().has_time_to_compare() {
            self.compare(&mut character, &level_map);
        }
        let (body, frame): (Body, _) = (character.clone().upcast(), character.bind().frame());
        let (state, tuning) = (*character.bind().state(), character.bind().tuning());
        let walker = Walker::at(frame.to_local(body.get_global_position()), &state, &tuning, delta);
        let decision = match self.map.clone() {
            Some(map) => {
                let phases = unborrowed(self, |_| level_map.bind_mut().phases_for(&map));
                self.follow(
                    trip,
                    &map,
                    Walker { phases: &phases, may_hurry: true, ..walker },
                    (&body, frame),
                )?
            }
            None => Step::OffMap.into(),
        };
        if decision.step == Some(Step::OffMap) {
            return self
                .find_way_back(trip, &walker, (&body, frame), level_map)
                .map(Decision::from);
        }
        trip.carried = 0.0;
        trip.has_asked_for_map &= Footing::of(&state).is_none();
        // A door may have shut or opened since the map was baked.
        let gives_up = decision.outcome == Some(Step::NoWay) && trip.told != decision.outcome;
        (!(gives_up && unborrowed(self, |_| level_map.bind_mut().is_being_renewed())))
            .then_some(decision)
    }

    fn take_up(&mut self, trip: &mut Trip, newest: Option<Arc<Map>>) {
        let is_same = self.map.as_ref().map(Arc::as_ptr) == newest.as_ref().map(Arc::as_ptr);
        if !is_same && (self.map.is_none() || trip.follower.can_change_map()) {
            self.map = newest;
        }
        if let Some(map) =
            self.map.as_ref().filter(|map| trip.map != map.edition() || !trip.follower.fits(map))
        {
            (trip.map, trip.follower, trip.stand_in, trip.resting) =
                (map.edition(), Follower::default(), None, 0.0);
        }
    }

    fn follow(
        &mut self,
        trip: &mut Trip,
        map: &Map,
        mut walker: Walker,
        (body, frame): (&Body, Frame),
    ) -> Option<Decision> {
        let mut is_touching = false;
        let Aim { target, is_there } = if self.target_node.is_empty() {
            aim::at_point(trip, body, frame, frame.to_local(self.get_target_position()))
        } else {
            let Some(node) = self.base().try_get_node_as::<Node2D>(&self.target_node) else {
                return Some(Step::NoWay.into());
            };
            let seen = aim::look(trip, &node, frame, (walker.delta, self.reaction_time))?;
            self.memory.borrow_mut().target_position = frame.to_world(seen.position).to_array();
            let newest = *trip.sightings.last()?;
            let is_at_it = map.body.moved(walker.position).grown(1.0).contains(newest.position);
            is_touching = is_at_it && newest.velocity != Vec2::ZERO;
            let aim = match map.way_to_rider(&walker, newest.position) {
                Some(ToRider::Across(keys)) if !trip.follower.is_committed() => {
                    trip.follower = Follower::default();
                    let outcome = is_at_it.then_some(Step::Arrived);
                    return Some(Decision { step: Some(Step::Hold(keys)), outcome });
                }
                Some(ToRider::Board(target)) => Aim { target, is_there: false },
                _ => aim::at_node(trip, (map, &walker), (body, frame), &node, seen),
            };
            if self.spacing > 0.0 {
                self.memory.borrow_mut().place = walker.position;
                let member = Member {
                    memory: self.memory.clone(),
                    id: self.base().instance_id(),
                    prey: node.instance_id(),
                };
                walker.room =
                    pack::room_for(member, seen.position, self.spacing, map.body.size().y);
            }
            aim
        };
        let is_busy = trip.follower.is_committed()
            || (trip.stand_in.is_some() && Footing::of(walker.state).is_none());
        if trip.resting <= 0.0 && !is_busy {
            trip.stand_in = trip.stand_in.filter(|_| map.has_no_way(&walker, target));
        } else if trip.stand_in.is_none() && trip.told == Some(Step::NoWay) && !is_busy {
            return None;
        }
        let mut step = trip.follower.next(map, trip.stand_in.unwrap_or(target), &walker);
        let is_cut_off = trip.stand_in.is_some() || step == Step::NoWay;
        if is_cut_off && trip.resting <= 0.0 && !is_busy {
            trip.resting = RETRY_AFTER;
            let nearest = self
                .approaches_unreachable
                .then(|| map.nearest_reachable(&walker, target.area.middle()));
            trip.stand_in = nearest.flatten().map(Target::standing);
        }
        if trip.stand_in.is_some() && matches!(step, Step::Arrived | Step::NoWay) {
            step = Step::Hold(Keys::default());
        }
        let outcome = match step {
            _ if is_touching => Some(Step::Arrived),
            _ if is_cut_off && (is_there || trip.stand_in.is_some()) => Some(Step::NoWay),
            Step::Arrived if is_there => Some(Step::Arrived),
            Step::Arrived | Step::NoWay => return None,
            _ => None,
        };
        Some(Decision { step: Some(step), outcome })
    }

    /// For a character that is not on the map.
    fn find_way_back(
        &mut self,
        trip: &mut Trip,
        walker: &Walker,
        (body, frame): (&Body, Frame),
        mut level_map: Gd<RustPlatformerLevelMap>,
    ) -> Option<Step> {
        let is_carried_at = |offset| {
            let floor = targets::floor_at(body, frame.to_world(offset));
            floor.is_some_and(|floor| level_map.bind().leaves_out(&floor))
        };
        if let Some(map) = self.map.as_ref().filter(|_| is_carried_at(Vec2::ZERO)) {
            trip.carried += walker.delta;
            let aim = frame.to_local(self.get_target_position());
            let keys = map.way_off_carrier(walker.position, aim, is_carried_at);
            return Some(if trip.carried < LONGEST_RIDE { Step::Hold(keys) } else { Step::NoWay });
        }
        if level_map.bind().is_baking() {
            return None;
        }
        // A body that is still falling has no place to be mapped from, and may never have one.
        let has_place = Footing::of(walker.state).is_some()
            || walker.state.is_in_own_move()
            || self.map.is_none();
        let is_due = has_place && !std::mem::replace(&mut trip.has_asked_for_map, true);
        let is_asked =
            is_due && unborrowed(self, |_| level_map.bind_mut().map_from(walker.position));
        (!is_asked).then_some(Step::NoWay)
    }

    fn act(&mut self, step: Step, news: Option<Step>) {
        let mut keys = Keys::default();
        let mut reached_link = None;
        match &step {
            Step::Hold(held) => keys = *held,
            Step::Link { name, toward_end, is_new } => {
                let link =
                    self.find_map().and_then(|map| map.try_get_node_as::<RustPlatformerLink>(name));
                if link.as_ref().is_some_and(|link| link.bind().steers_across) {
                    keys = *toward_end;
                }
                reached_link = link.filter(|_| *is_new);
            }
            _ => {}
        }
        self.hold(keys);
        if self.target_node.is_empty() && matches!(step, Step::Arrived | Step::NoWay) {
            let mut memory = self.memory.borrow_mut();
            (memory.trip, memory.outcome) = (None, Some(step));
        }
        let (signal, arguments) = match (news, reached_link) {
            (_, Some(link)) => ("link_reached", vec![link.to_variant()]),
            (Some(Step::Arrived), _) => ("target_reached", Vec::new()),
            (Some(_), _) => ("target_unreachable", Vec::new()),
            _ => return,
        };
        resume_later(&mut self.base().clone(), signal, &arguments);
        self.base_mut().emit_signal(signal, &arguments);
    }

    pub(super) fn hold(&self, keys: Keys) {
        self.memory.borrow_mut().held = keys;
        let is_steering = self.memory.borrow().trip.is_some() && !is_editor_hint();
        if let Some(mut character) = self.character().filter(|_| is_steering) {
            let mut character = character.bind_mut();
            let own_buttons = character.own_buttons();
            character.input_source = RustPlatformer::INPUT_MANUAL;
            character.hold(keys, &own_buttons);
        }
    }

    fn compare(
        &mut self,
        character: &mut Gd<RustPlatformer>,
        level_map: &Gd<RustPlatformerLevelMap>,
    ) {
        let mapped = level_map.bind().find_character();
        if let Some(mut mapped) =
            mapped.filter(|_| !std::mem::replace(&mut self.has_compared, true))
            && unborrowed(self, |scripts| {
                let hash = |node| MappedCharacter::of(node, &[]).hash(scripts);
                hash(&mut mapped) != hash(character)
            })
        {
            self.complain("Its character differs in shape, tuning or moves from the map's, so jumps may miss. Give each kind of character a map of its own.");
        }
    }
}
