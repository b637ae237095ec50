//! A course as a [`Scene`].

mod markers;
mod models;
mod props;
mod sky;
mod terrain;
mod textures;

use std::collections::HashSet;

use levelwright_core::{File, LevelOptions, Result};
use levelwright_scene::{Origin, Scene, UpAxis};

pub(crate) use self::markers::STEPS_PER_SEGMENT;
pub(crate) use self::terrain::{DETAIL, MAX_DETAIL};
use self::textures::Textures;
use crate::names::{self, Names};
use crate::neighbours::{Found, Neighbours};
use crate::pbd::Pbd;

/// A course and what its parts are called.
struct Subject<'a> {
    pub file: File<'a>,
    pub pbd: &'a Pbd,
    pub names: Names,
}

impl Subject<'_> {
    /// The game's names for a list of records. They are made unique, since Blender drops
    /// a node's `origin` unless it is told to keep custom properties.
    pub fn names(&self, block: &str, fallback: &str, count: usize) -> Vec<String> {
        let mut seen = HashSet::new();
        let unique = |(index, name): (usize, Option<String>)| match name {
            Some(name) if seen.insert(name.clone()) => name,
            Some(name) => format!("{name}#{index}"),
            None => format!("{fallback}_{index}"),
        };
        self.names
            .list(block, count)
            .into_iter()
            .enumerate()
            .map(unique)
            .collect()
    }

    pub fn instance_names(&self) -> Vec<String> {
        self.names(names::INSTANCES, "instance", self.pbd.instances.len())
    }

    pub fn light_names(&self) -> Vec<String> {
        self.names(names::LIGHTS, "light", self.pbd.lights.len())
    }

    pub fn particle_names(&self) -> Vec<String> {
        self.names(
            names::PARTICLE_INSTANCES,
            "particles",
            self.pbd.particle_instances.len(),
        )
    }

    fn origin(&self, list: &str, index: usize) -> Origin {
        Origin::new(self.file.path, format!("{list}.{index}"))
    }
}

pub(crate) fn scene(file: File<'_>, options: &LevelOptions) -> Result<Scene> {
    let pbd = crate::formats::read_course(file)?;
    let mut scene = Scene::new(file.stem(), UpAxis::Z);
    scene.is_editable = true;
    let neighbours = Neighbours::of(file);
    let names = optional(&mut scene, file, neighbours.names()).unwrap_or_default();
    let behaviour = optional(&mut scene, file, neighbours.behaviour());
    let grid = optional(&mut scene, file, neighbours.grid());
    let lightmaps = optional(&mut scene, file, neighbours.lightmaps());
    let mut textures = Textures::load(&mut scene, file, neighbours.textures(), "texture");

    let subject = Subject {
        file,
        pbd: &pbd,
        names,
    };
    terrain::add(
        &mut scene,
        &subject,
        &mut textures,
        lightmaps.as_ref(),
        options.parsed(&DETAIL)?.unwrap_or_default(),
    )?;
    props::add(
        &mut scene,
        &subject,
        &mut textures,
        behaviour.as_ref(),
        grid.as_ref(),
    );
    markers::add(&mut scene, &subject, behaviour.as_ref());
    sky::add(&mut scene, &subject, &neighbours, textures);
    Ok(scene)
}

/// A course is still worth seeing without a neighbour that is damaged.
fn optional<T>(
    scene: &mut Scene,
    file: File<'_>,
    neighbour: Result<Option<Found<T>>>,
) -> Option<T> {
    let found =
        neighbour.inspect_err(|error| scene.warn(file.path, format_args!("left out {error}")));
    found.ok().flatten().map(|found| found.content)
}
