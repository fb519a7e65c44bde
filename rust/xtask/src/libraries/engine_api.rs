//! The part of Godot 4.3's API that the extension is compiled against.
//!
//! gdext generates code for every class in the API, and binds every method as a library starts.
//! With only what is used, a build takes a fraction of the time, and the library loads in an
//! export template that was built without 3D or without modules.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use ring::digest;
use serde_json::Value;

use crate::paths::{files_under, root};
use crate::{cache, process};

/// What gdext itself needs. Base classes are added by themselves.
const FOR_GDEXT: &str = "ClassDB EditorPlugin Engine FileAccess InputEventAction MultiplayerAPI
    MultiplayerPeer Node3D OS PackedScene ResourceLoader ResourceSaver SceneTree ScriptExtension
    ScriptLanguageExtension Window";
/// Add a class here when the compiler does not find it in `godot::classes`.
const FOR_US: &str = "AnimatableBody2D AnimatedSprite2D Animation AnimationPlayer AnimationTree
    Area2D CanvasLayer CapsuleShape2D CharacterBody2D CircleShape2D CollisionShape2D
    ConcavePolygonShape2D ConfigFile Control ConvexPolygonShape2D Curve2D DirAccess
    EditorExportPlugin EditorUndoRedoManager Font GDExtensionManager Geometry2D Input
    InputEventJoypadButton InputEventJoypadMotion InputEventKey InputEventMouseButton
    InputEventMouseMotion InputMap KinematicCollision2D LineEdit Path2D PathFollow2D
    PhysicsDirectBodyState2D PhysicsDirectSpaceState2D PhysicsPointQueryParameters2D
    PhysicsRayQueryParameters2D PhysicsServer2D PhysicsShapeQueryParameters2D
    PhysicsTestMotionParameters2D PhysicsTestMotionResult2D PlaceholderTexture2D ProjectSettings
    RectangleShape2D RemoteTransform2D RigidBody2D SceneState SegmentShape2D SeparationRayShape2D
    Sprite2D SpriteFrames SubViewport TextEdit TextServer ThemeDB TileData TileMapLayer TileSet
    TileSetAtlasSource Time UndoRedo World2D";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Methods {
    /// For development, so that calling a new method does not rebuild gdext.
    All,
    Called,
}

/// Writes the API to a file that is named by its content, so cargo rebuilds only on a change.
pub fn write(methods: Methods) -> Result<PathBuf> {
    let mut api: Value =
        serde_json::from_str(&gdextension_api::version_4_3::load_extension_api_json())?;
    remove_prose(&mut api);
    let called = (methods == Methods::Called).then(words_in_source).transpose()?;
    trim(&mut api, called.as_ref())?;

    let text = api.to_string();
    let name = hex::encode(&digest::digest(&digest::SHA256, text.as_bytes()).as_ref()[..8]);
    let folder = cache::folder(&format!("engine-api/{name}"))?;
    cache::fill_once(&folder, |staging| Ok(fs::write(staging.join("api.json"), text)?))?;
    Ok(folder.join("api.json"))
}

/// It names classes that a member does not depend on.
fn remove_prose(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(remove_prose),
        Value::Object(fields) => {
            fields.retain(|name, _| !name.ends_with("description"));
            fields.values_mut().for_each(remove_prose);
        }
        _ => {}
    }
}

fn trim(api: &mut Value, called: Option<&BTreeSet<String>>) -> Result<()> {
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let bases: BTreeMap<_, _> = (list(api, "classes")?.iter())
        .map(|class| (text(&class["name"]), text(&class["inherits"])))
        .collect();
    let kept: BTreeSet<_> = (FOR_GDEXT.split_whitespace().chain(FOR_US.split_whitespace()))
        .flat_map(|name| std::iter::successors(Some(name), |&name| Some(bases.get(name)?.as_str())))
        .collect();
    let is_dropped = |word: &str| bases.contains_key(word) && !kept.contains(word);
    let is_usable = |member: &Value| !words(&member.to_string()).any(is_dropped);

    list(api, "singletons")?.retain(is_usable);
    list(api, "native_structures")?.retain(is_usable);
    list(api, "classes")?.retain(|class| !is_dropped(&text(&class["name"])));
    for class in list(api, "classes")? {
        // gdext needs the type alone, and a template without 3D has none of its methods.
        if class["name"] == "Node3D" {
            class["methods"] = Value::Null;
        }
        for members in ["methods", "properties", "signals"] {
            class[members].as_array_mut().into_iter().for_each(|all| all.retain(is_usable));
        }
        if let (Some(methods), Some(called)) = (class["methods"].as_array_mut(), called) {
            methods.retain(|method| {
                method["is_virtual"] == true || called.contains(&text(&method["name"]))
            });
        }
    }
    Ok(())
}

fn list<'a>(api: &'a mut Value, name: &str) -> Result<&'a mut Vec<Value>> {
    api[name].as_array_mut().with_context(|| format!("the API has no {name}"))
}

/// Every word that may name an engine method in our code or in gdext's.
fn words_in_source() -> Result<BTreeSet<String>> {
    let metadata = process::cargo_metadata()?;
    let gdext = (metadata["packages"].as_array().into_iter().flatten())
        .filter(|package| package["name"] == "godot-core" || package["name"] == "godot-macros")
        .filter_map(|package| package["manifest_path"].as_str())
        .map(|manifest| Path::new(manifest).with_file_name("src"));
    let mut found = BTreeSet::new();
    for folder in gdext.chain([root().join("rust/extension/src")]) {
        for (_, path) in files_under(&folder)? {
            let source = fs::read_to_string(path)?;
            let code = source.lines().filter(|line| !line.trim_start().starts_with("//"));
            // gdext's names for a method that it wraps, or that has default arguments.
            let plain = |word: &str| word.trim_start_matches("raw_").trim_end_matches("_ex").into();
            found.extend(code.flat_map(words).flat_map(|word| [word.into(), plain(word)]));
        }
    }
    Ok(found)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_')
}
