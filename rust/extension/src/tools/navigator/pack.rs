//! Keeps navigators that follow one node apart.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use godot::prelude::*;
use rust_platformer_core::Vec2;

use super::trip::Memory;

thread_local! {
    /// For each navigator with a spacing: the node that it follows, and its memory. Its place is read
    /// from there, so that a rewind puts that back too.
    static MEMBERS: RefCell<BTreeMap<InstanceId, Member>> = const { RefCell::new(BTreeMap::new()) };
}

pub struct Member {
    pub id: InstanceId,
    pub prey: InstanceId,
    pub memory: Rc<RefCell<Memory>>,
}

pub fn leave(id: InstanceId) {
    MEMBERS.with_borrow_mut(|members| members.remove(&id));
}

/// How far left and right `member` may go, to stay `spacing` behind those that are between it and `aim`
/// and within `height` of it.
pub fn room_for(member: Member, aim: Vec2, spacing: f32, height: f32) -> [f32; 2] {
    MEMBERS.with_borrow_mut(|members| {
        let (own_id, prey, own) = (member.id, member.prey, member.memory.borrow().place);
        members.insert(own_id, member);
        let way = (aim.x - own.x).signum();
        let is_ahead = |&(id, at): &(InstanceId, Vec2)| {
            // Those on one pixel go by their age. A tolerance would let three wait for each other in a ring.
            let rank = |id, at: Vec2| ((aim.x - at.x.round()).abs(), id);
            let is_first = rank(id, at) < rank(own_id, own);
            is_first && (at.y - own.y).abs() < height && (at.x - own.x) * way > -spacing
        };
        let pack = members.values().filter(|it| it.prey == prey);
        let places = pack.map(|it| (it.id, it.memory.borrow().place));
        let limits = places.filter(is_ahead).map(|(_, at)| at.x * way - spacing);
        let limit = limits.fold(f32::MAX, f32::min);
        if way > 0.0 { [f32::MIN, limit] } else { [-limit, f32::MAX] }
    })
}
