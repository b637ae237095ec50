//! The loaded scene files, searchable as the game searches them.

use std::collections::HashMap;

use crate::ccs::{Body, Ccs, Clump, Id, Pose};

pub(crate) struct SceneFile<'a> {
    pub path: &'a str,
    pub ccs: &'a Ccs,
    /// The first chunk that defines each row, which is the one that counts.
    by_id: HashMap<&'a Id, usize>,
    by_name: HashMap<&'a str, usize>,
    /// The first clump that holds each object, and its place there.
    holders: HashMap<&'a Id, (&'a Clump, usize)>,
}

/// A chunk of one of the loaded files.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Key {
    pub file: usize,
    pub chunk: usize,
}

impl<'a> SceneFile<'a> {
    pub fn new(path: &'a str, ccs: &'a Ccs) -> Self {
        let mut file = Self {
            path,
            ccs,
            by_id: HashMap::new(),
            by_name: HashMap::new(),
            holders: HashMap::new(),
        };
        for (chunk, body) in ccs.bodies().enumerate() {
            let Some(id) = body.id().filter(|id| !id.is_none()) else {
                continue;
            };
            file.by_id.entry(id).or_insert(chunk);
            // An animation's instances are named like the objects that they stand for.
            if !matches!(body, Body::Instance(_)) {
                file.by_name.entry(id.name()).or_insert(chunk);
            }
            if let Body::Clump(clump) = body {
                for (slot, node) in clump.nodes.iter().enumerate() {
                    file.holders.entry(node).or_insert((clump, slot));
                }
            }
        }
        file
    }

    pub fn chunk_of(&self, id: &Id) -> Option<usize> {
        self.by_id.get(id).copied()
    }

    pub fn named(&self, name: &str) -> Option<&'a Body> {
        self.by_name
            .get(name)
            .map(|&chunk| &self.ccs.chunks[chunk].body)
    }
}

/// A level's own file, then its companions.
pub(crate) struct Files<'a>(pub Vec<SceneFile<'a>>);

impl<'a> Files<'a> {
    pub fn body(&self, key: Key) -> &'a Body {
        &self.0[key.file].ccs.chunks[key.chunk].body
    }

    /// The chunk of this name, in `file` if it has one and else in any other.
    pub fn named(&self, file: usize, name: &str) -> Option<Key> {
        let mut order = std::iter::once(file).chain(0..self.0.len());
        order.find_map(|file| {
            Some(Key {
                file,
                chunk: *self.0[file].by_name.get(name)?,
            })
        })
    }

    /// What a reference in `file` leads to. A row with no chunk stands for its namesake elsewhere.
    pub fn resolve(&self, file: usize, id: &Id) -> Option<Key> {
        let own = self.0[file].chunk_of(id).map(|chunk| Key { file, chunk });
        own.or_else(|| self.named(file, id.name()).filter(|_| !id.is_none()))
    }

    /// The keys of a file's chunks, with the chunks.
    pub fn chunks(&self, file: usize) -> impl Iterator<Item = (Key, &'a Body)> + use<'a> {
        self.0[file]
            .ccs
            .bodies()
            .enumerate()
            .map(move |(chunk, body)| (Key { file, chunk }, body))
    }

    pub fn clump_holding(&self, object: Key) -> Option<&'a Clump> {
        self.place(object).map(|(clump, _)| clump)
    }

    pub fn rest_pose(&self, object: Key) -> Option<&'a Pose> {
        let (clump, slot) = self.place(object)?;
        clump.poses.get(slot)
    }

    fn place(&self, object: Key) -> Option<(&'a Clump, usize)> {
        self.0[object.file]
            .holders
            .get(self.body(object).id()?)
            .copied()
    }

    pub fn name(&self, key: Key) -> &'a str {
        self.body(key).id().map_or("", Id::name)
    }
}
