//! Towns and event areas: listing them, and assembling one as the game does.

mod assemble;
pub(crate) mod catalog;
pub(crate) mod files;
mod geometry;
mod lights;
mod looks;
mod motion;
mod rig;
mod stage;

use levelwright_core::{Error, Level, LevelOptions, OptionFile, Result, json};
use levelwright_scene::Scene;
use levelwright_vfs::{Source, path};

use self::assemble::{Plan, assemble};
use self::catalog::Area;
use self::files::{Files, SceneFile};
pub(crate) use self::geometry::can_morph;
pub(crate) use self::looks::picture;
use crate::ccs::Ccs;
use crate::disc::Library;
use crate::options::{CRISIS, SAVE, TABLES};
use crate::tables::Tables;
use crate::{GAME_ID, known, save};

/// What sets a room's number off from its file, as in `se1_2:2`.
const ROOM_MARK: char = ':';
const EVENT_AREA: &str = "event area";

pub(crate) fn levels(source: &Source, scope: &str, options: &LevelOptions) -> Result<Vec<Level>> {
    let Some(library) = Library::find(source, scope)? else {
        return Ok(Vec::new());
    };
    let tables = listing_tables(&library, options)?;
    let areas = catalog::areas(&tables, &library);
    if let Some(stem) = library.stem_of(scope) {
        return Ok(level_of(stem, &areas, &library).into_iter().collect());
    }
    Ok(areas
        .iter()
        .filter_map(|area| level(area, &area.file, &library))
        .collect())
}

/// Finds any scene file by its stem, a crisis file among them, and an event area's further rooms.
pub(crate) fn find_level(
    source: &Source,
    scope: &str,
    name: &str,
    options: &LevelOptions,
) -> Result<Option<Level>> {
    let Some(library) = Library::find(source, scope)? else {
        return Ok(None);
    };
    let tables = listing_tables(&library, options)?;
    let (file, room) = name
        .split_once(ROOM_MARK)
        .map_or((name, None), |(file, room)| (file, Some(room)));
    let mut level = level_of(
        if library.path_of(file).is_some() {
            file
        } else {
            path::stem(file)
        },
        &catalog::areas(&tables, &library),
        &library,
    );
    if let (Some(level), Some(room)) = (&mut level, room) {
        level.id = format!("{}{ROOM_MARK}{room}", level.id);
    }
    Ok(level)
}

pub(crate) fn room(level: &Level, number: u32) -> Option<Level> {
    (level.kind == EVENT_AREA).then(|| {
        let mut room = level.clone();
        room.id = format!("{}{ROOM_MARK}{number}", level.id);
        room
    })
}

/// A disc's tables that cannot be read are reported when a level is built, so that it is still listed.
fn listing_tables(library: &Library<'_>, options: &LevelOptions) -> Result<Tables> {
    match options.file(&TABLES) {
        Some(file) => given_tables(file),
        None => Ok(library.tables().ok().flatten().unwrap_or_default()),
    }
}

fn level_of(stem: &str, areas: &[Area<'_>], library: &Library<'_>) -> Option<Level> {
    let single = Area::single(stem, None);
    let area = areas
        .iter()
        .find(|area| area.versions().any(|file| *file == single.file));
    level(area.unwrap_or(&single), &single.file, library)
}

fn level(area: &Area<'_>, file: &str, library: &Library<'_>) -> Option<Level> {
    let (kind, title) = match (area.is_town, area.set) {
        (true, _) => ("town", known::town_of(file).map_or(file, |town| town.name)),
        (false, Some(_)) => (EVENT_AREA, file),
        (false, None) => ("scene file", file),
    };
    let mut level = Level::new(GAME_ID, kind, file, title, library.path_of(file)?);
    level.options = if area.crisis().is_some() {
        vec![CRISIS.name, SAVE.name, TABLES.name]
    } else {
        vec![TABLES.name]
    };
    if area.is_town {
        level.aliases.extend(area.set.map(|set| set.class.clone()));
        level.versions = area
            .versions()
            .filter(|&version| version != file)
            .cloned()
            .collect();
        level.companions.clone_from(&area.companions);
    }
    Some(level)
}

pub(crate) fn scene(source: &Source, level: &Level, options: &LevelOptions) -> Result<Scene> {
    let library = Library::open(source, path::parent(&level.path))?;
    let tables = match options.file(&TABLES) {
        Some(file) => given_tables(file)?,
        None => library.tables()?.unwrap_or_default(),
    };
    let file = level.id.split(ROOM_MARK).next().unwrap_or_default();
    let single = Area::single(file, None);
    let areas = catalog::areas(&tables, &library);
    let area = areas
        .iter()
        .find(|area| area.versions().any(|file| *file == single.file))
        .unwrap_or(&single);
    let wants_crisis =
        options.has(&CRISIS) || options.file(&SAVE).map(save::in_crisis).transpose()? == Some(true);
    let stem = area
        .crisis()
        .filter(|_| wants_crisis)
        .unwrap_or(&single.file);

    let (path, own) = library.load(stem)?;
    let rooms = catalog::rooms(area, &own, &tables);
    if area.is_town && rooms.is_empty() {
        return Err(unplaced(level, &tables, options).in_file(path));
    }
    let room = room_number(level, rooms.len())?;
    let (companions, left_out) = load_companions(area, &library);
    let loaded =
        std::iter::once((path, &own)).chain(companions.iter().map(|(path, ccs)| (*path, ccs)));
    let files = Files(
        loaded
            .map(|(path, ccs)| SceneFile::new(path, ccs))
            .collect(),
    );

    let crisis = area.crisis() == Some(stem);
    let is_sky = |clump: &str| {
        known::is_town_sky(clump, crisis)
            || known::is_event_sky(clump, stem, (rooms.len() > 1).then_some(room))
    };
    let plan = Plan {
        title: &level.title,
        room: rooms.get(room - 1),
        town: known::town_of(stem),
        is_sky: &is_sky,
    };
    let mut scene = assemble(&files, &plan).map_err(|cause| cause.in_file(path))?;
    scene.extras.extend([
        ("file".into(), stem.into()),
        ("crisis".into(), crisis.into()),
    ]);

    if rooms.len() > 1 {
        scene.extras.insert("rooms".into(), rooms.len().into());
    }

    for reason in left_out {
        scene.warn(path, reason);
    }
    if options.has(&CRISIS) && area.crisis().is_none() {
        scene.warn(
            path,
            format!(
                "{} has no crisis version, so this is the usual one",
                level.title
            ),
        );
    }
    if rooms.len() > 1 && !level.id.contains(ROOM_MARK) {
        scene.warn(
            path,
            format!(
                "this is the first of {} rooms; the next is {stem}{ROOM_MARK}2",
                rooms.len()
            ),
        );
    }
    Ok(scene)
}

/// The companions that can be read, with their paths, and why each of the others is left out.
fn load_companions<'a>(
    area: &Area<'_>,
    library: &'a Library<'_>,
) -> (Vec<(&'a str, Ccs)>, Vec<String>) {
    let (mut loaded, mut left_out) = (Vec::new(), Vec::new());
    for file in &area.companions {
        match library.path_of(file).map(|_| library.load(file)) {
            Some(Ok(companion)) => loaded.push(companion),
            Some(Err(cause)) => left_out.push(format!("left out its companion {cause}")),
            None => left_out.push(format!("its companion {file} is missing, and is left out")),
        }
    }
    (loaded, left_out)
}

/// The room that a level's id asks for, counting from 1.
fn room_number(level: &Level, rooms: usize) -> Result<usize> {
    let Some((file, asked)) = level.id.split_once(ROOM_MARK) else {
        return Ok(1);
    };
    let room = asked.parse().ok().filter(|room| (1..=rooms).contains(room));
    room.ok_or_else(|| {
        Error::refused(format!(
            "{file} has no room {asked}; it has {rooms}, counted from 1"
        ))
    })
}

fn given_tables(file: &OptionFile) -> Result<Tables> {
    let read = || Tables::from_json(&json::parse(&file.bytes)?).map_err(Error::other);
    read().map_err(|cause| cause.in_file(&file.name))
}

fn unplaced(level: &Level, tables: &Tables, options: &LevelOptions) -> Error {
    let because = |cause: &str| format!("{} cannot be assembled: {cause}", level.title);
    Error::refused(match options.file(&TABLES) {
        Some(given) => because(&format!("no model table in {} names its models", given.name)).into(),
        None if tables.model_tables.is_empty() => TABLES.to(because(
            "its placement tables are in DATA/GCMN.PRG, and none were found; open the whole disc, or give them",
        )),
        None => TABLES.to(because("no model table in GCMN.PRG names its models; give one")),
    })
}
