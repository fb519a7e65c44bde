//! Puts the verdict on a game into words.

use rust_platformer_core::Vec2;
use rust_platformer_level_map::game::{Deed, Fault, Flaw, Held, Step, Thing};

use super::super::findings::Problem;
use super::super::wording;
use super::atlas::Atlas;
use super::rooms::Spot;
use crate::support::frame::Frame;

/// A problem of a game, in one of its rooms.
pub struct Told {
    pub room: usize,
    pub problem: Problem,
    pub holds: Vec<String>,
    pub steps: Vec<String>,
}

impl Told {
    pub fn plain(room: usize, position: Vec2, label: &str, message: String) -> Self {
        Self {
            room,
            problem: Problem::new(position, label, message),
            holds: Vec::new(),
            steps: Vec::new(),
        }
    }
}

impl Atlas {
    /// As a mark names them, so that three orbs are `orb:3`.
    pub fn names_held(&self, held: Held) -> Vec<String> {
        let counted = self
            .game
            .names
            .iter()
            .enumerate()
            .map(|(index, name)| (name, self.game.count(index, held)));
        let named = |(name, count): (&String, u32)| {
            if count == 1 { name.clone() } else { format!("{name}:{count}") }
        };
        counted.filter(|it| it.1 > 0).map(named).collect()
    }

    pub fn room_name(&self, room: usize) -> &str {
        Some(self.rooms[room].scene.rsplit('/').next().unwrap_or_default())
            .filter(|it| !it.is_empty())
            .unwrap_or("the first room")
    }

    pub fn spot_of(&self, step: &Step) -> Option<&Spot> {
        match step.deed {
            Deed::Take(key) => self.keys.get(key),
            Deed::Cross(bridge) => self.bridges.get(bridge).map(|it| &it.0),
            Deed::Leave(exit) => self.exits[step.room].get(exit),
            Deed::Finish => self.rooms[step.room].goal.as_ref().map(|it| &it.0),
        }
    }

    pub fn tell_step(&self, step: &Step) -> String {
        let path = self.spot_of(step).map_or("", |spot| &spot.path);
        match step.deed {
            Deed::Take(_) => format!("take \"{path}\""),
            Deed::Cross(_) => format!("cross \"{path}\""),
            Deed::Leave(exit) => format!(
                "go by \"{path}\" to {}",
                self.room_name(self.game.rooms[step.room].exits[exit].to.0)
            ),
            Deed::Finish => format!("reach \"{path}\""),
        }
    }

    pub fn tell(&self, fault: &Fault, frame: Frame) -> Told {
        let Fault { flaw, room, position, .. } = *fault;
        let (name, goal) =
            (|number: usize| &self.game.names[number], || self.title(Thing::Goal, room));
        let (label, what) = match flaw {
            Flaw::Unreached(thing, miss) => {
                let miss = miss
                    .map(|miss| format!(" {}", wording::of_miss(&miss, frame)))
                    .unwrap_or_default();
                (
                    "Out of reach".into(),
                    format!("{} cannot be reached.{miss}", self.title(thing, room)),
                )
            }
            Flaw::GoalShut => (
                "Goal stays shut".into(),
                format!("{} is never touched with all that opens it.", goal()),
            ),
            Flaw::BehindOwnDoor { key, name: number } => (
                "Behind its own door".into(),
                format!(
                    "The key \"{}\" is behind its own door: it grants \"{1}\", and cannot be reached without \"{1}\".",
                    self.keys[key].path,
                    name(number)
                ),
            ),
            Flaw::NeededTwice(bridge) => (
                "Needed twice".into(),
                format!(
                    "\"{}\" is needed twice, and is gone after one use.",
                    self.bridges[bridge].0.path
                ),
            ),
            Flaw::SoftLock => (
                "Soft lock".into(),
                "A soft lock: this place can be entered, and the goal cannot be reached from it."
                    .into(),
            ),
            Flaw::SequenceBreak(number) => (
                format!("Reachable without {}", name(number)),
                format!("{} should need {}, and is reachable without it.", goal(), name(number)),
            ),
            Flaw::TooTight => (
                "Too tight".into(),
                format!(
                    "{} needs a press that is tighter than min_slack_ms on every way that was found.",
                    goal()
                ),
            ),
            Flaw::NoFloor(entrance) => (
                "No ground".into(),
                format!(
                    "The character finds nowhere safe to stand under {}. Put that on or above the ground, and clear of hazards.",
                    self.entrances[room][entrance]
                ),
            ),
        };
        let holds = self.names_held(fault.steps.last().map(|step| step.held).unwrap_or_default());
        let steps: Vec<_> = fault.steps.iter().map(|step| self.tell_step(step)).collect();
        let held = if holds.is_empty() { "nothing".into() } else { holds.join(", ") };
        let after = if steps.is_empty() {
            "straight from the start".into()
        } else {
            format!("after these steps: {}", steps.join(", "))
        };
        let mut problem =
            Problem::new(position, &label, format!("{what} The player holds {held}, {after}."));
        problem.miss = if let Flaw::Unreached(_, miss) = flaw { miss } else { None };
        Told { room, problem, holds, steps }
    }

    fn title(&self, thing: Thing, room: usize) -> String {
        let (kind, spot) = match thing {
            Thing::Goal => ("goal", self.rooms[room].goal.as_ref().map(|it| &it.0)),
            Thing::Key(key) => ("key", self.keys.get(key)),
            Thing::Exit(exit) => ("link", self.exits[room].get(exit)),
            Thing::Pickup(pickup) => {
                ("pickup", self.rooms[room].pickups.get(pickup).map(|it| &it.0))
            }
        };
        format!("The {kind} \"{}\"", spot.map_or("", |spot| &spot.path))
    }
}
