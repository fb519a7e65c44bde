//! A named value on a node, as metadata, or on a tile, as custom data.

use std::cell::RefCell;
use std::collections::BTreeSet;

use godot::classes::{TileData, TileMapLayer};
use godot::prelude::*;
use rust_platformer_core::LARGEST_NUMBER;

use crate::support::complaints::describe;

pub const TRACTION: &str = "traction";
pub const BOUNCE: &str = "bounce";
pub const SLICK: &str = "slick";
pub const CLIMBABLE: &str = "climbable";
pub const WIND: &str = "wind";
pub const LAUNCH_HEIGHT: &str = "launch_height";
pub const HAZARD: &str = "hazard";
/// The marks of solid ground.
pub const SURFACES: [&str; 3] = [TRACTION, BOUNCE, SLICK];
/// The marks that `zones_enabled` looks for.
pub const ZONES: [&str; 3] = [WIND, LAUNCH_HEIGHT, HAZARD];

thread_local! {
    static WARNED: RefCell<BTreeSet<(InstanceId, String)>> = const { RefCell::new(BTreeSet::new()) };
}

pub struct Mark {
    name: StringName,
    text: String,
}

/// A node, or one tile of it.
pub struct Marked {
    pub node: Gd<Node>,
    pub tile: Option<Gd<TileData>>,
}

impl Mark {
    pub fn new(name: impl ToString) -> Self {
        let text = name.to_string();
        Self { name: text.as_str().into(), text }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether the node has it as metadata, or is a tile layer whose tiles can have it.
    pub fn may_be_on(&self, node: &Gd<Node>) -> bool {
        let in_tiles = |layer: Gd<TileMapLayer>| self.data_layer_in(&layer).is_some();
        self.holder_for(node).is_some() || node.clone().try_cast().is_ok_and(in_tiles)
    }

    /// The node whose metadata has it for `node`. A spike is often a scene with the mark on its root,
    /// so a body or an area is a hazard if its parent or its scene's root is.
    fn holder_for(&self, node: &Gd<Node>) -> Option<Gd<Node>> {
        if node.has_meta(&self.name) {
            return Some(node.clone());
        }
        (self.text == HAZARD && node.is_class("CollisionObject2D")).then_some(())?;
        let above = [node.get_parent(), node.get_owner()].into_iter().flatten();
        // An area under a hazard, such as its field of sight, is no hazard by that.
        let has_shapes =
            |it: &Gd<Node>| it.is_class("CollisionObject2D") || it.is_class("TileMapLayer");
        above.into_iter().find(|it| it.has_meta(&self.name) && !has_shapes(it))
    }

    fn data_layer_in(&self, layer: &TileMapLayer) -> Option<i32> {
        let index = layer.get_tile_set()?.get_custom_data_layer_by_name(&GString::from(&self.name));
        (index >= 0).then_some(index)
    }

    /// A tile's own value wins over its layer's.
    pub fn on(&self, Marked { node, tile }: &Marked) -> Option<Variant> {
        let from_tile = || {
            let data_layer = self.data_layer_in(&*node.clone().try_cast::<TileMapLayer>().ok()?)?;
            // Every tile that was not painted holds a zero.
            Some(tile.as_ref()?.get_custom_data_by_layer_id(data_layer)).filter(Variant::booleanize)
        };
        tile.as_ref()
            .and_then(|_| from_tile())
            .or_else(|| Some(self.holder_for(node)?.get_meta(&self.name)))
    }

    pub fn is_set_on(&self, marked: &Marked) -> bool {
        self.on(marked).is_some_and(|value| value.booleanize())
    }

    pub fn number_on(&self, marked: &Marked) -> Option<f32> {
        let value = self.on(marked)?;
        let number = value.try_to_relaxed::<f32>().ok();
        let number = number.filter(|number| (0.0..=LARGEST_NUMBER).contains(number));
        number.or_else(|| self.refuse(marked, &value, "a number of 0 or more"))
    }

    pub fn vector_on(&self, marked: &Marked) -> Option<Vector2> {
        let value = self.on(marked)?;
        let vector = value.try_to_relaxed::<Vector2>().ok();
        let vector = vector.filter(|vector| vector.length() <= LARGEST_NUMBER);
        vector.or_else(|| self.refuse(marked, &value, "a finite Vector2"))
    }

    fn refuse<T>(&self, marked: &Marked, value: &Variant, wanted: &str) -> Option<T> {
        let name = &self.text;
        if WARNED.with_borrow_mut(|warned| warned.insert((marked.node.instance_id(), name.clone())))
        {
            godot_error!(
                "{}: {name} is {value}, and is ignored. Set it to {wanted}.",
                describe(&marked.node)
            );
        }
        None
    }
}
