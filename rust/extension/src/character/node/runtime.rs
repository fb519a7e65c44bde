//! What the character's node keeps besides its properties.

use std::cell::RefCell;
use std::rc::Rc;

use godot::prelude::*;
use rust_platformer_core::{
    Button, Buttons, LastMove, Modifiers, MoveRecord, StandingBox, State, Tuning, Values,
};
use rust_platformer_level_map::Keys;

use crate::character::input::InputReader;
use crate::character::motor::memory::Motor;
use crate::physics::body::{self, Body};
use crate::support::complaints::Complaints;
use crate::support::frame::Frame;
use crate::support::frames::frames;
use crate::support::watched::{Kept, Watched};

/// `Move` is the class of the character's own moves, which is declared above this file.
pub struct Runtime<Move: Inherits<Node>> {
    pub motor: Motor,
    pub settings: Settings,
    pub moves: OwnMoves<Move>,
    pub timeline: Timeline<Move>,
    pub planner: Option<Rc<dyn Planner>>,
    pub ticking: bool,
    /// A pause has just ended, by a key that is not meant for the character.
    pub resumed: bool,
    /// What was pressed while time stood still.
    pub frozen: Buttons<Button>,
    /// The seconds for which gravity has not pulled against a changed `up_direction`.
    pub adrift: f32,
    pub warned_of_thread: bool,
    pub actions: InputReader,
    /// The names are kept, since the typed signals build them from text each time.
    pub before_move: StringName,
    pub after_move: StringName,
    pub emitting: bool,
    pub complaints: RefCell<Complaints>,
}

/// What steers the character, and has a memory that must rewind with it.
pub trait Planner {
    fn save(&self) -> Vec<u8>;

    /// Returns what it holds for the next tick, if it is steering.
    fn load(&self, bytes: &[u8]) -> Option<Keys>;
}

pub struct OwnMoves<Move: Inherits<Node>> {
    /// They are in the order of the children.
    pub all: Rc<[Kept<Move>]>,
    pub current: Option<Watched<Move>>,
    /// Those in progress that run alongside the others, in the order of the children.
    pub alongside: Vec<Watched<Move>>,
    /// The children have changed since `all` was made.
    pub is_stale: bool,
    pub hook_names: Option<Rc<[StringName; 4]>>,
    /// How many scripts are running inside each other.
    pub depth: u8,
    /// How often one has started.
    pub starts: u64,
}

/// What one of the game's own moves has done so far. The level map judges it by this.
#[derive(Clone, Copy, Default)]
pub struct History {
    pub starts: u64,
    /// How many starts all the character's moves had made at this one's last.
    pub last_start: u64,
    pub has_finished: bool,
    pub has_awaited: bool,
}

/// What a move's script gave to `use_defaults()`.
#[derive(Default)]
pub struct ScriptDefaults {
    pub given: Vec<(StringName, Variant)>,
    /// The properties that the scene sets back to the class's own default.
    pub cleared: Vec<StringName>,
}

/// One of the game's own moves at some moment. It is encoded only if a snapshot asks for it.
pub struct MoveMemory<Move> {
    pub node: Watched<Move>,
    /// All but its name and its variables.
    pub record: MoveRecord,
    pub names: Rc<[StringName]>,
    pub values: Vec<Variant>,
}

impl<Move: Inherits<Node>> Runtime<Move> {
    /// Runs on construction, so that a scene's values and a script's `_ready` both win over it.
    pub fn for_new(mut body: Body) -> Self {
        body::set_defaults(&mut body);
        body.set_physics_process(!godot::init::is_editor_hint());
        Self {
            motor: Motor::default(),
            settings: Settings::default(),
            moves: OwnMoves {
                all: Rc::default(),
                current: None,
                alongside: Vec::new(),
                is_stale: true,
                hook_names: None,
                depth: 0,
                starts: 0,
            },
            timeline: Timeline { newest_tick: 0, restored_in: (0, 0), start_of_tick: None },
            planner: None,
            ticking: false,
            resumed: false,
            frozen: Buttons::default(),
            adrift: 0.0,
            warned_of_thread: false,
            actions: InputReader::default(),
            before_move: "before_move".into(),
            after_move: "after_move".into(),
            emitting: false,
            complaints: RefCell::default(),
        }
    }
}

#[derive(Default)]
pub struct Settings {
    pub own: Values,
    pub modifiers: Modifiers,
    /// What a tick uses, with the edition of the shared tuning that it was made from.
    pub checked: Option<(Tuning, Option<u32>)>,
}

/// A step from further back than this many ticks is taken for a new game, not for a repeat.
const LONGEST_REWIND: u32 = 1 << 16;

pub struct Timeline<Move> {
    /// The latest tick that has been run; a step up to it is a repeat.
    newest_tick: u32,
    /// The numbers of the drawn frame and the physics frame of the last restore.
    restored_in: (u64, u64),
    /// While a tick is half done, the character as it was before. Only whole ticks can be replayed.
    pub start_of_tick: Option<TickStart<Move>>,
}

pub struct TickStart<Move> {
    pub frame: Frame,
    pub is_mirrored: bool,
    pub is_turned: bool,
    pub standing_box: Option<StandingBox>,
    pub state: State,
    pub last_move: LastMove,
    pub local: Transform2D,
    pub velocity: Vector2,
    pub own_moves: Vec<MoveMemory<Move>>,
    /// Kept only once a handler changes them.
    pub modifiers: Option<Modifiers>,
}

impl<Move> Timeline<Move> {
    /// Returns whether the tick after `last` is a repeat.
    pub fn advance(&mut self, last: u32, automatic: bool) -> bool {
        let tick = last.wrapping_add(1);
        let is_repeat = !automatic && self.newest_tick.wrapping_sub(tick) < LONGEST_REWIND;
        if !is_repeat {
            self.newest_tick = tick;
        }
        is_repeat
    }

    pub fn note_restore(&mut self) {
        self.restored_in = frames();
    }

    /// A rollback repeats its ticks in the frame of the restore. Later ones are play that goes on from
    /// there, as from a checkpoint.
    pub fn is_replay(&self) -> bool {
        self.restored_in == frames()
    }

    pub fn end_at(&mut self, tick: u32) {
        self.newest_tick = tick;
    }

    /// Call before the modifiers change.
    pub fn keep_modifiers(&mut self, modifiers: &Modifiers) {
        if let Some(start) = &mut self.start_of_tick {
            start.modifiers.get_or_insert_with(|| modifiers.clone());
        }
    }

    pub fn end_move(&mut self) {
        self.start_of_tick = None;
    }
}
