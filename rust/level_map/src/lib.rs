//! Maps what a character can reach by playing it, and follows routes over the result.
//!
//! A [`Map`] is a graph. Its nodes are [`Span`]s: stretches of ground, ladders and ledges, along
//! which the body goes both ways. Its [`Edge`]s are inputs that a [`Player`] has played from rest.
//! Vectors are in the character's own frame, as in the core: x is right and y is up.

#![forbid(unsafe_code)]

mod dormancy;
mod fingerprint;
mod follow;
mod forecast;
mod format;
pub mod game;
mod geometry;
mod ground;
mod keys;
mod kind;
mod map;
mod mover;
mod neighbourhood;
mod obstacle;
mod pilot;
mod player;
mod range;
mod reach;
mod route;
mod search;
mod setting;
mod steer;
mod target;
mod terrain;

pub use fingerprint::fingerprint;
pub use follow::{Follower, Step, ToRider, Walker};
pub use format::FormatError;
pub use geometry::Aabb;
pub use keys::{Inputs, Keys};
pub use map::{
    AMPLE_SLACK, Attainment, Edge, Footing, Limit, Map, Miss, Remarks, Span, SpanId, Way,
};
pub use mover::{Cue, Deck, Mover, Place, offsets_between};
pub use player::{Character, Foreknowledge, Player, Surface, yield_if};
pub use route::{Ending, Finish, Route};
pub use search::{
    Baked, FURTHEST_CELLS, Job, Link, MOST_PLACES, MOST_TICKS, Progress, bake, can_reach,
};
pub use setting::Setting;
pub use steer::Steer;
pub use target::Target;
pub use terrain::{Kind, Piece, Terrain};
