//! The `RustPlatformerLift` node. Its comments are the editor's help.

use std::rc::Rc;

use godot::classes::notify::CanvasItemNotification as Notification;
use godot::classes::{AnimatableBody2D, IAnimatableBody2D};
use godot::init::is_editor_hint;
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};

use crate::support::complaints::Complaints;
use crate::support::script_errors::ErrorWatch;

/// A moving platform that needs no script, and whose place is a function of its `time`.
///
/// Give it a collision shape and a picture, and drag its end in the 2D view. It carries whatever is
/// its child, such as a ladder or a hazard. It rewinds, and a level map can ride it.
#[derive(GodotClass)]
#[class(init, tool, base = AnimatableBody2D)]
pub struct RustPlatformerLift {
    /// It goes from where it is placed to this offset, and back.
    #[export]
    #[init(val = Vector2::new(96.0, 0.0))]
    pub end: Vector2,
    /// The time of the round trip, waits included.
    #[export(range = (0.1, 30.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = 4.0)]
    period: f64,
    /// How long it stands at each end.
    #[export(range = (0.0, 5.0, 0.01, or_greater, suffix = "s"))]
    wait_time: f64,
    /// How gently it starts and stops. At 0 its speed is even.
    #[export(range = (0.0, 1.0, 0.01))]
    #[init(val = 1.0)]
    easing: f64,
    /// The share of the round trip that is already done when `time` is 0.
    #[export(range = (0.0, 1.0, 0.01))]
    phase: f64,
    /// How many times it turns clockwise in each period.
    #[export(range = (-4.0, 4.0, 0.25, or_greater, or_less))]
    spin_turns: f64,
    /// It follows this curve in place of the line to `end`. The path may be its child.
    #[export_group(name = "Other Courses")]
    #[export(node_path = ("Path2D"))]
    #[var(get = get_track_path, set = set_track_path)]
    path: NodePath,
    /// When off, it starts over at the end, as a closed path needs.
    #[export]
    #[init(val = true)]
    comes_back: bool,
    /// It takes its position, rotation and scale from an animation of this player, and its period from the
    /// length of that. The player itself does not play it.
    #[export(node_path = ("AnimationPlayer"))]
    #[var(set)]
    animation_player: NodePath,
    /// The name of that animation.
    #[export]
    #[var(set)]
    animation: StringName,
    /// When false, the lift moves only when you call `step()` or write `time`.
    #[export_group(name = "Stepping")]
    #[export]
    #[init(val = true)]
    auto_step: bool,
    /// How fast `time` runs. At 0 the lift stands, and below that it goes backward.
    #[export(range = (-4.0, 4.0, 0.01, or_greater, or_less))]
    #[init(val = 1.0)]
    pub speed_scale: f64,
    /// The lift's clock in seconds, which alone decides where it is. Writing it puts the lift in
    /// that place at once, for the next `step()` of any character. After a large change, call
    /// `reset_physics_interpolation()`.
    #[var(set)]
    pub time: f64,

    #[init(val = memory::Drive::for_new(base.to_init_gd()))]
    drive: memory::Drive,
    /// While it has a script that gives its poses.
    error_watch: Option<Rc<ErrorWatch>>,
    script_has_failed: bool,
    /// What the editor last drew, and the warning that it last showed.
    shown: (Vec<Transform2D>, Option<String>),
    complaints: Complaints,
    base: Base<AnimatableBody2D>,
}

// After the struct, since gdext defines a macro there that they use.
mod course;
mod drawing;
mod drive;
mod memory;

#[godot_api]
impl IAnimatableBody2D for RustPlatformerLift {
    fn on_notification(&mut self, what: Notification) {
        match (what, is_editor_hint()) {
            (Notification::PHYSICS_PROCESS, false) => self.on_physics_frame(),
            (Notification::ENTER_TREE | Notification::WORLD_2D_CHANGED, _) => self.enter_world(),
            (Notification::READY, false) => self.start(),
            (Notification::PAUSED | Notification::DISABLED, false) => self.stand_still(),
            (Notification::PHYSICS_PROCESS, true) => self.follow_edits(),
            (Notification::DRAW, true) => self.draw_track(),
            _ => {}
        }
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        if property.property_name == "sync_to_physics" {
            property.usage = PropertyUsageFlags::NONE;
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.shown.1.iter().map(GString::from).collect()
    }
}

#[godot_api]
impl RustPlatformerLift {
    /// Return the offset and the turn of the lift, from where it is placed, at `time`. The answer must
    /// depend on `time` alone, and for a level map it must repeat after `period`. The editor and its
    /// map run this only if the script has `@tool`.
    #[func(virtual)]
    fn pose_at(&self, time: f64) -> Transform2D {
        let _ = time;
        Transform2D::IDENTITY
    }

    /// Lets `delta` seconds pass. With `auto_step` off, call it before you step the characters.
    #[func]
    fn step(&mut self, delta: f64) {
        if !(delta.is_finite() && delta >= 0.0) {
            let advice = "and did nothing. Pass the tick's length in seconds.";
            return self.complain("step", format!("step() was given {delta}, {advice}"));
        }
        if delta > 0.0 {
            self.drive.tick_length = Some(delta);
            self.set_time(self.time + delta * self.pace());
        }
    }

    // The usual name for the getter of `path` would hide the `get_path()` of Node.
    #[func]
    fn get_track_path(&self) -> NodePath {
        self.path.clone()
    }

    #[func]
    fn set_track_path(&mut self, path: NodePath) {
        (self.drive.has_path, self.path) = (!path.is_empty(), path);
    }

    #[func]
    fn set_animation_player(&mut self, animation_player: NodePath) {
        self.drive.has_player = !animation_player.is_empty();
        self.animation_player = animation_player;
    }

    #[func]
    fn set_animation(&mut self, animation: StringName) {
        (self.drive.has_animation, self.animation) = (!animation.is_empty(), animation);
    }

    #[func]
    fn set_time(&mut self, time: f64) {
        if !time.is_finite() {
            return self
                .complain("time", format!("time is {time}, and is ignored. Keep it finite."));
        }
        self.time = time;
        self.jump_to_time();
    }
}

impl RustPlatformerLift {
    fn complain(&mut self, topic: &'static str, message: String) {
        let node = self.base().clone();
        self.complaints.error(&node, topic, message);
    }
}
