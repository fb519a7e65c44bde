//! A follower among things that move: which deck it is on, and when a move is due.

use rust_platformer_core::Vec2;

use super::walker::Walker;
use crate::geometry::Aabb;
use crate::keys::Keys;
use crate::map::{Footing, Map, Span, SpanId};
use crate::mover::{Cue, common_period};
use crate::target::Target;

/// How to get at something that rides a deck.
pub enum ToRider {
    /// The body is on that deck too.
    Across(Keys),
    /// A point of the deck's loop, on the way to which the body gets on.
    Board(Target),
}

impl Map {
    /// None unless `point` is in a body that stands on a deck.
    pub fn way_to_rider(&self, walker: &Walker, point: Vec2) -> Option<ToRider> {
        let (index, deck) = (0..).zip(&self.remarks.decks).find(|(_, deck)| {
            let phase = walker.phases.get(usize::from(deck.mover)).filter(|it| it.is_finite());
            let reach = Vec2::new(deck.half_width, self.body.size().y * 0.75);
            phase.is_some_and(|&phase| (point - deck.at(phase)).abs().cmple(reach).all())
        })?;
        Some(if self.deck_under(walker).is_some_and(|it| it.0 == index) {
            let lean = (point.x - walker.position.x) / self.body.size().x / 4.0;
            ToRider::Across(Keys::new(lean.clamp(-1.0, 1.0), 0.0, 0))
        } else {
            // A quarter of the way round, it is mostly clear of the ground at both ends.
            let halfway = deck.track[deck.track.len() / 4];
            ToRider::Board(Target::touching(Aabb::at(halfway)))
        })
    }

    /// The deck that the body stands on, and how far it is from the middle of that.
    pub(super) fn deck_under(&self, walker: &Walker) -> Option<(u16, Vec2)> {
        (Footing::of(walker.state) == Some(Footing::Floor)).then_some(())?;
        (0..).zip(&self.remarks.decks).find_map(|(index, deck)| {
            let phase = *walker.phases.get(usize::from(deck.mover))?;
            let is_on = phase.is_finite() && deck.holds(walker.position, phase, self.body);
            is_on.then(|| (index, walker.position - deck.at(phase)))
        })
    }

    /// The next span of the deck's loop that the body will be there for.
    pub(super) fn span_ahead_on(&self, index: u16, walker: &Walker) -> Option<SpanId> {
        let deck = &self.remarks.decks[usize::from(index)];
        let phase = walker.phases[usize::from(deck.mover)];
        let wait = |(id, span): (SpanId, &Span)| match span.footing {
            Footing::Deck { deck: own, from, .. } if own == index => {
                Some((id, (from as f32 - phase).rem_euclid(deck.track.len() as f32)))
            }
            _ => None,
        };
        let spans = (0..).zip(&self.spans).filter_map(wait);
        spans.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(id, _)| id)
    }

    /// Whether a body on a deck has missed a move from the span `from`, and cannot stay on until it is
    /// due again.
    pub(super) fn has_missed(&self, from: SpanId, cues: &[Cue], walker: &Walker) -> bool {
        let Footing::Deck { deck, from: start, .. } = self.span(from).footing else {
            return false;
        };
        let mover = self.remarks.decks[usize::from(deck)].mover;
        let phase = walker.phases.get(usize::from(mover)).copied().unwrap_or(f32::NAN);
        let is_about_due = |cue: &Cue| {
            cue.mover == mover && (start as f32 - 1.0..=cue.phase as f32 + 1.0).contains(&phase)
        };
        let is_ahead = |ahead| self.ride_from(ahead).any(|span| span == from);
        !cues.is_empty()
            && !cues.iter().any(is_about_due)
            && !self.span_ahead_on(deck, walker).is_some_and(is_ahead)
    }

    /// Whether this is the tick nearest to the moment that `cues` name.
    pub(super) fn is_due(&self, cues: &[Cue], walker: &Walker) -> bool {
        let half = (walker.delta / self.delta).max(1.0) / 2.0 + 0.01;
        cues.iter().enumerate().all(|(index, cue)| {
            let period = self.remarks.movers[usize::from(cue.mover)].1 as f32;
            let phase = walker.phases.get(usize::from(cue.mover)).copied().unwrap_or(f32::NAN);
            let late = (phase - cue.phase as f32 + period / 2.0).rem_euclid(period) - period / 2.0;
            // Two clocks may be a tick apart, as an animation on drawn frames is.
            late.abs() <= half + f32::from(index > 0)
        })
    }

    /// The seconds within which `cues` must come.
    pub(super) fn longest_wait(&self, cues: &[Cue]) -> f32 {
        2.0 * common_period(self.periods_of(cues)) as f32 * self.delta + 1.0
    }

    /// What to hold on a body that the map leaves out: off it where there is ground below, by
    /// choice toward `aim`, and else to its edge on that side. `is_floor_at` takes an offset.
    pub fn way_off_carrier(
        &self,
        position: Vec2,
        aim: Vec2,
        is_floor_at: impl Fn(Vec2) -> bool,
    ) -> Keys {
        let toward = (aim.x - position.x).signum();
        let is_safe = |way: &f32| {
            let ahead = |widths: f32| position + Vec2::X * *way * widths * self.body.size().x;
            [0.0, 1.0, 2.0].into_iter().all(|widths| self.floor_below(ahead(widths)).is_some())
                || (*way == toward && is_floor_at(ahead(1.0) - position))
        };
        // Slowly, so that it drops close by.
        Keys::new([toward, -toward].into_iter().find(is_safe).unwrap_or(0.0) * 0.4, 0.0, 0)
    }
}
