//! How much of a level one map takes in.

use super::job::Job;
use crate::geometry::Aabb;
use crate::ground::{Ground, Standing};
use crate::map::{Footing, Limit, Map};
use crate::player::{Player, yield_if};
use crate::terrain::Kind;

/// A bake goes this many cells from the start, and this many past the last piece of the level.
pub const FURTHEST_CELLS: f32 = 4096.0;
const MARGIN_CELLS: f32 = 48.0;
/// A level may have this many cells of ground, ladders, wind and water. That bounds the memory.
pub const MOST_PLACES: usize = 50_000;

pub fn bounds_of(job: &Job) -> Aabb {
    let origins = Aabb::around(job.origins.iter().copied());
    let targets = job.targets().map(|target| target.area);
    let content = job.terrain.extent().touched_by(job.character.body);
    let content = if content.size().min_element() >= 0.0 { content.join(origins) } else { origins };
    let mut bounds = content.grown(MARGIN_CELLS * job.cell);
    let lowest = targets.fold(content.low.y, |lowest, area| lowest.min(area.low.y));
    let under = Aabb { high: bounds.high.with_y(lowest - 2.0 * job.cell), ..bounds };
    // With nothing down there, a fall is over as soon as it has passed the last piece.
    if !job.terrain.has(under.moved(job.character.body.low), |kind| kind == Kind::Solid) {
        bounds.low.y = bounds.low.y.max(under.high.y);
    }
    let furthest = origins.grown(FURTHEST_CELLS * job.cell);
    job.bounds.unwrap_or(bounds).within(furthest)
}

/// None for a level that has more than `MOST_PLACES`. That is known before anything is played.
pub async fn ground_of(job: &Job<'_>, player: &dyn Player) -> Option<Ground> {
    let (character, bounds) = (job.character, bounds_of(job));
    let crouched = Some(character.tuning.crouch).filter(|crouch| crouch.crouch_enabled);
    let standing = Standing {
        cell: job.cell,
        height: crouched.map_or(f32::MAX, |it| it.crouch_height).min(character.body.size().y),
        steepest: character.steepest_floor,
        bounds: bounds.swept(character.body.low),
    };
    let (mut ground, mut in_zones) = (Ground::default(), 0.0);
    for obstacle in job.terrain.obstacles() {
        yield_if(player.must_pause()).await;
        ground.add(job.terrain, obstacle, standing);
        if matches!(obstacle.kind, Kind::Ladder | Kind::Force | Kind::Named) {
            let cells = obstacle.bounds.within(bounds).size() / job.cell;
            in_zones += cells.x.max(0.0) * cells.y.max(0.0);
        }
        (ground.parts().len() / 2 + in_zones as usize <= MOST_PLACES).then_some(())?;
    }
    Some(ground)
}

impl Map {
    /// Why the map is not the whole level, where that can be told from its spans.
    pub(super) fn find_limit(&self) -> Option<Limit> {
        let inside = self.bounds.grown(-2.0);
        let is_cut = self.spans.iter().any(|span| {
            let along = span.footing.axis();
            let ends = [span.trail[0], span.trail[span.trail.len() - 1]];
            matches!(span.footing, Footing::Floor | Footing::Ladder)
                && ends.into_iter().any(|end| (inside.nearest_to(end) - end).dot(along) != 0.0)
        });
        let is_empty = self.start.is_none_or(|(id, _)| {
            self.span(id).footing == Footing::Adrift && self.span(id).touches.is_empty()
        });
        is_empty.then_some(Limit::NoFloor).or(is_cut.then_some(Limit::Extent))
    }
}
