//! Who is mapped, and what plays its ticks.

use std::future::poll_fn;
use std::task::Poll;

use rust_platformer_core::{MoveRecord, Snapshot, Tuning, Vec2};

use crate::geometry::Aabb;
use crate::keys::Keys;

#[derive(Clone, Copy, Debug)]
pub struct Character {
    pub tuning: Tuning,
    pub gravity: Vec2,
    /// The length of a tick.
    pub delta: f32,
    /// Round the standing body, from its origin.
    pub body: Aabb,
    pub has_own_moves: bool,
    /// The bits, in [`Keys`], of the buttons that those alone read.
    pub own_buttons: u16,
}

impl Character {
    /// The size of a search cell that suits this body and its jump.
    pub fn fitting_cell(&self) -> f32 {
        const SHARE_OF_BODY: f32 = 0.75;
        const SHARE_OF_JUMP: f32 = 0.3;
        let by_body = self.body.size().y * SHARE_OF_BODY;
        let by_jump = self.tuning.jump_height(-self.gravity.y) * SHARE_OF_JUMP;
        let between = (by_body * by_jump).sqrt();
        if between.is_normal() { between } else { by_body }.clamp(6.0, 96.0).round()
    }

    pub(crate) fn ticks_in(&self, seconds: f32) -> usize {
        ((seconds / self.delta).round() as usize).max(1)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Surface {
    pub traction: f32,
    pub bounce: f32,
}

/// A body in the level. In its snapshots, the position is in the character's frame.
pub trait Player {
    fn restore(&mut self, moment: &Snapshot);

    /// Plays a tick, and writes the position, the state and the last move into `moment`. With
    /// `is_plain`, no wind, spring or marked surface is near, so none need be looked for.
    fn tick(&mut self, keys: Keys, is_plain: bool, moment: &mut Snapshot);

    fn own_moves(&mut self) -> Vec<MoveRecord> {
        Vec::new()
    }

    /// Of the floor that it stands on.
    fn surface(&mut self) -> Surface;

    fn is_in_hazard(&mut self) -> bool;

    /// Whether the frame's share of time is used up.
    fn must_pause(&self) -> bool {
        false
    }
}

/// Hands control back to whoever polls, once, if `must_pause`.
pub async fn breathe(mut must_pause: bool) {
    poll_fn(|_| if std::mem::take(&mut must_pause) { Poll::Pending } else { Poll::Ready(()) }).await
}
