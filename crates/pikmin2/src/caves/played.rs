//! What is on the disc, but never loaded: test caves, and the unit lists and units of no played floor.

use std::collections::HashSet;

use levelwright_cavegen::Mode;
use levelwright_vfs::path;

use super::{Cave, Caves};
use crate::files::caveinfo::{CaveInfo, Floor};
use crate::files::{self, unit_list::UnitList};
use crate::text::{self, Document};

/// Names of files or folders, in lower case.
type Names = HashSet<String>;

impl Caves {
    /// The caves, unit lists and units below `scope` that the game is known never to load.
    pub(crate) fn unplayed(&self, scope: &str) -> Vec<String> {
        let folders = &self.folders;
        let kinds = [&folders.caves, &folders.unit_lists, &folders.units];
        if kinds.iter().all(|it| path::below(it, scope).is_none()) {
            return Vec::new();
        }
        let (idle, played): (Vec<_>, Vec<_>) = self.all().iter().partition(|it| self.is_idle(it));
        let lists = [&played, &idle].map(|caves| self.lists_of(caves));
        let units = lists.each_ref().map(|lists| self.units_of(lists));
        // The caves that are not here could use anything that no idle cave accounts for.
        let is_whole_game = self.story_caves().is_some_and(|(here, all)| here == all);
        let mut unplayed: Vec<_> = idle.iter().map(|cave| cave.path.clone()).collect();
        for (folder, [used, idle]) in [(&folders.unit_lists, lists), (&folders.units, units)] {
            for entry in folders.root.list(folder).unwrap_or_default() {
                let name = entry.name().to_lowercase();
                if !used.contains(&name) && (is_whole_game || idle.contains(&name)) {
                    unplayed.push(entry.path);
                }
            }
        }
        unplayed.retain(|it| path::below(it, scope).is_some_and(|rest| !rest.is_empty()));
        unplayed
    }

    fn is_idle(&self, cave: &Cave) -> bool {
        // A damaged list may have been meant to name it.
        let is_in_doubt = |list: &super::StageList| list.mode == cave.mode && !list.is_whole;
        cave.is_retail_leftover() || !(cave.is_played || self.stage_lists().iter().any(is_in_doubt))
    }

    /// Whether most of the game is elsewhere, as for a mod folder.
    pub(crate) fn is_part(&self) -> bool {
        let folders = &self.folders;
        let kinds = [&folders.caves, &folders.unit_lists, &folders.units];
        !kinds.iter().all(|it| folders.root.is_folder(it))
            || self.story_caves().is_some_and(|(here, all)| 2 * here < all)
    }

    /// How many of the story's caves are here, and how many it has, if that is known.
    fn story_caves(&self) -> Option<(usize, usize)> {
        let list = self.stage_lists().iter().find(|it| it.mode == Mode::Story);
        let stems: Vec<_> = match list {
            Some(list) => list.stages.iter().map(|it| path::stem(&it.file)).collect(),
            None => self.catalog().story_stems().collect(),
        };
        let is_here = |stem: &&&str| {
            let mut caves = self.all().iter();
            caves.any(|cave| cave.stem().eq_ignore_ascii_case(stem))
        };
        let here = stems.iter().filter(is_here).count();
        (list.is_some() || here > 0).then_some((here, stems.len()))
    }

    /// The records of played floors that are built from one of these unit lists.
    pub(crate) fn floors_with(&self, lists: &[&str]) -> Vec<Floor> {
        let played = self.all().iter().filter(|it| !self.is_idle(it));
        let floors = played.flat_map(|it| self.parse::<CaveInfo>(&it.path).floors);
        let is_named = |it: &Floor| {
            lists
                .iter()
                .any(|list| it.unit_list.eq_ignore_ascii_case(list))
        };
        floors.filter(is_named).collect()
    }

    fn lists_of(&self, caves: &[&Cave]) -> Names {
        let floors = caves
            .iter()
            .flat_map(|it| self.parse::<CaveInfo>(&it.path).floors);
        floors.map(|floor| floor.unit_list.to_lowercase()).collect()
    }

    fn units_of(&self, lists: &Names) -> Names {
        let paths = lists.iter().map(|name| self.folders.unit_list(name));
        let units = paths.flat_map(|path| self.parse::<UnitList>(&path).units);
        units.map(|unit| unit.name.to_lowercase()).collect()
    }

    /// A file as far as it can be read. Its own check says what is wrong with it.
    fn parse<D: Document>(&self, path: &str) -> D {
        text::parse(&files::read(self.source(), path).unwrap_or_default()).document
    }
}
