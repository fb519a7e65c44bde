//! How much too early or too late a press may come.

use std::iter::repeat_n;

use rust_platformer_core::Snapshot;

use super::flight::{FlightStatus, OVERTIME};
use super::state::Search;
use crate::keys::{Inputs, Keys};
use crate::map::{AMPLE_SLACK, Footing, SpanId};

/// One press of an edge, to be moved with all that follows it.
struct Press<'a> {
    home: SpanId,
    to: SpanId,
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
        to: SpanId,
    ) -> f32 {
        let ample = self.pilot.character.ticks_in(AMPLE_SLACK);
        let keys: Vec<_> = inputs.iter().collect();
        let (mut window, mut moment, mut played) = (ample, rest.clone(), 0);
        for tick in inputs.presses() {
            // A button that was held has to come up for a tick first.
            let is_repeat =
                tick >= 2 && keys[tick - 2].holds(keys[tick].buttons & !keys[tick - 1].buttons);
            let tick = tick - usize::from(is_repeat);
            let from = tick.saturating_sub(ample).max(played);
            self.pilot.go_to(&moment);
            for &held in &keys[played..from] {
                self.pilot.yield_if_over_budget().await;
                self.pilot.fly(held, self.pilot.foresee(held));
            }
            (moment, played) = (self.pilot.moment(), from);
            let (before, after) = keys[from..].split_at(tick - from);
            let press = Press { home, to, moment: moment.clone(), before, after };
            let late = self.furthest_shift(&press, 1, window - 1).await;
            window = 1 + late + self.furthest_shift(&press, -1, window - 1 - late).await;
        }
        if window == ample { AMPLE_SLACK } else { window as f32 * self.map.delta }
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
                if span.footing != Footing::Ledge && (point - wanted).dot(axis).abs() > 0.1 {
                    return false;
                }
                moment.pose.global_position = point;
                moment.last_move.start = None;
                Vec::new()
            }
        };
        self.pilot.go_to(&moment);
        let overtime = repeat_n(after[after.len() - 1], self.pilot.character.ticks_in(OVERTIME));
        let mut has_left = false;
        for (tick, keys) in lead.iter().chain(after).copied().chain(overtime).enumerate() {
            self.pilot.yield_if_over_budget().await;
            match self.fly(keys) {
                FlightStatus::Airborne => has_left = tick >= lead.len(),
                FlightStatus::On(id) if id == to || self.map.walks_to(id, to) => return true,
                FlightStatus::On(_) | FlightStatus::OnNewGround
                    if !has_left && tick < lead.len() + after.len() => {}
                _ => return false,
            }
        }
        false
    }
}
