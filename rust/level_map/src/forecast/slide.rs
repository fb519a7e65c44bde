//! Moves a body among plain boxes as the engine would.

use rust_platformer_core::{Contacts, Floor, Plan, Side, State, Vec2};

use super::boxes::Boxes;
use super::faces::{CLEARANCE, Face, GAP_SHARE, TOO_CLOSE_TO_CALL, first_met, gap_to, is_inside};
use crate::geometry::Aabb;
use crate::terrain::{Kind, Obstacle};

/// A jump that peaks this close under a ledge, in pixels, may be helped onto it.
const LIP: f32 = 1.0;

impl Boxes<'_> {
    /// Takes the body along with its floor, and returns how far. None where only the engine can say.
    pub fn carry(&mut self, state: &State) -> Option<Vec2> {
        let is_carried = state.is_grounded() && state.floor_velocity() != Vec2::ZERO;
        if !(self.near.has_movers && state.was_last_on_floor()) {
            return (!is_carried).then_some(Vec2::ZERO);
        }
        let (body, touch) = (self.body, 2.0 * self.character.margin);
        let was_underfoot = |it: &&Obstacle| {
            let before = it.bounds.moved(-it.step);
            it.kind.is_ground()
                && gap_to(before, body, 1, -1.0).abs() < touch
                && before.overlaps(body.swept(Vec2::NEG_Y))
        };
        let step = ridden(self.near.all().filter(was_underfoot), body)?.step;
        let passed = self.near.within(body.swept(step).grown(CLEARANCE));
        let still = passed.filter(|it| it.step == Vec2::ZERO && !it.kind.is_passive());
        still.clone().all(Obstacle::is_box).then_some(())?;
        let mut way = step;
        if let Some((_, face)) = first_met(self.character, still, (body, step), false)? {
            (face.axis == 0 || face.is_floor()).then_some(())?;
            way[face.axis] = (face.gap - self.character.margin * GAP_SHARE).max(0.0) * face.way;
        }
        self.body = body.moved(way);
        Some(way)
    }

    /// `before` is the state that the tick began with. None where only the engine can say.
    pub fn slide(&self, plan: &Plan, before: &State) -> Option<Contacts> {
        let motion = plan.travel * self.character.delta;
        let swept = self.body.swept(motion).grown(CLEARANCE);
        let mut contacts = Contacts { velocity: plan.travel, moved: motion, ..Contacts::default() };
        if !self.near.known.encloses(swept) {
            let is_clear = !(before.was_last_on_floor()
                || self.near.has_movers
                || self.near.has(swept, |kind| !kind.is_passive()));
            return is_clear.then_some(contacts);
        }
        let mut solids = self.near.within(swept).filter(|it| !it.kind.is_passive()).peekable();
        if solids.peek().is_none() {
            return (!plan.on_floor).then_some(contacts);
        }
        if !solids.clone().all(|it| it.is_box() && it.kind.is_ground()) {
            return None;
        }
        let (gap, is_dropping) = (self.character.margin * GAP_SHARE, before.is_dropping());
        let (mut body, mut left) = (self.body, motion);
        while let Some((share, face)) =
            first_met(self.character, solids.clone(), (body, left), is_dropping)?
        {
            let mut step = left * share;
            // In a gap of just its own size, only a floor makes the body stand off.
            let way_to_rest = face.gap - gap;
            step[face.axis] =
                if face.is_floor() { -way_to_rest } else { way_to_rest.max(0.0) * face.way };
            left -= step;
            (left[face.axis], contacts.velocity[face.axis]) = (0.0, 0.0);
            body = body.moved(step);
            self.is_plain_meeting(plan, body, left, face).then_some(())?;
            match (face.axis, face.way > 0.0) {
                (0, _) => contacts.wall = Side::of(face.way),
                (_, true) => contacts.ceiling = true,
                (_, false) => contacts.floor = Some(self.floor_under(body.moved(left))?),
            }
        }
        body = body.moved(left);
        // Corner on corner, it only brushes each of two sides, and yet goes in.
        if solids.any(|it| is_inside(self.character, body, it)) {
            return None;
        }
        if plan.on_floor {
            self.is_borne(self.body, Face::FLOOR).then_some(())?;
            contacts.floor = self.floor_under(body);
            (contacts.floor.is_some() || self.has_run_off(body, motion.x)).then_some(())?;
        }
        contacts.moved = body.low - self.body.low;
        (!self.is_overtaken(body)).then_some(contacts)
    }

    /// Whether `body`, which is against `face`, just slides along it by `left`.
    fn is_plain_meeting(&self, plan: &Plan, body: Aabb, left: Vec2, face: Face) -> bool {
        let assist = self.character.tuning.assist;
        if face.is_floor() {
            return self.is_borne(body, face);
        }
        if self.near.has_movers && self.faces(body, face).any(|it| it.step != Vec2::ZERO) {
            return false;
        }
        let (is_square, end) = (self.character.corner_radius == Some(0.0), body.moved(left));
        let may_step = plan.on_floor && assist.step_height > 0.0;
        // The feet may be helped onto a top that they are about level with, or be pressed down onto it.
        let is_by_top = || {
            let is_level =
                |it: &Obstacle| it.kind.is_ground() && (it.bounds.high.y - end.low.y).abs() < LIP;
            self.near.within(body.swept(left).grown(CLEARANCE)).any(is_level)
        };
        let is_borne = self.is_borne(body, face) && (is_square || self.is_borne(end, face));
        match face.axis {
            0 if !plan.at_apex && !may_step => is_borne,
            0 if is_square && !plan.on_floor => is_borne && !is_by_top(),
            1 if is_by_top() => false,
            1 if assist.corner_correction == 0.0 => is_borne,
            _ => self.is_covered(body, face, body.swept(left)),
        }
    }

    fn floor_under(&self, body: Aabb) -> Option<Floor> {
        self.is_borne(body, Face::FLOOR).then_some(())?;
        if !self.near.has_movers {
            return Some(Floor::default());
        }
        let velocity = ridden(self.faces(body, Face::FLOOR), body)?.step / self.character.delta;
        Some(Floor {
            velocity,
            given_on_leaving: self.character.kept_floor_speed.nearest_to(velocity),
        })
    }

    /// Whether a body that has walked by `across` has nothing under it to be snapped down to.
    fn has_run_off(&self, body: Aabb, across: f32) -> bool {
        let steepness = self.character.steepest_floor + 1.0;
        let reach = CLEARANCE + across.abs() * steepness + self.character.tuning.assist.step_height;
        let below = body.swept(Vec2::NEG_Y * reach).grown(TOO_CLOSE_TO_CALL);
        self.near.known.encloses(below) && !self.near.has(below, Kind::is_ground)
    }

    /// Whether a floor has risen past the feet, which end at `body`, without taking them up.
    fn is_overtaken(&self, body: Aabb) -> bool {
        let overtakes = |it: &Obstacle| {
            let [start, end] = [self.body, body].map(|at| gap_to(it.bounds, at, 1, -1.0));
            it.step.y > 0.0 && end < 0.0 && start + it.step.y > -TOO_CLOSE_TO_CALL
        };
        self.near.has_movers && self.near.within(body).any(overtakes)
    }
}

/// Of several floors, the body rides the one that is nearest to its middle.
fn ridden<'a>(floors: impl Iterator<Item = &'a Obstacle>, body: Aabb) -> Option<&'a Obstacle> {
    let off_middle = |it: &Obstacle| (it.bounds.nearest_to(body.middle()) - body.middle()).x.abs();
    floors.min_by(|a, b| off_middle(a).total_cmp(&off_middle(b)))
}
