//! A model's vertices in game units: at rest, posed by bones, or morphed.

use levelwright_scene::glam::{Mat4, Vec2, Vec3, Vec4};

use crate::ccs::{Model, NormalWord, Part};

/// Where each slot of a clump is, in the space of the object that draws the model.
pub(super) type Bones = [Mat4];

fn bone(bones: &Bones, slot: usize) -> Mat4 {
    bones.get(slot).copied().unwrap_or(Mat4::IDENTITY)
}

fn direction(&[x, y, z, _]: &NormalWord) -> Vec3 {
    Vec3::new(x.into(), y.into(), z.into())
}

pub(super) fn positions(model: &Model, part: &Part, bones: &Bones) -> Vec<Vec3> {
    let point = |stored: &[i16; 3]| Vec3::from(model.point(*stored));
    match part {
        Part::Rigid(rigid) => rigid.positions.iter().map(point).collect(),
        Part::Shadow(shadow) => shadow.positions.iter().map(point).collect(),
        Part::Bone(part) => {
            let carrier = bone(bones, part.slot as usize);
            part.positions
                .iter()
                .map(|stored| carrier.transform_point3(point(stored)))
                .collect()
        }
        Part::Skin(skin) => {
            let pull = |it: &crate::ccs::Influence| {
                bone(bones, it.slot.into()).transform_point3(point(&it.position))
                    * f32::from(it.weight)
                    / 256.0
            };
            skin.vertices()
                .map(|(influences, _)| influences.iter().map(pull).sum())
                .collect()
        }
    }
}

pub(super) fn normals(part: &Part, bones: &Bones) -> Vec<Vec3> {
    match part {
        Part::Rigid(rigid) => rigid.normals.iter().map(direction).collect(),
        Part::Shadow(_) => Vec::new(),
        Part::Bone(part) => {
            let carrier = bone(bones, part.slot as usize);
            part.normals
                .iter()
                .map(|normal| carrier.transform_vector3(direction(normal)))
                .collect()
        }
        Part::Skin(skin) => {
            let blended = skin.vertices().map(|(influences, normals)| {
                let pulls = influences.iter().zip(normals);
                pulls
                    .map(|(it, normal)| {
                        bone(bones, it.slot.into()).transform_vector3(direction(normal))
                            * f32::from(it.weight)
                    })
                    .sum()
            });
            blended.collect()
        }
    }
}

/// Pictures are turned upright, so V counts from the other edge.
pub(super) fn uvs(part: &Part) -> Vec<Vec2> {
    let stored = match part {
        Part::Rigid(part) => &part.uvs[..],
        Part::Bone(part) => &part.uvs,
        Part::Skin(part) => &part.uvs[..part.vertices().count()],
        Part::Shadow(_) => &[],
    };
    stored
        .iter()
        .map(|&[s, t]| Vec2::new(f32::from(s) / 256.0, 1.0 - f32::from(t) / 256.0))
        .collect()
}

pub(super) fn colors(part: &Part) -> Vec<Vec4> {
    let Part::Rigid(rigid) = part else {
        return Vec::new();
    };
    rigid
        .colors
        .iter()
        .map(|color| Vec4::from(color.map(f32::from)) / 128.0)
        .collect()
}

/// Whether `target` has a vertex for each of `base`'s.
pub(crate) fn can_morph(base: &Model, target: &Model) -> bool {
    base.parts
        .iter()
        .map(Part::vertex_count)
        .eq(target.parts.iter().map(Part::vertex_count))
}

/// How far each vertex has to move from `rest` to reach `moved`.
pub(super) fn offsets(rest: &[Vec3], moved: Vec<Vec3>) -> Vec<Vec3> {
    let moved = moved.into_iter().map(Some).chain(std::iter::repeat(None));
    rest.iter()
        .zip(moved)
        .map(|(&rest, moved)| moved.map_or(Vec3::ZERO, |moved| moved - rest))
        .collect()
}
