//! The check of a game as a part of a web page, with a picture of each room.

use std::fmt::Write;

use godot::prelude::*;
use rust_platformer_core::Vec2;
use rust_platformer_level_map::game::{Deed, View};
use rust_platformer_level_map::{Aabb, Footing, Kind, Terrain, Way};

use super::outcome::Outcome;
use crate::support::frame::Frame;

const STYLE: &str = "<style>
.game{font:16px/1.45 system-ui,sans-serif;max-width:1100px;margin:2em auto;padding:0 1em;color:#223;overflow-wrap:anywhere}
.game svg{width:100%;max-height:80vh;background:#f3f5fa;border-radius:6px}
.game svg *{vector-effect:non-scaling-stroke}
.game polyline{fill:none;stroke-linecap:round}
.game text{fill:#fff;text-anchor:middle;dominant-baseline:central;font-weight:bold}
.solid{fill:#556;stroke:#556}.thin{fill:#99a;stroke:#99a}.hazard{fill:#d336}.zone{fill:#39d3}.track{fill:#f7d67a}
.reached{stroke:#1a4;stroke-width:4}.trap{stroke:#d22;stroke-width:4}.jump{stroke:#1a47;stroke-width:1}
.step{fill:#26c}.fault{fill:#d22}.wrong{color:#b11}
</style>";
/// The room round a picture, in pixels of the level.
const MARGIN: f32 = 24.0;

impl Outcome {
    pub fn report(&self, frame: Frame) -> String {
        let atlas = &self.atlas;
        let mut page = format!(
            "{STYLE}\n<section class=\"game\">\n<h1>{}</h1>\n",
            escaped(atlas.room_name(0))
        );
        let state = match (&atlas.game.goal, self.verdict.order.is_empty()) {
            (None, _) => "It has no goal",
            (_, true) => "It cannot be finished",
            _ => "It can be finished",
        };
        _ = writeln!(
            page,
            "<p>{state}. Rooms: {}. Problems: {}.</p>",
            atlas.rooms.len(),
            self.problems.len()
        );
        let problems = self.problems.iter().map(|it| (it.room, it.problem.message.clone()));
        self.list(&mut page, ("Problems", "wrong"), problems.collect());
        let steps = self.verdict.order.iter().map(|it| (it.room, atlas.tell_step(it)));
        self.list(&mut page, ("Order", "order"), steps.collect());
        page += "<p>Green ground is reached, and red is a soft lock. Yellow is where something moves. The numbers are those of the problems, in red, and of the order, in blue. A room is shown with the most that is ever held there.</p>\n";
        for room in 0..atlas.rooms.len() {
            let view = self.verdict.rooms.iter().find(|view| view.room == room);
            let picture = view.and_then(|view| self.picture(view, frame));
            _ = writeln!(
                page,
                "<h2>{}</h2>\n{}",
                escaped(atlas.room_name(room)),
                picture.unwrap_or("<p>It is never entered.</p>".into())
            );
        }
        page + "</section>\n"
    }

    fn list(&self, page: &mut String, (title, class): (&str, &str), items: Vec<(usize, String)>) {
        let item = |(room, text): &(usize, String)| {
            format!("<li>{}: {}</li>\n", escaped(self.atlas.room_name(*room)), escaped(text))
        };
        if !items.is_empty() {
            _ = writeln!(
                page,
                "<h2>{title}</h2>\n<ol class=\"{class}\">\n{}</ol>",
                items.iter().map(item).collect::<String>()
            );
        }
    }

    fn picture(&self, View { room, map, spans }: &View, frame: Frame) -> Option<String> {
        let (setting, mut picture) = (
            map.remarks.setting.as_ref()?,
            Picture { frame, svg: String::new(), area: Aabb::EMPTY },
        );
        setting
            .sweeps
            .iter()
            .for_each(|(_, area)| picture.shape("polygon", "track", area.corners()));
        let is_finite = |outline: &Vec<Vec2>| {
            Aabb::around(outline.iter().copied()).size().max_element() < Terrain::ENDLESS
        };
        for (kind, outline, _) in setting.pieces.iter().filter(|it| is_finite(&it.1)) {
            let class = match kind {
                Kind::Solid => "solid",
                Kind::OneWay => "thin",
                Kind::Hazard => "hazard",
                _ => "zone",
            };
            picture.shape("polygon", class, outline.iter().copied());
        }
        for (span, is_hopeful) in
            map.spans.iter().zip(spans).filter_map(|(span, it)| Some((span, (*it)?)))
        {
            let lift = if span.footing == Footing::Floor { map.feet() } else { map.body.middle() };
            picture.shape(
                "polyline",
                if is_hopeful { "reached" } else { "trap" },
                span.trail.iter().map(|&at| at + lift),
            );
            for edge in span.edges.iter().filter(|edge| edge.way != Way::Walk) {
                picture.shape(
                    "polyline",
                    "jump",
                    edge.path.iter().step_by(2).map(|&at| at + map.feet()),
                );
            }
        }
        let steps = (1..).zip(&self.verdict.order).filter(|it| it.1.room == *room).filter_map(
            |(number, step)| {
                let above =
                    map.body.size().y / 2.0 * f32::from(!matches!(step.deed, Deed::Take(_)));
                Some(("step", number, self.atlas.spot_of(step)?.position + Vec2::Y * above))
            },
        );
        let faults = (1..)
            .zip(&self.problems)
            .filter(|it| it.1.room == *room)
            .map(|(number, it)| ("fault", number, it.problem.position));
        Some(picture.finish(steps.chain(faults).collect()))
    }
}

struct Picture {
    frame: Frame,
    svg: String,
    /// In the engine's coordinates.
    area: Aabb,
}

impl Picture {
    fn take_in(&mut self, point: Vec2) -> Vector2 {
        let point = self.frame.to_world(point);
        self.area = self.area.join(Aabb::at(Vec2::new(point.x, point.y)));
        point
    }

    fn shape(&mut self, tag: &str, class: &str, points: impl IntoIterator<Item = Vec2>) {
        let points = points
            .into_iter()
            .map(|point| self.take_in(point))
            .map(|it| format!("{:.0},{:.0} ", it.x, it.y));
        let points: String = points.collect();
        _ = write!(self.svg, "<{tag} class=\"{class}\" points=\"{points}\"/>");
    }

    /// A marker that would cover another goes above it.
    fn finish(mut self, markers: Vec<(&str, usize, Vec2)>) -> String {
        let (radius, mut taken) =
            ((self.area.size().max_element() / 90.0).max(6.0), Vec::<Vec2>::new());
        for (class, number, mut position) in markers {
            while taken.iter().any(|other| other.distance(position) < radius * 1.9) {
                position.y += radius * 2.0;
            }
            taken.push(position);
            let Vector2 { x, y } = self.take_in(position);
            _ = write!(
                self.svg,
                "<circle class=\"{class}\" cx=\"{x:.0}\" cy=\"{y:.0}\" r=\"{radius:.1}\"/><text x=\"{x:.0}\" y=\"{y:.0}\" font-size=\"{:.1}\">{number}</text>",
                radius * 1.2
            );
        }
        let area = self.area.grown(MARGIN.max(radius));
        format!(
            "<svg viewBox=\"{:.0} {:.0} {:.0} {:.0}\">{}</svg>",
            area.low.x,
            area.low.y,
            area.size().x,
            area.size().y,
            self.svg
        )
    }
}

fn escaped(text: &str) -> GString {
    GString::from(text).xml_escape()
}
