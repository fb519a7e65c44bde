//! Whether the map in hand is still that of the level, and renewing it when it is not.

use std::sync::Arc;

use godot::prelude::*;
use rust_platformer_level_map::Map;

use super::clocks::Clocks;
use super::source::Source;
use super::stage::Stage;
use super::task::{Deadline, Task};
use super::work::{Look, Request};
use super::{RustPlatformerLevelMap, first_format};
use crate::support::frames::frames;
use crate::support::scripts::unborrowed;

/// A level of up to this many shapes and tiles is read for each question, and a larger one once in a
/// frame.
const SMALL_LEVEL: usize = 2000;
/// For navigators and the overlay, a level is read once in this many frames for each `SMALL_LEVEL`.
const FRAMES_BETWEEN_LOOKS: u64 = 24;

impl RustPlatformerLevelMap {
    /// Reads the level, and says whether the map is of it. None when there is no character to use.
    pub(super) fn look(&mut self) -> Option<(bool, u64)> {
        let settings = self.settings()?;
        let source = unborrowed(self, |scripts| Source::read(scripts, settings, &[], None))?;
        let (hash, size) = (source.hash, source.level.size());
        self.work.left_out.clone_from(&source.level.left_out);
        self.work.clocks = Clocks::of(&source.level.movers);
        let is_fresh = self.work.map.clone().is_some_and(|map| match map.remarks.source {
            Some(_) => unborrowed(self, |scripts| source.gave(scripts, &map)),
            None if self.work.confirmed.is_some() => self.work.confirmed == Some(hash),
            None => self.fits_first_format(&map, source),
        });
        if is_fresh {
            self.work.confirm(hash);
        }
        self.work.last_look = Look { frames: Some(frames()), size, was_fresh: is_fresh };
        Some((is_fresh, hash))
    }

    fn fits_first_format(&mut self, map: &Arc<Map>, source: Source) -> bool {
        let (host, spares, map) = (self.base().clone(), self.work.spares.clone(), map.clone());
        unborrowed(self, |scripts| {
            let mut stage = Stage::open(scripts, host, (source, &spares), Deadline::default())?;
            // That format has the whole level, whatever the bounds.
            let bounds = stage.source.bounds.take();
            let (mut stage, terrain) = Task::new(async move |_| (stage.build().await, stage))
                .run_until(scripts, None)
                .map(|(terrain, stage)| (stage, terrain))?;
            stage.source.bounds = bounds;
            Some(first_format::fits(scripts, &map, &stage.source, &terrain?))
        }) == Some(true)
    }

    /// The map to answer a question from. One that is stale is baked again first, unless the game has
    /// asked for that over frames and `may_wait` for it.
    pub(super) fn map_to_answer(&mut self, may_wait: bool) -> Option<Arc<Map>> {
        let Look { frames: then, size, was_fresh } = self.work.last_look;
        let is_awaited = self.request_in_hand() == Some(Request::ByGame);
        if (may_wait && is_awaited && self.work.confirmed.is_some())
            || (was_fresh && size > SMALL_LEVEL && then == Some(frames()))
        {
            return self.work.map.clone();
        }
        let (is_fresh, hash) = self.look()?;
        if !is_fresh && self.work.refused != Some(hash) {
            if self.work.bake.as_ref().is_none_or(|baking| baking.source != hash) {
                self.start_bake(if is_awaited { Request::ByGame } else { Request::Renewal });
            }
            self.run_bake(None);
            if self.is_baking() {
                let advice = "Its map is not of this level as it is now, and cannot be baked before the first frame or while time stands still. Wait for its baked signal.";
                self.complain("stale", advice.into());
                return None;
            }
        }
        self.work.confirmed.and(self.work.map.clone())
    }

    /// The map for a navigator, which cannot wait. One that has gone stale is renewed over frames, and
    /// one that may be another level's is not given out.
    pub fn map_to_follow(&mut self) -> Option<Arc<Map>> {
        if self.work.map.is_some() && self.is_time_to_look() && self.set_up_problem().is_none() {
            self.renew_if_stale(Request::Renewal);
        }
        self.work.confirmed.and(self.work.map.clone())
    }

    /// Whether a newer map is on its way. It reads the level to know, once in a frame at most.
    pub fn is_being_renewed(&mut self) -> bool {
        if self.work.map.is_some()
            && self.work.last_look.frames != Some(frames())
            && self.set_up_problem().is_none()
        {
            self.renew_if_stale(Request::Renewal);
        }
        self.is_baking()
    }

    /// True once in a frame, so that a pack which sets off together does not stall the game.
    pub fn has_time_to_compare(&mut self) -> bool {
        self.work.last_compared.replace(frames()) != Some(frames())
    }

    /// How many ticks of its loop each mover of `map` has done.
    pub fn phases_for(&mut self, map: &Map) -> Vec<f32> {
        self.work.clocks.phases_for(map)
    }

    pub(super) fn renew_if_stale(&mut self, request: Request) {
        let refused = self.work.refused;
        let is_due = |(is_fresh, hash): (bool, u64)| !is_fresh && refused != Some(hash);
        // A bake that began again on each change might never end.
        if !self.is_baking() && self.look().is_some_and(is_due) {
            self.start_bake(request);
        }
    }

    pub(super) fn is_time_to_look(&self) -> bool {
        let Look { frames: then, size, .. } = self.work.last_look;
        let wait = FRAMES_BETWEEN_LOOKS * (1 + size / SMALL_LEVEL) as u64;
        then.is_none_or(|(drawn, _)| frames().0 >= drawn + wait)
    }

    fn request_in_hand(&self) -> Option<Request> {
        self.work.waiting.or(self.work.bake.as_ref().map(|baking| baking.request))
    }
}
