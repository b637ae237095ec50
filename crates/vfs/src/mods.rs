//! A host folder laid over a game: reads look there first, and writes go there.
//!
//! It holds files at their paths in the game. A changed member of `texts.szs` is kept alone, in
//! `texts.d/`, so that the archive's other members still come from whichever disc lies below.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::error::At;
use crate::host::{self, Stamp};
use crate::node::{Content, File, Folder, Node};
use crate::{Error, ErrorKind, Refusal, Result, Source, path};

/// How many folders of its own a mod is looked for in, as unzipping may leave it.
const MOST_WRAPPED: usize = 3;

impl Source {
    /// Lays `folder` over the [game's root](Self::game_root): reads look there first, and writes
    /// go there. The folder is made by the first write. It may keep the game's files in `files/`.
    pub fn with_mod(mut self, folder: impl AsRef<Path>) -> Result<Source> {
        let shown = folder.as_ref().display();
        let folder = std::path::absolute(&folder).at(&shown)?;
        if folder.is_file() {
            return Err(Error::unsupported("a mod is a folder, but this is a file").at(shown));
        }
        folder
            .ancestors()
            .try_for_each(|above| self.tree.settle(above))?;
        let game = self.game_root();
        let root = game.resolve("")?.path().to_owned();
        self.mods = match host::find(&folder, "files").filter(|item| item.metadata.is_dir()) {
            Some(files) if game.is_disc() || !game.exists("files") => {
                let holder = if game.exists("sys") {
                    &root
                } else {
                    path::parent(&root)
                };
                Arc::new([
                    (path::join(holder, "sys"), folder.join("sys")),
                    (root, files.path),
                ])
            }
            _ => Arc::new([(root, folder)]),
        };
        Ok(self)
    }

    /// Like [`Self::with_mod`], but refuses a folder that does not exist. Use it to read a mod, as
    /// a slip of the pen would else pass off the unchanged game as the mod.
    pub fn with_existing_mod(self, folder: impl AsRef<Path>) -> Result<Source> {
        let folder = folder.as_ref();
        if folder.exists() {
            let modded = self.with_mod(folder)?;
            return modded.refuse_nested_mod().map(|()| modded);
        }
        let (host, absolute) = Source::on_host(folder)?;
        let nearest = match host.resolve(&absolute).err().as_ref().map(Error::kind) {
            Some(ErrorKind::NotFound { nearest }) => nearest.clone(),
            _ => None,
        };
        Err(ErrorKind::NoSuchMod { nearest }).at(folder.display())
    }

    /// Refuses a mod that changes nothing, because all of it lies in a folder of its own.
    fn refuse_nested_mod(&self) -> Result<()> {
        let Some((root, folder)) = self.mods.last() else {
            return Ok(());
        };
        let game = self.without_mod().moved_to(root);
        let (mut folder, mut depth) = (folder.clone(), 0);
        loop {
            let mut items = host::list(&folder).unwrap_or_default();
            if items.iter().any(|item| game.exists(&item.name)) {
                break;
            }
            items.retain(|item| item.metadata.is_dir() && !item.name.starts_with('.'));
            match items
                .pop()
                .filter(|_| items.is_empty() && depth < MOST_WRAPPED)
            {
                Some(only) => (folder, depth) = (only.path, depth + 1),
                None => return Ok(()),
            }
        }
        let holds_folders = || {
            host::list(&folder)
                .iter()
                .flatten()
                .any(|it| game.is_folder(&it.name))
        };
        if depth > 0 && holds_folders() {
            return self.refuse_at(Refusal::NestedMod, host::shown(&folder));
        }
        Ok(())
    }

    /// The folders at the start of `path`, which this game lacks, if the rest is a path of its own.
    pub(crate) fn wrapping_folders<'p>(&self, path: &'p str) -> Option<&'p str> {
        let mut splits = path.match_indices('/').take(MOST_WRAPPED);
        let is_new = !self.exists(path::names(path).next()?);
        splits.find_map(|(at, _)| {
            let (wrapping, rest) = (&path[..at], &path[at + 1..]);
            let first = path::names(rest).next()?;
            let is_own = self.is_folder(first) || self.is_file(rest) || first == "files";
            (is_new && is_own).then_some(wrapping)
        })
    }

    /// The folder that [`Self::with_mod`] laid over the game's files.
    pub fn mod_folder(&self) -> Option<&Path> {
        self.mods.last().map(|(_, folder)| folder.as_path())
    }

    /// The game as it lies below the mod.
    pub(crate) fn without_mod(&self) -> Source {
        let mut plain = self.clone();
        plain.mods = Arc::new([]);
        plain
    }

    /// Attaches the mod folder, if `folder` is the one that it is laid over.
    pub(crate) fn with_mod_root(&self, mut folder: Folder) -> Folder {
        if let Some((_, modded)) = self
            .mods
            .iter()
            .find(|(over, _)| over.eq_ignore_ascii_case(&folder.path))
        {
            folder.modded = Some(modded.clone());
        }
        folder
    }

    /// The child `name` of `folder` once the mod is laid over what is `stored` there.
    pub(crate) fn with_mod_over(
        &self,
        folder: &Folder,
        name: &str,
        stored: Option<Node>,
    ) -> Option<Node> {
        let Some(modded) = &folder.modded else {
            return stored;
        };
        let (node, own_folder) = match host::find(modded, name) {
            Some(item) if item.metadata.is_file() => {
                let spelt = stored.as_ref().map(|node| path::name(node.path()));
                let content = Content::Host(item.path, Stamp::of(&item.metadata));
                (
                    folder.node(spelt.unwrap_or(&item.name), Some(content)),
                    None,
                )
            }
            Some(item) => (
                stored.unwrap_or_else(|| folder.node(&item.name, None)),
                Some(item.path),
            ),
            None => (stored?, None),
        };
        let members = own_folder.or_else(|| self.members_in_mod(folder, modded, &node));
        Some(match node {
            Node::File(file) => Node::File(File {
                modded: members,
                ..file
            }),
            Node::Folder(below) => Node::Folder(Folder {
                modded: members.or(below.modded),
                ..below
            }),
        })
    }

    /// The folder in `modded` with single members of `node`, an archive that may be unpacked.
    fn members_in_mod(&self, folder: &Folder, modded: &Path, node: &Node) -> Option<PathBuf> {
        let name = path::name(node.path());
        let is_file = matches!(node, Node::File(_));
        let names = match path::unpacked_names(name) {
            names if is_file && !names.is_empty() => names,
            _ => vec![format!("{name}.d")],
        };
        // `texts/` or `texts.d/` may be the game's own, with no tie to this one.
        let is_tied = |name: &String| {
            (is_file && name.ends_with(".d")) || self.stored(folder, name).is_none()
        };
        let found = names.iter().filter_map(|name| {
            host::find(modded, name).filter(|item| item.metadata.is_dir() && is_tied(name))
        });
        found.map(|item| item.path).next()
    }

    /// `node`, a child of `folder`, with the mod's folder that will take writes to its members.
    /// An archive of which the mod holds a whole copy, and no single members, is itself rebuilt.
    pub(crate) fn opened_for_writing(&self, folder: &Folder, node: Node) -> Result<Node> {
        let (Some(modded), Node::File(file)) = (&folder.modded, &node) else {
            return Ok(node);
        };
        let is_mod_root = |(over, _): &(String, PathBuf)| over.eq_ignore_ascii_case(&file.path);
        if file.modded.is_some() || file.is_in_mod(folder) || self.mods.iter().any(is_mod_root) {
            return Ok(node);
        }
        let siblings = self.children(folder)?;
        let archives = siblings.iter().map(|node| path::name(node.path()));
        let archives = archives.filter(|name| path::is_archive_name(name));
        let members = path::unpacked_name(path::name(&file.path), archives);
        Ok(Node::File(File {
            modded: Some(modded.join(members)),
            ..file.clone()
        }))
    }
}

impl File {
    /// Whether this child of `folder` is read from the mod.
    pub(crate) fn is_in_mod(&self, folder: &Folder) -> bool {
        let host = self.content.host();
        host.is_some_and(|host| host.parent() == folder.modded.as_deref())
    }
}
