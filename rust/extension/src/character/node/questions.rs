//! What a game can ask the node about its surroundings and settings. The comments are the editor's help.

use godot::classes::{TileData, TileMapLayer};
use godot::prelude::*;
use rust_platformer_core::setting::Kind;
use rust_platformer_core::{Side, Tuning, Values};

// The glob brings the hidden items that gdext generates beside the struct.
use super::*;
use crate::character::tuning;
use crate::world::marks::Mark;

#[godot_api(secondary)]
impl RustPlatformer {
    /// Whether the body overlaps an Area2D whose metadata `zone_name` is true, or a tile whose custom
    /// data is. It asks the level now, so it is right under `step()` and after a rewind.
    #[func]
    fn is_in_zone(&mut self, zone_name: StringName) -> bool {
        self.find_zone(&Mark::new(zone_name), None).is_some()
    }

    /// The body or the TileMapLayer that the character stands on, or null in the air. Of several, it is
    /// the one under its middle.
    #[func]
    fn get_node_underfoot(&mut self) -> Option<Gd<Node2D>> {
        self.underfoot()?.0.try_cast().ok()
    }

    /// The cell that the character stands on, when `get_node_underfoot()` is a TileMapLayer.
    #[func]
    fn get_cell_underfoot(&mut self) -> Vector2i {
        self.underfoot().and_then(|(_, cell)| cell).unwrap_or_default()
    }

    /// The data of the tile that the character stands on, or null when it stands on no tile.
    #[func]
    fn get_tile_underfoot(&mut self) -> Option<Gd<TileData>> {
        let (node, cell) = self.underfoot()?;
        node.try_cast::<TileMapLayer>().ok()?.get_cell_tile_data(cell?)
    }

    /// Whether the character stands with its front over a drop. A slope or a step that it can walk down
    /// is no drop. `side` is -1 for left, 1 for right, or 0 for the way it faces, and `ahead` looks that
    /// many pixels further.
    #[func]
    fn is_at_floor_edge(
        &mut self,
        #[opt(default = 0)] side: i32,
        #[opt(default = 0.0)] ahead: f32,
    ) -> bool {
        let side = Side::of(side as f32 * self.handedness()).unwrap_or(self.state().facing());
        let step = self.tuning().assist.step_height;
        self.accepts("is_at_floor_edge(): ahead", ahead)
            && self.state().is_grounded()
            && self.look(|probe, _| probe.is_at_edge(side, ahead, step)).unwrap_or(false)
    }

    /// The value that the setting `property` has in play, after `shared_tuning` and the modifiers.
    #[func]
    fn get_setting_in_effect(&self, property: StringName) -> Variant {
        let (name, values) = (property.to_string(), Values::from(self.tuning()));
        let mut settings = Tuning::settings().zip(values.0);
        match (name.as_str(), settings.find(|(setting, _)| setting.name == name)) {
            ("jump_height", _) => tuning::jump_height(&values).to_variant(),
            ("time_to_apex", _) => tuning::time_to_apex(&values).to_variant(),
            (_, Some((setting, value))) => match setting.kind {
                Kind::Number => value.to_variant(),
                Kind::Switch => (value != 0.0).to_variant(),
                Kind::Count | Kind::Choice(_) => (value as i32).to_variant(),
            },
            _ => {
                let advice = format!(
                    "get_setting_in_effect() was given \"{name}\". Name a setting of a move, such as \"speed\", and read any other property directly."
                );
                self.complain("setting", advice);
                Variant::nil()
            }
        }
    }
}

impl RustPlatformer {
    fn underfoot(&mut self) -> Option<(Gd<Node>, Option<Vector2i>)> {
        self.state().was_last_on_floor().then_some(())?;
        self.look(|probe, _| probe.underfoot())?
    }
}
