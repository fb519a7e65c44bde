//! The sides of boxes, and which of them a body runs into first.

use rust_platformer_core::Vec2;

use crate::geometry::Aabb;
use crate::player::Character;
use crate::terrain::{Kind, Obstacle};

/// Air counts as empty when nothing is within this many pixels of the body.
pub const CLEARANCE: f32 = 1.25;
/// Where the body and a box overlap or miss each other by less than this, only the engine can say
/// whether they meet.
pub const TOO_CLOSE_TO_CALL: f32 = 0.15;
/// The engine leaves this share of its margin between a body and what it has run into.
pub const GAP_SHARE: f32 = 0.94;
/// A square body brushes past a box that it overlaps by under the first number of margins, as in a gap
/// of just its own size. From the second on it is stopped.
const BRUSH_MARGINS: [f32; 2] = [1.5, 2.5];
/// Shares of a tick that differ by less than this are one moment.
const SAME_MOMENT: f32 = 1e-3;

/// A side of a box that the body runs into.
#[derive(Clone, Copy)]
pub struct Face {
    /// It is 0 for a wall, and 1 for a floor or a ceiling.
    pub axis: usize,
    /// The direction in which the body meets it along that axis.
    pub way: f32,
    /// How far it is from the body.
    pub gap: f32,
}

impl Face {
    pub const FLOOR: Self = Self { axis: 1, way: -1.0, gap: 0.0 };

    pub fn is_floor(self) -> bool {
        self.axis == 1 && self.way < 0.0
    }

    pub fn is_solid_on(self, kind: Kind) -> bool {
        kind == Kind::Solid || (kind == Kind::OneWay && self.is_floor())
    }
}

/// How far `body` can go along an axis before it is level with `bounds`.
pub fn gap_to(bounds: Aabb, body: Aabb, axis: usize, way: f32) -> f32 {
    if way > 0.0 { bounds.low[axis] - body.high[axis] } else { body.low[axis] - bounds.high[axis] }
}

/// The first face that `body` comes to rest on, with the share of `motion` that leads there. The outer
/// None is for a case that only the engine can call.
pub fn first_met<'a>(
    character: &Character,
    boxes: impl Iterator<Item = &'a Obstacle>,
    (body, motion): (Aabb, Vec2),
    is_dropping: bool,
) -> Option<Option<(f32, Face)>> {
    let gap = character.margin * GAP_SHARE;
    let [passes, stops] = brush_depths(character);
    let (mut first, mut first_in_doubt) = (None::<(f32, Face)>, None::<f32>);
    for obstacle @ &Obstacle { bounds, kind, step, .. } in boxes {
        // A round body's box reaches into the corners that it has rolled past.
        if is_inside(character, body, obstacle) {
            return None;
        }
        if kind == Kind::OneWay && !is_dropping && may_catch_corner(character, bounds, body, motion)
        {
            return None;
        }
        for axis in (0..2).filter(|&axis| motion[axis] != 0.0) {
            let way = motion[axis].signum();
            let face = Face { axis, way, gap: gap_to(bounds, body, axis, way) };
            // A floor that has risen past the feet on this tick takes them up.
            let depth = -face.gap - step.y.max(0.0) * f32::from(face.is_floor());
            let is_behind = depth > if is_dropping { stops } else { CLEARANCE };
            if !face.is_solid_on(kind) || is_behind || face.gap - gap > motion[axis].abs() {
                continue;
            }
            let share = ((face.gap - gap) / motion[axis].abs()).max(0.0);
            // The engine sweeps on to the very touch, by when the body may be past the end of the box.
            let touch = (face.gap / motion[axis].abs()).clamp(0.0, 1.0);
            let (moved, along) = (body.moved(motion * touch), 1 - axis);
            let across =
                (bounds.high[along] - moved.low[along]).min(moved.high[along] - bounds.low[along]);
            // A body that rests on a floor passes the seams in it.
            if across < passes {
                continue;
            }
            // The engine may find a floor or a ceiling that is only just reached a tick later.
            let is_just_reached = axis == 1 && face.gap + gap > motion.y.abs();
            if across < stops || depth > passes.max(0.0) || is_just_reached {
                first_in_doubt = Some(first_in_doubt.map_or(share, |other| other.min(share)));
            } else if first.is_none_or(|(earliest, _)| share < earliest) {
                first = Some((share, face));
            }
        }
    }
    // At a seam, the box that is only brushed is met no sooner than the one beside it.
    let is_settled = |doubt: f32| first.is_some_and(|(share, _)| share <= doubt + SAME_MOMENT);
    first_in_doubt.is_none_or(is_settled).then_some(first)
}

/// Whether `body` is deeper in a solid box than one that only brushes it.
pub fn is_inside(character: &Character, body: Aabb, obstacle: &Obstacle) -> bool {
    obstacle.kind == Kind::Solid
        && obstacle.bounds.within(body).size().min_element() > brush_depths(character)[0].max(0.0)
}

/// The overlap under which the body passes a box, and that from which it is stopped.
fn brush_depths(character: &Character) -> [f32; 2] {
    match character.corner_radius {
        Some(0.0) => BRUSH_MARGINS.map(|margins| margins * character.margin),
        _ => [-character.margin * GAP_SHARE / 2.0, TOO_CLOSE_TO_CALL],
    }
}

/// Whether a foot that is not square, and is already lower than a platform, may meet its end.
fn may_catch_corner(character: &Character, platform: Aabb, body: Aabb, motion: Vec2) -> bool {
    let rounding = character.corner_radius.unwrap_or(body.size().x / 2.0);
    let passed = body.swept(motion);
    let is_by_end = |x: f32| (passed.low.x..passed.high.x).contains(&x);
    motion.y <= 0.0
        && (CLEARANCE..rounding + CLEARANCE * rounding.min(1.0))
            .contains(&(platform.high.y - body.low.y))
        && (is_by_end(platform.low.x) || is_by_end(platform.high.x))
}
