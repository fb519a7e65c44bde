//! One message for each mistake, however often it is made.

use std::collections::BTreeMap;

use godot::classes::Engine;
use godot::prelude::*;

/// The last message on each topic, and the physics frame on which it last applied.
#[derive(Default)]
pub struct Complaints(BTreeMap<&'static str, (String, u64)>);

impl Complaints {
    pub fn error(&mut self, node: &Node, topic: &'static str, message: String) {
        let frame = Engine::singleton().get_physics_frames();
        // A bad value that changes from one tick to the next is still the same mistake.
        let repeated =
            self.0.get(topic).is_some_and(|(last, at)| *last == message || frame == at + 1);
        if !repeated {
            godot_error!("{}: {message}", describe(node));
        }
        self.0.insert(topic, (message, frame));
    }
}

/// The class and name by which a user finds `node` in the scene.
pub fn describe(node: &Node) -> String {
    format!("{} \"{}\"", node.get_class(), node.get_name())
}

/// A configuration warning that depends on other nodes, whose edits send no notification.
#[derive(Default)]
pub struct ShownWarning(Option<&'static str>);

impl ShownWarning {
    pub fn refresh(&mut self, warning: Option<&'static str>, mut node: Gd<Node>) {
        if std::mem::replace(&mut self.0, warning) != warning {
            node.call_deferred("update_configuration_warnings", &[]);
        }
    }
}

/// For a time, a height or the like.
pub fn check_amount(name: &str, value: f32) -> Result<(), String> {
    let most = rust_platformer_core::LARGEST_NUMBER;
    let advice = || format!("{name} is {value}, and is ignored. Use a number from 0 to {most}.");
    (0.0..=most).contains(&value).then_some(()).ok_or_else(advice)
}
