//! The map's node as the check of a whole game, with keys, doors, abilities and rooms.

mod atlas;
mod bakery;
mod outcome;
mod report;
mod rooms;
mod telling;

use std::rc::Rc;

use godot::prelude::*;
use rust_platformer_level_map::fingerprint;

use super::bake::Order;
use super::link::RustPlatformerLink;
use super::mapped_character::MappedCharacter;
use super::task::{Deadline, Task};
use crate::support::scripts::Scripts;
use crate::world::gates;
use crate::world::plain::level::Scope;
use crate::world::plain::values::Digest;
use atlas::{Atlas, Ends};
use bakery::Shelf;
pub use outcome::Outcome;
use rooms::Reader;
pub use telling::Told;

/// What the map's node keeps of its checks.
#[derive(Default)]
pub struct Checks {
    /// Each comes with the fingerprint of all that it is of.
    pub done: Option<(u64, Rc<Outcome>)>,
    pub running: Option<(u64, Task<Option<Outcome>>)>,
    shelf: Shelf,
}

/// The settings of the map's node that say what is checked.
pub struct Brief {
    pub order: Order,
    pub goal: NodePath,
    pub goal_scene: GString,
    pub goal_needs: Vec<String>,
    pub pickup_group: StringName,
}

/// The fingerprint of the marks and the links that make a level a part of a larger game. None if it
/// has none.
pub fn marks_round(host: &Node2D) -> Option<u64> {
    let (mut digest, mut has_any) = (Digest::default(), false);
    let marks = gates::ALL.map(StringName::from);
    for node in Scope::round(host).all::<Node2D>() {
        let mut values: VarArray = marks
            .iter()
            .filter(|&mark| node.has_meta(mark))
            .map(|mark| node.get_meta(mark))
            .collect();
        if let Some(link) = node
            .clone()
            .try_cast::<RustPlatformerLink>()
            .ok()
            .filter(|it| !it.bind().end_scene.is_empty())
        {
            let link = link.bind();
            values.push(
                &varray![&link.end_scene, &link.end_node, link.enabled, link.bidirectional]
                    .to_variant(),
            );
        }
        if !values.is_empty() {
            has_any = true;
            digest.add(values.to_variant().stringify());
            digest.add_place(node.get_global_transform());
        }
    }
    has_any.then(|| digest.finish())
}

impl Checks {
    /// Reads the game, and starts to check it unless that has been done. None if the character has gone.
    pub fn start(&mut self, scripts: Scripts, brief: Brief) -> Option<()> {
        let Brief { order, goal, goal_scene, mut goal_needs, pickup_group } = brief;
        let (host, mut character) = (order.settings.host.get()?, order.settings.character.get()?);
        let mapped = MappedCharacter::of(&mut character, &[]);
        let (known_moves, has_own_moves) = mapped.every_move_name();
        let root = std::iter::successors(host.get_owner(), |node| node.get_owner())
            .find(|it| it.is_ancestor_of(&character));
        let root = root.or_else(|| host.get_parent())?;
        let scene = root.get_scene_file_path().to_string();
        let base = match goal_scene.is_empty() {
            true => Some(host.clone().upcast()),
            false => rooms::instance_of(&goal_scene.to_string(), &root),
        };
        let is_elsewhere = base.is_none();
        let own_goal = base.and_then(|base| base.try_get_node_as(&goal));
        let scope = Scope { reads_gates: true, ..Scope::round(&host) };
        let reader =
            Reader { scripts, host, body: character.upcast(), has_own_moves, pickup_group };
        let ends = Ends {
            start: *order.origins.first()?,
            feet: mapped.feet(),
            goal: is_elsewhere.then(|| (goal_scene.to_string(), goal)),
        };
        let mut atlas = Atlas::gather(
            &reader,
            reader.read(scene, (&root, scope), own_goal),
            &ends,
            &known_moves,
        );
        atlas.game.min_slack = order.settings.min_slack();
        // A name that is neither granted nor a move is told as a mistake.
        goal_needs.retain(|name| atlas.name_number(name).is_some() || mapped.is_move_name(name));
        let texts: Vec<_> = atlas
            .mistakes
            .iter()
            .map(|it| &it.2)
            .chain(atlas.rooms.iter().flat_map(|it| it.places.keys()))
            .collect();
        let print = fingerprint(&(
            atlas.fingerprint(),
            mapped.hash(scripts),
            &goal_needs,
            texts,
            order.settings.cell_size,
        ));
        if self.done.as_ref().is_some_and(|done| done.0 == print) {
            self.running = None;
        } else if self.running.as_ref().is_none_or(|running| running.0 != print) {
            let (deadline, shelf) = (Deadline::default(), self.shelf.clone());
            let check =
                outcome::check(atlas, (order, shelf), (goal_needs, mapped.frame), deadline.clone());
            self.running = Some((print, Task::with(deadline, check)));
        }
        Some(())
    }

    pub fn bakes(&self) -> usize {
        self.shelf.borrow().len()
    }

    /// With no `end`, it runs to its own.
    pub fn run(&mut self, scripts: Scripts, end: Option<u64>) {
        if let Some((print, mut task)) = self.running.take() {
            match task.run_until(scripts, end) {
                Some(outcome) => self.done = outcome.map(|outcome| (print, Rc::new(outcome))),
                None => self.running = Some((print, task)),
            }
        }
    }
}
