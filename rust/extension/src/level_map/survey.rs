//! Reads the level: its shapes, zones and links, and the bodies that move.

use godot::classes::area_2d::SpaceOverride;
use godot::classes::{
    AnimatableBody2D, Area2D, CollisionObject2D, ConcavePolygonShape2D, ConvexPolygonShape2D,
    PhysicsBody2D, SegmentShape2D, Shape2D, StaticBody2D, TileMapLayer, Viewport,
};
use godot::init::is_editor_hint;
use godot::prelude::*;
use rust_platformer_level_map::{Kind, Link, Piece, Terrain};

use super::link::RustPlatformerLink;
use super::subject::{Subject, print_of};
use super::task::Deadline;
use super::tiles;
use crate::level::marks::{Mark, Marked};
use crate::watched::Watched;

#[derive(Default)]
pub struct Survey {
    pub terrain: Terrain,
    pub links: Vec<Link>,
    /// Bodies that move, and areas that change gravity.
    pub left_out: Vec<Watched<Node>>,
}

/// The level that `host` is in.
pub fn level_of(host: &Node) -> Option<Gd<Node>> {
    match is_editor_hint() {
        true => host.get_tree_or_null()?.get_edited_scene_root(),
        false => host.get_viewport().map(Gd::upcast),
    }
}

pub async fn survey(host: Watched<Node2D>, subject: &Subject, deadline: &Deadline) -> Survey {
    let mut survey = Survey::default();
    let root = host.get().and_then(|host| level_of(&host));
    let mut open = Vec::from_iter(root.map(|root| (Watched::new(&root), false)));
    while let Some((watched, is_carried)) = open.pop() {
        deadline.breathe().await;
        let (Some(node), Some(host)) = (watched.get(), host.get()) else {
            continue;
        };
        let world = node.clone().try_cast::<Viewport>().ok().map(|view| view.find_world_2d());
        if world.is_some_and(|world| world != host.get_world_2d()) || !node.is_inside_tree() {
            continue;
        }
        let moves = is_carried || is_moving_body(&node);
        let children = node.get_children_ex().include_internal(true).done();
        open.extend(children.iter_shared().map(|child| (Watched::new(&child), moves)));
        if let Ok(object) = node.clone().try_cast::<CollisionObject2D>() {
            survey.add_object(object, subject, moves);
        } else if let Ok(link) = node.clone().try_cast::<RustPlatformerLink>() {
            survey.links.extend(link.bind().ways(host.get_path_to(&link), subject.frame));
        } else if let Ok(layer) = node.try_cast::<TileMapLayer>() {
            tiles::add_layer(&mut survey.terrain, layer, subject, deadline).await;
        }
    }
    survey.links.sort_by(|a, b| a.name.cmp(&b.name));
    survey
}

pub fn is_moving_body(node: &Gd<Node>) -> bool {
    let is_static = node.clone().try_cast::<StaticBody2D>().is_ok();
    node.clone().try_cast::<PhysicsBody2D>().is_ok()
        && (!is_static || node.clone().try_cast::<AnimatableBody2D>().is_ok())
}

impl Survey {
    fn add_object(&mut self, mut object: Gd<CollisionObject2D>, subject: &Subject, moves: bool) {
        let node: Gd<Node> = object.clone().upcast();
        let area = object.clone().try_cast::<Area2D>().ok();
        let layers = if area.is_some() { u32::MAX } else { subject.mask };
        let changes_gravity =
            |area: &Gd<Area2D>| area.get_gravity_space_override_mode() != SpaceOverride::DISABLED;
        let is_met = object.get_collision_layer() & layers != 0;
        let is_subject =
            subject.node.get().is_some_and(|own| own.instance_id() == node.instance_id());
        if area.as_ref().map_or(is_met && moves && !is_subject, changes_gravity) {
            self.left_out.push(Watched::new(&node));
        }
        if !is_met || moves {
            return;
        }
        let whole = Marked { node: node.clone(), tile: None };
        let is_conveyor = ["constant_linear_velocity", "constant_angular_velocity"]
            .map(|name| object.get(name))
            .iter()
            .any(Variant::booleanize);
        let marks = match area {
            Some(_) => zone_kinds(&whole, subject),
            None => Vec::from_iter((is_conveyor || has_surface(&whole)).then_some(Kind::Surface)),
        };
        // The physics server hears of a move only at the end of the frame.
        object.force_update_transform();
        let mut traits = marks_of(&node);
        traits.push(&object.get("constant_linear_velocity"));
        for owner in object.get_shape_owners().as_slice().iter().map(|&owner| owner as u32) {
            let is_one_way = object.is_shape_owner_one_way_collision_enabled(owner);
            let solid =
                area.is_none().then_some(if is_one_way { Kind::OneWay } else { Kind::Solid });
            let kinds: Vec<_> = marks.iter().copied().chain(solid).collect();
            if object.is_shape_owner_disabled(owner) || kinds.is_empty() {
                continue;
            }
            let place = object.get_global_transform() * object.shape_owner_get_transform(owner);
            let shapes = (0..object.shape_owner_get_shape_count(owner))
                .filter_map(|index| object.shape_owner_get_shape(owner, index));
            for outline in shapes.flat_map(outlines) {
                let outline: Vec<_> = outline
                    .into_iter()
                    .map(|point| subject.frame.to_local(place * point))
                    .collect();
                for &kind in &kinds {
                    self.terrain.add(Piece {
                        kind,
                        outline: outline.clone(),
                        traits: print_of(&traits),
                    });
                }
            }
        }
    }
}

/// The ways in which an area or a tile acts on this character.
pub fn zone_kinds(zone: &Marked, subject: &Subject) -> Vec<Kind> {
    let tuning = &subject.character.tuning;
    let has = |name: &str| Mark::new(name).is_set_on(zone);
    let is_named = || {
        let by_tile = zone.tile.as_ref().map(|tile| tiles::custom_data(&zone.node, tile));
        marks_of(&zone.node)
            .iter_shared()
            .chain(by_tile.iter().flat_map(|data| data.iter_shared()))
            .any(|value| value.booleanize())
    };
    let kinds = [
        (Kind::Hazard, has("hazard")),
        (Kind::Ladder, tuning.climb.climb_enabled && has("climbable")),
        (Kind::Force, tuning.zone.zones_enabled && (has("wind") || has("launch_height"))),
        (Kind::Named, subject.character.has_own_moves && is_named()),
    ];
    kinds.into_iter().filter_map(|(kind, applies)| applies.then_some(kind)).collect()
}

pub fn has_surface(solid: &Marked) -> bool {
    ["traction", "bounce", "slick"].into_iter().any(|name| Mark::new(name).on(solid).is_some())
}

/// The names and values of its metadata, but for the editor's own and objects.
pub fn marks_of(node: &Gd<Node>) -> VarArray {
    let names = node.get_meta_list();
    let names = names.iter_shared().filter(|name| !name.begins_with("_"));
    let pairs = names.map(|name| [name.to_variant(), node.get_meta(&name)]);
    pairs.filter(|[_, value]| value.get_type() != VariantType::OBJECT).flatten().collect()
}

pub fn corners(rect: Rect2) -> Vec<Vector2> {
    let (start, end) = (rect.position, rect.end());
    vec![start, Vector2::new(end.x, start.y), end, Vector2::new(start.x, end.y)]
}

fn outlines(shape: Gd<Shape2D>) -> Vec<Vec<Vector2>> {
    if let Ok(polygon) = shape.clone().try_cast::<ConvexPolygonShape2D>() {
        vec![polygon.get_points().to_vec()]
    } else if let Ok(lines) = shape.clone().try_cast::<ConcavePolygonShape2D>() {
        lines.get_segments().as_slice().chunks(2).map(<[_]>::to_vec).collect()
    } else if let Ok(segment) = shape.clone().try_cast::<SegmentShape2D>() {
        vec![vec![segment.get_a(), segment.get_b()]]
    } else if let Ok(normal) = shape.get("normal").try_to::<Vector2>() {
        // A WorldBoundaryShape2D: half of the plane.
        let middle = normal * shape.get("distance").try_to::<f32>().unwrap_or_default();
        let (along, down) = (normal.orthogonal() * Terrain::ENDLESS, -normal * Terrain::ENDLESS);
        vec![[-along, along, along + down, down - along].map(|corner| middle + corner).to_vec()]
    } else {
        vec![corners(shape.get_rect())]
    }
}
