//! What `pack` would put in its result, and whether any of that looks like a mistake.

use std::path::Path;

use super::Label;
use super::destination::Destination;
use super::gate::Refusal;
use super::mod_files::ModFiles;
use super::pack::{Listing, Packed};
use crate::formats::{Image, gamecube};
use crate::{Blob, Oddity, Result, Source, host, path};

/// How the names of things end that people keep beside a mod, and no game keeps at its root.
const NOTES: [&str; 22] = [
    "", "txt", "md", "rtf", "doc", "docx", "odt", "pdf", "html", "url", "lnk", "json", "log",
    "bak", "zip", "7z", "rar", "png", "jpg", "glb", "bat", "sh",
];

impl Source {
    /// The mod's files but `out`, and what they change, unless they look like a mistake or would
    /// break the game.
    pub(super) fn review_mod(&self, out: &Path) -> Result<(ModFiles, Packed)> {
        let (mut held, mut packed) = (self.mod_files()?, Packed::default());
        let Some((root, folder)) = self.mods.last() else {
            return Ok((held, packed));
        };
        let (modded, plain) = (self.top(), self.top().without_mod());
        let host_of = |path: &str| modded.host_path(path);
        held.files.retain(|(path, _)| {
            plain.exists(path) || !host_of(path).is_some_and(|own| host::same_file(&own, out))
        });
        self.refuse_beside_files(root, folder)?;
        let within = |path: &str| {
            path::below(path, root)
                .unwrap_or(path::name(path))
                .to_owned()
        };
        for (path, blob) in &held.files {
            let shown = host_of(path).map_or_else(|| self.shown(path), |own| host::shown(&own));
            if plain.is_file(path) || gamecube::is_system_file(&within(path)) {
                packed.replaced.push(within(path));
                self.review_whole_archive(path, &shown, &mut packed)?;
            } else {
                packed.added.push(within(path));
                self.review_addition(&within(path), blob, shown)?;
            }
        }
        packed.left_out = held.hidden.iter().map(|path| within(path)).collect();
        let files = held.files.iter();
        let files: Vec<_> = files
            .map(|(path, _)| (path.clone(), Label::default()))
            .collect();
        plain.admit_step_to(&modded, &files)?;
        Ok((held, packed))
    }

    fn refuse_at(&self, refusal: Refusal, shown: impl std::fmt::Display) -> Result<()> {
        match self.consent.force {
            true => Ok(()),
            false => Err(crate::Error::from(refusal).at(shown)),
        }
    }

    /// Where a mod keeps the game's files in `folder`, which is its `files/`, the rest is not read.
    fn refuse_beside_files(&self, root: &str, folder: &Path) -> Result<()> {
        let above = folder.parent().filter(|_| self.mods.len() > 1);
        let game = self.without_mod().moved_to(root);
        for item in above.into_iter().flat_map(host::list).flatten() {
            let is_read = ["files", "sys"].contains(&&*item.name.to_ascii_lowercase());
            if !is_read && game.exists(&item.name) {
                self.refuse_at(Refusal::BesideFiles, host::shown(&item.path))?;
            }
        }
        Ok(())
    }

    /// Looks at a file that the game lacks, at `path` from its root.
    fn review_addition(&self, path: &str, blob: &Blob, shown: String) -> Result<()> {
        let Some((root, folder)) = self.mods.last() else {
            return Ok(());
        };
        let (plain, absolute) = (self.top().without_mod(), path::join(root, path));
        let game = plain.moved_to(root);
        let is_notes = NOTES.contains(&&*path::extension(path).to_ascii_lowercase());
        let refusal = match path.split_once('/') {
            _ if is_disc_image(blob) => Some(Refusal::Stray { what: DISC_IMAGE }),
            None if is_notes => Some(Refusal::Stray {
                what: "your own notes or tools",
            }),
            Some((first, rest)) if !game.exists(first) => {
                let inner = rest.split('/').next().unwrap_or(rest);
                if game.is_folder(inner) || game.is_file(rest) || inner == "files" {
                    return self.refuse_at(Refusal::NestedMod, host::shown(&folder.join(first)));
                }
                let folders = game.list("")?.into_iter().filter(|it| it.is_folder);
                let mut deeper = folders.map(|above| path::join(&above.path, path));
                let meant = deeper.find(|deeper| game.is_file(deeper));
                meant.map(|meant| Refusal::Elsewhere { meant })
            }
            _ => None,
        };
        let is_at_home = || {
            let home = self.rules.home(&self.top(), &absolute);
            home.is_some_and(|home| home.eq_ignore_ascii_case(&absolute))
        };
        let misspelt = || plain.misspelling(&absolute).filter(|_| !is_at_home());
        (refusal.or_else(misspelt)).map_or(Ok(()), |refusal| self.refuse_at(refusal, shown))
    }

    /// A whole archive takes the place of the game's, and with it of the members that it lacks.
    fn review_whole_archive(&self, path: &str, shown: &str, packed: &mut Packed) -> Result<()> {
        let modded = self.top();
        let Some(refusal) = modded.without_mod().lost_members(&modded, path) else {
            return Ok(());
        };
        let inside = modded.enter(modded.resolve(path)?)?;
        let was_packed_from_members = inside
            .modded
            .zip(inside_names(&modded, path))
            .is_some_and(|(members, names)| names.iter().all(|name| members.join(name).is_file()));
        if was_packed_from_members {
            return self.refuse_at(refusal, shown);
        }
        let remedy = "to keep them, put only the changed files in a folder such as `texts.d/`";
        let oddity = Oddity::warning("mod-drops-members", refusal.to_string(), remedy);
        packed.oddities.push((shown.to_owned(), oddity));
        Ok(())
    }

    /// Refuses a disc image among the files of this folder.
    pub(super) fn refuse_strays(&self, listing: &Listing) -> Result<()> {
        let mut files = listing.iter();
        let stray = files.find(|(_, blob)| blob.as_ref().is_some_and(is_disc_image));
        stray.map_or(Ok(()), |(path, _)| {
            self.refuse_at(Refusal::Stray { what: DISC_IMAGE }, self.locate(path))
        })
    }

    /// Refuses if `unpacked` has files that were changed after `archive`, which lies beside it.
    pub(super) fn refuse_shadowed(&self, archive: &str, unpacked: &str) -> Result<()> {
        let (inside, beside) = (self.at(archive)?, self.at(unpacked)?);
        let mut members = beside.differences(&inside)?;
        members
            .retain(|name| beside.is_file(name) && beside.saved_at(name) >= self.saved_at(archive));
        if members.is_empty() {
            return Ok(());
        }
        let archive = path::name(archive).to_owned();
        self.refuse_at(
            Refusal::Shadowed { archive, members },
            self.locate(unpacked),
        )
    }

    /// Compares this folder with the archive that it is about to replace, if there is one.
    pub(super) fn review_repacking(&self, over: &Destination, packed: &mut Packed) -> Result<()> {
        let old = over.host.at(&over.path).ok();
        let Some(old) = old.filter(|_| over.host.is_file(&over.path)) else {
            return Ok(());
        };
        let mut differing = self.differences(&old)?;
        let is_same_stem = path::stem(&self.root).eq_ignore_ascii_case(path::stem(&over.path));
        let mut own = self.files("").flatten();
        let is_its_folder =
            is_same_stem || own.any(|file| !differing.contains(&file.path.to_ascii_lowercase()));
        differing.retain(|name| self.is_file(name));
        (packed.replaced, packed.added) = differing.into_iter().partition(|it| old.is_file(it));
        let made = over.host.saved_at(&over.path);
        let mut members = packed.replaced.clone();
        members.retain(|name| self.saved_at(name).is_some_and(|saved| Some(saved) < made));
        let undoes =
            (is_its_folder && !members.is_empty()).then_some(Refusal::UndoesEdit { members });
        // The loss of members is the graver, and the gate will speak of that.
        let loses = old.files("").flatten().any(|it| !self.is_file(&it.path));
        over.host.refuse(undoes.filter(|_| !loses), &over.path)
    }

    fn saved_at(&self, path: &str) -> Option<std::time::SystemTime> {
        self.host_path(path)?.metadata().ok()?.modified().ok()
    }
}

const DISC_IMAGE: &str = "a disc image";

fn is_disc_image(blob: &Blob) -> bool {
    Image::detect(blob).unwrap_or(false)
}

fn inside_names(source: &Source, archive: &str) -> Option<Vec<String>> {
    let inside = source.at(archive).ok()?;
    Some(inside.files("").flatten().map(|it| it.path).collect())
}
