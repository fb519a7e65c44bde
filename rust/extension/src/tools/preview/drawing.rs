//! Draws the traced paths, at the same size on screen at any zoom.

use godot::classes::ThemeDb;
use godot::prelude::*;
use rust_platformer_core::Vec2;

use super::plays::{Path, Play};

pub const FONT_SIZE: i32 = 13;
const LINE_HEIGHT: f32 = 18.0;
pub const BACKDROP: Color = Color::from_rgba(0.06, 0.07, 0.1, 0.85);

fn style(play: Play) -> (&'static str, Color) {
    match play {
        Play::Tap => ("Tap", Color::from_rgb(1.0, 1.0, 1.0)),
        Play::Full => ("Full jump", Color::from_rgb(1.0, 0.85, 0.3)),
        Play::Running => ("Running", Color::from_rgb(0.45, 0.95, 0.5)),
        Play::Coyote => ("Last coyote moment", Color::from_rgb(1.0, 0.58, 0.3)),
        Play::AirJump => ("Air jump", Color::from_rgb(0.4, 0.8, 1.0)),
        Play::Dash => ("Dash", Color::from_rgb(1.0, 0.5, 0.85)),
    }
}

/// Screen pixels for each pixel of the level.
pub fn zoom(canvas: &Node2D) -> f32 {
    canvas.get_viewport_transform().a.length()
}

pub fn draw(canvas: &mut Gd<Node2D>, paths: &[Path], tile_size: Option<Vector2>) {
    let zoom = zoom(canvas);
    let to_canvas =
        canvas.get_global_transform().affine_inverse().scaled_local(Vector2::splat(1.0 / zoom));
    canvas.draw_set_transform_matrix(to_canvas);
    let mut labels = Vec::new();
    // Last to first, so that the plain running jump shows where the others follow it.
    for path in paths.iter().rev() {
        let (name, color) = style(path.play);
        let on_screen = |point: Vector2, offset: Vec2| {
            (point + path.frame.to_world(path.bounds.feet + offset)) * zoom
        };
        let feet: PackedVector2Array =
            path.points.iter().map(|&point| on_screen(point, Vec2::ZERO)).collect();
        canvas.draw_polyline_ex(&feet, BACKDROP).width(4.0).done();
        canvas.draw_polyline_ex(&feet, color).width(1.5).antialiased(true).done();

        let (start, end) = (path.points[0], path.points[path.points.len() - 1]);
        let height_of = |point: Vector2| (point - start).dot(path.frame.up);
        let apex = path
            .points
            .iter()
            .copied()
            .max_by(|&a, &b| height_of(a).total_cmp(&height_of(b)))
            .unwrap_or(start);
        canvas.draw_circle(on_screen(apex, Vec2::ZERO), 3.0, color);
        if path.landed {
            let outline = [(-0.5, 0.0), (0.5, 0.0), (0.5, 1.0), (-0.5, 1.0), (-0.5, 0.0)];
            let outline =
                outline.map(|corner| on_screen(end, Vec2::from(corner) * path.bounds.size));
            canvas.draw_polyline_ex(&outline.into(), color).width(1.5).done();
            canvas.draw_circle(on_screen(end, Vec2::ZERO), 4.0, color);
        }

        let mut text =
            format!("{name}: {} high", measure(height_of(apex), tile_size.map(|size| size.y)));
        let distance = (end - start).dot(path.frame.right()).abs();
        if distance >= 0.5 {
            text +=
                &format!(", clears {}", measure(path.widest_gap(), tile_size.map(|size| size.x)));
        }
        labels.insert(0, (text, color));
    }

    // One legend under the start, since labels on arcs that share it would cover each other.
    let Path { points, frame, bounds, .. } = &paths[0];
    let feet = (points[0] + frame.to_world(bounds.feet)) * zoom;
    draw_legend(canvas, feet + Vector2::new(-120.0, 48.0), &labels);
}

pub fn draw_legend(canvas: &mut Gd<Node2D>, corner: Vector2, labels: &[(String, Color)]) {
    let Some(font) = ThemeDb::singleton().get_fallback_font() else {
        return;
    };
    let width = labels
        .iter()
        .map(|(text, _)| font.get_string_size_ex(text).font_size(FONT_SIZE).done().x)
        .fold(0.0, f32::max);
    canvas.draw_rect(
        Rect2::new(corner, Vector2::new(width, labels.len() as f32 * LINE_HEIGHT + 4.0)).grow(5.0),
        BACKDROP,
    );
    for (line, (text, color)) in labels.iter().enumerate() {
        let baseline =
            corner + Vector2::DOWN * (line + 1) as f32 * LINE_HEIGHT - Vector2::DOWN * 2.0;
        canvas.draw_string_ex(&font, baseline, text).font_size(FONT_SIZE).modulate(*color).done();
    }
}

fn measure(pixels: f32, tile: Option<f32>) -> String {
    tile.map_or_else(
        || format!("{pixels:.0} px"),
        |tile| format!("{pixels:.0} px ({:.1} tiles)", pixels / tile),
    )
}
