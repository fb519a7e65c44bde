//! Finds a span's takeoffs: at rest, and at the end of a run-up.

use std::rc::Rc;

use rust_platformer_core::{Easing, Snapshot};

use super::state::Search;
use super::takeoff::{Stance, Takeoff};
use crate::keys::{Inputs, Keys};
use crate::map::{AMPLE_SLACK, Footing, Span, SpanId, Way};
use crate::pilot::Fate;

/// Seconds that a run-up may last.
const LONGEST_RUN: f32 = 4.0;

impl Search<'_> {
    pub(super) async fn takeoffs_from(
        &mut self,
        id: SpanId,
        places: Vec<Snapshot>,
    ) -> Vec<Takeoff> {
        let places: Vec<_> = places.into_iter().map(Rc::new).collect();
        let (span, last) = (self.map.span(id), places.len() - 1);
        let is_open = |index: usize| {
            let position = places[index].pose.global_position;
            let walks = span.edges.iter().filter(|edge| edge.way == Way::Walk);
            !walks.into_iter().any(|edge| edge.start().distance(position) < 1.0)
        };
        let ends = [(0, -1.0), (last, 1.0)].map(|(index, way)| (index, way, is_open(index)));
        let rest = |index: usize, outward| Takeoff {
            stance: Stance::Resting { outward },
            rest: places[index].clone(),
            run_up: Inputs::default(),
            moment: places[index].clone(),
            has_glanced: false,
        };
        let mut takeoffs: Vec<_> = (1..last).map(|index| rest(index, 0.0)).collect();
        takeoffs
            .extend(ends.map(|(index, way, is_open)| rest(index, if is_open { way } else { 0.0 })));
        if span.footing != Footing::Floor {
            return takeoffs;
        }

        let (top, buttons) = (self.pilot.character.top_speed(), self.pilot.character.run_button());
        let to_speed_up = self.run_up_length(span);
        let cells = |length: f32| ((length / self.map.cell).ceil() as usize).clamp(1, last.max(1));
        let (short, long) = (cells(to_speed_up), cells(to_speed_up + top * AMPLE_SLACK) + 1);
        for (end, way, is_open) in ends {
            let keys = Keys::new(way, 0.0, buttons);
            let back = |cells: usize| &places[end.abs_diff(cells.min(last))];
            if is_open {
                self.pilot.yield_if_over_budget().await;
                takeoffs.extend(self.run_off(back(long), keys));
            }
            for cells in (2..last).step_by(2) {
                self.pilot.yield_if_over_budget().await;
                let to = back(cells).pose.global_position.x;
                takeoffs.extend(self.run_to(back(cells + short), keys, to));
            }
        }
        takeoffs
    }

    /// How far the body goes on this span before it has its top speed.
    pub(super) fn run_up_length(&self, span: &Span) -> f32 {
        let (run, top) = (self.pilot.character.tuning.run, self.pilot.character.top_speed());
        let slowness = match run.easing {
            Easing::Exponential => 6.0,
            Easing::Instant if span.grip >= 1.0 => 0.0,
            _ => 1.0,
        };
        top * top / (2.0 * run.acceleration * span.grip).max(1.0) * slowness
    }

    fn run_to(&mut self, rest: &Rc<Snapshot>, keys: Keys, x: f32) -> Option<Takeoff> {
        self.pilot.go_to(rest);
        for ticks in 1..=self.pilot.character.ticks_in(LONGEST_RUN) {
            let before = self.pilot.position();
            let is_alive = self.pilot.step(keys) == Fate::Alive;
            if !is_alive || self.pilot.footing().is_none() || self.pilot.position() == before {
                break;
            }
            if (self.pilot.position().x - x) * keys.movement.x >= 0.0 {
                return Some(self.takeoff_here(Stance::Running, rest, keys, ticks));
            }
        }
        None
    }

    /// The last tick on the ground, and the last from which a jump still works.
    fn run_off(&mut self, rest: &Rc<Snapshot>, keys: Keys) -> Vec<Takeoff> {
        let character = self.pilot.character;
        let (mut on_ground, mut in_air, mut latest) = (None, None, None);
        self.pilot.go_to(rest);
        for ticks in 1..=character.ticks_in(LONGEST_RUN) {
            let (before, was_grounded) = (self.pilot.position(), self.pilot.state().is_grounded());
            let is_alive = self.pilot.step(keys) == Fate::Alive;
            let state = self.pilot.state();
            if was_grounded {
                on_ground = latest.take();
            } else if state.in_coyote_time(&character.tuning) {
                // So a press on the tick just played would have jumped.
                in_air = latest.take();
            } else {
                break;
            }
            if !is_alive || self.pilot.position() == before {
                break;
            }
            latest = Some(self.takeoff_here(Stance::AtBrink, rest, keys, ticks));
        }
        on_ground.into_iter().chain(in_air).collect()
    }

    fn takeoff_here(
        &mut self,
        stance: Stance,
        rest: &Rc<Snapshot>,
        keys: Keys,
        ticks: usize,
    ) -> Takeoff {
        let run_up = std::iter::repeat_n(keys, ticks).collect();
        Takeoff {
            stance,
            rest: rest.clone(),
            run_up,
            moment: Rc::new(self.pilot.moment()),
            has_glanced: false,
        }
    }
}
