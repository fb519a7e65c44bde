//! The node as the level map plays it: driven by keys, with no signals and nothing to rewind.

use godot::prelude::*;
use rust_platformer_core::{Action, LastMove, Surroundings, Tuning, Values};
use rust_platformer_level_map::{Keys, Surface};

use super::RustPlatformer;
use crate::motor::driver::{self, Turn};
use crate::motor::{Body, Clock, Gravity};
use crate::own_move::RustPlatformerMove as Move;
use crate::watched::Watched;

/// Metadata, so that it is read without a borrow of the node.
const UNSEEN_GRAVITY: &str = "_unseen_gravity";

pub fn gravity_of(character: &Gd<RustPlatformer>) -> Vector2 {
    let fixed = character.has_meta(UNSEEN_GRAVITY).then(|| character.get_meta(UNSEEN_GRAVITY));
    fixed.and_then(|gravity| gravity.try_to().ok()).unwrap_or_else(|| character.get_gravity())
}

/// Each move that has a button of its own, with that button's bit in [`Keys`].
pub type OwnButtons = Vec<(Watched<Move>, u16)>;

impl RustPlatformer {
    /// Call once the node is in the tree.
    pub fn become_unseen(&mut self, tuning: Tuning, gravity: Vector2) {
        *self.own_values_mut() = Values::from(tuning);
        (self.input_source, self.auto_step, self.resimulating) = (Self::INPUT_MANUAL, false, true);
        self.runtime.motor.gravity = Gravity::fixed(gravity);
        let mut body = self.base_mut();
        body.set_physics_process(false);
        body.set_meta(UNSEEN_GRAVITY, &gravity.to_variant());
    }

    pub fn play_unseen(&mut self, body: &mut Body, clock: Clock) -> LastMove {
        let tuning = self.checked_tuning();
        let input = self.read_input(body, &tuning, false, false);
        self.runtime.ticking = true;
        driver::tick(self, body, Turn { tuning: &tuning, clock, input, top_down: false });
        self.settle_own_move(Move::END_INTERRUPTED);
        self.runtime.motor.events.clear();
        self.runtime.ticking = false;
        self.runtime.motor.last_move
    }

    pub fn surface(&mut self) -> Option<Surface> {
        self.look(|probe, _| Surface { traction: probe.traction(), bounce: probe.bounce() })
    }

    pub fn own_buttons(&mut self) -> OwnButtons {
        let mut actions = Vec::new();
        let moves = self.own_moves().iter().filter_map(|node| node.get());
        let with_button = |mut node: Gd<Move>| {
            node.bind_mut().has_own_button().then_some(())?;
            let action = node.bind().action.clone();
            let index = actions.iter().position(|known| *known == action).unwrap_or(actions.len());
            actions.extend((index == actions.len()).then_some(action));
            (index < Keys::MOST_OWN_BUTTONS).then(|| (Watched::new(&node), Keys::own(index)))
        };
        moves.filter_map(with_button).collect()
    }

    /// Writes the manual input.
    pub fn hold(&mut self, keys: Keys, own_buttons: &OwnButtons) {
        self.input_move = Vector2::new(keys.movement.x, 0.0 - keys.movement.y);
        for action in Action::ALL {
            *self.manual_button(action) = keys.holds(Keys::bit_of(action));
        }
        for (mut node, bit) in
            own_buttons.iter().filter_map(|(node, bit)| Some((node.get()?, *bit)))
        {
            node.bind_mut().input_held = keys.holds(bit);
        }
    }
}
