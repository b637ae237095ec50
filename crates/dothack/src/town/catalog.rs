//! Which files and tables make up each town and event area.

use std::collections::HashSet;

use levelwright_base::order::Order;

use crate::ccs::Ccs;
use crate::disc::Library;
use crate::known::{self, COMPANIONS, EVENT_CLASS, TOWN_CLASS, UNBUILT_TABLE};
use crate::tables::{ModelRow, ObjectRow, Row, SceneSet, Table, Tables};

/// A town, or one file of an event area.
pub(crate) struct Area<'a> {
    pub set: Option<&'a SceneSet>,
    pub is_town: bool,
    /// The stem of the file that is shown when all is well.
    pub file: String,
    /// The files that may be shown instead.
    pub alternatives: Vec<String>,
    pub companions: Vec<String>,
}

impl<'a> Area<'a> {
    /// A file with nothing beside it.
    pub fn single(file: &str, set: Option<&'a SceneSet>) -> Self {
        Self {
            set,
            is_town: false,
            file: file.to_ascii_lowercase(),
            alternatives: Vec::new(),
            companions: Vec::new(),
        }
    }

    pub fn crisis(&self) -> Option<&str> {
        let named = self
            .alternatives
            .iter()
            .find(|file| file.strip_suffix('d') == Some(&self.file));
        named.or(self.alternatives.first()).map(String::as_str)
    }

    pub fn versions(&self) -> impl Iterator<Item = &String> {
        std::iter::once(&self.file).chain(&self.alternatives)
    }

    /// Splits a town's files into those that fit its model table and the rest.
    ///
    /// The game's own names settle that, so listing a disc inflates nothing.
    fn town(
        files: &[String],
        set: Option<&'a SceneSet>,
        tables: &Tables,
        library: &Library<'_>,
    ) -> Option<Self> {
        let fits = |file: &str| {
            let names = library.load(file).map(|(_, ccs)| Names::of(&ccs));
            names.is_ok_and(|names| tables.model_tables.iter().any(|table| names.hold(table)))
        };
        let is_version = |file: &String| {
            known::town_number(file).is_some() || !COMPANIONS.contains(&file.as_str()) && fits(file)
        };
        let mut seen = HashSet::new();
        let files = files
            .iter()
            .map(|file| file.to_ascii_lowercase())
            .filter(|file| seen.insert(file.clone()));
        let (mut alternatives, companions): (Vec<_>, Vec<_>) = files.partition(is_version);
        alternatives.retain(|file| library.path_of(file).is_some());
        // The crisis file's name is the longer, and it is asked for first.
        let (main, _) = alternatives
            .iter()
            .enumerate()
            .rev()
            .min_by_key(|(_, file)| file.len())?;
        Some(Self {
            set,
            is_town: true,
            file: alternatives.remove(main),
            alternatives,
            companions,
        })
    }
}

/// The towns, then the event areas. Towns that no class asks for are told by their names.
pub(crate) fn areas<'a>(tables: &'a Tables, library: &Library<'_>) -> Vec<Area<'a>> {
    let is_town = |set: &&SceneSet| {
        let named = set
            .files
            .iter()
            .any(|file| known::town_number(file).is_some());
        set.class.starts_with(TOWN_CLASS) || named && !set.class.starts_with(EVENT_CLASS)
    };
    let (towns, events): (Vec<_>, Vec<_>) = tables.scene_sets.iter().partition(is_town);
    let mut areas: Vec<_> = towns
        .into_iter()
        .filter_map(|set| Area::town(&set.files, Some(set), tables, library))
        .collect();
    let stems = library
        .stems()
        .filter(|stem| known::town_number(stem).is_some() && !stem.ends_with('d'));
    areas.extend(stems.filter_map(|stem| {
        Area::town(
            &[stem.to_owned(), format!("{stem}d")],
            None,
            tables,
            library,
        )
    }));
    areas.order_by(|a, b| a.file.cmp(&b.file));
    for set in events {
        let own = set
            .files
            .iter()
            .filter(|file| !COMPANIONS.contains(&file.as_str()) && library.path_of(file).is_some());
        areas.extend(own.map(|file| Area::single(file, Some(set))));
    }
    let mut seen = HashSet::new();
    areas.retain(|area| seen.insert(area.file.clone()));
    areas
}

/// The names in a scene file's index.
struct Names(HashSet<String>);

impl Names {
    fn of(ccs: &Ccs) -> Self {
        Self(ccs.objects.iter().map(|row| row.name.to_string()).collect())
    }

    fn rows_held<R: Row>(&self, table: &Table<R>) -> usize {
        table
            .rows
            .iter()
            .filter(|row| row.piece().is_some_and(|name| self.0.contains(name)))
            .count()
    }

    fn hold<R: Row>(&self, table: &Table<R>) -> bool {
        !table.rows.is_empty() && self.rows_held(table) == table.rows.len()
    }

    /// The tables that are a file's: those that its constructor refers to, or else those that no
    /// other constructor does, if the file holds all that they name.
    fn tables<'t, R: Row>(
        &self,
        all: &'t [Table<R>],
        area: &Area<'_>,
        sets: &[SceneSet],
    ) -> Vec<&'t Table<R>> {
        let refers = |set: &SceneSet, table: &Table<R>| set.tables.contains(&table.name);
        let built = all.iter().filter(|table| table.name != UNBUILT_TABLE);
        let own = built
            .clone()
            .filter(|table| area.set.is_some_and(|set| refers(set, table)));
        let free = built.filter(|table| !sets.iter().any(|set| refers(set, table)));
        let whole = |table: &&Table<R>| self.hold(table);
        // A town that lacks a piece, as a mod may, is better drawn without it than not at all.
        let in_part = |table: &&Table<R>| area.is_town && self.rows_held(table) > 0;
        let mostly =
            |table: &&Table<R>| area.is_town && 2 * self.rows_held(table) > table.rows.len();
        let choices: [Vec<_>; 4] = [
            own.clone().filter(whole).collect(),
            own.filter(in_part).collect(),
            free.clone().filter(whole).collect(),
            free.filter(mostly).collect(),
        ];
        choices
            .into_iter()
            .find(|tables| !tables.is_empty())
            .unwrap_or_default()
    }
}

/// A model table and the object tables that go with it.
#[derive(Default)]
pub(crate) struct Room<'a> {
    pub models: Option<&'a Table<ModelRow>>,
    pub objects: Vec<&'a Table<ObjectRow>>,
}

/// [`rooms`], and those tables of the area's class that have lost a piece: no file of the class
/// holds all that they name, and this one holds the most.
pub(crate) fn rooms_asked_of<'a>(
    area: &Area<'_>,
    ccs: &Ccs,
    tables: &'a Tables,
    library: &Library<'_>,
) -> Vec<Room<'a>> {
    fn torn<'t, R: Row>(
        all: &'t [Table<R>],
        set: &SceneSet,
        own: &Names,
        library: &Library<'_>,
    ) -> Vec<&'t Table<R>> {
        let is_held_better = |table: &Table<R>| {
            let mut files = set.files.iter().filter_map(|file| library.load(file).ok());
            files.any(|(_, other)| Names::of(&other).rows_held(table) > own.rows_held(table))
        };
        let built = all
            .iter()
            .filter(|table| table.name != UNBUILT_TABLE && set.tables.contains(&table.name));
        built
            .filter(|table| own.rows_held(table) > 0 && !own.hold(table) && !is_held_better(table))
            .collect()
    }
    let mut all = rooms(area, ccs, tables);
    if let Some(set) = area.set {
        let own = Names::of(ccs);
        let models = torn(&tables.model_tables, set, &own, library).into_iter();
        all.extend(models.map(|table| Room {
            models: Some(table),
            objects: Vec::new(),
        }));
        all.push(Room {
            models: None,
            objects: torn(&tables.object_tables, set, &own, library),
        });
    }
    all
}

/// The ways to furnish one file of an area. A town has one; an event area may have several, which
/// the game never shows together.
pub(crate) fn rooms<'a>(area: &Area<'_>, ccs: &Ccs, tables: &'a Tables) -> Vec<Room<'a>> {
    let names = Names::of(ccs);
    let mut models = names.tables(&tables.model_tables, area, &tables.scene_sets);
    if area.is_town {
        models = models
            .into_iter()
            .rev()
            .max_by_key(|table| names.rows_held(table))
            .into_iter()
            .collect();
    }
    let mut rooms: Vec<_> = models
        .iter()
        .map(|&table| Room {
            models: Some(table),
            objects: Vec::new(),
        })
        .collect();
    for objects in names.tables(&tables.object_tables, area, &tables.scene_sets) {
        let by_name = models
            .iter()
            .position(|table| table.name.replace("MODELTABLE", "OBJTABLE") == objects.name);
        let by_place = || {
            models
                .iter()
                .rposition(|table| table.address < objects.address)
        };
        match rooms.get_mut(by_name.or_else(by_place).unwrap_or(0)) {
            Some(room) => room.objects.push(objects),
            None if area.is_town => {}
            None => rooms.push(Room {
                models: None,
                objects: vec![objects],
            }),
        }
    }
    rooms
}
