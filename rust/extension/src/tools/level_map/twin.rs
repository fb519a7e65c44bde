//! A copy of the character that plays a bake, so that the character itself is left alone.

use godot::classes::PhysicsBody2D;
use godot::classes::node::InternalMode;
use godot::prelude::*;
use godot::register::info::PropertyUsageFlags;
use rust_platformer_core::{MoveRecord, Snapshot, Vec2};
use rust_platformer_level_map::{Keys, Player, Surface};

use super::mapped_character::{MappedCharacter, properties, runnable_script};
use super::task::Deadline;
use crate::character::motor::clock::Clock;
use crate::character::node::RustPlatformer;
use crate::character::node::RustPlatformerMove as Move;
use crate::character::node::twin_play::OwnButtons;
use crate::physics::body::Body;
use crate::physics::body_copy;
use crate::support::frame::Frame;
use crate::support::scripts::Scripts;
use crate::support::watched::Watched;
use crate::world::marks::{self, Mark};

pub struct Twin {
    node: Watched<RustPlatformer>,
    own_buttons: OwnButtons,
    frame: Frame,
    delta: f32,
    hazard: Mark,
    deadline: Deadline,
}

impl Twin {
    /// It passes through `left_out`. Adding it notifies `host`, which must not be borrowed.
    pub fn new(
        host: &mut Gd<Node2D>,
        mapped: &MappedCharacter,
        left_out: &[Watched<Node>],
        deadline: Deadline,
    ) -> Option<Self> {
        let character = mapped.node.get()?;
        let mut twin = RustPlatformer::new_alloc();
        body_copy::copy(&character.clone().upcast(), &mut twin.clone().upcast());
        twin.set_name(&GString::from(&character.get_name()));
        twin.set_block_signals(true);
        twin.set_visible(false);
        twin.set_as_top_level(true);
        twin.set_transform(character.get_global_transform());
        host.add_child_ex(&twin).internal(InternalMode::BACK).done();
        let bodies =
            left_out.iter().filter_map(|node| node.get()?.try_cast::<PhysicsBody2D>().ok());
        bodies.for_each(|body| twin.add_collision_exception_with(&body));
        twin.add_collision_exception_with(&character);
        let node = Watched::new(&twin);
        if mapped.character.has_own_moves {
            copy_scripts(mapped, character, twin);
        }
        let mut twin = node.get()?;
        let mut twin = twin.bind_mut();
        let gravity = mapped.frame.to_world(mapped.character.gravity);
        twin.become_twin(mapped.character.tuning, gravity);
        Some(Self {
            node,
            own_buttons: twin.own_buttons(),
            frame: mapped.frame,
            delta: mapped.character.delta,
            hazard: Mark::new(marks::HAZARD),
            deadline,
        })
    }

    /// A move's script may have freed it.
    fn with<T>(&self, action: impl FnOnce(&mut RustPlatformer, Body) -> T) -> Option<T> {
        let mut node = self.node.get()?;
        let body = node.clone().upcast();
        Some(action(&mut node.bind_mut(), body))
    }
}

impl Player for Twin {
    fn restore(&mut self, moment: &Snapshot) {
        let mut moment = moment.clone();
        let position = self.frame.to_world(moment.pose.global_position);
        moment.pose.global_position = Vec2::new(position.x, position.y);
        self.with(|twin, mut body| twin.restore_as_twin(&mut body, &moment));
    }

    fn tick(&mut self, keys: Keys, is_plain: bool, moment: &mut Snapshot) {
        self.with(|twin, mut body| {
            twin.hold(keys, &self.own_buttons);
            let clock = Clock::for_step(&body, self.delta);
            moment.last_move = twin.play_as_twin(&mut body, clock, is_plain);
            moment.state = *twin.state();
            moment.pose.global_position = self.frame.to_local(body.get_position());
        });
    }

    fn own_moves(&mut self) -> Vec<MoveRecord> {
        self.node
            .get()
            .map(|mut twin| twin.bind_mut().take_snapshot().own_moves)
            .unwrap_or_default()
    }

    fn surface(&mut self) -> Surface {
        self.with(|twin, _| twin.surface())
            .flatten()
            .unwrap_or(Surface { traction: 1.0, bounce: 0.0 })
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
        let Some(twin) = self.node.get().map(Gd::upcast::<Node>) else {
            return;
        };
        // Their `_ready()` never ran, so their `_exit_tree()` must not.
        for mut node in twin.get_children().iter_shared().chain([twin.clone()]) {
            Scripts::vouched_for().set(&mut node, "script", &Variant::nil());
        }
        twin.free();
    }
}

/// Scripts go on once the copies are in the tree, so that no `_ready()` looks for the sprites and
/// sounds that a copy lacks. What `_ready()` left in the variables is copied instead.
fn copy_scripts(
    mapped: &MappedCharacter,
    mut character: Gd<RustPlatformer>,
    mut twin: Gd<RustPlatformer>,
) {
    let scripts = Scripts::vouched_for();
    let moves: Vec<_> =
        character.bind_mut().own_moves().iter().filter_map(|own| own.get()).collect();
    let mut pairs: Vec<(Gd<Node>, Gd<Node>)> = vec![(character.upcast(), twin.clone().upcast())];
    for own in moves {
        let mut copy = Move::new_alloc();
        copy.set_name(&GString::from(&own.get_name()));
        copy.set_block_signals(true);
        twin.add_child(&copy);
        if mapped.moves.contains(&Watched::new(&own)) {
            pairs.push((own.upcast(), copy.upcast()));
        } else {
            // It keeps its button, so that the others' have the same bits as on the character.
            let mut copy = copy.bind_mut();
            (copy.enabled, copy.action) = (false, own.bind().action.clone());
        }
    }
    for (original, copy) in &pairs {
        if let Some(script) = runnable_script(original) {
            scripts.set(&mut copy.clone(), "script", &script.to_variant());
        }
    }
    for (index, (original, copy)) in pairs.iter().enumerate() {
        let mut usage = PropertyUsageFlags::SCRIPT_VARIABLE;
        if index > 0 {
            usage |= PropertyUsageFlags::STORAGE;
        }
        let names = properties(original, usage).into_iter().filter(|name| *name != "script");
        let mut values: Vec<_> =
            names.map(|name| (own_copy(scripts.get(original, &name), &pairs), name)).collect();
        // A setter of a number may use a node that another variable holds.
        values.sort_by_key(|(value, _)| value.get_type() != VariantType::OBJECT);
        for (value, name) in
            values.into_iter().filter(|(value, name)| scripts.get(copy, name) != *value)
        {
            scripts.set(&mut copy.clone(), &name, &value);
        }
    }
}

fn own_copy(value: Variant, pairs: &[(Gd<Node>, Gd<Node>)]) -> Variant {
    match value.get_type() {
        VariantType::ARRAY | VariantType::DICTIONARY => value.call("duplicate", vslice![true]),
        _ => (pairs.iter().find(|(original, _)| original.to_variant() == value))
            .map_or(value, |(_, copy)| copy.to_variant()),
    }
}
