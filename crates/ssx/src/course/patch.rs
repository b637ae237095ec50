//! A patch as its control points.

use serde::{Deserialize, Serialize};

use super::pose::check_points;
use crate::bounds::same;
use crate::error::Result;
use crate::pbd::{Patch, PatchShape};
use crate::surface::Surface;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PatchForm {
    pub index: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(default = "snow")]
    pub surface: Surface,
    #[serde(default)]
    pub show_off_only: bool,
    /// Point `4i + j` is the i-th along u and the j-th along v.
    pub control_points: [[f32; 3]; 16],
    #[serde(default)]
    pub texture: i16,
    #[serde(default = "usual_uvs")]
    pub uvs: [[f32; 2]; 4],
    /// A new patch gets a tile of its own.
    pub lightmap: Option<Tile>,
    #[serde(default)]
    pub unused: Unused,
    pub derived: Option<PatchShape>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Tile {
    pub page: i16,
    /// x, y, width and height, as fractions of the page.
    pub tile: [f32; 4],
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Unused {
    uv_fillers: [[f32; 2]; 4],
    id_kinds: u16,
    flags: u16,
    ids: [i16; 2],
    leftovers: [u32; 2],
}

impl Default for Unused {
    fn default() -> Self {
        Self {
            uv_fillers: [[1.0; 2]; 4],
            id_kinds: Patch::USUAL_ID_KINDS,
            flags: 0,
            ids: [-1; 2],
            leftovers: [0; 2],
        }
    }
}

fn snow() -> Surface {
    Surface::SNOW
}

fn usual_uvs() -> [[f32; 2]; 4] {
    [[0.0, 0.0], [1.0, 0.0], [0.0, -1.0], [1.0, -1.0]]
}

impl PatchForm {
    pub fn of(index: usize, patch: &Patch) -> Self {
        Self {
            index: Some(index),
            name: None,
            surface: Surface(patch.surface),
            show_off_only: patch.flags & Patch::SHOW_OFF_ONLY != 0,
            control_points: patch.shape.points(),
            texture: patch.texture,
            uvs: patch.uvs.map(|[u, v, _, _]| [u, v]),
            lightmap: Some(Tile {
                page: patch.lightmap,
                tile: patch.lightmap_tile,
            }),
            unused: Unused {
                uv_fillers: patch.uvs.map(|[_, _, z, w]| [z, w]),
                id_kinds: patch.id_kinds,
                flags: patch.flags & !Patch::SHOW_OFF_ONLY,
                ids: patch.unused_ids,
                leftovers: patch.leftovers,
            },
            derived: Some(patch.shape.clone()),
        }
    }

    /// The shape as it was read, unless the control points have changed since.
    pub fn stored_shape(&self) -> Option<&PatchShape> {
        self.derived.as_ref().filter(|shape| {
            same(
                shape.points().as_flattened(),
                self.control_points.as_flattened(),
            )
        })
    }

    pub fn record(&self) -> Result<Patch> {
        let shape = match self.stored_shape() {
            Some(shape) => shape.clone(),
            None => check_points(&self.control_points)
                .map(|()| PatchShape::from_points(&self.control_points))?,
        };
        let Unused {
            uv_fillers,
            id_kinds,
            flags,
            ids,
            leftovers,
        } = self.unused;
        let Tile { page, tile } = self.lightmap.unwrap_or_default();
        Ok(Patch {
            lightmap_tile: tile,
            uvs: std::array::from_fn(|corner| {
                let ([u, v], [z, w]) = (self.uvs[corner], uv_fillers[corner]);
                [u, v, z, w]
            }),
            shape,
            surface: self.surface.0,
            id_kinds,
            flags: flags & !Patch::SHOW_OFF_ONLY
                | if self.show_off_only {
                    Patch::SHOW_OFF_ONLY
                } else {
                    0
                },
            texture: self.texture,
            lightmap: page,
            unused_ids: ids,
            leftovers,
        })
    }
}
