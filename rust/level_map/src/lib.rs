//! Maps what a character can reach by playing it, and follows routes over the result.
//!
//! A [`Map`] is a graph. Its nodes are [`Span`]s: stretches of ground, ladders and ledges, along
//! which the body goes both ways. Its [`Edge`]s are inputs that a [`Player`] has played from rest.
//! Vectors are in the character's own frame, as in the core: x is right and y is up.

#![forbid(unsafe_code)]

mod air;
mod follower;
mod format;
mod geometry;
mod keys;
mod map;
mod pilot;
mod player;
mod route;
mod search;
mod steer;
mod terrain;

pub use follower::{Follower, Step};
pub use format::{FormatError, fingerprint};
pub use geometry::Aabb;
pub use keys::{Inputs, Keys};
pub use map::{AMPLE_SLACK, Edge, Footing, Limit, Map, Span, SpanId, Way};
pub use player::{Character, Player, Surface, breathe};
pub use route::{Ending, Route, Target};
pub use search::{FURTHEST_CELLS, Job, Link, MOST_PLACES, MOST_TICKS, Progress, bake};
pub use terrain::{Kind, Piece, Terrain};
