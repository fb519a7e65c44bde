//! A steady speed for a floor, from how far it is seen to move on each tick.
//!
//! A floor that moves in the physics frame moves on every tick. One on a network tick moves on some
//! ticks only, and one that a tween moves goes by as many drawn frames as have passed.

use godot::prelude::*;

/// A floor that has not moved for this many seconds has stopped.
const LONGEST_PAUSE: f32 = 0.25;
/// Covers the rounding in a sum of tick lengths.
const TIME_SLACK: f32 = 1e-5;
/// The share of a clock's past errors that still counts on the next tick.
const FADING: f32 = 0.9;
/// Errors that differ by less than this many pixels are the same but for rounding.
const ROUNDING: f32 = 0.05;

/// It takes x and y in pixels, and z for a turn, in pixels at some distance from the pivot.
#[derive(Clone, Copy, Default)]
pub struct Speedometer {
    /// The seconds between the floor's last two moves, or 0 while it is at rest.
    pub interval: f32,
    /// The seconds since the last of them.
    pub waited: f32,
    by_ticks: Estimate,
    by_drawn_frames: Option<Estimate>,
    follows_drawn_frames: bool,
}

#[derive(Clone, Copy, Default)]
struct Estimate {
    speed: Vector3,
    /// How badly this clock has foretold the floor's last moves.
    error: f32,
}

impl Speedometer {
    pub fn at(speed: Vector3, interval: f32, waited: f32) -> Self {
        Self { interval, waited, by_ticks: Estimate { speed, error: 0.0 }, ..Self::default() }
    }

    pub fn is_at_rest(&self) -> bool {
        self.interval == 0.0
    }

    pub fn speed(&self) -> Vector3 {
        self.by_drawn_frames.filter(|_| self.follows_drawn_frames).unwrap_or(self.by_ticks).speed
    }

    /// `least_interval` is how long the move is known to have taken, and `drawn` is the time of the
    /// drawn frames in which it may have been made.
    pub fn measure(&mut self, moved: Vector3, delta: f32, least_interval: f32, drawn: Option<f32>) {
        let elapsed = self.waited + delta;
        self.by_ticks.score(moved, delta);
        if moved != Vector3::ZERO {
            (self.interval, self.waited) = (elapsed.max(least_interval), 0.0);
            self.by_ticks.speed = moved / self.interval;
        } else if self.is_at_rest() || elapsed > LONGEST_PAUSE {
            *self = Self::default();
            return;
        } else {
            self.waited = elapsed;
            if elapsed > self.interval - TIME_SLACK {
                self.by_ticks.speed = Vector3::ZERO;
            }
        }
        self.compare_clocks(moved, drawn);
    }

    /// Drawn frames are believed only when they explain the moves far better than ticks do, since
    /// their times cannot be replayed.
    fn compare_clocks(&mut self, moved: Vector3, drawn: Option<f32>) {
        let Some(time) = drawn else {
            (self.by_drawn_frames, self.follows_drawn_frames) = (None, false);
            return;
        };
        let Some(estimate) = &mut self.by_drawn_frames else {
            self.by_drawn_frames =
                (time > 0.0).then(|| Estimate { speed: moved / time, ..self.by_ticks });
            return;
        };
        estimate.score(moved, time);
        if time > 0.0 {
            estimate.speed = moved / time;
        }
        self.follows_drawn_frames = match self.follows_drawn_frames {
            true => estimate.error < self.by_ticks.error + ROUNDING,
            false => estimate.error < self.by_ticks.error / 2.0 - ROUNDING,
        };
    }
}

impl Estimate {
    fn score(&mut self, moved: Vector3, time: f32) {
        self.error = self.error * FADING + moved.distance_to(self.speed * time);
    }
}
