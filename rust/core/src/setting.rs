//! How a move declares its settings. The node's properties, the tuning resource, the Inspector,
//! the help and the checks on bad numbers are all made from these declarations.

use crate::numbers::LARGEST_NUMBER;

/// Declares a move's `Settings`. Each row is the help, then `name: type = default, Group`, then any
/// of the methods of [`Setting`].
macro_rules! settings {
    ($(
        $(#[doc = $help:literal])+
        $name:ident: $type:ty = $default:expr, $group:ident $(, $detail:ident($($argument:expr),*))*;
    )+) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct Settings {
            $($(#[doc = $help])+ pub $name: $type,)+
        }

        impl Settings {
            pub const DEFAULT: Self = Self { $($name: $default,)+ };
            pub(crate) const TABLE: &[$crate::setting::Setting] = &[$(
                $crate::setting::Setting::new::<$type>(
                    stringify!($name),
                    &[$($help),+],
                    $crate::setting::Group::$group,
                )$(.$detail($($argument),*))*,
            )+];

            pub(crate) fn read(next: &mut impl FnMut() -> f32) -> Self {
                Self { $($name: $crate::setting::Value::from_number(next()),)+ }
            }

            pub(crate) fn write(&self, put: &mut impl FnMut(f32)) {
                $(put($crate::setting::Value::to_number(self.$name));)+
            }
        }
    };
}

/// Declares an enum that a setting can have, with each option's label in the Inspector.
macro_rules! choice {
    ($name:ident { $($option:ident = $label:literal),+ }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name {
            $($option,)+
        }

        impl $crate::setting::Value for $name {
            const KIND: $crate::setting::Kind = $crate::setting::Kind::Choice(&[$($label),+]);

            fn from_number(number: f32) -> Self {
                [$(Self::$option),+][number as usize]
            }

            fn to_number(self) -> f32 {
                f32::from(self as u8)
            }
        }
    };
}

pub(crate) use {choice, settings};

/// The Inspector's groups, in its order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Group {
    /// Above the groups, always in sight.
    Top,
    Jump,
    Run,
    Gravity,
    Terrain,
    Walls,
    Dash,
    Crouch,
    Climbing,
    TopDown,
}

impl Group {
    pub fn title(self) -> String {
        match self {
            Self::Top => String::new(),
            Self::TopDown => "Top-Down".into(),
            group => format!("{group:?}"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Number,
    Count,
    Switch,
    Choice(&'static [&'static str]),
}

/// The kind of game in which a setting means something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    Side,
    TopDown,
    Both,
}

#[derive(Clone, Copy, Debug)]
pub struct Setting {
    pub name: &'static str,
    /// Empty without the `help` feature.
    pub help: &'static [&'static str],
    pub group: Group,
    pub kind: Kind,
    /// What is valid.
    pub least: f32,
    pub most: f32,
    /// What the Inspector's slider covers, and its step.
    pub slider: (f32, f32, f32),
    pub unit: &'static str,
    /// The switch without which this means nothing.
    pub needs: Option<&'static str>,
    pub view: View,
    /// False for what says which moves a character has, which shared tuning leaves alone.
    pub is_feel: bool,
}

impl Setting {
    pub(crate) const fn new<T: Value>(
        name: &'static str,
        help: &'static [&'static str],
        group: Group,
    ) -> Self {
        let most = match T::KIND {
            Kind::Number => LARGEST_NUMBER,
            Kind::Count => u8::MAX as f32,
            Kind::Switch => 1.0,
            Kind::Choice(options) => (options.len() - 1) as f32,
        };
        Self {
            name,
            help: if cfg!(feature = "help") { help } else { &[] },
            group,
            kind: T::KIND,
            least: 0.0,
            most,
            slider: (0.0, most, 1.0),
            unit: "",
            needs: None,
            view: View::Side,
            is_feel: true,
        }
    }

    /// Valid from `least` on. The slider ends at `usual`.
    pub(crate) const fn range(self, least: f32, usual: f32, step: f32, unit: &'static str) -> Self {
        Self { least, slider: (least, usual, step), unit, ..self }
    }

    pub(crate) const fn at_most(self, most: f32) -> Self {
        Self { most, ..self }
    }

    pub(crate) const fn either_sign(self) -> Self {
        Self { least: -self.most, ..self }
    }

    pub(crate) const fn needs(self, switch: &'static str) -> Self {
        Self { needs: Some(switch), ..self }
    }

    pub(crate) const fn in_both_views(self) -> Self {
        Self { view: View::Both, ..self }
    }

    pub(crate) const fn top_down_only(self) -> Self {
        Self { view: View::TopDown, ..self }
    }

    pub(crate) const fn unlocks(self) -> Self {
        Self { is_feel: false, ..self }
    }
}

/// A type that a setting can have.
pub(crate) trait Value {
    const KIND: Kind;

    /// `number` is within the setting's range.
    fn from_number(number: f32) -> Self;
    fn to_number(self) -> f32;
}

impl Value for f32 {
    const KIND: Kind = Kind::Number;

    fn from_number(number: f32) -> Self {
        number
    }

    fn to_number(self) -> f32 {
        self
    }
}

impl Value for u8 {
    const KIND: Kind = Kind::Count;

    fn from_number(number: f32) -> Self {
        number as Self
    }

    fn to_number(self) -> f32 {
        self.into()
    }
}

impl Value for bool {
    const KIND: Kind = Kind::Switch;

    fn from_number(number: f32) -> Self {
        number != 0.0
    }

    fn to_number(self) -> f32 {
        self.into()
    }
}
