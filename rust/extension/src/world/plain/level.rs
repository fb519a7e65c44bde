//! All of a level that stands still and acts on one character, read at one moment.

use godot::classes::physics_server_2d::BodyState;
use godot::classes::{
    Area2D, CanvasItem, CollisionObject2D, Engine, PhysicsBody2D, TileMapLayer, Viewport, World2D,
};
use godot::init::is_editor_hint;
use godot::prelude::*;
use rust_platformer_level_map::fingerprint;

use super::mover::{PlainMover, set_offsets};
use super::object::PlainObject;
use super::tile_layer::PlainLayer;
use super::values::Metadata;
use crate::support::scripts::Scripts;
use crate::support::threads::physics_server;
use crate::support::watched::Watched;
use crate::world::gates::Gate;
use crate::world::gravity::changes_gravity;
use crate::world::loops::{Clock, Drivers};
use crate::world::marks::{self, Mark, Marked};
use crate::world::shapes;
use crate::world::stillness::Stillness;

const OF_BODIES: [&str; 4] = [
    "collision_layer",
    "collision_priority",
    "constant_linear_velocity",
    "constant_angular_velocity",
];

#[derive(Clone, Default)]
pub struct PlainLevel {
    pub bodies: Vec<PlainObject>,
    pub areas: Vec<PlainObject>,
    pub layers: Vec<PlainLayer>,
    pub movers: Vec<PlainMover>,
    /// What would act on the character, and cannot be played: things that move in no known loop, and
    /// areas that change gravity. They are no part of the data.
    pub left_out: Vec<Watched<Node>>,
    /// Those of them that are solid and stand still just now, each with its name. Any may be a shut door.
    pub obstacles: Vec<(String, PlainObject)>,
}

/// The level that `node` is in.
pub fn level_of(node: &Node) -> Option<Gd<Node>> {
    match is_editor_hint() {
        true => node.get_tree_or_null()?.get_edited_scene_root(),
        false => node.get_viewport().map(Gd::upcast),
    }
}

/// The nodes that make up one level.
pub struct Scope {
    pub top: Option<Gd<Node>>,
    pub world: Option<Gd<World2D>>,
    /// Time passes in it, so what moves can be seen to.
    pub is_running: bool,
    /// What a mark would have appear later is read too.
    pub reads_gates: bool,
}

impl Scope {
    /// The level that `item` is in, as it is now.
    pub fn round(item: &CanvasItem) -> Self {
        Self {
            top: level_of(item),
            world: item.get_world_2d(),
            is_running: !is_editor_hint(),
            reads_gates: false,
        }
    }

    /// A room that is only there to be read.
    pub fn apart(viewport: &Gd<Viewport>) -> Self {
        Self {
            top: Some(viewport.clone().upcast()),
            world: viewport.find_world_2d(),
            is_running: false,
            reads_gates: true,
        }
    }

    /// The nodes of one class, in the order of the tree.
    pub fn all<T: Inherits<Node> + Inherits<CanvasItem>>(&self) -> Vec<Gd<T>> {
        let is_here = |other: &Gd<T>| other.upcast_ref::<CanvasItem>().get_world_2d() == self.world;
        let all = self.nodes(&T::class_id().to_gstring());
        all.into_iter().filter_map(|node| node.try_cast().ok()).filter(is_here).collect()
    }

    pub fn drivers(&self) -> Drivers {
        let [players, remotes] =
            ["AnimationPlayer", "RemoteTransform2D"].map(|class| self.nodes(&class.into()));
        Drivers::new(players, remotes)
    }

    fn nodes(&self, class: &GString) -> Vec<Gd<Node>> {
        let Some(top) = self.top.clone().filter(|top| top.is_instance_valid()) else {
            return Vec::new();
        };
        let below = top.find_children_ex("*").type_(class).owned(false).done();
        let all = top.is_class(class).then_some(top).into_iter().chain(below.iter_shared());
        all.filter(|node| node.is_inside_tree()).collect()
    }

    fn gate_of(&self, node: &Gd<Node>) -> Gate {
        if self.reads_gates { Gate::of(node) } else { Gate::default() }
    }
}

impl PlainLevel {
    /// With `has_own_moves`, it keeps every collision layer and every zone, since a script may read any.
    pub fn read(
        scripts: Scripts,
        scope: &Scope,
        character: &Gd<PhysicsBody2D>,
        has_own_moves: bool,
    ) -> Self {
        let own_mask = character.get_collision_mask();
        let mask = if has_own_moves { u32::MAX } else { own_mask };
        let is_zone =
            |name: &str| has_own_moves || name == marks::CLIMBABLE || marks::ZONES.contains(&name);
        let mut level = Self::default();
        let watched = Watched::new(character);
        // Painted tiles get their bodies, and scene tiles their nodes, only at the end of the frame.
        let layers: Vec<_> = scope.all::<TileMapLayer>().iter().map(Watched::new).collect();
        for mut layer in layers.iter().filter_map(|layer| layer.get()) {
            layer.force_update_transform();
            layer.update_internals();
        }
        let Some(character) = watched.get().filter(|character| character.is_inside_tree()) else {
            return level;
        };
        let stillness = Stillness::new(&character, scope.drivers(), scope.is_running);
        let (passed, hazard) = (exceptions_of(character.clone()), Mark::new(marks::HAZARD));
        for mut object in scope.all::<CollisionObject2D>() {
            let node: Gd<Node> = object.clone().upcast();
            if node == character.clone().upcast() {
                continue;
            }
            let (area, mut metadata) =
                (node.clone().try_cast::<Area2D>().ok(), Metadata::of(&node));
            let is_hazard = hazard.is_set_on(&Marked { node: node.clone(), tile: None });
            if is_hazard && !metadata.has(|name| name == marks::HAZARD) {
                metadata.0.push((marks::HAZARD.into(), true.to_variant()));
            }
            let is_passed = || {
                let own = object.clone().try_cast().map(exceptions_of).unwrap_or_default();
                passed.contains(&node.instance_id()) || own.contains(&character.instance_id())
            };
            // What appears later is switched off until then, in one way or another.
            let gate = scope.gate_of(&node);
            let is_to_come = !gate.appears_with.is_empty();
            let layer = Some(object.get_collision_layer())
                .filter(|&it| it != 0 || !is_to_come)
                .unwrap_or(own_mask);
            let meets = |mask: u32| area.is_none() && layer & mask != 0 && !is_passed();
            // A hazard that is on no layer still hurts through the game's own script.
            let is_found = area.is_some() && layer != 0;
            let acts = is_hazard || meets(mask) || (is_found && metadata.has(is_zone));
            let bends_gravity = area.as_ref().is_some_and(|area| changes_gravity(area));
            let is_there = is_to_come
                || stillness.drivers.reshapes(node.instance_id())
                || is_in_space(&object, area.is_some());
            if !(acts || bends_gravity) || !is_there {
                continue;
            }
            let whole: Gd<Node2D> = object.clone().upcast();
            let moves = stillness.moves(whole.clone());
            let is_named = meets(own_mask) || is_hazard && !stillness.is_on_body(&node);
            let is_solid = meets(mask);
            let names = if is_solid { &OF_BODIES[..] } else { &[] };
            let mut plain = PlainObject::behind(gate.clone(), &object, (names, layer), metadata);
            let as_mover = |node: &Gd<Node2D>, clock: Option<Clock>, plain| {
                let clock = clock.filter(|_| meets(own_mask) || is_hazard)?;
                PlainMover::of(node, (&stillness.drivers, clock), plain, meets(own_mask))
            };
            let (parts, has_lost_part) =
                split_parts((&mut plain, !is_solid), &object, &stillness, as_mover);
            let is_all_parts = (has_lost_part || !parts.is_empty()) && plain.shape_count() == 0;
            let is_lacking = has_lost_part || (is_hazard && stillness.moves_once(whole.clone()));
            level.movers.extend(parts);
            level.left_out.extend((is_lacking && is_named).then(|| Watched::new(&node)));
            if is_all_parts {
                continue;
            }
            let mover = moves
                .then(|| as_mover(&whole, stillness.clock_of(&whole), plain.clone()))
                .flatten();
            // A door's script moves it only when it opens, so its mark says where it is.
            let moves = mover.is_some() || (moves && gate == Gate::default());
            match mover {
                Some(mover) => level.movers.push(mover),
                None if bends_gravity || (moves && is_named) => {
                    level.left_out.extend((!is_lacking).then(|| Watched::new(&node)));
                    if meets(own_mask) && is_parked(&object) {
                        level.obstacles.push((node.get_name().to_string(), plain.clone()));
                    }
                }
                None => {}
            }
            if acts && !moves {
                // The physics server hears of a move only at the end of the frame.
                object.force_update_transform();
                if is_solid { &mut level.bodies } else { &mut level.areas }.push(plain);
            }
        }
        set_offsets(&mut level.movers);
        for layer in layers.into_iter().filter_map(Watched::get).filter(|it| it.is_inside_tree()) {
            let (node, gate) =
                (Watched::new(&layer.clone().upcast()), scope.gate_of(&layer.clone().upcast()));
            let moves = stillness.moves(layer.clone().upcast()) && gate == Gate::default();
            if stillness.drivers.reshapes(layer.instance_id()) {
                level.left_out.push(node);
                continue;
            }
            match PlainLayer::of(scripts, (&layer, gate), mask, &is_zone) {
                Some(_) if moves => level.left_out.push(node),
                plain => level.layers.extend(plain),
            }
        }
        level
    }

    /// Call before the nodes can change, unless only its hash is wanted.
    pub fn sample_movers(&mut self) {
        self.movers.iter_mut().for_each(PlainMover::sample);
    }

    pub fn gates(&self) -> impl Iterator<Item = &Gate> {
        let objects =
            self.bodies.iter().chain(&self.areas).chain(self.movers.iter().map(|it| &it.object));
        objects.map(|it| &it.gate).chain(self.layers.iter().map(|it| &it.gate))
    }

    /// The level at some point of the game. It has no gates.
    pub fn with_only(&self, is_there: impl Fn(&Gate) -> bool) -> Self {
        let mut level = self.clone();
        let keeps = |gate: &mut Gate| is_there(&std::mem::take(gate));
        level.bodies.retain_mut(|it| keeps(&mut it.gate));
        level.areas.retain_mut(|it| keeps(&mut it.gate));
        level.layers.retain_mut(|it| keeps(&mut it.gate));
        level.movers.retain_mut(|it| keeps(&mut it.object.gate));
        level
    }

    /// The level as it would be if its obstacles never moved.
    pub fn with_obstacles(mut self) -> Self {
        self.bodies.extend(self.obstacles.drain(..).map(|(_, body)| body));
        self
    }

    /// How many shapes and tiles it has.
    pub fn size(&self) -> usize {
        let shapes = self.bodies.iter().chain(&self.areas).map(PlainObject::shape_count);
        shapes.chain(self.layers.iter().map(PlainLayer::cell_count)).sum()
    }

    pub fn hash(&self) -> u64 {
        let [bodies, areas]: [Vec<_>; 2] =
            [&self.bodies, &self.areas].map(|all| all.iter().map(PlainObject::hash).collect());
        let layers: Vec<_> = self.layers.iter().map(PlainLayer::hash).collect();
        let movers: Vec<_> = self.movers.iter().map(PlainMover::hash).collect();
        let gates: Vec<_> = self.gates().map(|it| (&it.opens_with, &it.appears_with)).collect();
        fingerprint(&(bodies, areas, layers, movers, gates))
    }
}

/// Takes each shape that a looping animation changes out of `plain`, and makes a mover of it. The flag
/// says that one of them could not be followed. If that one only blinks, an area keeps it switched on.
fn split_parts(
    (plain, is_area): (&mut PlainObject, bool),
    object: &Gd<CollisionObject2D>,
    stillness: &Stillness,
    as_mover: impl Fn(&Gd<Node2D>, Option<Clock>, PlainObject) -> Option<PlainMover>,
) -> (Vec<PlainMover>, bool) {
    let (drivers, changing) = (&stillness.drivers, stillness.drivers.changing_shapes(object));
    let part_of = |(owner, shape): &(u32, Gd<Node2D>)| {
        let mover =
            as_mover(shape, stillness.clock_of_shape(shape), plain.split_off(object, *owner));
        let (id, is_moved) = (shape.instance_id(), drivers.animates(shape.instance_id()));
        if mover.is_none()
            && is_area
            && !is_moved
            && !drivers.reshapes(id)
            && !drivers.reshapes(object.instance_id())
        {
            plain.add_shape_of(object, *owner);
        }
        // A shape that moves within its body carries no one, which a mover would.
        Some(mover.filter(|mover| !(mover.is_solid && is_moved))?.named(object))
    };
    let parts: Vec<_> = changing.iter().filter_map(part_of).collect();
    let has_lost_part = parts.len() < changing.len();
    (parts, has_lost_part)
}

/// Whether a body that a script may move is at rest, and solid from every side.
fn is_parked(object: &CollisionObject2D) -> bool {
    let speed = |state| physics_server().body_get_state(object.get_rid(), state);
    let is_solid = |owner| !object.is_shape_owner_one_way_collision_enabled(owner);
    object.is_class("StaticBody2D")
        && !(speed(BodyState::LINEAR_VELOCITY).booleanize()
            || speed(BodyState::ANGULAR_VELOCITY).booleanize())
        && shapes::owners_of(object).any(is_solid)
}

/// The engine takes out what is under a node whose process mode is disabled.
pub fn is_in_space(object: &CollisionObject2D, is_area: bool) -> bool {
    let (server, rid) = (physics_server(), object.get_rid());
    if is_area { server.area_get_space(rid) } else { server.body_get_space(rid) }.is_valid()
}

fn exceptions_of(body: Gd<PhysicsBody2D>) -> Vec<InstanceId> {
    // The engine keeps an exception for a body that has been freed, and logs an error as it lists that.
    let mut engine = Engine::singleton();
    let usual = engine.is_printing_error_messages();
    engine.set_print_error_messages(false);
    let others = body.get_collision_exceptions().upcast_any_array();
    engine.set_print_error_messages(usual);
    others.iter_shared().filter_map(|other| other.object_id()).collect()
}
