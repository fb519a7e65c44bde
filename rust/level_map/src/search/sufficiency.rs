//! When a span needs no more search. A stage of a game is asked only about its ground and its targets,
//! so the air round a span that leads to all of those need not be mapped.

use super::state::Search;
use crate::geometry::Aabb;
use crate::map::{Footing, SpanId};
use crate::player::Character;
use crate::terrain::Kind;

impl Search<'_> {
    /// Call with `home` taken up. If it is true, the span depends on all that is in its range.
    pub(super) async fn has_nothing_to_find(&mut self, home: SpanId) -> bool {
        let (span, range) = (self.map.span(home), self.pilot.range);
        let (from, width) = (span.bounds(), self.map.body.size().x);
        let flown = range.round(from, self.map.bounds.low.y);
        let is_in_range = |to| range.covers(from, to, width);
        if !self.is_stage
            || span.footing != Footing::Floor
            || self.may_outdo_range(flown)
            || self.unreached_in(flown).into_iter().any(|aim| is_in_range(aim.bounds()))
        {
            return false;
        }
        for target in self.targets.clone() {
            let mut endings = self.map.endings(target).into_iter();
            let is_missing = is_in_range(self.aim_of(target).bounds())
                && !endings.any(|ending| self.claims.leaves_to(ending.span));
            if is_missing && self.leap_to(home, target).await.is_none() {
                return false;
            }
        }
        self.pilot.visited = self.pilot.visited.join(flown);
        true
    }

    /// Whether something may take the body further than its jumps do, or where it cannot stand up.
    pub(super) fn may_outdo_range(&self, flown: Aabb) -> bool {
        let Character { tuning, has_own_moves, body, .. } = &self.pilot.character;
        let area = flown.moved(self.map.feet()).grown(body.size().max_element());
        *has_own_moves
            || tuning.wall.help_to_rise()
            || tuning.crouch.crouch_enabled
            || self.pilot.terrain.has(area, |kind| matches!(kind, Kind::Force | Kind::Surface))
    }
}
