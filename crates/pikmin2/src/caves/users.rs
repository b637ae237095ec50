//! The floors that are built from a unit, or from a unit list.

use levelwright_vfs::path;

use super::uses::Wanted;
use super::{Cave, Caves, read};
use crate::files::caveinfo::CaveInfo;

impl Caves {
    /// What a file is a part of, and the floors that the game builds from that, in its order.
    /// `None` for a file of neither a unit nor a unit list.
    pub(crate) fn floors_using(&self, file: &str) -> Option<(&'static str, Vec<(&Cave, u32)>)> {
        let folders = &self.folders;
        let (what, lists) = if path::parent(file).eq_ignore_ascii_case(&folders.unit_lists) {
            ("unit list", vec![path::name(file).to_owned()])
        } else {
            let unit = path::below(file, &folders.units)?.split('/').next();
            let unit = unit.filter(|unit| !unit.is_empty())?;
            let listings = folders.listings(Wanted::Only(&[unit]));
            let lists = listings.of(unit).iter().map(|it| it.list_name().to_owned());
            ("unit", lists.collect())
        };
        let mut floors = Vec::new();
        for cave in self.all().iter().filter(|cave| cave.is_played) {
            // `check` says why a cave cannot be read.
            let Ok((info, _)) = read::<CaveInfo>(&cave.source, &cave.path) else {
                continue;
            };
            let is_user = |&floor: &u32| {
                let list = info.record(floor).map(|(_, record)| &record.unit_list);
                list.is_some_and(|list| lists.iter().any(|it| it.eq_ignore_ascii_case(list)))
            };
            let own = (1..=info.playable_floors()).filter(is_user);
            floors.extend(own.map(|floor| (cave, floor)));
        }
        Some((what, floors))
    }
}
