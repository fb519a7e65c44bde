//! The `RustPlatformerNavigator` node. Its comments are the editor's help.

use std::sync::Arc;

use godot::classes::CharacterBody2D;
use godot::classes::notify::NodeNotification;
use godot::init::is_editor_hint;
use godot::prelude::*;
use rust_platformer_core::Vec2;
use rust_platformer_level_map::{Follower, Footing, Keys, Map, Step, Target};

use crate::character::node::RustPlatformer;
use crate::support::awaiting::resume_later;
use crate::support::complaints::Complaints;
use crate::support::frame::Frame;
use crate::support::scripts::unborrowed;
use crate::tools::level_map::link::RustPlatformerLink;
use crate::tools::level_map::mapped_character::MappedCharacter;
use crate::tools::level_map::{RustPlatformerLevelMap, targets};

const NO_CHARACTER: &str = "It steers its parent. Make it a direct child of a RustPlatformer.";
const NO_MAP: &str = "It has no map to follow. Set Level Map to a RustPlatformerLevelMap.";
/// Seconds between two searches for a way to a node that is out of reach.
const RETRY_AFTER: f32 = 0.25;
/// Seconds that it waits for a lift to come by ground that is on the map.
const LONGEST_RIDE: f32 = 30.0;
/// The same target, set again within this many seconds, gets no second signal.
const REPEAT_WITHIN: f32 = 0.1;

/// Takes its parent RustPlatformer to a place, over a RustPlatformerLevelMap, by manual input alone.
///
/// Set `target_position` or `target_node`. It switches the character to `INPUT_MANUAL`, and has the
/// map baked over frames if that has not been done. The map's character must have the same shape
/// and tuning as this one.
#[derive(GodotClass)]
#[class(init, tool, base = Node)]
pub struct RustPlatformerNavigator {
    /// The map to follow. Many navigators can share one.
    #[export(node_path = ("RustPlatformerLevelMap"))]
    level_map: NodePath,
    /// A Node2D to follow for as long as this is set. While a CharacterBody2D is in the air, the
    /// character makes for the ground under it.
    #[export(node_path = ("Node2D"))]
    #[var(set)]
    target_node: NodePath,
    /// The global position to go to, as `to` in the map's `can_reach()`. Setting it sends the
    /// character there and clears `target_node`; it can be set on every frame, and the same value
    /// within 0.1 s gets no second signal.
    #[var(set)]
    target_position: Vector2,

    trip: Option<Trip>,
    /// How the last trip ended, and the seconds since `target_position` was set.
    outcome: Option<Step>,
    since_sent: f32,
    has_compared: bool,
    complaints: Complaints,
    base: Base<Node>,
}

#[derive(Default)]
struct Trip {
    follower: Follower,
    map: Option<Arc<Map>>,
    /// With the point that it was worked out from.
    target: Option<(Vector2, Target)>,
    /// The last outcome that a signal told of.
    told: Option<Step>,
    has_asked_for_map: bool,
    resting: f32,
    /// Seconds on a body that the map leaves out.
    carried: f32,
}

#[godot_api]
impl INode for RustPlatformerNavigator {
    fn on_notification(&mut self, what: NodeNotification) {
        let is_entering = what == NodeNotification::ENTER_TREE;
        if is_editor_hint() || !(is_entering || what == NodeNotification::EXIT_TREE) {
            return;
        }
        let steer = Callable::from_object_method(&self.to_gd(), "_steer");
        match self.character() {
            Some(mut character) if is_entering => _ = character.connect("after_move", &steer),
            Some(mut character) => {
                character.disconnect("after_move", &steer);
                self.hold(Keys::default());
            }
            None => self.complain(NO_CHARACTER),
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.character().is_none().then_some(NO_CHARACTER).into_iter().map(GString::from).collect()
    }
}

#[godot_api]
impl RustPlatformerNavigator {
    /// The character is at the target. It goes on following a `target_node`.
    #[signal]
    fn target_reached();

    /// The map has no way to the target, and the character stops. For a `target_node` it sets off
    /// again once there is one.
    #[signal]
    fn target_unreachable();

    /// The character stands at the start of `link`, for your script to take it across. The
    /// navigator goes on once it stands somewhere else on the map.
    #[signal]
    fn link_reached(link: Gd<RustPlatformerLink>);

    /// Forgets the target and lets go of the controls. The character stays under `INPUT_MANUAL`.
    #[func]
    fn stop(&mut self) {
        self.hold(Keys::default());
        (self.trip, self.outcome, self.target_node) = (None, None, NodePath::default());
    }

    /// Whether it has a target that it has neither reached nor found out of reach.
    #[func]
    fn is_navigating(&self) -> bool {
        self.trip.as_ref().is_some_and(|trip| trip.told.is_none())
    }

    #[func]
    fn set_target_position(&mut self, target_position: Vector2) {
        if !target_position.is_finite() {
            return self.complain("target_position is not finite, and is ignored. Look for a division by zero where it is set.");
        }
        let is_repeat = target_position == self.target_position && self.target_node.is_empty();
        let is_repeat = std::mem::take(&mut self.since_sent) < REPEAT_WITHIN && is_repeat;
        (self.target_position, self.target_node) = (target_position, NodePath::default());
        let (outcome, trip) = (self.outcome.take(), self.trip.get_or_insert_default());
        trip.told = trip.told.take().or(outcome).filter(|_| is_repeat);
    }

    #[func]
    fn set_target_node(&mut self, target_node: NodePath) {
        if target_node.is_empty() {
            return self.stop();
        }
        self.target_node = target_node;
        self.trip.get_or_insert_default().told = None;
    }

    // After each move and not on the physics frame, so that it steers under `step()` too.
    #[func(rename = _steer)]
    fn steer(&mut self, delta: f32) {
        self.since_sent += delta;
        let Some(mut trip) = self.trip.take() else {
            return;
        };
        trip.resting -= delta;
        let is_due = trip.resting <= 0.0 && self.base().can_process();
        let step = is_due.then(|| self.next_step(&mut trip)).flatten();
        let is_news = trip.told != step && matches!(step, Some(Step::Arrived | Step::NoWay));
        match step {
            Some(Step::Hold(keys)) if keys != Keys::default() => trip.told = None,
            Some(Step::Arrived | Step::NoWay) => {
                (trip.told, trip.resting) = (step.clone(), RETRY_AFTER)
            }
            _ => {}
        }
        self.trip = Some(trip);
        self.act(step.unwrap_or(Step::Hold(Keys::default())), is_news);
    }
}

impl RustPlatformerNavigator {
    fn character(&self) -> Option<Gd<RustPlatformer>> {
        self.base().get_parent()?.try_cast().ok()
    }

    fn find_map(&self) -> Option<Gd<RustPlatformerLevelMap>> {
        self.base().try_get_node_as(&self.level_map)
    }

    /// None while it waits.
    fn next_step(&mut self, trip: &mut Trip) -> Option<Step> {
        let mut character = self.character()?;
        let Some(mut level_map) = self.find_map() else {
            self.complain(NO_MAP);
            return Some(Step::NoWay);
        };
        let frame = Frame { up: character.get_up_direction() };
        let position = frame.to_local(character.get_global_position());
        let newest = unborrowed(self, |_| level_map.bind_mut().map_to_follow());
        let is_same = trip.map.as_ref().map(Arc::as_ptr) == newest.as_ref().map(Arc::as_ptr);
        if !is_same && !trip.follower.is_committed() {
            (trip.map, trip.follower) = (newest, Follower::default());
            self.compare(&mut character, &level_map);
        }
        let (state, tuning) = (*character.bind().state(), character.bind().tuning());
        let step = match trip.map.clone() {
            Some(map) => {
                let Some((target, is_there)) = self.aim(trip, &map, &character) else {
                    return (trip.target.is_none() || self.followed().is_none())
                        .then_some(Step::NoWay);
                };
                match trip.follower.next(&map, target, (position, &state), &tuning) {
                    Step::Arrived | Step::NoWay if !is_there => return None,
                    step => step,
                }
            }
            None => Step::OffMap,
        };
        if step != Step::OffMap {
            trip.carried = 0.0;
            trip.has_asked_for_map &= Footing::of(&state).is_none();
            return Some(step);
        }
        let body = character.clone().upcast();
        let is_carried_at = |offset| {
            let floor = targets::floor_at(&body, frame.to_world(offset));
            floor.is_some_and(|floor| level_map.bind().leaves_out(&floor))
        };
        if let Some(map) = trip.map.as_ref().filter(|_| is_carried_at(Vec2::ZERO)) {
            trip.carried += map.delta;
            let keys =
                map.way_off_carrier(position, frame.to_local(self.target_position), is_carried_at);
            return Some(if trip.carried < LONGEST_RIDE { Step::Hold(keys) } else { Step::NoWay });
        }
        if level_map.bind().is_baking() {
            return None;
        }
        // A body that is still falling has no place to be mapped from, and may never have one.
        let has_place =
            Footing::of(&state).is_some() || state.is_in_own_move() || trip.map.is_none();
        let is_due = has_place && !std::mem::replace(&mut trip.has_asked_for_map, true);
        let is_asked = is_due && unborrowed(self, |_| level_map.bind_mut().map_from(position));
        (!is_asked).then_some(Step::NoWay)
    }

    fn followed(&self) -> Option<Gd<Node2D>> {
        self.base().try_get_node_as(&self.target_node)
    }

    /// The target, and whether that is where the thing itself is.
    fn aim(
        &mut self,
        trip: &mut Trip,
        map: &Map,
        character: &Gd<RustPlatformer>,
    ) -> Option<(Target, bool)> {
        let mut is_in_air = false;
        if !self.target_node.is_empty() {
            let node = self.followed()?;
            self.target_position = Some(node.get_global_position()).filter(|at| at.is_finite())?;
            is_in_air = node.try_cast::<CharacterBody2D>().is_ok_and(|body| !body.is_on_floor());
        }
        let point = self.target_position;
        if is_in_air {
            let at = Frame { up: character.get_up_direction() }.to_local(point);
            let on_ladder = map.locate(at, map.body.size(), Some(Footing::Ladder));
            let under = on_ladder.or_else(|| map.floor_below(at - map.feet() + Vec2::Y));
            let target = under.map(|(_, place)| Target::standing(place));
            trip.target = target.map(|target| (Vector2::INF, target)).or(trip.target);
        } else if trip.target.is_none_or(|(known, _)| known != point) {
            trip.target = Some((point, targets::of_point(&character.clone().upcast(), point)));
        }
        let stay = Target::standing(
            Frame { up: character.get_up_direction() }.to_local(character.get_global_position()),
        );
        Some((trip.target.map_or(stay, |(_, target)| target), !is_in_air))
    }

    fn act(&mut self, step: Step, is_news: bool) {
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
            (self.trip, self.outcome) = (None, Some(step.clone()));
        }
        let (signal, arguments) = match (step, reached_link) {
            (Step::Arrived, _) if is_news => ("target_reached", Vec::new()),
            (Step::NoWay, _) if is_news => ("target_unreachable", Vec::new()),
            (_, Some(link)) => ("link_reached", vec![link.to_variant()]),
            _ => return,
        };
        resume_later(&mut self.base().clone(), signal, &arguments);
        self.base_mut().emit_signal(signal, &arguments);
    }

    fn hold(&self, keys: Keys) {
        if let Some(mut character) =
            self.character().filter(|_| self.trip.is_some() && !is_editor_hint())
        {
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

    fn complain(&mut self, message: &str) {
        let node = self.base().clone();
        self.complaints.error(&node, "set-up", message.into());
    }
}
