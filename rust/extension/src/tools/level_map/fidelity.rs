//! Watches the game's own moves as the twin plays them. It puts back what they change in the game,
//! and finds each move that the twin does not play as the real character would.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};

use godot::prelude::*;

use super::mapped_character::MappedCharacter;
use super::script_copies::hash_of_feelers;
use super::variables::{self, Holder, Memory};
use crate::character::node::RustPlatformer;
use crate::character::node::RustPlatformerMove as Move;
use crate::support::scripts::Scripts;
use crate::support::watched::Watched;

/// A move is looked at closely for this many of its first plays.
const PLAYS_WATCHED: u32 = 12;
/// A move whose code has one of these words, and that never ends by itself, ends by the game's clock.
const TIMERS: [&str; 6] =
    ["await", "create_timer", "create_tween", "Timer", "_process", "_physics_process"];
/// A move whose code has one of these reads what the engine works out only once in a frame.
const OVERLAPS: [&str; 6] = [
    "get_overlapping_areas",
    "get_overlapping_bodies",
    "has_overlapping_areas",
    "has_overlapping_bodies",
    "overlaps_area",
    "overlaps_body",
];

/// A move whose code has one of these depends on the character's rays and shape casts.
const FEELING: [&str; 4] =
    ["is_colliding", "get_collider", "get_collision_point", "get_collision_count"];

const HAS_FAILED: &str = "its script failed on the map's copy of the character, which has no children but moves, rays and shape casts, in a copy of the level that has shapes and metadata alone. Use other nodes only while character.resimulating is false.";
const WAITS: &str = "it waits for a timer, a tween or a signal, and the map plays thousands of ticks in a frame. Count the time in _tick(delta) instead.";
const READS_OVERLAPS: &str = "it asks an Area2D what that overlaps, which the engine works out only once in a frame. Use get_zone_at() or a ShapeCast2D instead.";

/// The name of a move, and why it cannot be played.
pub type Unplayable = (String, String);

/// The variables of the real game that the twin's scripts can get at.
pub struct GameMemory(Vec<Holder>);

pub struct Fidelity {
    moves: Vec<Watch>,
    /// The variables of the twin and of the objects that were copied for it, as they were at first.
    copied: Memory,
    /// The keys of the moves' own variables that change in play.
    changing: RefCell<BTreeSet<String>>,
    last_started: RefCell<Option<String>>,
    pub fault: RefCell<Option<Unplayable>>,
}

struct Watch {
    node: Watched<Move>,
    name: String,
    words: BTreeSet<String>,
    at_first: Memory,
    connections: usize,
    starts: Cell<u32>,
    ends: Cell<u32>,
}

impl GameMemory {
    pub fn round(scripts: Scripts, mapped: &MappedCharacter) -> Self {
        let all = mapped.node.get().filter(|_| mapped.character.has_own_moves).map(|node| {
            let mut roots = variables::roots(node.clone().upcast(), &mapped.moves);
            roots.extend(variables::globals(&node, |_| true));
            variables::holders(scripts, roots)
        });
        Self(all.unwrap_or_default())
    }

    /// Runs `action` with these objects' signals held back, and puts back what it has changed. Also returns the key of the first such variable.
    pub fn guard<T>(&self, scripts: Scripts, action: impl FnOnce() -> T) -> (T, Option<String>) {
        let before = Memory::of(scripts, &self.0);
        let objects = || self.0.iter().filter_map(|holder| holder.object.get());
        let muted: Vec<_> =
            objects().filter(|it| !it.is_blocking_signals()).map(|it| Watched::new(&it)).collect();
        let mute = |is_muted| {
            muted.iter().filter_map(|it| it.get()).for_each(|mut it| it.set_block_signals(is_muted))
        };
        mute(true);
        let result = action();
        let changed: Vec<_> = before.changed(scripts).collect();
        changed.iter().for_each(|kept| kept.put_back(scripts));
        mute(false);
        (result, changed.first().map(|kept| kept.key.clone()))
    }
}

impl Fidelity {
    pub fn new(
        scripts: Scripts,
        twin: Gd<RustPlatformer>,
        moves: &[Watched<Move>],
        game: &GameMemory,
    ) -> Self {
        let holders = variables::holders(scripts, variables::roots(twin.upcast(), moves));
        let is_move = |holder: &Holder| {
            moves.iter().any(|own| own.get().map(Gd::upcast) == holder.object.get())
        };
        let is_copy = |holder: &&Holder| {
            !is_move(holder) && game.0.iter().all(|it| it.object != holder.object)
        };
        let watch = |node: Gd<Move>| {
            let name = Move::key(&node);
            Watch {
                node: Watched::new(&node),
                words: variables::words_used(&[node.clone().upcast()], &holders)
                    .unwrap_or_default(),
                at_first: Memory::of(scripts, holders.iter().filter(|holder| holder.key == name)),
                connections: node.get_incoming_connections().len(),
                starts: 0.into(),
                ends: 0.into(),
                name,
            }
        };
        let moves: Vec<_> = moves.iter().filter_map(|own| own.get()).map(watch).collect();
        let fault = moves
            .iter()
            .find_map(|watch| Some((watch.name.clone(), watch.fault_in_code()?.into())))
            .into();
        let copied = Memory::of(scripts, holders.iter().filter(is_copy));
        Self { moves, copied, changing: Default::default(), last_started: None.into(), fault }
    }

    pub fn look_at_start(&self, scripts: Scripts, node: Watched<Move>) {
        let Some(watch) = self.watch_of(node, |watch| &watch.starts) else {
            return;
        };
        self.last_started.replace(Some(watch.name.clone()));
        self.changing.borrow_mut().extend(watch.at_first.changed(scripts).map(|it| it.key.clone()));
        if node.get().is_some_and(|node| node.get_incoming_connections().len() > watch.connections)
        {
            self.report(&watch.name, WAITS.into());
        }
        self.look_for_failures();
    }

    /// Call when a move has been played from its start to its end.
    pub fn look_at_end(&self, scripts: Scripts, node: Watched<Move>) {
        let Some(watch) = self.watch_of(node, |watch| &watch.ends) else {
            return;
        };
        self.changing.borrow_mut().extend(watch.at_first.changed(scripts).map(|it| it.key.clone()));
        if let Some(spent) = self.copied.changed(scripts).next() {
            let reason = format!(
                "it leaves {} changed, so what it can do turns on what was done before. Keep that in a variable of the move which the floor refills, or change it only while character.resimulating is false.",
                spent.key
            );
            self.report(&watch.name, reason);
        }
        self.look_for_failures();
    }

    /// For a move that has started and ended within a tick, which leaves no sign of which it was.
    pub fn look_at_all(&self, scripts: Scripts) {
        let has_started =
            |watch: &&Watch| watch.node.get().is_some_and(|it| it.bind().history.starts > 0);
        for watch in self.moves.iter().filter(has_started) {
            self.look_at_start(scripts, watch.node);
            self.look_at_end(scripts, watch.node);
        }
    }

    /// Call when the search goes back in time. A move that it leaves half done runs no `_end()`.
    pub fn undo_plays(&self, scripts: Scripts) {
        self.copied.changed(scripts).for_each(|kept| kept.put_back(scripts));
    }

    /// Counts one more look at a move. None once it has had enough.
    fn watch_of(&self, node: Watched<Move>, count: fn(&Watch) -> &Cell<u32>) -> Option<&Watch> {
        let watch = self.moves.iter().find(|watch| watch.node == node)?;
        (count(watch).replace(count(watch).get().saturating_add(1)) < PLAYS_WATCHED)
            .then_some(watch)
    }

    pub fn look_for_failures(&self) {
        for (watch, node) in self.moves.iter().filter_map(|watch| Some((watch, watch.node.get()?)))
        {
            let node = node.bind();
            if node.has_failed || node.history.has_awaited {
                self.report(&watch.name, if node.has_failed { HAS_FAILED } else { WAITS }.into());
            }
        }
    }

    /// Call when all has been played.
    pub fn look_for_endless_moves(&self, scripts: Scripts) {
        self.look_for_failures();
        for (watch, node) in self.moves.iter().filter_map(|watch| Some((watch, watch.node.get()?)))
        {
            self.changing
                .borrow_mut()
                .extend(watch.at_first.changed(scripts).map(|it| it.key.clone()));
            let history = node.bind().history;
            let has_timer = TIMERS.iter().any(|&word| watch.words.contains(word));
            if history.starts > 0 && !history.has_finished && has_timer {
                self.report(&watch.name, WAITS.into());
            }
        }
    }

    /// Call when the variable `key` of the real game has been changed, and put back.
    pub fn blame_for(&self, key: &str) {
        let word = key.rsplit('.').next().unwrap_or(key);
        let by_word = self.moves.iter().find(|watch| watch.words.contains(word));
        let last = self.last_started.borrow().clone();
        let name = by_word
            .map(|it| it.name.clone())
            .or(last)
            .or(self.moves.first().map(|it| it.name.clone()));
        let reason = format!(
            "it changes {key} in the real game. Do that only while character.resimulating is false."
        );
        name.into_iter().for_each(|name| self.report(&name, reason.clone()));
    }

    /// Of `all` the variables round the real character, those that decide what its moves can do.
    pub fn depended_on(&self, all: Vec<(String, u64)>) -> Vec<(String, u64)> {
        all.into_iter().filter(|(key, _)| !self.changing.borrow().contains(key)).collect()
    }

    fn report(&self, name: &str, reason: String) {
        self.fault.borrow_mut().get_or_insert((name.into(), reason));
    }
}

impl Watch {
    /// What can be told without running it. The engine leaks what a freed script was waiting for.
    fn fault_in_code(&self) -> Option<&'static str> {
        let own = variables::words_used(&[self.node.get()?.upcast()], &[])?;
        let waits = own.contains("await") && !own.contains("resimulating");
        let reads_overlaps = OVERLAPS.iter().any(|&word| self.words.contains(word));
        waits.then_some(WAITS).or(reads_overlaps.then_some(READS_OVERLAPS))
    }
}

/// The hash of each variable round the character, by its key. With `only_read`, it leaves out those
/// that the moves' code does not name, and what they are known to count with.
pub fn variables_of(
    scripts: Scripts,
    mapped: &MappedCharacter,
    only_read: bool,
) -> BTreeMap<String, u64> {
    let Some(node) = mapped.node.get().filter(|_| mapped.character.has_own_moves) else {
        return BTreeMap::new();
    };
    let moves: Vec<Gd<Object>> =
        mapped.moves.iter().filter_map(|own| Some(own.get()?.upcast())).collect();
    let mut roots = variables::roots(node.clone().upcast(), &mapped.moves);
    let named = variables::words_used(&moves, &variables::holders(scripts, roots.clone()));
    roots.extend(variables::globals(&node, |class| {
        named.as_ref().is_none_or(|it| it.contains(class))
    }));
    let holders = variables::holders(scripts, roots);
    let memory = Memory::of(scripts, &holders);
    let mut all = variables::hashes(&memory);
    let words = only_read.then(|| variables::words_used(&moves, &holders));
    for kept in memory.all().iter().filter(|_| only_read) {
        let is_switch =
            matches!(kept.kind(), VariantType::BOOL | VariantType::INT | VariantType::STRING);
        let own = kept.holder.get().and_then(|it| it.try_cast::<Move>().ok());
        let is_read = match (own, words.as_ref().and_then(Option::as_ref)) {
            (Some(own), _) => {
                is_switch || !own.bind().remembered.contains(&GString::from(&kept.name))
            }
            (None, Some(words)) if words.contains(&kept.name.to_string()) => true,
            // With no code to read, a switch on the character is all that can be guessed at.
            (None, _) => {
                let is_unread = node.get_script().is_some_and(|script| !script.has_source_code());
                is_unread && kept.kind() == VariantType::BOOL && kept.key.starts_with("character.")
            }
        };
        if !is_read {
            all.remove(&kept.key);
        }
    }
    let feels = |words: &BTreeSet<String>| FEELING.iter().any(|&word| words.contains(word));
    if named.as_ref().is_none_or(feels) {
        all.insert("feelers".into(), hash_of_feelers(&node));
    }
    all
}
