//! Which spans of a map lead to which.

use std::collections::VecDeque;

use crate::map::{AMPLE_SLACK, Edge, Map, SpanId, Way};
use crate::mover::{Cue, MOST_TURNS, common_period};

impl Map {
    /// For each span, whether it can be reached from one of `starts`.
    pub fn reached_from(&self, starts: impl IntoIterator<Item = SpanId>) -> Vec<bool> {
        self.flood(starts, |id| self.span(id).edges.iter().map(|edge| edge.to))
    }

    pub fn reached_from_start(&self) -> Vec<bool> {
        self.reached_from(self.start.map(|(span, _)| span))
    }

    pub(crate) fn reached_from_origins(&self) -> Vec<bool> {
        self.reached_from(self.remarks.origins.iter().filter_map(|(_, rest)| Some((*rest)?.0)))
    }

    /// For each span that is reached, the seconds of slack at the tightest press of the easiest way.
    pub(crate) fn slack_from(&self, starts: impl IntoIterator<Item = SpanId>) -> Vec<Option<f32>> {
        let mut best = vec![None; self.spans.len()];
        let mut open = VecDeque::from_iter(starts.into_iter().map(|span| (span, AMPLE_SLACK)));
        while let Some((id, slack)) = open.pop_front() {
            if best[id as usize] < Some(slack) {
                best[id as usize] = Some(slack);
                open.extend(self.span(id).edges.iter().map(|it| (it.to, it.slack().min(slack))));
            }
        }
        best
    }

    /// For each span, whether one of `goals` can be reached from it.
    pub fn leading_to(&self, goals: impl IntoIterator<Item = SpanId>) -> Vec<bool> {
        self.leading_with_slack(goals, 0.0)
    }

    /// As `leading_to`, by edges that have at least `least` seconds of slack.
    pub(crate) fn leading_with_slack(
        &self,
        goals: impl IntoIterator<Item = SpanId>,
        least: f32,
    ) -> Vec<bool> {
        self.leading_by(goals, |edge| edge.slack() >= least)
    }

    /// As `leading_with_slack`, by edges that a player can take at will.
    pub(crate) fn leading_by_play(&self, goals: Vec<SpanId>, least: f32) -> Vec<bool> {
        self.leading_by(goals, |edge| edge.slack() >= least && self.is_at_hand(edge))
    }

    /// False for a link, and for a move that must wait many turns for several loops to be in step. The
    /// search goes on for a better way than those.
    pub(crate) fn is_at_hand(&self, edge: &Edge) -> bool {
        let Way::Cued { cues, .. } = &edge.way else {
            return !matches!(edge.way, Way::Link(_));
        };
        let periods = self.periods_of(cues);
        common_period(periods.clone()) <= MOST_TURNS * periods.max().unwrap_or(1)
    }

    /// Whether it is a part of a ride that the body cannot stay on for good, as on a platform that blinks.
    pub(crate) fn is_ride_ending(&self, id: SpanId) -> bool {
        self.span(id).is_deck() && !self.ride_from(id).skip(1).any(|it| it == id)
    }

    /// The spans that a body goes through which stands on a deck from this one on, for at least one loop.
    pub(crate) fn ride_from(&self, id: SpanId) -> impl Iterator<Item = SpanId> {
        let next = |&id: &SpanId| {
            self.span(id).edges.iter().find(|it| it.way == Way::Ride).map(|it| it.to)
        };
        std::iter::successors(Some(id), next).take(self.spans.len() + 1)
    }

    /// The ticks that the loop of each cue's mover takes.
    pub(crate) fn periods_of(&self, cues: &[Cue]) -> impl Iterator<Item = u64> + Clone {
        cues.iter().map(|cue| self.remarks.movers[usize::from(cue.mover)].1.into())
    }

    fn leading_by(
        &self,
        goals: impl IntoIterator<Item = SpanId>,
        counts: impl Fn(&Edge) -> bool,
    ) -> Vec<bool> {
        let mut sources = vec![Vec::new(); self.spans.len()];
        for (id, span) in (0..).zip(&self.spans) {
            let edges = span.edges.iter().filter(|edge| counts(edge));
            edges.for_each(|edge| sources[edge.to as usize].push(id));
        }
        self.flood(goals, |id| sources[id as usize].iter().copied())
    }

    fn flood<I: Iterator<Item = SpanId>>(
        &self,
        starts: impl IntoIterator<Item = SpanId>,
        next: impl Fn(SpanId) -> I,
    ) -> Vec<bool> {
        let (mut found, mut open) = (vec![false; self.spans.len()], Vec::from_iter(starts));
        while let Some(id) = open.pop() {
            if !std::mem::replace(&mut found[id as usize], true) {
                open.extend(next(id));
            }
        }
        found
    }
}
