//! A body or an area as plain data.

use godot::classes::{ClassDb, CollisionObject2D, Shape2D};
use godot::prelude::*;

use super::values::{Digest, Metadata, Properties};
use crate::world::gates::Gate;
use crate::world::{marks, shapes};

/// Each class of shape, with the properties that say all about it.
const SHAPES: [(&str, &[&str]); 8] = [
    ("RectangleShape2D", &["size"]),
    ("ConvexPolygonShape2D", &["points"]),
    ("CapsuleShape2D", &["radius", "height"]),
    ("CircleShape2D", &["radius"]),
    ("ConcavePolygonShape2D", &["segments"]),
    ("SegmentShape2D", &["a", "b"]),
    ("WorldBoundaryShape2D", &["normal", "distance"]),
    ("SeparationRayShape2D", &["length", "slide_on_slope"]),
];

#[derive(Clone)]
pub struct PlainObject {
    pub place: Transform2D,
    pub properties: Properties,
    pub marks: Metadata,
    pub gate: Gate,
    owners: Vec<Owner>,
}

/// It stands for one CollisionShape2D or CollisionPolygon2D that is enabled.
#[derive(Clone)]
struct Owner {
    id: u32,
    place: Transform2D,
    one_way_margin: Option<f32>,
    shapes: Vec<(&'static str, Properties)>,
}

impl Owner {
    fn of(object: &CollisionObject2D, id: u32) -> Self {
        let read_shape = |shape: Gd<Shape2D>| {
            let class = shape.get_class();
            let &(class, names) = SHAPES.iter().find(|(known, _)| class == *known)?;
            Some((class, Properties::of(&shape, names)))
        };
        Self {
            id,
            place: object.shape_owner_get_transform(id),
            one_way_margin: (object.is_shape_owner_one_way_collision_enabled(id))
                .then(|| object.get_shape_owner_one_way_collision_margin(id)),
            shapes: (0..object.shape_owner_get_shape_count(id))
                .filter_map(|index| read_shape(object.shape_owner_get_shape(id, index)?))
                .collect(),
        }
    }
}

impl PlainObject {
    pub fn of(
        object: &Gd<CollisionObject2D>,
        properties: &[&'static str],
        marks: Metadata,
    ) -> Self {
        Self::behind(Gate::default(), object, (properties, object.get_collision_layer()), marks)
    }

    /// One that is to appear is read as it will be then, on `layer`.
    pub fn behind(
        gate: Gate,
        object: &Gd<CollisionObject2D>,
        (properties, layer): (&[&'static str], u32),
        marks: Metadata,
    ) -> Self {
        let enabled = shapes::owners_of(object)
            .filter(|&it| !gate.appears_with.is_empty() || !object.is_shape_owner_disabled(it));
        Self {
            place: object.get_global_transform(),
            properties: Properties::of(object, properties).with("collision_layer", layer),
            marks,
            owners: enabled.map(|owner| Owner::of(object, owner)).collect(),
            gate,
        }
    }

    /// Takes one shape of `object` out of this, and returns an object that is only that shape.
    pub fn split_off(&mut self, object: &CollisionObject2D, owner: u32) -> Self {
        self.owners.retain(|it| it.id != owner);
        let alone = Owner { place: Transform2D::IDENTITY, ..Owner::of(object, owner) };
        Self { owners: vec![alone], ..self.clone() }
    }

    /// Adds one shape of `object`, whether that is switched on or not.
    pub fn add_shape_of(&mut self, object: &CollisionObject2D, owner: u32) {
        self.owners.push(Owner::of(object, owner));
    }

    /// An area that hurts within a convex outline, which is in global coordinates.
    pub fn hazard(outline: &[Vector2]) -> Self {
        let points = Properties::one("points", PackedVector2Array::from(outline));
        let (place, shapes) = (Transform2D::IDENTITY, vec![("ConvexPolygonShape2D", points)]);
        Self {
            place,
            properties: Properties::default(),
            marks: Metadata(vec![(marks::HAZARD.into(), true.to_variant())]),
            gate: Gate::default(),
            owners: vec![Owner { id: 0, place, one_way_margin: None, shapes }],
        }
    }

    pub fn shape_count(&self) -> usize {
        self.owners.iter().map(|owner| owner.shapes.len()).sum()
    }

    /// Makes `object`, which is new, like the one that this was read from.
    pub fn give_to(&self, mut object: Gd<CollisionObject2D>) {
        object.set_transform(self.place);
        self.properties.give_to(&object);
        self.marks.give_to(&mut object);
        for Owner { place, one_way_margin, shapes, .. } in &self.owners {
            let owner = object.clone().create_shape_owner(&object);
            for (class, properties) in shapes {
                let shape: Gd<Shape2D> = ClassDb::singleton().instantiate(*class).to();
                properties.give_to(&shape);
                object.shape_owner_add_shape(owner, &shape);
            }
            object.shape_owner_set_transform(owner, *place);
            if let Some(margin) = one_way_margin {
                object.shape_owner_set_one_way_collision(owner, true);
                object.shape_owner_set_one_way_collision_margin(owner, *margin);
            }
        }
    }

    pub fn hash(&self) -> u64 {
        let mut digest = Digest::default();
        digest.add_place(self.place);
        self.properties.feed(&mut digest);
        self.marks.feed(&mut digest);
        for Owner { place, one_way_margin, shapes, .. } in &self.owners {
            digest.add_place(*place);
            digest.add(one_way_margin.unwrap_or(-1.0));
            for (class, properties) in shapes {
                digest.add(*class);
                properties.feed(&mut digest);
            }
        }
        digest.finish()
    }
}
