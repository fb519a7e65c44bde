//! Every move's settings together: as a designer set them, and as a tick reads them.

use std::fmt;

use crate::data::{self, with_moves};
use crate::numbers::LARGEST_NUMBER;
use crate::setting::{Kind, Setting};

macro_rules! define_tuning {
    ($($name:ident [$($settings:ident)?] $memory:tt $modes:tt)+) => {
        /// Pixels and seconds. Each setting is the node's property of the same name.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct Tuning {
            $($(pub $name: data::$name::$settings,)?)+
        }

        const COUNT: usize = 0 $($(+ data::$name::$settings::TABLE.len())?)+;

        impl Tuning {
            pub const DEFAULT: Self = Self { $($($name: data::$name::$settings::DEFAULT,)?)+ };

            /// In the order of [`Values`].
            pub fn settings() -> impl Iterator<Item = &'static Setting> {
                [$($(data::$name::$settings::TABLE,)?)+].into_iter().flatten()
            }

            fn read(next: &mut impl FnMut() -> f32) -> Self {
                Self { $($($name: data::$name::$settings::read(next),)?)+ }
            }

            fn write(&self, put: &mut impl FnMut(f32)) {
                $($(data::$name::$settings::write(&self.$name, put);)?)+
            }
        }
    };
}
with_moves!(define_tuning);

impl Tuning {
    pub fn jump_speed(&self) -> f32 {
        self.jump.jump_velocity.abs()
    }

    /// The height of a full jump under `gravity`, or 0 when nothing pulls it back.
    pub fn jump_height(&self, gravity: f32) -> f32 {
        self.jump_speed() * self.time_to_apex(gravity) / 2.0
    }

    pub fn time_to_apex(&self, gravity: f32) -> f32 {
        let pull = gravity * self.fall.gravity_scale;
        if pull > 0.0 { self.jump_speed() / pull } else { 0.0 }
    }

    /// The upward speed that rises `height` under `gravity`.
    pub fn speed_to_reach(&self, height: f32, gravity: f32) -> f32 {
        (2.0 * gravity * self.fall.gravity_scale * height).clamp(0.0, LARGEST_NUMBER.powi(2)).sqrt()
    }
}

impl Default for Tuning {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// Each setting as a number, just as it was set, bad ones included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Values(pub [f32; COUNT]);

impl Values {
    pub fn index_of(name: &str) -> Option<usize> {
        Tuning::settings().position(|setting| setting.name == name)
    }

    pub fn get(&self, name: &str) -> Option<f32> {
        Some(self.0[Self::index_of(name)?])
    }

    pub fn get_mut(&mut self, name: &str) -> Option<&mut f32> {
        Some(&mut self.0[Self::index_of(name)?])
    }

    /// These values, with the feel of `shared`.
    pub fn with_feel_of(mut self, shared: &Self) -> Self {
        for (index, _) in Tuning::settings().enumerate().filter(|(_, setting)| setting.is_feel) {
            self.0[index] = shared.0[index];
        }
        self
    }

    /// A tuning that is safe to tick with. `report` hears of each value that had to be replaced.
    pub fn checked(&self, mut report: impl FnMut(BadNumber)) -> Tuning {
        let mut rows = Tuning::settings().zip(self.0).zip(Self::default().0);
        Tuning::read(&mut || {
            let ((setting, given), default) = rows.next().expect("each setting has a value");
            let keeps_its_meaning = match setting.kind {
                Kind::Choice(_) => (setting.least..=setting.most).contains(&given),
                Kind::Count => given.is_finite(),
                // Raising a negative speed to 0 would leave a character that cannot move.
                _ => given.is_finite() && given >= setting.least.min(0.0),
            };
            let used =
                if keeps_its_meaning { given.clamp(setting.least, setting.most) } else { default };
            if used != given {
                report(BadNumber { setting, given, used });
            }
            used
        })
    }
}

impl From<Tuning> for Values {
    fn from(tuning: Tuning) -> Self {
        let (mut values, mut index) = ([0.0; COUNT], 0);
        tuning.write(&mut |value| {
            values[index] = value;
            index += 1;
        });
        Self(values)
    }
}

impl Default for Values {
    fn default() -> Self {
        Tuning::DEFAULT.into()
    }
}

/// A value outside its range, and what stands in for it.
#[derive(Clone, Copy, Debug)]
pub struct BadNumber {
    pub setting: &'static Setting,
    given: f32,
    used: f32,
}

impl fmt::Display for BadNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { setting: Setting { name, least, most, kind, .. }, given, used } = self;
        let whole = if *kind == Kind::Number { "" } else { "whole " };
        write!(
            f,
            "{name} is {given}. Set it to a {whole}number from {least} to {most}; {used} is used meanwhile."
        )
    }
}
