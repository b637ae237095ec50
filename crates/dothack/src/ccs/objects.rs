//! The small chunks: objects and their groups, materials, dummies and collision.

use levelwright_core::Bytes;
use serde::{Deserialize, Serialize};

use super::wire::{Reader, Result, Wire, Writer, is_default, record};
use super::{Id, LATE_VERSION};

/// The first version whose objects name a shadow model.
const SHADOW_VERSION: u16 = 0x96;

/// A node that draws a model. Only an animation, or a late version's clump, gives it a transform.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Object {
    pub name: Id,
    pub parent: Id,
    pub model: Id,
    #[serde(default)]
    pub shadow: Id,
}

impl Wire for Object {
    fn read(r: &mut Reader<'_>) -> Result<Self> {
        Ok(Self {
            name: r.get()?,
            parent: r.get()?,
            model: r.get()?,
            shadow: r.get_if(r.version >= SHADOW_VERSION)?.unwrap_or_default(),
        })
    }

    fn write(&self, w: &mut Writer) -> Result<()> {
        w.put(&self.name)?;
        w.put(&self.parent)?;
        w.put(&self.model)?;
        w.put_since(SHADOW_VERSION, "shadow", &self.shadow)
    }
}

record! {
    /// An animation's own copy of an object (the game's ExtObj).
    Instance {
        name: Id,
        parent: Id,
        target: Id,
    }
}

record! {
    /// More about an object or an instance (the game's Obj2).
    ObjectSettings {
        object: Id,
        flags: u32,
        morpher: Id,
        layer: Id,
        shadow_layer: Id,
    }
}

/// Objects that are drawn together. Bones refer to them by their place in `nodes`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Clump {
    pub name: Id,
    #[serde(default, skip_serializing_if = "is_default")]
    pub padding: u16,
    pub nodes: Vec<Id>,
    /// One for each node, in the late version.
    #[serde(default, skip_serializing_if = "is_default")]
    pub poses: Box<[Pose]>,
}

record! {
    /// Where a node rests, relative to its parent.
    Pose {
        position: [f32; 3],
        /// Degrees.
        rotation: [f32; 3],
        scale: [f32; 3],
    }
}

impl Wire for Clump {
    fn read(r: &mut Reader<'_>) -> Result<Self> {
        let (name, [count, padding]): (Id, [u16; 2]) = r.get()?;
        let nodes = r.list(count.into())?;
        let is_posed =
            r.version >= LATE_VERSION && r.rest().len() >= nodes.len() * size_of::<Pose>();
        Ok(Self {
            name,
            padding,
            nodes,
            poses: r.list(if is_posed { count.into() } else { 0 })?.into(),
        })
    }

    fn write(&self, w: &mut Writer) -> Result<()> {
        w.put(&self.name)?;
        w.count::<u16>(self.nodes.len())?;
        w.put(&self.padding)?;
        w.list(&self.nodes)?;
        let is_posed = w.version >= LATE_VERSION && !self.poses.is_empty();
        w.exactly(
            if is_posed { self.nodes.len() } else { 0 },
            "poses",
            &self.poses,
        )
    }
}

record! {
    Material {
        name: Id,
        texture: Id,
        alpha: f32,
        /// The zero point of UV animation, in 4096ths of a repeat. It shifts nothing at rest.
        crop: [u16; 2],
    }
}

/// A named point.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Dummy {
    pub name: Id,
    pub position: [f32; 3],
    /// Degrees. A dummy without one is a chunk of another kind, 12 bytes shorter.
    pub rotation: Option<[f32; 3]>,
}

impl Dummy {
    pub fn is_finite(&self) -> bool {
        self.position
            .iter()
            .chain(self.rotation.iter().flatten())
            .all(|value| value.is_finite())
    }
}

record! {
    /// Marks a model as morphing. Only animations name its targets.
    Morpher {
        name: Id,
        base: Id,
    }
}

record! {
    Bounds {
        name: Id,
        target: Id,
        min: [f32; 3],
        max: [f32; 3],
    }
}

/// Collision triangles (the game's Hit).
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Collision {
    pub name: Id,
    pub model: Id,
    #[serde(default, skip_serializing_if = "is_default")]
    pub padding: u16,
    /// How many vertices more than its groups hold the stored total claims.
    #[serde(default, skip_serializing_if = "is_default")]
    pub total_excess: i32,
    pub groups: Vec<CollisionGroup>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct CollisionGroup {
    pub attribute: u32,
    /// Three to a triangle.
    pub positions: Vec<[f32; 3]>,
    pub normals: Vec<[f32; 3]>,
}

impl Collision {
    pub fn vertices(&self) -> usize {
        self.groups.iter().map(|group| group.positions.len()).sum()
    }
}

impl Wire for Collision {
    fn read(r: &mut Reader<'_>) -> Result<Self> {
        let (name, model) = r.get()?;
        let ([count, padding], total): ([u16; 2], u32) = r.get()?;
        let mut hit = Self {
            name,
            model,
            padding,
            total_excess: 0,
            groups: r.list(count.into())?,
        };
        hit.total_excess = total.wrapping_sub(hit.vertices() as u32).cast_signed();
        Ok(hit)
    }

    fn write(&self, w: &mut Writer) -> Result<()> {
        w.put(&self.name)?;
        w.put(&self.model)?;
        w.count::<u16>(self.groups.len())?;
        w.put(&(
            self.padding,
            (self.vertices() as u32).wrapping_add_signed(self.total_excess),
        ))?;
        w.list(&self.groups)
    }
}

impl Wire for CollisionGroup {
    fn read(r: &mut Reader<'_>) -> Result<Self> {
        let [count, attribute] = r.get()?;
        Ok(Self {
            attribute,
            positions: r.list(count)?,
            normals: r.list(count)?,
        })
    }

    fn write(&self, w: &mut Writer) -> Result<()> {
        w.count::<u32>(self.positions.len())?;
        w.put(&self.attribute)?;
        w.list(&self.positions)?;
        w.exactly(self.positions.len(), "normals", &self.normals)
    }
}

/// A chunk of a kind that towns do not need: cameras, lights, particles and so on.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Other {
    pub code: u16,
    pub data: Bytes,
}
