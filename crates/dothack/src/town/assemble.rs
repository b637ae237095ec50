//! Puts each piece of a level where the game's constructor puts it.

use std::collections::HashSet;

use levelwright_core::Result;
use levelwright_scene::glam::{Quat, Vec2, Vec3, Vec4};
use levelwright_scene::{
    Content, LayerId, Marker, Material, Mesh, Node, NodeId, Origin, Primitive, Scene, Transform,
    UpAxis,
};
use serde_json::json;

use super::catalog::Room;
use super::files::{Files, Key};
use super::lights;
use super::rig::{Rig, turn};
use super::stage::Stage;
use crate::ccs::{Body, Collision, MorphTarget};
use crate::known::{self, FRAMES_PER_SECOND, Town, WATER_SCROLL};
use crate::tables::{ModelRow, ObjectRow, Position};

/// The level's own file is the first of those loaded.
const OWN: usize = 0;
/// How many of a companion's animations are looked at. The game's own have four at most.
const MAX_COMPANION_ANIMATIONS: usize = 64;

/// What to build from the loaded files.
pub(super) struct Plan<'a> {
    pub title: &'a str,
    /// `None` for a file that no table places, whose pieces all stay at the origin.
    pub room: Option<&'a Room<'a>>,
    pub town: Option<&'static Town>,
    /// Whether a clump of this name is part of the background.
    pub is_sky: &'a dyn Fn(&str) -> bool,
}

struct Layers {
    models: LayerId,
    objects: LayerId,
    water: LayerId,
    sky: LayerId,
    far: LayerId,
    collision: LayerId,
    dummies: LayerId,
}

struct Assembly<'a> {
    stage: Stage<'a>,
    files: &'a Files<'a>,
    layers: Layers,
}

pub(super) fn assemble(files: &Files<'_>, plan: &Plan<'_>) -> Result<Scene> {
    let mut scene = Scene::new(plan.title, UpAxis::Z);
    let layers = Layers {
        models: scene.layer("models"),
        objects: scene.layer("objects"),
        water: scene.layer("water"),
        sky: scene.layer("sky"),
        far: scene.hidden_layer("far"),
        collision: scene.hidden_layer("collision"),
        dummies: scene.hidden_layer("dummies"),
    };
    let mut assembly = Assembly {
        stage: Stage::new(scene, files),
        files,
        layers,
    };
    // The water goes first, as some viewers play only a file's first animation.
    let water = plan
        .town
        .and_then(|town| town.water)
        .and_then(|(name, at)| Some((files.named(OWN, name)?, at)));
    if let Some((key, at)) = water {
        assembly.water(key, at.into())?;
    }
    for file in usize::from(plan.room.is_some())..files.0.len() {
        assembly.whole_file(
            file,
            water.map(|(key, _)| key).filter(|key| key.file == file),
        )?;
    }
    if let Some(room) = plan.room {
        room.models
            .iter()
            .flat_map(|table| &table.rows)
            .try_for_each(|row| assembly.model(row))?;
        room.objects
            .iter()
            .flat_map(|table| &table.rows)
            .try_for_each(|row| assembly.object(row))?;
        assembly.sky(plan)?;
    }
    assembly.hidden_things();
    lights::add(&mut assembly.stage.scene, &files.0[OWN]);
    Ok(assembly.stage.finish())
}

impl Assembly<'_> {
    fn origin(&self, key: Key) -> Origin {
        Origin::new(self.files.0[key.file].path, format!("chunks.{}", key.chunk))
    }

    /// Looks a name up for a table, and warns if it is missing.
    fn require(&mut self, name: &str, outcome: &str) -> Option<Key> {
        let found = self.files.named(OWN, name);
        if found.is_none() {
            self.stage.scene.warn(
                self.files.0[OWN].path,
                format!("the tables name {name}, which this file lacks; {outcome}"),
            );
        }
        found
    }

    /// Moves `node` to its dummy, which is then the record that says where it is.
    fn stand(&mut self, node: Node, position: &Position, may_turn: bool) -> Node {
        let key = position
            .dummy()
            .and_then(|name| self.require(name, "what stands there stays at the origin"));
        let Some((key, Body::Dummy(dummy))) = key.map(|key| (key, self.files.body(key))) else {
            return node;
        };
        let rotation = dummy
            .rotation
            .filter(|_| may_turn && matches!(position, Position::DummyRot(_)));
        let transform =
            Transform::rigid(dummy.position.into(), rotation.map_or(Quat::IDENTITY, turn));
        node.with_transform(transform)
            .with_origin(self.origin(key))
            .with_extra("dummy", dummy.name.name())
    }

    fn model(&mut self, row: &ModelRow) -> Result<()> {
        let Some(key) = self.require(&row.model, "it is left out") else {
            return Ok(());
        };
        let content = self
            .stage
            .mesh(key, 128)?
            .map_or(Content::Group, Content::Mesh);
        let layer = if known::is_far_version(&row.model) {
            self.layers.far
        } else {
            self.layers.models
        };
        let node = Node::new(&row.model, layer, content).with_origin(self.origin(key));
        let node = self.stand(
            node.with_extra("draw_pass", row.pass.to_string()),
            &row.position,
            false,
        );
        self.stage.scene.add_node(node);
        Ok(())
    }

    fn object(&mut self, row: &ObjectRow) -> Result<()> {
        let mut pieces = [&row.animation, &row.clump].into_iter().flatten();
        let Some(key) = pieces.find_map(|name| self.require(name, "it is left out")) else {
            return Ok(());
        };
        let mut root = self
            .root(key, self.layers.objects)
            .with_extra("draw_pass", row.pass.to_string());
        root = root
            .with_extra("clip_distance", row.clip)
            .with_extra("shows", self.files.name(key));
        if let Some(dummy) = row.position.dummy() {
            dummy.clone_into(&mut root.name);
        }
        let root = self.stand(root, &row.position, true);
        self.show(key, root).map(drop)
    }

    fn root(&self, key: Key, layer: LayerId) -> Node {
        Node::new(self.files.name(key), layer, Content::Group).with_origin(self.origin(key))
    }

    fn show(&mut self, key: Key, root: Node) -> Result<Vec<NodeId>> {
        let root = self.stage.scene.add_node(root);
        self.stage.play(key, root)
    }

    /// One surface stands for the three copies that the game draws.
    fn water(&mut self, key: Key, at: Vec3) -> Result<()> {
        let copies = json!([
            { "refracts": true, "scroll_per_frame": [0.0, 0.0] },
            { "refracts": false, "scroll_per_frame": [WATER_SCROLL, 0.0] },
            { "refracts": false, "scroll_per_frame": [0.0, WATER_SCROLL] },
        ]);
        for node in self.show(key, self.root(key, self.layers.water).at(at))? {
            let scene = &mut self.stage.scene;
            scene[node]
                .extras
                .insert("water_copies".into(), copies.clone());
            let parts = scene[node]
                .content
                .mesh()
                .into_iter()
                .flat_map(|mesh| &scene[mesh].primitives);
            for material in parts.map(|part| part.material).collect::<Vec<_>>() {
                scene[material].scroll =
                    Vec2::new(1.0, -1.0) * WATER_SCROLL as f32 * FRAMES_PER_SECOND;
            }
        }
        Ok(())
    }

    /// Shows each object of a file once, at the origin: animated if it can be, else in its clump.
    fn whole_file(&mut self, file: usize, water: Option<Key>) -> Result<()> {
        let of_kind = |animated| {
            self.files
                .chunks(file)
                .filter(move |(_, body)| matches!(body, Body::Animation(_)) == animated)
        };
        let animations = of_kind(true)
            .take(MAX_COMPANION_ANIMATIONS)
            .map(|(key, _)| key);
        let figures: Vec<_> = water
            .into_iter()
            .chain(animations)
            .chain(of_kind(false).map(|(key, _)| key))
            .collect();
        let (mut shown, mut has_water) = (HashSet::new(), water.is_some());
        for key in figures {
            let Some(rig) = Rig::new(self.files, key) else {
                continue;
            };
            self.stage.spend(rig.size())?;
            let models: Vec<_> = rig.joints.iter().filter_map(|joint| joint.model).collect();
            let is_new = models.iter().all(|model| !shown.contains(model))
                && models
                    .iter()
                    .any(|&model| self.stage.drawn(model).is_some());
            let targets = rig
                .morphs
                .values()
                .flatten()
                .flat_map(|(_, record)| &record.targets);
            shown.extend(
                targets
                    .filter_map(|MorphTarget(id, _)| self.files.resolve(file, id))
                    .chain(models),
            );
            // A water file may hold the further copies as objects of their own.
            let is_water = self.files.name(key).contains("wat");
            if !is_new || Some(key) == water || is_water && has_water {
                continue;
            }
            if is_water && rig.anime.is_some() {
                has_water = true;
                self.water(key, Vec3::ZERO)?;
            } else {
                self.show(key, self.root(key, self.layers.objects))?;
            }
        }
        Ok(())
    }

    fn sky(&mut self, plan: &Plan<'_>) -> Result<()> {
        let sun = plan.town.and_then(|town| town.sun);
        for (key, _) in self
            .files
            .chunks(OWN)
            .filter(|(_, body)| matches!(body, Body::Clump(_)))
        {
            let (name, root) = (self.files.name(key), self.root(key, self.layers.sky));
            if let Some((_, dummy)) = sun.filter(|&(clump, _)| clump == name) {
                let root = self.stand(root, &Position::Dummy(dummy.into()), false);
                self.show(key, root)?;
            } else if (plan.is_sky)(name) {
                self.show(key, root)?;
            }
        }
        Ok(())
    }

    /// What the game uses but does not draw.
    fn hidden_things(&mut self) {
        for (key, body) in self.files.chunks(OWN) {
            let node = match body {
                Body::Dummy(dummy) => {
                    let marker =
                        Content::Marker(Marker::new("dummy", Vec4::new(1.0, 0.8, 0.2, 1.0)));
                    let rotation = dummy.rotation.map_or(Quat::IDENTITY, turn);
                    Node::new(dummy.name.name(), self.layers.dummies, marker)
                        .with_transform(Transform::rigid(dummy.position.into(), rotation))
                }
                Body::Collision(hit) => Node::new(
                    hit.name.name(),
                    self.layers.collision,
                    collision(&mut self.stage.scene, hit),
                ),
                _ => continue,
            };
            let node = node.with_origin(self.origin(key));
            self.stage.scene.add_node(node);
        }
    }
}

/// Collision is stored in the level's own space, whichever model it hangs on.
fn collision(scene: &mut Scene, hit: &Collision) -> Content {
    let material = scene.add_material(Material::flat("collision", Vec4::new(0.2, 0.8, 0.4, 0.5)));
    let groups = hit
        .groups
        .iter()
        .filter(|group| group.positions.len() >= 3)
        .map(|group| {
            let triangles = (0..group.positions.len() as u32 / 3)
                .map(|triangle| [0, 1, 2].map(|corner| 3 * triangle + corner));
            let mut part = Primitive::new(
                material,
                group.positions.iter().map(|&point| point.into()).collect(),
                triangles.collect(),
            );
            part.extras
                .insert("attribute".into(), group.attribute.into());
            part
        });
    Content::Mesh(scene.add_mesh(Mesh::new(hit.name.name(), groups.collect())))
}
