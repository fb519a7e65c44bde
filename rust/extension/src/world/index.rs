//! What a world holds that physics queries cannot find, or find only at a cost on every tick.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use godot::classes::{
    Area2D, CanvasItem, PhysicsDirectSpaceState2D, TileMapLayer, Viewport, World2D,
};
use godot::prelude::*;

use super::layers::MarkedLayers;
use super::marks::{self, Mark};
use super::patrol::{Patrol, Sightings};
use super::placing::Unplaced;
use super::steady_order::SharedOrder;
use super::tiles::Overhangs;
use crate::support::threads::physics_is_readable;
use crate::support::watched::Watched;

/// One query for zones costs about as much as reading the metadata of this many areas.
const AREAS_PER_QUERY: usize = 4;

/// There is one for each World2D, and all of its characters share it.
pub struct LevelIndex {
    /// It is the world of a bake, in which only the bake moves anything.
    pub is_private: bool,
    pub overhangs: Overhangs,
    pub unplaced: Unplaced,
    pub order: SharedOrder,
    /// How many bodies, areas and tile layers have been added to the world.
    additions: Cell<u64>,
    world: Watched<World2D>,
    top: Watched<Viewport>,
    space: Cell<Option<Watched<PhysicsDirectSpaceState2D>>>,
    patrol: RefCell<Patrol>,
    tile_layers: Listed<TileMapLayer>,
    marked_layers: MarkedLayers,
    areas: Listed<Area2D>,
    /// Whether the world may have a zone in this frame, once that has been worked out.
    may_have_zones: Cell<Option<bool>>,
    /// How many characters have asked that in this frame, and how many did in the last.
    zone_askers: Cell<(usize, usize)>,
    /// The instance id of the last floor that was found to have no traction in this frame.
    plain_floor: Cell<Option<u64>>,
}

/// It is None until something asks.
type Listed<T> = RefCell<Option<Vec<Watched<T>>>>;

thread_local! {
    static INDEXES: RefCell<Vec<Rc<LevelIndex>>> = const { RefCell::new(Vec::new()) };
    static WATCHING: Cell<bool> = const { Cell::new(false) };
    static DRAWN_TIME: Cell<f64> = const { Cell::new(0.0) };
}

/// The seconds of all drawn frames so far. Tweens and animations run on this clock by default.
pub fn drawn_time() -> f64 {
    DRAWN_TIME.get()
}

impl LevelIndex {
    pub fn of(item: &CanvasItem) -> Option<Rc<Self>> {
        let world = item.get_world_2d()?;
        if let Some(index) = Self::known(&world) {
            return Some(index);
        }
        // A connection would not outlast a reload of the library, so the editor searches afresh for each
        // use. It keeps to the edited scene, since its own interface has tens of thousands of nodes.
        if godot::init::is_editor_hint() {
            let scene = item.get_tree().get_edited_scene_root();
            let top = scene.map_or_else(|| item.get_viewport(), |scene| scene.get_viewport())?;
            return Some(Rc::new(Self::new(&world, &top)));
        }
        // Split screens share a world between viewports, so its nodes may be anywhere in the tree.
        let index = Rc::new(Self::new(&world, &item.get_tree().get_root()?.upcast()));
        if !WATCHING.replace(true) {
            watch(item.get_tree(), index.top);
        }
        INDEXES.with_borrow_mut(|indexes| indexes.push(index.clone()));
        Some(index)
    }

    /// For the world of `top`, in which nothing is ever added or changed. `space` is that of
    /// the world, for a threaded server that cannot be asked for it now.
    pub fn of_still_world(
        top: &Gd<Viewport>,
        space: Option<Watched<PhysicsDirectSpaceState2D>>,
    ) -> Option<Rc<Self>> {
        let index = Self { is_private: true, ..Self::new(&top.find_world_2d()?, top) };
        index.space.set(space);
        index.catch_up();
        Some(Rc::new(index))
    }

    fn new(world: &Gd<World2D>, top: &Gd<Viewport>) -> Self {
        Self {
            is_private: false,
            overhangs: Overhangs::default(),
            unplaced: Unplaced::default(),
            order: SharedOrder::default(),
            additions: Cell::new(0),
            world: Watched::new(world),
            top: Watched::new(top),
            space: Cell::new(None),
            patrol: Patrol::under(&top.clone().upcast()).into(),
            tile_layers: Listed::default(),
            marked_layers: MarkedLayers::default(),
            areas: Listed::default(),
            may_have_zones: Cell::new(None),
            zone_askers: Cell::default(),
            plain_floor: Cell::new(None),
        }
    }

    fn known(world: &Gd<World2D>) -> Option<Rc<Self>> {
        let world = Watched::new(world);
        INDEXES.with_borrow(|indexes| indexes.iter().find(|index| index.world == world).cloned())
    }

    /// A threaded server gives this out only in the physics frame. One that it gave out then works
    /// at any time, once the caller has waited for the server.
    pub fn space(&self) -> Option<Gd<PhysicsDirectSpaceState2D>> {
        self.space.get().and_then(Watched::get).or_else(|| {
            let space = physics_is_readable().then(|| self.world.get()?.get_direct_space_state());
            space.flatten().inspect(|space| self.space.set(Some(Watched::new(space))))
        })
    }

    pub fn additions(&self) -> u64 {
        self.additions.get()
    }

    /// What a tick must allow for in this world.
    pub fn may_have(&self) -> Sightings {
        self.patrol.borrow().possible()
    }

    /// Whether a piece of ground is no longer where it was first seen.
    pub fn has_moved(&self, node: &Gd<Node2D>) -> bool {
        self.patrol
            .borrow()
            .first_place_of(node)
            .is_some_and(|place| place != node.get_global_transform())
    }

    /// How fast a static body or a tile layer is being moved at the global `point`, as `observer`
    /// sees it. None for one that stands still.
    pub fn measured_velocity(
        &self,
        node: impl FnOnce() -> Option<Gd<Node2D>>,
        point: Vector2,
        observer: &Gd<Node>,
    ) -> Option<Vector2> {
        let movers = &self.patrol.borrow().movers;
        movers.velocity((!movers.is_empty()).then(node)??, point, observer)
    }

    /// Whether `node` has been seen to move on frame after frame, as `observer` sees it.
    pub fn keeps_moving(&self, node: Gd<Node2D>, observer: &Gd<Node>) -> bool {
        let movers = &self.patrol.borrow().movers;
        !movers.is_empty() && movers.keeps_moving(node, observer)
    }

    /// Has `keeps_moving` answer for an area or a CharacterBody2D too, from now on.
    pub fn watch(&self, node: &Gd<Node2D>) {
        self.patrol.borrow_mut().watch(node);
    }

    /// Looks over the whole world now, which otherwise takes a frame for every few nodes.
    pub fn catch_up(&self) {
        self.patrol.borrow_mut().catch_up(|node| self.holds(node));
    }

    pub fn note_traction(&self) {
        self.patrol.borrow_mut().sightings.traction = true;
    }

    /// The answer of `look` for a floor. A crowd on one floor asks only once in a frame.
    pub fn has_traction(&self, floor: u64, look: impl FnOnce() -> bool) -> bool {
        let is_marked = self.plain_floor.get() != Some(floor) && look();
        self.plain_floor.set((!is_marked).then_some(floor));
        is_marked
    }

    /// False when no area or tile has wind, a spring or a hazard. The answer stands for the frame,
    /// which suits the engine's own tick but not a script that marks an area and then steps.
    #[inline]
    pub fn may_have_zones(&self) -> bool {
        let (now, before) = self.zone_askers.get();
        self.zone_askers.set((now + 1, before));
        self.may_have_zones.get().unwrap_or_else(|| self.look_for_zones(before))
    }

    fn look_for_zones(&self, askers: usize) -> bool {
        let marks = marks::ZONES.map(Mark::new);
        let is_zone = |node: Gd<Node>| marks.iter().any(|mark| mark.may_be_on(&node));
        let areas = self.areas.borrow().as_ref().map_or(0, Vec::len);
        let found = areas > askers * AREAS_PER_QUERY
            || self.may_have().hazardous_bodies
            || self.tile_layers().into_iter().map(Gd::upcast).any(is_zone)
            || self.areas().into_iter().map(Gd::upcast).any(is_zone);
        self.may_have_zones.set(Some(found));
        found
    }

    /// Ladder and zone tiles have no collision to be found by.
    pub fn tile_layers(&self) -> Vec<Gd<TileMapLayer>> {
        self.list(&self.tile_layers)
    }

    /// Those that may have one of `marks`. With `near`, the answer is quick and as of the start of
    /// the frame, which suits the engine's own tick but not a script that paints and then steps.
    pub fn layers_with(&self, marks: &[&Mark], near: Option<Rect2>) -> Vec<Gd<TileMapLayer>> {
        let marked = || {
            let mut layers = self.tile_layers();
            layers.retain(|layer| {
                let has = |mark: &&Mark| mark.may_be_on(&layer.clone().upcast());
                layer.is_enabled() && layer.get_tile_set().is_some() && marks.iter().any(has)
            });
            layers
        };
        match near {
            Some(area) => self.marked_layers.near(marked, &self.overhangs, marks, area),
            None => marked(),
        }
    }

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

    fn start_physics_frame(&self) {
        self.space();
        self.unplaced.tidy();
        self.marked_layers.forget();
        self.plain_floor.set(None);
        self.may_have_zones.set(None);
        self.zone_askers.set((0, self.zone_askers.get().0));
        self.patrol.borrow_mut().go_on(|node| self.holds(node));
    }

    fn note_added(&self, node: &Gd<Node>) {
        fn note<T: Inherits<Node>>(node: &Gd<Node>, listed: &Listed<T>) -> bool {
            let Ok(item) = node.clone().try_cast::<T>().map(|item| Watched::new(&item)) else {
                return false;
            };
            if let Some(listed) = listed.borrow_mut().as_mut().filter(|it| !it.contains(&item)) {
                listed.push(item);
            }
            true
        }
        if note(node, &self.tile_layers) {
            self.marked_layers.forget();
        }
        note(node, &self.areas);
        self.additions.update(|count| count + 1);
        self.may_have_zones.set(None);
        self.patrol.borrow_mut().note_added(node);
    }
}

fn watch(tree: Gd<SceneTree>, top: Watched<Viewport>) {
    tree.signals().node_added().connect(|node: Gd<Node>| {
        let may_matter = node.is_class("CollisionObject2D") || node.is_class("TileMapLayer");
        let world = may_matter.then(|| node.clone().try_cast::<CanvasItem>().ok()?.get_world_2d());
        if let Some(index) = world.flatten().and_then(|world| LevelIndex::known(&world)) {
            index.note_added(&node);
        }
    });
    tree.signals().physics_frame().connect(|| {
        INDEXES.with_borrow_mut(|indexes| {
            indexes.retain(|index| index.world.exists());
            indexes.iter().for_each(|index| index.start_physics_frame());
        });
    });
    tree.signals().process_frame().connect(move || {
        DRAWN_TIME.set(drawn_time() + top.get().map_or(0.0, |top| top.get_process_delta_time()));
    });
}
