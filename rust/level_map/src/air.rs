//! Ticks that need no engine: in empty air, and along a flat upright wall. They only guide the
//! search, since each edge is then played again with the engine on every tick.

use std::cell::Cell;

use rust_platformer_core::{
    Conditions, Contacts, Ledge, OpenSpace, Side, State, Surroundings, Vec2, decide, digest,
};

use crate::geometry::Aabb;
use crate::keys::Keys;
use crate::player::Character;
use crate::terrain::{Kind, Terrain};

/// Air counts as empty when nothing is within this many pixels of the body.
pub const CLEARANCE: f32 = 1.25;
/// The engine leaves this many pixels between a body and a wall.
const WALL_GAP: f32 = 0.075;

/// A tick that has been worked out, and not yet taken.
pub struct AirTick {
    pub state: State,
    pub motion: Vec2,
    /// Otherwise the body meets something that only the engine can answer for.
    pub is_clear: bool,
}

/// What the rules make of the next tick, if they can tell.
pub fn foresee(
    character: &Character,
    terrain: &Terrain,
    (position, mut state): (Vec2, State),
    keys: Keys,
) -> Option<AirTick> {
    let Character { ref tuning, gravity, delta, has_own_moves, body, .. } = *character;
    let touches = state.is_grounded() || state.was_last_on_floor() || state.is_gripping();
    if has_own_moves || touches || state.is_crouched() {
        return None;
    }
    let conditions = Conditions { delta, gravity, top_down: false };
    let air = Air { terrain, body: body.moved(position), in_doubt: Cell::new(false) };
    let velocity = state.velocity();
    let plan = decide(&mut state, tuning, conditions, keys.input(), velocity, &air, &mut drop);
    if air.in_doubt.get() {
        return None;
    }
    let motion = plan.travel * delta;
    let mut contacts = Contacts { velocity: plan.travel, moved: motion, ..Contacts::default() };
    let swept = air.body.swept(motion).grown(CLEARANCE);
    let mut is_clear = !terrain.has(swept, |kind| !matches!(kind, Kind::Ladder | Kind::Named));
    if let Some((side, gap)) = (!is_clear).then(|| terrain.wall_in(swept, air.body)).flatten() {
        is_clear = true;
        if motion.x * side.sign() > 0.0 && motion.x.abs() >= gap - WALL_GAP {
            contacts.moved.x = (gap - WALL_GAP) * side.sign();
            (contacts.velocity.x, contacts.wall) = (0.0, Some(side));
        }
    }
    digest(&mut state, tuning, conditions, &plan, contacts, &OpenSpace, &mut drop);
    Some(AirTick { state, motion: contacts.moved, is_clear })
}

/// Answers for empty air and flat walls, and notes when the level might answer otherwise.
struct Air<'a> {
    terrain: &'a Terrain,
    body: Aabb,
    in_doubt: Cell<bool>,
}

impl Air<'_> {
    fn has_solid(&self, area: Aabb) -> bool {
        self.terrain.has(area, |kind| matches!(kind, Kind::Solid | Kind::OneWay))
    }

    fn doubt_if(&self, is_in_doubt: bool) {
        self.in_doubt.set(self.in_doubt.get() || is_in_doubt);
    }
}

impl Surroundings for Air<'_> {
    fn size(&self) -> Vec2 {
        self.body.size()
    }

    fn floor_within(&self, distance: f32) -> bool {
        self.doubt_if(self.has_solid(self.body.swept(Vec2::NEG_Y * (distance + CLEARANCE))));
        false
    }

    fn wall_within(&self, side: Side, distance: f32) -> bool {
        let area = self.body.swept(Vec2::X * side.sign() * (distance + CLEARANCE));
        let wall = self.terrain.wall_in(area, self.body);
        self.doubt_if(wall.is_none() && self.has_solid(area));
        wall.is_some_and(|(_, gap)| gap <= distance + WALL_GAP)
    }

    fn ladder_at(&self, point: Vec2) -> bool {
        let feet = self.body.middle().with_y(self.body.low.y);
        let near = Aabb::at(feet + point).grown(CLEARANCE);
        self.doubt_if(self.terrain.has(near, |kind| kind == Kind::Ladder));
        false
    }

    fn ledge(&self, side: Side, _: f32, highest: f32) -> Option<Ledge> {
        let to_hands = Vec2::Y * (highest + CLEARANCE - self.body.size().y).max(0.0);
        let area = self.body.swept(to_hands).swept(Vec2::X * side.sign() * CLEARANCE);
        self.doubt_if(self.terrain.wall_in(area, self.body).is_none());
        None
    }
}
