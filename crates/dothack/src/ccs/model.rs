//! Models: triangle strips in fixed point.

use levelwright_core::Bytes;
use serde::{Deserialize, Serialize};

use super::kinds::kinds;
use super::wire::{Reader, Result, Wire, Writer, is_default};
use super::{CcsError, Id, LATE_VERSION};

/// A normal of length 64, then the strip flag.
pub(crate) type NormalWord = [i8; 4];

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Model {
    pub name: Id,
    /// A coordinate is its stored value times this, over 4096.
    pub scale: f32,
    /// Says which kind the parts are and which arrays they store.
    pub model_type: u16,
    /// The low two bits are the blend mode.
    pub flags: u16,
    pub unknown_0e: Bytes,
    pub parts: Vec<Part>,
}

kinds! {
    Part {
        Rigid(Rigid),
        Bone(Bone),
        Skin(Skin),
        Shadow(Shadow),
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Rigid {
    pub name: Id,
    pub material: Id,
    pub positions: Vec<[i16; 3]>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub padding: u16,
    pub normals: Vec<NormalWord>,
    /// RGBA, where 128 is full strength.
    pub colors: Vec<[u8; 4]>,
    /// In 256ths of a repeat, from the first stored row.
    pub uvs: Vec<[u16; 2]>,
}

/// A part that one node of the clump carries.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Bone {
    pub material: Id,
    pub slot: u32,
    pub positions: Vec<[i16; 3]>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub padding: u16,
    pub normals: Vec<NormalWord>,
    pub uvs: Vec<[u16; 2]>,
}

/// A part whose vertices are blends of points that several nodes carry.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Skin {
    pub material: Id,
    pub influences: Vec<Influence>,
    /// One for each influence.
    pub normals: Vec<NormalWord>,
    /// One for each vertex.
    pub uvs: Vec<[u16; 2]>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Influence {
    pub position: [i16; 3],
    pub slot: u8,
    /// In 256ths.
    pub weight: u16,
    pub ends_vertex: bool,
}

/// The volume that casts a shadow. It is never seen itself.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Shadow {
    pub positions: Vec<[i16; 3]>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub padding: u16,
    pub indices: Vec<i32>,
    /// The index count of a part with no positions, which stores no indices whatever it says.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unused_count: u32,
}

/// A model's type, as its file's version has the game read it.
#[derive(Clone, Copy)]
pub(crate) struct Layout(u16);

impl Layout {
    pub const MORPH_TARGET: u16 = 0x600;

    pub fn is_lit(self) -> bool {
        self.0 & 1 != 0
    }

    pub fn is_skinned(self) -> bool {
        self.0 & 4 != 0
    }

    pub fn is_shadow(self) -> bool {
        self.0 & 0xc == 8
    }

    pub fn is_morph_target(self) -> bool {
        self.0 & Self::MORPH_TARGET == Self::MORPH_TARGET
    }

    /// How many normals, colours and UVs a rigid part of `count` vertices stores.
    fn rigid_arrays(self, count: u32) -> [u32; 3] {
        [0x40, 0x200, 0x400].map(|absent| if self.0 & absent == 0 { count } else { 0 })
    }
}

fn unknown_len(version: u16) -> usize {
    if version >= LATE_VERSION { 14 } else { 6 }
}

impl Model {
    pub fn layout(&self, version: u16) -> Layout {
        Layout(if version < 0x100 {
            self.model_type & 0xff
        } else {
            self.model_type
        })
    }

    /// A stored position in game units.
    pub fn point(&self, stored: [i16; 3]) -> [f32; 3] {
        stored.map(|value| f32::from(value) * self.scale / 4096.0)
    }
}

impl Wire for Model {
    fn read(r: &mut Reader<'_>) -> Result<Self> {
        let (name, scale) = r.get()?;
        let [model_type, parts, flags] = r.get()?;
        let unknown_0e = r.bytes(unknown_len(r.version))?.into();
        let mut model = Self {
            name,
            scale,
            model_type,
            flags,
            unknown_0e,
            parts: Vec::new(),
        };
        let layout = model.layout(r.version);
        model.parts = r.repeat(parts.into(), |r| Part::read(r, layout))?;
        Ok(model)
    }

    fn write(&self, w: &mut Writer) -> Result<()> {
        w.put(&self.name)?;
        w.put(&(self.scale, self.model_type))?;
        w.count::<u16>(self.parts.len())?;
        w.put(&self.flags)?;
        w.exactly(unknown_len(w.version), "unknown_0e", &self.unknown_0e)?;
        let layout = self.layout(w.version);
        self.parts.iter().try_for_each(|part| part.write(w, layout))
    }
}

impl Part {
    fn read(r: &mut Reader<'_>, layout: Layout) -> Result<Self> {
        if layout.is_shadow() {
            return r.get().map(Self::Shadow);
        }
        if !layout.is_skinned() {
            let ((name, material), count) = r.get()?;
            let [normals, colors, uvs] = layout.rigid_arrays(count);
            return Ok(Self::Rigid(Rigid {
                name,
                material,
                positions: r.list(count)?,
                padding: r.padding()?,
                normals: r.list(normals)?,
                colors: r.list(colors)?,
                uvs: r.list(uvs)?,
            }));
        }
        let (material, [count, influences]) = r.get()?;
        Ok(match influences {
            0 => Self::Bone(Bone {
                material,
                slot: r.get()?,
                positions: r.list(count)?,
                padding: r.padding()?,
                normals: r.list(count)?,
                uvs: r.list(count)?,
            }),
            _ => Self::Skin(Skin {
                material,
                influences: r.list(influences)?,
                normals: r.list(influences)?,
                uvs: r.list(count)?,
            }),
        })
    }

    fn write(&self, w: &mut Writer, layout: Layout) -> Result<()> {
        match self {
            Self::Shadow(part) if layout.is_shadow() => w.put(part),
            Self::Rigid(part) if !layout.is_shadow() && !layout.is_skinned() => {
                w.put(&part.name)?;
                w.put(&part.material)?;
                w.counted(&part.positions)?;
                w.padding(part.padding)?;
                let [normals, colors, uvs] = layout.rigid_arrays(part.positions.len() as u32);
                w.exactly(normals as usize, "normals", &part.normals)?;
                w.exactly(colors as usize, "colors", &part.colors)?;
                w.exactly(uvs as usize, "uvs", &part.uvs)
            }
            Self::Bone(part) if layout.is_skinned() => {
                w.put(&part.material)?;
                w.count::<u32>(part.positions.len())?;
                w.put(&[0, part.slot])?;
                w.list(&part.positions)?;
                w.padding(part.padding)?;
                w.exactly(part.positions.len(), "normals", &part.normals)?;
                w.exactly(part.positions.len(), "uvs", &part.uvs)
            }
            Self::Skin(part) if part.influences.is_empty() => {
                Err(CcsError::invalid("a skin has no `influences`"))
            }
            Self::Skin(part) if layout.is_skinned() => {
                w.put(&part.material)?;
                w.count::<u32>(part.uvs.len())?;
                w.counted(&part.influences)?;
                w.exactly(part.influences.len(), "normals", &part.normals)?;
                w.list(&part.uvs)
            }
            _ => Err(CcsError::invalid(
                "a part is not of the kind that `model_type` says",
            )),
        }
    }

    pub fn material(&self) -> Option<&Id> {
        match self {
            Self::Rigid(Rigid { material, .. })
            | Self::Bone(Bone { material, .. })
            | Self::Skin(Skin { material, .. }) => Some(material),
            Self::Shadow(_) => None,
        }
    }

    pub fn vertex_count(&self) -> usize {
        match self {
            Self::Rigid(Rigid { positions, .. })
            | Self::Bone(Bone { positions, .. })
            | Self::Shadow(Shadow { positions, .. }) => positions.len(),
            Self::Skin(skin) => skin.uvs.len(),
        }
    }

    pub fn triangles(&self, version: u16) -> Vec<[u32; 3]> {
        match self {
            Self::Rigid(Rigid { normals, .. }) | Self::Bone(Bone { normals, .. }) => {
                strip_triangles(normals.iter().map(|normal| normal[3]), version)
            }
            Self::Skin(skin) => {
                strip_triangles(skin.vertices().map(|(_, normals)| normals[0][3]), version)
            }
            Self::Shadow(shadow) => shadow
                .indices
                .as_chunks()
                .0
                .iter()
                .map(|corners| corners.map(i32::cast_unsigned))
                .collect(),
        }
    }
}

/// A flag of zero closes a triangle with the two vertices before it; others start a new strip.
fn strip_triangles(flags: impl Iterator<Item = i8>, version: u16) -> Vec<[u32; 3]> {
    let mut triangles = Vec::new();
    let mut swapped = true;
    for (vertex, flag) in (0u32..).zip(flags) {
        if flag != 0 {
            swapped = version < LATE_VERSION || flag != 1;
        } else if let Some(first) = vertex.checked_sub(2) {
            triangles.push(if swapped {
                [first + 1, first, vertex]
            } else {
                [first, first + 1, vertex]
            });
            swapped = !swapped;
        }
    }
    triangles
}

impl Skin {
    /// Each vertex's influences, and their normals. Neither is empty.
    pub fn vertices(&self) -> impl Iterator<Item = (&[Influence], &[NormalWord])> {
        let mut normals = &self.normals[..];
        let groups = self
            .influences
            .split_inclusive(|influence| influence.ends_vertex);
        groups
            .take(self.uvs.len())
            .map_while(move |group| Some((group, normals.split_off(..group.len())?)))
    }
}

impl Wire for Influence {
    fn read(r: &mut Reader<'_>) -> Result<Self> {
        let (position, packed): (_, u16) = r.get()?;
        Ok(Self {
            position,
            slot: (packed >> 10) as u8,
            weight: packed & 0x1ff,
            ends_vertex: packed & 0x200 != 0,
        })
    }

    fn write(&self, w: &mut Writer) -> Result<()> {
        if self.slot > 63 || self.weight > 511 {
            return Err(CcsError::invalid(
                "an influence's `slot` is at most 63, and its `weight` at most 511",
            ));
        }
        w.put(&(
            self.position,
            u16::from(self.slot) << 10 | u16::from(self.ends_vertex) << 9 | self.weight,
        ))
    }
}

impl Wire for Shadow {
    fn read(r: &mut Reader<'_>) -> Result<Self> {
        let [positions, indices] = r.get()?;
        if positions == 0 {
            return Ok(Self {
                unused_count: indices,
                ..Self::default()
            });
        }
        Ok(Self {
            positions: r.list(positions)?,
            padding: r.padding()?,
            indices: r.list(indices)?,
            unused_count: 0,
        })
    }

    fn write(&self, w: &mut Writer) -> Result<()> {
        if self.positions.is_empty() {
            w.put(&[0, self.unused_count])?;
            return w.exactly(0, "indices", &self.indices);
        }
        w.count::<u32>(self.positions.len())?;
        w.count::<u32>(self.indices.len())?;
        w.list(&self.positions)?;
        w.padding(self.padding)?;
        w.list(&self.indices)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_strip_starts_its_winding_afresh() {
        let triangles = strip_triangles([1, 1, 0, 0, 0, 1, 1, 0].into_iter(), 0x100);
        assert_eq!(triangles, [[1, 0, 2], [1, 2, 3], [3, 2, 4], [6, 5, 7]]);
    }

    #[test]
    fn a_strip_that_was_never_opened_names_no_vertex_before_the_first() {
        assert_eq!(strip_triangles([0, 0, 0].into_iter(), 0x100), [[1, 0, 2]]);
    }
}
