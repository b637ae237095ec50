//! Whether new content may take the place of a file that exists.

use super::{Kind, Likelier, Passage, Refusal};
use crate::node::Store;
use crate::{Entry, Result, Source, path};

/// How many of a container's files are looked at for one to suggest.
const MOST_SEARCHED: usize = 5000;

impl Passage<'_> {
    pub(super) fn wrong_replacement(&self) -> Result<Option<Refusal>> {
        let path = &self.spot.path;
        let there = self.before.kind_of(path, self.new.format())?;
        let is_empty = self.spot.old.iter().all(|old| old.content.size() == 0);
        Ok(match (&there, &self.new) {
            (Kind::Archive(old), Kind::Archive(new)) if old == new => {
                self.before.lost_members(self.after, path)
            }
            (Kind::UnreadableArchive, Kind::Archive(_) | Kind::UnreadableArchive) => {
                Some(Refusal::UnknownMembers)
            }
            // An archive whose start is damaged is told only by its name.
            (Kind::Unknown, Kind::Archive(_)) if !is_empty && is_named_as_archive(path) => {
                Some(Refusal::UnknownMembers)
            }
            (Kind::Unknown, _) if is_empty || self.is_scratch() => self.misleading_name(),
            (Kind::Unknown | Kind::Foreign(_), Kind::Unknown | Kind::Foreign(_)) => None,
            (old, new) if old == new && *old != Kind::UnreadableDisc => None,
            _ => Some(Refusal::OtherKind {
                meant: self.likelier_place(),
                new: self.new.clone(),
                there,
            }),
        })
    }

    /// Whether a file of no known format is the user's own to replace, and not one of a game's.
    fn is_scratch(&self) -> bool {
        let is_named_for_it = matches!(&self.new, Kind::Product(product)
            if path::extension(&self.spot.path).eq_ignore_ascii_case(product.extension));
        is_named_for_it || !self.is_among_game_files()
    }

    /// A file of the right kind inside or beside the one named, or else a name for a new one.
    pub(super) fn likelier_place(&self) -> Option<Likelier> {
        let (source, path) = (self.before, &self.spot.path);
        match &self.new {
            Kind::Game(format) => {
                let inside = source.walk(path).flatten().take(MOST_SEARCHED);
                let beside = || source.list(path::parent(path)).unwrap_or_default();
                (self.among(inside, format)).or_else(|| {
                    let is_in_archive = self.spot.folder.nesting > 0;
                    self.among(is_in_archive.then(beside)?.into_iter(), format)
                })
            }
            Kind::Product(product) => {
                let name = format!("{}.{}", path::stem(path), product.extension);
                let free = path::join(&self.folder_outside_containers(), &name);
                (!source.exists(&free)).then(|| Likelier::Only(source.shown(&free)))
            }
            _ => None,
        }
    }

    fn among(&self, files: impl Iterator<Item = Entry>, format: &str) -> Option<Likelier> {
        let mut fitting = files.filter(|file| self.format_of(&file.path) == Some(format));
        let first = self.before.shown(&fitting.next()?.path);
        Some(match fitting.next() {
            None => Likelier::Only(first),
            Some(_) => Likelier::OneOfSeveral(first),
        })
    }

    fn format_of(&self, path: &str) -> Option<&'static str> {
        self.before.kind_of(path, None).ok()?.format()
    }

    fn folder_outside_containers(&self) -> String {
        let mut folder = self.spot.folder.clone();
        while let Store::Inside(mount, _) = &folder.store
            && let Ok(holder) = self.before.spot(&mount.path)
        {
            folder = holder.folder;
        }
        folder.path
    }
}

impl Source {
    /// Refuses if the archive at `path` has members that it lacks in `after`.
    pub(crate) fn lost_members(&self, after: &Source, path: &str) -> Option<Refusal> {
        let (old, new) = (
            self.at(&self.unwrapped(path)).ok()?,
            after.at(&after.unwrapped(path)).ok()?,
        );
        let members = old.files("").flatten().map(|member| member.path);
        let (kept, lost): (Vec<_>, Vec<_>) = members.partition(|member| new.is_file(member));
        let of = kept.len() + lost.len();
        (!lost.is_empty()).then_some(Refusal::LosesMembers { lost, of })
    }
}

/// Whether `path` has a name that `pack` gives to archives.
fn is_named_as_archive(path: &str) -> bool {
    path::is_archive_name(path) || path::extension(path).eq_ignore_ascii_case("szp")
}
