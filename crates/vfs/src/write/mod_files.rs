//! What a mod folder holds, as changes to the game below it.

use std::path::Path;

use super::Changes;
use super::pack::rarc_named;
use super::plan::Plan;
use crate::error::At;
use crate::node::{File, Folder, Node};
use crate::{Blob, Result, Source};

/// The files of a mod, by their paths from the top of the tree.
#[derive(Default)]
pub(super) struct ModFiles {
    /// An archive comes before its single members.
    pub files: Vec<(String, Blob)>,
    /// The hidden files and folders, which are no part of the mod.
    pub hidden: Vec<String>,
}

impl Source {
    /// This source with no mod over it, and the mod's files built into their containers.
    pub(super) fn with_mod_built_in(&self) -> Result<Source> {
        Ok(self.plan_of_mod()?.into_view()?.moved_to(&self.root))
    }

    pub(super) fn plan_of_mod(&self) -> Result<Plan> {
        self.plan_of(self.mod_files()?)
    }

    pub(super) fn plan_of(&self, held: ModFiles) -> Result<Plan> {
        let mut plan = Plan::new(&self.without_mod());
        for (path, blob) in held.files {
            plan.write(&path, blob)?;
        }
        Ok(plan)
    }

    pub(super) fn mod_files(&self) -> Result<ModFiles> {
        let mut held = ModFiles::default();
        for (over, _) in self.mods.iter() {
            if let Some(node) = self.top().find(over)? {
                self.gather(&self.enter(node)?, &mut held)?;
            }
        }
        // Opening an archive may need any of the files beside it.
        held.files
            .sort_by_key(|(path, _)| path.matches('/').count());
        held.files.dedup_by(|a, b| a.0 == b.0);
        Ok(held)
    }

    fn gather(&self, folder: &Folder, held: &mut ModFiles) -> Result<()> {
        if !folder.modded.as_deref().is_some_and(Path::is_dir) {
            return Ok(());
        }
        let plain = self.top().without_mod();
        for node in self.children(folder)? {
            let is_added = || !plain.exists(node.path());
            match &node {
                _ if node.is_hidden() && is_added() => {
                    held.hidden.push(node.path().to_owned());
                }
                // Another of the mod's roots.
                Node::Folder(below) if self.mods.iter().any(|(over, _)| *over == below.path) => {}
                Node::Folder(below) => match self.top().archive_unpacked_in(&below.path) {
                    Some(archive) if self.is_modded_disc() && is_added() => {
                        let members = self.moved_to(&below.path).listing(None)?.entries;
                        let packed = rarc_named(&archive, members);
                        held.files
                            .push((archive, packed.at(self.shown(&below.path))?));
                    }
                    _ => self.gather(below, held)?,
                },
                Node::File(file @ File { content, path, .. }) => {
                    if file.is_in_mod(folder) {
                        let blob = content.blob().at(self.shown(path))?;
                        held.files.push((path.clone(), blob));
                    }
                    if file.modded.is_some() {
                        self.gather(&self.enter(node.clone())?, held)?;
                    }
                }
            }
        }
        Ok(())
    }

    pub(super) fn is_modded_disc(&self) -> bool {
        let mut roots = self.mods.iter();
        roots.any(|(over, _)| self.moved_to(over).is_disc())
    }

    /// The part of `changes` that a mod has to hold: what differs from the files as they read now.
    /// A new member that its container could not take is refused here, and not only when packing.
    pub(super) fn for_mod(&self, changes: &Changes) -> Result<Changes> {
        let mut needed = changes.clone();
        if self.mods.is_empty() {
            return Ok(needed);
        }
        needed.writes.retain(|write| {
            let is_same = self
                .blob(&write.path)
                .and_then(|old| old.same_as(&write.blob));
            !is_same.unwrap_or(false)
        });
        let mut trial = Plan::new(&self.without_mod());
        for (path, blob) in needed.iter().filter(|(path, _)| !self.is_file(path)) {
            trial.write(&self.absolute(path)?, blob.clone())?;
        }
        trial.into_view()?;
        Ok(needed)
    }
}
