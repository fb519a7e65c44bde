//! The character as a bake sees it.

use godot::classes::Script;
use godot::global::var_to_bytes;
use godot::init::is_editor_hint;
use godot::prelude::*;
use godot::register::info::PropertyUsageFlags;
use rust_platformer_core::{Tuning, Values, Vec2};
use rust_platformer_level_map::{Aabb, Character, fingerprint};

use crate::character::node::RustPlatformer;
use crate::character::node::RustPlatformerMove as Move;
use crate::physics::body::Body;
use crate::physics::body_copy::{self, BODY_SETTINGS};
use crate::support::frame::Frame;
use crate::support::scripts::{Scripts, engine_property};
use crate::support::watched::Watched;
use crate::world::gravity::world_gravity;
use crate::world::shapes;

/// Each built-in move that a place can need, and the setting that is 0 without it.
const MOVES: [(&str, &str); 7] = [
    ("air_jump", "max_air_jumps"),
    ("wall_jump", "wall_jump_enabled"),
    ("dash", "dash_enabled"),
    ("climb", "climb_enabled"),
    ("ledge_grab", "ledge_grab_enabled"),
    ("crouch", "crouch_enabled"),
    ("run", "run_button_speed"),
];

#[derive(Clone)]
pub struct MappedCharacter {
    pub node: Watched<RustPlatformer>,
    pub character: Character,
    pub frame: Frame,
    pub mask: u32,
    /// The game's own moves that are played.
    pub moves: Vec<Watched<Move>>,
    /// Those that cannot run here: in the editor, each without `@tool`.
    pub unplayed: Vec<String>,
}

impl MappedCharacter {
    /// `without` names a move to switch off.
    pub fn of(node: &mut Gd<RustPlatformer>, without: Option<&str>) -> Self {
        let body: Body = node.clone().upcast();
        let frame = Frame { up: body.get_up_direction() };
        let mut values = Values::from(node.bind().tuning());
        let off = MOVES.iter().filter(|(name, _)| Some(*name) == without).map(|(_, off)| *off);
        for setting in off.chain(["push_force"]) {
            values.get_mut(setting).into_iter().for_each(|value| *value = 0.0);
        }
        let all: Vec<_> = node.bind_mut().own_moves().iter().filter_map(|own| own.get()).collect();
        let is_on = |own: &Gd<Move>| own.bind().enabled && Some(&*Move::key(own)) != without;
        let (moves, unplayed): (Vec<_>, Vec<_>) = all
            .into_iter()
            .filter(is_on)
            .partition(|own| runnable_script(own.upcast_ref()).is_some());
        let own_buttons = node.bind_mut().own_buttons();
        let is_played = |own: &Watched<Move>| moves.iter().any(|node| Watched::new(node) == *own);
        let character = Character {
            tuning: values.checked(|_| {}),
            gravity: frame.to_local(world_gravity(&body)),
            delta: body_copy::tick_length(),
            body: box_of(&body, frame),
            has_own_moves: !moves.is_empty(),
            own_buttons: (own_buttons.iter().filter(|(own, _)| is_played(own)))
                .fold(0, |bits, (_, bit)| bits | bit),
        };
        Self {
            node: Watched::new(node),
            character,
            frame,
            mask: body.get_collision_mask(),
            moves: moves.iter().map(Watched::new).collect(),
            unplayed: unplayed
                .iter()
                .filter(|own| own.get_script().is_some())
                .map(Move::key)
                .collect(),
        }
    }

    /// The moves that are on.
    pub fn move_names(&self) -> Vec<String> {
        let values = Values::from(self.character.tuning);
        let built_in = MOVES.iter().filter(|(_, setting)| values.get(setting) != Some(0.0));
        let own = self.moves.iter().filter_map(|own| Some(Move::key(&own.get()?)));
        built_in.map(|(name, _)| (*name).to_owned()).chain(own).collect()
    }

    pub fn is_move_name(&self, name: &str) -> bool {
        let is_own = |node: Gd<RustPlatformer>| node.try_get_node_as::<Move>(name).is_some();
        MOVES.iter().any(|(known, _)| *known == name) || self.node.get().is_some_and(is_own)
    }

    /// A fingerprint of all that decides how it moves.
    pub fn settings_hash(&self, scripts: Scripts) -> u64 {
        let Character { tuning, gravity, delta, body, .. } = self.character;
        let mut parts = VarArray::new();
        if let Some(node) = self.node.get() {
            BODY_SETTINGS
                .iter()
                .for_each(|&setting| parts.push(&engine_property(&node.clone().upcast(), setting)));
            for own in shapes::of(node.upcast_ref()).into_iter().filter(|own| own.enabled) {
                parts.push(&own.transform.to_variant());
                parts.push(&stored_values(scripts, own.shape.upcast_ref()).to_variant());
            }
        }
        for own in self.moves.iter().filter_map(|own| own.get()) {
            parts.push(
                &own.get_script().map(|script| script.get_path()).unwrap_or_default().to_variant(),
            );
            parts.push(&stored_values(scripts, own.upcast_ref()).to_variant());
        }
        let size = (body.size() * 64.0).round();
        fingerprint(&(changed_settings(tuning), gravity, delta, size, print_of(&parts)))
    }
}

/// By name, so that a release with more settings does not make a saved map stale.
fn changed_settings(tuning: Tuning) -> Vec<(&'static str, f32)> {
    let rows = Tuning::settings().zip(Values::from(tuning).0).zip(Values::default().0);
    let changed = rows.filter(|((_, value), default)| value != default);
    changed.map(|((setting, value), _)| (setting.name, value)).collect()
}

pub fn box_of(body: &Body, frame: Frame) -> Aabb {
    let shapes::Bounds { feet, size } = shapes::bounds(body, frame);
    let low = feet - Vec2::X * size.x / 2.0;
    Aabb { low, high: low + size }
}

pub fn print_of(values: &VarArray) -> u64 {
    fingerprint(&var_to_bytes(&values.to_variant()).as_slice())
}

pub fn runnable_script(object: &Object) -> Option<Gd<Script>> {
    object.get_script().filter(|script| script.is_tool() || !is_editor_hint())
}

/// The names of the properties that have one of `usage`.
pub fn properties(object: &Object, usage: PropertyUsageFlags) -> Vec<StringName> {
    let has_usage = |info: &VarDictionary| {
        info.get_or_nil("usage")
            .try_to::<u32>()
            .is_ok_and(|flags| u64::from(flags) & usage.ord() != 0)
    };
    let all = object.get_property_list();
    all.iter_shared()
        .filter(has_usage)
        .map(|info| (&info.get_or_nil("name").stringify()).into())
        .collect()
}

/// Its numbers and flags. Names and objects do not change how anything moves.
fn stored_values(scripts: Scripts, object: &Object) -> VarArray {
    use VariantType as Type;
    let kinds = [Type::BOOL, Type::INT, Type::FLOAT, Type::VECTOR2, Type::PACKED_VECTOR2_ARRAY];
    let values = properties(object, PropertyUsageFlags::STORAGE)
        .into_iter()
        .map(|name| scripts.get(object, &name));
    values.filter(|value| kinds.contains(&value.get_type())).collect()
}
