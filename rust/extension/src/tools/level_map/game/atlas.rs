//! Follows the links from the first room, and makes one game of all the rooms that they lead to.

use godot::prelude::*;
use rust_platformer_core::Vec2;
use rust_platformer_level_map::game::{self, Exit, Game, Goal, Key, MOST_KEYS, Need};
use rust_platformer_level_map::{Aabb, Target, fingerprint};

use super::super::wording;
use super::rooms::{Reader, Room, RoomKey, Spot, load_scene};
use crate::world::gates::Names;
use crate::world::plain::level::PlainLevel;

/// A game may have this many rooms.
pub const MOST_ROOMS: usize = 256;

/// The game as the search has it, with the nodes that its numbers stand for.
#[derive(Default)]
pub struct Atlas {
    pub game: Game,
    pub rooms: Vec<Room>,
    pub keys: Vec<Spot>,
    pub bridges: Vec<(Spot, InstanceId)>,
    /// For each room.
    pub exits: Vec<Vec<Spot>>,
    pub entrances: Vec<Vec<String>>,
    /// For each of the game's moves, its name on the character.
    pub moves: Vec<String>,
    /// Each has its room and its place.
    pub mistakes: Vec<(usize, Vec2, String)>,
    /// It is past a limit, and the last mistake says which.
    pub is_refused: bool,
}

/// Where a game starts, and what it has to end at.
pub struct Ends {
    pub start: Vec2,
    /// From the body's origin to between its feet.
    pub feet: Vec2,
    /// The scene, if that is not the first room, and the path in it.
    pub goal: Option<(String, NodePath)>,
}

impl Atlas {
    /// `known_moves` are all that the character could have.
    pub fn gather(reader: &Reader, first: Room, ends: &Ends, known_moves: &[String]) -> Self {
        let mut atlas = Self::default();
        atlas.add_room(first);
        atlas.add_entrance(0, ends.start, "the start".into());
        let goal = ends
            .goal
            .as_ref()
            .map(|(scene, path)| (load_scene(scene).map(|it| it.get_path().to_string()), path));
        let mut room = 0;
        while room < atlas.rooms.len() && !atlas.is_refused {
            for doorway in 0..atlas.rooms[room].doorways.len() {
                let goal = goal.as_ref().and_then(|(scene, path)| Some((scene.as_deref()?, *path)));
                atlas.follow(reader, (room, doorway), ends.feet, goal);
            }
            room += 1;
        }
        (0..atlas.rooms.len()).for_each(|room| atlas.list_contents(room));
        atlas.look_for_goal(ends);
        atlas.find_moves(known_moves);
        atlas.list_keys();
        atlas.look_for_unknown_names();
        atlas
    }

    pub fn name_number(&self, name: &str) -> Option<usize> {
        self.game.names.iter().position(|known| *known == name.trim().to_lowercase())
    }

    pub fn numbered(&self, names: &Names) -> Vec<Need> {
        names.iter().filter_map(|(name, count)| Some((self.name_number(name)?, *count))).collect()
    }

    pub fn fingerprint(&self) -> u64 {
        let links = |room: &Room| fingerprint(&room.links);
        let rooms: Vec<_> = self
            .rooms
            .iter()
            .map(|room| {
                (&room.scene, PlainLevel::clone(&room.level).with_obstacles().hash(), links(room))
            })
            .collect();
        fingerprint(&(&self.game, rooms))
    }

    fn look_for_goal(&mut self, ends: &Ends) -> Option<()> {
        let (scene, path) =
            ends.goal.as_ref().filter(|_| self.game.goal.is_none() && !self.is_refused)?;
        let file = load_scene(scene).map(|it| it.get_path().to_string());
        let message = match file.map(|file| self.rooms.iter().any(|room| room.scene == file)) {
            None => format!(
                "The goal's room \"{scene}\" is no scene that can be loaded. Set Goal Scene again."
            ),
            Some(true) => format!(
                "The goal \"{path}\" is no Node2D of \"{scene}\". Set Goal to a path from that scene's root."
            ),
            Some(false) => format!(
                "The goal is in \"{scene}\", and no link leads to that scene. Join the rooms with links that are enabled."
            ),
        };
        self.mistakes.push((0, ends.start, message));
        Some(())
    }

    fn add_room(&mut self, room: Room) {
        let all = room.locks.iter().map(|it| &it.1).chain(room.keys.iter().map(|it| &it.grants));
        for (name, _) in all.flatten() {
            self.game.names.extend((!self.game.names.contains(name)).then(|| name.clone()));
        }
        self.rooms.push(room);
        self.game.rooms.push(game::Room::default());
        self.exits.push(Vec::new());
        self.entrances.push(Vec::new());
    }

    fn add_entrance(&mut self, room: usize, position: Vec2, name: String) -> usize {
        let entrances = &mut self.game.rooms[room].entrances;
        entrances.iter().position(|&known| known == position).unwrap_or_else(|| {
            entrances.push(position);
            self.entrances[room].push(name);
            entrances.len() - 1
        })
    }

    fn follow(
        &mut self,
        reader: &Reader,
        (from, index): (usize, usize),
        feet: Vec2,
        goal: Option<(&str, &NodePath)>,
    ) -> Option<()> {
        let doorway = &self.rooms[from].doorways[index];
        let (spot, needs, is_bidirectional) =
            (doorway.spot.clone(), self.numbered(&doorway.needs), doorway.is_bidirectional);
        let (end_scene, end_node) = (doorway.end_scene.clone(), doorway.end_node.clone());
        let mistake =
            |text: String| (from, spot.position, format!("The link \"{}\" {text}", spot.path));
        let scene = load_scene(&end_scene);
        let path = scene.as_ref().map(|scene| scene.get_path().to_string());
        let known = self.rooms.iter().position(|room| Some(&room.scene) == path.as_ref());
        let inner = path
            .as_ref()
            .and_then(|path| self.rooms[0].instances.get(path))
            .filter(|_| known.is_none());
        let end_path = match (inner, end_node.trim_start_matches("./")) {
            (Some(inner), name) if !name.starts_with('%') => format!("{inner}/{name}"),
            (_, name) => name.to_owned(),
        };
        let known = known.or(inner.map(|_| 0));
        if known.is_none() && self.rooms.len() == MOST_ROOMS {
            self.refuse(format!("The game has over {MOST_ROOMS} rooms. Check it in parts, each with a goal of its own."));
            return None;
        }
        let goal = goal.filter(|(scene, _)| Some(*scene) == path.as_deref()).map(|(_, path)| path);
        let Some(to) = known.or_else(|| {
            self.add_room(reader.read_scene(&scene?, goal)?);
            Some(self.rooms.len() - 1)
        }) else {
            self.mistakes.push(mistake(format!("leads to \"{end_scene}\", which is no scene that can be loaded. Set End Scene again.")));
            return None;
        };
        let Some(&position) = self.rooms[to].places.get(&end_path) else {
            self.mistakes.push(mistake(format!("comes out at \"{end_node}\", which is no Node2D of \"{end_scene}\". Set End Node to a path from that scene's root.")));
            return None;
        };
        let end = Spot { path: end_node, position };
        self.add_exit((from, &spot), (to, &end), (needs.clone(), feet));
        is_bidirectional.then(|| self.add_exit((to, &end), (from, &spot), (needs, feet)))
    }

    fn add_exit(
        &mut self,
        (from, start): (usize, &Spot),
        (to, end): (usize, &Spot),
        (needs, feet): (Vec<Need>, Vec2),
    ) {
        // A little above, so that a node on the ground's own line is not inside it.
        let entrance =
            self.add_entrance(to, end.position - feet + Vec2::Y, format!("\"{}\"", end.path));
        let target = Target::touching(Aabb::at(start.position).grown(2.0));
        self.game.rooms[from].exits.push(Exit { target, needs, to: (to, entrance) });
        self.exits[from].push(start.clone());
    }

    fn list_contents(&mut self, index: usize) {
        let room = &self.rooms[index];
        let mut conditions = Vec::new();
        let of_gates = room.level.gates().flat_map(|gate| [&gate.opens_with, &gate.appears_with]);
        for needs in
            of_gates.chain(room.links.iter().map(|it| &it.1)).map(|names| self.numbered(names))
        {
            conditions.extend((!needs.is_empty() && !conditions.contains(&needs)).then_some(needs));
        }
        let goal = room.goal.as_ref().map(|(_, target, needs)| Goal {
            room: index,
            target: *target,
            needs: self.numbered(needs),
        });
        self.game.goal = goal.or(self.game.goal.take());
        self.game.rooms[index].conditions = conditions;
        self.game.rooms[index].pickups = room.pickups.iter().map(|it| it.1).collect();
        for (spot, pieces, id) in &room.bridges {
            self.game.bridges.push((index, pieces.clone()));
            self.bridges.push((spot.clone(), *id));
        }
        let named = |(spot, text): &(Spot, String)| {
            (index, spot.position, format!("\"{}\" {text}", spot.path))
        };
        self.mistakes.extend(room.mistakes.iter().map(named));
    }

    fn is_granted(&self, name: &str) -> bool {
        self.rooms
            .iter()
            .flat_map(|room| &room.keys)
            .any(|key| key.grants.iter().any(|it| it.0 == name))
    }

    fn find_moves(&mut self, known_moves: &[String]) {
        for name in known_moves
            .iter()
            .filter(|name| self.is_granted(&name.to_lowercase()))
            .cloned()
            .collect::<Vec<_>>()
        {
            self.game.moves.extend(self.name_number(&name));
            self.moves.push(name);
        }
    }

    /// What nothing asks for, such as a coin, cannot change the game.
    fn list_keys(&mut self) {
        let of_keys =
            self.rooms.iter().flat_map(|room| &room.keys).flat_map(|key| self.numbered(&key.needs));
        let needed: Vec<_> = self.game.needs().chain(of_keys).map(|(name, _)| name).collect();
        for (room, contents) in self.rooms.iter().enumerate() {
            for &RoomKey { ref spot, target, ref grants, ref needs, comes_and_goes } in
                &contents.keys
            {
                let gives = self
                    .numbered(grants)
                    .into_iter()
                    .flat_map(|(name, count)| vec![name; count as usize]);
                let gives: Vec<_> = gives.filter(|name| needed.contains(name)).collect();
                if !gives.is_empty() {
                    let needs = self.numbered(needs);
                    self.game.keys.push(Key { room, target, gives, needs, comes_and_goes });
                    self.keys.push(spot.clone());
                }
            }
        }
        if self.keys.len().max(self.bridges.len()) > MOST_KEYS {
            self.refuse(format!("The game has over {MOST_KEYS} nodes that grant something needed, or as many of one use. Check it in parts, each with a goal of its own."));
        }
    }

    fn look_for_unknown_names(&mut self) {
        let granted: Vec<_> =
            self.game.names.iter().filter(|name| self.is_granted(name)).cloned().collect();
        let mut mistakes = Vec::new();
        for (index, room) in self.rooms.iter().enumerate().filter(|_| !self.is_refused) {
            for (spot, (name, count)) in
                room.locks.iter().flat_map(|(spot, names)| names.iter().map(move |it| (spot, it)))
            {
                let gifts = self.game.keys.iter().flat_map(|key| &key.gives);
                let given = gifts.filter(|&&it| Some(it) == self.name_number(name)).count() as u32;
                let nearest = wording::nearest_name(name, &granted);
                let fault = match nearest {
                    _ if !self.is_granted(name) && nearest.is_none() => format!(
                        "\"{name}\", and nothing grants anything. Give its key the mark grants."
                    ),
                    Some(nearest) if !self.is_granted(name) => format!(
                        "\"{name}\", which nothing grants. The nearest name is \"{nearest}\"."
                    ),
                    _ if (1..*count).contains(&given) => {
                        format!("{count} of \"{name}\", and the game has only {given}.")
                    }
                    _ => continue,
                };
                mistakes.push((
                    index,
                    spot.position,
                    format!("\"{}\" asks for {fault}", spot.path),
                ));
            }
        }
        self.mistakes.extend(mistakes);
    }

    pub fn refuse(&mut self, message: String) {
        if !std::mem::replace(&mut self.is_refused, true) {
            self.mistakes.push((0, self.game.rooms[0].entrances[0], message));
        }
    }
}
