//! The `RustPlatformerDebug` node.

mod drawing;
mod history;

use godot::classes::control::{LayoutPreset, MouseFilter};
use godot::classes::node::InternalMode;
use godot::classes::notify::NodeNotification;
use godot::classes::{CanvasLayer, Control, ICanvasLayer};
use godot::init::is_editor_hint;
use godot::prelude::*;

use crate::character::node::RustPlatformer;
use crate::character::node::RustPlatformerMove;
use crate::character::node::lifecycle::{NO_CHARACTER, character_for};
use crate::character::node::move_script::SAID_NO;
use crate::support::complaints::{Complaints, ShownWarning};
use crate::support::threads;
use crate::support::watched::Watched;
use history::{History, Verdict};

/// An overlay that shows why a character did what it did.
///
/// Add it as a child of a RustPlatformer. It shows the state, the velocity, a trail, and a strip
/// of the last seconds with the coyote and buffer windows and each press. A press that did nothing
/// is explained in words. Turn `visible` off to hide it.
#[derive(GodotClass)]
#[class(init, tool, base = CanvasLayer)]
pub struct RustPlatformerDebug {
    /// The character to watch. Empty means the nearest one above this node.
    #[export(node_path = ("RustPlatformer"))]
    character: NodePath,
    /// Whether the character's recent path is drawn.
    #[export]
    #[init(val = true)]
    show_trail: bool,
    /// Whether the timing strip is drawn.
    #[export]
    #[init(val = true)]
    show_timing: bool,
    /// What became of the last press of jump, in words. Read-only.
    #[var(no_set)]
    last_press: GString,

    /// For each RustPlatformerMove of the character, whether it is in progress or why it did not
    /// start on the last tick, in words. Read-only.
    #[var(get, no_set)]
    move_reports: PhantomVar<PackedStringArray>,

    watched: Option<(InstanceId, [godot::signal::ConnectHandle; 4])>,
    canvas: Option<Watched<Control>>,
    warned_of_thread: bool,
    history: History,
    complaints: Complaints,
    warning: ShownWarning,
    base: Base<CanvasLayer>,
}

#[godot_api]
impl ICanvasLayer for RustPlatformerDebug {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::READY => {
                self.base_mut().set_process(true);
                if !is_editor_hint() {
                    self.update();
                }
            }
            NodeNotification::PROCESS if is_editor_hint() => {
                let (problem, node) = (self.problem(), self.base().clone());
                self.warning.refresh(problem, node.upcast());
            }
            NodeNotification::PROCESS
                if !threads::leaves_sub_thread(
                    &self.base().clone(),
                    &mut self.warned_of_thread,
                ) =>
            {
                self.update();
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.problem().into_iter().map(GString::from).collect()
    }
}

#[godot_api]
impl RustPlatformerDebug {
    #[func]
    fn get_move_reports(&self) -> PackedStringArray {
        let moves = self.find_character().map(|mut character| character.bind_mut().own_moves());
        let report = |node: Gd<RustPlatformerMove>| match node.bind().why_not {
            "" => format!("{}: in progress", node.get_name()),
            SAID_NO => {
                format!("{}: {}", node.get_name(), RustPlatformerMove::explain_refusal(&node))
            }
            reason => format!("{}: {reason}", node.get_name()),
        };
        moves
            .into_iter()
            .flatten()
            .filter_map(Watched::get)
            .map(|node| GString::from(&report(node)))
            .collect()
    }
}

impl RustPlatformerDebug {
    fn update(&mut self) {
        let character = self.find_character();
        if character.as_ref().map(Gd::instance_id) != self.watched.as_ref().map(|(id, _)| *id) {
            self.watch(character.as_ref());
        }
        if character.is_none() {
            let node = self.base().clone();
            self.complaints.error(&node, "set-up", NO_CHARACTER.into());
        }
        if !self.canvas.is_some_and(Watched::exists) {
            let mut canvas = Control::new_alloc();
            canvas.set_physics_interpolation_mode(
                godot::classes::node::PhysicsInterpolationMode::OFF,
            );
            // The engine does not draw a control whose own area is off the screen.
            canvas.set_anchors_preset(LayoutPreset::FULL_RECT);
            canvas.set_mouse_filter(MouseFilter::IGNORE);
            canvas.signals().draw().connect_other(&*self, Self::draw);
            self.canvas = Some(Watched::new(&canvas));
            self.base_mut().add_child_ex(&canvas).internal(InternalMode::BACK).done();
        }
        self.canvas.and_then(Watched::get).into_iter().for_each(|mut canvas| canvas.queue_redraw());
    }

    fn watch(&mut self, character: Option<&Gd<RustPlatformer>>) {
        let old_connections =
            self.watched.take().into_iter().flat_map(|(_, connections)| connections);
        old_connections
            .filter(|connection| connection.is_connected())
            .for_each(|connection| connection.disconnect());
        self.history = History::default();
        self.watched = character.map(|character| {
            let connections = [
                character.signals().after_move().connect_other(&*self, Self::record),
                character.signals().jumped().connect_other(&*self, |this, kind| {
                    this.judge(history::describe_jump(kind, this.history.wait_of_press()))
                }),
                character.signals().dropped_through().connect_other(&*self, |this| {
                    this.judge((Verdict::Worked("drop"), "Dropped through".into()))
                }),
                character.signals().jump_missed().connect_other(
                    &*self,
                    |this, reason, by_seconds| {
                        this.judge(history::describe_miss(reason, by_seconds));
                    },
                ),
            ];
            (character.instance_id(), connections)
        });
    }

    fn record(&mut self, delta: f64) {
        if let Some(character) =
            self.find_character().filter(|character| !character.bind().is_resimulating())
        {
            let position = character.get_global_position();
            self.history.record(
                delta as f32,
                position,
                character.bind().state(),
                &character.bind().tuning(),
            );
        }
    }

    fn judge(&mut self, (verdict, words): (Verdict, String)) {
        if self.find_character().is_some_and(|character| !character.bind().is_resimulating()) {
            self.last_press = GString::from(&words);
            self.history.judge_press(verdict);
        }
    }

    fn draw(&mut self) {
        let (Some(canvas), Some(character)) =
            (&mut self.canvas.and_then(Watched::get), self.find_character())
        else {
            return;
        };
        if self.show_trail {
            let to_layer = self.base().get_transform().affine_inverse();
            drawing::trail(canvas, &self.history, to_layer * character.get_canvas_transform());
        }
        let moves = self.get_move_reports();
        let timing = self.show_timing.then_some(&self.history);
        drawing::panel(
            canvas,
            character.bind().state(),
            character.get_velocity(),
            timing,
            &self.last_press,
            moves.as_slice(),
        );
    }

    fn find_character(&self) -> Option<Gd<RustPlatformer>> {
        character_for(&self.base(), &self.character).filter(|character| character.is_inside_tree())
    }

    fn problem(&self) -> Option<&'static str> {
        self.find_character().is_none().then_some(NO_CHARACTER)
    }
}
