//! The `RustPlatformer` and `RustPlatformerMove` nodes. Each has a property of the other's type, so
//! they are declared together. This file holds the properties that are not a built-in move's settings,
//! and their comments are the editor's help.

use std::rc::Rc;

use godot::classes::CharacterBody2D;
use godot::prelude::*;
use rust_platformer_core::Action;

use super::input::bindings::Binding;
use super::tuning::RustPlatformerTuning;
use crate::support::complaints::Complaints;
use crate::support::script_errors;
use crate::support::watched::{Kept, Watched};
use press::Press;
use runtime::{History, Runtime, ScriptDefaults};

with_all_settings! {
    /// A 2D platformer character that runs and jumps as soon as it has a collision shape.
    ///
    /// It reads the Input Map and calls `move_and_slide()` on every physics tick, so a script that
    /// extends it must not call that again. Every further move is off until you switch it on. "Up" is
    /// `up_direction`, and every property can be changed while the game runs.
    ///
    /// Ground can carry the metadata, or the tile custom data, `traction` (1 is normal, 0.1 is ice),
    /// `bounce` (0 to 1) and `slick` (a wall that gives no hold). An Area2D or a tile marked
    /// `climbable` is a ladder.
    #[derive(GodotClass)]
    #[class(init, tool, base = CharacterBody2D)]
    pub struct RustPlatformer {
        /// Settings that several characters share. While this is set, its values replace the
        /// character's own, and the Inspector hides those. They come back when you clear it.
        #[export]
        #[var(set)]
        shared_tuning: Option<Gd<RustPlatformerTuning>>,
        /// The height of a full jump under the project's gravity. Setting it rewrites `jump_velocity`;
        /// it is not stored itself.
        #[export(range = (0.0, 400.0, 0.1, or_greater, suffix = "px"))]
        #[var(get, set, usage_flags = [EDITOR])]
        jump_height: PhantomVar<f32>,
        /// How long a full jump rises. Setting it rewrites `jump_velocity` and `gravity_scale` and
        /// keeps the height; it is not stored itself.
        #[export(range = (0.0, 2.0, 0.001, or_greater, suffix = "s"))]
        #[var(get, set, usage_flags = [EDITOR])]
        time_to_apex: PhantomVar<f32>,
    } then {
        /// Gravity pulls this character against its `up_direction`, at the strength of the gravity
        /// around it, and the body turns to stand that way. Reverse `up_direction` to walk on the
        /// ceiling, where left and right stay as they are on the screen.
        #[export_group(name = "Own Gravity")]
        #[export]
        pub own_gravity_enabled: bool,
        /// The middle of a planet. While this is set, `up_direction` points away from it, and right
        /// leads clockwise round it.
        #[export(node_path = ("Node2D"))]
        own_gravity_center: NodePath,
        /// When false, input is ignored, manual input too. Gravity and braking go on. A button that is
        /// already down when this becomes true does not count as pressed.
        #[export_group(name = "Input")]
        #[export]
        #[var(set)]
        #[init(val = true)]
        controls_enabled: bool,
        /// Where input comes from; an `INPUT_*` constant.
        #[export]
        #[var(set, hint = ENUM, hint_string = "Actions,Manual")]
        pub input_source: i32,
        /// The action that moves left. Empty means unused. While an action with a default name is
        /// missing from the Input Map, the matching `ui_*` action stands in.
        #[export]
        #[init(val = Binding::Left.default_name().into())]
        action_left: StringName,
        /// The action that moves right.
        #[export]
        #[init(val = Binding::Right.default_name().into())]
        action_right: StringName,
        /// The action that jumps.
        #[export]
        #[init(val = Binding::Button(Action::Jump).default_name().into())]
        action_jump: StringName,
        /// The action that drops through, crouches and climbs down.
        #[export]
        #[init(val = Binding::Down.default_name().into())]
        action_down: StringName,
        /// The action that climbs up.
        #[export]
        #[init(val = Binding::Up.default_name().into())]
        action_up: StringName,
        /// The action that dashes. Read only while `dash_enabled` is on.
        #[export]
        #[init(val = Binding::Button(Action::Dash).default_name().into())]
        action_dash: StringName,
        /// The action that runs at `run_button_speed`. Read only while that is above 0.
        #[export]
        #[init(val = Binding::Button(Action::Run).default_name().into())]
        action_run: StringName,
        /// Appended to every action name, for local multiplayer: `_p2` reads `jump_p2`.
        #[export]
        action_suffix: StringName,
        /// A stick that is tilted part of the way gives part of the speed. When this is off, any
        /// tilt past the deadzone gives full speed.
        #[export]
        #[init(val = true)]
        stick_sets_speed: bool,
        /// When false, the character moves only when you call `step()`.
        #[export_group(name = "Stepping")]
        #[export]
        #[init(val = true)]
        auto_step: bool,
        /// Saves time in crowds. A character at rest on fixed ground then skips most ticks, and
        /// does not emit `before_move` or `after_move` on them. It wakes at once for input, a
        /// method call, a new velocity or position, or a moving body that comes near. It notices
        /// any other change within 0.1 s. It never sleeps under `step()`, with a
        /// RustPlatformerMove, or with its own gravity.
        #[export]
        can_sleep: bool,

        /// The direction held, each axis from -1 to 1, with y pointing down. Write it under
        /// `INPUT_MANUAL`.
        #[var]
        pub input_move: Vector2,
        /// Whether jump is held. Write it under `INPUT_MANUAL`.
        #[var]
        input_jump: bool,
        /// Whether dash is held. Write it under `INPUT_MANUAL`.
        #[var]
        input_dash: bool,
        /// Whether the run button is held. Write it under `INPUT_MANUAL`.
        #[var]
        input_run: bool,
        /// Whether `lock_controls()` or a launch is keeping input from acting. Read-only.
        #[var(get, no_set)]
        controls_locked: PhantomVar<bool>,
        /// The RustPlatformerMove in progress, or null. Read-only.
        #[var(get, no_set)]
        current_move: PhantomVar<Option<Gd<RustPlatformerMove>>>,
        /// What the character is doing; a `STATE_*` constant. Read-only.
        #[var(get, no_set)]
        move_state: PhantomVar<i32>,
        /// -1 when facing left, 1 when facing right. Writing 0 leaves it as it is.
        #[var(get, set)]
        facing: PhantomVar<i32>,
        /// Air jumps left before the next landing. Write up to `max_air_jumps` to refill them.
        #[var(get, set)]
        air_jumps_left: PhantomVar<i32>,
        /// Air dashes left before the next landing. Write up to `max_air_dashes` to refill them.
        #[var(get, set)]
        air_dashes_left: PhantomVar<i32>,
        /// Everything about the character that changes from tick to tick: its position, velocity,
        /// timers, moves and modifiers. To rewind, write it back to this node or to one with the
        /// same settings. That emits no signals. If you read it during a tick, before the body has
        /// moved, you get the start of that tick. After rewinding to a distant place, call
        /// `reset_physics_interpolation()`.
        #[var(get = snapshot_getter, set)]
        snapshot: PhantomVar<PackedByteArray>,
        /// True while `step()` repeats ticks after a rewind, until a new tick starts. It is also
        /// true on the copy of the character that a level map plays. Skip sounds and particles
        /// while it is true. Read-only.
        #[var(no_set)]
        resimulating: bool,

        #[init(val = Runtime::for_new(base.to_init_gd()))]
        runtime: Runtime<RustPlatformerMove>,
        base: Base<CharacterBody2D>,
    }
}

/// A move of your own, as a script that owns the character's body for a while.
///
/// Add it as a child of a RustPlatformer. On each tick the moves are asked `_can_start()` in the
/// order of the children, before the built-in ones. The one in progress sets `character.velocity`
/// in `_tick()`, until it calls `finish()` or is interrupted. A level map plays it in the editor only
/// if its script has `@tool`.
#[derive(GodotClass)]
#[class(init, tool, base = Node)]
pub struct RustPlatformerMove {
    /// A move that is off never starts, and is cancelled if it is in progress. An error in its
    /// script turns this off, except in a release export.
    #[export]
    #[init(val = true)]
    pub enabled: bool,
    /// The Input Map action of the move's button; the character's `action_suffix` is appended.
    /// `jump`, `dash` and `run` mean the character's own buttons. Empty means none.
    #[export]
    pub action: StringName,
    /// The animation that a RustPlatformerAnimator plays during the move. You can change it while
    /// the move runs. For a move that runs alongside, the animator first looks for one with the
    /// state's name added, such as `shoot_run`.
    #[export]
    pub animation: StringName,
    /// The move finishes by itself after this long. 0 leaves that to `finish()`.
    #[export(range = (0.0, 2.0, 0.001, or_greater, suffix = "s"))]
    finishes_after: f32,
    /// For an attack, a shot or a carry: the character goes on running and jumping, and any other move
    /// goes on too. Without a `_can_start()`, a press of `action` starts it.
    #[export]
    #[var(set)]
    pub runs_alongside: bool,
    /// While the character is on the floor, a move that runs alongside keeps it from running and
    /// turning. It can then jump only with `keeps_jumping`, and dash or grab only if `interrupted_by`
    /// says so.
    #[export]
    roots_on_floor: bool,
    /// Gravity goes on acting, after `_tick()`.
    #[export_group(name = "While It Runs")]
    #[export]
    keeps_gravity: bool,
    /// Left and right go on running and turning the character, after `_tick()`.
    #[export]
    keeps_steering: bool,
    /// The player can still jump wherever that is possible without the move. The jump ends the
    /// move, unless the move runs alongside.
    #[export]
    keeps_jumping: bool,
    /// What else ends the move; `INTERRUPT_*` flags. A launch always ends one that does not run
    /// alongside.
    #[export(flags = (Dash = 1, Grabs = 2, Moves = 4))]
    interrupted_by: u32,
    /// The height of the collider, which grows back once there is room. 0 leaves it as it is.
    #[export(range = (0.0, 128.0, 0.1, or_greater, suffix = "px"))]
    collider_height: f32,
    /// How long a press of `action` is kept if the move cannot start at once. For the action
    /// `jump`, the character's `jump_buffer_time` applies instead.
    #[export_group(name = "Memory")]
    #[export(range = (0.0, 0.5, 0.001, or_greater, suffix = "s"))]
    #[init(val = 0.1)]
    press_buffer_time: f32,
    /// The script's variables that go into the character's `snapshot`. They cannot be objects.
    #[export]
    #[var(set)]
    pub remembered: PackedStringArray,
    #[var(get = _get_cleared_defaults, set = _set_cleared_defaults, usage_flags = [STORAGE, INTERNAL])]
    _cleared_defaults: PhantomVar<PackedStringArray>,

    /// Whether the move's own action is held. Write it under `INPUT_MANUAL`; for `jump`, write the
    /// character's `input_jump`.
    #[var]
    pub input_held: bool,
    /// The RustPlatformer that this is a child of. Read-only.
    #[var(get, no_set)]
    character: PhantomVar<Option<Gd<RustPlatformer>>>,

    /// The character's `velocity` as if `up_direction` were up on the screen, so that a move works
    /// under any gravity.
    #[var(get, set)]
    upright_velocity: PhantomVar<Vector2>,

    parent: Option<Kept<RustPlatformer>>,
    pub press: Press,
    /// The seconds that it has been in progress, which are counted only for `finishes_after`.
    elapsed: f32,
    /// The names in `remembered`, which cost more to make than to look up.
    variable_names: Rc<[StringName]>,
    defaults: ScriptDefaults,
    pub has_failed: bool,
    pub history: History,
    /// While `_end()` runs, the character whose move it was, though it may have been taken away.
    pub leaving: Option<Watched<RustPlatformer>>,
    /// Why it was not in progress on the last tick, for the debug overlay.
    #[init(val = "no tick has run")]
    pub why_not: &'static str,
    error_watch: Option<Rc<script_errors::ErrorWatch>>,
    complaints: Complaints,
    base: Base<Node>,
}

/// A macro, so that it borrows these fields alone.
macro_rules! action_names {
    ($node:ident) => {
        $crate::character::input::bindings::Names {
            actions: [
                &$node.action_left,
                &$node.action_right,
                &$node.action_jump,
                &$node.action_down,
                &$node.action_up,
                &$node.action_dash,
                &$node.action_run,
            ],
            suffix: &$node.action_suffix,
        }
    };
}

// After the structs, since gdext defines macros there that they use.
mod alongside;
mod api;
mod commands;
mod constants;
mod inspector;
pub mod lifecycle;
mod move_api;
mod move_button;
mod move_defaults;
mod move_memory;
pub mod move_script;
mod own_gravity;
mod own_moves;
pub mod plan;
mod press;
mod questions;
mod rewind;
mod runtime;
mod settings;
mod tick;
pub mod twin_play;
mod unused_marks;
