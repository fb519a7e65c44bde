//! Each field of [`State`] is a section of its own. A tag is never changed or used again.

use super::error::SnapshotError;
use super::sections::{Reader, Writer};
use crate::data::with_moves;
use crate::state::State;

macro_rules! define_sections {
    ($($field:ident = $tag:literal,)+) => {
        pub fn write(state: &State, writer: &mut Writer) {
            $(writer.put($tag, &state.$field);)+
        }

        pub fn read(reader: &mut Reader) -> Result<State, SnapshotError> {
            Ok(State { $($field: reader.take($tag)?,)+ })
        }
    };
}

macro_rules! define_tags {
    ($($name:ident $settings:tt [$($memory:ident = $tag:literal)?] $modes:tt)+) => {
        define_sections! {
            tick = 16,
            velocity = 17,
            owner = 18,
            flight = 19,
            move_state = 20,
            facing = 21,
            touch = 22,
            input = 23,
            $($($name = $tag,)?)+
        }
    };
}
with_moves!(define_tags);
