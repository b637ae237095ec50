//! Taking back an export whose props were moved in Blender.

mod document;

use std::collections::HashMap;

use glam::{DMat4, DVec3, Vec3};
use levelwright_core::{Diagnostic, Edit, Error, File, Result, json};

use self::document::Document;
use crate::bounds::Bounds;
use crate::bytes::pick;
use crate::course::Pose;
use crate::export::Subject;
use crate::formats::read_course;
use crate::neighbours::{Neighbours, readable};
use crate::pbd::{Matrix, Pbd};

/// Blender cuts longer names.
const BLENDER_NAME_BYTES: usize = 63;
/// Relative changes under this are what a trip through Blender's floats does to an untouched prop.
const NOISE: f64 = 1e-4;

/// What has to change in a course for its props to stand as they do in a glTF file.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Moves {
    /// Changes to positions, rotations and scales, for the course's `.pbd`.
    pub edits: Vec<Edit>,
    /// How many props, lights and particle instances moved.
    pub moved: usize,
    /// What the glTF file holds that cannot be taken back.
    pub warnings: Vec<Diagnostic>,
}

/// Compares a course with a `.glb` or `.gltf` file that began as its export.
///
/// A node is matched with its record by the `origin` in its `extras`, or else by its name.
/// Records without a node stay as they are.
///
/// # Errors
///
/// If either file cannot be read, if no node matches, or if a prop's mesh has changed.
pub fn moves_from_gltf(course: File<'_>, gltf: &[u8]) -> Result<Moves> {
    let pbd = read_course(course)?;
    let subject = Subject {
        file: course,
        pbd: &pbd,
        names: readable(Neighbours::of(course).names()).unwrap_or_default(),
    };
    let document = Document::parse(gltf)?;
    let places = document.places(course.stem());
    let records = records(&subject);
    let mut moves = Moves::default();
    let matches = match_nodes(&document, &places, &records, &mut moves.warnings);
    if matches.iter().all(Option::is_none) {
        return Err(Error::refused(
            "no node of the glTF file is a prop of this course; give a file that began as its export, with the objects' names kept",
        ));
    }
    for (record, node) in records.iter().zip(matches) {
        let Some(node) = node.map(|node| document.holder(node)) else {
            continue;
        };
        let Some(place) = places[node] else { continue };
        check_mesh(&document, node, record, &pbd)?;
        let edits = record.edits(place)?;
        moves.moved += usize::from(!edits.is_empty());
        moves.edits.extend(edits);
    }
    Ok(moves)
}

/// Something in the course that an export gives a node to.
struct Record {
    field: String,
    name: String,
    position: Vec3,
    /// Lights have none.
    matrix: Option<Matrix>,
    model: Option<i32>,
}

fn records(subject: &Subject) -> Vec<Record> {
    let pbd = subject.pbd;
    let placed = |list: &str, index: usize, name, matrix: Matrix, model| Record {
        field: format!("{list}.{index}"),
        name,
        position: Vec3::from_slice(&matrix[3]),
        matrix: Some(matrix),
        model,
    };
    let instances = pbd
        .instances
        .iter()
        .zip(subject.instance_names())
        .enumerate();
    let instances = instances.map(|(index, (instance, name))| {
        placed(
            "instances",
            index,
            name,
            instance.matrix,
            Some(instance.model),
        )
    });
    let particles = pbd
        .particle_instances
        .iter()
        .zip(subject.particle_names())
        .enumerate();
    let particles = particles.map(|(index, (instance, name))| {
        placed("particle_instances", index, name, instance.matrix, None)
    });
    let lights = pbd.lights.iter().zip(subject.light_names()).enumerate();
    let lights = lights.map(|(index, (light, name))| Record {
        field: format!("lights.{index}"),
        name,
        position: light.position.into(),
        matrix: None,
        model: None,
    });
    instances.chain(particles).chain(lights).collect()
}

impl Record {
    fn edits(&self, place: DMat4) -> Result<Vec<Edit>> {
        let mut edits = Vec::new();
        let mut set = |name: &str, value: [f32; 3]| {
            json::to_value(&value)
                .map(|value| edits.push(Edit::set(format!("{}.{name}", self.field), value)))
        };
        let (old, new) = (self.position.as_dvec3(), place.w_axis.truncate());
        let is_still = (new - old)
            .abs()
            .cmple(DVec3::splat(0.02 + old.length() * 1e-6));
        if !is_still.all() {
            set(
                "position",
                DVec3::select(is_still, old, (new * 100.0).round() / 100.0)
                    .as_vec3()
                    .into(),
            )?;
        }
        if let Some(matrix) = &self.matrix {
            let (old, new) = (
                Pose::of(matrix),
                Pose::of(&place.as_mat4().to_cols_array_2d()),
            );
            if !old.turn().abs_diff_eq(new.turn(), NOISE) {
                set("rotation", new.rotation)?;
            }
            let (old_scale, new_scale) = (Vec3::from(old.scale), Vec3::from(new.scale));
            if !(new_scale - old_scale)
                .abs()
                .cmple(old_scale.abs() * NOISE as f32)
                .all()
            {
                set("scale", new.scale)?;
            }
        }
        Ok(edits)
    }
}

/// For each record, its node.
fn match_nodes(
    document: &Document,
    places: &[Option<DMat4>],
    records: &[Record],
    warnings: &mut Vec<Diagnostic>,
) -> Vec<Option<usize>> {
    let by_field: HashMap<&str, usize> = records
        .iter()
        .enumerate()
        .map(|(at, record)| (record.field.as_str(), at))
        .collect();
    let mut by_name: HashMap<&str, Option<usize>> = HashMap::new();
    for (at, record) in records.iter().enumerate() {
        let cut = &record.name[..record.name.floor_char_boundary(BLENDER_NAME_BYTES)];
        by_name
            .entry(cut)
            .and_modify(|shared| *shared = None)
            .or_insert(Some(at));
    }
    by_name.extend(
        records
            .iter()
            .enumerate()
            .map(|(at, record)| (record.name.as_str(), Some(at))),
    );
    let named = |name: &str| by_name.get(name).copied().flatten();
    // Blender numbers a copy, as it does everything imported for the second time.
    let unnumbered = |name: &str| {
        named(
            name.rsplit_once('.')
                .filter(|(_, number)| number.parse::<u32>().is_ok())?
                .0,
        )
    };

    let mut claims: Vec<Vec<usize>> = vec![Vec::new(); records.len()];
    for (index, node) in document
        .nodes
        .iter()
        .enumerate()
        .filter(|&(index, _)| places[index].is_some())
    {
        let origin = node
            .extras
            .pointer("/origin/field")
            .and_then(|field| by_field.get(field.as_str()?))
            .copied();
        if let Some(record) = origin
            .or_else(|| named(&node.name))
            .or_else(|| unnumbered(&node.name))
        {
            claims[record].push(index);
        }
    }
    let choose = |(record, mut nodes): (&Record, Vec<usize>)| {
        nodes.sort_by_key(|&node| {
            (
                document.nodes[node].name != record.name,
                &document.nodes[node].name,
            )
        });
        for &copy in nodes.iter().skip(1) {
            let message = format!(
                "`{}` is a copy of `{}`, and only moves are taken back",
                document.nodes[copy].name, record.name
            );
            warnings.push(Diagnostic::warning("ssx-gltf-copy", message).help(format!(
                "add a copy with `levelwright set FILE --copy {}`",
                record.field
            )));
        }
        nodes.first().copied()
    };
    records.iter().zip(claims).map(choose).collect()
}

/// Applying a transform in Blender moves it into the vertices, and the node would then say the wrong thing.
fn check_mesh(document: &Document, node: usize, record: &Record, pbd: &Pbd) -> Result<()> {
    let model = record
        .model
        .and_then(|model| pick(&pbd.models, model))
        .filter(|model| !model.is_animated());
    let found = document.nodes[node]
        .mesh
        .and_then(|mesh| document.extent(mesh));
    let Some((found, own)) =
        found.zip(model.and_then(|model| Bounds::around(pbd.vertices(model, None))))
    else {
        return Ok(());
    };
    let slack = own.low().distance(own.high()) * 0.02;
    if own.grown(slack).holds(found) && found.grown(slack).holds(own) {
        return Ok(());
    }
    Err(Error::refused(format!(
        "the mesh of `{}` is not its model's; give this course's own export, move props in Object Mode and do not apply their transforms, as meshes cannot be imported",
        record.name
    )))
}
