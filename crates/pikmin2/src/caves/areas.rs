//! The areas above ground, whose folders the story's stage list gives.

use levelwright_cavegen::Mode;
use levelwright_vfs::path;

use super::Folders;
use crate::text::{Scanner, narrow};

/// One area's row, with paths within the game's root.
pub(crate) struct Area {
    pub name: String,
    /// Holds its `arc.szs` and `texts.szs`.
    pub folder: String,
    /// Its `route.txt`.
    pub route: String,
}

impl Folders {
    /// The areas of the stage list, and then any others in the folders that usually hold them.
    pub fn areas(&self) -> Vec<Area> {
        let list = self.stage_list(Mode::Story);
        let list = list.and_then(|list| crate::files::read(&self.root, &list).ok());
        let mut areas = list.map_or_else(Vec::new, |list| self.listed_areas(&narrow(&list).1));
        areas.retain(|area| self.root.is_folder(&area.folder));
        for (parent, routes) in [("user/Kando/map", "user/Abe/map"), ("maps", "maps")] {
            for entry in self.root.list(&self.place(parent)).unwrap_or_default() {
                let is_listed = |area: &Area| area.folder.eq_ignore_ascii_case(&entry.path);
                if entry.is_folder && !areas.iter().any(is_listed) {
                    areas.push(Area {
                        name: entry.name().to_owned(),
                        route: self.place(&format!("{routes}/{}/route.txt", entry.name())),
                        folder: entry.path,
                    });
                }
            }
        }
        areas
    }

    fn listed_areas(&self, list: &[u8]) -> Vec<Area> {
        let mut tokens = Scanner::new(list);
        std::iter::from_fn(|| self.next_area(&mut tokens)).collect()
    }

    /// Pikmin 2 Restructured calls the two folders `course` and `stage`.
    fn next_area(&self, tokens: &mut Scanner<'_>) -> Option<Area> {
        while tokens.word()? != b"name" {}
        let name = tokens.value()?;
        let (mut folder, mut routes, mut route) = (None, None, None::<String>);
        loop {
            match tokens.word()? {
                b"folder" | b"course" => folder = tokens.value::<String>(),
                b"abe_folder" | b"stage" => routes = tokens.value::<String>(),
                b"route" => route = tokens.value(),
                b"end" => break,
                _ => {}
            }
        }
        let folder = folder.unwrap_or_else(|| format!("user/Kando/map/{name}"));
        let routes = routes.unwrap_or_else(|| format!("user/Abe/map/{name}"));
        let route = path::join(
            routes.trim_matches('/'),
            route.as_deref().unwrap_or("route.txt"),
        );
        Some(Area {
            name,
            folder: self.place(folder.trim_matches('/')),
            route: self.place(&route),
        })
    }
}
