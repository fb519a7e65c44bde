//! Ways that the game declares, since they cannot be played.

use rust_platformer_core::Vec2;
use serde::Serialize;

use super::state::Search;
use crate::map::{Edge, Way};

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
        let (feet, reach) = (self.map.feet(), self.map.body.size() + self.map.cell);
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
            }
        }
    }
}
