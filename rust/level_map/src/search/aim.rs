//! Chooses what to aim at, among all that the coarse search has not reached.

use rust_platformer_core::Vec2;

use super::attempt::Aim;
use super::practice::Aimed;
use super::state::Search;
use crate::geometry::Aabb;
use crate::ground::Stretch;
use crate::map::{Footing, Span, SpanId, Touch};
use crate::player::Character;
use crate::terrain::Kind;

/// Ground within this many cells of where flights from a span have been is aimed at from it.
pub const NEAR_CELLS: f32 = 2.0;
/// How many places are aimed at from one span.
const MOST_AIMS: usize = 24;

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
        // A wall under it may give a second jump.
        let by_wall = Vec2::NEG_Y * self.pilot.range.rise_by_wall;
        self.pilot.range.covers(span.bounds(), aim.bounds().swept(by_wall), 1.0 + roll)
            || (span.searched.grown(reach).overlaps(aim.bounds())
                && span.touches.iter().any(is_near))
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
        let mut aims = self.unreached_in(origins.swept(Vec2::Y * self.pilot.range.rise_by_wall));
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

    /// Whether a body that stands there is in a zone which a game's own move may read.
    pub(super) fn is_in_own_zone(&self, [a, b]: Stretch) -> bool {
        let body = self.map.body.moved(a.midpoint(b) - self.map.feet()).grown(-1.0);
        self.pilot.character.has_own_moves
            && self.pilot.terrain.has(body, |kind| kind == Kind::Named)
    }

    /// Under water a body swims, even on the ground, and a spring throws it off.
    pub(super) fn can_stand_on(&mut self, [a, b]: Stretch) -> bool {
        let body = self.map.body.moved(a.midpoint(b) - self.map.feet());
        if !self.is_in_own_zone([a, b]) && !self.pilot.terrain.has(body, |kind| kind == Kind::Force)
        {
            return true;
        }
        let (mut moment, visited) = (self.blank.clone(), self.pilot.visited);
        moment.pose.global_position = a.midpoint(b) - self.map.feet() + Vec2::Y * 0.5;
        self.pilot.go_to(&moment);
        (0..2).for_each(|_| _ = self.pilot.tick(Default::default()));
        self.pilot.visited = visited;
        !self.pilot.state().is_in_own_move() && self.pilot.state().velocity().y <= 0.0
    }

    /// The body can stand with a part of its width past each end.
    pub(super) fn aim_at_ground(&self, [a, b]: Stretch) -> Aim {
        let half = self.map.body.size().x / 2.0;
        let rounding = self.pilot.character.corner_radius.unwrap_or(half);
        let overhang = Vec2::X * (half - rounding / 2.0 - 0.5).max(0.0);
        let on_slope = Vec2::Y * ((b.y - a.y) / (b.x - a.x)).abs() * (half - rounding / 2.0);
        Aim::Ground([a - overhang, b + overhang].map(|end| end + on_slope - self.map.feet()))
    }
}
