//! Nodes that something moves on frame after frame. The engine knows no velocity for a static body
//! or a tile layer, however it is moved, so that is measured here.

use std::collections::BTreeMap;

use godot::classes::CanvasItem;
use godot::prelude::*;

/// A node that has stood for this many seconds has stopped for good. A lift waits less at its ends.
const LONGEST_WAIT: f32 = 5.0;
/// Until a node has been seen to go on after a wait, it counts as still after this many seconds.
const STOPPED_AFTER: f32 = 0.045;
/// A node that has moved only once was put somewhere else. It is watched for this many seconds.
const SECOND_MOVE_WITHIN: f32 = 0.12;
/// One that goes further than this many pixels in a frame was put there.
const FURTHEST_STEP: f32 = 64.0;

#[derive(Default)]
pub struct Movers(BTreeMap<InstanceId, Mover>);

/// Its places are those in its parent, so that a level that moves as a whole has one mover.
#[derive(Default)]
struct Mover {
    place: Transform2D,
    last_place: Transform2D,
    /// How often it has moved in a row, up to 2.
    moves: u8,
    still_for: f32,
    /// It has stopped and gone on again, as a lift does and a door does not.
    has_waited: bool,
    delta: f32,
}

impl Movers {
    /// Call for a node that is not where it was. It may be one of its parents that moves.
    pub fn suspect(&mut self, node: Gd<Node2D>) {
        for node in with_parents(node) {
            let place = node.get_transform();
            let mover = Mover { place, last_place: place, ..Mover::default() };
            self.0.entry(node.instance_id()).or_insert(mover);
        }
    }

    /// Call at the start of each physics frame.
    pub fn measure(&mut self) {
        self.0.retain(|&id, mover| {
            let Ok(node) = Gd::<Node2D>::try_from_instance_id(id) else {
                return false;
            };
            mover.last_place = std::mem::replace(&mut mover.place, node.get_transform());
            mover.delta = node.get_physics_process_delta_time() as f32;
            if mover.place != mover.last_place {
                mover.has_waited |= mover.still_for > STOPPED_AFTER;
                (mover.moves, mover.still_for) = ((mover.moves + 1).min(2), 0.0);
            } else if node.is_inside_tree() && node.can_process() {
                mover.still_for += mover.delta;
            }
            node.is_inside_tree()
                && mover.still_for < if mover.moves > 1 { LONGEST_WAIT } else { SECOND_MOVE_WITHIN }
        });
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether `node` is expected to go on moving, as `observer` sees it.
    pub fn keeps_moving(&self, node: Gd<Node2D>, observer: &Gd<Node>) -> bool {
        let goes_on = |it: &Mover| it.moves > 1 && (it.has_waited || it.still_for < STOPPED_AFTER);
        with_parents(node).any(|node| {
            self.0.get(&node.instance_id()).is_some_and(goes_on) && !node.is_ancestor_of(observer)
        })
    }

    /// How fast the global `point` of `node` moves, but for motion that `observer` shares. None for a
    /// node that nothing keeps moving.
    pub fn velocity(
        &self,
        node: Gd<Node2D>,
        point: Vector2,
        observer: &Gd<Node>,
    ) -> Option<Vector2> {
        let of_one = |node: Gd<Node2D>| {
            let mover = self.0.get(&node.instance_id()).filter(|mover| mover.moves > 1)?;
            (!node.is_ancestor_of(observer)).then_some(())?;
            let place =
                Some(node.get_global_transform()).filter(|it| it.determinant().is_normal())?;
            let own = place.affine_inverse() * point;
            let step = mover.place * own - mover.last_place * own;
            let parent = place * node.get_transform().affine_inverse();
            let is_steady = step.length() < FURTHEST_STEP && mover.delta > 0.0;
            Some(if is_steady { parent.basis_xform(step) / mover.delta } else { Vector2::ZERO })
        };
        with_parents(node).filter_map(of_one).reduce(|sum, part| sum + part)
    }
}

/// The node, and each one above it whose place moves it.
pub fn with_parents(node: Gd<Node2D>) -> impl Iterator<Item = Gd<Node2D>> {
    std::iter::successors(Some(node), |node| {
        node.get_parent().filter(|_| !node.is_set_as_top_level())?.try_cast().ok()
    })
}

/// What takes a place in the parent of `node` to the world.
pub fn parent_place(node: &Gd<Node2D>) -> Transform2D {
    let parent = node.get_parent().filter(|_| !node.is_set_as_top_level());
    let parent = parent.and_then(|parent| parent.try_cast::<CanvasItem>().ok());
    let parent = parent.map(|parent| parent.get_global_transform());
    parent.unwrap_or(Transform2D::IDENTITY)
}
