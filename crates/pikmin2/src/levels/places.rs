//! Levels that are one folder with an `arc.szs` and a `texts.szs`: cave units, and areas.

use levelwright_core::{Error, Game, Level, Result};
use levelwright_scene::{Scene, Transform};
use levelwright_vfs::{Source, path};

use super::stage::{Plan, Stage};
use crate::Pikmin2;
use crate::caves::{Folders, read};
use crate::files::layout::{Layout, Spot};
use crate::files::route::Route;
use crate::files::waterbox::{Waterbox, Waterboxes};
use crate::text::Document;

pub(super) const UNIT: &str = "unit";
pub(super) const AREA: &str = "area";

const AREAS: &str = "user/Kando/map";
const AREA_NAMES: [(&str, &str); 4] = [
    ("tutorial", "Valley of Repose"),
    ("forest", "Awakening Wood"),
    ("yakushima", "Perplexing Pool"),
    ("last", "Wistful Wild"),
];

/// How far to look for units that are not in a game.
const MOST_FOLDERS: usize = 2000;
const MOST_DEPTH: usize = 3;

/// The areas and units in the scope, or the one that the scope is a part of.
pub(crate) fn list_places(source: &Source, scope: &str, game: Option<&Folders>) -> Vec<Level> {
    let around = std::iter::successors(Some(scope), |&folder| {
        (!folder.is_empty()).then(|| path::parent(folder))
    });
    let folders = if let Some(folder) = { around }.find(|folder| holds_level(source, folder)) {
        vec![folder.to_owned()]
    } else if let Some(game) = game.filter(|game| game.root.locate("") == source.locate("")) {
        in_game(source, scope, &game.units)
    } else {
        loose(source, scope)
    };
    folders.iter().map(|folder| level(source, folder)).collect()
}

fn subfolders(source: &Source, folder: &str) -> impl Iterator<Item = String> + use<> {
    let entries = source.list(folder).unwrap_or_default().into_iter();
    entries
        .filter(|entry| entry.is_folder)
        .map(|entry| entry.path)
}

/// In the game's own folders an archive's name is enough, and none need be opened.
fn in_game(source: &Source, scope: &str, units: &str) -> Vec<String> {
    let is_in_scope = |folder: &&str| {
        let [folder, scope] = [folder, scope].map(|path| format!("{}/", path.to_lowercase()));
        scope == "/" || folder.starts_with(&scope)
    };
    let has_archive = |folder: &String| {
        ["texts.szs", "arc.szs"]
            .iter()
            .any(|name| source.exists(&path::join(folder, name)))
    };
    let parents = [AREAS, units].into_iter().filter(is_in_scope);
    parents
        .flat_map(|parent| subfolders(source, parent))
        .filter(has_archive)
        .collect()
}

fn loose(source: &Source, scope: &str) -> Vec<String> {
    let (mut found, mut folders) = (Vec::new(), vec![scope.to_owned()]);
    for _ in 0..MOST_DEPTH {
        let below = folders.iter().flat_map(|folder| subfolders(source, folder));
        let (levels, others): (Vec<_>, _) = below
            .take(MOST_FOLDERS)
            .partition(|folder| holds_level(source, folder));
        found.extend(levels);
        folders = others;
    }
    found
}

fn holds_level(source: &Source, folder: &str) -> bool {
    [
        "texts.szs/grid.bin",
        "arc.szs/view.bmd",
        "arc.szs/model.bmd",
    ]
    .iter()
    .any(|member| source.exists(&path::join(folder, member)))
}

fn level(source: &Source, folder: &str) -> Level {
    let located = source.locate(folder).replace('\\', "/");
    let own_name = source
        .parent()
        .filter(|_| folder.is_empty())
        .map(|(_, name)| name);
    let name = own_name.as_deref().unwrap_or(path::name(&located));
    let is_area = path::parent(&located).to_lowercase().ends_with("kando/map");
    let known = AREA_NAMES
        .iter()
        .find(|(area, _)| is_area && area.eq_ignore_ascii_case(name));
    let title = known.map_or(name, |(_, title)| title);
    Level::new(
        Pikmin2.id(),
        if is_area { AREA } else { UNIT },
        name,
        title,
        folder,
    )
}

pub(super) fn scene(source: &Source, level: &Level) -> Result<Scene> {
    let mut stage = Stage::new(source, &level.title);
    let member = |name: &str| path::join(&level.path, &format!("texts.szs/{name}"));
    let area_route = format!("user/Abe/map/{}/route.txt", level.id);
    let route_file = match level.kind {
        AREA if source.exists(&area_route) => area_route,
        _ => member("route.txt"),
    };
    let water: Waterboxes = text(&mut stage, &member("waterbox.txt"));
    let layout: Layout = text(&mut stage, &member("layout.txt"));
    let route: Route = text(&mut stage, &route_file);
    let waypoints = route.waypoints.iter();
    let plan = Plan {
        name: &level.id,
        folder: level.path.clone(),
        route_file,
        water: &Vec::from_iter(water.boxes.iter().map(Waterbox::spec)),
        spots: &Vec::from_iter(layout.spots.iter().map(Spot::spec)),
        waypoints: &Vec::from_iter(waypoints.map(|point| point.spec(route.waypoints.len()))),
    };
    let piece = stage.load(plan);
    if piece.is_blank() {
        let faults = stage.scene.warnings.iter().map(ToString::to_string);
        let faults = faults.collect::<Vec<_>>().join("; ");
        return Err(Error::refused(format!(
            "{} has nothing to show: {faults}",
            level.id
        )));
    }
    stage.place(&piece, Transform::IDENTITY);
    Ok(stage.scene)
}

/// An optional text file, as far as it can be read.
fn text<D: Document>(stage: &mut Stage, path: &str) -> D {
    match read(stage.source, path) {
        Ok((document, report)) => {
            stage.report(report.into_warnings());
            document
        }
        Err(Error::Source(error)) if error.is_not_found() => D::default(),
        Err(error) => {
            stage.warn(path, error, "it is left out");
            D::default()
        }
    }
}
