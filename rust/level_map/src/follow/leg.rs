//! The next thing that a follower has to do on its route.

use rust_platformer_core::Vec2;
use serde::{Deserialize, Serialize};

use super::leap::takeoff_of;
use crate::keys::Inputs;
use crate::map::{AMPLE_SLACK, Footing, Map, Way};
use crate::route::{EdgeId, Finish, Route};
use crate::steer::Steer;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Leg {
    /// It is None at the route's end.
    pub edge: Option<EdgeId>,
    /// What it plays there, to touch a target in the air.
    pub leap: Inputs,
    /// The edge passes the target.
    pub is_last: bool,
    /// Where the route goes on from, after the edge.
    pub onward: Vec2,
}

impl Leg {
    /// With what takes the body to its start. It walks or rides on from span to span without a stop,
    /// unless it has to turn round where two join.
    pub fn first_of(
        map: &Map,
        position: Vec2,
        Route { mut edges, ending }: Route,
    ) -> (Self, Steer) {
        let mut leap = Inputs::default();
        let passes = matches!(ending.finish, Finish::Passing(_));
        match ending.finish {
            Finish::Standing => {}
            Finish::Leap(inputs) => leap = inputs,
            Finish::Passing(index) => edges.push((ending.span, index)),
        }
        let is_plain = |&&edge: &&EdgeId| matches!(map.edge(edge).way, Way::Walk | Way::Ride);
        let all = edges.iter().take_while(is_plain).count().min(edges.len() - usize::from(passes));
        let place =
            |index: usize| edges.get(index).map_or(ending.rest, |&edge| map.edge(edge).start());
        let turns = |&index: &usize| {
            let [to_join, onward] = [place(index) - position, place(index + 1) - place(index)];
            let is_turn =
                to_join.x * onward.x < 0.0 && to_join.x.abs() > 0.5 && to_join.y.abs() > 0.25;
            is_turn && map.edge(edges[index]).way == Way::Walk
        };
        let walks = (0..all).find(turns).unwrap_or(all);
        let edge = edges.get(walks).copied();
        let last = map.span(edge.map_or(ending.span, |(span, _)| span));
        let grip =
            edges[..walks].iter().map(|&(span, _)| map.span(span).grip).fold(last.grip, f32::min);
        let steer = match last.footing {
            Footing::Deck { .. } => Steer::on_deck(),
            footing => Steer::to(place(walks), footing, grip),
        };
        // A leap to a point in the air has no measured slack.
        let is_tight =
            edge.map_or(leap.ticks() > 0, |edge| map.edge(edge).slack() < AMPLE_SLACK / 2.0);
        let steer = if is_tight && !last.is_deck() { steer.exactly() } else { steer };
        let takeoff = |&edge: &EdgeId| takeoff_of(map.edge(edge));
        let onward = edges.get(walks + 1).map_or(ending.rest, takeoff);
        (Self { edge, leap, is_last: passes && walks + 1 == edges.len(), onward }, steer)
    }

    pub fn inputs<'a>(&'a self, map: &'a Map) -> &'a Inputs {
        self.edge.and_then(|edge| map.edge(edge).inputs()).unwrap_or(&self.leap)
    }
}
