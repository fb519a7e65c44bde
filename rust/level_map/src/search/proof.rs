//! The proof of an edge.

use rust_platformer_core::{Snapshot, Vec2};

use super::flight::OVERTIME;
use super::state::Search;
use crate::keys::Inputs;
use crate::map::{Edge, Footing, SpanId, Way};
use crate::pilot::Fate;

/// A character that is steered to the start of an edge stands about this many pixels from it. Its
/// height differs as much, since the engine lets a body rest anywhere within its margin.
pub const START_ERROR: f32 = 0.06;
/// A round foot rolls over a corner in fewer ticks than this, so more of them are a slope.
const SLOPE_TICKS: usize = 6;

impl Search<'_> {
    /// Plays `inputs` from `rest` with the engine on every tick, and then stops the body. The way must
    /// also work from a hair to every side, since no character starts from the very same place.
    pub(super) async fn prove(&mut self, rest: &Snapshot, inputs: &Inputs) -> Option<Edge> {
        let overtime = std::iter::repeat_n(inputs.last(), self.pilot.character.ticks_in(OVERTIME));
        let (mut path, mut played) = (vec![rest.pose.global_position], Inputs::default());
        let (length, own_move_ticks) = (inputs.ticks(), self.pilot.own_move_ticks);
        let first_press = inputs.presses().first().copied();
        let (mut slope_ticks, mut late_press) = (0, None);
        self.pilot.go_to(rest);
        for (tick, keys) in inputs.iter().chain(overtime).enumerate() {
            self.pilot.yield_if_over_budget().await;
            let is_late = first_press == Some(tick) && self.pilot.footing().is_none();
            late_press = late_press.or((is_late && slope_ticks >= SLOPE_TICKS).then_some(tick));
            (self.pilot.tick(keys) == Fate::Alive).then_some(())?;
            let step = (self.pilot.position() - path[tick]).abs();
            slope_ticks +=
                usize::from(self.pilot.footing().is_some() && step.y > step.x * 0.05 + 0.05);
            self.extend_path(&mut path);
            played.push(keys, 1);
            if path.len() > length && self.pilot.footing().is_some() {
                break;
            }
        }
        let is_on_slope = self.pilot.is_on_slope();
        let (to, stop) = self.settle_by().await?;
        // On a corner, any other way of stopping may slip off. So the stop is a part of the edge.
        let (ends, width) = (self.map.span(to).bounds(), self.map.body.size().x);
        let x = path[path.len() - 1].x;
        if is_on_slope && (x - ends.low.x).min(ends.high.x - x) < width {
            stop.iter().for_each(|&(keys, _)| played.push(keys, 1));
            path.extend(stop.iter().map(|&(_, position)| position));
        }
        let has_own_move = self.pilot.own_move_ticks > own_move_ticks;
        // With a script every tick is dear, and two opposite corners still try each side.
        let corners = [(-1.0, 1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, -1.0)];
        for (x, y) in corners.into_iter().take(if has_own_move { 2 } else { 4 }) {
            let aside = Vec2::new(x, y) * START_ERROR;
            self.pilot.yield_if_over_budget().await;
            self.arrives_from((rest, aside), (&played, has_own_move), to).then_some(())?;
        }
        // A run over a slope ends a tick sooner or later by the last bit of its start. So a jump in the
        // coyote time after one must have a tick to spare.
        if let Some(tick) = late_press {
            self.arrives_from((rest, Vec2::ZERO), (&played.delayed_at(tick), has_own_move), to)
                .then_some(())?;
        }
        Some(Edge { to, path, way: Way::Play { inputs: played, slack: 0.0 } })
    }

    /// A script may go by anything that the engine knows, so with one no tick is forecast.
    fn arrives_from(
        &mut self,
        (rest, aside): (&Snapshot, Vec2),
        (inputs, has_own_move): (&Inputs, bool),
        to: SpanId,
    ) -> bool {
        self.pilot.go_to(&moved_aside(rest, aside));
        // It may come down a tick later, and a navigator then holds nothing.
        let late = std::iter::repeat_n(Default::default(), 2);
        for (tick, keys) in inputs.iter().chain(late).enumerate() {
            if tick >= inputs.ticks() && self.pilot.footing().is_some() {
                break;
            }
            if self.pilot.play(keys, has_own_move) != Fate::Alive {
                return false;
            }
        }
        let stop = self
            .stop()
            .and_then(|(footing, _)| self.map.span_at(footing, self.pilot.position(), None));
        stop.is_some_and(|id| id == to || self.map.walks_to(id, to))
    }
}

/// A body that is at rest, a little way along its footing and not inside that.
pub fn moved_aside(rest: &Snapshot, aside: Vec2) -> Snapshot {
    /// A hang is as high as the grab left it, which varies by this many times a start on a floor.
    const ON_LEDGE: f32 = 1.5;
    let mut start = rest.clone();
    start.pose.global_position += match Footing::of(&rest.state) {
        Some(Footing::Floor) => {
            let normal = rest.last_move.floor_normal.filter(|normal| normal.y.abs() > 0.1);
            let slope = normal.map_or(0.0, |normal| (normal.x / normal.y).abs());
            aside + Vec2::Y * aside.x.abs() * slope
        }
        Some(Footing::Ledge) => Vec2::Y * aside.y * ON_LEDGE,
        Some(Footing::Ladder) => Vec2::Y * aside.y,
        _ => Vec2::ZERO,
    };
    start
}
