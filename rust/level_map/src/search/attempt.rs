//! One try at getting to a place: how it is to be played, and what came of it.

use rust_platformer_core::{Snapshot, Vec2};

use super::flight::FlightStatus;
use crate::geometry::Aabb;
use crate::ground::Stretch;
use crate::keys::Inputs;

/// Where the body's origin is to get to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aim {
    /// It must come down on this line.
    Ground(Stretch),
    /// It must be in this box with up held.
    Ladder(Aabb),
    Touch(Aabb),
}

#[derive(Clone)]
pub struct Attempt {
    /// Where the body starts from rest.
    pub rest: Vec2,
    pub opening: Inputs,
    pub style: Style,
}

/// How the body is steered once the opening is over.
#[derive(Clone, Copy, Default)]
pub struct Style {
    /// It runs to this x, and leaves its footing there.
    pub takeoff: f32,
    /// If the ground ends before that, it waits this many ticks and then jumps.
    pub lateness: u16,
    pub leaving: Leaving,
    /// Jump is let go after this many ticks.
    pub hold: u16,
    /// It heads for this x until it has passed this height, to get round something.
    pub detour: Option<Vec2>,
    /// Before that, it holds this direction for this many ticks.
    pub first_lean: Option<(i8, u16)>,
    pub landing: f32,
    /// How many moves in the air it makes, and how far it falls before the last and before the others.
    pub air_moves: u8,
    pub waits: [f32; 2],
    /// Instead of falling that far, it lets this many ticks pass, and so may still be rising.
    pub pauses: Option<[u16; 2]>,
    pub dashes_first: bool,
    pub dashes_up: bool,
    pub jumps_off_walls: bool,
    /// The buttons that it holds as it falls, for a game's own moves.
    pub falls_with: u16,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Leaving {
    #[default]
    Jump,
    Walk,
    Drop,
}

pub struct Outcome {
    pub rest: Snapshot,
    pub inputs: Inputs,
    pub status: FlightStatus,
    /// Where it last left its footing.
    pub left_from: Vec2,
    /// How near it came to the aim by a way round what is between, where that was, and after how many
    /// ticks.
    pub miss: f32,
    pub nearest: Vec2,
    pub ticks_to_nearest: usize,
    /// Where it came down through the height of the ground that it aimed at.
    pub crossing: Option<Vec2>,
    /// How fast it went across at its end.
    pub speed: f32,
}

impl Attempt {
    /// Two of one kind differ only in how much and when.
    pub fn kind(&self) -> impl PartialEq + use<> {
        let Style { takeoff, leaving, detour, air_moves, dashes_up, .. } = self.style;
        let way = takeoff > self.rest.x;
        (self.opening.ticks() > 0, way, leaving, detour.is_some(), air_moves, dashes_up)
    }
}

impl Aim {
    pub fn bounds(self) -> Aabb {
        match self {
            Self::Ground(ends) => Aabb::around(ends),
            Self::Ladder(area) | Self::Touch(area) => area,
        }
    }

    pub fn nearest_to(self, point: Vec2) -> Vec2 {
        let Self::Ground([a, b]) = self else {
            return self.bounds().nearest_to(point);
        };
        a.lerp(b, ((point - a).dot(b - a) / a.distance_squared(b).max(1e-6)).clamp(0.0, 1.0))
    }

    pub fn distance(self, point: Vec2) -> f32 {
        self.nearest_to(point).distance(point)
    }
}
