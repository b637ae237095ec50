//! The scene: flat lists of things that refer to each other by index.

use std::fmt;
use std::ops::{Index, IndexMut};

use glam::Mat4;
use levelwright_base::Diagnostic;
use serde::Serialize;

use crate::{Animation, Bounds, Extras, Material, Mesh, Node, Texture};

/// One level, in its game's units and axes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scene {
    /// The level's name.
    pub name: String,
    /// Which way is up.
    pub up: UpAxis,
    /// Groups of nodes that are shown or hidden together.
    pub layers: Vec<Layer>,
    /// Everything that has a place. A parent comes before its children.
    pub nodes: Vec<Node>,
    /// Shapes, each shared by any number of nodes.
    pub meshes: Vec<Mesh>,
    /// Looks, each shared by any number of primitives.
    pub materials: Vec<Material>,
    /// Pictures, each shared by any number of materials and markers.
    pub textures: Vec<Texture>,
    /// Movements, which all play at once.
    pub animations: Vec<Animation>,
    /// What could not be read, and was left out or replaced.
    pub warnings: Vec<Diagnostic>,
    /// Facts about the whole level.
    pub extras: Extras,
    /// Whether an edited export can be taken back, and so carries a [record](crate::record).
    pub is_editable: bool,
}

/// The axis that points up. Both conventions are right-handed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum UpAxis {
    /// As in glTF.
    Y,
    /// As in Blender.
    Z,
}

/// A group of nodes that are shown or hidden together.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Layer {
    /// A lower-case word, which users type to ask for the layer.
    pub name: String,
    /// Whether it is drawn and exported. What the game does not draw starts hidden.
    pub visible: bool,
}

/// A layer was asked for that the level does not have.
#[derive(Debug, thiserror::Error)]
#[error("this level has no layer `{name}`; it has: {}", known.join(", "))]
pub struct UnknownLayer {
    name: String,
    known: Vec<String>,
}

macro_rules! id {
    ($id:ident, $item:ident, $list:ident, $add:ident) => {
        #[doc = concat!("Names a [`", stringify!($item), "`] of one scene: `scene[id]`.")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
        #[cfg_attr(feature = "ts", derive(ts_rs::TS))]
        pub struct $id(usize);

        impl $id {
            #[doc = concat!("The position in [`Scene::", stringify!($list), "`].")]
            pub fn index(self) -> usize {
                self.0
            }
        }

        impl Scene {
            #[doc = concat!("Appends to [`Scene::", stringify!($list), "`].")]
            pub fn $add(&mut self, item: $item) -> $id {
                self.$list.push(item);
                $id(self.$list.len() - 1)
            }
        }

        impl Index<$id> for Scene {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                &self.$list[id.0]
            }
        }

        impl IndexMut<$id> for Scene {
            fn index_mut(&mut self, id: $id) -> &mut $item {
                &mut self.$list[id.0]
            }
        }
    };
}

id!(LayerId, Layer, layers, add_layer);
id!(NodeId, Node, nodes, add_node);
id!(MeshId, Mesh, meshes, add_mesh);
id!(MaterialId, Material, materials, add_material);
id!(TextureId, Texture, textures, add_texture);

impl Scene {
    /// An empty level.
    pub fn new(name: impl Into<String>, up: UpAxis) -> Self {
        Self {
            name: name.into(),
            up,
            layers: Vec::new(),
            nodes: Vec::new(),
            meshes: Vec::new(),
            materials: Vec::new(),
            textures: Vec::new(),
            animations: Vec::new(),
            warnings: Vec::new(),
            extras: Extras::new(),
            is_editable: false,
        }
    }

    /// The layer of this name, added as a visible one if it is new.
    pub fn layer(&mut self, name: &str) -> LayerId {
        self.find_or_add_layer(name, true)
    }

    /// The layer of this name, added as a hidden one if it is new.
    pub fn hidden_layer(&mut self, name: &str) -> LayerId {
        self.find_or_add_layer(name, false)
    }

    fn find_or_add_layer(&mut self, name: &str, visible: bool) -> LayerId {
        self.find_layer(name).unwrap_or_else(|| {
            let name = name.to_owned();
            self.add_layer(Layer { name, visible })
        })
    }

    fn find_layer(&self, name: &str) -> Option<LayerId> {
        let is_it = |layer: &Layer| layer.name.eq_ignore_ascii_case(name);
        self.layers.iter().position(is_it).map(LayerId)
    }

    /// Shows or hides the layer of this name.
    pub fn set_visible(&mut self, name: &str, visible: bool) -> Result<(), UnknownLayer> {
        let layer = self.find_layer(name).ok_or_else(|| UnknownLayer {
            name: name.to_owned(),
            known: self.layers.iter().map(|layer| layer.name.clone()).collect(),
        })?;
        self[layer].visible = visible;
        Ok(())
    }

    /// Records what is wrong with a file, and what was done instead. `file` may be empty.
    pub fn warn(&mut self, file: impl Into<String>, message: impl fmt::Display) {
        self.report(Diagnostic::warning("level-incomplete", message.to_string()).in_file(file));
    }

    /// Records a warning, unless the same one is already recorded.
    pub fn report(&mut self, warning: Diagnostic) {
        // Repeats come together, so looking at the latest few keeps this linear.
        if !self.warnings.iter().rev().take(64).any(|w| *w == warning) {
            self.warnings.push(warning);
        }
    }

    /// For each node, whether it is shown: its layer and those of its ancestors are visible.
    pub fn visibility(&self) -> Vec<bool> {
        self.inherit(true, |above, node| above && self[node.layer].visible)
    }

    /// For each node, the transform at rest from its own space to the level's.
    pub fn world_transforms(&self) -> Vec<Mat4> {
        self.inherit(Mat4::IDENTITY, |above, node| {
            above * node.transform.matrix()
        })
    }

    fn inherit<T: Copy>(&self, top: T, combine: impl Fn(T, &Node) -> T) -> Vec<T> {
        let mut values = Vec::with_capacity(self.nodes.len());
        for node in &self.nodes {
            let above = node.parent.and_then(|parent| values.get(parent.0).copied());
            values.push(combine(above.unwrap_or(top), node));
        }
        values
    }

    /// Each shown node that has a mesh, with that mesh and the node's world transform.
    pub fn instances(&self) -> impl Iterator<Item = (&Node, &Mesh, Mat4)> {
        let placed = self.nodes.iter().zip(self.world_transforms());
        placed
            .zip(self.visibility())
            .filter(|&(_, shown)| shown)
            .filter_map(|((node, world), _)| Some((node, &self[node.content.mesh()?], world)))
    }

    /// How many triangles are shown, counting every instance.
    pub fn triangle_count(&self) -> usize {
        let counts = self.instances().map(|(_, mesh, _)| mesh.triangle_count());
        counts.sum()
    }

    /// The box around every shown mesh, if there is one.
    pub fn bounds(&self) -> Option<Bounds> {
        Bounds::around(self.instances().flat_map(|(_, mesh, world)| {
            let points = mesh.primitives.iter().flat_map(|part| &part.positions);
            points.map(move |&point| world.transform_point3(point))
        }))
    }
}
