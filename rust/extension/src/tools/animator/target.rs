//! The three kinds of node that play animations, behind one face.
//!
//! Starting an animation emits signals, whose handlers may free the node. So each call looks it up.

#![expect(clippy::disallowed_methods, reason = "the bindings leave out the state machine")]

use godot::classes::{AnimatedSprite2D, AnimationPlayer, AnimationTree, Sprite2D};
use godot::prelude::*;

use crate::support::watched::Watched;

/// A state machine does not say how long a state is before it plays, so this stands in, in seconds.
const USUAL_LENGTH: f32 = 0.2;

#[derive(Clone, Copy, PartialEq)]
pub enum Target {
    Sprite(Watched<AnimatedSprite2D>),
    Player(Watched<AnimationPlayer>),
    Tree(Watched<AnimationTree>),
}

#[derive(Clone, Copy)]
pub enum Art {
    Animated(Watched<AnimatedSprite2D>),
    Still(Watched<Sprite2D>),
    Other(Watched<Node2D>),
}

impl Target {
    pub fn new(node: Gd<Node>) -> Option<Self> {
        match_class! { node,
            sprite @ AnimatedSprite2D => Some(Self::Sprite(Watched::new(&sprite))),
            player @ AnimationPlayer => Some(Self::Player(Watched::new(&player))),
            tree @ AnimationTree => Some(Self::Tree(Watched::new(&tree))),
            _ => None,
        }
    }

    pub fn under(character: &Node) -> Option<Self> {
        Self::new(
            first_under(character, "AnimationPlayer")
                .or_else(|| first_under(character, "AnimatedSprite2D"))?,
        )
    }

    pub fn art_under(self, character: &Node) -> Option<Art> {
        match self {
            Self::Sprite(sprite) => Some(Art::Animated(sprite)),
            _ => Art::new(
                first_under(character, "Sprite2D")
                    .or_else(|| first_under(character, "AnimatedSprite2D"))?,
            ),
        }
    }

    pub fn exists(self) -> bool {
        match self {
            Self::Sprite(sprite) => sprite.exists(),
            Self::Player(player) => player.exists(),
            Self::Tree(tree) => tree.exists(),
        }
    }

    pub fn has(self, animation: &StringName) -> bool {
        self.length(animation).is_some()
    }

    /// Of one round, in seconds.
    pub fn length(self, animation: &StringName) -> Option<f32> {
        match self {
            _ if animation.is_empty() => None,
            Self::Sprite(sprite) => {
                let frames = sprite
                    .get()?
                    .get_sprite_frames()
                    .filter(|frames| frames.has_animation(animation))?;
                let durations = (0..frames.get_frame_count(animation))
                    .map(|frame| frames.get_frame_duration(animation, frame));
                Some(durations.sum::<f32>() / frames.get_animation_speed(animation) as f32)
            }
            Self::Player(player) => {
                let player = player.get().filter(|player| player.has_animation(animation))?;
                Some(player.get_animation(animation)?.get_length())
            }
            Self::Tree(tree) => {
                let mut machine = tree.get()?.get("tree_root").try_to::<Gd<Object>>().ok()?;
                let has_it = machine.is_class("AnimationNodeStateMachine")
                    && machine.call("has_node", vslice![*animation]).booleanize();
                has_it.then_some(USUAL_LENGTH)
            }
        }
    }

    pub fn is_playing(self, animation: &StringName) -> Option<bool> {
        Some(match self {
            Self::Sprite(sprite) => sprite.get()?.is_playing(),
            Self::Player(player) => player.get()?.is_playing(),
            Self::Tree(tree) => {
                let mut playback = playback(tree)?;
                let mut ask = |question| playback.call(question, &[]);
                let mut number = |question| ask(question).try_to::<f64>().unwrap_or_default();
                let is_over = number("get_current_play_position") >= number("get_current_length");
                ask("get_current_node").stringify() == GString::from(animation) && !is_over
            }
        })
    }

    /// `at_once` has a state machine skip its transitions.
    pub fn start(self, animation: &StringName, at_once: bool) -> Option<()> {
        if let Self::Player(player) = self
            && player.get()?.get_assigned_animation().to_string() == animation.to_string()
        {
            return play_from(player, animation, 0.0);
        }
        self.resume(animation);
        match self {
            Self::Sprite(sprite) => sprite.get()?.set_frame_and_progress(0, 0.0),
            Self::Player(player) => {
                player.get()?.seek_ex(0.0).update(true).update_only(true).done()
            }
            Self::Tree(tree) => drop(
                playback(tree)?.call(if at_once { "start" } else { "travel" }, vslice![*animation]),
            ),
        }
        Some(())
    }

    /// Changes to `animation` at the time that the present one has reached, so that no key fires twice.
    pub fn carry_on_with(self, animation: &StringName) -> Option<()> {
        match self {
            Self::Sprite(sprite) => {
                let (frame, progress) =
                    (sprite.get()?.get_frame(), sprite.get()?.get_frame_progress());
                self.resume(animation);
                sprite.get()?.set_frame_and_progress(frame, progress);
            }
            Self::Player(player) => {
                let time = match player.get()? {
                    player if player.is_playing() => player.get_current_animation_position(),
                    _ => self.length(animation)?.into(),
                };
                play_from(player, animation, time)?;
            }
            // The state machine's own transition says whether it keeps the time.
            Self::Tree(_) => self.start(animation, false)?,
        }
        Some(())
    }

    pub fn resume(self, animation: &StringName) -> Option<()> {
        match self {
            Self::Sprite(sprite) => sprite.get()?.play_ex().name(animation).done(),
            Self::Player(player) => player.get()?.play_ex().name(animation).done(),
            Self::Tree(_) => self.set_speed(animation, 1.0)?,
        }
        Some(())
    }

    pub fn pause(self, animation: &StringName) -> Option<()> {
        match self {
            Self::Sprite(sprite) => sprite.get()?.pause(),
            Self::Player(player) => player.get()?.pause(),
            Self::Tree(_) => self.set_speed(animation, 0.0)?,
        }
        Some(())
    }

    fn speed_parameter(animation: &StringName) -> String {
        format!("parameters/{animation}/TimeScale/scale")
    }

    pub fn speed(self, animation: &StringName) -> Option<f32> {
        match self {
            Self::Sprite(sprite) => Some(sprite.get()?.get_speed_scale()),
            Self::Player(player) => Some(player.get()?.get_speed_scale()),
            Self::Tree(tree) => tree.get()?.get(&Self::speed_parameter(animation)).try_to().ok(),
        }
    }

    pub fn set_speed(self, animation: &StringName, scale: f32) -> Option<()> {
        match self {
            Self::Sprite(sprite) => sprite.get()?.set_speed_scale(scale),
            Self::Player(player) => player.get()?.set_speed_scale(scale),
            Self::Tree(tree) => {
                tree.get()?.set(&Self::speed_parameter(animation), &scale.to_variant())
            }
        }
        Some(())
    }
}

impl Art {
    pub fn new(node: Gd<Node>) -> Option<Self> {
        match_class! { node,
            sprite @ AnimatedSprite2D => Some(Self::Animated(Watched::new(&sprite))),
            sprite @ Sprite2D => Some(Self::Still(Watched::new(&sprite))),
            other @ Node2D => Some(Self::Other(Watched::new(&other))),
            _ => None,
        }
    }

    pub fn flip(self, flipped: bool) -> Option<()> {
        match self {
            Self::Animated(sprite) => sprite.get()?.set_flip_h(flipped),
            Self::Still(sprite) => sprite.get()?.set_flip_h(flipped),
            Self::Other(other) => {
                let mut other = other.get()?;
                let scale = other.get_scale();
                if (scale.x < 0.0) != flipped {
                    other.set_scale(Vector2::new(-scale.x, scale.y));
                }
            }
        }
        Some(())
    }
}

/// A seek just after `play()` would fire the keys at the start, so this seeks first.
fn play_from(player: Watched<AnimationPlayer>, animation: &StringName, time: f64) -> Option<()> {
    player.get()?.pause();
    player.get()?.set_assigned_animation(&GString::from(animation));
    player.get()?.seek_ex(time).update(true).update_only(true).done();
    let target = Target::Player(player);
    // From its end, it would start again.
    (time < target.length(animation)?.into()).then(|| target.resume(animation))?
}

fn playback(tree: Watched<AnimationTree>) -> Option<Gd<Object>> {
    tree.get()?.get("parameters/playback").try_to().ok()
}

fn first_under(node: &Node, class: &str) -> Option<Gd<Node>> {
    node.find_children_ex("*").type_(class).owned(false).done().front()
}
