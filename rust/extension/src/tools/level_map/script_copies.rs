//! Gives the twin the scripts of the character and of its moves, with copies of their variables.

use godot::classes::{Resource, Script};
use godot::prelude::*;
use godot::register::info::PropertyUsageFlags;

use super::mapped_character::{MOVE_SETTINGS, MappedCharacter};
use super::variables::{object_in, script_variables};
use crate::character::node::RustPlatformer;
use crate::character::node::RustPlatformerMove as Move;
use crate::support::scripts::{Scripts, engine_property, runnable_script};
use crate::support::watched::Watched;
use crate::world::plain::values::{Digest, Properties, holds_object};

/// Objects that variables point to are copied this deep.
const DEEPEST: u8 = 3;
/// The nodes through which a script feels the level, and the method that has each look now.
const FEELERS: [(&str, &str); 2] =
    [("RayCast2D", "force_raycast_update"), ("ShapeCast2D", "force_shapecast_update")];

#[derive(Default)]
pub struct ScriptCopies {
    /// The copies of the moves that are played.
    pub moves: Vec<Watched<Move>>,
    /// The copies of rays and shape casts, each with the method that has it look.
    feelers: Vec<(Watched<Node>, StringName)>,
}

/// Each original, with its copy.
type Pairs = Vec<(Gd<Object>, Gd<Object>)>;

impl ScriptCopies {
    /// Scripts go on once the copies are in the tree, so that no `_ready()` looks for the sprites and
    /// sounds that a copy lacks. What `_ready()` left in the variables is copied instead.
    pub fn make(
        scripts: Scripts,
        mapped: &MappedCharacter,
        mut twin: Gd<RustPlatformer>,
    ) -> Option<Self> {
        let (mut character, mut this) = (mapped.node.get()?, Self::default());
        let moves: Vec<_> =
            character.bind_mut().own_moves().iter().filter_map(|it| it.get()).collect();
        let mut scripted: Vec<(Gd<Node>, Gd<Node>)> =
            vec![(character.upcast(), twin.clone().upcast())];
        for own in moves {
            let mut copy = Move::new_alloc();
            copy.set_name(&GString::from(&own.get_name()));
            copy.set_block_signals(true);
            twin.add_child(&copy);
            // One that is not played keeps its button, so that the others' have the same bits.
            Properties::of(&own, &MOVE_SETTINGS).give_to(&copy);
            copy.bind_mut().enabled = mapped.moves.contains(&Watched::new(&own));
            if copy.bind().enabled {
                this.moves.push(Watched::new(&copy));
                scripted.push((own.upcast(), copy.upcast()));
            }
        }
        let mut pairs = Pairs::new();
        for (original, copy) in &scripted {
            this.copy_feelers(original, copy.clone(), &mut pairs);
            pairs.push((original.clone().upcast(), copy.clone().upcast()));
        }
        for (original, mut copy) in scripted.iter().cloned() {
            if let Some(script) = runnable_script(&original) {
                scripts.set(&mut copy, "script", &script.to_variant());
                cut_ties(&mut copy);
            }
        }
        for (original, copy) in &scripted {
            copy_variables(
                scripts,
                (original.upcast_ref(), copy.clone().upcast()),
                &mut pairs,
                DEEPEST,
            );
            if let Ok((own, copy)) = original
                .clone()
                .try_cast()
                .and_then(|own: Gd<Move>| Ok((own, copy.clone().try_cast::<Move>()?)))
            {
                Properties::of(&own, &MOVE_SETTINGS).give_to(&copy);
                remember_everything(scripts, copy);
            }
        }
        Some(this)
    }

    /// The engine updates these once in a physics frame, and the twin plays thousands of ticks in one.
    pub fn feel(&self, scripts: Scripts) {
        for (mut node, method) in
            self.feelers.iter().filter_map(|(it, method)| Some((it.get()?, method)))
        {
            _ = scripts.call(&mut node, method, &[]);
        }
    }

    fn copy_feelers(&mut self, original: &Gd<Node>, mut parent: Gd<Node>, pairs: &mut Pairs) {
        for child in original.get_children().iter_shared() {
            let feeler = FEELERS.iter().find(|(class, _)| child.is_class(*class));
            let is_pivot = child.get_class() == "Node2D" && child.get_child_count() > 0;
            let mut copy: Gd<Node> = match (feeler, child.clone().try_cast::<Node2D>()) {
                (Some((class, method)), _) => {
                    let copy: Gd<Node> =
                        godot::classes::ClassDb::singleton().instantiate(*class).to();
                    let stored = super::variables::named(
                        copy.get_property_list(),
                        PropertyUsageFlags::STORAGE,
                    );
                    let names =
                        stored.iter().map(StringName::to_string).filter(|name| name != "script");
                    for name in names.chain(["transform".into()]) {
                        let value = engine_property(&child.clone().upcast(), &name);
                        godot::classes::ClassDb::singleton()
                            .class_set_property(&copy, &name, &value);
                    }
                    self.feelers.push((Watched::new(&copy), (*method).into()));
                    pairs.push((child.clone().upcast(), copy.clone().upcast()));
                    copy
                }
                (None, Ok(pivot)) if is_pivot => {
                    let mut copy = Node2D::new_alloc();
                    copy.set_transform(pivot.get_transform());
                    copy.upcast()
                }
                _ => continue,
            };
            copy.set_name(&GString::from(&child.get_name()));
            parent.add_child(&copy);
            self.copy_feelers(&child, copy, pairs);
        }
    }
}

/// A fingerprint of the character's rays and shape casts. One that has been turned round with the
/// character is the same.
pub fn hash_of_feelers(character: &Node) -> u64 {
    let mut digest = Digest::default();
    for (class, _) in FEELERS {
        for feeler in character.find_children_ex("*").type_(class).owned(false).done().iter_shared()
        {
            Properties::of(&feeler, &["enabled", "collision_mask", "collide_with_areas"])
                .feed(&mut digest);
            for name in ["position", "target_position"] {
                let place = engine_property(&feeler.clone().upcast(), name).try_to::<Vector2>();
                digest.add(place.map(|at| Vector2::new(at.x.abs(), at.y)).unwrap_or_default());
            }
        }
    }
    digest.finish()
}

/// Takes the scripts off the twin and its moves. Their `_ready()` never ran, so their `_exit_tree()`
/// must not.
pub fn remove_scripts(twin: Watched<RustPlatformer>) {
    if let Some(twin) = twin.get().map(Gd::upcast::<Node>) {
        for mut node in twin.get_children().iter_shared().chain([twin.clone()]) {
            Scripts::vouched_for().set(&mut node, "script", &Variant::nil());
        }
    }
}

/// Undoes what an `_init()` may have done to make the copy known to the game.
fn cut_ties(copy: &mut Gd<Node>) {
    for group in copy.get_groups().iter_shared().filter(|name| !name.begins_with("_")) {
        copy.remove_from_group(&group);
    }
    for connection in copy.get_incoming_connections().iter_shared() {
        let signal = connection.get_or_nil("signal").try_to::<Signal>();
        let callable = connection.get_or_nil("callable").try_to::<Callable>();
        if let (Ok(signal), Ok(callable)) = (signal, callable)
            && callable.is_custom()
                == callable.method_name().is_none_or(|name| !copy.has_method(&name))
        {
            signal.disconnect(&callable);
        }
    }
}

/// The search goes back and forth in time, so a move's every variable must go with it, and not only
/// those that it lists.
fn remember_everything(scripts: Scripts, mut copy: Gd<Move>) {
    let exported = script_variables(&copy, PropertyUsageFlags::STORAGE);
    let listed = copy.bind().remembered.clone();
    let is_state = |name: &StringName| {
        let value = scripts.get(&copy, name);
        (listed.contains(&GString::from(name)) || !exported.contains(name))
            && !(value.is_nil() || holds_object(&value))
    };
    let all = script_variables(&copy, PropertyUsageFlags::NONE).into_iter().filter(is_state);
    let remembered = all.map(|name| GString::from(&name)).collect();
    copy.bind_mut().set_remembered(remembered);
}

fn copy_variables(
    scripts: Scripts,
    (original, mut copy): (&Object, Gd<Object>),
    pairs: &mut Pairs,
    depth: u8,
) {
    let names = script_variables(&copy, PropertyUsageFlags::NONE).into_iter();
    let mut values: Vec<_> = names
        .map(|name| (copy_of(scripts, scripts.get(original, &name), pairs, depth), name))
        .collect();
    // A setter of a number may use a node that another variable holds.
    values.sort_by_key(|(value, _)| value.get_type() != VariantType::OBJECT);
    for (value, name) in values {
        if scripts.get(&copy, &name) != value {
            scripts.set(&mut copy, &name, &value);
        }
    }
}

/// Other nodes are not copied, and nor is a resource that has no script.
fn copy_of(scripts: Scripts, value: Variant, pairs: &mut Pairs, depth: u8) -> Variant {
    let kind = value.get_type();
    if matches!(kind, VariantType::ARRAY | VariantType::DICTIONARY) {
        return value.call("duplicate", vslice![true]);
    }
    if kind.ord() >= VariantType::PACKED_BYTE_ARRAY.ord() {
        return value.call("duplicate", &[]);
    }
    let Some(object) = object_in(&value) else {
        return if kind == VariantType::OBJECT { Variant::nil() } else { value };
    };
    if let Some((_, copy)) = pairs.iter().find(|(original, _)| *original == object) {
        return copy.to_variant();
    }
    let is_data = object.clone().try_cast::<Resource>().is_ok() && !object.is_class("Script");
    let script = runnable_script(&object)
        .filter(|script| is_data && depth > 0 && takes_no_arguments(script));
    let made = script.and_then(|mut it| scripts.call(&mut it, &"new".into(), &[]).ok());
    let Some(mut copy) = made.as_ref().and_then(object_in) else {
        return value;
    };
    copy.set_block_signals(true);
    pairs.push((object.clone(), copy.clone()));
    copy_variables(scripts, (&object, copy.clone()), pairs, depth - 1);
    copy.to_variant()
}

fn takes_no_arguments(script: &Script) -> bool {
    let count = |method: &VarDictionary, key| {
        method.get_or_nil(key).try_to::<AnyArray>().map_or(0, |it| it.len())
    };
    let methods = script.get_script_method_list();
    let constructor =
        methods.iter_shared().find(|method| method.get_or_nil("name").stringify() == "_init");
    constructor.is_none_or(|method| count(&method, "args") == count(&method, "default_args"))
}
