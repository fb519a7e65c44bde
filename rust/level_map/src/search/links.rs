//! Ways that the game declares, since they cannot be played.

use rust_platformer_core::Vec2;
use serde::Serialize;

use super::state::Search;
use crate::geometry::Aabb;
use crate::map::{Edge, Way};
use crate::terrain::Kind;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Link {
    pub name: String,
    /// Where the feet are, at each end.
    pub from: Vec2,
    pub to: Vec2,
}

impl Search<'_> {
    /// Joins, and takes out of `links`, each that starts where the body has been.
    pub(super) async fn join_links(&mut self, links: &mut Vec<&Link>) {
        let (feet, reach) = (self.map.feet(), self.link_reach());
        let mut index = 0;
        while let Some(&link) = links.get(index) {
            self.pilot.yield_if_over_budget().await;
            let Some((from, start)) = self.map.locate(link.from - feet, reach, None) else {
                index += 1;
                continue;
            };
            links.swap_remove(index);
            // A little above, so that an end drawn on the ground's own line is not inside it.
            if let Some((to, landing)) = self.drop_in(link.to - feet + Vec2::Y).await {
                let edge =
                    Edge { to, path: vec![start, landing], way: Way::Link(link.name.clone()) };
                self.map.span_mut(from).edges.push(edge);
            } else {
                self.map.remarks.loose_links.push((link.name.clone(), link.to));
            }
        }
    }

    /// Of the links that were never joined, notes those that could not be from anywhere.
    pub(super) fn note_loose_links(&mut self, unjoined: &[&Link]) {
        let reach = self.link_reach();
        for link in unjoined.iter().filter(|link| self.map.bounds.contains(link.from)) {
            let area = Aabb { low: link.from - reach, high: link.from + reach };
            let has_ladder = self.pilot.terrain.has(area, |kind| kind == Kind::Ladder);
            if !has_ladder && self.ground.stretches(area, |_| true).is_empty() {
                self.map.remarks.loose_links.push((link.name.clone(), link.from));
            }
        }
    }

    /// How far the start of a link may be from where the feet are.
    fn link_reach(&self) -> Vec2 {
        self.map.body.size() + self.map.cell
    }
}
