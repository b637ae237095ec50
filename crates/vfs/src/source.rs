//! Opening a folder, disc or archive, and reading from it.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::error::At;
use crate::index::Index;
use crate::node::{Held, Node, Store};
use crate::resolve::Tree;
use crate::write::gate::{Consent, NoGames, Rules};
use crate::{Blob, ContainerFormat, ErrorKind, Result, host, lock, path};

/// Makes the bytes of a file; see [`Source::with_deferred`].
pub type Deferred = Box<dyn FnOnce() -> Vec<u8> + Send>;

/// A folder, disc or archive, with everything inside it. Cheap to clone and to share among threads.
///
/// Paths are relative to the source, use `/`, match in any case and go on through containers.
/// Nothing is read until it is asked for. A file saved by another program is noticed by its size
/// and time; [`Source::refresh`] drops all that is cached.
#[derive(Clone)]
pub struct Source {
    pub(crate) tree: Arc<Tree>,
    /// This source's place, from the top of the tree.
    pub(crate) root: Arc<str>,
    /// A place in the tree, and how the user wrote it.
    spelling: Arc<(String, String)>,
    pub(crate) formats: Arc<[&'static dyn ContainerFormat]>,
    /// Places in the tree, each with the host folder that is laid over it.
    pub(crate) mods: Arc<[(String, PathBuf)]>,
    /// Uncommitted changes, by their path from the top of the tree.
    pub(crate) pending: Arc<Index<Held>>,
    pub(crate) rules: Arc<dyn Rules>,
    pub(crate) consent: Arc<Consent>,
}

impl Source {
    /// Opens a host path, which may go on through archives, as its last folder and a path in it.
    /// For disc images and the games' own archives, take the source of a `Project`.
    pub fn open(path: impl AsRef<Path>) -> Result<(Source, String)> {
        Self::open_with(path, [])
    }

    /// Like [`Self::open`], through containers of these `formats` too.
    ///
    /// The source is the disc image that the path reaches, or else the last host folder on it, so
    /// a loose file has its neighbours. The path inside is `""` for the source itself, and need not
    /// exist.
    #[doc(hidden)]
    pub fn open_with(
        path: impl AsRef<Path>,
        formats: impl IntoIterator<Item = &'static dyn ContainerFormat>,
    ) -> Result<(Source, String)> {
        let (host, absolute) = Self::on_host(path.as_ref())?;
        host.with_formats(formats).around(&absolute)
    }

    /// Opens a host path that the user names beside this source, through the same containers.
    #[doc(hidden)]
    pub fn open_outside(&self, path: impl AsRef<Path>) -> Result<(Source, String)> {
        Self::open_with(path, self.formats.iter().copied())
    }

    /// The whole computer, and the path of `typed` in it.
    pub(crate) fn on_host(typed: &Path) -> Result<(Source, String)> {
        let (top, absolute) = host::split(typed).at(typed.display())?;
        let mut source = Self::new(Tree::on_host(top));
        let written = typed
            .to_string_lossy()
            .replace(std::path::MAIN_SEPARATOR, "/");
        source.spelling = Arc::new(common_spelling(&absolute, &written));
        Ok((source, absolute))
    }

    /// What [`Self::open`] gives for a path from the top of this source's tree.
    #[doc(hidden)]
    pub fn around(&self, absolute: &str) -> Result<(Source, String)> {
        let mut source = self.clone();
        let mut folder = source.top_folder();
        let mut names = path::names(absolute).peekable();
        while let Some(name) = names.peek().filter(|_| folder.nesting == 0) {
            folder = match source.child(&folder, name)? {
                // An archive unpacked beside itself stays a part of the path, as the archive would.
                Some(Node::Folder(found)) if path::name(&found.path).eq_ignore_ascii_case(name) => {
                    found
                }
                Some(Node::File(file)) if source.is_disc_file(&file)? => {
                    source.enter(Node::File(file))?
                }
                _ => break,
            };
            names.next();
        }
        source.root = folder.path.into();
        Ok((source, names.collect::<Vec<_>>().join("/")))
    }

    /// A source that holds these files in memory. A commit changes it and all its clones.
    pub fn from_memory<P: AsRef<str>, B: Into<Vec<u8>>>(
        files: impl IntoIterator<Item = (P, B)>,
    ) -> Source {
        let tree = Tree::default();
        for (path, bytes) in files {
            let path = path::names(path.as_ref()).collect::<Vec<_>>().join("/");
            lock(&tree.memory).insert(path, Blob::from(bytes.into()).into());
        }
        Self::new(tree)
    }

    /// Adds files to a source that is in memory, each of which is made only when it is needed.
    #[must_use]
    #[doc(hidden)]
    pub fn with_deferred(self, files: impl IntoIterator<Item = (String, Deferred)>) -> Source {
        for (path, make) in files {
            let held = crate::node::Held::deferred(move || make().into());
            lock(&self.tree.memory).insert(path, held);
        }
        self
    }

    fn new(tree: Tree) -> Self {
        Self {
            tree: Arc::new(tree),
            root: "".into(),
            spelling: Arc::default(),
            formats: Arc::new([]),
            mods: Arc::new([]),
            pending: Arc::default(),
            rules: Arc::new(NoGames),
            consent: Arc::default(),
        }
    }

    /// Also opens containers of these formats, besides RARC, Yaz0, Yay0 and gzip.
    #[must_use]
    #[doc(hidden)]
    pub fn with_formats(
        mut self,
        formats: impl IntoIterator<Item = &'static dyn ContainerFormat>,
    ) -> Source {
        self.formats = self.formats.iter().copied().chain(formats).collect();
        self
    }

    /// The folder or container at `path` as a source of its own. It shares this one's mod folder,
    /// changes and cache.
    pub fn at(&self, path: &str) -> Result<Source> {
        Ok(self.moved_to(&self.enter(self.resolve(path)?)?.path))
    }

    /// The source that holds this one, and this one's name in it. Climb to find a file's game.
    pub fn parent(&self) -> Option<(Source, String)> {
        (!self.root.is_empty()).then(|| {
            (
                self.moved_to(path::parent(&self.root)),
                path::name(&self.root).to_owned(),
            )
        })
    }

    /// `path` from the top of the tree, which [`Self::around`] leads back from.
    #[doc(hidden)]
    pub fn path_from_top(&self, path: &str) -> String {
        path::join(&self.root, path)
    }

    pub(crate) fn top(&self) -> Source {
        self.moved_to("")
    }

    pub(crate) fn moved_to(&self, absolute: &str) -> Source {
        Source {
            root: absolute.into(),
            ..self.clone()
        }
    }

    /// Reads a whole file.
    pub fn read(&self, path: &str) -> Result<Vec<u8>> {
        self.blob(path)?.to_vec().at(self.locate(path))
    }

    /// A file's bytes, unread, for reading parts of a large one.
    pub fn blob(&self, path: &str) -> Result<Blob> {
        match self.resolve(path)? {
            Node::File(file) => file.content.blob().at(self.locate(path)),
            Node::Folder(_) => Err(ErrorKind::IsFolder).at(self.locate(path)),
        }
    }

    /// Whether there is a file or folder at `path`.
    pub fn exists(&self, path: &str) -> bool {
        matches!(self.find(path), Ok(Some(_)))
    }

    /// Whether there is a file at `path`. An archive is a file.
    pub fn is_file(&self, path: &str) -> bool {
        matches!(self.find(path), Ok(Some(Node::File(_))))
    }

    /// Whether there is a folder at `path`, such as an archive that exists only unpacked.
    pub fn is_folder(&self, path: &str) -> bool {
        matches!(self.find(path), Ok(Some(Node::Folder(_))))
    }

    /// Whether the files are in memory, as the demo's are.
    pub fn is_in_memory(&self) -> bool {
        self.tree.host.is_none()
    }

    /// `path` as the user would type it, for messages.
    pub fn locate(&self, path: &str) -> String {
        self.shown(&self.path_from_top(path))
    }

    pub(crate) fn shown(&self, absolute: &str) -> String {
        let (place, written) = &*self.spelling;
        let Some(top) = &self.tree.host else {
            return absolute.to_owned();
        };
        match path::below(absolute, place).map(|rest| path::join(written, rest)) {
            Some(shown) if shown.is_empty() => ".".to_owned(),
            Some(shown) => shown,
            None => path::join(
                &top.to_string_lossy()
                    .replace(std::path::MAIN_SEPARATOR, "/"),
                absolute,
            ),
        }
    }

    /// The host file or folder that `path` is read from: itself, the mod's copy of it, or the
    /// outermost container around it. This is what to watch for changes.
    pub fn host_path(&self, path: &str) -> Option<PathBuf> {
        use crate::node::Content;
        let mount = match self.find(path).ok()?? {
            Node::Folder(folder) => match folder.store {
                Store::Host(host) => return Some(host),
                Store::Inside(mount, _) => mount,
                Store::Memory => return None,
            },
            Node::File(file) => match file.content {
                Content::Host(host, _) => return Some(host),
                Content::Member(mount, _) => mount,
                Content::Held(_) => return None,
            },
        };
        self.top().host_path(&mount.path)
    }

    /// The host folder or file that holds this source, if it has one, and then the mod's folders.
    pub fn host_roots(&self) -> Vec<PathBuf> {
        let plain = self.without_mod();
        let mods = self.mods.iter().map(|(_, folder)| folder.clone());
        plain.host_path("").into_iter().chain(mods).collect()
    }

    /// Drops all that is cached, in this source's clones too.
    pub fn refresh(&self) {
        self.tree.forget();
    }
}

/// Takes the names that `absolute` and `written` share off the ends of both.
fn common_spelling(mut absolute: &str, written: &str) -> (String, String) {
    let mut rest = written.trim_end_matches('/');
    while !absolute.is_empty() && path::name(absolute) == path::name(rest) {
        (absolute, rest) = (path::parent(absolute), path::parent(rest));
    }
    let rest = if rest.is_empty() && written.starts_with('/') {
        "/"
    } else {
        rest
    };
    (
        absolute.to_owned(),
        if rest == "." { "" } else { rest }.to_owned(),
    )
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Source").field(&self.locate("")).finish()
    }
}
