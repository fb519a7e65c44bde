//! What the animator does on each frame.

use godot::prelude::*;
use rust_platformer_core::Vec2;

use super::RustPlatformerAnimator;
use super::clips::Clip;
use super::memory::Cast;
use super::target::{Art, Target};
use crate::character::node::RustPlatformer;
use crate::support::watched::Watched;

/// A change that nothing announces, such as new art in the target, is noticed within this many frames.
const FRAMES_BETWEEN_SEARCHES: u8 = 60;
/// Playback that follows the speed goes no slower than this, so that it never seems stuck.
const SLOWEST_PLAYBACK: f32 = 0.25;

impl RustPlatformerAnimator {
    pub(super) fn animate(&mut self) -> Option<()> {
        let (Cast { target, art, .. }, character) = self.cast()?;
        let (state, own_move, facing, alongside) = {
            let character = character.bind();
            let (own_move, alongside) =
                (character.get_current_move(), character.animation_alongside());
            (*character.state(), own_move, character.get_facing(), alongside)
        };
        let speeds = self.playback_follows_speed.then(|| character.bind().tuning());
        let own_animation = own_move.map(|node| node.bind().animation.clone());
        drop(character);
        if let Some(art) = art.filter(|_| self.flip_enabled) {
            let flipped = (facing < 0) != self.art_faces_left;
            let _scripts_may_call = matches!(art, Art::Other(_)).then(|| self.base_mut());
            art.flip(flipped);
        }
        self.follow_hit_stop(target, state.is_frozen())?;
        let mut flourishes = self.playback.flourishes;
        let elapsed = || self.base().get_process_delta_time() as f32;
        let (clip, is_new) =
            flourishes.clip_for(&state, elapsed, |clip| target.length(self.name_of(clip)));
        self.playback.flourishes = flourishes;
        if self.playback.overriding {
            self.finish_override(target)?;
        }

        // A script with static types sets a name without `on_set`, so the name is compared too.
        let usual = own_animation.filter(|own| !own.is_empty());
        let usual = usual.unwrap_or_else(|| self.name_of(clip).clone());
        let alongside = alongside.and_then(|(animation, start)| {
            let in_state = StringName::from(&format!("{animation}_{usual}"));
            Some(([in_state, animation].into_iter().find(|name| target.has(name))?, start))
        });
        let (action, start) = alongside.unzip();
        let is_again = std::mem::replace(&mut self.playback.action_start, start) != start;
        let mut starts = if action.is_some() { is_again } else { is_new };
        // An action's animation plays at its own speed, whatever the legs do.
        let (speeds, is_acting) = (speeds.filter(|_| action.is_none()), action.is_some());
        let wanted = Some((clip, action.unwrap_or(usual)));
        if self.playback.shown != wanted || self.playback.playing.is_none() {
            let own_animation =
                wanted.as_ref().map(|(_, name)| name.clone()).filter(|own| target.has(own));
            let Some(animation) = own_animation.or_else(|| self.nearest_animation(clip, target))
            else {
                self.complain_of_problem();
                return None;
            };
            starts |= self.playback.playing.replace(animation.clone()) != Some(animation);
            self.playback.shown = wanted;
        }
        let is_still = clip == Clip::Climb && state.own_velocity() == Vec2::ZERO && !is_acting;
        let was_still = std::mem::replace(&mut self.playback.paused, is_still);
        let speed = speeds
            .and_then(|tuning| clip.share_of_top_speed(&state, &tuning))
            .map(|share| share.max(SLOWEST_PLAYBACK));
        let new_speed = std::mem::replace(&mut self.playback.speed, speed) != speed;
        if !(starts || new_speed || was_still != is_still) {
            return Some(());
        }
        let animation = self.playback.playing.clone()?;
        let _handlers_may_call = self.base_mut();
        if starts && is_acting && !is_again {
            target.carry_on_with(&animation);
        } else if starts {
            target.start(&animation, false);
        } else if was_still && !is_still {
            target.resume(&animation);
        }
        if new_speed {
            target.set_speed(&animation, speed.unwrap_or(1.0));
        }
        is_still.then(|| target.pause(&animation))?
    }

    /// None while a hit-stop holds the animation.
    fn follow_hit_stop(&mut self, target: Target, is_frozen: bool) -> Option<()> {
        let has_changed = std::mem::replace(&mut self.playback.is_frozen, is_frozen) != is_frozen;
        if let Some(animation) = self.playback.playing.clone().filter(|_| has_changed) {
            let speed = if is_frozen { 0.0 } else { self.playback.speed_before_freeze };
            self.playback.speed_before_freeze = target.speed(&animation).unwrap_or(1.0);
            target.set_speed(&animation, speed);
        }
        (!is_frozen).then_some(())
    }

    pub(super) fn start_override(&mut self, target: Target, animation: StringName) {
        (self.playback.overriding, self.playback.playing) = (true, Some(animation.clone()));
        let was_scaled = self.playback.speed.take().is_some();
        self.playback.override_is_new = true;
        let _handlers_may_call = self.base_mut();
        if was_scaled {
            target.set_speed(&animation, 1.0);
        }
        target.start(&animation, true);
    }

    /// None while the override goes on.
    fn finish_override(&mut self, target: Target) -> Option<()> {
        // A state machine starts what it was told to on its next frame.
        let is_starting =
            std::mem::take(&mut self.playback.override_is_new) && matches!(target, Target::Tree(_));
        if is_starting || target.is_playing(self.playback.playing.as_ref()?)? {
            return None;
        }
        self.playback.overriding = false;
        let animation = self.playback.playing.take()?;
        self.signals().override_finished().emit(&animation);
        // The handler may have started the next attack of a combo, or have freed the target.
        (!self.playback.overriding && target.exists()).then_some(())
    }

    fn cast(&mut self) -> Option<(Cast, Gd<RustPlatformer>)> {
        if let Some(cast) = &mut self.playback.cast
            && cast.frames_left > 0
            && cast.target.exists()
            && let Some(character) = cast.character.get()
            && character.get_child_count() == cast.children
        {
            cast.frames_left -= 1;
            return Some((*cast, character));
        }
        let (Some(character), Some(target)) = (self.find_character(), self.find_target()) else {
            self.complain_of_problem();
            return None;
        };
        let cast = Cast {
            character: Watched::new(&character),
            target,
            art: self.find_art(&character, target),
            children: character.get_child_count(),
            frames_left: FRAMES_BETWEEN_SEARCHES,
        };
        if self.playback.last_target.replace(target) != Some(target) && !self.playback.overriding {
            self.playback.playing = None;
        }
        (self.playback.cast, self.playback.shown) = (Some(cast), None);
        Some((cast, character))
    }
}
