//! A lift's track, as the editor shows it.

use godot::classes::Engine;
use godot::prelude::*;

use super::RustPlatformerLift;
use crate::world::shapes::{self, corners};

const TRACK: Color = Color::from_rgb(1.0, 0.8, 0.3);
/// The track is drawn through this many places, and the shape at every `GHOST_EVERY` of them.
const PLACES: u32 = 64;
const GHOST_EVERY: usize = 8;
/// Edits to a path or an animation send no notification, so it looks once in this many frames.
const FRAMES_BETWEEN_LOOKS: u64 = 6;

impl RustPlatformerLift {
    /// Whether `end` says where it goes.
    #[cfg(feature = "editor")]
    pub fn goes_to_end(&self) -> bool {
        !self.drive.has_path && !self.drive.has_player && !self.drive.has_hook
    }

    pub(super) fn follow_edits(&mut self) {
        if Engine::singleton().get_physics_frames().is_multiple_of(FRAMES_BETWEEN_LOOKS) {
            self.refresh_track();
        }
    }

    pub fn refresh_track(&mut self) {
        self.look_for_hook();
        let (home, length) =
            (self.base().get_transform(), self.loop_length().unwrap_or(self.period));
        // Just short of the end, where one that starts over has not yet done so.
        let times =
            (0..=PLACES).map(|index| f64::from(index) / f64::from(PLACES) * length * 0.9999);
        let places: Result<Vec<_>, _> = times.map(|time| self.place_at(home, time)).collect();
        let own = |place: &Transform2D| home.affine_inverse() * *place;
        let shown = (places.iter().flatten().map(own).collect(), places.err());
        if shown != self.shown && home.determinant().is_normal() {
            self.shown = shown;
            self.base_mut().queue_redraw();
            self.base_mut().call_deferred("update_configuration_warnings", &[]);
        }
    }

    pub(super) fn draw_track(&self) {
        let (mut canvas, places) = (self.base().clone(), &self.shown.0);
        if places.is_empty() {
            return;
        }
        let line: PackedVector2Array = places.iter().map(|place| place.origin).collect();
        canvas.draw_polyline(&line, TRACK);
        let own_shapes = shapes::of(&canvas);
        for (index, place) in places.iter().enumerate().step_by(GHOST_EVERY) {
            let is_halfway = index as u32 == PLACES / 2;
            for shape in &own_shapes {
                let ring = corners(shape.rect).into_iter().cycle().take(5);
                let ring: PackedVector2Array =
                    ring.map(|at| *place * (shape.transform * at)).collect();
                canvas.draw_polyline(&ring, TRACK.with_alpha(if is_halfway { 0.9 } else { 0.25 }));
            }
        }
    }
}
