//! Draws the overlay, in the bottom left corner of the screen.

use godot::classes::{Control, ThemeDb};
use godot::prelude::*;
use rust_platformer_core::State;

use super::history::{History, SPAN, Sample, Verdict};

const BACKDROP: Color = Color::from_rgba(0.06, 0.07, 0.1, 0.85);
const TEXT: Color = Color::from_rgb(0.93, 0.94, 0.97);
const FLOOR: Color = Color::from_rgb(0.55, 0.6, 0.7);
const COYOTE: Color = Color::from_rgb(1.0, 0.7, 0.25);
const BUFFER: Color = Color::from_rgb(0.35, 0.75, 1.0);
const WORKED: Color = Color::from_rgb(0.45, 0.95, 0.5);
const MISSED: Color = Color::from_rgb(1.0, 0.35, 0.4);

/// The panel is laid out in lines, and a line is this share of the screen's shorter side.
const LINE_SHARE: f32 = 1.0 / 30.0;
const WIDTH_IN_LINES: f32 = 19.0;

type Row = (&'static str, Color, fn(&Sample) -> bool);
const ROWS: [Row; 3] = [
    ("on floor", FLOOR, |sample| sample.grounded),
    ("coyote time", COYOTE, |sample| sample.coyote),
    ("jump buffer", BUFFER, |sample| sample.buffered),
];

fn color_of(verdict: Verdict) -> Color {
    match verdict {
        Verdict::Waiting => TEXT,
        Verdict::Worked(_) => WORKED,
        Verdict::Missed(_) => MISSED,
    }
}

pub fn trail(canvas: &mut Gd<Control>, history: &History, to_screen: Transform2D) {
    for sample in &history.samples {
        let color = ROWS
            .iter()
            .rev()
            .find(|(_, _, applies)| applies(sample))
            .map_or(TEXT, |(_, color, _)| *color);
        let (radius, color) = sample.press.map_or((1.0, color), |verdict| (2.5, color_of(verdict)));
        let freshness = 1.0 - (history.now - sample.time) as f32 / SPAN;
        canvas.draw_circle(to_screen * sample.position, radius, color.with_alpha(freshness));
    }
}

pub fn panel(
    canvas: &mut Gd<Control>,
    state: &State,
    velocity: Vector2,
    timing: Option<&History>,
    last_press: &GString,
    moves: &[GString],
) {
    let screen = canvas.get_viewport_rect().size;
    let line = (screen.x.min(screen.y) * LINE_SHARE).max(9.0).round();
    let size = Vector2::new(WIDTH_IN_LINES, if timing.is_some() { 6.2 } else { 2.0 }) * line;
    let corner = Vector2::new(line, screen.y - size.y - line);
    let backdrop =
        Rect2::new(corner, size).grow_individual(0.0, moves.len() as f32 * line, 0.0, 0.0);
    canvas.draw_rect(backdrop.grow(line / 2.0), BACKDROP);
    let at = |across: f32, down: f32| corner + Vector2::new(across, down) * line;

    for (row, report) in moves.iter().rev().enumerate() {
        let color = if report.ends_with("in progress") { WORKED } else { FLOOR };
        write(canvas, at(0.0, -1.0 - row as f32), line, &report.to_string(), color);
    }
    write(canvas, at(0.0, 0.0), line, &format!("{:?}", state.move_state()), TEXT);
    write(
        canvas,
        at(5.0, 0.0),
        line,
        &format!("velocity {:.0}, {:.0} px/s", velocity.x, velocity.y),
        TEXT,
    );
    write(
        canvas,
        at(0.0, 1.0),
        line,
        &last_press.to_string(),
        if last_press.begins_with("No") { MISSED } else { WORKED },
    );
    let Some(history) = timing else {
        return;
    };

    let strip = Rect2::from_position_end(at(5.0, 3.2), corner + size);
    let x_of = |time: f64| strip.end().x - (history.now - time) as f32 / SPAN * strip.size.x;
    canvas.draw_rect(strip, TEXT.with_alpha(0.08));
    for (index, (name, color, applies)) in ROWS.into_iter().enumerate() {
        let top = at(0.0, 3.2 + index as f32);
        write(canvas, top, line, name, color);
        for sample in history.samples.iter().filter(|sample| applies(sample)) {
            let width = sample.delta / SPAN * strip.size.x;
            canvas.draw_rect(
                Rect2::from_components(
                    x_of(sample.time) - width,
                    top.y + line * 0.2,
                    width,
                    line * 0.6,
                ),
                color,
            );
        }
    }
    // From the newest press back, so that its word is never the one that gives way.
    let mut room_until = strip.end().x;
    let presses = history.samples.iter().rev();
    for (x, verdict) in presses.filter_map(|sample| Some((x_of(sample.time), sample.press?))) {
        let mark =
            Rect2::from_components(x - line / 8.0, strip.position.y, line / 8.0, strip.size.y);
        canvas.draw_rect(mark, color_of(verdict));
        if let Verdict::Worked(word) | Verdict::Missed(word) = verdict {
            let width = word.len() as f32 * line * 0.45;
            let left = (x - width / 2.0).min(strip.end().x - width);
            if !word.is_empty() && left + width <= room_until {
                write(
                    canvas,
                    Vector2::new(left, strip.position.y - line),
                    line,
                    word,
                    color_of(verdict),
                );
                room_until = left;
            }
        }
    }
}

fn write(canvas: &mut Gd<Control>, top_left: Vector2, line: f32, text: &str, color: Color) {
    if let Some(font) = ThemeDb::singleton().get_fallback_font() {
        let baseline = top_left + Vector2::DOWN * line * 0.75;
        canvas
            .draw_string_ex(&font, baseline, text)
            .font_size((line * 0.78) as i32)
            .modulate(color)
            .done();
    }
}
