//! Keeps the plan of whatever steers the character in its snapshot.

use std::rc::Rc;

use rust_platformer_level_map::Keys;

use super::RustPlatformer;
pub use super::runtime::Planner;

impl RustPlatformer {
    pub fn set_planner(&mut self, planner: Option<Rc<dyn Planner>>) {
        self.runtime.planner = planner;
    }

    pub(super) fn save_plan(&self) -> Vec<u8> {
        self.runtime.planner.as_ref().map(|planner| planner.save()).unwrap_or_default()
    }

    pub(super) fn restore_plan(&mut self, plan: &[u8]) {
        let held: Option<Keys> =
            self.runtime.planner.as_ref().and_then(|planner| planner.load(plan));
        if let Some(keys) = held {
            let own_buttons = self.own_buttons();
            self.hold(keys, &own_buttons);
        }
    }
}
