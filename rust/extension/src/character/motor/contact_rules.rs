//! The rules that check the engine's move against the contact set.
//!
//! The engine's answer stands wherever it is right to within a touch. A rule steps in only where the
//! exact contacts show that it is wrong.

use godot::classes::CharacterBody2D;
use godot::prelude::*;
use rust_platformer_core::Vec2;

use super::floor::{floor_below, support};
use super::slide::{Outcome, Slide};
use crate::physics::body::{Body, put};
use crate::physics::contacts::{Contact, anything, nearest_of};
use crate::physics::footing;
use crate::physics::nearby::{Nearby, Piece};
use crate::physics::sweep::{FLAT, Hit, is_sloped, is_upright};

/// A body this deep in something, in pixels, with no way out, is crushed.
const CRUSH_DEPTH: f32 = 0.75;
/// A move that got less than this share of its way was stopped.
const STOPPED_SHARE: f32 = 0.25;
/// A way must be open for this many pixels before the engine is taken to be wrong about it.
const OPEN_WAY: f32 = 1.0;
/// Something that moves may leave a body that slides down it this many pixels behind in a tick.
const JOSTLE: f32 = 2.0;
/// Two normals whose product is above this belong to one surface.
const SAME_SURFACE: f32 = 0.99;
/// A move that ends a climb stops at most this far over its floor, in pixels.
const SETTLE_REACH: f32 = 2.0;

/// A move that has been made. Its contact set is measured from where it started.
pub struct Review<'a, 'b> {
    pub slide: &'a Slide<'b>,
    pub nearby: &'a Nearby<'b>,
    pub body: &'a mut Body,
    pub outcome: Outcome,
    /// What the engine says that it hit.
    pub hits: Vec<Hit>,
    /// A rule has moved the body.
    pub is_corrected: bool,
}

impl<'a> Review<'a, '_> {
    /// Lets the body through what should not have stopped it, and returns the bodies that the engine
    /// may have taken for solid all the same.
    ///
    /// A one-way platform holds only feet that come from above. The engine also lifts a body that is
    /// rising or dropping through, catches an upper shape, and is wholly solid to a ray. A character
    /// that stands on the body's head goes where the body does, and so is in no one's way.
    pub fn wrongly_solid(&self, were_underfoot: &[(Rid, i32)]) -> Vec<Rid> {
        let (nearby, Slide { plan, state, clock, .. }) = (self.nearby, self.slide);
        nearby.pass_one_ways(clock.delta.max(self.body.get_physics_process_delta_time() as f32));
        let has_odd_feet = nearby.parts.len() > 1 || nearby.has_ray();
        let is_left = |it: Contact| {
            let lift = if state.was_last_on_floor() { Vec2::ZERO } else { nearby.velocity_of(&it) };
            let is_rising = plan.travel.y > 0.0 && (plan.travel - lift).dot(it.normal) > 0.0;
            // A round foot that drops would catch on the next platform along.
            let is_below = nearby.point_of(&it).y > nearby.bounds.feet.y + nearby.margin;
            let is_at_end = it.gap < nearby.margin
                && it.piece.one_way.is_some_and(|top| top.dot(it.normal).abs() < FLAT);
            is_at_end
                || (state.is_dropping() && is_below)
                || ((is_rising || state.is_dropping()) && it.gap < -nearby.rest_gap())
        };
        let is_rider = |piece: &Piece| {
            let is_lifted =
                |other: Gd<CharacterBody2D>| state.floor_velocity().y > 0.0 || other.is_on_floor();
            let is_on_head = |it: Contact| it.normal.y < -0.7 && it.gap < nearby.skin();
            nearby.nearest(piece, Vec2::ZERO).is_some_and(is_on_head)
                && piece.source.collider.get().is_some_and(is_lifted)
        };
        let mut bodies = Vec::new();
        for piece in &nearby.pieces {
            let is_wrong = if piece.one_way.is_some() {
                let is_left = nearby.nearest(piece, Vec2::ZERO).is_some_and(is_left);
                // One that was under the feet on the last tick holds them, however far it has risen.
                let has_risen = were_underfoot.contains(&(piece.source.rid, piece.source.shape))
                    && nearby.is_underfoot(piece, Vec2::ZERO, nearby.bounds.size.y / 2.0);
                piece.is_passed.set(is_left || (piece.is_passed.get() && !has_risen));
                piece.is_passed.get() && (is_left || has_odd_feet) && self.comes_near(piece)
            } else {
                piece.is_passed.set(piece.source.is_character && plan.on_floor && is_rider(piece));
                piece.is_passed.get()
            };
            if is_wrong
                && !bodies.contains(&piece.source.rid)
                && nearby.collides_with(piece, Vec2::NEG_Y)
            {
                bodies.push(piece.source.rid);
            }
        }
        bodies
    }

    /// Goes on from where the engine stopped at nothing: at the mouth of a gap of just the body's size,
    /// at the end of a turned one-way platform, or at a surface whose slope it misread.
    pub fn finish_move(&mut self) {
        let (nearby, Slide { plan, .. }, outcome) = (self.nearby, self.slide, self.outcome);
        let (here, motion) = (nearby.here(), self.slide.motion());
        let is_stopped = (here * motion.signum()).cmplt(motion.abs() * STOPPED_SHARE);
        let is_cut_short =
            (is_stopped | outcome.velocity.cmpne(plan.travel)) & motion.cmpne(Vec2::ZERO);
        if !outcome.collided {
            return;
        }
        if plan.on_floor {
            if is_cut_short.x
                || (motion.x != 0.0 && (outcome.wall_normal.is_some() || outcome.on_ceiling))
            {
                self.walk_on();
            }
            return;
        }
        let is_open = |way: Vec2, is_no_wall: &dyn Fn(&Contact) -> bool| {
            nearby.ahead(here, way, OPEN_WAY).all(|it| is_no_wall(&it))
                && (nearby.sweeper().hit(Vec2::ZERO, way))
                    .is_some_and(|hit| hit.travel.dot(way) < 2.0 * nearby.margin)
        };
        // The engine lifts a falling body onto a one-way platform whose margin it is in.
        let is_lifted = |piece: &Piece| {
            piece.is_passed.get() && self.hits.iter().any(|hit| hit.rid == piece.source.rid)
        };
        let has_landed = outcome.on_floor && motion.y < 0.0;
        if has_landed && nearby.pieces.iter().any(is_lifted) {
            return;
        }
        let is_too_steep = has_landed && support(nearby, here, OPEN_WAY).is_none();
        let goes_across = is_cut_short.x && is_open(Vec2::X * motion.signum(), &|_| false);
        let goes_along =
            (is_cut_short.y || has_landed) && is_open(Vec2::Y * motion.signum(), &|_| is_too_steep);
        let open = Vec2::new(goes_across.into(), goes_along.into());
        if open == Vec2::ZERO {
            return;
        }
        self.outcome.velocity = Vec2::select(open.cmpgt(Vec2::ZERO), plan.travel, outcome.velocity);
        self.outcome.wall_normal.take_if(|_| goes_across);
        self.outcome.on_floor &= !goes_along;
        self.outcome.on_ceiling &= !goes_along;
        let left = (motion - here).clamp(motion.min(Vec2::ZERO), motion.max(Vec2::ZERO));
        let slid =
            nearby.slide(here, Vec2::select(is_cut_short, left, left * open), anything, |it| {
                it.is_floor
            });
        self.go_to(slid.end, &slid.met);
    }

    /// Takes the body out of what it is in, and back out of what it was taken through. The engine shares
    /// an overlap between both sides of a crush, and so would press a body through the level. Here
    /// whatever stands still wins, and a crusher passes through the body. Returns whether it is crushed.
    pub fn keep_out_of_solids(&mut self) -> bool {
        let (nearby, index) = (self.nearby, &self.slide.kit.index);
        let is_static = |piece: &Piece| piece.one_way.is_none() && !piece.source.can_move;
        let start = self.onto_risen_one_ways();
        self.go_as_far_as_possible(start, nearby.here(), &is_static);
        let is_deep = |it: &Contact| {
            let allowed = if it.piece.source.can_move { CRUSH_DEPTH } else { nearby.skin() };
            it.is_by_ray || (it.piece.one_way.is_none() && it.gap < -allowed)
        };
        let here = nearby.here();
        let overlaps: Vec<_> = nearby.touching(here, -0.01).filter(is_deep).collect();
        if overlaps.is_empty() {
            return false;
        }
        let back =
            || nearby.push_out(Vec2::ZERO, anything).filter(|way| way.length() < nearby.skin());
        let way_out = nearby
            .push_out(here, anything)
            .or_else(|| back().inspect(|_| self.outcome.velocity.x = 0.0));
        // The crusher may be a static body that a script moves.
        let has_moved =
            |piece: &Piece| piece.source.collider.get().is_some_and(|node| index.has_moved(&node));
        let is_fixed = |piece: &Piece| is_static(piece) && (way_out.is_some() || !has_moved(piece));
        let target = way_out.or_else(|| nearby.push_out(here, is_fixed)).unwrap_or(here);
        let pushed_by: Vec<_> = overlaps.into_iter().filter(|it| is_fixed(it.piece)).collect();
        self.go_to(target, &pushed_by);
        self.go_as_far_as_possible(start, target, &is_fixed);
        nearby
            .touching(nearby.here(), -CRUSH_DEPTH - nearby.margin)
            .any(|it| it.piece.one_way.is_none() && !it.is_by_ray)
    }

    /// The engine tells of one contact for a sweep, and of none for a wall that the body is just short
    /// of. So it loses a wall for a tick, or keeps the speed into one.
    pub fn meet_walls(&mut self, uses_walls: bool) {
        let (nearby, Slide { plan, tuning, slope, .. }) = (self.nearby, self.slide);
        let (here, motion, outcome) = (nearby.here(), self.slide.motion().x, &mut self.outcome);
        let is_steered_into = |normal: Vec2| is_upright(normal) && normal.x * plan.steering < 0.0;
        let is_sliding = plan.wall_sliding && !outcome.on_floor;
        let may_be_missed = outcome.on_floor || (uses_walls && motion.abs() < 2.0 * nearby.margin);
        if plan.beside_wall
            && !outcome.wall_normal.is_some_and(is_steered_into)
            && (is_sliding || (may_be_missed && motion * plan.steering > 0.0))
        {
            let is_jostled = nearby.touching(here, JOSTLE).any(|it| it.piece.source.can_move);
            let reach = if !is_sliding {
                2.0 * nearby.margin
            } else if is_jostled {
                JOSTLE
            } else {
                6.0 * nearby.margin
            };
            let walls = nearby.ahead(here, Vec2::X * plan.steering.signum(), reach);
            if let Some(wall) = nearest_of(walls.filter(|it| is_steered_into(it.normal))) {
                outcome.wall_normal = Some(wall.normal);
                // It must keep its speed to catch up with a wall that has moved away.
                if !is_jostled || wall.gap < 2.0 * nearby.margin {
                    outcome.velocity.x = 0.0;
                }
            }
        }
        // With `exact_arcs` off, the flat is left just as the classic script has it.
        if (slope.is_none() && !tuning.fall.exact_arcs) || !(plan.on_floor || outcome.on_floor) {
            return;
        }
        let floor = floor_below(nearby, here, nearby.skin())
            .map_or(self.slide.floor_normal(), |it| it.normal);
        let blocks = |wall: Vec2| wall.x * motion < 0.0 && wall.dot(floor) < SAME_SURFACE;
        let is_pinched = || {
            let mut ahead = nearby.ahead(here, -floor.perp() * motion.signum(), OPEN_WAY);
            here.x.abs() < motion.abs() * STOPPED_SHARE && ahead.any(|it| it.normal.y < 0.0)
        };
        if outcome.wall_normal.is_some_and(blocks) || (outcome.on_ceiling && is_pinched()) {
            outcome.velocity.x = 0.0;
        }
    }

    /// Decides whether the body is on the floor, and brings one that was walking back down to it.
    /// `reach` is how far a change of the body's shape may have left it above the floor.
    pub fn keep_floor(&mut self, reach: f32) {
        let (nearby, Slide { plan, .. }, here) = (self.nearby, self.slide, self.nearby.here());
        let motion = self.slide.motion();
        if plan.settle {
            footing::snap(self.body, SETTLE_REACH + motion.y.max(0.0));
            self.outcome.on_floor = self.body.is_on_floor();
            return;
        }
        if plan.travel.y > 0.0 && self.outcome.velocity.y > 0.0 {
            self.outcome.on_floor =
                self.outcome.on_floor && !self.is_leaving_floor() && !self.is_floor_misread();
            return;
        }
        let is_landed_on = |piece: &&Piece| {
            piece.one_way.is_some() && nearby.is_underfoot(piece, here, nearby.skin())
        };
        nearby.pieces.iter().filter(is_landed_on).for_each(|piece| piece.is_passed.set(false));
        if let Some(held_by) = support(nearby, here, nearby.skin()) {
            let was_stopped = motion.y < 0.0 && here.y > motion.y * STOPPED_SHARE;
            let is_there = |wall: Vec2| {
                nearby
                    .touching(here, nearby.skin())
                    .any(|it| !it.is_floor && it.normal.dot(wall) > 0.9)
            };
            let is_floor = |wall: &mut Vec2| {
                held_by.is_floor && wall.dot(held_by.normal) > 0.9 && !is_there(*wall)
            };
            let was_misread = self.outcome.wall_normal.take_if(is_floor).is_some();
            self.outcome.on_floor |= plan.on_floor
                || self.is_corrected
                || was_misread
                || (self.outcome.collided && was_stopped);
        } else if let Some((end, bank)) = plan.on_floor.then(|| self.foot_of_bank()).flatten() {
            self.go_to(end, &[bank]);
            self.outcome.on_floor = true;
        } else if let Some(end) = plan.on_floor.then(|| self.way_back_to_floor(reach)).flatten() {
            self.go_to(end, &[]);
            self.outcome.on_floor = true;
        } else if plan.on_floor && reach > 0.0 && self.slide.slope.is_some() {
            // Over a hole, it goes so far down that it does not stand up and land again.
            self.go_to(nearby.slide(here, Vec2::NEG_Y * reach / 2.0, anything, |_| false).end, &[]);
            self.outcome.on_floor = false;
        } else if self.outcome.on_floor && self.is_floor_misread() {
            (self.outcome.on_floor, self.outcome.velocity.y) = (false, plan.travel.y);
        }
    }

    /// A wall that moves away would stop the body dead, so that it stopped and started. In top-down
    /// motion the engine keeps the speed into a wall instead, which would have to be braked.
    pub fn keep_pace_with_walls(&mut self) {
        /// A wall that is slower than this, in px/s, only trembles.
        const SLOWEST_WALL: f32 = 2.0;
        /// Speeds under this, in px/s, are left over from rounding.
        const ROUNDING: f32 = 0.01;
        let (Slide { plan, state, conditions, .. }, outcome) = (self.slide, &mut self.outcome);
        if conditions.top_down {
            let normals = self.hits.iter().map(|hit| hit.normal).chain(outcome.wall_normal);
            let normals = normals.filter(|_| outcome.wall_normal.is_some());
            let left =
                normals.fold(plan.travel, |left, normal| left - normal * left.dot(normal).min(0.0));
            outcome.velocity =
                Vec2::select(left.abs().cmplt(Vec2::splat(ROUNDING)), Vec2::ZERO, left);
        }
        let lost = (plan.travel - outcome.velocity)
            * if conditions.top_down { Vec2::ONE } else { Vec2::X };
        let Some(way) = lost.try_normalize().filter(|_| outcome.wall_normal.is_some()) else {
            return;
        };
        let in_the_way = self.hits.iter().filter(|hit| hit.normal.dot(way) < -0.5);
        let pace =
            in_the_way.map(|hit| (hit.velocity - state.floor_velocity()).dot(way)).reduce(f32::min);
        if let Some(pace) = pace.filter(|&pace| pace > SLOWEST_WALL) {
            outcome.velocity += way * pace.min(lost.length());
        }
    }

    /// In top-down motion, the engine has a body shrink back from whatever is within its margin. So one
    /// character would shove another along. This keeps the one that walks a margin off, and the one
    /// that stands in its place.
    pub fn keep_clear_of_characters(&mut self) {
        let nearby = self.nearby;
        let is_brushed = |it: &Contact| it.piece.source.is_character && it.gap > -nearby.margin;
        if self.slide.motion() == Vec2::ZERO {
            if nearby.here().length() < nearby.skin()
                && nearby.touching(Vec2::ZERO, nearby.margin).all(|it| is_brushed(&it))
            {
                self.go_to(Vec2::ZERO, &[]);
            }
        } else if let Some(other) = nearby.touching(nearby.here(), nearby.margin).find(is_brushed) {
            self.go_to(nearby.here() + other.normal * (1.1 * nearby.margin - other.gap), &[]);
        }
    }

    /// Puts the body at `end`, and takes from its velocity what the surfaces that it `met` stop.
    fn go_to(&mut self, end: Vec2, met: &[Contact]) {
        // A ray stops no slanted motion, so a slide may have taken it into the floor.
        let nearby = self.nearby;
        let sunk = nearby
            .has_ray()
            .then(|| nearest_of(nearby.ahead(end, Vec2::NEG_Y, 0.0).filter(|it| it.is_by_ray)));
        let lift = sunk.flatten().map(|ray| nearby.rest_gap() - ray.gap);
        let lift = lift.filter(|&lift| nearby.first_ahead(end, Vec2::Y, lift).is_none());
        put(self.body, nearby.to_global(end + Vec2::Y * lift.unwrap_or(0.0)));
        self.is_corrected = true;
        let (outcome, top_down) = (&mut self.outcome, self.slide.conditions.top_down);
        for contact in met.iter().filter(|it| top_down || !it.is_floor) {
            outcome.collided = true;
            if !top_down && -contact.normal.y >= self.nearby.floor_limit {
                (outcome.on_ceiling, outcome.velocity.y) = (true, outcome.velocity.y.min(0.0));
                continue;
            }
            outcome.wall_normal = Some(contact.normal);
            if outcome.velocity.x * contact.normal.x < 0.0 {
                outcome.velocity.x = 0.0;
            }
        }
    }

    /// Stops the body short of `end` if the way there from `start` leads through a one-way floor, or
    /// through a piece that `is_fixed`.
    fn go_as_far_as_possible(&mut self, start: Vec2, end: Vec2, is_fixed: &dyn Fn(&Piece) -> bool) {
        let nearby = self.nearby;
        let was_outside = |piece: &Piece| {
            nearby.nearest(piece, start).is_none_or(|it| it.gap > -2.0 * CRUSH_DEPTH)
        };
        let confines =
            |piece: &Piece| (piece.one_way.is_some() || is_fixed(piece)) && was_outside(piece);
        let mut slid = nearby.slide(start, end - start, confines, |_| false);
        if !slid.met.is_empty() {
            // The straight way may cross a crest that the body went round, so it gets a second try.
            slid = nearby.slide(slid.end, end - slid.end, confines, |_| false);
        }
        if slid.end.distance(end) > nearby.skin() {
            self.go_to(nearby.push_out(slid.end, confines).unwrap_or(slid.end), &slid.met);
        }
    }

    /// Walks the rest of the way along the floor, unless a wall is really there.
    fn walk_on(&mut self) {
        let (nearby, side) = (self.nearby, self.slide.motion().x.signum());
        let mut at = nearby.here();
        let floor = floor_below(nearby, at, nearby.skin());
        let is_open = |way: &Vec2| nearby.ahead(at, *way, OPEN_WAY).all(|it| it.is_floor);
        // At the very top of a slope the way on is level, and a ceiling may leave no other.
        let ways =
            [floor.map_or(Vec2::Y, |it| it.normal), Vec2::Y].map(|normal| -normal.perp() * side);
        let is_clear = !self.hits.iter().any(|hit| self.is_real_wall(hit));
        let Some(mut way) = ways.into_iter().find(is_open).filter(|_| is_clear) else {
            return;
        };
        let (mut distance, mut wall) = ((self.slide.motion().x.abs() - at.dot(way)).max(0.0), None);
        for _ in 0..3 {
            let ahead = nearby.first_ahead(at, way, distance);
            let free = ahead.map_or(distance, |it| nearby.free_way(&it, way));
            (at, distance, wall) =
                (at + way * free, distance - free, ahead.filter(|it| !it.is_floor));
            let Some(slope) = ahead.filter(|it| it.is_floor) else { break };
            way = -slope.normal.perp() * side;
        }
        self.outcome.velocity.x = self.slide.plan.travel.x;
        self.outcome.wall_normal.take_if(|normal| normal.x * side < 0.0);
        self.go_to(at, wall.as_slice());
    }

    /// Something that moves is believed to be a wall, since it may be elsewhere by now.
    fn is_real_wall(&self, hit: &Hit) -> bool {
        hit.velocity != Vec2::ZERO
            && is_upright(hit.normal)
            && hit.normal.x * self.slide.motion().x < 0.0
    }

    /// The engine lets a body run on up a bank that gets too steep, from where it would fall back. This
    /// finds the last place on its way that has a floor, and the bank that stops it there.
    fn foot_of_bank(&self) -> Option<(Vec2, Contact<'a>)> {
        let (nearby, here) = (self.nearby, self.nearby.here());
        let reach = here.length() + nearby.skin();
        let is_ahead = |it: &Contact| !it.is_floor && it.normal.x * self.slide.motion().x < 0.0;
        let bank = nearby.first_ahead(here, Vec2::NEG_Y, reach).filter(is_ahead)?;
        let on_floor = |at: Vec2| {
            floor_below(nearby, at, reach)
                .map(|it| at - Vec2::Y * nearby.free_way(&it, Vec2::NEG_Y))
        };
        let (mut last, mut share, mut step) = (on_floor(Vec2::ZERO)?, 0.0, 0.5);
        while step * reach > nearby.skin() {
            if let Some(further) = on_floor(here * (share + step)) {
                (last, share) = (further, share + step);
            }
            step /= 2.0;
        }
        // A change of shape can start the move inside the bank, and that is no place to go back to.
        let is_inside = nearby.touching(last, -nearby.skin()).any(|it| it.piece.one_way.is_none());
        (!is_inside).then_some((last, bank))
    }

    /// Where a body that was walking, and is now in the air, would be if it had kept to the floor.
    fn way_back_to_floor(&self, reach: f32) -> Option<Vec2> {
        let (nearby, slide, here) = (self.nearby, self.slide, self.nearby.here());
        let near = self.body.get_floor_snap_length().max(reach);
        let far = slide.snap_reach(self.body).unwrap_or(0.0).max(near);
        let fall = |from: Vec2, reach: f32| {
            // Sliding down something steep uses up more of the way than it descends.
            let slid = nearby.slide(from, Vec2::NEG_Y * 3.0 * reach, anything, |it| it.is_floor);
            (slid.is_stopped && from.y - slid.end.y <= reach + (from.x - slid.end.x).abs())
                .then_some(slid)
        };
        let on_slope = fall(here, far).filter(|slid| {
            let (first, drop) = (slid.met[0], here.y - slid.end.y);
            // To a ray every floor is flat.
            let is_followed = slide.slope.is_some() || is_sloped(first.normal) || nearby.has_ray();
            let is_behind = !first.is_floor && first.normal.x * slide.motion().x > 0.0;
            if is_behind { drop <= near.min(OPEN_WAY) } else { is_followed || drop <= near }
        });
        on_slope.map(|slid| slid.end).or_else(|| {
            // Stairs are gone down one at a time, so that the tick rate does not decide what is a step.
            let step = Some(slide.tuning.assist.step_height).filter(|&step| step > 0.0)?;
            let count = (here.x.abs() / step).ceil().clamp(1.0, 16.0);
            (1..=count as u8).try_fold(Vec2::new(0.0, here.y.max(0.0)), |at, part| {
                let across = nearby.slide(
                    at,
                    Vec2::X * (here.x * f32::from(part) / count - at.x),
                    anything,
                    |_| false,
                );
                Some(fall(across.end, step + nearby.skin())?.end)
            })
        })
    }

    /// The engine takes a wall for the floor when the real one has gone, and can misread a steep slope.
    fn is_floor_misread(&self) -> bool {
        let touched: Vec<_> =
            self.nearby.touching(self.nearby.here(), self.nearby.skin()).collect();
        is_sloped(self.slide.frame.to_local(self.body.get_floor_normal()))
            && !touched.is_empty()
            && !touched.iter().any(|it| it.is_floor)
    }

    /// The engine says "on floor" of any floor that the body brushes. A landing moves into it.
    fn is_leaving_floor(&self) -> bool {
        let (slide, body) = (self.slide, &self.body);
        let lift = match slide.state.floor_velocity() {
            Vec2::ZERO => self.hits.iter().rfind(|hit| hit.normal.y >= self.nearby.floor_limit),
            _ => None,
        };
        let own_speed = slide.plan.travel - lift.map_or(Vec2::ZERO, |hit| hit.velocity);
        own_speed.dot(slide.frame.to_local(body.get_floor_normal())) > 0.0
    }

    /// Where the move starts once the body is lifted onto each one-way platform that has risen past its
    /// feet. One that would lift it into a ceiling passes through it instead.
    fn onto_risen_one_ways(&self) -> Vec2 {
        let (nearby, mut at) = (self.nearby, Vec2::ZERO);
        for piece in
            nearby.pieces.iter().filter(|piece| piece.one_way.is_some() && !piece.is_passed.get())
        {
            let Some(contact) = nearby.nearest(piece, at).filter(|it| it.gap < -nearby.skin())
            else {
                continue;
            };
            let lift = nearby.rest_gap() - contact.gap;
            match nearby.ahead(at, contact.normal, lift).any(|it| !it.piece.source.is_character) {
                true => piece.is_passed.set(true),
                false => at += contact.normal * lift,
            }
        }
        at
    }

    /// Whether the body's box overlaps `piece` anywhere on its way.
    fn comes_near(&self, piece: &Piece) -> bool {
        let (bounds, motion) = (self.nearby.bounds, self.slide.motion());
        [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].into_iter().all(|way| {
            let own = bounds.middle().dot(way)
                + bounds.size.dot(way.abs()) / 2.0
                + motion.dot(way).max(0.0);
            own + piece.outline.face(-way, 0.0).height > 0.0
        })
    }
}
