//! How much too early or too late a press may come.

use std::iter::repeat_n;

use rust_platformer_core::Snapshot;

use super::flight::{Destination, FlightStatus, OVERTIME};
use super::state::Search;
use crate::keys::{Inputs, Keys};
use crate::map::{AMPLE_SLACK, Footing, SpanId};
use crate::terrain::Kind;

/// With a game's own moves, only the presses in this many last seconds count. A player makes up for an
/// early stroke of a long swim, which a replay of the later keys would not.
const LONGEST_WEIGHED: f32 = 4.0;

/// One press of an edge, to be moved with all that follows it.
struct Press<'a> {
    home: SpanId,
    to: Destination,
    /// The way as it was found goes through a zone of the game's own moves.
    is_through_zone: bool,
    /// A moment shortly before it, and the keys from then until it and after.
    moment: Snapshot,
    before: &'a [Keys],
    after: &'a [Keys],
}

impl Search<'_> {
    /// The seconds within which the tightest press of `inputs` still leads to `to`.
    pub(super) async fn slack(
        &mut self,
        home: SpanId,
        rest: &Snapshot,
        inputs: &Inputs,
        to: Destination,
    ) -> f32 {
        let ample = self.pilot.character.ticks_in(AMPLE_SLACK);
        let keys: Vec<_> = inputs.iter().collect();
        let (mut window, mut moment, mut played) = (ample, rest.clone(), 0);
        let mut presses = inputs.presses();
        if self.pilot.character.has_own_moves {
            let recent = self.pilot.character.ticks_in(LONGEST_WEIGHED);
            presses.retain(|tick| tick + recent > keys.len());
        }
        let is_through_zone = !presses.is_empty() && self.enters_own_zone(rest, &keys);
        for tick in presses {
            // A button that was held has to come up for a tick first.
            let is_repeat =
                tick >= 2 && keys[tick - 2].holds(keys[tick].buttons & !keys[tick - 1].buttons);
            let tick = tick - usize::from(is_repeat);
            let from = tick.saturating_sub(ample).max(played);
            self.pilot.go_to(&moment);
            for &held in &keys[played..from] {
                self.pilot.yield_if_over_budget().await;
                self.pilot.step(held);
            }
            (moment, played) = (self.pilot.moment(), from);
            let (before, after) = keys[from..].split_at(tick - from);
            let press = Press { home, to, is_through_zone, moment: moment.clone(), before, after };
            let late = self.furthest_shift(&press, 1, window - 1).await;
            window = 1 + late + self.furthest_shift(&press, -1, window - 1 - late).await;
        }
        if window == ample { AMPLE_SLACK } else { window as f32 * self.map.delta }
    }

    fn enters_own_zone(&mut self, rest: &Snapshot, keys: &[Keys]) -> bool {
        self.pilot.go_to(rest);
        self.pilot.character.has_own_moves
            && self
                .pilot
                .terrain
                .has(self.pilot.visited.grown(self.map.body.size().y), |kind| kind == Kind::Named)
            && keys.iter().any(|&held| {
                self.pilot.step(held);
                self.is_moved_by_zone()
            })
    }

    /// Whether one of the game's own moves has the body in a zone, as a swim does.
    pub(super) fn is_moved_by_zone(&self) -> bool {
        self.pilot.state().is_in_own_move()
            && self.pilot.terrain.has(self.pilot.body(), |kind| kind == Kind::Named)
    }

    async fn furthest_shift(&mut self, press: &Press<'_>, way: isize, most: usize) -> usize {
        let (mut works, mut fails, mut next) = (0, most + 1, most);
        while fails - works > 1 {
            *(if self.still_works(press, way * next as isize).await {
                &mut works
            } else {
                &mut fails
            }) = next;
            next = works.midpoint(fails);
        }
        works
    }

    async fn still_works(&mut self, press: &Press<'_>, shift: isize) -> bool {
        let Press { home, to, before, after, .. } = *press;
        let mut moment = press.moment.clone();
        let lead: Vec<_> = match before.last() {
            Some(&last) => {
                let Some(length) = before.len().checked_add_signed(shift) else {
                    return false;
                };
                before.iter().copied().chain(std::iter::repeat(last)).take(length).collect()
            }
            // From rest there is no moment to miss, only a place: as far off as a run would be.
            None => {
                let span = self.map.span(home);
                let axis = span.footing.axis();
                let offset = axis * self.map.speeds * self.map.delta * shift as f32;
                let wanted = moment.pose.global_position + offset;
                let point = span.point_by(wanted);
                if matches!(span.footing, Footing::Floor | Footing::Ladder)
                    && (point - wanted).dot(axis).abs() > 0.1
                {
                    return false;
                }
                moment.pose.global_position = point;
                moment.last_move.start = None;
                Vec::new()
            }
        };
        self.pilot.go_to(&moment);
        let overtime = repeat_n(after[after.len() - 1], self.pilot.character.ticks_in(OVERTIME));
        let is_press = |pair: &[Keys]| pair[1].holds(!pair[0].buttons & !Keys::RUN);
        let last_press = after.windows(2).rposition(is_press).map_or(0, |before| before + 1);
        let mut has_left = false;
        for (tick, keys) in lead.iter().chain(after).copied().chain(overtime).enumerate() {
            self.pilot.yield_if_over_budget().await;
            // The way may lead over other ground, where the inputs go on from a landing.
            let goes_on = tick < lead.len() + last_press;
            let status = if goes_on { self.fly_to_ground(keys) } else { self.fly(keys) };
            match (status, to) {
                (_, Destination::Touch(area)) if area.contains(self.pilot.position()) => {
                    return true;
                }
                // A jump that ends in the water has failed, wherever the swim may lead.
                _ if !press.is_through_zone && self.is_moved_by_zone() => return false,
                (FlightStatus::Airborne, _) => has_left = tick >= lead.len() + last_press,
                (FlightStatus::On(id), Destination::Span(to))
                    if id == to || self.map.walks_to(id, to) =>
                {
                    return true;
                }
                (FlightStatus::On(_) | FlightStatus::OnNewGround, _)
                    if !has_left && tick < lead.len() + after.len() => {}
                _ => return false,
            }
        }
        false
    }
}
