//! A small random change to an attempt, as a player who has just missed would make.

use fastrand::Rng;
use rust_platformer_core::{DashDirections, Vec2};

use super::attempt::{Aim, Attempt, Leaving, Outcome};
use super::flight::FlightStatus;
use crate::keys::{Inputs, Keys};
use crate::player::Character;

pub struct Variations {
    /// It has a fixed seed, so that a bake always gives the same map.
    random: Rng,
    character: Character,
    aim: Aim,
    cell: f32,
}

impl Variations {
    pub fn new(character: Character, aim: Aim, cell: f32) -> Self {
        Self { random: Rng::with_seed(1), character, aim, cell }
    }

    /// A number under `count`, and more often a low one.
    pub fn pick(&mut self, count: usize) -> usize {
        (self.random.f32().powi(2) * count as f32) as usize
    }

    pub fn of(&mut self, attempt: &Attempt, outcome: &Outcome) -> Attempt {
        let mut changed = attempt.clone();
        let has_skidded = outcome.miss < self.cell / 4.0
            && matches!(outcome.status, FlightStatus::On(_) | FlightStatus::OnNewGround);
        match self.random.u8(..10) {
            _ if has_skidded && self.random.u8(..3) == 0 => {
                self.brake_sooner(&mut changed, outcome)
            }
            0..=4 if attempt.opening.ticks() == 0 => self.change_style(&mut changed),
            0 => self.change_style(&mut changed),
            1..=5 => self.change_timing(&mut changed, outcome),
            _ => self.branch_off(&mut changed, outcome),
        }
        changed
    }

    /// Up to `most` either way, and more often a little.
    fn nudge(&mut self, most: f32) -> f32 {
        (self.random.f32() * 2.0 - 1.0) * self.random.f32() * most
    }

    fn ticks_up_to(&mut self, seconds: f32) -> u16 {
        1 + self.pick(self.character.ticks_in(seconds)) as u16
    }

    fn change_style(&mut self, Attempt { rest, style, .. }: &mut Attempt) {
        let Character { tuning, gravity, .. } = self.character;
        let has_air_moves = tuning.jump.max_air_jumps > 0 || tuning.dash.dash_enabled;
        match self.random.u8(..if has_air_moves { 12 } else { 8 }) {
            0 | 1 => {
                let by = self.nudge(3.0 * self.cell);
                (rest.x, style.takeoff) = (rest.x + by, style.takeoff + by);
                style.detour.iter_mut().for_each(|at| at.x += by * f32::from(by.abs() < 4.0));
            }
            2 => *rest += Vec2::ONE * self.nudge(3.0 * self.cell),
            3 => style.takeoff += self.nudge(2.0 * self.cell),
            4 => style.lateness = self.ticks_up_to(tuning.jump.coyote_time * 2.0) - 1,
            5 => style.hold = if self.random.bool() { self.ticks_up_to(0.5) } else { u16::MAX },
            6 if self.random.bool() => style.landing += self.nudge(2.0 * self.cell),
            6 => style.landing = self.landing(),
            7 => {
                let aside = Vec2::new(self.nudge(self.cell), self.nudge(2.0 * self.cell));
                let over_start = Vec2::new(style.takeoff, self.aim.bounds().low.y);
                style.detour = Some(style.detour.unwrap_or(over_start) + aside);
            }
            8 | 9 if style.pauses.is_some() => {
                let (by, which) = (self.nudge(12.0) as i16, usize::from(self.random.bool()));
                let pauses = style.pauses.iter_mut();
                pauses.for_each(|ticks| ticks[which] = ticks[which].saturating_add_signed(by));
            }
            8 | 9 => {
                let height = tuning.jump_height(-gravity.y).min(1e4);
                let (by, wait) =
                    (self.nudge(1.5 * height), &mut style.waits[usize::from(self.random.bool())]);
                *wait = (*wait + by).max(0.0);
            }
            10 => style.air_moves = self.random.u8(..=tuning.jump.max_air_jumps.min(4) + 2),
            _ => (style.dashes_first, style.dashes_up) = (self.random.bool(), self.random.bool()),
        }
    }

    fn landing(&mut self) -> f32 {
        let bounds = self.aim.bounds().grown(self.cell / 2.0);
        bounds.low.x + self.random.f32() * bounds.size().x
    }

    /// Leans back over the last part of a flight that came down too fast to stop.
    fn brake_sooner(&mut self, attempt: &mut Attempt, outcome: &Outcome) {
        let keys: Vec<_> = outcome.inputs.iter().collect();
        let brakes_from = keys.len().saturating_sub(self.ticks_up_to(0.5).into());
        let back = -outcome.speed.signum();
        let braking = |(tick, &keys): (usize, &Keys)| match tick < brakes_from {
            false if !keys.holds(Keys::DASH) => Keys { movement: Vec2::X * back, ..keys },
            _ => keys,
        };
        attempt.opening = keys.iter().enumerate().map(braking).collect();
        attempt.style.landing = outcome.nearest.x + back * self.cell;
        (attempt.style.takeoff, attempt.style.detour) = (outcome.left_from.x, None);
    }

    /// Holds one input for longer or shorter, and keeps some of those after it.
    fn change_timing(&mut self, attempt: &mut Attempt, outcome: &Outcome) {
        let played = outcome.inputs.first(outcome.ticks_to_nearest.max(1));
        let runs = played.runs();
        let index = self.random.u32(..runs.len() as u32) as usize;
        let last = self.random.u32(index as u32..runs.len() as u32 + 2) as usize;
        let by = self.ticks_up_to(0.15) as i16 * if self.random.bool() { 1 } else { -1 };
        // Half of the time, only the moment between two inputs moves.
        let taken_back = by * i16::from(self.random.bool());
        attempt.opening = Inputs::default();
        for (at, &(keys, ticks)) in runs.iter().enumerate().take(last + 2) {
            let change = by * i16::from(at == index) - taken_back * i16::from(at == index + 1);
            attempt.opening.push(keys, ticks.saturating_add_signed(change));
        }
        attempt.style.detour = None;
        attempt.style.takeoff = outcome.left_from.x;
    }

    /// Plays the same up to some tick, then holds other keys for a while, and steers on from there.
    fn branch_off(&mut self, attempt: &mut Attempt, outcome: &Outcome) {
        let all = outcome.ticks_to_nearest + 1;
        let recent = self.character.ticks_in(1.5).min(all);
        let back = if self.random.u8(..4) == 0 { all } else { recent };
        attempt.opening = outcome.inputs.first(all - 1 - self.random.u32(..back as u32) as usize);
        let (tuning, before) = (self.character.tuning, attempt.opening.last());
        let mut buttons = vec![0, 0, before.buttons & Keys::JUMP, Keys::JUMP];
        buttons.extend(tuning.dash.dash_enabled.then_some(Keys::DASH));
        buttons.extend(self.character.each_own_button());
        let button = buttons[self.random.u32(..buttons.len() as u32) as usize];
        let steers_freely = self.character.has_own_moves
            || (button == Keys::DASH && tuning.dash.dash_directions == DashDirections::EightWay);
        let upright = self.random.i8(-1..=1) * i8::from(steers_freely || self.random.u8(..6) == 0);
        let run = self.character.run_button();
        let keys = Keys::new(self.random.i8(-1..=1).into(), upright.into(), run | button);
        let is_pressed_again = before.holds(button) && self.random.bool();
        attempt.opening.push(Keys { buttons: run, ..keys }, is_pressed_again.into());
        attempt.opening.push(keys, self.ticks_up_to(0.5));
        attempt.style.takeoff = outcome.left_from.x;
        attempt.style.leaving = Leaving::Jump;
        attempt.style.detour = None;
        attempt.style.hold =
            if self.random.u8(..4) == 0 { self.ticks_up_to(0.4) } else { u16::MAX };
        attempt.style.landing = self.landing();
    }
}
