//! Which tile layers may have a mark in some region, worked out once a frame for all characters.

use std::cell::RefCell;

use godot::classes::TileMapLayer;
use godot::prelude::*;

use super::marks::Mark;
use super::tiles::Overhangs;
use crate::support::watched::Watched;

/// A layer may move this many pixels later in the frame, and still be found.
const REACH: f32 = 64.0;

#[derive(Default)]
pub struct MarkedLayers(RefCell<Vec<Listing>>);

struct Listing {
    /// As text, since an index can outlive the engine, which a StringName must not.
    marks: Vec<String>,
    layers: Vec<(Watched<TileMapLayer>, Rect2)>,
}

impl MarkedLayers {
    pub fn forget(&self) {
        self.0.take();
    }

    /// Those of the `marked` layers that reach into `area`, as of the first call with these `marks`.
    pub fn near(
        &self,
        marked: impl FnOnce() -> Vec<Gd<TileMapLayer>>,
        overhangs: &Overhangs,
        marks: &[&Mark],
        area: Rect2,
    ) -> Vec<Gd<TileMapLayer>> {
        let names = || marks.iter().map(|mark| mark.text());
        let mut listings = self.0.borrow_mut();
        let index = listings
            .iter()
            .position(|listing| listing.marks.iter().eq(names()))
            .unwrap_or_else(|| {
                let listed = |layer| (Watched::new(layer), extent(layer, overhangs.of(layer)));
                let layers = marked().iter().map(listed).collect();
                listings.push(Listing { marks: names().map(String::from).collect(), layers });
                listings.len() - 1
            });
        let near = listings[index].layers.iter().filter(|(_, extent)| extent.intersects(area));
        near.filter_map(|(layer, _)| layer.get()).filter(|layer| layer.is_inside_tree()).collect()
    }
}

/// From all four corners, since the rows of an isometric layer run aslant.
fn extent(layer: &TileMapLayer, overhang: i32) -> Rect2 {
    let cells = layer.get_used_rect().grow(1 + overhang);
    let (first, last) = (cells.position, cells.end());
    let corners = [first, last, Vector2i::new(first.x, last.y), Vector2i::new(last.x, first.y)];
    let place = layer.get_global_transform();
    let corners = corners.map(|cell| place * layer.map_to_local(cell));
    corners.into_iter().fold(Rect2::new(corners[0], Vector2::ZERO), Rect2::expand).grow(REACH)
}
