//! Records where flights have passed, so that a route can reach a thing in the air.

use rust_platformer_core::{Snapshot, Vec2};

use super::state::Search;
use crate::geometry::{Cell, cell_of};
use crate::keys::Inputs;
use crate::map::{Flight, SpanId, Touch};

impl Search<'_> {
    /// Keeps the top of an arc, which is where a thing is only just in reach.
    pub(super) fn note_apex(&mut self, home: SpanId, rest: &Snapshot, inputs: &Inputs) {
        const HIGHER: f32 = 0.2;
        let position = self.pilot.position();
        if !self.pilot.has_glanced
            && self.claims.claim_touch(self.touch_cell(position), position.y, HIGHER)
        {
            self.keep_touches(home, rest, inputs, vec![(position, inputs.ticks())]);
        }
    }

    /// Keeps those of `positions`, which follow `before` ticks of `inputs`, at which no body has been yet.
    pub(super) fn note_touches(
        &mut self,
        home: SpanId,
        rest: &Snapshot,
        inputs: &Inputs,
        (before, positions): (usize, &[Vec2]),
    ) {
        let (mut new, mut last) = (Vec::new(), None);
        for (&position, ticks) in positions.iter().zip(before + 1..) {
            let cell = self.touch_cell(position);
            if last.replace(cell) != Some(cell)
                && self.claims.claim_touch(cell, position.y, f32::MAX)
            {
                new.push((position, ticks));
            }
        }
        if !new.is_empty() {
            self.keep_touches(home, rest, inputs, new);
        }
    }

    fn touch_cell(&self, position: Vec2) -> Cell {
        cell_of(position, (self.map.body.size() / 2.0).max(Vec2::splat(self.map.cell / 3.0)))
    }

    pub(super) fn keep_touches(
        &mut self,
        home: SpanId,
        rest: &Snapshot,
        inputs: &Inputs,
        new: Vec<(Vec2, usize)>,
    ) {
        let span = self.map.span_mut(home);
        let flight = span.flights.len() as u32;
        span.flights.push(Flight { start: rest.pose.global_position, inputs: inputs.clone() });
        let touch = |(position, ticks)| Touch { position, flight, ticks: ticks as u32 };
        span.touches.extend(new.into_iter().map(touch));
    }
}
