//! A copy of the character that plays a bake in a world of its own, so that the game is left alone.

use std::rc::Rc;

use godot::classes::{CollisionObject2D, StaticBody2D};
use godot::prelude::*;
use rust_platformer_core::{MoveRecord, Snapshot, Vec2};
use rust_platformer_level_map::{Foreknowledge, Keys, Place, Player, Surface};

use super::fidelity::{Fidelity, GameMemory};
use super::mapped_character::MappedCharacter;
use super::script_copies::{ScriptCopies, remove_scripts};
use super::task::Deadline;
use crate::character::motor::clock::Clock;
use crate::character::node::RustPlatformer;
use crate::character::node::RustPlatformerMove as Move;
use crate::character::node::twin_play::OwnButtons;
use crate::physics::body::Body;
use crate::physics::private_world::{PARKED, PrivateWorld, unnoticed};
use crate::support::frame::Frame;
use crate::support::scripts::Scripts;
use crate::support::watched::Watched;
use crate::world::marks::{self, Mark};
use crate::world::placing::{self, Speed};

pub struct Twin {
    node: Watched<RustPlatformer>,
    copies: ScriptCopies,
    pub fidelity: Rc<Fidelity>,
    pub own_buttons: OwnButtons,
    /// How often one of its own moves has started, and the one in progress, as of the last tick.
    record: (u64, Option<Watched<Move>>),
    has_started_own_move: bool,
    /// The move in progress has been played from its start, and not from a restored moment.
    is_play_whole: bool,
    frame: Frame,
    delta: f32,
    hazard: Mark,
    deadline: Deadline,
    /// Each comes with the speed that its surface has as a conveyor.
    movers: Vec<(Watched<CollisionObject2D>, Speed)>,
}

impl Twin {
    pub fn new(
        scripts: Scripts,
        world: &PrivateWorld,
        (mapped, game): (&MappedCharacter, &GameMemory),
        deadline: Deadline,
    ) -> Option<Self> {
        let name = mapped.node.get()?.get_name();
        let mut twin = RustPlatformer::new_alloc();
        mapped.body.give_to(twin.clone().upcast());
        twin.set_collision_layer(0);
        twin.set_name(&GString::from(&name));
        twin.set_block_signals(true);
        let node = Watched::new(&twin);
        // A body that finds its world by itself would search the whole game for what is in it.
        twin.bind_mut().use_index(world.index()?);
        world.add(twin.clone().upcast());
        let mut copies = None;
        if mapped.character.has_own_moves {
            world.before_leaving(move || remove_scripts(node));
            // An `_init()` often tells the game which node is the player.
            let make = || ScriptCopies::make(scripts, mapped, twin.clone());
            unnoticed(&twin, || copies = game.guard(scripts, make).0);
        }
        let (mut twin, copies) = (node.get()?, copies.unwrap_or_default());
        let fidelity = Rc::new(Fidelity::new(scripts, twin.clone(), &copies.moves, game));
        let mut twin = twin.bind_mut();
        twin.become_twin(mapped.character.tuning, mapped.frame.to_world(mapped.character.gravity));
        Some(Self {
            node,
            copies,
            fidelity,
            own_buttons: twin.own_buttons(),
            record: (0, None),
            has_started_own_move: false,
            is_play_whole: false,
            frame: mapped.frame,
            delta: mapped.character.delta,
            hazard: Mark::new(marks::HAZARD),
            deadline,
            movers: Vec::new(),
        })
    }

    /// Call once `world` is filled.
    pub fn enter(&mut self, world: &PrivateWorld) -> Option<()> {
        let with_belt = |&mover: &Watched<CollisionObject2D>| {
            let body = mover.get()?.try_cast::<StaticBody2D>().ok()?;
            let (velocity, spin) =
                (body.get_constant_linear_velocity(), body.get_constant_angular_velocity());
            Some((mover, Speed { velocity, spin }))
        };
        self.movers = world.movers.iter().map(with_belt).collect::<Option<_>>()?;
        let index = world.index()?;
        world.settle(Scripts::vouched_for(), self.node.get()?.upcast());
        self.with(|twin, _| twin.use_index(index))
    }

    /// A move's script may have freed it.
    fn with<T>(&self, action: impl FnOnce(&mut RustPlatformer, Body) -> T) -> Option<T> {
        let mut node = self.node.get()?;
        let body = node.clone().upcast();
        Some(action(&mut node.bind_mut(), body))
    }

    fn watch_moves(&mut self, now: (u64, Option<Watched<Move>>)) {
        let (scripts, (starts, before)) =
            (Scripts::vouched_for(), std::mem::replace(&mut self.record, now));
        self.has_started_own_move = now.0 != starts;
        if let Some(ended) = before.filter(|_| now.1.is_none() && self.is_play_whole) {
            self.fidelity.look_at_end(scripts, ended);
        }
        match now.1.filter(|_| self.has_started_own_move) {
            Some(started) => self.fidelity.look_at_start(scripts, started),
            // A move that ends on the tick of its start, as a jump of the game's own does.
            None if self.has_started_own_move => self.fidelity.look_at_all(scripts),
            None => {}
        }
        self.is_play_whole |= self.has_started_own_move;
    }
}

impl Player for Twin {
    fn restore(&mut self, moment: &Snapshot) {
        if std::mem::take(&mut self.is_play_whole) || self.record.1.is_some() {
            self.fidelity.undo_plays(Scripts::vouched_for());
        }
        let mut moment = moment.clone();
        let position = self.frame.to_world(moment.pose.global_position);
        moment.pose.global_position = Vec2::new(position.x, position.y);
        let record = self.with(|twin, mut body| {
            twin.restore_as_twin(&mut body, &moment);
            twin.own_move_record()
        });
        self.record = record.unwrap_or_default();
    }

    fn tick(&mut self, keys: Keys, known: Foreknowledge, moment: &mut Snapshot) {
        self.copies.feel(Scripts::vouched_for());
        let record = self.with(|twin, mut body| {
            twin.hold(keys, &self.own_buttons);
            let clock = Clock::for_step(&body, self.delta);
            moment.last_move = twin.play_as_twin(&mut body, clock, known);
            moment.state = *twin.state();
            moment.pose.global_position = self.frame.to_local(body.get_position());
            twin.own_move_record()
        });
        self.watch_moves(record.unwrap_or_default());
    }

    fn place_mover(&mut self, index: usize, step: Option<[Place; 2]>) {
        let in_world = |Place { axes: [a, b], origin, .. }| {
            let [a, b, origin] = [a, b, origin].map(|it| self.frame.to_world(it));
            Transform2D { a, b, origin }
        };
        let ([from, to], (mover, belt)) =
            (step.map_or([PARKED; 2], |it| it.map(in_world)), self.movers[index]);
        if let Some(mut body) = mover.get() {
            let Speed { velocity, spin } = Speed::between(from, to, self.delta);
            body.set_transform(to);
            placing::place(body.get_rid(), to);
            let speed = Speed { velocity: velocity + belt.velocity, spin: spin + belt.spin };
            placing::set_lasting_speed(body.get_rid(), speed);
        }
    }

    fn own_moves(&mut self) -> Vec<MoveRecord> {
        self.with(|twin, _| twin.record_own_moves()).unwrap_or_default()
    }

    fn has_started_own_move(&self) -> bool {
        self.has_started_own_move
    }

    fn has_failed(&self) -> bool {
        self.fidelity.fault.borrow().is_some() || !self.node.exists()
    }

    fn surface(&mut self) -> Surface {
        self.with(|twin, _| twin.surface()).flatten().unwrap_or(Surface::PLAIN)
    }

    fn is_in_hazard(&mut self) -> bool {
        self.with(|twin, _| twin.find_zone(&self.hazard, None)).flatten().is_some()
    }

    fn must_pause(&self) -> bool {
        self.deadline.has_passed()
    }
}

impl Drop for Twin {
    fn drop(&mut self) {
        remove_scripts(self.node);
    }
}
