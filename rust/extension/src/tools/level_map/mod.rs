//! The `RustPlatformerLevelMap` node. Its comments are the editor's help.

use godot::classes::ResourceSaver;
use godot::classes::notify::CanvasItemNotification as Notification;
use godot::init::{is_editor_hint, is_main_thread};
use godot::prelude::*;
use rust_platformer_level_map::{Limit, Map};

use crate::character::node::RustPlatformer;
use crate::character::node::lifecycle::character_for;
use crate::support::complaints::{Complaints, ShownWarning};
use crate::support::threads::physics_is_threaded;
use data::RustPlatformerLevelMapData;
use findings::FromStart;
use mapped_character::MappedCharacter;
use work::{Request, Work};

/// Over the level's own art.
const OVERLAY_Z_INDEX: i32 = 100;

/// A map of where a character can get to, made by playing it against the level's real collisions.
///
/// In the editor it draws reachable ground, soft locks and the route to the goal, and follows your
/// edits while it is visible. In a game it answers `can_reach()` and guides any number of
/// RustPlatformerNavigator nodes. It avoids areas and tiles that are marked `hazard`.
#[derive(GodotClass)]
#[class(init, tool, base = Node2D)]
pub struct RustPlatformerLevelMap {
    /// The character whose shape, settings and moves are used. The map starts where it stands.
    #[export(node_path = ("RustPlatformer"))]
    character: NodePath,
    /// The node that ends the level. The character must touch its collision shapes, or its position
    /// if it has none. A place from which the player can no longer reach it is reported as a soft
    /// lock.
    #[export_group(name = "Checks")]
    #[export(node_path = ("Node2D"))]
    goal: NodePath,
    /// The scene that the goal is in, if that is another room. `goal` is then a path from its root.
    #[export(file = "*.tscn,*.scn")]
    goal_scene: GString,
    /// Moves without which the goal should be out of reach: `air_jump`, `wall_jump`, `dash`,
    /// `climb`, `ledge_grab`, `crouch`, `run`, or the name of a RustPlatformerMove node. It can
    /// also list names that something `grants`.
    #[export]
    goal_needs: PackedStringArray,
    /// The character should be able to touch each Node2D in this group. Leave it empty on an
    /// enemy's map.
    #[export]
    #[init(val = "pickups".into())]
    pickup_group: StringName,
    /// The least time that a player should have for a press. The goal or a pickup is a problem if
    /// every way to it leaves less. The bake then also looks harder for easy ways. 0 allows any.
    #[export(range = (0.0, 200.0, 1.0, suffix = "ms"))]
    min_slack_ms: i32,
    /// The node, such as a Marker2D, that the drawn route leads to. Empty means the goal.
    #[export(node_path = ("Node2D"))]
    route_to: NodePath,
    /// For a game with keys, the editor draws the level as it is after the player has taken this
    /// many. The ground that the last one has opened is blue.
    #[export(range = (0.0, 16.0, 1.0, or_greater))]
    #[var(set)]
    stage: i32,
    /// Draws the map in the running game too, without the legend.
    #[export]
    #[var(set)]
    show_in_game: bool,
    /// Keeps the map, so that a game can start with it. A bake in a game leaves saved data as it is,
    /// and puts a new resource here.
    #[export_group(name = "Baking")]
    #[export]
    #[var(set)]
    data: Option<Gd<RustPlatformerLevelMapData>>,
    /// The part of the level to map, from this node. With no area, it is the whole level.
    #[export]
    bounds: Rect2,
    /// The distance between the places from which the map tries moves. Halving it finds more ways,
    /// and takes about five times as long. 0 chooses it from the body and the jump.
    #[export(range = (0.0, 96.0, 1.0, or_greater, suffix = "px"))]
    cell_size: f32,
    /// The milliseconds of each frame that a bake over frames takes, from 1 to 1000. Raise it while
    /// the player waits, as on a loading screen.
    #[var]
    #[init(val = 5)]
    frame_budget_ms: i32,
    /// It goes from 0 to 1 during a bake. At other times it is 1 if there is a map, and 0 if there
    /// is none. Read-only.
    #[var(get, no_set)]
    bake_progress: PhantomVar<f32>,

    #[init(val = { base.to_init_gd().set_z_index(OVERLAY_Z_INDEX); Work::default() })]
    work: Work,
    /// The fingerprint of the level and the questions, when the editor last looked.
    last_seen: Option<u64>,
    drawn_through: Transform2D,
    warning: ShownWarning,
    complaints: Complaints,
    base: Base<Node2D>,
}

// After the struct, since gdext defines a macro there that they use.
mod bake;
mod clocks;
mod data;
mod fidelity;
mod findings;
mod first_format;
mod freshness;
mod game;
pub mod link;
pub mod mapped_character;
mod misuse;
mod overlay;
mod problems;
mod queries;
mod schedule;
mod script_copies;
mod showing;
mod source;
mod stage;
mod survey;
pub mod targets;
mod task;
mod twin;
mod variables;
mod whole_game;
mod wording;
mod work;

#[godot_api]
impl INode2D for RustPlatformerLevelMap {
    fn on_notification(&mut self, what: Notification) {
        match what {
            Notification::ENTER_TREE => {
                if self.work.has_unread_data {
                    self.take_up_data();
                }
                self.follow_frames(true)
            }
            Notification::EXIT_TREE => {
                self.follow_frames(false);
                self.drop_tasks();
                self.last_seen = None;
            }
            Notification::EDITOR_POST_SAVE => self.save_data(),
            Notification::DRAW if self.is_shown() => self.draw_overlay(),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.set_up_problem().into_iter().map(GString::from).collect()
    }
}

#[godot_api]
impl RustPlatformerLevelMap {
    /// A bake has finished.
    #[signal]
    fn baked();

    /// The check of a whole game has baked a room, for one more stage of it.
    #[signal]
    fn room_baked(scene: GString);

    /// Maps the level from where the character stands, and returns when done. It searches again
    /// only where the level has changed. Before the game's first frame no body can move, so a call
    /// in `_ready()` of the first scene goes on as `bake_over_frames()`.
    #[func]
    fn bake(&mut self) {
        self.start_bake(Request::ByGame);
        self.run_bake(None);
    }

    /// Bakes in the background, for `frame_budget_ms` in each frame, and then emits `baked`. The
    /// old map answers questions meanwhile.
    #[func]
    fn bake_over_frames(&mut self) {
        self.start_bake(Request::ByGame);
    }

    /// Stops a bake, and keeps the old map.
    #[func]
    fn cancel_bake(&mut self) {
        self.drop_tasks();
    }

    /// Whether there is no map, or the level, its links or the character's shape, tuning or moves
    /// have changed since it was baked. A question to a stale map has it baked again first.
    #[func]
    fn is_stale(&mut self) -> bool {
        self.look().is_none_or(|(is_fresh, _)| !is_fresh)
    }

    /// Whether the goal can be reached from where the character is. It needs no bake, makes no map,
    /// and stops at the first proof, so a level generator can try many rooms. It takes no account of
    /// `min_slack_ms`. A game with keys or rooms is checked whole.
    #[func]
    fn can_reach_goal(&mut self) -> bool {
        self.search_for_goal() == Some(true)
    }

    /// Whether a way was found between two global positions of the body. `from` is where it stands
    /// or starts to fall. `to` is where it would stand, or else any point that it is to touch.
    /// Ground that the map does not have yet is baked from `from` first.
    #[func]
    fn can_reach(&mut self, from: Vector2, to: Vector2) -> bool {
        self.find_route(from, to).is_some()
    }

    /// The jumps, falls and links of the best route, which prefers easy jumps to quick ones. Each
    /// has `points`, the global positions of the body. A link also has `link`, and any other has
    /// `slack_ms`, the time that the player has for its hardest press, up to 200. A last leap to
    /// a point in the air is not listed. So the result is empty if there is no way, or if the way is
    /// only a walk and such a leap.
    #[func]
    fn get_route(&mut self, from: Vector2, to: Vector2) -> Array<VarDictionary> {
        let found = self.find_route(from, to);
        found.map(|(map, route, _)| self.describe_route(&map, &route)).unwrap_or_default()
    }

    /// The manual input for each tick of the route, up to its first link or its first wait for a
    /// lift or a moving hazard. Each entry has `input_move`, `input_jump`, `input_dash`, `input_run`
    /// and `held_moves`, the names of the moves whose button is held. If the character is at `from`,
    /// the inputs start from its present motion. Otherwise they start from rest.
    #[func]
    fn get_route_inputs(&mut self, from: Vector2, to: Vector2) -> Array<VarDictionary> {
        self.play_route(from, to).unwrap_or_default()
    }

    /// The moves that the player must have to get from the start to `to`, named as in `goal_needs`.
    /// The first call bakes once for each move that is on.
    #[func]
    fn get_needed_moves(&mut self, to: Vector2) -> PackedStringArray {
        let Some((map, body)) = self.baked_map(false).filter(|_| to.is_finite()) else {
            return PackedStringArray::new();
        };
        let target = targets::of_point(&body, to);
        let reaches = |map: &Map| FromStart::new(map).reaches(target);
        let character = self.find_character().filter(|_| reaches(&map));
        let names = character.map(|mut node| MappedCharacter::of(&mut node, &[]).move_names());
        let is_needed =
            |name: &String| self.bake_without(name, None).is_some_and(|map| !reaches(&map));
        names.into_iter().flatten().filter(is_needed).map(|name| GString::from(&name)).collect()
    }

    /// The nodes that the map cannot play: ground and hazards whose motion it cannot foresee, and
    /// areas that change gravity. Add a RustPlatformerLink for a way that needs one.
    #[func]
    fn get_left_out(&mut self) -> Array<Gd<Node>> {
        self.look();
        self.work.left_out.iter().filter_map(|node| node.get()).collect()
    }

    /// Everything that is wrong with the level, such as a goal that is out of reach or a soft lock.
    /// Each problem has a `message` and a global `position`. For something out of reach, it also
    /// has the nearest miss: a jump from `miss_from` would work if the thing at `miss_position`
    /// were moved by `miss_offset`. That offset is zero if a wall or a hazard is in the way. In a game
    /// with keys or rooms, each problem also has its `scene`, what the player `holds`, and the
    /// `steps` that lead there.
    #[func]
    fn find_problems(&mut self) -> Array<VarDictionary> {
        self.list_problems().unwrap_or_default()
    }

    /// Things that are worth knowing and may be intended, each with a `message` and a global
    /// `position`. These are places where the player can fall out of the level. In a level with no
    /// goal, they are also places with no way back.
    #[func]
    fn find_notes(&mut self) -> Array<VarDictionary> {
        self.list_notes().unwrap_or_default()
    }

    /// An order in which the game can be finished, from where the character stands. Each step is a key
    /// to take, a body of one use to cross, a link to another room, or the goal. It has a `message`,
    /// the `scene`, the path of the `node` from that scene's root, the global `position` of the body
    /// there, and what the player then `holds`. Empty when there is none.
    #[func]
    fn find_order(&mut self) -> Array<VarDictionary> {
        self.list_order().unwrap_or_default()
    }

    /// The problems, the order and a picture of each room, as HTML for the body of a page.
    #[func]
    fn get_report(&mut self) -> GString {
        self.check_game().map(|outcome| (&outcome.report(self.frame())).into()).unwrap_or_default()
    }

    // On the tree's signal and not in a process function, so that a bake goes on during a pause.
    #[func(rename = _on_frame)]
    fn on_frame(&mut self) {
        if physics_is_threaded() {
            self.work.spares.refill();
        }
        if is_editor_hint() {
            let (problem, node) = (self.set_up_problem(), self.base().clone());
            self.warning.refresh(problem, node.upcast());
        }
        if self.is_shown() {
            let view = self.base().get_viewport_transform() * self.base().get_global_transform();
            if std::mem::replace(&mut self.drawn_through, view) != view {
                self.base_mut().queue_redraw();
            }
        }
        self.spend_frame();
    }

    #[func]
    fn get_bake_progress(&self) -> f32 {
        if self.is_baking() {
            self.work.progress.share.get()
        } else {
            f32::from(self.work.map.is_some())
        }
    }

    #[func]
    fn set_stage(&mut self, stage: i32) {
        self.stage = stage;
        self.show_stage();
    }

    #[func]
    fn set_show_in_game(&mut self, show_in_game: bool) {
        self.show_in_game = show_in_game;
        self.base_mut().queue_redraw();
    }

    #[func]
    fn set_data(&mut self, data: Option<Gd<RustPlatformerLevelMapData>>) {
        self.data = data;
        // The resource may be shared with a scene that the main thread is playing.
        if is_main_thread() {
            self.take_up_data();
        } else {
            self.work.has_unread_data = true;
        }
    }
}

impl RustPlatformerLevelMap {
    pub fn find_character(&self) -> Option<Gd<RustPlatformer>> {
        character_for(&self.base(), &self.character)
    }

    fn take_up_data(&mut self) {
        self.work.has_unread_data = false;
        let Some(mut data) = self.data.clone() else {
            return;
        };
        let saved = data.bind().map.clone();
        match saved {
            Some(map) => self.work.adopt(map),
            None => self.work.map.clone().into_iter().for_each(|map| data.bind_mut().fill(map)),
        }
    }

    /// The editor writes a resource in a file of its own only when the Inspector has changed it.
    fn save_data(&mut self) {
        let is_due = |data: &Gd<RustPlatformerLevelMapData>| {
            !data.get_path().is_empty() && !data.get_path().contains("::") && data.bind().is_unsaved
        };
        if let Some(mut data) = self.data.clone().filter(is_due) {
            let has_failed = ResourceSaver::singleton().save(&data) != godot::global::Error::OK;
            data.bind_mut().is_unsaved = has_failed;
        }
    }

    /// A threaded server can be asked only in the physics frame.
    fn follow_frames(&mut self, follows: bool) {
        let signal = if physics_is_threaded() { "physics_frame" } else { "process_frame" };
        let (mut tree, on_frame) = (self.base().get_tree(), self.base().callable("_on_frame"));
        match (follows, tree.is_connected(signal, &on_frame)) {
            (true, false) => _ = tree.connect(signal, &on_frame),
            (false, true) => tree.disconnect(signal, &on_frame),
            _ => {}
        }
    }

    /// To end at bounds that were set is what was asked for.
    fn limit_to_tell(&self, map: &Map) -> Option<String> {
        let limit = map.limit.filter(|&limit| limit != Limit::Extent || !self.bounds.has_area());
        limit.map(|limit| wording::of_limit(limit, map.cell))
    }

    fn complain(&mut self, topic: &'static str, message: String) {
        let node = self.base().clone();
        self.complaints.error(&node, topic, message);
    }
}
