//! The two kinds of node that play animations, behind one face.

use godot::classes::{AnimatedSprite2D, AnimationPlayer, Sprite2D};
use godot::prelude::*;

pub enum Target {
    Sprite(Gd<AnimatedSprite2D>),
    Player(Gd<AnimationPlayer>),
}

impl Target {
    pub fn new(node: Gd<Node>) -> Option<Self> {
        node.try_cast().map(Self::Sprite).or_else(|node| node.try_cast().map(Self::Player)).ok()
    }

    pub fn under(character: &Gd<Node>) -> Option<Self> {
        first_under(character)
            .map(Self::Player)
            .or_else(|| first_under(character).map(Self::Sprite))
    }

    pub fn art_under(&self, character: &Node) -> Option<Gd<Node2D>> {
        match self {
            Self::Sprite(sprite) => Some(sprite.clone().upcast()),
            Self::Player(_) => first_under::<Sprite2D>(character)
                .map(Gd::upcast)
                .or_else(|| first_under::<AnimatedSprite2D>(character).map(Gd::upcast)),
        }
    }

    pub fn has(&self, animation: &StringName) -> bool {
        match self {
            Self::Sprite(sprite) => {
                sprite.get_sprite_frames().is_some_and(|frames| frames.has_animation(animation))
            }
            Self::Player(player) => player.has_animation(animation),
        }
    }

    pub fn is_playing(&self) -> bool {
        match self {
            Self::Sprite(sprite) => sprite.is_playing(),
            Self::Player(player) => player.is_playing(),
        }
    }

    pub fn start(&mut self, animation: &StringName) {
        self.resume(animation);
        match self {
            Self::Sprite(sprite) => sprite.set_frame_and_progress(0, 0.0),
            Self::Player(player) => player.seek_ex(0.0).update(true).done(),
        }
    }

    pub fn resume(&mut self, animation: &StringName) {
        match self {
            Self::Sprite(sprite) => sprite.play_ex().name(animation).done(),
            Self::Player(player) => player.play_ex().name(animation).done(),
        }
    }

    pub fn pause(&mut self) {
        match self {
            Self::Sprite(sprite) => sprite.pause(),
            Self::Player(player) => player.pause(),
        }
    }
}

pub fn flip(art: Gd<Node2D>, flipped: bool) {
    match_class! { art,
        mut sprite @ AnimatedSprite2D => sprite.set_flip_h(flipped),
        mut sprite @ Sprite2D => sprite.set_flip_h(flipped),
        mut other => {
            let scale = other.get_scale();
            if (scale.x < 0.0) != flipped {
                other.set_scale(Vector2::new(-scale.x, scale.y));
            }
        },
    }
}

fn first_under<T: Inherits<Node>>(node: &Node) -> Option<Gd<T>> {
    node.find_children_ex("*")
        .type_(&T::class_id().to_gstring())
        .owned(false)
        .done()
        .front()?
        .try_cast()
        .ok()
}
