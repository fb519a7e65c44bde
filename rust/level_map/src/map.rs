//! The graph.

use rust_platformer_core::{MoveState, Snapshot, State, Vec2};
use serde::{Deserialize, Serialize};

use crate::geometry::{Aabb, Grid};
use crate::keys::Inputs;
use crate::mover::{Cue, Deck};
use crate::setting::{FollowedTerrain, Setting};
use crate::target::Target;
use crate::terrain::Terrain;

/// Slack is measured up to this many seconds.
pub const AMPLE_SLACK: f32 = 0.2;

/// A body that is this many pixels under level ground is not on it. It is on a corner beside a one-way
/// platform, and would fall through that.
const SUNK: f32 = 0.25;
/// Nor is a body on such a corner when it is this many pixels over it, on the platform.
const OVER: f32 = 0.75;

pub type SpanId = u32;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Footing {
    #[default]
    Floor,
    Ladder,
    Ledge,
    /// The place where the body was put, when it comes to no rest from there, as under water.
    Adrift,
    /// A part of the loop of a deck in [`Remarks::decks`], between two phases.
    Deck {
        deck: u16,
        from: u32,
        until: u32,
    },
}

impl Footing {
    pub fn of(state: &State) -> Option<Self> {
        match state.move_state() {
            MoveState::Climb => Some(Self::Ladder),
            MoveState::LedgeHang => Some(Self::Ledge),
            _ if state.is_busy() || state.is_in_own_move() => None,
            _ => state.is_grounded().then_some(Self::Floor),
        }
    }

    /// The way that its spans run.
    pub fn axis(self) -> Vec2 {
        if self == Self::Floor { Vec2::X } else { Vec2::Y }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Span {
    pub footing: Footing,
    /// The body's origin, in order along the axis. Never empty.
    pub trail: Vec<Vec2>,
    pub edges: Vec<Edge>,
    /// The least traction on it.
    pub(crate) grip: f32,
    pub(crate) bounces: bool,
    /// Inputs that lead nowhere new to stand, and take the body to `touches`.
    pub(crate) flights: Vec<Flight>,
    pub(crate) touches: Vec<Touch>,
    /// Round every position that was played from it.
    pub(crate) searched: Aabb,
    /// The spans that it left part of its search to.
    pub(crate) relies_on: Vec<SpanId>,
    /// A snapshot of the body at rest on it.
    pub(crate) seed: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Edge {
    pub to: SpanId,
    /// The body's origin, from its rest on one span to the tick that it is on the other.
    pub path: Vec<Vec2>,
    pub way: Way,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Way {
    /// The same ground goes on.
    Walk,
    /// `slack` is the time, in seconds, within which the tightest press may come.
    Play { inputs: Inputs, slack: f32 },
    /// The link of this name.
    Link(String),
    /// As `Play`, once each of `cues` is due. It counts as a way to the targets that it passes.
    Cued { inputs: Inputs, slack: f32, cues: Vec<Cue> },
    /// The body stands on a deck.
    Ride,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Flight {
    pub start: Vec2,
    pub inputs: Inputs,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Touch {
    pub position: Vec2,
    pub flight: u32,
    pub ticks: u32,
}

/// The moment at which a body first touches a key. What that changes applies to the rest of its flight.
#[derive(Clone, Debug)]
pub(crate) struct Catch {
    pub moment: Snapshot,
    /// Where the leap began, if it comes down nowhere in the level as it is.
    pub fatal_from: Option<Vec2>,
}

/// Why a map is not the whole level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Limit {
    NoFloor,
    /// The ground goes on past the furthest that is searched.
    Extent,
    Work,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Map {
    pub spans: Vec<Span>,
    /// Where the character comes to rest from where it was put.
    pub start: Option<(SpanId, Vec2)>,
    pub limit: Option<Limit>,
    pub body: Aabb,
    pub cell: f32,
    pub delta: f32,
    /// Fingerprints: the host's, of all but the terrain and links, and then theirs.
    pub settings: u64,
    pub(crate) terrain: u64,
    pub(crate) links: u64,
    pub(crate) pieces: Vec<(u64, Aabb)>,
    /// A body that leaves this is lost.
    pub(crate) bounds: Aabb,
    /// Along a floor, and along a ladder.
    pub(crate) speeds: Vec2,
    /// The second format stores these after the rest.
    #[serde(skip)]
    pub remarks: Remarks,
    /// Only a check of a whole game needs these, and it stores no map.
    #[serde(skip)]
    pub(crate) catches: Vec<Catch>,
    #[serde(skip)]
    pub(crate) index: Grid,
    #[serde(skip)]
    pub(crate) followed_terrain: FollowedTerrain,
}

/// What a bake found out besides the graph, and what it was made from.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Remarks {
    /// The host's fingerprint of the level and the character. The first format has none.
    pub source: Option<u64>,
    /// The name and the hash of each script variable that the game's own moves depend on.
    pub variables: Vec<(String, u64)>,
    /// The name of each own move that was not played, and why.
    pub unplayed: Vec<(String, String)>,
    pub targets: Vec<(Target, Attainment)>,
    /// The ends of the ground from which a body falls out of the level.
    pub falls: Vec<Vec2>,
    /// The name of each link that does not start on the ground or lead to it, and that end of it.
    pub loose_links: Vec<(String, Vec2)>,
    /// The name of each thing that moves in a loop, and its period in ticks.
    pub movers: Vec<(String, u32)>,
    pub decks: Vec<Deck>,
    pub setting: Option<Setting>,
    /// Each place where the body was put, and where it came to rest from there.
    pub origins: Vec<(Vec2, Option<(SpanId, Vec2)>)>,
}

/// How a target can be got to from the start.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Attainment {
    /// The seconds of slack at the tightest press of the easiest way that was found.
    Reached {
        slack: f32,
    },
    Missed(Option<Miss>),
}

/// The flight that came nearest to a target, or to ground that leads on to it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Miss {
    /// Where the feet left their footing.
    pub from: Vec2,
    /// The nearest point of what was missed.
    pub place: Vec2,
    /// How far that would have to move to be reached.
    pub shortfall: Vec2,
    pub is_of_ground: bool,
    /// A wall or a hazard is between, so the remedy is to open a way and not to move the place.
    pub is_blocked: bool,
}

impl Edge {
    pub(crate) fn with_slack(mut self, seconds: f32) -> Self {
        if let Way::Play { slack, .. } = &mut self.way {
            *slack = seconds;
        }
        self
    }

    /// In seconds. A walk or a link has no press to miss.
    pub fn slack(&self) -> f32 {
        match self.way {
            Way::Play { slack, .. } | Way::Cued { slack, .. } => slack,
            _ => AMPLE_SLACK,
        }
    }

    pub fn inputs(&self) -> Option<&Inputs> {
        match &self.way {
            Way::Play { inputs, .. } | Way::Cued { inputs, .. } => Some(inputs),
            _ => None,
        }
    }

    pub(crate) fn is_timed(&self) -> bool {
        matches!(self.way, Way::Cued { .. } | Way::Ride)
    }

    pub fn start(&self) -> Vec2 {
        self.path[0]
    }

    pub fn landing(&self) -> Vec2 {
        self.path[self.path.len() - 1]
    }
}

impl Span {
    pub fn bounds(&self) -> Aabb {
        Aabb::around(self.trail.iter().copied())
    }

    pub fn is_deck(&self) -> bool {
        matches!(self.footing, Footing::Deck { .. })
    }

    fn is_level_at(&self, position: Vec2) -> bool {
        let [left, right] = [-2.0, 2.0].map(|x| self.point_by(position + Vec2::X * x).y);
        (left - right).abs() < 0.1
    }

    /// The trail from one point of it to another.
    pub fn way_between(&self, from: Vec2, to: Vec2) -> Vec<Vec2> {
        let along = |point: Vec2| point.dot(self.footing.axis());
        let (low, high) = if along(from) <= along(to) { (from, to) } else { (to, from) };
        let between =
            self.trail.iter().filter(|&&at| along(low) < along(at) && along(at) < along(high));
        [low].into_iter().chain(between.copied()).chain([high]).collect()
    }

    /// Its point that is level with `position` along the axis, or the end nearest to that.
    pub fn point_by(&self, position: Vec2) -> Vec2 {
        let along = |point: Vec2| point.dot(self.footing.axis());
        let after = self.trail.partition_point(|&point| along(point) <= along(position));
        let (a, b) = (self.trail[after.max(1) - 1], self.trail[after.min(self.trail.len() - 1)]);
        if along(b) > along(a) { a.lerp(b, along(position - a) / along(b - a)) } else { a }
    }
}

impl Map {
    /// From the body's origin to between its feet.
    pub fn feet(&self) -> Vec2 {
        self.body.middle().with_y(self.body.low.y)
    }

    pub(crate) fn terrain_to_follow(&self) -> Option<&Terrain> {
        self.remarks.setting.as_ref().map(|setting| self.followed_terrain.of(setting))
    }

    pub fn span(&self, id: SpanId) -> &Span {
        &self.spans[id as usize]
    }

    pub(crate) fn span_mut(&mut self, id: SpanId) -> &mut Span {
        &mut self.spans[id as usize]
    }

    pub(crate) fn walks_to(&self, from: SpanId, to: SpanId) -> bool {
        self.span(from).edges.iter().any(|edge| edge.to == to && edge.way == Way::Walk)
    }

    /// A span that a body with this footing is on at `position`, other than `except`.
    pub(crate) fn span_at(
        &self,
        footing: Footing,
        position: Vec2,
        except: Option<SpanId>,
    ) -> Option<SpanId> {
        let reach = match footing {
            Footing::Floor => Vec2::new(1.0, 2.0),
            Footing::Ladder => Vec2::new(self.cell.max(self.body.size().x), 1.0),
            _ => Vec2::new(1.0, self.cell / 2.0),
        };
        let mut found = None;
        self.index.any(Aabb::at(position).grown(reach.max_element()), |id| {
            let span = self.span(id);
            let is_on = || {
                let offset = position - span.point_by(position);
                let is_sunk =
                    footing == Footing::Floor && offset.y < -SUNK && span.is_level_at(position);
                let is_over = footing == Footing::Floor && offset.y > OVER + offset.x.abs();
                offset.abs().cmple(reach).all() && !is_sunk && !is_over
            };
            found = (Some(id) != except && span.footing == footing && is_on()).then_some(id);
            found.is_some()
        });
        found
    }

    /// The span nearest to `position`, within `reach` on each axis, and its point there.
    pub fn locate(
        &self,
        position: Vec2,
        reach: Vec2,
        footing: Option<Footing>,
    ) -> Option<(SpanId, Vec2)> {
        let area = Aabb { low: position - reach, high: position + reach };
        let ids = self.index.near(area).into_iter();
        (ids.filter(|&id| footing.is_none_or(|footing| self.span(id).footing == footing)))
            .map(|id| (id, self.span(id).point_by(position)))
            .filter(|&(_, point)| area.contains(point))
            .min_by(|a, b| a.1.distance(position).total_cmp(&b.1.distance(position)))
    }

    /// The first floor under `position`, and its point there.
    pub fn floor_below(&self, position: Vec2) -> Option<(SpanId, Vec2)> {
        const DEEPEST_CELLS: f32 = 128.0;
        let column = Aabb::at(position).swept(Vec2::NEG_Y * self.cell * DEEPEST_CELLS).grown(2.0);
        let ids = self.index.near(column).into_iter();
        (ids.filter(|&id| self.span(id).footing == Footing::Floor))
            .map(|id| (id, self.span(id).point_by(position)))
            .filter(|&(_, point)| column.contains(point))
            .max_by(|a, b| a.1.y.total_cmp(&b.1.y))
    }

    pub(crate) fn rebuild_index(&mut self) {
        self.index = Grid::default();
        let still = (0..).zip(&self.spans).filter(|(_, span)| !span.is_deck());
        still.for_each(|(id, span)| self.index.insert(span.bounds(), id));
    }
}
