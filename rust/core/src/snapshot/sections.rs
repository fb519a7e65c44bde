//! Format 2: sections, then a zero byte. A section is a tag, a length, and a value in postcard.
//!
//! A value at its default is left out, and so are a value's last bytes while they are zero. The
//! reader supplies both, which is how a later version can add a section or a field.

use postcard::de_flavors::Flavor;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::error::SnapshotError;

const END: u8 = 0;
/// Beyond any value that a tick produces, and small enough to multiply safely.
const LARGEST_STORED: f32 = 1e13;
/// The most zero bytes that are left out of one section.
const MOST_OMITTED: usize = 64;

pub(crate) struct Writer {
    bytes: Vec<u8>,
    value: Vec<u8>,
}

impl Writer {
    pub fn new(mut header: Vec<u8>) -> Self {
        header.reserve(128);
        Self { bytes: header, value: Vec::with_capacity(64) }
    }

    pub fn put<T: Serialize + Default + PartialEq>(&mut self, tag: u8, value: &T) {
        if *value == T::default() {
            return;
        }
        let plain = "a snapshot holds only types that postcard writes";
        self.value.clear();
        self.value = postcard::to_extend(value, std::mem::take(&mut self.value)).expect(plain);
        let zeros = self.value.iter().rev().take(MOST_OMITTED / 2).take_while(|&&byte| byte == 0);
        let section = (tag, &self.value[..self.value.len() - zeros.count()]);
        self.bytes = postcard::to_extend(&section, std::mem::take(&mut self.bytes)).expect(plain);
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.bytes.push(END);
        self.bytes
    }
}

pub(crate) struct Reader<'a> {
    sections: Vec<(u8, &'a [u8])>,
    padded: Vec<u8>,
}

impl<'a> Reader<'a> {
    pub fn new(mut bytes: &'a [u8]) -> Result<Self, SnapshotError> {
        let mut sections: Vec<(u8, &[u8])> = Vec::new();
        while bytes != [END] {
            let section: (u8, &[u8]);
            (section, bytes) =
                postcard::take_from_bytes(bytes).map_err(|_| SnapshotError::Damaged)?;
            if section.0 == END || sections.iter().any(|(tag, _)| *tag == section.0) {
                return Err(SnapshotError::Damaged);
            }
            sections.push(section);
        }
        Ok(Self { sections, padded: Vec::new() })
    }

    /// Refuses a float that is out of range, wherever in the value a move keeps it.
    pub fn take<T: DeserializeOwned + Default>(&mut self, tag: u8) -> Result<T, SnapshotError> {
        self.read(tag, true)
    }

    /// For a value with text, which postcard reads as it does floats. The caller checks those.
    pub fn take_unchecked<T: DeserializeOwned + Default>(
        &mut self,
        tag: u8,
    ) -> Result<T, SnapshotError> {
        self.read(tag, false)
    }

    fn read<T: DeserializeOwned + Default>(
        &mut self,
        tag: u8,
        checks_floats: bool,
    ) -> Result<T, SnapshotError> {
        let Some(index) = self.sections.iter().position(|section| section.0 == tag) else {
            return Ok(T::default());
        };
        self.padded.clear();
        self.padded.extend(self.sections.swap_remove(index).1);
        self.padded.extend([0; MOST_OMITTED]);
        let mut source = postcard::Deserializer::from_flavor(SoundNumbers {
            bytes: &self.padded,
            checks_floats,
        });
        let value = T::deserialize(&mut source).map_err(|_| SnapshotError::Damaged)?;
        let unread = source.finalize().map_err(|_| SnapshotError::Damaged)?;
        unread.iter().all(|&byte| byte == 0).then_some(value).ok_or(SnapshotError::Newer)
    }

    /// Refuses a section that nothing took, since dropping it would lose part of the character.
    pub fn finish(self) -> Result<(), SnapshotError> {
        self.sections.is_empty().then_some(()).ok_or(SnapshotError::Newer)
    }
}

struct SoundNumbers<'de> {
    bytes: &'de [u8],
    checks_floats: bool,
}

impl<'de> Flavor<'de> for SoundNumbers<'de> {
    type Remainder = &'de [u8];
    type Source = &'de [u8];

    fn pop(&mut self) -> postcard::Result<u8> {
        self.bytes.split_off_first().copied().ok_or(postcard::Error::DeserializeUnexpectedEnd)
    }

    fn try_take_n(&mut self, count: usize) -> postcard::Result<&'de [u8]> {
        self.bytes.split_off(..count).ok_or(postcard::Error::DeserializeUnexpectedEnd)
    }

    fn try_take_n_temp<'a>(&'a mut self, count: usize) -> postcard::Result<&'a [u8]>
    where
        'de: 'a,
    {
        let bytes = self.try_take_n(count)?;
        let is_sound = |float| f32::from_le_bytes(float).abs() <= LARGEST_STORED;
        if self.checks_floats && !bytes.try_into().is_ok_and(is_sound) {
            return Err(postcard::Error::DeserializeBadEncoding);
        }
        Ok(bytes)
    }

    fn finalize(self) -> postcard::Result<&'de [u8]> {
        Ok(self.bytes)
    }
}
