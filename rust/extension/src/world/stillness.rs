//! Tells the ground that stands still from what moves. A node's class does not say: many a door is
//! an AnimatableBody2D, and many a lift is a tile layer.

use std::collections::BTreeSet;
use std::rc::Rc;

use godot::classes::physics_server_2d::BodyState;
use godot::classes::{
    AnimationPlayer, CharacterBody2D, PhysicsBody2D, PhysicsServer2D, RigidBody2D,
};
use godot::init::is_editor_hint;
use godot::prelude::*;

use super::animated::Tracks;
use super::index::LevelIndex;
use super::movers::with_parents;
use crate::support::scripts::engine_property;
use crate::support::watched::Watched;

pub struct Stillness {
    /// Motion that the character shares with the level does not count.
    character: Watched<Node>,
    /// The nodes that an animation in a loop moves, by itself or through a RemoteTransform2D.
    animated: BTreeSet<InstanceId>,
    /// It is None in the editor, where nothing can be seen to move.
    index: Option<Rc<LevelIndex>>,
}

impl Stillness {
    pub fn new(
        character: &Gd<PhysicsBody2D>,
        players: Vec<Gd<Node>>,
        remotes: Vec<Gd<Node>>,
    ) -> Self {
        let index = (!is_editor_hint()).then(|| LevelIndex::of(character)).flatten();
        index.iter().for_each(|index| index.catch_up());
        let players = players.into_iter().filter_map(|node| node.try_cast().ok());
        let loops: Vec<_> = players.filter_map(|player| looped_by(&player)).collect();
        let animated = loops.iter().flat_map(Tracks::moved_nodes).collect();
        let mut this =
            Self { character: Watched::new(&character.clone().upcast()), animated, index };
        for remote in remotes.into_iter().filter_map(|node| node.try_cast::<Node2D>().ok()) {
            let path =
                engine_property(&remote.clone().upcast(), "remote_path").try_to::<NodePath>();
            let target = path.ok().and_then(|path| remote.get_node_or_null(&path));
            if let Some(target) = target.filter(|_| this.moves(remote)) {
                this.animated.insert(target.instance_id());
            }
        }
        this
    }

    pub fn moves(&self, node: Gd<Node2D>) -> bool {
        let Some(character) = self.character.get() else {
            return false;
        };
        let is_driven = |node: Gd<Node2D>| {
            let is_listed = self.animated.contains(&node.instance_id());
            (is_listed || moves_by_nature(&node)) && !node.is_ancestor_of(&character)
        };
        let is_seen_moving = |index: &Rc<LevelIndex>| {
            if node.is_class("Area2D") || node.is_class("CharacterBody2D") {
                index.watch(&node);
            }
            index.keeps_moving(node.clone(), &character)
        };
        self.index.iter().any(is_seen_moving) || with_parents(node).any(is_driven)
    }

    /// Whether a node is a part of some body, as an enemy's sting is.
    pub fn is_on_body(&self, node: &Gd<Node>) -> bool {
        let mut parents = std::iter::successors(node.get_parent(), |node| node.get_parent());
        parents.any(|parent| parent.is_class("PhysicsBody2D"))
    }
}

/// A loose rigid body, a character, a lift, and a body of a class that is made to be moved or a follower of
/// a path, if it has a script that runs on every frame.
pub fn moves_by_nature(node: &Gd<Node2D>) -> bool {
    let is_run = || ["_physics_process", "_process"].into_iter().any(|name| node.has_method(name));
    if node.clone().try_cast::<PhysicsBody2D>().is_err() {
        return node.get_script().is_some() && node.is_class("PathFollow2D") && is_run();
    }
    match node.clone().try_cast::<RigidBody2D>() {
        Ok(rigid) => !rigid.is_freeze_enabled() || is_run(),
        Err(_) if node.is_class("RustPlatformer") || node.is_class("RustPlatformerLift") => true,
        Err(node) => match node.try_cast::<CharacterBody2D>() {
            Ok(walker) => {
                let server = PhysicsServer2D::singleton();
                is_run()
                    || server
                        .body_get_state(walker.get_rid(), BodyState::LINEAR_VELOCITY)
                        .booleanize()
            }
            Err(node) => node.is_class("AnimatableBody2D") && is_run(),
        },
    }
}

fn looped_by(player: &Gd<AnimationPlayer>) -> Option<Tracks> {
    let read = |name| engine_property(&player.clone().upcast(), name).stringify();
    let playing =
        Some(read("current_animation")).filter(|name| !name.is_empty() && !is_editor_hint());
    let name = StringName::from(&playing.unwrap_or_else(|| read("autoplay")));
    Tracks::of(player, &name).filter(Tracks::loops)
}
