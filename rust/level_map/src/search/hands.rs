//! Steers an attempt as a player would, once its opening is over.

use rust_platformer_core::{DropInput, MoveState, Vec2};

use super::attempt::{Aim, Leaving, Style};
use super::state::Search;
use crate::keys::Keys;
use crate::steer::lean_toward;

/// The player of one attempt.
pub struct Hands {
    pub style: Style,
    pub aim: Aim,
    pub start: Vec2,
    pub has_left: bool,
    pub ticks_off_ground: u16,
    /// They are counted from the last jump or dash.
    pub ticks_held: u16,
    /// The top of the arc that the body is on.
    pub apex: f32,
}

impl Search<'_> {
    pub(super) fn steer_attempt(&self, hands: &mut Hands, last: Keys) -> Keys {
        let (character, state) = (&self.pilot.character, self.pilot.state());
        let (tuning, position, style) = (&character.tuning, self.pilot.position(), hands.style);
        let mut keys = Keys::new(0.0, 0.0, character.run_button());
        let can_press = !last.holds(Keys::JUMP);
        if !hands.has_left {
            let way = (style.takeoff - hands.start.x).signum();
            let is_there = (style.takeoff - position.x) * way < 0.05
                || !state.is_grounded() && (state.is_gripping() || state.is_in_own_move())
                || hands.ticks_off_ground >= style.lateness.max(1);
            let walks_on = style.leaving == Leaving::Walk && state.is_grounded();
            if !is_there || walks_on || !can_press {
                return Keys { movement: Vec2::X * way, ..keys };
            }
            (hands.has_left, hands.ticks_held) = (true, 0);
            if style.leaving == Leaving::Drop {
                let jumps = tuning.drop.drop_through_input != DropInput::Down;
                return Keys::new(0.0, -1.0, Keys::JUMP * u16::from(jumps));
            }
            keys.buttons |= Keys::JUMP * u16::from(style.leaving == Leaving::Jump);
        }
        let has_passed = |detour: &mut Vec2| match detour.y > hands.start.y {
            true => position.y >= detour.y,
            false => position.y <= detour.y,
        };
        hands.style.detour.take_if(has_passed);
        let heading = hands.style.detour.map_or(style.landing, |detour| detour.x);
        // A dash's speed ends by itself. Braking for it would throw away the speed that it leaves.
        keys.movement.x = match state.owner() {
            Some(MoveState::Dash) => last.movement.x,
            _ => match style.first_lean.filter(|&(_, ticks)| hands.ticks_off_ground < ticks) {
                Some((lean, _)) => lean.into(),
                None => lean_toward(character, heading - position.x, state.velocity().x),
            },
        };
        // A body that jumps in coyote time is falling too, but its moves in the air must wait.
        let is_falling = state.velocity().y <= 0.0
            && hands.ticks_off_ground > 0
            && !state.is_busy()
            && !keys.holds(Keys::JUMP);
        if last.holds(Keys::JUMP) && !is_falling && hands.ticks_held < style.hold {
            keys.buttons |= Keys::JUMP;
        }
        hands.ticks_held = hands.ticks_held.saturating_add(1);
        let is_too_low = position.y < hands.aim.bounds().low.y;
        let is_by_wall = style.jumps_off_walls && state.wall_touched().is_some() && is_too_low;
        let which = usize::from(style.air_moves > 1);
        let is_due = style.air_moves > 0
            && match style.pauses {
                Some(ticks) => hands.ticks_held > ticks[which] && !state.is_busy(),
                None => is_falling && hands.apex - position.y >= style.waits[which],
            };
        let can_dash = state.can_dash(tuning, false);
        let can_jump = state.air_jumps_left(tuning) > 0 && !(can_dash && style.dashes_first);
        if (is_by_wall && is_falling) || (is_due && can_jump) {
            // A jump that is still held has to come up for a tick first.
            keys.buttons = (keys.buttons & !Keys::JUMP) | (Keys::JUMP * u16::from(can_press));
            hands.style.air_moves -= u8::from(can_press && !is_by_wall);
            hands.ticks_held *= u16::from(!can_press);
        } else if is_due && can_dash {
            keys.movement.y = f32::from(style.dashes_up);
            keys.buttons |= Keys::DASH;
            (hands.style.air_moves, hands.apex) = (style.air_moves - 1, position.y);
            hands.ticks_held = 0;
        } else if is_falling {
            // The hang at the top of a jump lasts a little way into the fall.
            let hangs = tuning.fall.apex_gravity_multiplier < 1.0 && !character.has_own_moves;
            let holds_on = hangs && style.air_moves == 0 && last.holds(Keys::JUMP);
            keys.buttons |= style.falls_with | (Keys::JUMP * u16::from(holds_on));
        }
        if matches!(hands.aim, Aim::Ladder(_)) && !keys.holds(Keys::DASH) {
            keys.movement.y = 1.0;
        }
        keys
    }
}
