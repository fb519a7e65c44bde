//! The character as plain data, as a bake sees it.

use godot::classes::character_body_2d::PlatformOnLeave;
use godot::classes::{CapsuleShape2D, CircleShape2D, RectangleShape2D};
use godot::prelude::*;
use godot::register::info::PropertyUsageFlags;
use rust_platformer_core::{Action, Tuning, Values, Vec2};
use rust_platformer_level_map::{Aabb, Character, Keys, fingerprint};

use super::variables::script_variables;
use crate::character::node::RustPlatformer;
use crate::character::node::RustPlatformerMove as Move;
use crate::physics::body::Body;
use crate::physics::body_copy::{self, BODY_SETTINGS};
use crate::support::frame::Frame;
use crate::support::scripts::{Scripts, runnable_script};
use crate::support::watched::Watched;
use crate::world::gravity::world_gravity;
use crate::world::plain::object::PlainObject;
use crate::world::plain::values::{Digest, Metadata, Properties, plain_copy};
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
/// The settings of RustPlatformerMove that change how it plays.
pub const MOVE_SETTINGS: [&str; 11] = [
    "action",
    "keeps_gravity",
    "keeps_steering",
    "keeps_jumping",
    "interrupted_by",
    "collider_height",
    "press_buffer_time",
    "remembered",
    "finishes_after",
    "runs_alongside",
    "roots_on_floor",
];
const NEEDS_TOOL: &str = "its script does not run in the editor. Put @tool in it.";

#[derive(Clone)]
pub struct MappedCharacter {
    pub node: Watched<RustPlatformer>,
    pub character: Character,
    pub frame: Frame,
    /// It is at the origin.
    pub body: PlainObject,
    pub mask: u32,
    /// The floors of every layer carry it.
    pub rides_all: bool,
    /// The game's own moves that are played.
    pub moves: Vec<Watched<Move>>,
    /// The name of each move that is on and cannot run here, and why.
    pub unplayed: Vec<(String, String)>,
}

impl MappedCharacter {
    /// `without` names moves to switch off.
    pub fn of(node: &mut Gd<RustPlatformer>, without: &[String]) -> Self {
        Self::with(node, &[], without)
    }

    /// `granted` names moves to switch on.
    pub fn with(node: &mut Gd<RustPlatformer>, granted: &[String], without: &[String]) -> Self {
        let body: Body = node.clone().upcast();
        let frame = Frame { up: body.get_up_direction() };
        let is_off = |name: &str| without.iter().any(|off| off == name);
        let mut values = Values::from(node.bind().tuning());
        let is_granted = |name: &str| granted.iter().any(|on| on == name);
        for (_, setting) in MOVES.iter().filter(|(name, _)| is_granted(name)) {
            values.get_mut(setting).into_iter().for_each(|value| *value = value.max(1.0));
        }
        let off = MOVES.iter().filter(|(name, _)| is_off(name)).map(|(_, setting)| *setting);
        for setting in off.chain(["push_force"]) {
            values.get_mut(setting).into_iter().for_each(|value| *value = 0.0);
        }
        let all: Vec<_> = node.bind_mut().own_moves().iter().filter_map(|own| own.get()).collect();
        let is_on = |own: &Gd<Move>| {
            // An attack or the like is no way of getting about, so the map never presses its button.
            let is_action = own.bind().runs_alongside && own.clone().bind_mut().has_own_button();
            let name = Move::key(own);
            (own.bind().enabled || is_granted(&name)) && !is_off(&name) && !is_action
        };
        let (moves, unplayed): (Vec<_>, Vec<_>) =
            all.into_iter().filter(is_on).partition(|own| runnable_script(own).is_some());
        let own_buttons = node.bind_mut().own_buttons();
        let button_of = |own: &Gd<Move>| {
            let shared = own.clone().bind_mut().shared_button().filter(|&it| it != Action::Jump);
            let own = own_buttons.iter().find(|(node, _)| *node == Watched::new(own));
            shared.map(Keys::bit_of).or(own.map(|(_, bit)| *bit))
        };
        let character = Character {
            tuning: values.checked(|_| {}),
            gravity: match node.bind().own_gravity_enabled {
                true => Vec2::NEG_Y * world_gravity(&body).length(),
                false => frame.to_local(world_gravity(&body)),
            },
            delta: body_copy::tick_length(),
            body: box_of(&body, frame),
            corner_radius: corner_radius(&body, frame),
            margin: body.get_safe_margin(),
            steepest_floor: (body.get_floor_max_angle() + 0.01).min(1.5).tan(),
            kept_floor_speed: match body.get_platform_on_leave() {
                PlatformOnLeave::ADD_VELOCITY => Aabb { low: Vec2::MIN, high: Vec2::MAX },
                PlatformOnLeave::ADD_UPWARD_VELOCITY => {
                    Aabb { low: Vec2::MIN.with_y(0.0), high: Vec2::MAX }
                }
                _ => Aabb::at(Vec2::ZERO),
            },
            has_own_moves: !moves.is_empty(),
            own_buttons: moves.iter().filter_map(button_of).fold(0, |bits, bit| bits | bit),
        };
        let mut plain =
            PlainObject::of(&body.clone().upcast(), &BODY_SETTINGS, Metadata::default());
        // A character that turns round by its scale is the same character.
        let Transform2D { a, b, .. } = plain.place;
        plain.place = Transform2D::from_cols(a * a.cross(b).signum(), b, Vector2::ZERO);
        let with_script = unplayed.iter().filter(|own| own.get_script().is_some());
        Self {
            node: Watched::new(node),
            character,
            rides_all: body.get_platform_floor_layers() == u32::MAX,
            frame,
            body: plain,
            mask: body.get_collision_mask(),
            moves: moves.iter().map(Watched::new).collect(),
            unplayed: with_script.map(|own| (Move::key(own), NEEDS_TOOL.into())).collect(),
        }
    }

    /// The moves that are on.
    pub fn move_names(&self) -> Vec<String> {
        let values = Values::from(self.character.tuning);
        let built_in = MOVES.iter().filter(|(_, setting)| values.get(setting) != Some(0.0));
        let own = self.moves.iter().filter_map(|own| Some(Move::key(&own.get()?)));
        built_in.map(|(name, _)| (*name).to_owned()).chain(own).collect()
    }

    /// Those that are off too, and whether any is one of the game's own.
    pub fn every_move_name(&self) -> (Vec<String>, bool) {
        let own = self.node.get().map(|mut node| node.bind_mut().own_moves()).unwrap_or_default();
        let names = own.iter().filter_map(|own| Some(Move::key(&own.get()?)));
        (MOVES.iter().map(|(name, _)| (*name).to_owned()).chain(names).collect(), !own.is_empty())
    }

    /// From the body's origin to between its feet.
    pub fn feet(&self) -> Vec2 {
        self.character.body.middle().with_y(self.character.body.low.y)
    }

    pub fn is_move_name(&self, name: &str) -> bool {
        let is_own = |node: Gd<RustPlatformer>| node.try_get_node_as::<Move>(name).is_some();
        MOVES.iter().any(|(known, _)| *known == name) || self.node.get().is_some_and(is_own)
    }

    /// A fingerprint of its body, its tuning, and its moves as the Inspector has them.
    pub fn hash(&self, scripts: Scripts) -> u64 {
        let Character { tuning, gravity, delta, own_buttons, .. } = self.character;
        let mut digest = Digest::default();
        for own in self.moves.iter().filter_map(|own| own.get()) {
            digest.add(own.get_script().map(|script| script.get_path()).unwrap_or_default());
            Properties::of(&own, &MOVE_SETTINGS).feed(&mut digest);
            for name in script_variables(&own, PropertyUsageFlags::STORAGE) {
                digest.add(plain_copy(&scripts.get(&own, &name)).unwrap_or_default());
            }
        }
        let moves = (own_buttons, digest.finish());
        fingerprint(&(changed_settings(tuning), gravity, delta, self.body.hash(), moves))
    }
}

/// By name, so that a release with more settings does not make a saved map stale.
pub fn changed_settings(tuning: Tuning) -> Vec<(&'static str, f32)> {
    let rows = Tuning::settings().zip(Values::from(tuning).0).zip(Values::default().0);
    let changed = rows.filter(|((_, value), default)| value != default);
    changed.map(|((setting, value), _)| (setting.name, value)).collect()
}

fn box_of(body: &Body, frame: Frame) -> Aabb {
    let shapes::Bounds { feet, size } = shapes::bounds(body, frame);
    let low = feet - Vec2::X * size.x / 2.0;
    Aabb { low, high: low + size }
}

/// As in [`Character::corner_radius`].
fn corner_radius(body: &Body, frame: Frame) -> Option<f32> {
    let enabled: Vec<_> = shapes::of(body).into_iter().filter(|own| own.enabled).collect();
    let [only] = &enabled[..] else {
        return None;
    };
    let Transform2D { a, b, .. } = body.get_global_transform() * only.transform;
    let is_upright = [a, b].iter().all(|&it| frame.to_local(it).abs().min_element() < 1e-4);
    let scale = Some(a.length()).filter(|scale| is_upright && (scale - b.length()).abs() < 1e-4);
    let shape = || only.shape.clone();
    let of_capsule = || Some(shape().try_cast::<CapsuleShape2D>().ok()?.get_radius());
    let of_circle = || Some(shape().try_cast::<CircleShape2D>().ok()?.get_radius());
    match shape().try_cast::<RectangleShape2D>() {
        Ok(_) => is_upright.then_some(0.0),
        Err(_) => Some(of_capsule().or_else(of_circle)? * scale?),
    }
}
