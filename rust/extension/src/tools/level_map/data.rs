//! The `RustPlatformerLevelMapData` resource. Its comments are the editor's help.

use std::io::Read;
use std::sync::Arc;

use flate2::bufread::GzDecoder;
use godot::classes::file_access::CompressionMode;
use godot::prelude::*;
use rust_platformer_level_map::{FormatError, Map};

/// A damaged size must not take all memory.
const LARGEST: u64 = 1 << 29;

/// A baked level map, to be saved so that a game need not bake while it runs.
///
/// Give a RustPlatformerLevelMap a new one as its `data`, and each bake in the editor fills it. In a game,
/// a bake leaves saved data as it is, and gives the node a new `data`.
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct RustPlatformerLevelMapData {
    /// The map, compressed, with its format's version.
    #[var(get, set, usage_flags = [STORAGE])]
    bytes: PhantomVar<PackedByteArray>,

    pub map: Option<Arc<Map>>,
    pub is_unsaved: bool,
    // What could not be read, kept so that saving again loses nothing.
    unread: Vec<u8>,
    base: Base<Resource>,
}

#[godot_api]
impl RustPlatformerLevelMapData {
    #[func]
    fn get_bytes(&self) -> PackedByteArray {
        let pack = |map: &Arc<Map>| {
            PackedByteArray::from(map.encode()).compress(CompressionMode::GZIP).ok()
        };
        self.map.as_ref().and_then(pack).unwrap_or_else(|| self.unread.as_slice().into())
    }

    #[func]
    fn set_bytes(&mut self, bytes: PackedByteArray) {
        (self.map, self.unread) = (None, Vec::new());
        if bytes.is_empty() {
            return;
        }
        match unpack(bytes.as_slice()).and_then(|plain| Map::decode(&plain)) {
            Ok(map) => self.map = Some(Arc::new(map)),
            Err(error) => {
                self.unread = bytes.to_vec();
                godot_error!("RustPlatformerLevelMapData: {error}");
            }
        }
    }
}

impl RustPlatformerLevelMapData {
    pub fn fill(&mut self, map: Arc<Map>) {
        let is_same = self.map.as_ref().is_some_and(|old| old.answers_alike(&map));
        (self.map, self.is_unsaved) = (Some(map), self.is_unsaved || !is_same);
    }
}

/// The engine's own unpacking never ends if anything follows the data.
fn unpack(mut bytes: &[u8]) -> Result<Vec<u8>, FormatError> {
    let mut plain = Vec::new();
    let is_read = GzDecoder::new(&mut bytes).take(LARGEST).read_to_end(&mut plain).is_ok();
    (is_read && bytes.is_empty()).then_some(plain).ok_or(FormatError::Damaged)
}
