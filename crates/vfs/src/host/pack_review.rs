//! What `pack` would put in its result, and whether any of that looks like a mistake.

use levelwright_base::Diagnostic;

use super::mod_files::ModFiles;
use super::pack::Packed;
use super::{files, strays};
use crate::disc::is_system_file;
use crate::volume::Location;
use crate::write::gate::Purpose;
use crate::{Blob, Kind, Label, Refusal, Result, Source, path};

impl Source {
    /// What the mod's files change, unless they look like a mistake or would break the game.
    pub(super) fn review_mod(&self, held: &ModFiles) -> Result<Packed> {
        let mut packed = Packed::default();
        let Some((root, folder)) = self.mods.last() else {
            return Ok(packed);
        };
        let (modded, plain) = (self.top(), self.top().without_mod());
        self.refuse_beside_files(root, folder)?;
        self.refuse_nested_mod()?;
        let within = |path: &str| {
            path::below(path, root)
                .unwrap_or(path::name(path))
                .to_owned()
        };
        for (path, blob) in &held.files {
            let shown = modded
                .host_path(path)
                .map_or_else(|| self.shown(path), |own| files::shown(&own));
            if plain.is_file(path) || is_system_file(&within(path)) {
                packed.replaced.push(within(path));
                self.review_kind(path, &shown)?;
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
        plain.admit_step_to(&modded, &files, Purpose::Edit)?;
        Ok(packed)
    }

    /// Where a mod keeps the game's files in `folder`, which is its `files/`, the rest is not read.
    fn refuse_beside_files(&self, root: &str, folder: &Location) -> Result<()> {
        let above = folder.parent().filter(|_| self.mods.len() > 1);
        let game = self.without_mod().moved_to(root);
        for item in above.iter().flat_map(Location::list).flatten() {
            let is_read = ["files", "sys"].contains(&&*item.name.to_ascii_lowercase());
            if !is_read && game.exists(&item.name) {
                self.refuse_at(Refusal::BesideFiles, files::shown(&item.location.path))?;
            }
        }
        Ok(())
    }

    /// Looks at a file that the game lacks, at `path` from its root.
    fn review_addition(&self, path: &str, blob: &Blob, shown: String) -> Result<()> {
        let Some((root, _)) = self.mods.last() else {
            return Ok(());
        };
        let (plain, absolute) = (self.top().without_mod(), path::join(root, path));
        let game = plain.moved_to(root);
        if let Some(what) = strays::in_mod(self, path, blob) {
            return self.refuse_at(Refusal::Stray { what }, shown);
        }
        let home = self.rules.home(&self.top(), &absolute);
        if home.is_some_and(|home| home.eq_ignore_ascii_case(&absolute)) {
            return Ok(());
        }
        let is_lost_archive = !path.contains('/') && path::is_archive_name(path);
        let refusal = (game.doubled_folder(path))
            .or_else(|| plain.misspelling(&absolute))
            .or_else(|| plain.short_path(&absolute))
            .or(is_lost_archive.then_some(Refusal::AtRoot));
        refusal.map_or(Ok(()), |refusal| self.refuse_at(refusal, shown))
    }

    /// Refuses a file of the mod that is of another kind than the game's.
    fn review_kind(&self, path: &str, shown: &str) -> Result<()> {
        let (modded, plain) = (self.top(), self.top().without_mod());
        let Ok(there) = plain.kind_of(path, None) else {
            return Ok(());
        };
        let new = modded.kind_of(path, there.format())?;
        match (&there, &new) {
            (Kind::Archive(_), _) | (Kind::Game(_), Kind::Product(_) | Kind::Archive(_))
                if there != new && new != Kind::UnreadableArchive =>
            {
                let meant = None;
                self.refuse_at(Refusal::OtherKind { there, new, meant }, shown)
            }
            _ => Ok(()),
        }
    }

    /// A whole archive takes the place of the game's, and with it of the members that it lacks.
    fn review_whole_archive(&self, path: &str, shown: &str, packed: &mut Packed) -> Result<()> {
        if let Some(refusal) = self.buried_edits(path) {
            self.refuse_at(refusal, shown)?;
        }
        let modded = self.top();
        let Some(refusal) = modded.without_mod().lost_members(&modded, path) else {
            return Ok(());
        };
        let inside = modded.enter(modded.resolve(path)?)?;
        let was_packed_from_members =
            inside
                .modded
                .zip(inside_names(&modded, path))
                .is_some_and(|(members, names)| {
                    let find = |it: &str| members.join(path::parent(it)).find(path::name(it));
                    names.iter().all(|name| find(name).is_some())
                });
        if was_packed_from_members {
            return self.refuse_at(refusal, shown);
        }
        let remedy = "to keep them, put only the changed files in a folder such as `texts.d/`";
        let oddity = Diagnostic::warning("mod-drops-members", refusal.to_string()).help(remedy);
        packed.oddities.push(oddity.in_file(shown));
        Ok(())
    }
}

fn inside_names(source: &Source, archive: &str) -> Option<Vec<String>> {
    let inside = source.at(archive).ok()?;
    Some(inside.files("").flatten().map(|it| it.path).collect())
}
