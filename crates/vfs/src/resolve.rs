//! From a path to what it names.
//!
//! There is one tree for a whole volume, and a [`Source`] is a place in it. Each step down
//! looks through three layers: uncommitted changes, the mod folder, and the folder's own store.

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use levelwright_base::edit_distance;
use levelwright_base::order::Order;

use crate::error::At;
use crate::node::{Content, File, Folder, Mount, Node, Store};
use crate::volume::Location;
use crate::{Error, ErrorKind, Place, Result, Source, formats, limits, lock, path};

/// How many containers stay open. A cave floor needs about thirty.
const OPEN_CONTAINERS: usize = 96;
/// In a web page, each worker has such a store, and never gives its memory back.
const OPEN_BYTES: u64 = if cfg!(target_family = "wasm") {
    32 << 20
} else {
    256 << 20
};

/// What all the sources made from one `open` share.
pub(crate) struct Tree {
    pub top: Location,
    /// Most recently used first.
    mounts: Mutex<VecDeque<Arc<Mount>>>,
    /// Folders known to hold no interrupted write.
    settled: Mutex<HashSet<PathBuf>>,
    /// Host folders that a path has led through, by that path, so that the next need not start at the top.
    waypoints: Mutex<HashMap<String, Folder>>,
}

impl Tree {
    pub fn new(top: Location) -> Self {
        Self {
            top,
            mounts: Mutex::default(),
            settled: Mutex::default(),
            waypoints: Mutex::default(),
        }
    }

    pub fn forget(&self) {
        lock(&self.mounts).clear();
        lock(&self.settled).clear();
        lock(&self.waypoints).clear();
    }

    fn cached(&self, file: &File) -> Option<Arc<Mount>> {
        let version = file.content.version();
        let mut mounts = lock(&self.mounts);
        let position = mounts
            .iter()
            .position(|it| it.version == version && it.path == file.path)?;
        let mount = mounts.remove(position)?;
        mounts.push_front(mount.clone());
        Some(mount)
    }

    fn keep(&self, mount: Arc<Mount>) {
        let mut mounts = lock(&self.mounts);
        mounts.push_front(mount);
        mounts.truncate(OPEN_CONTAINERS);
        let mut weight = 0_u64;
        let light = mounts.iter().take_while(|mount| {
            weight = weight.saturating_add(mount.weight);
            weight <= OPEN_BYTES
        });
        // The containers around one file stay open, whatever they weigh.
        let kept = light.count().max(limits::NESTING as usize);
        mounts.truncate(kept);
    }

    /// Finishes or undoes a write that was interrupted in `folder`, before anything there is read.
    pub fn settle(&self, folder: &Location) -> Result<()> {
        let mut settled = lock(&self.settled);
        if !settled.contains(&folder.path) {
            folder.volume.recover(&folder.path)?;
            settled.insert(folder.path.clone());
        }
        Ok(())
    }
}

impl Source {
    pub(crate) fn top_folder(&self) -> Folder {
        self.with_mod_root(Folder {
            path: String::new(),
            store: Store::Loose(self.tree.top.clone()),
            modded: None,
            nesting: 0,
        })
    }

    /// `path` from the top of the tree. It may not climb out of this source.
    pub(crate) fn absolute(&self, path: &str) -> Result<String> {
        let mut names = Vec::new();
        for name in path::names(path) {
            if name != ".." {
                names.push(name);
            } else if names.pop().is_none() {
                return Err(
                    Error::unsupported("the path leads out of the folder or disc")
                        .at(self.locate(path)),
                );
            }
        }
        Ok(path::join(&self.root, &names.join("/")))
    }

    pub(crate) fn resolve(&self, path: &str) -> Result<Node> {
        self.resolve_absolute(&self.absolute(path)?)
    }

    pub(crate) fn resolve_absolute(&self, absolute: &str) -> Result<Node> {
        self.descend(absolute)?
            .map_err(|(folder, name)| self.not_found(&folder, name, absolute))
    }

    /// Like [`Self::resolve`], but with `None` for a missing path, and no time spent on saying so.
    pub(crate) fn find(&self, path: &str) -> Result<Option<Node>> {
        Ok(self.descend(&self.absolute(path)?)?.ok())
    }

    /// What a path names, or else the folder in which a name was missing.
    fn descend<'p>(&self, absolute: &'p str) -> Result<Result<Node, (Folder, &'p str)>> {
        let (start, rest) = self.nearest_waypoint(absolute);
        let mut node = Node::Folder(start);
        for (step, name) in path::names(rest).enumerate() {
            let folder = self.enter(node)?;
            let is_on_host = folder.location().and_then(Location::host).is_some();
            if step > 0 && self.mods.is_empty() && is_on_host {
                lock(&self.tree.waypoints).insert(folder.path.clone(), folder.clone());
            }
            match self.child(&folder, name)? {
                Some(child) => node = child,
                None => return Ok(Err((folder, name))),
            }
        }
        Ok(Ok(node))
    }

    /// The deepest known folder above a path, and the rest of the path. The last name is always
    /// looked up afresh, so a folder that has gone is never taken to exist.
    fn nearest_waypoint<'p>(&self, absolute: &'p str) -> (Folder, &'p str) {
        let waypoints = lock(&self.tree.waypoints);
        let splits = absolute
            .trim_end_matches('/')
            .rmatch_indices('/')
            .filter(|_| self.mods.is_empty());
        splits
            .map(|(slash, _)| absolute.split_at(slash))
            .find_map(|(above, rest)| Some((waypoints.get(above)?.clone(), rest)))
            .unwrap_or_else(|| (self.top_folder(), absolute))
    }

    fn not_found(&self, folder: &Folder, name: &str, absolute: &str) -> Error {
        let wanted = name.to_ascii_lowercase();
        let siblings = self.children(folder).unwrap_or_default();
        let nearest = siblings
            .iter()
            .map(|node| path::name(node.path()))
            .map(|name| (edit_distance(&wanted, &name.to_ascii_lowercase()), name))
            .filter(|(distance, _)| *distance <= (wanted.len() / 3).clamp(1, 3))
            .min()
            .map(|(_, name)| name.to_owned());
        Error::from(ErrorKind::NotFound { nearest }).at(self.shown(absolute))
    }

    /// The folder that `node` is, or that it holds as a container.
    pub(crate) fn enter(&self, node: Node) -> Result<Folder> {
        match node {
            Node::Folder(folder) => Ok(folder),
            Node::File(file) => self
                .open_container(&file)?
                .ok_or(ErrorKind::NotContainer)
                .at(self.shown(&file.path)),
        }
    }

    /// The root of the container that `file` is, if it is one.
    pub(crate) fn open_container(&self, file: &File) -> Result<Option<Folder>> {
        let mount = match self.tree.cached(file) {
            Some(mount) => Some(mount),
            None => self.mount(file).at(self.shown(&file.path))?,
        };
        Ok(mount.map(|mount| {
            self.with_mod_root(Folder {
                path: file.path.clone(),
                store: Store::Inside(mount, String::new()),
                modded: file.modded.clone(),
                nesting: file.nesting + 1,
            })
        }))
    }

    fn mount(&self, file: &File) -> Result<Option<Arc<Mount>>> {
        let blob = file.content.blob()?;
        let place = Place {
            source: &self.top(),
            path: &file.path,
        };
        let Some(container) = formats::open(&blob, place, &self.formats)? else {
            return Ok(None);
        };
        limits::check(
            "the number of containers one inside another",
            file.nesting + 1,
            limits::NESTING,
        )?;
        let mount = Arc::new(Mount::new(container, file)?);
        self.tree.keep(mount.clone());
        Ok(Some(mount))
    }

    /// `name` in `folder`, or else the folder into which an archive of that name was unpacked.
    pub(crate) fn child(&self, folder: &Folder, name: &str) -> Result<Option<Node>> {
        match self.named(folder, name)? {
            // A path copied from an extracted disc works on the image too.
            None if folder.is_gamecube_disc() && name.eq_ignore_ascii_case("files") => {
                Ok(Some(Node::Folder(folder.clone())))
            }
            None => Ok(self.unpacked(folder, name)?.map(Node::Folder)),
            found => Ok(found),
        }
    }

    pub(crate) fn unpacked(&self, folder: &Folder, archive: &str) -> Result<Option<Folder>> {
        let mut names = path::unpacked_names(archive);
        // The game's own folder has all the members, and a mod's only some.
        if folder.modded.is_some() {
            names.order_by_key(|name| self.stored(folder, name).is_none());
        }
        for name in names {
            if let Some(Node::Folder(unpacked)) = self.named(folder, &name)? {
                return Ok(Some(unpacked));
            }
        }
        Ok(None)
    }

    pub(crate) fn named(&self, folder: &Folder, name: &str) -> Result<Option<Node>> {
        self.settle(folder)?;
        Ok(self.overlay(folder, name, self.stored(folder, name)))
    }

    /// `name` in the folder's own store.
    pub(crate) fn stored(&self, folder: &Folder, name: &str) -> Option<Node> {
        match &folder.store {
            Store::Loose(own) => own.find(name).map(|item| folder.loose_node(item)),
            Store::Inside(mount, inner) => (mount.index.child(inner, name)).map(|(name, index)| {
                folder.node(
                    name,
                    index.map(|index| Content::Member(mount.clone(), *index)),
                )
            }),
        }
    }

    /// All in `folder`, in the order of the names in lower case.
    pub(crate) fn children(&self, folder: &Folder) -> Result<Vec<Node>> {
        self.settle(folder)?;
        let list = |location: &Location| location.list().at(self.shown(&folder.path));
        let stored: Vec<Node> = match &folder.store {
            Store::Loose(own) => list(own)?
                .into_iter()
                .map(|item| folder.loose_node(item))
                .collect(),
            Store::Inside(mount, inner) => (mount.index.children(inner).into_iter())
                .map(|(name, index)| {
                    folder.node(
                        name,
                        index.map(|index| Content::Member(mount.clone(), *index)),
                    )
                })
                .collect(),
        };
        // A host folder may hold names that differ only in case, and all of them are listed.
        let mut by_name = BTreeMap::<String, Vec<(String, Option<Node>)>>::new();
        for node in stored {
            let name = path::name(node.path()).to_owned();
            by_name
                .entry(name.to_ascii_lowercase())
                .or_default()
                .push((name, Some(node)));
        }
        let modded = folder
            .modded
            .as_ref()
            .map(list)
            .transpose()?
            .unwrap_or_default();
        let pending = self.pending.children(&folder.path);
        for name in modded
            .iter()
            .map(|item| &*item.name)
            .chain(pending.iter().map(|child| child.0))
        {
            by_name
                .entry(name.to_ascii_lowercase())
                .or_insert_with(|| vec![(name.to_owned(), None)]);
        }
        by_name
            .values_mut()
            .for_each(|spellings| spellings.order_by(|a, b| a.0.cmp(&b.0)));
        let mut nodes: Vec<Node> = by_name
            .into_values()
            .flatten()
            .filter_map(|(name, node)| self.overlay(folder, &name, node))
            .collect();
        // A folder of the mod that stands for an archive is seen only through that archive.
        let is_namesake = |node: &Node, modded: &Location| {
            let own = modded.path.file_name().unwrap_or_default();
            matches!(node, Node::Folder(_)) && own.eq_ignore_ascii_case(path::name(node.path()))
        };
        let merged: Vec<Location> = nodes
            .iter()
            .filter_map(|node| node.modded().filter(|it| !is_namesake(node, it)))
            .cloned()
            .collect();
        nodes.retain(|node| {
            let stands_in = |it| is_namesake(node, it) && merged.iter().any(|other| other == it);
            !node.modded().is_some_and(stands_in)
        });
        Ok(nodes)
    }

    /// Lays the mod folder and the uncommitted changes over the child `name` of `folder`.
    fn overlay(&self, folder: &Folder, name: &str, stored: Option<Node>) -> Option<Node> {
        let spelt = stored
            .as_ref()
            .map(|node| path::name(node.path()).to_owned());
        let modded = self.with_mod_over(folder, name, stored);
        let node = match (self.pending.child(&folder.path, name), modded) {
            (Some((name, Some(held))), _) => folder.node(
                spelt.as_deref().unwrap_or(name),
                Some(Content::Pending(held.clone())),
            ),
            (Some((name, None)), None) => folder.node(name, None),
            (_, node) => node?,
        };
        Some(match node {
            Node::Folder(folder) => Node::Folder(self.with_mod_root(folder)),
            file => file,
        })
    }

    fn settle(&self, folder: &Folder) -> Result<()> {
        let mut locations = folder.location().into_iter().chain(&folder.modded);
        locations.try_for_each(|location| self.tree.settle(location))
    }
}
