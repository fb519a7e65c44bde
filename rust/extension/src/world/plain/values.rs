//! Named values of an object, and the hash of plain data.

use godot::classes::ClassDb;
use godot::global::var_to_bytes;
use godot::prelude::*;
use rust_platformer_level_map::fingerprint;

use crate::support::scripts::engine_property;

/// Containers are searched for objects this deep, which also ends one that holds itself.
const DEEPEST: u8 = 4;

/// Some of the properties of an engine class.
#[derive(Clone, Default)]
pub struct Properties(Vec<(&'static str, Variant)>);

/// A node's metadata.
#[derive(Clone, Default)]
pub struct Metadata(pub Vec<(StringName, Variant)>);

/// Gathers values, to hash them at once.
#[derive(Default)]
pub struct Digest(VarArray);

impl Properties {
    /// It leaves out those that the object's class, or this version of the engine, lacks.
    pub fn of<T: Inherits<Object>>(object: &Gd<T>, names: &[&'static str]) -> Self {
        let object = object.clone().upcast();
        let all = names.iter().map(|&name| (name, engine_property(&object, name)));
        Self(all.filter(|(_, value)| !value.is_nil()).collect())
    }

    pub fn one(name: &'static str, value: impl ToGodot) -> Self {
        Self(vec![(name, value.to_variant())])
    }

    /// With another value for one of them, if it has that.
    pub fn with(mut self, name: &str, value: impl ToGodot) -> Self {
        self.0.iter_mut().filter(|it| it.0 == name).for_each(|it| it.1 = value.to_variant());
        self
    }

    pub fn give_to<T: Inherits<Object>>(&self, object: &Gd<T>) {
        for (name, value) in &self.0 {
            ClassDb::singleton().class_set_property(&object.clone().upcast(), *name, value);
        }
    }

    pub fn feed(&self, digest: &mut Digest) {
        self.0.iter().for_each(|(_, value)| digest.add(value.clone()));
    }
}

impl Metadata {
    /// It leaves out the editor's own, and objects.
    pub fn of(node: &Node) -> Self {
        let names = node.get_meta_list();
        let names = names.iter_shared().filter(|name| !name.begins_with("_"));
        let mut all: Vec<_> = (names.map(|name| (node.get_meta(&name), name)))
            .filter_map(|(value, name)| Some((name, plain_copy(&value)?)))
            .collect();
        all.sort_by_cached_key(|(name, _)| name.to_string());
        Self(all)
    }

    /// Whether any is set that `counts`, by its name.
    pub fn has(&self, counts: impl Fn(&str) -> bool) -> bool {
        self.0.iter().any(|(name, value)| value.booleanize() && counts(&name.to_string()))
    }

    pub fn give_to(&self, node: &mut Node) {
        self.0.iter().for_each(|(name, value)| node.set_meta(name, value));
    }

    pub fn feed(&self, digest: &mut Digest) {
        for (name, value) in &self.0 {
            digest.add(GString::from(name));
            digest.add(value.clone());
        }
    }
}

impl Digest {
    pub fn add(&mut self, value: impl ToGodot) {
        self.0.push(&value.to_variant());
    }

    /// It is rounded, since a parent's transform does not round alike on every platform.
    pub fn add_place(&mut self, Transform2D { a, b, origin }: Transform2D) {
        let steps = [(a, 65536.0), (b, 65536.0), (origin, 64.0)];
        let rounded = steps.map(|(column, steps)| (column * steps).round() + Vector2::ZERO);
        self.add(PackedVector2Array::from(rounded));
    }

    pub fn finish(self) -> u64 {
        hash_of(&self.0.to_variant())
    }
}

pub fn hash_of(value: &Variant) -> u64 {
    fingerprint(&var_to_bytes(value).as_slice())
}

/// A copy that later changes to `value` do not reach. None for a value that holds an object.
pub fn plain_copy(value: &Variant) -> Option<Variant> {
    use VariantType as Type;
    match value.get_type() {
        _ if holds_object(value) => None,
        Type::CALLABLE | Type::SIGNAL | Type::RID => None,
        Type::ARRAY | Type::DICTIONARY => Some(value.call("duplicate", vslice![true])),
        kind if kind.ord() >= Type::PACKED_BYTE_ARRAY.ord() => Some(value.call("duplicate", &[])),
        _ => Some(value.clone()),
    }
}

pub fn holds_object(value: &Variant) -> bool {
    fn within(value: &Variant, depth: u8) -> bool {
        let items = match value.get_type() {
            VariantType::OBJECT => return true,
            VariantType::ARRAY if depth > 0 => value.try_to::<AnyArray>(),
            VariantType::DICTIONARY if depth > 0 => value.call("values", &[]).try_to(),
            _ => return false,
        };
        items.is_ok_and(|items| items.iter_shared().any(|item| within(&item, depth - 1)))
    }
    within(value, DEEPEST)
}
