//! Tries every input from every state in the air, a cell at a time, for what simple moves miss.

use std::collections::{BTreeMap, VecDeque};

use rust_platformer_core::{DashDirections, Side, Snapshot, State, Vec2};
use rustc_hash::FxHashMap;

use super::claims::Key;
use super::flight::FlightStatus;
use super::state::Search;
use super::takeoff::{Stance, Takeoff};
use crate::geometry::cell_of;
use crate::keys::{Inputs, Keys};
use crate::map::{Footing, SpanId};
use crate::terrain::Kind;

/// Seconds for which one input is held, and that a flight may last.
const SHORTEST_LEG: f32 = 0.08;
const LONGEST_LEG: f32 = 0.6;
const LONGEST_FLIGHT: f32 = 30.0;
/// A state is new when it will rise this share of a cell higher than the one before it.
const HIGHER: f32 = 0.3;
/// How often a body may fail to stop on one span before that is given up.
const MOST_SKIDS: u8 = 32;

struct Node<'a> {
    takeoff: &'a Takeoff,
    inputs: Inputs,
    moment: Snapshot,
}

struct Choice {
    keys: Keys,
    /// A button that is pressed afresh, after a tick without it if it was down.
    pressed: u16,
}

struct Frontier<'a> {
    home: SpanId,
    /// By air moves used, since a state with more of them left makes the others needless.
    open: BTreeMap<u8, VecDeque<Node<'a>>>,
    skids: FxHashMap<SpanId, u8>,
    positions: Vec<Vec2>,
}

impl Search<'_> {
    pub(super) async fn search_exhaustively(&mut self, home: SpanId, takeoffs: &[Takeoff]) {
        self.claims.take_up(&self.map, home);
        let roots = takeoffs.iter().rev().map(|takeoff| Node {
            takeoff,
            inputs: takeoff.run_up.clone(),
            moment: Snapshot::clone(&takeoff.moment),
        });
        let open = BTreeMap::from([(0, roots.collect())]);
        let mut frontier =
            Frontier { home, open, skids: FxHashMap::default(), positions: Vec::new() };
        while let Some(node) = frontier.open.values_mut().find_map(VecDeque::pop_front) {
            if self.is_spent() {
                break;
            }
            for choice in self.choices(&node) {
                self.pilot.yield_if_over_budget().await;
                self.play_leg(&mut frontier, &node, choice).await;
            }
        }
        self.map.span_mut(home).relies_on = self.claims.relied_on();
    }

    /// The inputs that can make a difference from here.
    fn choices(&self, node: &Node) -> Vec<Choice> {
        let character = &self.pilot.character;
        let (tuning, state, before) = (&character.tuning, &node.moment.state, node.inputs.last());
        let body = character.body.moved(node.moment.pose.global_position);
        let is_by =
            |wanted, reach| self.pilot.terrain.has(body.grown(reach), |kind| kind == wanted);
        let (footing, is_scripted) = (Footing::of(state), character.has_own_moves);
        let is_root = node.inputs.ticks() == node.takeoff.run_up.ticks();
        let run = before.buttons & Keys::RUN;
        let held = before.buttons
            & !Keys::DASH
            & if state.is_in_held_jump() || is_scripted { !0 } else { !Keys::JUMP };
        let ways: &[f32] = match node.takeoff.stance {
            Stance::Running if is_root => std::slice::from_ref(&before.movement.x),
            _ => &[-1.0, 1.0, 0.0],
        };
        let mut all = Vec::new();
        let mut add = |is_of_use: bool, y: f32, held: u16, pressed: u16| {
            let choice = |&x| Choice { keys: Keys::new(x, y, held | pressed), pressed };
            all.extend(ways.iter().filter(|_| is_of_use).map(choice));
        };
        let is_at_end =
            !matches!(node.takeoff.stance, Stance::Resting { outward: 0.0 } | Stance::Running);
        add(footing != Some(Footing::Floor) || is_at_end || !is_root, 0.0, held, 0);
        add(held != run && (state.velocity().y > 0.0 || is_scripted), 0.0, run, 0);
        let is_by_wall = tuning.wall.wall_jump_enabled
            && (state.wall_touched().is_some() || is_by(Kind::Solid, tuning.wall.wall_jump_reach));
        let can_jump = footing.is_some()
            || state.in_coyote_time(tuning)
            || state.air_jumps_left(tuning) > 0
            || is_by_wall
            || is_scripted;
        add(can_jump, 0.0, run, Keys::JUMP);
        let can_dash = state.can_dash(tuning, false);
        let is_eight_way = can_dash && tuning.dash.dash_directions == DashDirections::EightWay;
        add(can_dash, 0.0, run, Keys::DASH);
        add(is_eight_way, 1.0, run, Keys::DASH);
        add(is_eight_way && footing.is_none(), -1.0, run, Keys::DASH);
        let may_climb = tuning.climb.climb_enabled && is_by(Kind::Ladder, self.map.cell / 2.0);
        add(may_climb || state.is_gripping() || state.is_in_own_move(), 1.0, held, 0);
        let may_drop = footing.is_some() && is_by(Kind::OneWay, 1.0);
        add(may_drop || state.is_gripping() || is_scripted, -1.0, held, 0);
        add(may_drop || (is_scripted && footing.is_some()), -1.0, run, Keys::JUMP);
        for button in (0..Keys::MOST_OWN_BUTTONS).map(Keys::own) {
            add(character.own_buttons & button != 0, 0.0, held, button);
        }
        all.retain(|Choice { keys, .. }| !keys.holds(Keys::DASH) || keys.movement != Vec2::ZERO);
        all
    }

    /// Holds `keys` until the state is another, and claims that.
    async fn play_leg<'a>(&mut self, frontier: &mut Frontier<'a>, node: &Node<'a>, choice: Choice) {
        let character = self.pilot.character;
        let mut inputs = node.inputs.clone();
        let Choice { keys, pressed } = choice;
        let let_go = Keys { buttons: keys.buttons & !(pressed & inputs.last().buttons), ..keys };
        self.pilot.go_to(&node.moment);
        frontier.positions.clear();
        let first_cell = cell_of(self.pilot.position(), Vec2::splat(self.map.cell));
        let mut has_left = self.pilot.footing().is_none();
        let mut status = FlightStatus::Lost;
        for tick in 1..=character.ticks_in(LONGEST_LEG) {
            let held = if tick == 1 { let_go } else { keys };
            let before = *self.pilot.state();
            inputs.push(held, 1);
            status = self.fly(held);
            frontier.positions.push(self.pilot.position());
            let (state, position) = (self.pilot.state(), self.pilot.position());
            let is_stuck = frontier.positions.len() > 3 && frontier.positions[tick - 4] == position;
            match status {
                FlightStatus::Airborne => has_left = true,
                FlightStatus::On(id) if id == frontier.home && !has_left && !is_stuck => continue,
                _ => break,
            }
            let is_turning_point = (before.velocity().y > 0.0 && state.velocity().y <= 0.0)
                || (before.wall_touched().is_none() && state.wall_touched().is_some())
                || (before.is_busy() && !state.is_busy());
            let has_moved_on = tick >= character.ticks_in(SHORTEST_LEG)
                && cell_of(position, Vec2::splat(self.map.cell)) != first_cell;
            let can_act = !state.is_busy()
                || (character.tuning.dash.dash_jump_keeps_speed && state.is_grounded());
            if can_act && held == keys && (is_turning_point || has_moved_on) {
                break;
            }
        }
        let flown = frontier.positions.len() - usize::from(status != FlightStatus::Airborne);
        self.note_touches(
            frontier.home,
            node.takeoff,
            &inputs,
            (node.inputs.ticks(), &frontier.positions[..flown]),
        );
        let goes_on = match status {
            FlightStatus::Airborne => true,
            FlightStatus::On(id) if self.claims.leaves_to(id) => false,
            FlightStatus::On(id) if frontier.skids.get(&id) > Some(&MOST_SKIDS) => false,
            FlightStatus::Lost => false,
            _ => !self.land(frontier, node.takeoff, &inputs, status).await,
        };
        if goes_on && inputs.ticks() < character.ticks_in(LONGEST_FLIGHT) {
            self.open(frontier, node.takeoff, inputs);
        }
    }

    /// Makes an edge. Where the body cannot stop, it is left where it came down, to jump on.
    async fn land(
        &mut self,
        frontier: &mut Frontier<'_>,
        takeoff: &Takeoff,
        inputs: &Inputs,
        status: FlightStatus,
    ) -> bool {
        let landing = self.pilot.moment();
        // A stop is cheaper than the whole proof, and where there is no span it mostly fails.
        let stop = if let FlightStatus::On(id) = status { Some(id) } else { self.settle().await };
        if stop.is_some_and(|id| self.claims.leaves_to(id)) {
            return true;
        }
        let may_stop = stop.is_some();
        let edge = if may_stop { self.prove(&takeoff.rest, inputs).await } else { None };
        let Some(edge) = edge else {
            if let FlightStatus::On(id) = status {
                *frontier.skids.entry(id).or_default() += 1;
            }
            self.pilot.go_to(&landing);
            return landing.state.is_gripping() || !landing.state.is_grounded();
        };
        let to = edge.to;
        if !self.claims.leaves_to(to) {
            let slack = self.slack(frontier.home, &takeoff.rest, inputs, to).await;
            self.map.span_mut(frontier.home).edges.push(edge.with_slack(slack));
            self.claims.reach(&self.map, to);
        }
        true
    }

    fn open<'a>(&mut self, frontier: &mut Frontier<'a>, takeoff: &'a Takeoff, inputs: Inputs) {
        let (tuning, cell) = (&self.pilot.character.tuning, self.map.cell);
        let (state, position) = (*self.pilot.state(), self.pilot.position());
        let dashes = tuning.dash.max_air_dashes - state.air_dashes_left(tuning);
        let used = [state.air_jumps_used().min(8), dashes.min(8)];
        let pull = (-self.pilot.character.gravity.y * tuning.fall.gravity_scale).max(1.0);
        let rise = state.velocity().y.max(0.0).powi(2) / (2.0 * pull);
        let slack = if rise > 0.0 { cell * HIGHER } else { cell };
        let moment = self.pilot.moment();
        let own_move = moment.own_moves.iter().position(|own| own.in_progress);
        let key = key_of(&state, position, cell, own_move);
        if self.claims.claim(key, used, position.y + rise, slack) {
            let queue = frontier.open.entry(used[0] + used[1]).or_default();
            queue.push_back(Node { takeoff, inputs, moment });
        }
    }
}

fn key_of(state: &State, position: Vec2, cell: f32, own_move: Option<usize>) -> Key {
    let sign = |side: Option<Side>| side.map_or(0, |side| side as i8);
    let doing = own_move.map_or(u8::from(state.is_busy()), |index| (index as u8).wrapping_add(2));
    Key {
        cell: cell_of(position, Vec2::splat(cell)),
        heading: (sign(Side::of(state.velocity().x)), i8::from(state.velocity().y > 0.0)),
        wall: sign(state.wall_touched()),
        doing: doing << 1 | u8::from(state.is_grounded()),
    }
}
