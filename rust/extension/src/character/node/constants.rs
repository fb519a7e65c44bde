//! The node's constants. Their comments are the editor's help.

use godot::prelude::*;

// The glob brings the hidden items that gdext generates beside the struct.
use super::*;

#[godot_api(secondary)]
impl RustPlatformer {
    /// Standing still.
    #[constant]
    pub const STATE_IDLE: i32 = 0;
    /// Moving along the floor, or moving at all in top-down motion.
    #[constant]
    pub const STATE_RUN: i32 = 1;
    /// Rising.
    #[constant]
    pub const STATE_JUMP: i32 = 2;
    /// Falling.
    #[constant]
    pub const STATE_FALL: i32 = 3;
    /// Sliding down a wall.
    #[constant]
    pub const STATE_WALL_SLIDE: i32 = 4;
    /// Dashing.
    #[constant]
    pub const STATE_DASH: i32 = 5;
    /// Crouching on the floor, still or crawling.
    #[constant]
    pub const STATE_CROUCH: i32 = 6;
    /// On a ladder.
    #[constant]
    pub const STATE_CLIMB: i32 = 7;
    /// Hanging from a ledge.
    #[constant]
    pub const STATE_LEDGE_HANG: i32 = 8;
    /// Pulling up onto a ledge.
    #[constant]
    pub const STATE_LEDGE_CLIMB: i32 = 9;
    /// A RustPlatformerMove is in progress; see `current_move`.
    #[constant]
    pub const STATE_CUSTOM: i32 = 10;

    /// A jump from the floor.
    #[constant]
    pub const JUMP_FLOOR: i32 = 0;
    /// A jump within `coyote_time` of leaving the floor.
    #[constant]
    pub const JUMP_COYOTE: i32 = 1;
    /// One of the `max_air_jumps`.
    #[constant]
    pub const JUMP_AIR: i32 = 2;
    /// A jump off a wall.
    #[constant]
    pub const JUMP_WALL: i32 = 3;
    /// A jump off a ladder or from a ledge.
    #[constant]
    pub const JUMP_CLIMB: i32 = 4;
    /// A jump by `force_jump()`.
    #[constant]
    pub const JUMP_FORCED: i32 = 5;

    /// The press came just after coyote time ended.
    #[constant]
    pub const MISSED_TOO_LATE: i32 = 0;
    /// The press came just before the jump buffer would have kept it.
    #[constant]
    pub const MISSED_TOO_EARLY: i32 = 1;
    /// The press came in mid-air, with no jump left or during a launch.
    #[constant]
    pub const MISSED_IN_AIR: i32 = 2;
    /// The press came while `lock_controls()` or a launch had locked the controls.
    #[constant]
    pub const MISSED_LOCKED: i32 = 3;

    /// Speed changes at a constant rate.
    #[constant]
    pub const EASING_LINEAR: i32 = 0;
    /// The "lerp" feel: speed closes on its target at `acceleration / speed` (or `friction /
    /// speed`) per second.
    #[constant]
    pub const EASING_EXPONENTIAL: i32 = 1;
    /// No ramp, except on ice, with `air_control` below 1, and after a knock.
    #[constant]
    pub const EASING_INSTANT: i32 = 2;

    /// Jump, with down held, drops through.
    #[constant]
    pub const DROP_DOWN_AND_JUMP: i32 = 0;
    /// Down alone drops through.
    #[constant]
    pub const DROP_DOWN: i32 = 1;
    /// Only `drop_through()` drops through.
    #[constant]
    pub const DROP_NONE: i32 = 2;

    /// A dash goes left or right.
    #[constant]
    pub const DASH_SIDEWAYS: i32 = 0;
    /// A dash goes in the nearest of eight directions to the one held.
    #[constant]
    pub const DASH_EIGHT_WAY: i32 = 1;

    /// Input is read from the Input Map.
    #[constant]
    pub const INPUT_ACTIONS: i32 = 0;
    /// A script writes `input_move`, `input_jump` and `input_dash`: for AI, cutscenes, replays and
    /// networks.
    #[constant]
    pub const INPUT_MANUAL: i32 = 1;
}
