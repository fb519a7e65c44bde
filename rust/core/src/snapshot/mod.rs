//! A character between two ticks, as bytes: the magic, a version byte, then tagged sections.

mod contents;
mod error;
mod sections;
mod state_sections;
mod v1;

use glam::Vec2;

pub use contents::{FloorRecord, LastMove, MoveRecord, Pose, Snapshot, Stance, StandingBox};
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
const MOVE_TIMES: u8 = 7;
const STANCE: u8 = 8;
const UP: u8 = 9;
const OWN_GRAVITY: u8 = 10;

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
        if self.own_moves.iter().any(|own| own.elapsed > 0.0) {
            writer
                .put(MOVE_TIMES, &self.own_moves.iter().map(|own| own.elapsed).collect::<Vec<_>>());
        }
        let up = self.stance.and_then(|stance| stance.up);
        let says_more =
            |stance: &Stance| up.is_none() || *stance != Stance { up, ..Stance::default() };
        writer.put(STANCE, &self.stance.filter(says_more));
        writer.put(UP, &up.unwrap_or_default());
        writer.put(OWN_GRAVITY, &self.own_gravity);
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
            stance: reader.take(STANCE)?,
            last_move: reader.take(LAST_MOVE)?,
            modifiers: reader.take_unchecked(MODIFIERS)?,
            own_moves: reader.take_unchecked(OWN_MOVES)?,
            plan: reader.take_unchecked(PLAN)?,
            own_gravity: reader.take_unchecked(OWN_GRAVITY)?,
            state: state_sections::read(&mut reader)?,
        };
        snapshot.modifiers.seconds_left = reader.take_unchecked(MODIFIER_TIMES)?;
        let times: Vec<f32> = reader.take(MOVE_TIMES)?;
        snapshot.own_moves.iter_mut().zip(times).for_each(|(own, time)| own.elapsed = time);
        let up: Vec2 = reader.take(UP)?;
        if up != Vec2::ZERO {
            snapshot.stance.get_or_insert_default().up = Some(up);
        }
        reader.finish()?;
        let Stance { basis, up, next_up, .. } = snapshot.stance.unwrap_or_default();
        let mut bases = [snapshot.pose.basis, basis].into_iter().flatten();
        let is_sound = bases.all(|[x, y]| x.perp_dot(y).is_normal())
            && [up, next_up].into_iter().flatten().all(|up| up.is_normalized())
            && snapshot.state.mode().shown_as == snapshot.state.owner
            && snapshot.own_moves.iter().all(|own| own.press.is_none_or(f32::is_finite))
            && snapshot.modifiers.are_valid();
        is_sound.then_some(snapshot).ok_or(SnapshotError::Damaged)
    }
}
