//! Keeps the spans of an earlier map that no change comes near.

use rust_platformer_core::{Snapshot, Vec2};
use rustc_hash::FxHashSet;

use super::claims::neighbours;
use super::state::Search;
use crate::geometry::{Aabb, Grid};
use crate::map::{Footing, Limit, Map, Span, SpanId, Way};

/// How many spans are looked through for one that another relied on.
const FURTHEST_RELIANCE: usize = 2048;
/// How many pieces are compared between two looks at the clock.
const PIECES_AT_ONCE: usize = 2048;

impl Search<'_> {
    /// Takes over what holds of `previous`, and queues what has to be searched again. Returns the
    /// spans that are kept as they were.
    pub(super) async fn keep_what_holds(&mut self, previous: &Map) -> Vec<SpanId> {
        if previous.limit == Some(Limit::Work) {
            return Vec::new();
        }
        let changes = self.changes_since(previous).await;
        let mut index = Grid::default();
        (0..).zip(&changes).for_each(|(id, &change)| index.insert(change, id));
        let is_changed = |area| index.any(area, |id| changes[id as usize].overlaps(area));
        let bounds = self.map.bounds;
        self.map.catches =
            previous.catches.iter().filter(|it| it.fatal_from.is_none()).cloned().collect();
        let is_gone = |span: &Span| {
            span.is_deck() || is_changed(span.bounds()) || span.footing == Footing::Adrift
        };
        let may_fall_to_change = |span: &Span| {
            let is_below = |&change: &Aabb| self.pilot.range.covers(span.bounds(), change, 0.0);
            self.has_open_fall(span) && changes.iter().any(is_below)
        };
        let is_touched = |span: &Span| {
            is_changed(span.searched.grown(self.map.cell))
                || !previous.bounds.encloses(span.searched.within(bounds))
                || may_fall_to_change(span)
        };
        let (mut stands, mut touched) = (Vec::new(), Vec::new());
        for span in &previous.spans {
            self.pilot.yield_if_over_budget().await;
            stands.push(!is_gone(span));
            touched.push(is_touched(span));
        }

        let mut stale = Vec::new();
        for (span, &is_touched) in previous.spans.iter().zip(&touched) {
            self.pilot.yield_if_over_budget().await;
            let mut span = span.clone();
            span.edges.retain(|edge| !matches!(edge.way, Way::Link(_)) && !edge.is_timed());
            stale.push(
                is_touched
                    || span.relies_on.iter().any(|&id| touched[id as usize])
                    || span.edges.iter().any(|edge| !stands[edge.to as usize]),
            );
            self.map.spans.push(span);
        }
        self.map.keep_spans(&stands);
        let standing = stale.into_iter().zip(stands).filter(|&(_, stands)| stands);
        let mut kept = Vec::new();
        for (id, (is_stale, _)) in (0..).zip(standing) {
            if is_stale { self.redo(id).await } else { kept.push(id) }
        }
        kept
    }

    /// Queues each kept span that can no longer reach one that it relied on.
    pub(super) async fn redo_the_cut_off(&mut self, kept: &mut Vec<SpanId>) {
        for id in std::mem::take(kept) {
            self.pilot.yield_if_over_budget().await;
            let reached = neighbours(&self.map, id, FURTHEST_RELIANCE, self.min_slack);
            match self.map.span(id).relies_on.iter().all(|span| reached.contains(span)) {
                true => kept.push(id),
                false => self.redo(id).await,
            }
        }
    }

    async fn redo(&mut self, id: SpanId) {
        if let Ok(seed) = Snapshot::decode(&self.map.span(id).seed) {
            let links = std::mem::take(&mut self.map.span_mut(id).edges).into_iter();
            self.walk(id, seed).await;
            let links = links.filter(|edge| matches!(edge.way, Way::Link(_)));
            self.map.span_mut(id).edges.extend(links);
        }
    }

    /// Where the body's origin would be near a piece that has come or gone.
    async fn changes_since(&self, previous: &Map) -> Vec<Aabb> {
        let mut changes = Vec::new();
        for (these, others) in [(previous, &self.map), (&self.map, previous)] {
            let mut prints =
                FxHashSet::with_capacity_and_hasher(others.pieces.len(), Default::default());
            for pieces in others.pieces.chunks(PIECES_AT_ONCE) {
                self.pilot.yield_if_over_budget().await;
                prints.extend(pieces.iter().map(|&(print, _)| print));
            }
            for pieces in these.pieces.chunks(PIECES_AT_ONCE) {
                self.pilot.yield_if_over_budget().await;
                let changed = pieces.iter().filter(|(print, _)| !prints.contains(print));
                let near = |&(_, bounds): &(u64, Aabb)| bounds.touched_by(self.map.body);
                changes.extend(changed.map(|piece| near(piece).grown(self.map.cell)));
            }
        }
        changes
    }
}

impl Map {
    /// Whether a body on `path` would touch a piece that only one of the two maps was baked with.
    pub(crate) fn differs_along(&self, other: &Self, path: &[Vec2]) -> bool {
        let bodies = || path.iter().map(|&at| self.body.moved(at).grown(1.0));
        let [own, others]: [FxHashSet<_>; 2] = [self, other].map(|map| {
            let touched = map.pieces.iter().filter(|it| bodies().any(|body| body.overlaps(it.1)));
            touched.map(|&(print, _)| print).collect()
        });
        own != others
    }

    pub(super) fn keep_only_reached(&mut self) {
        let reached = self.reached_from_origins();
        self.keep_spans(&reached);
    }

    fn keep_spans(&mut self, keeps: &[bool]) {
        let mut ids = 0..;
        let new_ids: Vec<Option<SpanId>> =
            keeps.iter().map(|&keeps| keeps.then(|| ids.next()).flatten()).collect();
        let renumber = |id: &mut SpanId| new_ids[*id as usize].map(|new| *id = new).is_some();
        let mut keeps = keeps.iter();
        self.spans.retain(|_| keeps.next() == Some(&true));
        for span in &mut self.spans {
            span.edges.retain_mut(|edge| renumber(&mut edge.to));
            span.relies_on.retain_mut(renumber);
        }
        for rest in self.remarks.origins.iter_mut().map(|it| &mut it.1).chain([&mut self.start]) {
            *rest = rest.and_then(|(id, point)| Some((new_ids[id as usize]?, point)));
        }
        self.rebuild_index();
    }
}
