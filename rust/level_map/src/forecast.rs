//! Ticks that need no engine: in empty air, and against plain level floors, upright walls and flat
//! ceilings. They take a thirtieth of the time. They only guide the search, since each edge is then
//! played again with the engine on every tick.

use std::cell::Cell;

use rust_platformer_core::{
    Conditions, Contacts, Floor, Ledge, OpenSpace, Plan, Side, State, Surroundings, Vec2, decide,
    digest,
};

use crate::geometry::Aabb;
use crate::keys::Keys;
use crate::neighbourhood::Neighbourhood;
use crate::player::Character;
use crate::terrain::{FLUSH, Kind, Obstacle};

/// Air counts as empty when nothing is within this many pixels of the body.
pub const CLEARANCE: f32 = 1.25;
/// Where the body and a box overlap or miss each other by less than this, only the engine can say
/// whether they meet.
const TOO_CLOSE_TO_CALL: f32 = 0.15;
/// Shares of a tick that differ by less than this are one moment.
const SAME_MOMENT: f32 = 1e-3;
/// The engine leaves this share of its margin between a body and what it has run into.
const GAP_SHARE: f32 = 0.94;

/// A tick that has been worked out, and not yet taken.
pub struct Forecast {
    pub state: State,
    pub motion: Vec2,
    /// Otherwise the body meets something that only the engine can answer for.
    pub is_whole: bool,
}

/// What the rules make of the next tick, if they can tell.
pub fn forecast(
    character: &Character,
    near: Neighbourhood,
    (position, mut state): (Vec2, State),
    keys: Keys,
) -> Option<Forecast> {
    let is_special = |state: &State| {
        state.is_gripping() || state.is_crouched() || state.is_in_own_move() || state.is_dropping()
    };
    if is_special(&state) || (state.is_grounded() && state.floor_velocity() != Vec2::ZERO) {
        return None;
    }
    let Character { ref tuning, gravity, delta, body, .. } = *character;
    let conditions = Conditions { delta, gravity, top_down: false };
    let boxes = Boxes { character, near, body: body.moved(position), in_doubt: Cell::new(false) };
    let (velocity, was_on_floor) = (state.velocity(), state.was_last_on_floor());
    let plan = decide(&mut state, tuning, conditions, keys.input(), velocity, &boxes, &mut drop);
    if boxes.in_doubt.get() || is_special(&state) || plan.settle {
        return None;
    }
    let Some(contacts) = boxes.slide(&plan, was_on_floor) else {
        return Some(Forecast { state, motion: plan.travel * delta, is_whole: false });
    };
    digest(&mut state, tuning, conditions, &plan, contacts, &OpenSpace, &mut drop);
    Some(Forecast { state, motion: contacts.moved, is_whole: true })
}

/// Answers for a body among plain boxes, and notes when the level might answer otherwise.
struct Boxes<'a> {
    character: &'a Character,
    near: Neighbourhood<'a>,
    body: Aabb,
    in_doubt: Cell<bool>,
}

/// A side of a box that the body runs into.
#[derive(Clone, Copy)]
struct Face {
    /// It is 0 for a wall, and 1 for a floor or a ceiling.
    axis: usize,
    /// The direction in which the body meets it along that axis.
    way: f32,
    /// How far it is from the body.
    gap: f32,
}

impl Boxes<'_> {
    /// None where only the engine can say.
    fn slide(&self, plan: &Plan, was_on_floor: bool) -> Option<Contacts> {
        let motion = plan.travel * self.character.delta;
        let swept = self.body.swept(motion).grown(CLEARANCE);
        let mut contacts = Contacts { velocity: plan.travel, moved: motion, ..Contacts::default() };
        let mut solids = self.near.within(swept).filter(|it| !is_passive(it.kind)).peekable();
        if !self.near.known.encloses(swept) {
            let is_clear = !(was_on_floor || self.near.has(swept, |kind| !is_passive(kind)));
            return is_clear.then_some(contacts);
        }
        if solids.peek().is_none() {
            return (!plan.on_floor).then_some(contacts);
        }
        if !solids.clone().all(|it| it.is_box() && it.kind.is_ground()) {
            return None;
        }
        let gap = self.character.margin * GAP_SHARE;
        let (mut body, mut left) = (self.body, motion);
        while let Some((share, face)) = first_met(solids.clone(), body, left, gap)? {
            let mut step = left * share;
            step[face.axis] = (face.gap - gap) * face.way;
            left -= step;
            (left[face.axis], contacts.velocity[face.axis]) = (0.0, 0.0);
            body = body.moved(step);
            self.is_plain_meeting(plan, body, left, face).then_some(())?;
            match (face.axis, face.way > 0.0) {
                (0, _) => contacts.wall = Side::of(face.way),
                (_, true) => contacts.ceiling = true,
                (_, false) => contacts.floor = Some(Floor::default()),
            }
        }
        body = body.moved(left);
        if plan.on_floor {
            let floor = Face { axis: 1, way: -1.0, gap };
            (self.is_borne(self.body, floor) && self.is_borne(body, floor)).then_some(())?;
            contacts.floor = Some(Floor::default());
        }
        contacts.moved = body.low - self.body.low;
        Some(contacts)
    }

    /// Whether `body`, which is against `face`, just slides along it by `left`.
    fn is_plain_meeting(&self, plan: &Plan, body: Aabb, left: Vec2, face: Face) -> bool {
        let assist = self.character.tuning.assist;
        let may_be_helped_past = match (face.axis, face.way > 0.0) {
            (0, _) => plan.at_apex || (plan.on_floor && assist.step_height > 0.0),
            (_, true) => assist.corner_correction > 0.0,
            (_, false) => false,
        };
        if may_be_helped_past {
            return self.is_covered(body, face, body.swept(left));
        }
        self.is_borne(body, face) && self.is_borne(body.moved(left), face)
    }

    /// Whether a side of `body` lies flat on boxes that have this face.
    fn is_borne(&self, body: Aabb, face: Face) -> bool {
        let Some(rounding) = self.character.corner_radius else {
            return self.is_covered(body, face, body);
        };
        let (along, flat) = (1 - face.axis, body.grown(-rounding - TOO_CLOSE_TO_CALL));
        let bears = |bounds: Aabb| {
            let (low, high) = (flat.low[along], flat.high[along]);
            bounds.low[along] < high.max(low) && bounds.high[along] > low.min(high)
        };
        if flat.size()[along] < 0.0 {
            return self.is_covered(body, face, Aabb::at(body.middle()).grown(TOO_CLOSE_TO_CALL));
        }
        self.faces(body, face).any(bears)
    }

    /// Whether boxes that have this face reach along all of `stretch`, with no break.
    fn is_covered(&self, body: Aabb, face: Face, stretch: Aabb) -> bool {
        let along = 1 - face.axis;
        let mut reached = stretch.low[along];
        while reached < stretch.high[along] {
            let goes_on =
                |it: &Aabb| it.low[along] <= reached + FLUSH && it.high[along] > reached + FLUSH;
            match self.faces(body, face).find(goes_on) {
                Some(bounds) => reached = bounds.high[along],
                None => return false,
            }
        }
        true
    }

    /// The boxes that have a side where `face` is, which is within a touch of `body`.
    fn faces(&self, body: Aabb, face: Face) -> impl Iterator<Item = Aabb> {
        let touch = 2.0 * self.character.margin;
        let has_face = move |it: &&Obstacle| {
            stops(it.kind, face) && gap_to(it.bounds, body, face.axis, face.way).abs() < touch
        };
        self.near.within(body.grown(CLEARANCE)).filter(has_face).map(|it| it.bounds)
    }

    /// The gap to a plain wall on `side` that is within `distance` and as tall as `body`.
    fn wall_by(&self, body: Aabb, side: Side, distance: f32) -> Option<f32> {
        let area = body.swept(Vec2::X * side.sign() * (distance + CLEARANCE));
        let mut walls = self.near.within(area).filter(|it| !is_passive(it.kind));
        let is_plain = walls.clone().all(|it| it.is_box() && it.kind == Kind::Solid);
        let gap = gap_to(walls.next()?.bounds, body, 0, side.sign());
        let is_flat = walls.all(|it| (gap_to(it.bounds, body, 0, side.sign()) - gap).abs() < FLUSH);
        let against = body.moved(Vec2::X * side.sign() * gap);
        let face = Face { axis: 0, way: side.sign(), gap };
        (is_plain && is_flat && gap >= 0.0 && self.is_covered(against, face, body)).then_some(gap)
    }

    fn doubt_if(&self, is_in_doubt: bool) {
        self.in_doubt.set(self.in_doubt.get() || is_in_doubt);
    }
}

/// Such a zone does nothing to a body that only passes through it.
fn is_passive(kind: Kind) -> bool {
    matches!(kind, Kind::Ladder | Kind::Named)
}

fn stops(kind: Kind, face: Face) -> bool {
    kind == Kind::Solid || (kind == Kind::OneWay && face.axis == 1 && face.way < 0.0)
}

/// How far `body` can go along an axis before it is level with `bounds`.
fn gap_to(bounds: Aabb, body: Aabb, axis: usize, way: f32) -> f32 {
    if way > 0.0 { bounds.low[axis] - body.high[axis] } else { body.low[axis] - bounds.high[axis] }
}

/// The first face that `body` comes within `gap` of, with the share of `motion` that leads there.
/// The outer None is for a case that only the engine can call.
fn first_met<'a>(
    boxes: impl Iterator<Item = &'a Obstacle>,
    body: Aabb,
    motion: Vec2,
    gap: f32,
) -> Option<Option<(f32, Face)>> {
    let (mut first, mut first_in_doubt) = (None::<(f32, Face)>, None::<f32>);
    for &Obstacle { bounds, kind, .. } in boxes {
        let overlap = |body: Aabb| bounds.within(body).size();
        // A round body's box reaches into the corners that it has rolled past.
        if kind == Kind::Solid && overlap(body).min_element() > 0.0 {
            return None;
        }
        for axis in (0..2).filter(|&axis| motion[axis] != 0.0) {
            let way = motion[axis].signum();
            let face = Face { axis, way, gap: gap_to(bounds, body, axis, way) };
            if !stops(kind, face) || face.gap < -CLEARANCE || face.gap - gap > motion[axis].abs() {
                continue;
            }
            let share = ((face.gap - gap) / motion[axis].abs()).max(0.0);
            let (moved, along) = (body.moved(motion * share), 1 - axis);
            let across =
                (bounds.high[along] - moved.low[along]).min(moved.high[along] - bounds.low[along]);
            // A body that rests on a floor passes the seams in it.
            if across < -gap / 2.0 {
                continue;
            }
            // The engine may find a floor that a fall only just reaches a tick later.
            let is_just_reached = axis == 1 && way < 0.0 && face.gap + gap > -motion.y;
            if across < TOO_CLOSE_TO_CALL || face.gap < 0.0 || is_just_reached {
                first_in_doubt = Some(first_in_doubt.map_or(share, |other| other.min(share)));
            } else if first.is_none_or(|(earliest, _)| share < earliest) {
                first = Some((share, face));
            }
        }
    }
    // At a seam, the box that is only brushed is met no sooner than the one beside it.
    let is_settled = |doubt: f32| first.is_some_and(|(share, _)| share <= doubt + SAME_MOMENT);
    first_in_doubt.is_none_or(is_settled).then_some(first)
}

impl Surroundings for Boxes<'_> {
    fn size(&self) -> Vec2 {
        self.body.size()
    }

    fn floor_within(&self, distance: f32) -> bool {
        let below = self.body.swept(Vec2::NEG_Y * (distance + CLEARANCE));
        self.doubt_if(self.near.has(below, Kind::is_ground));
        false
    }

    fn wall_within(&self, side: Side, distance: f32) -> bool {
        let area = self.body.swept(Vec2::X * side.sign() * (distance + CLEARANCE));
        let wall = self.wall_by(self.body, side, distance);
        self.doubt_if(wall.is_none() && self.near.has(area, |kind| kind == Kind::Solid));
        wall.is_some_and(|gap| gap < distance + 2.0 * self.character.margin)
    }

    fn way_down(&self) -> Option<Vec2> {
        self.doubt_if(self.near.has(self.body.grown(CLEARANCE), |kind| kind == Kind::OneWay));
        None
    }

    fn ladder_at(&self, point: Vec2) -> bool {
        let feet = self.body.middle().with_y(self.body.low.y);
        let near = Aabb::at(feet + point).grown(CLEARANCE);
        self.doubt_if(self.near.has(near, |kind| kind == Kind::Ladder));
        false
    }

    fn ledge(&self, side: Side, _: f32, highest: f32) -> Option<Ledge> {
        let hands = Aabb::at(self.body.low + Vec2::Y * (highest + CLEARANCE));
        self.doubt_if(self.wall_by(self.body.join(hands), side, 0.0).is_none());
        None
    }
}
