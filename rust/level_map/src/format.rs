//! A map as bytes: the magic, a version byte, a checksum, the map, and from version 2 its remarks.

use std::fmt;

use crate::fingerprint::{bytes_of, checksum};
use crate::map::{Edge, Footing, Map, Remarks, Span, Way};

const MAGIC: [u8; 3] = *b"RPm";
const VERSION: u8 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FormatError {
    Newer,
    Damaged,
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
        let Remarks { movers, decks, origins, .. } = &self.remarks;
        let period =
            |mover: u16| movers.get(usize::from(mover)).map(|it| it.1).filter(|&it| it > 0);
        let is_timed_soundly = |span: &Span| {
            let has_movers = |edge: &Edge| match &edge.way {
                Way::Cued { cues, .. } => cues.iter().all(|cue| period(cue.mover).is_some()),
                _ => true,
            };
            span.edges.iter().all(has_movers)
                && !matches!(span.footing, Footing::Deck { deck, .. } if usize::from(deck) >= decks.len())
        };
        origins.iter().filter_map(|it| it.1).chain(self.start).all(|(id, _)| exists(id))
            && decks.iter().all(|deck| period(deck.mover) == Some(deck.track.len() as u32))
            && self.spans.iter().all(|span| is_sound(span) && is_timed_soundly(span))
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
