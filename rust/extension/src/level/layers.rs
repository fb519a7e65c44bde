//! Which tile layers may have a mark in some region, worked out once a frame for all characters.

use std::cell::RefCell;

use godot::classes::{Engine, TileMapLayer};
use godot::prelude::*;

use super::marks::Mark;
use crate::watched::Watched;

/// A layer may move this many pixels later in the frame, and still be found.
const REACH: f32 = 64.0;

#[derive(Default)]
pub struct MarkedLayers(RefCell<Vec<Listing>>);

struct Listing {
    /// As text, since an index can outlive the engine, which a StringName must not.
    marks: Vec<String>,
    frame: u64,
    layers: Vec<(Watched<TileMapLayer>, Rect2)>,
}

impl MarkedLayers {
    pub fn forget(&self) {
        self.0.take();
    }

    /// Those of `all` that may have one of `marks` in `area`, as of the frame's first such call.
    pub fn near(
        &self,
        all: impl FnOnce() -> Vec<Gd<TileMapLayer>>,
        marks: &[&Mark],
        area: Rect2,
    ) -> Vec<Gd<TileMapLayer>> {
        let frame = Engine::singleton().get_physics_frames();
        let names = || marks.iter().map(|mark| mark.text());
        let mut listings = self.0.borrow_mut();
        listings.retain(|listing| listing.frame == frame);
        let index = listings
            .iter()
            .position(|listing| listing.marks.iter().eq(names()))
            .unwrap_or_else(|| {
                let marked = all().into_iter().filter(|layer| may_have(layer, marks));
                let layers = marked.map(|layer| (Watched::new(&layer), extent(&layer))).collect();
                listings.push(Listing {
                    marks: names().map(String::from).collect(),
                    frame,
                    layers,
                });
                listings.len() - 1
            });
        let near = listings[index].layers.iter().filter(|(_, extent)| extent.intersects(area));
        near.filter_map(|(layer, _)| layer.get()).filter(|layer| layer.is_inside_tree()).collect()
    }
}

pub fn may_have(layer: &Gd<TileMapLayer>, marks: &[&Mark]) -> bool {
    let has = |mark: &&Mark| mark.data_layer_in(layer).is_some() || mark.is_named_on(layer);
    layer.is_enabled() && layer.get_tile_set().is_some() && marks.iter().any(has)
}

/// From all four corners, since the rows of an isometric layer run aslant.
fn extent(layer: &TileMapLayer) -> Rect2 {
    let cells = layer.get_used_rect().grow(1);
    let (first, last) = (cells.position, cells.end());
    let corners = [first, last, Vector2i::new(first.x, last.y), Vector2i::new(last.x, first.y)];
    let place = layer.get_global_transform();
    let corners = corners.map(|cell| place * layer.map_to_local(cell));
    corners.into_iter().fold(Rect2::new(corners[0], Vector2::ZERO), Rect2::expand).grow(REACH)
}
