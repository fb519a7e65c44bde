//! Foretells where a node will be, if one lift or one looping animation is all that moves it.

use std::collections::BTreeMap;

use godot::classes::node::ProcessMode;
use godot::classes::physics_server_2d::{BodyMode, BodyState};
use godot::classes::{AnimationPlayer, CollisionObject2D, PhysicsBody2D, RemoteTransform2D};
use godot::init::is_editor_hint;
use godot::prelude::*;

use super::animated::Tracks;
use super::lift::RustPlatformerLift;
use super::movers::parent_place;
use super::shapes;
use crate::support::scripts::engine_property;
use crate::support::threads::physics_server;
use crate::support::watched::Watched;

/// A chain of parents and remote transforms is followed this far, which also ends one that is a circle.
const DEEPEST: u8 = 64;

/// The animations and the remote transforms of a level.
#[derive(Default)]
pub struct Drivers {
    players: Vec<(Watched<AnimationPlayer>, Tracks)>,
    /// The animations that play once.
    single_plays: Vec<Tracks>,
    /// By the node that each moves.
    remotes: BTreeMap<InstanceId, Watched<RemoteTransform2D>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Clock {
    /// With the length of its loop, in its own time.
    Lift(Watched<RustPlatformerLift>, f64),
    /// The number of a player.
    Player(usize),
}

impl Drivers {
    pub fn new(players: Vec<Gd<Node>>, remotes: Vec<Gd<Node>>) -> Self {
        let playing = |node: Gd<Node>| {
            let player = node.try_cast().ok()?;
            Some((Watched::new(&player), played_by(&player)?))
        };
        let with_target = |node: Gd<Node>| {
            let remote = node.try_cast::<RemoteTransform2D>().ok()?;
            let target = remote.get_node_or_null(&remote.get_remote_node())?;
            Some((target.instance_id(), Watched::new(&remote)))
        };
        let (players, others): (_, Vec<_>) =
            players.into_iter().filter_map(playing).partition(|(_, tracks)| tracks.loops());
        Self {
            players,
            single_plays: others.into_iter().map(|(_, tracks)| tracks).collect(),
            remotes: remotes.into_iter().filter_map(with_target).collect(),
        }
    }

    pub fn animates(&self, node: InstanceId) -> bool {
        self.players.iter().any(|(_, tracks)| tracks.moves(node))
    }

    pub fn moves_once(&self, node: InstanceId) -> bool {
        self.single_plays.iter().any(|tracks| tracks.moves(node))
    }

    /// The owner and the node of each shape that a looping animation moves, switches or reshapes.
    pub fn changing_shapes(&self, object: &Gd<CollisionObject2D>) -> Vec<(u32, Gd<Node2D>)> {
        if self.players.is_empty() {
            return Vec::new();
        }
        let changes = |id| self.players.iter().any(|(_, it)| it.switches(id) || it.reshapes(id));
        let with_node = |owner| {
            let node = object.shape_owner_get_owner(owner)?.try_cast::<Node2D>().ok()?;
            let id = node.instance_id();
            let is_whole = changes(object.instance_id()) && !object.is_shape_owner_disabled(owner);
            (is_whole || changes(id) || self.animates(id)).then_some((owner, node))
        };
        shapes::owners_of(object).filter_map(with_node).collect()
    }

    /// Whether neither a shape nor its parent is switched off when this `share` of its loop is done.
    pub fn is_on_at(&self, shape: &Gd<Node2D>, clock: Clock, share: f64) -> bool {
        self.switches_of(shape, clock).all(|(tracks, id)| tracks.is_on(id, share * tracks.period()))
    }

    /// All that `is_on_at` goes by.
    pub fn switch_keys(&self, shape: &Gd<Node2D>, clock: Clock) -> Vec<(f64, bool)> {
        self.switches_of(shape, clock).flat_map(|(tracks, id)| tracks.switch_keys(id)).collect()
    }

    fn switches_of(
        &self,
        shape: &Gd<Node2D>,
        clock: Clock,
    ) -> impl Iterator<Item = (&Tracks, InstanceId)> {
        let tracks =
            if let Clock::Player(index) = clock { Some(&self.players[index].1) } else { None };
        let nodes = [Some(shape.instance_id()), shape.get_parent().map(|it| it.instance_id())];
        nodes.into_iter().filter_map(move |id| tracks.zip(id))
    }

    pub fn remote_of(&self, node: InstanceId) -> Option<Gd<RemoteTransform2D>> {
        self.remotes.get(&node)?.get()
    }

    /// What moves `node`, if its whole motion can be foretold. `is_scripted` tells the nodes that a
    /// script moves.
    pub fn clock_of(
        &self,
        node: &Gd<Node2D>,
        is_scripted: &dyn Fn(&Gd<Node2D>) -> bool,
    ) -> Option<Clock> {
        let mut clock = None;
        self.follow(node.clone(), (0.0, &mut clock), is_scripted, DEEPEST)?;
        clock
    }

    /// As `clock_of`, for a shape that may also be switched by the same clock.
    pub fn clock_of_shape(
        &self,
        shape: &Gd<Node2D>,
        is_scripted: &dyn Fn(&Gd<Node2D>) -> bool,
    ) -> Option<Clock> {
        let mut clock = None;
        self.follow(shape.clone(), (0.0, &mut clock), is_scripted, DEEPEST)?;
        for id in [shape.instance_id(), shape.get_parent()?.instance_id()] {
            for (index, (_, tracks)) in self.players.iter().enumerate() {
                let own = Clock::Player(index);
                if tracks.reshapes(id) || (tracks.switches(id) && *clock.get_or_insert(own) != own)
                {
                    return None;
                }
            }
        }
        clock
    }

    /// Whether a looping animation changes what `node` collides as, in a way that is not followed.
    pub fn reshapes(&self, node: InstanceId) -> bool {
        self.players.iter().any(|(_, tracks)| tracks.reshapes(node))
    }

    /// Where `node` is in the world when this `share` of its loop is done.
    pub fn place_at(&self, node: &Gd<Node2D>, clock: Clock, share: f64) -> Option<Transform2D> {
        self.follow(node.clone(), (share, &mut Some(clock)), &|_| false, DEEPEST)
    }

    /// The seconds of the game that its loop takes.
    pub fn period(&self, clock: Clock) -> Option<f64> {
        let period = match clock {
            Clock::Lift(lift, length) => length / lift.get()?.bind().speed_scale.abs(),
            Clock::Player(index) => {
                let (player, tracks) = &self.players[index];
                tracks.period() / f64::from(player.get()?.get_speed_scale())
            }
        };
        (period.is_finite() && period > 0.0).then_some(period)
    }

    /// The share of its loop that is done now.
    pub fn share(&self, clock: Clock) -> Option<f64> {
        let share = match clock {
            Clock::Lift(lift, length) => {
                let lift = lift.get()?;
                let lift = lift.bind();
                lift.time * lift.speed_scale.signum() / length
            }
            Clock::Player(index) => {
                let (player, tracks) = &self.players[index];
                let player = player.get()?;
                let is_playing = player.is_playing() && !is_editor_hint();
                let position =
                    if is_playing { player.get_current_animation_position() } else { 0.0 };
                // An animation that goes back and forth plays backward on its way home.
                position.copysign(player.get_playing_speed().into()) / tracks.period()
            }
        };
        Some(share.rem_euclid(1.0))
    }

    /// As `share`, for where the physics server has `node`. That is up to two ticks behind an animation.
    pub fn solid_share(&self, node: &Gd<Node2D>, clock: Clock, tick: f64) -> Option<f64> {
        let (share, server) = (self.share(clock)?, physics_server());
        let body = node.clone().try_cast::<PhysicsBody2D>().ok().map(|body| body.get_rid());
        let body = body.filter(|&body| server.body_get_mode(body) != BodyMode::STATIC);
        let (Clock::Player(_), Some(body)) = (clock, body) else {
            return Some(share);
        };
        let solid: Transform2D = server.body_get_state(body, BodyState::TRANSFORM).try_to().ok()?;
        let error = |share: f64| {
            let place = self.place_at(node, clock, share)?;
            Some((share, (place * Vector2::splat(32.0)).distance_to(solid * Vector2::splat(32.0))))
        };
        let shares = [1.0, 0.0, 2.0].map(|ticks| (share - ticks * tick).rem_euclid(1.0));
        shares.into_iter().filter_map(error).min_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0)
    }

    fn follow(
        &self,
        node: Gd<Node2D>,
        (share, clock): (f64, &mut Option<Clock>),
        is_scripted: &dyn Fn(&Gd<Node2D>) -> bool,
        depth: u8,
    ) -> Option<Transform2D> {
        let (id, depth) = (node.instance_id(), depth.checked_sub(1)?);
        let mut goes_by = |own: Clock| (*clock.get_or_insert(own) == own).then_some(());
        let local = if let Ok(mut lift) = node.clone().try_cast::<RustPlatformerLift>() {
            let length = lift.bind_mut().loop_length_here()?;
            goes_by(Clock::Lift(Watched::new(&lift), length))?;
            let mut lift = lift.bind_mut();
            let time = share * length * lift.speed_scale.signum();
            lift.local_place_at(time)?
        } else if let Some(remote) = self.remote_of(id) {
            remote.get_use_global_coordinates().then_some(())?;
            let own = node.get_global_transform();
            let (moves, turns) = (remote.get_update_position(), remote.get_update_rotation());
            let told = self.follow(remote.upcast(), (share, clock), is_scripted, depth)?;
            return Some(Transform2D {
                origin: if moves { told } else { own }.origin,
                ..if turns { told } else { own }
            });
        } else if let Some(index) = self.players.iter().position(|(_, tracks)| tracks.moves(id)) {
            goes_by(Clock::Player(index))?;
            let tracks = &self.players[index].1;
            tracks.place_at(&node, node.get_transform(), share * tracks.period()).ok()?
        } else {
            (!is_scripted(&node)).then(|| node.get_transform())?
        };
        let parent = node.get_parent().filter(|_| !node.is_set_as_top_level());
        Some(match parent.and_then(|parent| parent.try_cast().ok()) {
            Some(parent) => self.follow(parent, (share, clock), is_scripted, depth)? * local,
            None => parent_place(&node) * local,
        })
    }
}

fn played_by(player: &Gd<AnimationPlayer>) -> Option<Tracks> {
    let read = |name| engine_property(&player.clone().upcast(), name).stringify();
    let modes = std::iter::successors(Some(player.clone().upcast::<Node>()), |it| it.get_parent());
    let mode = modes.map(|it| it.get_process_mode()).find(|&mode| mode != ProcessMode::INHERIT);
    (player.is_active() && mode != Some(ProcessMode::DISABLED)).then_some(())?;
    let playing =
        Some(read("current_animation")).filter(|name| !name.is_empty() && !is_editor_hint());
    let name = StringName::from(&playing.unwrap_or_else(|| read("autoplay")));
    Tracks::of(player, &name)
}
