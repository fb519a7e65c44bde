//! Hashes of plain data.

use std::hash::Hasher;

use serde::Serialize;

/// The same on every platform, since maps store it.
pub fn fingerprint(value: &impl Serialize) -> u64 {
    checksum(&bytes_of(value))
}

pub(crate) fn checksum(bytes: &[u8]) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(bytes);
    hasher.finish()
}

pub(crate) fn bytes_of(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("plain data can be written")
}
