//! What the rules need to know of the level.

use glam::Vec2;

use crate::side::Side;

/// Questions about the level around the body. They cost physics queries, so each is asked only on
/// a tick whose outcome depends on it. The default answers describe open space.
pub trait Surroundings {
    /// Width and height of the standing body.
    fn size(&self) -> Vec2 {
        Vec2::ZERO
    }

    fn traction(&self) -> f32 {
        1.0
    }

    fn bounce(&self) -> f32 {
        0.0
    }

    /// How far the floor rises for each pixel to the right.
    fn floor_slope(&self) -> f32 {
        0.0
    }

    fn floor_within(&self, _distance: f32) -> bool {
        false
    }

    fn wall_within(&self, _side: Side, _distance: f32) -> bool {
        false
    }

    /// How fast the wall that the body touches is moving.
    fn wall_velocity(&self, _side: Side) -> Vec2 {
        Vec2::ZERO
    }

    /// The shift that puts the feet through a one-way floor. None when solid ground holds them.
    fn way_down(&self) -> Option<Vec2> {
        None
    }

    /// Whether the crouched body has room to stand.
    fn has_headroom(&self) -> bool {
        true
    }

    /// Whether a point, measured from between the feet, is on something climbable.
    fn ladder_at(&self, _point: Vec2) -> bool {
        false
    }

    /// How fast the ladder that the body is on has moved since the last tick.
    fn ladder_velocity(&self) -> Vec2 {
        Vec2::ZERO
    }

    /// A top to stand on beside the body, from `lowest` to `highest` above the feet.
    fn ledge(&self, _side: Side, _lowest: f32, _highest: f32) -> Option<Ledge> {
        None
    }

    fn zones(&self) -> Zones {
        Zones::default()
    }
}

/// Surroundings with nothing in them.
pub struct OpenSpace;

impl Surroundings for OpenSpace {}

#[derive(Clone, Copy, Debug)]
pub struct Ledge {
    /// Above the feet.
    pub height: f32,
    pub velocity: Vec2,
}

/// What the zones that the body is in do to it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Zones {
    pub wind: Vec2,
    pub launch_height: f32,
    pub hazard: bool,
}

/// The outcome of moving by a [`Plan`](crate::Plan).
#[derive(Clone, Copy, Debug, Default)]
pub struct Contacts {
    /// What collisions left of the plan's `travel`.
    pub velocity: Vec2,
    /// How far the body went, less what its floor carried it.
    pub moved: Vec2,
    pub floor: Option<Floor>,
    /// A wall that can be slid on, jumped from and grabbed.
    pub wall: Option<Side>,
    pub ceiling: bool,
    /// Two things press on the body, with too little room for it between them.
    pub crushed: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Floor {
    /// Of a moving platform or a conveyor.
    pub velocity: Vec2,
    /// The part of that which a body keeps when it leaves.
    pub given_on_leaving: Vec2,
}
