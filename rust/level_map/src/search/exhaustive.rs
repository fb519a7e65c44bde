//! Tries every input from every state in the air, a cell at a time, for what simple moves miss.

use std::collections::{BTreeMap, VecDeque};

use rust_platformer_core::{DashDirections, Snapshot, Vec2};
use rustc_hash::FxHashMap;

use super::claims::{air_moves_used, key_of};
use super::flight::{Arrival, FlightStatus};
use super::scripted::Beginning;
use super::state::Search;
use super::takeoff::{Stance, Takeoff};
use crate::dormancy::InputKind;
use crate::geometry::cell_of;
use crate::keys::{Inputs, Keys};
use crate::map::{Footing, SpanId};
use crate::range::LONGEST_FLIGHT;
use crate::terrain::Kind;

/// Seconds for which one input is held.
const SHORTEST_LEG: f32 = 0.08;
const LONGEST_LEG: f32 = 0.6;
/// Seconds that a flight may last for a character with moves of its own, of which one may be a swim.
const LONGEST_OWN_MOVE: f32 = 600.0;
/// Far from everything, cells and legs are this many times as long.
const EMPTY_AIR_SCALE: u8 = 12;
/// After this many ticks it can be told whether two inputs make a difference.
const TELLING_TICKS: usize = 3;
/// A state is new when it will rise this share of a cell higher than the one before it.
const HIGHER: f32 = 0.3;
/// How often a body may fail to stop on one span before that is given up.
const MOST_SKIDS: u8 = 32;

struct Node<'a> {
    takeoff: &'a Takeoff,
    inputs: Inputs,
    moment: Snapshot,
    /// How many cells wide its cell is.
    scale: u8,
    has_glanced: bool,
}

struct Choice {
    keys: Keys,
    /// A button that is pressed afresh, after a tick without it if it was down.
    pressed: u16,
    /// No built-in move answers it here. It is tried in case one of the game's own does.
    is_a_guess: bool,
}

impl Choice {
    fn kind(&self) -> InputKind {
        (self.keys.movement.y as i8, self.pressed)
    }
}

struct Frontier<'a> {
    home: SpanId,
    /// By air moves used, since a state with more of them left makes the others needless.
    open: BTreeMap<u8, VecDeque<Node<'a>>>,
    skids: FxHashMap<SpanId, u8>,
    positions: Vec<Vec2>,
    /// How each scripted leg from the node in hand has begun.
    beginnings: Vec<Beginning>,
}

impl Search<'_> {
    pub(super) async fn search_exhaustively(&mut self, home: SpanId, takeoffs: &[Takeoff]) {
        let roots = takeoffs.iter().rev().map(|takeoff| Node {
            takeoff,
            inputs: takeoff.run_up.clone(),
            moment: Snapshot::clone(&takeoff.moment),
            scale: 1,
            has_glanced: takeoff.has_glanced,
        });
        let open = BTreeMap::from([(0, roots.collect())]);
        let mut frontier = Frontier {
            home,
            open,
            skids: FxHashMap::default(),
            positions: Vec::new(),
            beginnings: Vec::new(),
        };
        while let Some(node) = frontier.open.values_mut().find_map(VecDeque::pop_front) {
            if self.is_spent() {
                break;
            }
            let own_move = node.moment.own_moves.iter().position(|own| own.in_progress);
            let mut ends = Vec::new();
            frontier.beginnings.clear();
            for choice in self.choices(&node) {
                self.pilot.yield_if_over_budget().await;
                let (keys, kind) = (choice.keys, own_move.map(|own| (own, choice.kind())));
                if kind.is_some_and(|kind| choice.is_a_guess && self.idle_inputs.is_idle(kind)) {
                    continue;
                }
                let is_a_guess = choice.is_a_guess;
                let Some(end) = self.play_leg(&mut frontier, &node, choice).await else {
                    continue;
                };
                let plain = ends.iter().find(|&&(x, _)| x == keys.movement.x).map(|&(_, end)| end);
                match kind.zip(plain).filter(|_| is_a_guess) {
                    Some((kind, plain)) => self.idle_inputs.note(kind, plain == end),
                    None => ends.push((keys.movement.x, end)),
                }
            }
        }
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
        let run = before.buttons & character.run_button();
        let held = before.buttons
            & (!Keys::DASH | character.own_buttons)
            & if state.is_in_held_jump() || is_scripted { !0 } else { !Keys::JUMP };
        let ways: &[f32] = match node.takeoff.stance {
            Stance::Running if is_root => std::slice::from_ref(&before.movement.x),
            _ => &[-1.0, 1.0, 0.0],
        };
        let mut all = Vec::new();
        let mut add = |[is_of_use, may_be]: [bool; 2], y: f32, held: u16, pressed: u16| {
            let choice = |&x| Choice {
                keys: Keys::new(x, y, held | pressed),
                pressed,
                is_a_guess: !is_of_use,
            };
            all.extend(ways.iter().filter(|_| is_of_use || may_be).map(choice));
        };
        let is_at_end =
            !matches!(node.takeoff.stance, Stance::Resting { outward: 0.0 } | Stance::Running);
        add([footing != Some(Footing::Floor) || is_at_end || !is_root, false], 0.0, held, 0);
        add([held != run && (state.velocity().y > 0.0 || is_scripted), false], 0.0, run, 0);
        let is_by_wall = tuning.wall.wall_jump_enabled
            && (state.wall_touched().is_some() || is_by(Kind::Solid, tuning.wall.wall_jump_reach));
        let can_jump = footing.is_some()
            || state.in_coyote_time(tuning)
            || state.air_jumps_left(tuning) > 0
            || is_by_wall;
        // A move may answer jump in some places only, as a swim does at the surface.
        add(
            [can_jump || (is_scripted && is_by(Kind::Named, 0.0)), is_scripted],
            0.0,
            run,
            Keys::JUMP,
        );
        let can_dash = state.can_dash(tuning, false);
        let is_eight_way = can_dash && tuning.dash.dash_directions == DashDirections::EightWay;
        add([can_dash, false], 0.0, run, Keys::DASH);
        add([is_eight_way, false], 1.0, run, Keys::DASH);
        add([is_eight_way && footing.is_none(), false], -1.0, run, Keys::DASH);
        let may_climb = tuning.climb.climb_enabled && is_by(Kind::Ladder, self.map.cell / 2.0);
        add([may_climb || state.is_gripping(), state.is_in_own_move()], 1.0, held, 0);
        let may_drop = footing.is_some() && is_by(Kind::OneWay, 1.0);
        add([may_drop || state.is_gripping(), is_scripted], -1.0, held, 0);
        add([may_drop, is_scripted && footing.is_some()], -1.0, run, Keys::JUMP);
        character.each_own_button().for_each(|button| add([true, false], 0.0, held, button));
        let needs_way = Keys::DASH & !character.own_buttons;
        all.retain(|Choice { keys, .. }| !keys.holds(needs_way) || keys.movement != Vec2::ZERO);
        all
    }

    /// Holds `keys` until the state is another, and claims that. Returns where the body was a few ticks
    /// on, by which two inputs can be compared.
    async fn play_leg<'a>(
        &mut self,
        frontier: &mut Frontier<'a>,
        node: &Node<'a>,
        choice: Choice,
    ) -> Option<Vec2> {
        let character = self.pilot.character;
        let Choice { keys, pressed, .. } = choice;
        self.pilot.go_to(&node.moment);
        let in_own_move = node.moment.state.is_in_own_move();
        let scale = if in_own_move { node.scale.max(self.own_move_scale()) } else { node.scale };
        let cell = Vec2::splat(self.map.cell * f32::from(scale));
        if self.pilot.runs_own_moves(keys) && !self.claim_scripted_leg(node.scale, (keys, pressed))
        {
            return None;
        }
        let mut inputs = node.inputs.clone();
        let let_go = Keys { buttons: keys.buttons & !(pressed & inputs.last().buttons), ..keys };
        frontier.positions.clear();
        let first_cell = cell_of(self.pilot.position(), cell);
        let (mut has_left, was_immersed) = (self.pilot.footing().is_none(), self.is_immersed());
        let (mut status, mut is_needless) = (FlightStatus::Lost, false);
        for tick in 1..=character.ticks_in(LONGEST_LEG) * usize::from(scale) {
            let held = if tick == 1 { let_go } else { keys };
            let before = self.pilot.state();
            let (was_rising, was_on_wall, was_busy) =
                (before.velocity().y > 0.0, before.wall_touched().is_some(), before.is_busy());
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
            if is_stuck && state.is_in_own_move() && tick > character.ticks_in(LONGEST_LEG) / 2 {
                break;
            }
            is_needless = (tick == TELLING_TICKS
                && self.begins_alike(&mut frontier.beginnings, keys))
                || (tick >= TELLING_TICKS
                    && tick % 2 == 1
                    && self.heads_for_known_cell(&frontier.positions, scale));
            if is_needless {
                break;
            }
            let (state, position) = (self.pilot.state(), self.pilot.position());
            let is_turning_point = (was_rising && state.velocity().y <= 0.0)
                || (!was_on_wall && state.wall_touched().is_some())
                || (was_busy && !state.is_busy())
                || (was_immersed && !self.is_immersed());
            let has_moved_on =
                tick >= character.ticks_in(SHORTEST_LEG) && cell_of(position, cell) != first_cell;
            let can_act = !state.is_busy()
                || (character.tuning.dash.dash_jump_keeps_speed && state.is_grounded());
            if can_act && held == keys && (is_turning_point || has_moved_on) {
                break;
            }
        }
        // No flight to a point in the air is proved, so one that has glanced off a corner is not kept.
        let has_glanced = node.has_glanced || self.pilot.has_glanced;
        if node.scale < EMPTY_AIR_SCALE && !has_glanced {
            let flown = frontier.positions.len() - usize::from(status != FlightStatus::Airborne);
            let flown = (node.inputs.ticks(), &frontier.positions[..flown]);
            self.note_touches(frontier.home, &node.takeoff.rest, &inputs, flown);
        }
        let goes_on = match status {
            FlightStatus::Airborne => !is_needless,
            FlightStatus::On(id) if self.claims.leaves_to(id) => false,
            FlightStatus::On(id) if frontier.skids.get(&id) > Some(&MOST_SKIDS) => false,
            FlightStatus::Lost => false,
            _ => self.skids(frontier, node.takeoff, &inputs, status).await,
        };
        let longest = if character.has_own_moves { LONGEST_OWN_MOVE } else { LONGEST_FLIGHT };
        if goes_on && inputs.ticks() < character.ticks_in(longest) {
            self.open(frontier, node.takeoff, (inputs, has_glanced));
        }
        frontier.positions.get(TELLING_TICKS - 1).copied()
    }

    /// Makes an edge. Where the body cannot stop, it is left where it came down, to jump on.
    async fn skids(
        &mut self,
        frontier: &mut Frontier<'_>,
        takeoff: &Takeoff,
        inputs: &Inputs,
        status: FlightStatus,
    ) -> bool {
        let landing = self.pilot.moment();
        let arrival = self.arrive(frontier.home, &takeoff.rest, inputs, status).await;
        if let (FlightStatus::On(id), Arrival::Skid | Arrival::Tight(_)) = (status, arrival) {
            *frontier.skids.entry(id).or_default() += 1;
        }
        self.pilot.go_to(&landing);
        arrival == Arrival::Skid && landing.state.is_grounded()
    }

    fn open<'a>(
        &mut self,
        frontier: &mut Frontier<'a>,
        takeoff: &'a Takeoff,
        (inputs, has_glanced): (Inputs, bool),
    ) {
        let scale = match self.pilot.is_in_empty_air() {
            true => EMPTY_AIR_SCALE,
            false if self.pilot.state().is_in_own_move() => self.own_move_scale(),
            false => 1,
        };
        let key = key_of(&mut self.pilot, self.map.cell, scale);
        let (tuning, state) = (&self.pilot.character.tuning, self.pilot.state());
        let used = air_moves_used(state, tuning);
        let pull = (-self.pilot.character.gravity.y * tuning.fall.gravity_scale).max(1.0);
        let rise = state.velocity().y.max(0.0).powi(2) / (2.0 * pull);
        let slack = self.map.cell * f32::from(scale) * if rise > 0.0 { HIGHER } else { 1.0 };
        let key = if state.is_in_own_move() { self.scripted_key(key) } else { key };
        if self.claims.claim(key, used, self.pilot.position().y + rise, slack) {
            let moment = self.pilot.moment();
            let queue = frontier.open.entry(used[0] + used[1]).or_default();
            queue.push_back(Node { takeoff, inputs, moment, scale, has_glanced });
        }
    }
}
