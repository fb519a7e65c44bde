//! What a designer sets, its defaults, and the range in which each number makes sense.

use std::fmt;

/// No tuning or speed may exceed this, so that every product in a tick stays finite.
pub const LARGEST_NUMBER: f32 = 1e6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Easing {
    Linear,
    Exponential,
    Instant,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DropInput {
    DownAndJump,
    Down,
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DashDirections {
    Sideways,
    EightWay,
}

/// Pixels and seconds. Each field is the node's property of the same name; see `docs/reference.md`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tuning {
    pub speed: f32,
    pub acceleration: f32,
    pub friction: f32,
    pub turn_multiplier: f32,
    pub air_control: f32,
    pub jump_velocity: f32,
    pub jump_cut: f32,
    pub coyote_time: f32,
    pub jump_buffer_time: f32,
    pub gravity_scale: f32,
    pub fall_multiplier: f32,
    pub max_fall_speed: f32,
    pub apex_gravity_multiplier: f32,
    pub fast_fall_multiplier: f32,
    pub corner_correction: f32,
    pub step_height: f32,
    pub wall_slide_speed: f32,
    pub wall_jump_push: f32,
    pub wall_jump_reach: f32,
    pub wall_coyote_time: f32,
    pub wall_jump_lock_time: f32,
    pub dash_distance: f32,
    pub dash_duration: f32,
    pub dash_cooldown: f32,
    pub crouch_height: f32,
    pub crouch_speed: f32,
    pub climb_speed: f32,
    pub ledge_climb_time: f32,
    pub push_force: f32,
    pub face_motion_speed: f32,
    pub max_air_jumps: u8,
    pub max_air_dashes: u8,
    pub easing: Easing,
    pub drop_through_input: DropInput,
    pub dash_directions: DashDirections,
    pub exact_arcs: bool,
    pub wall_slide_enabled: bool,
    pub wall_jump_enabled: bool,
    pub dash_enabled: bool,
    pub crouch_enabled: bool,
    pub climb_enabled: bool,
    pub ledge_grab_enabled: bool,
    pub face_motion_enabled: bool,
}

impl Tuning {
    pub const DEFAULT: Self = Self {
        speed: 300.0,
        acceleration: 1500.0,
        friction: 1800.0,
        turn_multiplier: 1.0,
        air_control: 1.0,
        jump_velocity: -400.0,
        jump_cut: 0.5,
        coyote_time: 0.1,
        jump_buffer_time: 0.1,
        gravity_scale: 1.0,
        fall_multiplier: 1.5,
        max_fall_speed: 1000.0,
        apex_gravity_multiplier: 1.0,
        fast_fall_multiplier: 1.0,
        corner_correction: 0.0,
        step_height: 0.0,
        wall_slide_speed: 80.0,
        wall_jump_push: 300.0,
        wall_jump_reach: 3.0,
        wall_coyote_time: 0.1,
        wall_jump_lock_time: 0.15,
        dash_distance: 96.0,
        dash_duration: 0.15,
        dash_cooldown: 0.3,
        crouch_height: 15.0,
        crouch_speed: 100.0,
        climb_speed: 120.0,
        ledge_climb_time: 0.3,
        push_force: 0.0,
        face_motion_speed: 720.0,
        max_air_jumps: 0,
        max_air_dashes: 1,
        easing: Easing::Linear,
        drop_through_input: DropInput::DownAndJump,
        dash_directions: DashDirections::Sideways,
        exact_arcs: true,
        wall_slide_enabled: false,
        wall_jump_enabled: false,
        dash_enabled: false,
        crouch_enabled: false,
        climb_enabled: false,
        ledge_grab_enabled: false,
        face_motion_enabled: false,
    };

    /// Whether every number is in its range.
    #[inline]
    pub fn is_sound(mut self) -> bool {
        KNOBS.iter().fold(true, |sound, knob| {
            sound & (knob.least..=knob.most).contains((knob.field)(&mut self))
        })
    }

    /// A copy that is safe to tick with. `report` hears of each number that had to be replaced.
    pub fn sanitised(mut self, mut report: impl FnMut(BadNumber)) -> Self {
        let mut defaults = Self::DEFAULT;
        for knob in &KNOBS {
            let field = (knob.field)(&mut self);
            let given = *field;
            // Raising a negative speed to 0 would leave a character that cannot move.
            *field = if given.is_finite() && given >= knob.least.min(0.0) {
                given.clamp(knob.least, knob.most)
            } else {
                *(knob.field)(&mut defaults)
            };
            if *field != given {
                report(BadNumber {
                    name: knob.name,
                    given,
                    used: *field,
                    least: knob.least,
                    most: knob.most,
                });
            }
        }
        self
    }

    pub fn jump_speed(&self) -> f32 {
        self.jump_velocity.abs()
    }

    /// The height of a full jump under `gravity`, or 0 when nothing pulls it back.
    pub fn jump_height(&self, gravity: f32) -> f32 {
        self.jump_speed() * self.time_to_apex(gravity) / 2.0
    }

    pub fn time_to_apex(&self, gravity: f32) -> f32 {
        let pull = gravity * self.gravity_scale;
        if pull > 0.0 { self.jump_speed() / pull } else { 0.0 }
    }

    /// The upward speed that rises `height` under `gravity`.
    pub fn speed_to_reach(&self, height: f32, gravity: f32) -> f32 {
        (2.0 * gravity * self.gravity_scale * height).max(0.0).sqrt()
    }
}

impl Default for Tuning {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// A tuning number outside its range, and what stands in for it.
#[derive(Clone, Copy, Debug)]
pub struct BadNumber {
    pub name: &'static str,
    given: f32,
    used: f32,
    least: f32,
    most: f32,
}

impl fmt::Display for BadNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, given, used, least, most } = self;
        write!(
            f,
            "{name} is {given}. Set it to a number from {least} to {most}; {used} is used meanwhile."
        )
    }
}

pub(crate) struct Knob {
    pub name: &'static str,
    pub field: fn(&mut Tuning) -> &mut f32,
    least: f32,
    most: f32,
}

impl Knob {
    const fn new(name: &'static str, field: fn(&mut Tuning) -> &mut f32) -> Self {
        Self { name, field, least: 0.0, most: LARGEST_NUMBER }
    }

    const fn within(self, least: f32, most: f32) -> Self {
        Self { least, most, ..self }
    }
}

pub(crate) const KNOBS: [Knob; 30] = [
    Knob::new("speed", |t| &mut t.speed),
    Knob::new("acceleration", |t| &mut t.acceleration),
    Knob::new("friction", |t| &mut t.friction),
    Knob::new("turn_multiplier", |t| &mut t.turn_multiplier),
    Knob::new("air_control", |t| &mut t.air_control),
    Knob::new("jump_velocity", |t| &mut t.jump_velocity).within(-LARGEST_NUMBER, LARGEST_NUMBER),
    Knob::new("jump_cut", |t| &mut t.jump_cut).within(0.0, 1.0),
    Knob::new("coyote_time", |t| &mut t.coyote_time),
    Knob::new("jump_buffer_time", |t| &mut t.jump_buffer_time),
    Knob::new("gravity_scale", |t| &mut t.gravity_scale),
    Knob::new("fall_multiplier", |t| &mut t.fall_multiplier),
    Knob::new("max_fall_speed", |t| &mut t.max_fall_speed),
    Knob::new("apex_gravity_multiplier", |t| &mut t.apex_gravity_multiplier).within(0.05, 1.0),
    Knob::new("fast_fall_multiplier", |t| &mut t.fast_fall_multiplier),
    Knob::new("corner_correction", |t| &mut t.corner_correction).within(0.0, 256.0),
    Knob::new("step_height", |t| &mut t.step_height),
    Knob::new("wall_slide_speed", |t| &mut t.wall_slide_speed),
    Knob::new("wall_jump_push", |t| &mut t.wall_jump_push),
    Knob::new("wall_jump_reach", |t| &mut t.wall_jump_reach),
    Knob::new("wall_coyote_time", |t| &mut t.wall_coyote_time),
    Knob::new("wall_jump_lock_time", |t| &mut t.wall_jump_lock_time),
    Knob::new("dash_distance", |t| &mut t.dash_distance),
    Knob::new("dash_duration", |t| &mut t.dash_duration).within(0.001, LARGEST_NUMBER),
    Knob::new("dash_cooldown", |t| &mut t.dash_cooldown),
    Knob::new("crouch_height", |t| &mut t.crouch_height).within(1.0, LARGEST_NUMBER),
    Knob::new("crouch_speed", |t| &mut t.crouch_speed),
    Knob::new("climb_speed", |t| &mut t.climb_speed),
    Knob::new("ledge_climb_time", |t| &mut t.ledge_climb_time).within(0.001, LARGEST_NUMBER),
    Knob::new("push_force", |t| &mut t.push_force),
    Knob::new("face_motion_speed", |t| &mut t.face_motion_speed),
];
