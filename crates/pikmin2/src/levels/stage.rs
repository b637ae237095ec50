//! Puts units on a scene: each one's model, water, collision, routes and spots.

use std::collections::HashMap;

use levelwright_base::Diagnostic;
use levelwright_base::order::by_key;
use levelwright_cavegen::{SpawnType, Spot, WaterBox, Waypoint};
use levelwright_core::{Error, Result, json};
use levelwright_scene::glam::{Quat, Vec3, Vec4, vec3, vec4};
use levelwright_scene::{
    Bounds, Content, Curve, LayerId, Material, MaterialId, Mesh, MeshId, Node, NodeId, Origin,
    Primitive, Scene, Transform, UpAxis,
};
use levelwright_vfs::{Source, path};

use super::markers::{Figure, Figures};
use crate::check::MAX_LINKS;
use crate::graphics::Model;
use crate::{Collision, Surface};

const WATER: Vec4 = vec4(0.2, 0.55, 0.8, 0.6);
/// As on the map.
const ONE_WAY: Vec4 = vec4(1.0, 0.62, 0.18, 1.0);

/// A unit's or an area's text, and where its other files are.
pub(super) struct Plan<'a> {
    pub name: &'a str,
    pub folder: String,
    pub route_file: String,
    pub water: &'a [WaterBox],
    pub spots: &'a [Spot],
    pub waypoints: &'a [Waypoint],
}

impl Plan<'_> {
    fn text(&self, member: &str) -> String {
        path::join(&self.folder, &format!("texts.szs/{member}"))
    }
}

/// A unit whose meshes are in the scene, ready to be placed any number of times.
pub(super) struct Piece<'a> {
    plan: Plan<'a>,
    /// With its file.
    model: Option<(MeshId, String)>,
    collision: Option<MeshId>,
    pools: Vec<MeshId>,
}

impl Piece<'_> {
    pub(super) fn is_blank(&self) -> bool {
        self.model.is_none() && self.collision.is_none()
    }
}

/// A scene in the making.
pub(super) struct Stage<'a> {
    pub source: &'a Source,
    pub scene: Scene,
    pub figures: Figures,
    terrain: LayerId,
    water: MaterialId,
    surfaces: HashMap<Surface, MaterialId>,
}

impl<'a> Stage<'a> {
    pub(super) fn new(source: &'a Source, name: &str) -> Self {
        let mut scene = Scene::new(name, UpAxis::Y);
        let terrain = scene.layer("terrain");
        scene.layer("water");
        for hidden in ["collision", "routes", "spawns", "waterboxes"] {
            scene.hidden_layer(hidden);
        }
        Self {
            source,
            terrain,
            water: scene.add_material(Material::flat("water", WATER)),
            scene,
            figures: Figures::default(),
            surfaces: HashMap::new(),
        }
    }

    /// Records why a file could not be used, and what was done instead.
    pub(super) fn warn(&mut self, path: &str, error: Error, instead: &str) {
        let (file, text) = (self.source.locate(path), error.to_string());
        // The error may name the file, or the archive around it.
        let named = text
            .split_once(": ")
            .filter(|(named, _)| file.starts_with(named));
        let (file, cause) = named.unwrap_or((&file, &text));
        self.scene.warn(file, format_args!("{cause}; {instead}"));
    }

    pub(super) fn report(&mut self, findings: Vec<Diagnostic>) {
        for finding in findings {
            self.scene.report(finding);
        }
    }

    pub(super) fn model(&mut self, name: &str, path: &str) -> Result<MeshId> {
        let bytes = self.source.read(path)?;
        Ok(Model::open(&bytes)?.add_to(&mut self.scene, name, &self.source.locate(path))?)
    }

    pub(super) fn load<'p>(&mut self, plan: Plan<'p>) -> Piece<'p> {
        // Units call their model `view`, and areas `model`.
        let [unit, area] =
            ["view", "model"].map(|name| path::join(&plan.folder, &format!("arc.szs/{name}.bmd")));
        let file = if !self.source.exists(&unit) && self.source.exists(&area) {
            area
        } else {
            unit
        };
        let model = self.model(plan.name, &file);
        let model = model
            .map_err(|error| self.warn(&file, error, "the collision mesh stands in for the model"));

        let mut faults = Vec::new();
        let collision = Collision::load(
            self.source,
            path::parent(&plan.text("grid.bin")),
            &mut faults,
        );
        let collision = collision
            .map_err(|error| self.warn(&plan.text("grid.bin"), error, "the collision is left out"));
        for fault in faults {
            self.warn(
                &plan.text("mapcode.bin"),
                fault,
                "all ground is shown as one surface",
            );
        }
        Piece {
            model: model.ok().map(|mesh| (mesh, file)),
            collision: collision
                .ok()
                .map(|collision| self.collision_mesh(plan.name, &collision)),
            pools: plan.water.iter().map(|pool| self.pool_mesh(pool)).collect(),
            plan,
        }
    }

    /// One primitive for each surface. Faces are flat, so no vertices are shared.
    fn collision_mesh(&mut self, name: &str, collision: &Collision) -> MeshId {
        let by_surface = by_key(collision.faces().map(|face| (face.surface, face.corners)));
        let primitives = by_surface.into_iter().map(|(surface, corners)| {
            let material = self.surfaces.entry(surface);
            let material =
                material.or_insert_with(|| self.scene.add_material(surface_material(surface)));
            Primitive::unshared(*material, corners.into_flattened())
        });
        let mesh = Mesh::new(format!("{name} collision"), primitives.collect());
        self.scene.add_mesh(mesh)
    }

    /// The game draws a box's top whichever way round its corners are.
    fn pool_mesh(&mut self, pool: &WaterBox) -> MeshId {
        let ([x1, _, z1], [x2, y, z2]) = (pool.first, pool.second);
        let ([west, east], [north, south]) = ([x1.min(x2), x1.max(x2)], [z1.min(z2), z1.max(z2)]);
        let corners = [(west, north), (west, south), (east, south), (east, north)];
        let corners = corners.map(|(x, z)| vec3(x, y, z)).into();
        let surface = Primitive::new(self.water, corners, vec![[0, 1, 2], [0, 2, 3]]);
        self.scene.add_mesh(Mesh::new("water", vec![surface]))
    }

    /// Returns the node of its model.
    pub(super) fn place(&mut self, piece: &Piece, transform: Transform) -> NodeId {
        let plan = &piece.plan;
        let collision = piece.collision.map(|mesh| (mesh, plan.text("grid.bin")));
        let add = |name: String, layer, shown: Option<&(MeshId, String)>| {
            let content = shown.map_or(Content::Group, |(mesh, _)| Content::Mesh(*mesh));
            let mut node = Node::new(name, layer, content).with_transform(transform);
            node.origin = shown.map(|(_, file)| Origin::new(file, ""));
            node
        };
        let shown = add(
            plan.name.into(),
            self.terrain,
            piece.model.as_ref().or(collision.as_ref()),
        );
        let hidden = add(
            format!("{} collision", plan.name),
            self.scene.layer("collision"),
            collision.as_ref(),
        );
        let node = self.scene.add_node(shown);
        self.scene.add_node(hidden);
        self.place_water(piece, transform);
        self.place_routes(plan, transform);
        self.place_spots(plan, transform);
        node
    }

    /// Adds nodes under one parent that has the unit's transform, so that their own coordinates are
    /// those of their file.
    fn group(&mut self, plan: &Plan, transform: Transform, nodes: Vec<Node>) {
        let Some(layer) = nodes.first().map(|node| node.layer) else {
            return;
        };
        let name = format!("{} {}", plan.name, self.scene[layer].name);
        let parent = self
            .scene
            .add_node(Node::new(name, layer, Content::Group).with_transform(transform));
        self.scene
            .nodes
            .extend(nodes.into_iter().map(|node| node.with_parent(parent)));
    }

    fn place_water(&mut self, Piece { plan, pools, .. }: &Piece, transform: Transform) {
        let origin = |index| Origin::new(plan.text("waterbox.txt"), format!("boxes.{index}"));
        let (water, boxes) = (self.scene.layer("water"), self.scene.layer("waterboxes"));
        let surfaces = pools.iter().enumerate().map(|(index, &mesh)| {
            Node::new(format!("water {index}"), water, Content::Mesh(mesh))
                .with_origin(origin(index))
        });
        self.group(plan, transform, surfaces.collect());
        let volumes = plan.water.iter().enumerate().filter_map(|(index, pool)| {
            let bounds = Content::Box(Bounds::around([pool.first.into(), pool.second.into()])?);
            Some(Node::new(format!("waterbox {index}"), boxes, bounds).with_origin(origin(index)))
        });
        self.group(plan, transform, volumes.collect());
    }

    fn place_routes(&mut self, plan: &Plan, transform: Transform) {
        const LIFT: Vec3 = vec3(0.0, 6.0, 0.0);
        let layer = self.scene.layer("routes");
        let mut nodes = Vec::new();
        for (index, from) in plan.waypoints.iter().enumerate() {
            let origin = Origin::new(&plan.route_file, format!("waypoints.{index}"));
            let mut marker = self.figures.marker(&mut self.scene, Figure::Waypoint);
            marker.radius = from.radius;
            let color = marker.color;
            let node = Node::new(format!("waypoint {index}"), layer, Content::Marker(marker));
            nodes.push(
                node.at(from.position.into())
                    .with_origin(origin.clone())
                    .with_extra("links", from.links.as_slice())
                    .with_extra("most_links", MAX_LINKS),
            );
            for (&other, to) in from
                .links
                .iter()
                .filter_map(|to| Some((to, plan.waypoints.get(*to)?)))
            {
                let two_way = to.links.contains(&index);
                if !two_way || index < other {
                    let ends = [from, to].map(|end| Vec3::from(end.position) + LIFT);
                    let color = if two_way { color } else { ONE_WAY };
                    let line = Content::Curve(Curve::new(ends.into(), color));
                    let node = Node::new(format!("link {index}-{other}"), layer, line);
                    nodes.push(
                        node.with_origin(origin.clone())
                            .with_extra("one_way", !two_way),
                    );
                }
            }
        }
        self.group(plan, transform, nodes);
    }

    fn place_spots(&mut self, plan: &Plan, transform: Transform) {
        let layer = self.scene.layer("spawns");
        let nodes = plan.spots.iter().enumerate().map(|(index, spot)| {
            let kind = SpawnType::from_number(spot.spawn_type);
            let mut marker = self.figures.marker(&mut self.scene, Figure::Spot(kind));
            marker.radius = spot.radius;
            let facing = Quat::from_rotation_y(spot.angle.to_radians());
            let kind = kind.and_then(|kind| json::to_value(&kind).ok());
            Node::new(format!("spawn {index}"), layer, Content::Marker(marker))
                .with_transform(Transform::rigid(spot.position.into(), facing))
                .with_origin(Origin::new(
                    plan.text("layout.txt"),
                    format!("spots.{index}"),
                ))
                .with_extra("spawn_type", kind.unwrap_or(spot.spawn_type.into()))
                .with_extra("group", [spot.min_group, spot.max_group].as_slice())
        });
        let nodes = nodes.collect();
        self.group(plan, transform, nodes);
    }
}

/// A hue for each footstep sound, darker the more slippery it is.
fn surface_material(surface: Surface) -> Material {
    let Surface {
        sound, slip, bald, ..
    } = surface;
    // Steps of the golden angle keep neighbouring numbers far apart.
    let hue = 0.7 + 2.4 * f32::from(sound);
    let color = Vec3::from([0.0, 2.094, 4.189].map(|phase: f32| 0.66 + 0.2 * (hue - phase).cos()));
    let name = format!(
        "sound {sound}, slip {slip}{}",
        if bald { ", bald" } else { "" }
    );
    let mut material = Material::flat(name, (color * (1.0 - 0.22 * f32::from(slip))).extend(1.0));
    // One-sided, so that the tall walls and lids round a room do not hide it from outside.
    material.double_sided = false;
    material.extras.insert(
        "surface".into(),
        json::to_value(&surface).unwrap_or_default(),
    );
    material
}
