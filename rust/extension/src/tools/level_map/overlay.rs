//! Draws a map's findings over the level, at the same size on screen at any zoom.

use godot::classes::{Font, ThemeDb};
use godot::init::is_editor_hint;
use godot::prelude::*;
use rust_platformer_core::Vec2;
use rust_platformer_level_map::{AMPLE_SLACK, Footing, Inputs, Map, Miss, Route, SpanId, Way};

use super::findings::{Findings, Verdict};
use super::link::LINK;
use super::wording;
use crate::support::frame::Frame;
use crate::tools::preview::drawing::{BACKDROP, FONT_SIZE, draw_legend};

const REACHED: Color = Color::from_rgb(0.35, 1.0, 0.55);
const NEEDS_MOVE: Color = Color::from_rgb(0.3, 0.8, 1.0);
const UNREACHED: Color = Color::from_rgb(0.75, 0.62, 0.95);
const WRONG: Color = Color::from_rgb(1.0, 0.33, 0.33);
const ROUTE: Color = Color::WHITE;
const TIGHT: Color = Color::from_rgb(1.0, 0.8, 0.25);
/// Under these many seconds of slack, a jump is drawn as tight and as wrong.
const TIGHT_SLACK: f32 = 0.11;
const WRONG_SLACK: f32 = 0.04;

struct Overlay {
    canvas: Gd<Node2D>,
    font: Gd<Font>,
    frame: Frame,
    to_screen: Transform2D,
    screen: Rect2,
    /// In the order of their claim to the room.
    labels: Vec<(Vector2, String, Color)>,
}

/// Without `notes` there is no legend, which would cover much of a game.
pub fn draw(
    canvas: Gd<Node2D>,
    frame: Frame,
    (findings, unreached): (Option<&Findings>, &[[Vec2; 2]]),
    notes: Option<Vec<String>>,
) -> Option<()> {
    let (to_screen, screen) = (canvas.get_canvas_transform(), canvas.get_viewport_rect());
    // The editor pans and zooms with the transform that a game stretches its window with.
    let to_screen = if is_editor_hint() { canvas.get_viewport_transform() } else { to_screen };
    let font = ThemeDb::singleton().get_fallback_font()?;
    let mut overlay = Overlay { canvas, font, frame, to_screen, screen, labels: Vec::new() };
    let from_screen = (to_screen * overlay.canvas.get_global_transform()).affine_inverse();
    overlay.canvas.draw_set_transform_matrix(from_screen);
    overlay.segments(unreached.iter().copied(), UNREACHED, 3.0);
    if let Some(findings) = findings {
        for problem in &findings.problems {
            overlay.ring(problem.position, WRONG);
            overlay.label(problem.position, -16.0, problem.label.clone(), WRONG);
        }
        let mut misses: Vec<_> =
            findings.problems.iter().filter_map(|problem| problem.miss).collect();
        misses.dedup();
        misses.iter().for_each(|miss| overlay.miss(miss));
        findings.touched_pickups.iter().for_each(|&pickup| overlay.ring(pickup, REACHED));
        findings.route.iter().for_each(|route| overlay.route(&findings.map, route));
        overlay.spans(findings);
    }
    overlay.draw_labels();
    overlay.legend(notes?);
    Some(())
}

impl Overlay {
    fn on_screen(&self, point: Vec2) -> Vector2 {
        self.to_screen * self.frame.to_world(point)
    }

    fn segments(&mut self, segments: impl Iterator<Item = [Vec2; 2]>, color: Color, width: f32) {
        let on_screen = segments.map(|ends| ends.map(|end| self.on_screen(end)));
        let is_seen = |&[a, b]: &[Vector2; 2]| {
            Rect2::from_position_end(a, b).abs().grow(width).intersects(self.screen)
        };
        let points: PackedVector2Array = on_screen.filter(is_seen).flatten().collect();
        if !points.is_empty() {
            self.canvas.draw_multiline_ex(&points, BACKDROP).width(width + 2.5).done();
            self.canvas.draw_multiline_ex(&points, color).width(width).done();
        }
    }

    fn line(&mut self, points: &[Vec2], offset: Vec2, color: Color, width: f32) {
        self.segments(
            points.windows(2).map(|ends| [ends[0] + offset, ends[1] + offset]),
            color,
            width,
        );
    }

    fn ring(&mut self, point: Vec2, color: Color) {
        let middle = self.on_screen(point);
        for (color, width) in [(BACKDROP, 5.0), (color, 2.5)] {
            self.canvas.draw_circle_ex(middle, 11.0, color).filled(false).width(width).done();
        }
    }

    fn dot(&mut self, point: Vec2, color: Color) {
        let middle = self.on_screen(point);
        self.canvas.draw_circle(middle, 4.0, BACKDROP);
        self.canvas.draw_circle(middle, 3.0, color);
    }

    fn label(&mut self, point: Vec2, below: f32, text: String, color: Color) {
        let at = self.on_screen(point) + Vector2::DOWN * below;
        if self.screen.contains_point(at) {
            self.labels.push((at, text, color));
        }
    }

    /// From the take-off to as far as the flight got, and from there to what it missed.
    fn miss(&mut self, miss: &Miss) {
        let reached = miss.place + miss.shortfall;
        self.line(&[miss.from, reached], Vec2::ZERO, TIGHT, 1.5);
        self.line(&[reached, miss.place], Vec2::ZERO, WRONG, 3.0);
        self.dot(miss.from, TIGHT);
        self.dot(miss.place, WRONG);
        self.label(miss.place, 26.0, wording::of_shortfall(miss), WRONG);
    }

    fn spans(&mut self, Findings { map, spans, opened_parts, .. }: &Findings) {
        let is_new = where_needs_begin(map, spans);
        for ((span, verdict), is_new) in map.spans.iter().zip(spans).zip(is_new) {
            let color = match verdict {
                Verdict::Reached(needs) if needs.is_empty() => REACHED,
                Verdict::Reached(_) => NEEDS_MOVE,
                Verdict::SoftLock => WRONG,
                Verdict::Unreached => UNREACHED,
            };
            let middle = span.point_by(span.bounds().middle());
            match span.footing {
                Footing::Floor => self.line(&span.trail, map.feet(), color, 3.0),
                Footing::Ladder => self.line(&span.trail, map.body.middle(), color, 2.0),
                Footing::Adrift => self.dot(middle + map.body.middle(), color),
                Footing::Deck { .. } => {
                    let rides = span.edges.iter().filter(|edge| edge.way == Way::Ride);
                    rides.for_each(|edge| self.line(&edge.path, map.feet(), color, 1.0));
                }
                Footing::Ledge => {
                    self.dot(middle + map.feet().with_y(map.body.high.y), color);
                }
            }
            if let (Verdict::Reached(needs), Footing::Floor) = (verdict, span.footing)
                && is_new
            {
                self.name_needs(middle + map.feet(), needs);
            }
        }
        for &(id, [from, to], ref needs) in opened_parts {
            self.line(&map.span(id).way_between(from, to), map.feet(), NEEDS_MOVE, 3.0);
            self.name_needs(map.span(id).point_by(from.midpoint(to)) + map.feet(), needs);
        }
    }

    fn name_needs(&mut self, ground: Vec2, needs: &[String]) {
        self.label(ground, 22.0, format!("Needs {}", needs.join(", ")), NEEDS_MOVE);
    }

    fn route(&mut self, map: &Map, route: &Route) {
        let lift = map.body.middle();
        let mut at = map.start.map_or(route.ending.rest, |(_, point)| point);
        let along = |overlay: &mut Self, span: SpanId, from, to| {
            overlay.line(&map.span(span).way_between(from, to), lift, ROUTE, 1.5);
        };
        for &id in &route.edges {
            let edge = map.edge(id);
            along(self, id.0, at, edge.start());
            at = edge.landing();
            let (color, text) = match edge.way {
                Way::Walk => continue,
                Way::Ride => {
                    self.line(&edge.path, lift, ROUTE, 1.5);
                    continue;
                }
                Way::Link(_) => (LINK, "Link".into()),
                Way::Play { slack, .. } | Way::Cued { slack, .. } if slack >= AMPLE_SLACK => {
                    (ROUTE, format!("{:.0}+ ms", slack * 1e3))
                }
                Way::Play { slack, .. } | Way::Cued { slack, .. } => {
                    let colors = [(WRONG_SLACK, WRONG), (TIGHT_SLACK, TIGHT)];
                    let color = colors.into_iter().find(|&(most, _)| slack < most);
                    (color.map_or(ROUTE, |(_, color)| color), format!("{:.0} ms", slack * 1e3))
                }
            };
            self.line(&edge.path, lift, color, if color == ROUTE { 1.5 } else { 2.5 });
            let top = edge.path.iter().copied().max_by(|a, b| a.y.total_cmp(&b.y)).unwrap_or(at);
            let presses = edge.inputs().map_or(vec![0], Inputs::presses);
            for &at in presses.iter().filter_map(|&tick| edge.path.get(tick)) {
                self.dot(at + lift, color);
            }
            if !presses.is_empty() {
                self.label(top + lift, -6.0, text, color);
            }
        }
        along(self, route.ending.span, at, route.ending.rest);
    }

    /// One that would cover another goes a line lower, or else is left out.
    fn draw_labels(&mut self) {
        let mut taken: Vec<Rect2> = Vec::new();
        for (at, text, color) in std::mem::take(&mut self.labels) {
            let size = self.font.get_string_size_ex(&text).font_size(FONT_SIZE).done();
            let area_at = |at: Vector2| {
                Rect2::new(at - Vector2::new(size.x / 2.0, size.y), size)
                    .grow_individual(4.0, 0.0, 4.0, 0.0)
            };
            let is_free = |&at: &Vector2| taken.iter().all(|other| !other.intersects(area_at(at)));
            if let Some(at) = [at, at + Vector2::DOWN * size.y].into_iter().find(is_free) {
                let area = area_at(at);
                self.canvas.draw_rect(area, BACKDROP);
                let baseline = at - Vector2::new(size.x / 2.0, 5.0);
                self.canvas
                    .draw_string_ex(&self.font, baseline, &text)
                    .font_size(FONT_SIZE)
                    .modulate(color)
                    .done();
                taken.push(area);
            }
        }
    }

    fn legend(&mut self, notes: Vec<String>) {
        let keys = [
            ("Reachable", REACHED),
            ("Needs a move", NEEDS_MOVE),
            ("Out of reach", UNREACHED),
            ("Problem", WRONG),
            ("Route; dots are presses", ROUTE),
            ("Little slack", TIGHT),
        ];
        let keys = keys.map(|(text, color)| (format!("— {text}"), color));
        let lines: Vec<_> =
            keys.into_iter().chain(notes.into_iter().map(|note| (note, ROUTE))).collect();
        draw_legend(&mut self.canvas, Vector2::new(28.0, 56.0), &lines);
    }
}

/// A need is named where it begins, and not again on all that lies beyond.
fn where_needs_begin(map: &Map, verdicts: &[Verdict]) -> Vec<bool> {
    let needs = |id: usize| match &verdicts[id] {
        Verdict::Reached(needs) => Some(needs.len()),
        _ => None,
    };
    let edges = || {
        (0..)
            .zip(&map.spans)
            .flat_map(|(from, span)| span.edges.iter().map(move |edge| (from, edge.to as usize)))
    };
    let mut is_new = vec![false; verdicts.len()];
    for (from, to) in edges() {
        is_new[to] |= needs(from).is_some() && needs(to) > needs(from);
    }
    // A ladder or a ledge has no label, so the ground that it leads to takes that.
    for (from, to) in edges().filter(|&(from, _)| map.spans[from].footing != Footing::Floor) {
        is_new[to] |= is_new[from] && needs(to) == needs(from);
    }
    is_new
}
