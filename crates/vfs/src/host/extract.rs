//! Copying files out of a source, and never to anywhere but the folder asked for.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::destination::{Destination, names_folder};
use super::reading;
use super::transaction::Transaction;
use crate::disc::is_system_file;
use crate::error::At;
use crate::node::{Content, File, Folder, Node};
use crate::{Error, Refusal, Result, Source, names, path};

/// How to [`Source::extract`].
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ExtractOptions {
    /// Also unpacks each archive that is met, beside itself: `texts.szs` into `texts.d/`.
    pub recursive: bool,
    /// Copies an archive or disc image as one file, and does not unpack it.
    pub whole: bool,
    /// Replaces existing files that have other contents. Without this they stop the extraction.
    pub overwrite: bool,
}

/// What is to be written, gathered before anything is.
struct Extraction<'a> {
    source: &'a Source,
    options: ExtractOptions,
    folders: Vec<PathBuf>,
    files: Vec<(PathBuf, File)>,
}

impl Source {
    /// Copies the folder, archive or disc at `path` into the host folder `out`, or the file at
    /// `path` to `out`. Gives the host files that now hold them.
    ///
    /// A GameCube disc is laid out as Dolphin does it, in `sys/` and `files/`. All files appear or
    /// none does. Nothing is written outside `out`, whatever names a container holds and whatever
    /// links lie in `out`. The game below a mod is never written to: a file for it goes to the
    /// mod, and a folder is refused.
    pub fn extract(
        &self,
        path: &str,
        out: impl AsRef<Path>,
        options: ExtractOptions,
    ) -> Result<Vec<PathBuf>> {
        let (out, source) = (out.as_ref(), &self.with_built_in(&self.mod_files()?)?);
        let options = ExtractOptions {
            overwrite: options.overwrite || self.consent.force,
            ..options
        };
        let inside = match source.resolve(path)? {
            Node::Folder(folder) => Ok(folder),
            Node::File(file) if options.whole => Err(file),
            Node::File(file) => source.open_container(&file)?.ok_or(file),
        };
        match inside {
            Ok(_) if out.ancestors().any(Path::is_file) => {
                let cause = "this is a file, or lies in one; name a folder to extract into";
                Err(Error::unsupported(cause).at(out.display()))
            }
            Ok(folder) => {
                let mut extraction = Extraction {
                    source,
                    options,
                    folders: Vec::new(),
                    files: Vec::new(),
                };
                extraction.add_folder(&folder, out.to_owned())?;
                for folder in &extraction.folders {
                    if self.below_mod(folder)?.is_some() {
                        let cause = "this is in the game, which is not written to while a mod lies over it; name a folder in the mod, or elsewhere";
                        return Err(Error::unsupported(cause).at(folder.display()));
                    }
                }
                extraction.run()
            }
            Err(file) if names_folder(out) => {
                self.extract_file(&file, inside_of(out, path::name(&file.path))?, options)
            }
            Err(file) => self.extract_file(&file, out.to_owned(), options),
        }
    }

    fn extract_file(
        &self,
        file: &File,
        out: PathBuf,
        options: ExtractOptions,
    ) -> Result<Vec<PathBuf>> {
        let blob = file.content.blob().at(self.shown(&file.path))?;
        let (mut destination, is_for_mod) = match self.below_mod(&out)? {
            Some(modded) => (modded, true),
            None => (self.destination(&out)?, false),
        };
        Arc::make_mut(&mut destination.host.consent).force = options.overwrite;
        let holder = |Destination { host, path }: &Destination| {
            let in_mod = host.locate_in_mod(path).filter(|_| is_for_mod);
            in_mod.map_or_else(|| out.clone(), PathBuf::from)
        };
        if destination.holds_other(&destination.path, &blob)? {
            (destination.host).refuse(Some(Refusal::Exists), &destination.path)?;
        } else if destination.host.is_file(&destination.path) {
            return Ok(vec![holder(&destination)]);
        }
        destination.write(blob).map(|_| vec![holder(&destination)])
    }
}

impl Extraction<'_> {
    fn add_folder(&mut self, folder: &Folder, out: PathBuf) -> Result<()> {
        let is_gamecube = folder.is_gamecube_disc();
        let own_files = if is_gamecube {
            inside_of(&out, "files")?
        } else {
            out.clone()
        };
        self.folders.push(own_files.clone());
        let children = self.source.children(folder)?;
        for node in &children {
            let name = path::name(node.path());
            match node {
                Node::Folder(sys) if is_gamecube && name == "sys" => {
                    self.add_system(sys, &out, &own_files)?
                }
                Node::Folder(below) => self.add_folder(below, inside_of(&own_files, name)?)?,
                Node::File(file) => {
                    self.files
                        .push((inside_of(&own_files, name)?, file.clone()));
                    self.add_unpacked(file, &children, &own_files)?;
                }
            }
        }
        crate::limits::check(
            "the number of files",
            self.files.len() as u64,
            crate::limits::WALK,
        )
    }

    /// A disc may have a folder `sys` of its own, which is shown merged with the system's.
    fn add_system(&mut self, sys: &Folder, out: &Path, own_files: &Path) -> Result<()> {
        for node in self.source.children(sys)? {
            let name = path::name(node.path()).to_owned();
            let above = if is_system_file(&path::join("sys", &name)) {
                out
            } else {
                own_files
            };
            let target = inside_of(&inside_of(above, "sys")?, &name)?;
            match node {
                Node::Folder(below) => self.add_folder(&below, target)?,
                Node::File(file) => self.files.push((target, file)),
            }
        }
        Ok(())
    }

    fn add_unpacked(&mut self, file: &File, siblings: &[Node], out: &Path) -> Result<()> {
        if !self.options.recursive {
            return Ok(());
        }
        let Some(inside) = self.source.open_container(file)? else {
            return Ok(());
        };
        let rivals = siblings.iter().map(|node| path::name(node.path()));
        let name = path::unpacked_name(path::name(&file.path), rivals);
        self.add_folder(&inside, inside_of(out, &name)?)
    }

    fn run(self) -> Result<Vec<PathBuf>> {
        let mut transaction = Transaction::of_copies();
        let mut paths = Vec::new();
        for (target, file) in self.files {
            paths.push(target.clone());
            let shown = self.source.shown(&file.path);
            if target.is_file() && !self.options.overwrite {
                if holds(&target, &file.content).at(&shown)? {
                    continue;
                }
                return Err(Refusal::Exists).at(target.display());
            }
            transaction.write_with(
                target,
                Box::new(move |out| file.content.blob().at(shown)?.write_to(out)),
            );
        }
        transaction.run()?;
        self.folders
            .iter()
            .try_for_each(|folder| fs::create_dir_all(folder).at(folder.display()))?;
        Ok(paths)
    }
}

fn holds(host: &Path, content: &Content) -> Result<bool> {
    let there = reading::content(host, &fs::metadata(host)?);
    there.blob.same_as(&content.blob()?)
}

/// The host path for `name` in `folder`, sure to lie there.
fn inside_of(folder: &Path, name: &str) -> Result<PathBuf> {
    let name = names::portable(name);
    let path = folder.join(&name);
    if !names::is_plain(&name) || path.is_symlink() {
        let cause = "this is a link, which could lead out of the folder; remove it, or choose another folder";
        return Err(Error::unsupported(cause).at(path.display()));
    }
    Ok(path)
}
