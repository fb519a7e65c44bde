//! All that a map is made from, read at one moment, and its fingerprint.

use godot::prelude::*;
use rust_platformer_level_map::{Aabb, Link, Map, fingerprint};

use super::fidelity::variables_of;
use super::link::RustPlatformerLink;
use super::mapped_character::MappedCharacter;
use crate::character::node::RustPlatformer;
use crate::support::scripts::Scripts;
use crate::support::watched::Watched;
use crate::world::plain::level::{PlainLevel, Scope};
use crate::world::shapes::corners;

/// The settings of the map's node that change the map.
#[derive(Clone, Copy)]
pub struct Settings {
    pub host: Watched<Node2D>,
    pub character: Watched<RustPlatformer>,
    pub cell_size: f32,
    pub bounds: Rect2,
    pub min_slack_ms: i32,
}

impl Settings {
    /// In seconds. Three ticks of 16.67 ms are 50 ms, however they are rounded.
    pub fn min_slack(&self) -> f32 {
        (self.min_slack_ms.clamp(0, 200) as f32 - 0.5).max(0.0) / 1000.0
    }
}

/// A room at some point of a game, in place of the level that the character is in.
pub struct Given {
    pub level: PlainLevel,
    pub links: Vec<Link>,
    /// The moves that have been granted by then.
    pub moves: Vec<String>,
}

pub struct Source {
    pub mapped: MappedCharacter,
    pub level: PlainLevel,
    pub links: Vec<Link>,
    pub cell: f32,
    pub bounds: Option<Aabb>,
    /// In seconds.
    pub min_slack: f32,
    /// The fingerprint of all but the level and its links.
    pub settings_hash: u64,
    pub hash: u64,
}

impl Source {
    /// `without` names moves to switch off. None if the map's node or the character has gone.
    pub fn read(
        scripts: Scripts,
        settings: Settings,
        without: &[String],
        given: Option<&Given>,
    ) -> Option<Self> {
        let mut character = settings.character.get().filter(|it| it.is_inside_tree())?;
        let mapped =
            MappedCharacter::with(&mut character, given.map_or(&[], |it| &it.moves), without);
        let (scope, has_own_moves) = (Scope::round(&character), mapped.character.has_own_moves);
        let read = || PlainLevel::read(scripts, &scope, &character.upcast(), has_own_moves);
        let level = given.map_or_else(read, |given| given.level.clone());
        let host = settings.host.get().filter(|it| it.is_inside_tree())?;
        let ways = |link: Gd<RustPlatformerLink>| {
            link.bind().ways(host.get_path_to(&link), mapped.frame, false)
        };
        let read = || Scope::round(&host).all().into_iter().flat_map(ways).collect();
        let mut links: Vec<_> = given.map_or_else(read, |given| given.links.clone());
        links.sort_by(|a, b| a.name.cmp(&b.name));

        let Settings { cell_size, bounds, .. } = settings;
        let cell =
            if cell_size >= 1.0 { cell_size.min(1024.0) } else { mapped.character.fitting_cell() };
        let in_frame = |corner| mapped.frame.to_local(host.get_global_transform() * corner);
        let bounds = (bounds.is_finite() && bounds.has_area())
            .then(|| Aabb::around(corners(bounds).into_iter().map(in_frame)));
        let min_slack = settings.min_slack();
        let settings_hash = fingerprint(&(mapped.hash(scripts), cell, bounds, min_slack));
        let hash = fingerprint(&(settings_hash, level.hash(), &links));
        Some(Self { mapped, level, links, cell, bounds, min_slack, settings_hash, hash })
    }

    /// Whether `map` was baked from this.
    pub fn gave(&self, scripts: Scripts, map: &Map) -> bool {
        map.remarks.source == Some(self.hash) && self.has_variables_of(scripts, map)
    }

    pub fn has_variables_of(&self, scripts: Scripts, map: &Map) -> bool {
        let then = &map.remarks.variables;
        let now = (!then.is_empty()).then(|| variables_of(scripts, &self.mapped, false));
        // The editor has variables that a game lacks, and the other way round.
        now.is_none_or(|now| {
            then.iter().all(|(key, hash)| now.get(key).is_none_or(|it| it == hash))
        })
    }
}
