//! Writing changes to a copy, with the mod folder built in.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::pack::PackFormat;
use super::pack_disc::image_writer;
use super::plan::{Output, Plan};
use super::transaction::Transaction;
use crate::error::At;
use crate::formats::Image;
use crate::node::{Content, Folder, Node};
use crate::{Changes, Error, ErrorKind, Result, Source, host, path};

impl Source {
    /// Like [`Self::commit`], but leaves the source alone and writes a copy to `out`.
    ///
    /// What is copied is the outermost file around the first change: a loose file, an archive, or a
    /// disc image with any mod folder built in. An image is written as RVZ or CSO if `out` is named
    /// so, and otherwise as ISO. Other files that have to change are written beside `out`, and take
    /// its stem if they had the original's. If `out` is a folder, all go in it.
    pub fn commit_to(&self, changes: &Changes, out: impl AsRef<Path>) -> Result<Vec<PathBuf>> {
        let out = out.as_ref();
        let stored = self.check_expected(changes)?;
        let is_modded_disc = self
            .mods
            .iter()
            .any(|(over, _)| self.moved_to(over).is_disc());
        let mut plan = if is_modded_disc {
            stored.plan_of_mod()?
        } else {
            Plan::new(&stored)
        };
        plan.write_all(self, changes)?;
        let outputs = plan.finish(true)?;
        if let (Some((member, _)), Some(outer)) = (changes.iter().next(), outputs.first()) {
            refuse_members_name(out, member, &outer.path).at(out.display())?;
        }
        let mut transaction = Transaction::default();
        for output in &outputs {
            let copy = copy_path(out, &outputs[0].path, &output.path);
            if output.is_at(&copy)
                && !outputs[0].is_at(&copy_path(out, &outputs[0].path, &outputs[0].path))
            {
                let cause = "this file has to change too, and its copy would replace it; choose another folder for the copy";
                return Err(Error::unsupported(cause).at(copy.display()));
            }
            add_copy(&mut transaction, output, &copy).at(copy.display())?;
        }
        drop(outputs);
        self.run(transaction)
    }

    /// The files of the mod folder, as changes to the source under it.
    pub(super) fn plan_of_mod(&self) -> Result<Plan> {
        let mut plain = self.clone();
        plain.mods = Arc::new([]);
        let mut plan = Plan::new(&plain);
        for (over, _) in self.mods.iter() {
            if let Some(node) = self.top().find(over)? {
                self.plan_mod_files(&self.enter(node)?, &mut plan)?;
            }
        }
        Ok(plan)
    }

    fn plan_mod_files(&self, folder: &Folder, plan: &mut Plan) -> Result<()> {
        if !folder.modded.as_deref().is_some_and(Path::is_dir) {
            return Ok(());
        }
        for node in self.children(folder)? {
            match &node {
                Node::Folder(below) => self.plan_mod_files(below, plan)?,
                Node::File(file) if file.modded.is_some() => {
                    self.plan_mod_files(&self.enter(node)?, plan)?
                }
                Node::File(file) => {
                    if let Content::Host(host, _) = &file.content
                        && host.parent() == folder.modded.as_deref()
                    {
                        plan.write(&file.path, file.content.blob().at(host.display())?)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Refuses to write over the host file that holds the disc image `self`.
    pub(super) fn keep_disc(&self, out: &Path) -> Result<()> {
        match self.host_path("") {
            Some(own) if host::same_file(&own, out) => Err(ErrorKind::DiscInPlace.into()),
            _ => Ok(()),
        }
    }
}

fn add_copy(transaction: &mut Transaction, output: &Output, copy: &Path) -> Result<()> {
    match Image::open(&output.blob)? {
        None => transaction.write(copy.to_owned(), output.blob.clone()),
        Some(_) if output.is_at(copy) => return Err(ErrorKind::DiscInPlace.into()),
        Some(image) => {
            let format = PackFormat::for_name(copy)?.unwrap_or(PackFormat::Iso);
            transaction.write_with(
                copy.to_owned(),
                image_writer(image.disc, image.raw, format)?,
            );
        }
    }
    Ok(())
}

/// Whoever names the copy like the edited member expects that member, not a whole archive or disc.
fn refuse_members_name(out: &Path, member: &str, outer: &str) -> Result<()> {
    let is_named_like = |path: &str| {
        out.extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case(path::extension(path)))
    };
    if out.is_dir() || !is_named_like(member) || is_named_like(outer) {
        return Ok(());
    }
    let (member, outer) = (path::name(member), path::name(outer));
    Err(Error::unsupported(format!(
        "the copy would be all of `{outer}`, so name it like that; to get `{member}` alone, extract it and edit that"
    )))
}

/// Where the copy of `path` goes when that of `first` was asked for at `out`.
fn copy_path(out: &Path, first: &str, path: &str) -> PathBuf {
    let name = path::name(path);
    if out.is_dir() || out.to_string_lossy().ends_with(std::path::is_separator) {
        out.join(name)
    } else if path == first {
        out.to_owned()
    } else if path::stem(path).eq_ignore_ascii_case(path::stem(first)) {
        out.with_extension(path::extension(path))
    } else {
        out.with_file_name(name)
    }
}
