//! The handle by which a lift's end is dragged in the 2D view.

use godot::classes::{
    Control, EditorPlugin, IEditorPlugin, InputEvent, InputEventMouse, InputEventMouseButton,
};
use godot::global::MouseButton;
use godot::prelude::*;

use crate::support::watched::Watched;
use crate::world::lift::RustPlatformerLift;

/// In pixels of the screen.
const RADIUS: f32 = 6.0;
const GRAB_RADIUS: f32 = 12.0;

#[derive(GodotClass)]
#[class(init, tool, internal, base = EditorPlugin)]
struct RustPlatformerLiftHandle {
    lift: Option<Watched<RustPlatformerLift>>,
    /// Where the end was when the drag began.
    dragged_from: Option<Vector2>,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for RustPlatformerLiftHandle {
    fn handles(&self, object: Gd<Object>) -> bool {
        object.try_cast::<RustPlatformerLift>().is_ok()
    }

    fn edit(&mut self, object: Option<Gd<Object>>) {
        self.lift = object.and_then(|it| it.try_cast().ok()).as_ref().map(Watched::new);
        self.dragged_from = None;
        self.base().update_overlays();
    }

    fn forward_canvas_draw_over_viewport(&mut self, overlay: Option<Gd<Control>>) {
        if let Some((mut overlay, (lift, to_screen))) = overlay.zip(self.edited()) {
            let end = to_screen * lift.bind().end;
            overlay.draw_circle(end, RADIUS + 1.5, Color::BLACK);
            overlay.draw_circle(end, RADIUS, Color::from_rgb(1.0, 0.8, 0.3));
        }
    }

    fn forward_canvas_gui_input(&mut self, event: Option<Gd<InputEvent>>) -> bool {
        event.and_then(|event| self.drag(event.try_cast().ok()?)).is_some()
    }
}

impl RustPlatformerLiftHandle {
    /// The lift, and what takes its `end` to the screen.
    fn edited(&self) -> Option<(Gd<RustPlatformerLift>, Transform2D)> {
        let lift =
            self.lift?.get().filter(|it| it.is_visible_in_tree() && it.bind().goes_to_end())?;
        let own = lift.get_transform();
        let to_parent = Transform2D::IDENTITY.translated(own.origin);
        let parent = lift.get_global_transform() * own.affine_inverse();
        let to_screen = lift.get_viewport_transform() * parent * to_parent;
        to_screen.is_finite().then_some((lift, to_screen))
    }

    /// None when the event is not for the handle. Shift keeps the end level or upright.
    fn drag(&mut self, event: Gd<InputEventMouse>) -> Option<()> {
        let (mut lift, to_screen) = self.edited()?;
        let end = lift.bind().end;
        let Ok(click) = event.clone().try_cast::<InputEventMouseButton>() else {
            self.dragged_from?;
            let mut end = (to_screen.affine_inverse() * event.get_position()).round();
            if event.is_shift_pressed() {
                end *= if end.x.abs() > end.y.abs() { Vector2::RIGHT } else { Vector2::DOWN };
            }
            lift.bind_mut().end = end + Vector2::ZERO;
            lift.bind_mut().refresh_track();
            self.base().update_overlays();
            return Some(());
        };
        (click.get_button_index() == MouseButton::LEFT).then_some(())?;
        if click.is_pressed() {
            let is_on_handle = (to_screen * end).distance_to(event.get_position()) < GRAB_RADIUS;
            self.dragged_from = is_on_handle.then_some(end);
            return self.dragged_from.map(drop);
        }
        let (before, mut history) = (self.dragged_from.take()?, self.base().get_undo_redo()?);
        history.create_action("Move the lift's end");
        history.add_do_property(&lift, "end", &end.to_variant());
        history.add_undo_property(&lift, "end", &before.to_variant());
        let _released = self.base_mut();
        history.commit_action();
        Some(())
    }
}
