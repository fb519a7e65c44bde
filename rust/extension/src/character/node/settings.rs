//! From the node's properties, its shared tuning and its modifiers to what a tick reads.

use rust_platformer_core::{Modifiers, Tuning, Values};

use super::RustPlatformer;

impl RustPlatformer {
    pub(super) fn value(&self, index: usize) -> f32 {
        self.runtime.settings.own.0[index]
    }

    pub(super) fn set_value(&mut self, index: usize, number: f32) {
        self.own_values_mut().0[index] = number;
    }

    pub(super) fn own_values_mut(&mut self) -> &mut Values {
        self.forget_tuning();
        &mut self.runtime.settings.own
    }

    pub(super) fn modifiers_mut(&mut self) -> &mut Modifiers {
        self.forget_tuning();
        self.runtime.timeline.keep_modifiers(&self.runtime.settings.modifiers);
        &mut self.runtime.settings.modifiers
    }

    pub(super) fn forget_tuning(&mut self) {
        self.runtime.settings.checked = None;
        self.runtime.motor.sleep.wake();
    }

    /// The settings in effect, before modifiers, bad numbers included.
    pub fn values(&self) -> Values {
        let own = self.runtime.settings.own;
        self.shared_tuning.as_ref().map_or(own, |shared| own.with_feel_of(shared.bind().values()))
    }

    /// What a tick would use: made safe, and with the modifiers applied.
    pub fn tuning(&self) -> Tuning {
        self.cached_tuning()
            .unwrap_or_else(|| self.runtime.settings.modifiers.apply(self.values().checked(|_| {})))
    }

    /// As `tuning`, and reports bad values.
    #[inline]
    pub(super) fn checked_tuning(&mut self) -> Tuning {
        self.cached_tuning().unwrap_or_else(|| self.check_tuning())
    }

    #[cold]
    fn check_tuning(&mut self) -> Tuning {
        let tuning = self.values().checked(|bad| self.complain(bad.setting.name, bad.to_string()));
        let tuning = self.runtime.settings.modifiers.apply(tuning);
        self.runtime.settings.checked = Some((tuning, self.shared_edition()));
        tuning
    }

    #[inline]
    fn cached_tuning(&self) -> Option<Tuning> {
        let (tuning, edition) = self.runtime.settings.checked.as_ref()?;
        (*edition == self.shared_edition()).then_some(*tuning)
    }

    fn shared_edition(&self) -> Option<u32> {
        self.shared_tuning.as_ref().map(|shared| shared.bind().edition())
    }
}
