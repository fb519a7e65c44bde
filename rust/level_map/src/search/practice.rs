//! Tries for one place again and again, and betters the attempts that come nearest.

use std::ops::ControlFlow::{self, Break, Continue};

use rust_platformer_core::{Snapshot, Vec2};

use super::attempt::{Aim, Attempt, Outcome};
use super::flight::{Arrival, FlightStatus};
use super::openings::Openings;
use super::state::Search;
use super::variation::Variations;
use crate::geometry::cell_of;
use crate::map::{AMPLE_SLACK, Footing, SpanId};

/// How many attempts are kept to vary.
const KEPT: usize = 5;
/// For a miss of under so many cells, the attempts that are made after the last one that did better.
const PATIENCE: [(f32, usize); 3] = [(0.6, 400), (2.0, 100), (f32::MAX, 30)];
const MOST_ATTEMPTS: usize = 2000;
/// After a near miss, this many other kinds of opening are bettered too. The nearest attempt may be of a
/// kind that can never quite get there.
const OTHER_KINDS: usize = 3;
/// The nearest of each so many scattered attempts is bettered.
const SCATTERED_FOR_EACH_BETTERED: usize = 100;
/// The ticks of a game's own moves are dear, so the varying stops after this many.
const MOST_OWN_MOVE_TICKS: u64 = 1500;
/// Measuring a miss stops after this many ticks in the engine. In a tight corner each is dearer still.
const MOST_TICKS_TO_MEASURE: u64 = 3000;
/// Any other practice stops after the first of these many, unless it has come within `HOPEFUL_CELLS`,
/// and then after the second.
const MOST_TICKS_TO_FIND: [u64; 2] = [2500, 20_000];
const HOPEFUL_CELLS: f32 = 2.0;
/// How often a way may fail its proof, or have too little slack, before a round is given up.
const MOST_SKIDS: usize = 120;
/// An attempt that comes within this many pixels of its aim has got there.
const THERE: f32 = 0.1;
/// One that gets there and does not land counts as missing by this many, so that a skid comes before it.
const NO_FOOTING: f32 = 3.0;

pub enum Aimed {
    /// With the seconds of slack of the leap, for a touch.
    Hit(f32),
    Missed(Option<Box<Outcome>>),
}

struct Tried {
    miss: f32,
    attempt: Attempt,
    outcome: Outcome,
}

/// What all the attempts at one place share.
struct Practice {
    home: SpanId,
    seed: Snapshot,
    aim: Aim,
    gaps: Vec<f32>,
    variations: Variations,
    /// The distance in which a miss is measured, for how long to go on.
    cell: f32,
    last_own_move_tick: u64,
    /// The engine's tick on which to give up, while it is far and once it has come near.
    last_engine_ticks: [u64; 2],
    least_miss: f32,
    /// The most slack of a touch that had too little.
    tight_touch: Option<f32>,
}

/// One run of attempts that vary one another.
#[derive(Default)]
struct Round {
    /// The nearest is first.
    best: Vec<Tried>,
    since_better: usize,
    skids: usize,
}

impl Round {
    fn keep(&mut self, tried: Tried) {
        if self.best.first().is_none_or(|first| tried.miss < first.miss - 0.05) {
            self.since_better = 0;
        }
        // Of two that miss alike the later is kept, so that the search drifts along a plateau.
        self.best.retain(|other| (other.miss - tried.miss).abs() > 0.01);
        let rank = self.best.partition_point(|other| other.miss < tried.miss);
        self.best.insert(rank, tried);
        self.best.truncate(KEPT);
    }

    fn miss(&self) -> f32 {
        self.best.first().map_or(f32::MAX, |first| first.miss)
    }
}

impl Search<'_> {
    /// Any new way from `home` counts as a hit of ground. A greater `effort` gives up later.
    pub(super) async fn aim(&mut self, home: SpanId, aim: Aim, effort: usize) -> Aimed {
        let Ok(seed) = Snapshot::decode(&self.map.span(home).seed) else {
            return Aimed::Missed(None);
        };
        let Openings { first, later, gaps } = self.openings(home, aim);
        let mut practice = Practice {
            home,
            seed,
            aim,
            gaps,
            variations: Variations::new(self.pilot.character, aim, self.map.cell),
            // The further a body flies, the more a small change at the start moves its landing.
            cell: self.map.cell.max(self.pilot.range.across(0.0) / 16.0) * effort as f32,
            last_own_move_tick: self.pilot.own_move_ticks
                + MOST_OWN_MOVE_TICKS * effort.isqrt() as u64,
            last_engine_ticks: if effort == 1 {
                MOST_TICKS_TO_FIND
            } else {
                [MOST_TICKS_TO_MEASURE; 2]
            }
            .map(|ticks| self.pilot.engine_ticks + ticks),
            least_miss: f32::MAX,
            tight_touch: None,
        };
        let mut round = Round::default();
        match self.practise(&mut practice, &mut round, [first, later], effort).await {
            Break(slack) => Aimed::Hit(slack),
            Continue(()) => {
                let nearest = round.best.into_iter().next().map(|tried| Box::new(tried.outcome));
                practice.tight_touch.map_or(Aimed::Missed(nearest), Aimed::Hit)
            }
        }
    }

    /// It breaks off at a hit, with the slack of that.
    async fn practise(
        &mut self,
        practice: &mut Practice,
        round: &mut Round,
        [first, later]: [Vec<Attempt>; 2],
        effort: usize,
    ) -> ControlFlow<f32> {
        let mut openings = Vec::new();
        for (is_first, attempts) in [(true, first), (false, later)] {
            for attempt in attempts {
                if self.is_spent() {
                    return Continue(());
                }
                openings
                    .push((self.make_attempt(practice, round, attempt.clone()).await?, attempt));
            }
            let Practice { home, aim, .. } = *practice;
            if is_first
                && effort == 1
                && (self.is_outdone(home, aim, round.miss()) || self.is_walled_off(home, aim))
            {
                return Continue(());
            }
        }
        self.better(practice, round, effort as f32).await?;
        if effort > 1 {
            return Continue(());
        }
        let is_near = round.miss() <= practice.cell * PATIENCE[0].0;
        if is_near {
            self.better_other_kinds(practice, openings).await?;
        }
        if is_near || self.is_in_the_way(practice) {
            self.scatter(practice).await?;
        }
        Continue(())
    }

    /// Whether something stands between. Through open air, the openings have the longest flight.
    fn is_in_the_way(&self, Practice { home, aim, gaps, .. }: &Practice) -> bool {
        let from = self.map.span(*home).point_by(aim.bounds().middle());
        !gaps.is_empty() || self.hazard_between(from, aim.nearest_to(from)).is_some()
    }

    async fn scatter(&mut self, practice: &mut Practice) -> ControlFlow<f32> {
        if self.map.span(practice.home).footing != Footing::Floor {
            return Continue(());
        }
        let (mut round, mut tried) = (Round::default(), Vec::new());
        for attempt in self.scattered(practice.home, practice.aim) {
            if self.must_give_up(practice, &round) {
                break;
            }
            let miss = self.make_attempt(practice, &mut round, attempt.clone()).await?;
            // One that is too fast to stop there is not near, however close it passes.
            let skid = self.pilot.character.skid_from(self.pilot.state().velocity().x, 1.0).abs();
            tried.push((miss + (skid - practice.aim.bounds().size().x).max(0.0), attempt));
        }
        tried.sort_by(|a, b| a.0.total_cmp(&b.0));
        let count = tried.len().div_ceil(SCATTERED_FOR_EACH_BETTERED);
        self.better_each(practice, tried.into_iter().take(count), 0.25).await
    }

    /// Betters each in a round of its own.
    async fn better_each(
        &mut self,
        practice: &mut Practice,
        attempts: impl Iterator<Item = (f32, Attempt)>,
        effort: f32,
    ) -> ControlFlow<f32> {
        for (_, attempt) in attempts {
            let mut round = Round { skids: MOST_SKIDS / 2, ..Round::default() };
            self.make_attempt(practice, &mut round, attempt).await?;
            self.better(practice, &mut round, effort).await?;
        }
        Continue(())
    }

    fn must_give_up(&self, practice: &Practice, round: &Round) -> bool {
        let is_hopeful = practice.least_miss < HOPEFUL_CELLS * practice.cell;
        round.skids >= MOST_SKIDS
            || self.pilot.own_move_ticks >= practice.last_own_move_tick
            || self.pilot.engine_ticks >= practice.last_engine_ticks[usize::from(is_hopeful)]
            || self.is_spent()
    }

    /// `openings` each come with their miss.
    async fn better_other_kinds(
        &mut self,
        practice: &mut Practice,
        mut openings: Vec<(f32, Attempt)>,
    ) -> ControlFlow<f32> {
        openings.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut kinds = Vec::new();
        openings.retain(|(_, attempt)| {
            let is_new = !kinds.contains(&attempt.kind());
            kinds.extend(is_new.then(|| attempt.kind()));
            is_new
        });
        self.better_each(practice, openings.into_iter().skip(1).take(OTHER_KINDS), 0.5).await
    }

    async fn better(
        &mut self,
        practice: &mut Practice,
        round: &mut Round,
        effort: f32,
    ) -> ControlFlow<f32> {
        for _ in 0..MOST_ATTEMPTS {
            let cells = round.miss() / practice.cell;
            let patience = PATIENCE.iter().find(|&&(under, _)| cells < under).map_or(0, |it| it.1);
            round.since_better += 1;
            if round.best.is_empty()
                || round.since_better as f32 > patience as f32 * effort
                || self.must_give_up(practice, round)
            {
                break;
            }
            let Tried { attempt, outcome, .. } =
                &round.best[practice.variations.pick(round.best.len())];
            let varied = practice.variations.of(attempt, outcome);
            self.make_attempt(practice, round, varied).await?;
        }
        Continue(())
    }

    /// Goes on with the size of its miss, or breaks off with the slack of a hit.
    async fn make_attempt(
        &mut self,
        practice: &mut Practice,
        round: &mut Round,
        attempt: Attempt,
    ) -> ControlFlow<f32, f32> {
        self.pilot.yield_if_over_budget().await;
        let Practice { home, aim, .. } = *practice;
        let start = (home, &practice.seed);
        let Some(outcome) = self.play_attempt(start, &attempt, (aim, &practice.gaps)) else {
            return Continue(f32::MAX);
        };
        let (mut miss, is_touch) = (outcome.miss, matches!(aim, Aim::Touch(_)));
        if let (Aim::Touch(area), 0.0) = (aim, miss) {
            let slack = self.keep_leap(home, &outcome.rest, &outcome.inputs, area).await;
            if let Some(slack) = slack.filter(|&slack| slack >= self.min_slack) {
                return Break(slack);
            }
            practice.tight_touch = practice.tight_touch.into_iter().chain(slack).reduce(f32::max);
            miss = AMPLE_SLACK - slack.unwrap_or(0.0);
        } else if matches!(outcome.status, FlightStatus::On(_) | FlightStatus::OnNewGround) {
            let run_out = self.run_out_past(aim);
            match self.arrive(home, &outcome.rest, &outcome.inputs, outcome.status).await {
                Arrival::New if !is_touch => return Break(AMPLE_SLACK),
                Arrival::Tight(slack) => miss = AMPLE_SLACK - slack,
                Arrival::Skid => miss += 0.5 + run_out / 40.0,
                Arrival::New | Arrival::Known => {}
            }
        }
        if miss != outcome.miss {
            round.skids += 1;
        } else if miss < THERE && !is_touch {
            // It has got there and found no new footing, as on a spring or in a dash along the top.
            round.skids += MOST_SKIDS / 20;
            miss += NO_FOOTING;
        }
        practice.least_miss = practice.least_miss.min(miss);
        round.keep(Tried { miss, attempt, outcome });
        Continue(miss)
    }

    /// How far past the middle of `aim` the body would stop, if the ground went on.
    fn run_out_past(&self, aim: Aim) -> f32 {
        let (speed, x) = (self.pilot.state().velocity().x, self.pilot.position().x);
        let skid = self.pilot.character.skid_from(speed, 1.0);
        ((x + skid - aim.bounds().middle().x) * speed.signum()).max(0.0)
    }

    /// Whether a span that `home` leads to has come clearly nearer to `aim` with its first attempts.
    fn is_outdone(&mut self, home: SpanId, aim: Aim, miss: f32) -> bool {
        let key = [aim.bounds().low, aim.bounds().high].map(|corner| cell_of(corner, Vec2::ONE));
        let (least, by) = *self.nearest_openings.entry(key).or_insert((miss, home));
        if miss < least {
            self.nearest_openings.insert(key, (miss, home));
        }
        by != home
            && miss > least.max(self.map.cell) + self.map.cell / 2.0
            && self.claims.leaves_to(by)
    }
}
