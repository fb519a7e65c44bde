//! The `RustPlatformerPreview` node.

pub mod drawing;
mod plays;
mod stand_in;

use godot::classes::TileMapLayer;
use godot::classes::notify::CanvasItemNotification as Notification;
use godot::init::is_editor_hint;
use godot::prelude::*;
use rust_platformer_core::{Side, Tuning};

use crate::character::node::RustPlatformer;
use crate::character::node::lifecycle::{NO_CHARACTER, character_for};
use crate::physics::body::{is_top_down, standing_height};
use crate::support::complaints::ShownWarning;
use plays::{Path, Play};
use stand_in::StandIn;

/// Edits to the level send no notification, so it is traced again after this many seconds.
const LEVEL_CHECK: f64 = 0.4;

/// Draws a character's real jumps in the editor, against the scene's real collisions.
///
/// Add it as a child of a RustPlatformer, or anywhere in a level with `character` set, and drag it
/// to any ledge. The paths start from the floor under it. It changes nothing in the scene, and
/// does nothing in a running game.
#[derive(GodotClass)]
#[class(init, tool, base = Node2D)]
pub struct RustPlatformerPreview {
    /// The character whose tuning and shape are used. Empty means the nearest one above this node.
    #[export(node_path = ("RustPlatformer"))]
    character: NodePath,
    /// Runs to the left instead of the right.
    #[export]
    facing_left: bool,
    /// The size of a tile in the labels. 0 takes it from the scene's first TileMapLayer.
    #[export(range = (0.0, 128.0, 1.0, or_greater, suffix = "px"))]
    tile_size: f32,

    paths: Vec<Path>,
    /// What `paths` were traced from.
    traced_from: Option<(Tuning, Transform2D, bool, f32)>,
    age: f64,
    zoom: f32,
    warning: ShownWarning,
    base: Base<Node2D>,
}

#[godot_api]
impl INode2D for RustPlatformerPreview {
    fn on_notification(&mut self, what: Notification) {
        match what {
            Notification::READY if is_editor_hint() => self.base_mut().set_process(true),
            Notification::PROCESS if is_editor_hint() => self.follow_edits(),
            Notification::DRAW if !self.paths.is_empty() => {
                drawing::draw(&mut self.base().clone(), &self.paths, self.tile_size_in_use());
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.problem().into_iter().map(GString::from).collect()
    }
}

#[godot_api]
impl RustPlatformerPreview {
    /// The paths as the editor draws them: for each of `tap`, `full`, `running`, `coyote`,
    /// `air_jump` and `dash` that applies, the body's global position on every tick, as a
    /// PackedVector2Array. It works in a game too, for tests that a gap can be crossed.
    #[func]
    fn trace_paths(&mut self) -> VarDictionary {
        let mut traced = VarDictionary::new();
        for path in self.trace() {
            traced.set(path.play.key(), &PackedVector2Array::from(path.points));
        }
        traced
    }

    /// The widest gap, in pixels, that each of `running`, `coyote`, `air_jump` and `dash` clears
    /// between two floors of one height, with the body's width counted.
    #[func]
    fn measure_gaps(&mut self) -> VarDictionary {
        let mut gaps = VarDictionary::new();
        for path in self.trace().iter().filter(|path| !matches!(path.play, Play::Tap | Play::Full))
        {
            gaps.set(path.play.key(), path.widest_gap());
        }
        gaps
    }
}

impl RustPlatformerPreview {
    fn follow_edits(&mut self) {
        let (problem, node) = (self.problem(), self.base().clone());
        self.warning.refresh(problem, node.upcast());
        if !self.base().is_visible_in_tree() {
            return;
        }
        self.age += self.base().get_process_delta_time();
        let source = self.find_character().map(|character| {
            (
                character.bind().tuning(),
                self.base().get_global_transform(),
                self.facing_left,
                self.tile_size,
            )
        });
        let edited = std::mem::replace(&mut self.traced_from, source) != source;
        let zoom = drawing::zoom(&self.base());
        if std::mem::replace(&mut self.zoom, zoom) != zoom {
            self.base_mut().queue_redraw();
        }
        if !edited && self.age < LEVEL_CHECK {
            return;
        }
        self.age = 0.0;
        let paths = self.trace();
        if edited || !plays::look_alike(&paths, &self.paths) {
            self.paths = paths;
            self.base_mut().queue_redraw();
        }
    }

    fn trace(&mut self) -> Vec<Path> {
        let Some(character) = self
            .find_character()
            .filter(|_| self.base().is_inside_tree() && self.problem().is_none())
        else {
            return Vec::new();
        };
        let tuning = character.bind().tuning();
        let side = if self.facing_left { Side::Left } else { Side::Right };
        let start = self.base().get_global_position();
        let has_own_gravity = character.bind().own_gravity_enabled;
        let stand_in =
            StandIn::new(&self.base(), character.upcast(), (tuning, has_own_gravity), start);
        stand_in.map_or_else(Vec::new, |mut stand_in| plays::trace_all(&mut stand_in, side))
    }

    fn find_character(&self) -> Option<Gd<RustPlatformer>> {
        character_for(&self.base(), &self.character)
    }

    fn problem(&self) -> Option<&'static str> {
        let Some(body) = self.find_character().map(Gd::upcast) else {
            return Some(NO_CHARACTER);
        };
        if is_top_down(&body) {
            Some(
                "A top-down character does not jump. Set its motion_mode to Grounded, or remove this node.",
            )
        } else if self.find_character().is_some_and(|it| it.bind().has_planet()) {
            Some(
                "Jumps round a planet are not drawn. Clear the character's own_gravity_center, or remove this node.",
            )
        } else if !body.is_inside_tree() || standing_height(&body) == 0.0 {
            Some(
                "The character has no shape to land with. Give it a CollisionShape2D with a shape.",
            )
        } else {
            None
        }
    }

    fn tile_size_in_use(&self) -> Option<Vector2> {
        if self.tile_size > 0.0 {
            return Some(Vector2::splat(self.tile_size));
        }
        let scene = self.base().get_tree().get_edited_scene_root()?;
        let layers = scene.find_children_ex("*").type_("TileMapLayer").owned(false).done();
        layers.iter_shared().filter_map(|layer| layer.try_cast::<TileMapLayer>().ok()).find_map(
            |layer| {
                Some(
                    layer.get_tile_set()?.get_tile_size().to_vector2()
                        * layer.get_global_scale().abs(),
                )
            },
        )
    }
}
