//! Looks over a world's ground, a few nodes in each frame, for the rare things that make a tick do
//! more work. A world that has none of them then pays nothing for them.

use std::collections::BTreeMap;
use std::ops::Bound;

use godot::classes::physics_server_2d::BodyState;
use godot::classes::{
    AnimatableBody2D, CharacterBody2D, ConcavePolygonShape2D, PhysicsBody2D, StaticBody2D,
    TileMapLayer,
};
use godot::prelude::*;

use super::marks::{self, Mark};
use super::movers::Movers;
use super::shapes;
use crate::support::threads::physics_server;
use crate::support::watched::Watched;

/// The first search of the tree takes this many nodes in a frame, so a large tree causes no hitch.
const SEARCHED_PER_FRAME: usize = 256;
/// After that, this many nodes of each list are looked at again in a frame.
const VISITED_PER_FRAME: usize = 8;
/// A node and its physics body are in different places when they are this many pixels apart.
const APART: f32 = 0.05;

/// What the world has been seen to hold. Nothing is ever taken off this list.
#[derive(Clone, Copy, Default)]
pub struct Sightings {
    pub traction: bool,
    /// Far from the world's origin, the engine finds no contact with the end of a segment.
    pub segments: bool,
    /// The engine's sweep does not turn its motion into such a shape's space, and so misses it.
    pub turned_segments: bool,
    /// Such a platform can rise past a falling body's feet between two ticks.
    pub moving_one_ways: bool,
    /// Bodies are not searched for zones otherwise.
    pub hazardous_bodies: bool,
}

#[derive(Default)]
pub struct Patrol {
    pub sightings: Sightings,
    pub movers: Movers,
    /// Each node that the first search is inside, and how many of its children are left.
    unsearched: Vec<(Watched<Node>, i32)>,
    added: Vec<Watched<Node2D>>,
    ground: Round,
    lifts: Round,
    /// The areas and characters that a level map has read. It must know which of them move.
    watched: Round,
}

/// Nodes that are visited in turn, each with the places where it was first and last seen.
#[derive(Default)]
struct Round {
    nodes: BTreeMap<InstanceId, [Transform2D; 2]>,
    last: Option<InstanceId>,
}

impl Patrol {
    pub fn under(top: &Gd<Node>) -> Self {
        Self { unsearched: vec![(Watched::new(top), i32::MAX)], ..Self::default() }
    }

    /// While some nodes have not been looked at yet, the world may hold anything.
    pub fn possible(&self) -> Sightings {
        if self.unsearched.is_empty() && self.added.is_empty() {
            return self.sightings;
        }
        Sightings {
            traction: true,
            segments: true,
            turned_segments: true,
            moving_one_ways: true,
            hazardous_bodies: true,
        }
    }

    pub fn first_place_of(&self, node: &Gd<Node2D>) -> Option<Transform2D> {
        self.ground.nodes.get(&node.instance_id()).map(|places| places[0])
    }

    /// The node is looked at in the next frame, since a script often sets it up after adding it.
    pub fn note_added(&mut self, node: &Gd<Node>) {
        if node.is_class("PhysicsBody2D") || node.is_class("TileMapLayer") {
            self.added.extend(node.clone().try_cast().ok().as_ref().map(Watched::new));
        }
    }

    /// Call at the start of a physics frame. `is_here` says whether a node is in this world.
    pub fn go_on(&mut self, is_here: impl Fn(&Node2D) -> bool) {
        self.search_on();
        self.enrol_added(&is_here);
        self.movers.measure();
        self.look_at_ground(VISITED_PER_FRAME, &is_here);
        self.lifts.visit(VISITED_PER_FRAME, &is_here, |lift, _| free_from_physics_sync(lift));
    }

    /// Looks at every node now, and not in its turn.
    pub fn catch_up(&mut self, is_here: impl Fn(&Node2D) -> bool) {
        while !self.unsearched.is_empty() {
            self.search_on();
        }
        self.enrol_added(&is_here);
        self.look_at_ground(usize::MAX, &is_here);
    }

    pub fn watch(&mut self, node: &Gd<Node2D>) {
        self.watched.nodes.entry(node.instance_id()).or_insert([node.get_global_transform(); 2]);
    }

    fn enrol_added(&mut self, is_here: impl Fn(&Node2D) -> bool) {
        for node in std::mem::take(&mut self.added).into_iter().filter_map(Watched::get) {
            if is_here(&node) {
                self.enrol(node);
            }
        }
    }

    fn look_at_ground(&mut self, count: usize, is_here: impl Fn(&Node2D) -> bool) {
        self.ground.visit(count, &is_here, |node, [first_place, last_place]| {
            if std::mem::replace(last_place, node.get_global_transform()) != *last_place {
                self.movers.suspect(node.clone());
            }
            self.sightings.look_at(node, *first_place);
        });
        self.watched.visit(count, is_here, |node, [_, last_place]| {
            if std::mem::replace(last_place, node.get_global_transform()) != *last_place {
                self.movers.suspect(node);
            }
        });
    }

    fn enrol(&mut self, node: Gd<Node2D>) {
        let (id, place) = (node.instance_id(), node.get_global_transform());
        if node.is_class("AnimatableBody2D") {
            self.lifts.nodes.insert(id, [place; 2]);
        }
        // A crowd of characters would make the round long, and is rarely ground.
        if node.clone().try_cast::<CharacterBody2D>().is_err() {
            self.ground.nodes.insert(id, [place; 2]);
        }
        self.sightings.look_at(node, place);
    }

    /// It goes from the last child to the first, so that removing one meanwhile skips no other.
    fn search_on(&mut self) {
        for _ in 0..SEARCHED_PER_FRAME {
            let Some((parent, left)) = self.unsearched.pop() else {
                return;
            };
            let Some(node) = parent.get() else {
                continue;
            };
            let index = left.min(node.get_child_count()) - 1;
            if let Some(child) = (index >= 0).then(|| node.get_child(index)).flatten() {
                self.unsearched.extend([(parent, index), (Watched::new(&child), i32::MAX)]);
                self.note_added(&child);
            }
        }
    }
}

impl Round {
    fn visit(
        &mut self,
        count: usize,
        is_here: impl Fn(&Node2D) -> bool,
        mut visit: impl FnMut(Gd<Node2D>, &mut [Transform2D; 2]),
    ) {
        for _ in 0..count.min(self.nodes.len()) {
            let after = self.last.map_or(Bound::Unbounded, Bound::Excluded);
            let next = self.nodes.range((after, Bound::Unbounded)).chain(&self.nodes).next();
            let Some((&id, _)) = next else {
                return;
            };
            self.last = Some(id);
            match Gd::<Node2D>::try_from_instance_id(id).ok().filter(|node| is_here(node)) {
                Some(node) => _ = self.nodes.get_mut(&id).map(|places| visit(node, places)),
                None => _ = self.nodes.remove(&id),
            }
        }
    }
}

impl Sightings {
    fn look_at(&mut self, node: Gd<Node2D>, first_place: Transform2D) {
        let place = node.get_global_transform();
        self.traction =
            self.traction || Mark::new(marks::TRACTION).may_be_on(&node.clone().upcast());
        let Ok(body) = node.clone().try_cast::<PhysicsBody2D>() else {
            let is_kinematic = |layer: Gd<TileMapLayer>| layer.is_using_kinematic_bodies();
            self.moving_one_ways |= place != first_place || node.try_cast().is_ok_and(is_kinematic);
            return;
        };
        self.hazardous_bodies =
            self.hazardous_bodies || Mark::new(marks::HAZARD).may_be_on(&node.clone().upcast());
        let is_static = node.clone().try_cast::<StaticBody2D>().is_ok();
        let may_move = place != first_place || !is_static || node.is_class("AnimatableBody2D");
        for owner in shapes::owners_of(body.upcast_ref()) {
            self.moving_one_ways |=
                may_move && body.is_shape_owner_one_way_collision_enabled(owner);
            let Transform2D { a, b, .. } = place * body.shape_owner_get_transform(owner);
            // The shapes of one owner are all of one kind.
            let is_segments = body.shape_owner_get_shape_count(owner) > 0
                && (body.shape_owner_get_shape(owner, 0))
                    .is_some_and(|shape| shape.try_cast::<ConcavePolygonShape2D>().is_ok());
            self.segments |= is_segments;
            self.turned_segments |= is_segments && (a, b) != (Vector2::RIGHT, Vector2::DOWN);
        }
    }
}

/// With `sync_to_physics` on, an AnimatableBody2D tells the physics server only of its own moves.
/// When a parent such as a PathFollow2D moves it, the picture goes and the collider stays behind.
/// Turning the setting off is the engine's own remedy (godot-proposals#13156).
fn free_from_physics_sync(lift: Gd<Node2D>) {
    let Ok(mut lift) = lift.try_cast::<AnimatableBody2D>() else {
        return;
    };
    if !lift.is_sync_to_physics_enabled() {
        return;
    }
    let (mut server, rid) = (physics_server(), lift.get_rid());
    let shown = lift.get_global_transform();
    let solid: Transform2D = server.body_get_state(rid, BodyState::TRANSFORM).to();
    let arm = Vector2::RIGHT * 100.0;
    let is_apart = |point: Vector2| (shown * point).distance_to(solid * point) > APART;
    if is_apart(Vector2::ZERO) || is_apart(arm) {
        lift.set_sync_to_physics(false);
        server.body_set_state(rid, BodyState::TRANSFORM, &shown.to_variant());
    }
}
