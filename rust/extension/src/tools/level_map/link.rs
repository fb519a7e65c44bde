//! The `RustPlatformerLink` node. Its comments are the editor's help.

use godot::classes::notify::CanvasItemNotification as Notification;
use godot::init::is_editor_hint;
use godot::prelude::*;
use rust_platformer_level_map::Link;

use crate::support::frame::Frame;

/// The colour in which a link is drawn.
pub const LINK: Color = Color::from_rgb(1.0, 0.55, 0.9);

/// Tells a RustPlatformerLevelMap of a way that it cannot play, such as a portal or a scripted spring,
/// or of a way to another room.
///
/// Put the node on the ground where the way starts, and `end` on or above the ground where it
/// comes out. The map takes your word for it.
#[derive(GodotClass)]
#[class(init, tool, base = Node2D)]
pub struct RustPlatformerLink {
    /// Where the character's feet come out, from this node.
    #[export]
    #[var(set)]
    #[init(val = Vector2::new(96.0, 0.0))]
    end: Vector2,
    /// The scene in which the way comes out, if that is another room. `end` is then not used.
    #[export(file = "*.tscn,*.scn")]
    pub end_scene: GString,
    /// The Node2D of `end_scene` at which the character's feet come out, from that scene's root.
    #[export]
    pub end_node: NodePath,
    /// The way leads back too.
    #[export]
    pub bidirectional: bool,
    /// A link that is off is left out of the next bake.
    #[export]
    #[init(val = true)]
    pub enabled: bool,
    /// A RustPlatformerNavigator steers toward the end while it crosses, as a spring needs. When
    /// off, it lets go of the controls until your script has brought the character there.
    #[export]
    pub steers_across: bool,
    base: Base<Node2D>,
}

#[godot_api]
impl INode2D for RustPlatformerLink {
    fn on_notification(&mut self, what: Notification) {
        if what == Notification::DRAW && is_editor_hint() {
            let end = if self.end_scene.is_empty() { self.end } else { Vector2::UP * 24.0 };
            let mut canvas = self.base().clone();
            canvas.draw_dashed_line(Vector2::ZERO, end, LINK);
            canvas.draw_circle(Vector2::ZERO, 3.0, LINK);
            canvas.draw_circle(end, 3.0, LINK);
        }
    }
}

#[godot_api]
impl RustPlatformerLink {
    #[func]
    fn set_end(&mut self, end: Vector2) {
        self.end = end;
        self.base_mut().queue_redraw();
    }
}

impl RustPlatformerLink {
    /// Those within its own room. With `is_forced`, one that is off counts too.
    pub fn ways(&self, path: NodePath, frame: Frame, is_forced: bool) -> Vec<Link> {
        let place = self.base().get_global_transform();
        let [from, to] = [place.origin, place * self.end].map(|end| frame.to_local(end));
        let is_open = (self.enabled || is_forced)
            && self.end_scene.is_empty()
            && from.is_finite()
            && to.is_finite();
        let ways = [(from, to, is_open), (to, from, is_open && self.bidirectional)];
        let link = |(from, to, is_open): (_, _, bool)| {
            is_open.then(|| Link { name: path.to_string(), from, to })
        };
        ways.into_iter().filter_map(link).collect()
    }
}
