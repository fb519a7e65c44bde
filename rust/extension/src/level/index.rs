//! What a world holds that physics queries cannot find, or find only at a cost on every tick.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use godot::classes::{Area2D, CanvasItem, Engine, TileMapLayer, Viewport, World2D};
use godot::prelude::*;

use super::layers::{self, MarkedLayers};
use super::marks::Mark;
use super::surface::TRACTION;
use crate::watched::Watched;

/// The search for traction looks at this many nodes in a frame, so a large tree costs no hitch.
const NODES_PER_FRAME: usize = 256;

/// One for each World2D. Nodes that were there first are searched for, and later ones are noted as
/// they are added.
pub struct LevelIndex {
    world: Watched<World2D>,
    top: Watched<Viewport>,
    has_traction: Cell<bool>,
    /// The search for traction: each node that it is inside, and how many children it has left.
    unsearched: RefCell<Vec<(Watched<Node>, i32)>>,
    searched_on_frame: Cell<Option<u64>>,
    tile_layers: Listed<TileMapLayer>,
    marked_layers: MarkedLayers,
    areas: Listed<Area2D>,
}

/// None until something asks.
type Listed<T> = RefCell<Option<Vec<Watched<T>>>>;

thread_local! {
    static INDEXES: RefCell<Vec<Rc<LevelIndex>>> = const { RefCell::new(Vec::new()) };
    static WATCHING: Cell<bool> = const { Cell::new(false) };
}

impl LevelIndex {
    pub fn of(item: &CanvasItem) -> Option<Rc<Self>> {
        let world = item.get_world_2d()?;
        if let Some(index) = Self::known(&world) {
            return Some(index);
        }
        // Split screens share a world between viewports, so its nodes may be anywhere in the tree.
        let top: Gd<Viewport> = item.get_tree().get_root()?.upcast();
        let index = Rc::new(Self {
            world: Watched::new(&world),
            top: Watched::new(&top),
            has_traction: Cell::new(false),
            unsearched: RefCell::new(vec![(Watched::new(&top.upcast()), i32::MAX)]),
            searched_on_frame: Cell::new(None),
            tile_layers: Listed::default(),
            marked_layers: MarkedLayers::default(),
            areas: Listed::default(),
        });
        // A connection would not outlast a reload of the library, so there each use searches afresh.
        if godot::init::is_editor_hint() {
            return Some(index);
        }
        if !WATCHING.replace(true) {
            item.get_tree().signals().node_added().connect(note_added);
        }
        INDEXES.with_borrow_mut(|indexes| {
            indexes.retain(|index| index.world.exists());
            indexes.push(index.clone());
        });
        Some(index)
    }

    fn known(world: &Gd<World2D>) -> Option<Rc<Self>> {
        let world = Watched::new(world);
        INDEXES.with_borrow(|indexes| indexes.iter().find(|index| index.world == world).cloned())
    }

    /// False once the world is known to have none, so that a game need not pay for looking it up.
    pub fn may_have_traction(&self) -> bool {
        if self.has_traction.get() {
            return true;
        }
        if self.unsearched.borrow().is_empty() {
            return false;
        }
        let frame = Some(Engine::singleton().get_physics_frames());
        if self.searched_on_frame.replace(frame) != frame {
            self.search_on();
        }
        true
    }

    pub fn note_traction(&self) {
        self.has_traction.set(true);
    }

    /// Ladder and zone tiles have no collision to be found by.
    pub fn tile_layers(&self) -> Vec<Gd<TileMapLayer>> {
        self.list(&self.tile_layers)
    }

    /// Those that may have one of `marks`. With `near`, the answer is quick and as of the start of
    /// the frame, which suits the engine's own tick but not a script that paints and then steps.
    pub fn layers_with(&self, marks: &[&Mark], near: Option<Rect2>) -> Vec<Gd<TileMapLayer>> {
        let all = || self.tile_layers();
        match near {
            Some(area) => self.marked_layers.near(all, marks, area),
            None => all().into_iter().filter(|layer| layers::may_have(layer, marks)).collect(),
        }
    }

    /// For when the physics server cannot be asked.
    pub fn areas(&self) -> Vec<Gd<Area2D>> {
        self.list(&self.areas)
    }

    fn list<T: Inherits<CanvasItem> + Inherits<Node>>(&self, listed: &Listed<T>) -> Vec<Gd<T>> {
        let mut listed = listed.borrow_mut();
        let listed = listed.get_or_insert_with(|| {
            let class = T::class_id().to_gstring();
            let found = self
                .top
                .get()
                .map(|top| top.find_children_ex("*").type_(&class).owned(false).done());
            let found = found.unwrap_or_default();
            found
                .iter_shared()
                .filter_map(|node| node.try_cast().ok())
                .map(|node| Watched::new(&node))
                .collect()
        });
        let mut here = Vec::with_capacity(listed.len());
        listed.retain(|item| {
            let item = item.get().filter(|item| self.holds(item.upcast_ref()));
            item.map(|item| here.push(item)).is_some()
        });
        here
    }

    fn holds(&self, item: &CanvasItem) -> bool {
        item.is_inside_tree()
            && item.get_world_2d().is_some_and(|world| Watched::new(&world) == self.world)
    }

    /// From the last child to the first, so that none is skipped when one is removed meanwhile.
    fn search_on(&self) {
        let mut unsearched = self.unsearched.borrow_mut();
        for _ in 0..NODES_PER_FRAME {
            let Some((parent, left)) = unsearched.pop() else {
                return;
            };
            let Some(node) = parent.get() else {
                continue;
            };
            let index = left.min(node.get_child_count()) - 1;
            if let Some(child) = (index >= 0).then(|| node.get_child(index)).flatten() {
                unsearched.extend([(parent, index), (Watched::new(&child), i32::MAX)]);
                if let Some(item) = with_traction(child) {
                    self.has_traction.set(self.has_traction.get() || self.holds(&item));
                }
            }
        }
    }
}

fn with_traction(node: Gd<Node>) -> Option<Gd<CanvasItem>> {
    let mark = Mark::new(TRACTION);
    let in_tiles = |layer: Gd<TileMapLayer>| mark.data_layer_in(&layer).is_some();
    (mark.is_named_on(&node) || node.clone().try_cast().is_ok_and(in_tiles))
        .then(|| node.try_cast().ok())?
}

fn note_added(node: Gd<Node>) {
    fn note<T: Inherits<Node>>(node: &Gd<Node>, listed: &Listed<T>) {
        if let (Ok(item), Some(listed)) =
            (node.clone().try_cast::<T>(), listed.borrow_mut().as_mut())
            && !listed.contains(&Watched::new(&item))
        {
            listed.push(Watched::new(&item));
        }
    }
    let may_matter = node.is_class("CollisionObject2D") || node.is_class("TileMapLayer");
    let world =
        may_matter.then(|| node.clone().try_cast::<CanvasItem>().ok()?.get_world_2d()).flatten();
    let Some(index) = world.and_then(|world| LevelIndex::known(&world)) else {
        return;
    };
    note(&node, &index.tile_layers);
    if node.is_class("TileMapLayer") {
        index.marked_layers.forget();
    }
    note(&node, &index.areas);
    if with_traction(node).is_some() {
        index.note_traction();
    }
}
