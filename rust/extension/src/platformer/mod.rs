//! The `RustPlatformer` node. This file holds its properties; their comments are the editor's help.

use godot::classes::CharacterBody2D;
use godot::prelude::*;
use rust_platformer_core::Tuning;

use crate::actions::{self, DEFAULT_NAMES};
pub use lifecycle::{NO_CHARACTER, character_for};
use tick::Runtime;

const DEFAULT: Tuning = Tuning::DEFAULT;

/// A 2D platformer character that runs and jumps as soon as it has a collision shape.
///
/// It reads the Input Map and calls `move_and_slide()` on every physics tick, so a script that
/// extends it must not call that again. Every further move is off until you switch it on. "Up" is
/// `up_direction`, and every property can be changed while the game runs.
///
/// A floor can carry the metadata, or the tile custom data, `traction` (1 is normal, 0.1 is ice)
/// and `bounce` (0 to 1). An Area2D or a tile marked `climbable` is a ladder.
#[derive(GodotClass)]
#[class(init, tool, base = CharacterBody2D)]
pub struct RustPlatformer {
    /// Top running speed.
    #[export(range = (0.0, 1000.0, 1.0, or_greater, suffix = "px/s"))]
    #[init(val = DEFAULT.speed)]
    speed: f32,
    /// How quickly the character gains speed while a direction is held.
    #[export(range = (0.0, 6000.0, 1.0, or_greater, suffix = "px/s²"))]
    #[init(val = DEFAULT.acceleration)]
    acceleration: f32,
    /// How quickly the character stops when no direction is held.
    #[export(range = (0.0, 6000.0, 1.0, or_greater, suffix = "px/s²"))]
    #[init(val = DEFAULT.friction)]
    friction: f32,
    /// The speed at which a jump starts. Either sign jumps up. `jump_height` sets it in pixels.
    #[export(range = (-1200.0, 0.0, 0.1, or_less, or_greater, suffix = "px/s"))]
    #[init(val = DEFAULT.jump_velocity)]
    jump_velocity: f32,
    /// How long after running off an edge a jump still works. 0 turns this off.
    #[export(range = (0.0, 0.5, 0.001, or_greater, suffix = "s"))]
    #[init(val = DEFAULT.coyote_time)]
    coyote_time: f32,
    /// How long before landing a press still jumps. 0 turns this off.
    #[export(range = (0.0, 0.5, 0.001, or_greater, suffix = "s"))]
    #[init(val = DEFAULT.jump_buffer_time)]
    jump_buffer_time: f32,
    /// Scales gravity while falling. Above 1, jumps feel less floaty.
    #[export(range = (0.0, 5.0, 0.01, or_greater, suffix = "×"))]
    #[init(val = DEFAULT.fall_multiplier)]
    fall_multiplier: f32,
    /// Scales the rise, once, when jump is released early. 1 makes every jump a full one.
    #[export(range = (0.0, 1.0, 0.01, suffix = "×"))]
    #[init(val = DEFAULT.jump_cut)]
    jump_cut: f32,
    /// The height of a full jump under the project's gravity. Setting it rewrites `jump_velocity`;
    /// it is not stored itself.
    #[export_group(name = "Jump")]
    #[export(range = (0.0, 400.0, 0.1, or_greater, suffix = "px"))]
    #[var(get, set, usage_flags = [EDITOR])]
    jump_height: PhantomVar<f32>,
    /// How long a full jump rises. Setting it rewrites `jump_velocity` and `gravity_scale` and
    /// keeps the height; it is not stored itself.
    #[export(range = (0.0, 2.0, 0.001, or_greater, suffix = "s"))]
    #[var(get, set, usage_flags = [EDITOR])]
    time_to_apex: PhantomVar<f32>,
    /// Jumps that can be made in the air; 1 is a double jump. A floor, a ladder or a ledge refills
    /// them.
    #[export(range = (0.0, 5.0, 1.0, or_greater, suffix = "jumps"))]
    #[init(val = DEFAULT.max_air_jumps.into())]
    max_air_jumps: i32,
    /// How speed changes; an `EASING_*` constant.
    #[export_group(name = "Run")]
    #[export]
    #[var(hint = ENUM, hint_string = "Linear,Exponential,Instant")]
    #[init(val = DEFAULT.easing as i32)]
    easing: i32,
    /// Scales `acceleration` while pushing against the motion.
    #[export(range = (0.0, 5.0, 0.01, or_greater, suffix = "×"))]
    #[init(val = DEFAULT.turn_multiplier)]
    turn_multiplier: f32,
    /// Scales `acceleration` and `friction` in the air.
    #[export(range = (0.0, 2.0, 0.01, or_greater, suffix = "×"))]
    #[init(val = DEFAULT.air_control)]
    air_control: f32,
    /// Scales `get_gravity()`, so the project's gravity and Area2D overrides apply.
    #[export_group(name = "Gravity")]
    #[export(range = (0.0, 5.0, 0.001, or_greater, suffix = "×"))]
    #[init(val = DEFAULT.gravity_scale)]
    gravity_scale: f32,
    /// The character never falls faster than this.
    #[export(range = (0.0, 3000.0, 1.0, or_greater, suffix = "px/s"))]
    #[init(val = DEFAULT.max_fall_speed)]
    max_fall_speed: f32,
    /// Scales gravity near the top of a jump while jump is held. The jump hangs longer and keeps
    /// its height. 1 turns this off.
    #[export(range = (0.05, 1.0, 0.01, suffix = "×"))]
    #[init(val = DEFAULT.apex_gravity_multiplier)]
    apex_gravity_multiplier: f32,
    /// Scales gravity and `max_fall_speed` while falling with down held. 1 turns this off.
    #[export(range = (1.0, 4.0, 0.01, or_greater, suffix = "×"))]
    #[init(val = DEFAULT.fast_fall_multiplier)]
    fast_fall_multiplier: f32,
    /// Jumps follow the same arc at every tick rate. Turn it off to move exactly as the usual
    /// tutorial script does, for levels that were tuned to that.
    #[export]
    #[init(val = DEFAULT.exact_arcs)]
    exact_arcs: bool,
    /// What drops the character through a one-way platform; a `DROP_*` constant.
    #[export_group(name = "Terrain")]
    #[export]
    #[var(hint = ENUM, hint_string = "Down and Jump,Down,None")]
    #[init(val = DEFAULT.drop_through_input as i32)]
    drop_through_input: i32,
    /// A jump that clips a ceiling's corner by up to this much slips round it, but never against
    /// its motion. 0 turns this off.
    #[export(range = (0.0, 16.0, 0.1, or_greater, suffix = "px"))]
    #[init(val = DEFAULT.corner_correction)]
    corner_correction: f32,
    /// The character walks up steps of up to this height. 0 turns this off.
    #[export(range = (0.0, 32.0, 0.1, or_greater, suffix = "px"))]
    #[init(val = DEFAULT.step_height)]
    step_height: f32,
    /// The force with which the character pushes a RigidBody2D. A crate needs about its mass times
    /// gravity to slide. 0 turns this off.
    #[export(range = (0.0, 20000.0, 1.0, or_greater, suffix = "kg·px/s²"))]
    #[init(val = DEFAULT.push_force)]
    push_force: f32,
    /// Pushing into a wall slows the fall.
    #[export_group(name = "Walls")]
    #[export]
    #[init(val = DEFAULT.wall_slide_enabled)]
    wall_slide_enabled: bool,
    /// Top speed of a wall slide.
    #[export(range = (0.0, 500.0, 1.0, or_greater, suffix = "px/s"))]
    #[init(val = DEFAULT.wall_slide_speed)]
    wall_slide_speed: f32,
    /// Jump, in the air beside a wall, pushes off it.
    #[export]
    #[init(val = DEFAULT.wall_jump_enabled)]
    wall_jump_enabled: bool,
    /// The speed away from the wall. The upward speed is that of any jump.
    #[export(range = (0.0, 1000.0, 1.0, or_greater, suffix = "px/s"))]
    #[init(val = DEFAULT.wall_jump_push)]
    wall_jump_push: f32,
    /// How far from a wall a wall jump still works.
    #[export(range = (0.0, 16.0, 0.1, or_greater, suffix = "px"))]
    #[init(val = DEFAULT.wall_jump_reach)]
    wall_jump_reach: f32,
    /// How long after leaving a wall a wall jump still works.
    #[export(range = (0.0, 0.5, 0.001, or_greater, suffix = "s"))]
    #[init(val = DEFAULT.wall_coyote_time)]
    wall_coyote_time: f32,
    /// How long a wall jump keeps its push, whatever direction is held.
    #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "s"))]
    #[init(val = DEFAULT.wall_jump_lock_time)]
    wall_jump_lock_time: f32,
    /// The dash action makes a burst of speed that ignores gravity.
    #[export_group(name = "Dash")]
    #[export]
    #[init(val = DEFAULT.dash_enabled)]
    dash_enabled: bool,
    /// Where a dash may go; a `DASH_*` constant. In top-down motion it goes eight ways.
    #[export]
    #[var(hint = ENUM, hint_string = "Sideways,Eight Way")]
    #[init(val = DEFAULT.dash_directions as i32)]
    dash_directions: i32,
    /// How far a dash goes.
    #[export(range = (0.0, 500.0, 1.0, or_greater, suffix = "px"))]
    #[init(val = DEFAULT.dash_distance)]
    dash_distance: f32,
    /// How long a dash takes.
    #[export(range = (0.001, 1.0, 0.001, or_greater, suffix = "s"))]
    #[init(val = DEFAULT.dash_duration)]
    dash_duration: f32,
    /// The wait from the end of one dash to the next.
    #[export(range = (0.0, 3.0, 0.001, or_greater, suffix = "s"))]
    #[init(val = DEFAULT.dash_cooldown)]
    dash_cooldown: f32,
    /// Dashes that can be started in the air. A floor, a ladder or a ledge refills them.
    #[export(range = (0.0, 5.0, 1.0, or_greater, suffix = "dashes"))]
    #[init(val = DEFAULT.max_air_dashes.into())]
    max_air_dashes: i32,
    /// Down, on the floor, shrinks the collider. The character stands up again where there is room.
    #[export_group(name = "Crouch")]
    #[export]
    #[init(val = DEFAULT.crouch_enabled)]
    crouch_enabled: bool,
    /// The height of the crouched collider.
    #[export(range = (1.0, 128.0, 0.1, or_greater, suffix = "px"))]
    #[init(val = DEFAULT.crouch_height)]
    crouch_height: f32,
    /// Top speed while crouched.
    #[export(range = (0.0, 500.0, 1.0, or_greater, suffix = "px/s"))]
    #[init(val = DEFAULT.crouch_speed)]
    crouch_speed: f32,
    /// Up and down climb an Area2D whose `climbable` metadata is true, or tiles whose `climbable`
    /// custom data is.
    #[export_group(name = "Climbing")]
    #[export]
    #[init(val = DEFAULT.climb_enabled)]
    climb_enabled: bool,
    /// Speed on a ladder.
    #[export(range = (0.0, 500.0, 1.0, or_greater, suffix = "px/s"))]
    #[init(val = DEFAULT.climb_speed)]
    climb_speed: f32,
    /// Falling past a ledge while pushing toward it grabs it. Up pulls the character up, jump
    /// jumps, and down or away lets go.
    #[export]
    #[init(val = DEFAULT.ledge_grab_enabled)]
    ledge_grab_enabled: bool,
    /// How long a pull-up takes.
    #[export(range = (0.001, 2.0, 0.001, or_greater, suffix = "s"))]
    #[init(val = DEFAULT.ledge_climb_time)]
    ledge_climb_time: f32,
    /// With `motion_mode` set to Floating, turns the body's x axis to point along its motion.
    #[export_group(name = "Top-Down")]
    #[export]
    #[init(val = DEFAULT.face_motion_enabled)]
    face_motion_enabled: bool,
    /// How quickly the body turns to face its motion.
    #[export(range = (0.0, 3600.0, 1.0, or_greater, suffix = "°/s"))]
    #[init(val = DEFAULT.face_motion_speed)]
    face_motion_speed: f32,
    /// When false, input is ignored. Gravity and braking go on.
    #[export_group(name = "Input")]
    #[export]
    #[init(val = true)]
    controls_enabled: bool,
    /// Where input comes from; an `INPUT_*` constant.
    #[export]
    #[var(hint = ENUM, hint_string = "Actions,Manual")]
    input_source: i32,
    /// The action that moves left. Empty means unused. While an action with a default name is
    /// missing from the Input Map, the matching `ui_*` action stands in.
    #[export]
    #[init(val = DEFAULT_NAMES[actions::LEFT].into())]
    action_left: StringName,
    /// The action that moves right.
    #[export]
    #[init(val = DEFAULT_NAMES[actions::RIGHT].into())]
    action_right: StringName,
    /// The action that jumps.
    #[export]
    #[init(val = DEFAULT_NAMES[actions::JUMP].into())]
    action_jump: StringName,
    /// The action that drops through, crouches and climbs down. Read only when something needs it.
    #[export]
    #[init(val = DEFAULT_NAMES[actions::DOWN].into())]
    action_down: StringName,
    /// The action that climbs up. Read only when something needs it.
    #[export]
    #[init(val = DEFAULT_NAMES[actions::UP].into())]
    action_up: StringName,
    /// The action that dashes. Read only while `dash_enabled` is on.
    #[export]
    #[init(val = DEFAULT_NAMES[actions::DASH].into())]
    action_dash: StringName,
    /// Appended to every action name, for local multiplayer: `_p2` reads `jump_p2`.
    #[export]
    action_suffix: StringName,
    /// When false, the character moves only when you call `step()`.
    #[export_group(name = "Stepping")]
    #[export]
    #[init(val = true)]
    auto_step: bool,
    /// For crowds: at rest on static ground, the character skips most ticks, and their
    /// `before_move` and `after_move`. Input, a call, or a written velocity or position wakes it at
    /// once, and a changed world within 0.1 s.
    /// A character whose `snapshot` or `step()` has been used never sleeps.
    #[export]
    can_sleep: bool,

    /// The direction held, each axis from -1 to 1, with y pointing down. Write it under
    /// `INPUT_MANUAL`.
    #[var]
    input_move: Vector2,
    /// Whether jump is held. Write it under `INPUT_MANUAL`.
    #[var]
    input_jump: bool,
    /// Whether dash is held. Write it under `INPUT_MANUAL`.
    #[var]
    input_dash: bool,
    /// What the character is doing; a `STATE_*` constant. Read-only.
    #[var(get, no_set)]
    move_state: PhantomVar<i32>,
    /// -1 when facing left, 1 when facing right. Read-only.
    #[var(get, no_set)]
    facing: PhantomVar<i32>,
    /// Air jumps left before the next landing. Write up to `max_air_jumps` to refill them.
    #[var(get, set)]
    air_jumps_left: PhantomVar<i32>,
    /// Air dashes left before the next landing. Write up to `max_air_dashes` to refill them.
    #[var(get, set)]
    air_dashes_left: PhantomVar<i32>,
    /// All that changes from tick to tick: position, velocity, timers, the move in progress and
    /// modifiers. Write it back, here or on a node with the same tuning, to rewind. That emits no
    /// signals.
    #[var(get, set)]
    snapshot: PhantomVar<PackedByteArray>,
    /// True from the start of a `step()` that repeats a tick already run before a rewind, until a
    /// fresh tick starts. Skip sounds and particles while it is. Read-only.
    #[var(no_set)]
    resimulating: bool,

    #[init(val = Runtime::for_new(base.to_init_gd()))]
    runtime: Runtime,
    base: Base<CharacterBody2D>,
}

// After the struct, since gdext defines a macro there that `api` uses.
mod api;
mod inspector;
mod lifecycle;
mod rewind;
mod settings;
mod tick;
