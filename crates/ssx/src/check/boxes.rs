//! Boxes that no longer hold what they stand for. The game neither draws nor hits what is outside one.

use glam::{I16Vec3, Mat4, Vec3};

use super::{Findings, recompute};
use crate::bounds::Bounds;
use crate::bytes::pick;
use crate::pbd::{Model, Node, Pbd, spline_chains};

pub(super) fn check(pbd: &Pbd, found: &mut Findings) {
    patches(pbd, found);
    instances(pbd, found);
    splines(pbd, found);
    if !pbd.is_sky() {
        meshes(pbd, found);
    }
    let extents: Vec<Bounds> = pbd
        .particle_models
        .iter()
        .map(|model| model.extent())
        .collect();
    for (at, instance) in pbd.particle_instances.iter().enumerate() {
        let matrix = Mat4::from_cols_array_2d(&instance.matrix);
        let centre =
            pick(&extents, instance.model).map(|extent| matrix.transform_point3(extent.centre()));
        if !holds(instance.bounds, centre) {
            stale(
                found,
                "particle_instances",
                at,
                "its box does not hold its particles",
            );
        }
    }
    for (at, light) in pbd.lights.iter().enumerate() {
        if !Vec3::from(light.colour).is_finite() || !Vec3::from(light.direction).is_finite() {
            found.error(
                "ssx-not-a-number",
                format!("lights.{at}"),
                "its colour or direction is not finite",
                "give numbers",
            );
        }
    }
}

fn holds(bounds: Bounds, points: impl IntoIterator<Item = Vec3>) -> bool {
    // The slack is a centimetre at least, which settles nearly every point.
    let (low, high) = (bounds.low() - 1.0, bounds.high() + 1.0);
    for point in points {
        let is_clear = low.x < point.x
            && low.y < point.y
            && low.z < point.z
            && point.x < high.x
            && point.y < high.y
            && point.z < high.z;
        if !is_clear && !bounds.holds(Bounds::new(point, point)) {
            return false;
        }
    }
    true
}

fn stale(found: &mut Findings, list: &str, at: usize, fault: &str) {
    let message = format!("{fault}, so the game will miss it when it draws and tests for hits");
    found.error(
        "ssx-stale-box",
        format!("{list}.{at}"),
        message,
        recompute(list, at),
    );
}

fn patches(pbd: &Pbd, found: &mut Findings) {
    for (at, shape) in pbd.patches.iter().map(|patch| &patch.shape).enumerate() {
        let samples: Vec<Vec3> = shape
            .samples(2)
            .into_iter()
            .map(|(point, _)| point)
            .collect();
        let is_corner = |(stored, sample): (&[f32; 4], usize)| {
            holds(
                Bounds::new(samples[sample], samples[sample]),
                [Vec3::from_slice(stored)],
            )
        };
        if !holds(shape.bounds, samples.iter().copied()) {
            stale(found, "patches", at, "its box does not hold its surface");
        } else if !shape.corners.iter().zip([0, 6, 2, 8]).all(is_corner) {
            stale(
                found,
                "patches",
                at,
                "its stored corners are not those of its surface",
            );
        }
    }
}

/// A model's vertices, for testing against many boxes.
struct Cloud {
    corners: [Vec3; 8],
    vertices: Vec<Vec3>,
}

impl Cloud {
    fn new(vertices: Vec<Vec3>) -> Self {
        let corners = Bounds::around(vertices.iter().copied())
            .unwrap_or_default()
            .corners();
        Self { corners, vertices }
    }

    fn fits(&self, matrix: Mat4, bounds: Bounds) -> bool {
        let fit = |points: &[Vec3]| {
            holds(
                bounds,
                points.iter().map(|&point| matrix.transform_point3(point)),
            )
        };
        fit(&self.corners) || fit(&self.vertices)
    }
}

fn instances(pbd: &Pbd, found: &mut Findings) {
    // SSX-Library measures a model as though no node had a parent.
    let clouds = |model: &Model| {
        let unparented = model.nodes.iter().map(Node::rest_matrix).collect();
        [model.pose(None), unparented].map(|pose| Cloud::new(pbd.posed_vertices(model, pose)))
    };
    let models: Vec<[Cloud; 2]> = pbd.models.iter().map(clouds).collect();
    let mut approximate = None;
    for (at, instance) in pbd.instances.iter().enumerate() {
        let matrix = Mat4::from_cols_array_2d(&instance.matrix);
        match pick(&models, instance.model) {
            _ if !matrix.is_finite() => found.error(
                "ssx-not-a-number",
                format!("instances.{at}"),
                "its matrix is not finite",
                "set its position, rotation and scale",
            ),
            Some([at_rest, _]) if at_rest.fits(matrix, instance.bounds) => {}
            Some([_, unparented]) if unparented.fits(matrix, instance.bounds) => {
                approximate = approximate.or(Some(at))
            }
            Some(_) => stale(found, "instances", at, "its box does not hold its model"),
            None => {}
        }
    }
    if let Some(first) = approximate {
        let message = "this is the first instance whose box ignores its model's joints, as SSX-Library's boxes do, so the prop can vanish while part of it is in view";
        found.warning(
            "ssx-approximate-box",
            format!("instances.{first}"),
            message,
            recompute("instances", first),
        );
    }
}

fn splines(pbd: &Pbd, found: &mut Findings) {
    for (at, (spline, chain)) in pbd
        .splines
        .iter()
        .zip(spline_chains(&pbd.splines, &pbd.segments))
        .enumerate()
    {
        let fits = |&index: &usize| {
            let segment = &pbd.segments[index];
            [segment.bounds, spline.bounds]
                .into_iter()
                .all(|bounds| holds(bounds, segment.samples(4)))
        };
        if let Some(index) = chain.iter().find(|index| !fits(index)) {
            stale(
                found,
                "splines",
                at,
                &format!("segment {index} leaves its own box or the spline's"),
            );
        }
    }
}

fn meshes(pbd: &Pbd, found: &mut Findings) {
    for (at, model) in pbd.models.iter().enumerate() {
        for (index, mesh) in model.meshes.iter().enumerate() {
            let stored = mesh
                .parts
                .iter()
                .flat_map(|part| pbd.mesh_data.batches(part))
                .flat_map(|batch| &batch.positions);
            let unit = model.position_unit();
            let extent =
                Bounds::around(stored.map(|&position| I16Vec3::from(position).as_vec3() * unit));
            if extent
                .is_some_and(|extent| !mesh.bounds.grown(unit.abs().max_element()).holds(extent))
            {
                let field = format!("models.{at}.meshes.{index}.bounds");
                found.error(
                    "ssx-stale-box",
                    field,
                    "the box does not hold the mesh, which will vanish while still in view",
                    "widen it",
                );
            }
        }
    }
}
