//! One try at a goal among movers, steered as a player would.

use std::rc::Rc;

use rust_platformer_core::{DropInput, Snapshot, Vec2};

use crate::geometry::Aabb;
use crate::ground::Stretch;
use crate::keys::{Inputs, Keys};
use crate::map::{Footing, SpanId};
use crate::pilot::Fate;
use crate::search::state::Search;
use crate::steer::lean_toward;

/// Seconds that a try may take in all, and that it may stay where it is.
pub const LONGEST_TRY: f32 = 6.0;
const LONGEST_STALL: f32 = 0.25;
/// A body that leaves a deck with this share of its own top speed cannot count on stopping in the air.
pub const FAST: f32 = 0.4;

/// Where the body can wait.
pub enum Station {
    /// With the body at rest on that span.
    Still(SpanId, Rc<Snapshot>),
    /// The number of a ride in the timetable.
    Riding(usize),
}

#[derive(Clone, Copy)]
pub enum Goal {
    /// With the box round where the body's origin is on it.
    Ground(Stretch, Aabb),
    /// The number of a ride in the timetable.
    Ride(usize),
    /// The number of a target, and where the body's origin touches it.
    Touch(usize, Aabb),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Leaving {
    Walk,
    /// It walks off the back of its deck, which takes away most of that deck's speed.
    Backward,
    AtOnce,
    AtBrink,
    /// It jumps this many seconds before it would run into a mover, each time.
    Before(f32),
    Drop,
    /// It crouches on its deck until a later ride of that starts.
    Duck,
}

#[derive(Clone, Copy)]
pub struct Plan {
    pub goal: Goal,
    pub leaving: Leaving,
    pub uses_air_moves: bool,
}

impl Search<'_> {
    /// The inputs, if they lead to the goal and then to a place where the body can stop.
    pub(super) fn play_plan(&mut self, start: &Snapshot, plan: Plan) -> Option<Inputs> {
        self.pilot.go_to(start);
        let (character, home) = (self.pilot.character, self.deck_under());
        let (mut inputs, mut has_touched, mut has_left) = (Inputs::default(), false, false);
        let (mut stalled, carry) = (0, start.state.floor_velocity().x);
        for tick in 0..character.ticks_in(LONGEST_TRY) {
            let before = self.pilot.position();
            let aim = match (plan.goal, has_touched) {
                (Goal::Touch(..), true) => self.way_home(start, home),
                (goal, _) => self.aim_now(goal),
            };
            let mut keys = self.keys_for(plan, aim, inputs.last(), (tick, has_left), home);
            if has_left && carry.abs() > character.top_speed() * FAST && !keys.holds(Keys::DASH) {
                let may_be_rising = matches!(plan.goal, Goal::Touch(..)) && !has_touched;
                keys.movement.x = self.lean_to_pass(aim, may_be_rising);
            } else if !has_left && plan.leaving == Leaving::Backward {
                keys.movement.x = -carry.signum();
            }
            inputs.push(keys, 1);
            (self.pilot.step(keys) == Fate::Alive).then_some(())?;
            let (position, state) = (self.pilot.position(), self.pilot.state());
            let is_on_floor = self.pilot.footing() == Some(Footing::Floor);
            let has_landed = has_left && is_on_floor;
            has_left |= !state.is_grounded();
            let is_there = match plan.goal {
                Goal::Ground(_, area) => {
                    let inset = Vec2::X * (area.size().x / 2.0).min(self.map.body.size().x * 1.25);
                    let inner = Aabb { low: area.low + inset, high: area.high - inset };
                    let is_well_on = has_landed || inner.grown(3.0).contains(position);
                    is_well_on && area.grown(3.0).contains(position) && self.is_clear_of_movers()
                }
                Goal::Ride(ride) if plan.leaving == Leaving::Duck => {
                    self.ticks_until(ride, state.tick()) == 0
                }
                Goal::Ride(ride) => {
                    let deck = self.timetable.deck_of(ride);
                    let is_well_on =
                        (aim.x - position.x).abs() < self.map.remarks.decks[deck].half_width;
                    self.deck_under() == Some(deck)
                        && (has_landed || (home != Some(deck) && is_well_on))
                }
                Goal::Touch(_, area) => {
                    has_touched |= area.contains(position);
                    has_touched && (self.deck_under().is_some() || self.is_clear_of_movers())
                }
            };
            if is_there && is_on_floor {
                return Some(inputs);
            }
            let is_stuck = state.own_velocity().x == 0.0 || position.distance(before) < 0.05;
            stalled = (stalled + 1)
                * usize::from(is_on_floor && is_stuck && plan.leaving != Leaving::Duck);
            let has_missed =
                has_landed && (self.deck_under().is_some() || self.is_clear_of_movers());
            let is_past = !has_touched
                && state.velocity().y < 0.0
                && position.y + self.pilot.range.rise_in_air + self.map.cell * 4.0 < aim.y;
            // A run from one deck over still ground to another would wait for both loops at once.
            let is_between_decks = home.is_some()
                && matches!(plan.goal, Goal::Ride(_))
                && is_on_floor
                && self.deck_under().is_none()
                && self.is_clear_of_movers();
            if has_missed
                || is_between_decks
                || is_past
                || state.is_gripping()
                || stalled > character.ticks_in(LONGEST_STALL)
            {
                break;
            }
            has_left &= !is_on_floor;
        }
        None
    }

    pub(super) fn is_clear_of_movers(&self) -> bool {
        !self.pilot.terrain.is_swept(self.pilot.body(), false)
    }

    fn way_home(&self, start: &Snapshot, home: Option<usize>) -> Vec2 {
        home.map_or(start.pose.global_position, |deck| self.deck_when_down(deck))
    }

    fn aim_now(&self, goal: Goal) -> Vec2 {
        match goal {
            Goal::Touch(_, area) => area.middle(),
            Goal::Ground(_, area) => {
                let inset = Vec2::X * (area.size().x / 2.0).min(self.map.body.size().x * 2.0);
                Aabb { low: area.low + inset, high: area.high - inset }
                    .nearest_to(self.pilot.position())
            }
            Goal::Ride(ride) => self.deck_when_down(self.timetable.deck_of(ride)),
        }
    }

    /// Where the deck will be when the body has come down to it.
    fn deck_when_down(&self, deck: usize) -> Vec2 {
        let phase = self.mover_of(deck).phase(self.pilot.state().tick()) as f32;
        let then = |seconds: f32| self.map.remarks.decks[deck].at(phase + seconds / self.map.delta);
        then(self.time_to(then(self.time_to(then(0.0), false)), false))
    }

    /// The seconds until the body comes down to the height of `place`, or with `may_be_rising`, up to it.
    fn time_to(&self, place: Vec2, may_be_rising: bool) -> f32 {
        let (character, speed) = (&self.pilot.character, self.pilot.state().velocity().y);
        let pull = (-character.gravity.y * character.tuning.fall.gravity_scale).max(1.0);
        let (rising, above) = (speed.max(0.0), self.pilot.position().y - place.y);
        let from_apex = (above + rising.powi(2) / (2.0 * pull)).max(0.0);
        if may_be_rising && above < 0.0 {
            return (rising - (2.0 * pull * from_apex).sqrt()) / pull;
        }
        let falling = pull * character.tuning.fall.fall_multiplier;
        let down = (speed.min(0.0).powi(2) + 2.0 * falling * from_apex).sqrt();
        rising / pull + (down + speed.min(0.0)) / falling.max(1.0)
    }

    /// The key that has the body go by `place` just as it is at that height.
    fn lean_to_pass(&self, place: Vec2, may_be_rising: bool) -> f32 {
        let seconds = self.time_to(place, may_be_rising).max(self.map.delta);
        let miss = place.x - self.pilot.position().x - self.pilot.state().velocity().x * seconds;
        miss.signum() * f32::from(miss.abs() > self.map.body.size().x / 4.0)
    }

    fn keys_for(
        &self,
        plan: Plan,
        aim: Vec2,
        last: Keys,
        (tick, has_left): (usize, bool),
        home: Option<usize>,
    ) -> Keys {
        let (character, state) = (&self.pilot.character, self.pilot.state());
        let (tuning, position, velocity) =
            (&character.tuning, self.pilot.position(), state.velocity());
        let way = (aim.x - position.x).signum();
        let mut keys = Keys::new(
            lean_toward(character, aim.x - position.x, velocity.x),
            0.0,
            character.run_button(),
        );
        let can_press = !last.holds(Keys::JUMP);
        if state.is_grounded() && !has_left {
            let jumps = match plan.leaving {
                Leaving::Walk | Leaving::Backward => false,
                Leaving::Duck => return Keys::new(0.0, -1.0, 0),
                Leaving::AtOnce => tick == 0,
                Leaving::Drop => {
                    let jumps = tuning.drop.drop_through_input != DropInput::Down && can_press;
                    return Keys::new(0.0, -1.0, Keys::JUMP * u16::from(jumps));
                }
                Leaving::AtBrink => self.is_at_brink(way, home),
                Leaving::Before(lead) => self.is_at_brink(way, home) || self.would_meet_mover(lead),
            };
            keys.movement.x = if plan.leaving == Leaving::AtOnce { keys.movement.x } else { way };
            keys.buttons |= Keys::JUMP * u16::from(jumps && can_press);
            return keys;
        }
        let is_falling = velocity.y <= 0.0 && !state.is_busy();
        if last.holds(Keys::JUMP) && !is_falling {
            keys.buttons |= Keys::JUMP;
        } else if plan.uses_air_moves && is_falling && can_press {
            if state.air_jumps_left(tuning) > 0 {
                keys.buttons |= Keys::JUMP;
            } else if state.can_dash(tuning, false)
                && (aim.x - position.x).abs() > tuning.dash.dash_distance / 2.0
            {
                (keys.movement.x, keys.buttons) = (way, keys.buttons | Keys::DASH);
            }
        }
        keys
    }

    /// Whether the ground ends, or a wall begins, within the next two ticks.
    fn is_at_brink(&self, way: f32, home: Option<usize>) -> bool {
        let (state, body) = (self.pilot.state(), self.pilot.body());
        let step = Vec2::X * state.own_velocity().x * self.map.delta * 2.0;
        if let Some(deck) = home.filter(|&deck| self.deck_under() == Some(deck)) {
            let (phase, track) =
                (self.mover_of(deck).phase(state.tick()), &self.map.remarks.decks[deck]);
            return (self.pilot.position() + step - track.at(phase as f32)).x * way
                > track.half_width;
        }
        let feet = body.middle().with_y(body.low.y) + step;
        let below = Aabb::at(feet).swept(Vec2::NEG_Y * (body.size().x + 2.0));
        !self.pilot.terrain.has(below, |kind| kind.is_ground())
    }

    fn would_meet_mover(&self, lead: f32) -> bool {
        let (state, ticks) = (self.pilot.state(), self.pilot.character.ticks_in(lead) as u32);
        let ahead = self.pilot.body().grown(-1.0).moved(Vec2::X * state.velocity().x * lead);
        self.pilot.terrain.movers().iter().any(|it| it.box_at(state.tick() + ticks).overlaps(ahead))
    }
}
