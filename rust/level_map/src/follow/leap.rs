//! A jump on the run, in place of an edge that was proved from rest. It is tried out by the rules
//! first, from the body's own speed and with its own length of tick.

use rust_platformer_core::{State, Vec2};
use serde::{Deserialize, Serialize};

use super::walker::Walker;
use crate::forecast::forecast;
use crate::geometry::Aabb;
use crate::keys::Keys;
use crate::map::{Edge, Footing, Map, SpanId, Way};
use crate::neighbourhood::Neighbourhood;
use crate::player::Character;
use crate::route::{EdgeId, TRAIL_ERROR};
use crate::steer::lean_toward;

/// A leap is planned this many seconds of running before its take-off, and may last `LONGEST` in all.
pub const LOOK_AHEAD: f32 = 0.7;
const LONGEST: f32 = 4.0;
/// No further leap is tried out on a tick once this many have been forecast, so that a pack which plans
/// all at once does not stall the game.
const TICKS_AT_ONCE: usize = 100;
pub const ALL_TRIED: u8 = u8::MAX;
/// It must come down this share of the body's width inside the ends of the ground.
const SAFE_SHARE: f32 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Leap {
    /// It runs this way to this x, and jumps there or else runs off the edge.
    way: f32,
    takeoff: f32,
    jumps: bool,
    /// In the air it heads for this x.
    aim: f32,
    air_moves: u8,
    pub has_left: bool,
}

impl Leap {
    /// `onward` is where the body is going once it is down. It goes on from the leaps that were `tried`
    /// on earlier ticks, and sets that to `ALL_TRIED` when none is left.
    pub fn plan(
        map: &Map,
        walker: &Walker,
        (id, onward): (EdgeId, Vec2),
        tried: &mut u8,
    ) -> Option<Self> {
        let first = std::mem::replace(tried, ALL_TRIED);
        let (from, edge) = (id.0, map.edge(id));
        let (setting, terrain) = map.remarks.setting.as_ref().zip(map.terrain_to_follow())?;
        let character = &Character {
            tuning: *walker.tuning,
            delta: walker.delta,
            ..setting.character(map.body)
        };
        let (to, presses) = (map.span(edge.to), edge.inputs()?.presses());
        (to.footing == Footing::Floor && !to.bounces).then_some(())?;
        let (x, recorded) = (walker.position.x, takeoff_of(edge).x);
        let inset = Vec2::X * (to.bounds().size().x / 2.0).min(map.body.size().x);
        let safe = Aabb { low: to.bounds().low + inset, high: to.bounds().high - inset };
        let near = safe.nearest_to(takeoff_of(edge));
        let way = (near.x - x).signum();
        let reach = character.top_speed() * flight_time(character, near.y - takeoff_of(edge).y);
        // A round foot on a corner is more than the rules alone can play, so it leaves before that.
        let brink = map.safe_place(from, near, map.span(from).bounds().middle()).x
            - way * map.body.size().x / 4.0;
        let is_ahead = |takeoff: &f32| (takeoff - x) * way > 0.0 && (brink - takeoff) * way >= 0.0;
        let early =
            [0.85, 0.6].map(|share| near.x - way * reach * share).into_iter().filter(is_ahead);
        let is_in_reach = (near.x - x).abs() < reach * 0.85;
        let late = [brink, recorded].map(|it| it - way * character.top_speed() * walker.delta);
        let takeoffs =
            is_in_reach.then_some(x).into_iter().chain(early).chain(late).chain([recorded]);
        let area = Aabb::around(edge.path.iter().copied().chain([walker.position]));
        let known = area
            .grown(reach + character.tuning.jump_height(-character.gravity.y) + map.body.size().y);
        let obstacles: Vec<_> = terrain.near(known).collect();
        let around = Neighbourhood::of(terrain, known, &obstacles);
        let (air_moves, has_left) = (presses.len().saturating_sub(1) as u8, false);
        let aims = [safe.nearest_to(onward).x, near.x];
        let off_edge = (recorded - edge.start().x).signum();
        let walks = presses.is_empty().then_some((off_edge, recorded, false));
        let jumps = takeoffs.map(|takeoff| {
            (if takeoff == x { way } else { (takeoff - x).signum() }, takeoff, true)
        });
        let leaps = walks.into_iter().chain(jumps).flat_map(|(way, takeoff, jumps)| {
            aims.map(|aim| Self { way, takeoff, jumps, aim, air_moves, has_left })
        });
        let mut ticks = 0;
        for (index, leap) in (0..).zip(leaps).skip(first.into()) {
            if ticks >= TICKS_AT_ONCE {
                *tried = index;
                break;
            } else if leap.lands_on(edge.to, map, (character, around), walker, &mut ticks) {
                return Some(leap);
            }
        }
        None
    }

    pub fn keys(
        &mut self,
        character: &Character,
        position: Vec2,
        state: &State,
        last: Keys,
    ) -> Keys {
        let mut keys = Keys::new(self.way, 0.0, character.run_button());
        let can_press = !last.holds(Keys::JUMP);
        if !self.has_left {
            let is_due = (self.takeoff - position.x) * self.way <= 0.0 || !state.is_grounded();
            self.has_left = if self.jumps { is_due && can_press } else { !state.is_grounded() };
            if !self.has_left {
                return keys;
            }
            keys.buttons |= Keys::JUMP * u16::from(self.jumps);
        } else if state.velocity().y > 0.0 || state.is_busy() {
            keys.buttons |= last.buttons & Keys::JUMP;
        } else if self.air_moves > 0 && can_press {
            let has_jump = state.air_jumps_left(&character.tuning) > 0;
            keys.buttons |= if has_jump { Keys::JUMP } else { Keys::DASH };
            self.air_moves -= 1;
        }
        keys.movement.x = lean_toward(character, self.aim - position.x, state.velocity().x);
        keys
    }

    fn lands_on(
        mut self,
        to: SpanId,
        map: &Map,
        (character, around): (&Character, Neighbourhood),
        walker: &Walker,
        ticks: &mut usize,
    ) -> bool {
        let (mut position, mut state, mut keys) = (walker.position, *walker.state, Keys::default());
        let (span, mut has_flown) = (map.span(to), false);
        let lowest = span.bounds().low.y - 1.0;
        keys.buttons = Keys::JUMP * u16::from(state.is_in_held_jump());
        for _ in 0..character.ticks_in(LONGEST) {
            *ticks += 1;
            keys = self.keys(character, position, &state, keys);
            let Some(tick) = forecast(character, around, (position, state), keys) else {
                return false;
            };
            let next = position + tick.motion;
            // A body that has landed is on the true ground, which the span's trail only comes near.
            let above = if tick.state.is_grounded() { TRAIL_ERROR } else { 0.2 };
            let comes_down =
                position.y > span.point_by(position).y && next.y <= span.point_by(next).y + above;
            if has_flown && (tick.state.is_grounded() || !tick.is_whole) {
                // In a long tick it may be down to that height before it has got to the edge.
                let share = (position.y - span.point_by(next).y) / (position.y - next.y);
                let ends = span.bounds();
                let is_over =
                    (ends.low.x..ends.high.x).contains(&position.lerp(next, share.min(1.0)).x);
                return comes_down
                    && is_over
                    && can_stop(map, to, character, next, tick.state.velocity().x);
            }
            let is_stuck = next == position && tick.state.velocity() == state.velocity();
            let is_spent = self.has_left && self.air_moves == 0 && !tick.state.is_busy();
            let has_fallen_past = is_spent && tick.motion.y < 0.0 && next.y < lowest;
            if !tick.is_whole || !around.known.contains(next) || is_stuck || has_fallen_past {
                return false;
            }
            (position, state) = (next, tick.state);
            has_flown |= !state.is_grounded() && self.has_left;
        }
        false
    }
}

/// Where the recorded body pressed its first button, or else began to fall.
pub fn takeoff_of(edge: &Edge) -> Vec2 {
    let press = edge.inputs().and_then(|inputs| inputs.presses().first().copied());
    let falls = || edge.path.iter().position(|at| at.y < edge.start().y - 1.0);
    edge.path.get(press.or_else(falls).unwrap_or(0)).copied().unwrap_or(edge.start())
}

/// The seconds of a full jump that comes down `rise` above its start.
fn flight_time(Character { tuning, gravity, .. }: &Character, rise: f32) -> f32 {
    let falling = -gravity.y * tuning.fall.gravity_scale * tuning.fall.fall_multiplier;
    let drop = (tuning.jump_height(-gravity.y) - rise).max(0.0);
    (tuning.time_to_apex(-gravity.y) + (2.0 * drop / falling.max(1.0)).sqrt()).min(LONGEST)
}

fn can_stop(map: &Map, id: SpanId, character: &Character, landing: Vec2, speed: f32) -> bool {
    let span = map.span(id);
    let skid = character.skid_from(speed, span.grip) + speed * character.delta;
    let (ends, inset) = (span.bounds(), map.body.size().x * SAFE_SHARE);
    let goes_on = |x: f32| {
        span.edges.iter().any(|it| it.way == Way::Walk && (it.start().x - x).abs() < map.cell)
    };
    let is_on = |x: f32| {
        (x > ends.low.x + inset || goes_on(ends.low.x))
            && (x < ends.high.x - inset || goes_on(ends.high.x))
    };
    (ends.low.x..ends.high.x).contains(&landing.x) && is_on(landing.x) && is_on(landing.x + skid)
}
