//! Aims at what the coarse search has not reached, and betters the attempts that come nearest.

use rust_platformer_core::{Snapshot, Vec2};

use super::attempt::{Aim, Attempt, Outcome};
use super::flight::{Arrival, FlightStatus};
use super::openings::Openings;
use super::state::Search;
use super::variation::Variations;
use crate::geometry::{Aabb, cell_of};
use crate::ground::Stretch;
use crate::map::{AMPLE_SLACK, Footing, Span, SpanId, Touch};
use crate::player::Character;
use crate::terrain::Kind;

/// Ground within this many cells of where flights from a span have been is aimed at from it.
pub const NEAR_CELLS: f32 = 2.0;
/// How many places are aimed at from one span, and how many attempts at one are kept to vary.
const MOST_AIMS: usize = 24;
const KEPT: usize = 5;
/// For a miss of under so many cells, the attempts that are made after the last one that did better.
const PATIENCE: [(f32, usize); 3] = [(0.6, 400), (2.0, 100), (f32::MAX, 30)];
const MOST_ATTEMPTS: usize = 2000;
/// The ticks of a game's own moves are dear, so the varying stops after this many.
const MOST_OWN_MOVE_TICKS: u64 = 1500;
/// How often a way may fail its proof, or have too little slack, before the aim is given up.
const MOST_SKIDS: usize = 120;
/// An attempt that comes within this many pixels of its aim has got there.
const THERE: f32 = 0.1;

pub enum Aimed {
    /// With the seconds of slack of the leap, for a touch.
    Hit(f32),
    Missed(Option<Box<Outcome>>),
}

struct Tried {
    miss: f32,
    attempt: Attempt,
    outcome: Outcome,
}

impl Search<'_> {
    pub(super) async fn aim_at_unreached(&mut self, home: SpanId) {
        let mut tried = Vec::new();
        while tried.len() < MOST_AIMS && !self.is_spent() {
            let from = self.map.span(home).bounds();
            let distance = |aim: &Aim| aim.distance(from.nearest_to(aim.bounds().middle()));
            let mut aims = self.unreached_from(home);
            aims.retain(|aim| !tried.contains(aim));
            aims.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
            let mut has_hit = false;
            for aim in aims.into_iter().take(MOST_AIMS - tried.len()) {
                has_hit = matches!(self.aim(home, aim, 1).await, Aimed::Hit(_));
                // A hit may have been on other ground, and leaves less to aim at in any case.
                tried.push(if has_hit { Aim::Touch(Aabb::EMPTY) } else { aim });
                if has_hit {
                    break;
                }
            }
            if !has_hit {
                break;
            }
        }
    }

    /// Whether a flight from `home` might get to `aim`.
    pub(super) fn is_in_range(&self, home: SpanId, aim: Aim) -> bool {
        let (span, width) = (self.map.span(home), self.map.body.size().x);
        // A round foot rolls up over an edge.
        let roll = self.pilot.character.corner_radius.unwrap_or(width / 2.0);
        let reach = NEAR_CELLS * self.map.cell;
        let Character { tuning, has_own_moves, .. } = &self.pilot.character;
        // A flight that outdid a jump was helped by a wall, a spring, wind or an own move.
        let was_helped = |at: Vec2| {
            tuning.wall.help_to_rise()
                || *has_own_moves
                || !self.pilot.range.covers(span.bounds(), Aabb::at(at), 1.0)
        };
        let is_near =
            |touch: &Touch| aim.distance(touch.position) < reach && was_helped(touch.position);
        self.pilot.range.covers(span.bounds(), aim.bounds(), 1.0 + roll)
            || self.is_past_wall_overhead(span, aim)
            || (span.searched.grown(reach).overlaps(aim.bounds())
                && span.touches.iter().any(is_near))
    }

    /// Whether a jump brings the head up beside a wall, from which a second would get to `aim`.
    fn is_past_wall_overhead(&self, span: &Span, aim: Aim) -> bool {
        let (from, rise) = (span.bounds(), self.pilot.range.rise);
        let near = aim.nearest_to(from.nearest_to(aim.bounds().middle()));
        let has_solid = |area| self.pilot.terrain.has(area, |kind| kind == Kind::Solid);
        let leads_to_wall = |x: f32| {
            let top = span.point_by(near.with_x(x)) + Vec2::Y * rise;
            let body = self.map.body.moved(top);
            aim.distance(top) < rise && !has_solid(body) && has_solid(body.grown(2.0))
        };
        self.pilot.character.tuning.wall.help_to_rise()
            && self.gaps_between(span.point_by(near), near).into_iter().any(leads_to_wall)
    }

    /// Whether its lowest flight ended in the air. That fall was cut short, or searched only coarsely.
    pub(super) fn has_open_fall(&self, Span { searched, .. }: &Span) -> bool {
        let lowest = Aabb { high: searched.high.with_y(searched.low.y), ..*searched };
        !self.pilot.terrain.has(lowest.moved(self.map.feet()).grown(2.0), Kind::is_ground)
    }

    fn unreached_from(&mut self, home: SpanId) -> Vec<Aim> {
        let span = self.map.span(home);
        let near = span.searched.grown(NEAR_CELLS * self.map.cell);
        let lowest = if self.has_open_fall(span) { self.map.bounds.low.y } else { near.low.y };
        let origins = near.join(self.pilot.range.round(span.bounds(), lowest));
        let by_wall =
            f32::from(self.pilot.character.tuning.wall.help_to_rise()) * self.pilot.range.rise;
        let mut aims = self.unreached_in(origins.swept(Vec2::Y * by_wall));
        aims.retain(|&aim| self.is_in_range(home, aim) && !self.has_better_source(home, aim));
        aims
    }

    /// The ground and the ladders that a body whose origin is in `origins` could get to, and to which
    /// the span in hand has no way yet.
    pub(super) fn unreached_in(&mut self, origins: Aabb) -> Vec<Aim> {
        let body = self.map.body;
        let area = origins.moved(self.map.feet()).grown(body.size().x);
        let (map, claims) = (&self.map, &mut self.claims);
        let is_unreached = |part| map.span_on(part).is_none_or(|id| !claims.leaves_to(id));
        let mut stretches = self.ground.stretches(area, is_unreached);
        stretches.retain(|&stretch| self.can_stand_on(stretch));
        let mut aims: Vec<_> = stretches.into_iter().map(|it| self.aim_at_ground(it)).collect();
        let mut ladders: Vec<Aabb> = Vec::new();
        for ladder in self.pilot.terrain.near(area).filter(|it| it.kind == Kind::Ladder) {
            let held = ladder.bounds.moved(-body.middle());
            let span = self.map.span_at(Footing::Ladder, held.middle(), None);
            if span.is_none_or(|id| !self.claims.leaves_to(id)) {
                match ladders.iter_mut().find(|it| it.grown(1.0).overlaps(held)) {
                    Some(whole) => *whole = whole.join(held),
                    None => ladders.push(held),
                }
            }
        }
        aims.extend(ladders.into_iter().map(Aim::Ladder));
        aims
    }

    /// Whether `home` leads to a span with room for a run-up that is well on the way to `aim` and no
    /// lower, or right under it and well above. That span aims at it instead.
    fn has_better_source(&mut self, home: SpanId, aim: Aim) -> bool {
        let (from, to) = (self.map.span(home).bounds(), aim.bounds());
        let lead = NEAR_CELLS * self.map.cell;
        let gap = |from: Aabb| (to.low.x - from.high.x).max(from.low.x - to.high.x).max(0.0);
        let is_better = |&id: &SpanId| {
            let (span, other) = (self.map.span(id), self.map.span(id).bounds());
            let is_nearer = gap(other) < gap(from) - lead && other.high.y >= from.high.y - 1.0;
            let is_higher = gap(other) <= gap(from)
                && other.high.y > from.high.y + lead
                && other.high.y < to.low.y;
            (is_nearer || is_higher)
                && self.claims.is_reached(id)
                && span.footing == Footing::Floor
                && other.size().x >= self.run_up_length(span).min(from.size().x)
                && (other.middle().x - to.middle().x) * (from.middle().x - to.middle().x) >= 0.0
        };
        let between = from.join(to).grown(self.map.cell);
        let better = self.map.index.near(between).into_iter().find(is_better);
        better.is_some_and(|id| self.claims.leaves_to(id))
    }

    /// Whether a span that `home` leads to has come clearly nearer to `aim` with its first attempts.
    fn is_outdone(&mut self, home: SpanId, aim: Aim, miss: f32) -> bool {
        let key = [aim.bounds().low, aim.bounds().high].map(|corner| cell_of(corner, Vec2::ONE));
        let (least, by) = *self.nearest_openings.entry(key).or_insert((miss, home));
        if miss < least {
            self.nearest_openings.insert(key, (miss, home));
        }
        by != home
            && miss > least.max(self.map.cell) + self.map.cell / 2.0
            && self.claims.leaves_to(by)
    }

    /// Whether a body that stands there is in a zone which a game's own move may read.
    pub(super) fn is_in_own_zone(&self, [a, b]: Stretch) -> bool {
        let body = self.map.body.moved(a.midpoint(b) - self.map.feet()).grown(-1.0);
        self.pilot.character.has_own_moves
            && self.pilot.terrain.has(body, |kind| kind == Kind::Named)
    }

    /// Under water a body swims, even on the ground.
    pub(super) fn can_stand_on(&mut self, [a, b]: Stretch) -> bool {
        if !self.is_in_own_zone([a, b]) {
            return true;
        }
        let (mut moment, visited) = (self.blank.clone(), self.pilot.visited);
        moment.pose.global_position = a.midpoint(b) - self.map.feet() + Vec2::Y * 0.5;
        self.pilot.go_to(&moment);
        (0..2).for_each(|_| _ = self.pilot.tick(Default::default()));
        self.pilot.visited = visited;
        !self.pilot.state().is_in_own_move()
    }

    /// The body can stand with a part of its width past each end.
    pub(super) fn aim_at_ground(&self, [a, b]: Stretch) -> Aim {
        let half = self.map.body.size().x / 2.0;
        let rounding = self.pilot.character.corner_radius.unwrap_or(half);
        let overhang = Vec2::X * (half - rounding / 2.0 - 0.5).max(0.0);
        let on_slope = Vec2::Y * ((b.y - a.y) / (b.x - a.x)).abs() * (half - rounding / 2.0);
        Aim::Ground([a - overhang, b + overhang].map(|end| end + on_slope - self.map.feet()))
    }

    /// Any new way from `home` counts as a hit of ground. A greater `effort` gives up later.
    pub(super) async fn aim(&mut self, home: SpanId, aim: Aim, effort: usize) -> Aimed {
        let Ok(seed) = Snapshot::decode(&self.map.span(home).seed) else {
            return Aimed::Missed(None);
        };
        let Openings { first, later, gaps } = self.openings(home, aim);
        let (count, mut first) = (first.len(), first.into_iter().chain(later));
        // The further a body flies, the more a small change at the start moves its landing.
        let length = self.map.cell.max(self.pilot.range.across(0.0) / 16.0) * effort as f32;
        let mut variations = Variations::new(self.pilot.character, aim, self.map.cell);
        let (mut best, mut since_better, mut skids) = (Vec::<Tried>::new(), 0, 0);
        let (mut tight_touch, last_tick) =
            (None, self.pilot.own_move_ticks + MOST_OWN_MOVE_TICKS * effort as u64);
        for tried in 0..MOST_ATTEMPTS {
            let miss =
                best.first().map(|first| first.miss).filter(|_| tried == count && effort == 1);
            if miss.is_some_and(|miss| self.is_outdone(home, aim, miss)) {
                break;
            }
            self.pilot.yield_if_over_budget().await;
            let attempt = first.next().or_else(|| {
                let cells = best.first()?.miss / length;
                let patience = PATIENCE.iter().find(|&&(under, _)| cells < under)?.1;
                since_better += 1;
                let Tried { attempt, outcome, .. } = &best[variations.pick(best.len())];
                (since_better <= patience * effort && self.pilot.own_move_ticks < last_tick)
                    .then(|| variations.of(attempt, outcome))
            });
            let Some(attempt) = attempt.filter(|_| skids < MOST_SKIDS && !self.is_spent()) else {
                break;
            };
            let Some(outcome) = self.play_attempt((home, &seed), &attempt, (aim, &gaps)) else {
                continue;
            };
            let mut miss = outcome.miss;
            if let (Aim::Touch(area), 0.0) = (aim, miss) {
                let slack = self.keep_leap(home, &outcome.rest, &outcome.inputs, area).await;
                if let Some(slack) = slack.filter(|&slack| slack >= self.min_slack) {
                    return Aimed::Hit(slack);
                }
                tight_touch = [tight_touch, slack].into_iter().flatten().reduce(f32::max);
                (miss, skids) = (AMPLE_SLACK - slack.unwrap_or(0.0), skids + 1);
            } else if matches!(outcome.status, FlightStatus::On(_) | FlightStatus::OnNewGround) {
                let speed = self.pilot.state().velocity().x.abs();
                match self.arrive(home, &outcome.rest, &outcome.inputs, outcome.status).await {
                    Arrival::New if !matches!(aim, Aim::Touch(_)) => {
                        return Aimed::Hit(AMPLE_SLACK);
                    }
                    Arrival::Tight(slack) => (miss, skids) = (AMPLE_SLACK - slack, skids + 1),
                    // The slower it comes down, the nearer it is to stopping there.
                    Arrival::Skid => (miss, skids) = (miss + 0.5 + speed / 200.0, skids + 1),
                    Arrival::New | Arrival::Known => {}
                }
            }
            // It has got there and found no new footing, as on a spring or at the foot of a ladder.
            if outcome.miss < THERE && miss == outcome.miss && !matches!(aim, Aim::Touch(_)) {
                skids += MOST_SKIDS / 6;
            }
            if best.first().is_none_or(|first| miss < first.miss - 0.05) {
                since_better = 0;
            }
            // Of two that miss alike the later is kept, so that the search drifts along a plateau.
            best.retain(|other| (other.miss - miss).abs() > 0.01);
            let rank = best.partition_point(|other| other.miss < miss);
            best.insert(rank, Tried { miss, attempt, outcome });
            best.truncate(KEPT);
        }
        let nearest = best.into_iter().next().map(|tried| Box::new(tried.outcome));
        tight_touch.map_or(Aimed::Missed(nearest), Aimed::Hit)
    }
}
