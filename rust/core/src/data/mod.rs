//! Each move's settings, memory and modes. They stand below `Tuning` and `State`, which are made
//! from them, so nothing here reads another move.
//!
//! Snapshots store each memory as a tagged section. A new memory, or a new last field of one whose
//! default is zero, leaves stored snapshots valid. So does a new last variant of an enum.

pub mod assist;
pub mod bounce;
pub mod climb;
pub mod crouch;
pub mod dash;
pub mod drop;
pub mod fall;
pub mod input;
pub mod jump;
pub mod landing;
pub mod launch;
pub mod ledge;
pub mod own;
pub mod platform;
pub mod run;
pub mod top_down;
pub mod wall;
pub mod zone;

/// Hands `$define` the table of what each move has. A memory's number tags its section in a
/// snapshot, and is never changed or used again.
#[rustfmt::skip]
macro_rules! with_moves {
    ($define:ident) => { $define! {
        run      [Settings] [Memory = 32] []
        jump     [Settings] [Memory = 33] []
        fall     [Settings] [Memory = 34] []
        drop     [Settings] [Memory = 35] []
        assist   [Settings] []            []
        wall     [Settings] [Memory = 36] []
        dash     [Settings] [Memory = 37] [DASH]
        crouch   [Settings] [Memory = 38] []
        climb    [Settings] [Memory = 39] [CLIMB]
        ledge    [Settings] [Memory = 40] [HANG PULL_UP]
        top_down [Settings] []            []
        zone     [Settings] [Memory = 41] []
        platform []         [Memory = 42] []
        launch   []         [Memory = 43] []
        bounce   []         [Memory = 44] []
        own      []         []            [OWN]
    } };
}

pub(crate) use with_moves;
