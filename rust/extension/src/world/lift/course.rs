//! Where a lift is at any time.

use std::f64::consts::{PI, TAU};

use godot::classes::{AnimationPlayer, Path2D};
use godot::prelude::*;

use super::RustPlatformerLift;
use crate::support::script_errors::{ErrorWatch, errors_so_far, last_error_was_in};
use crate::support::scripts::{runnable_script, unborrowed};
use crate::world::animated::Tracks;
use crate::world::movers::{parent_place, with_parents};

const HOOK: &str = "_pose_at";
/// A spin that is not whole is followed for this many periods, to find when it repeats.
const MOST_PERIODS: u32 = 8;

/// The error says what is wrong, and the remedy.
pub type Place = Result<Transform2D, String>;

impl RustPlatformerLift {
    /// In its parent. `home` is where it was placed.
    pub(super) fn place_at(&mut self, home: Transform2D, time: f64) -> Place {
        if self.drive.has_hook {
            return self.ask_script(time).map(|pose| moved(home, pose));
        }
        self.check_numbers()?;
        let place = match self.drive.has_player {
            true => self.place_in_animation(home, time)?,
            false => self.place_on_track(home, time / self.period + self.phase)?,
        };
        let advice =
            "Its place is not finite, so it stands still. Check End, its path and its keys.";
        place.is_finite().then_some(place).ok_or_else(|| advice.into())
    }

    /// The seconds of `time` after which its motion repeats.
    pub(super) fn loop_length(&self) -> Result<f64, String> {
        self.check_numbers()?;
        if !self.drive.has_hook && self.drive.has_player {
            return Ok(self.tracks()?.period());
        }
        let is_whole = |&periods: &u32| (self.spin_turns * f64::from(periods)).fract() == 0.0;
        let periods = (1..=MOST_PERIODS).find(is_whole).map(f64::from);
        let advice = "Its spin does not repeat. Make Spin Turns a multiple of an eighth.";
        periods.map(|periods| periods * self.period).ok_or_else(|| advice.into())
    }

    /// As `loop_length`. None for one whose motion cannot be foretold here.
    pub fn loop_length_here(&mut self) -> Option<f64> {
        if !self.drive.is_ready() {
            self.look_for_hook();
        }
        // The editor runs only scripts that have `@tool`.
        let is_unknown = !self.drive.has_hook && self.base().has_method(HOOK);
        self.loop_length().ok().filter(|_| !is_unknown)
    }

    /// Call when its script may have changed.
    pub(super) fn look_for_hook(&mut self) {
        let has_script = runnable_script(&self.base()).is_some();
        self.drive.has_hook = has_script && self.base().has_method(HOOK);
        self.error_watch = self.drive.has_hook.then(ErrorWatch::shared).flatten();
    }

    /// A player that plays the lift's animation would move it a second time.
    pub(super) fn stop_player(&self) {
        let player = self.base().try_get_node_as::<AnimationPlayer>(&self.animation_player);
        if let Some(mut player) =
            player.filter(|it| it.get_current_animation() == GString::from(&self.animation))
        {
            player.pause();
        }
    }

    fn check_numbers(&self) -> Result<(), String> {
        let Self { period, wait_time, easing, phase, spin_turns, speed_scale, .. } = *self;
        let others = [
            ("easing", easing),
            ("phase", phase),
            ("spin_turns", spin_turns),
            ("speed_scale", speed_scale),
        ];
        let problem = if !(period.is_finite() && period > 0.0) {
            format!("period is {period}. Set it above 0")
        } else if !(0.0..period / self.legs()).contains(&wait_time) {
            format!(
                "wait_time is {wait_time}, which leaves no time to move. Shorten it, or lengthen period"
            )
        } else if let Some((name, value)) = others.into_iter().find(|(_, it)| !it.is_finite()) {
            format!("{name} is {value}. Look for a division by zero where it is set")
        } else if !self.drive.has_player && self.drive.has_animation {
            "it has an Animation and no Animation Player. Set that too".into()
        } else {
            return Ok(());
        };
        Err(format!("It stands still, because {problem}."))
    }

    fn legs(&self) -> f64 {
        if self.comes_back { 2.0 } else { 1.0 }
    }

    /// Each leg starts with the wait, so that a lift at time 0 waits where it was placed.
    fn place_on_track(&self, home: Transform2D, periods: f64) -> Place {
        let legs = periods.rem_euclid(1.0) * self.legs();
        let waiting = self.wait_time * self.legs() / self.period;
        let even = ((legs.fract() - waiting) / (1.0 - waiting)).max(0.0);
        let eased = even + (0.5 - 0.5 * (even * PI).cos() - even) * self.easing.clamp(0.0, 1.0);
        let share = if legs < 1.0 { eased } else { 1.0 - eased } as f32;
        let origin = match self.drive.has_path {
            true => self.point_on_path(home, share)?,
            false => home.origin + self.end * share,
        };
        let turn = ((periods * self.spin_turns).rem_euclid(1.0) * TAU) as f32;
        Ok(Transform2D { origin, ..if turn == 0.0 { home } else { home.rotated(turn) } })
    }

    fn point_on_path(&self, home: Transform2D, share: f32) -> Result<Vector2, String> {
        let lift: Gd<Node2D> = self.base().clone().upcast();
        let path = lift.try_get_node_as::<Path2D>(&self.path).filter(|it| it.is_inside_tree());
        let path = path.ok_or_else(|| {
            format!("It stands still, because there is no Path2D at \"{}\". Set Path again, or clear it.", self.path)
        })?;
        let curve = path.get_curve().filter(|curve| curve.get_baked_length() > 0.0);
        let curve = curve.ok_or(
            "It stands still, because its Path2D has no length. Give the curve two points.",
        )?;
        let point = curve.sample_baked_ex().offset(share * curve.get_baked_length()).done();
        if !lift.is_ancestor_of(&path) {
            return Ok(parent_place(&lift).affine_inverse() * (path.get_global_transform() * point));
        }
        // A path that is the lift's child moves with it, so it counts from where the lift was placed.
        let between = with_parents(path.upcast()).take_while(|node| *node != lift);
        Ok(home * between.fold(point, |point, node| node.get_transform() * point))
    }

    fn tracks(&self) -> Result<Tracks, String> {
        let player = self.base().try_get_node_as::<AnimationPlayer>(&self.animation_player);
        let player = player.ok_or("It stands still, because its AnimationPlayer is gone. Set Animation Player again, or clear it.")?;
        let moves_lift = |it: &Tracks| it.moves(self.base().instance_id()) && it.period() > 0.0;
        Tracks::of(&player, &self.animation).filter(moves_lift).ok_or_else(|| {
            format!(
                "It stands still, because no animation named \"{}\" moves it. Set Animation to one with keys for its position or rotation.",
                self.animation
            )
        })
    }

    fn place_in_animation(&self, home: Transform2D, time: f64) -> Place {
        let (tracks, lift) = (self.tracks()?, self.base().clone().upcast());
        tracks.place_at(&lift, home, time + self.phase * tracks.period()).map_err(|property| {
            format!("It stands still, because it cannot follow the track of {property}. Key its position and rotation instead.")
        })
    }

    /// The engine would report a script's error on every tick, so a script that fails is not asked again.
    fn ask_script(&mut self, time: f64) -> Place {
        let (errors, mut lift) = (errors_so_far(), self.base().clone());
        let mut ask = |this: &mut Self| {
            unborrowed(this, |scripts| scripts.call(&mut lift, &HOOK.into(), vslice![time])).ok()
        };
        let answer = (!self.script_has_failed).then(|| ask(self)).flatten();
        let has_failed = errors_so_far() != errors && last_error_was_in(self.base().get_script());
        let pose = answer.and_then(|answer| answer.try_to::<Transform2D>().ok());
        let pose = pose.filter(|it| it.is_finite() && it.determinant().is_normal() && !has_failed);
        self.script_has_failed = pose.is_none();
        pose.ok_or_else(|| "It stands still, because its _pose_at() failed or gave no usable Transform2D. Correct the script and run again.".into())
    }
}

/// It turns about its own origin, and is offset along its parent's axes, as by `end`.
fn moved(home: Transform2D, pose: Transform2D) -> Transform2D {
    Transform2D::from_cols(
        pose.basis_xform(home.a),
        pose.basis_xform(home.b),
        home.origin + pose.origin,
    )
}
