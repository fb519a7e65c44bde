//! The `RustPlatformerNavigator` node. Its comments are the editor's help.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use godot::classes::notify::NodeNotification;
use godot::init::is_editor_hint;
use godot::prelude::*;
use rust_platformer_level_map::{Keys, Map};

use crate::character::node::RustPlatformer;
use crate::support::complaints::Complaints;
use crate::tools::level_map::RustPlatformerLevelMap;
use crate::tools::level_map::link::RustPlatformerLink;
use trip::Memory;

const NO_CHARACTER: &str = "It steers its parent. Make it a direct child of a RustPlatformer.";
const NO_MAP: &str = "It has no map to follow. Set Level Map to a RustPlatformerLevelMap.";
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
    /// The Node2D to follow for as long as this is set. The character heads for where that node is
    /// going. If it is a CharacterBody2D in the air, the character heads for the ground under it.
    #[export(node_path = ("Node2D"))]
    #[var(set)]
    target_node: NodePath,
    /// The global position to go to, as `to` in the map's `can_reach()`. Setting it sends the
    /// character there and clears `target_node`; it can be set on every frame, and the same value
    /// within 0.1 s gets no second signal.
    #[var(get, set)]
    target_position: PhantomVar<Vector2>,
    /// When the target is out of reach, the character goes as near to it as it can, and waits there.
    #[export]
    approaches_unreachable: bool,
    /// The distance that the character keeps behind others that follow the same `target_node`. Set
    /// it on each of them.
    #[export(range = (0.0, 128.0, 1.0, or_greater, suffix = "px"))]
    spacing: f32,
    /// The character heads for where its `target_node` was this long ago, so that a player can
    /// dodge it.
    #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "s"))]
    reaction_time: f32,

    memory: Rc<RefCell<Memory>>,
    /// The one that it follows, which is the newest unless a jump is under way.
    map: Option<Arc<Map>>,
    has_compared: bool,
    complaints: Complaints,
    base: Base<Node>,
}

// After the struct, since gdext defines a macro there that they use.
mod aim;
mod pack;
mod steering;
mod trip;

#[godot_api]
impl INode for RustPlatformerNavigator {
    fn on_notification(&mut self, what: NodeNotification) {
        let is_entering = what == NodeNotification::ENTER_TREE;
        if is_editor_hint() || !(is_entering || what == NodeNotification::EXIT_TREE) {
            return;
        }
        let steer = Callable::from_object_method(&self.to_gd(), "_steer");
        match self.character() {
            Some(mut character) if is_entering => {
                character.connect("after_move", &steer);
                character.bind_mut().set_planner(Some(self.memory.clone()));
            }
            Some(mut character) => {
                character.disconnect("after_move", &steer);
                character.bind_mut().set_planner(None);
                self.hold(Keys::default());
                pack::leave(self.base().instance_id());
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
    /// The character is at the target, or touches one that moves. It goes on following a `target_node`.
    #[signal]
    fn target_reached();

    /// The map has no way to the target, and the character stops or approaches it. For a `target_node` it sets off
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
        pack::leave(self.base().instance_id());
        self.target_node = NodePath::default();
        let mut memory = self.memory.borrow_mut();
        (memory.trip, memory.outcome) = (None, None);
    }

    /// Whether it has a target that it has neither reached nor found out of reach.
    #[func]
    fn is_navigating(&self) -> bool {
        self.memory.borrow().trip.as_ref().is_some_and(|trip| trip.told.is_none())
    }

    #[func]
    fn get_target_position(&self) -> Vector2 {
        Vector2::from_array(self.memory.borrow().target_position)
    }

    #[func]
    fn set_target_position(&mut self, target_position: Vector2) {
        if !target_position.is_finite() {
            return self.complain("target_position is not finite, and is ignored. Look for a division by zero where it is set.");
        }
        pack::leave(self.base().instance_id());
        let is_repeat =
            target_position == self.get_target_position() && self.target_node.is_empty();
        self.target_node = NodePath::default();
        let memory = &mut *self.memory.borrow_mut();
        let is_repeat = std::mem::take(&mut memory.since_sent) < REPEAT_WITHIN && is_repeat;
        memory.target_position = target_position.to_array();
        let (outcome, trip) = (memory.outcome.take(), memory.trip.get_or_insert_default());
        trip.told = trip.told.take().or(outcome).filter(|_| is_repeat);
    }

    #[func]
    fn set_target_node(&mut self, target_node: NodePath) {
        if target_node.is_empty() {
            return self.stop();
        }
        self.target_node = target_node;
        let mut memory = self.memory.borrow_mut();
        let trip = memory.trip.get_or_insert_default();
        (trip.told, trip.sightings, trip.target) = (None, Vec::new(), None);
    }

    // After each move and not on the physics frame, so that it steers under `step()` too.
    #[func(rename = _steer)]
    fn steer(&mut self, delta: f32) {
        self.steer_on(delta);
    }
}

impl RustPlatformerNavigator {
    fn character(&self) -> Option<Gd<RustPlatformer>> {
        self.base().get_parent()?.try_cast().ok()
    }

    fn find_map(&self) -> Option<Gd<RustPlatformerLevelMap>> {
        self.base().try_get_node_as(&self.level_map)
    }

    fn complain(&mut self, message: &str) {
        let node = self.base().clone();
        self.complaints.error(&node, "set-up", message.into());
    }
}
