//! A character between two ticks, as bytes: the magic, a version byte, then tagged sections.

mod contents;
mod error;
mod sections;
mod state_sections;
mod v1;

pub use contents::{FloorRecord, LastMove, MoveRecord, Pose, Snapshot, StandingBox};
use error::MOST_BYTES;
pub use error::SnapshotError;
use sections::{Reader, Writer};

const MAGIC: [u8; 3] = *b"RPs";
const VERSION: u8 = 2;

// The state's own tags start at 16.
const POSE: u8 = 1;
const LAST_MOVE: u8 = 2;
const MODIFIERS: u8 = 3;
const OWN_MOVES: u8 = 4;
const PLAN: u8 = 5;
const MODIFIER_TIMES: u8 = 6;

impl Snapshot {
    pub const LARGEST: usize = MOST_BYTES;

    pub fn encode(&self) -> Vec<u8> {
        let mut writer = Writer::new([MAGIC.as_slice(), &[VERSION]].concat());
        writer.put(POSE, &self.pose);
        writer.put(LAST_MOVE, &self.last_move);
        writer.put(MODIFIERS, &self.modifiers);
        writer.put(OWN_MOVES, &self.own_moves);
        writer.put(PLAN, &self.plan);
        writer.put(MODIFIER_TIMES, &self.modifiers.seconds_left);
        state_sections::write(&self.state, &mut writer);
        writer.finish()
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, SnapshotError> {
        let body = bytes.strip_prefix(&MAGIC).ok_or(SnapshotError::Foreign)?;
        if bytes.len() > Self::LARGEST {
            return Err(SnapshotError::TooLarge(bytes.len()));
        }
        match body {
            // Through today's format, whose reader checks every number.
            [1, body @ ..] => Self::decode(&v1::decode(body)?.encode()),
            [VERSION, body @ ..] => Self::read(Reader::new(body)?),
            [version, ..] if *version > VERSION => Err(SnapshotError::Newer),
            _ => Err(SnapshotError::Damaged),
        }
    }

    fn read(mut reader: Reader) -> Result<Self, SnapshotError> {
        let mut snapshot = Self {
            pose: reader.take(POSE)?,
            last_move: reader.take(LAST_MOVE)?,
            modifiers: reader.take_unchecked(MODIFIERS)?,
            own_moves: reader.take_unchecked(OWN_MOVES)?,
            plan: reader.take_unchecked(PLAN)?,
            state: state_sections::read(&mut reader)?,
        };
        snapshot.modifiers.seconds_left = reader.take_unchecked(MODIFIER_TIMES)?;
        reader.finish()?;
        let is_sound = snapshot.pose.basis.is_none_or(|[x, y]| x.perp_dot(y).is_normal())
            && snapshot.state.mode().shown_as == snapshot.state.owner
            && snapshot.own_moves.iter().all(|own| own.press.is_none_or(f32::is_finite))
            && snapshot.modifiers.are_valid();
        is_sound.then_some(snapshot).ok_or(SnapshotError::Damaged)
    }
}
