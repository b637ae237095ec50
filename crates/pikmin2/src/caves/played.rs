//! What is on the disc, but never loaded: test caves, and the unit lists and units of no played floor.

use levelwright_cavegen::Mode;
use levelwright_vfs::path;

use super::uses::Wanted;
use super::{Cave, Caves, Listing};

impl Caves {
    /// The caves, unit lists and units below `scope` that the game is known never to load.
    pub(crate) fn unplayed(&self, scope: &str) -> Vec<String> {
        let folders = &self.folders;
        let kinds = [&folders.caves, &folders.unit_lists, &folders.units];
        if kinds.iter().all(|it| path::below(it, scope).is_none()) {
            return Vec::new();
        }
        let (listings, uses) = (
            folders.listings(Wanted::All),
            folders.list_uses(Wanted::All),
        );
        // The caves that are not here could use anything that no idle cave accounts for.
        let is_whole_game = self.story_caves().is_some_and(|(here, all)| here == all);
        let are_idle = |lists: &[&str]| {
            let floors = lists.iter().flat_map(|list| uses.of(list));
            // Of all the caves that use them, a loaded one counts before an idle one.
            let is_loaded = floors.filter_map(|it| self.is_loaded(&it.cave)).max();
            is_loaded.map_or(is_whole_game, |is_loaded| !is_loaded)
        };
        let entries = |folder| folders.root.list(folder).unwrap_or_default().into_iter();
        let caves = self.all().iter().filter(|it| self.is_idle(it));
        let lists = entries(&folders.unit_lists).filter(|list| are_idle(&[list.name()]));
        let units = entries(&folders.units).filter(|unit| {
            let lists = listings.of(unit.name()).iter().map(Listing::list_name);
            are_idle(&lists.collect::<Vec<_>>())
        });
        let mut unplayed: Vec<_> = caves.map(|cave| cave.path.clone()).collect();
        unplayed.extend(lists.chain(units).map(|entry| entry.path));
        unplayed.retain(|it| path::below(it, scope).is_some_and(|rest| !rest.is_empty()));
        unplayed
    }

    /// Whether the game may load the cave at `path`, if that is one of its caves.
    pub(crate) fn is_loaded(&self, path: &str) -> Option<bool> {
        let cave = self.all().iter().find(|cave| cave.path == path)?;
        Some(!self.is_idle(cave))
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
}
