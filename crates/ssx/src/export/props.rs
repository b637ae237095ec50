//! Instances of models, with their light and movement.

use std::collections::HashMap;

use glam::{Mat4, Quat, Vec3};
use levelwright_base::order::Order;
use levelwright_scene::{
    Animation, Channel, Content, Interpolation, Keys, Lighting, Node, NodeId, Scene, Transform,
};
use serde_json::json;

use super::models::Meshes;
use super::{Subject, Textures};
use crate::bytes::pick;
use crate::ltg::{Grid, Kind, Listed};
use crate::pbd::{Instance, Model};
use crate::ssf::{Behaviour, Properties};

const KEYS_PER_SECOND: f32 = 30.0;
/// Shared among all the animated nodes of a course, so that no file can ask for more.
const MAX_KEYS: usize = 2_000_000;
const FULL_LIGHT: f32 = 128.0;

pub(super) fn add(
    scene: &mut Scene,
    subject: &Subject,
    textures: &mut Textures,
    behaviour: Option<&Behaviour>,
    grid: Option<&Grid>,
) {
    let pbd = subject.pbd;
    let [props, triggers, unlisted] = [
        scene.layer("props"),
        scene.hidden_layer("triggers"),
        scene.hidden_layer("unlisted"),
    ];
    let listings = grid
        .map(|grid| grid.listings(Kind::Instance, pbd.instances.len()))
        .unwrap_or_default();
    let mut meshes = Meshes::new(subject, textures, false);
    let mut moving = Vec::new();
    for ((index, instance), name) in pbd
        .instances
        .iter()
        .enumerate()
        .zip(subject.instance_names())
    {
        let Some(model) = pick(&pbd.models, instance.model) else {
            scene.warn(
                subject.file.path,
                format_args!(
                    "left out instance {index}, as there is no model {}",
                    instance.model
                ),
            );
            continue;
        };
        let (properties, listed) = (
            behaviour.and_then(|behaviour| behaviour.of(index)),
            listings.get(index),
        );
        let layer = match properties {
            Some(properties) if !properties.has(Properties::VISIBLE) => triggers,
            _ if listed == Some(&Listed::Never) => unlisted,
            _ => props,
        };
        // A model that stands still is one mesh, so a click in Blender takes the whole prop.
        let whole = (!model.is_animated())
            .then(|| meshes.get(scene, instance.model, None, instance.material_block))
            .flatten();
        let mut node = Node::new(name, layer, whole.map_or(Content::Group, Content::Mesh))
            .with_transform(Transform::Matrix(Mat4::from_cols_array_2d(
                &instance.matrix,
            )))
            .with_origin(subject.origin("instances", index))
            .with_extra("model", instance.model);
        node.lighting = Some(Box::new(lighting(instance)));
        node.extras
            .extend(listed.map(|listed| ("listed".into(), json!(listed))));
        for (key, flag) in [
            ("solid", Properties::SOLID),
            ("scrolls", Properties::SCROLLS),
        ] {
            node.extras
                .extend(properties.map(|properties| (key.into(), json!(properties.has(flag)))));
        }
        let root = scene.add_node(node);
        if model.is_animated() {
            add_limbs(scene, &mut meshes, root, instance, model, &mut moving);
        }
    }
    animate(scene, subject, &moving);
}

fn lighting(instance: &Instance) -> Lighting {
    let colour = |light: usize| Vec3::from_slice(&instance.light_colours[light]) / FULL_LIGHT;
    let direction = |light: usize| Vec3::from_slice(&instance.light_matrix.map(|row| row[light]));
    let lights = (0..3).map(|light| (direction(light), colour(light)));
    Lighting::new(colour(3), lights.collect())
}

/// An animated node of the scene, and the model and node that it comes from.
type Moving = (NodeId, i32, usize);

fn add_limbs(
    scene: &mut Scene,
    meshes: &mut Meshes,
    root: NodeId,
    instance: &Instance,
    model: &Model,
    moving: &mut Vec<Moving>,
) {
    let mut limbs: Vec<NodeId> = Vec::new();
    for (index, limb) in model.nodes.iter().enumerate() {
        let mesh = meshes.get(scene, instance.model, Some(index), instance.material_block);
        let transform =
            limb.animation
                .as_ref()
                .map_or(Transform::Matrix(limb.rest_matrix()), |animation| {
                    let (position, rotation) = animation.node_pose(0.0);
                    Transform::rigid(position, rotation)
                });
        let node = Node::new(
            format!("node{index} {}", scene[root].name),
            scene[root].layer,
            mesh.map_or(Content::Group, Content::Mesh),
        );
        let id = scene.add_node(
            node.with_parent(*pick(&limbs, limb.parent).unwrap_or(&root))
                .with_transform(transform),
        );
        moving.extend(
            limb.animation
                .is_some()
                .then_some((id, instance.model, index)),
        );
        limbs.push(id);
    }
}

/// Models of one length share an animation, which loops at that length.
fn animate(scene: &mut Scene, subject: &Subject, moving: &[Moving]) {
    let most_keys = MAX_KEYS / moving.len().max(1);
    let mut tracks: HashMap<(i32, usize), Track> = HashMap::new();
    let mut by_length: Vec<(f32, Vec<Channel>)> = Vec::new();
    let mut places = HashMap::new();
    for &(node, model, limb) in moving {
        let Some(source) = pick(&subject.pbd.models, model) else {
            continue;
        };
        let Some(animation) = &source.nodes[limb].animation else {
            continue;
        };
        let seconds = source.animation_seconds();
        let track = tracks
            .entry((model, limb))
            .or_insert_with(|| Track::sample(seconds, most_keys, |time| animation.node_pose(time)));
        let place = *places.entry(seconds.to_bits()).or_insert_with(|| {
            by_length.push((seconds, Vec::new()));
            by_length.len() - 1
        });
        by_length[place].1.extend(track.channels(node));
    }
    // Blender plays only the first, so that one moves the most.
    by_length.order_by_key(|(_, channels)| std::cmp::Reverse(channels.len()));
    let moves = by_length
        .into_iter()
        .filter(|(_, channels)| !channels.is_empty());
    scene.animations.extend(
        moves.map(|(seconds, channels)| Animation::new(format!("props {seconds} s"), channels)),
    );
}

/// A node's poses at even steps.
pub(super) struct Track {
    times: Vec<f32>,
    positions: Vec<Vec3>,
    rotations: Vec<Quat>,
}

impl Track {
    pub fn sample(seconds: f32, most_keys: usize, pose: impl Fn(f32) -> (Vec3, Quat)) -> Self {
        let steps = ((seconds * KEYS_PER_SECOND).round() as usize)
            .min(most_keys)
            .min(10_000);
        let times: Vec<f32> = (0..=steps)
            .map(|step| seconds * step as f32 / steps.max(1) as f32)
            .collect();
        let (positions, rotations) = times.iter().map(|&time| pose(time)).unzip();
        Self {
            times,
            positions,
            rotations,
        }
    }

    /// Only for what changes.
    pub fn channels(&self, node: NodeId) -> impl Iterator<Item = Channel> {
        let moves = self
            .positions
            .array_windows()
            .any(|[a, b]| a != b)
            .then(|| Keys::Translation(self.positions.clone()));
        let turns = self
            .rotations
            .array_windows()
            .any(|[a, b]| a != b)
            .then(|| Keys::Rotation(self.rotations.clone()));
        moves
            .into_iter()
            .chain(turns)
            .map(move |keys| Channel::new(node, self.times.clone(), keys, Interpolation::Linear))
    }
}
