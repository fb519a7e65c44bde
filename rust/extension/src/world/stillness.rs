//! Tells the ground that stands still from what moves. A node's class does not say: many a door is
//! an AnimatableBody2D, and many a lift is a tile layer.

use std::rc::Rc;

use godot::classes::physics_server_2d::BodyState;
use godot::classes::{CharacterBody2D, PhysicsBody2D, RigidBody2D};
use godot::prelude::*;

use super::index::LevelIndex;
use super::loops::{Clock, Drivers};
use super::movers::with_parents;
use crate::support::threads::physics_server;
use crate::support::watched::Watched;

/// Metadata on a node whose script would have moved it, and has been taken off.
const WAS_SCRIPTED: &str = "_was_moved_by_script";
/// Remote transforms are followed through this many others.
const MOST_REMOTES: u8 = 4;

pub struct Stillness {
    /// Motion that the character shares with the level does not count.
    character: Watched<Node>,
    pub drivers: Rc<Drivers>,
    /// It is None where nothing can be seen to move, as in the editor.
    index: Option<Rc<LevelIndex>>,
}

impl Stillness {
    pub fn new(character: &Gd<PhysicsBody2D>, drivers: Drivers, is_running: bool) -> Self {
        let index = is_running.then(|| LevelIndex::of(character)).flatten();
        index.iter().for_each(|index| index.catch_up());
        Self {
            character: Watched::new(&character.clone().upcast()),
            drivers: drivers.into(),
            index,
        }
    }

    /// What moves `node` in a loop, if that is all that moves it.
    pub fn clock_of(&self, node: &Gd<Node2D>) -> Option<Clock> {
        self.drivers.clock_of(node, &moves_by_nature)
    }

    pub fn clock_of_shape(&self, shape: &Gd<Node2D>) -> Option<Clock> {
        self.drivers.clock_of_shape(shape, &moves_by_nature)
    }

    pub fn moves(&self, node: Gd<Node2D>) -> bool {
        self.moves_within(node, MOST_REMOTES)
    }

    fn moves_within(&self, node: Gd<Node2D>, remotes: u8) -> bool {
        let Some(character) = self.character.get() else {
            return false;
        };
        let is_driven = |node: Gd<Node2D>| {
            let remote = self.drivers.remote_of(node.instance_id()).filter(|_| remotes > 0);
            let is_led = self.drivers.animates(node.instance_id())
                || remote.is_some_and(|remote| self.moves_within(remote.upcast(), remotes - 1));
            (is_led || moves_by_nature(&node)) && !node.is_ancestor_of(&character)
        };
        let is_seen_moving = |index: &Rc<LevelIndex>| {
            if node.is_class("Area2D") || node.is_class("CharacterBody2D") {
                index.watch(&node);
            }
            index.keeps_moving(node.clone(), &character)
        };
        self.index.iter().any(is_seen_moving) || with_parents(node).any(is_driven)
    }

    /// Whether an animation that does not loop moves it.
    pub fn moves_once(&self, node: Gd<Node2D>) -> bool {
        with_parents(node).any(|it| self.drivers.moves_once(it.instance_id()))
    }

    /// Whether a node is a part of a body that goes its own way, as an enemy's sting is.
    pub fn is_on_body(&self, node: &Gd<Node>) -> bool {
        let mut parents = std::iter::successors(node.get_parent(), |node| node.get_parent());
        parents.any(|parent| parent.is_class("PhysicsBody2D") && !parent.is_class("StaticBody2D"))
    }
}

/// A loose rigid body, a character, a lift, and a body of a class that is made to be moved or a follower of
/// a path, if it has a script that runs on every frame.
pub fn moves_by_nature(node: &Gd<Node2D>) -> bool {
    if node.has_meta(WAS_SCRIPTED) {
        return true;
    }
    let is_run = || ["_physics_process", "_process"].into_iter().any(|name| node.has_method(name));
    if node.clone().try_cast::<PhysicsBody2D>().is_err() {
        return node.get_script().is_some() && node.is_class("PathFollow2D") && is_run();
    }
    match node.clone().try_cast::<RigidBody2D>() {
        Ok(rigid) => !rigid.is_freeze_enabled() || is_run(),
        Err(_) if node.is_class("RustPlatformer") || node.is_class("RustPlatformerLift") => true,
        Err(node) => match node.try_cast::<CharacterBody2D>() {
            Ok(walker) => {
                let server = physics_server();
                is_run()
                    || server
                        .body_get_state(walker.get_rid(), BodyState::LINEAR_VELOCITY)
                        .booleanize()
            }
            Err(node) => node.is_class("AnimatableBody2D") && is_run(),
        },
    }
}

/// Call before the script of `node` is taken off.
pub fn note_if_scripted(node: &Gd<Node>) {
    let scripted = node.clone().try_cast::<Node2D>().ok().filter(|it| it.get_script().is_some());
    if let Some(mut node) = scripted.filter(moves_by_nature) {
        node.set_meta(WAS_SCRIPTED, &true.to_variant());
    }
}
