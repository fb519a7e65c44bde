//! Reads one room of a game as plain data: the level that a map is in, or another scene.

use std::collections::BTreeMap;
use std::rc::Rc;

use godot::classes::node::{InternalMode, ProcessMode};
use godot::classes::sub_viewport::UpdateMode;
use godot::classes::{PackedScene, ResourceLoader, SubViewport, World2D};
use godot::prelude::*;
use rust_platformer_core::Vec2;
use rust_platformer_level_map::{Aabb, Link, Target};

use super::super::link::RustPlatformerLink;
use super::super::{misuse, targets};
use crate::physics::body::Body;
use crate::physics::private_world::unnoticed;
use crate::support::frame::Frame;
use crate::support::scripts::Scripts;
use crate::world::gates::{self, Gate, Names};
use crate::world::loops::Drivers;
use crate::world::plain::level::{PlainLevel, Scope};
use crate::world::stillness::note_if_scripted;

/// These would be heard, or would start work of their own, in a room that is only read.
const TAKEN_OUT: [&str; 4] = [
    "AudioStreamPlayer",
    "AudioStreamPlayer2D",
    "RustPlatformerLevelMap",
    "RustPlatformerNavigator",
];

/// A node of a room.
#[derive(Clone)]
pub struct Spot {
    /// From the root of the room's scene.
    pub path: String,
    pub position: Vec2,
}

pub struct Doorway {
    pub spot: Spot,
    pub needs: Names,
    pub end_scene: String,
    pub end_node: String,
    pub is_bidirectional: bool,
}

pub struct RoomKey {
    pub spot: Spot,
    pub target: Target,
    pub grants: Names,
    pub needs: Names,
    pub comes_and_goes: bool,
}

pub struct Room {
    pub scene: String,
    pub level: Rc<PlainLevel>,
    /// The links that stay within it, each with what opens it.
    pub links: Vec<(Link, Names)>,
    pub doorways: Vec<Doorway>,
    pub keys: Vec<RoomKey>,
    pub pickups: Vec<(Spot, Target)>,
    pub bridges: Vec<(Spot, Vec<Aabb>, InstanceId)>,
    pub goal: Option<(Spot, Target, Names)>,
    /// Each node that asks for names.
    pub locks: Vec<(Spot, Names)>,
    /// Where each node is, by its path.
    pub places: BTreeMap<String, Vec2>,
    /// The path of each scene that is instanced in it. A game's main scene often holds its first room so.
    pub instances: BTreeMap<String, String>,
    /// What is wrong with its marks.
    pub mistakes: Vec<(Spot, String)>,
    pub left_out: Vec<String>,
}

/// What reading any room of one game needs.
pub struct Reader<'a> {
    pub scripts: Scripts<'a>,
    pub host: Gd<Node2D>,
    pub body: Body,
    pub has_own_moves: bool,
    pub pickup_group: StringName,
}

impl Reader<'_> {
    /// `root` is what paths count from.
    pub fn read(
        &self,
        scene: String,
        (root, scope): (&Gd<Node>, Scope),
        goal: Option<Gd<Node2D>>,
    ) -> Room {
        let frame = Frame { up: self.body.get_up_direction() };
        let (nodes, drivers) = (scope.all::<Node2D>(), scope.drivers());
        let mut level =
            PlainLevel::read(self.scripts, &scope, &self.body.clone().upcast(), self.has_own_moves);
        level.sample_movers();
        let left_out = level
            .left_out
            .iter()
            .filter_map(|node| node.get())
            .filter(|it| !it.is_class("RustPlatformer"));
        let mut room = Room {
            scene,
            left_out: left_out.map(|node| node.get_name().to_string()).collect(),
            level: Rc::new(level),
            links: Vec::new(),
            doorways: Vec::new(),
            keys: Vec::new(),
            pickups: Vec::new(),
            bridges: Vec::new(),
            goal: None,
            locks: Vec::new(),
            places: BTreeMap::new(),
            instances: BTreeMap::new(),
            mistakes: Vec::new(),
        };
        for node in nodes
            .into_iter()
            .filter(|node| node.is_instance_valid() && !node.is_queued_for_deletion())
        {
            let spot = Spot {
                path: root.get_path_to(&node).to_string(),
                position: frame.to_local(node.get_global_position()),
            };
            room.places.insert(spot.path.clone(), spot.position);
            if !node.get_scene_file_path().is_empty() {
                room.instances.insert(node.get_scene_file_path().to_string(), spot.path.clone());
            }
            room.places.extend(
                node.is_unique_name_in_owner()
                    .then(|| (format!("%{}", node.get_name()), spot.position)),
            );
            self.read_node(&mut room, (&node, &drivers), spot, goal.as_ref() == Some(&node));
        }
        room
    }

    fn read_node(
        &self,
        room: &mut Room,
        (node, drivers): (&Gd<Node2D>, &Drivers),
        spot: Spot,
        is_goal: bool,
    ) {
        let target = || targets::over_time(&self.body, node, drivers);
        let mut names = |mark| {
            gates::names_on(node, mark).unwrap_or_else(|mistake| {
                room.mistakes.push((spot.clone(), mistake));
                Names::new()
            })
        };
        let [grants, opens_with, appears_with] =
            [gates::GRANTS, gates::OPENS_WITH, gates::APPEARS_WITH].map(&mut names);
        match self.bridge_of(node) {
            Ok(pieces) => {
                room.bridges.extend(pieces.map(|it| (spot.clone(), it, node.instance_id())))
            }
            Err(mistake) => room.mistakes.push((spot.clone(), mistake)),
        }
        let own_needs = [opens_with, appears_with].concat();
        // A key, a link or the goal also waits for what the nodes above it do.
        let is_met = is_goal || !grants.is_empty() || node.is_class("RustPlatformerLink");
        let gate = if is_met { Gate::of(&node.clone().upcast()) } else { Gate::default() };
        let needs = [gate.opens_with, gate.appears_with].concat();
        let is_key = !grants.is_empty();
        let misuse = if (is_key || !own_needs.is_empty()) && misuse::is_shape(node) {
            Some(misuse::ON_SHAPE)
        } else if is_key || is_goal {
            misuse::of_target(node, &self.body, !is_key || !needs.is_empty())
        } else {
            None
        };
        room.mistakes.extend(misuse.map(|text| (spot.clone(), text.into())));
        room.locks.extend((!own_needs.is_empty()).then(|| (spot.clone(), own_needs)));
        room.keys.extend((!grants.is_empty()).then(|| {
            let (target, own_size) = (target(), targets::of_node(&self.body, node).area.size());
            let comes_and_goes = target.area.size().cmpgt(2.0 * own_size + 1.0).any();
            RoomKey { spot: spot.clone(), target, grants, needs: needs.clone(), comes_and_goes }
        }));
        room.pickups.extend(node.is_in_group(&self.pickup_group).then(|| (spot.clone(), target())));
        if let Ok(link) = node.clone().try_cast::<RustPlatformerLink>() {
            let (link, frame) = (link.bind(), Frame { up: self.body.get_up_direction() });
            // A link that is shut at first is often switched off until the game opens it.
            let ways = link.ways((&spot.path).into(), frame, !needs.is_empty());
            room.links.extend(ways.into_iter().map(|way| (way, needs.clone())));
            room.doorways.extend(
                (!link.end_scene.is_empty() && (link.enabled || !needs.is_empty())).then(|| {
                    Doorway {
                        spot: spot.clone(),
                        needs: needs.clone(),
                        end_scene: link.end_scene.to_string(),
                        end_node: link.end_node.to_string(),
                        is_bidirectional: link.bidirectional,
                    }
                }),
            );
        }
        if is_goal {
            room.goal = Some((spot, target(), needs));
        }
    }

    /// The pieces of a node that is of one use.
    fn bridge_of(&self, node: &Gd<Node2D>) -> Result<Option<Vec<Aabb>>, String> {
        match gates::is_one_use(node)?.then(|| targets::solid_pieces(&self.body, node)) {
            Some(pieces) if pieces.is_empty() => Err(misuse::NO_BRIDGE.into()),
            pieces => Ok(pieces),
        }
    }

    /// The scene is put in a world of its own for a moment, without its scripts, so that it can do
    /// nothing to the game. `goal` is a path in it.
    pub fn read_scene(&self, scene: &Gd<PackedScene>, goal: Option<&NodePath>) -> Option<Room> {
        let root = scene.can_instantiate().then(|| scene.instantiate())??;
        silence(root.clone());
        let (mut viewport, mut host) = (SubViewport::new_alloc(), self.host.clone());
        viewport.set_world_2d(&World2D::new_gd());
        viewport.set_update_mode(UpdateMode::DISABLED);
        viewport.set_process_mode(ProcessMode::ALWAYS);
        viewport.add_child(&root);
        let mut room = None;
        unnoticed(&self.host, || {
            host.add_child_ex(&viewport).internal(InternalMode::BACK).done();
            let scope = Scope::apart(&viewport.clone().upcast());
            let goal = goal.and_then(|path| root.try_get_node_as(path));
            room = Some(self.read(scene.get_path().to_string(), (&root, scope), goal));
            viewport.clone().free();
        });
        room
    }
}

/// None if there is no such scene.
pub fn load_scene(path: &str) -> Option<Gd<PackedScene>> {
    let exists = ResourceLoader::singleton().exists_ex(path).type_hint("PackedScene").done();
    exists.then(|| try_load(path).ok())?
}

/// `root` or a node under it, if that is an instance of the scene.
pub fn instance_of(scene: &str, root: &Gd<Node>) -> Option<Gd<Node>> {
    let path = load_scene(scene)?.get_path();
    let inner = root.find_children_ex("*").owned(false).done();
    std::iter::once(root.clone())
        .chain(inner.iter_shared())
        .find(|node| node.get_scene_file_path() == path)
}

fn silence(mut node: Gd<Node>) {
    node.set_block_signals(true);
    note_if_scripted(&node);
    if !node.is_class("RustPlatformerLift") {
        node.set_script(Gd::null_arg());
    }
    for child in node.get_children().iter_shared() {
        match TAKEN_OUT.iter().any(|&class| child.is_class(class)) {
            true => child.free(),
            false => silence(child),
        }
    }
}
