//! A reference to an object that a script may free at any time.
//!
//! A game's library has gdext's liveness checks off. So whatever outlives a call that can run a
//! script is kept as one of these, which can only be reached through a check.

use std::marker::PhantomData;

use godot::prelude::*;

pub struct Watched<T>(InstanceId, PhantomData<T>);

impl<T: GodotClass> Watched<T> {
    pub fn new(object: &Gd<T>) -> Self {
        Self(object.instance_id_unchecked(), PhantomData)
    }

    /// For one call that can run a script, or for any number that cannot.
    pub fn get(self) -> Option<Gd<T>> {
        Gd::try_from_instance_id(self.0).ok()
    }

    pub fn exists(self) -> bool {
        self.0.lookup_validity()
    }
}

impl<T> Clone for Watched<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Watched<T> {}

impl<T> PartialEq for Watched<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

/// As a [`Watched`], for a node that is reached on every tick. It keeps the handle, which costs far more
/// to make than to check.
pub struct Kept<T: Inherits<Node>>(Gd<T>);

impl<T: Inherits<Node>> Kept<T> {
    pub fn new(node: Gd<T>) -> Self {
        Self(node)
    }

    pub fn watched(&self) -> Watched<T> {
        Watched::new(&self.0)
    }

    /// As [`Watched::get`].
    #[inline]
    pub fn get(&self) -> Option<Gd<T>> {
        self.watched().exists().then(|| self.0.clone())
    }
}
