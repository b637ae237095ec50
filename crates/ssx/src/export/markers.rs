//! Rails, lights, particles and cameras.

use glam::{Mat4, Quat, Vec3, Vec4};
use levelwright_scene::{Animation, Camera, Content, Curve, Marker, Node, Scene, Transform};
use serde_json::json;

use super::Subject;
use super::props::Track;
use crate::course::LightKind;
use crate::names;
use crate::pbd::{self, spline_chains};
use crate::ssf::Behaviour;

pub(crate) const STEPS_PER_SEGMENT: u32 = 12;
const RAIL_COLOUR: Vec4 = Vec4::new(0.95, 0.35, 0.1, 1.0);
const PARTICLE_COLOUR: Vec4 = Vec4::new(0.7, 0.8, 0.95, 1.0);
const MAX_CAMERA_KEYS: usize = 1_000_000;
const MILLIMETRES_PER_INCH: f32 = 25.4;

pub(super) fn add(scene: &mut Scene, subject: &Subject, behaviour: Option<&Behaviour>) {
    rails(scene, subject, behaviour);
    lights(scene, subject);
    particles(scene, subject);
    cameras(scene, subject);
}

fn rails(scene: &mut Scene, subject: &Subject, behaviour: Option<&Behaviour>) {
    let (pbd, layer) = (subject.pbd, scene.layer("rails"));
    let names = subject.names(names::SPLINES, "spline", pbd.splines.len());
    for ((index, chain), name) in spline_chains(&pbd.splines, &pbd.segments)
        .into_iter()
        .enumerate()
        .zip(names)
    {
        let segments = || chain.iter().map(|&segment| &pbd.segments[segment]);
        let points = segments()
            .enumerate()
            .flat_map(|(at, segment)| segment.samples(STEPS_PER_SEGMENT).skip(at.min(1)));
        let mut node = Node::new(
            name,
            layer,
            Content::Curve(Curve::new(points.collect(), RAIL_COLOUR)),
        )
        .with_origin(subject.origin("splines", index))
        .with_extra(
            "length",
            segments()
                .map(|segment| segment.length)
                .sum::<f32>()
                .round(),
        );
        let rail = behaviour.and_then(|behaviour| behaviour.splines.get(index));
        node.extras
            .extend(rail.map(|rail| ("style".into(), json!(rail.style))));
        scene.add_node(node);
    }
}

/// Markers rather than glTF lights, which would light again what is already baked.
fn lights(scene: &mut Scene, subject: &Subject) {
    let layer = scene.layer("lights");
    for ((index, light), name) in subject
        .pbd
        .lights
        .iter()
        .enumerate()
        .zip(subject.light_names())
    {
        let colour = Vec3::from(light.colour);
        let marker = Marker::new(
            "light",
            (colour / colour.max_element().max(1.0)).extend(1.0),
        );
        let aim = Quat::from_rotation_arc(
            Vec3::NEG_Z,
            Vec3::from(light.direction).normalize_or(Vec3::NEG_Z),
        );
        let node = Node::new(name, layer, Content::Marker(marker))
            .with_transform(Transform::rigid(light.position.into(), aim))
            .with_origin(subject.origin("lights", index))
            .with_extra("light", json!(LightKind(light.kind)))
            .with_extra("colour", json!(light.colour))
            .with_extra(
                "reach",
                (light.bounds.high() - light.bounds.low()).max_element() / 2.0,
            );
        scene.add_node(node);
    }
}

fn particles(scene: &mut Scene, subject: &Subject) {
    let layer = scene.layer("particles");
    for ((index, instance), name) in subject
        .pbd
        .particle_instances
        .iter()
        .enumerate()
        .zip(subject.particle_names())
    {
        let mut marker = Marker::new("particles", PARTICLE_COLOUR);
        marker.radius = (instance.bounds.high() - instance.bounds.low()).max_element() / 2.0;
        let node = Node::new(name, layer, Content::Marker(marker))
            .with_transform(Transform::Matrix(Mat4::from_cols_array_2d(
                &instance.matrix,
            )))
            .with_origin(subject.origin("particle_instances", index))
            .with_extra("model", instance.model);
        scene.add_node(node);
    }
}

fn cameras(scene: &mut Scene, subject: &Subject) {
    let (all, layer) = (&subject.pbd.cameras, scene.layer("cameras"));
    for ((index, camera), name) in
        all.iter()
            .enumerate()
            .zip(subject.names(names::CAMERAS, "camera", all.len()))
    {
        // As in the modelling package that these come from, the aperture is in inches.
        let fov_y =
            2.0 * (camera.aperture[1] * MILLIMETRES_PER_INCH / (2.0 * camera.focal_length)).atan();
        let lens = Camera::new(fov_y, camera.aspect, camera.near, camera.far);
        let [x, y, z] = camera.rotation;
        let node = Node::new(&name, layer, Content::Camera(lens))
            .with_transform(Transform::rigid(
                camera.position.into(),
                Quat::from_euler(glam::EulerRot::ZYX, z, y, x),
            ))
            .with_origin(subject.origin("cameras", index))
            .with_extra("target", json!(camera.target));
        let node = scene.add_node(node);
        if let Some(animation) = &camera.animation {
            let track = Track::sample(
                pbd::seconds(camera.animation_frames),
                MAX_CAMERA_KEYS / all.len(),
                |time| animation.camera_pose(time),
            );
            let channels: Vec<_> = track.channels(node).collect();
            scene
                .animations
                .extend((!channels.is_empty()).then(|| Animation::new(name, channels)));
        }
    }
}
