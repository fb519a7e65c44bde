//! What the map says of its limits and its misses.

use godot::prelude::*;
use rust_platformer_level_map::{FURTHEST_CELLS, Limit, MOST_PLACES, MOST_TICKS, Miss};

use super::stage::MOST_PIECES;
use crate::support::frame::Frame;

const MOST_NAMED: usize = 5;

/// `cell` is the size of the map's cells.
pub fn of_limit(limit: Limit, cell: f32) -> String {
    match limit {
        Limit::NoFloor => "The character finds nowhere to stand under where it is, so the map is empty. Put it above ground that its collision_mask meets.".into(),
        Limit::Extent => format!(
            "The ground goes on past the edge of the map, which is the bounds or else 48 cells past the level's last shape, and at most {:.0} px from the start. Set bounds round the part that matters.",
            FURTHEST_CELLS * cell
        ),
        Limit::Work => format!(
            "The level is larger than one map, which holds {MOST_PIECES} tiles and shapes, and {MOST_PLACES} cells of ground, ladders and zones, and plays {} million ticks. Set bounds round a part of it, or raise cell_size.",
            MOST_TICKS / 1_000_000
        ),
    }
}

pub fn of_unplayed((name, reason): &(String, String)) -> String {
    format!("The move \"{name}\" is not used, because {reason}")
}

pub fn of_point(point: Vector2) -> String {
    format!("({:.0}, {:.0})", point.x.round() + 0.0, point.y.round() + 0.0)
}

/// Left, right, high and low are as the character sees them.
pub fn of_shortfall(Miss { shortfall, is_blocked, .. }: &Miss) -> String {
    if *is_blocked {
        return "behind something solid or a hazard".into();
    }
    let side = if shortfall.x < 0.0 { "too far to the right" } else { "too far to the left" };
    let height = if shortfall.y < 0.0 { "too high" } else { "too low" };
    let parts =
        [(shortfall.x, side), (shortfall.y, height)].into_iter().filter(|part| part.0 != 0.0);
    let parts: Vec<_> =
        parts.map(|(pixels, fault)| format!("{:.0} px {fault}", pixels.abs())).collect();
    if parts.is_empty() {
        "touched, with no room to stop on it".into()
    } else {
        parts.join(" and ")
    }
}

pub fn of_miss(miss: &Miss, frame: Frame) -> String {
    let [from, place] = [miss.from, miss.place].map(|point| of_point(frame.to_world(point)));
    let missed = if miss.is_of_ground { format!("the ground at {place}") } else { "it".into() };
    format!("The nearest miss is from {from}: {missed} is {}.", of_shortfall(miss))
}

/// For a goal that is reached only if some of these bodies get out of the way.
pub fn of_obstacles<'a>(names: impl Iterator<Item = &'a String>) -> String {
    let names: Vec<_> = names.take(MOST_NAMED).map(|name| format!("\"{name}\"")).collect();
    format!(
        "The way to the goal is blocked unless a script moves {} aside, which the map cannot foresee. Mark it with opens_with, or lead a RustPlatformerLink past it.",
        names.join(" or ")
    )
}

/// What `name` may be a slip for.
pub fn nearest_name<'a>(name: &str, known: &'a [String]) -> Option<&'a String> {
    known.iter().min_by_key(|other| strsim::damerau_levenshtein(name, other))
}
