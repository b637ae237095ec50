//! Adds models, clumps and animations to a scene, sharing what repeats.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use levelwright_core::{Error, Result};
use levelwright_scene::glam::Mat4;
use levelwright_scene::{
    Animation, Channel, Content, Mesh, MeshId, Node, NodeId, Primitive, Scene, Transform,
};

use super::files::{Files, Key};
use super::geometry::{self, Bones};
use super::looks::{Look, Looks};
use super::motion::{self, Motion};
use super::rig::{Joint, Rig};
use crate::ccs::{Body, Model, MorphTarget, Part};

/// How many vertices and keys one level may come to. A real town has a few hundred thousand.
const BUDGET: usize = 32_000_000;
/// What a node counts as against that.
const NODE_COST: usize = 100;
/// Mac Anu's water has 15.
const MAX_TARGETS: usize = 256;
/// A skinned model is baked at this many frames, or at every frame of a shorter animation.
const MAX_POSES: u32 = 32;
/// Bone slots have six bits in a skin, and real clumps are no larger.
const MAX_SLOTS: usize = 256;

pub(super) struct Stage<'a> {
    pub scene: Scene,
    pub files: &'a Files<'a>,
    looks: Looks,
    /// Models at rest, by their object's alpha.
    meshes: HashMap<(Key, u8), Option<MeshId>>,
    figures: HashMap<Key, Rc<Figure>>,
    /// Each animation's place in the scene's list.
    animations: HashMap<Key, usize>,
    spent: usize,
}

/// A clump or an animation, ready to be copied under any root.
type Figure = Vec<Limb>;

struct Limb {
    name: String,
    parent: Option<usize>,
    transform: Transform,
    mesh: Option<MeshId>,
    motions: Vec<Motion>,
}

impl<'a> Stage<'a> {
    pub fn new(scene: Scene, files: &'a Files<'a>) -> Self {
        let (meshes, figures, animations) = Default::default();
        Self {
            scene,
            files,
            looks: Looks::default(),
            meshes,
            figures,
            animations,
            spent: 0,
        }
    }

    pub fn finish(mut self) -> Scene {
        self.looks.apply_scrolls(&mut self.scene);
        self.scene
    }

    /// Counts work against the budget.
    pub fn spend(&mut self, amount: usize) -> Result<()> {
        self.spent = self.spent.saturating_add(amount);
        if self.spent > BUDGET {
            return Err(Error::refused(format!(
                "the level comes to over {BUDGET} vertices and animation keys, which is the limit"
            )));
        }
        Ok(())
    }

    /// The model at `key`, unless it is one that the game never draws.
    pub fn drawn(&self, key: Key) -> Option<&'a Model> {
        let Body::Model(model) = self.files.body(key) else {
            return None;
        };
        let layout = model.layout(self.files.0[key.file].ccs.version);
        (!layout.is_shadow() && !layout.is_morph_target() && !model.parts.is_empty())
            .then_some(model)
    }

    /// A model at rest. `alpha` is in 128ths.
    pub fn mesh(&mut self, key: Key, alpha: u8) -> Result<Option<MeshId>> {
        if let Some(&known) = self.meshes.get(&(key, alpha)) {
            return Ok(known);
        }
        let mesh = self
            .drawn(key)
            .map(|model| self.shape(key, model, alpha, &[]))
            .transpose()?;
        let id = mesh.map(|mesh| self.add(mesh));
        self.meshes.insert((key, alpha), id);
        Ok(id)
    }

    fn add(&mut self, mut mesh: Mesh) -> MeshId {
        mesh.primitives.retain(|part| !part.triangles.is_empty());
        self.scene.add_mesh(mesh)
    }

    /// A mesh with a primitive for each of the model's parts.
    fn shape(&mut self, key: Key, model: &Model, alpha: u8, bones: &Bones) -> Result<Mesh> {
        self.spend(cost(model))?;
        let version = self.files.0[key.file].ccs.version;
        let lit = model.layout(version).is_lit();
        let primitive = |part: &Part| {
            let colors = if lit {
                Vec::new()
            } else {
                geometry::colors(part)
            };
            let look = Look {
                material: part
                    .material()
                    .and_then(|id| self.files.resolve(key.file, id)),
                blend_mode: model.flags & 3,
                lit,
                has_clear_vertices: colors.iter().any(|color| color.w < 0.99),
                alpha,
            };
            let material = self.looks.material(&mut self.scene, self.files, look);
            let mut primitive = Primitive::new(
                material,
                geometry::positions(model, part, bones),
                part.triangles(version),
            );
            (primitive.colors, primitive.uvs) = (colors, geometry::uvs(part));
            primitive.normals = geometry::normals(part, bones);
            primitive
        };
        Ok(Mesh::new(
            model.name.name(),
            model.parts.iter().map(primitive).collect(),
        ))
    }

    /// Copies the clump or animation at `key` under `root`, and gives the nodes that draw something.
    pub fn play(&mut self, key: Key, root: NodeId) -> Result<Vec<NodeId>> {
        let figure = self.figure(key)?;
        let (layer, origin) = (self.scene[root].layer, self.scene[root].origin.clone());
        let (mut nodes, mut channels) = (Vec::new(), Vec::new());
        for limb in figure.iter() {
            self.spend(NODE_COST + limb.motions.iter().map(Motion::size).sum::<usize>())?;
            let mut node = Node::new(
                &limb.name,
                layer,
                limb.mesh.map_or(Content::Group, Content::Mesh),
            );
            (node.transform, node.origin) = (limb.transform, origin.clone());
            let node = self
                .scene
                .add_node(node.with_parent(limb.parent.map_or(root, |parent| nodes[parent])));
            nodes.push(node);
            let bind = |it: Motion| Channel::new(node, it.times, it.keys, it.interpolation);
            channels.extend(limb.motions.iter().cloned().map(bind));
        }
        if let (Body::Animation(anime), false) = (self.files.body(key), channels.is_empty()) {
            let slot = *self.animations.entry(key).or_insert_with(|| {
                let mut animation = Animation::new(anime.name.name(), Vec::new());
                animation.looping = anime.loops();
                self.scene.animations.push(animation);
                self.scene.animations.len() - 1
            });
            self.scene.animations[slot].channels.extend(channels);
        }
        nodes.retain(|&node| self.scene[node].content.mesh().is_some());
        Ok(nodes)
    }

    fn figure(&mut self, key: Key) -> Result<Rc<Figure>> {
        if let Some(known) = self.figures.get(&key) {
            return Ok(Rc::clone(known));
        }
        let Some(rig) = Rig::new(self.files, key) else {
            return Ok(Rc::default());
        };
        for (_, record) in rig.anime.iter().flat_map(|anime| anime.timeline()) {
            if let Body::MaterialTracks(tracks) = record {
                let material = self.files.resolve(key.file, &tracks.material);
                self.looks.scrolls.extend(
                    material.map(|material| (material, motion::scroll(tracks, rig.last_frame()))),
                );
            }
        }
        let limbs = (0..rig.joints.len()).map(|joint| self.limb(&rig, joint, key.file));
        let figure = Rc::new(limbs.collect::<Result<Figure>>()?);
        self.figures.insert(key, Rc::clone(&figure));
        Ok(figure)
    }

    fn limb(&mut self, rig: &Rig<'_>, index: usize, file: usize) -> Result<Limb> {
        let joint = &rig.joints[index];
        let mut motions = motion::transforms(joint, rig.last_frame());
        let alpha = (joint.alpha().clamp(0.0, 1.0) * 128.0).round() as u8;
        let mut mesh = None;
        if let Some((key, model)) = joint.model.and_then(|key| Some((key, self.drawn(key)?))) {
            let deformed = if model
                .layout(self.files.0[key.file].ccs.version)
                .is_skinned()
            {
                Some(self.skinned(rig, index, key, model, alpha)?)
            } else if rig.morphs.contains_key(&key) {
                Some(self.morphing(rig, file, key, model, alpha)?)
            } else {
                None
            };
            mesh = match deformed {
                Some((shape, weights)) => {
                    motions.extend((!shape.morph_targets.is_empty()).then_some(weights));
                    Some(self.add(shape))
                }
                None => self.mesh(key, alpha)?,
            };
        }
        Ok(Limb {
            name: joint.name.to_owned(),
            parent: joint.parent,
            transform: joint.transform(0.0),
            mesh,
            motions,
        })
    }

    /// A model with the targets that the animation in `file` blends it towards.
    fn morphing(
        &mut self,
        rig: &Rig<'_>,
        file: usize,
        key: Key,
        model: &Model,
        alpha: u8,
    ) -> Result<(Mesh, Motion)> {
        let records = &rig.morphs[&key];
        let mut seen = HashSet::new();
        let named = records
            .iter()
            .flat_map(|(_, record)| &record.targets)
            .map(|MorphTarget(id, _)| id)
            .filter(|&id| seen.insert(id));
        let (mut mesh, mut targets) = (self.shape(key, model, alpha, &[])?, Vec::new());
        for id in named {
            match self
                .files
                .resolve(file, id)
                .map(|key| (key, self.files.body(key)))
            {
                Some((key, Body::Model(target)))
                    if geometry::can_morph(model, target) && targets.len() < MAX_TARGETS =>
                {
                    self.add_target(&mut mesh, id.name().into(), target, &[])?;
                    targets.push(key);
                }
                _ => self.scene.warn(
                    self.files.0[file].path,
                    format!("{} cannot morph into {id}, which is left out", model.name),
                ),
            }
        }
        self.spend(
            records
                .iter()
                .map(|(_, record)| (targets.len() + 1) * (record.targets.len() + 1))
                .sum(),
        )?;
        Ok((
            mesh,
            motion::morph_weights(rig, records, &targets, self.files, file),
        ))
    }

    /// A model that bones carry, with its poses baked as morph targets.
    ///
    /// The game gives a vertex a position of its own for each bone and has no bind pose, which
    /// glTF's skins cannot express.
    fn skinned(
        &mut self,
        rig: &Rig<'_>,
        joint: usize,
        key: Key,
        model: &Model,
        alpha: u8,
    ) -> Result<(Mesh, Motion)> {
        let steps = rig.last_frame().min(MAX_POSES);
        let frames: Vec<_> = (0..=steps)
            .map(|step| rig.last_frame() as f32 * step as f32 / steps.max(1) as f32)
            .collect();
        self.spend(rig.size() * frames.len())?;
        let slots = self.slots(rig, &rig.joints[joint]);
        let poses: Vec<Vec<Mat4>> = frames
            .iter()
            .map(|&frame| {
                let pose = rig.pose(frame);
                let into_own = Some(pose[joint].inverse())
                    .filter(Mat4::is_finite)
                    .unwrap_or(Mat4::IDENTITY);
                slots
                    .iter()
                    .map(|slot| slot.map_or(Mat4::IDENTITY, |slot| into_own * pose[slot]))
                    .collect()
            })
            .collect();
        let mut mesh = self.shape(key, model, alpha, &poses[0])?;
        if poses
            .iter()
            .flat_map(|pose| pose.iter().zip(&poses[0]))
            .any(|(bone, rest)| !bone.abs_diff_eq(*rest, 1e-3))
        {
            for (frame, pose) in frames.iter().zip(&poses).skip(1) {
                self.add_target(&mut mesh, format!("frame {frame}"), model, pose)?;
            }
        }
        Ok((mesh, motion::pose_weights(&frames, rig.last_frame())))
    }

    /// The joint that stands for each node of the clump that holds `joint`'s object.
    fn slots(&self, rig: &Rig<'_>, joint: &Joint<'_>) -> Vec<Option<usize>> {
        let Some((object, clump)) = joint
            .object
            .and_then(|key| Some((key, self.files.clump_holding(key)?)))
        else {
            return Vec::new();
        };
        let standing_for = |node| {
            rig.joints
                .iter()
                .position(|joint| joint.object == Some(node))
        };
        clump
            .nodes
            .iter()
            .take(MAX_SLOTS)
            .map(|id| self.files.resolve(object.file, id).and_then(standing_for))
            .collect()
    }

    fn add_target(
        &mut self,
        mesh: &mut Mesh,
        name: String,
        target: &Model,
        bones: &Bones,
    ) -> Result<()> {
        self.spend(cost(target))?;
        mesh.morph_targets.push(name);
        for (primitive, part) in mesh.primitives.iter_mut().zip(&target.parts) {
            primitive.morphs.push(geometry::offsets(
                &primitive.positions,
                geometry::positions(target, part, bones),
            ));
        }
        Ok(())
    }
}

fn cost(model: &Model) -> usize {
    model
        .parts
        .iter()
        .map(|part| part.vertex_count() + 10)
        .sum()
}
