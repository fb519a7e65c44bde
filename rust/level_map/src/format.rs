//! A map as bytes: the magic, a version byte, a checksum, the map, and from version 2 its remarks.

use std::fmt;
use std::hash::Hasher;

use serde::Serialize;

use crate::map::{Map, Span};

const MAGIC: [u8; 3] = *b"RPm";
const VERSION: u8 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FormatError {
    Newer,
    Damaged,
}

/// The same on every platform, since maps store it.
pub fn fingerprint(value: &impl Serialize) -> u64 {
    checksum(&bytes_of(value))
}

fn checksum(bytes: &[u8]) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(bytes);
    hasher.finish()
}

fn bytes_of(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("plain data can be written")
}

impl Map {
    pub fn encode(&self) -> Vec<u8> {
        let body = bytes_of(&(self, &self.remarks));
        [&MAGIC[..], &[VERSION], &checksum(&body).to_le_bytes(), &body].concat()
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, FormatError> {
        let (version, rest) = match bytes.strip_prefix(&MAGIC) {
            Some([version @ 1..=VERSION, rest @ ..]) => (*version, rest),
            Some([version, ..]) if *version > VERSION => return Err(FormatError::Newer),
            _ => return Err(FormatError::Damaged),
        };
        let whole =
            rest.split_first_chunk().filter(|(sum, body)| checksum(body).to_le_bytes() == **sum);
        let read = |body| match version {
            1 => postcard::from_bytes(body),
            _ => postcard::from_bytes(body).map(|(map, remarks)| Self { remarks, ..map }),
        };
        let map = whole.and_then(|(_, body)| read(body).ok());
        let mut map = map.filter(Self::is_sound).ok_or(FormatError::Damaged)?;
        map.rebuild_index();
        Ok(map)
    }

    fn is_sound(&self) -> bool {
        let exists = |id| (id as usize) < self.spans.len();
        let is_sound = |span: &Span| {
            !span.trail.is_empty()
                && span.edges.iter().all(|edge| exists(edge.to) && !edge.path.is_empty())
                && span.relies_on.iter().copied().all(exists)
                && span.touches.iter().all(|touch| (touch.flight as usize) < span.flights.len())
        };
        self.start.is_none_or(|(id, _)| exists(id)) && self.spans.iter().all(is_sound)
    }
}

impl fmt::Display for FormatError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Newer => "a later version saved this level map. Update the addon, or bake again.",
            Self::Damaged => "the saved level map is cut short or damaged. Bake it again.",
        })
    }
}

impl std::error::Error for FormatError {}
