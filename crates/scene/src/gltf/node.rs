//! The node tree, with its lights and cameras.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Quat, Vec3};
use gltf_json as json;
use json::Index;
use json::extensions::scene::khr_lights_punctual as punctual;
use json::validation::Checked::Valid;
use serde_json::json;

use super::transform::place;
use super::{SCALE, Writer, extras, finite};
use crate::{Camera, Content, Extras, Light, LightKind, Node, Transform, UpAxis};

/// Where a scene's node went. The two differ only when its transform shears.
#[derive(Clone, Copy)]
pub(super) struct Written {
    /// Has the name and the move.
    pub outer: Index<json::Node>,
    /// Has the content and the children.
    pub inner: Index<json::Node>,
}

impl Writer<'_> {
    /// Writes every shown node, and says where each node went.
    pub(super) fn nodes(&mut self) -> Vec<Option<Written>> {
        let scene = self.scene;
        let top = self.top_node();
        let mut layers = vec![None; scene.layers.len()];
        let mut written: Vec<Option<Written>> = Vec::with_capacity(scene.nodes.len());
        for (node, shown) in scene.nodes.iter().zip(scene.visibility()) {
            let parent = node.parent.and_then(|id| *written.get(id.index())?);
            written.push(shown.then(|| {
                let parent = parent.map(|parent| parent.inner).unwrap_or_else(|| {
                    *layers[node.layer.index()]
                        .get_or_insert_with(|| self.child(top, named(&scene[node.layer].name)))
                });
                self.node(parent, node)
            }));
        }
        written
    }

    fn top_node(&mut self) -> Index<json::Node> {
        let mut top = named(&self.scene.name);
        let transform = Transform::Parts {
            translation: Vec3::ZERO,
            rotation: match self.scene.up {
                UpAxis::Y => Quat::IDENTITY,
                UpAxis::Z => Quat::from_rotation_x(-FRAC_PI_2),
            },
            scale: Vec3::splat(SCALE),
        };
        place(&mut top, transform);
        top.extras = extras(&self.scene.extras);
        let top = self.root.push(top);
        let extras = self.scene_extras();
        self.root.scene = Some(self.root.push(json::Scene {
            name: Some(self.scene.name.clone()),
            nodes: vec![top],
            extensions: None,
            extras,
        }));
        top
    }

    fn child(&mut self, parent: Index<json::Node>, node: json::Node) -> Index<json::Node> {
        let index = self.root.push(node);
        let children = &mut self.root.nodes[parent.value()].children;
        children.get_or_insert_default().push(index);
        index
    }

    fn node(&mut self, parent: Index<json::Node>, node: &Node) -> Written {
        let mut outer = named(&node.name);
        outer.extras = extras(&facts(node));
        let shear = place(&mut outer, node.transform);
        let outer = self.child(parent, outer);
        let inner = shear.map_or(outer, |turn| {
            let mut inner = named(&format!("{} (shear)", node.name));
            place(&mut inner, Transform::rigid(Vec3::ZERO, turn));
            self.child(outer, inner)
        });
        let mesh = match &node.content {
            Content::Curve(curve) => self.curve(&node.name, curve),
            Content::Box(bounds) => Some(self.box_edges(&node.name, *bounds)),
            other => other.mesh().and_then(|mesh| self.mesh(mesh)),
        };
        let (light, camera) = match &node.content {
            Content::Light(light) => (self.light(&node.name, light), None),
            Content::Camera(camera) => (None, Some(self.camera(&node.name, camera))),
            _ => (None, None),
        };
        let holder = &mut self.root.nodes[inner.value()];
        (holder.mesh, holder.extensions, holder.camera) = (mesh, light, camera);
        Written { outer, inner }
    }

    /// glTF has no ambient light, and does not scale a light's range with its node.
    fn light(&mut self, name: &str, light: &Light) -> Option<json::extensions::scene::Node> {
        let kind = match light.kind {
            LightKind::Directional => punctual::Type::Directional,
            LightKind::Point => punctual::Type::Point,
            LightKind::Ambient => return None,
        };
        let color = light.color.map(|c| finite(c).max(0.0));
        let intensity = color.max_element().max(1.0);
        let range = light.range.map(|range| finite(range) * SCALE);
        self.uses_extension("KHR_lights_punctual");
        let all = self.root.extensions.get_or_insert_default();
        let lights = &mut all.khr_lights_punctual.get_or_insert_default().lights;
        let light = punctual::Light {
            name: Some(name.to_owned()),
            type_: Valid(kind),
            color: (color / intensity).into(),
            intensity,
            range: range.filter(|&range| range > 0.0 && light.kind == LightKind::Point),
            spot: None,
            extensions: None,
            extras: None,
        };
        let light = Index::push(lights, light);
        Some(json::extensions::scene::Node {
            khr_lights_punctual: Some(punctual::KhrLightsPunctual { light }),
            ..Default::default()
        })
    }

    fn camera(&mut self, name: &str, camera: &Camera) -> Index<json::Camera> {
        let near = (finite(camera.near) * SCALE).max(1e-3);
        self.root.push(json::Camera {
            name: Some(name.to_owned()),
            type_: Valid(json::camera::Type::Perspective),
            perspective: Some(json::camera::Perspective {
                aspect_ratio: Some(finite(camera.aspect)).filter(|&aspect| aspect > 0.0),
                yfov: finite(camera.fov_y).clamp(0.01, PI - 0.01),
                znear: near,
                zfar: Some(finite(camera.far) * SCALE).filter(|&far| far > near),
                extensions: None,
                extras: None,
            }),
            orthographic: None,
            extensions: None,
            extras: None,
        })
    }
}

fn named(name: &str) -> json::Node {
    json::Node {
        name: Some(name.to_owned()),
        ..Default::default()
    }
}

/// The node's extras, with those of its fields that glTF lacks.
fn facts(node: &Node) -> Extras {
    let mut facts = node.extras.clone();
    let mut add = |key: &str, value| _ = facts.entry(key).or_insert(value);
    match &node.content {
        Content::Marker(marker) => {
            add("kind", json!(marker.kind));
            if marker.radius > 0.0 {
                add("radius", json!(marker.radius));
            }
        }
        Content::Light(light) if light.kind == LightKind::Ambient => {
            add("ambient", json!(light.color));
        }
        _ => {}
    }
    if let Some(lighting) = &node.lighting {
        add("lighting", json!(lighting));
    }
    if let Some(origin) = &node.origin {
        add("origin", json!(origin));
    }
    facts
}
