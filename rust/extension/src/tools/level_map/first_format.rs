//! Tells whether a map in the first format is of this level. It has no fingerprint of the level's
//! plain data, so it is checked against what that format did store.

use godot::prelude::*;
use godot::register::info::PropertyUsageFlags;
use rust_platformer_level_map::{Character, Map, Terrain, fingerprint};

use super::mapped_character::changed_settings;
use super::source::Source;
use crate::physics::body_copy::BODY_SETTINGS;
use crate::support::scripts::{Scripts, engine_property};
use crate::world::plain::values::hash_of;
use crate::world::shapes;

const NEWER_MOVE_SETTINGS: [&str; 3] = ["finishes_after", "runs_alongside", "roots_on_floor"];

pub fn fits(scripts: Scripts, map: &Map, source: &Source, terrain: &Terrain) -> bool {
    let settings = fingerprint(&(character_hash(scripts, source), source.cell, source.bounds));
    map.settings == settings && map.has_links(&source.links) && map.has_same_boxes(terrain)
}

fn character_hash(scripts: Scripts, Source { mapped, .. }: &Source) -> u64 {
    let Character { tuning, gravity, delta, body, .. } = mapped.character;
    let mut parts = VarArray::new();
    if let Some(node) = mapped.node.get() {
        parts.extend(BODY_SETTINGS.map(|name| engine_property(&node.clone().upcast(), name)));
        for own in shapes::of(node.upcast_ref()).into_iter().filter(|own| own.enabled) {
            parts.push(&own.transform.to_variant());
            parts.push(&stored_numbers(scripts, &own.shape).to_variant());
        }
    }
    for own in mapped.moves.iter().filter_map(|own| own.get()) {
        let path = own.get_script().map(|script| script.get_path());
        parts.push(&path.unwrap_or_default().to_variant());
        parts.push(&stored_numbers(scripts, &own).to_variant());
    }
    let size = (body.size() * 64.0).round();
    fingerprint(&(changed_settings(tuning), gravity, delta, size, hash_of(&parts.to_variant())))
}

fn stored_numbers(scripts: Scripts, object: &Object) -> VarArray {
    use VariantType as Type;
    let kinds = [Type::BOOL, Type::INT, Type::FLOAT, Type::VECTOR2, Type::PACKED_VECTOR2_ARRAY];
    let names = super::variables::named(object.get_property_list(), PropertyUsageFlags::STORAGE);
    // That format was written before a move had these.
    let is_old = |name: &StringName| !NEWER_MOVE_SETTINGS.iter().any(|newer| name == newer);
    let values = names.into_iter().filter(is_old).map(|name| scripts.get(object, &name));
    values.filter(|value| kinds.contains(&value.get_type())).collect()
}
