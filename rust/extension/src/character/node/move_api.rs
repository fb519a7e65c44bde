//! The methods of the `RustPlatformerMove` node. Its comments are the editor's help.

use godot::classes::notify::NodeNotification;
use godot::init::is_editor_hint;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use rust_platformer_core::{Side, Vec2};

// The glob brings the hidden items that gdext generates beside the struct.
use super::*;
use crate::support::complaints::check_amount;
use crate::support::frame::Frame;
use crate::world::marks::Mark;

const NO_CHARACTER: &str =
    "A move does nothing on its own. Make it a direct child of a RustPlatformer.";

#[godot_api]
impl INode for RustPlatformerMove {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::PARENTED | NodeNotification::EXTENSION_RELOADED => {
                let parent = self.base().get_parent().and_then(|parent| parent.try_cast().ok());
                self.parent = parent.map(Kept::new);
            }
            NodeNotification::UNPARENTED => self.parent = None,
            NodeNotification::ENTER_TREE => {
                self.error_watch = script_errors::ErrorWatch::shared();
                if self.get_character().is_none() && !is_editor_hint() {
                    self.complain("set-up", NO_CHARACTER.into());
                }
            }
            NodeNotification::EXIT_TREE => {
                // The last moment at which its `_end()` can run.
                if let Some(mut character) =
                    self.get_character().filter(|_| self.base().is_queued_for_deletion())
                {
                    let this = self.to_gd();
                    let _its_script_runs = self.base_mut();
                    character.bind_mut().end_move(&this, Self::END_CANCELLED);
                }
                self.error_watch = None;
            }
            _ => {}
        }
    }

    fn on_property_get_revert(&self, property: StringName) -> Option<Variant> {
        self.script_default(&property)
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        let unused: &[&str] = match self.runs_alongside {
            true => &["keeps_gravity", "keeps_steering", "collider_height"],
            false => &["roots_on_floor"],
        };
        if unused.iter().any(|name| property.property_name == *name) {
            inspector::hide(property);
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.get_character()
            .is_none()
            .then_some(NO_CHARACTER)
            .into_iter()
            .map(GString::from)
            .collect()
    }
}

#[godot_api]
impl RustPlatformerMove {
    /// The move called `finish()`, or `finishes_after` ran out.
    #[constant]
    pub const END_FINISHED: i32 = 0;
    /// A jump, a dash, a grab, a launch or another move took over.
    #[constant]
    pub const END_INTERRUPTED: i32 = 1;
    /// The character's `cancel_move()` or `teleport()` was called, or the move was switched off.
    #[constant]
    pub const END_CANCELLED: i32 = 2;

    /// A dash may take over.
    #[constant]
    pub const INTERRUPT_DASH: u32 = 1;
    /// Grabbing a ladder or a ledge may take over.
    #[constant]
    pub const INTERRUPT_GRABS: u32 = 2;
    /// Another RustPlatformerMove may take over.
    #[constant]
    pub const INTERRUPT_MOVES: u32 = 4;

    /// Return true to start the move. It is called on each tick while the move is enabled and could
    /// start. If it has called `has_press()`, starting uses that press up.
    #[func(virtual)]
    fn can_start(&self) -> bool {
        false
    }

    /// The move has started.
    #[func(virtual, rename = _start)]
    fn on_start(&self) {}

    /// Set `character.velocity` here. It is called on every tick of the move, including the one on
    /// which it starts.
    #[func(virtual)]
    fn tick(&self, delta: f64) {
        let _ = delta;
    }

    /// The move has ended; `reason` is an `END_*` constant. A rewind calls neither this nor `_start()`.
    #[func(virtual)]
    fn end(&self, reason: i32) {
        let _ = reason;
    }

    /// Starts the move now, unless it is off. It takes the place of whatever is in progress, unless it
    /// runs alongside.
    #[func(gd_self)]
    fn start(this: Gd<Self>) {
        let character = this.bind().get_character();
        character.into_iter().for_each(|mut character| character.bind_mut().start_move(&this));
    }

    /// Call this in `_init()` to give the move's properties other defaults. What is set in the
    /// Inspector wins over them, which it would not over a plain assignment.
    #[func]
    fn use_defaults(&mut self, values: AnyDictionary) {
        for (name, value) in values.iter_shared() {
            self.use_default(StringName::from(&name.stringify()), value);
        }
    }

    /// Whether the move has started and not yet ended. It is right after a rewind too.
    #[func(gd_self)]
    fn is_in_progress(this: Gd<Self>) -> bool {
        let character = this.bind().get_character();
        character.is_some_and(|character| character.bind().is_in_progress(Watched::new(&this)))
    }

    /// Ends the move, if it is in progress.
    #[func(gd_self)]
    fn finish(this: Gd<Self>) {
        let character = this.bind().get_character();
        character
            .into_iter()
            .for_each(|mut character| character.bind_mut().end_move(&this, Self::END_FINISHED));
    }

    /// Whether a press of the move's button is waiting to be used.
    #[func]
    pub fn has_press(&self) -> bool {
        self.press.was_asked_about.set(true);
        match self.press.shares_jump() {
            true => {
                self.get_character().is_some_and(|character| character.bind().has_buffered_jump())
            }
            false => self.press.age.is_some(),
        }
    }

    /// Returns whether a press of the move's button is waiting, and uses that press up.
    #[func]
    pub fn take_press(&mut self) -> bool {
        if self.press.shares_jump() {
            self.take_jump_press()
        } else {
            self.press.age.take().is_some()
        }
    }

    /// Uses up a waiting press of the character's jump, for a move whose own button is another.
    #[func]
    fn take_jump_press(&self) -> bool {
        let waiting = self.get_character().filter(|character| character.bind().has_buffered_jump());
        waiting.map(|mut character| character.bind_mut().spend_jump_press()).is_some()
    }

    /// Whether the move's button is held. False while the controls are locked or off.
    #[func]
    fn is_held(&self) -> bool {
        self.press.is_held
    }

    /// The direction held, as in the character's `input_move`. Zero while the controls are locked
    /// or off.
    #[func]
    fn get_steering(&self) -> Vector2 {
        self.press.steering * Vector2::new(self.handedness(), 1.0) + Vector2::ZERO
    }

    /// Whether a wall that is not `slick` is within a pixel on `side`: -1 is left and 1 is right.
    #[func]
    fn can_grip_wall(&self, side: i32) -> bool {
        let asked = self.get_character().zip(Side::of(side as f32 * self.handedness()));
        asked.is_some_and(|(mut character, side)| character.bind_mut().is_beside_wall(side))
    }

    /// The Area2D or TileMapLayer that is marked `zone_name` at the global `point`, or null.
    #[func]
    fn get_zone_at(&self, zone_name: StringName, point: Vector2) -> Option<Gd<Node>> {
        let point = point.is_finite().then_some(point)?;
        self.get_character()?.bind_mut().find_zone(&Mark::new(zone_name), Some(point))
    }

    /// A global point in the box round the character's collider: `place` is (0, 0) for its middle,
    /// (0, -1) for the top of its head, and (1, 1) for its right foot.
    #[func]
    fn get_body_point(&self, place: Vector2) -> Vector2 {
        let place = Vector2::new(place.x * self.handedness(), place.y);
        let find = |mut character: Gd<RustPlatformer>| character.bind_mut().point_in_body(place);
        self.get_character().and_then(find).unwrap_or_default()
    }

    #[func]
    pub fn get_upright_velocity(&self) -> Vector2 {
        let upright = |body: Gd<RustPlatformer>| {
            let local = Frame { up: body.get_up_direction() }.to_local(body.get_velocity());
            Vector2::new(local.x * body.bind().handedness(), 0.0 - local.y)
        };
        self.get_character().map_or(Vector2::ZERO, upright)
    }

    #[func]
    pub fn set_upright_velocity(&self, upright_velocity: Vector2) {
        if let Some(mut body) = self.get_character() {
            let frame = Frame { up: body.get_up_direction() };
            let across = upright_velocity.x * body.bind().handedness();
            body.set_velocity(frame.to_world(Vec2::new(across, -upright_velocity.y)));
        }
    }

    #[func]
    pub fn set_runs_alongside(&mut self, runs_alongside: bool) {
        self.runs_alongside = runs_alongside;
        if is_editor_hint() {
            self.base_mut().call_deferred("notify_property_list_changed", &[]);
        }
    }

    #[func]
    pub fn set_remembered(&mut self, remembered: PackedStringArray) {
        self.variable_names = remembered.as_slice().iter().map(StringName::from).collect();
        self.remembered = remembered;
    }

    #[func]
    pub fn _get_cleared_defaults(&self) -> PackedStringArray {
        self.cleared_defaults()
    }

    #[func]
    pub fn _set_cleared_defaults(&mut self, names: PackedStringArray) {
        self.clear_defaults(&names);
    }

    #[func]
    pub fn get_character(&self) -> Option<Gd<RustPlatformer>> {
        self.leaving.and_then(Watched::get).or_else(|| self.parent.as_ref()?.get())
    }
}

impl RustPlatformerMove {
    pub(super) fn switch_off(&mut self) {
        (self.enabled, self.has_failed) = (false, true);
    }

    /// `flag` is an `INTERRUPT_*` constant.
    pub fn yields_to(&self, flag: u32) -> bool {
        self.interrupted_by & flag != 0
    }

    fn handedness(&self) -> f32 {
        self.get_character().map_or(1.0, |character| character.bind().handedness())
    }

    /// Counts another tick of the move, and returns whether its time is up before that.
    pub(super) fn runs_out(&mut self, delta: f32) -> bool {
        if let Err(message) = check_amount("finishes_after", self.finishes_after) {
            self.complain("finishes_after", message);
        }
        let is_timed = self.finishes_after > 0.0;
        // Half a tick absorbs the rounding of a long count.
        let is_over =
            is_timed && self.elapsed > 0.0 && self.elapsed + delta / 2.0 > self.finishes_after;
        self.elapsed += if is_timed { delta } else { 0.0 };
        is_over
    }

    /// What it leaves running.
    pub fn rules(&self) -> rust_platformer_core::OwnMove {
        rust_platformer_core::OwnMove {
            keeps_gravity: self.keeps_gravity,
            keeps_steering: self.keeps_steering,
            keeps_jumping: self.keeps_jumping,
            yields_to_dash: self.yields_to(Self::INTERRUPT_DASH),
            yields_to_grabs: self.yields_to(Self::INTERRUPT_GRABS),
            collider_height: if self.collider_height > 0.0 {
                self.collider_height.clamp(1.0, 1e6)
            } else {
                0.0
            },
        }
    }

    pub(super) fn complain(&mut self, topic: &'static str, message: String) {
        let node = self.base().clone();
        self.complaints.error(&node, topic, message);
    }
}
