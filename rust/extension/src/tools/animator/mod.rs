//! The `RustPlatformerAnimator` node.

use godot::classes::notify::NodeNotification;
use godot::init::is_editor_hint;
use godot::prelude::*;

use crate::character::node::RustPlatformer;
use crate::character::node::lifecycle::{NO_CHARACTER, character_for};
use crate::support::complaints::{Complaints, ShownWarning};
use crate::support::threads;
use clips::Clip;
use memory::Playback;
use target::{Art, Target};

const NO_TARGET: &str = "There is nothing to animate. Give the character an AnimatedSprite2D or an AnimationPlayer, or set Target.";

/// Plays a character's animations from its state and flips its art, with no script.
///
/// Add it as a child of a RustPlatformer that has an AnimatedSprite2D or an AnimationPlayer. A
/// missing animation falls back to the nearest one, so `idle` alone is enough to start with.
#[derive(GodotClass)]
#[class(init, tool, base = Node)]
pub struct RustPlatformerAnimator {
    /// The character to follow. Empty means the nearest one above this node.
    #[export(node_path = ("RustPlatformer"))]
    #[var(set)]
    character: NodePath,
    /// What to play on. Empty means the character's first AnimationPlayer, or else its first
    /// AnimatedSprite2D. An AnimationTree needs a state machine as its root, with a state for each
    /// animation.
    #[export(node_path = ("AnimatedSprite2D", "AnimationPlayer", "AnimationTree"))]
    #[var(set)]
    target: NodePath,
    /// Running, crawling and climbing play as fast as the character goes, at their normal speed
    /// when it is at its top speed. In an AnimationTree this sets a state's node named TimeScale.
    #[export]
    playback_follows_speed: bool,
    /// Whether the art is flipped to the way the character faces.
    #[export_group(name = "Flip")]
    #[export]
    #[init(val = true)]
    flip_enabled: bool,
    /// What to flip: a sprite by `flip_h`, or any other Node2D, with its children, by `scale.x`.
    /// Empty means the animated sprite, or else the character's first sprite.
    #[export(node_path = ("Node2D"))]
    #[var(set)]
    flip_target: NodePath,
    /// Turn this on when the art is drawn facing left.
    #[export]
    art_faces_left: bool,
    /// Played while standing still.
    #[export_group(name = "Animations", prefix = "animation_")]
    #[export]
    #[init(val = "idle".into())]
    animation_idle: StringName,
    /// Played while running. Falls back to `idle`.
    #[export]
    #[init(val = "run".into())]
    animation_run: StringName,
    /// Played while rising. Falls back to `fall`.
    #[export]
    #[init(val = "jump".into())]
    animation_jump: StringName,
    /// Played while falling. Falls back to `jump`.
    #[export]
    #[init(val = "fall".into())]
    animation_fall: StringName,
    /// Played while sliding down a wall. Falls back to `fall`.
    #[export]
    #[init(val = "wall_slide".into())]
    animation_wall_slide: StringName,
    /// Played while dashing. Falls back to `run`.
    #[export]
    #[init(val = "dash".into())]
    animation_dash: StringName,
    /// Played while crouching still. Falls back to `idle`.
    #[export]
    #[init(val = "crouch".into())]
    animation_crouch: StringName,
    /// Played while moving while crouched. Falls back to `crouch`.
    #[export]
    #[init(val = "crawl".into())]
    animation_crawl: StringName,
    /// Played while on a ladder; it pauses while the character is still. Falls back to `run`.
    #[export]
    #[init(val = "climb".into())]
    animation_climb: StringName,
    /// Played while hanging from a ledge. Falls back to `wall_slide`.
    #[export]
    #[init(val = "ledge_hang".into())]
    animation_ledge_hang: StringName,
    /// Played while pulling up onto a ledge. Falls back to `climb`.
    #[export]
    #[init(val = "ledge_climb".into())]
    animation_ledge_climb: StringName,
    /// Played once on landing still. Empty means none.
    #[export]
    animation_land: StringName,
    /// Played once on turning round on the floor. Empty means none.
    #[export]
    animation_turn: StringName,
    /// Played while rising from a jump in the air. Empty means that of any jump.
    #[export]
    animation_air_jump: StringName,

    playback: Playback,
    warned_of_thread: bool,
    warning: ShownWarning,
    complaints: Complaints,
    base: Base<Node>,
}

// After the struct, since gdext defines a macro there that they use.
mod clips;
mod memory;
mod playback;
mod target;

#[godot_api]
impl INode for RustPlatformerAnimator {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::READY => self.base_mut().set_process(true),
            NodeNotification::PROCESS if is_editor_hint() => {
                let (problem, node) = (self.problem(), self.base().clone());
                self.warning.refresh(problem, node);
            }
            NodeNotification::PROCESS
                if !threads::leaves_sub_thread(
                    &self.base().clone(),
                    &mut self.warned_of_thread,
                ) =>
            {
                self.animate();
            }
            NodeNotification::ENTER_TREE => self.playback.cast = None,
            _ => {}
        }
    }

    /// Any property may change what is to be played, or on what.
    fn on_set(&mut self, _property: StringName, _value: Variant) -> bool {
        self.playback.cast = None;
        false
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.problem().into_iter().map(GString::from).collect()
    }
}

#[godot_api]
impl RustPlatformerAnimator {
    /// The animation given to `play_override()` has played to its end.
    #[signal]
    fn override_finished(animation: StringName);

    /// Plays `animation`, such as an attack, from its start in place of the state's. The state's
    /// returns when it ends or, if it loops, at `stop_override()`.
    #[func]
    fn play_override(&mut self, animation: StringName) {
        let Some(target) = self.find_target().filter(|target| target.has(&animation)) else {
            return self.complain("override", format!("There is no animation named \"{animation}\". Add it to the target, or correct the name."));
        };
        self.start_override(target, animation);
    }

    /// Returns to the state's animation.
    #[func]
    fn stop_override(&mut self) {
        if std::mem::take(&mut self.playback.overriding) {
            self.playback.playing = None;
        }
    }

    #[func]
    fn set_character(&mut self, character: NodePath) {
        (self.character, self.playback.cast) = (character, None);
    }

    #[func]
    fn set_target(&mut self, target: NodePath) {
        (self.target, self.playback.cast) = (target, None);
    }

    #[func]
    fn set_flip_target(&mut self, flip_target: NodePath) {
        (self.flip_target, self.playback.cast) = (flip_target, None);
    }
}

impl RustPlatformerAnimator {
    fn nearest_animation(&self, clip: Clip, target: Target) -> Option<StringName> {
        let mapped = clip.and_stand_ins().map(|clip| self.name_of(clip).clone());
        mapped.chain(["default".into()]).find(|name| target.has(name))
    }

    fn name_of(&self, clip: Clip) -> &StringName {
        match clip {
            Clip::Idle => &self.animation_idle,
            Clip::Run => &self.animation_run,
            Clip::Jump => &self.animation_jump,
            Clip::Fall => &self.animation_fall,
            Clip::WallSlide => &self.animation_wall_slide,
            Clip::Dash => &self.animation_dash,
            Clip::Crouch => &self.animation_crouch,
            Clip::Crawl => &self.animation_crawl,
            Clip::Climb => &self.animation_climb,
            Clip::LedgeHang => &self.animation_ledge_hang,
            Clip::LedgeClimb => &self.animation_ledge_climb,
            Clip::Land => &self.animation_land,
            Clip::Turn => &self.animation_turn,
            Clip::AirJump => &self.animation_air_jump,
        }
    }

    fn find_character(&self) -> Option<Gd<RustPlatformer>> {
        character_for(&self.base(), &self.character)
    }

    fn find_target(&self) -> Option<Target> {
        if self.target.is_empty() {
            Target::under(self.find_character()?.upcast_ref())
        } else {
            Target::new(self.base().get_node_or_null(&self.target)?)
        }
    }

    fn find_art(&self, character: &Gd<RustPlatformer>, target: Target) -> Option<Art> {
        if self.flip_target.is_empty() {
            target.art_under(character.upcast_ref())
        } else {
            Art::new(self.base().get_node_or_null(&self.flip_target)?)
        }
    }

    fn problem(&self) -> Option<&'static str> {
        if self.find_character().is_none() {
            return Some(NO_CHARACTER);
        }
        let Some(target) = self.find_target() else {
            return Some(NO_TARGET);
        };
        let advice =
            "The target has no idle animation. Add one, or put its name under Animations > Idle.";
        self.nearest_animation(Clip::Idle, target).is_none().then_some(advice)
    }

    fn complain_of_problem(&mut self) {
        if let Some(problem) = self.problem() {
            self.complain("set-up", problem.into());
        }
    }

    fn complain(&mut self, topic: &'static str, message: String) {
        let node = self.base().clone();
        self.complaints.error(&node, topic, message);
    }
}
