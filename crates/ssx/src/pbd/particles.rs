//! Particle models: clouds of puffs, such as fog.

use binrw::binrw;
use glam::Mat4;
use serde::{Deserialize, Serialize};

use super::model::read_matrix;
use super::{Animation, Matrix};
use crate::bounds::Bounds;
use crate::bytes::{Packed, Tables, Writer, exact_field, from, pick, word};
use crate::error::{Result, each};

const HEADER_SIZE: usize = 32;
const NODE_SIZE: usize = 16;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ParticleModel {
    pub unknown_0c: u32,
    pub animation_frames: f32,
    pub unknown_14: [u32; 3],
    pub nodes: Vec<ParticleNode>,
    #[serde(
        with = "levelwright_core::raw",
        default,
        skip_serializing_if = "Vec::is_empty"
    )]
    pub exact: Vec<u8>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ParticleNode {
    pub parent: i32,
    pub cloud: Option<Cloud>,
    #[serde(default)]
    pub matrix: Option<Matrix>,
    pub animation: Option<Animation>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Cloud {
    pub bounds: Bounds,
    pub flags: u32,
    pub puffs: Vec<Puff>,
}

/// The meanings of `scale` and `radius` are a guess.
#[binrw]
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Puff {
    pub position: [f32; 3],
    pub scale: [f32; 3],
    pub radius: f32,
}

#[binrw]
struct CloudHeader {
    length: u32,
    bounds: Bounds,
    flags: u32,
    count: u32,
    puffs: u32,
}

impl Packed for ParticleModel {
    exact_field!();

    fn decode(bytes: &[u8]) -> Result<Self> {
        let tables = Tables::new(bytes);
        let ([_, count, first, unknown_0c], animation_frames, unknown_14) =
            tables.one::<([u32; 4], _, _)>("the header", 0)?;
        let stored: Vec<[u32; 4]> = tables.list("the nodes", first as usize, count)?;
        let nodes = each(
            "nodes",
            stored.into_iter().enumerate(),
            |(index, [parent, cloud, animation, matrix])| {
                let at = from(index * NODE_SIZE, first);
                let read_cloud = || {
                    // The game counts from the node; SSX-Library writes offsets from the first node.
                    let is_cloud = |at: &usize| {
                        tables.one("a cloud", *at).is_ok_and(|header: CloudHeader| {
                            header.puffs as usize == size_of::<CloudHeader>()
                        })
                    };
                    let start = [from(at, cloud), from(first as usize, cloud)]
                        .into_iter()
                        .find(is_cloud);
                    Cloud::read(&tables, start.unwrap_or(from(at, cloud)))
                };
                Ok(ParticleNode {
                    parent: parent.cast_signed(),
                    cloud: (cloud != 0).then(read_cloud).transpose()?,
                    matrix: read_matrix(&tables, at, matrix)?,
                    animation: Animation::read(&tables, at, animation)?,
                })
            },
        )?;
        Ok(Self {
            unknown_0c,
            animation_frames,
            unknown_14,
            nodes,
            exact: Vec::new(),
        })
    }

    fn encode(&self) -> Vec<u8> {
        let mut out = Vec::new();
        out.put(&(
            [
                0,
                word(self.nodes.len()),
                word(HEADER_SIZE),
                self.unknown_0c,
            ],
            self.animation_frames,
            self.unknown_14,
        ));
        self.nodes
            .iter()
            .for_each(|node| out.put(&[node.parent, 0, 0, -1]));
        for (at, node) in (HEADER_SIZE..).step_by(NODE_SIZE).zip(&self.nodes) {
            if let Some(matrix) = &node.matrix {
                out.align(16);
                out.set_word(at + 12, out.len() - at);
                out.put(matrix);
            }
            if let Some(cloud) = &node.cloud {
                out.set_word(at + 4, out.len() - at);
                cloud.write(&mut out);
            }
            if let Some(animation) = &node.animation {
                out.set_word(at + 8, out.len() - at);
                animation.write(&mut out);
            }
        }
        out.align(16);
        out.set_word(0, out.len());
        out
    }
}

impl Cloud {
    fn read(tables: &Tables, at: usize) -> Result<Self> {
        let CloudHeader {
            bounds,
            flags,
            count,
            puffs,
            ..
        } = tables.one("a cloud", at)?;
        Ok(Self {
            bounds,
            flags,
            puffs: tables.list("the puffs", from(at, puffs), count)?,
        })
    }

    fn write(&self, out: &mut Vec<u8>) {
        let (header, count) = (size_of::<CloudHeader>(), self.puffs.len());
        let length = word(header + count * size_of::<Puff>());
        out.put(&CloudHeader {
            length,
            bounds: self.bounds,
            flags: self.flags,
            count: word(count),
            puffs: word(header),
        });
        out.put(&self.puffs);
    }
}

impl ParticleModel {
    /// The box around its clouds at rest.
    pub fn extent(&self) -> Bounds {
        let mut poses: Vec<Mat4> = Vec::new();
        let mut corners = Vec::new();
        for node in &self.nodes {
            let own = node
                .matrix
                .as_ref()
                .map_or(Mat4::IDENTITY, Mat4::from_cols_array_2d);
            let pose = pick(&poses, node.parent).map_or(own, |parent| *parent * own);
            corners.extend(
                node.cloud
                    .iter()
                    .flat_map(|cloud| cloud.bounds.corners())
                    .map(|corner| pose.transform_point3(corner)),
            );
            poses.push(pose);
        }
        Bounds::around(corners).unwrap_or_default()
    }
}
