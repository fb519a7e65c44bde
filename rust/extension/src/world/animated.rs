//! Where an animation puts nodes at any time, and which it has switched on. It reads the tracks, so
//! nothing is played or moved.

use std::collections::{BTreeMap, BTreeSet};

use godot::classes::animation::{LoopMode, TrackType, UpdateMode};
use godot::classes::{Animation, AnimationPlayer, Path2D, PathFollow2D};
use godot::prelude::*;

/// An animation moves a node when it sets a property whose name has one of these in it.
const PLACING: [&str; 6] = ["position", "rotation", "transform", "scale", "skew", "progress"];
/// These switch a shape or an area. Each comes with the value that means on.
const SWITCHING: [(&str, bool); 2] = [("disabled", false), ("monitoring", true)];
/// These change what a body, an area or a tile layer collides as, in a way that is not followed.
const RESHAPING: [&str; 7] = [
    "shape",
    "polygon",
    "collision_layer",
    "collision_mask",
    "collision_enabled",
    "enabled",
    "process_mode",
];

pub struct Tracks {
    animation: Gd<Animation>,
    /// The tracks that move each node, with the property that each sets.
    by_node: BTreeMap<InstanceId, Vec<(i32, String)>>,
    /// The track that switches each node, with the value that means on.
    switches: BTreeMap<InstanceId, (i32, bool)>,
    reshaped: BTreeSet<InstanceId>,
}

impl Tracks {
    pub fn of(player: &Gd<AnimationPlayer>, name: &StringName) -> Option<Self> {
        let animation = player.has_animation(name).then(|| player.get_animation(name))??;
        let root = player.get_node_or_null(&player.get_root_node())?;
        let (by_node, switches, reshaped) = Default::default();
        let mut tracks = Self { animation: animation.clone(), by_node, switches, reshaped };
        for track in 0..animation.get_track_count() {
            let path = animation.track_get_path(track).to_string();
            let (node, property) = path.split_once(':').unwrap_or_default();
            let acts =
                animation.track_is_enabled(track) && animation.track_get_key_count(track) > 1;
            if let Some(node) = acts.then(|| root.get_node_or_null(node)).flatten() {
                tracks.add(track, node.instance_id(), property);
            }
        }
        Some(tracks)
    }

    fn add(&mut self, track: i32, node: InstanceId, property: &str) {
        let varies = || self.keys_of(track).windows(2).any(|pair| pair[0].1 != pair[1].1);
        if PLACING.iter().any(|word| property.contains(word)) {
            self.by_node.entry(node).or_default().push((track, property.into()));
        } else if let Some(&(_, on)) = SWITCHING.iter().find(|it| it.0 == property && varies()) {
            self.switches.insert(node, (track, on));
        } else if RESHAPING.contains(&property.split(':').next().unwrap_or_default()) && varies() {
            self.reshaped.insert(node);
        }
    }

    fn keys_of(&self, track: i32) -> Vec<(f64, Variant)> {
        let animation = &self.animation;
        let read = |key| {
            (animation.track_get_key_time(track, key), animation.track_get_key_value(track, key))
        };
        (0..animation.track_get_key_count(track)).map(read).collect()
    }

    pub fn switches(&self, node: InstanceId) -> bool {
        self.switches.contains_key(&node)
    }

    pub fn reshapes(&self, node: InstanceId) -> bool {
        self.reshaped.contains(&node)
    }

    /// The time and the value of each key that switches `node`.
    pub fn switch_keys(&self, node: InstanceId) -> Vec<(f64, bool)> {
        let keys = self.switches.get(&node).into_iter().flat_map(|it| self.keys_of(it.0));
        keys.map(|(time, value)| (time, value.booleanize())).collect()
    }

    pub fn is_on(&self, node: InstanceId, time: f64) -> bool {
        let is_on = |&(track, on): &(i32, bool)| self.value_at(track, time).booleanize() == on;
        self.switches.get(&node).is_none_or(is_on)
    }

    pub fn moves(&self, node: InstanceId) -> bool {
        self.by_node.contains_key(&node)
    }

    pub fn loops(&self) -> bool {
        self.animation.get_loop_mode() != LoopMode::NONE
    }

    /// The seconds after which it is at its start again.
    pub fn period(&self) -> f64 {
        let goes_back = self.animation.get_loop_mode() == LoopMode::PINGPONG;
        f64::from(self.animation.get_length()) * if goes_back { 2.0 } else { 1.0 }
    }

    /// The place of `node` in its parent. `rest` gives what no track sets. The error is the name of a
    /// property that cannot be followed.
    pub fn place_at(
        &self,
        node: &Gd<Node2D>,
        rest: Transform2D,
        time: f64,
    ) -> Result<Transform2D, String> {
        let (mut position, mut rotation, mut scale) = (rest.origin, rest.rotation(), rest.scale());
        let mut is_turned = false;
        for (track, property) in self.by_node.get(&node.instance_id()).into_iter().flatten() {
            let value = self.value_at(*track, time);
            let number = || value.try_to_relaxed::<f32>().map_err(|_| property.clone());
            let vector = || value.try_to_relaxed::<Vector2>().map_err(|_| property.clone());
            is_turned |= !property.starts_with("position");
            match property.as_str() {
                "position" => position = vector()?,
                "position:x" => position.x = number()?,
                "position:y" => position.y = number()?,
                "rotation" => rotation = number()?,
                "rotation_degrees" => rotation = number()?.to_radians(),
                "scale" => scale = vector()?,
                "progress" | "progress_ratio" => {
                    let place = on_path(node, number()?, property == "progress_ratio");
                    let (point, angle) = place.ok_or_else(|| property.clone())?;
                    (position, rotation) = (point, angle.unwrap_or(rotation));
                }
                _ => return Err(property.clone()),
            }
        }
        Ok(match is_turned {
            true => {
                Transform2D::from_angle_scale_skew_origin(rotation, scale, rest.skew(), position)
            }
            false => Transform2D { origin: position, ..rest },
        })
    }

    fn value_at(&self, track: i32, time: f64) -> Variant {
        let (length, time) =
            (f64::from(self.animation.get_length()), time.rem_euclid(self.period()));
        let (time, is_on_way_back) = (time.min(2.0 * length - time), time > length);
        match self.animation.track_get_type(track) {
            TrackType::VALUE => {
                // A discrete key sets its value as it is passed, from either side.
                let is_backward = is_on_way_back
                    && self.animation.value_track_get_update_mode(track) == UpdateMode::DISCRETE;
                self.animation.value_track_interpolate_ex(track, time).backward(is_backward).done()
            }
            TrackType::BEZIER => self.animation.bezier_track_interpolate(track, time).to_variant(),
            _ => Variant::nil(),
        }
    }
}

/// The position that a PathFollow2D has at `progress`, and its rotation if the path turns it.
fn on_path(node: &Gd<Node2D>, progress: f32, is_ratio: bool) -> Option<(Vector2, Option<f32>)> {
    let follower = node.clone().try_cast::<PathFollow2D>().ok()?;
    let curve = follower.get_parent()?.try_cast::<Path2D>().ok()?.get_curve()?;
    let length = Some(curve.get_baked_length()).filter(|&length| length > 0.0)?;
    let progress = if is_ratio { progress * length } else { progress };
    let progress = match follower.has_loop() && progress != length {
        true => progress.rem_euclid(length),
        false => progress.clamp(0.0, length),
    };
    let is_cubic = follower.get_cubic_interpolation();
    let place = curve.sample_baked_with_rotation_ex().offset(progress).cubic(is_cubic).done();
    let offset = Vector2::new(follower.get_h_offset(), follower.get_v_offset());
    Some(match follower.is_rotating() {
        true => (place * offset, Some(place.a.angle())),
        false => (place.origin + offset, None),
    })
}
