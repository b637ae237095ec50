//! Listing a folder, or all that lies below one.

use crate::node::{Folder, Node};
use crate::{Result, Source, limits, path};

/// A file or folder in a listing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// Its path in the source that listed it, spelt as stored.
    pub path: String,
    /// Its size in bytes; 0 for a folder.
    pub size: u64,
    /// Whether it is a folder. An archive is a file.
    pub is_folder: bool,
    /// Its format, if it is a container. Only [`Source::walk`] and [`Source::entry`] look.
    pub container: Option<String>,
}

impl Entry {
    /// The last name of its path.
    pub fn name(&self) -> &str {
        path::name(&self.path)
    }
}

impl Source {
    /// What lies directly in the folder or container at `path`, in order of name.
    pub fn list(&self, path: &str) -> Result<Vec<Entry>> {
        let folder = self.enter(self.resolve(path)?)?;
        Ok(self
            .children(&folder)?
            .iter()
            .map(|node| self.describe(node, None))
            .collect())
    }

    /// The file or folder at `path`, spelt as stored.
    pub fn entry(&self, path: &str) -> Result<Entry> {
        let node = self.resolve(path)?;
        Ok(self.describe(&node, self.inside(&node, true)?.as_ref()))
    }

    /// Every file at or below `path`, in order of name: each container, and then its members.
    ///
    /// A container or folder that cannot be read gives an error, and the walk goes on after it.
    pub fn walk(&self, path: &str) -> impl Iterator<Item = Result<Entry>> + Send + use<> {
        self.files_of(Walk::new(self, self.resolve(path), true))
    }

    /// Every file below the folder or container at `path`, without opening the containers met.
    /// This reads no file, so it is the quick way to look for a name.
    pub fn files(&self, path: &str) -> impl Iterator<Item = Result<Entry>> + Send + use<> {
        let start = self.resolve(path).and_then(|node| self.enter(node));
        self.files_of(Walk::new(self, start.map(Node::Folder), false))
    }

    fn files_of(&self, walk: Walk) -> impl Iterator<Item = Result<Entry>> + Send + use<> {
        let source = self.clone();
        walk.map(move |step| step.map(|(node, inside)| source.describe(&node, inside.as_ref())))
            .filter(|entry| !entry.as_ref().is_ok_and(|entry| entry.is_folder))
    }

    fn inside(&self, node: &Node, open_containers: bool) -> Result<Option<Folder>> {
        match node {
            Node::Folder(folder) => Ok(Some(folder.clone())),
            Node::File(file) if open_containers => self.open_container(file),
            Node::File(_) => Ok(None),
        }
    }

    fn describe(&self, node: &Node, inside: Option<&Folder>) -> Entry {
        Entry {
            path: path::below(node.path(), &self.root)
                .unwrap_or(node.path())
                .to_owned(),
            size: match node {
                Node::File(file) => file.content.size(),
                Node::Folder(_) => 0,
            },
            is_folder: matches!(node, Node::Folder(_)),
            container: inside
                .and_then(Folder::mount)
                .map(|mount| mount.container.format().to_owned()),
        }
    }
}

/// Visits a node and all below it, giving each with the folder that it opens into.
pub(crate) struct Walk {
    source: Source,
    open_containers: bool,
    /// What is still to visit, last first.
    stack: Vec<Result<Node>>,
    visited: u64,
}

impl Walk {
    pub fn new(source: &Source, start: Result<Node>, open_containers: bool) -> Self {
        Self {
            source: source.clone(),
            open_containers,
            stack: vec![start],
            visited: 0,
        }
    }

    /// Passes over what lies in `folder`, which was visited last.
    pub fn skip_all_in(&mut self, folder: &str) {
        let is_inside = |next: &mut Result<Node>| {
            (next.as_ref()).is_ok_and(|node| path::below(node.path(), folder).is_some())
        };
        while self.stack.pop_if(is_inside).is_some() {}
    }

    fn visit(&mut self, node: Node) -> Result<(Node, Option<Folder>)> {
        self.visited += 1;
        // Archives that list one nested archive many times could otherwise keep a walk going for ever.
        limits::check("the number of files", self.visited, limits::WALK)
            .inspect_err(|_| self.stack.clear())?;
        let inside = self.source.inside(&node, self.open_containers)?;
        if let Some(folder) = &inside {
            self.stack
                .extend(self.source.children(folder)?.into_iter().rev().map(Ok));
        }
        Ok((node, inside))
    }
}

impl Iterator for Walk {
    type Item = Result<(Node, Option<Folder>)>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.stack.pop()?.and_then(|node| self.visit(node)))
    }
}
