//! Which span is searched next, and how far a bake has got.

use std::cell::Cell;
use std::collections::VecDeque;

use rust_platformer_core::{Snapshot, Vec2};

use super::state::Search;
use super::takeoff::Takeoff;
use crate::map::{Map, SpanId};

#[derive(Default)]
pub struct Progress {
    /// From 0 to 1.
    pub share: Cell<f32>,
    pub engine_ticks: Cell<u64>,
    pub forecast_ticks: Cell<u64>,
}

impl Search<'_> {
    /// The cheap steps come first for all spans, since each way that they find spares the others
    /// work. With a place to head `toward`, only spans that are reached count, and the nearest is first.
    pub(super) async fn do_next_task(&mut self, toward: Option<Vec2>) -> Option<()> {
        (!self.is_spent()).then_some(())?;
        let choice = Choice { toward: toward.map(|place| (place, self.map.reached_from_start())) };
        if let Some((id, places)) = choice.take(&self.map, &mut self.to_try, |task| task.0) {
            self.try_span(id, places).await;
        } else if self.ride_movers().await {
        } else if let Some((id, takeoffs)) =
            choice.take(&self.map, &mut self.to_search, |task| task.0)
        {
            self.search_span(id, takeoffs).await;
        } else if let Some(id) = self.timetable.to_pass.pop() {
            self.pass_movers(id).await;
        } else {
            let id = choice.take(&self.map, &mut self.to_aim, |&id| id)?;
            self.take_up(id);
            self.aim_at_unreached(id).await;
            self.put_down(id);
        }
        Some(())
    }

    async fn try_span(&mut self, id: SpanId, places: Vec<Snapshot>) {
        self.take_up(id);
        if !self.has_nothing_to_find(id).await {
            let mut takeoffs = self.takeoffs_from(id, places).await;
            let caught = self.try_simple_moves(id, &takeoffs).await;
            takeoffs.extend(caught);
            self.to_search.push_back((id, takeoffs));
        }
        self.put_down(id);
    }

    async fn search_span(&mut self, id: SpanId, mut takeoffs: Vec<Takeoff>) {
        self.take_up(id);
        if !self.has_nothing_to_find(id).await {
            let further_on = self.run_on_over_landings(id, &takeoffs).await;
            takeoffs.extend(further_on);
            self.search_exhaustively(id, &takeoffs).await;
            self.to_aim.push_back(id);
        }
        self.put_down(id);
    }

    pub(super) fn report(&self, progress: &Progress) {
        // More spans turn up for as long as any is untried, so the first step is not taken at its word.
        const UNSEEN_SPANS: f32 = 20.0;
        let found = self.spans_found as f32;
        let tried = found - self.to_try.len() as f32;
        let searched = tried - self.to_search.len() as f32;
        let aimed = searched - self.to_aim.len() as f32;
        let share =
            0.4 * tried / (found + UNSEEN_SPANS) + (0.4 * searched + 0.19 * aimed) / (found + 1.0);
        progress.share.update(|before| before.max(share));
        progress.engine_ticks.set(self.pilot.engine_ticks);
        progress.forecast_ticks.set(self.pilot.forecast_ticks);
    }
}

struct Choice {
    toward: Option<(Vec2, Vec<bool>)>,
}

impl Choice {
    fn take<T>(&self, map: &Map, queue: &mut VecDeque<T>, id: fn(&T) -> SpanId) -> Option<T> {
        let Some((place, reached)) = &self.toward else {
            return queue.pop_front();
        };
        let distance = |task: &T| map.span(id(task)).point_by(*place).distance(*place);
        let open = queue.iter().enumerate().filter(|(_, task)| reached[id(task) as usize]);
        let (index, _) = open.min_by(|a, b| distance(a.1).total_cmp(&distance(b.1)))?;
        queue.remove(index)
    }
}
