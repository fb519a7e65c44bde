//! The moments on a span from which moves are tried: at rest, and at the end of a run-up.

use std::rc::Rc;

use rust_platformer_core::{Easing, Snapshot};

use super::Search;
use crate::keys::{Inputs, Keys};
use crate::map::{AMPLE_SLACK, Footing, SpanId, Way};
use crate::pilot::Fate;

/// Seconds that a run-up may last.
const LONGEST_RUN: f32 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stance {
    /// `outward` is the way off the span at one of its ends, and else 0.
    Resting {
        outward: f32,
    },
    Running,
    /// On the last tick before the ground ends, or in coyote time after that.
    AtBrink,
    /// At the end of a leap from there, on a wall or in a game's own move.
    Caught,
}

pub struct Start {
    pub stance: Stance,
    pub rest: Rc<Snapshot>,
    /// What leads from `rest` to `moment`.
    pub run_up: Inputs,
    pub moment: Rc<Snapshot>,
}

impl Search<'_> {
    pub(super) async fn starts_from(&mut self, id: SpanId, places: Vec<Snapshot>) -> Vec<Start> {
        let places: Vec<_> = places.into_iter().map(Rc::new).collect();
        let (span, last) = (self.map.span(id), places.len() - 1);
        let is_open = |index: usize| {
            let position = places[index].pose.global_position;
            let walks = span.edges.iter().filter(|edge| edge.way == Way::Walk);
            !walks.into_iter().any(|edge| edge.start().distance(position) < 1.0)
        };
        let ends = [(0, -1.0), (last, 1.0)].map(|(index, way)| (index, way, is_open(index)));
        let rest = |index: usize, outward| Start {
            stance: Stance::Resting { outward },
            rest: places[index].clone(),
            run_up: Inputs::default(),
            moment: places[index].clone(),
        };
        let mut starts: Vec<_> = (1..last).map(|index| rest(index, 0.0)).collect();
        starts
            .extend(ends.map(|(index, way, is_open)| rest(index, if is_open { way } else { 0.0 })));
        if span.footing != Footing::Floor {
            return starts;
        }

        let run = self.pilot.character.tuning.run;
        let (top, buttons) = match run.run_button_speed > run.speed {
            true => (run.run_button_speed, Keys::RUN),
            false => (run.speed, 0),
        };
        let slowness = if run.easing == Easing::Exponential { 6.0 } else { 1.0 };
        let to_speed_up = top * top / (2.0 * run.acceleration * span.grip).max(1.0) * slowness;
        let cells = |length: f32| ((length / self.map.cell).ceil() as usize).clamp(1, last.max(1));
        let (short, long) = (cells(to_speed_up), cells(to_speed_up + top * AMPLE_SLACK) + 1);
        for (end, way, is_open) in ends {
            let keys = Keys::new(way, 0.0, buttons);
            let back = |cells: usize| &places[end.abs_diff(cells.min(last))];
            if is_open {
                self.pilot.breathe().await;
                starts.extend(self.run_off(back(long), keys));
            }
            for cells in (2..last).step_by(2) {
                self.pilot.breathe().await;
                let to = back(cells).pose.global_position.x;
                starts.extend(self.run_to(back(cells + short), keys, to));
            }
        }
        starts
    }

    fn run_to(&mut self, rest: &Rc<Snapshot>, keys: Keys, x: f32) -> Option<Start> {
        self.pilot.go_to(rest);
        for ticks in 1..=self.pilot.character.ticks_in(LONGEST_RUN) {
            let before = self.pilot.position();
            let is_alive = self.pilot.tick(keys) == Fate::Alive;
            if !is_alive || self.pilot.footing().is_none() || self.pilot.position() == before {
                break;
            }
            if (self.pilot.position().x - x) * keys.movement.x >= 0.0 {
                return Some(self.start_here(Stance::Running, rest, keys, ticks));
            }
        }
        None
    }

    /// The last tick on the ground, and the last from which a jump still works.
    fn run_off(&mut self, rest: &Rc<Snapshot>, keys: Keys) -> Vec<Start> {
        let character = self.pilot.character;
        let (mut on_ground, mut in_air, mut latest) = (None, None, None);
        self.pilot.go_to(rest);
        for ticks in 1..=character.ticks_in(LONGEST_RUN) {
            let (before, was_grounded) = (self.pilot.position(), self.pilot.state().is_grounded());
            let is_alive = self.pilot.tick(keys) == Fate::Alive;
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
            latest = Some(self.start_here(Stance::AtBrink, rest, keys, ticks));
        }
        on_ground.into_iter().chain(in_air).collect()
    }

    fn start_here(
        &mut self,
        stance: Stance,
        rest: &Rc<Snapshot>,
        keys: Keys,
        ticks: usize,
    ) -> Start {
        let run_up = std::iter::repeat_n(keys, ticks).collect();
        Start { stance, rest: rest.clone(), run_up, moment: Rc::new(self.pilot.moment()) }
    }
}
