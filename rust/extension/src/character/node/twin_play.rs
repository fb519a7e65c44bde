//! The node as the level map's twin plays it: driven by keys, with no signals and nothing to rewind.

use std::rc::Rc;

use godot::prelude::*;
use rust_platformer_core::{Action, LastMove, Snapshot, Surroundings, Tuning, Values, Vec2};
use rust_platformer_level_map::{Foreknowledge, Keys, Surface};

use super::{RustPlatformer, RustPlatformerMove as Move};
use crate::character::motor::clock::Clock;
use crate::character::motor::driver::{self, Host, Turn};
use crate::character::motor::memory::ON_WALL;
use crate::physics::body::{Body, put};
use crate::physics::footing::{self, FLOOR_REACH};
use crate::physics::gravity::Gravity;
use crate::support::watched::Watched;
use crate::world::index::LevelIndex;

/// Each move that takes over the body and has a button of its own, with that button's bit in [`Keys`].
pub type OwnButtons = Vec<(Watched<Move>, u16)>;

impl RustPlatformer {
    /// Call once the node is in the tree.
    pub fn become_twin(&mut self, tuning: Tuning, gravity: Vector2) {
        *self.own_values_mut() = Values::from(tuning);
        (self.input_source, self.auto_step, self.resimulating) = (Self::INPUT_MANUAL, false, true);
        self.kept_moves();
        self.follow_up_direction(&mut self.base().clone());
        self.runtime.motor.gravity = Gravity::fixed(gravity);
        self.base_mut().set_physics_process(false);
    }

    /// Call once its world is whole.
    pub fn use_index(&mut self, index: Rc<LevelIndex>) {
        let body = self.base().clone();
        self.runtime.motor.use_index(&body, index);
    }

    /// How often one of its own moves has started, and the one that is in progress.
    pub fn own_move_record(&self) -> (u64, Option<Watched<Move>>) {
        (self.runtime.moves.starts, self.runtime.moves.current)
    }

    pub fn play_as_twin(
        &mut self,
        body: &mut Body,
        clock: Clock,
        known: Foreknowledge,
    ) -> LastMove {
        let motor = &mut self.runtime.motor;
        (motor.is_on_plain_terrain, motor.free_way) = (known.is_plain, known.free_way);
        let tuning = self.checked_tuning();
        let input = self.read_input(body, &tuning, false, false);
        self.runtime.ticking = true;
        driver::tick(self, body, Turn { tuning: &tuning, clock, input, top_down: false });
        self.settle_own_move(Move::END_INTERRUPTED);
        self.runtime.motor.events.clear();
        self.runtime.ticking = false;
        (self.runtime.motor.is_on_plain_terrain, self.runtime.motor.free_way) = (false, 0.0);
        self.runtime.motor.last_move
    }

    /// Of the engine's contacts, a tick reads only the floor. Where that is as it should be, the last
    /// move need not be made again, unless a script may ask about it.
    pub fn restore_as_twin(&mut self, body: &mut Body, moment: &Snapshot) {
        let Snapshot { pose, last_move, state, .. } = *moment;
        if let Some(side) =
            state.wall_touched().filter(|_| self.has_own_moves() && last_move.start.is_none())
        {
            // A tick that was forecast leaves no move to make again, and a script may ask for the wall.
            let (start, velocity) = (Some(pose.global_position), Vec2::X * side.sign() * 60.0);
            let last_move =
                LastMove { start, velocity, delta: 1.0 / 60.0, flags: ON_WALL, ..last_move };
            return self.restore(&Snapshot { last_move, ..moment.clone() });
        }
        let is_level = last_move.floor_normal.is_none() && state.floor_velocity() == Vec2::ZERO;
        if self.has_own_moves() || !is_level || state.is_crouched() || self.state().is_crouched() {
            return self.restore(moment);
        }
        let motor = &mut self.runtime.motor;
        let was_level =
            motor.last_move.floor_normal.is_none() && motor.state.floor_velocity() == Vec2::ZERO;
        motor.restore(state, last_move);
        motor.write_velocity(body);
        let (frame, reads_hits) = (motor.frame, motor.may_have_traction());
        let place = Vector2::new(pose.global_position.x, pose.global_position.y);
        let mut body = self.base_mut();
        put(&mut body, place);
        // The traction would be read where the last move came down, which is somewhere else.
        if reads_hits && body.get_slide_collision_count() > 0 {
            footing::forget_contacts(&mut body);
        }
        match (state.is_grounded(), body.is_on_floor()) {
            (true, true) if was_level => {}
            (true, _) => footing::remember_floor(&mut body, frame, FLOOR_REACH),
            (false, true) => footing::forget_contacts(&mut body),
            (false, false) => {}
        }
    }

    pub fn surface(&mut self) -> Option<Surface> {
        self.look(|probe, _| Surface { traction: probe.traction(), bounce: probe.bounce() })
    }

    pub fn own_buttons(&mut self) -> OwnButtons {
        let mut actions = Vec::new();
        let moves = self.own_moves().into_iter().filter_map(Watched::get);
        let with_button = |mut node: Gd<Move>| {
            node.bind_mut().has_own_button().then_some(())?;
            (!node.bind().runs_alongside).then_some(())?;
            let action = node.bind().action.clone();
            let index = actions.iter().position(|known| *known == action).unwrap_or(actions.len());
            actions.extend((index == actions.len()).then_some(action));
            (index < Keys::MOST_OWN_BUTTONS).then(|| (Watched::new(&node), Keys::own(index)))
        };
        moves.filter_map(with_button).collect()
    }

    /// Writes the manual input.
    pub fn hold(&mut self, keys: Keys, own_buttons: &OwnButtons) {
        self.input_move = Vector2::new(keys.movement.x * self.handedness(), 0.0 - keys.movement.y);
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
