//! When the node draws its map, and the notes that the editor shows beside it.

use godot::init::is_editor_hint;
use godot::prelude::*;

use super::{RustPlatformerLevelMap, overlay, wording};

/// The notes name this many of the nodes that are left out.
const MOST_NAMED: usize = 3;

impl RustPlatformerLevelMap {
    pub(super) fn is_shown(&self) -> bool {
        (self.show_in_game || is_editor_hint()) && self.base().is_visible_in_tree()
    }

    pub(super) fn draw_overlay(&self) {
        let notes = is_editor_hint().then(|| self.notes());
        let shown = (
            self.work.findings.as_ref(),
            if self.work.is_game { &[] } else { self.work.unreached.as_slice() },
        );
        overlay::draw(self.base().clone(), self.frame(), shown, notes);
    }

    fn notes(&self) -> Vec<String> {
        let mut notes =
            Vec::from_iter(self.work.map.as_ref().and_then(|map| self.limit_to_tell(map)));
        if self.is_baking() {
            notes.push(format!("Baking: {:.0}%", self.get_bake_progress() * 100.0));
        } else if self.work.checks.running.is_some() {
            notes.push(format!("Checking the game: {} bakes so far", self.work.checks.bakes()));
        } else if let Some((_, outcome)) =
            self.work.checks.done.as_ref().filter(|_| self.work.is_game)
        {
            notes.extend(outcome.summary(self.stage.max(0) as usize));
        } else if let Some(name) = self.moves_to_weigh().first() {
            notes.push(format!("Finding what needs {name}"));
        }
        let left_out = self.work.left_out.iter().filter_map(|node| node.get());
        let mut names: Vec<_> = left_out.map(|node| node.get_name().to_string()).collect();
        if names.len() > MOST_NAMED {
            let more = format!("and {} more", names.len() - MOST_NAMED);
            names.splice(MOST_NAMED.., [more]);
        }
        notes.extend((!names.is_empty()).then(|| format!("Left out: {}", names.join(", "))));
        let unplayed = self.work.map.iter().flat_map(|map| &map.remarks.unplayed);
        notes.extend(unplayed.map(wording::of_unplayed));
        notes
    }
}
