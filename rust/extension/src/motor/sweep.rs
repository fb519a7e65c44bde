//! Trying a motion of the body without making it.

use godot::classes::KinematicCollision2D;
use godot::prelude::*;
use rust_platformer_core::Vec2;

use super::Body;
use crate::frame::Frame;

/// The engine's own allowance on `floor_max_angle`, in radians.
const ANGLE_SLACK: f32 = 0.01;
/// A normal with less than this sideways is flat, but for rounding.
pub const FLAT: f32 = 0.01;

/// All vectors are in the character's frame, and offsets are from where the body is.
#[derive(Clone, Copy)]
pub struct Sweeper<'a> {
    pub body: &'a Body,
    pub frame: Frame,
}

pub struct Hit {
    pub collision: Gd<KinematicCollision2D>,
    pub normal: Vec2,
    pub travel: Vec2,
}

impl Hit {
    pub fn new(collision: Gd<KinematicCollision2D>, frame: Frame) -> Self {
        Self {
            normal: frame.to_local(collision.get_normal()),
            travel: frame.to_local(collision.get_travel()),
            collision,
        }
    }
}

pub fn is_sloped(normal: Vec2) -> bool {
    normal.x.abs() > FLAT
}

impl Sweeper<'_> {
    pub fn hit(self, from: Vec2, motion: Vec2) -> Option<Hit> {
        let (hit, collision) = self.test(from, motion, false);
        hit.then(|| Hit::new(collision, self.frame))
    }

    /// As `hit`, but something that the body already touches counts too.
    pub fn touch(self, from: Vec2, motion: Vec2) -> Option<Hit> {
        let (hit, collision) = self.test(from, motion, true);
        hit.then(|| Hit::new(collision, self.frame))
    }

    pub fn is_clear(self, from: Vec2, motion: Vec2) -> bool {
        !self.test(from, motion, false).0
    }

    /// Whether the body could be at `offset`, about to fall, without being pushed out.
    pub fn can_fall_from(self, offset: Vec2) -> bool {
        let fall = Vec2::NEG_Y * 0.1;
        let (hit, collision) = self.test(offset, fall, false);
        let push_back = self.frame.to_local(collision.get_travel()) - fall;
        !hit && push_back.length() <= self.body.get_safe_margin() * 1.5
    }

    pub fn is_floor(self, normal: Vec2) -> bool {
        normal.y >= (self.body.get_floor_max_angle() + ANGLE_SLACK).cos()
    }

    pub fn floor_below(self, from: Vec2, distance: f32) -> Option<Hit> {
        self.touch(from, Vec2::NEG_Y * distance).filter(|hit| self.is_floor(hit.normal))
    }

    /// The floor that the body stands on, which may have sunk by up to `reach` since the last move.
    pub fn floor(self, reach: f32) -> Option<Hit> {
        let body = self.body;
        // A floor found by snapping leaves no collision behind.
        (0..body.get_slide_collision_count())
            .rev()
            .filter_map(|index| body.get_slide_collision(index))
            .map(|collision| Hit::new(collision, self.frame))
            .find(|hit| self.is_floor(hit.normal))
            .or_else(|| self.floor_below(Vec2::ZERO, reach))
    }

    /// How far above the body's origin a contact is.
    pub fn height_of(self, hit: &Hit) -> f32 {
        self.frame.to_local(hit.collision.get_position() - self.body.get_global_position()).y
    }

    fn test(
        self,
        from: Vec2,
        motion: Vec2,
        touching_counts: bool,
    ) -> (bool, Gd<KinematicCollision2D>) {
        let collision = KinematicCollision2D::new_gd();
        let start = self.body.get_global_transform().translated(self.frame.to_world(from));
        let motion = self.frame.to_world(motion);
        let mut body = self.body.clone();
        let margin = body.get_safe_margin();
        let hit = with_exact_one_ways(self.body, motion.length(), || {
            body.test_move_ex(start, motion)
                .collision(&collision)
                .safe_margin(margin)
                .recovery_as_collision(touching_counts)
                .done()
        });
        (hit, collision)
    }
}

/// The engine judges a one-way hit a further 30% along the motion (it reads a solver setting that
/// is in pixels as a fraction). That deep, a thin platform or a narrow foothold seems to be hit
/// from below or from the side, and the body falls through. This shortens the look-ahead for one move.
pub fn with_exact_one_ways<T>(body: &Body, distance: f32, action: impl FnOnce() -> T) -> T {
    use godot::classes::PhysicsServer2D;
    use godot::classes::physics_server_2d::SpaceParameter;
    const LOOK_AHEAD: f32 = 0.03;
    const SETTING: SpaceParameter = SpaceParameter::CONTACT_MAX_ALLOWED_PENETRATION;

    let mut server = PhysicsServer2D::singleton();
    let space = server.body_get_space(body.get_rid());
    let usual = server.space_get_param(space, SETTING);
    server.space_set_param(space, SETTING, usual.min(LOOK_AHEAD / distance));
    let result = action();
    server.space_set_param(space, SETTING, usual);
    result
}
