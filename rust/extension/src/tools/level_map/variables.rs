//! The script variables that a game's own moves can read or change: their own, the character's, those
//! of what these point to, static ones, and those of autoloads.

use std::collections::{BTreeMap, BTreeSet};

use godot::classes::{ProjectSettings, ResourceLoader, Script};
use godot::prelude::*;
use godot::register::info::PropertyUsageFlags;

use crate::character::node::RustPlatformerMove as Move;
use crate::support::scripts::{Scripts, runnable_script};
use crate::support::watched::Watched;
use crate::world::plain::values::{hash_of, plain_copy};

/// Objects are followed through this many variables, and this many are looked at in all.
const DEEPEST: usize = 2;
const MOST_HOLDERS: usize = 512;
/// The engine calls these, and no move does.
const CALLBACKS: [&str; 6] =
    ["_init", "_ready", "_process", "_physics_process", "_input", "_exit_tree"];

/// An object that has script variables, or a script that has static ones.
pub struct Holder {
    /// It names the object by the way to it, so that it is the same in the next run of the game.
    pub key: String,
    pub object: Watched<Object>,
    pub names: Vec<StringName>,
}

/// The values that some holders had at one moment.
#[derive(Default)]
pub struct Memory(Vec<Kept>);

pub struct Kept {
    pub key: String,
    pub holder: Watched<Object>,
    pub name: StringName,
    value: Variant,
    /// An array or a dictionary can be changed in place, so its contents are kept too.
    contents: Option<Variant>,
}

/// The names of the properties that have all of `usage`.
pub fn named(properties: Array<VarDictionary>, usage: PropertyUsageFlags) -> Vec<StringName> {
    let has_usage = |info: &VarDictionary| {
        let flags = info.get_or_nil("usage").try_to::<u32>();
        flags.is_ok_and(|flags| u64::from(flags) & usage.ord() == usage.ord())
    };
    let name = |info: VarDictionary| (&info.get_or_nil("name").stringify()).into();
    properties.iter_shared().filter(has_usage).map(name).collect()
}

pub fn script_variables(object: &Object, usage: PropertyUsageFlags) -> Vec<StringName> {
    let all = object.get_script().map(|script| script.get_script_property_list());
    named(all.unwrap_or_default(), usage | PropertyUsageFlags::SCRIPT_VARIABLE)
}

/// The object in `value`, unless that has been freed.
pub fn object_in(value: &Variant) -> Option<Gd<Object>> {
    (value.get_type() == VariantType::OBJECT).then(|| value.try_to().ok())?
}

/// The character and its moves, by the keys of their holders.
pub fn roots(character: Gd<Node>, moves: &[Watched<Move>]) -> Vec<(String, Gd<Object>)> {
    let moves = moves.iter().filter_map(|own| own.get()).map(|own| (Move::key(&own), own.upcast()));
    moves.chain([("character".into(), character.upcast())]).collect()
}

/// The autoloads, and the named classes that are loaded and that `counts`.
pub fn globals(node: &Node, counts: impl Fn(&str) -> bool) -> Vec<(String, Gd<Object>)> {
    let (settings, mut loader) = (ProjectSettings::singleton(), ResourceLoader::singleton());
    let top = node.get_tree_or_null().and_then(|tree| tree.get_root());
    let nodes = top.map(|top| top.get_children()).unwrap_or_default();
    let nodes = nodes.iter_shared().map(|node| (node.get_name().to_string(), node.upcast()));
    let autoloads = nodes.filter(|(name, _)| settings.has_setting(&format!("autoload/{name}")));
    let classes = settings.get_global_class_list();
    let classes = classes.iter_shared().filter_map(|class| {
        let (name, path) =
            (class.get_or_nil("class").to_string(), class.get_or_nil("path").stringify());
        (counts(&name) && loader.has_cached(&path)).then_some(())?;
        Some((name, loader.load(&path)?.upcast()))
    });
    autoloads.chain(classes).collect()
}

/// `roots`, the scripts that they have, and the objects that their variables point to.
pub fn holders(scripts: Scripts, roots: Vec<(String, Gd<Object>)>) -> Vec<Holder> {
    let mut seen: BTreeSet<_> = roots.iter().map(|(_, object)| object.instance_id()).collect();
    let mut open: Vec<_> = roots.into_iter().rev().map(|(key, object)| (key, object, 0)).collect();
    let mut all = Vec::new();
    while let Some((key, object, depth)) = open.pop().filter(|_| all.len() < MOST_HOLDERS) {
        let (names, next) = match object.clone().try_cast::<Script>() {
            Ok(script) => {
                let statics =
                    named(script.get_property_list(), PropertyUsageFlags::SCRIPT_VARIABLE);
                (statics, script.get_base_script())
            }
            Err(_) => {
                (script_variables(&object, PropertyUsageFlags::NONE), runnable_script(&object))
            }
        };
        let pointed = names.iter().filter(|_| depth < DEEPEST).filter_map(|name| {
            Some((format!("{key}.{name}"), object_in(&scripts.get(&object, name))?, depth + 1))
        });
        let script = next.map(|script| (format!("{key}'s class"), script.upcast(), depth));
        open.extend(
            pointed.chain(script).filter(|(_, object, _)| seen.insert(object.instance_id())),
        );
        all.push(Holder { key, object: Watched::new(&object), names });
    }
    all
}

/// The hash of each variable that holds plain data, by its key.
pub fn hashes(memory: &Memory) -> BTreeMap<String, u64> {
    let hash = |kept: &Kept| Some((kept.key.clone(), hash_of(kept.contents.as_ref()?)));
    memory.0.iter().filter_map(hash).collect()
}

impl Memory {
    pub fn of<'a>(scripts: Scripts, holders: impl IntoIterator<Item = &'a Holder>) -> Self {
        let mut all = Vec::new();
        for Holder { key, object: holder, names } in holders {
            for (object, name) in
                names.iter().filter_map(|name| Some((holder.get()?, name.clone())))
            {
                let (key, value) = (format!("{key}.{name}"), scripts.get(&object, &name));
                all.push(Kept { key, holder: *holder, name, contents: plain_copy(&value), value });
            }
        }
        Self(all)
    }

    pub fn all(&self) -> &[Kept] {
        &self.0
    }

    /// Those that are no longer as they were. A getter that never gives the same value twice, such as
    /// a clock, is no change.
    pub fn changed(&self, scripts: Scripts) -> impl Iterator<Item = &Kept> {
        self.0.iter().filter(move |kept| {
            let is_same = |object: Gd<Object>| {
                let now = scripts.get(&object, &kept.name);
                let before = kept.contents.as_ref().unwrap_or(&kept.value);
                now == *before
                    || hash_of(&now) == hash_of(before)
                    || now != scripts.get(&object, &kept.name)
            };
            !kept.holder.get().is_none_or(is_same)
        })
    }
}

impl Kept {
    pub fn kind(&self) -> VariantType {
        self.value.get_type()
    }

    pub fn put_back(&self, scripts: Scripts) {
        let is_shared = matches!(self.kind(), VariantType::ARRAY | VariantType::DICTIONARY);
        if let Some(contents) = self.contents.as_ref().filter(|_| is_shared) {
            let refill = if self.kind() == VariantType::ARRAY { "append_array" } else { "merge" };
            self.value.call("clear", &[]);
            self.value.call(refill, std::slice::from_ref(contents));
        }
        let value = self.contents.as_ref().filter(|_| !is_shared).unwrap_or(&self.value);
        self.holder.get().iter_mut().for_each(|object| scripts.set(object, &self.name, value));
    }
}

/// The words in the code of `moves`, and in that of each function of `others` that they name. None
/// where there is no code to read, as in an exported game.
pub fn words_used(moves: &[Gd<Object>], others: &[Holder]) -> Option<BTreeSet<String>> {
    let codes: Vec<_> = moves.iter().flat_map(code_of).collect();
    (!codes.is_empty()).then_some(())?;
    let mut words: BTreeSet<_> = codes.iter().flat_map(|code| words_in(code)).collect();
    let codes: Vec<_> =
        others.iter().filter_map(|it| it.object.get()).flat_map(|it| code_of(&it)).collect();
    let mut functions: Vec<Vec<_>> = codes
        .iter()
        .flat_map(|code| code.split("func ").skip(1))
        .map(|it| words_in(it).collect())
        .collect();
    let is_called = |function: &Vec<String>, words: &BTreeSet<String>| {
        function.first().is_some_and(|name| words.contains(name) && !CALLBACKS.contains(&&name[..]))
    };
    while let Some(index) = functions.iter().position(|function| is_called(function, &words)) {
        words.extend(functions.swap_remove(index));
    }
    Some(words)
}

fn code_of(object: &Gd<Object>) -> Vec<String> {
    let first = object.clone().try_cast::<Script>().ok().or_else(|| object.get_script());
    let all = std::iter::successors(first, |script| script.get_base_script());
    all.map(|script| script.get_source_code().to_string()).filter(|code| !code.is_empty()).collect()
}

fn words_in(code: &str) -> impl Iterator<Item = String> + '_ {
    let uncommented = code.lines().filter_map(|line| line.split('#').next());
    let words =
        uncommented.flat_map(|line| line.split(|it: char| !it.is_alphanumeric() && it != '_'));
    words.filter(|word| !word.is_empty()).map(String::from)
}
