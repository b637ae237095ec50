//! The sky, which is a course of its own with one model and nothing placed.

use glam::{Quat, Vec3};
use levelwright_core::File;
use levelwright_scene::{Content, Node, Scene, Transform};

use super::models::Meshes;
use super::{Subject, Textures};
use crate::bounds::Bounds;
use crate::formats::read_course;
use crate::names::Names;
use crate::neighbours::Neighbours;

const SKY_WIDTH_IN_COURSES: f32 = 5.0;

pub(super) fn add(
    scene: &mut Scene,
    course: &Subject,
    neighbours: &Neighbours,
    own_textures: Textures,
) {
    scene.layer("sky");
    if course.pbd.is_sky() {
        return add_models(scene, course, own_textures, None);
    }
    let Some(path) = neighbours.path("_sky.pbd") else {
        return;
    };
    let file = File::new(course.file.source, &path);
    match read_course(file) {
        Ok(pbd) => {
            let textures =
                Textures::load(scene, file, Neighbours::of(file).textures(), "sky_texture");
            let boxes = course
                .pbd
                .patches
                .iter()
                .map(|patch| patch.shape.bounds)
                .chain(course.pbd.instances.iter().map(|instance| instance.bounds));
            let around = boxes
                .filter(|bounds| bounds.is_finite())
                .reduce(Bounds::union);
            add_models(
                scene,
                &Subject {
                    file,
                    pbd: &pbd,
                    names: Names::default(),
                },
                textures,
                around,
            );
        }
        Err(error) => scene.warn(course.file.path, format_args!("left out {error}")),
    }
}

/// The game draws its sky around the camera. A still scene needs one large enough to hold the course.
fn add_models(scene: &mut Scene, sky: &Subject, mut textures: Textures, around: Option<Bounds>) {
    let vertices = sky
        .pbd
        .models
        .iter()
        .flat_map(|model| sky.pbd.vertices(model, None));
    let own = Bounds::around(vertices).unwrap_or_default();
    let transform = around.map_or(Transform::IDENTITY, |course| enclosing(own, course));
    let (layer, mut meshes) = (scene.layer("sky"), Meshes::new(sky, &mut textures, true));
    for (index, model) in (0..).zip(&sky.pbd.models) {
        if let Some(mesh) = meshes.get(scene, index, None, model.material_block) {
            let node = Node::new(scene[mesh].name.clone(), layer, Content::Mesh(mesh));
            scene.add_node(
                node.with_transform(transform)
                    .with_extra("follows_camera", true),
            );
        }
    }
}

/// Leaves room to look at the course from outside it. A sky that ends at the horizon starts below the course.
fn enclosing(sky: Bounds, course: Bounds) -> Transform {
    let width = (sky.high() - sky.low()).truncate().max_element().max(1.0);
    let scale = (SKY_WIDTH_IN_COURSES * course.low().distance(course.high()) / width).max(1.0);
    let height = course.centre().z.min(course.min[2] - sky.min[2] * scale);
    Transform::Parts {
        translation: course.centre().with_z(height),
        rotation: Quat::IDENTITY,
        scale: Vec3::splat(scale),
    }
}
