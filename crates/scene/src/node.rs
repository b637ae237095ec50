//! Nodes: the things that have a place.

use glam::{Mat4, Quat, Vec3, Vec4};
use serde::Serialize;

use crate::{Extras, LayerId, MeshId, NodeId, TextureId};

/// One thing in a level.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Node {
    /// The game's own name for it, where there is one. Names may repeat.
    pub name: String,
    /// The layer that shows or hides it, along with its children.
    pub layer: LayerId,
    /// An earlier node, in whose space `transform` is given.
    pub parent: Option<NodeId>,
    /// Where it is at rest.
    pub transform: Transform,
    /// What it is.
    pub content: Content,
    /// Where it is stored.
    pub origin: Option<Origin>,
    /// Light baked for this instance and its children.
    pub lighting: Option<Box<Lighting>>,
    /// What else the game says about it.
    pub extras: Extras,
}

impl Node {
    /// A node at the level's origin.
    pub fn new(name: impl Into<String>, layer: LayerId, content: Content) -> Self {
        Self {
            name: name.into(),
            layer,
            parent: None,
            transform: Transform::IDENTITY,
            content,
            origin: None,
            lighting: None,
            extras: Extras::new(),
        }
    }

    /// Places it, unturned and unscaled.
    pub fn at(self, position: Vec3) -> Self {
        self.with_transform(Transform::rigid(position, Quat::IDENTITY))
    }

    /// Sets [`Node::transform`].
    pub fn with_transform(mut self, transform: Transform) -> Self {
        self.transform = transform;
        self
    }

    /// Sets [`Node::parent`].
    pub fn with_parent(mut self, parent: NodeId) -> Self {
        self.parent = Some(parent);
        self
    }

    /// Sets [`Node::origin`].
    pub fn with_origin(mut self, origin: Origin) -> Self {
        self.origin = Some(origin);
        self
    }

    /// Adds to [`Node::extras`].
    pub fn with_extra(mut self, key: &str, value: impl Into<serde_json::Value>) -> Self {
        self.extras.insert(key.to_owned(), value.into());
        self
    }
}

/// The record that a node was built from, in the terms of `get` and `set`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Origin {
    /// The file's path from the root of the source, through any containers.
    pub file: String,
    /// The record's dotted path in the file's dump, such as `boxes.0`; empty for the whole file.
    pub field: String,
}

impl Origin {
    /// A record of a file.
    pub fn new(file: impl Into<String>, field: impl Into<String>) -> Self {
        Self {
            file: file.into(),
            field: field.into(),
        }
    }
}

/// A node's place in its parent's space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Transform {
    /// Scaled, then turned, then moved. An animation replaces these parts one by one.
    Parts {
        /// The move.
        translation: Vec3,
        /// The turn.
        rotation: Quat,
        /// The scale along each axis.
        scale: Vec3,
    },
    /// Any affine transform.
    Matrix(Mat4),
}

impl Transform {
    /// Leaves everything where it is.
    pub const IDENTITY: Self = Self::rigid(Vec3::ZERO, Quat::IDENTITY);

    /// A turn and then a move.
    pub const fn rigid(translation: Vec3, rotation: Quat) -> Self {
        Self::Parts {
            translation,
            rotation,
            scale: Vec3::ONE,
        }
    }

    /// The same as a matrix, for column vectors.
    pub fn matrix(self) -> Mat4 {
        match self {
            Self::Parts {
                translation,
                rotation,
                scale,
            } => Mat4::from_scale_rotation_translation(scale, rotation, translation),
            Self::Matrix(matrix) => matrix,
        }
    }
}

/// What a node is. Coordinates are in the node's own space.
#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    /// Only a parent for other nodes.
    Group,
    /// An instance of a mesh.
    Mesh(MeshId),
    /// A rail or a route.
    Curve(Curve),
    /// A volume, drawn as its edges.
    Box(Bounds),
    /// A light.
    Light(Light),
    /// A camera.
    Camera(Camera),
    /// A named point.
    Marker(Marker),
}

impl Content {
    /// The mesh that is drawn for it, if any.
    pub fn mesh(&self) -> Option<MeshId> {
        match self {
            Self::Mesh(mesh) => Some(*mesh),
            Self::Marker(marker) => marker.mesh,
            _ => None,
        }
    }
}

/// A line through space, as straight steps.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Curve {
    /// The points in order. A loop ends with its first point again.
    #[cfg_attr(feature = "ts", ts(type = "number[][]"))]
    pub points: Vec<Vec3>,
    /// The colour to draw it in.
    #[cfg_attr(feature = "ts", ts(type = "number[]"))]
    pub color: Vec4,
}

impl Curve {
    /// A line through these points.
    pub fn new(points: Vec<Vec3>, color: Vec4) -> Self {
        Self { points, color }
    }
}

/// A box along the axes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Bounds {
    /// The least corner.
    #[cfg_attr(feature = "ts", ts(type = "number[]"))]
    pub min: Vec3,
    /// The greatest corner.
    #[cfg_attr(feature = "ts", ts(type = "number[]"))]
    pub max: Vec3,
}

impl Bounds {
    /// The smallest box that holds those of the points that are finite, if any are.
    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Option<Self> {
        let mut points = points.into_iter().filter(|point| point.is_finite());
        let first = points.next()?;
        let (min, max) = points.fold((first, first), |(min, max), p| (min.min(p), max.max(p)));
        Some(Self { min, max })
    }
}

/// A light. One that has a direction shines along its node's -Z.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Light {
    /// How it spreads.
    pub kind: LightKind,
    /// Its colour, where 1 is full strength. It may be brighter.
    #[cfg_attr(feature = "ts", ts(type = "number[]"))]
    pub color: Vec3,
    /// How far it reaches, in game units.
    pub range: Option<f32>,
}

impl Light {
    /// A light that reaches everywhere.
    pub fn new(kind: LightKind, color: Vec3) -> Self {
        let range = None;
        Self { kind, color, range }
    }
}

/// How a light spreads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum LightKind {
    /// From far away, along one direction.
    Directional,
    /// From one point, all round.
    Point,
    /// From everywhere.
    Ambient,
}

/// Light baked for one instance: `ambient + Σ colour × max(0, normal · direction)`.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Lighting {
    /// The light that every face gets, where 1 is full strength.
    #[cfg_attr(feature = "ts", ts(type = "number[]"))]
    pub ambient: Vec3,
    /// Each light's direction (towards it, in the node's space) and colour.
    #[cfg_attr(feature = "ts", ts(type = "number[][][]"))]
    pub lights: Vec<(Vec3, Vec3)>,
}

impl Lighting {
    /// An ambient colour, and each light's direction and colour.
    pub fn new(ambient: Vec3, lights: Vec<(Vec3, Vec3)>) -> Self {
        Self { ambient, lights }
    }
}

/// A camera that looks along its node's -Z, with +Y up.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Camera {
    /// The vertical field of view, in radians.
    pub fov_y: f32,
    /// Width over height.
    pub aspect: f32,
    /// The nearest distance drawn, in game units.
    pub near: f32,
    /// The farthest distance drawn, in game units.
    pub far: f32,
}

impl Camera {
    /// A camera that sees from `near` to `far`.
    pub fn new(fov_y: f32, aspect: f32, near: f32, far: f32) -> Self {
        Self {
            fov_y,
            aspect,
            near,
            far,
        }
    }
}

/// A point of interest: an enemy, a spawn spot, a dummy, a source of particles.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Marker {
    /// A lower-case word for what sort of thing it marks.
    pub kind: String,
    /// The colour for a viewer to draw it in.
    #[cfg_attr(feature = "ts", ts(type = "number[]"))]
    pub color: Vec4,
    /// How far the thing spreads, in game units; 0 for a mere point.
    pub radius: f32,
    /// A picture of the thing.
    pub icon: Option<TextureId>,
    /// A shape that stands in for the thing. Without one, the marker exports as an empty node.
    pub mesh: Option<MeshId>,
}

impl Marker {
    /// A mere point.
    pub fn new(kind: impl Into<String>, color: Vec4) -> Self {
        Self {
            kind: kind.into(),
            color,
            radius: 0.0,
            icon: None,
            mesh: None,
        }
    }
}
