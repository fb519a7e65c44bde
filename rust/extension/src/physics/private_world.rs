//! A physics world of its own, built from plain data, which the game can neither see nor change.

use std::cell::RefCell;
use std::rc::Rc;

use godot::classes::node::{InternalMode, ProcessMode};
use godot::classes::physics_server_2d::AreaParameter;
use godot::classes::sub_viewport::UpdateMode;
use godot::classes::{
    AnimatableBody2D, Area2D, CollisionObject2D, PhysicsDirectSpaceState2D, StaticBody2D,
    SubViewport, TileMapLayer, World2D,
};
use godot::prelude::*;

use super::body::Body;
use crate::support::scripts::Scripts;
use crate::support::threads::{
    physics_is_readable, physics_is_threaded, physics_server, wait_for_physics,
};
use crate::support::watched::Watched;
use crate::world::index::LevelIndex;
use crate::world::plain::level::PlainLevel;
use crate::world::plain::tile_layer::Cell;

/// The engine makes the bodies of about this many tiles at a time.
const CELLS_AT_ONCE: usize = 256;
/// Where a mover is while it is out of the level.
pub const PARKED: Transform2D =
    Transform2D::from_cols(Vector2::RIGHT, Vector2::DOWN, Vector2::new(-4e6, -4e6));
/// A map plays in at most this many worlds at once.
const MOST_WORLDS: usize = 4;

/// A world, with the object through which its space is asked.
type Space = (Gd<World2D>, Option<Watched<PhysicsDirectSpaceState2D>>);

/// Empty worlds. A threaded server makes one ready only in the physics frame, so they are kept.
#[derive(Clone, Default)]
pub struct SpareWorlds(Rc<RefCell<Vec<Space>>>);

pub struct PrivateWorld {
    viewport: Watched<SubViewport>,
    /// All that is in the world is under this, which is hidden.
    top: Watched<Node2D>,
    space: Space,
    spares: SpareWorlds,
    pub objects: Vec<Watched<CollisionObject2D>>,
    pub layers: Vec<(Watched<TileMapLayer>, Vec<Cell>)>,
    /// Each is far away until a bake puts it in its place.
    pub movers: Vec<Watched<CollisionObject2D>>,
}

impl SpareWorlds {
    /// Call in the physics frame, if the server is threaded.
    pub fn refill(&self) {
        let mut spares = self.0.borrow_mut();
        let count = spares.len().max(MOST_WORLDS);
        spares.resize_with(count, new_space);
    }

    pub fn has_one(&self) -> bool {
        physics_is_readable() || !self.0.borrow().is_empty()
    }
}

fn new_space() -> Space {
    let world = World2D::new_gd();
    let space = physics_is_readable().then(|| world.get_direct_space_state()).flatten();
    (world, space.as_ref().map(Watched::new))
}

impl PrivateWorld {
    /// Adding it notifies `host`, which must not be borrowed.
    pub fn new(host: &mut Gd<Node2D>, spares: &SpareWorlds, gravity: Vector2) -> Self {
        let space = spares.0.borrow_mut().pop().unwrap_or_else(new_space);
        let (mut server, rid) = (physics_server(), space.0.get_space());
        let direction = gravity.normalized_or_zero();
        server.area_set_param(rid, AreaParameter::GRAVITY, &gravity.length().to_variant());
        server.area_set_param(rid, AreaParameter::GRAVITY_VECTOR, &direction.to_variant());
        let (mut viewport, mut top) = (SubViewport::new_alloc(), Node2D::new_alloc());
        viewport.set_world_2d(&space.0);
        viewport.set_update_mode(UpdateMode::DISABLED);
        viewport.set_size(Vector2i::splat(2));
        // Under a disabled parent its bodies would be taken out of the world.
        viewport.set_process_mode(ProcessMode::ALWAYS);
        top.set_visible(false);
        viewport.add_child(&top);
        unnoticed(&host.clone(), || {
            host.add_child_ex(&viewport).internal(InternalMode::BACK).done()
        });
        let (viewport, top, spares) = (Watched::new(&viewport), Watched::new(&top), spares.clone());
        Self {
            viewport,
            top,
            space,
            spares,
            objects: Vec::new(),
            layers: Vec::new(),
            movers: Vec::new(),
        }
    }

    pub fn add(&self, node: Gd<Node>) {
        match self.top.get() {
            Some(mut top) => unnoticed(&top.clone(), || top.add_child(&node)),
            None => node.free(),
        }
    }

    /// Calls `action` if the world leaves the tree with its host, before any node in it hears of that.
    pub fn before_leaving(&self, mut action: impl FnMut() + 'static) {
        if let Some(mut viewport) = self.viewport.get() {
            // The last child is the first to leave.
            let mut herald = Node::new_alloc();
            herald.connect("tree_exiting", &Callable::from_fn("before_leaving", move |_| action()));
            unnoticed(&viewport.clone(), || viewport.add_child(&herald));
        }
    }

    /// Builds the level, but for tiles whose middle is not `is_wanted`. It calls `pause` between its
    /// steps. None when that leaves more than `most` shapes and tiles.
    pub async fn fill(
        &mut self,
        level: &PlainLevel,
        (is_wanted, most): (&dyn Fn(Vector2) -> bool, usize),
        pause: impl AsyncFn(),
    ) -> Option<()> {
        let mut size = level.size();
        for plain in &level.layers {
            pause().await;
            let layer = plain.build_empty();
            let cells = plain.cells_in(&layer, is_wanted);
            size -= plain.cell_count() - cells.len();
            self.layers.push((Watched::new(&layer), cells));
            self.add(layer.upcast());
        }
        (size <= most).then_some(())?;
        for (layer, cells) in &self.layers {
            for cells in cells.chunks(CELLS_AT_ONCE) {
                pause().await;
                let mut layer = layer.get()?;
                cells.iter().for_each(|cell| cell.paint(&mut layer));
                layer.update_internals();
            }
        }
        let bodies = level.bodies.iter().map(|plain| (plain, false));
        for (plain, is_area) in bodies.chain(level.areas.iter().map(|plain| (plain, true))) {
            pause().await;
            let object: Gd<CollisionObject2D> = match is_area {
                true => Area2D::new_alloc().upcast(),
                false => StaticBody2D::new_alloc().upcast(),
            };
            plain.give_to(object.clone());
            self.objects.push(Watched::new(&object));
            self.add(object.upcast());
        }
        for mover in &level.movers {
            let mut body = AnimatableBody2D::new_alloc();
            body.set_sync_to_physics(false);
            body.set_collision_mask(0);
            body.set_collision_layer(0);
            mover.object.give_to(body.clone().upcast());
            body.set_transform(PARKED);
            self.movers.push(Watched::new(&body.clone().upcast()));
            self.add(body.upcast());
        }
        Some(())
    }

    /// Has the server take in what has been added, which it would otherwise do at its next step.
    pub fn settle(&self, scripts: Scripts, mut body: Body) {
        wait_for_physics(body.get_rid());
        // Godot's own server does so on a sweep. Others need a step, and offer one for a single space.
        let (mut server, step) = (physics_server(), StringName::from("space_step"));
        if server.has_method(&step) {
            _ = scripts.call(&mut server, &step, vslice![self.space.0.get_space(), 1.0 / 60.0]);
        }
        let place = body.get_global_transform();
        body.test_move(place, Vector2::ZERO);
    }

    /// Call once it is filled.
    pub fn index(&self) -> Option<Rc<LevelIndex>> {
        LevelIndex::of_still_world(&self.viewport.get()?.upcast(), self.space.1)
    }
}

impl Drop for PrivateWorld {
    fn drop(&mut self) {
        if let Some(viewport) = self.viewport.get() {
            unnoticed(&viewport.clone(), || viewport.free());
        }
        if physics_is_threaded() && self.space.1.is_some() {
            self.spares.0.borrow_mut().push(self.space.clone());
        }
    }
}

/// Changes the tree without its signals, on which a game may act for every node.
pub fn unnoticed(node: &Node, change: impl FnOnce()) {
    let mut tree = node.get_tree_or_null().filter(|tree| !tree.is_blocking_signals());
    tree.iter_mut().for_each(|tree| tree.set_block_signals(true));
    change();
    tree.iter_mut().for_each(|tree| tree.set_block_signals(false));
}
