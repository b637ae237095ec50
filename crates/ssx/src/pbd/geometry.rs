//! What the records add up to: vertices in space, and chains of segments.

use glam::{I16Vec3, Mat4, Vec3};

use super::{Model, Node, Pbd, Segment, Spline};
use crate::bounds::Bounds;
use crate::bytes::pick;
use crate::error::{Result, limit};

/// A course of Garibaldi's size places under a million vertices and about ten thousand nodes and parts.
const MAX_PLACED_VERTICES: usize = 200_000_000;
const MAX_PLACED_NODES: usize = 1_000_000;

/// How many poses stand for the whole of an animation when boxing it.
const POSES: u16 = 64;

impl Pbd {
    /// A sky places nothing. SSX-Library leaves its boxes and flipbook indices at 0.
    pub(crate) fn is_sky(&self) -> bool {
        self.patches.is_empty() && self.instances.is_empty()
    }

    /// Where a model's vertices are at a time in seconds, or at rest.
    pub(crate) fn vertices(&self, model: &Model, time: Option<f32>) -> Vec<Vec3> {
        self.posed_vertices(model, model.pose(time))
    }

    pub(crate) fn posed_vertices(&self, model: &Model, pose: Vec<Mat4>) -> Vec<Vec3> {
        let posed = model.nodes.iter().zip(pose);
        posed
            .flat_map(|(node, pose)| {
                self.node_vertices(model, node)
                    .map(move |vertex| pose.transform_point3(vertex))
            })
            .collect()
    }

    fn node_vertices(&self, model: &Model, node: &Node) -> impl Iterator<Item = Vec3> {
        let (unit, mut vertices) = (model.position_unit(), Vec::new());
        for part in model.mesh_of(node).map_or(&[][..], |mesh| &mesh.parts) {
            for batch in self.mesh_data.batches(part) {
                vertices.extend(
                    batch
                        .positions
                        .iter()
                        .map(|&at| I16Vec3::from(at).as_vec3() * unit),
                );
            }
        }
        vertices.into_iter()
    }

    /// The box that a placed model never leaves.
    pub(crate) fn placed_bounds(&self, model: &Model, matrix: Mat4) -> Bounds {
        let poses = if model.is_animated() { POSES + 1 } else { 0 };
        let times = (0..poses)
            .map(|pose| Some(model.animation_seconds() * f32::from(pose) / f32::from(POSES)));
        let vertices = times
            .chain([None])
            .flat_map(|time| self.vertices(model, time));
        let position = matrix.w_axis.truncate();
        Bounds::around(vertices.map(|vertex| matrix.transform_point3(vertex)))
            .unwrap_or(Bounds::new(position, position))
    }

    /// Parts share chains, nodes share meshes and instances share models, so a small file could
    /// describe more than any machine can draw.
    pub(crate) fn limit_repetition(
        &self,
        placed_models: impl Iterator<Item = i32> + Clone,
    ) -> Result<()> {
        let chains = &self.mesh_data.chains;
        let chain_sizes: Vec<usize> = chains
            .iter()
            .map(|chain| {
                chain
                    .batches
                    .iter()
                    .map(|batch| 1 + batch.positions.len())
                    .sum()
            })
            .collect();
        let part_size = |part: &super::Part| {
            1 + chains
                .binary_search_by_key(&part.data_offset, |chain| chain.offset)
                .map_or(0, |chain| chain_sizes[chain])
        };
        let model_size = |model: &Model| {
            let meshes: Vec<usize> = model
                .meshes
                .iter()
                .map(|mesh| total(mesh.parts.iter().map(part_size)))
                .collect();
            let shown = model
                .nodes
                .iter()
                .filter_map(|node| meshes.get(node.meshes.iter().find_map(|mesh| *mesh)?));
            total(shown.chain(&meshes).copied()) / 2
        };
        let sizes: Vec<usize> = self.models.iter().map(model_size).collect();
        limit(
            "the number of vertices in all models",
            total(sizes.iter().copied()),
            16 * total(chain_sizes.iter().copied()) + 1_000_000,
        )?;
        let placed = placed_models
            .clone()
            .filter_map(|model| pick(&sizes, model));
        limit(
            "the number of vertices in all instances",
            total(placed.copied()),
            MAX_PLACED_VERTICES,
        )?;
        let pieces = |model: &Model| {
            model.nodes.len()
                + model
                    .meshes
                    .iter()
                    .map(|mesh| mesh.parts.len())
                    .sum::<usize>()
        };
        let pieces: Vec<usize> = self.models.iter().map(pieces).collect();
        let placed = placed_models.filter_map(|model| pick(&pieces, model));
        limit(
            "the number of nodes and parts in all instances",
            total(placed.copied()),
            MAX_PLACED_NODES,
        )
    }
}

fn total(sizes: impl Iterator<Item = usize>) -> usize {
    sizes.fold(0, usize::saturating_add)
}

/// Each spline's segments, in the order of their links. A chain ends where it would leave the
/// table, or come to a segment that is already taken.
pub(crate) fn spline_chains<'a>(
    splines: impl IntoIterator<Item = &'a Spline>,
    segments: &[Segment],
) -> Vec<Vec<usize>> {
    let mut taken = vec![false; segments.len()];
    let follow = |spline: &Spline| {
        let (mut chain, mut next) = (Vec::new(), spline.first_segment);
        while chain.len() < spline.segment_count as usize && pick(&taken, next) == Some(&false) {
            let index = next as usize;
            taken[index] = true;
            chain.push(index);
            next = segments[index].next;
        }
        chain
    };
    splines.into_iter().map(follow).collect()
}
