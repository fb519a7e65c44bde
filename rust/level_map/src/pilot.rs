//! Plays ticks, and leaves the engine out of those that can be forecast.

use rust_platformer_core::{LastMove, Snapshot, State, Vec2};
use rustc_hash::FxHashMap;

use crate::dormancy::{Dormancy, Situation};
use crate::forecast::{CLEARANCE, Forecast, forecast};
use crate::geometry::{Aabb, Cell, cell_of};
use crate::keys::Keys;
use crate::map::Footing;
use crate::mover::Mover;
use crate::neighbourhood::Neighbourhoods;
use crate::player::{Character, Foreknowledge, Player, Surface, yield_if};
use crate::range::Range;
use crate::terrain::{Kind, Terrain};

/// Whether anything lies below is worked out once for each square of this size, in pixels.
const VOID_CELL: f32 = 64.0;
/// A body that is put this many pixels off its way on both axes has met a corner or a slope.
const GLANCE: f32 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Alive,
    Hurt,
    /// It has left the bounds, or falls with nothing below it.
    Lost,
}

pub struct Pilot<'a> {
    pub character: Character,
    pub range: Range,
    /// Round every position since it was last cleared.
    pub visited: Aabb,
    pub engine_ticks: u64,
    pub forecast_ticks: u64,
    /// Those of the engine's ticks that ended in one of the game's own moves.
    pub own_move_ticks: u64,
    pub bounds: Aabb,
    pub terrain: &'a Terrain,
    /// A thing in the air that a fall must go on for, although it will land nowhere.
    pub wanted: Option<Aabb>,
    /// Since it was last put somewhere, a corner has turned the body aside in the air. Where it goes
    /// from there turns on a hair's breadth.
    pub has_glanced: bool,
    pub dormancy: Dormancy,
    neighbourhoods: Neighbourhoods<'a>,
    /// For each square, and whether a move in the air is left: whether nothing can be met from it.
    voids: FxHashMap<(Cell, bool), bool>,
    empty_air: FxHashMap<Cell, bool>,
    player: &'a mut dyn Player,
    now: Snapshot,
    player_is_here: bool,
    own_moves_are_stale: bool,
    /// One of them has started since they were last read.
    has_other_move: bool,
    /// The movers are in the level. Otherwise the body must keep out of all that they pass through.
    is_timed: bool,
    /// The tick for which each is placed.
    placed: Vec<Option<u32>>,
}

impl<'a> Pilot<'a> {
    pub fn new(
        player: &'a mut dyn Player,
        character: Character,
        terrain: &'a Terrain,
        bounds: Aabb,
    ) -> Self {
        Self {
            character,
            range: Range::of(&character),
            visited: Aabb::EMPTY,
            engine_ticks: 0,
            forecast_ticks: 0,
            own_move_ticks: 0,
            bounds,
            terrain,
            wanted: None,
            has_glanced: false,
            dormancy: Dormancy::default(),
            neighbourhoods: Neighbourhoods::new(terrain, character.body),
            voids: FxHashMap::default(),
            empty_air: FxHashMap::default(),
            player,
            now: Snapshot::default(),
            player_is_here: false,
            own_moves_are_stale: false,
            has_other_move: false,
            is_timed: false,
            placed: vec![None; terrain.movers().len()],
        }
    }

    pub fn position(&self) -> Vec2 {
        self.now.pose.global_position
    }

    pub fn state(&self) -> &State {
        &self.now.state
    }

    pub fn footing(&self) -> Option<Footing> {
        Footing::of(self.state())
    }

    /// A round foot on a corner is on a slope too.
    pub fn is_on_slope(&self) -> bool {
        self.now.last_move.floor_normal.is_some()
    }

    pub fn body(&self) -> Aabb {
        self.character.body.moved(self.position())
    }

    pub fn go_to(&mut self, moment: &Snapshot) {
        let Snapshot { pose, last_move, state, own_moves, .. } = moment;
        (self.now.pose, self.now.last_move, self.now.state) = (*pose, *last_move, *state);
        self.now.own_moves.clone_from(own_moves);
        (self.player_is_here, self.own_moves_are_stale, self.has_glanced) = (false, false, false);
    }

    pub fn set_timed(&mut self, is_timed: bool) {
        self.is_timed = is_timed;
        self.place_movers(None);
    }

    /// All that the body could touch on the next tick.
    fn reach(&self) -> Aabb {
        const ROOM: f32 = 4.0;
        let (Character { tuning, delta, body, .. }, state) = (&self.character, self.state());
        let dash = tuning.dash;
        let by_dash = f32::from(dash.dash_enabled) * dash.dash_distance / dash.dash_duration;
        self.body()
            .grown(body.size().x + ROOM + (2.0 * state.velocity().length() + by_dash) * delta)
    }

    fn is_near(&self, mover: &Mover) -> bool {
        mover.is_ground_in(self.reach(), self.state().tick().wrapping_add(1))
    }

    fn is_by_mover(&self) -> bool {
        self.is_timed && self.terrain.movers().iter().any(|mover| self.is_near(mover))
    }

    fn place_movers(&mut self, tick: Option<u32>) {
        for (index, mover) in self.terrain.movers().iter().enumerate() {
            let wanted = tick.filter(|_| self.is_timed && self.is_near(mover));
            if std::mem::replace(&mut self.placed[index], wanted) != wanted {
                self.player.place_mover(index, wanted.map(|tick| mover.step_to(tick)));
            }
        }
    }

    fn is_met_by_mover(&self) -> bool {
        let (state, body) = (self.state(), self.body());
        match self.is_timed {
            true => {
                let hurts = |mover: &Mover| mover.hurts(state.tick(), body);
                state.is_crushed() || self.terrain.movers().iter().any(hurts)
            }
            false => self.terrain.is_swept(body, !state.is_grounded() && state.velocity().y <= 0.0),
        }
    }

    pub fn moment(&mut self) -> Snapshot {
        self.read_own_moves();
        self.now.clone()
    }

    /// The number of the game's own move that is in progress. It costs far less than a `moment`.
    pub fn own_move(&mut self) -> Option<usize> {
        if std::mem::take(&mut self.has_other_move) {
            self.read_own_moves();
        }
        self.state().is_in_own_move().then_some(())?;
        self.now.own_moves.iter().position(|own| own.in_progress)
    }

    /// Whether something of such a kind is within `reach` of the body.
    pub fn is_by(&mut self, reach: f32, counts: impl Fn(Kind) -> bool) -> bool {
        let area = self.body().grown(reach);
        self.neighbourhoods.round(self.now.pose.global_position).has(area, counts)
    }

    pub fn surface(&mut self) -> Surface {
        if !self.is_by(CLEARANCE, |kind| kind == Kind::Surface) {
            return Surface::PLAIN;
        }
        self.fetch_player();
        self.player.surface()
    }

    pub async fn yield_if_over_budget(&self) {
        yield_if(self.player.must_pause()).await;
    }

    /// Whether all that has been played so far must be thrown away.
    pub fn is_spoilt(&self) -> bool {
        self.dormancy.was_wrong || self.player.has_failed()
    }

    /// Plays a tick in the engine, wherever the body is.
    pub fn tick(&mut self, keys: Keys) -> Fate {
        self.tick_within(keys, 0.0)
    }

    /// As `tick`, for one that the engine is needed for only because of a script.
    fn tick_for_scripts(&mut self, keys: Keys) -> Fate {
        let way =
            (self.state().velocity().abs().max_element() * self.character.delta).max(1.0) * 1.5;
        let is_free = self.character.has_own_moves
            && !self.is_by_mover()
            && !self.is_by(way + CLEARANCE, |kind| !kind.is_passive());
        self.tick_within(keys, way * f32::from(is_free))
    }

    fn tick_within(&mut self, keys: Keys, free_way: f32) -> Fate {
        self.fetch_player();
        self.place_movers(Some(self.state().tick().wrapping_add(1)));
        let reach = self.body().size().max_element()
            + self.state().velocity().length() * self.character.delta;
        let is_plain = !self.is_by_mover()
            && !self.is_by(reach, |kind| matches!(kind, Kind::Force | Kind::Surface));
        let unexpected = (self.character.has_own_moves && !self.invites_own_moves(keys))
            .then(|| self.situation(keys));
        let was_airborne = !self.state().is_grounded();
        self.player.tick(keys, Foreknowledge { is_plain, free_way }, &mut self.now);
        self.has_glanced |= was_airborne && self.is_on_slope();
        self.own_moves_are_stale = self.character.has_own_moves;
        self.has_other_move |= self.player.has_started_own_move();
        self.engine_ticks += 1;
        self.own_move_ticks += u64::from(self.state().is_in_own_move());
        if let Some(situation) = unexpected.filter(|_| self.player.has_started_own_move()) {
            self.dormancy.note_start(situation);
        }
        let is_hurt = self.is_by(1.0, |kind| kind == Kind::Hazard) && self.player.is_in_hazard();
        if is_hurt { Fate::Hurt } else { self.fate() }
    }

    /// Plays a tick as cheaply as it can be.
    pub fn step(&mut self, keys: Keys) -> Fate {
        let forecast = self.forecast(keys);
        self.take(keys, forecast)
    }

    pub fn play(&mut self, keys: Keys, is_in_engine: bool) -> Fate {
        if is_in_engine { self.tick(keys) } else { self.step(keys) }
    }

    /// What the rules make of the next tick, if they can tell without the engine.
    pub fn forecast(&mut self, keys: Keys) -> Option<Forecast> {
        if self.character.has_own_moves
            && (self.invites_own_moves(keys) || self.dormancy.needs_scripts(self.situation(keys)))
        {
            return None;
        }
        let (position, next) = (self.position(), self.state().tick().wrapping_add(1));
        let reach = self.is_timed.then(|| self.reach());
        let is_near = |mover: &&Mover| reach.is_some_and(|area| mover.is_ground_in(area, next));
        let mut movers = self.terrain.movers().iter().filter(is_near).peekable();
        let near = match movers.peek() {
            Some(_) => self.neighbourhoods.among(position, movers, next)?,
            None => self.neighbourhoods.round(position),
        };
        forecast(&self.character, near, (position, self.now.state), keys)
    }

    /// Plays the tick that `forecast` is of.
    pub fn take(&mut self, keys: Keys, forecast: Option<Forecast>) -> Fate {
        let Some(Forecast { state, motion, is_whole }) = forecast else {
            return self.tick_for_scripts(keys);
        };
        if !is_whole {
            let (free_end, fate) = (self.position() + motion, self.tick(keys));
            let turn = (self.position() - free_end).abs();
            self.has_glanced |= !state.is_grounded() && turn.min_element() > GLANCE;
            return fate;
        }
        self.read_own_moves();
        // No button of theirs is down on a tick that is forecast.
        for record in &mut self.now.own_moves {
            (record.was_down, record.press) = (false, None);
        }
        self.now.pose.global_position += motion;
        (self.now.state, self.now.last_move) = (state, LastMove::default());
        self.player_is_here = false;
        self.forecast_ticks += 1;
        self.fate()
    }

    /// Whether one of the game's own moves is known to act on a tick like the next.
    pub fn runs_own_moves(&mut self, keys: Keys) -> bool {
        self.character.has_own_moves
            && (self.invites_own_moves(keys) || self.dormancy.starts_moves(self.situation(keys)))
    }

    /// Whether one is in progress, has its button held, or has a zone near.
    fn invites_own_moves(&mut self, keys: Keys) -> bool {
        self.state().is_in_own_move()
            || keys.holds(self.character.own_buttons)
            || self.is_by(0.0, |kind| kind == Kind::Named)
    }

    fn situation(&self, keys: Keys) -> Situation {
        Situation::of(self.state(), keys, &self.character.tuning)
    }

    fn read_own_moves(&mut self) {
        if std::mem::take(&mut self.own_moves_are_stale) {
            self.now.own_moves = self.player.own_moves();
        }
    }

    fn fetch_player(&mut self) {
        if !std::mem::replace(&mut self.player_is_here, true) {
            self.place_movers(Some(self.state().tick()));
            self.player.restore(&self.now);
        }
    }

    fn fate(&mut self) -> Fate {
        self.visited = self.visited.join(Aabb::at(self.position()));
        if self.is_met_by_mover() {
            return Fate::Hurt;
        }
        let is_lost =
            !self.bounds.contains(self.position()) || (!self.is_timed && self.is_over_void());
        if is_lost { Fate::Lost } else { Fate::Alive }
    }

    /// Whether the body is further from everything than a level jump goes.
    pub fn is_in_empty_air(&mut self) -> bool {
        let cell = cell_of(self.position(), Vec2::splat(VOID_CELL));
        self.neighbourhoods.round(self.now.pose.global_position).is_empty()
            && *self.empty_air.entry(cell).or_insert_with(|| {
                let middle = (Vec2::new(cell.0 as f32, cell.1 as f32) + 0.5) * VOID_CELL;
                !self.terrain.has(Aabb::at(middle).grown(self.range.across(0.0)), |_| true)
            })
    }

    /// A fall is over once the level has nothing left for it, however deep the bounds are.
    fn is_over_void(&mut self) -> bool {
        let (position, state) = (self.position(), &self.now.state);
        if state.velocity().y >= 0.0
            || state.is_in_own_move()
            || self.wanted.is_some_and(|area| area.low.y < position.y + self.character.body.high.y)
            || !self.neighbourhoods.round(position).is_empty()
        {
            return false;
        }
        let Character { ref tuning, body, .. } = self.character;
        let can_rise = state.air_jumps_left(tuning) > 0 || state.can_dash(tuning, false);
        let cell = cell_of(position, Vec2::splat(VOID_CELL));
        *self.voids.entry((cell, can_rise)).or_insert_with(|| {
            let corner = Vec2::new(cell.0 as f32, cell.1 as f32) * VOID_CELL;
            let here = body.moved(corner).swept(Vec2::splat(VOID_CELL));
            let highest = here.high.y + f32::from(can_rise) * self.range.rise_in_air;
            let mut all = self.terrain.obstacles().iter().map(|it| it.bounds);
            let is_met = |it: Aabb| it.low.y <= highest && self.range.covers(here, it, 0.0);
            !all.any(is_met)
        })
    }
}
